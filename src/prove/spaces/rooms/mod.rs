//! A task of rooms and passages, with the walking skipped.
//!
//! A passage or a room is *quiet* if entering it changes nothing but what is helpful. The walker's
//! *region* is the rooms that quiet passages lead to and back from, and all of them are as good as
//! its first. A thorough player takes all that is helpful there, which shuts nothing, and so may
//! grow the region. A move is then any passage that is not quiet, or that leaves the region. A trick
//! is never quiet, as the way back must need none.

mod trails;

pub(crate) use trails::Trail;

use super::Detail;
use crate::base::{Budget, Stop};
use crate::search::Space;
use crate::task::{Arc, Cell, Passages, Play, State, Task};

/// What is known of a cell: the last settling in which it was quiet or applied, and the last flood in which
/// it was not, was reached, and led back.
#[derive(Clone, Copy, Default)]
struct Marks {
    quiet: u64,
    applied: u64,
    loud: u64,
    reached: u64,
    leads_back: u64,
}

pub(crate) struct Rooms<'t> {
    pub task: &'t Task,
    passages: &'t Passages,
    /// By counter: whether it is taken on the way. Not so on the cell that is `left`.
    helpful: Vec<bool>,
    left: Option<Cell>,
    /// By cell: the work of judging it.
    weights: Vec<u32>,
    is_trick: Vec<bool>,
    marks: Vec<Marks>,
    settling: u64,
    flood: u64,
    reached: Vec<Cell>,
    region: Vec<Cell>,
    /// The state that the marks are of, if it has settled.
    settled: Option<State>,
    play: Play,
    /// By cell: whether any move so far has gone there.
    pub visited: Vec<bool>,
}

impl<'t> Rooms<'t> {
    pub fn new(task: &'t Task, detail: Detail, budget: &mut Budget) -> Result<Self, Stop> {
        let left = if let Detail::ThoroughBut(cell) = detail { Some(cell) } else { None };
        let (cells, is_thorough) = (task.arcs.places, detail == Detail::Thorough || left.is_some());
        let (mut weights, mut is_trick) = (budget.filled(2, cells)?, budget.filled(false, cells)?);
        for cell in task.furnished() {
            let conditions = task.operators_at(cell).flat_map(|it| it.conditions());
            weights[cell] += 2 + conditions.map(|it| it.size() as u32).sum::<u32>();
            is_trick[cell] = task.is_trick(cell);
        }
        Ok(Self {
            task,
            passages: task.passages.as_ref().ok_or(Stop::Declined)?,
            helpful: task.facts.is_helpful.iter().map(|&it| it && is_thorough).collect(),
            left,
            weights,
            is_trick,
            marks: budget.filled(Marks::default(), cells)?,
            settling: 0,
            flood: 0,
            reached: budget.with_capacity(cells)?,
            region: budget.with_capacity(cells)?,
            settled: None,
            play: task.start.clone().into(),
            visited: budget.filled(false, cells)?,
        })
    }

    pub fn leave(&mut self, cell: Cell) {
        (self.left, self.settled) = (Some(cell), None);
    }

    fn begin(&mut self, state: &State) {
        self.play.state.clone_from(state);
        (self.settling, self.settled) = (self.settling + 1, None);
    }

    fn room(&self) -> Cell {
        self.task.counters.walker(&self.play.state, 0)
    }

    fn wins_in(&mut self, room: Cell) -> bool {
        let here = self.room();
        self.task.place(&mut self.play.state, 0, room);
        let wins = self.task.is_won(&self.play.state);
        self.task.place(&mut self.play.state, 0, here);
        wins
    }

    /// What is quiet stays so while only helpful things are taken, unless it is an exit.
    #[inline]
    fn is_quiet(&mut self, cell: Cell, budget: &mut Budget) -> Result<bool, Stop> {
        let Marks { quiet, loud, .. } = self.marks[cell];
        if quiet == self.settling || loud == self.flood {
            return Ok(quiet == self.settling);
        }
        self.judge(cell, budget)
    }

    #[inline(never)]
    fn judge(&mut self, cell: Cell, budget: &mut Budget) -> Result<bool, Stop> {
        budget.work(self.weights[cell] as usize)?;
        let helpful = if self.left == Some(cell) { &[][..] } else { &self.helpful };
        let is_exit = self.task.is_exit(cell);
        if self.is_trick[cell]
            || !self.task.is_harmless(&self.play.state, cell, helpful)
            || (is_exit && self.wins_in(cell))
        {
            self.marks[cell].loud = self.flood;
            return Ok(false);
        }
        self.marks[cell].quiet = if is_exit { 0 } else { self.settling };
        Ok(true)
    }

    /// The room that an arc leads to, if both are quiet.
    #[inline]
    fn quiet_end(&mut self, arc: Arc, budget: &mut Budget) -> Result<Option<Cell>, Stop> {
        let Some(end) = arc.end else { return Ok(None) };
        Ok((self.is_quiet(arc.onto, budget)? && self.is_quiet(end, budget)?).then_some(end))
    }

    /// Lists the rooms that quiet passages lead to.
    fn spread(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (passages, here) = (self.passages, self.room());
        self.flood += 1;
        self.reached.clear();
        self.reached.push(here);
        self.marks[here].reached = self.flood;
        let mut next = 0;
        while let Some(&from) = self.reached.get(next) {
            next += 1;
            budget.work(4)?;
            for arc in passages.arcs_from(from) {
                if let Some(end) = self.quiet_end(arc, budget)?
                    && std::mem::replace(&mut self.marks[end].reached, self.flood) != self.flood
                {
                    self.reached.push(end);
                }
            }
        }
        Ok(())
    }

