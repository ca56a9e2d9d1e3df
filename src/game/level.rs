//! A maze together with the rules that apply to it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::gravity::Gravity;
use super::options::{Rules, Selection, Tricks};
use super::question::{Quantity, Question};
use super::rule::View;
use super::rules::{RULES, definition, names_in};
use super::syntax::Vocabulary;
use crate::Error;
use crate::maze::{Condition, Kind, Kinds, Maze, Thing, bits, code};
use crate::task::{Goal, Sort};

/// A maze and its rules, checked against each other: what is solved, checked and drawn.
#[derive(Clone, Debug)]
pub struct Level {
    pub(crate) maze: Maze,
    pub(crate) goal: Goal,
    /// Nobody asked for [`Goal::Keys`]; it stands in for a missing exit.
    pub(crate) goal_is_guessed: bool,
    pub(crate) breaks: u64,
    /// `breaks` is only a ceiling, and a search is to find how few will do.
    pub(crate) minimises_breaks: bool,
    /// What the puzzle asks, if the level was read as one.
    pub(crate) question: Option<Question>,
    pub(crate) consumable: Kinds,
    /// The kinds held at the start.
    pub(crate) held: Kinds,
    /// Each key held at the start, with repeats.
    pub(crate) held_keys: Vec<Kind>,
    /// Each key held at the start whose kind the maze lacks, or has no number for.
    pub(crate) held_elsewhere: Vec<String>,
    /// The consumable kinds whose door tiles open as one where they share a side.
    pub(crate) wide_doors: Kinds,
    /// The unnumbered kinds that are consumable, and whether the doors of each are wide.
    pub(crate) unnumbered_consumable: BTreeMap<String, bool>,
    /// The kinds that a shuffle leaves where they are.
    pub(crate) fixed: Vec<String>,
    /// By cell, whether it lies between joined floors, where nothing can be edited. Empty for one floor.
    pub(crate) is_between_floors: Arc<[bool]>,
    pub(crate) win: Option<Condition>,
    pub(crate) gravity: Option<Gravity>,
    pub(crate) tricks: Tricks,
    /// The legend's switches, and whether each starts on.
    pub(crate) switches: Vec<(String, bool)>,
    /// The legend's plates.
    pub(super) plates: Vec<String>,
    /// The colours that the legend gives to names, for pictures.
    #[cfg_attr(not(feature = "draw"), expect(dead_code))]
    pub(crate) colours: Vec<(String, [u8; 3])>,
    /// Kinds that the rules name and the maze lacks.
    pub(super) absent_kinds: Vec<String>,
}

impl Level {
    /// Applies rules to a maze. [`Level::from`] applies the default ones.
    ///
    /// # Errors
    /// If the rules split a start that cannot be split, or put a start or an exit outside the maze
    /// or in a wall; if the goal is [`Goal::None`] with no condition; if a teleport has no landing or
    /// two; if a condition uses a name of two sorts; or if a side view has breaks or several walkers.
    pub fn new(mut maze: Maze, rules: &Rules) -> Result<Self, Error> {
        rules.start.map_or(Ok(()), |start| maze.move_start(start))?;
        rules.exits.as_ref().map_or(Ok(()), |exits| maze.move_exits(exits))?;
        let mut level = Self {
            fixed: rules.fixed.clone(),
            win: rules.win.clone(),
            gravity: rules.gravity.clone(),
            tricks: rules.tricks,
            switches: rules.switches.clone(),
            plates: rules.plates.clone(),
            colours: rules.colours.clone(),
            ..maze.into()
        };
        if let Some(goal) = rules.goal {
            (level.goal, level.goal_is_guessed) = (goal, false);
        }
        level.goal.require_an_end(level.win.is_some())?;
        if level.maze.has_things() {
            level.validate()?;
        }
        level.breaks = rules.breaks.unwrap_or(0);
        (level.minimises_breaks, level.question) = (rules.minimises_breaks, rules.question);
        level.held_keys = level.look_up(&rules.hold, true);
        level.held_elsewhere = rules
            .hold
            .iter()
            .filter(|name| level.maze.kind_named(name).is_none())
            .cloned()
            .collect();
        level.held = set_of(&level.held_keys);
        level.consumable = match &rules.consumable {
            None => 0,
            Some(Selection::All) => level.maze.key_kinds | level.maze.door_kinds,
            Some(Selection::Named(names)) => {
                set_of(&level.look_up(names, !rules.consumable_is_inherited))
            }
        };
        if let Some(names) = &rules.wide_doors {
            level.wide_doors = set_of(&level.look_up(names, false)) & level.consumable;
        }
        for kind in &level.maze.unnumbered_kinds {
            if rules.consumable.as_ref().is_some_and(|selection| selection.has(kind)) {
                let is_wide = rules.wide_doors.as_ref().is_some_and(|names| names.contains(kind));
                level.unnumbered_consumable.insert(kind.clone(), is_wide);
            }
        }
        if rules.split_start {
            split_start(&mut level.maze)?;
        }
        let refusal = |what| Error::new(format!("{what} are not defined under gravity"));
        match (&level.gravity, &level.maze.starts[..]) {
            (Some(_), _) if level.breaks > 0 => Err(refusal("breaks")),
            (Some(_), &[_, second, ..]) => {
                Err(refusal("several walkers").with_position(level.maze.position(second)))
            }
            _ => Ok(level),
        }
    }

    /// The maze, with its start split if the rules ask for that.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The goal in force.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// What is legal in this level but probably not meant.
    pub fn warnings(&self) -> Vec<String> {
        let absent = |name| format!("the maze has no key or door of the kind {name:?}");
        let kinds = self.absent_kinds.iter().filter(|name| !self.names(name));
        kinds.map(absent).chain(self.exit_warning()).collect()
    }

