//! What the shortcuts need to know of a task, derived from its operators.
//!
//! | Fact | Holds where | Allows |
//! |---|---|---|
//! | Inert | No condition names the switch or plate | Leaving it out |
//! | Monotone | Effects only ever raise the counter | Treating a switch as a key |
//! | Helpful | It is monotone, and no move is the worse for more of it | Taking it at once |
//! | Retraceable | Every move can be undone, but for what it takes and opens | One flood for all toggles |

use super::operator::{Does, does};
use super::{Cell, CounterId, Effect, Formula, Operator, Role, Sort, Task, Test, Until};

#[derive(Default)]
pub(crate) struct Facts {
    /// Some operator has a hook, or the walker has poses, so nothing else is known.
    pub is_opaque: bool,
    /// By counter.
    pub is_monotone: Vec<bool>,
    pub is_helpful: Vec<bool>,
    pub is_retraceable: bool,
    /// The switches that some operator toggles, in order.
    pub toggled: Vec<CounterId>,
    /// All that any operator does.
    pub(super) does: Does,
}

impl Facts {
    /// Whether a move can take its walker further than along one arc.
    pub fn moves_far(&self) -> bool {
        self.is_opaque
            || self.does & (does::JUMP | does::CARRY | does::CARRY_UNLESS | does::RESTART) != 0
    }

    /// Whether one walker's move can move another.
    pub fn moves_others(&self) -> bool {
        self.is_opaque || self.does & does::RESTART != 0
    }

    pub fn collapses(&self) -> bool {
        self.does & does::COLLAPSE != 0
    }

    pub fn lacks_arcs(&self) -> bool {
        self.does & does::CUT != 0
    }
}

impl Task {
    /// `win`, and those of the operators and the poses.
    pub fn conditions(&self) -> impl Iterator<Item = &Formula<CounterId>> {
        let of_poses = self.poses.iter().flat_map(|poses| &poses.conditions);
        self.win.iter().chain(self.operators.iter().flat_map(Operator::conditions)).chain(of_poses)
    }

    /// Those of all its conditions, each with whether its being true is what helps.
    pub fn tests(&self) -> impl Iterator<Item = (&Test<CounterId>, bool)> {
        self.conditions().flat_map(Formula::tests)
    }

    /// Keys stay, as the goal and the findings ask about them.
    pub(super) fn drop_inert(&mut self) {
        let mut matters: Vec<bool> =
            self.counters.all.iter().map(|counter| counter.sort == Sort::Kind).collect();
        self.tests().filter_map(|test| test.0.name()).for_each(|&id| matters[id] = true);
        for operator in &mut self.operators {
            let had_only_effects = operator.does() == does::CHANGE && !operator.keeps_crates_out;
            operator.effects.retain(|effect| matters[effect.counter()]);
            operator.sensor = operator.sensor.filter(|sensor| matters[sensor.counter]);
            if had_only_effects && operator.effects.is_empty() {
                operator.until = None;
            }
        }
    }

    /// The cells that raise a counter which is not helpful, if play does nothing but raise counters.
    /// Every state is then at least as good as one that has been to the same of them, and no others.
    pub fn harmful_cells(&self) -> Option<Vec<Cell>> {
        const RAISES: Does =
            does::BAR | does::GUARD | does::CHANGE | does::END_PLAY | does::RESTART;
        let mut effects = self.operators.iter().flat_map(|operator| &operator.effects);
        let only_raises = self.facts.does & !RAISES == 0
            && !self.counters.crates.exists()
            && effects.all(|effect| self.facts.is_monotone[effect.counter()]);
        let harms = |&cell: &Cell| {
            let mut effects = self.operators_at(cell).flat_map(|operator| &operator.effects);
            effects.any(|effect| !self.facts.is_helpful[effect.counter()])
        };
        only_raises.then(|| self.furnished().filter(harms).collect())
    }

