//! What play gathers and opens, numbered so that an inventory is a few words.
//!
//! Item `k` below 64 is "a key of kind `k` has been found". The doors of consumable kinds follow,
//! then their key tiles, each grouped by kind. With two doors and one key of a consumable kind 0:
//!
//! ```text
//! word 0: …0001   kind 0 found
//! word 1: …0110   door 64 shut, door 65 open, key 66 taken
//! ```

use std::ops::Range;

use crate::base::{Budget, Stop};
use crate::task::{Cell, KeyTask, Kind, Kinds, bits, code};

/// A bit of an inventory.
pub(crate) type Item = usize;

/// The first item that is not a kind.
pub(crate) const FIRST_DOOR: Item = 64;

#[inline]
pub(crate) fn has(inventory: &[u64], item: Item) -> bool {
    inventory[item / 64] >> (item % 64) & 1 == 1
}

#[inline]
pub(crate) fn add(inventory: &mut [u64], item: Item) {
    inventory[item / 64] |= 1 << (item % 64);
}

#[inline]
pub(crate) fn count(inventory: &[u64], items: &Range<Item>) -> usize {
    let in_word = |word: usize| {
        let low = items.start.max(word * 64) - word * 64;
        let high = items.end.min(word * 64 + 64) - word * 64;
        (inventory[word] << (64 - high) >> (64 - high) >> low).count_ones() as usize
    };
    if items.is_empty() { 0 } else { (items.start / 64..items.end.div_ceil(64)).map(in_word).sum() }
}

/// What it takes to step onto a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Barrier {
    Free,
    /// A key that is kept.
    Kept(Kind),
    /// A consumable key, unless this door is open already.
    Spent(Kind, u32),
    /// A break.
    Wall,
}

impl Barrier {
    /// Whether a walker can step here and change nothing.
    #[inline]
    pub fn is_open(self, inventory: &[u64]) -> bool {
        match self {
            Self::Free => true,
            Self::Kept(kind) => has(inventory, kind.into()),
            Self::Spent(_, door) => has(inventory, door as Item),
            Self::Wall => false,
        }
    }

    /// What an inventory must have for a door to be open.
    #[inline]
    pub fn item(self) -> Option<Item> {
        match self {
            Self::Kept(kind) => Some(kind.into()),
            Self::Spent(_, door) => Some(door as Item),
            Self::Free | Self::Wall => None,
        }
    }

    #[inline]
    pub fn kind_bit(self) -> Kinds {
        match self {
            Self::Kept(kind) | Self::Spent(kind, _) => 1 << kind,
            Self::Free | Self::Wall => 0,
        }
    }
}

/// The items of one consumable kind.
#[derive(Clone, Debug)]
pub(crate) struct Stock {
    pub kind: Kind,
    /// Keys in hand at the start.
    pub held: usize,
    pub keys: Range<Item>,
    pub doors: Range<Item>,
}

impl Stock {
    /// Zero too if more doors are open than there were keys for, as a proof may suppose.
    #[inline]
    pub fn in_hand(&self, inventory: &[u64]) -> usize {
        (self.held + count(inventory, &self.keys)).saturating_sub(count(inventory, &self.doors))
    }
}

/// The numbering of a level's items.
#[derive(Clone)]
pub(crate) struct Items {
    /// By kind, for the consumable kinds that have doors. Other keys might as well be kept.
    pub stocks: Vec<Stock>,
    /// The kinds of the stocks.
    pub counted: Kinds,
    /// The kinds found at the start.
    pub held: Kinds,
    pub doors: usize,
    /// The length of an inventory.
    pub words: usize,
    /// The kind and the tile (a wide door's head) of each item from [`FIRST_DOOR`] on.
    tiles: Vec<(Kind, Cell)>,
}

impl Items {
    pub fn new(task: &KeyTask, budget: &mut Budget) -> Result<Self, Stop> {
        let codes = task.codes();
        let counted = task.consumable & task.door_kinds;
        let is_counted = |cell: Cell| code::kind_bit(codes[cell]) & counted != 0;
        let (mut tiles, wide_doors) = (Vec::new(), &task.wide_doors);
        if counted != 0 {
            budget.work(codes.len() / 4)?;
            for cell in (0..codes.len()).filter(|&cell| code::is_door(codes[cell])) {
                if is_counted(cell) && wide_doors.head(cell).is_none_or(|head| head == cell) {
                    budget.push(&mut tiles, (code::kind(codes[cell]), cell))?;
                }
            }
        }
        let doors = tiles.len();
        for &cell in task.keys.iter().filter(|&&cell| is_counted(cell)) {
            budget.push(&mut tiles, (code::kind(codes[cell]), cell))?;
        }
        tiles[..doors].sort_unstable();
        tiles[doors..].sort_unstable();
        let stock = |kind: usize| {
            let among = |part: Range<usize>| {
                let before =
                    |kind| tiles[part.clone()].partition_point(|t| usize::from(t.0) < kind);
                FIRST_DOOR + part.start + before(kind)..FIRST_DOOR + part.start + before(kind + 1)
            };
            let kind = kind as Kind;
            let held = task.held_keys.iter().filter(|&&held| held == kind).count();
            Stock { kind, held, keys: among(doors..tiles.len()), doors: among(0..doors) }
        };
        let (stocks, words) = (bits(counted).map(stock).collect(), 1 + tiles.len().div_ceil(64));
        Ok(Self { stocks, counted, held: task.held, doors, words, tiles })
    }

