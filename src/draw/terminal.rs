//! The picture as text: two characters a cell, so that cells are about square.

use std::ops::Range;

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::colour::Colour;
use super::legend::View;
use super::look::{Look, Role};
use super::phrase::{Phrase, Span};
use super::scene::{Panel, Scene};
use super::signs::{Sign, Style};
use super::typeset::heading_of;
use crate::maze::{Cell, Direction, Maze, code};

const PANEL_GAP: usize = 3;
const NARROWEST_PANEL: usize = 30;

pub(super) type Say = fn(&str) -> String;

#[derive(Clone, Debug, Default)]
struct Line(Vec<(Style, String)>);

impl Line {
    fn push(&mut self, style: Style, text: &str) {
        match self.0.last_mut() {
            Some(last) if last.0 == style => last.1.push_str(text),
            _ => self.0.push((style, text.to_owned())),
        }
    }

    fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.width()).sum()
    }

    /// Adds another line, starting at this column or later.
    fn append_at(&mut self, column: usize, other: &Self) {
        self.push(Style::Plain, &" ".repeat(column.saturating_sub(self.width())));
        other.0.iter().for_each(|(style, text)| self.push(*style, text));
    }

    fn write(&self, out: &mut String, is_coloured: bool) {
        for (style, text) in &self.0 {
            let tint = |colour: Colour| colour.terminal().map(|code| format!("38;5;{code}"));
            let code = match *style {
                Style::Plain => None,
                Style::Tinted(colour) => tint(colour),
                Style::Bold(colour) => {
                    Some(tint(colour).map_or("1".to_owned(), |tint| tint + ";1"))
                }
                Style::Block(colour) => {
                    colour.terminal().map(|code| format!("48;5;{code};38;5;16;1"))
                }
            };
            match code.filter(|_| is_coloured) {
                Some(code) => out.push_str(&format!("\x1b[{code}m{text}\x1b[0m")),
                None => out.push_str(text),
            }
        }
        out.truncate(out.trim_end_matches(' ').len());
        out.push('\n');
    }
}

pub(super) fn write(scene: &Scene, width: usize, is_coloured: bool, say: Say) -> String {
    let width = width.max(20);
    let mut heading =
        heading_of(scene.title, &scene.outcome.headline, &scene.outcome.notes).concat();
    heading.extend(scene.note().map(Phrase::of));
    let mut blocks = vec![paragraphs(&translated(heading, say), width, 0)];
    if scene.layers.is_empty() {
        blocks.push(framed(scene, grid(scene, &scene.overview()), width));
        blocks.push(paragraphs(&translated(aligned(scene.story()), say), width, 4));
    } else {
        blocks.extend(panels(scene, width, say));
    }
    blocks.push(legend(scene, width, say));
    joined(blocks, is_coloured)
}

/// Blocks of words alone.
pub(super) fn prose(blocks: &[Vec<Phrase>], width: usize, is_coloured: bool) -> String {
    joined(blocks.iter().map(|block| paragraphs(block, width.max(20), 2)).collect(), is_coloured)
}

fn joined(mut blocks: Vec<Vec<Line>>, is_coloured: bool) -> String {
    blocks.retain(|block| !block.is_empty());
    let mut out = String::new();
    blocks.join(&Line::default()).iter().for_each(|line| line.write(&mut out, is_coloured));
    out
}

/// Pads a story so that its counts of steps end in one column.
fn aligned(mut story: Vec<Phrase>) -> Vec<Phrase> {
    let digits = |stage: usize, phrase: &Phrase| match phrase.0.get(2) {
        Some(Span::Strong(steps)) => (stage + 1).to_string().len() + steps.find(' ').unwrap_or(0),
        _ => 0,
    };
    let widest =
        story.iter().enumerate().map(|(stage, told)| digits(stage, told)).max().unwrap_or(0);
    for (stage, phrase) in story.iter_mut().enumerate() {
        let padding = " ".repeat(widest - digits(stage, phrase));
        if let Some(Span::Words(space)) = phrase.0.get_mut(1) {
            space.push_str(&padding);
        }
    }
    story
}

fn translated(mut phrases: Vec<Phrase>, say: Say) -> Vec<Phrase> {
    for span in phrases.iter_mut().flat_map(|phrase| &mut phrase.0) {
        if let Span::Words(words) | Span::Strong(words) = span {
            *words = say(words);
        }
    }
    phrases
}

