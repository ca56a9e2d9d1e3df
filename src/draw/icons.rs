//! The shapes of each glyph, centred on the origin and about one cell across.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::ink::Ink;
use super::scene::{Glyph, Scene};
use super::shapes::Shape::{Fill, Group, Stroke};
use super::shapes::{Path, Point, Segment, Shape, Text, heading, right_of, shift};
use crate::Direction;

const MIDDLE: Point = [0.0, 0.0];

/// Makes each glyph's shapes once.
pub(super) struct Icons<'a> {
    pub scene: &'a Scene,
    made: RefCell<FxHashMap<Glyph, Rc<[Shape]>>>,
}

impl<'a> Icons<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, made: RefCell::default() }
    }

    pub fn stamp(&self, glyph: Glyph, at: Point, size: f32) -> Shape {
        let mut made = self.made.borrow_mut();
        let shapes = made.entry(glyph).or_insert_with(|| shapes(self.scene, glyph).into());
        Shape::Stamp(Rc::clone(shapes), at, size)
    }
}

fn shapes(scene: &Scene, glyph: Glyph) -> Vec<Shape> {
    let names = &scene.names;
    match glyph {
        Glyph::Start(None) => [disc(0.36, Ink::Text), disc(0.13, Ink::Paper)].concat(),
        Glyph::Start(Some(walker)) => numbered(disc(0.38, Ink::Text), walker, 0.5, Ink::Paper),
        Glyph::Exit => exit(),
        Glyph::Key { kind, taken } => key(names.label(kind), names.ink(kind), taken),
        Glyph::Door { kind, open, exit: is_exit } => {
            let mut door = door(&names.label(kind).to_uppercase(), names.ink(kind), open);
            door.extend(is_exit.then(|| Group(exit(), [0.33, -0.33], 0.52)));
            door
        }
        Glyph::OneWay(way) => one_way(way),
        Glyph::Portal(number) => {
            let ring = |radius, width| Stroke(Path::circle(MIDDLE, radius), Ink::Text, width);
            let face = Fill(Path::circle(MIDDLE, 0.43), Ink::Floor);
            numbered(vec![face, ring(0.43, 0.035), ring(0.32, 0.06)], number, 0.42, Ink::Text)
        }
        Glyph::BrokenWall => broken_wall(),
        Glyph::Spent => {
            let plate = Path::rectangle([-0.46, -0.34], [0.46, 0.34], 0.3);
            let edge = Stroke(plate.clone(), Ink::Paper, 0.12);
            vec![edge, Fill(plate, Ink::Text), label("-1", MIDDLE, 0.72, Ink::Paper)]
        }
        Glyph::Cause => outlined(Path::circle(MIDDLE, 0.42), Ink::Alarm, 0.07),
        Glyph::Stop => {
            let cross = Path::default().line(&[[-0.26, -0.26], [0.26, 0.26]], 0.0);
            outlined(cross.line(&[[-0.26, 0.26], [0.26, -0.26]], 0.0), Ink::Alarm, 0.16)
        }
        Glyph::Leg(leg) => {
            let ink = names.leg_inks[leg];
            let plate = Path::rectangle([-0.4, -0.36], [0.4, 0.36], 0.22);
            let plate = vec![Fill(plate.clone(), Ink::Paper), Stroke(plate, ink, 0.11)];
            numbered(plate, leg + 1, 0.54, Ink::Text)
        }
        Glyph::InReach => swatch(Ink::Lit),
        Glyph::OutOfReach => swatch(Ink::Unlit),
        Glyph::Twice => {
            let lane = |y| Path::default().line(&[[-0.4, y], [0.4, y]], 0.0);
            vec![Stroke(lane(-0.14), Ink::Hue(1), 0.17), Stroke(lane(0.14), Ink::Hue(0), 0.17)]
        }
    }
}

/// Bold letters centred on a point, smaller the more there are.
fn label(words: &str, [x, y]: Point, size: f32, ink: Ink) -> Shape {
    let size = size * (1.56 / words.len() as f32).min(1.0);
    let has = |letters: &str| words.contains(|letter| letters.contains(letter));
    let is_short = words.chars().all(|letter| "acegmnopqrsuvwxyz".contains(letter));
    let top = if is_short { 0.55 } else { 0.73 };
    let bottom = if has("gjpqy") { 0.2 } else { 0.0 };
    let at = [x, y + size * (top - bottom) / 2.0];
    Shape::Text(Text { at, centred: true, size, bold: true, ink, words: words.to_owned() })
}

fn numbered(mut shapes: Vec<Shape>, number: usize, size: f32, ink: Ink) -> Vec<Shape> {
    shapes.push(label(&number.to_string(), MIDDLE, size, ink));
    shapes
}

fn disc(radius: f32, ink: Ink) -> Vec<Shape> {
    let disc = |radius, ink| Fill(Path::circle(MIDDLE, radius), ink);
    vec![disc(radius * 1.14, if ink == Ink::Paper { ink } else { Ink::Floor }), disc(radius, ink)]
}

