//! Pictures that explain a route.
//!
//! An `Outcome` is what the searches found. A `Scene` plays its route and says what there is to see,
//! each thing by its entry in `rule_pictures`; `story` and `legend` say what there is to read. The
//! terminal writes them as characters. For the other formats `maze_view` and `figure` turn them
//! into one list of shapes, which `svg` and `png` write out and `html` animates. The files named
//! `graph` do the same for a room graph.

mod backdrop;
pub(crate) mod board;
mod chart;
mod colour;
mod figure;
mod font;
mod graph;
mod graph_outcome;
mod graph_scene;
mod graph_view;
mod html;
mod icons;
mod lanes;
mod legend;
mod look;
mod markup;
mod maze_view;
mod names;
mod outcome;
mod phrase;
mod png;
mod reachable;
mod repair;
mod route_line;
mod route_view;
mod rule_pictures;
mod scene;
mod search_layers;
mod search_view;
mod shapes;
mod signs;
mod story;
mod svg;
pub(crate) mod terminal;
#[cfg(test)]
mod tests;
mod timeline;
mod typeset;
mod walk;

use std::str::FromStr;
use std::sync::OnceLock;
use std::time::Duration;
use std::{fmt, io};

use crate::base::Budget;
use crate::game::Game;
use crate::solve::puzzle::remark;
use crate::solve::with_least_breaks;
use crate::{Error, Level, Limit, Limits, Maze, Reading, RoomGraph, Route, verify};
use graph_scene::GraphScene;
use outcome::{Ending, Outcome};
use scene::{MAX_CELLS, Scene};
use walk::MAX_EDGES;

const MAX_SIDE: usize = 4096;
/// So that a small picture is whole even if the search for its answer took all the time.
const LEAST_TIME_TO_RENDER: Duration = Duration::from_millis(50);

/// What a picture shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// A shortest route. If there is none, what is in reach and what is in the way.
    Solution,
    /// A shortest route into a soft-lock. If there is none, the solution.
    SoftLock,
    /// This route, up to its first bad move.
    Route(Route),
    /// The same in a [`RoomGraph`]: these passages, by their indexes.
    Passages(Vec<usize>),
    /// The level before and after the best repair that [`fix`](crate::fix()) finds. If there is
    /// none, as [`SoftLock`](Self::SoftLock).
    Fix,
    /// Which key or switch opens the way to which.
    Chart,
}

/// How a picture is written. It displays as, and is parsed from, its file extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `txt`: plain text, two characters a cell.
    Text,
    /// `ansi`: that text with a terminal's colour codes.
    Ansi,
    /// `svg`
    Svg,
    /// `png`
    Png,
    /// `html`: one page that plays the route, and needs no network.
    Html,
    /// `dot`: a [chart](Subject::Chart) for Graphviz.
    Dot,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Text => "txt",
            Self::Ansi => "ansi",
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Html => "html",
            Self::Dot => "dot",
        })
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(extension: &str) -> Result<Self, Error> {
        let mut formats =
            [Self::Svg, Self::Png, Self::Html, Self::Text, Self::Ansi, Self::Dot].into_iter();
        formats.find(|format| format.to_string().eq_ignore_ascii_case(extension)).ok_or_else(|| {
            Error::new(format!("unknown picture format {extension:?}")).with_help(
                "the known extensions are .svg, .png, .html, .txt and .ansi, and for a chart .dot",
            )
        })
    }
}

/// A level and a route through it, ready to be written in any [`Format`]. [`draw`] makes one.
#[derive(Clone, Debug)]
pub struct Picture {
    /// One of these has the level, and then the level after any repair.
    grids: Vec<(Level, Outcome)>,
    graphs: Vec<(RoomGraph, Outcome)>,
    title: Option<String>,
    layers: bool,
    text_width: usize,
    say: terminal::Say,
    /// What `draw` left of the timeout, for the searches that light the layers and fill a page.
    time_left: Option<Duration>,
    /// The limit that one of those has met.
    render_limit: OnceLock<Limit>,
}

/// Searches as far as the subject needs, and makes a picture of the result.
///
/// All its searches share one timeout, and those of [`Picture::render`] get what is left of it. One
/// that reaches a limit still gives a picture, which says so; see [`Picture::limit`].
///
/// ```
/// use keymaze::{Format, Level, Limits, Maze, Subject, draw};
/// let level = Level::from("a0.A.1".parse::<Maze>()?);
/// let picture = draw(&level, &Subject::Solution, &Limits::new())?.title("First steps");
/// let svg = String::from_utf8(picture.render(Format::Svg)?).unwrap();
/// assert!(svg.contains("Shortest route: 6 steps"));
/// # Ok::<(), keymaze::Error>(())
/// ```
///
/// # Errors
/// If the maze has over 2^22 cells or a side over 4,096, or the route has over ten million steps.
pub fn draw(level: &Level, subject: &Subject, limits: &Limits) -> Result<Picture, Error> {
    draw_within(level, subject, &mut Budget::new(limits))
}

