//! What can be asked. The npm package offers the first four verbs, and the rest serve the site.

use keymaze::front::playground::{Overlay, Stroke};
use keymaze::front::puzzles::STATEMENTS;
use keymaze::{Family, Format, Position, Subject};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::fault::Fault;
use crate::input::Input;
use crate::{editing, font, graph, grid};

#[derive(Deserialize)]
pub struct Request {
    #[serde(flatten)]
    verb: Verb,
    #[serde(default)]
    input: Input,
}

#[derive(Deserialize)]
#[serde(tag = "verb", rename_all = "snake_case")]
enum Verb {
    Board(Overlay),
    Paint {
        strokes: Vec<Stroke>,
        wire: Option<[Position; 2]>,
    },
    Adopt {
        maze: String,
        is_side_view: bool,
    },
    LegendWithRules,
    DraftLegend,
    Levels,
    Generate {
        family: String,
        size: [usize; 2],
        keys: usize,
        seed: u64,
    },
    Choices,
    #[serde(untagged)]
    Search(Search),
}

/// The verbs that a grid and a room graph each answer in their own way.
#[derive(Deserialize)]
#[serde(tag = "verb", rename_all = "snake_case")]
pub enum Search {
    Solve,
    Check,
    Fix,
    Shuffle,
    /// `check` of the level as played, with the place in the text of each finding and notice.
    Review,
    /// `fix` likewise, with the text after each repair.
    Repairs,
    /// A walk is a grid's moves, or a graph's passages.
    Verify(Walk),
    Loss(Walk),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Walk {
    pub moves: String,
    pub passages: Vec<usize>,
}

pub fn answer(Request { verb, input }: &Request) -> Result<Value, Fault> {
    Ok(match verb {
        Verb::Search(search) if input.is_graph() => graph::answer(search, input)?,
        Verb::Search(search) => grid::answer(search, &input.read()?)?,
        Verb::Board(overlay) if input.is_graph() => graph::board(input, overlay)?,
        Verb::Board(overlay) => grid::board(input, overlay)?,
        Verb::Paint { strokes, wire } => editing::paint(input, strokes, *wire)?,
        Verb::Adopt { maze, is_side_view } => editing::adopt(input, maze, *is_side_view)?,
        Verb::LegendWithRules => editing::legend_with_rules(input).into(),
        Verb::DraftLegend => editing::draft_legend(input)?.into(),
        Verb::Levels => input.levels()?.into(),
        Verb::Generate { family, size, keys, seed } => {
            keymaze::generate(family.parse()?, *size, *keys, *seed)?.into()
        }
        Verb::Choices => json!({
            "puzzles": Vec::from_iter(STATEMENTS.iter().map(|it| [it.name, it.title])),
            "families": Vec::from_iter(Family::ALL.iter().map(Family::to_string)),
        }),
    })
}

#[derive(Deserialize)]
pub struct PictureRequest {
    input: Input,
    format: String,
    /// The page's mode.
    mode: String,
}

pub fn picture(PictureRequest { input, format, mode }: &PictureRequest) -> Result<Vec<u8>, Fault> {
    let format = format.parse()?;
    let subject = match &**mode {
        "loss" => Subject::SoftLock,
        "chart" => Subject::Chart,
        _ => Subject::Solution,
    };
    // Only the page of a maze leaves all its words for the browser to measure.
    let needs_font = format != Format::Html || subject == Subject::Chart || input.is_graph();
    let font = if needs_font { font()? } else { Default::default() };
    let picture = if input.is_graph() {
        let (graph, options) = input.read_graph()?;
        graph.draw(&subject, &options.limits)?
    } else {
        let job = input.read()?;
        if subject != Subject::Solution {
            job.options.goal?;
        }
        keymaze::draw(job.reading.level(), &subject, &job.options.limits)?
    };
    Ok(picture.render_with_font(format, font)?)
}