/// A line with a pale edge, which shows on walls and floor alike.
fn outlined(path: Path, ink: Ink, width: f32) -> Vec<Shape> {
    vec![Stroke(path.clone(), Ink::Paper, width + 0.07), Stroke(path, ink, width)]
}

fn swatch(ink: Ink) -> Vec<Shape> {
    let square = Path::rectangle([-0.38, -0.38], [0.38, 0.38], 0.14);
    vec![Fill(square.clone(), ink), Stroke(square, Ink::Muted, 0.04)]
}

fn exit() -> Vec<Shape> {
    let plate = Path::rectangle([-0.42, -0.42], [0.42, 0.42], 0.2);
    let pole = Path::default().line(&[[-0.17, 0.26], [-0.17, -0.25]], 0.0);
    let flag = Path::default().polygon(&[[-0.17, -0.28], [0.3, -0.1], [-0.17, 0.08]], 0.0);
    let edge = Stroke(plate.clone(), Ink::Floor, 0.08);
    vec![edge, Fill(plate, Ink::LastLeg), Stroke(pole, Ink::Paper, 0.07), Fill(flag, Ink::Paper)]
}

fn key(letters: &str, ink: Ink, taken: bool) -> Vec<Shape> {
    const BOW: Point = [-0.11, -0.11];
    if taken {
        let ring = Path::circle(MIDDLE, 0.3);
        let face = Fill(ring.clone(), Ink::Floor);
        return vec![face, Stroke(ring, ink, 0.05), label(letters, MIDDLE, 0.42, Ink::Muted)];
    }
    let blade = Path::default()
        .line(&[[0.1, 0.1], [0.39, 0.39]], 0.0)
        .line(&[[0.24, 0.24], [0.15, 0.33]], 0.0)
        .line(&[[0.35, 0.35], [0.27, 0.43]], 0.0);
    vec![
        Stroke(blade.clone(), Ink::Floor, 0.21),
        Fill(Path::circle(BOW, 0.38), Ink::Floor),
        Stroke(blade, ink, 0.11),
        Fill(Path::circle(BOW, 0.33), ink),
        label(letters, BOW, 0.52, ink.contrast()),
    ]
}

fn door(letters: &str, ink: Ink, open: bool) -> Vec<Shape> {
    let arch = |half: f32| {
        let (top, foot) = (-half - 0.04, half + 0.04);
        Path(vec![
            Segment::Move([-half, foot]),
            Segment::Line([-half, -0.04]),
            Segment::Curve([-half, top], [0.0, top]),
            Segment::Curve([half, top], [half, -0.04]),
            Segment::Line([half, foot]),
        ])
    };
    if open {
        let letters = label(letters, [0.0, 0.03], 0.46, Ink::Muted);
        return vec![Fill(arch(0.37), Ink::Floor), Stroke(arch(0.37), ink, 0.08), letters];
    }
    let letters = label(letters, [0.0, 0.03], 0.58, ink.contrast());
    vec![Stroke(arch(0.41), Ink::Floor, 0.08), Fill(arch(0.41), ink), letters]
}

/// An arrowhead of this half-width, pointing along `way`.
pub(super) fn arrowhead(at: Point, way: Direction, size: f32) -> [Point; 3] {
    let (ahead, side) = (heading(way), heading(right_of(way)));
    let base = shift(at, ahead, -0.7 * size);
    [shift(base, side, -size), shift(at, ahead, 0.9 * size), shift(base, side, size)]
}

fn one_way(way: Direction) -> Vec<Shape> {
    let chevron = |ahead| {
        let tip = shift(MIDDLE, heading(way), ahead);
        let wing = |side| shift(shift(tip, heading(way), -0.24), heading(right_of(way)), side);
        [wing(-0.28), tip, wing(0.28)]
    };
    let chevrons = Path::default().line(&chevron(-0.02), 0.0).line(&chevron(0.28), 0.0);
    vec![Stroke(chevrons.clone(), Ink::Floor, 0.18), Stroke(chevrons, Ink::Muted, 0.1)]
}

fn broken_wall() -> Vec<Shape> {
    let cracks = Path::default()
        .line(&[[-0.42, -0.3], [-0.2, -0.2], [-0.1, -0.42]], 0.0)
        .line(&[[-0.2, -0.2], [0.02, 0.04], [0.24, -0.2], [0.42, -0.26]], 0.0)
        .line(&[[0.02, 0.04], [-0.2, 0.24], [-0.24, 0.42]], 0.0)
        .line(&[[0.02, 0.04], [0.22, 0.26], [0.42, 0.3]], 0.0);
    let block = Path::rectangle([-0.47, -0.47], [0.47, 0.47], 0.1);
    vec![Fill(block, Ink::Rubble), Stroke(cracks, Ink::Wall, 0.06)]
}
