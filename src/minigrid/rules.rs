//! What each action does, as in `MiniGridEnv.step`, and when it meets an objective.
//!
//! Actions that no shortest plan needs are left out: those that lose, those that change nothing
//! (`done` stands for them all), and shutting a door that no objective wants opened.

use super::estimate::Estimate;
use super::state::*;
use super::world::{Cell, EMPTY, Kind, LAVA, Objective, Place, Verb, WALL, World};
use crate::base::{Budget, Stop};
use crate::search::Space;
use Action::*;

/// As a number, each is MiniGrid's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Left,
    Right,
    Forward,
    Pickup,
    Drop,
    Toggle,
    Done,
}

pub(super) struct Game<'a> {
    world: &'a World,
    estimate: Estimate<'a>,
    /// The items that an objective wants faced, and whose old cells therefore matter.
    watched: Vec<usize>,
    next: State,
}

impl<'a> Game<'a> {
    pub fn new(world: &'a World, budget: &mut Budget) -> Result<Self, Stop> {
        let is_watched =
            |&at: &_| world.wanting(Verb::Face, at) != 0 && !world.things[at].is_door();
        let watched = (0..world.things.len()).filter(is_watched).collect();
        let estimate = Estimate::new(world, budget)?;
        Ok(Self { world, estimate, watched, next: State::start(world) })
    }

    fn thing_at(&self, state: &State, cell: Cell) -> Option<usize> {
        (0..self.world.things.len()).find(|&at| {
            let field = state.thing(at);
            field & CELL_BITS == cell && (field == cell || self.world.things[at].is_door())
        })
    }

    /// Takes an action in `next`, facing that cell and thing. `None` if it is left out.
    fn act(&mut self, action: Action, ahead: Cell, thing: Option<usize>) -> Option<()> {
        let Self { world, watched, next, .. } = self;
        let (things, held) = (&world.things, next.held());
        let gone = |item| if watched.contains(&item) { ahead | REMEMBERED } else { NOWHERE };
        match action {
            Left => next.set(HEADING, (next.get(HEADING) + 3) % 4),
            Right => next.set(HEADING, (next.get(HEADING) + 1) % 4),
            Forward => {
                let is_clear = thing.is_none_or(|thing| next.thing(thing) & OPEN != 0);
                (is_clear && world.ground(ahead) != WALL).then_some(())?;
                next.set(CELL, ahead);
            }
            Pickup => {
                let item = thing.filter(|&thing| held.is_none() && !things[thing].is_door())?;
                next.set(HELD, item as u16);
                next.set(THINGS + item, gone(item));
            }
            Drop => {
                let item = held.filter(|_| thing.is_none() && world.ground(ahead) == EMPTY)?;
                next.set(HELD, NOWHERE);
                next.set(THINGS + item, ahead);
                for &item in watched.iter() {
                    if next.thing(item) & REMEMBERED != 0 {
                        next.set(THINGS + item, NOWHERE);
                    }
                }
            }
            Toggle if things[thing?].kind == Kind::Box => {
                let opened = thing?;
                next.set(THINGS + opened, gone(opened));
                if let Some(item) = things.iter().position(|it| it.place == Place::Inside(opened)) {
                    next.set(THINGS + item, ahead);
                }
            }
            Toggle => {
                let door = thing.filter(|&thing| things[thing].is_door())?;
                let (field, colour) = (next.thing(door), &things[door].colour);
                let fits = |it: usize| things[it].kind == Kind::Key && things[it].colour == *colour;
                (field & OPEN == 0 || world.wanting(Verb::Open, door) != 0).then_some(())?;
                if field & LOCKED == 0 {
                    next.set(THINGS + door, field ^ OPEN);
                } else if held.is_some_and(fits) {
                    next.set(THINGS + door, ahead | OPEN);
                }
            }
            Done => {}
        }
        Some(())
    }

    /// Notes in `next` what the action just taken has met. `None` if it loses.
    fn judge(&mut self, action: Action, thing: Option<usize>) -> Option<()> {
        let Self { world, next, .. } = self;
        let is_among = |things: &[u16]| thing.is_some_and(|at| things.contains(&(at as u16)));
        let meets = |Objective { verb, targets, .. }: &Objective| match verb {
            Verb::Enter => action == Forward && targets.contains(&next.get(CELL)),
            Verb::StopAt => action == Done && targets.contains(&next.get(CELL)),
            Verb::Face => world.ahead(next.get(CELL), next.get(HEADING)).is_some_and(|ahead| {
                targets.iter().any(|&target| next.thing(target.into()) & CELL_BITS == ahead)
            }),
            Verb::PickUp => action == Pickup && is_among(targets),
            Verb::Open => {
                let is_open = thing.is_some_and(|door| next.thing(door) & OPEN != 0);
                action == Toggle && is_open && is_among(targets)
            }
        };
        let mut met = next.get(MET);
        let at_first = world.current(met);
        for (at, objective) in world.objectives.iter().enumerate() {
            if world.current(met) >> at & 1 == 1 && meets(objective) {
                met |= 1 << at;
            } else if at_first >> at & 1 == 1
                && (action == Pickup && is_among(&objective.no_pickup)
                    || action == Toggle && is_among(&objective.no_toggle))
            {
                return None;
            }
        }
        next.set(MET, met);
        // BabyAI rewards a step that ends the mission, even onto lava.
        let is_burnt = action == Forward && world.ground(next.get(CELL)) == LAVA;
        (!is_burnt || world.current(met) == 0).then_some(())
    }
}

impl Space for Game<'_> {
    type State = State;
    type Move = Action;

    fn is_won(&self, state: &State) -> bool {
        state.get(MET).count_ones() as usize == self.world.objectives.len()
    }

    fn moves(
        &mut self,
        state: &State,
        budget: &mut Budget,
        mut visit: impl FnMut(Action, u32, &State, &mut Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        // MiniGrid fails on any action of an agent that faces out of the grid.
        let Some(ahead) = self.world.ahead(state.get(CELL), state.get(HEADING)) else {
            return Ok(());
        };
        let thing = self.thing_at(state, ahead);
        self.next.as_mut().copy_from_slice(state.as_ref());
        for action in [Left, Right, Forward, Pickup, Drop, Toggle, Done] {
            if self.act(action, ahead, thing).is_some() {
                if self.judge(action, thing).is_some() && self.next.as_ref() != state.as_ref() {
                    visit(action, 1, &self.next, budget)?;
                }
                self.next.as_mut().copy_from_slice(state.as_ref());
            }
        }
        Ok(())
    }

    fn estimate(&mut self, state: &State) -> Option<u32> {
        self.estimate.of(state)
    }
}
