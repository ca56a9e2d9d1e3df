//! The shapes of each thing, centred on the origin and about one cell across.

use super::colour::Colour;
use super::look::Look;
use super::shapes::Shape::{Fill, Group, Stroke};
use super::shapes::{Path, Point, Segment, Shape, Text, heading, right_of, shift};
use crate::Direction;

pub(super) const MIDDLE: Point = [0.0, 0.0];

/// Bold letters centred on a point, smaller the more there are.
pub(super) fn label(words: &str, [x, y]: Point, size: f32, colour: Colour) -> Shape {
    let size = size * (1.56 / words.chars().count() as f32).min(1.0);
    let has = |letters: &str| words.contains(|letter| letters.contains(letter));
    let is_short = words.chars().all(|letter| "acegmnopqrsuvwxyz".contains(letter));
    let top = if is_short { 0.55 } else { 0.73 };
    let bottom = if has("gjpqy") { 0.2 } else { 0.0 };
    let at = [x, y + size * (top - bottom) / 2.0];
    Shape::Text(Text { at, centred: true, size, bold: true, colour, words: words.to_owned() })
}

pub(super) fn square(half: f32, radius: f32) -> Path {
    Path::rectangle([-half; 2], [half; 2], radius)
}

pub(super) fn lines(lines: &[&[Point]]) -> Path {
    lines.iter().fold(Path::default(), |path, points| path.line(points, 0.0))
}

fn disc(radius: f32, colour: Colour) -> Shape {
    Fill(Path::circle(MIDDLE, radius), colour)
}

fn ring(radius: f32, colour: Colour, width: f32) -> Shape {
    Stroke(Path::circle(MIDDLE, radius), colour, width)
}

/// A shape with an edge that parts it from what lies under it.
fn edged(path: Path, colour: Colour) -> [Shape; 2] {
    [Stroke(path.clone(), colour.outline(), 0.08), Fill(path, colour)]
}

/// The label of ground, in a corner where the route does not cover it.
fn with_tag(mut shapes: Vec<Shape>, look: &Look) -> Vec<Shape> {
    if !look.label.is_empty() {
        let mut tag = edged(Path::circle(MIDDLE, 0.4), look.colour).to_vec();
        tag.push(label(&look.label, MIDDLE, 0.62, look.colour.contrast()));
        shapes.push(Group(tag, [-0.29, -0.29], 0.42));
    }
    shapes
}

fn chevrons(way: Direction, tips: &[f32], span: f32) -> Path {
    tips.iter().fold(Path::default(), |path, &ahead| {
        let tip = shift(MIDDLE, heading(way), ahead);
        let wing = |side| shift(shift(tip, heading(way), -0.24), heading(right_of(way)), side);
        path.line(&[wing(-span), tip, wing(span)], 0.0)
    })
}

/// An arrowhead of this half-width, pointing along `way`.
pub(super) fn arrowhead(at: Point, way: Direction, size: f32) -> Path {
    let (ahead, side) = (heading(way), heading(right_of(way)));
    let base = shift(at, ahead, -0.7 * size);
    let corners = [shift(base, side, -size), shift(at, ahead, 0.9 * size), shift(base, side, size)];
    Path::default().polygon(&corners, 0.0)
}

pub(super) fn cracks() -> Path {
    lines(&[
        &[[-0.42, -0.3], [-0.2, -0.2], [-0.1, -0.42]],
        &[[-0.2, -0.2], [0.02, 0.04], [0.24, -0.2], [0.42, -0.26]],
        &[[0.02, 0.04], [-0.2, 0.24], [-0.24, 0.42]],
        &[[0.02, 0.04], [0.22, 0.26], [0.42, 0.3]],
    ])
}

pub(super) fn crate_free_floor(_: &Look) -> Vec<Shape> {
    let studs = [[-0.3, -0.3], [0.3, -0.3], [-0.3, 0.3], [0.3, 0.3]];
    vec![Fill(Path(studs.map(|at| Segment::Circle(at, 0.06)).into()), Colour::Muted)]
}

pub(super) fn start(_: &Look) -> Vec<Shape> {
    vec![disc(0.41, Colour::Floor), disc(0.36, Colour::Text), disc(0.148, Colour::Paper)]
}

pub(super) fn walker(look: &Look) -> Vec<Shape> {
    let number = label(&look.label, MIDDLE, 0.5, Colour::Paper);
    vec![disc(0.43, Colour::Floor), disc(0.38, Colour::Text), number]
}

