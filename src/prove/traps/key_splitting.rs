//! The complete search for a soft-lock where some steps cannot be retraced.
//!
//! A player may then lose by leaving a key behind, and trying every set of keys to skip would be
//! hopeless.
//!
//! So the search first lists what a *thorough* player can reach, who fetches every key that is
//! safe to fetch. Any player's *situation* (anchors, open doors, breaks left) is also a thorough
//! one's, who has all that player's keys and maybe more. If a situation can be won with no keys at
//! all, nobody loses in it. If not, some key makes the difference, and the question splits in two:
//! can a player get there while avoiding that key, and can one lose there who has it? Most such
//! keys are needed to get there at all, so the first half ends at once.
//!
//! Breaks are not counted at first. If a player who has them without end is nowhere lost when they
//! are all taken away, nobody is. If there is such a place, and spare breaks can be wasted beside
//! the start, a real player can get there with none.

use super::Trap;
use crate::base::{Budget, Lists, StateTable, Stop};
use crate::prove::zones::items::{Barrier, Item, add, count, has};
use crate::prove::zones::{Assumptions, OneWay, RelaxedFlood, Successors, ZoneId, Zoned};
use crate::task::Goal;

pub(super) fn search<'a>(
    zoned: Zoned<'a>,
    winnability: &mut OneWay<'a>,
    budget: &mut Budget,
) -> Result<Trap, Stop> {
    let mut counts_breaks = zoned.task.breaks == 0;
    loop {
        let search = KeySplitting {
            zoned,
            counts_breaks,
            winnability,
            successors: Successors::new(zoned, 0, budget)?,
            reach: RelaxedFlood::new(zoned, budget)?,
            avoided: StateTable::new(zoned.items.words),
            surveys: Vec::new(),
        };
        match search.run(budget) {
            Ok(()) => return Ok(Trap::None),
            Err(End::Found(trap)) => return Ok(trap),
            Err(End::Stop(stop)) => return Err(stop),
            Err(End::BreaksMatter) => counts_breaks = true,
        }
    }
}

/// Whether a walker can step from its start's zone onto a wall and back, while play goes on.
fn can_waste_breaks(zoned: Zoned) -> bool {
    let zones = zoned.zones;
    let can_waste = |&start: &ZoneId| {
        let mut around = zones.ways(zones.get(start)).iter().map(|way| zones.get(way.to));
        around.any(|it| {
            it.barrier == Barrier::Wall && zones.ways(it).iter().any(|way| way.to == start)
        })
    };
    let has_exit = zones.starts.iter().any(|&start| zones.get(start).has_exit);
    !zoned.is_goal(zoned.items.held, has_exit) && zones.starts.iter().any(can_waste)
}

/// Why a hunt ends early.
enum End {
    Found(Trap),
    /// A trap was found that may be real only with some other number of breaks.
    BreaksMatter,
    Stop(Stop),
}

impl From<Stop> for End {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

/// All that a thorough player can reach while avoiding some keys. Each state can be won.
struct Survey {
    states: StateTable,
    /// States with no keys but those held at the start.
    situations: StateTable,
    states_in: Lists<u32>,
}

struct KeySplitting<'h, 'a> {
    zoned: Zoned<'a>,
    counts_breaks: bool,
    winnability: &'h mut OneWay<'a>,
    successors: Successors<'h>,
    reach: RelaxedFlood<'h>,
    /// The keys that each survey avoids.
    avoided: StateTable,
    surveys: Vec<Survey>,
}

impl KeySplitting<'_, '_> {
    fn run(mut self, budget: &mut Budget) -> Result<(), End> {
        let words = self.zoned.items.words;
        let all = self.survey(&vec![0; words], budget)?;
        let mut questions = Vec::new();
        for number in 0..self.surveys[all].situations.len() {
            // Each is the keys that the player avoids, and the situation with those that they have.
            questions.push((vec![0; words], self.surveys[all].situations.get(number).to_vec()));
            let situation = questions[0].1.clone();
            while let Some((mut avoided, mut known)) = questions.pop() {
                let survey = self.survey(&avoided, budget)?;
                if let Some(key) = self.deciding_key(survey, &situation, &known, budget)? {
                    let without = known.clone();
                    self.zoned.items.take(&mut known, key);
                    questions.push((avoided.clone(), known));
                    add(&mut avoided, key);
                    questions.push((avoided, without));
                }
            }
        }
        Ok(())
    }

