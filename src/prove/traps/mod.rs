//! Whether play can reach a state that cannot be won: the table of engines for `check`.
//!
//! A key task is searched over its zones, and any other over its actions. Either way the full
//! search can be far too slow, so shortcuts go first. Each settles the question or declines.

mod key_splitting;
mod leaving_keys;
mod random_play;
mod sinks;
#[cfg(test)]
pub(crate) mod tests;

use super::portfolio::{self, Engine};
use super::spaces::{Detail, Rooms, Trail, Wins};
use super::zones::{TwoWay, Winnability, Zoned};
use crate::base::{Budget, Rng, Stop};
use crate::search::dead_end;
use crate::task::{State, Task};

/// The work allowed for each shortcut.
const RATION: u64 = 1 << 25;
/// With this few keys, trying every set is quicker than the shortcuts.
const FEW_KEYS: usize = 8;
const MOST_PLAYS: usize = 64;

pub(crate) enum Trap {
    None,
    /// A state that play can reach and that cannot be won, with its walkers in zones.
    InZones(Vec<u64>),
    /// The states of a play that leads to one, in the space with this detail.
    InPlay(Detail, Vec<State>),
    /// The passages of a play that leads to one.
    After(Trail),
    /// There is such a state if play goes on after the goal is met. Only a search that minds
    /// where play ends can tell whether it is real.
    Suspected,
}

