//! Dealing a level's keys anew, so that it cannot be lost. Every deal given is proved by its verdict.
//!
//! Where the deals are few they are listed, and tried in a random order. Otherwise random ones are
//! tried. Either way each sound deal is as likely as any other. Where those are too rare for that, a
//! lost player is given a missing key until nobody is lost, and then keys are swapped at random for
//! as long as the level stays sound. Only a list of every deal shows that there is none.

mod table;
#[cfg(test)]
mod tests;

use super::editable::Editable;
use crate::base::{Budget, Rng, Stop};
use crate::check::{Easing, Proved};
use crate::prove::spaces::RelaxedPlay;
use crate::task::{Cell, CounterId, Formula, Task, Test};
use crate::{Level, Limit, Limits, RoomGraph, Verdict};
use table::{Deal, Table, next_in_order};

/// So many deals are few enough to list.
const FEW: usize = 1 << 12;
/// So many random deals are tried, within the work of a round.
const TRIES: usize = 1 << 11;
const ROUND: u64 = 1 << 28;
/// Without a timeout, the rounds after those.
const ROUNDS: usize = 16;
/// The work of one deal's verdict.
const VERDICT: u64 = 1 << 29;
/// The work of setting that up, beyond so much for each cell.
const WORK_PER_DEAL: usize = 1 << 12;
/// How often each key is tried in another place, once a deal is sound.
const SWAPS_PER_KEY: usize = 16;

/// Deals a level's keys anew over the places that have a key or a spot, so that it is
/// [`Verdict::Ok`]. The same seed gives the same level. `None` is a proof that no deal is sound.
///
/// ```
/// use keymaze::{Level, Limits, Verdict, check, shuffle};
/// let level: Level = "0bAaB1".parse()?;
/// let dealt = shuffle(&level, 7, &Limits::new()).unwrap().unwrap();
/// assert_eq!(check(&dealt, &Limits::new()).verdict, Verdict::Ok);
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// The limit that was reached. Without a timeout, that is [`Limit::Effort`] after a fixed amount of work.
pub fn shuffle(level: &Level, seed: u64, limits: &Limits) -> Result<Option<Level>, Limit> {
    Ok(deal(level, seed, &mut Budget::new(limits))?)
}

impl RoomGraph {
    /// As [`shuffle`] for a grid.
    ///
    /// # Errors
    /// The limit that was reached.
    pub fn shuffle(&self, seed: u64, limits: &Limits) -> Result<Option<Self>, Limit> {
        Ok(deal(self, seed, &mut Budget::new(limits))?)
    }
}

fn deal<L: Editable>(level: &L, seed: u64, budget: &mut Budget) -> Result<Option<L>, Stop> {
    let table = Table::new(level);
    let mut dealer =
        Dealer { table: &table, rng: Rng::new(seed), has_skipped: false, won_at_once: None };
    Ok(dealer.run(budget)?.or(dealer.won_at_once).and_then(|deal| table.level_with(&deal)))
}

struct Dealer<'a, L> {
    table: &'a Table<'a, L>,
    rng: Rng,
    /// Some deal was too hard for a verdict.
    has_skipped: bool,
    /// A deal that is won before the first move serves only if there is no other.
    won_at_once: Option<Deal>,
}

/// What a player who is lost lacks: the names that the obstacles ask for, and by cell what is in reach.
struct Lack {
    names: Vec<String>,
    is_reached: Vec<bool>,
}

