//! What is in reach if no key is used up, no step rules out another, and crates are never in the way.
//!
//! One flood grows through each door and gate that could be open, given all the keys and switches
//! that it has met. It covers every real play, so a goal that it misses cannot be met.

use crate::base::{Budget, Stop};
use crate::task::{Cell, CounterId, Direction, Formula, Kinds, Sort, State, Task};

pub(crate) struct RelaxedPlay<'t> {
    task: &'t Task,
    state: State,
    /// By cell: whether a walker might stand there or use it.
    pub is_reached: Vec<bool>,
    /// By counter: how many things in reach could change it.
    changes: Vec<u64>,
    /// The kinds that each round of the flood added.
    pub stages: Vec<Kinds>,
    /// Play can get to a state that the flood does not cover, so it rules nothing out.
    is_unbounded: bool,
}

impl<'t> RelaxedPlay<'t> {
    pub fn new(task: &'t Task, state: &State, budget: &mut Budget) -> Result<Self, Stop> {
        Self::flood(task, state, None, budget)
    }

    /// From the start, with no step onto this cell.
    pub fn avoiding(task: &'t Task, cell: Cell, budget: &mut Budget) -> Result<Self, Stop> {
        Self::flood(task, &task.start, Some(cell), budget)
    }

    fn flood(
        task: &'t Task,
        state: &State,
        avoided: Option<Cell>,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (cells, changes) = (task.arcs.places, vec![0; task.counters.all.len()]);
        let (is_reached, stages) = (budget.filled(false, cells)?, Vec::new());
        let mut play =
            Self { task, state: state.clone(), is_reached, changes, stages, is_unbounded: false };
        // By cell: whether a step onto it was tried, a walker stood on it, and its things applied.
        let mut met = budget.filled([false; 3], cells)?;
        avoided.inspect(|&cell| met[cell][0] = true);
        let mut standing = budget.with_capacity(cells)?;
        for cell in task.walkers(state).filter(|_| !task.is_over(state)) {
            play.is_reached[cell] = true;
            standing.extend((!std::mem::replace(&mut met[cell][1], true)).then_some(cell as u32));
        }
        let (mut waiting, mut at_an_edge, mut restarts) = (Vec::new(), Vec::new(), false);
        loop {
            // Doors wait for the round's end, so that the rounds are the stages of the keys.
            let mut changes = play.changes.clone();
            let mut entering = std::mem::take(&mut waiting);
            standing.append(&mut at_an_edge);
            while !standing.is_empty() || !entering.is_empty() {
                while let Some(from) = standing.pop().map(|from| from as Cell) {
                    budget.work(4)?;
                    let mut waits = false;
                    for (way, onto) in Direction::ALL.into_iter().zip(task.arcs.neighbours(from)) {
                        if met[onto][0] || task.is_barred(from, way) {
                            continue;
                        }
                        let mut on_edge = task.requirements_on_edge(state, from, way);
                        if task.is_guarded(from, way)
                            && on_edge.any(|it| !play.can_hold(&it.condition))
                        {
                            waits = true;
                        } else {
                            met[onto][0] = true;
                            budget.push(&mut entering, onto)?;
                        }
                    }
                    if waits {
                        budget.push(&mut at_an_edge, from as u32)?;
                    }
                }
                while let Some(onto) = entering.pop() {
                    budget.work(2)?;
                    if !task.requirements(state, onto).all(|it| play.can_hold(&it.condition)) {
                        budget.push(&mut waiting, onto)?;
                        continue;
                    }
                    let end = task.landing(onto);
                    for cell in [onto].into_iter().chain(end) {
                        play.is_reached[cell] = true;
                        restarts |= task.restarts(cell);
                        if !std::mem::replace(&mut met[cell][2], true) {
                            task.counters_changed(state, cell).for_each(|id| changes[id] += 1);
                        }
                    }
                    if let Some(end) = end.filter(|&end| !task.restarts(end))
                        && !std::mem::replace(&mut met[end][1], true)
                    {
                        standing.push(end as u32);
                    }
                }
            }
            if changes == play.changes {
                break;
            }
            let found = play.found();
            play.changes = changes;
            play.stages.extend(Some(play.found() & !found).filter(|&new| new != 0));
        }
        let mut first = state.clone();
        task.restart(&mut first);
        if task.facts.is_opaque || (restarts && first != *state) {
            play.is_unbounded = true;
            play.is_reached.fill(true);
        }
        Ok(play)
    }

    /// The kinds that are held or in reach.
    fn found(&self) -> Kinds {
        let counters = &self.task.counters;
        let is_found = |&kind: &usize| {
            counters.all[kind].held + counters.gained(&self.state, kind) + self.changes[kind] > 0
        };
        counters
            .kinds()
            .filter(|&kind| kind < 64)
            .filter(is_found)
            .fold(0, |all, kind| all | 1 << kind)
    }

    pub fn can_hold(&self, condition: &Formula<CounterId>) -> bool {
        let (counters, state) = (&self.task.counters, &self.state);
        let gained = |id: CounterId| {
            let (now, counter) = (counters.gained(state, id), &counters.all[id]);
            match counter.sort {
                Sort::Kind => [now, now + self.changes[id]],
                Sort::Switch if self.changes[id] == 0 => [now, now],
                Sort::Switch | Sort::Plate => [0, counter.total],
            }
        };
        let count = |id: CounterId| {
            let counter = &counters.all[id];
            let [least, most] =
                gained(id).map(|gained| counter.held + gained - state.get(counter.spent));
            [if counter.spent.exists() { 0 } else { least }, most]
        };
        self.is_unbounded || counters.can_hold(state, condition, count, gained)
    }

    /// False is a proof.
    pub fn may_win(&self) -> bool {
        let Task { needs_exit, exits, wanted, win, .. } = self.task;
        (self.is_unbounded || wanted & !self.found() == 0)
            && (!needs_exit || exits.iter().any(|&exit| self.is_reached[exit]))
            && win.as_ref().is_none_or(|win| self.can_hold(win))
    }
}