pub(super) fn exit(look: &Look) -> Vec<Shape> {
    let pole = Stroke(lines(&[&[[-0.17, 0.26], [-0.17, -0.25]]]), Colour::Paper, 0.07);
    let flag = Path::default().polygon(&[[-0.17, -0.28], [0.3, -0.1], [-0.17, 0.08]], 0.0);
    [edged(square(0.42, 0.2), look.colour), [pole, Fill(flag, Colour::Paper)]].concat()
}

pub(super) fn unmodelled(look: &Look) -> Vec<Shape> {
    let corners = [[0.0, -0.46], [0.46, 0.0], [0.0, 0.46], [-0.46, 0.0]];
    let diamond = Path::default().polygon(&corners, 0.1);
    let mark = label("?", MIDDLE, 0.48, look.colour);
    vec![Fill(diamond.clone(), Colour::Floor), Stroke(diamond, look.colour, 0.05), mark]
}

pub(super) fn wall(_: &Look) -> Vec<Shape> {
    vec![Fill(square(0.5, 0.1), Colour::Wall)]
}

pub(super) fn key(look: &Look) -> Vec<Shape> {
    const BOW: Point = [-0.11, -0.11];
    let Look { label: letters, colour, .. } = look;
    if look.is_used {
        let letters = label(letters, MIDDLE, 0.42, Colour::Muted);
        return vec![disc(0.3, Colour::Floor), ring(0.3, colour.for_lines(), 0.05), letters];
    }
    let blade = lines(&[
        &[[0.1, 0.1], [0.39, 0.39]],
        &[[0.24, 0.24], [0.15, 0.33]],
        &[[0.35, 0.35], [0.27, 0.43]],
    ]);
    let edge = if colour.is_pale() { 0.03 } else { 0.05 };
    vec![
        Stroke(blade.clone(), colour.outline(), 0.11 + 2.0 * edge),
        Fill(Path::circle(BOW, 0.33 + edge), colour.outline()),
        Stroke(blade, *colour, 0.11),
        Fill(Path::circle(BOW, 0.33), *colour),
        label(letters, BOW, 0.52, colour.contrast()),
    ]
}

pub(super) fn door(look: &Look) -> Vec<Shape> {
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
    let letters = look.label.to_uppercase();
    if look.is_passable() {
        let frame = Stroke(arch(0.37), look.colour.for_lines(), 0.08);
        let letters = label(&letters, [0.0, 0.03], 0.46, Colour::Muted);
        return vec![Fill(arch(0.37), Colour::Floor), frame, letters];
    }
    let write = |words: &str, y, size| label(words, [0.0, y], size, look.colour.contrast());
    let words = match look.cost {
        1 => vec![write(&letters, 0.03, 0.58)],
        cost => vec![write(&letters, -0.13, 0.42), write(&format!("×{cost}"), 0.25, 0.4)],
    };
    [edged(arch(0.41), look.colour).into(), words].concat()
}

pub(super) fn one_way(look: &Look) -> Vec<Shape> {
    let arrow = chevrons(look.way.unwrap_or(Direction::Right), &[-0.02, 0.28], 0.28);
    vec![Stroke(arrow.clone(), Colour::Floor, 0.18), Stroke(arrow, Colour::Muted, 0.1)]
}

pub(super) fn portal(look: &Look) -> Vec<Shape> {
    let Look { colour, .. } = *look;
    let number = label(&look.label, MIDDLE, 0.42, colour);
    vec![disc(0.43, Colour::Floor), ring(0.43, colour, 0.035), ring(0.32, colour, 0.06), number]
}

/// Eight points on a circle.
fn octagon(radius: f32) -> [Point; 8] {
    let (r, d) = (radius, radius * std::f32::consts::FRAC_1_SQRT_2);
    [[r, 0.0], [d, d], [0.0, r], [-d, d], [-r, 0.0], [-d, -d], [0.0, -r], [d, -d]]
}

pub(super) fn teleport(look: &Look) -> Vec<Shape> {
    let mut shapes = landing(&Look { label: "".into(), ..look.clone() });
    shapes.extend([disc(0.28, look.colour), label(&look.label, MIDDLE, 0.4, Colour::Paper)]);
    shapes
}