impl<L: Editable> Dealer<'_, L> {
    fn run(&mut self, budget: &mut Budget) -> Result<Option<Deal>, Stop> {
        let table = self.table;
        let mut listed = table.first.clone();
        listed.sort_unstable();
        if let Some(mut deals) = table.few_deals(listed.clone(), FEW) {
            while !deals.is_empty() {
                let deal = deals.swap_remove(self.rng.below(deals.len()));
                if self.is_sound(&deal, budget)? {
                    return Ok(Some(deal));
                }
            }
            return if self.has_skipped { Err(Stop::OutOfRation) } else { Ok(None) };
        }
        if self.is_hopeless(budget)? {
            return Ok(None);
        }
        // Rations are counted by hand, so that none ends a verdict.
        let (mut deal, end) = (table.first.clone(), budget.work_done() + ROUND);
        for _ in 0..TRIES {
            table.stir(&mut deal, &mut self.rng);
            if self.is_sound(&deal, budget)? {
                return Ok(Some(deal));
            } else if budget.work_done() > end {
                break;
            }
        }
        self.has_skipped = false;
        // The level's own deal is often sound, or nearly.
        deal.clone_from(&table.first);
        let mut is_listing = true;
        for _ in 0..if budget.has_deadline() { usize::MAX } else { ROUNDS } {
            if self.mend(&mut deal, budget)? {
                return self.mix(deal, budget).map(Some);
            }
            let end = budget.work_done() + ROUND;
            while is_listing && budget.work_done() < end {
                budget.work(listed.len())?;
                if table.allows(&listed) && self.is_sound(&listed, budget)? {
                    return self.mix(listed, budget).map(Some);
                }
                is_listing = next_in_order(&mut listed);
            }
            if !is_listing {
                return if self.has_skipped { Err(Stop::OutOfRation) } else { Ok(None) };
            }
        }
        Err(Stop::OutOfRation)
    }

    fn is_sound(&mut self, deal: &Deal, budget: &mut Budget) -> Result<bool, Stop> {
        Ok(self.judge(deal, false, budget)?.0)
    }

    /// Whether a deal is proved sound, and if asked what a lost player lacks.
    fn judge(
        &mut self,
        deal: &Deal,
        asks_why: bool,
        budget: &mut Budget,
    ) -> Result<(bool, Option<Lack>), Stop> {
        budget.work(WORK_PER_DEAL + 16 * self.table.level.size())?;
        let Some(level) = self.table.level_with(deal) else { return Ok((false, None)) };
        let judged = budget.attempt(VERDICT, |budget| {
            level.prove(budget, |_, prover, budget| {
                let verdict = prover.verdict(&mut Proved::default(), budget)?;
                if verdict != Verdict::Ok && !asks_why {
                    return Ok((false, None));
                }
                let task = prover.task(budget)?;
                if task.is_won(&task.start) {
                    self.won_at_once.get_or_insert_with(|| deal.clone());
                    return Ok((false, None));
                } else if verdict == Verdict::Ok {
                    return Ok((true, None));
                }
                let lost = prover.lost_state().filter(|_| verdict == Verdict::SoftLock);
                let lost = task.without_tricks(lost.as_ref().unwrap_or(&task.start));
                let reach = RelaxedPlay::roughly(task, &lost, &[], &[], budget)?;
                let is_dealt = |name: &str| self.table.keys.iter().any(|key| key.name() == name);
                Ok((false, Some(lack(task, reach, is_dealt))))
            })
        })?;
        self.has_skipped |= judged.is_none();
        Ok(judged.unwrap_or((false, None)))
    }

    /// True is a proof that not even a player who began with every key could win.
    fn is_hopeless(&self, budget: &mut Budget) -> Result<bool, Stop> {
        let mut level = self.table.level.clone();
        let mut tests = level.conditions().flat_map(|condition| condition.0.tests());
        if level.wants_keys() || tests.any(|it| !it.1 || !matches!(it.0, Test::AtLeast(..))) {
            return Ok(false);
        }
        drop(tests);
        for key in self.table.first.iter().flatten().map(|&key| &self.table.keys[key]) {
            let keys = key.number("count").unwrap_or(1);
            if keys > FEW as u64 {
                return Ok(false);
            }
            level.ease(&Easing::Hold(key.name().to_owned(), keys as usize));
        }
        level.prove(budget, |_, prover, budget| {
            let task = prover.task(budget)?;
            Ok(!RelaxedPlay::new(task, &task.start, budget)?.may_win())
        })
    }

    /// For a round, brings keys that a lost player lacks into that player's reach. Says whether the
    /// deal is then sound.
    fn mend(&mut self, deal: &mut Deal, budget: &mut Budget) -> Result<bool, Stop> {
        let (table, end) = (self.table, budget.work_done() + ROUND);
        // A key that was brought stays where it is, until there is no other room.
        let mut is_brought = vec![false; deal.len()];
        while budget.work_done() < end {
            let (is_sound, lack) = self.judge(deal, true, budget)?;
            if is_sound {
                return Ok(true);
            }
            let (mut wanted, mut room) = (Vec::new(), Vec::new());
            for (slot, Lack { names, is_reached }) in (0..deal.len()).zip(lack.iter().cycle()) {
                let is_wanted =
                    |key: usize| names.iter().any(|name| name == table.keys[key].name());
                if is_reached[table.slots[slot]] {
                    room.extend((!is_brought[slot]).then_some(slot));
                } else if deal[slot].is_some_and(is_wanted) {
                    wanted.push(slot);
                }
            }
            if wanted.is_empty() || room.is_empty() {
                is_brought.fill(false);
                table.stir(deal, &mut self.rng);
            } else {
                let [from, to] = [&wanted, &room].map(|slots| self.rng.pick(slots));
                is_brought[to] = table.swap(deal, from, to);
                is_brought[from] = false;
            }
        }
        Ok(false)
    }

    /// Each swap is as likely as its reverse, so this tends to make all sound deals equally likely.
    fn mix(&mut self, mut deal: Deal, budget: &mut Budget) -> Result<Deal, Stop> {
        let keys = deal.iter().flatten().count();
        let end = budget.work_done() + ROUND;
        for _ in 0..SWAPS_PER_KEY * keys {
            let filled = Vec::from_iter((0..deal.len()).filter(|&slot| deal[slot].is_some()));
            let (mut next, one, other) =
                (deal.clone(), self.rng.pick(&filled), self.rng.below(deal.len()));
            if self.table.swap(&mut next, one, other)
                && next != deal
                && self.is_sound(&next, budget)?
            {
                deal = next;
            }
            if budget.work_done() > end {
                break;
            }
        }
        Ok(deal)
    }
}

