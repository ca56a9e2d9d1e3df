//! Where a crate can be pushed, and what becomes of it.

use super::operator::does;
use super::{Cell, Direction, EVERY_WAY, Event, Piece, Play, State, Task, Until};

impl Task {
    /// Of a task that has crates.
    #[inline]
    pub fn for_each_crate(&self, state: &State, visit: impl FnMut(Cell)) {
        self.counters.crates.for_each_flag(state, self.arcs.places, visit);
    }

    #[inline]
    pub(super) fn can_push(&self, state: &State, from: Cell, way: Direction) -> bool {
        let to = self.arcs.neighbours(from)[way as usize];
        let stops = |piece: &Piece| piece.is_present(state) && self.stops_crates(state, piece);
        let has_edges = self.facts.does & (does::CUT | does::GUARD_AN_EDGE) != 0;
        !(self.counters.has_crate(state, to)
            || self.counters.has_walker(state, to)
            || self.pieces(to).iter().any(|piece| piece.sides == 0 && stops(piece))
            || has_edges && self.on_edge(from, way).any(|it| stops(it.1)))
    }

    /// A crate goes where a walker could for free, whichever way an arrow points.
    fn stops_crates(&self, state: &State, piece: &Piece) -> bool {
        let operator = self.operator(piece);
        let guard = operator.guard.as_ref().filter(|_| operator.until != Some(Until::Filled));
        operator.keeps_crates_out
            || operator.bars_entering.ways == EVERY_WAY
            || piece.does & (does::SPEND | does::BREAK | does::BE_USED) != 0
            || state.has(piece.flag)
            || guard.is_some_and(|guard| !self.counters.holds(state, &guard.condition))
    }

    #[inline]
    pub(super) fn swallower(&self, state: &State, cell: Cell) -> Option<Piece> {
        let mut pieces = self.present(state, cell).copied();
        pieces.find(|piece| self.operator(piece).until == Some(Until::Filled))
    }

    #[inline]
    pub(super) fn push(&self, play: &mut Play, from: Cell, to: Cell) {
        play.events.push(Event::Pushed { from, to });
        play.state.set(self.counters.crates.flag(from), 0);
        if let Some(piece) = self.swallower(&play.state, to) {
            let thing = self.operator(&piece).word;
            play.events.push(Event::Changed { cell: to, thing, verb: "fills" });
            play.state.set(piece.flag, 1);
        } else {
            play.state.set(self.counters.crates.flag(to), 1);
        }
    }
}