pub(super) fn landing(look: &Look) -> Vec<Shape> {
    let dots = Path(octagon(0.38).map(|at| Segment::Circle(at, 0.055)).into());
    let number = label(&look.label, MIDDLE, 0.4, look.colour);
    vec![disc(0.45, Colour::Floor), Fill(dots, look.colour), number]
}

/// A portcullis, which is drawn up while the gate is open.
pub(super) fn gate(look: &Look) -> Vec<Shape> {
    let line = look.colour.for_lines();
    let frame = lines(&[&[[-0.42, 0.43], [-0.42, -0.41], [0.42, -0.41], [0.42, 0.43]]]);
    let foot = if look.is_open { -0.3 } else { 0.43 };
    let bar = |path: Path, x| path.line(&[[x, -0.41], [x, foot]], 0.0);
    let bars = [-0.21, 0.0, 0.21].into_iter().fold(frame, bar);
    if look.is_open {
        let letters = label(&look.label, MIDDLE, 0.36, Colour::Muted);
        return vec![Stroke(bars, line, 0.07), disc(0.23, Colour::Floor), letters];
    }
    vec![
        Fill(square(0.47, 0.05), Colour::Floor),
        Stroke(bars, line, 0.085),
        disc(0.31, Colour::Floor),
        disc(0.28, look.colour),
        label(&look.label, MIDDLE, 0.42, look.colour.contrast()),
    ]
}

/// A lever, to the right with a full knob while it is on.
pub(super) fn switch(look: &Look) -> Vec<Shape> {
    let (line, base) = (look.colour.for_lines(), Path::rectangle([-0.36, 0.0], [0.36, 0.42], 0.12));
    let tip = [if look.is_on { 0.24 } else { -0.24 }, -0.29];
    let (lever, knob) = (lines(&[&[[0.0, 0.05], tip]]), Path::circle(tip, 0.11));
    let (face, letters) = match look.is_used {
        true => (Colour::Floor, Colour::Muted),
        false => (look.colour, look.colour.contrast()),
    };
    vec![
        Stroke(base.clone(), Colour::Floor, 0.15),
        Stroke(lever.clone(), Colour::Floor, 0.17),
        Stroke(knob.clone(), Colour::Floor, 0.15),
        Stroke(lever, Colour::Text, 0.075),
        Fill(knob.clone(), if look.is_on { look.colour } else { Colour::Floor }),
        Stroke(knob, line, 0.06),
        Fill(base.clone(), face),
        Stroke(base, line, 0.05),
        label(&look.label, [0.0, 0.21], 0.4, letters),
    ]
}

pub(super) fn plate(look: &Look) -> Vec<Shape> {
    let rim = |half, width| Stroke(square(half, 0.16), look.colour.for_lines(), width);
    with_tag(vec![Fill(square(0.43, 0.16), Colour::Belt), rim(0.43, 0.07), rim(0.28, 0.03)], look)
}

pub(super) fn solid(_: &Look) -> Vec<Shape> {
    vec![Fill(square(0.46, 0.1), Colour::Stone), Stroke(square(0.46, 0.1), Colour::Wall, 0.07)]
}

pub(super) fn wooden_crate(_: &Look) -> Vec<Shape> {
    let brace = lines(&[&[[-0.21, -0.21], [0.21, 0.21]], &[[-0.21, 0.21], [0.21, -0.21]]]);
    let edge = |path, width| Stroke(path, Colour::WoodEdge, width);
    let face = Fill(square(0.34, 0.06), Colour::Wood);
    vec![face, edge(square(0.34, 0.06), 0.06), edge(square(0.21, 0.0), 0.035), edge(brace, 0.05)]
}

pub(super) fn pit(look: &Look) -> Vec<Shape> {
    let mouth = square(0.42, 0.3);
    if look.is_used {
        let planks = [-0.14, 0.14].map(|y| [[-0.4, y], [0.4, y]]);
        let planks = lines(&[&planks[0], &planks[1]]);
        return vec![
            Fill(mouth.clone(), Colour::Sand),
            Stroke(Path([mouth.0, planks.0].concat()), Colour::Rubble, 0.04),
        ];
    }
    let depth = |colour| Fill(Path::rectangle([-0.34, -0.2], [0.34, 0.37], 0.26), colour);
    let shapes = match look.is_open {
        true => vec![Fill(mouth, Colour::Belt), depth(Colour::Belt)],
        false => vec![Fill(mouth, Colour::Muted), depth(Colour::Hole)],
    };
    with_tag(shapes, look)
}