fn paragraphs(phrases: &[Phrase], width: usize, indent: usize) -> Vec<Line> {
    let measure = |span: &Span| match span {
        Span::Words(text) | Span::Strong(text) => text.width() as f32,
        Span::Sign(sign) => sign.text().1.width() as f32 + 1.0,
    };
    let mut lines = Vec::new();
    for phrase in phrases {
        // One column is kept for a comma, which never begins a line.
        for (index, part) in phrase.wrap((width - indent - 1) as f32, measure).iter().enumerate() {
            let mut line = Line::default();
            line.append_at(if index == 0 { 0 } else { indent }, &inline(part));
            lines.push(line);
        }
    }
    lines
}

fn inline(phrase: &Phrase) -> Line {
    let mut line = Line::default();
    for (index, span) in phrase.0.iter().enumerate() {
        match span {
            Span::Words(text) => line.push(Style::Plain, text),
            Span::Strong(text) => line.push(Style::Bold(Colour::Text), text),
            Span::Sign(sign) => {
                let (style, text) = sign.text();
                line.push(style, &text);
                if matches!(phrase.0.get(index + 1), Some(Span::Sign(_))) {
                    line.push(Style::Plain, " ");
                }
            }
        }
    }
    line
}

fn legend(scene: &Scene, width: usize, say: Say) -> Vec<Line> {
    let mut entries = scene.legend(View::still(scene));
    entries.retain(|entry| entry.0[0] != Span::Sign(Sign::OutOfReach));
    let mut lines: Vec<Line> = Vec::new();
    for entry in paragraphs(&translated(entries, say), width, 0) {
        match lines.last_mut() {
            Some(line) if line.width() + PANEL_GAP + entry.width() <= width => {
                line.append_at(line.width() + PANEL_GAP, &entry);
            }
            _ => lines.push(entry),
        }
    }
    lines
}

/// A block of lines for each row of panels.
fn panels(scene: &Scene, width: usize, say: Say) -> Vec<Vec<Line>> {
    let narrowest = (text_columns(scene.maze) + 2).max(NARROWEST_PANEL);
    let across = ((width + PANEL_GAP) / (narrowest + PANEL_GAP)).clamp(1, scene.walk.stages.len());
    let pitch = ((width + PANEL_GAP) / across).min(narrowest.max(50) + PANEL_GAP);
    let side_by_side = |blocks: Vec<Vec<Line>>| {
        let mut lines = vec![Line::default(); blocks.iter().map(Vec::len).max().unwrap_or(0)];
        for (index, block) in blocks.iter().enumerate() {
            lines
                .iter_mut()
                .zip(block)
                .for_each(|(line, part)| line.append_at(index * pitch, part));
        }
        lines
    };
    let caption = |panel| paragraphs(&translated(scene.caption(panel), say), pitch - PANEL_GAP, 0);
    let panel = |panel| framed(scene, grid(scene, panel), width);
    let rows = scene.layers.chunks(across).map(|row| {
        let captions = side_by_side(row.iter().map(caption).collect());
        [captions, side_by_side(row.iter().map(panel).collect())].concat()
    });
    rows.collect()
}

/// A cell is two columns wide. Where anything is on an edge, each edge has a column or a row too.
pub fn text_columns(maze: &Maze) -> usize {
    if has_edges(maze) { 3 * maze.columns() - 1 } else { 2 * maze.columns() }
}

fn has_edges(maze: &Maze) -> bool {
    maze.things().any(|thing| !thing.sides().is_empty())
}

/// Puts a thin wall round a maze that has none of its own, if there is room.
fn framed(scene: &Scene, rows: Vec<Line>, width: usize) -> Vec<Line> {
    let (maze, wall) = (scene.maze, Style::Tinted(Colour::Wall));
    let is_gap = |cell: Cell| {
        let is_outside = |&cell: &Cell| maze.codes()[cell] == code::OUTSIDE;
        !is_outside(&cell)
            && maze.codes()[cell] != code::WALL
            && maze.neighbours(cell).iter().any(is_outside)
    };
    let across = text_columns(scene.maze) + 2;
    if across > width || !(0..maze.codes().len()).any(is_gap) {
        return rows;
    }
    let edge = |block: &str| Line(vec![(wall, block.repeat(across))]);
    let sides = rows.iter().map(|row| {
        let mut line = Line(vec![(wall, "█".to_owned())]);
        line.append_at(0, row);
        line.push(wall, "█");
        line
    });
    [edge("▄")].into_iter().chain(sides).chain([edge("▀")]).collect()
}

