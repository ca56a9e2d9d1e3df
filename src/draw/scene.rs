//! What there is to see, whatever the format.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::look::{Look, Role};
use super::names::Names;
use super::outcome::{Ending, Outcome};
use super::reachable;
use super::signs::{Sign, Stamps};
use super::walk::Walk;
use crate::base::Budget;
use crate::game::{Game, Sort};
use crate::maze::{Cell, Maze, Thing, code};
use crate::task::{CounterId, Direction, Event, State};
use crate::{Error, Limit};

pub(super) const MAX_CELLS: usize = 1 << 22;
const MAX_PANELS: usize = 256;
/// Enough to light that many cells, unless slides are very long.
const MAX_PANEL_WORK: u64 = 1 << 29;

/// A thing of the maze, as it is before play.
pub(super) struct Entry {
    pub thing: Thing,
    pub look: Look,
    /// The switch whose position it shows.
    switch: Option<CounterId>,
}

impl Entry {
    /// Starts are drawn where the walkers are, walls on edges with the ground, and mere floor not at all.
    pub fn is_drawn(&self) -> bool {
        match self.thing.word {
            "start" | "walker" => false,
            "wall" => self.look.sides == 0,
            word => word != "floor" || !self.thing.fields.is_empty(),
        }
    }
}

/// One copy of the maze, with some stages of the route on it.
pub(super) struct Panel {
    pub stages: Range<usize>,
    pub state: State,
    /// It has the whole route, and so shows the walkers, keys and doors as they are before play.
    pub is_overview: bool,
    /// By cell.
    pub reachable: Option<Vec<bool>>,
}

pub(super) struct Scene<'a> {
    pub game: &'a Game<'a>,
    pub maze: &'a Maze,
    pub outcome: &'a Outcome,
    pub title: Option<&'a str>,
    pub walk: Walk<'a>,
    pub names: Names<'a>,
    pub stamps: Stamps,
    /// The cells that hold more than floor or wall at some point of the route.
    pub tiles: Vec<Cell>,
    /// The walls on edges, each by a cell and its side.
    pub thin_walls: Vec<(Cell, Direction)>,
    /// The things of each different tile but its crate, in reading order.
    pub contents: Vec<Vec<Entry>>,
    content_numbers: FxHashMap<usize, usize>,
    /// Sorted.
    pub causes: Vec<Cell>,
    /// One for each stage, or none.
    pub layers: Vec<Panel>,
    /// The timeout kept a search for this picture from ending.
    pub is_out_of_time: std::cell::Cell<bool>,
}

/// Equal for cells that look the same before play.
fn content_key(maze: &Maze, cell: Cell) -> usize {
    if maze.codes()[cell] == code::PORTAL { usize::MAX - cell } else { maze.content_number(cell) }
}

impl<'a> Scene<'a> {
    pub fn new(
        game: &'a Game<'a>,
        outcome: &'a Outcome,
        title: Option<&'a str>,
        has_layers: bool,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let (maze, walk) = (&game.level.maze, Walk::play(game, &outcome.route, has_layers)?);
        let names = Names::new(game, &walk);
        let mut tiles: Vec<Cell> =
            (0..maze.codes().len()).filter(|&cell| maze.codes()[cell] > code::OUTSIDE).collect();
        let entry = |thing: Thing| {
            let switch = names.counters_of(&thing)[0].pop();
            let switch = switch.filter(|&id| game.counters.all[id].sort == Sort::Switch);
            Entry { look: names.look(&thing), switch, thing }
        };
        let (mut contents, mut content_numbers) = (Vec::new(), FxHashMap::default());
        for &cell in &tiles {
            content_numbers.entry(content_key(maze, cell)).or_insert_with(|| {
                let things = maze.tile_at(cell).things().into_iter();
                contents.push(things.filter(|thing| thing.word != "crate").map(entry).collect());
                contents.len() - 1
            });
        }
        let mut thin_walls = Vec::new();
        tiles.retain(|&cell| {
            let things = maze.stack(cell);
            let walls = things.iter().filter(|thing| thing.word == "wall");
            thin_walls.extend(walls.flat_map(Thing::sides).map(|&side| (cell, side)));
            let is_bare =
                |it: &Thing| *it == Thing::new("floor") || (it.word == "wall" && !it.is("wall"));
            things.is_empty() || !things.iter().all(is_bare)
        });
        tiles.extend(walk.events.iter().filter_map(|event| match event.1 {
            Event::Pushed { to, .. } => Some(to),
            _ => None,
        }));
        tiles.sort();
        tiles.dedup();
        let (stamps, causes, layers) = (Stamps::default(), outcome.causes.clone(), Vec::new());
        #[rustfmt::skip]
        let mut scene = Self {
            game, maze, outcome, title, walk, names, stamps, tiles, thin_walls, contents, content_numbers, causes, layers,
            is_out_of_time: false.into(),
        };
        let stop = scene.stop();
        scene.causes.retain(|&cell| Some(cell) != stop);
        scene.causes.sort_unstable();
        scene.causes.dedup();
        if has_layers {
            scene.layers = scene.light_layers(budget)?;
        }
        Ok(scene)
    }

