//! The page's view that plays the route. Its times are counted in the route's edges.

use serde_json::{Value, json};

use super::legend::View;
use super::look::Look;
use super::markup::{self, Markup, during, hundredths};
use super::maze_view::MazeView;
use super::shapes::{Timed, centre, heading};
use super::signs::Sign;
use super::timeline::{Time, timeline};
use crate::task::Event;

fn timed(page: &mut Markup, shapes: Vec<Timed>) -> String {
    let group =
        |(time, shape): &Timed| during("g", (*time).into(), None, "", &page.svg.shape(shape));
    shapes.iter().map(group).collect()
}

/// The view, and for the script where each edge ends on the line. `None` if too much changes.
pub(super) fn route_view(page: &mut Markup, view: &MazeView) -> Option<(String, Vec<Value>)> {
    let (scene, maze, walk) = (page.scene, page.scene.maze, &page.scene.walk);
    let (stages, end) = (|| 0..walk.stages.len(), Time::from(walk.edges.len()));
    let line = view.route_line(stages());
    let mut content = page.svg.shapes(&view.ground(None));
    if let Some(cells) = &scene.outcome.reachable {
        content = during("g", 0.into(), Some(end), "", &content)
            + &during("g", end, None, "", &page.svg.shapes(&view.ground(Some(cells))));
    }
    let mut over = String::new();
    for ((from, until), cells) in timeline(scene)? {
        for (part, shapes) in
            [&mut content, &mut over].into_iter().zip(view.tiles(cells.into_iter()))
        {
            *part += &during("g", from, until, "", &page.svg.shapes(&shapes));
        }
    }
    content += &timed(page, view.traces(stages(), |sign| *sign == Sign::BrokenWall));
    let lines = page.svg.shapes(&line.lines(false));
    content += &format!("<g id=\"ahead\"></g>\n<g id=\"polylines\">\n{lines}</g>\n");
    content += &timed(page, line.arrows());
    content += &timed(page, line.badges());
    content += &(over + &gliding_crates(page, view));
    content += &page.svg.shapes(&view.walkers(&maze.starts, 1.0));
    let mut walkers = String::new();
    for walker in 0..if walk.edges.is_empty() { 0 } else { maze.starts.len() } {
        let sign = Sign::Here((maze.starts.len() > 1).then(|| scene.walker(walker)));
        walkers += &page.svg.shape(&scene.stamps.stamp(sign, [0.0; 2], 1.0));
    }
    content += &format!("<g id=\"walkers\">\n{walkers}</g>\n");
    content += &timed(page, view.annotations(stages()));

    let polylines = line.lanes.polylines.iter().map(|polyline| {
        let last = &walk.edges[polyline.edges.end - 1];
        let lengths: Vec<f64> =
            polyline.lengths(line.bend(polyline)).into_iter().map(hundredths).collect();
        json!({
            "walker": last.walker,
            "first": polyline.edges.start,
            "lengths": lengths,
            "end": centre(maze, last.to),
        })
    });
    let html = format!(
        "{}<aside>\n{}{}</aside>\n",
        markup::viewport(
            "The maze",
            page.size(),
            &page.maze("The maze and the route so far", &content)
        ),
        story(page),
        page.legend(View::Animation),
    );
    Some((html, polylines.collect()))
}

/// A crate for each push, which the script moves on by a cell while it shows.
fn gliding_crates(page: &mut Markup, view: &MazeView) -> String {
    let walk = &page.scene.walk;
    let pushes = walk.events.iter().filter_map(|&(edge, event)| {
        let Event::Pushed { from, .. } = event else { return None };
        let [x, y] = heading(walk.edges[edge].direction);
        let shape = page.svg.shape(&view.stamp(Look::of("crate").into(), from, 1.0));
        let (begun, done) = (Time { edges: edge, is_just_after: true }, Time::from(edge + 1));
        Some(during("g", begun, Some(done), &format!(" data-glide=\"{x} {y}\""), &shape))
    });
    pushes.collect()
}

/// What is in hand, and a button for each stage.
fn story(page: &mut Markup) -> String {
    let (scene, walk) = (page.scene, &page.scene.walk);
    if walk.edges.is_empty() {
        return String::new();
    }
    let mut inventories: Vec<(Time, String)> = Vec::new();
    walk.replay_counts(|edges, state| {
        let phrase = page.phrase(&scene.inventory(state));
        if inventories.last().is_none_or(|last| last.1 != phrase) {
            inventories.push((edges.into(), phrase));
        }
    });
    let mut hands = String::new();
    for (index, (from, phrase)) in inventories.iter().enumerate() {
        hands += &during("p", *from, inventories.get(index + 1).map(|next| next.0), "", phrase);
    }
    let stages = walk.stages.iter().enumerate();
    let stages =
        markup::stages(stages.map(|(index, it)| (it.moves.end, page.phrase(&scene.tell(index)))));
    format!(
        "<h2>In hand</h2>\n<div id=\"hand\" aria-live=\"polite\">\n{hands}</div>\n<h2>Stages</h2>\n{stages}"
    )
}
