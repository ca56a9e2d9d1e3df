//! The engines that prove things of any task. `docs/design.md` says what each is for.

mod answer;
mod collecting;
pub(crate) mod general;
pub(crate) mod guided;
pub(crate) mod job;
pub(crate) mod landmarks;
pub(crate) mod layered;
pub(crate) mod loss;
pub(crate) mod portfolio;
pub(crate) mod poses;
pub(crate) mod race;
pub(crate) mod real_routes;
pub(crate) mod sokoban;
pub(crate) mod spaces;
mod tour;
pub(crate) mod traps;
pub(crate) mod zones;

pub use answer::{Answer, Unknown};
