//! The textbook search, recorded so that a page can show it spreading.
//!
//! It is breadth-first search over whole states. Those that differ only in the walker's cell make
//! a layer.

use std::ops::ControlFlow;

use crate::base::Budget;
use crate::base::Stop;
use crate::game::Game;
use crate::maze::Cell;
use crate::prove::spaces::Steps;
use crate::search::explore;
use crate::task::State;

const MAX_CELLS: usize = 4096;
const MAX_LAYERS: usize = 64;
/// Enough for all the states of those, unless slides are very long.
const MAX_WORK: u64 = 1 << 27;

pub(super) struct Layer {
    /// With the walker off the maze.
    pub state: State,
    /// The steps after which the search first gets to each cell, in that order.
    pub found: Vec<(u32, Cell)>,
    /// Where the search meets its goal, if it does so in this layer.
    pub goal: Option<Cell>,
}

/// What the states of one layer have in common.
pub(super) fn layer_of(game: &Game, state: &State) -> State {
    let mut state = state.clone();
    game.place(&mut state, 0, 0);
    state
}

/// The layers in the order that the search finds them, up to the depth of the first goal.
///
/// # Errors
/// Why the search is too much to watch, as the end of a sentence, or `None` if the time ran out.
pub(super) fn search_layers(
    game: &Game,
    is_goal: impl Fn(&State) -> bool,
    budget: &mut Budget,
) -> Result<Vec<Layer>, Option<String>> {
    let maze = &game.level.maze;
    if maze.rows() * maze.columns() > MAX_CELLS {
        return Err(Some(format!("of up to {MAX_CELLS} cells")));
    } else if maze.starts.len() > 1 {
        return Err(Some("with one walker".to_owned()));
    } else if game.poses.is_some() {
        return Err(Some("with no gravity".to_owned()));
    }
    let (mut layers, mut depths, mut number) = (Vec::<Layer>::new(), vec![0], 0);
    let mut last_depth = u32::MAX;
    let note = |_: &Steps, state: &State, successors: &[u32], _: &mut Budget| {
        let depth = depths[number];
        if depth > last_depth || layers.len() > MAX_LAYERS {
            return Ok(ControlFlow::Break(()));
        }
        let known =
            successors.iter().fold(depths.len(), |known, &next| known.max(next as usize + 1));
        depths.resize(known, depth + 1);
        number += 1;
        let (cell, common) = (game.counters.walker(state, 0), layer_of(game, state));
        let index = layers.iter().position(|layer| layer.state == common).unwrap_or_else(|| {
            layers.push(Layer { state: common, found: Vec::new(), goal: None });
            layers.len() - 1
        });
        layers[index].found.push((depth, cell));
        if last_depth == u32::MAX && is_goal(state) {
            (last_depth, layers[index].goal) = (depth, Some(cell));
        }
        Ok(ControlFlow::Continue(()))
    };
    let search = |budget: &mut Budget| explore(&mut Steps::new(game), &game.start, note, budget);
    match budget.rationed(MAX_WORK, search) {
        Err(Stop::TIME) => Err(None),
        Err(_) => Err(Some("with shorter slides".to_owned())),
        Ok(_) if layers.len() > MAX_LAYERS => Err(Some(format!("with up to {MAX_LAYERS} layers"))),
        Ok(_) => Ok(layers),
    }
}
