//! The two shortest routes, by breadth-first search that skips each spot which an earlier one outdoes.
//!
//! That keeps the steps to every rest and to every win. A spot that is outdone may be the first to be
//! lost, though, so the search for a loss skips none in a flight from a brink.

use rustc_hash::FxHashSet;

use super::strides::{Seen, Spot, Stride};
use super::{Fate, Posed};
use crate::base::{Budget, Stop};
use crate::task::{AT_REST, Direction, Move, Permits, Play, Route, State};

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

struct Entry {
    place: Place,
    parent: u32,
    way: Direction,
    is_from_brink: bool,
}

impl Posed<'_> {
    /// With tricks, unless the start has them shut.
    pub fn shortest_win(
        &mut self,
        start: &State,
        lower_bound: &mut u64,
        budget: &mut Budget,
    ) -> Result<Option<Route>, Stop> {
        if self.task.is_won(start) {
            return Ok(Some(Route::default()));
        }
        budget.scope(|budget| self.search::<false>(start, lower_bound, budget))
    }

    /// The start must be one that can be won.
    pub fn shortest_loss(&mut self, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        budget.scope(|budget| self.search::<true>(&self.task.start, &mut 0, budget))
    }

    fn search<const LOSES: bool>(
        &mut self,
        start: &State,
        lower_bound: &mut u64,
        budget: &mut Budget,
    ) -> Result<Option<Route>, Stop> {
        let play = &mut Play::from(start.clone());
        let spot = self.wins.space.strides.lift(&mut play.state);
        let place = Place { layer: self.number(&play.state, budget)?, spot };
        let mut entries =
            vec![Entry { place, parent: 0, way: Direction::Up, is_from_brink: LOSES }];
        let (mut seen, mut seen_from_brinks) = (Seen::default(), FxHashSet::default());
        let (mut next, mut level_end) = (0, 0);
        while let Some(&Entry { place, mut is_from_brink, .. }) = entries.get(next) {
            if next == level_end {
                (*lower_bound, level_end) = (*lower_bound + 1, entries.len());
            }
            budget.work(4)?;
            if LOSES && place.spot.pose == AT_REST {
                match self.fate_at_rest(place, budget)? {
                    Fate::Lost => return Ok(Some(trace(&entries, next, None))),
                    fate => is_from_brink = fate == Fate::Brink,
                }
            } else if is_from_brink && !self.can_recover(place, play, budget)? {
                return Ok(Some(trace(&entries, next, None)));
            }
            let permits = self.layers[place.layer as usize].permits;
            for way in Direction::ALL {
                let place = match self.advance(place, way, permits, play, budget)? {
                    End::Won if !LOSES => return Ok(Some(trace(&entries, next, Some(way)))),
                    End::At(place) => place,
                    _ => continue,
                };
                let mut is_new =
                    seen.meet(&self.wins.space.strides, place.layer, place.spot, budget)?;
                if is_from_brink && place.spot.pose != AT_REST {
                    is_new = seen_from_brinks.insert(place);
                    budget.take(if is_new { 2 * size_of::<Place>() } else { 0 })?;
                }
                if is_new {
                    let parent = u32::try_from(next).map_err(|_| Stop::MEMORY)?;
                    budget.push(&mut entries, Entry { place, parent, way, is_from_brink })?;
                }
            }
            next += 1;
        }
        Ok(None)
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
        Ok(match self.wins.space.strides.step(from.spot, way, permits) {
            Stride::Refused => End::Refused,
            Stride::To(spot) => End::At(Place { spot, ..from }),
            Stride::Restarts => End::Restarted,
            Stride::Varies => self.play(from, way, play, budget)?,
        })
    }

    fn suppose(&self, Place { layer, spot }: Place, state: &mut State) {
        state.as_mut().copy_from_slice(self.numbers.get(layer as usize));
        self.wins.space.strides.put(state, spot);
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
        let spot = self.wins.space.strides.lift(&mut play.state);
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
        let node = self.wins.space.node(spot, budget)?;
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
            match self.advance(place, Direction::Down, crate::task::FREE, play, budget)? {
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
