//! Whether a state can be won at all, by best-first search that remembers what it learns.
//!
//! The order cannot change the answer, as a search gives up only when it has seen every state that
//! it can reach; then all of those are lost. It takes first the states that have a bit set which
//! no earlier one of equal progress had (best-first width search), and among those the ones with
//! the most progress. So a dead end with countless states does not hold it up.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use super::space::{Space, WORK_PER_STATE};
use crate::base::{Budget, StateTable, Stop};

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Unknown,
    /// Met by the present search, from this state.
    Met(u32),
    Winnable,
    Lost,
}

pub(crate) struct Winnability<S: Space> {
    pub space: S,
    states: StateTable,
    statuses: Vec<Status>,
    met: Vec<u32>,
}

impl<S: Space> Winnability<S> {
    pub fn new(space: S, any_state: &S::State) -> Self {
        let states = StateTable::new(any_state.as_ref().len());
        Self { space, states, statuses: Vec::new(), met: Vec::new() }
    }

    pub fn can_win(&mut self, start: &S::State, budget: &mut Budget) -> Result<bool, Stop> {
        let win = self.search(start, budget);
        if let Ok(Some(mut last)) = win {
            while let Status::Met(parent) = self.statuses[last as usize] {
                (self.statuses[last as usize], last) = (Status::Winnable, parent);
            }
        }
        for number in self.met.drain(..) {
            if let status @ Status::Met(_) = &mut self.statuses[number as usize] {
                *status = if win == Ok(None) { Status::Lost } else { Status::Unknown };
            }
        }
        Ok(win?.is_some())
    }

    /// The states of some win, from the start on. Nothing may have been asked before.
    pub fn winning_states(
        &mut self,
        start: &S::State,
        budget: &mut Budget,
    ) -> Result<Option<Vec<S::State>>, Stop> {
        let Some(last) = self.search(start, budget)? else { return Ok(None) };
        let parent = |&number: &u32| match self.statuses[number as usize] {
            Status::Met(parent) if parent != number => Some(parent),
            _ => None,
        };
        let mut states = Vec::new();
        for number in std::iter::successors(Some(last), parent) {
            let mut state = start.clone();
            state.as_mut().copy_from_slice(self.states.get(number as usize));
            states.push(state);
        }
        states.reverse();
        Ok(Some(states))
    }

    /// A state that the start leads to, and that is won or leads to one known to be winnable.
    fn search(&mut self, start: &S::State, budget: &mut Budget) -> Result<Option<u32>, Stop> {
        let Self { space, states, statuses, met } = self;
        let (mut state, width) = (start.clone(), start.as_ref().len());
        let mut meet = |state: &S::State, parent, states: &mut StateTable, budget: &mut Budget| {
            budget.work(WORK_PER_STATE + width)?;
            budget.reserve(statuses, 1)?;
            let (number, is_new) = states.insert(state.as_ref(), budget)?;
            statuses.extend(is_new.then_some(Status::Unknown));
            if statuses[number] == Status::Unknown {
                budget.push(met, number as u32)?;
                statuses[number] = Status::Met(Option::unwrap_or(parent, number as u32));
                return Ok::<_, Stop>((Status::Unknown, number as u32));
            }
            Ok((statuses[number], number as u32))
        };
        let mut fresh = match meet(start, None, states, budget)? {
            (Status::Unknown, number) => vec![number],
            (status, number) => return Ok((status == Status::Winnable).then_some(number)),
        };
        let mut queue = BTreeMap::<_, VecDeque<u32>>::new();
        let mut bits_seen = BTreeMap::<u32, Vec<u64>>::new();
        loop {
            for number in fresh.drain(..) {
                state.as_mut().copy_from_slice(states.get(number as usize));
                if space.is_won(&state) {
                    return Ok(Some(number));
                }
                let (progress, mut is_stale) = (space.progress(&state), true);
                let seen = bits_seen.entry(progress).or_insert_with(|| vec![0; width]);
                for (seen, word) in seen.iter_mut().zip(state.as_ref()) {
                    is_stale &= word & !*seen == 0;
                    *seen |= word;
                }
                if let Some(left) = space.estimate(&state) {
                    queue.entry((is_stale, Reverse(progress), left)).or_default().push_back(number);
                }
            }
            let Some(mut bucket) = queue.first_entry() else { return Ok(None) };
            let Some(parent) = bucket.get_mut().pop_front() else {
                bucket.remove();
                continue;
            };
            let mut is_winnable = false;
            state.as_mut().copy_from_slice(states.get(parent as usize));
            if space.is_hopeless(&state, budget)? {
                continue;
            }
            space.moves(&state, budget, |_, _, next, budget| {
                match meet(next, Some(parent), states, budget)? {
                    (Status::Unknown, number) => fresh.push(number),
                    (status, _) => is_winnable |= status == Status::Winnable,
                }
                Ok(())
            })?;
            if is_winnable {
                return Ok(Some(parent));
            }
        }
    }
}
