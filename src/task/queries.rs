//! What a search, an explanation or a picture may ask of a task without playing it.

use std::borrow::Cow;

use super::operator::{Does, does};
use super::{
    Cell, Cost, CounterId, Direction, Effect, Formula, NOWHERE, Operator, Piece, Play, Role, State,
    Task, Test, Told, Until,
};

/// What must hold, at the least, for a walker to pass an operator.
pub(crate) struct Requirement<'t> {
    pub cell: Cell,
    pub told: Told,
    pub condition: Cow<'t, Formula<CounterId>>,
}

impl Task {
    #[inline]
    fn does(&self, cell: Cell, any_of: Does) -> bool {
        self.stack(cell).does & any_of != 0
    }

    pub fn walkers(&self, state: &State) -> impl Iterator<Item = Cell> + Clone {
        self.counters.walkers.iter().map(|&walker| state.get(walker) as Cell)
    }

    /// Whether no move can follow, though the state is not won.
    #[inline]
    pub fn is_over(&self, state: &State) -> bool {
        state.has(self.is_looping)
    }

    /// Whether this step is refused in every state.
    #[inline]
    pub fn is_barred(&self, from: Cell, way: Direction) -> bool {
        let onto = self.arcs.neighbours(from)[way as usize];
        (self.stack(from).no_leaving | self.stack(onto).no_entering) & way.bit() != 0
    }

    /// Whether this step crosses an edge that has a guard or a cost.
    #[inline]
    pub fn is_guarded(&self, from: Cell, way: Direction) -> bool {
        let onto = self.arcs.neighbours(from)[way as usize];
        self.facts.does & does::GUARD_AN_EDGE != 0
            && self.stack(from).guarded & way.bit()
                | self.stack(onto).guarded & way.opposite().bit()
                != 0
    }

    /// Where a cell's arcs lead, with [`NOWHERE`] for those that are cut.
    pub fn uncut_neighbours(&self, from: Cell) -> [Cell; 4] {
        let (around, cuts) = (self.arcs.neighbours(from), self.stack(from).cuts);
        Direction::ALL.map(|way| {
            let next = around[way as usize];
            let is_cut = cuts & way.bit() | self.stack(next).cuts & way.opposite().bit() != 0;
            if is_cut { NOWHERE } else { next }
        })
    }

    /// Where a step onto the cell ends instead, and the word of the operator that does it.
    #[inline]
    pub fn jump(&self, cell: Cell) -> Option<(Cell, &'static str)> {
        if !self.does(cell, does::JUMP) {
            return None;
        }
        self.operators_at(cell).find_map(|operator| Some((operator.jump?, operator.word)))
    }

    /// Where a walker stands after a step onto the cell, unless the step uses it or restarts play.
    #[inline]
    pub fn landing(&self, onto: Cell) -> Option<Cell> {
        if self.does(onto, does::BE_USED | does::RESTART) {
            return None;
        }
        Some(self.jump(onto).map_or(onto, |jump| jump.0))
    }

    #[inline]
    pub fn is_solid(&self, cell: Cell) -> bool {
        self.does(cell, does::BE_USED)
    }

    #[inline]
    pub fn is_exit(&self, cell: Cell) -> bool {
        self.does(cell, does::END_PLAY)
    }

    #[inline]
    pub fn restarts(&self, cell: Cell) -> bool {
        self.does(cell, does::RESTART)
    }

    #[inline]
    pub fn spends(&self, cell: Cell) -> bool {
        self.does(cell, does::SPEND)
    }

    /// Whether a step off the cell shuts it for good.
    pub fn collapses(&self, cell: Cell) -> bool {
        self.does(cell, does::COLLAPSE)
    }

    #[inline]
    pub fn has_collapsed(&self, state: &State, cell: Cell) -> bool {
        let is_gone = |piece: &Piece| piece.does & does::COLLAPSE != 0 && state.has(piece.flag);
        self.collapses(cell) && self.pieces(cell).iter().any(is_gone)
    }

    /// Whether a walker who arrives there might slide on.
    #[inline]
    pub fn may_carry(&self, cell: Cell) -> bool {
        self.does(cell, does::CARRY | does::CARRY_UNLESS)
    }

    /// Whether what a step onto the cell does can depend on the side that it comes from, crates apart.
    pub fn side_matters(&self, cell: Cell) -> bool {
        self.does(cell, does::BE_USED | does::GUARD_AN_EDGE)
            || self.may_carry(self.jump(cell).map_or(cell, |jump| jump.0))
    }

