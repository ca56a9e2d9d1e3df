//! The page's view that shows breadth-first search spreading.

use serde_json::{Value, json};

use super::markup::{self, Markup};
use super::outcome::Ending;
use super::search_layers::{Layer, layer_of, search_layers};
use super::signs::Sign;
use crate::base::{Budget, count};
use crate::maze::Cell;
use crate::task::State;

/// The view, and for the script each layer's depths, and the layer and cell after each step of a
/// shortest route. The search ends where that route does, at a win or in a trap.
pub(super) fn search_view(
    page: &mut Markup,
    budget: &mut Budget,
) -> (String, Vec<Value>, Vec<[usize; 2]>) {
    let (scene, game, maze) = (page.scene, page.scene.game, page.scene.maze);
    let is_trap = scene.outcome.ending == Ending::Trapped;
    let has_route = is_trap || scene.outcome.ending == Ending::Shortest;
    let is_goal = |state: &State| match has_route {
        true => *state == scene.walk.end.state,
        false => game.is_won(state),
    };
    let layers = match search_layers(game, is_goal, budget) {
        Ok(layers) => layers,
        Err(None) => {
            scene.is_out_of_time.set(true);
            let refusal = "<p>The time limit was reached before the search was recorded.</p>";
            return (refusal.to_owned(), vec![], vec![]);
        }
        Err(Some(which)) => {
            let refusal = format!("<p>The search can be watched only for a maze {which}.</p>");
            return (refusal, vec![], vec![]);
        }
    };
    let view = page.small_view(layers.len());
    let ground = page.svg.shapes(&view.ground(None));
    let ground = page.maze("", &ground);
    let index_of = |cell: Cell| maze.position(cell)[0] * maze.columns() + maze.position(cell)[1];
    let (class, words, sign) = match is_trap {
        true => ("last trap", "trapped here", Sign::Cause),
        false => ("last", "won here", Sign::Edited),
    };
    let (mut panels, mut data) = (String::new(), Vec::new());
    for Layer { state, found, goal } in &layers {
        let looks = (0..maze.codes().len()).map(|cell| (cell, scene.looks(state, cell)));
        let looks: Vec<_> = looks.filter(|it| !it.1.is_empty()).collect();
        let starts = if data.is_empty() { &maze.starts[..] } else { &[] };
        let tiles = looks.iter().map(|it| it.0).chain(starts.iter().copied());
        let tiles: Vec<usize> = tiles.map(index_of).collect();
        let mut signs = page.svg.shapes(&view.tiles(looks.into_iter()).concat());
        signs += &page.svg.shapes(&view.walkers(starts, 0.8));
        signs += &markup::subject([0.0; 2]);
        let mut caption = page.phrase(&scene.inventory(state));
        if let spent @ 1.. = game.counters.all.iter().map(|it| state.get(it.spent)).sum() {
            caption += &format!(", {} spent", count(spent, "key"));
        }
        let (mut figure, mut ending) = ("", String::new());
        if let Some(cell) = *goal {
            let mark = page.svg.shape(&view.stamp(sign.clone(), cell, 1.4 * view.enlarged_size()));
            signs += &format!("<g class=\"ending\">{mark}</g>");
            (figure, ending) = (class, format!("<b class=\"ending\">{words}</b>"));
        }
        panels += &format!(
            "<figure class=\"{figure}\"><figcaption><span>{caption}</span> <small></small>{ending}\
             </figcaption>\n<div class=\"stack\">{ground}<canvas></canvas>{}<canvas></canvas></div>\
             </figure>\n",
            page.maze("", &signs)
        );
        let (depths, cells): (Vec<u32>, Vec<usize>) =
            found.iter().map(|it| (it.0, index_of(it.1))).unzip();
        data.push(json!({ "cells": cells, "depths": depths, "tiles": tiles }));
    }
    let (mut way, mut route) = (Vec::new(), "");
    if has_route {
        scene.walk.replay(|_, play| {
            let (cell, state) = (game.counters.walker(&play.state, 0), layer_of(game, &play.state));
            let layer = layers.iter().position(|layer| layer.state == state);
            way.extend(layer.map(|layer| [layer, index_of(cell)]));
        });
        route = "<li><i class=\"way\"></i> the route</li><li><i class=\"ring\"></i> its layer</li>";
    }
    let html = format!(
        "<p class=\"lead\">Breadth-first search spreads one step at a time. The same cell with \
         other keys in hand is another state, so each set of keys has its own copy of the maze, a \
         layer. Picking up a key, or changing anything else, moves the search to another layer.</p>\n\
         <ul class=\"legend\"><li><i class=\"seen\"></i> seen</li>\
         <li><i class=\"front\"></i> found at this step</li>{route}<li id=\"tally\"></li></ul>\n"
    );
    (html + &markup::panels(&panels), data, way)
}
