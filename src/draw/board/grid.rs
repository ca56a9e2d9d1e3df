//! The board of a maze, and its brushes.

use serde::Serialize;

use super::{Board, Overlay};
use crate::base::Budget;
use crate::draw::colour::{Colour, HUES};
use crate::draw::look::Look;
use crate::draw::markup::phrase_markup;
use crate::draw::maze_view::{FRAME, MazeView};
use crate::draw::outcome::{Ending, Outcome};
use crate::draw::phrase::{Phrase, Span};
use crate::draw::scene::{Entry, Panel, Scene};
use crate::draw::shapes::{Path, Shape, centre, runs};
use crate::draw::signs::{Sign, Stamps};
use crate::draw::svg::Writer;
use crate::draw::{check_size, figure};
use crate::game::Game;
use crate::game::rules::definition;
use crate::maze::{Cell, Thing};
use crate::read::paint::Canvas;
use crate::{Error, Level, Limits, Maze, Route};

/// A page lays out each icon by itself. With more in sight, tiles are plain marks.
const MOST_ICONS: usize = 250;
/// So many icons with no letter take as long as one with.
const PLAIN_PER_LETTERED: usize = 4;

#[derive(Serialize)]
pub(super) struct Brush {
    meaning: String,
    symbol: Option<String>,
    /// The word of each of its things, and their name, direction or condition.
    things: Vec<[String; 2]>,
    icon: String,
}

impl Overlay {
    fn shows(&self, maze: &Maze, cell: Cell) -> bool {
        let at = maze.position(cell);
        self.window.is_none_or(|[from, to]| (0..2).all(|it| (from[it]..=to[it]).contains(&at[it])))
    }

    fn causes_in(&self, maze: &Maze) -> Vec<Cell> {
        let inside = self.causes.iter().filter(|&&at| maze.tile(at).is_some());
        inside
            .map(|&at| maze.cell(at))
            .filter(|&it| self.shows(maze, it))
            .take(MOST_ICONS)
            .collect()
    }
}

impl Board {
    /// With no canvas there are no brushes.
    pub fn of_grid(
        level: &Level,
        canvas: Option<&Canvas>,
        overlay: &Overlay,
    ) -> Result<Self, Error> {
        let maze = &level.maze;
        check_size(maze)?;
        let route: Route = overlay.moves.parse()?;
        let ending = match route.steps() {
            _ if overlay.is_lost => Ending::Trapped,
            0 => Ending::Absent,
            _ => Ending::Won,
        };
        let outcome =
            Outcome { route, ending, causes: overlay.causes_in(maze), ..Outcome::default() };
        let game = Game::unlimited(level);
        let mut scene = Scene::new(&game, &outcome, None, false, &mut Budget::new(&Limits::new()))?;
        scene.tiles.retain(|&cell| overlay.shows(maze, cell));
        let is_lettered =
            |&&cell: &&Cell| scene.entries(cell).iter().any(|it| !it.look.label.is_empty());
        let icons = scene
            .tiles
            .iter()
            .filter(is_lettered)
            .count()
            .max(scene.tiles.len() / PLAIN_PER_LETTERED);
        // A view for many small copies has plain marks.
        let view = match figure::cell_size(&scene) {
            cell if icons > MOST_ICONS => MazeView::new(&scene, cell.min(7.0), 2),
            cell if overlay.window.is_some() => MazeView::new(&scene, cell.max(21.0), 1),
            cell => MazeView::new(&scene, cell, 1),
        };

        let end =
            Panel { state: scene.walk.end.state.clone(), is_overview: false, ..scene.overview() };
        let shapes = if overlay.is_walk {
            let [under, over] =
                view.tiles(scene.tiles.iter().map(|&cell| (cell, scene.looks_in(&end, cell))));
            let rubble = view.traces(end.stages.clone(), |sign| *sign == Sign::BrokenWall);
            let rubble = rubble.into_iter().map(|timed| timed.1).collect();
            let marks = view.annotations(end.stages.clone()).into_iter().map(|it| it.1).collect();
            let walkers = view.walkers(&scene.walkers_in(&end), 1.0);
            [view.ground(None), under, rubble, over, walkers, marks].concat()
        } else {
            view.panel(&Panel { state: game.start.clone(), ..scene.overview() })
        };
        let mut svg = Writer::new(true);
        let placed = Vec::from_iter(scene.contents.iter().flatten());
        let board = Self {
            walkers: scene.walkers_in(&end).into_iter().map(|cell| maze.position(cell)).collect(),
            hand: phrase_markup(&scene.inventory(&end.state), &scene.stamps, &mut svg),
            brushes: canvas.map_or(Vec::new(), |it| brushes(it, &placed, &scene.stamps, &mut svg)),
            ..Self::sized_for(maze)
        };
        Ok(board.finish(svg, &shapes, 1.0))
    }

