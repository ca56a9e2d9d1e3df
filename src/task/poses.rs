//! A lone walker whose steps depend on the ones before.
//!
//! The state has the walker's *pose*. A table says which steps each pose allows, and the pose after
//! each. The walker is *at rest*, in pose 0, wherever it is held or cannot simply step down.

use super::operator::{Does, does};
use super::step::Entry;
use super::{
    Cell, CounterId, Direction, EVERY_WAY, Event, Field, Formula, Move, Piece, Play, Sort, State,
    Task, bits,
};

pub(crate) type Pose = u32;
pub(crate) const AT_REST: Pose = 0;

/// Some of [`Poses::conditions`], a bit for each. The first of them always holds.
pub(crate) type Permits = u64;
pub(crate) const FREE: Permits = 1;

#[derive(Default)]
pub(crate) struct Poses {
    pub field: Field,
    /// By pose and way. Between two rests, none goes up after one has gone down.
    pub turns: Vec<[Turn; 4]>,
    pub conditions: Vec<Formula<CounterId>>,
    /// The pose of one who is not at rest at the start, or after a jump.
    pub dropped: Pose,
    /// The walker's cell, and the others that it fills above that.
    pub height: usize,
    /// As in [`Facts`](super::Facts), which knows nothing of such a task.
    pub is_helpful: Vec<bool>,
}

#[derive(Default)]
pub(crate) struct Turn {
    /// Unless the walker comes to rest.
    pub to: Pose,
    /// Any of these allows the step.
    pub permits: Permits,
    pub clearances: Vec<Clearance>,
    pub refusal: &'static str,
}

/// A permit that holds only where there is room. Cells are counted from the one that the step leaves.
pub(crate) struct Clearance {
    pub permit: Permits,
    /// Nothing may be in these.
    pub bare: Vec<isize>,
    /// This must bear a walker in every state.
    pub ground: Option<isize>,
}

/// What a step that its pose allows does in every state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Forecast {
    Refused,
    /// It only moves the walker, who then is not at rest, or is.
    Moves,
    Rests,
    Restarts,
    /// It has to be played.
    Varies,
    /// The same, and the walker presses a plate, so even its permits are not known.
    Senses,
}

impl Task {
    /// The walker's pose.
    #[inline]
    pub fn pose(&self, state: &State) -> Pose {
        self.poses.as_ref().map_or(AT_REST, |poses| state.get(poses.field) as Pose)
    }

    pub fn permits(&self, state: &State) -> Permits {
        let conditions = self.poses.iter().flat_map(|poses| &poses.conditions);
        conditions.rfold(0, |all, it| all << 1 | Permits::from(self.counters.holds(state, it)))
    }

    fn allows(&self, poses: &Poses, state: &State, way: Direction) -> bool {
        let (turn, from) =
            (&poses.turns[self.pose(state) as usize][way as usize], self.counters.walker(state, 0));
        bits(turn.permits).any(|at| self.counters.holds(state, &poses.conditions[at]))
            || self.makes_room(
                turn,
                from,
                way,
                if turn.clearances.is_empty() { 0 } else { self.permits(state) },
            )
    }

    /// Whether the cells round the walker allow a step that its permits alone do not.
    #[inline]
    pub fn makes_room(&self, turn: &Turn, from: Cell, way: Direction, permits: Permits) -> bool {
        let stack = |offset| {
            let cell = from.checked_add_signed(offset).filter(|&cell| cell < self.arcs.places);
            cell.map(|cell| self.stack(cell))
        };
        let has_room = |Clearance { permit, bare, ground }: &Clearance| {
            let bears =
                |it: &super::Stack| it.no_entering == EVERY_WAY || it.does & does::BEAR != 0;
            permit & permits != 0
                && ground.is_none_or(|offset| stack(offset).is_some_and(bears))
                && bare.iter().all(|&offset| stack(offset).is_some_and(|it| it.does == 0))
        };
        (way == Direction::Up && self.stack(from).does & does::HOLD != 0)
            || turn.clearances.iter().any(has_room)
    }

