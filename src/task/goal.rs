//! When play ends.

use std::fmt;
use std::str::FromStr;

use crate::base::Error;

/// When play ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Any walker stands on an exit.
    Exit,
    /// A key of every kind that lies in the maze has been picked up, or was held at the start.
    Keys,
    /// Both at once.
    KeysAndExit,
    /// Nothing but the condition of [`Rules::win`](crate::Rules::win).
    None,
}

impl Goal {
    pub(crate) fn needs_exit(self) -> bool {
        matches!(self, Self::Exit | Self::KeysAndExit)
    }

    pub(crate) fn require_an_end(self, has_win: bool) -> Result<(), Error> {
        if self == Self::None && !has_win {
            return Err(Error::new("the goal `none` needs a `win` condition")
                .with_help("without one, every level is won before the first move"));
        }
        Ok(())
    }

    pub(crate) fn needs_keys(self) -> bool {
        matches!(self, Self::Keys | Self::KeysAndExit)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Exit => "exit",
            Self::Keys => "keys",
            Self::KeysAndExit => "keys-and-exit",
            Self::None => "none",
        })
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut goals = [Self::Exit, Self::Keys, Self::KeysAndExit, Self::None].into_iter();
        goals.find(|goal| goal.to_string() == name).ok_or_else(|| {
            Error::new(format!("unknown goal {name:?}"))
                .with_help("the goals are `exit`, `keys`, `keys-and-exit` and `none`")
        })
    }
}
