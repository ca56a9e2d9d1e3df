//! What is in reach if no key is used up, no step rules out another, and crates are never in the way.
//!
//! One flood grows through each door and gate that could be open, given all the keys and switches
//! that it has met. It covers every real play, so a goal that it misses cannot be met.

use crate::base::{Budget, Stop};
use crate::task::{Arc, Cell, CounterId, Formula, Requirement, Role, Sort, State, Task};

#[derive(Clone)]
pub(crate) struct RelaxedPlay<'t> {
    task: &'t Task,
    state: State,
    /// By cell: whether a walker might stand there or use it.
    pub is_reached: Vec<bool>,
    /// By cell: some of the flags below.
    met: Vec<u8>,
    /// By counter: by how much the things in reach could change it, at the most.
    changes: Vec<u64>,
    /// A kind of which one key is supposed out of reach.
    short_of: Option<CounterId>,
    /// The kinds that each round of the flood added.
    pub stages: Vec<Vec<CounterId>>,
    /// Play can get to a state that the flood does not cover, so it rules nothing out.
    is_unbounded: bool,
    is_rough: bool,
    ignored: Vec<CounterId>,
}

/// A step onto it was tried; a walker stood on it; its things were applied.
const TRIED: u8 = 1;
const STOOD_ON: u8 = 2;
const APPLIED: u8 = 4;

impl<'t> RelaxedPlay<'t> {
    pub fn new(task: &'t Task, state: &State, budget: &mut Budget) -> Result<Self, Stop> {
        Self::supposing(task, state, |_| {}, budget)
    }

    /// For an explanation, and no proof: it is blind to deaths, hooks, poses and what has collapsed,
    /// keeps off some cells, and leaves some counters as they are.
    pub fn roughly(
        task: &'t Task,
        state: &State,
        avoided: &[Cell],
        ignored: &[CounterId],
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let suppose = |play: &mut Self| {
            (play.is_rough, play.is_unbounded, play.ignored) = (true, false, ignored.to_vec());
            avoided.iter().for_each(|&cell| play.met[cell] = TRIED);
        };
        Self::supposing(task, state, suppose, budget)
    }

    /// From the first state, as if keys of one kind were plentiful.
    pub fn given(
        task: &'t Task,
        state: &State,
        kind: CounterId,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        Self::supposing(task, state, |play| play.changes[kind] = u32::MAX.into(), budget)
    }

    /// From the start, with no step onto this cell.
    pub fn avoiding(task: &'t Task, cell: Cell, budget: &mut Budget) -> Result<Self, Stop> {
        Self::supposing(task, &task.start, |play| play.met[cell] = TRIED, budget)
    }

    /// From the start, with some one key of the kind never taken.
    pub fn short_of(task: &'t Task, kind: CounterId, budget: &mut Budget) -> Result<Self, Stop> {
        Self::supposing(task, &task.start, |play| play.short_of = Some(kind), budget)
    }