pub(super) fn crumble(look: &Look) -> Vec<Shape> {
    let slab = Fill(square(0.47, 0.08), Colour::Sand);
    let (outer, inner) = (octagon(0.42), octagon(0.3));
    let turned = |[x, y]: Point| [0.92 * x - 0.38 * y, 0.38 * x + 0.92 * y];
    let hole: Vec<Point> = (0..8).flat_map(|at| [outer[at], turned(inner[at])]).collect();
    match look.is_used {
        true => vec![slab, Fill(Path::default().polygon(&hole, 0.0), Colour::Hole)],
        false => vec![slab, Stroke(cracks(), Colour::WoodEdge, 0.03)],
    }
}

pub(super) fn ice(look: &Look) -> Vec<Shape> {
    let glints = lines(&[&[[0.36, 0.08], [0.08, 0.36]], &[[0.36, 0.25], [0.25, 0.36]]]);
    let glints = glints.line(&[[-0.36, -0.14], [-0.14, -0.36]], 0.0);
    let shapes = match look.is_open {
        true => vec![Stroke(square(0.44, 0.08), Colour::Ice, 0.06)],
        false => vec![Fill(square(0.48, 0.08), Colour::Ice), Stroke(glints, Colour::Paper, 0.045)],
    };
    with_tag(shapes, look)
}

pub(super) fn conveyor(look: &Look) -> Vec<Shape> {
    let treads = chevrons(look.way.unwrap_or(Direction::Right), &[-0.12, 0.36], 0.37);
    let shapes = match look.is_open {
        true => vec![Stroke(treads, Colour::Belt, 0.05)],
        false => vec![Fill(square(0.48, 0.04), Colour::Belt), Stroke(treads, Colour::Muted, 0.08)],
    };
    with_tag(shapes, look)
}

/// Two rows of spikes.
pub(super) fn deadly(look: &Look) -> Vec<Shape> {
    let spike = |path: Path, [x, y]: Point| {
        path.polygon(&[[x - 0.17, y + 0.17], [x, y - 0.17], [x + 0.17, y + 0.17]], 0.0)
    };
    let tips = [[-0.21, -0.22], [0.21, -0.22], [-0.21, 0.22], [0.21, 0.22]];
    vec![Fill(tips.into_iter().fold(Path::default(), spike), look.colour)]
}

pub(super) fn spot(look: &Look) -> Vec<Shape> {
    vec![ring(0.3, look.colour, 0.035)]
}

pub(super) fn ladder(look: &Look) -> Vec<Shape> {
    let rails = lines(&[&[[-0.3, -0.47], [-0.3, 0.47]], &[[0.3, -0.47], [0.3, 0.47]]]);
    let rung = |path: Path, y: f32| path.line(&[[-0.3, y], [0.3, y]], 0.0);
    vec![Stroke([-0.33, 0.0, 0.33].into_iter().fold(rails, rung), look.colour, 0.08)]
}

pub(super) fn platform(look: &Look) -> Vec<Shape> {
    let plank = Path::rectangle([-0.5, -0.5], [0.5, -0.26], 0.0);
    vec![
        Fill(plank, look.colour),
        Stroke(lines(&[&[[-0.48, -0.48], [0.48, -0.48]]]), Colour::WoodEdge, 0.05),
    ]
}

pub(super) fn other(look: &Look) -> Vec<Shape> {
    vec![Fill(
        Path::default().polygon(&[[0.0, -0.36], [0.36, 0.0], [0.0, 0.36], [-0.36, 0.0]], 0.06),
        look.colour,
    )]
}

/// The width of a wall on an edge.
pub(super) const THIN_WALL: f32 = 0.16;

/// A bar along each of its edges. That of a door or a gate has its small icon, and opens to two posts.
pub(super) fn on_edges(look: &Look, icon: Vec<Shape>) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for side in Direction::ALL.into_iter().filter(|side| look.sides & side.bit() != 0) {
        let middle = shift(MIDDLE, heading(side), 0.5);
        let along = |part| shift(middle, heading(right_of(side)), part);
        let post = if look.is_passable() { 0.38 } else { 0.0 };
        let bar = lines(&[&[along(-0.44), along(-post)], &[along(post), along(0.44)]]);
        shapes.push(Stroke(bar, look.colour.for_lines(), THIN_WALL));
        if look.word != "wall" {
            shapes.push(Group(icon.clone(), middle, 0.5));
        }
    }
    shapes
}