    /// The number of the survey that avoids these keys.
    fn survey(&mut self, avoided: &[u64], budget: &mut Budget) -> Result<usize, End> {
        let (survey, is_new) = self.avoided.insert(avoided, budget)?;
        if !is_new {
            return Ok(survey);
        }
        let Zoned { task, items, .. } = self.zoned;
        self.successors.avoided.copy_from_slice(avoided);
        let mut moves = self.zoned.start();
        let width = moves.len();
        let (mut states, mut situations) = (StateTable::new(width), StateTable::new(width));
        // By state: its situation, and whether the way to it has passed the goal.
        let mut facts: Vec<(u32, bool)> = Vec::new();
        let (mut next, mut is_past_goal) = (0, false);
        loop {
            for state in moves.chunks_mut(width) {
                state[items.words] *= u64::from(self.counts_breaks);
                let is_won = self.successors.gather(state, budget)?;
                if (is_won && task.goal == Goal::Exit) || !states.insert(state, budget)?.1 {
                    continue;
                }
                if !is_won && !self.winnability.can_win(state, budget)? {
                    // The way here has at most one break for each state that has been expanded.
                    if !self.counts_breaks
                        && (next as u64 > task.breaks || !can_waste_breaks(self.zoned))
                    {
                        return Err(End::BreaksMatter);
                    }
                    // A player who still lacks a key cannot have met the goal on the way.
                    let is_real = !is_past_goal || !self.zoned.is_goal(state[0], true);
                    return Err(End::Found(if is_real {
                        Trap::InZones(state.to_vec())
                    } else {
                        Trap::Suspected
                    }));
                }
                state[0] = items.held;
                items
                    .stocks
                    .iter()
                    .flat_map(|stock| stock.keys.clone())
                    .for_each(|key| state[key / 64] &= !(1 << (key % 64)));
                let situation = situations.insert(state, budget)?.0 as u32;
                budget.push(&mut facts, (situation, is_past_goal || is_won))?;
            }
            let Some(fact) = facts.get(next) else { break };
            is_past_goal = fact.1;
            moves.clear();
            moves.extend(states.get(next));
            moves[items.words] += u64::from(!self.counts_breaks);
            self.successors.expand(&moves, true, budget)?;
            std::mem::swap(&mut moves, &mut self.successors.next);
            next += 1;
        }
        let numbered = facts.iter().zip(0..).map(|(fact, state)| (fact.0, state));
        let states_in = Lists::new(situations.len(), numbered, budget)?;
        budget.push(&mut self.surveys, Survey { states, situations, states_in })?;
        Ok(survey)
    }

    /// A key without which a player in the situation might lose, if they have the keys of `known`
    /// and none that the survey avoids.
    fn deciding_key(
        &mut self,
        survey: usize,
        situation: &[u64],
        known: &[u64],
        budget: &mut Budget,
    ) -> Result<Option<Item>, Stop> {
        let (items, survey) = (self.zoned.items, &self.surveys[survey]);
        let Some(situation) = survey.situations.find(situation) else { return Ok(None) };
        for &state in survey.states_in.of(situation as u32) {
            let most = survey.states.get(state as usize);
            budget.work(8 + most.len())?;
            if most == known || (0..items.words).any(|word| known[word] & !most[word] != 0) {
                continue;
            }
            let mut fewest = known.to_vec();
            repay_debts(self.zoned, &mut fewest, most, &mut self.reach, budget)?;
            let mut deciding = None;
            let mut keys = items.key_items().filter(|&key| has(most, key));
            while !self.winnability.can_win(&fewest, budget)? {
                deciding = keys.find(|&key| !has(&fewest, key));
                items.take(&mut fewest, deciding.expect("a surveyed state can be won"));
            }
            if deciding.is_some() {
                return Ok(deciding);
            }
        }
        Ok(None)
    }
}

/// Whoever opened the doors of `fewest` took enough of the keys of `most` to do so. This adds
/// those that must have come from places now out of reach, where one key is as good as another.
fn repay_debts(
    Zoned { zones, items, .. }: Zoned,
    fewest: &mut [u64],
    most: &[u64],
    reach: &mut RelaxedFlood,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let mut has_flooded = false;
    for stock in &items.stocks {
        let taken = stock.held + count(fewest, &stock.keys);
        let debt @ 1.. = count(fewest, &stock.doors).saturating_sub(taken) else { continue };
        if !std::mem::replace(&mut has_flooded, true) {
            reach.from(fewest, Assumptions::ALL_OPEN, budget)?;
        }
        let keys = stock.keys.clone().filter(|&key| has(most, key) && !has(fewest, key));
        let is_near =
            |&key: &Item| zones.at(items.cell(key)).is_some_and(|zone| reach.covers(zone));
        let (near, far): (Vec<Item>, Vec<Item>) = keys.partition(is_near);
        far.into_iter()
            .take(debt.saturating_sub(near.len()))
            .for_each(|key| items.take(fewest, key));
    }
    Ok(())
}