    /// Whether a lone walker is lost because each win would step twice onto a cell that collapses.
    /// Up to its one step off that cell a play is within one flood, and after it within another.
    pub fn must_cross_twice(
        task: &'t Task,
        state: &State,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        if !task.facts.collapses() || task.counters.walkers.len() > 1 {
            return Ok(false);
        }
        for cell in
            task.furnished().filter(|&it| task.collapses(it) && !task.has_collapsed(state, it))
        {
            let is_lost = budget.scope(|budget| {
                let before =
                    Self::supposing(task, state, |play| play.met[cell] = STOOD_ON, budget)?;
                let mut may_win = before.may_win();
                for arc in task.arcs_from(cell).filter(|_| before.is_reached[cell]) {
                    if !may_win {
                        let mut after = before.clone();
                        after.is_reached.fill(false);
                        after.met.iter_mut().for_each(|met| *met &= APPLIED);
                        (after.met[cell], after.is_reached[cell]) = (TRIED | APPLIED, true);
                        // A walker who uses a solid has not stepped off yet.
                        after.grow(
                            Vec::from_iter(
                                task.arcs_from(cell).filter(|it| *it == arc || it.end.is_none()),
                            ),
                            Vec::new(),
                            budget,
                        )?;
                        may_win = after.may_win();
                    }
                }
                Ok::<_, Stop>(!may_win)
            })?;
            if is_lost {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn supposing(
        task: &'t Task,
        state: &State,
        suppose: impl FnOnce(&mut Self),
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let cells = task.arcs.places;
        let mut play = Self {
            task,
            state: state.clone(),
            is_reached: budget.filled(false, cells)?,
            met: budget.filled(0, cells)?,
            changes: vec![0; task.counters.all.len()],
            short_of: None,
            stages: Vec::new(),
            is_unbounded: task.facts.is_opaque,
            is_rough: false,
            ignored: Vec::new(),
        };
        suppose(&mut play);
        let mut standing = budget.with_capacity(cells)?;
        for cell in task.walkers(state).filter(|_| !task.is_over(state)) {
            play.is_reached[cell] = true;
            // A passage is tried from one end only, so the way back into this room may be missed.
            if task.passages.is_some() && play.meets(cell, APPLIED) {
                task.counters_changed(state, cell)
                    .for_each(|id| play.changes[id] += task.most_gained(cell, id));
            }
            if play.meets(cell, STOOD_ON) {
                standing.push(cell as u32);
            }
        }
        play.grow(Vec::new(), standing, budget)?;
        Ok(play)
    }

    /// Sets a flag, and says whether it is new.
    #[inline]
    fn meets(&mut self, cell: Cell, flag: u8) -> bool {
        let met = self.met[cell];
        self.met[cell] = met | flag;
        met & flag == 0
    }

    /// Floods on through some steps, and from some cells.
    fn grow(
        &mut self,
        mut waiting: Vec<Arc>,
        mut standing: Vec<u32>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (task, state) = (self.task, &self.state.clone());
        let (mut entering, mut restarts) = (Vec::new(), false);
        let mut changes = self.changes.clone();
        loop {
            // Doors wait for the round's end, so that the rounds are the stages of the keys.
            std::mem::swap(&mut entering, &mut waiting);
            while !standing.is_empty() || !entering.is_empty() {
                while let Some(from) = standing.pop().map(|from| from as Cell) {
                    budget.work(4)?;
                    task.arcs_from(from).try_for_each(|arc| {
                        let is_guarded = task.is_guarded(from, arc.way);
                        if self.met[arc.onto] & TRIED != 0 {
                            return Ok(());
                        } else if is_guarded
                            || task.role(arc.onto) != Role::Floor
                            || arc.end != Some(arc.onto)
                        {
                            self.met[arc.onto] |= if is_guarded { 0 } else { TRIED };
                            return budget.push(&mut entering, arc);
                        }
                        if self.meets(arc.onto, STOOD_ON) {
                            standing.push(arc.onto as u32);
                        }
                        (self.met[arc.onto], self.is_reached[arc.onto]) = (TRIED | STOOD_ON, true);
                        Ok(())
                    })?;
                }
                while let Some(arc @ Arc { from, way, onto, end }) = entering.pop() {
                    budget.work(4)?;
                    let can_hold = |it: Requirement| self.can_hold(&it.condition);
                    if task.has_collapsed(state, onto) && !self.is_rough {
                        continue;
                    } else if !task.requirements(state, onto).all(can_hold)
                        || task.is_guarded(from, way)
                            && !task.requirements_on_edge(state, from, way).all(can_hold)
                    {
                        budget.push(&mut waiting, arc)?;
                        continue;
                    }
                    for cell in [onto].into_iter().chain(end) {
                        self.is_reached[cell] = true;
                        restarts |= task.restarts(cell);
                        if self.meets(cell, APPLIED) {
                            task.counters_changed(state, cell)
                                .for_each(|id| changes[id] += task.most_gained(cell, id));
                        }
                    }
                    if let Some(end) = end.filter(|&end| !task.restarts(end))
                        && self.meets(end, STOOD_ON)
                    {
                        standing.push(end as u32);
                    }
                }
            }
            self.ignored.iter().for_each(|&id| changes[id] = 0);
            if changes == self.changes {
                break;
            }
            // Switches and plates make no stage, so keys wait until those have done all they can.
            let mut has_switched = false;
            for (id, _) in task.counters.all.iter().enumerate().filter(|it| it.1.sort != Sort::Kind)
            {
                has_switched |=
                    std::mem::replace(&mut self.changes[id], changes[id]) != changes[id];
            }
            if has_switched {
                continue;
            }
            let is_new = |&kind: &CounterId| changes[kind] > 0 && !self.has_found(kind);
            let stage: Vec<CounterId> = task.counters.kinds().filter(is_new).collect();
            self.stages.extend((!stage.is_empty()).then_some(stage));
            self.changes.clone_from(&changes);
        }
        if restarts && !self.is_rough {
            let mut first = state.clone();
            task.restart(&mut first);
            self.is_unbounded |= first != *state;
        }
        if self.is_unbounded {
            self.is_reached.fill(true);
        }
        Ok(())
    }

    /// Whether a key of the kind is held or in reach.
    fn has_found(&self, kind: CounterId) -> bool {
        let counters = &self.task.counters;
        counters.all[kind].held + counters.gained(&self.state, kind) + self.in_reach(kind) > 0
    }

    fn in_reach(&self, kind: CounterId) -> u64 {
        let all_but_one = self.task.counters.all[kind].total.saturating_sub(1);
        if self.short_of == Some(kind) { all_but_one } else { self.changes[kind] }
    }

    pub fn can_hold(&self, condition: &Formula<CounterId>) -> bool {
        let (counters, state) = (&self.task.counters, &self.state);
        let gained = |id: CounterId| {
            let (now, counter) = (counters.gained(state, id), &counters.all[id]);
            match counter.sort {
                Sort::Kind => [now, now + self.in_reach(id)],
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
