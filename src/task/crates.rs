//! Where a crate can be pushed, and what becomes of it.

use super::operator::does;
use super::{Cell, Direction, EVERY_WAY, Event, Piece, Play, State, Task, Until};

impl Task {
    pub(super) fn can_push(&self, state: &State, from: Cell, way: Direction) -> bool {
        let to = self.arcs.neighbours(from)[way as usize];
        let inside = self.pieces(to).iter().filter(|piece| piece.sides == 0);
        let mut met = self.on_edge(from, way).map(|it| it.1).chain(inside);
        !self.counters.has_crate(state, to)
            && !self.counters.has_walker(state, to)
            && !met.any(|piece| piece.is_present(state) && self.stops_crates(state, piece))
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

    pub(super) fn swallower(&self, state: &State, cell: Cell) -> Option<Piece> {
        let mut pieces = self.present(state, cell).copied();
        pieces.find(|piece| self.operator(piece).until == Some(Until::Filled))
    }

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
