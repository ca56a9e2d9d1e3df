//! What is in the way of every play.
//!
//! Take the most open way to the goal, and look at its first obstacle. If that is a door or a gate,
//! ask in turn what keeps the player from its key or switch. The chain ends at the root cause:
//! something missing, walled off, in a cycle, or just in the way. To mend it is to take the last
//! obstacle away.

use super::ways::{Obstacle, Ways, is_keyless};
use super::{Cause, Mend};
use crate::base::error::quoted;
use crate::base::{Budget, Stop};
use crate::check::FindingCode;
use crate::check::design::Easing;
use crate::check::prover::names;
use crate::prove::spaces::RelaxedPlay;
use crate::task::{Cell, CounterId, Formula, Operator, Requirement, Sort, State, Task, Test, Told};

pub(super) type Condition = Formula<CounterId>;

/// Of a longer chain, only the two ends are told.
const MOST_TOLD: usize = 8;

pub(super) struct Inquiry<'a> {
    pub task: &'a Task,
    pub state: &'a State,
    pub reach: &'a RelaxedPlay<'a>,
    pub ways: Ways<'a>,
    pub is_at_start: bool,
}

/// Something that is needed, or that is in the way of the link before it.
#[derive(Default)]
struct Link {
    words: String,
    cells: Vec<Cell>,
    kinds: Vec<CounterId>,
    /// The counter whose key, switch or plate it is.
    needed: Option<CounterId>,
}

#[derive(Default)]
pub(super) struct Chain {
    links: Vec<Link>,
    /// The first link that is part of the root cause. The others only follow from it.
    root: usize,
    /// It takes the last obstacle away.
    pub mend: Option<Mend>,
}

impl Chain {
    pub fn say(&mut self, words: String, cells: Vec<Cell>, kinds: Vec<CounterId>) {
        self.links.push(Link { words, cells, kinds, needed: None });
    }

    fn link_that_needs(&self, id: CounterId) -> Option<usize> {
        self.links.iter().position(|link| link.needed == Some(id))
    }
}

impl<'a> Inquiry<'a> {
    pub fn new(
        task: &'a Task,
        state: &'a State,
        reach: &'a RelaxedPlay<'a>,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let is_at_start = *state == task.without_tricks(&task.start);
        let ways = Ways::new(task, state, reach, !is_at_start, budget)?;
        Ok(Self { task, state, reach, ways, is_at_start })
    }

