//! What a thing does, as data. Each field's default is to do nothing.

use super::{Cell, CounterId, Direction, EVERY_WAY, Field, Formula, Move, Play, Task, Ways};

/// Refusals are worded to follow "move 3 (R)".
#[derive(Default)]
pub(crate) struct Operator {
    /// Its rule's word, for pictures, and its name in a sentence. No proof looks at either.
    pub word: &'static str,
    pub noun: &'static str,
    /// With any, it stands on these edges of its cell, and is crossed either way as it would be
    /// entered. There only a bar to every way in, a guard, a cost and `keeps_crates_out` apply.
    pub sides: Ways,
    /// The ways of travel in which no walker ever leaves, or enters.
    pub bars_leaving: Bar,
    pub bars_entering: Bar,
    pub guard: Option<Guard>,
    /// Paid by a step onto it or a use of it, but not by a jump that ends on it.
    pub cost: Option<Cost>,
    /// Applied by each arrival, once all is paid.
    pub effects: Vec<Effect>,
    /// What uses it up. Each of its cells has a flag for that, unless they have `shared_flag`.
    pub until: Option<Until>,
    pub shared_flag: Field,
    /// Where a step onto it ends instead.
    pub jump: Option<Cell>,
    pub carry: Option<Carry>,
    /// An arrival ends in the first state.
    pub restarts: bool,
    /// It is used from the next cell, and the walker stays.
    pub is_solid: bool,
    pub is_exit: bool,
    /// Among [poses](super::Poses): a walker above it is at rest; and so is one in it, who may step up.
    pub bears: bool,
    pub holds: bool,
    /// A crate begins here. It belongs to no cell, so nothing else of the operator applies.
    pub is_crate: bool,
    /// Even while a walker could pass.
    pub keeps_crates_out: bool,
    pub sensor: Option<Sensor>,
    /// For whatever the fields above cannot say. A task with a hook gets no shortcut at all.
    pub hook: Option<Box<Hook>>,
}

/// Runs after every step of every walker, wherever that is, for each cell that has the operator. It
/// is given that cell and the step, and may change the state in any way, or refuse the step.
pub(crate) type Hook =
    dyn Fn(&Task, &mut Play, Cell, Move) -> Result<(), &'static str> + Send + Sync;

#[derive(Clone, Copy, Default)]
pub(crate) struct Bar {
    pub ways: Ways,
    pub refusal: &'static str,
}

/// Walkers enter only while the condition holds. So do crates, unless they fill it.
pub(crate) struct Guard {
    pub condition: Formula<CounterId>,
    pub refusal: String,
    pub told: Told,
}

/// How a finding speaks of a guard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Told {
    /// It needs so many keys of one kind.
    Door,
    Gate,
    ByItsNoun,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cost {
    /// So many of a kind. Its guard must ask for them.
    Keys(CounterId, u64),
    /// One of the task's breaks, which only a plain step can pay.
    Break,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    /// So many keys of this kind. The operator must last until an arrival.
    Gain(CounterId, u64),
    Set(CounterId, bool),
    Toggle(CounterId),
}

impl Effect {
    pub fn counter(self) -> CounterId {
        let (Self::Gain(id, _) | Self::Set(id, _) | Self::Toggle(id)) = self;
        id
    }

    pub fn only_raises(self) -> bool {
        matches!(self, Self::Gain(..) | Self::Set(_, true))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Until {
    Paid,
    Arrival,
    /// A crate is pushed in, and is gone too.
    Filled,
    /// A walker steps off. This alone leaves no floor, but a cell that is shut with this refusal.
    Left(&'static str),
}

/// A walker who arrives slides on.
pub(crate) struct Carry {
    /// With none, the way that the walker came.
    pub way: Option<Direction>,
    pub unless: Option<Formula<CounterId>>,
}

/// Adds 1 to a counter while one of these is on the cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sensor {
    pub counter: CounterId,
    pub walkers: bool,
    pub crates: bool,
}

/// What an operator, or all of a cell's, can do to a walker. With none it is floor.
pub(super) type Does = u32;

pub(super) mod does {
    use super::Does;

    pub const BAR: Does = 1;
    /// Takes arcs away, both ways and for crates too.
    pub const CUT: Does = 1 << 1;
    pub const GUARD: Does = 1 << 2;
    pub const GUARD_AN_EDGE: Does = 1 << 3;
    pub const SPEND: Does = 1 << 4;
    pub const BREAK: Does = 1 << 5;
    pub const CHANGE: Does = 1 << 6;
    pub const COLLAPSE: Does = 1 << 7;
    pub const JUMP: Does = 1 << 8;
    pub const CARRY: Does = 1 << 9;
    pub const CARRY_UNLESS: Does = 1 << 10;
    pub const RESTART: Does = 1 << 11;
    pub const BE_USED: Does = 1 << 12;
    pub const END_PLAY: Does = 1 << 13;
    pub const SENSE: Does = 1 << 14;
    pub const ANYTHING: Does = 1 << 15;
    pub const BEAR: Does = 1 << 16;
    pub const HOLD: Does = 1 << 17;
}

impl Operator {
    pub(super) fn does(&self) -> Does {
        // Every field is named, so that a new one has to be decided here. Each shortcut lists the
        // bits that it allows, so a new bit gets none.
        let Self {
            word: _,
            noun: _,
            sides,
            bars_leaving,
            bars_entering,
            guard,
            cost,
            effects,
            until,
            shared_flag: _,
            jump,
            carry,
            restarts,
            is_solid,
            is_exit,
            bears,
            holds,
            is_crate: _,
            keeps_crates_out: _,
            sensor,
            hook,
        } = self;
        if *sides != 0 && bars_entering.ways == EVERY_WAY && hook.is_none() {
            return does::CUT;
        }
        let deeds = [
            (does::BAR, bars_leaving.ways | bars_entering.ways != 0),
            (does::GUARD, guard.is_some()),
            (does::GUARD_AN_EDGE, *sides != 0 && (guard.is_some() || cost.is_some())),
            (does::SPEND, matches!(cost, Some(Cost::Keys(..)))),
            (does::BREAK, *cost == Some(Cost::Break)),
            (does::CHANGE, !effects.is_empty() || *until == Some(Until::Arrival)),
            (does::COLLAPSE, matches!(until, Some(Until::Left(_)))),
            (does::JUMP, jump.is_some()),
            (does::CARRY, carry.as_ref().is_some_and(|carry| carry.unless.is_none())),
            (does::CARRY_UNLESS, carry.as_ref().is_some_and(|carry| carry.unless.is_some())),
            (does::RESTART, *restarts),
            (does::BE_USED, *is_solid),
            (does::END_PLAY, *is_exit),
            (does::BEAR, *bears),
            (does::HOLD, *holds),
            (does::SENSE, sensor.is_some_and(|sensor| sensor.walkers)),
            (does::ANYTHING, hook.is_some()),
        ];
        deeds.iter().filter(|deed| deed.1).fold(0, |all, deed| all | deed.0)
    }

    pub fn conditions(&self) -> impl Iterator<Item = &Formula<CounterId>> + Clone {
        let unless = self.carry.as_ref().and_then(|carry| carry.unless.as_ref());
        self.guard.iter().map(|guard| &guard.condition).chain(unless)
    }

    /// The kinds of the keys that it gives.
    pub fn gains(&self) -> impl Iterator<Item = CounterId> + Clone {
        self.effects.iter().filter(|it| matches!(it, Effect::Gain(..))).map(|it| it.counter())
    }
}
