//! The choices that a maze's tiles leave open.

use super::Question;
use super::gravity::Gravity;
use crate::{Condition, Goal, Position};

/// What is made of the moves that a player may make, and is never expected to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tricks {
    /// No win may rest on one, but a play that loses may.
    #[default]
    Possible,
    /// They are plain moves.
    Expected,
    /// They are forbidden.
    None,
}

impl std::str::FromStr for Tricks {
    type Err = crate::base::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "possible" => Ok(Self::Possible),
            "expected" => Ok(Self::Expected),
            "none" => Ok(Self::None),
            _ => Err(Self::Err::new(format!("unknown choice {name:?} for tricks"))
                .with_help("the choices are `possible`, `expected` and `none`")),
        }
    }
}

/// The choices that a maze's tiles leave open. Kinds of key go by name.
///
/// ```
/// use keymaze::{Goal, Rules};
/// let rules = Rules::new().goal(Goal::KeysAndExit).consumable(["a"]).hold(["a", "a"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub(crate) goal: Option<Goal>,
    pub(crate) win: Option<Condition>,
    pub(crate) start: Option<Position>,
    pub(crate) exits: Option<Vec<Position>>,
    /// Each switch of a legend, and whether it starts on.
    pub(crate) switches: Vec<(String, bool)>,
    pub(crate) plates: Vec<String>,
    /// The colours that a legend gives to names.
    pub(crate) colours: Vec<(String, [u8; 3])>,
    pub(crate) breaks: Option<u64>,
    pub(crate) minimises_breaks: bool,
    pub(crate) question: Option<Question>,
    pub(crate) tricks: Tricks,
    pub(crate) gravity: Option<Gravity>,
    pub(crate) split_start: bool,
    pub(crate) consumable: Option<Selection>,
    pub(super) wide_doors: Option<Vec<String>>,
    pub(crate) hold: Vec<String>,
    pub(crate) fixed: Vec<String>,
    /// The kinds in `consumable` come from a legend, which serves mazes that lack some of them.
    pub(super) consumable_is_inherited: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    All,
    Named(Vec<String>),
}

fn names(kinds: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    kinds.into_iter().map(Into::into).collect()
}

impl Rules {
    /// The rules of the plain puzzle: keys are kept for good, and walls hold.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the goal. Without one it is [`Goal::Exit`], or [`Goal::Keys`] for a maze that has
    /// walkers (`@`) and no exit.
    #[must_use]
    pub fn goal(mut self, goal: Goal) -> Self {
        self.goal = Some(goal);
        self
    }

    /// Sets what must hold, as well as the goal, for play to end.
    #[must_use]
    pub fn win(mut self, condition: Condition) -> Self {
        self.win = Some(condition);
        self
    }

    /// Sets the only start, in place of the maze's own. A [`Reader`](crate::Reader) then needs none.
    #[must_use]
    pub fn start(mut self, start: Position) -> Self {
        self.start = Some(start);
        self
    }

    /// Sets the exits, in place of the maze's own. A locked one stays as a door.
    #[must_use]
    pub fn exits(mut self, exits: impl IntoIterator<Item = Position>) -> Self {
        self.exits = Some(exits.into_iter().collect());
        self
    }

    /// Lets up to this many steps land on a wall.
    #[must_use]
    pub fn breaks(mut self, breaks: u64) -> Self {
        (self.breaks, self.minimises_breaks) = (Some(breaks), false);
        self
    }

    /// Allows the least number of breaks that lets the level be won. [`solve`](crate::solve) and
    /// [`check`](crate::check) find that number first; [`verify`](crate::verify) and
    /// [`distances`](crate::distances) allow any.
    #[must_use]
    pub fn fewest_breaks(self) -> Self {
        Self { minimises_breaks: true, ..self.breaks(u64::MAX) }
    }

    /// Walls up the start and its four neighbours, and puts a walker on each diagonal.
    #[must_use]
    pub fn split_start(mut self, split: bool) -> Self {
        self.split_start = split;
        self
    }

    /// Sets the kinds whose keys are spent on the doors that they open.
    #[must_use]
    pub fn consumable(mut self, kinds: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.consumable = Some(Selection::Named(names(kinds)));
        self.consumable_is_inherited = false;
        self
    }

    /// Makes every kind consumable.
    #[must_use]
    pub fn all_consumable(mut self) -> Self {
        self.consumable = Some(Selection::All);
        self
    }

    /// Sets the kinds whose door tiles, where they share a side, open as one.
    #[must_use]
    pub fn wide_doors(mut self, kinds: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.wide_doors = Some(names(kinds));
        self
    }

    /// Sets kinds whose keys a [shuffle](crate::shuffle()) leaves where they are, besides a legend's.
    #[must_use]
    pub fn fixed(mut self, kinds: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.fixed = names(kinds);
        self
    }

    /// Sets the keys held at the start. Repeating a consumable kind gives several.
    #[must_use]
    pub fn hold(mut self, kinds: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.hold = names(kinds);
        self
    }

    /// Sets what is made of the tricks of a room graph or a side view.
    #[must_use]
    pub fn tricks(mut self, tricks: Tricks) -> Self {
        self.tricks = tricks;
        self
    }

    /// Fills what these rules leave open from those of a legend or a puzzle.
    pub(crate) fn or(mut self, defaults: &Self) -> Self {
        self.goal = self.goal.or(defaults.goal);
        self.win = self.win.or_else(|| defaults.win.clone());
        self.start = self.start.or(defaults.start);
        self.exits = self.exits.or_else(|| defaults.exits.clone());
        self.switches.clone_from(&defaults.switches);
        self.plates.clone_from(&defaults.plates);
        self.fixed.extend_from_slice(&defaults.fixed);
        self.colours.clone_from(&defaults.colours);
        self.gravity.clone_from(&defaults.gravity);
        self.breaks = self.breaks.or(defaults.breaks);
        self.wide_doors = self.wide_doors.or_else(|| defaults.wide_doors.clone());
        if self.consumable.is_none() {
            self.consumable = defaults.consumable.clone();
            self.consumable_is_inherited = true;
        }
        self
    }
}

impl Selection {
    pub(crate) fn has(&self, name: &str) -> bool {
        !matches!(self, Self::Named(names) if names.iter().all(|other| other != name))
    }
}
