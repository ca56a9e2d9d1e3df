//! Many short lists in one vector.

use crate::base::{Budget, Stop};

pub(crate) struct Lists<T> {
    /// Where each list begins.
    first: Vec<u32>,
    entries: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Sorts entries into `count` lists. Each comes with the number of its list.
    pub fn new(
        count: usize,
        entries: impl Iterator<Item = (u32, T)> + Clone,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let mut first = budget.filled(0, count + 2)?;
        entries.clone().for_each(|(list, _)| first[list as usize + 2] += 1);
        (2..first.len()).for_each(|at| first[at] += first[at - 1]);
        budget.work(count + 2 * first[count + 1] as usize)?;
        let mut sorted = budget.filled(T::default(), first[count + 1] as usize)?;
        entries.for_each(|(list, entry)| {
            sorted[first[list as usize + 1] as usize] = entry;
            first[list as usize + 1] += 1;
        });
        Ok(Self { first, entries: sorted })
    }

    #[inline]
    pub fn of(&self, list: u32) -> &[T] {
        &self.entries[self.first[list as usize] as usize..self.first[list as usize + 1] as usize]
    }
}

impl Lists<u32> {
    /// Takes the lists for a graph's edges. Goes along them from some nodes, and on from each that
    /// `enters` accepts.
    pub fn spread(
        &self,
        firsts: impl IntoIterator<Item = u32>,
        mut enters: impl FnMut(usize) -> bool,
    ) {
        let mut pending = Vec::from_iter(firsts.into_iter().filter(|&it| enters(it as usize)));
        while let Some(at) = pending.pop() {
            pending.extend(self.of(at).iter().filter(|&&next| enters(next as usize)));
        }
    }
}
