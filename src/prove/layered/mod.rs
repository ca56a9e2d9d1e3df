//! Searches that go step by step, as the textbook's does, and at its speed.
//!
//! A state is split into the first walker's cell and a [layer](layers), which is all the rest.
//! [`BreadthFirst`] is exact under any rules, and is what every other engine is measured against.
//! [`astar`] adds a bound, for a few kept keys among arrows and portals.

pub(crate) mod astar;
mod backward;
mod breadth_first;
mod layers;
mod rare_keys;
#[cfg(test)]
mod tests;

pub(crate) use breadth_first::BreadthFirst;
