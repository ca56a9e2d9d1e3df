//! The rules stated a second time, naively, and exhaustive search over them.
//!
//! It reads a level's tiles and options, and shares no code with `game` or with any engine.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::game::gravity::Reach;
use crate::maze::{Thing, Value, bits};
use crate::task::{Formula, Test};
use crate::{Direction, Goal, Level, Move, Position, Route, Tricks};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Moment<'a> {
    pub walkers: Vec<Position>,
    pub world: Rc<World<'a>>,
    flight: Flight,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Flight {
    up: i32,
    across: i32,
    is_falling: bool,
    may_drift: bool,
}

const DROPPED: Flight = Flight { up: 0, across: 0, is_falling: true, may_drift: false };

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct World<'a> {
    /// Each kind ever held, with the keys now in hand.
    pub keys: BTreeMap<&'a str, u64>,
    /// Things that are taken, opened, used, filled or crumbled, by their place in their cell.
    pub used: BTreeSet<(Position, usize)>,
    switches: BTreeSet<&'a str>,
    crates: BTreeSet<Position>,
    breaks: u64,
    pub is_endless: bool,
    steps_are_odd: bool,
}

pub(crate) struct Oracle<'a> {
    level: &'a Level,
    cells: Vec<Vec<Thing>>,
    /// What is under the bottom row.
    abyss: Vec<Thing>,
    /// By word: where each such thing is, and its place in its cell.
    placed: BTreeMap<&'static str, Vec<(Position, usize)>>,
    /// Kinds that are supposed shut.
    pub shut: Vec<String>,
}

impl<'a> Oracle<'a> {
    pub fn new(level: &'a Level) -> Self {
        let (maze, columns) = (&level.maze, level.maze.columns());
        let things = |cell| maze.tile([cell / columns, cell % columns]).unwrap().things();
        let cells: Vec<_> = (0..maze.rows() * columns).map(things).collect();
        let mut placed = BTreeMap::<_, Vec<_>>::new();
        for (cell, things) in cells.iter().enumerate() {
            for (index, thing) in things.iter().enumerate() {
                placed
                    .entry(thing.word)
                    .or_default()
                    .push(([cell / columns, cell % columns], index));
            }
        }
        Self { level, cells, abyss: vec![Thing::new("deadly")], placed, shut: Vec::new() }
    }

    fn things(&self, [row, column]: Position) -> &[Thing] {
        self.cells.get(row * self.level.maze.columns() + column).map_or(&self.abyss, Vec::as_slice)
    }

    fn all(&self, word: &str) -> impl Iterator<Item = (Position, usize, &Thing)> {
        let places = self.placed.get(word).into_iter().flatten();
        places.map(|&(at, index)| (at, index, &self.things(at)[index]))
    }

    fn has(&self, at: Position, word: &str) -> Option<&Thing> {
        self.things(at).iter().find(|thing| thing.word == word)
    }

    fn beside(&self, [row, column]: Position, way: Direction) -> Option<Position> {
        let next = match way {
            Direction::Up => [row.checked_sub(1)?, column],
            Direction::Down => [row + 1, column],
            Direction::Left => [row, column.checked_sub(1)?],
            Direction::Right => [row, column + 1],
        };
        let is_open = self.level.gravity.as_ref().is_some_and(|gravity| !gravity.is_closed);
        (next[0] < self.level.maze.rows() + usize::from(is_open)
            && next[1] < self.level.maze.columns())
        .then_some(next)
    }

    /// What a step meets: the things on its edge, from both cells, and those inside the next cell.
    fn met(&self, from: Position, to: Position) -> Vec<(Position, usize, &Thing)> {
        let mut met = Vec::new();
        for (at, other) in [(from, to), (to, from)] {
            for (index, thing) in self.things(at).iter().enumerate() {
                let is_between = thing.sides().iter().any(|&it| self.beside(at, it) == Some(other));
                if is_between || (at == to && thing.sides().is_empty()) {
                    met.push((at, index, thing));
                }
            }
        }
        met
    }

    fn is_in(&self, kinds: u64, name: &str) -> bool {
        bits(kinds).any(|kind| self.level.maze.kind_name(kind as u8) == name)
    }

