//! The playground's board: one still maze to paint and walk on, as markup. It makes no search.
// Only `front`, which is no part of the API, makes these public.
#![allow(missing_docs)]

use serde::{Deserialize, Serialize};

use super::colour::Colour;
use super::look::Look;
use super::markup::Markup;
use super::maze_view::{FRAME, MazeView};
use super::outcome::{Ending, Outcome};
use super::phrase::{Phrase, Span};
use super::scene::{Panel, Scene};
use super::signs::Sign;
use super::{check_size, figure};
use crate::base::Budget;
use crate::game::Game;
use crate::maze::Thing;
use crate::{Error, Level, Limits, Position, Reader, Route, Tile};

/// What is drawn on the maze.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Overlay {
    moves: String,
    /// All is shown as the moves leave it, and they have no line.
    is_walk: bool,
    is_lost: bool,
    causes: Vec<Position>,
}

#[derive(Serialize)]
pub struct Board {
    size: [usize; 2],
    /// The wall round the maze, in cells.
    frame: f32,
    maze: String,
    /// Where the moves leave the walkers, and what they hold.
    walkers: Vec<Position>,
    hand: String,
    brushes: Vec<Brush>,
    /// The shapes and the style sheet's variables that all the markup refers to.
    definitions: String,
    colours: String,
}

#[derive(Serialize)]
struct Brush {
    symbol: String,
    /// The word of each of its things, and their name or direction.
    things: Vec<[String; 2]>,
    icon: String,
}

pub fn board(level: &Level, reader: &Reader, overlay: &Overlay) -> Result<Board, Error> {
    let maze = &level.maze;
    check_size(maze)?;
    let route: Route = overlay.moves.parse()?;
    let ending = match route.steps() {
        _ if overlay.is_lost => Ending::Trapped,
        0 => Ending::Absent,
        _ => Ending::Won,
    };
    let causes = overlay.causes.iter().filter(|&&at| maze.tile(at).is_some());
    let causes = causes.map(|&at| maze.cell(at)).collect();
    let (game, outcome) =
        (Game::unlimited(level), Outcome { route, ending, causes, ..Outcome::default() });
    let scene = Scene::new(&game, &outcome, None, false, &mut Budget::new(&Limits::new()))?;
    let (view, mut page) =
        (MazeView::new(&scene, figure::cell_size(&scene), 1), Markup::new(&scene));

    let end = Panel { state: scene.walk.end.state.clone(), is_overview: false, ..scene.overview() };
    let shapes = if overlay.is_walk {
        let [under, over] =
            view.tiles(scene.tiles.iter().map(|&cell| (cell, scene.looks_in(&end, cell))));
        let rubble = view.traces(end.stages.clone(), |sign| *sign == Sign::BrokenWall);
        let rubble = rubble.into_iter().map(|timed| timed.1).collect();
        let marks = view.annotations(end.stages.clone()).into_iter().map(|timed| timed.1).collect();
        let walkers = view.walkers(&scene.walkers_in(&end), 1.0);
        [view.ground(None), under, rubble, over, walkers, marks].concat()
    } else {
        view.panel(&scene.overview())
    };
    let content = page.svg.shapes(&shapes);
    let brushes = reader.brushes(maze).into_iter();
    let brushes = brushes.map(|(symbol, tile)| brush(&mut page, symbol, tile)).collect();
    let hand = page.phrase(&scene.inventory(&end.state));
    page.svg.colours_used.insert(Colour::Floor);
    Ok(Board {
        size: [maze.rows(), maze.columns()],
        frame: FRAME,
        maze: page.maze("", &content),
        walkers: scene.walkers_in(&end).into_iter().map(|cell| maze.position(cell)).collect(),
        hand,
        brushes,
        colours: page.svg.colours_used.iter().map(Colour::variable).collect(),
        definitions: page.svg.definitions,
    })
}

fn brush(page: &mut Markup, symbol: String, tile: Tile) -> Brush {
    let things = tile.things();
    let name = |thing: &Thing| thing.direction().map_or(thing.name(), |way| way.name()).to_owned();
    // A thing that the maze lacks has no label or colour yet.
    let look = |thing: &Thing| {
        let placed = page.scene.contents.iter().flatten().find(|entry| entry.thing == *thing);
        placed.map(|entry| entry.look.clone()).unwrap_or_else(|| {
            let (plain, label) = (Look::of(thing.word), thing.name().chars().take(1));
            let colour = if thing.name().is_empty() { plain.colour } else { Colour::Muted };
            Look {
                label: label.collect::<String>().into(),
                colour,
                way: thing.direction(),
                ..plain
            }
        })
    };
    let mut looks: Vec<Look> = things.iter().filter(|it| it.word != "floor").map(look).collect();
    looks.sort_by_key(|look| look.role);
    Brush {
        symbol,
        things: things.iter().map(|thing| [thing.word.to_owned(), name(thing)]).collect(),
        icon: page.phrase(&Phrase(vec![Span::Sign(Sign::Things(looks))])),
    }
}
