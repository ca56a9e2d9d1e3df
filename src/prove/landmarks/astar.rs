//! A* over states whose walkers stand on landmarks.
//!
//! A move takes one walker by a shortest way to a landmark where something changes. The bound
//! never overestimates, and a state is searched again whenever a shorter way to it turns up, so
//! the first state taken from the queue that meets the aim is a nearest one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{FAR, Landmarks, Node};
use super::moves::MoveFinder;
use super::ng_route::NgRoute;
use crate::base::{Budget, StateTable, Stop};
use crate::prove::race::GiveWay;
use crate::prove::zones::Winnability;
use crate::task::Route;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    /// A shortest winning route.
    Win,
    /// A winning route, soon: always go on from the state that has done the most.
    WinAnyhow,
    /// A shortest route to a state that cannot be won.
    Lose,
}

/// Lower bounds on the steps from a state to the aim.
#[derive(Default)]
pub(super) struct Bound {
    /// By landmark: the steps to the nearest one where a route can end. Empty if any can.
    pub to_end: Vec<u32>,
    pub tour: Option<NgRoute>,
}

impl Bound {
    #[inline]
    fn estimate(&self, state: &[u64], walkers: &[u64]) -> Option<u64> {
        let to_end = |&walker: &u64| self.to_end.get(walker as usize).map_or(0, |&steps| steps);
        let to_end = walkers.iter().map(to_end).min().filter(|&steps| steps != FAR)?;
        let tour = self.tour.as_ref().map_or(Some(0), |tour| tour.estimate(state, walkers))?;
        Some(tour.max(to_end.into()))
    }
}

/// What is known of the shortest route's length.
#[derive(Clone, Copy)]
pub(super) struct Bracket {
    /// It is no shorter. The search raises this as it goes.
    pub least: u64,
    /// Routes of this length or more are of no interest.
    pub too_many: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    done: u32,
    total: Reverse<u64>,
    /// Among equals, the state that has come farthest is likeliest to be nearly there.
    steps: u64,
    number: u32,
}

/// The shortest way known to a state.
#[derive(Clone, Copy)]
struct Way {
    steps: u64,
    parent: u32,
}

/// A route that meets the aim in fewer than `bracket.too_many` steps, if there is one.
pub(super) fn astar(
    landmarks: &mut Landmarks,
    aim: Aim,
    bound: &Bound,
    bracket: &mut Bracket,
    give_way: GiveWay,
    budget: &mut Budget,
) -> Result<Option<Route>, Stop> {
    let (zoned, items) = (landmarks.zoned, landmarks.zoned.items);
    let mut winnability =
        if aim == Aim::Win { None } else { Some(Winnability::new(zoned, 0, budget)?) };
    let mut finder = MoveFinder::new(landmarks, aim != Aim::Lose, budget)?;
    let mut state = landmarks.start();
    let (mut states, mut after) = (StateTable::new(state.len()), state.clone());
    states.insert(&state, budget)?;
    let mut ways = budget.with_capacity(32)?;
    ways.push(Way { steps: 0, parent: 0 });
    let mut queue = BinaryHeap::new();
    let Some(total) = bound.estimate(&state, items.walkers(&state)) else { return Ok(None) };
    budget.push_heap(&mut queue, Entry { done: 0, total: Reverse(total), steps: 0, number: 0 })?;
    let walkers = items.words + 1..state.len();
    let work_per_estimate =
        bound.tour.as_ref().map_or(0, |tour| tour.work_per_estimate(walkers.len()));
    while let Some(Entry { total: Reverse(total), steps, number, .. }) = queue.pop() {
        budget.work(24)?;
        give_way(budget)?;
        if steps > ways[number as usize].steps {
            continue;
        }
        if aim != Aim::WinAnyhow {
            bracket.least = bracket.least.max(total);
        }
        state.copy_from_slice(states.get(number as usize));
        let on_exit = items.walkers(&state).iter().any(|&node| landmarks.get(node as Node).is_exit);
        let is_won = zoned.is_goal(state[0], on_exit);
        let is_lost = match &mut winnability {
            Some(winnability) if !is_won => {
                after.copy_from_slice(&state);
                for place in &mut after[walkers.clone()] {
                    let zone = zoned.zones.at(landmarks.get(*place as Node).cell as usize);
                    *place = zone.expect("zones cover all that play reaches").into();
                }
                !winnability.can_win(&after, budget)?
            }
            _ => false,
        };
        if if aim == Aim::Lose { is_lost } else { is_won } {
            return spell_out(landmarks, &mut finder, &states, &ways, number, budget).map(Some);
        }
        for walker in walkers.clone().filter(|_| !is_won && !is_lost) {
            for &(node, more) in finder.moves(landmarks, &state, state[walker] as Node, budget)? {
                let (to, way) =
                    (landmarks.get(node), Way { steps: steps + u64::from(more), parent: number });
                budget.work(8 + state.len())?;
                after.copy_from_slice(&state);
                if !items.pay(&mut after, to.barrier) {
                    continue;
                }
                after[walker] = node.into();
                to.key.inspect(|&key| items.take(&mut after, key));
                if states.find(&after).is_some_and(|known| ways[known].steps <= way.steps) {
                    continue;
                }
                budget.work(work_per_estimate)?;
                let total =
                    bound.estimate(&after, items.walkers(&after)).map(|left| way.steps + left);
                let Some(total) = total.filter(|&total| total < bracket.too_many) else { continue };
                budget.work(16)?;
                let (number, is_new) = states.insert(&after, budget)?;
                if is_new {
                    budget.push(&mut ways, way)?;
                }
                ways[number] = way;
                let number = number as u32;
                let inventory = after[..items.words].iter().filter(|_| aim == Aim::WinAnyhow);
                let done = inventory.map(|word| word.count_ones()).sum();
                budget.push_heap(
                    &mut queue,
                    Entry { done, total: Reverse(total), steps: way.steps, number },
                )?;
            }
        }
    }
    Ok(None)
}

fn spell_out(
    landmarks: &mut Landmarks,
    finder: &mut MoveFinder,
    states: &StateTable,
    ways: &[Way],
    mut number: u32,
    budget: &mut Budget,
) -> Result<Route, Stop> {
    let items = landmarks.zoned.items;
    let mut legs = budget.with_capacity(16)?;
    while number > 0 {
        let parent = ways[number as usize].parent;
        let [before, after] = [parent, number].map(|number| states.get(number as usize));
        let places = items.walkers(before).iter().zip(items.walkers(after)).enumerate();
        for (walker, (&from, &to)) in places.filter(|(_, (from, to))| from != to) {
            let (from, mut to) = (from as Node, to as Node);
            finder.explore(landmarks, before, from, budget)?;
            while to != from {
                let last = if finder.is_short { from } else { finder.ways[to as usize].1 };
                budget.push(&mut legs, (walker, [last, to]))?;
                to = last;
            }
        }
        number = parent;
    }
    let mut route = Route::default();
    for &(walker, leg) in legs.iter().rev() {
        landmarks.walk(&mut route, walker, leg, budget)?;
    }
    Ok(route)
}