/// How a route crosses one cell.
#[derive(Clone, Copy, Default)]
struct Tracks {
    /// By direction: how often it crosses that side, counted up to 2.
    passes: [u8; 4],
    /// By direction: the last stage to cross that side.
    stages: [u16; 4],
}

fn tracks(scene: &Scene, stages: Range<usize>) -> Vec<Tracks> {
    let mut cells = vec![Tracks::default(); scene.maze.codes().len()];
    for index in stages {
        for edge in scene.walk.edges_of(&scene.walk.stages[index]) {
            let way = edge.direction;
            for (cell, side) in [(edge.from, way as usize), (edge.onto, way.opposite() as usize)] {
                cells[cell].passes[side] = (cells[cell].passes[side] + 1).min(2);
                cells[cell].stages[side] = index as u16;
            }
        }
    }
    cells
}

impl Tracks {
    /// The box-drawing character that joins the sides, doubled along an axis that is walked again.
    fn junction(&self) -> Option<char> {
        const SHAPES: [&str; 4] =
            [" ╵╷│╴╯╮┤╶╰╭├─┴┬┼", " ║║║╴╜╖╢╶╙╓╟─╨╥╫", " ╵╷│═╛╕╡═╘╒╞═╧╤╪", " ║║║═╝╗╣═╚╔╠═╩╦╬"];
        let [up, down, left, right] = self.passes;
        let sides = (0..4).map(|side| usize::from(self.passes[side] > 0) << side).sum();
        let doubled = usize::from(up.max(down) > 1) + 2 * usize::from(left.max(right) > 1);
        SHAPES[doubled].chars().nth(sides).filter(|_| sides > 0)
    }
}