pub(crate) enum Case<'c, 'a> {
    /// The task must be winnable. `hint` is a dead end of the game without its one-way steps.
    Zones { zoned: Zoned<'a>, wins: &'c mut Winnability<'a>, hint: Option<Vec<u64>> },
    /// `has_won` is set as soon as any play wins, since a limit can end the search at any time.
    Play { task: &'a Task, wins: &'c mut Wins<'a>, has_won: &'c mut bool },
}

impl Case<'_, '_> {
    const ENGINES: [Engine<Self, Trap>; 10] = [
        // Where every step can be retraced, only the set of open doors matters.
        Engine {
            name: "sets of doors",
            is_exact: |case| matches!(case, Self::Zones { wins: Winnability::TwoWay(_), .. }),
            is_promising: |_| true,
            ration: None,
            run: |case, budget| match case {
                Self::Zones { wins: Winnability::TwoWay(search), .. } => {
                    Ok(search.dead_end(budget)?.map_or(Trap::None, Trap::InZones))
                }
                _ => Err(Stop::Declined),
            },
        },
        // A player who is stuck for good, and can get back to the start, is stuck in that game too.
        Engine {
            name: "sinks",
            is_exact: Self::has_one_walker_among_ledges,
            is_promising: |_| true,
            ration: Some(|_| 2 * RATION),
            run: |case, budget| {
                let Self::Zones { zoned, hint, .. } = case else { return Err(Stop::Declined) };
                *hint = budget.scope(|budget| TwoWay::new(*zoned, 0, budget)?.dead_end(budget))?;
                if hint.is_some() || sinks::may_exist(*zoned, budget)? {
                    return Err(Stop::Declined);
                }
                Ok(Trap::None)
            },
        },
        Engine {
            name: "random play",
            is_exact: Self::has_one_walker_among_ledges,
            is_promising: |_| true,
            ration: Some(|_| RATION),
            run: |case, budget| {
                let Self::Zones { zoned, hint, .. } = case else { return Err(Stop::Declined) };
                let lost = random_play::lose(*zoned, hint.as_deref(), budget)?;
                lost.map(Trap::InZones).ok_or(Stop::Declined)
            },
        },
        Engine {
            name: "key splitting",
            is_exact: |case| matches!(case, Self::Zones { wins: Winnability::OneWay(_), .. }),
            is_promising: |_| true,
            ration: None,
            run: |case, budget| match case {
                Self::Zones { zoned, wins: Winnability::OneWay(search), .. } => {
                    key_splitting::search(*zoned, search, budget)
                }
                _ => Err(Stop::Declined),
            },
        },
        // A randomizer's seed has too many keys to list, but often a way back from everywhere.
        Engine {
            name: "every room with nothing",
            is_exact: |case| matches!(case, Self::Play { task, .. } if task.passages.is_some()),
            is_promising: |_| true,
            ration: Some(|_| 8 * RATION),
            run: |case, budget| {
                let Self::Play { task, .. } = case else { return Err(Stop::Declined) };
                let is_safe = leaving_keys::is_safe_with_nothing(task, budget)?;
                is_safe.then_some(Trap::None).ok_or(Stop::Declined)
            },
        },
        // If not, a player who takes keys in any order soon falls somewhere without one.
        Engine {
            name: "straying",
            is_exact: |case| matches!(case, Self::Play { task, .. } if task.passages.is_some()),
            is_promising: Self::has_many_keys,
            ration: Some(|_| 16 * RATION),
            run: |case, budget| {
                let Self::Play { task, .. } = case else { return Err(Stop::Declined) };
                let (mut rooms, rng) =
                    (Rooms::new(task, Detail::Regions, budget)?, &mut Rng::new(1));
                let trail = (0..MOST_PLAYS).find_map(|_| rooms.stray(rng, budget).transpose());
                trail.ok_or(Stop::Declined)?.map(Trap::After)
            },
        },
        // A thorough player's states are few, and a dead end among them is real. Nobody is worse off
        // if nothing is helpful, or if all can be fetched later.
        Engine {
            name: "thorough play",
            is_exact: Self::is_play,
            is_promising: |_| true,
            ration: None,
            run: |case, budget| {
                let Self::Play { task, wins, has_won } = case else { return Err(Stop::Declined) };
                match dead_end(&mut wins.0.space, &task.start, has_won, budget)? {
                    Some(play) => Ok(Trap::InPlay(Detail::Thorough, play)),
                    None if task.facts.is_retraceable => Ok(Trap::None),
                    None if task.facts.is_helpful.contains(&true) => Err(Stop::Declined),
                    None => Ok(Trap::None),
                }
            },
        },
        // Most players who lose by leaving keys lose by leaving one.
        Engine {
            name: "leaving one key",
            is_exact: Self::is_play,
            is_promising: Self::has_many_keys,
            ration: Some(|_| RATION),
            run: |case, budget| {
                let Self::Play { task, .. } = case else { return Err(Stop::Declined) };
                leaving_keys::by_leaving_one(task, budget)?.ok_or(Stop::Declined)
            },
        },
        // Collectibles do no harm if, from everywhere, they can all still be collected.
        Engine {
            name: "collectibles",
            is_exact: |case| matches!(case, Self::Play { task, .. } if task.passages.is_none()),
            is_promising: Self::has_many_keys,
            ration: Some(|_| RATION),
            run: |case, budget| {
                let Self::Play { task, .. } = case else { return Err(Stop::Declined) };
                let is_safe = leaving_keys::is_safe_with_none(task, budget)?;
                is_safe.then_some(Trap::None).ok_or(Stop::Declined)
            },
        },
        Engine {
            name: "every play",
            is_exact: Self::is_play,
            is_promising: |_| true,
            ration: None,
            run: |case, budget| {
                let Self::Play { task, wins, has_won } = case else { return Err(Stop::Declined) };
                let lost = budget.scope(|budget| {
                    let mut regions = wins.reduced(Detail::Regions, budget)?;
                    dead_end(&mut regions, &task.start, has_won, budget)
                });
                Ok(lost?.map_or(Trap::None, |play| Trap::InPlay(Detail::Regions, play)))
            },
        },
    ];

    pub fn find_trap(&mut self, budget: &mut Budget) -> Result<Trap, Stop> {
        if matches!(self, Self::Zones { zoned, .. } if zoned.is_goal(zoned.items.held, false)) {
            return Ok(Trap::None);
        }
        portfolio::run(&Self::ENGINES, self, budget)
    }

    fn has_one_walker_among_ledges(&self) -> bool {
        let Self::Zones { zoned, wins: Winnability::OneWay(_), .. } = self else { return false };
        zoned.task.breaks == 0 && zoned.zones.starts.len() == 1
    }

    fn is_play(&self) -> bool {
        matches!(self, Self::Play { .. })
    }

    fn has_many_keys(&self) -> bool {
        matches!(self, Self::Play { task, .. } if task.keys.len() + task.helpful_switches().count() > FEW_KEYS)
    }
}
