//! A task in which nothing ever shuts, with a byte for each cell.
//!
//! It has only walls, breaks, keys, doors that take one key, exits, arrows and portals, each alone
//! in its cell. Zones, landmarks and the classic engines take this form.

use std::borrow::Cow;

use super::{Arcs, Cell, Code, Goal, Kind, Kinds, Move, Route, code};

#[derive(Clone)]
pub(crate) struct KeyTask<'a> {
    pub arcs: Arcs,
    pub codes: Cow<'a, [Code]>,
    /// In order, as are the other lists.
    pub starts: Cow<'a, [Cell]>,
    pub exits: Cow<'a, [Cell]>,
    pub keys: Cow<'a, [Cell]>,
    /// Each with its twin.
    pub portals: Vec<[Cell; 2]>,
    pub has_one_way: bool,
    pub key_kinds: Kinds,
    pub door_kinds: Kinds,
    pub goal: Goal,
    /// The kinds that the goal asks for.
    pub wanted: Kinds,
    pub breaks: u64,
    pub consumable: Kinds,
    /// The kinds held at the start, and each such key with repeats.
    pub held: Kinds,
    pub held_keys: Cow<'a, [Kind]>,
    pub wide_doors: WideDoors,
}

/// By cell: the first tile of its wide door, or 0. Empty if no door is wide.
#[derive(Clone, Debug, Default)]
pub(crate) struct WideDoors(pub Vec<u32>);

impl WideDoors {
    /// The tile that stands for the whole door, if this one is part of a wide door.
    #[inline]
    pub fn head(&self, cell: Cell) -> Option<Cell> {
        self.0.get(cell).filter(|&&head| head != 0).map(|&head| head as Cell)
    }
}

impl KeyTask<'_> {
    #[inline]
    pub fn codes(&self) -> &[Code] {
        &self.codes
    }

    #[inline]
    pub fn neighbours(&self, cell: Cell) -> [Cell; 4] {
        self.arcs.neighbours(cell)
    }

    /// Where the portal on a cell leads.
    pub fn twin(&self, portal: Cell) -> Cell {
        self.portals[self.portals.partition_point(|ends| ends[0] < portal)][1]
    }

    #[inline]
    pub fn meets_goal(&self, found: Kinds, is_on_exit: bool) -> bool {
        self.wanted & !found == 0 && (is_on_exit || !self.goal.needs_exit())
    }

    pub fn keeps_keys(&self) -> bool {
        self.consumable & self.door_kinds == 0
    }

    pub fn with_keys_kept(self) -> Self {
        Self { consumable: 0, wide_doors: WideDoors::default(), ..self }
    }

    /// Whether keys are kept, and every step but a break can be taken back.
    pub fn is_classic(&self) -> bool {
        self.keeps_keys() && !self.has_one_way && self.portals.is_empty()
    }

    /// In a classic task: after how many of its moves a route has won, if it does so legally.
    /// Compiling a whole task would take longer than solving this one.
    pub fn steps_to_win(&self, route: &Route) -> Option<usize> {
        let (codes, mut moves) = (self.codes(), route.moves());
        let (mut walkers, mut found, mut breaks) = (self.starts.to_vec(), self.held, self.breaks);
        let mut on_exits = walkers.iter().filter(|&&at| code::is_exit(codes[at])).count();
        while !self.meets_goal(found, on_exits > 0) {
            let Move { walker, direction } = moves.next()?;
            let at = walkers.get_mut(walker)?;
            on_exits -= usize::from(code::is_exit(codes[*at]));
            *at = self.neighbours(*at)[direction as usize];
            let tile = codes[*at];
            if tile == code::OUTSIDE || code::door_in(tile) & !found != 0 {
                return None;
            }
            breaks = breaks.checked_sub(u64::from(tile == code::WALL))?;
            found |= code::key_in(tile);
            on_exits += usize::from(code::is_exit(tile));
        }
        Some(route.moves().len() - moves.len())
    }
}
