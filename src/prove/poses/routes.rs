//! Routes, by breadth-first search that skips each spot which an earlier one outdoes.
//!
//! That keeps the steps to every rest and to every win. A win is sought by A*: a step that raises the
//! bound waits until all that do not have been made. A spot that is outdone may be the first to be
//! lost, but it falls to a rest that is lost too. So the flights that begin shortly before the first
//! lost rest is reached are searched again, with nothing skipped.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::strides::{Seen, Spot, Stride};
use super::{Fate, Posed};
use crate::base::{Budget, Stop};
use crate::prove::tour::{FAR, Keys, Tour};
use crate::task::{AT_REST, Direction, FREE, Move, Permits, Play, Route, State};

/// Of equally short routes, one then jumps only where it has to.
const WALKING_FIRST: [Direction; 4] =
    [Direction::Right, Direction::Left, Direction::Down, Direction::Up];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    layer: u32,
    spot: Spot,
}

enum End {
    Refused,
    At(Place),
    Restarted,
    Won,
}

#[derive(Clone, Copy)]
struct Entry {
    place: Place,
    parent: u32,
    steps: u32,
    way: Direction,
}

impl Posed<'_> {
    /// With tricks, unless the start has them shut. It must be one that can be won.
    pub fn shortest_win(
        &mut self,
        start: &State,
        lower_bound: &mut u64,
        budget: &mut Budget,
    ) -> Result<Route, Stop> {
        budget.scope(|budget| {
            let tour = self.tour(start, budget)?;
            self.win(start, Some(&tour), lower_bound, budget)?.ok_or(Stop::INTERNAL_ERROR)
        })
    }

    /// The same for a player who goes for the nearest thing that leaves the level winnable.
    pub fn any_win(&mut self, start: &State, budget: &mut Budget) -> Result<Route, Stop> {
        match budget.scope(|budget| self.win(start, None, &mut 0, budget))? {
            Some(route) => Ok(route),
            // That player went where only a death leads on.
            None => self.shortest_win(start, &mut 0, budget),
        }
    }

    fn first_entry(&mut self, play: &mut Play, budget: &mut Budget) -> Result<Entry, Stop> {
        let spot = self.wins.space.nodes.strides.lift(&mut play.state);
        let place = Place { layer: self.number(&play.state, budget)?, spot };
        Ok(Entry { place, parent: 0, steps: 0, way: Direction::Up })
    }

    fn win(
        &mut self,
        start: &State,
        tour: Option<&Tour>,
        lower_bound: &mut u64,
        budget: &mut Budget,
    ) -> Result<Option<Route>, Stop> {
        let (task, play) = (self.task, &mut Play::from(start.clone()));
        if task.is_won(start) {
            return Ok(Some(Route::default()));
        }
        let (mut entries, mut seen) = (vec![self.first_entry(play, budget)?], Seen::default());
        let (mut later, mut total) = (BTreeMap::<u32, Vec<Entry>>::new(), 1);
        // By layer: the keys of the tour that are left. With no tour, whether it has been judged.
        let (mut left, mut next, mut most_used) =
            (Vec::<Option<Keys>>::new(), 0, task.things_used(start));
        loop {
            while next == entries.len() {
                let Some((least, waiting)) = later.pop_first() else { return Ok(None) };
                (total, *lower_bound) = (least, least.into());
                budget.give_back(waiting.capacity() * size_of::<Entry>());
                for entry @ Entry { place, .. } in waiting {
                    if seen.meet(&self.wins.space.nodes.strides, place.layer, place.spot, budget)? {
                        budget.push(&mut entries, entry)?;
                    }
                }
            }
            budget.work(8)?;
            let (from, parent) = (entries[next], u32::try_from(next).map_err(|_| Stop::MEMORY)?);
            let permits = self.layers[from.place.layer as usize].permits;
            next += 1;
            for way in WALKING_FIRST {
                let place = match self.advance(from.place, way, permits, play, budget)? {
                    End::Won => return Ok(Some(trace(&entries, parent as usize, Some(way)))),
                    End::At(place)
                        if !seen.has_met(
                            &self.wins.space.nodes.strides,
                            place.layer,
                            place.spot,
                        ) =>
                    {
                        place
                    }
                    _ => continue,
                };
                if left.get(place.layer as usize).is_none_or(Option::is_none) {
                    self.suppose(place, &mut play.state);
                    let (used, is_left) =
                        (task.things_used(&play.state), |cell| !task.has_taken(&play.state, cell));
                    left.resize(self.layers.len(), None);
                    left[place.layer as usize] =
                        Some(tour.map_or(0, |tour| tour.keys_where(is_left)));
                    if tour.is_none() && used > most_used && self.can_win(&play.state, budget)? {
                        (most_used, next) = (used, entries.len());
                        seen.clear();
                        budget.push(&mut entries, Entry { place, parent, way, ..from })?;
                        break;
                    }
                }
                let (entry, keys) = (
                    Entry { place, parent, way, steps: from.steps + 1 },
                    left[place.layer as usize],
                );
                match tour.map_or(0, |it| {
                    entry.steps + it.steps(place.spot.cell as usize, keys.unwrap_or(0)).max(1)
                }) {
                    FAR.. => {}
                    more if more > total => budget.push(later.entry(more).or_default(), entry)?,
                    _ => {
                        seen.meet(&self.wins.space.nodes.strides, place.layer, place.spot, budget)?;
                        budget.push(&mut entries, entry)?;
                    }
                }
            }
        }
    }

    /// The start must be one that can be won.
    pub fn shortest_loss(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        let play = &mut Play::from(self.task.start.clone());
        let (mut entries, mut next, mut seen) =
            (vec![self.first_entry(play, budget)?], 0, Seen::default());
        while let Some(&Entry { place, .. }) = entries.get(next) {
            if place.spot.pose == AT_REST && self.fate_at_rest(place, budget)? == Fate::Lost {
                break;
            }
            self.expand::<false>(next, &mut entries, &mut seen, play, budget)?;
            next += 1;
        }
        let (first_lost, mut flying) = (entries.get(next).map(|entry| entry.steps), entries.len());
        let earliest = first_lost.map_or(0, |steps| steps.saturating_sub(self.longest_flight()));
        let mut take_off = entries[..next].partition_point(|entry| entry.steps < earliest);
        seen.clear();
        while take_off < next || flying < entries.len() {
            let is_sooner = take_off < next
                && entries.get(flying).is_none_or(|it| entries[take_off].steps <= it.steps);
            let at = if is_sooner { &mut take_off } else { &mut flying };
            let (from @ Entry { place, steps, .. }, at) =
                (entries[*at], std::mem::replace(at, *at + 1));
            if first_lost.is_some_and(|lost| steps >= lost) {
                break;
            } else if !is_sooner && !self.can_recover(place, play, budget)? {
                return Ok(Some(trace(&entries, at, None)));
            } else if !is_sooner || place.spot.pose == AT_REST || from.steps == 0 {
                self.expand::<true>(at, &mut entries, &mut seen, play, budget)?;
            }
        }
        Ok(first_lost.map(|_| trace(&entries, next, None)))
    }

    /// Adds the places after an entry that are not outdone, or else all that are new and in flight.
    #[inline(always)]
    fn expand<const IS_EXACT: bool>(
        &mut self,
        at: usize,
        entries: &mut Vec<Entry>,
        seen: &mut Seen,
        play: &mut Play,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        budget.work(4)?;
        let (from, parent) = (entries[at], u32::try_from(at).map_err(|_| Stop::MEMORY)?);
        let permits = self.layers[from.place.layer as usize].permits;
        for way in WALKING_FIRST {
            if let End::At(place) = self.advance(from.place, way, permits, play, budget)?
                && !(IS_EXACT && place.spot.pose == AT_REST)
                && seen.add::<IS_EXACT>(
                    &self.wins.space.nodes.strides,
                    place.layer,
                    place.spot,
                    budget,
                )?
            {
                budget.push(entries, Entry { place, parent, way, steps: from.steps + 1 })?;
            }
        }
        Ok(())
    }

    /// No flight has more steps.
    fn longest_flight(&self) -> u32 {
        let (task, turns) = (self.task, &self.wins.space.nodes.strides.poses.turns);
        if task.operators().iter().any(|it| it.jump.is_some()) {
            return u32::MAX;
        }
        // By pose: the most steps that can follow with none down. One that is allowed leads to a later pose.
        let mut runs = vec![0; turns.len()];
        for pose in (0..turns.len()).rev() {
            for way in [Direction::Up, Direction::Left, Direction::Right] {
                match turns[pose][way as usize].to as usize {
                    0 => {}
                    to if to > pose => runs[pose] = runs[pose].max(1 + runs[to]),
                    _ => return u32::MAX,
                }
            }
        }
        let after_down =
            turns.iter().map(|row| runs[row[Direction::Down as usize].to as usize]).max();
        let (longest, rows) =
            (runs.iter().copied().max().unwrap_or(0), task.arcs.places / task.arcs.stride);
        u32::try_from(longest + rows * (1 + after_down.unwrap_or(0))).unwrap_or(u32::MAX)
    }

    #[inline(always)]
    fn advance(
        &mut self,
        from: Place,
        way: Direction,
        permits: Permits,
        play: &mut Play,
        budget: &mut Budget,
    ) -> Result<End, Stop> {
        Ok(match self.wins.space.nodes.strides.step(from.spot, way, permits) {
            Stride::Refused => End::Refused,
            Stride::To(spot) => End::At(Place { spot, ..from }),
            Stride::Restarts => End::Restarted,
            Stride::Varies => self.play(from, way, play, budget)?,
        })
    }

    fn suppose(&self, Place { layer, spot }: Place, state: &mut State) {
        state.as_mut().copy_from_slice(self.numbers.get(layer as usize));
        self.wins.space.nodes.strides.put(state, spot);
    }

    fn play(
        &mut self,
        from: Place,
        way: Direction,
        play: &mut Play,
        budget: &mut Budget,
    ) -> Result<End, Stop> {
        self.suppose(from, &mut play.state);
        if !self.task.try_step(play, 0, way, budget)? {
            return Ok(End::Refused);
        } else if self.task.is_won(&play.state) {
            return Ok(End::Won);
        }
        let spot = self.wins.space.nodes.strides.lift(&mut play.state);
        let is_same = play.state.as_ref() == self.numbers.get(from.layer as usize);
        Ok(End::At(Place {
            layer: if is_same { from.layer } else { self.number(&play.state, budget)? },
            spot,
        }))
    }

    #[inline]
    fn fate_at_rest(
        &mut self,
        Place { layer, spot }: Place,
        budget: &mut Budget,
    ) -> Result<Fate, Stop> {
        let node = self.wins.space.nodes.of(spot, budget)?;
        if self.fate(layer, node) == Fate::Unknown {
            budget.scope(|budget| self.survey(layer, node, budget))?;
        }
        Ok(self.fate(layer, node))
    }

    /// Whether a walker in flight can win without tricks. Most can by falling, which is tried first.
    fn can_recover(
        &mut self,
        from: Place,
        play: &mut Play,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let mut place = from;
        for _ in 0..self.task.arcs.places / self.task.arcs.stride {
            budget.work(2)?;
            match self.advance(place, Direction::Down, FREE, play, budget)? {
                End::At(next) if next.spot.pose != AT_REST => place = next,
                End::At(next) if self.fate_at_rest(next, budget)? == Fate::Lost => break,
                End::Refused => break,
                _ => return Ok(true),
            }
        }
        let (mut pending, mut seen) = (vec![from], FxHashSet::default());
        while let Some(place) = pending.pop() {
            for way in [Direction::Up, Direction::Left, Direction::Right, Direction::Down] {
                budget.work(16)?;
                self.suppose(place, &mut play.state);
                if self.task.takes_a_trick(&play.state, way) {
                    continue;
                }
                match self.play(place, way, play, budget)? {
                    End::At(next) if next.spot.pose != AT_REST => {
                        pending.extend(seen.insert(next).then_some(next))
                    }
                    End::At(next) if self.fate_at_rest(next, budget)? == Fate::Lost => {}
                    End::Refused => {}
                    _ => return Ok(true),
                }
            }
        }
        Ok(false)
    }
}

fn trace(entries: &[Entry], last: usize, then: Option<Direction>) -> Route {
    let earlier = |&at: &usize| (at > 0).then(|| entries[at].parent as usize);
    let ways =
        std::iter::successors(Some(last), earlier).filter(|&at| at > 0).map(|at| entries[at].way);
    Vec::from_iter(then.into_iter().chain(ways))
        .into_iter()
        .rev()
        .map(|way| Move::new(0, way))
        .collect()
}