    fn light_layers(&self, budget: &mut Budget) -> Result<Vec<Panel>, Error> {
        let (stages, rows, columns) = (&self.walk.stages, self.maze.rows(), self.maze.columns());
        let too_large = || {
            Error::new(format!("{} layers of {rows}×{columns} are too large to draw", stages.len()))
                .with_help(format!(
                    "layers have at most {MAX_PANELS} panels, and {MAX_CELLS} cells in all"
                ))
        };
        if stages.len() > MAX_PANELS || stages.len() * rows * columns > MAX_CELLS {
            return Err(too_large());
        } else if self.outcome.ending == Ending::Absent && self.outcome.reachable.is_some() {
            return Ok(vec![self.overview()]);
        }
        let mut states = Vec::new();
        self.walk.replay(|moves, play| {
            let begins = stages.get(states.len()).is_some_and(|stage| stage.moves.start == moves);
            states.extend(begins.then(|| play.state.clone()));
        });
        let light = |(state, stage), budget: &mut Budget| {
            let mut cells = reachable::before_any_change(self.game, state, budget)?;
            // A stage goes on past its first push.
            self.walk.edges_of(stage).iter().for_each(|edge| cells[edge.to] = true);
            Ok(Some(cells))
        };
        let lit: Result<Vec<_>, Limit> = budget.rationed(MAX_PANEL_WORK, |budget| {
            states.iter().zip(stages).map(|stage| light(stage, budget)).collect()
        });
        let lit = match lit {
            Ok(lit) => lit,
            Err(Limit::Time) => {
                self.is_out_of_time.set(true);
                vec![None; states.len()]
            }
            Err(_) => return Err(too_large()),
        };
        let panel = |(stage, (state, reachable))| Panel {
            stages: stage..stage + 1,
            state,
            is_overview: false,
            reachable,
        };
        Ok(states.into_iter().zip(lit).enumerate().map(panel).collect())
    }

    /// The whole route. One that fails is drawn with gates and crates as it leaves them, which is
    /// what explains it.
    pub fn overview(&self) -> Panel {
        let Outcome { ending, reachable, .. } = self.outcome;
        let state = if ending.is_failure() { &self.walk.end.state } else { &self.game.start };
        let (stages, reachable) = (0..self.walk.stages.len(), reachable.clone());
        Panel { stages, state: state.clone(), is_overview: true, reachable }
    }

    /// What marks the cells that a panel has in reach.
    pub fn reach_sign(&self) -> Sign {
        let is_trap = self.outcome.ending == Ending::Trapped && self.layers.is_empty();
        if is_trap && self.game.poses.is_some() { Sign::NoReturn } else { Sign::InReach }
    }

    /// Whether the timeout left the layers without what is in reach.
    pub fn is_unlit(&self) -> bool {
        self.layers.iter().any(|panel| panel.reachable.is_none())
    }

