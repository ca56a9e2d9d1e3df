//! A lower bound on the pushes that a win still takes, where it needs crates on plates.
//!
//! Some plates must be pressed all at once if `win` asks for that, or a gate that stands between
//! the walkers and every exit. Each then needs a crate of its own, and a step pushes one crate by
//! one cell. So the cheapest matching of plates to crates, with only walls in their way, is a
//! bound; and where there is no matching, the state is lost.
//!
//! A crate is *frozen* if each push of it needs a cell that another frozen crate is on. None of
//! them can be the first to move, so each presses the plate under it or none.

use std::collections::VecDeque;

use crate::base::{Budget, Matching, Stop};
use crate::task::{Cell, CounterId, Direction, Formula, Role, Sensor, State, Task, Test, Ways};

/// More than any matching costs, and safe to add up.
const FAR: i32 = 1 << 23;
const MOST_PLATES: usize = 64;
const MOST_DISTANCES: usize = 1 << 22;
/// Each gate that is tried costs a flood.
const MOST_GATES: usize = 8;

pub(super) struct PushBound<'t> {
    task: &'t Task,
    plates: Vec<(Cell, Sensor)>,
    /// So many of them may do without a crate.
    spared: usize,
    /// By cell: whether a walker there has the gate still before it. Empty if it is `win` that asks.
    is_before_gate: Vec<bool>,
    /// By cell, then plate.
    pushes: Vec<i32>,
    /// By cell: the ways in which a crate can be pushed from there without losing.
    ways: Vec<Ways>,
    crates: Vec<Cell>,
    is_frozen: Vec<bool>,
    costs: Vec<i32>,
    matching: Matching,
}

impl<'t> PushBound<'t> {
    pub fn new(task: &'t Task, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let mut on_crates =
            task.walkers(&task.start).filter(|&it| task.counters.has_crate(&task.start, it));
        if !task.counters.crates.exists() || task.facts.moves_others() || on_crates.next().is_some()
        {
            return Ok(None);
        }
        if let Some(win) = task.win.as_ref().filter(|win| !demands(task, win).is_empty()) {
            let may_stand = |plate| !task.needs_exit || task.is_exit(plate);
            return Self::of(task, win, may_stand, Vec::new(), budget);
        }
        let gates =
            task.furnished().flat_map(|cell| task.operators_at(cell)).flat_map(|it| &it.guard);
        let conditions =
            gates.map(|gate| &gate.condition).filter(|it| !demands(task, it).is_empty());
        for condition in conditions.take(if task.needs_exit { MOST_GATES } else { 0 }) {
            let is_before = cells_before(task, condition, budget)?;
            if task.exits.iter().all(|&exit| !is_before[exit]) {
                let may_stand = |plate| {
                    let mut near = task.arcs.neighbours(plate).into_iter().chain([plate]);
                    near.any(|cell| task.operators_at(cell).any(|it| it.guard.is_some()))
                };
                return Self::of(task, condition, may_stand, is_before, budget);
            }
        }
        Ok(None)
    }

    /// `may_stand` says whether a lone walker can be on a plate as the condition is judged.
    fn of(
        task: &'t Task,
        condition: &Formula<CounterId>,
        may_stand: impl Fn(Cell) -> bool,
        is_before_gate: Vec<bool>,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let (cells, walkers) = (task.arcs.places, task.counters.walkers.len());
        let (plates, mut spared) = plates_demanded(task, condition);
        let stood_on = |it: &&(Cell, Sensor)| it.1.walkers && (walkers > 1 || may_stand(it.0));
        spared += plates.iter().filter(stood_on).count().min(walkers);
        if plates.len() > MOST_PLATES || plates.len() * cells > MOST_DISTANCES {
            return Ok(None);
        }

        let mut pushes = budget.filled(FAR, cells * plates.len())?;
        let mut queue = VecDeque::new();
        for (plate, &(cell, _)) in plates.iter().enumerate().filter(|it| it.1.1.crates) {
            pushes[cell * plates.len() + plate] = 0;
            queue.push_back(cell);
            while let Some(to) = queue.pop_front() {
                budget.work(8)?;
                for way in Direction::ALL {
                    let from = task.arcs.neighbours(to)[way.opposite() as usize];
                    if pushes[from * plates.len() + plate] == FAR && may_push(task, from, way) {
                        pushes[from * plates.len() + plate] = pushes[to * plates.len() + plate] + 1;
                        queue.push_back(from);
                    }
                }
            }
        }
        let mut crates = Vec::new();
        task.for_each_crate(&task.start, |cell| crates.push(cell));
        let has_a_spare = crates.len() + spared > plates.len();
        let is_of_use = |cell: Cell| {
            has_a_spare || pushes[cell * plates.len()..][..plates.len()].iter().any(|&it| it < FAR)
        };
        let mut ways = budget.filled(0, cells)?;
        budget.work(8 * cells)?;
        for from in task.arcs.sources().filter(|&cell| is_of_use(cell)) {
            for (way, to) in Direction::ALL.into_iter().zip(task.arcs.neighbours(from)) {
                if may_push(task, from, way) && is_of_use(to) {
                    ways[from] |= way.bit();
                }
            }
        }
        let (is_frozen, costs, matching) =
            (budget.filled(false, cells)?, Vec::new(), Matching::default());
        Ok(Some(Self {
            task,
            plates,
            spared,
            is_before_gate,
            pushes,
            ways,
            crates,
            is_frozen,
            costs,
            matching,
        }))
    }