    /// Whether only a trick allows this step.
    pub fn takes_a_trick(&self, state: &State, way: Direction) -> bool {
        let poses = self.poses.as_ref().filter(|_| self.tricks.is_some());
        poses.is_some_and(|poses| !self.allows(poses, &self.without_tricks(state), way))
    }

    fn rests(&self, state: &State, cell: Cell) -> bool {
        let below = cell + self.arcs.stride;
        let inside = self.pieces(below).iter().filter(|piece| piece.sides == 0);
        let mut met = self.on_edge(cell, Direction::Down).map(|it| it.1).chain(inside);
        self.stack(cell).does & does::HOLD != 0
            || self.stack(below).does & (does::BEAR | does::BE_USED) != 0
            || self.judge(state, cell, Direction::Down, Entry::Step).is_err()
            || met.any(|piece| piece.does & does::SPEND != 0 && piece.is_present(state))
    }

    /// Puts right the pose of a walker who was put somewhere, or whose ground may have changed.
    pub fn settle(&self, state: &mut State) {
        let Some(poses) = &self.poses else { return };
        if self.rests(state, self.counters.walker(state, 0)) {
            state.set(poses.field, AT_REST.into());
        } else if self.pose(state) == AT_REST {
            state.set(poses.field, poses.dropped.into());
        }
    }

    /// The cells above the walker's own from which it goes on into new ones.
    fn leading_parts(&self, from: Cell, way: Direction) -> impl Iterator<Item = Cell> + Clone {
        let height = self.poses.as_ref().map_or(1, |poses| poses.height);
        let first = [height - 1, height, 1, 1][way as usize].max(1);
        (first..height).map(move |part| from.saturating_sub(part * self.arcs.stride))
    }

    /// All but the pose that can refuse a step. Gives the part that uses a solid, if any does.
    fn judge_parts(&self, state: &State, from: Cell, way: Direction) -> Result<Option<Cell>, &str> {
        const TOO_LOW: &str = "has too little headroom";
        if self.judge(state, from, way, Entry::Step)? == Entry::Use {
            return Ok(Some(from));
        }
        for part in self.leading_parts(from, way) {
            if part < self.arcs.stride || self.is_barred(part, way) {
                return Err(TOO_LOW);
            }
            if self.judge(state, part, way, Entry::Step)? == Entry::Use {
                return Ok(Some(part));
            }
            let mut under = self.on_edge(self.arcs.neighbours(part)[way as usize], Direction::Down);
            if way != Direction::Up && under.any(|(_, piece)| piece.is_present(state)) {
                return Err(TOO_LOW);
            }
        }
        Ok(None)
    }

    pub(super) fn step_in_pose(
        &self,
        poses: &Poses,
        play: &mut Play,
        way: Direction,
    ) -> Result<(), &str> {
        let from = self.counters.walker(&play.state, 0);
        let turn = &poses.turns[self.pose(&play.state) as usize][way as usize];
        let user = self.judge_parts(&play.state, from, way)?;
        if turn.permits & FREE == 0 && !self.allows(poses, &play.state, way) {
            return Err(turn.refusal);
        }
        play.before.clone_from(&play.state);
        let made = match user {
            Some(part) => self.carry_out(play, Move::new(0, way), part, Entry::Use).map(drop),
            None => self.move_parts(play, from, way),
        };
        if made.is_err() {
            std::mem::swap(&mut play.state, &mut play.before);
            play.events.clear();
        } else if !matches!(play.events.last(), Some(Event::Restarted(_))) {
            let has_jumped = play.events.iter().any(|it| matches!(it, Event::Jumped { .. }));
            play.state.set(poses.field, if has_jumped { poses.dropped } else { turn.to }.into());
            self.settle(&mut play.state);
        }
        made
    }