    /// What a reader must be told about a still picture.
    pub fn note(&self) -> Option<&'static str> {
        if self.is_unlit() {
            return Some(
                "The time limit was reached, so what is in reach in each layer is unknown.",
            );
        }
        let (overview, start) = (self.overview(), self.game.start.clone());
        let before = Panel { state: start, reachable: None, stages: 0..0, ..overview };
        let differs = |&cell: &Cell| self.looks_in(&overview, cell) != self.looks_in(&before, cell);
        (self.layers.is_empty() && self.maze.has_things() && self.tiles.iter().any(differs))
            .then_some("All but keys and doors are drawn as the route leaves them.")
    }

    pub fn content_number(&self, cell: Cell) -> Option<usize> {
        let is_tile = self.maze.codes()[cell] > code::OUTSIDE;
        is_tile.then(|| self.content_numbers[&content_key(self.maze, cell)])
    }

    pub fn entries(&self, cell: Cell) -> &[Entry] {
        self.content_number(cell).map_or(&[], |number| &self.contents[number])
    }

    /// The things of a cell in a state, in the order of their roles, after any crate.
    pub fn looks(&self, state: &State, cell: Cell) -> Vec<Look> {
        let counters = &self.game.counters;
        let now = self.game.usage(state, cell);
        let entries = self.entries(cell).iter().zip(now).filter(|entry| entry.0.is_drawn());
        let mut looks: Vec<Look> = entries
            .map(|(Entry { look, switch, .. }, (is_used, is_open))| {
                let is_on = switch.is_some_and(|id| counters.count(state, id) > 0);
                // What is always floor has nothing to open.
                Look {
                    is_used,
                    is_open: is_open && look.role != Role::Object,
                    is_on,
                    ..look.clone()
                }
            })
            .collect();
        looks.sort_by_key(|look| look.role);
        if counters.has_crate(state, cell) {
            looks.insert(0, Look::of("crate"));
        }
        looks
    }

    /// What lies on the edge between a cell and the next one that way, as it is before play.
    pub fn on_edge(&self, cell: Cell, way: Direction) -> impl Iterator<Item = &Look> {
        let ends = [(cell, way), (self.maze.neighbours(cell)[way as usize], way.opposite())];
        ends.into_iter().flat_map(|(cell, side)| {
            let looks = self.entries(cell).iter().map(|entry| &entry.look);
            looks.filter(move |look| look.sides & side.bit() != 0)
        })
    }

    pub fn looks_in(&self, panel: &Panel, cell: Cell) -> Vec<Look> {
        let mut looks = self.looks(&panel.state, cell);
        for look in
            looks.iter_mut().filter(|it| panel.is_overview && matches!(it.word, "key" | "door"))
        {
            (look.is_used, look.is_open) = (false, false);
        }
        looks
    }

    pub fn walkers_in(&self, panel: &Panel) -> Vec<Cell> {
        let state = if panel.is_overview { &self.game.start } else { &panel.state };
        (0..self.maze.starts.len()).map(|walker| self.game.counters.walker(state, walker)).collect()
    }

    pub fn walker(&self, walker: usize) -> Look {
        match self.maze.starts.len() {
            1 => Look::of("start"),
            _ => Look { label: walker.to_string().into(), ..Look::of("walker") },
        }
    }

    pub fn stage_sign(&self, stage: usize) -> Sign {
        Sign::Stage(stage, self.names.stage_colours[stage])
    }

    /// The walls that these stages break, the doors that they pay for and the places to which they
    /// push crates, each with the number of edges up to there.
    pub fn traces(&self, stages: Range<usize>) -> impl Iterator<Item = (usize, Cell, Sign)> {
        let events = self.walk.events_of(stages.clone());
        let marks = events.iter().filter_map(|&(edge, event)| match event {
            Event::Changed { cell, thing: "wall", .. } => Some((edge + 1, cell, Sign::BrokenWall)),
            Event::Opened { cell, cost, .. } => Some((edge + 1, cell, Sign::Spent(cost))),
            _ => None,
        });
        let last_push = |stage: usize| {
            self.walk.events_of(stage..stage + 1).iter().rev().find_map(|&(edge, event)| {
                let Event::Pushed { to, .. } = event else { return None };
                Some((edge + 1, to, Sign::Pushed(self.walk.edges[edge].direction)))
            })
        };
        marks.chain(stages.filter_map(last_push))
    }

    /// Where a route that does not win ends: for a bad move, the cell that it aims at.
    pub fn stop(&self) -> Option<Cell> {
        let Self { game, maze, walk, .. } = self;
        let last = walk.edges.last().map_or(maze.starts[0], |edge| edge.to);
        let aim = walk.refused.filter(|bad| bad.walker < maze.starts.len()).map(|bad| {
            let from = game.counters.walker(&walk.end.state, bad.walker);
            let aim = maze.neighbours(from)[bad.direction as usize];
            if maze.codes()[aim] == code::OUTSIDE { from } else { aim }
        });
        self.outcome.ending.is_failure().then(|| aim.unwrap_or(last))
    }
}
