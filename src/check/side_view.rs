//! Checking a side view, and saying what is wrong with it in its maker's words.

use std::collections::BTreeSet;

use super::action::LastMove;
use super::prover::{Proved, Prover};
use super::{Design, Finding, FindingCode, Verdict};
use crate::base::error::quoted;
use crate::base::{Budget, Stop, count};
use crate::game::gravity::{Gravity, Reach};
use crate::game::{Compiled, Level};
use crate::prove::poses::Posed;
use crate::task::{AT_REST, Cell, CounterId, Direction, Event, Play, Route, State, Task};

/// No more than so many cells are tried on top of the jumps.
const MOST_ADDED: usize = 12;

pub(super) struct SideView<'t> {
    compiled: &'t Compiled<'t>,
    task: &'t Task,
    posed: Posed<'t>,
    /// A lost state that play can reach.
    lost: Option<State>,
}

impl<'t> SideView<'t> {
    pub fn new(compiled: &'t Compiled<'t>, budget: &mut Budget) -> Result<Self, Stop> {
        let task = compiled.task(budget)?;
        Ok(Self { compiled, task, posed: Posed::new(task, budget)?, lost: None })
    }

    fn name(&self, kind: CounterId) -> &'t str {
        &self.task.counters.all[kind].name
    }

    fn start_without(&self, is_shut: impl Fn(CounterId) -> bool) -> State {
        let kinds = self.task.counters.kinds().filter(|&kind| is_shut(kind));
        self.task.with_shut(&self.task.start, kinds.chain(self.task.tricks))
    }
}

/// The least that the jumps must gain for the player to win after a route, in words.
fn more_jump(level: &Level, route: &Route, budget: &mut Budget) -> Result<Option<String>, Stop> {
    let Some(gravity) = &level.gravity else { return Ok(None) };
    let ways = [("higher", [1, 0]), ("longer", [0, 1]), ("higher and longer", [1, 1])];
    // Under a physics, a higher jump is longer too.
    for (how, [higher, longer]) in
        ways.into_iter().take(if gravity.physics.is_some() { 1 } else { 3 })
    {
        let room = if longer > 0 { level.maze.columns() } else { level.maze.rows() };
        let (stronger, most) =
            (|more| gravity.stronger(higher * more, longer * more), MOST_ADDED.min(room) as i32);
        let (mut too_few, mut enough) = (0, most + 1);
        while too_few + 1 < enough {
            // A level is seldom short of much, unless no jump helps at all.
            let more = match too_few {
                0 | 1 => (2 * too_few + 1).min(enough - 1),
                _ if enough > most => most,
                _ => i32::midpoint(too_few, enough),
            };
            match budget.scope(|budget| wins_after(level, stronger(more), route, budget))? {
                true => enough = more,
                false => too_few = more,
            }
        }
        if enough <= most {
            let mut words = format!("a jump {} {how}", count(enough as u64, "cell"));
            if let (Some(physics), Reach::Speed(speed)) =
                (gravity.physics, stronger(enough).jumps[0].reach)
            {
                words += &format!(" (`speed = {}`)", (speed * physics.cell).ceil());
            }
            return Ok(Some(words));
        }
    }
    Ok(None)
}

fn wins_after(
    level: &Level,
    gravity: Gravity,
    route: &Route,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    let mut level = level.clone();
    level.gravity = Some(gravity);
    let compiled = Compiled::new(&level, budget)?;
    let task = compiled.task(budget)?;
    let mut play = Play::from(task.start.clone());
    Ok(route.moves().all(|step| task.step(&mut play, 0, step.direction).is_ok())
        && Posed::new(task, budget)?.can_win(&task.without_tricks(&play.state), budget)?)
}

