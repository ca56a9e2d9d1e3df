//! The signs that stand on cells and among words, as shapes and as text.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::colour::Colour;
use super::icons::{MIDDLE, arrowhead, cracks, label, lines, square};
use super::look::{Look, Role};
use super::rule_pictures::picture_of;
use super::shapes::Shape::{Fill, Group, Stroke};
use super::shapes::{Path, Point, Shape};
use crate::Direction;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sign {
    /// What shares a cell, in the order of the roles.
    Things(Vec<Look>),
    BrokenWall,
    /// Where a crate that is pushed this way comes to rest.
    Pushed(Direction),
    /// A door on which so many keys were spent.
    Spent(u64),
    /// What keeps the level from being won.
    Cause,
    /// What a repair changes.
    Edited,
    /// Where a walker is while a page plays, with its number if there are several.
    Here(Option<Look>),
    /// Where a route ends without winning.
    Stop,
    /// The number of the stage with this index.
    Stage(usize, Colour),
    InReach,
    OutOfReach,
    /// In a side view, all that a trapped player can still get to.
    NoReturn,
    /// A sample of a route that passes twice.
    Twice,
}

impl From<Look> for Sign {
    fn from(look: Look) -> Self {
        Self::Things(vec![look])
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Style {
    Plain,
    Bold(Colour),
    Tinted(Colour),
    /// Dark letters on a block of the colour.
    Block(Colour),
}

impl Sign {
    /// On a cell, up to two characters.
    pub fn text(&self) -> (Style, String) {
        match self {
            Self::Things(looks) => text_of_things(looks),
            Self::BrokenWall => (Style::Tinted(Colour::Rubble), "▒▒".into()),
            Self::Pushed(_) => (Style::Tinted(Colour::Wood), "□".into()),
            Self::Spent(_) => (Style::Bold(Colour::Text), "*".into()),
            Self::Cause => (Style::Block(Colour::Alarm), "!".into()),
            Self::Edited => (Style::Block(Colour::Hue(2)), "±".into()),
            Self::Here(_) => (Style::Bold(Colour::Text), "○".into()),
            Self::Stop => (Style::Bold(Colour::Alarm), "×".into()),
            Self::Stage(stage, colour) => (Style::Bold(*colour), format!("{}.", stage + 1)),
            Self::InReach => (Style::Tinted(Colour::Lit), "·".into()),
            Self::NoReturn => (Style::Tinted(Colour::Alarm), "░░".into()),
            Self::OutOfReach => (Style::Plain, " ".into()),
            Self::Twice => (Style::Tinted(Colour::Muted), "══".into()),
        }
    }

    fn shapes(&self) -> Vec<Shape> {
        // A line with a pale edge shows on walls and floor alike.
        let edged = |path: Path, colour, width: f32| {
            vec![Stroke(path.clone(), Colour::Paper, width + 0.07), Stroke(path, colour, width)]
        };
        let swatch = |colour| {
            vec![Fill(square(0.38, 0.14), colour), Stroke(square(0.38, 0.14), Colour::Muted, 0.04)]
        };
        match *self {
            Self::Things(ref looks) => shapes_of_things(looks),
            Self::BrokenWall => {
                vec![Fill(square(0.47, 0.1), Colour::Rubble), Stroke(cracks(), Colour::Wall, 0.06)]
            }
            Self::Pushed(way) => vec![
                Stroke(square(0.3, 0.06), Colour::Wood, 0.07),
                Fill(arrowhead(MIDDLE, way, 0.16), Colour::Wood),
            ],
            Self::Spent(keys) => {
                let plate = Path::rectangle([-0.46, -0.34], [0.46, 0.34], 0.3);
                let words = label(&format!("-{keys}"), MIDDLE, 0.72, Colour::Paper);
                vec![Stroke(plate.clone(), Colour::Paper, 0.12), Fill(plate, Colour::Text), words]
            }
            Self::Cause => edged(Path::circle(MIDDLE, 0.42), Colour::Alarm, 0.07),
            Self::Edited => edged(square(0.44, 0.1), Colour::Hue(2), 0.08),
            Self::Here(ref walker) => {
                let mut shapes = edged(Path::circle(MIDDLE, 0.44), Colour::Text, 0.1);
                if let Some(walker) = walker {
                    shapes.push(Group(Self::from(walker.clone()).shapes(), [0.4, -0.4], 0.66));
                }
                shapes
            }
            Self::Stop => {
                let cross = lines(&[&[[-0.26; 2], [0.26; 2]], &[[-0.26, 0.26], [0.26, -0.26]]]);
                edged(cross, Colour::Alarm, 0.16)
            }
            Self::Stage(stage, colour) => {
                let plate = Path::rectangle([-0.4, -0.36], [0.4, 0.36], 0.22);
                let number = label(&(stage + 1).to_string(), MIDDLE, 0.54, Colour::Text);
                vec![Fill(plate.clone(), Colour::Paper), Stroke(plate, colour, 0.11), number]
            }
            Self::InReach => swatch(Colour::Lit),
            Self::NoReturn => swatch(Colour::Shut),
            Self::OutOfReach => swatch(Colour::Unlit),
            Self::Twice => {
                let lane =
                    |y, hue| Stroke(lines(&[&[[-0.4, y], [0.4, y]]]), Colour::Hue(hue), 0.17);
                vec![lane(-0.14, 1), lane(0.14, 0)]
            }
        }
    }
}

fn text_of_things(looks: &[Look]) -> (Style, String) {
    let texts = looks.iter().map(|look| (look, (picture_of(look.word).text)(look)));
    let mut texts = texts.filter(|text| !text.1.is_empty());
    let Some((first, text)) = texts.next() else { return (Style::Plain, String::new()) };
    let style = match first.role {
        Role::Barrier if !first.is_passable() => Style::Block,
        Role::Barrier | Role::Ground => Style::Tinted,
        _ => Style::Bold,
    };
    let text = match texts.next() {
        Some((_, second)) => text.chars().take(1).chain(second.chars().take(1)).collect(),
        None => text,
    };
    (style(first.colour), text)
}

/// Ground and containers fill the cell, the first other thing is its subject, and the rest go in
/// its corners.
fn shapes_of_things(looks: &[Look]) -> Vec<Shape> {
    let icon = |look: &Look| (picture_of(look.word).icon)(look);
    let on_edges = looks.iter().filter(|look| look.sides != 0);
    let on_edges: Vec<_> =
        on_edges.flat_map(|look| super::icons::on_edges(look, icon(look))).collect();
    let looks: Vec<&Look> = looks.iter().filter(|look| look.sides == 0).collect();
    let of = |role| looks.iter().copied().filter(move |look| look.role == role);
    let mut shapes: Vec<_> = of(Role::Ground).chain(of(Role::Container)).flat_map(icon).collect();
    let mut rest =
        looks.iter().copied().filter(|it| !matches!(it.role, Role::Ground | Role::Container));
    match (rest.next(), of(Role::Container).next()) {
        (Some(first), Some(_)) => shapes.push(Group(icon(first), MIDDLE, 0.78)),
        (first, _) => shapes.extend(first.into_iter().flat_map(icon)),
    }
    let corners = [[0.33, -0.33], [-0.33, 0.33], [0.33, 0.33], [-0.33, -0.33]];
    shapes.extend(rest.zip(corners).map(|(look, corner)| Group(icon(look), corner, 0.52)));
    shapes.extend(on_edges);
    shapes
}

/// Makes each sign's shapes once.
#[derive(Default)]
pub(super) struct Stamps(RefCell<FxHashMap<Sign, Rc<[Shape]>>>);

impl Stamps {
    pub fn stamp(&self, sign: Sign, at: Point, size: f32) -> Shape {
        let mut made = self.0.borrow_mut();
        let shapes = made.entry(sign).or_insert_with_key(|sign| sign.shapes().into());
        Shape::Stamp(Rc::clone(shapes), at, size)
    }
}