    /// Whether the one walker would lose by pushing the crate on this cell, or cannot push it.
    #[inline]
    pub fn rules_out(&self, cell: Cell, way: Direction) -> bool {
        let is_before = || self.is_before_gate[cell] && self.task.is_empty(cell);
        self.ways[cell] & way.bit() == 0 && (self.is_before_gate.is_empty() || is_before())
    }

    /// `None` if the state is lost.
    pub fn pushes_left(&mut self, state: &State) -> Option<u32> {
        let Self { task, plates, crates, is_frozen, costs, .. } = self;
        if !self.is_before_gate.is_empty() && task.walkers(state).any(|it| !self.is_before_gate[it])
        {
            return Some(0);
        }
        crates.clear();
        task.for_each_crate(state, |cell| crates.push(cell));
        crates.iter().for_each(|&cell| is_frozen[cell] = true);
        // The frozen ones end up first.
        let (mut frozen, mut before) = (crates.len(), 0);
        while std::mem::replace(&mut before, frozen) != frozen {
            for at in (0..frozen).rev() {
                let [up, down, left, right] =
                    task.arcs.neighbours(crates[at]).map(|it| is_frozen[it]);
                let free = Ways::from(!(up | down)) * 0b0011 + Ways::from(!(left | right)) * 0b1100;
                if self.ways[crates[at]] & free != 0 {
                    (is_frozen[crates[at]], frozen) = (false, frozen - 1);
                    crates.swap(at, frozen);
                }
            }
        }
        crates[..frozen].iter().for_each(|&cell| is_frozen[cell] = false);

        let width = crates.len() + self.spared;
        if width < plates.len() {
            return None;
        }
        costs.clear();
        costs.resize(plates.len() * width, 0);
        for (column, &cell) in crates.iter().enumerate() {
            let most = if column < frozen { 0 } else { FAR };
            for (row, &pushes) in
                self.pushes[cell * plates.len()..][..plates.len()].iter().enumerate()
            {
                costs[row * width + column] = if pushes > most { FAR } else { pushes };
            }
        }
        let pushes = self.matching.least_cost(costs, width);
        (pushes < FAR).then_some(pushes as u32)
    }
}

/// Plates that must all be pressed for a condition to hold, but for so many.
pub(in crate::prove) fn plates_demanded(
    task: &Task,
    condition: &Formula<CounterId>,
) -> (Vec<(Cell, Sensor)>, usize) {
    let (mut plates, mut spared, mut demands) = (Vec::new(), 0, demands(task, condition));
    demands.sort_unstable();
    demands.dedup_by_key(|demand| demand.0);
    for (id, least) in demands {
        plates.extend(&task.counters.all[id].plates);
        spared += task.counters.all[id].total.saturating_sub(least) as usize;
    }
    (plates, spared)
}

/// The plates, by name, of which a condition cannot hold without so many being pressed.
fn demands(task: &Task, condition: &Formula<CounterId>) -> Vec<(CounterId, u64)> {
    let (id, least) = match *condition {
        Formula::And(ref parts) => return parts.iter().flat_map(|it| demands(task, it)).collect(),
        Formula::Test(Test::AtLeast(id, least)) => (id, least),
        Formula::Test(Test::All(id)) => (id, task.counters.all[id].total),
        _ => return Vec::new(),
    };
    if task.counters.all[id].plates.is_empty() { Vec::new() } else { vec![(id, least)] }
}

/// By cell: whether a walker might get there and never pass a gate with this condition.
fn cells_before(
    task: &Task,
    condition: &Formula<CounterId>,
    budget: &mut Budget,
) -> Result<Vec<bool>, Stop> {
    let (start, mut is_before) = (&task.start, budget.filled(false, task.arcs.places)?);
    let mut pending = Vec::from_iter(task.walkers(start));
    while let Some(from) = pending.pop() {
        if std::mem::replace(&mut is_before[from], true) {
            continue;
        }
        budget.work(16)?;
        for arc in task.arcs_from(from) {
            let on_edge = task.requirements_on_edge(start, from, arc.way);
            if on_edge
                .chain(task.requirements(start, arc.onto))
                .all(|it| *it.condition != *condition)
            {
                budget.reserve(&mut pending, 1)?;
                pending.extend(arc.end);
            }
        }
    }
    Ok(is_before)
}

/// False if a crate on the cell cannot be pushed this way in any state.
fn may_push(task: &Task, cell: Cell, way: Direction) -> bool {
    task.role(cell) != Role::Wall && {
        let around = task.uncut_neighbours(cell);
        let [behind, ahead] = [way.opposite(), way].map(|way| around[way as usize]);
        task.role(behind) != Role::Wall
            && task.role(ahead) != Role::Wall
            && !task.is_barred(behind, way)
    }
}
