//! One move: judge, push, pay, arrive, jump, restart, win, slide.

use super::operator::does;
use super::{Cell, Cost, Direction, Effect, Event, Move, Piece, Route, State, Task, Until};
use crate::base::{Budget, Stop};

/// A slide that has neither ended nor repeated after this many cells, and eight more for each cell
/// of the task, is given up. Switches can make it count in binary.
const LONGEST_SLIDE: usize = 1 << 20;

/// A state, and what its last move did.
#[derive(Clone, Debug)]
pub(crate) struct Play {
    pub state: State,
    pub events: Vec<Event>,
    /// Whether the events may leave out cells that do nothing but carry the walker on.
    pub skips_slides: bool,
    /// An earlier state of the present slide.
    checkpoint: State,
    /// The state before a step that may yet be refused.
    pub(super) before: State,
}

impl From<State> for Play {
    fn from(state: State) -> Self {
        let (events, checkpoint, before) = Default::default();
        Self { state, events, skips_slides: false, checkpoint, before }
    }
}

impl Play {
    /// For a search that asks only where moves end.
    pub fn skipping_slides(state: &State) -> Self {
        Self { skips_slides: true, ..state.clone().into() }
    }
}

/// Why a move was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault<'g> {
    /// It is illegal, and the state is as it was. The words follow "move 3 (R)".
    Refused(&'g str),
    /// Its slide is past the limit, so nobody knows where it ends.
    SlideTooLong,
}

/// How a walker comes to a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Entry {
    Step,
    Slide,
    /// From the next cell, where the walker stays.
    Use,
}

impl Task {
    #[inline]
    pub fn is_won(&self, state: &State) -> bool {
        (!self.needs_exit || state.has(self.walkers_on_exits))
            && self.wanted.iter().all(|&kind| state.has(self.counters.all[kind].gained))
            && self.win.as_ref().is_none_or(|win| self.counters.holds(state, win))
    }

    /// Whether a route ends in a win, or `None` if it is not legal, goes on after one or wins by a trick.
    pub fn wins_by(&self, route: &Route) -> Option<bool> {
        let (mut play, mut has_trick) = (Play::from(self.start.clone()), false);
        for Move { walker, direction } in route.moves() {
            if walker >= self.counters.walkers.len() || self.is_won(&play.state) {
                return None;
            }
            has_trick |= self.takes_a_trick(&play.state, direction);
            self.step(&mut play, walker, direction).ok()?;
        }
        Some(self.is_won(&play.state)).filter(|&wins| !(wins && has_trick))
    }

