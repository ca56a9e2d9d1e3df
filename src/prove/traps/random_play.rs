//! Seeded random play by a lone walker without breaks, who never steps onto the goal.
//!
//! Every move is legal, and a state counts as lost only if even a flood misses the goal from it.
//! So a trap that this finds is real, and finding none proves nothing.

use crate::base::{Budget, Rng, Stop};
use crate::prove::zones::items::{add, has};
use crate::prove::zones::{Assumptions, RelaxedFlood, Way, ZoneId, Zoned};

const GAMES_PER_PIECE: usize = 8;
const MOVES_PER_PIECE: usize = 4;

/// A step that changes something.
#[derive(Clone, Copy)]
enum Action {
    TakeKey,
    OpenDoor,
    GoOneWay,
}

/// A lost state, if one turns up. Half the games open only the doors of the inventory `hint`.
pub(super) fn lose(
    zoned: Zoned,
    hint: Option<&[u64]>,
    budget: &mut Budget,
) -> Result<Option<Vec<u64>>, Stop> {
    let Zoned { task, zones, items } = zoned;
    if zoned.is_goal(items.held, zones.get(zones.starts[0]).has_exit) {
        return Ok(None);
    }
    let (mut reach, mut rng) = (RelaxedFlood::new(zoned, budget)?, Rng::new(0));
    let mut player = Player {
        zoned,
        is_met: budget.filled(false, zones.all.len())?,
        met: budget.with_capacity(zones.all.len())?,
        actions: Vec::new(),
    };
    let pieces = 1 + items.doors + task.keys.len();
    for game in 0..GAMES_PER_PIECE * pieces {
        // By action. Some players hoard keys, some spend each at once, some leap at every ledge.
        let biases = [(); 3].map(|()| rng.pick(&[1, 16, 256]));
        let (mut state, mut anchor) = (zoned.start(), zones.starts[0]);
        for _ in 0..MOVES_PER_PIECE * pieces {
            player.look(&state, hint.filter(|_| game % 2 == 0), budget)?;
            let weights = player.actions.iter().map(|&(action, _)| biases[action as usize]);
            let total @ 1.. = weights.clone().sum::<usize>() else { break };
            let mut left = rng.below(total);
            let passed = weights.take_while(|&weight| {
                left.checked_sub(weight).inspect(|&rest| left = rest).is_some()
            });
            let Way { to, is_two_way } = player.actions[passed.count()].1;
            anchor = if is_two_way { anchor } else { to };
            let zone = zones.get(to);
            items.pay(&mut state, zone.barrier);
            state[0] |= zone.kinds;
            zones.keys(zone).for_each(|key| add(&mut state, key));
            state[items.words + 1] = to.into();
            if !reach.from(&state, Assumptions::default(), budget)? {
                // It can step back to there, which says more of how it came to be lost.
                state[items.words + 1] = anchor.into();
                return Ok(Some(state));
            }
        }
    }
    Ok(None)
}

struct Player<'a> {
    zoned: Zoned<'a>,
    is_met: Vec<bool>,
    met: Vec<ZoneId>,
    /// What can be done next, and its last step.
    actions: Vec<(Action, Way)>,
}

impl Player<'_> {
    /// Lists the actions that the walker can get to without doing another.
    fn look(
        &mut self,
        state: &[u64],
        allowed: Option<&[u64]>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Zoned { zones, items, .. } = self.zoned;
        self.actions.clear();
        self.met.drain(..).for_each(|zone| self.is_met[zone as usize] = false);
        let place = items.walkers(state)[0];
        self.is_met[place as usize] = true;
        self.met.push(place as ZoneId);
        let mut next = 0;
        while let Some(&from) = self.met.get(next) {
            next += 1;
            for way in zones.ways(zones.get(from)) {
                budget.work(4)?;
                let to = zones.get(way.to);
                let has_key =
                    to.kinds & !state[0] != 0 || zones.keys(to).any(|key| !has(state, key));
                let action = if self.is_met[way.to as usize]
                    || self.zoned.is_goal(state[0] | to.kinds, to.has_exit)
                {
                    continue;
                } else if !to.barrier.is_open(state) {
                    let is_allowed = allowed.is_none_or(|allowed| to.barrier.is_open(allowed));
                    if !is_allowed || !items.pay(&mut state.to_vec(), to.barrier) {
                        continue;
                    }
                    Action::OpenDoor
                } else if has_key {
                    Action::TakeKey
                } else if !way.is_two_way {
                    Action::GoOneWay
                } else {
                    self.is_met[way.to as usize] = true;
                    self.met.push(way.to);
                    continue;
                };
                budget.push(&mut self.actions, (action, *way))?;
            }
        }
        Ok(())
    }
}