    /// Whether it never does anything to a walker, crates apart.
    #[inline]
    pub fn is_empty(&self, cell: Cell) -> bool {
        matches!(self.role(cell), Role::Floor | Role::Fenced)
    }

    /// Whether it never does anything to a walker or a crate, but be pressed.
    pub fn is_bare(&self, cell: Cell) -> bool {
        !self.does(cell, !(does::CUT | does::SENSE))
            && self.operators_at(cell).all(|it| !it.keeps_crates_out)
    }

    /// Whether walkers can now come and go there, by every arc that it has, and change nothing.
    #[inline]
    pub fn is_floor(&self, state: &State, cell: Cell) -> bool {
        let changes_nothing = |piece: &Piece| {
            let operator = self.operator(piece);
            let is_so = |&effect: &Effect| self.is_so(state, effect);
            piece.does == does::CHANGE
                && operator.until.is_none()
                && operator.effects.iter().all(is_so)
        };
        !self.facts.is_opaque
            && !self.counters.has_crate(state, cell)
            && self.present(state, cell).all(|it| self.is_open(state, it) || changes_nothing(it))
    }

    #[inline]
    fn is_open(&self, state: &State, piece: &Piece) -> bool {
        const BY_CONDITION: Does =
            does::CUT | does::GUARD | does::GUARD_AN_EDGE | does::CARRY_UNLESS;
        piece.does & !BY_CONDITION == 0
            && self.operator(piece).conditions().all(|it| self.counters.holds(state, it))
    }

    /// Of a cell that is floor now: whether it will be until play restarts, crates apart.
    pub fn stays_floor(&self, state: &State, cell: Cell) -> bool {
        self.present(state, cell).all(|piece| {
            let mut effects = self.operator(piece).effects.iter();
            piece.does & !(does::CUT | does::CHANGE) == 0
                && effects.all(|effect| self.facts.is_monotone[effect.counter()])
        })
    }

    /// Whether entering it is allowed, and changes nothing but some of these counters.
    #[inline]
    pub fn is_harmless(&self, state: &State, cell: Cell, is_allowed: &[bool]) -> bool {
        self.present(state, cell).all(|piece| {
            let operator = self.operator(piece);
            let is_harmless = |effect: &Effect| {
                is_allowed.get(effect.counter()) == Some(&true)
                    || (operator.until.is_none() && self.is_so(state, *effect))
            };
            match piece.does {
                does::END_PLAY => true,
                does::CHANGE => {
                    !operator.effects.is_empty() && operator.effects.iter().all(is_harmless)
                }
                _ => self.is_open(state, piece),
            }
        })
    }

    /// Whether an arrival would change any counter.
    pub fn has_more(&self, state: &State, cell: Cell) -> bool {
        let mut operators = self.present(state, cell).map(|piece| self.operator(piece));
        operators.any(|it| {
            it.until == Some(Until::Arrival) || it.effects.iter().any(|&it| !self.is_so(state, it))
        })
    }

    fn is_so(&self, state: &State, effect: Effect) -> bool {
        effect
            == Effect::Set(effect.counter(), state.has(self.counters.all[effect.counter()].gained))
    }

    /// Whether a step there does nothing but raise some of these counters.
    pub fn only_gives(&self, cell: Cell, is_allowed: &[bool]) -> bool {
        let mut effects = self.operators_at(cell).flat_map(|operator| &operator.effects);
        self.stack(cell).does & !does::CUT == does::CHANGE
            && effects.all(|effect| is_allowed[effect.counter()])
    }

    /// The cells that do nothing but turn on helpful switches.
    pub fn helpful_switches(&self) -> impl Iterator<Item = Cell> {
        let cells = self.furnished().filter(|cell| self.keys.binary_search(cell).is_err());
        cells.filter(|&cell| self.only_gives(cell, &self.facts.is_helpful))
    }

    /// Whether or not they are still there.
    pub fn operators_at(&self, cell: Cell) -> impl Iterator<Item = &Operator> + Clone {
        self.pieces(cell).iter().map(|piece| self.operator(piece))
    }

    pub fn operators(&self) -> &[Operator] {
        &self.operators
    }

    /// The counters that the operators still in the cell can change, once for each.
    pub fn counters_changed(&self, state: &State, cell: Cell) -> impl Iterator<Item = CounterId> {
        self.present(state, cell).map(|piece| self.operator(piece)).flat_map(|operator| {
            let effects = operator.effects.iter().map(|effect| effect.counter());
            effects.chain(operator.sensor.map(|sensor| sensor.counter))
        })
    }

