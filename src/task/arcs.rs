//! The places of a task, and the arcs between them.

/// A place, by its number.
pub(crate) type Cell = usize;

/// No walker is ever there, so an arc that leads there is as good as none.
pub(crate) const NOWHERE: Cell = 0;

/// A set of directions, a bit for each.
pub(crate) type Ways = u8;
pub(crate) const EVERY_WAY: Ways = 15;

/// Four arcs leave each place that a walker can be in, and each has one that leads back. They are
/// kept as differences between the places' numbers, so they take no memory.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Arcs {
    pub places: usize,
    /// An arc up or down changes the number by this, and one left or right by 1.
    pub stride: usize,
}

impl Arcs {
    /// In the order of [`Direction::ALL`].
    #[inline]
    pub fn neighbours(self, cell: Cell) -> [Cell; 4] {
        [cell - self.stride, cell + self.stride, cell - 1, cell + 1]
    }

    /// The places that have arcs.
    pub fn sources(self) -> std::ops::Range<Cell> {
        self.stride..self.places - self.stride
    }
}

/// One of the four ways to step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Toward row 0; `U` in a route.
    Up,
    /// `D` in a route.
    Down,
    /// Toward column 0; `L` in a route.
    Left,
    /// `R` in a route.
    Right,
}

impl Direction {
    /// In the order of the variants, so `ALL[direction as usize] == direction`.
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    #[inline]
    pub(crate) fn bit(self) -> Ways {
        1 << self as u8
    }

    /// As a legend spells it.
    pub(crate) fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    pub(crate) fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }
}
