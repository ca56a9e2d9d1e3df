//! What is in reach if no key is used up, no step rules out another, and crates are never in the way.
//!
//! One flood grows through each door and gate that could be open, given all the keys and switches
//! that it has met. It covers every real play, so a goal that it misses cannot be met.

use crate::base::{Budget, Stop};
use crate::task::{Arc, Cell, CounterId, Formula, Sort, State, Task};

pub(crate) struct RelaxedPlay<'t> {
    task: &'t Task,
    state: State,
    /// By cell: whether a walker might stand there or use it.
    pub is_reached: Vec<bool>,
    /// By counter: by how much the things in reach could change it, at the most.
    changes: Vec<u64>,
    /// The kinds that each round of the flood added.
    pub stages: Vec<Vec<CounterId>>,
    /// Play can get to a state that the flood does not cover, so it rules nothing out.
    is_unbounded: bool,
}

impl<'t> RelaxedPlay<'t> {
    pub fn new(task: &'t Task, state: &State, budget: &mut Budget) -> Result<Self, Stop> {
        Ok(Self::flood(task, state, &[], &[], None, budget)?.covering_all())
    }

    /// From the first state, as if keys of one kind were plentiful.
    pub fn given(
        task: &'t Task,
        state: &State,
        kind: CounterId,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        Self::flood(task, state, &[], &[], Some(kind), budget)
    }

    /// From the start, with no step onto this cell.
    pub fn avoiding(task: &'t Task, cell: Cell, budget: &mut Budget) -> Result<Self, Stop> {
        Ok(Self::flood(task, &task.start, &[cell], &[], None, budget)?.covering_all())
    }

    /// For an explanation, and no proof: it is blind to deaths, hooks and poses, keeps off some cells,
    /// and leaves some counters as they are.
    pub fn roughly(
        task: &'t Task,
        state: &State,
        avoided: &[Cell],
        ignored: &[CounterId],
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        Ok(Self {
            is_unbounded: false,
            ..Self::flood(task, state, avoided, ignored, None, budget)?
        })
    }

    fn covering_all(mut self) -> Self {
        if self.is_unbounded {
            self.is_reached.fill(true);
        }
        self
    }

    fn flood(
        task: &'t Task,
        state: &State,
        avoided: &[Cell],
        ignored: &[CounterId],
        given: Option<CounterId>,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (cells, changes) = (task.arcs.places, vec![0; task.counters.all.len()]);
        let (is_reached, stages) = (budget.filled(false, cells)?, Vec::new());
        let mut play =
            Self { task, state: state.clone(), is_reached, changes, stages, is_unbounded: false };
        // By cell: whether a step onto it was tried, a walker stood on it, and its things applied.
        let mut met = budget.filled([false; 3], cells)?;
        given.inspect(|&kind| play.changes[kind] = u32::MAX.into());
        avoided.iter().for_each(|&cell| met[cell][0] = true);
        let mut standing = budget.with_capacity(cells)?;
        for cell in task.walkers(state).filter(|_| !task.is_over(state)) {
            play.is_reached[cell] = true;
            // A passage is tried from one end only, so the way back into this room may be missed.
            if task.passages.is_some() {
                met[cell][2] = true;
                task.counters_changed(state, cell)
                    .for_each(|id| play.changes[id] += task.most_gained(cell, id));
            }
            standing.extend((!std::mem::replace(&mut met[cell][1], true)).then_some(cell as u32));
        }
        let (mut waiting, mut at_an_edge, mut restarts) = (Vec::new(), Vec::new(), false);
        let mut changes = play.changes.clone();
        loop {
            // Doors wait for the round's end, so that the rounds are the stages of the keys.
            let mut entering = std::mem::take(&mut waiting);
            standing.append(&mut at_an_edge);
            while !standing.is_empty() || !entering.is_empty() {
                while let Some(from) = standing.pop().map(|from| from as Cell) {
                    budget.work(4)?;
                    let mut waits = false;
                    for Arc { way, onto, end, .. } in task.arcs_from(from) {
                        if met[onto][0] {
                            continue;
                        }
                        let mut on_edge = task.requirements_on_edge(state, from, way);
                        if task.is_guarded(from, way)
                            && on_edge.any(|it| !play.can_hold(&it.condition))
                        {
                            waits = true;
                        } else {
                            met[onto][0] = true;
                            budget.push(&mut entering, (onto, end))?;
                        }
                    }
                    if waits {
                        budget.push(&mut at_an_edge, from as u32)?;
                    }
                }
                while let Some((onto, end)) = entering.pop() {
                    budget.work(2)?;
                    if !task.requirements(state, onto).all(|it| play.can_hold(&it.condition)) {
                        budget.push(&mut waiting, (onto, end))?;
                        continue;
                    }
                    for cell in [onto].into_iter().chain(end) {
                        play.is_reached[cell] = true;
                        restarts |= task.restarts(cell);
                        if !std::mem::replace(&mut met[cell][2], true) {
                            task.counters_changed(state, cell)
                                .for_each(|id| changes[id] += task.most_gained(cell, id));
                        }
                    }
                    if let Some(end) = end.filter(|&end| !task.restarts(end))
                        && !std::mem::replace(&mut met[end][1], true)
                    {
                        standing.push(end as u32);
                    }
                }
            }
            ignored.iter().for_each(|&id| changes[id] = 0);
            if changes == play.changes {
                break;
            }
            // Switches and plates make no stage, so keys wait until those have done all they can.
            let mut has_switched = false;
            for (id, _) in task.counters.all.iter().enumerate().filter(|it| it.1.sort != Sort::Kind)
            {
                has_switched |=
                    std::mem::replace(&mut play.changes[id], changes[id]) != changes[id];
            }
            if has_switched {
                continue;
            }
            let is_new = |&kind: &CounterId| changes[kind] > 0 && !play.has_found(kind);
            let stage: Vec<CounterId> = task.counters.kinds().filter(is_new).collect();
            play.stages.extend((!stage.is_empty()).then_some(stage));
            play.changes.clone_from(&changes);
        }
        let mut first = state.clone();
        task.restart(&mut first);
        play.is_unbounded = task.facts.is_opaque || (restarts && first != *state);
        Ok(play)
    }

    /// Whether a key of the kind is held or in reach.
    fn has_found(&self, kind: CounterId) -> bool {
        let counters = &self.task.counters;
        counters.all[kind].held + counters.gained(&self.state, kind) + self.changes[kind] > 0
    }

    pub fn can_hold(&self, condition: &Formula<CounterId>) -> bool {
        let (counters, state) = (&self.task.counters, &self.state);
        let gained = |id: CounterId| {
            let (now, counter) = (counters.gained(state, id), &counters.all[id]);
            match counter.sort {
                Sort::Kind => [now, now + self.changes[id]],
                Sort::Switch if self.changes[id] == 0 => [now, now],
                Sort::Switch if self.task.facts.is_monotone[id] => [now, 1],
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
        (self.is_unbounded || wanted.iter().all(|&kind| self.has_found(kind)))
            && (!needs_exit || exits.iter().any(|&exit| self.is_reached[exit]))
            && win.as_ref().is_none_or(|win| self.can_hold(win))
    }
}
