//! A task whose arcs are listed, and the arcs of any task.
//!
//! A passage has a cell of its own for its operators. A move goes through that cell and ends in a room.

use super::{Cell, Direction, Event, Formula, Play, Task, Test};
use crate::base::{Budget, Lists, Stop};

#[derive(Clone, Copy)]
pub(crate) struct Passage {
    pub from: Cell,
    pub to: Cell,
    pub steps: u32,
    pub is_one_way: bool,
}

pub(crate) struct Passages {
    pub all: Vec<Passage>,
    /// The cell of the first passage. The others follow it, and the rooms come before it.
    pub first_cell: Cell,
    /// Those that begin or end in each room.
    by_room: Lists<u32>,
    /// The cell and the end of each that can be taken from each room.
    out_of: Lists<[u32; 2]>,
}

/// A step that is not refused in every state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arc {
    pub from: Cell,
    /// Of no account for a passage.
    pub way: Direction,
    pub onto: Cell,
    /// Where the walker then stands, unless the step only uses `onto` or ends there.
    pub end: Option<Cell>,
}

impl Passage {
    /// Where it leads from a room, if it can be taken from there.
    #[inline]
    pub fn leads_from(&self, room: Cell) -> Option<Cell> {
        if room == self.from {
            return Some(self.to);
        }
        (room == self.to && !self.is_one_way).then_some(self.from)
    }
}

impl Passages {
    pub fn new(all: Vec<Passage>, first_cell: Cell, budget: &mut Budget) -> Result<Self, Stop> {
        let ends = (0..).zip(&all).flat_map(|(number, &Passage { from, to, .. })| {
            [from, to]
                .into_iter()
                .take(1 + usize::from(from != to))
                .map(move |it| (it as u32, number))
        });
        let ways = ends.clone().filter_map(|(room, number): (u32, u32)| {
            let end = all[number as usize].leads_from(room as Cell)?;
            Some((room, [first_cell as u32 + number, end as u32]))
        });
        let out_of = Lists::new(first_cell + all.len(), ways, budget)?;
        Ok(Self {
            by_room: Lists::new(first_cell + all.len(), ends, budget)?,
            out_of,
            all,
            first_cell,
        })
    }

    /// The passages that begin or end in a room, each by its cell.
    #[inline]
    pub fn at(&self, room: Cell) -> impl Iterator<Item = (Cell, &Passage)> {
        let numbers = self.by_room.of(room as u32).iter().map(|&number| number as usize);
        numbers.map(|number| (self.first_cell + number, &self.all[number]))
    }

    /// Those that are shut too.
    #[inline]
    pub fn arcs_from(&self, from: Cell) -> impl Iterator<Item = Arc> {
        self.out_of.of(from as u32).iter().map(move |&[onto, end]| Arc {
            from,
            way: Direction::Up,
            onto: onto as Cell,
            end: Some(end as Cell),
        })
    }

    pub fn on(&self, cell: Cell) -> &Passage {
        &self.all[cell - self.first_cell]
    }
}

impl Task {
    #[inline]
    pub fn arcs_from(&self, from: Cell) -> impl Iterator<Item = Arc> {
        let passages = self.passages.as_ref().map(|passages| passages.out_of.of(from as u32));
        (0..passages.map_or(4, <[_]>::len)).filter_map(move |index| {
            let Some(passages) = passages else {
                let (way, onto) = (Direction::ALL[index], self.arcs.neighbours(from)[index]);
                return (!self.is_barred(from, way)).then(|| Arc {
                    from,
                    way,
                    onto,
                    end: self.landing(onto),
                });
            };
            let [onto, end] = passages[index].map(|cell| cell as Cell);
            (self.stack(onto).no_entering == 0).then_some(Arc {
                from,
                way: Direction::Up,
                onto,
                end: Some(end),
            })
        })
    }

    /// Takes the passage on a cell. A refusal leaves the state as it was.
    pub fn pass(&self, play: &mut Play, cell: Cell) -> Result<(), &str> {
        let from = self.counters.walker(&play.state, 0);
        let passage = self.passages.as_ref().and_then(|all| all.on(cell).leads_from(from));
        let to = passage.ok_or("does not lead out of this room")?;
        if self.stack(cell).no_entering != 0 {
            return Err("is shut");
        }
        self.pieces(cell).iter().try_for_each(|piece| self.admits_a_step(&play.state, piece))?;
        play.events.clear();
        self.pieces(cell).iter().try_for_each(|piece| self.pay(play, cell, piece))?;
        self.arrive(play, cell);
        self.arrive(play, to);
        self.place(&mut play.state, 0, to);
        if self.restarts(to) {
            play.events.push(Event::Restarted(to));
            self.restart(&mut play.state);
        }
        Ok(())
    }

    pub fn is_trick(&self, cell: Cell) -> bool {
        let mut guards = self.operators_at(cell).flat_map(|operator| &operator.guard);
        let asks_for =
            |kind| guards.any(|it| it.condition == Formula::Test(Test::AtLeast(kind, 1)));
        self.tricks.is_some_and(asks_for)
    }

    /// Applies what is in the walker's first room.
    pub fn arrive_at_start(&mut self) {
        let mut play = Play::from(self.start.clone());
        self.arrive(&mut play, self.counters.walker(&self.start, 0));
        self.start = play.state;
    }
}
