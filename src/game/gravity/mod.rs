//! Side views. What a walker has done since it last stood compiles to a table of poses.

mod physics;
#[cfg(test)]
mod tests;

use indexmap::IndexSet;
pub(crate) use physics::Physics;
use rustc_hash::FxBuildHasher;

use super::compiler::Compiler;
use super::options::Tricks;
use crate::base::{Budget, Stop};
use crate::maze::Condition;
use crate::task::{Clearance, Direction, FREE, Formula, Permits, Pose, Poses, Turn};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Gravity {
    pub jumps: Vec<Jump>,
    pub drifts: bool,
    /// A step out of the bottom row is refused, and not deadly.
    pub is_closed: bool,
    pub height: usize,
    pub physics: Option<Physics>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Jump {
    pub reach: Reach,
    pub needs: Option<Condition>,
    pub is_trick: bool,
}

/// A legend's numbers are finite.
impl Eq for Jump {}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reach {
    Cells {
        up: i32,
        across: i32,
    },
    /// At take-off, in cells a second. The physics makes both plain moves and tricks of it.
    Speed(f64),
}

/// What a walker has done since it last stood.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Flight {
    /// Below 0 if it has fallen past where it stood.
    up: i32,
    across: i32,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Phase {
    #[default]
    Rising,
    /// It went up, and then only this way. Only a physics tells that apart, and the next.
    Heading(Direction),
    Falling,
    /// It no longer matters from where. `across` counts the steps since the last one down.
    Plunging,
    /// It was put in the air, and has made no step.
    Dropped,
}

impl Gravity {
    /// Each takes up to two of the [`Permits`].
    pub const MOST_NEEDS: usize = 30;
    /// For a jump, either way, and for a walker's height.
    pub const MOST_CELLS: i32 = 255;

    /// The same with each plain jump so many cells higher and longer.
    pub fn stronger(&self, higher: i32, longer: i32) -> Self {
        let mut gravity = self.clone();
        if gravity.jumps.iter().all(|jump| jump.is_trick || jump.needs.is_some()) {
            let reach = Reach::Cells { up: 0, across: 1 };
            gravity.jumps.push(Jump { reach, needs: None, is_trick: false });
        }
        for jump in gravity.jumps.iter_mut().filter(|jump| !jump.is_trick) {
            match (&mut jump.reach, &self.physics) {
                (Reach::Cells { up, across }, _) => {
                    (*up, *across) = (*up + higher, *across + longer)
                }
                (Reach::Speed(speed), Some(physics)) => {
                    *speed = physics.speed_for(physics.peak(*speed) + f64::from(higher));
                }
                (Reach::Speed(_), None) => {}
            }
        }
        gravity
    }

    fn after(&self, flight: Flight, way: Direction) -> Flight {
        let Flight { up, across, phase } = flight;
        let has_physics = self.physics.is_some();
        let phase = match (way, phase) {
            (Direction::Down, _)
                if !has_physics || phase == Phase::Plunging || up <= -physics::DEEP =>
            {
                return Flight { phase: Phase::Plunging, ..Flight::default() };
            }
            (Direction::Down, _) | (_, Phase::Dropped) => Phase::Falling,
            (Direction::Left | Direction::Right, Phase::Rising) if has_physics && across == 0 => {
                Phase::Heading(way)
            }
            (_, Phase::Heading(heading)) if heading != way => Phase::Rising,
            _ => phase,
        };
        let [higher, further] = [[1, 0], [-1, 0], [0, 1], [0, 1]][way as usize];
        Flight { up: up + higher, across: across + further, phase }
    }

    /// `permits` has two for each jump: for its plain moves, and for its tricks.
    fn turn(
        &self,
        flight: Flight,
        way: Direction,
        permits: &[[Permits; 2]],
        stride: isize,
    ) -> Turn {
        let (next, mut turn) = (self.after(flight, way), Turn::default());
        let is_rising = matches!(flight.phase, Phase::Rising | Phase::Heading(_));
        let may_drift = self.drifts && (flight.phase, flight.across) == (Phase::Plunging, 0);
        if way == Direction::Down
            || (way != Direction::Up && (flight == Flight::default() || may_drift))
        {
            return Turn { permits: FREE, ..turn };
        }
        turn.refusal = match (is_rising, way) {
            (true, _) => "goes further than any jump does",
            (false, Direction::Up) => "goes up while falling",
            (false, _) => "goes further across than a fall allows",
        };
        for (jump, &[plain, trick]) in self.jumps.iter().zip(permits) {
            match (jump.reach, &self.physics) {
                (Reach::Cells { up, across }, _)
                    if is_rising && next.up <= up && next.across <= across =>
                {
                    turn.permits |= if jump.is_trick { trick } else { plain };
                }
                (Reach::Speed(speed), Some(physics)) if is_rising || way != Direction::Up => {
                    turn.permits |= if physics.might(speed, next) { trick } else { 0 };
                    let offset = |[up, ahead]: [i32; 2]| {
                        let side = if way == Direction::Left { -1 } else { 1 };
                        side * ahead as isize - stride * up as isize
                    };
                    for sweep in physics.sweeps(speed, next).into_iter().filter(|_| !jump.is_trick)
                    {
                        let bare = sweep.bare.into_iter().map(offset).collect();
                        turn.clearances.push(Clearance {
                            permit: plain,
                            bare,
                            ground: sweep.ground.map(offset),
                        });
                    }
                }
                _ => {}
            }
        }
        turn
    }

    pub(super) fn compile(
        &self,
        tricks: Tricks,
        compiler: &mut Compiler,
        budget: &mut Budget,
    ) -> Result<Poses, Stop> {
        let mut conditions = IndexSet::<_, FxBuildHasher>::from_iter([Formula::And(Vec::new())]);
        let mut permits = Vec::new();
        for jump in &self.jumps {
            let needs = Vec::from_iter(jump.needs.iter().map(|needs| compiler.condition(needs)));
            let mut permit = |mut parts: Vec<_>| {
                let condition =
                    if parts.len() == 1 { parts.remove(0) } else { Formula::And(parts) };
                1 << conditions.insert_full(condition).0
            };
            let has_tricks = jump.is_trick || matches!(jump.reach, Reach::Speed(_));
            let trick = match tricks {
                Tricks::Possible if has_tricks => {
                    permit([needs.clone(), vec![compiler.trick()]].concat())
                }
                Tricks::Expected => permit(needs.clone()),
                _ => 0,
            };
            permits.push([if jump.is_trick { 0 } else { permit(needs) }, trick]);
        }
        let dropped = Flight { phase: Phase::Dropped, ..Flight::default() };
        let mut flights = IndexSet::<_, FxBuildHasher>::from_iter([Flight::default(), dropped]);
        let (mut turns, stride) = (Vec::new(), compiler.maze().stride() as isize);
        while let Some(&flight) = flights.get_index(turns.len()) {
            budget.work(16 + 8 * self.jumps.len())?;
            let row = Direction::ALL.map(|way| {
                let mut turn = self.turn(flight, way, &permits, stride);
                // A ladder allows a step up that no jump does.
                if turn.permits != 0 || !turn.clearances.is_empty() || turns.is_empty() {
                    turn.to = flights.insert_full(self.after(flight, way)).0 as Pose;
                }
                turn
            });
            let bare = row.iter().flat_map(|turn| &turn.clearances).map(|it| it.bare.len());
            budget.take(bare.sum::<usize>() * size_of::<isize>())?;
            budget.push(&mut turns, row)?;
        }
        let (field, conditions) =
            (compiler.builder.field(turns.len() as u64), conditions.into_iter().collect());
        Ok(Poses {
            field,
            turns,
            conditions,
            dropped: 1,
            height: self.height,
            is_helpful: Vec::new(),
        })
    }
}
