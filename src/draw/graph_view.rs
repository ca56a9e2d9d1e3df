//! A room graph as shapes, in pixels: a box for each room, and a curve for each passage.

use indexmap::IndexMap;

use super::colour::Colour;
use super::graph_scene::GraphScene;
use super::phrase::{Phrase, printable};
use super::shapes::Shape::{Fill, Group, Stroke};
use super::shapes::{Path, Point, Segment, Timed, distance, shift};
use super::signs::Sign;
use super::typeset::{Block, Typesetter};
use crate::Passage;

const TEXT: f32 = 11.0;
const WIDEST_TEXT: f32 = 140.0;
const PADDING: f32 = 8.0;
const GAP: Point = [44.0, 56.0];
/// Between passages that join the same rooms.
const LANE: f32 = 26.0;
const ROUTE: Colour = Colour::Hue(0);
const EDITED: Colour = Colour::Hue(2);

/// Passages that are drawn as one line: those between two rooms that differ only in their way.
struct Link {
    rooms: [usize; 2],
    passages: Vec<usize>,
    /// Whether one leads to each of the rooms.
    leads_to: [bool; 2],
    label: Block,
    lines: Vec<Phrase>,
}

pub(super) struct GraphView {
    pub size: Point,
    /// From below. Each appears after so many moves.
    pub shapes: Vec<Timed>,
    /// The player after each number of moves, where that room is drawn.
    pub player: Vec<Timed>,
    /// Where a repair changes something.
    pub edited: Option<Point>,
}

impl GraphView {
    pub fn new(scene: &GraphScene, text: &Typesetter) -> Self {
        let GraphScene { graph, outcome, visits, .. } = scene;
        let mut links = links(scene, text);
        let (boxes, size) = boxes(scene, &links, text);
        let (mut below, mut lines, mut above) = (Vec::new(), Vec::new(), Vec::new());
        let mut taken = Vec::from_iter(boxes.values().map(|it| it.0));
        let mut edited = None;
        let marks = |cell: usize| {
            let edited = outcome.edited.contains(&cell).then_some(EDITED);
            edited.or(outcome.causes.contains(&cell).then_some(Colour::Alarm))
        };
        for index in 0..links.len() {
            let rooms = links[index].rooms;
            let [lane, lanes] = [index, links.len()]
                .map(|end| links[..end].iter().filter(|it| it.rooms == rooms).count() as f32);
            let Link { passages, leads_to, label, .. } = &mut links[index];
            let is_beside = scene.rows.iter().any(|row| row.windows(2).any(|pair| pair == rooms));
            let [from, control, to] =
                curve(rooms.map(|room| &boxes[&room].0), is_beside, lane, lanes);
            let path = Path(vec![Segment::Move(from), Segment::Curve(control, to)]);
            if let Some(first) = outcome.passages.iter().position(|it| passages.contains(it)) {
                below.push((first + 1, Stroke(path.clone(), Colour::Seen, 9.0)));
            }
            let mark = passages.iter().find_map(|index| marks(graph.first_passage() + index));
            if mark == Some(EDITED) {
                edited = Some(middle(&[from, to]));
            }
            let is_shut =
                graph.passages[passages[0]].things.iter().any(|thing| thing.word == "wall");
            let colour = mark.unwrap_or(if is_shut { Colour::Line } else { Colour::Muted });
            lines.push((0, Stroke(path, colour, if mark.is_some() { 2.6 } else { 1.4 })));
            if leads_to[0] != leads_to[1] {
                lines.push((
                    0,
                    Fill(arrowhead(control, if leads_to[0] { from } else { to }), colour),
                ));
            }
            if !label.shapes.is_empty() {
                let [corner, end] = free_spot([from, control, to], label.size, &taken);
                taken.push([corner, end]);
                let plate =
                    Path::rectangle([corner[0] - 3.0, corner[1]], [end[0] + 3.0, end[1]], 5.0);
                above.push((0, Fill(plate.clone(), Colour::Paper)));
                above.push((0, Stroke(plate, mark.unwrap_or(Colour::Line), 1.0)));
                above.push((0, Group(std::mem::take(&mut label.shapes), corner, 1.0)));
            }
        }
        let mut shapes = [below, lines].concat();
        for (&room, ([corner, end], words)) in &boxes {
            let frame = Path::rectangle(*corner, *end, 8.0);
            shapes.push((0, Fill(frame.clone(), Colour::Floor)));
            if outcome.reachable.as_ref().is_some_and(|cells| !cells[1 + room]) {
                shapes.push((visits.len() - 1, Fill(frame.clone(), Colour::PaleWall)));
            }
            shapes.push((0, Stroke(frame.clone(), Colour::Muted, 1.0)));
            shapes.extend(
                visits
                    .iter()
                    .position(|&it| it == room)
                    .map(|first| (first, Stroke(frame.clone(), ROUTE, 2.4))),
            );
            if marks(1 + room) == Some(EDITED) {
                edited = Some(middle(&[*corner, *end]));
            }
            shapes.extend(marks(1 + room).map(|colour| (0, Stroke(frame, colour, 2.6))));
            shapes.push((
                0,
                Group(words.shapes.clone(), [corner[0] + PADDING, corner[1] + PADDING / 2.0], 1.0),
            ));
        }
        shapes.extend(above);
        let last = visits.len() - 1;
        if let Some(([corner, end], _)) = boxes.get(&visits[last])
            && outcome.ending.is_failure()
        {
            shapes.push((last, text.0.stamp(Sign::Stop, [end[0], corner[1]], 26.0)));
        }
        let player = |(moves, room): (usize, &usize)| {
            let [corner, _] = boxes.get(room)?.0;
            Some((moves, text.0.stamp(Sign::Here(None), corner, 24.0)))
        };
        Self {
            size,
            shapes,
            player: visits.iter().enumerate().filter_map(player).collect(),
            edited,
        }
    }
}