    /// Where in `stocks` a counted kind is.
    #[inline]
    pub fn slot(&self, kind: Kind) -> usize {
        (self.counted & ((1 << kind) - 1)).count_ones() as usize
    }

    #[inline]
    pub fn stock(&self, kind: Kind) -> &Stock {
        &self.stocks[self.slot(kind)]
    }

    #[inline]
    pub fn kind(&self, item: Item) -> Kind {
        item.checked_sub(FIRST_DOOR).map_or(item as Kind, |index| self.tiles[index].0)
    }

    /// The tile of a consumable key or of its door.
    pub fn cell(&self, item: Item) -> Cell {
        self.tiles[item - FIRST_DOOR].1
    }

    pub fn door_items(&self) -> Range<Item> {
        FIRST_DOOR..FIRST_DOOR + self.doors
    }

    /// Every item that a key gives.
    pub fn key_items(&self) -> impl Iterator<Item = Item> + Clone + use<> {
        bits(!self.counted).chain(FIRST_DOOR + self.doors..FIRST_DOOR + self.tiles.len())
    }

    /// Picks up a key.
    #[inline]
    pub fn take(&self, inventory: &mut [u64], key: Item) {
        add(inventory, key);
        add(inventory, self.kind(key).into());
    }

    /// The item that stepping on this cell gives, if it holds a key.
    pub fn key(&self, task: &KeyTask, cell: Cell) -> Option<Item> {
        let tile = task.codes()[cell];
        code::is_key(tile).then(|| match code::kind_bit(tile) & self.counted {
            0 => code::kind(tile).into(),
            _ => self.find(self.doors..self.tiles.len(), code::kind(tile), cell),
        })
    }

    pub fn barrier(&self, task: &KeyTask, cell: Cell) -> Barrier {
        let tile = task.codes()[cell];
        let kind = code::kind(tile);
        match tile {
            code::WALL => Barrier::Wall,
            code::DOOR.. if self.counted >> kind & 1 == 0 => Barrier::Kept(kind),
            code::DOOR.. => Barrier::Spent(
                kind,
                self.find(0..self.doors, kind, task.wide_doors.head(cell).unwrap_or(cell)) as u32,
            ),
            _ => Barrier::Free,
        }
    }

    fn find(&self, part: Range<usize>, kind: Kind, cell: Cell) -> Item {
        FIRST_DOOR + part.start + self.tiles[part].partition_point(|&tile| tile < (kind, cell))
    }

    /// A state of play as the searches store it: the inventory, the breaks left, then a place for
    /// each walker. This is the first, with the walkers on these places.
    pub fn start(&self, task: &KeyTask, places: impl IntoIterator<Item = u32>) -> Vec<u64> {
        let mut state = Vec::with_capacity(self.words + 1 + task.starts.len());
        state.push(self.held);
        state.resize(self.words, 0);
        state.push(task.breaks);
        state.extend(places.into_iter().map(u64::from));
        state
    }

    /// The places of a state's walkers.
    #[inline]
    pub fn walkers<'s>(&self, state: &'s [u64]) -> &'s [u64] {
        &state[self.words + 1..]
    }

    /// Takes a walker of a state through a barrier, paying what that costs, or says that it cannot.
    #[inline]
    pub fn pay(&self, state: &mut [u64], barrier: Barrier) -> bool {
        match barrier {
            _ if barrier.is_open(state) => {}
            Barrier::Spent(kind, door) if self.stock(kind).in_hand(state) > 0 => {
                add(state, door as Item);
            }
            Barrier::Wall if state[self.words] > 0 => state[self.words] -= 1,
            _ => return false,
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_span_words() {
        let inventory = [u64::MAX, 0x5555_5555_5555_5555, u64::MAX];
        for items in [0..0, 64..64, 0..64, 3..9, 60..70, 63..129, 128..192] {
            let expected = items.clone().filter(|&item| has(&inventory, item)).count();
            assert_eq!(count(&inventory, &items), expected, "{items:?}");
        }
    }
}