/// The obstacles that lack the fewest keys come first, as there may be little room for them.
fn lack(task: &Task, reach: RelaxedPlay, is_dealt: impl Fn(&str) -> bool) -> Lack {
    let is_reached = &reach.is_reached;
    let in_reach = task.arcs.sources().filter(|&cell| is_reached[cell]);
    let mut conditions =
        Vec::from_iter(task.win.iter().chain(task.poses.iter().flat_map(|it| &it.conditions)));
    let mut ids = task.wanted.clone();
    for arc in in_reach.flat_map(|cell: Cell| task.arcs_from(cell)) {
        if !is_reached[arc.end.unwrap_or(arc.onto)] || !is_reached[arc.onto] {
            let on_edge = task.operators_at(arc.from).filter(|it| it.sides != 0);
            conditions
                .extend(on_edge.chain(task.operators_at(arc.onto)).flat_map(|it| it.conditions()));
        }
    }
    // No deal brings a switch, a fixed key or one that the level lacks.
    let can_be_met = |ids: &Vec<CounterId>| {
        !ids.is_empty() && ids.iter().all(|&id| is_dealt(&task.counters.all[id].name))
    };
    let lacks =
        Vec::from_iter(conditions.iter().map(|it| lacking(task, &reach, it)).filter(can_be_met));
    let fewest = lacks.iter().map(Vec::len).min();
    ids.extend(lacks.into_iter().filter(|it| Some(it.len()) == fewest).flatten());
    // A flood takes keys to last.
    ids.extend(task.counters.kinds().filter(|&id| task.counters.all[id].is_spent));
    Lack { names: crate::check::names(task, &ids), is_reached: reach.is_reached }
}

/// The fewest counters of which more might make a condition hold.
fn lacking(task: &Task, reach: &RelaxedPlay, condition: &Formula<CounterId>) -> Vec<CounterId> {
    let each = |parts: &[_]| Vec::from_iter(parts.iter().map(|part| lacking(task, reach, part)));
    match condition {
        _ if reach.can_hold(condition) => Vec::new(),
        Formula::Test(test) => task.counters.named_in(test),
        Formula::Not(_) => Vec::new(),
        Formula::And(parts) => each(parts).concat(),
        Formula::Or(parts) => each(parts)
            .into_iter()
            .filter(|it| !it.is_empty())
            .min_by_key(Vec::len)
            .unwrap_or_default(),
    }
}