    /// Makes a move of a walker that exists, in a state that is not won.
    pub fn step(
        &self,
        play: &mut Play,
        walker: usize,
        mut way: Direction,
    ) -> Result<(), Fault<'_>> {
        play.events.clear();
        if self.is_over(&play.state) {
            return Err(Fault::Refused("comes after a slide that never ends"));
        }
        if let Some(poses) = &self.poses {
            return self.step_in_pose(poses, play, way).map_err(Fault::Refused);
        }
        if !self.enter(play, walker, way, Entry::Step).map_err(Fault::Refused)? {
            return Ok(());
        }
        // Brent's method: a slide that repeats itself meets its checkpoint again.
        let mut way_at_checkpoint = None;
        for length in 1..LONGEST_SLIDE + 8 * self.arcs.places {
            let from = self.counters.walker(&play.state, walker);
            if !self.may_carry(from) || self.is_won(&play.state) {
                return Ok(());
            }
            let (to, came) =
                if play.skips_slides { self.further_on(from, way) } else { (from, way) };
            if to != from {
                play.events.push(Event::Moved { from, to, way: came });
                play.state.set(self.counters.walkers[walker], to as u64);
            }
            let Some(onward) = self.carried(&play.state, to, came) else { return Ok(()) };
            way = onward;
            if way_at_checkpoint == Some(way) && play.checkpoint == play.state {
                play.state.set(self.is_looping, 1);
                play.events.push(Event::Looped);
                return Ok(());
            }
            if length.is_power_of_two() {
                play.checkpoint.clone_from(&play.state);
                way_at_checkpoint = Some(way);
            }
            if self.enter(play, walker, way, Entry::Slide) != Ok(true) {
                return Ok(());
            }
        }
        Err(Fault::SlideTooLong)
    }

    /// [`step`](Self::step) for a search: whether the move is legal.
    #[inline]
    pub fn try_step(
        &self,
        play: &mut Play,
        walker: usize,
        way: Direction,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let made = self.step(play, walker, way);
        budget.work(4 + 4 * play.events.len())?;
        if made == Err(Fault::SlideTooLong) { Err(Stop::MEMORY) } else { Ok(made.is_ok()) }
    }

    /// Goes one cell on, and says whether a slide may follow.
    #[inline]
    fn enter(
        &self,
        play: &mut Play,
        walker: usize,
        way: Direction,
        entry: Entry,
    ) -> Result<bool, &str> {
        let from = self.counters.walker(&play.state, walker);
        let onto = self.arcs.neighbours(from)[way as usize];
        let is_plain = self.stack(from).does | self.stack(onto).does == 0;
        let has_crate = self.counters.has_crate(&play.state, onto);
        if is_plain
            && self.hooks.is_empty()
            && (!has_crate || self.can_push(&play.state, onto, way))
        {
            if has_crate {
                self.push(play, onto, self.arcs.neighbours(onto)[way as usize]);
            }
            play.events.push(Event::Moved { from, to: onto, way });
            play.state.set(self.counters.walkers[walker], onto as u64);
            return Ok(false);
        }
        let entry = self.judge(&play.state, from, way, entry)?;
        if self.hooks.is_empty() && !self.is_guarded(from, way) {
            return self.carry_out(play, Move::new(walker, way), from, entry);
        }
        let told = play.events.len();
        play.before.clone_from(&play.state);
        self.carry_out(play, Move::new(walker, way), from, entry).inspect_err(|_| {
            std::mem::swap(&mut play.state, &mut play.before);
            play.events.truncate(told);
        })
    }

    /// All that can refuse a step in the state before it.
    pub(super) fn judge(
        &self,
        state: &State,
        from: Cell,
        way: Direction,
        entry: Entry,
    ) -> Result<Entry, &str> {
        let onto = self.arcs.neighbours(from)[way as usize];
        if self.is_barred(from, way) {
            return Err(self.why_barred(from, way));
        }
        let (has_crate, is_solid) = (self.counters.has_crate(state, onto), self.is_solid(onto));
        if entry == Entry::Slide && (has_crate || is_solid) {
            return Err("stops");
        }
        let entry = if is_solid { Entry::Use } else { entry };
        if self.is_guarded(from, way) {
            self.on_edge(from, way).try_for_each(|(_, piece)| self.admits(state, piece, entry))?;
        }
        let mut inside = self.pieces(onto).iter().filter(|piece| piece.sides == 0);
        inside.try_for_each(|piece| self.admits(state, piece, entry))?;
        if has_crate && !self.can_push(state, onto, way) {
            return Err("pushes a crate that cannot go there");
        }
        if let Some((far, _)) = self.jump(onto).filter(|jump| !is_solid && jump.0 != onto) {
            let is_pushed_there = has_crate
                && self.arcs.neighbours(onto)[way as usize] == far
                && self.swallower(state, far).is_none();
            if is_pushed_there || self.counters.has_crate(state, far) {
                return Err("would land on a crate");
            }
        }
        Ok(entry)
    }

    fn why_barred(&self, from: Cell, way: Direction) -> &str {
        let bars = |cell| {
            let inside = self.pieces(cell).iter().filter(|piece| piece.sides == 0);
            inside.map(|piece| self.operator(piece))
        };
        let cuts = self.on_edge(from, way).filter(|it| it.1.does == does::CUT);
        let onto = self.arcs.neighbours(from)[way as usize];
        let mut bars = bars(from)
            .map(|operator| operator.bars_leaving)
            .chain(cuts.map(|(_, piece)| self.operator(piece).bars_entering))
            .chain(bars(onto).map(|operator| operator.bars_entering));
        bars.find(|bar| bar.ways & way.bit() != 0).map_or("", |bar| bar.refusal)
    }

    pub(super) fn admits_a_step(&self, state: &State, piece: &Piece) -> Result<(), &str> {
        self.admits(state, piece, Entry::Step)
    }

    #[inline]
    fn admits(&self, state: &State, piece: &Piece, entry: Entry) -> Result<(), &str> {
        if piece.does & (does::GUARD | does::BREAK | does::COLLAPSE) == 0 {
            return Ok(());
        }
        let operator = self.operator(piece);
        if state.has(piece.flag) {
            return if let Some(Until::Left(why)) = operator.until { Err(why) } else { Ok(()) };
        }
        match (&operator.guard, operator.cost) {
            (Some(guard), _) if !self.counters.holds(state, &guard.condition) => {
                Err(&guard.refusal)
            }
            (_, Some(Cost::Break)) if entry != Entry::Step => {
                Err("walks into a wall that cannot be broken")
            }
            (_, Some(Cost::Break)) if state.get(self.breaks_used) >= self.breaks => {
                Err("walks into a wall with no breaks left")
            }
            _ => Ok(()),
        }
    }

    /// Makes a step that was judged. Only several costs at once, or a hook, can still refuse it.
    pub(super) fn carry_out(
        &self,
        play: &mut Play,
        step: Move,
        from: Cell,
        entry: Entry,
    ) -> Result<bool, &str> {
        let (way, has_moved) = (step.direction, entry != Entry::Use);
        let onto = self.arcs.neighbours(from)[way as usize];
        if self.counters.has_crate(&play.state, onto) {
            self.push(play, onto, self.arcs.neighbours(onto)[way as usize]);
        }
        if has_moved {
            play.events.push(Event::Moved { from, to: onto, way });
            self.leave(play, from);
        } else {
            play.events.push(Event::Used(onto));
        }
        if self.is_guarded(from, way) {
            self.on_edge(from, way).try_for_each(|(cell, piece)| self.pay(play, cell, piece))?;
        }
        if self.stack(onto).does & (does::SPEND | does::BREAK) != 0 {
            let mut inside = self.pieces(onto).iter().filter(|piece| piece.sides == 0);
            inside.try_for_each(|piece| self.pay(play, onto, piece))?;
        }
        self.arrive(play, onto);
        let mut end = onto;
        if has_moved {
            if let Some((far, by)) = self.jump(onto).filter(|_| !self.restarts(onto)) {
                play.events.push(Event::Jumped { from: onto, to: far, by });
                self.arrive(play, far);
                end = far;
            }
            self.place(&mut play.state, step.walker, end);
        }
        for &(operator, cell) in &self.hooks {
            self.operators[operator]
                .hook
                .iter()
                .try_for_each(|hook| hook(self, play, cell, step))?;
        }
        if has_moved && self.restarts(end) {
            play.events.push(Event::Restarted(end));
            self.restart(&mut play.state);
            return Ok(false);
        }
        Ok(has_moved)
    }

    #[inline]
    fn leave(&self, play: &mut Play, cell: Cell) {
        if self.stack(cell).does & does::COLLAPSE == 0 {
            return;
        }
        for piece in self.pieces(cell) {
            if piece.does & does::COLLAPSE != 0 && !play.state.has(piece.flag) {
                play.state.set(piece.flag, 1);
                let thing = self.operator(piece).word;
                play.events.push(Event::Changed { cell, thing, verb: "steps off" });
            }
        }
    }

    pub(super) fn pay(&self, play: &mut Play, cell: Cell, piece: &Piece) -> Result<(), &str> {
        let operator = self.operator(piece);
        match operator.cost.filter(|_| piece.is_present(&play.state)) {
            None => return Ok(()),
            Some(Cost::Keys(kind, cost)) if self.counters.count(&play.state, kind) < cost => {
                return Err("passes doors that together need more keys than are in hand");
            }
            Some(Cost::Keys(kind, cost)) => {
                play.state.add(self.counters.all[kind].spent, cost);
                play.events.push(Event::Opened { cell, kind, cost });
            }
            Some(Cost::Break) => {
                // To count what can never run out would make the states endless.
                play.state.add(self.breaks_used, u64::from(self.breaks != u64::MAX));
                play.events.push(Event::Changed { cell, thing: operator.word, verb: "breaks" });
            }
        }
        if operator.until == Some(Until::Paid) {
            play.state.set(piece.flag, 1);
        }
        Ok(())
    }

    #[inline]
    pub fn arrive(&self, play: &mut Play, cell: Cell) {
        if self.stack(cell).does & does::CHANGE != 0 {
            self.pieces(cell).iter().for_each(|piece| self.apply(play, cell, piece));
        }
    }

    pub(super) fn apply(&self, play: &mut Play, cell: Cell, piece: &Piece) {
        if piece.sides != 0 || !piece.is_present(&play.state) {
            return;
        }
        let operator = self.operator(piece);
        for &effect in &operator.effects {
            let (id, field) = (effect.counter(), self.counters.all[effect.counter()].gained);
            let was_on = play.state.has(field);
            if let Effect::Gain(_, keys) = effect {
                play.state.add(field, if self.counters.all[id].counts_tiles { keys } else { 1 });
                play.events.push(Event::Took { cell, kind: id });
            } else if effect != Effect::Set(id, was_on) {
                play.state.set(field, u64::from(!was_on));
                play.events.push(Event::Switched { cell, name: id, on: !was_on });
            }
        }
        if operator.until == Some(Until::Arrival) {
            play.state.set(piece.flag, 1);
        }
    }

    /// Makes it the first state. A kind that is supposed shut stays so, as that is no part of play.
    pub fn restart(&self, state: &mut State) {
        let flags = self.counters.all.iter().map(|counter| counter.is_shut);
        let shut: Vec<_> = flags.filter(|&flag| state.has(flag)).collect();
        state.clone_from(&self.start);
        shut.into_iter().for_each(|flag| state.set(flag, 1));
        self.settle(state);
    }

    pub fn without_tricks(&self, state: &State) -> State {
        self.with_shut(state, self.tricks)
    }

    /// Supposes that the doors of these kinds are shut for good, and that each counts 0.
    pub fn with_shut(
        &self,
        state: &State,
        kinds: impl IntoIterator<Item = super::CounterId>,
    ) -> State {
        let mut state = state.clone();
        kinds.into_iter().for_each(|kind| state.set(self.counters.all[kind].is_shut, 1));
        self.settle(&mut state);
        state
    }

    /// Puts a walker on a cell, and applies nothing that is there.
    #[inline]
    pub fn place(&self, state: &mut State, walker: usize, to: Cell) {
        let from = self.counters.walker(state, walker);
        let change = u64::from(self.is_exit(to)).wrapping_sub(self.is_exit(from).into());
        state.add(self.walkers_on_exits, change);
        state.set(self.counters.walkers[walker], to as u64);
    }

    /// The way in which a cell carries on a walker who came this way. One with its own way wins.
    #[inline]
    pub(super) fn carried(&self, state: &State, cell: Cell, way: Direction) -> Option<Direction> {
        let carries = self.present(state, cell).filter_map(|it| self.operator(it).carry.as_ref());
        let holds = |condition| self.counters.holds(state, condition);
        let carries = carries.filter(|carry| !carry.unless.as_ref().is_some_and(holds));
        carries.max_by_key(|carry| carry.way.is_some()).map(|carry| carry.way.unwrap_or(way))
    }
}
