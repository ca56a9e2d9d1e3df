//! A soft-lock in words: the move that loses, and then why the goal is out of reach.

use super::cause::{self, Case};
use super::design::Design;
use super::prover::{Prover, names};
use super::{Finding, FindingCode};
use crate::base::error::quoted;
use crate::base::{Budget, Stop, without_limits};
use crate::task::{AnyMove, Cell, Direction, Event, Play, Role, State, Task};

/// A message tells at most so many of a move's events, and of a route's tricks.
const MOST_TOLD: usize = 3;
const MOST_TRICKS: usize = 12;

/// The finding for the end of a route, or else for the lost state that proved the verdict. It comes
/// with the limit, if any, that kept it from naming the cause.
pub(super) fn explain<L: Design>(
    level: &L,
    prover: &mut dyn Prover<L>,
    route: Option<&L::Route>,
    budget: &mut Budget,
) -> (Finding, Option<Stop>) {
    let task = without_limits(|budget| prover.task(budget));
    let last = match (route, prover.lost_state()) {
        (Some(route), _) => {
            let mut last = LastMove::of(level, task, route);
            prover.retell(route, &mut last);
            last
        }
        (None, Some(state)) => LastMove::unknown(task, state),
        (None, None) => {
            let message = "some play loses the level for good".to_owned();
            return (level.finding(FindingCode::SoftLock, message, &[]), Some(Stop::OutOfRation));
        }
    };
    let LastMove { mut words, mut cells, play, tricks } = last;
    let spent = play.events.iter().filter_map(|event| match *event {
        Event::Opened { kind, .. } => Some(kind),
        _ => None,
    });
    let (mut kinds, mut stop) = (names(task, &Vec::from_iter(spent)), None);
    if !task.is_over(&play.state) {
        let case = Case { level, task, state: task.without_tricks(&play.state), route };
        let causes = cause::of_state(&case, budget).unwrap_or_else(|limit| {
            stop = Some(limit);
            Vec::new()
        });
        let why = Vec::from_iter(causes.iter().map(|cause| &*cause.words)).join("; ");
        words += ", and then ";
        words += if causes.is_empty() { "the level cannot be won" } else { &why };
        cells.extend(causes.iter().flat_map(|cause| &cause.cells));
        kinds.extend(causes.into_iter().flat_map(|cause| cause.kinds));
    }
    let tricks = Vec::from_iter(tricks.iter().take(MOST_TRICKS).map(usize::to_string));
    match &tricks[..] {
        [] => {}
        [only] => words += &format!(" (move {only} is a trick)"),
        _ => words += &format!(" (moves {} are tricks)", tricks.join(", ")),
    }
    if route.is_some() {
        match budget.attempt(u64::MAX, |budget| prover.remedies(route, budget)) {
            Ok(remedies) => words.extend(remedies),
            Err(limit) => stop = Some(limit),
        }
    }
    kinds.sort_unstable();
    kinds.dedup();
    (Finding { kinds, ..level.finding(FindingCode::SoftLock, words, &cells) }, stop)
}

pub(crate) struct LastMove {
    /// As in `move 4 (R) pushes a crate`.
    pub words: String,
    /// Its passage and where it ends, then what it changed and the route's tricks.
    pub cells: Vec<Cell>,
    /// The state that it leaves.
    pub play: Play,
    /// The numbers of the route's moves that are tricks.
    tricks: Vec<usize>,
}

impl LastMove {
    /// Replays a legal route of at least one move.
    fn of<L: Design>(level: &L, task: &Task, route: &L::Route) -> Self {
        let (mut play, mut last) = (Play::from(task.start.clone()), None);
        let mut tricks = Vec::new();
        for (number, made) in (1..).zip(level.moves(route)) {
            let from = task.counters.walker(&play.state, made.walker());
            let is_trick = made.is_trick(task, &play.state);
            last = made.make(task, &mut play).then_some((number, made, from));
            let to = task.counters.walker(&play.state, 0);
            if is_trick {
                tricks.push((number, if let AnyMove::Pass(cell) = made { cell } else { to }));
            }
        }
        let (number, made, from) = last.expect("a losing route is legal, and has a move");
        let end = task.counters.walker(&play.state, made.walker());
        let (mut told, mut cells) = (Vec::new(), vec![end]);
        for (words, cell) in play.events.iter().filter_map(|&event| tell(task, event)) {
            if !told.contains(&words) {
                told.push(words);
            }
            cells.extend(cell);
        }
        let slides = play.events.iter().filter(|it| matches!(it, Event::Moved { .. })).count() > 1;
        let mut words = format!("move {number}");
        match made {
            AnyMove::Pass(passage) => {
                told.insert(0, format!("goes from {} to {}", level.name(from), level.name(end)));
                cells.insert(0, passage);
            }
            AnyMove::Step(step) => {
                words += &format!(" ({})", step.direction.letter());
                if play.events.last() == Some(&Event::Looped) {
                    told = vec!["starts a slide that never ends".to_owned()];
                } else if slides {
                    told.insert(0, "slides".to_owned());
                } else if told.is_empty() {
                    told.push(plain_step(task, from, end, step.direction));
                }
            }
        }
        told.truncate(MOST_TOLD);
        cells.extend(tricks.iter().map(|trick| trick.1));
        let tricks = tricks.iter().map(|trick| trick.0).collect();
        Self { words: format!("{words} {}", told.join(" and ")), cells, play, tricks }
    }

    /// It names the doors that are open, or else where the walkers are.
    fn unknown(task: &Task, state: State) -> Self {
        let is_opened = |&cell: &Cell| task.spends(cell) && task.is_floor(&state, cell);
        let doors = Vec::from_iter(task.furnished().filter(is_opened));
        let mut cells = Vec::from_iter(task.walkers(&state));
        let words = match doors.len() {
            0 => "a player can get here".to_owned(),
            1 => "a player can get here with one door opened".to_owned(),
            doors => format!("a player can get here with {doors} doors opened"),
        };
        cells.extend(doors);
        Self { words, cells, play: state.into(), tricks: Vec::new() }
    }
}

/// What an event says of the walker, and the cell that it changed.
pub(crate) fn tell(task: &Task, event: Event) -> Option<(String, Option<Cell>)> {
    let noun =
        |cell, word| task.operators_at(cell).find(|it| it.word == word).map_or(word, |it| it.noun);
    let name = |id: usize| quoted(&task.counters.all[id].name);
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
        Event::Pushed { to, .. } => ("pushes a crate".to_owned(), to),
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
