//! The last move of a losing route, in words.

use crate::game::Compiled;
use crate::task::{Cell, Direction, Event, Kinds, Play, Role, Route, Task};

/// A message tells at most so many of a move's events.
const MOST_TOLD: usize = 3;

pub(super) struct LastMove {
    /// As in `move 4 (R) pushes a crate`.
    pub words: String,
    /// Where it ends, then what it changed.
    pub cells: Vec<Cell>,
    /// The numbered kinds that it spent.
    pub spent: Kinds,
    /// The state that it leaves.
    pub play: Play,
}

impl LastMove {
    /// Replays a legal route of at least one move, and shows each event to `observe`.
    pub fn of(compiled: &Compiled, route: &Route, mut observe: impl FnMut(Event)) -> Self {
        let task = compiled.task_for_replay();
        let (mut play, mut last) = (Play::from(task.start.clone()), None);
        for step in route.moves() {
            let from = task.counters.walker(&play.state, step.walker);
            last = task.step(&mut play, step.walker, step.direction).ok().map(|()| (step, from));
            play.events.iter().copied().for_each(&mut observe);
        }
        let (step, from) = last.expect("a losing route is legal, and has a move");
        let end = task.counters.walker(&play.state, step.walker);
        let (mut told, mut cells, mut spent) = (Vec::new(), vec![end], 0);
        let slides = play.events.iter().filter(|it| matches!(it, Event::Moved { .. })).count() > 1;
        for (words, cell) in play
            .events
            .iter()
            .filter_map(|&event| tell(task, event, &|cell| compiled.level.maze.position(cell)))
        {
            told.extend(Some(words).filter(|words| !told.contains(words)));
            cells.extend(cell.filter(|cell| !cells.contains(cell)));
        }
        for event in &play.events {
            if let &Event::Opened { kind: kind @ ..64, .. } = event {
                spent |= 1 << kind;
            }
        }
        if play.events.last() == Some(&Event::Looped) {
            told = vec!["starts a slide that never ends".to_owned()];
        } else if slides {
            told.insert(0, "slides".to_owned());
        } else if told.is_empty() {
            told.push(plain_step(task, from, end, step.direction));
        }
        told.truncate(MOST_TOLD);
        let words =
            format!("move {} ({}) {}", route.steps(), step.direction.letter(), told.join(" and "));
        Self { words, cells, spent, play }
    }
}

pub(crate) fn tell(
    task: &Task,
    event: Event,
    position: &dyn Fn(Cell) -> [usize; 2],
) -> Option<(String, Option<Cell>)> {
    let noun =
        |cell, word| task.operators_at(cell).find(|it| it.word == word).map_or(word, |it| it.noun);
    let name = |id: usize| format!("\"{}\"", task.counters.all[id].name);
    let (words, cell) = match event {
        Event::Moved { .. } | Event::Used(_) | Event::Restarted(_) | Event::Looped => return None,
        Event::Jumped { from, by, .. } => {
            return Some((format!("goes through {}", noun(from, by)), None));
        }
        Event::Took { cell, kind } => (format!("takes key {}", name(kind)), cell),
        Event::Opened { cell, kind, cost: 1 } => {
            (format!("spends key {} on a door", name(kind)), cell)
        }
        Event::Opened { cell, kind, cost } => {
            (format!("spends {cost} keys {} on a door", name(kind)), cell)
        }
        Event::Switched { cell, name: id, on } => {
            (format!("switches {} {}", name(id), if on { "on" } else { "off" }), cell)
        }
        Event::Pushed { to, .. } => {
            let [row, column] = position(to);
            (format!("pushes a crate to [{row}, {column}]"), to)
        }
        Event::Changed { cell, thing, verb } => (format!("{verb} {}", noun(cell, thing)), cell),
    };
    Some((words, Some(cell)))
}

/// A step that changes nothing loses only if it cannot be taken back.
fn plain_step(task: &Task, from: Cell, to: Cell, way: Direction) -> String {
    let is_one_way = matches!(task.role(to), Role::Arrow(_));
    match (task.noun_at(from).filter(|_| !is_one_way), task.noun_at(to)) {
        (Some(noun), _) => format!("steps off {noun}"),
        (None, Some(noun)) => format!("steps onto {noun}"),
        (None, None) => format!("steps {}", way.name()),
    }
}