/// Makes a picture of a level as it was read, with no search. An editor's map lies over its own
/// tiles, so that a wrong meaning stands out.
///
/// `load` supplies the images, as it does other files to [`Map::open`](crate::Map::open). Those that
/// it lacks, or that are no PNG, are left out and named in the picture.
///
/// # Errors
/// If the maze has over 2^22 cells or a side over 4,096.
pub fn draw_meanings(
    reading: &Reading,
    mut load: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<Picture, Error> {
    check_size(reading.level().maze())?;
    let mut outcome =
        Outcome { headline: "The level as it was read".to_owned(), ..Outcome::default() };
    if let Some((backdrop, notes)) = backdrop::paint(reading, &mut load) {
        outcome.backdrop = Some(backdrop.into());
        outcome.notes = notes.iter().take(8).map(|note| phrase::printable(note, 200)).collect();
    }
    Ok(Picture::new(vec![(reading.level().clone(), outcome)]))
}

fn check_size(maze: &Maze) -> Result<(), Error> {
    let (rows, columns) = (maze.rows(), maze.columns());
    if rows * columns > MAX_CELLS || rows.max(columns) > MAX_SIDE {
        return Err(Error::new(format!("a maze of {rows}×{columns} is too large to draw"))
            .with_help(format!(
                "a picture has at most {MAX_CELLS} cells, and {MAX_SIDE} on a side"
            )));
    }
    Ok(())
}

fn draw_within(level: &Level, subject: &Subject, budget: &mut Budget) -> Result<Picture, Error> {
    check_size(&level.maze)?;
    // `check` would not accept a goal that only stands in for a missing exit.
    let (asked, mut level) = (level, level.clone());
    level.goal_is_guessed = false;
    if level.minimises_breaks {
        level = match subject {
            Subject::Route(route) => level.with_breaks(Some(verify(&level, route).breaks)),
            _ => with_least_breaks(&level, budget).unwrap_or(level),
        };
    }
    let alone = |outcome| vec![(level.clone(), outcome)];
    let mut grids = match subject {
        Subject::Solution => alone(Outcome::solution(&level, budget)),
        Subject::SoftLock => alone(Outcome::soft_lock(&level, budget)),
        Subject::Route(route) => alone(Outcome::given(&level, route)),
        Subject::Passages(_) => return Err(Error::new("a grid has no passages")),
        Subject::Chart => {
            return Ok(Picture {
                graphs: vec![chart::outcome(&level, budget)],
                ..Picture::new(Vec::new())
            });
        }
        Subject::Fix => repair::before_and_after(&level, budget),
    };
    let outcome = &mut grids[0].1;
    let steps = outcome.route.steps();
    if steps > MAX_EDGES as u64 {
        let message =
            format!("a route of {steps} steps is past the limit of {MAX_EDGES} for a picture");
        return Err(Error::new(message));
    }
    if matches!(outcome.ending, Ending::Shortest | Ending::Won)
        && !outcome.is_unknown
        && (asked.question.is_some() || asked.minimises_breaks)
    {
        outcome.headline += &remark(asked, &verify(asked, &outcome.route));
    }
    Ok(Picture { time_left: budget.time_left(), ..Picture::new(grids) })
}

impl RoomGraph {
    /// As [`draw`] for a grid. Of over a hundred rooms it shows those round the route's end and the
    /// cause. As text it is the route alone.
    ///
    /// # Errors
    /// If the subject is a route through a grid.
    pub fn draw(&self, subject: &Subject, limits: &Limits) -> Result<Picture, Error> {
        let graphs = graph_outcome::outcomes(self, subject, &mut Budget::new(limits))?;
        Ok(Picture { graphs, ..Picture::new(Vec::new()) })
    }
}

impl Picture {
    fn new(grids: Vec<(Level, Outcome)>) -> Self {
        let (graphs, title, time_left, render_limit) = Default::default();
        let (layers, text_width, say) = (false, 100, str::to_owned);
        Self { grids, graphs, title, layers, text_width, say, time_left, render_limit }
    }

    fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.grids.iter().map(|it| &it.1).chain(self.graphs.iter().map(|it| &it.1))
    }

    /// Names the picture, as after the maze's file.
    #[must_use]
    pub fn title(mut self, title: &str) -> Self {
        self.title = Some(phrase::printable(title, 200));
        self
    }

    /// Gives the route a new panel wherever it changes the keys in hand, the walls broken, the
    /// switches or the crates.
    #[must_use]
    pub fn layers(mut self, layers: bool) -> Self {
        self.layers = layers;
        self
    }

    /// Sets the columns within which the text formats wrap words and lay out panels, 100 unless
    /// set. A row of the maze is never wrapped.
    #[must_use]
    pub fn text_width(mut self, columns: usize) -> Self {
        self.text_width = columns;
        self
    }

    /// Sets what translates the words of a grid in the text formats.
    #[doc(hidden)]
    #[must_use]
    pub fn text_language(mut self, say: fn(&str) -> String) -> Self {
        self.say = say;
        self
    }

    /// The limit that left the answer, its cause or what is in reach unknown. The picture says which.
    /// After a [`render`](Self::render), that includes its layers and a page's view of the search.
    pub fn limit(&self) -> Option<Limit> {
        // The one that a user can raise comes first.
        let limits = self.outcomes().flat_map(|outcome| outcome.limit);
        limits.chain(self.render_limit.get().copied()).min_by_key(|&limit| limit == Limit::Effort)
    }

    /// Whether the answer in the heading is known, whatever else a limit cut short.
    #[doc(hidden)]
    pub fn has_answer(&self) -> bool {
        self.outcomes().all(|outcome| !outcome.is_unknown)
    }

    /// The picture as the bytes of a file. All formats but PNG are UTF-8.
    ///
    /// # Errors
    /// If the route slides over ten million cells, the layers come to over 256 panels or 2^22
    /// cells, a page would play over 500,000 cells or 4,095 stages, or a PNG would have over 2^27
    /// pixels.
    pub fn render(&self, format: Format) -> Result<Vec<u8>, Error> {
        self.render_with_font(format, font::built_in())
    }

    /// For a program that leaves the font out, and fetches its files for an SVG or a PNG.
    #[doc(hidden)]
    pub fn render_with_font(&self, format: Format, font: font::Files) -> Result<Vec<u8>, Error> {
        if matches!(format, Format::Svg | Format::Png) || !self.graphs.is_empty() {
            font::load(font)?;
        }
        let chart = self.graphs.first().map_or(&[][..], |it| &it.1.chart);
        let games = Vec::from_iter(self.grids.iter().map(|it| (Game::unlimited(&it.0), &it.1)));
        let graphs =
            self.graphs.iter().map(|it| GraphScene::new(&it.0, &it.1, self.title.as_deref()));
        let graphs: Vec<_> = graphs.collect();
        let limits = match self.time_left {
            Some(left) => Limits::new().timeout(left.max(LEAST_TIME_TO_RENDER)),
            None => Limits::new(),
        };
        let budget = &mut Budget::new(&limits);
        let scenes = games.iter().map(|(game, outcome)| {
            Scene::new(game, outcome, self.title.as_deref(), self.layers, budget)
        });
        let scenes = scenes.collect::<Result<Vec<_>, _>>()?;
        let text = |is_coloured| {
            let texts =
                scenes.iter().map(|it| terminal::write(it, self.text_width, is_coloured, self.say));
            let stories = graphs.iter().map(|it| graph::text(it, self.text_width, is_coloured));
            texts.chain(stories).collect::<Vec<_>>().join("\n")
        };
        let still = || {
            figure::together(
                scenes.iter().map(figure::lay_out).chain(graphs.iter().map(graph::still)),
            )
        };
        let bytes = match format {
            Format::Text => text(false).into_bytes(),
            Format::Ansi => text(true).into_bytes(),
            Format::Svg => svg::write(&still()).into_bytes(),
            Format::Png => png::write(&still())?,
            Format::Dot if chart.is_empty() => {
                return Err(Error::new("only a chart is written for Graphviz"));
            }
            Format::Dot => chart::dot(chart).into_bytes(),
            Format::Html if scenes.is_empty() => graph::page(&graphs).into_bytes(),
            Format::Html => html::write(&scenes, budget)?.into_bytes(),
        };
        if scenes.iter().any(|scene| scene.is_out_of_time.get()) {
            self.render_limit.get_or_init(|| Limit::Time);
        }
        Ok(bytes)
    }
}