    pub(super) fn derive_facts(&mut self) {
        let jumps = self.operators.iter().filter_map(|operator| operator.jump);
        let ends_in_a_wall =
            jumps.chain(self.walkers(&self.start)).any(|cell| self.role(cell) == Role::Wall);
        let (facts, all) = (&mut self.facts, &self.counters.all);
        facts.is_opaque |= ends_in_a_wall || self.poses.is_some();
        facts.does = self.stacks.iter().fold(0, |all, stack| all | stack.does);
        facts.is_monotone =
            all.iter().map(|it| it.sort != Sort::Plate && !facts.is_opaque).collect();
        for &effect in self.operators.iter().flat_map(|operator| &operator.effects) {
            facts.is_monotone[effect.counter()] &= effect.only_raises();
            if let Effect::Toggle(id) = effect {
                facts.toggled.push(id);
            }
        }
        facts.toggled.sort_unstable();
        facts.toggled.dedup();
        if facts.is_opaque {
            self.stacks.iter_mut().for_each(|stack| stack.role = Role::Watched);
        }
        self.facts.is_helpful = self.helpful();
        self.facts.is_retraceable = self.poses.is_none() && self.is_retraceable();

        self.usable = self.start.clone();
        self.usable.as_mut().fill(0);
        for piece in self.pieces.iter().filter(|piece| piece.does & does::COLLAPSE == 0) {
            self.usable.set(piece.flag, 1);
        }
        for (id, counter) in self.counters.all.iter().enumerate() {
            if counter.sort == Sort::Switch && self.facts.is_helpful[id] {
                self.usable.set(counter.gained, 1);
            }
        }
    }

    fn helpful(&self) -> Vec<bool> {
        let (never_hurts, mut is_helpful) =
            (self.never_hurts(), vec![false; self.counters.all.len()]);
        for effect in self.operators.iter().flat_map(|operator| &operator.effects) {
            is_helpful[effect.counter()] = !self.facts.is_opaque && never_hurts[effect.counter()];
        }
        is_helpful
    }

    /// By counter, be it one that nothing raises: whether with more of it a move that was legal
    /// still is, and does the same.
    pub fn never_hurts(&self) -> Vec<bool> {
        if let Some(poses) = &self.poses {
            return poses.is_helpful.clone();
        }
        let mut never_hurts = self.facts.is_monotone.clone();
        // A door that opens no longer stops a slide.
        let slides = self.facts.does & (does::CARRY | does::CARRY_UNLESS) != 0;
        let of_operators = self.operators.iter().flat_map(Operator::conditions);
        let conditions =
            of_operators.map(|it| (it, slides)).chain(self.win.iter().map(|it| (it, false)));
        for (condition, may_hurt) in conditions {
            for (test, _) in condition.tests().into_iter().filter(|test| may_hurt || !test.1) {
                self.counters.named_in(test).into_iter().for_each(|id| never_hurts[id] = false);
            }
        }
        never_hurts
    }

    fn is_retraceable(&self) -> bool {
        const UNDONE: Does =
            does::CUT | does::GUARD | does::SPEND | does::CHANGE | does::BE_USED | does::END_PLAY;
        let (facts, all) = (&self.facts, &self.counters.all);
        let start = self.counters.walker(&self.start, 0);
        let is_undone =
            |stack: &super::Stack| stack.role == Role::Wall || stack.does & !UNDONE == 0;
        if self.counters.walkers.len() > 1
            || self.passages.is_some()
            || self.counters.crates.exists()
            || !self.is_empty(start)
            || !self.stacks.iter().all(is_undone)
        {
            return false;
        }
        let is_toggle = |effect: &Effect| matches!(effect, Effect::Toggle(_));
        let changes_harmlessly = |operator: &Operator| {
            let is_harmless = |effect: &Effect| match effect {
                Effect::Toggle(_) => operator.until.is_none(),
                _ => facts.is_helpful[effect.counter()],
            };
            operator.effects.iter().all(is_harmless)
        };
        // Spending a key must shut nothing but the doors that would take it.
        let free = self.operators.iter().filter(|operator| operator.until != Some(Until::Paid));
        let conditions = free.flat_map(Operator::conditions).chain(&self.win);
        let mut tests = conditions.flat_map(|condition| condition.tests());
        let counts_spent =
            tests.any(|it| matches!(*it.0, Test::AtLeast(id, _) if all[id].spent.exists()));

        // A step onto or off a toggle is undone by stepping to and fro, which needs the cell that
        // the walker came from to be neither shut nor changed by a toggle.
        let operators = |cell: Cell| self.pieces(cell).iter().map(|piece| self.operator(piece));
        let toggles = |cell: Cell| operators(cell).flat_map(|it| &it.effects).any(is_toggle);
        let may_shut = |cell: Cell| {
            let tests = operators(cell).flat_map(Operator::conditions).flat_map(|it| it.tests());
            tests.filter_map(|test| test.0.name()).any(|id| facts.toggled.contains(id))
        };
        let can_go_to_and_fro = |cell: Cell| {
            let around = self.arcs.neighbours(cell);
            !may_shut(cell) && !around.into_iter().any(|next| may_shut(next) || toggles(next))
        };
        self.operators.iter().all(changes_harmlessly)
            && !counts_spent
            && (facts.toggled.is_empty()
                || self.furnished().filter(|&cell| toggles(cell)).all(can_go_to_and_fro))
    }
}