    /// The words for a level as it starts, or for one that was lost in play.
    pub fn tense(&self, at_start: &'static str, later: &'static str) -> &'static str {
        if self.is_at_start { at_start } else { later }
    }

    /// As in `key "a"`.
    pub fn name(&self, id: CounterId) -> String {
        let counter = &self.task.counters.all[id];
        let thing = match counter.sort {
            Sort::Kind => "key",
            Sort::Switch => "switch",
            Sort::Plate => "plate",
        };
        format!("{thing} {}", quoted(&counter.name))
    }

    /// The cells of the keys, switches and plates that can change a counter from some state on.
    pub fn sources(&self, state: &State, id: CounterId) -> Vec<Cell> {
        let changes = |&cell: &Cell| self.task.counters_changed(state, cell).any(|it| it == id);
        self.task.furnished().filter(changes).collect()
    }

    pub fn missed_sources(&self, id: CounterId) -> Vec<Cell> {
        let mut cells = self.sources(self.state, id);
        cells.retain(|&cell| !self.reach.is_reached[cell]);
        cells
    }

    /// `None` unless the relaxed flood misses some part of the goal.
    pub fn about_goal(&self, budget: &mut Budget) -> Result<Option<Cause>, Stop> {
        let Task { counters, win, exits, needs_exit, wanted, passages, .. } = self.task;
        if self.reach.may_win() {
            return Ok(None);
        }
        let is_lacking = |&kind: &usize| {
            counters.gained(self.state, kind) == 0
                && self.sources(self.state, kind).iter().all(|&key| !self.reach.is_reached[key])
        };
        let mut chain = Chain::default();
        let code = if *needs_exit && exits.is_empty() {
            chain.say("the level has no exit".to_owned(), Vec::new(), Vec::new());
            FindingCode::NoExit
        } else if passages.is_some() && self.about_missing_kind(&mut chain, budget)? {
            FindingCode::KeyMissing
        } else if *needs_exit && !exits.iter().any(|&exit| self.reach.is_reached[exit]) {
            chain.say("the exit".to_owned(), Vec::new(), Vec::new());
            self.about_way_to(&mut chain, exits, FindingCode::ExitWalledOff)
        } else if let Some(kind) = wanted.iter().copied().find(is_lacking) {
            chain.mend = Some(Mend::Ease(Easing::Hold(counters.all[kind].name.clone(), 1)));
            self.about_sources(&mut chain, kind, FindingCode::KeyWalledOff)
        } else {
            let Some(win) = win else { return Ok(None) };
            chain.say("the `win` condition fails".to_owned(), Vec::new(), Vec::new());
            chain.mend = Some(Mend::Ease(Easing::NoWinCondition));
            self.about_condition(&mut chain, win)
        };
        Ok(Some(self.cause(chain, code)))
    }

    /// The last link's cells come first.
    pub fn cause(&self, Chain { links, root, mend }: Chain, code: FindingCode) -> Cause {
        let marked = links[if self.is_at_start { root } else { 0 }..].iter().rev();
        let kinds = Vec::from_iter(marked.clone().flat_map(|link| link.kinds.iter().copied()));
        let mut words = Vec::from_iter(links.iter().map(|link| &*link.words));
        let needs = Vec::from_iter((0..links.len()).filter(|&at| links[at].needed.is_some()));
        if needs.len() > MOST_TOLD {
            words.splice(needs[2]..needs[needs.len() - 3], ["; …"]);
        }
        let cells = marked.flat_map(|link| link.cells.iter().copied()).collect();
        let (words, mends) = (words.concat(), Vec::from_iter(mend));
        Cause { code, words, cells, kinds: names(self.task, &kinds), mends }
    }

    /// Among hundreds of kinds the chain may never come to one that the level lacks, so each such is
    /// supposed plentiful. Says whether one is all that the relaxed flood needs.
    fn about_missing_kind(&self, chain: &mut Chain, budget: &mut Budget) -> Result<bool, Stop> {
        let (task, mut kinds) = (self.task, Vec::new());
        for kind in task.counters.kinds().filter(|&it| self.is_at_start && is_keyless(task, it)) {
            if budget.scope(|it| RelaxedPlay::given(task, self.state, kind, it))?.may_win() {
                kinds.push(kind);
            }
        }
        let asks = |&cell: &Cell| {
            let mut tests =
                task.operators_at(cell).flat_map(|it| it.conditions()).flat_map(|it| it.tests());
            !self.reach.is_reached[cell]
                && tests.any(|it| it.0.name().is_some_and(|id| kinds.contains(id)))
        };
        if !kinds.is_empty() {
            let keys = Vec::from_iter(kinds.iter().map(|&kind| self.name(kind))).join(" or ");
            let words = format!("{keys} would open a way to the goal, and the level has none");
            chain.say(words, task.furnished().filter(asks).collect(), kinds.clone());
        }
        Ok(!kinds.is_empty())
    }

    /// Says what keeps the player from the things that could change a counter.
    pub fn about_sources(
        &self,
        chain: &mut Chain,
        id: CounterId,
        walled_off: FindingCode,
    ) -> FindingCode {
        let (counter, cells) = (&self.task.counters.all[id], self.missed_sources(id));
        let joint = if chain.links.is_empty() { "" } else { "; " };
        let article = if counter.total > 1 || cells.len() > 1 { "a " } else { "" };
        let words = format!("{joint}{article}{}", self.name(id));
        let kinds = Vec::from_iter((counter.sort == Sort::Kind).then_some(id));
        chain.links.push(Link { words, cells: cells.clone(), kinds, needed: Some(id) });
        self.about_way_to(chain, &cells, walled_off)
    }

    /// Finishes a sentence whose subject is some cells that no play reaches.
    fn about_way_to(
        &self,
        chain: &mut Chain,
        targets: &[Cell],
        walled_off: FindingCode,
    ) -> FindingCode {
        let task = self.task;
        let Some(target) = self.ways.nearest(targets) else {
            if walled_off == FindingCode::KeyWalledOff {
                chain.root = chain.links.len().saturating_sub(2);
            }
            let words = " cannot be reached, even with every door open";
            chain.say(words.to_owned(), targets.to_vec(), Vec::new());
            return walled_off;
        };
        let (cell, word, noun) = match self.ways.first_obstacle(target) {
            Some(Obstacle::Shut(Requirement { cell, told, condition }))
                if told != Told::ByItsNoun =>
            {
                let place = match task.passages {
                    _ if cell != target => " lies behind",
                    Some(_) => " shares its passage with",
                    None => " shares its cell with",
                };
                if let (Told::Door, &Formula::Test(Test::AtLeast(kind, cost))) = (told, &*condition)
                {
                    return self.about_door(chain, place, cell, kind, cost);
                }
                let words =
                    format!("{place} a gate that {}", self.tense("never opens", "stays shut"));
                chain.say(words, vec![cell], Vec::new());
                chain.mend = Some(Mend::Remove("gate", vec![cell]));
                return self.about_condition(chain, &condition);
            }
            Some(Obstacle::Shut(shut)) => {
                let has_it = |it: &&Operator| it.conditions().any(|it| *it == *shut.condition);
                let thing = task.operators_at(shut.cell).find(has_it);
                thing.map_or((shut.cell, "", "an obstacle"), |it| (shut.cell, it.word, it.noun))
            }
            Some(Obstacle::InTheWay(cell, word, noun)) => (cell, word, noun),
            None => {
                chain.say(" is out of reach".to_owned(), vec![target], Vec::new());
                chain.mend = None;
                return FindingCode::NoWayThrough;
            }
        };
        let pair = task.jump(cell).filter(|jump| jump.1 == "portal").map(|jump| jump.0);
        let why =
            if word == "trick" { ", which a win may not need" } else { " that no play gets by" };
        chain.say(format!(" lies past {noun}{why}"), vec![cell], Vec::new());
        chain.mend = Some(Mend::Remove(word, [cell].into_iter().chain(pair).collect()));
        FindingCode::NoWayThrough
    }

    fn about_door(
        &self,
        chain: &mut Chain,
        place: &str,
        door: Cell,
        kind: CounterId,
        cost: u64,
    ) -> FindingCode {
        let (counter, key) = (&self.task.counters.all[kind], self.name(kind));
        let is_used_up = counter.is_spent && self.state.has(counter.spent);
        let is_last = self.missed_sources(kind).is_empty();
        let words = if cost > 1 {
            format!("{place} a door that needs {cost} keys {}", quoted(&counter.name))
        } else if is_used_up && (is_last || chain.links.iter().all(|link| link.needed.is_none())) {
            chain.links.clear();
            format!("no {key} is left for a door in the way")
        } else {
            format!("{place} a door that needs {key}")
        };
        let is_whole = chain.links.is_empty();
        chain.say(words, vec![door], vec![kind]);
        chain.mend = Some(Mend::Open(counter.name.clone()));
        if let Some(first) = chain.link_that_needs(kind) {
            return self.about_cycle(chain, first);
        } else if !is_last {
            return self.about_sources(chain, kind, FindingCode::KeyWalledOff);
        }
        chain.root = chain.links.len() - 1;
        let (code, end) = match is_keyless(self.task, kind) {
            true => (FindingCode::KeyMissing, ", and the level has none"),
            false => (
                FindingCode::TooFewKeys,
                self.tense(", and too few are to be had", ", and too few are left"),
            ),
        };
        if !is_whole {
            chain.say(end.to_owned(), Vec::new(), Vec::new());
        }
        code
    }

    /// For a chain whose last door asks for what an earlier link needs.
    fn about_cycle(&self, chain: &mut Chain, first: usize) -> FindingCode {
        let cycle = &chain.links[first..];
        let needed = Vec::from_iter(cycle.iter().filter_map(|link| link.needed));
        let (keys, is_own) = (cycle[0].cells.clone(), needed.len() == 1);
        let has_only_doors = cycle.chunks(2).zip(&needed).all(|(pair, &kind)| {
            pair[0].needed == Some(kind) && pair.len() == 2 && !pair[1].kinds.is_empty()
        });
        let mut words = String::new();
        if self.is_at_start && has_only_doors {
            chain.links.iter_mut().for_each(|link| link.words.clear());
            let names = Vec::from_iter(names(self.task, &needed).iter().map(|name| quoted(name)));
            let (last, others) = names.split_last().expect("a cycle has a kind");
            words = match others {
                [] => format!("key {last} lies behind its own door"),
                _ => format!("keys {} and {last} lie behind each other's doors", others.join(", ")),
            };
            chain.links.iter_mut().for_each(|link| link.needed = None);
        }
        chain.root = first;
        chain.say(words, keys, Vec::new());
        if is_own { FindingCode::KeyBehindOwnDoor } else { FindingCode::KeyCycle }
    }

    /// For a condition that holds in no play.
    fn about_condition(&self, chain: &mut Chain, condition: &Condition) -> FindingCode {
        let counters = &self.task.counters;
        let part = condition.failing_part(&|part| self.reach.can_hold(part));
        let ids = Vec::from_iter(part.tests().iter().flat_map(|it| counters.named_in(it.0)));
        let kinds = ids.iter().copied().filter(|&id| counters.all[id].sort == Sort::Kind);
        let kinds = kinds.filter(|&kind| !is_keyless(self.task, kind)).collect();
        let when = self.tense("never", "no longer");
        chain.say(format!(": `{}` can {when} hold", counters.spell(part)), Vec::new(), kinds);
        let is_new = |id: &CounterId| chain.link_that_needs(*id).is_none();
        let missed = ids.iter().copied().filter(is_new).map(|id| (id, self.missed_sources(id)));
        let missed = missed.filter(|it| !it.1.is_empty());
        let nearest = missed.min_by_key(|it| self.ways.nearest(&it.1).is_none());
        if let Some((id, _)) = nearest {
            return self.about_sources(chain, id, FindingCode::GateNeverOpens);
        }
        let sources = ids.iter().flat_map(|&id| self.sources(&self.task.start, id));
        chain.say(String::new(), sources.collect(), Vec::new());
        FindingCode::GateNeverOpens
    }
}
