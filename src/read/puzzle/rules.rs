//! The rules that follow from a puzzle's statement and from the figures in its input.

use super::statement::{Breaks, Layout, Statement, role};
use crate::game::Question;
use crate::read::START;
use crate::task::Formula;
use crate::{Condition, Error, Goal, Maze, Place, Puzzle, Rules};

/// What an input says besides its maze.
#[derive(Default)]
pub(in crate::read) struct Stated {
    /// The number of breaks, or the deadline.
    pub figure: Option<(i128, Place)>,
    /// The letters of the keys in hand.
    pub held: String,
}

impl Statement {
    /// The user's own rules come first, wherever the puzzle's question still makes sense with them.
    /// Only their `goal` replaces the puzzle's; exits and a condition add to it.
    pub(in crate::read) fn rules(
        &self,
        own: &Rules,
        of_legend: &Rules,
        maze: &Maze,
        stated: Stated,
    ) -> Result<Rules, Error> {
        let figure = |name, help| match stated.figure {
            Some((..0, place)) => {
                Err(Error::new(format!("the {name} is negative")).with_place(place))
            }
            Some((figure, _)) => Ok(figure.try_into().unwrap_or(u64::MAX)),
            None => {
                Err(Error::new(format!("the {name} is missing")).with_help(help).with_place(START))
            }
        };
        if self.starts_outside && *own != Rules::new().hold(&own.hold) {
            return Err(Error::new(format!("{self} asks what is in reach under its own rules"))
                .with_help("leave out the options that change them"));
        }
        if own.start.is_none() {
            self.check_starts(maze)?;
        }
        let mut rules = match (self.breaks, own.breaks) {
            (Breaks::Fewest, Some(_)) if !own.minimises_breaks => {
                return Err(Error::new(format!("{self} asks for the fewest breaks"))
                    .with_help("leave out --breaks"));
            }
            (_, Some(_)) => own.clone(),
            (Breaks::Fewest, _) => own.clone().fewest_breaks(),
            (Breaks::Fixed(breaks), _) => own.clone().breaks(breaks as u64),
            (Breaks::Given(_), _) => {
                let help = match self.layout {
                    Layout::Json => "put k after the JSON grid, or give --breaks",
                    _ => "begin with the header `N M K`, or give --breaks",
                };
                own.clone().breaks(figure("number of breaks", help)?)
            }
        };
        let deadline =
            self.has_deadline.then(|| figure("deadline", "begin with the header `N M T`"));
        rules.question = Some(Question { deadline: deadline.transpose()?, ..self.question });
        let held = stated.held.chars().map(String::from);
        rules.hold.extend(held.filter(|kind| maze.kind_named(kind).is_some()));
        rules.goal = own.goal.or(Some(self.goal(own.exits.is_some())));
        if let (Some(theirs), Some(ours)) = (&own.win, &of_legend.win) {
            rules.win = Some(Condition(Formula::And(vec![ours.0.clone(), theirs.0.clone()])));
        }
        Ok(rules)
    }

    fn goal(&self, has_own_exits: bool) -> Goal {
        let ends_at_exit = has_own_exits || self.has(role::EXIT) || !self.has(role::START);
        let takes_every_key =
            !self.keys.is_empty() && self.has(role::START) && !self.has(role::EXIT);
        match (takes_every_key, ends_at_exit) {
            (true, true) => Goal::KeysAndExit,
            (true, false) => Goal::Keys,
            (false, true) => Goal::Exit,
            (false, false) => Goal::None,
        }
    }

    /// The default legend lets any number of `@` pass.
    fn check_starts(&self, maze: &Maze) -> Result<(), Error> {
        let (starts, may_have_four) = (maze.starts.len(), self.puzzle == Puzzle::Aoc2019Day18);
        if starts <= 1 || (starts == 4 && may_have_four) {
            return Ok(());
        }
        let allowed = if may_have_four { "one or four" } else { "one" };
        Err(Error::new(format!("the maze has {starts} starts, and {self} has {allowed}"))
            .with_help("without the puzzle, each `@` is a walker of its own")
            .with_position(maze.position(maze.starts[1])))
    }
}
