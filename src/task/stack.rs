//! The operators of one cell, and what they come to in every state.

use std::ops::Range;

use super::operator::{Does, does};
use super::{Cell, Direction, EVERY_WAY, Field, LARGE, Operator, State, Task, Ways};

/// An operator in its cell.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub operator: u32,
    pub does: Does,
    pub sides: Ways,
    /// Set once it is used up.
    pub flag: Field,
}

/// Cells with the same operators and no flags of their own share one.
#[derive(Clone)]
pub(super) struct Stack {
    pub pieces: Range<u32>,
    pub does: Does,
    pub role: Role,
    /// By the way of travel.
    pub no_leaving: Ways,
    pub no_entering: Ways,
    /// The sides that have no arc, and those that have a guard or a cost.
    pub cuts: Ways,
    pub guarded: Ways,
}

/// What a cell is to a walker, crates apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// No walker is ever there.
    Wall,
    Floor,
    /// Floor that lacks some arcs.
    Fenced,
    /// Left only this way, and never entered against it.
    Arrow(Direction),
    /// It always carries a walker straight on.
    Ice,
    /// A step onto it always ends on one other cell.
    Jump,
    /// In some other way it only moves or stops a walker, the same in every state.
    Steers,
    /// A step onto it does the same as onto any cell of its stack, and a step off it does nothing.
    Alike,
    /// A step off it does nothing.
    Unique,
    /// Nothing is known.
    Watched,
}

impl Stack {
    pub fn new(range: Range<u32>, pieces: &[Piece], operators: &[Operator], is_own: bool) -> Self {
        let (mut all, mut no_leaving, mut no_entering, mut cuts, mut guarded) = (0, 0, 0, 0, 0);
        let mut turns = false;
        for piece in pieces {
            let operator = &operators[piece.operator as usize];
            all |= piece.does;
            turns |= operator.carry.as_ref().is_some_and(|carry| carry.way.is_some());
            if piece.does == does::CUT {
                cuts |= piece.sides;
            } else if piece.does & does::GUARD_AN_EDGE != 0 {
                guarded |= piece.sides;
            } else if piece.sides == 0 {
                no_leaving |= operator.bars_leaving.ways;
                no_entering |= operator.bars_entering.ways;
            }
        }
        let is_arrow = |way: &Direction| {
            (no_leaving, no_entering) == (EVERY_WAY ^ way.bit(), way.opposite().bit())
        };
        let only = |allowed: Does| all & !allowed == 0;
        let role = match all {
            0 => Role::Floor,
            does::CUT => Role::Fenced,
            // A second piece may be a start, or where a jump ends.
            does::BAR if no_entering == EVERY_WAY && pieces.len() == 1 => Role::Wall,
            does::BAR => {
                Direction::ALL.into_iter().find(is_arrow).map_or(Role::Steers, Role::Arrow)
            }
            does::CARRY if !turns => Role::Ice,
            does::JUMP => Role::Jump,
            _ if only(does::BAR | does::CUT | does::JUMP | does::CARRY) => Role::Steers,
            _ if only(does::GUARD | does::SPEND | does::BREAK | does::CHANGE) => Role::Alike,
            _ => Role::Watched,
        };
        let role = match role {
            Role::Alike if is_own => Role::Unique,
            _ if is_own => Role::Watched,
            role => role,
        };
        let opposite = |ways: Ways| (ways & 0b0101) << 1 | (ways & 0b1010) >> 1;
        (no_leaving, no_entering) = (no_leaving | cuts, no_entering | opposite(cuts));
        Self { pieces: range, does: all, role, no_leaving, no_entering, cuts, guarded }
    }
}

impl Task {
    /// Cells with the same number do the same.
    #[inline]
    pub fn stack_number(&self, cell: Cell) -> usize {
        match self.stack_numbers[cell] {
            LARGE => self.large_stack_numbers[cell] as usize,
            number => number.into(),
        }
    }

    #[inline]
    pub(super) fn stack(&self, cell: Cell) -> &Stack {
        &self.stacks[self.stack_number(cell)]
    }

    /// For each cell, what `judge` makes of its role. It is asked once for each stack, in order.
    pub fn by_role<T: Copy>(&self, mut judge: impl FnMut(Role) -> T, table: &mut Vec<T>) {
        let by_stack: Vec<T> = self.stacks.iter().map(|stack| judge(stack.role)).collect();
        let by_byte: [T; 256] = std::array::from_fn(|at| by_stack[at.min(by_stack.len() - 1)]);
        table.extend(self.stack_numbers.iter().map(|&number| by_byte[usize::from(number)]));
        if by_stack.len() > LARGE.into() {
            self.furnished().for_each(|cell| table[cell] = by_stack[self.stack_number(cell)]);
        }
    }

    #[inline]
    pub fn role(&self, cell: Cell) -> Role {
        self.stack(cell).role
    }

    /// Every cell that is not bare floor, wall or border.
    pub fn furnished(&self) -> impl Iterator<Item = Cell> + Clone {
        self.furnished.iter().map(|&cell| cell as Cell)
    }

    #[inline]
    pub(super) fn operator(&self, piece: &Piece) -> &Operator {
        &self.operators[piece.operator as usize]
    }

    /// Whether or not they are still there.
    #[inline]
    pub(super) fn pieces(&self, cell: Cell) -> &[Piece] {
        self.pieces_of(self.stack(cell))
    }

    #[inline]
    pub(super) fn pieces_of(&self, stack: &Stack) -> &[Piece] {
        &self.pieces[stack.pieces.start as usize..stack.pieces.end as usize]
    }

    /// Those that are still there, on edges too.
    #[inline]
    pub(super) fn present(
        &self,
        state: &State,
        cell: Cell,
    ) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces(cell).iter().filter(move |piece| piece.is_present(state))
    }

    /// The pieces on the edge that a step crosses, each with its cell.
    pub(super) fn on_edge(
        &self,
        from: Cell,
        way: Direction,
    ) -> impl Iterator<Item = (Cell, &Piece)> + Clone {
        let ends = [(from, way), (self.arcs.neighbours(from)[way as usize], way.opposite())];
        ends.into_iter().flat_map(|(cell, side)| {
            let pieces = self.pieces(cell).iter().filter(move |it| it.sides & side.bit() != 0);
            pieces.map(move |piece| (cell, piece))
        })
    }
}

impl Piece {
    #[inline]
    pub fn is_present(&self, state: &State) -> bool {
        !state.has(self.flag) || self.does & does::COLLAPSE != 0
    }
}