fn grid(scene: &Scene, panel: &Panel) -> Vec<Line> {
    let (maze, stages) = (scene.maze, || panel.stages.clone());
    let stop = scene.stop().filter(|_| panel.stages.end == scene.walk.stages.len());
    let tracks = tracks(scene, stages());
    let traces: FxHashMap<Cell, Sign> = scene.traces(stages()).map(|it| (it.1, it.2)).collect();
    let walkers: FxHashMap<Cell, usize> = scene.walkers_in(panel).into_iter().zip(0..).collect();
    let stage_style = |stage: u16| Style::Tinted(scene.names.stage_colours[usize::from(stage)]);

    let write_cell = |line: &mut Line, cell: Cell| {
        let (here, trace) = (&tracks[cell], traces.get(&cell));
        let mut looks = scene.looks_in(panel, cell);
        looks.retain(|look| look.sides == 0);
        if let Some(&walker) = walkers.get(&cell) {
            // A walker's number leaves no room for what it stands on.
            looks.retain(|look| walkers.len() == 1 && look.word != "door");
            looks.insert(0, scene.walker(walker));
        }
        let is_ground = looks.iter().all(|look| look.role == Role::Ground);
        let is_label = matches!(&looks[..], [look] if look.label.len() == 2);
        let things = Some(Sign::Things(looks).text()).filter(|text| !text.1.is_empty());
        let right = Direction::Right as usize;
        let joint = here.junction().map(|joint| {
            (stage_style(here.stages.into_iter().fold(0, u16::max)), String::from(joint))
        });
        let is_edited = scene.outcome.edited.contains(&cell);
        let has_mark = is_edited || stop == Some(cell) || scene.causes.binary_search(&cell).is_ok();
        // Ground gives way to a line that would otherwise seem to stop there.
        if let (Some((style, text)), Some(joint)) = (&things, &joint)
            && is_ground
            && here.passes[right] == 0
            && !has_mark
        {
            line.push(joint.0, &joint.1);
            return line.push(*style, &text.chars().take(1).collect::<String>());
        }
        let (style, text) = match (things, trace, joint) {
            (Some(things), ..) => things,
            (_, Some(trace @ (Sign::BrokenWall | Sign::Pushed(_))), _) => trace.text(),
            _ if maze.codes()[cell] == code::WALL => (Style::Tinted(Colour::Wall), "██".to_owned()),
            _ if maze.codes()[cell] == code::OUTSIDE => {
                (Style::Tinted(Colour::Muted), "╱╱".to_owned())
            }
            _ if stop == Some(cell) => Sign::Stop.text(),
            (.., Some(joint)) => joint,
            _ if panel.reachable.as_ref().is_some_and(|cells| cells[cell]) => {
                scene.reach_sign().text()
            }
            _ => (Style::Plain, " ".to_owned()),
        };
        let marks = [
            (is_edited, Sign::Edited),
            (stop == Some(cell) && style != Style::Bold(Colour::Alarm), Sign::Stop),
            (scene.causes.binary_search(&cell).is_ok(), Sign::Cause),
            (matches!(trace, Some(Sign::Spent(_))), Sign::Spent(1)),
        ];
        let link = [" ", "─", "═"][usize::from(here.passes[right])];
        let is_wide = text.chars().count() > 1;
        let second = match marks.into_iter().find(|mark| mark.0) {
            // A label of two characters must stay whole.
            Some((_, Sign::Spent(_))) if is_wide => return line.push(style, &text),
            Some(_) if is_label => {
                return line.push(Style::Block(Colour::Alarm), &text);
            }
            Some((_, mark)) => mark.text(),
            None if is_wide => return line.push(style, &text),
            None if matches!(style, Style::Block(_)) => (style, link.to_owned()),
            None if here.passes[right] == 0 => (Style::Plain, link.to_owned()),
            None => (stage_style(here.stages[right]), link.to_owned()),
        };
        line.push(style, &text.chars().take(1).collect::<String>());
        line.push(second.0, &second.1);
    };
    let is_walled = |cell: Cell, way: Direction| {
        let ends = [cell, maze.neighbours(cell)[way as usize]];
        ends.iter().any(|&it| maze.codes()[it] == code::WALL)
            || scene.on_edge(cell, way).any(|it| it.word == "wall")
    };
    let wall = Style::Tinted(Colour::Wall);
    let write_edge = |line: &mut Line, cell: Cell, way: Direction| {
        let (here, is_row) = (&tracks[cell], way == Direction::Down);
        let ends = [(cell, way), (maze.neighbours(cell)[way as usize], way.opposite())];
        let on_side = |(cell, side): (Cell, Direction)| {
            scene.looks_in(panel, cell).into_iter().filter(move |it| it.sides & side.bit() != 0)
        };
        let barrier = ends.into_iter().flat_map(on_side).min_by_key(Look::is_passable);
        let (style, text) = match (barrier, usize::from(here.passes[way as usize])) {
            (_, 0) if is_walled(cell, way) => (wall, "██".to_owned()),
            (Some(look), _) => Sign::from(look).text(),
            (None, passes) => {
                let link = if is_row { [" ", "│", "║"] } else { [" ", "─", "═"] }[passes];
                (
                    if passes == 0 { Style::Plain } else { stage_style(here.stages[way as usize]) },
                    link.to_owned(),
                )
            }
        };
        let width = 1 + usize::from(is_row);
        line.push(style, &format!("{text:width$.width$}"));
    };
    let (mut lines, has_edges) = (Vec::new(), has_edges(maze));
    for row in 0..maze.rows() {
        let (mut line, mut below) = (Line::default(), Line::default());
        for column in 0..maze.columns() {
            let cell = maze.cell([row, column]);
            write_cell(&mut line, cell);
            let (has_right, has_below) =
                (has_edges && column + 1 < maze.columns(), has_edges && row + 1 < maze.rows());
            if has_right {
                write_edge(&mut line, cell, Direction::Right);
            }
            if has_below {
                write_edge(&mut below, cell, Direction::Down);
            }
            if has_right && has_below {
                let across = maze.cell([row + 1, column + 1]);
                let round = [
                    (cell, Direction::Right),
                    (cell, Direction::Down),
                    (across, Direction::Left),
                    (across, Direction::Up),
                ];
                below.push(
                    wall,
                    if round.iter().any(|it| is_walled(it.0, it.1)) { "█" } else { " " },
                );
            }
        }
        lines.push(line);
        lines.extend((has_edges && row + 1 < maze.rows()).then_some(below));
    }
    lines
}