    pub(crate) fn exit_warning(&self) -> Option<String> {
        (self.goal.needs_exit() && self.maze.exits.is_empty() && self.asks_for_a_route())
            .then(|| "the maze has no exit, so it cannot be solved".to_owned())
    }

    /// The same level with another allowance, or with `None`, with the least that will do.
    pub(crate) fn with_breaks(&self, breaks: Option<u64>) -> Self {
        Self {
            breaks: breaks.unwrap_or(u64::MAX),
            minimises_breaks: breaks.is_none(),
            ..self.clone()
        }
    }

    pub(crate) fn asks_for_a_route(&self) -> bool {
        self.question.is_none_or(|question| question.quantity != Quantity::ItemsInReach)
    }

    /// The kinds that the goal asks for.
    #[inline]
    pub(crate) fn wanted_kinds(&self) -> Kinds {
        if self.goal.needs_keys() { self.maze.key_kinds } else { 0 }
    }

    /// Those of `win`, the gates and all else.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Condition> {
        let needs = self.gravity.iter().flat_map(|it| &it.jumps).flat_map(|jump| &jump.needs);
        self.win.iter().chain(self.maze.things().filter_map(Thing::condition)).chain(needs)
    }

    pub(crate) fn is_consumable(&self, kind: &str) -> bool {
        self.is_in(self.consumable, kind) || self.unnumbered_consumable.contains_key(kind)
    }

    pub(crate) fn is_wide(&self, kind: &str) -> bool {
        self.is_in(self.wide_doors, kind) || self.unnumbered_consumable.get(kind) == Some(&true)
    }

    fn is_in(&self, kinds: Kinds, name: &str) -> bool {
        bits(kinds).any(|kind| self.maze.kind_name(kind as Kind) == name)
    }

    /// Whether some condition has this name.
    pub(crate) fn names(&self, name: &str) -> bool {
        self.conditions().flat_map(Condition::names).any(|other| other == name)
    }

    /// Whether a condition's name is that of a kind of key, which the maze may lack.
    pub(crate) fn is_kind(&self, name: &str) -> bool {
        let mut things = self.maze.things().flat_map(names_in);
        !self.switches.iter().map(|switch| &switch.0).chain(&self.plates).any(|other| other == name)
            && !things.any(|(other, sort)| other == name && sort != Sort::Kind)
    }

    /// Refuses things that make no sense together, and conditions that could mean two things.
    fn validate(&self) -> Result<(), Error> {
        let mut vocabulary = Vocabulary::default();
        vocabulary.learn_maze(&self.maze);
        if let Some((_, error)) = self.conditions().find_map(|it| vocabulary.fault_in(it, false)) {
            return Err(error);
        }
        let view = if self.gravity.is_some() { View::Side } else { View::Above };
        self.maze.things().try_for_each(|thing| definition(thing.word).check_view(view))?;
        RULES.iter().try_for_each(|rule| (rule.validate)(&self.maze))
    }

    fn look_up(&mut self, names: &[String], warn: bool) -> Vec<Kind> {
        let mut kinds = Vec::new();
        for name in names {
            match self.maze.kind_named(name) {
                Some(kind) => kinds.push(kind),
                None if warn && !self.maze.has_kind(name) && !self.absent_kinds.contains(name) => {
                    self.absent_kinds.push(name.clone());
                }
                None => {}
            }
        }
        kinds
    }
}

impl From<Maze> for Level {
    fn from(maze: Maze) -> Self {
        let goal_is_guessed = !maze.lone_start && maze.exits.is_empty();
        Self {
            maze,
            goal: if goal_is_guessed { Goal::Keys } else { Goal::Exit },
            goal_is_guessed,
            breaks: 0,
            minimises_breaks: false,
            question: None,
            consumable: 0,
            held: 0,
            held_keys: Vec::new(),
            held_elsewhere: Vec::new(),
            wide_doors: 0,
            unnumbered_consumable: BTreeMap::new(),
            fixed: Vec::new(),
            is_between_floors: Arc::default(),
            win: None,
            gravity: None,
            tricks: Tricks::default(),
            switches: Vec::new(),
            plates: Vec::new(),
            colours: Vec::new(),
            absent_kinds: Vec::new(),
        }
    }
}

fn set_of(kinds: &[Kind]) -> Kinds {
    kinds.iter().fold(0, |set, kind| set | 1 << kind)
}

fn split_start(maze: &mut Maze) -> Result<(), Error> {
    let refuse = |why: &str, cell| {
        Err(Error::new(format!("the start cannot be split: {why}"))
            .with_help("splitting needs a single start with floor on all eight cells round it")
            .with_position(maze.position(cell)))
    };
    let start = maze.starts[0];
    if let [_, second, ..] = maze.starts[..] {
        return refuse(&format!("the maze already has {} walkers", maze.starts.len()), second);
    }
    if maze.codes()[start] != code::FLOOR {
        return refuse("it shares its cell with another thing", start);
    }
    let sides @ [up, down, ..] = maze.neighbours(start);
    if sides.iter().any(|&cell| maze.codes()[cell] == code::OUTSIDE) {
        return refuse("it lies on the edge of the maze", start);
    }
    let corners = [up - 1, up + 1, down - 1, down + 1];
    let ring = sides.into_iter().chain(corners);
    if let Some(cell) = ring.filter(|&cell| maze.codes()[cell] != code::FLOOR).min() {
        return refuse("this cell next to it is not floor", cell);
    }
    for cell in sides.into_iter().chain([start]) {
        maze.build_wall(cell);
    }
    (maze.starts, maze.lone_start) = (corners.to_vec(), false);
    Ok(())
}
