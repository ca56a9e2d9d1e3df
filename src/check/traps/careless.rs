//! Seeded random play by a lone walker without breaks, who never steps onto the goal.
//!
//! Every move is legal, and a state counts as lost only if even a flood misses the goal from it.
//! So a trap that this finds is real, and finding none proves nothing.

use crate::generate::Dice;
use crate::limits::{Budget, Limit};
use crate::solve::zones::items::{add, has};
use crate::solve::zones::{Board, Reach, Terms, Way, ZoneId};

const GAMES_PER_PIECE: usize = 8;
const MOVES_PER_PIECE: usize = 4;

/// A step that changes something.
#[derive(Clone, Copy)]
enum Deed {
    TakeKey,
    OpenDoor,
    GoOneWay,
}

/// A lost state, if one turns up. Half the games open only the doors of the inventory `hint`.
pub(super) fn lose(
    board: Board,
    hint: Option<&[u64]>,
    budget: &mut Budget,
) -> Result<Option<Vec<u64>>, Limit> {
    let Board { level, zones, items } = board;
    if board.is_goal(items.held, zones.get(zones.starts[0]).has_exit) {
        return Ok(None);
    }
    let (mut reach, mut dice) = (Reach::new(board, budget)?, Dice::new(0));
    let mut player = Player {
        board,
        is_met: budget.filled(false, zones.all.len())?,
        met: budget.with_capacity(zones.all.len())?,
        deeds: Vec::new(),
    };
    let pieces = 1 + items.doors + level.maze.keys.len();
    for game in 0..GAMES_PER_PIECE * pieces {
        // By deed. Some players hoard keys, some spend each at once, some leap at every ledge.
        let tastes = [(); 3].map(|()| dice.pick(&[1, 16, 256]));
        let (mut state, mut anchor) = (board.start(), zones.starts[0]);
        for _ in 0..MOVES_PER_PIECE * pieces {
            player.look(&state, hint.filter(|_| game % 2 == 0), budget)?;
            let weights = player.deeds.iter().map(|&(deed, _)| tastes[deed as usize]);
            let total @ 1.. = weights.clone().sum::<usize>() else { break };
            let mut left = dice.below(total);
            let passed = weights.take_while(|&weight| {
                left.checked_sub(weight).inspect(|&rest| left = rest).is_some()
            });
            let Way { to, is_two_way } = player.deeds[passed.count()].1;
            anchor = if is_two_way { anchor } else { to };
            let zone = zones.get(to);
            items.pay(&mut state, zone.gate);
            state[0] |= zone.kinds;
            zones.keys(zone).for_each(|key| add(&mut state, key));
            state[items.words + 1] = to.into();
            if !reach.from(&state, Terms::default(), budget)? {
                // It can step back to there, which says more of how it came to be lost.
                state[items.words + 1] = anchor.into();
                return Ok(Some(state));
            }
        }
    }
    Ok(None)
}

struct Player<'a> {
    board: Board<'a>,
    is_met: Vec<bool>,
    met: Vec<ZoneId>,
    /// What can be done next, and its last step.
    deeds: Vec<(Deed, Way)>,
}

impl Player<'_> {
    /// Lists the deeds that the walker can get to without doing another.
    fn look(
        &mut self,
        state: &[u64],
        allowed: Option<&[u64]>,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let Board { zones, items, .. } = self.board;
        self.deeds.clear();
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
                let deed = if self.is_met[way.to as usize]
                    || self.board.is_goal(state[0] | to.kinds, to.has_exit)
                {
                    continue;
                } else if !to.gate.is_open(state) {
                    let is_allowed = allowed.is_none_or(|allowed| to.gate.is_open(allowed));
                    if !is_allowed || !items.pay(&mut state.to_vec(), to.gate) {
                        continue;
                    }
                    Deed::OpenDoor
                } else if has_key {
                    Deed::TakeKey
                } else if !way.is_two_way {
                    Deed::GoOneWay
                } else {
                    self.is_met[way.to as usize] = true;
                    self.met.push(way.to);
                    continue;
                };
                budget.push(&mut self.deeds, (deed, *way))?;
            }
        }
        Ok(())
    }
}