    pub fn start(&self) -> Moment<'_> {
        let now = self.first_moment();
        let is_dropped = self.level.gravity.is_some() && !self.stands(&now);
        if is_dropped { Moment { flight: DROPPED, ..now } } else { now }
    }

    fn first_moment(&self) -> Moment<'_> {
        let Level { maze, held_keys, held_elsewhere, switches, .. } = self.level;
        let mut world = World::default();
        let held = held_keys.iter().map(|&kind| maze.kind_name(kind));
        for kind in held.chain(held_elsewhere.iter().map(String::as_str)) {
            *world.keys.entry(kind).or_default() += 1;
        }
        world.switches = switches.iter().filter(|it| it.1).map(|it| it.0.as_str()).collect();
        world.crates = self.all("crate").map(|thing| thing.0).collect();
        let walkers = maze.starts.iter().map(|&cell| maze.position(cell)).collect();
        Moment { walkers, world: world.into(), flight: Flight::default() }
    }

    fn count(&self, now: &Moment, name: &str) -> u64 {
        let keys = now.world.keys.get(name).filter(|_| !self.shut.iter().any(|shut| shut == name));
        keys.copied().unwrap_or(0)
    }

    fn holds(&self, now: &Moment, formula: &Formula<String>) -> bool {
        let plates = |name: &String| -> Vec<bool> {
            let plates = self.all("plate").filter(|plate| plate.2.name() == name);
            let is_pressed = |(at, _, plate): (_, _, &Thing)| match plate.get("by") {
                Some(Value::Choice("crate")) => now.world.crates.contains(&at),
                Some(_) => now.walkers.contains(&at),
                None => now.walkers.contains(&at) || now.world.crates.contains(&at),
            };
            plates.map(is_pressed).collect()
        };
        let is_taken = |(at, index, _): (_, _, &Thing)| now.world.used.contains(&(at, index));
        match formula {
            Formula::Not(inner) => !self.holds(now, inner),
            Formula::And(parts) => parts.iter().all(|part| self.holds(now, part)),
            Formula::Or(parts) => parts.iter().any(|part| self.holds(now, part)),
            Formula::Test(Test::AllKeys) => self.all("key").all(is_taken),
            Formula::Test(Test::AtLeast(name, least)) => {
                let pressed = plates(name).into_iter().filter(|&is| is).count() as u64;
                self.count(now, name) + pressed + u64::from(now.world.switches.contains(&**name))
                    >= *least
            }
            Formula::Test(Test::All(name))
                if self.level.switches.iter().any(|it| it.0 == *name) =>
            {
                now.world.switches.contains(&**name)
            }
            Formula::Test(Test::All(name)) => {
                !self.shut.contains(name)
                    && !plates(name).contains(&false)
                    && self.all("key").filter(|key| key.2.name() == name).all(is_taken)
            }
        }
    }

    fn thing_holds(&self, now: &Moment, thing: &Thing) -> bool {
        thing.condition().is_some_and(|condition| self.holds(now, &condition.0))
    }

    pub fn is_won(&self, now: &Moment) -> bool {
        let maze = &self.level.maze;
        let on_exit = || now.walkers.iter().any(|&at| self.has(at, "exit").is_some());
        let has_keys = || {
            bits(maze.key_kinds).all(|kind| now.world.keys.contains_key(maze.kind_name(kind as u8)))
        };
        let is_met = match self.level.goal {
            Goal::Exit => on_exit(),
            Goal::Keys => has_keys(),
            Goal::KeysAndExit => on_exit() && has_keys(),
            Goal::None => true,
        };
        is_met && self.level.win.as_ref().is_none_or(|win| self.holds(now, &win.0))
    }

    /// The state after a move, if it is legal.
    pub fn after<'s>(&'s self, now: &Moment<'s>, step: Move) -> Option<Moment<'s>> {
        let (walker, mut way) = (step.walker, step.direction);
        if self.level.gravity.is_some() {
            return self.after_under_gravity(now, way);
        }
        let (mut now, mut ends) =
            self.go(now, walker, way, false).filter(|_| !now.world.is_endless)?;
        let mut seen = Vec::new();
        while !ends && !self.is_won(&now) {
            let carriers =
                |word| self.things(now.walkers[walker]).iter().filter(move |it| it.word == word);
            let carrier =
                carriers("conveyor").chain(carriers("ice")).find(|it| !self.thing_holds(&now, it));
            let Some(carrier) = carrier else { break };
            way = carrier.direction().unwrap_or(way);
            if seen.contains(&(now.clone(), way)) {
                Rc::make_mut(&mut now.world).is_endless = true;
                break;
            }
            seen.push((now.clone(), way));
            let Some(next) = self.go(&now, walker, way, true) else { break };
            (now, ends) = next;
        }
        Some(now)
    }

    /// One cell on, and whether the move ends there whatever the cell holds.
    fn go<'s>(
        &'s self,
        now: &Moment<'s>,
        walker: usize,
        way: Direction,
        slides: bool,
    ) -> Option<(Moment<'s>, bool)> {
        let (from, world) = (now.walkers[walker], &now.world);
        let to = self.beside(from, way)?;
        let arrow = |at| self.has(at, "one_way").and_then(Thing::direction);
        let (is_solid, has_crate) = (self.has(to, "solid").is_some(), world.crates.contains(&to));
        let is_against = arrow(to).is_some_and(|arrow| self.beside(to, arrow) == Some(from));
        if arrow(from).is_some_and(|arrow| arrow != way)
            || is_against
            || (slides && (is_solid || has_crate))
        {
            return None;
        }
        let mut next = now.clone();
        for (at, index, thing) in self.met(from, to) {
            let (is_used, cost) =
                (next.world.used.contains(&(at, index)), thing.number("cost").unwrap_or(1));
            match thing.word {
                "wall" if slides || is_solid || !thing.sides().is_empty() => return None,
                "wall" if world.breaks == self.level.breaks => return None,
                "wall" => Rc::make_mut(&mut next.world).breaks += 1,
                "door" if is_used => {}
                "door" if self.count(&next, thing.name()) < cost => return None,
                "door" if self.is_in(self.level.consumable, thing.name()) => {
                    let world = Rc::make_mut(&mut next.world);
                    *world.keys.get_mut(thing.name()).unwrap() -= cost;
                    if thing.sides().is_empty() {
                        self.open(world, to, thing.name());
                    }
                    world.used.insert((at, index));
                }
                "gate" | "pit" if !is_used && !self.thing_holds(now, thing) => return None,
                "crumble" if is_used => return None,
                "platform" if way == Direction::Down && !thing.has_flag("drop", true) => {
                    _ = self.has(to, "ladder")?
                }
                _ => {}
            }
        }
        if has_crate {
            self.push(now, Rc::make_mut(&mut next.world), to, self.beside(to, way)?)?;
        }
        self.arrive(&mut next, to);
        if is_solid {
            return Some((self.patrolled(next)?, true));
        }
        for (index, _) in self.things(from).iter().enumerate().filter(|it| it.1.word == "crumble") {
            Rc::make_mut(&mut next.world).used.insert((from, index));
        }
        let twin = |word, of: &Thing| {
            self.all(word).find(|it| it.2.name() == of.name() && (word != of.word || it.0 != to))
        };
        let far = self.has(to, "portal").and_then(|it| twin("portal", it));
        let far = far.or_else(|| twin("landing", self.has(to, "teleport")?)).map(|it| it.0);
        far.inspect(|&far| self.arrive(&mut next, far));
        next.walkers[walker] = far.unwrap_or(to);
        if next.world.crates.contains(&next.walkers[walker]) {
            return None;
        }
        if self.has(to, "deadly").is_some() {
            next.walkers[walker] = to;
        }
        let is_dead = self.has(next.walkers[walker], "deadly").is_some();
        let next = self.patrolled(next)?;
        Some((if is_dead { self.first_moment() } else { next }, is_dead))
    }

    fn stands(&self, now: &Moment) -> bool {
        let here = now.walkers[0];
        let Some(below) = self.beside(here, Direction::Down) else { return true };
        let bears = |(at, index, thing): (_, _, &Thing)| match thing.word {
            "door" => {
                self.is_in(self.level.consumable, thing.name())
                    && !now.world.used.contains(&(at, index))
            }
            word => matches!(word, "ladder" | "platform" | "solid"),
        };
        self.has(here, "ladder").is_some()
            || self.met(here, below).into_iter().any(bears)
            || self.go(now, 0, Direction::Down, false).is_none()
    }

    /// The counts after a step, and whether it is a trick, if gravity allows it.
    fn flight_after(&self, now: &Moment, way: Direction) -> Option<(Flight, bool)> {
        let (gravity, mut flight) = (self.level.gravity.as_ref()?, now.flight);
        let is_free = match way {
            Direction::Down => {
                return Some((Flight { may_drift: gravity.drifts, ..DROPPED }, false));
            }
            Direction::Up => self.has(now.walkers[0], "ladder").is_some(),
            _ => std::mem::take(&mut flight.may_drift) || self.stands(now),
        };
        *(if way == Direction::Up { &mut flight.up } else { &mut flight.across }) += 1;
        let covers = |is_trick: bool| {
            gravity.jumps.iter().filter(|jump| jump.is_trick == is_trick).any(|jump| {
                let Reach::Cells { up, across } = jump.reach else { panic!("no physics here") };
                let has_needs = jump.needs.iter().all(|needs| self.holds(now, &needs.0));
                !flight.is_falling && has_needs && flight.up <= up && flight.across <= across
            })
        };
        if is_free || covers(false) {
            return Some((flight, false));
        }
        (covers(true) && self.level.tricks != Tricks::None)
            .then_some((flight, self.level.tricks == Tricks::Possible))
    }

    pub fn is_trick(&self, now: &Moment, way: Direction) -> bool {
        self.flight_after(now, way).is_some_and(|step| step.1)
    }

    fn after_under_gravity<'s>(&'s self, now: &Moment<'s>, way: Direction) -> Option<Moment<'s>> {
        let (flight, to) = (self.flight_after(now, way)?.0, self.beside(now.walkers[0], way)?);
        let (mut next, ends) = self.go(now, 0, way, false)?;
        let is_use = self.has(to, "solid").is_some();
        if ends && !is_use {
            return Some(self.start());
        }
        let has_jumped = !is_use && self.has(to, "portal").or(self.has(to, "teleport")).is_some();
        next.flight = if has_jumped { DROPPED } else { flight };
        if self.stands(&next) {
            next.flight = Flight::default();
        }
        Some(next)
    }

    fn patrolled<'s>(&self, mut now: Moment<'s>) -> Option<Moment<'s>> {
        if self.placed.contains_key("patrol") {
            Rc::make_mut(&mut now.world).steps_are_odd ^= true;
        }
        let columns: Vec<usize> = self.all("patrol").map(|patrol| patrol.0[1]).collect();
        let is_seen =
            now.walkers.iter().chain(&now.world.crates).any(|at| columns.contains(&at[1]));
        (!is_seen || !now.world.steps_are_odd).then_some(now)
    }

    fn open(&self, world: &mut World, at: Position, kind: &str) {
        let door = self.things(at).iter().position(|it| it.is("door") && it.name() == kind);
        if door.is_some_and(|door| world.used.insert((at, door)))
            && self.is_in(self.level.wide_doors, kind)
        {
            let around = Direction::ALL.into_iter().filter_map(|way| self.beside(at, way));
            around.for_each(|next| self.open(world, next, kind));
        }
    }

    fn push(&self, now: &Moment, world: &mut World, from: Position, to: Position) -> Option<()> {
        let mut is_swallowed = false;
        for (at, index, thing) in self.met(from, to) {
            let is_used = now.world.used.contains(&(at, index));
            let is_in_the_way = match thing.word {
                "crumble" => is_used || thing.has_flag("crates", false),
                _ if is_used || thing.word == "crate" => false,
                _ if thing.has_flag("crates", false) => true,
                "wall" | "solid" => true,
                "gate" => !self.thing_holds(now, thing),
                "door" => {
                    self.is_in(self.level.consumable, thing.name())
                        || self.count(now, thing.name()) < thing.number("cost").unwrap_or(1)
                }
                _ => false,
            };
            if is_in_the_way {
                return None;
            }
            is_swallowed |= thing.word == "pit" && world.used.insert((to, index));
        }
        world.crates.remove(&from);
        world.crates.extend((!is_swallowed).then_some(to));
        (!now.world.crates.contains(&to) && !now.walkers.contains(&to)).then_some(())
    }

    fn arrive<'s>(&'s self, now: &mut Moment<'s>, at: Position) {
        // Where nothing can count keys, noting each tile would only multiply the states.
        let may_count = self.level.maze.has_things() || self.level.conditions().next().is_some();
        for (index, thing) in self.things(at).iter().enumerate() {
            if thing.word == "key" && !may_count && !self.is_in(self.level.consumable, thing.name())
            {
                if !now.world.keys.contains_key(thing.name()) {
                    Rc::make_mut(&mut now.world).keys.insert(thing.name(), 1);
                }
            } else if matches!(thing.word, "key" | "switch")
                && !now.world.used.contains(&(at, index))
            {
                let world = Rc::make_mut(&mut now.world);
                if thing.word == "key" {
                    *world.keys.entry(thing.name()).or_default() +=
                        thing.number("count").unwrap_or(1);
                }
                world.used.extend(
                    (thing.word == "key" || thing.has_flag("once", true)).then_some((at, index)),
                );
                world.switches.retain(|name| !thing.names("off").iter().any(|off| off == name));
                world.switches.extend(thing.names("on").iter().map(String::as_str));
                world.switches =
                    &world.switches ^ &thing.names("toggle").iter().map(String::as_str).collect();
            }
        }
    }

    /// Where a route ends, if all its moves are legal and none comes after a win.
    pub fn replay(&self, route: &Route) -> Option<Moment<'_>> {
        route.moves().try_fold(self.start(), |now, step| {
            self.after(&now, step).filter(|_| !self.is_won(&now))
        })
    }

    pub fn wins_by(&self, route: &Route) -> bool {
        self.replay(route).is_some_and(|end| self.is_won(&end))
    }

    /// Breadth-first search over every state, or without tricks up to the first win.
    pub fn plays(&self, stops_at_a_win: bool) -> Plays<'_> {
        self.plays_within(stops_at_a_win, usize::MAX).unwrap()
    }

    /// `None` if there are more states than this.
    pub fn plays_within(&self, stops_at_a_win: bool, most: usize) -> Option<Plays<'_>> {
        let (mut states, mut sources) = (vec![(self.start(), 0)], vec![Vec::new()]);
        let (mut numbers, mut won) = (FxHashMap::from_iter([(self.start(), 0)]), Vec::new());
        let mut next = 0;
        while let Some((state, steps)) =
            states.get(next).filter(|_| !stops_at_a_win || won.is_empty()).cloned()
        {
            let movers = if self.is_won(&state) { 0 } else { state.walkers.len() };
            won.extend((movers == 0).then_some(next));
            let moves =
                (0..movers).flat_map(|walker| Direction::ALL.map(|way| Move::new(walker, way)));
            for (after, way) in moves.filter_map(|it| Some((self.after(&state, it)?, it.direction)))
            {
                let is_trick = self.is_trick(&state, way);
                if is_trick && stops_at_a_win {
                    continue;
                }
                let number = *numbers.entry(after).or_insert_with_key(|after| {
                    states.push((after.clone(), steps + 1));
                    sources.push(Vec::new());
                    states.len() - 1
                });
                sources[number].extend((!stops_at_a_win && !is_trick).then_some(next));
            }
            next += 1;
            if states.len() > most {
                return None;
            }
        }
        let (mut win, mut winnable) =
            (won.first().map(|&state| states[state].1), vec![false; states.len()]);
        while let Some(state) = won.pop() {
            if !std::mem::replace(&mut winnable[state], true) {
                won.extend(&sources[state]);
            }
        }
        if self.level.gravity.is_some() && !stops_at_a_win {
            win = self.plays(true).win;
        }
        let loss =
            winnable.iter().position(|&is| !is).filter(|&lost| lost > 0).map(|lost| states[lost].1);
        let states = states.into_iter().map(|state| state.0).zip(winnable).collect();
        Some(Plays { win, loss, states })
    }
}

/// The fewest steps that win the level, or `None` if it cannot be won.
pub(crate) fn fewest_steps(level: &Level) -> Option<u64> {
    Oracle::new(level).plays(true).win
}

pub(crate) struct Plays<'a> {
    /// The steps of a shortest winning route, and of a shortest losing one in a winnable level.
    pub win: Option<u64>,
    pub loss: Option<u64>,
    /// Each with whether it can be won.
    pub states: Vec<(Moment<'a>, bool)>,
}

impl<'a> Plays<'a> {
    pub fn lost_states(&self) -> impl Iterator<Item = &Moment<'a>> {
        self.states.iter().filter(|state| !state.1).map(|state| &state.0)
    }
}