    /// The most that one of the cell's operators adds to a counter.
    pub fn most_gained(&self, cell: Cell, id: CounterId) -> u64 {
        let effects = self.operators_at(cell).flat_map(|operator| &operator.effects);
        effects
            .map(|&it| {
                if let Effect::Gain(kind, keys) = it
                    && kind == id
                {
                    keys
                } else {
                    1
                }
            })
            .max()
            .unwrap_or(1)
    }

    /// Whether a key of the cell has been taken, or has no more to give.
    pub fn has_taken(&self, state: &State, cell: Cell) -> bool {
        let mut pieces = self.pieces(cell).iter();
        pieces.any(|piece| state.has(piece.flag) && self.operator(piece).gains().next().is_some())
    }

    /// Gives the player every key of a kind that is left, from wherever it lies.
    pub fn grant(&self, play: &mut Play, kind: CounterId) {
        for &cell in &self.keys {
            for piece in self.pieces(cell) {
                if matches!(self.operator(piece).effects[..], [Effect::Gain(id, _)] if id == kind) {
                    self.apply(play, cell, piece);
                }
            }
        }
    }

    /// Pays for what is in a cell, from wherever the walkers are.
    pub fn open(&self, play: &mut Play, cell: Cell) {
        self.pieces(cell).iter().for_each(|piece| _ = self.pay(play, cell, piece));
    }

    /// How many things have been taken, opened, filled or otherwise used up.
    pub fn things_used(&self, state: &State) -> u32 {
        let words = state.as_ref().iter().zip(self.usable.as_ref());
        words.map(|(word, flags)| (word & flags).count_ones()).sum()
    }

    /// Whether all of those that one state has used, another has too.
    pub fn has_used_no_more(&self, state: &State, than: &State) -> bool {
        let words = state.as_ref().iter().zip(than.as_ref()).zip(self.usable.as_ref());
        words.fold(0, |more, ((word, other), flags)| more | word & !other & flags) == 0
    }

    /// Those of the operators that are still inside the cell.
    pub fn requirements(&self, state: &State, cell: Cell) -> impl Iterator<Item = Requirement<'_>> {
        let inside = self.pieces(cell).iter().filter(|piece| piece.sides == 0);
        inside.filter_map(move |piece| self.requirement(state, cell, piece))
    }

    /// Those of the operators that are still on the edge that a step crosses.
    pub fn requirements_on_edge(
        &self,
        state: &State,
        from: Cell,
        way: Direction,
    ) -> impl Iterator<Item = Requirement<'_>> {
        self.on_edge(from, way).filter_map(|(cell, piece)| self.requirement(state, cell, piece))
    }

    #[inline]
    fn requirement(&self, state: &State, cell: Cell, piece: &Piece) -> Option<Requirement<'_>> {
        let operator = self.operator(piece);
        let guard = operator.guard.as_ref().filter(|_| piece.is_present(state))?;
        let is_shared = operator.shared_flag.exists();
        let condition = match (operator.until, operator.cost) {
            (Some(Until::Filled), _) if piece.flag.exists() => return None,
            // Another tile of a wide door may be cheaper.
            (Some(Until::Paid), Some(Cost::Keys(kind, _))) if is_shared => {
                Cow::Owned(Formula::Test(Test::AtLeast(kind, 1)))
            }
            // It may be used up from elsewhere, or by a jump that ends on it.
            (Some(Until::Arrival), _) => return None,
            _ if is_shared => return None,
            _ => Cow::Borrowed(&guard.condition),
        };
        Some(Requirement { cell, told: guard.told, condition })
    }

    /// The noun of the first thing there that does anything, a bar before any other.
    pub fn noun_at(&self, cell: Cell) -> Option<&'static str> {
        let pieces = self.pieces(cell).iter().filter(|piece| piece.does != 0);
        pieces.min_by_key(|piece| piece.does & does::BAR == 0).map(|it| self.operator(it).noun)
    }

    /// For each of the cell's things but crates, in order: whether it is used up, and whether it is
    /// open to walkers just now.
    #[cfg(feature = "draw")]
    pub fn usage(&self, state: &State, cell: Cell) -> impl Iterator<Item = (bool, bool)> {
        self.pieces(cell).iter().map(|piece| (state.has(piece.flag), self.is_open(state, piece)))
    }
}
