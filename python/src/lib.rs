//! `keymaze._native`: the library, for the Python source in `package/` to call.
//!
//! That source checks the arguments and owns every public class. This side reads mazes, runs
//! searches without the GIL, and hands back dicts with the fields of the command's JSON.

mod batch;
mod distances;
mod error;
mod fix;
mod game;
mod generate;
mod input;
mod interrupt;
mod job;
mod legend;
mod maps;
mod minigrid;
mod outcome;
mod picture;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::Records, distances::Table, distances::distances, fix::fix, fix::shuffle,
        generate::generate, job::Job, legend::Legend, picture::Drawing,
    };

    #[pymodule_export]
    use crate::game::{GameTable, check_game, game_table, solve_game};

    #[pymodule_export]
    use crate::maps::{Map, draft_legend, join_maps, open_maps};

    #[pymodule_export]
    use crate::minigrid::minigrid_plans;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const MAX_BYTES: usize = keymaze::Reader::MAX_BYTES;

    /// The bytes in a size such as `512M`, or 0 if it is none.
    #[pyfunction]
    fn size(text: &str) -> u64 {
        keymaze::front::options::size(text).unwrap_or(0)
    }
}
