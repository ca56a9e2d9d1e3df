//! The waypoints that a tour has to think about.

use super::excursions::{self, Roles};
use crate::classic::distances::Bridge;
use crate::classic::reachability::Reachability;
use crate::classic::waypoints::{Waypoint, Waypoints};
use crate::task::Kinds;

/// An index into [`Problem::points`]: first the starts, then the keys, then the exit if needed.
pub(super) type Point = usize;

#[derive(Clone, Copy)]
pub(super) struct PointInfo {
    pub waypoint: Waypoint,
    /// The kind of key that lies here, if any.
    pub key: Kinds,
    /// Kinds that must be picked up first.
    pub before: Kinds,
    /// The kinds of its [excursion](excursions), which are all picked up in one go.
    pub excursion: Kinds,
}

impl PointInfo {
    /// Whether it is new to a tour that has found these kinds, and has all that comes before it.
    #[inline]
    pub fn may_follow(&self, found: Kinds) -> bool {
        found & (self.key | self.before) == self.before
    }
}

pub(super) struct Problem {
    pub points: Vec<PointInfo>,
    pub walkers: usize,
    pub exit: Option<Point>,
    /// The exit, if there is just one cell that one walker must end on.
    pub sole_end: Option<Point>,
    /// A jump can make an odd way out of an even one.
    pub has_portals: bool,
    /// Held at the start, or treated so: their doors never hinder anyone, and if the goal wants
    /// their keys, those lie on the way to something else that it wants.
    pub given: Kinds,
    /// All that can ever be held.
    pub attainable: Kinds,
    /// What the goal asks for, beyond what is given.
    pub wanted: Kinds,
    /// What every winning route picks up, as far as is known.
    pub needed: Kinds,
    pub bridges: Vec<Bridge>,
}

impl Problem {
    /// The maze must be winnable.
    pub fn new(waypoints: &Waypoints, reachability: &Reachability, bridges: Vec<Bridge>) -> Self {
        let before_exit = reachability.before[waypoints.exit()];
        let on_the_way =
            reachability.prerequisites(waypoints).of(waypoints.wanted) | before_exit.unwrap_or(0);
        let given = waypoints.task.held | reachability.harmless & (on_the_way | !waypoints.wanted);
        let mut points = Vec::with_capacity(reachability.before.len());
        for (waypoint, before) in reachability.before.iter().enumerate() {
            let key = waypoints.key_at(waypoint);
            // A key behind a door of its own kind is never the first of that kind.
            if let Some(before) = before.filter(|before| key & (given | before) == 0) {
                points.push(PointInfo { waypoint, key, before: before & !given, excursion: 0 });
            }
        }
        let exit = before_exit.map(|_| points.len() - 1);
        let mut problem = Self {
            bridges,
            exit,
            sole_end: exit.filter(|_| waypoints.walkers == 1 && waypoints.exits.len() == 1),
            has_portals: !waypoints.portals.is_empty(),
            points,
            walkers: waypoints.walkers,
            given,
            attainable: given | reachability.found(waypoints),
            wanted: waypoints.wanted & !given,
            needed: (waypoints.wanted | on_the_way) & !given,
        };
        if problem.walkers == 1 && !problem.bridges.is_empty() {
            problem.order_excursions(reachability.harmless, on_the_way);
        }
        problem
    }

    /// Adds to each point's `before` the kinds that some shortest route picks up first.
    fn order_excursions(&mut self, harmless: Kinds, on_the_way: Kinds) {
        let (mut seen, mut required) = (0, self.needed);
        for point in &self.points {
            required &= !(seen & point.key);
            seen |= point.key;
        }
        let (mut roles, mut point_at) = (Roles::default(), [0u8; 128]);
        for (point, &PointInfo { waypoint, key, .. }) in (0..).zip(&self.points).skip(1) {
            let member_if = |is_member: bool| u128::from(is_member) << waypoint;
            point_at[waypoint] = point;
            roles.all |= member_if(true);
            roles.required |= member_if(key & required != 0);
            roles.never_last |= member_if(self.exit.is_some() || key & on_the_way != 0);
            roles.opens_nothing |= member_if(key & harmless != 0);
        }
        let points = &mut self.points;
        let points_in =
            |set| excursions::members(set).map(|waypoint| usize::from(point_at[waypoint]));
        excursions::find(&self.bridges, &roles, self.given | harmless, |first, later| {
            let kinds = points_in(first).fold(0, |kinds, point| kinds | points[point].key);
            points_in(first).for_each(|point| points[point].excursion |= kinds);
            points_in(later).for_each(|point| points[point].before |= kinds);
        });
        // Warshall's transitive closure.
        for middle in points_in(roles.required) {
            let PointInfo { key, before, .. } = points[middle];
            for point in points.iter_mut() {
                point.before |= if point.before & key != 0 { before } else { 0 };
            }
        }
    }

    /// The tour's points after the start, if there is never a choice of where to go next.
    pub fn only_tour(&self) -> Option<Vec<Point>> {
        if self.walkers > 1 {
            return None;
        }
        let (mut tour, mut found) = (Vec::new(), self.given);
        loop {
            let mut choices =
                self.ends(found).filter(|&point| self.points[point].may_follow(found));
            let next = choices.next().filter(|_| choices.next().is_none())?;
            tour.reserve(self.points.len() - tour.len());
            tour.push(next);
            found |= self.points[next].key;
            if self.is_won(found, next) {
                return Some(tour);
            }
        }
    }

    /// The keys, and the exit too once the goal's kinds are found.
    #[inline]
    pub fn ends(&self, found: Kinds) -> std::ops::Range<Point> {
        self.walkers..if self.wanted & !found == 0 { self.points.len() } else { self.keys().end }
    }

    #[inline]
    pub fn is_won(&self, found: Kinds, at: Point) -> bool {
        self.exit.map_or(self.wanted & !found == 0, |exit| exit == at)
    }

    pub fn keys(&self) -> std::ops::Range<Point> {
        self.walkers..self.exit.unwrap_or(self.points.len())
    }

    /// How many kinds the search has to choose among.
    pub fn choices(&self) -> u32 {
        (self.attainable & !self.given).count_ones()
    }

    /// Whether the keys come in so fixed an order that a good bound would have nothing to prune.
    pub fn is_nearly_a_chain(&self) -> bool {
        let keys = &self.points[self.keys()];
        let unordered = keys.iter().enumerate().flat_map(|(index, a)| {
            keys[..index].iter().filter(move |b| a.key & b.before == 0 && b.key & a.before == 0)
        });
        self.walkers == 1 && unordered.take(4).count() < 4
    }
}