    /// Adds to `region` these rooms, and those for which `is_among` holds that lead quietly to them.
    fn lead_back(
        &mut self,
        rooms: impl IntoIterator<Item = Cell>,
        is_among: fn(&Self, Cell) -> bool,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (passages, mut next) = (self.passages, self.region.len());
        rooms.into_iter().for_each(|room| self.include(room));
        while let Some(&to) = self.region.get(next) {
            next += 1;
            budget.work(4)?;
            for (cell, passage) in passages.at(to) {
                let from = passage.from + passage.to - to;
                if passage.leads_from(from) == Some(to)
                    && !self.is_in_region(from)
                    && is_among(self, from)
                    && self.is_quiet(cell, budget)?
                    && self.is_quiet(to, budget)?
                {
                    self.include(from);
                }
            }
        }
        Ok(())
    }

    fn include(&mut self, room: Cell) {
        if std::mem::replace(&mut self.marks[room].leads_back, self.flood) != self.flood {
            self.region.push(room);
        }
    }

    fn is_reached(&self, room: Cell) -> bool {
        self.marks[room].reached == self.flood
    }

    fn is_in_region(&self, room: Cell) -> bool {
        self.marks[room].leads_back == self.flood
    }

    fn find_region(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        self.spread(budget)?;
        self.region.clear();
        self.lead_back([self.room()], Self::is_reached, budget)
    }

    /// The room that an arc leads to, if that is quietly and within the region.
    fn inner_end(&mut self, arc: Arc, budget: &mut Budget) -> Result<Option<Cell>, Stop> {
        Ok(self.quiet_end(arc, budget)?.filter(|&end| self.is_in_region(end)))
    }

    /// Takes all that is helpful, and leaves the walker in the region's first room, or where it wins.
    fn settle(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (task, passages) = (self.task, self.passages);
        loop {
            self.find_region(budget)?;
            let used = task.things_used(&self.play.state);
            self.play.events.clear();
            for at in 0..self.region.len() {
                for arc in passages.arcs_from(self.region[at]) {
                    let Some(end) = self.inner_end(arc, budget)? else { continue };
                    for cell in [arc.onto, end] {
                        if std::mem::replace(&mut self.marks[cell].applied, self.settling)
                            != self.settling
                        {
                            self.visited[cell] = true;
                            task.arrive(&mut self.play, cell);
                        }
                    }
                }
            }
            let is_done = task.things_used(&self.play.state) == used;
            let mut ends = task.exits.clone();
            ends.retain(|&exit| self.is_in_region(exit));
            let win = ends.into_iter().chain([self.room()]).find(|&room| self.wins_in(room));
            if let Some(room) = win.or(self.region.iter().copied().min().filter(|_| is_done)) {
                task.place(&mut self.play.state, 0, room);
                return Ok(());
            }
        }
    }

    /// Whether each of these rooms leads quietly, in this state, to one that `is_safe` accepts.
    pub fn all_lead_to(
        &mut self,
        state: &State,
        rooms: impl Iterator<Item = Cell>,
        mut is_safe: impl FnMut(&State, &mut Budget) -> Result<bool, Stop>,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        self.begin(state);
        self.flood += 1;
        self.region.clear();
        for room in rooms {
            if !self.is_in_region(room) {
                self.task.place(&mut self.play.state, 0, room);
                if !is_safe(&self.play.state, budget)? {
                    return Ok(false);
                }
                self.lead_back([room], |_, _| true, budget)?;
            }
        }
        Ok(true)
    }
}

impl Space for Rooms<'_> {
    type State = State;
    /// `None` for what takes no one passage.
    type Move = Option<Arc>;

    fn is_won(&self, state: &State) -> bool {
        self.task.is_won(state)
    }

    fn moves(
        &mut self,
        state: &State,
        budget: &mut Budget,
        mut visit: impl FnMut(Option<Arc>, u32, &State, &mut Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (task, passages) = (self.task, self.passages);
        if self.settled.as_ref() != Some(state) {
            self.begin(state);
            self.settle(budget)?;
            self.settled = Some(self.play.state.clone());
            if self.play.state != *state {
                return visit(None, 0, &self.play.state, budget);
            }
        }
        let mut after = Play::from(task.without_tricks(state));
        // A player may make no more tricks from any moment on, and is lost if that cannot win.
        if after.state != *state {
            visit(None, 0, &after.state, budget)?;
        }
        for at in 0..self.region.len() {
            for arc in passages.arcs_from(self.region[at]) {
                if self.inner_end(arc, budget)?.is_some() {
                    continue;
                }
                budget.work(self.weights[arc.onto] as usize)?;
                after.state.clone_from(state);
                task.place(&mut after.state, 0, arc.from);
                if task.pass(&mut after, arc.onto).is_ok() {
                    [arc.onto].into_iter().chain(arc.end).for_each(|it| self.visited[it] = true);
                    visit(Some(arc), 0, &after.state, budget)?;
                }
            }
        }
        Ok(())
    }

    fn progress(&self, state: &State) -> u32 {
        self.task.things_used(state)
    }
}