    /// For a text that is no level yet, and so cannot be played.
    pub fn of_canvas(canvas: &Canvas, overlay: &Overlay) -> Result<Self, Error> {
        let (maze, stamps, mut svg) = (canvas.maze(), Stamps::default(), Writer::new(true));
        check_size(maze)?;
        let (mut walls, mut tiles) = (Vec::new(), Vec::new());
        for at in (0..maze.rows()).flat_map(|row| (0..maze.columns()).map(move |it| [row, it])) {
            match &canvas.things(at)[..] {
                [] => {}
                [thing] if thing.is("wall") => walls.push(maze.cell(at)),
                things if overlay.shows(maze, maze.cell(at)) => {
                    tiles.push((maze.cell(at), sign(things, &[])));
                }
                _ => {}
            }
        }
        let whole = Path::rectangle([0.0; 2], [maze.columns() as f32, maze.rows() as f32], 0.1);
        let mut shapes = vec![
            Shape::Stroke(whole.clone(), Colour::Wall, 2.0 * FRAME),
            Shape::Fill(whole, Colour::Floor),
            Shape::Bars(runs(maze, walls), Colour::Wall, 1.0),
        ];
        if tiles.len() > MOST_ICONS {
            shapes.push(Shape::Bars(
                runs(maze, tiles.drain(..).map(|it| it.0)),
                Colour::Muted,
                0.5,
            ));
        }
        let stamp = |cell, sign, size| stamps.stamp(sign, centre(maze, cell), size);
        shapes.extend(tiles.into_iter().map(|(cell, sign)| stamp(cell, sign, 1.0)));
        shapes.extend(overlay.causes_in(maze).into_iter().map(|it| stamp(it, Sign::Cause, 1.45)));
        let brushes = brushes(canvas, &[], &stamps, &mut svg);
        Ok(Self { brushes, ..Self::sized_for(maze) }.finish(svg, &shapes, 1.0))
    }

    fn sized_for(maze: &Maze) -> Self {
        Self { size: [maze.rows() as f32, maze.columns() as f32], frame: FRAME, ..Self::default() }
    }
}

fn brushes(canvas: &Canvas, placed: &[&Entry], stamps: &Stamps, svg: &mut Writer) -> Vec<Brush> {
    let brush = |(things, meaning, symbol): (Vec<Thing>, _, _)| Brush {
        meaning,
        symbol,
        things: things.iter().map(|thing| [thing.word.to_owned(), detail(thing)]).collect(),
        icon: phrase_markup(&Phrase(vec![Span::Sign(sign(&things, placed))]), stamps, svg),
    };
    canvas.brushes().into_iter().map(brush).collect()
}

fn detail(thing: &Thing) -> String {
    let way = thing.direction().or(thing.sides().first().copied()).map(|way| way.name());
    let name = definition(thing.word).syntax.names_in(thing).last().map(|name| name.0);
    let condition = thing.condition().map(ToString::to_string);
    condition.unwrap_or_else(|| name.or(way).unwrap_or(thing.name()).to_owned())
}

/// A thing that is not placed in a level has no label or colour yet, and goes by its first letter.
fn sign(things: &[Thing], placed: &[&Entry]) -> Sign {
    let look = |thing: &Thing| {
        if let Some(entry) = placed.iter().find(|entry| entry.thing == *thing) {
            return entry.look.clone();
        }
        let (mut look, name) = (Look::of(thing.word), detail(thing));
        look.way = thing.direction();
        look.sides = thing.sides().iter().map(|side| side.bit()).sum();
        look.cost = thing.number("cost").unwrap_or(1);
        if let Some(letter) = name.chars().next().filter(|_| look.way.is_none() && look.sides == 0)
        {
            let is_gate = thing.word == "gate";
            look.label =
                if is_gate { letter.to_ascii_uppercase() } else { letter }.to_string().into();
            if matches!(thing.word, "key" | "door" | "gate" | "switch" | "plate") {
                let hue = (letter as usize).wrapping_sub('a' as usize) % HUES;
                look.colour = Colour::named(&name).unwrap_or(Colour::Hue(hue as u8));
            }
        }
        look
    };
    let mut looks: Vec<Look> = things.iter().filter(|it| it.word != "floor").map(look).collect();
    looks.sort_by_key(|look| look.role);
    Sign::Things(looks)
}