    /// The upper parts pay, take keys and die. Nothing else acts on them.
    fn move_parts(&self, play: &mut Play, from: Cell, way: Direction) -> Result<(), &str> {
        let ahead = |part| self.arcs.neighbours(part)[way as usize];
        let inside = |cell| self.pieces(cell).iter().filter(|piece| piece.sides == 0);
        for part in self.leading_parts(from, way) {
            let met = inside(ahead(part)).map(|piece| (ahead(part), piece));
            let mut met = self.on_edge(part, way).chain(met);
            met.try_for_each(|(cell, piece)| self.pay(play, cell, piece))?;
        }
        let is_alive = self.carry_out(play, Move::new(0, way), from, Entry::Step)?;
        for cell in self.leading_parts(from, way).map(ahead).filter(|_| is_alive) {
            let is_key = |piece: &&Piece| self.operator(piece).gains().next().is_some();
            inside(cell).filter(is_key).for_each(|piece| self.apply(play, cell, piece));
            if self.restarts(cell) {
                play.events.push(Event::Restarted(cell));
                self.restart(&mut play.state);
                break;
            }
        }
        Ok(())
    }

    pub fn forecast(&self, from: Cell, way: Direction) -> Forecast {
        const FIXED: Does = does::BAR | does::CUT | does::BEAR | does::HOLD;
        if self.is_barred(from, way) {
            return Forecast::Refused;
        }
        let ahead = |part| self.arcs.neighbours(part)[way as usize];
        let onto = ahead(from);
        let parts = self.leading_parts(from, way).filter(|&part| part >= self.arcs.stride);
        let (left, met) = parts.chain([from]).fold((0, 0), |(left, met), part| {
            (left | self.stack(part).does, met | self.stack(ahead(part)).does)
        });
        if left & does::SENSE != 0 {
            Forecast::Senses
        } else if left & does::GUARD_AN_EDGE != 0 || met & !(FIXED | does::RESTART) != 0 {
            Forecast::Varies
        } else if self.judge_parts(&self.start, from, way).is_err() {
            Forecast::Refused
        } else if met & does::RESTART != 0 {
            Forecast::Restarts
        } else if self.stack(onto + self.arcs.stride).does & does::GUARD != 0 {
            Forecast::Varies
        } else if self.rests(&self.start, onto) {
            Forecast::Rests
        } else {
            Forecast::Moves
        }
    }

    /// Whether play does nothing but raise helpful counters.
    pub fn only_helps(&self, poses: &Poses) -> bool {
        let mut effects = self.operators.iter().flat_map(|operator| &operator.effects);
        self.facts.does & does::SPEND == 0 && effects.all(|it| poses.is_helpful[it.counter()])
    }

    pub(super) fn begin_in_pose(&mut self) {
        if self.poses.is_some() {
            let (mut start, is_helpful) = (self.start.clone(), self.helpful_in_poses());
            self.settle(&mut start);
            self.start = start;
            self.poses.iter_mut().for_each(|poses| poses.is_helpful.clone_from(&is_helpful));
        }
    }

    /// Among poses a key can hurt in one more way: a door that opens no longer bears the walker.
    fn helpful_in_poses(&self) -> Vec<bool> {
        let mut is_helpful =
            Vec::from_iter(self.counters.all.iter().map(|it| it.sort != Sort::Plate));
        for effect in self.operators.iter().flat_map(|operator| &operator.effects) {
            is_helpful[effect.counter()] &= effect.only_raises();
        }
        for (test, _) in self.tests().filter(|test| !test.1) {
            self.counters.named_in(test).into_iter().for_each(|id| is_helpful[id] = false);
        }
        let only_opens = is_helpful.clone();
        for cell in self.furnished() {
            let above = cell - self.arcs.stride;
            for piece in self.pieces(cell).iter().filter(|it| it.does & does::SPEND == 0) {
                let tests = self.operator(piece).conditions().flat_map(|it| it.tests());
                let ids = Vec::from_iter(tests.flat_map(|test| self.counters.named_in(test.0)));
                // Whoever is in the upper part of a tall door can enter the lower.
                let is_covered = self.stack(above).no_entering == EVERY_WAY
                    || (self.stack_number(above) == self.stack_number(cell)
                        && ids.iter().all(|&id| only_opens[id]));
                let is_level = piece.sides & (Direction::Up.bit() | Direction::Down.bit()) != 0;
                if is_level || (piece.sides == 0 && !is_covered && !self.is_solid(cell)) {
                    ids.iter().for_each(|&id| is_helpful[id] = false);
                }
            }
        }
        is_helpful
    }
}