fn links(scene: &GraphScene, text: &Typesetter) -> Vec<Link> {
    let (shown, mut links) = (scene.rows.concat(), Vec::<Link>::new());
    for (index, passage @ &Passage { from, to, .. }) in scene.graph.passages.iter().enumerate() {
        let order = [from, to].map(|room| shown.iter().position(|&it| it == room));
        let [Some(first), Some(second)] = order else { continue };
        let (rooms, lines) =
            (if first <= second { [from, to] } else { [to, from] }, scene.label(passage));
        let at = links
            .iter()
            .position(|link| link.rooms == rooms && link.lines == lines)
            .unwrap_or_else(|| {
                let label = text.paragraphs(&lines, WIDEST_TEXT, TEXT - 1.0, Colour::Text);
                links.push(Link {
                    rooms,
                    passages: Vec::new(),
                    leads_to: [false; 2],
                    label,
                    lines,
                });
                links.len() - 1
            });
        links[at].passages.push(index);
        for (leads, room) in links[at].leads_to.iter_mut().zip(rooms) {
            *leads |= room == to || !passage.is_one_way;
        }
    }
    links
}

/// Each room's corners and words, and the size of them all. A room lies as near under those above
/// it as its row lets it.
fn boxes(
    scene: &GraphScene,
    links: &[Link],
    text: &Typesetter,
) -> (IndexMap<usize, ([Point; 2], Block)>, Point) {
    let (mut boxes, mut top) = (IndexMap::<usize, ([Point; 2], Block)>::new(), 0.0);
    for row in &scene.rows {
        let into = |room: usize| links.iter().filter(move |link| link.rooms[1] == room);
        // There is room for two labels over each other, where the row has two.
        let mut heights =
            Vec::from_iter(row.iter().flat_map(|&room| into(room)).map(|link| link.label.size[1]));
        heights.sort_by(f32::total_cmp);
        top += heights.iter().rev().take(2).sum::<f32>()
            + if boxes.is_empty() { GAP[1] / 2.0 } else { GAP[1] };
        let (mut placed, mut right, mut pushed) = (Vec::new(), f32::MIN, 0.0);
        for &room in row {
            let name = Phrase::strong(&printable(&scene.graph.rooms[room].name, 70));
            let name = Vec::from_iter(scene.outcome.chart.is_empty().then_some(name));
            let lines = [name, scene.lines(&scene.graph.rooms[room].things)].concat();
            let words = text.paragraphs(&lines, WIDEST_TEXT, TEXT, Colour::Text);
            let size = [words.size[0].max(28.0) + 2.0 * PADDING, words.size[1] + PADDING];
            let pitch = into(room).map(|link| link.label.size[0]).fold(size[0], f32::max) + GAP[0];
            let above = Vec::from_iter(
                into(room).filter_map(|link| boxes.get(&link.rooms[0])).map(|it| middle(&it.0)[0]),
            );
            let wanted = above.iter().sum::<f32>() / above.len().max(1) as f32;
            let beside =
                into(room).filter(|link| row.contains(&link.rooms[0]) && link.rooms[0] != room);
            let x = wanted.max(
                right + pitch / 2.0 + beside.map(|link| link.label.size[0]).fold(0.0, f32::max),
            );
            (right, pushed) = (x + pitch / 2.0, pushed + (x - wanted) / row.len() as f32);
            placed.push((room, x, size, words));
        }
        let row_top = top;
        for (room, x, [width, height], words) in placed {
            let left = x - pushed - width / 2.0;
            boxes.insert(room, ([[left, row_top], [left + width, row_top + height]], words));
            top = f32::max(top, row_top + height);
        }
    }
    let left = boxes.values().map(|it| it.0[0][0]).fold(f32::MAX, f32::min) - WIDEST_TEXT / 2.0;
    boxes.values_mut().for_each(|it| it.0.iter_mut().for_each(|corner| corner[0] -= left));
    let right = boxes.values().map(|it| it.0[1][0]).fold(0.0, f32::max) + WIDEST_TEXT / 2.0;
    (boxes, [right, top + PADDING])
}

