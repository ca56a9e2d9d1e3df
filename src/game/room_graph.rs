//! A level of rooms and passages, and its task.

use super::compiler::Compiler;
use super::options::{Rules, Tricks};
use super::rules::names_in;
use crate::base::{Budget, Place, Stop};
use crate::maze::Thing;
use crate::task::{self, Arcs, Builder, Cell, Goal, Guard, Operator, Passages, Sort, Task, Told};

/// A level of rooms and passages, with no grid. [`Reader::read_graph`](crate::Reader::read_graph)
/// makes one from JSON, TOML or Graphviz.
///
/// ```
/// use keymaze::{Limits, RoomGraph, Verdict};
/// let graph: RoomGraph = r#"{
///     "rooms": {"hall": "start", "cellar": {"key": "hook"}, "yard": [], "throne": "exit"},
///     "passages": [{"from": "hall", "to": "cellar", "steps": 3},
///                  {"from": "hall", "to": "yard", "one_way": true},
///                  {"from": "yard", "to": "throne", "is": {"gate": "hook"}}]
/// }"#.parse()?;
/// let report = graph.check(&Limits::new());
/// assert_eq!(report.verdict, Verdict::SoftLock);
/// assert_eq!((report.route.unwrap().steps, report.soft_lock.unwrap().passages), (8, vec![1]));
/// # Ok::<(), keymaze::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RoomGraph {
    pub(crate) rooms: Vec<Room>,
    pub(crate) passages: Vec<Passage>,
    pub(crate) start: usize,
    pub(crate) rules: Rules,
    /// Of names in the options that it lacks.
    pub(crate) warnings: Vec<String>,
}

/// One room of a [`RoomGraph`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Room {
    /// No other room has it.
    pub name: String,
    pub(crate) things: Vec<Thing>,
    /// Where it is first named in its file, in bytes.
    pub(crate) offset: usize,
}

/// One passage of a [`RoomGraph`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Passage {
    /// The index of the room in which it begins.
    pub from: usize,
    /// The index of the room in which it ends.
    pub to: usize,
    /// What taking it costs.
    pub steps: u32,
    /// It does not lead back.
    pub is_one_way: bool,
    /// A player may take it, and is never expected to.
    pub is_trick: bool,
    pub(crate) things: Vec<Thing>,
    pub(crate) offset: usize,
}

impl Room {
    /// Where it stands in the [decoded](crate::decode) text that it was read from.
    pub fn place_in(&self, text: &str) -> Place {
        Place::in_text(text, self.offset)
    }
}

impl Passage {
    /// Where it stands in the [decoded](crate::decode) text that it was read from.
    pub fn place_in(&self, text: &str) -> Place {
        Place::in_text(text, self.offset)
    }
}

impl RoomGraph {
    /// In the order of the file.
    pub fn rooms(&self) -> &[Room] {
        &self.rooms
    }

    /// In the order of the file.
    pub fn passages(&self) -> &[Passage] {
        &self.passages
    }

    /// Cell 0 is nowhere. The rooms follow it, and then the passages.
    pub(crate) fn first_passage(&self) -> Cell {
        1 + self.rooms.len()
    }

    /// Every room, by the fewest passages from one of these, whichever way they lead.
    #[cfg(feature = "draw")]
    pub(crate) fn nearest_to(&self, first: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut neighbours = vec![Vec::new(); self.rooms.len()];
        for &Passage { from, to, .. } in &self.passages {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
        let (mut rooms, mut next) = (indexmap::IndexSet::<usize>::from_iter(first), 0);
        for room in 0..self.rooms.len() {
            while let Some(&room) = rooms.get_index(next) {
                rooms.extend(&neighbours[room]);
                next += 1;
            }
            rooms.insert(room);
        }
        rooms.into_iter().collect()
    }

    #[cfg(feature = "draw")]
    pub(crate) fn ends_and_rooms(&self, passages: &[usize], rooms: &[usize]) -> Vec<usize> {
        let ends = passages.iter().flat_map(|&at| [self.passages[at].to, self.passages[at].from]);
        ends.chain(rooms.iter().copied()).collect()
    }

    pub(crate) fn all_things(&self) -> impl Iterator<Item = &Thing> + Clone {
        let in_rooms = self.rooms.iter().flat_map(|room| &room.things);
        in_rooms.chain(self.passages.iter().flat_map(|passage| &passage.things))
    }

    pub(crate) fn compile(&self, budget: &mut Budget) -> Result<Task, Stop> {
        let (rules, places) = (&self.rules, self.first_passage() + self.passages.len());
        let arcs = Arcs { places, stride: 0 };
        let mut compiler =
            Compiler::new(None, Builder::new(arcs, &vec![0; places], &[1 + self.start], budget)?);
        self.name_counters(&mut compiler);
        let goal = rules.goal.unwrap_or(Goal::Exit);
        compiler.builder.task.needs_exit = goal.needs_exit();
        compiler.builder.task.win = rules.win.as_ref().map(|win| compiler.condition(win));
        compiler.builder.group(Vec::new(), budget)?;
        compiler.builder.end_common_groups();

        let rooms = self.rooms.iter().map(|room| (&room.things, false));
        let passages = self.passages.iter().map(|passage| (&passage.things, passage.is_trick));
        for (cell, (things, is_trick)) in (1..).zip(rooms.chain(passages)) {
            let mut operators: Vec<_> = things.iter().map(|it| compiler.operator(it)).collect();
            match rules.tricks {
                Tricks::Possible if is_trick => operators.push(trick(&mut compiler)),
                Tricks::None if is_trick => operators.push(compiler.operator(&Thing::new("wall"))),
                _ => {}
            }
            if !operators.is_empty() {
                let group = compiler.builder.group(operators, budget)?;
                compiler.builder.put(cell, group, budget)?;
            }
        }
        let cells = self.passages.iter().map(|&Passage { from, to, steps, is_one_way, .. }| {
            task::Passage { from: 1 + from, to: 1 + to, steps, is_one_way }
        });
        compiler.builder.task.passages =
            Some(Passages::new(cells.collect(), self.first_passage(), budget)?);
        let mut task = compiler.builder.finish(true, budget)?;
        if goal.needs_keys() {
            let (counters, start) = (&task.counters, &task.start);
            let is_wanted =
                |&kind: &usize| counters.all[kind].total > 0 && counters.count(start, kind) == 0;
            task.wanted = counters.kinds().filter(is_wanted).collect();
        }
        task.arrive_at_start();
        Ok(task)
    }

    fn name_counters(&self, compiler: &mut Compiler) {
        let (rules, builder) = (&self.rules, &mut compiler.builder);
        for thing in self.all_things() {
            for (name, sort) in names_in(thing) {
                builder.counter(name, sort);
            }
        }
        let held = rules.hold.iter().map(|name| (name, Sort::Kind, 1));
        for (name, sort, more) in
            held.chain(rules.switches.iter().map(|it| (&it.0, Sort::Switch, it.1.into())))
        {
            let id = builder.counter(name, sort);
            builder.task.counters.all[id].held += more;
        }
        let is_consumable = |name: &str| rules.consumable.as_ref().is_some_and(|it| it.has(name));
        compiler.consumable =
            builder.task.counters.all.iter().map(|it| is_consumable(&it.name)).collect();
    }
}

fn trick(compiler: &mut Compiler) -> Operator {
    let condition = compiler.trick();
    let guard = Guard { condition, refusal: "is a trick".into(), told: Told::ByItsNoun };
    Operator { word: "trick", noun: "a trick", guard: Some(guard), ..Operator::default() }
}
