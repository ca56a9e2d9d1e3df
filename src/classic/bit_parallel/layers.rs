//! What the search has seen, for each set of keys.
//!
//! A cell remembers the most *spare* it was reached with: one more than the breaks that were
//! left, or 0 if it is unseen. That number is stored in binary, a word a block for each digit,
//! so a block's 64 cells are compared at once. With no breaks, it is one bit a cell.

use rustc_hash::FxHashMap;

use crate::base::{Budget, Stop};
use crate::task::Kinds;

/// How many larger key sets a layer consults. More would prune more, but cost more to ask.
const SUPERSETS: usize = 6;

pub(super) struct Layer {
    pub keys: Kinds,
    pub seen: Vec<u64>,
    /// Some layers with more keys. Whatever they have seen, this one need not expand.
    pub supersets: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Layers {
    pub layers: Vec<Layer>,
    by_keys: FxHashMap<Kinds, u32>,
    /// The words in a layer.
    words: usize,
    unused: Vec<Vec<u64>>,
}

impl Layers {
    pub fn new(words: usize) -> Self {
        Self { words, ..Self::default() }
    }

    pub fn clear(&mut self) {
        self.by_keys.clear();
        self.unused.extend(self.layers.drain(..).map(|layer| layer.seen));
    }

    /// The layer for a set of keys, made if it is new.
    pub fn for_keys(&mut self, keys: Kinds, budget: &mut Budget) -> Result<u32, Stop> {
        if let Some(&index) = self.by_keys.get(&keys) {
            return Ok(index);
        }
        let seen = match self.unused.pop() {
            Some(mut seen) => {
                budget.work(seen.len() / 16)?;
                seen.fill(0);
                seen
            }
            None => {
                budget.take(8 * SUPERSETS)?;
                budget.filled(0, self.words)?
            }
        };
        let index = self.layers.len() as u32;
        budget.push(&mut self.layers, Layer { keys, seen, supersets: Vec::new() })?;
        // Looking back only so far keeps this cheap when there are very many sets.
        for other in index.saturating_sub(256)..index {
            self.offer_superset(index, other);
            self.offer_superset(other, index);
        }
        budget.work(256.min(index as usize))?;
        budget.reserve_entry(&mut self.by_keys)?;
        self.by_keys.insert(keys, index);
        Ok(index)
    }

    /// The nearest supersets are preferred: they have absorbed what their own supersets saw.
    fn offer_superset(&mut self, layer: u32, superset: u32) {
        let keys = |layer: u32| self.layers[layer as usize].keys;
        if keys(layer) & !keys(superset) == 0 {
            let mut supersets = self.layers[layer as usize].supersets.clone();
            supersets.push(superset);
            supersets.sort_by_key(|&superset| keys(superset).count_ones());
            if supersets.len() > SUPERSETS {
                supersets.remove(SUPERSETS - 1);
            }
            self.layers[layer as usize].supersets = supersets;
        }
    }
}

/// The cells whose number, in `digits`, is at least `spare`.
#[inline(always)]
pub(super) fn at_least(digits: &[u64], spare: u32) -> u64 {
    let compare = |so_far: u64, (place, &digit): (usize, &u64)| match spare >> place & 1 {
        1 => so_far & digit,
        _ => so_far | digit,
    };
    digits.iter().enumerate().fold(!0, compare)
}

/// Sets the number of `cells` to `spare`.
#[inline(always)]
pub(super) fn record(digits: &mut [u64], cells: u64, spare: u32) {
    for (place, digit) in digits.iter_mut().enumerate() {
        *digit = if spare >> place & 1 == 1 { *digit | cells } else { *digit & !cells };
    }
}
