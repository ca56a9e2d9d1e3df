//! Reading mazes from text.

mod clean;

use std::str::FromStr;

use crate::{Error, Maze};

impl FromStr for Maze {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        clean::read(text.as_bytes()).map(|(maze, _)| maze).ok_or_else(|| Error::new("not a maze"))
    }
}