/// The corners of a label on or just over a curve, where it covers the least of what is there.
fn free_spot([from, control, to]: [Point; 3], size: Point, taken: &[[Point; 2]]) -> [Point; 2] {
    let spot = |t: f32, lift: f32| {
        let on = |axis: usize| {
            (1.0 - t) * (1.0 - t) * from[axis]
                + 2.0 * t * (1.0 - t) * control[axis]
                + t * t * to[axis]
        };
        let corner = [on(0) - size[0] / 2.0, on(1) - lift * size[1]];
        [corner, [corner[0] + size[0], corner[1] + size[1]]]
    };
    let covered = |spot: &[Point; 2]| {
        let overlap = |other: &[Point; 2], axis: usize| {
            (spot[1][axis].min(other[1][axis]) - spot[0][axis].max(other[0][axis]) + 6.0).max(0.0)
        };
        taken.iter().map(|other| overlap(other, 0) * overlap(other, 1)).sum::<f32>() as u32
    };
    let spots = [0.5, 1.0]
        .into_iter()
        .flat_map(|lift| [0.5, 0.62, 0.38, 0.74, 0.26, 0.84, 0.16].map(|t| spot(t, lift)));
    spots.min_by_key(covered).expect("there are some")
}

fn middle([corner, end]: &[Point; 2]) -> Point {
    [0, 1].map(|axis| corner[axis].midpoint(end[axis]))
}

/// Its ends and its control point. Within a row it arches over the boxes, unless its rooms are side by side.
fn curve([upper, lower]: [&[Point; 2]; 2], is_beside: bool, lane: f32, lanes: f32) -> [Point; 3] {
    let [from, to] = [upper, lower].map(|it| middle(it)[0]);
    if upper[0][1] == lower[0][1] && is_beside && lanes == 1.0 {
        let y = upper[0][1] + 14.0;
        return [[upper[1][0], y], [upper[1][0].midpoint(lower[0][0]), y], [lower[0][0], y]];
    }
    if upper[0][1] == lower[0][1] {
        let [from, to] =
            if from == to { [from - 14.0, from + 14.0] } else { [from + 14.0, to - 14.0] };
        let top = upper[0][1];
        return [[from, top], [from.midpoint(to), top - 44.0 - LANE * lane], [to, top]];
    }
    let aside = (lane - (lanes - 1.0) / 2.0) * LANE / lanes.sqrt();
    let lean = ((to - from) / 8.0).clamp(-12.0, 12.0);
    let [from, to] = [[from + aside + lean, upper[1][1]], [to + aside - lean, lower[0][1]]];
    [from, [from[0].midpoint(to[0]) + 3.0 * aside, from[1].midpoint(to[1])], to]
}

fn arrowhead(from: Point, tip: Point) -> Path {
    let ahead = [0, 1].map(|axis| (tip[axis] - from[axis]) / distance(from, tip));
    let (base, side) = (shift(tip, ahead, -11.0), [-ahead[1], ahead[0]]);
    Path::default().polygon(&[shift(base, side, -5.0), tip, shift(base, side, 5.0)], 0.0)
}

/// What the colours mean.
pub(super) fn legend(scene: &GraphScene) -> Vec<Phrase> {
    let outcome = scene.outcome;
    let entries = [
        (!outcome.passages.is_empty(), "Blue: the route."),
        (!outcome.causes.is_empty(), "Red: the cause."),
        (!outcome.edited.is_empty(), "Green: the repair."),
        (outcome.reachable.is_some() && outcome.chart.is_empty(), "Grey: out of reach at the end."),
        (outcome.reachable.is_some() && !outcome.chart.is_empty(), "Grey: out of reach."),
        (outcome.chart.is_empty(), "An arrow leads one way."),
        (
            !outcome.chart.is_empty(),
            "Each needs all that points to it, and one of those marked “or”.",
        ),
    ];
    let stop = Phrase::entry([Sign::Stop], outcome.ending.meaning_of_stop());
    let entries = entries.into_iter().filter(|entry| entry.0).map(|entry| Phrase::of(entry.1));
    entries.chain(outcome.ending.is_failure().then_some(stop)).collect()
}
