//! A level as a planner would write it: places, the arcs between them, counters, and operators.
//!
//! Provers see only this. [`Task::step`] is the definition of play, and every shortcut rests on
//! [`Facts`] that are derived from the operators, never declared.

mod any_move;
mod arcs;
mod builder;
pub(crate) mod code;
mod counters;
mod crates;
mod event;
mod facts;
mod formula;
mod goal;
mod key_task;
mod lowering;
mod operator;
mod passages;
mod poses;
mod queries;
mod route;
mod slides;
mod stack;
mod state;
mod step;

pub(crate) use any_move::AnyMove;
pub use arcs::Direction;
pub(crate) use arcs::{Arcs, Cell, EVERY_WAY, NOWHERE, Ways};
pub(crate) use builder::Builder;
pub(crate) use code::{Code, Kind, Kinds, bits};
pub(crate) use counters::{CounterId, Counters, Sort};
pub(crate) use event::Event;
use facts::Facts;
pub(crate) use formula::{Formula, Test};
pub use goal::Goal;
pub(crate) use key_task::{KeyTask, WideDoors};
pub(crate) use operator::{Bar, Carry, Cost, Effect, Guard, Operator, Sensor, Told, Until};
pub(crate) use passages::{Arc, Passage, Passages};
pub(crate) use poses::{AT_REST, Clearance, FREE, Forecast, Permits, Pose, Poses, Turn};
pub(crate) use queries::Requirement;
pub use route::{Move, Route};
pub(crate) use stack::Role;
use stack::{Piece, Stack};
pub(crate) use state::{Field, State};
pub(crate) use step::{Fault, Play};

/// In `stack_numbers`: the number is in `large_stack_numbers`.
const LARGE: u8 = u8::MAX;

#[derive(Default)]
pub(crate) struct Task {
    pub arcs: Arcs,
    /// With these, `arcs` only says how many places there are.
    pub passages: Option<Passages>,
    /// With these there is one walker, and the facts are those of an opaque task.
    pub poses: Option<Poses>,
    /// The kind that every trick asks for. It is held from the start, and shut to forbid them.
    pub tricks: Option<CounterId>,
    pub counters: Counters,
    pub start: State,
    /// To win, a walker must be on an exit if `needs_exit`, a key of each `wanted` kind must have
    /// been taken, and `win` must hold.
    pub needs_exit: bool,
    pub wanted: Vec<CounterId>,
    pub win: Option<Formula<CounterId>>,
    pub breaks: u64,
    pub breaks_used: Field,
    /// In order, as are the other lists of cells.
    pub exits: Vec<Cell>,
    pub keys: Vec<Cell>,
    pub facts: Facts,
    operators: Vec<Operator>,
    /// Every cell that is not bare floor, wall or border.
    furnished: Vec<u32>,
    /// Set once a slide is known never to end.
    is_looping: Field,
    walkers_on_exits: Field,
    /// The bits that say what has been taken, opened or filled.
    usable: State,
    /// The operators that have a hook, each with its cell.
    hooks: Vec<(usize, Cell)>,
    /// By cell: its place in `stacks`. A byte each keeps a huge level quick to compile.
    stack_numbers: Vec<u8>,
    large_stack_numbers: Vec<u32>,
    stacks: Vec<Stack>,
    pieces: Vec<Piece>,
    /// By cell and way, unless empty: see [`Task::further_on`].
    slides: Vec<u32>,
}