impl Prover<Level> for SideView<'_> {
    fn task(&self, _: &mut Budget) -> Result<&Task, Stop> {
        Ok(self.task)
    }

    fn verdict(&mut self, proved: &mut Proved, budget: &mut Budget) -> Result<Verdict, Stop> {
        proved.can_win = self.can_win_without(&[], budget)?;
        if !proved.can_win {
            return Ok(Verdict::Unsolvable);
        }
        if !self.task.is_won(&self.task.start) {
            self.lost = self.posed.find_trap(budget)?;
        }
        Ok(if self.lost.is_some() { Verdict::SoftLock } else { Verdict::Ok })
    }

    fn lost_state(&self) -> Option<State> {
        self.lost.clone()
    }

    fn key_order(&mut self, budget: &mut Budget) -> Result<Vec<Vec<String>>, Stop> {
        let (task, mut stages) = (self.task, Vec::new());
        let mut known = BTreeSet::from_iter(
            task.counters.kinds().filter(|&it| task.counters.count(&task.start, it) > 0),
        );
        loop {
            let start = self.start_without(|kind| !known.contains(&kind));
            let effort = self.compiled.level.effort();
            let is_met = budget.rationed(effort, |budget| self.posed.cover(&start, budget))?;
            let keys = task.keys.iter().filter(|&&cell| is_met[cell]);
            let kinds = keys.flat_map(|&cell| task.operators_at(cell)).flat_map(|it| it.gains());
            let stage = Vec::from_iter(kinds.filter(|&kind| known.insert(kind)));
            if stage.is_empty() {
                return Ok(stages);
            }
            let names =
                BTreeSet::from_iter(stage.into_iter().map(|kind| self.name(kind).to_owned()));
            stages.push(names.into_iter().collect());
        }
    }

    fn can_win_without(&mut self, kinds: &[&str], budget: &mut Budget) -> Result<bool, Stop> {
        self.posed.can_win(&self.start_without(|kind| kinds.contains(&self.name(kind))), budget)
    }

    fn reaches(&mut self, cells: &[Cell], budget: &mut Budget) -> Result<Vec<Option<bool>>, Stop> {
        let (task, is_met) = (self.task, self.posed.cover(&self.task.start, budget)?);
        let is_key = |cell: &Cell| task.keys.binary_search(cell).is_ok();
        // A tall walker takes keys above its feet.
        let height = task.poses.as_ref().map_or(1, |poses| poses.height);
        let is_taken =
            |key: Cell| is_met[key..].iter().step_by(task.arcs.stride).take(height).any(|&it| it);
        Ok(cells.iter().map(|cell| is_key(cell).then(|| is_taken(*cell))).collect())
    }

    fn shortest_win(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        self.posed.shortest_win(&self.start_without(|_| false), &mut 0, budget).map(Some)
    }

    fn any_win(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        self.posed.any_win(&self.start_without(|_| false), budget).map(Some)
    }

    fn shortest_loss(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        budget.scope(|budget| self.posed.shortest_loss(budget))
    }

    fn wins_by(&self, route: &Route) -> Option<bool> {
        self.compiled.wins_by(route)
    }

    /// For a last move that only moves the walker: the flight that it is part of, up to where it ends.
    fn retell(&self, route: &Route, last: &mut LastMove) {
        let (task, level) = (self.task, self.compiled.level);
        let (mut play, mut take_off) = (Play::from(task.start.clone()), level.maze.starts[0]);
        for step in route.moves() {
            if task.pose(&play.state) == AT_REST {
                take_off = task.counters.walker(&play.state, 0);
            }
            _ = task.step(&mut play, 0, step.direction);
        }
        let is_plain = |play: &Play| matches!(play.events[..], [Event::Moved { .. }]);
        while is_plain(&play) && task.pose(&play.state) != AT_REST {
            _ = task.step(&mut play, 0, Direction::Down);
        }
        let Some(&Event::Moved { to: end, .. }) =
            play.events.first().filter(|_| is_plain(&last.play))
        else {
            return;
        };
        let [top, bottom] = [take_off, end].map(|cell| level.maze.position(cell)[0]);
        let flight = match bottom.saturating_sub(top) {
            0 => "a jump".to_owned(),
            depth => format!("a fall of {}", count(depth as u64, "cell")),
        };
        let letter = route.moves().last().map_or(' ', |step| step.direction.letter());
        last.words =
            format!("move {} ({letter}) is the point of no return in {flight}", route.steps());
        // The message numbers the tricks, which would crowd out these.
        last.cells.splice(1.., [take_off, end]);
    }

    /// What would let the player win after a route, if an ability or more jump does.
    fn remedies(&mut self, route: Option<&Route>, budget: &mut Budget) -> Result<String, Stop> {
        let (task, level, mut remedies) = (self.task, self.compiled.level, Vec::new());
        let mut route = route.cloned().unwrap_or_default();
        let mut play = task.after(level.moves(&route));
        play.state = task.without_tricks(&play.state);
        // The fall is over by the time that the player looks for a way out.
        for _ in 0..level.maze.rows() {
            if task.pose(&play.state) != AT_REST && task.step(&mut play, 0, Direction::Down).is_ok()
            {
                route.walk(0, [Direction::Down]);
            }
        }
        remedies.extend(more_jump(level, &route, budget)?);
        let needs = task.poses.iter().flat_map(|poses| &poses.conditions).flat_map(|it| it.tests());
        for kind in BTreeSet::from_iter(needs.filter_map(|test| test.0.name().copied())) {
            let mut with_it = play.clone();
            task.grant(&mut with_it, kind);
            task.settle(&mut with_it.state);
            if with_it.state != play.state && self.posed.can_win(&with_it.state, budget)? {
                remedies.push(format!("having {} by then", quoted(self.name(kind))));
            }
        }
        if let Some(tricks) = task.tricks {
            play.state.set(task.counters.all[tricks].is_shut, 0);
            remedies.extend(self.posed.can_win(&play.state, budget)?.then(|| "a trick".to_owned()));
        }
        Ok(if remedies.is_empty() {
            String::new()
        } else {
            format!("; {} would mend it", remedies.join(" or "))
        })
    }

    fn sequence_break(&mut self, kind: &str, budget: &mut Budget) -> Result<Option<Finding>, Stop> {
        let (task, level) = (self.task, self.compiled.level);
        let start = task.with_shut(&task.start, self.compiled.kind_named(kind));
        if task.tricks.is_none() || !self.posed.can_win(&start, budget)? {
            return Ok(None);
        }
        let route = self.posed.any_win(&start, budget)?;
        let (mut play, mut cells) = (Play::from(start), Vec::new());
        for step in route.moves() {
            let is_trick = task.takes_a_trick(&play.state, step.direction);
            task.step(&mut play, 0, step.direction).map_err(|_| Stop::INTERNAL_ERROR)?;
            cells.extend(is_trick.then(|| task.counters.walker(&play.state, 0)));
        }
        let message =
            format!("with tricks, the level can be won without key {}: {route}", quoted(kind));
        let note = level.finding(FindingCode::SequenceBreak, message, &cells);
        Ok(Some(Finding { kinds: vec![kind.to_owned()], ..note }))
    }
}
