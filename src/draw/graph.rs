//! A room graph in each format.

use serde_json::json;

use super::graph_scene::GraphScene;
use super::graph_view::{GraphView, legend};
use super::html::{Document, during};
use super::markup::phrase_markup;
use super::phrase::Phrase;
use super::shapes::{Drawing, Shape};
use super::signs::Stamps;
use super::svg::{DEFAULTS, Writer};
use super::typeset::{Block, NARROWEST, Typesetter, heading_of};
use super::{figure, terminal};

/// The page's script zooms by cells, and takes so many pixels for one.
const CELL: f32 = 22.0;

pub(super) fn text(scene: &GraphScene, width: usize, is_coloured: bool) -> String {
    let heading = heading_of(scene.title, &scene.outcome.headline, &scene.outcome.notes).concat();
    let start = super::phrase::printable(&scene.graph.rooms[scene.graph.start].name, 60);
    let story = [vec![Phrase::of(&format!("From {start}"))], scene.short_story()].concat();
    if !scene.outcome.chart.is_empty() {
        let lines = super::chart::lines(&scene.outcome.chart).into_iter().map(|it| Phrase::of(&it));
        return terminal::prose(&[heading, lines.collect()], width, is_coloured);
    }
    terminal::prose(
        &[heading, if scene.story.is_empty() { Vec::new() } else { story }],
        width,
        is_coloured,
    )
}

pub(super) fn still(scene: &GraphScene) -> Drawing {
    let stamps = Stamps::default();
    let (text, mut page) = (Typesetter(&stamps), Block::default());
    let view = GraphView::new(scene, &text);
    let width = view.size[0].max(NARROWEST);
    page.stack(0.0, text.heading(scene.title, &scene.outcome.headline, &scene.notes(), width));
    let shapes = view.shapes.into_iter().map(|timed| timed.1).collect();
    page.put(Block { shapes, size: view.size }, [(width - view.size[0]) / 2.0, page.size[1]]);
    page.stack(16.0, text.columns(&scene.short_story(), width));
    text.add_legend(&mut page, &legend(scene), width);
    figure::with_margins(page, width, 2.0, scene.outcome.full_title(scene.title))
}

/// It plays the last scene. With more, its first view compares them.
pub(super) fn page(scenes: &[GraphScene]) -> String {
    let (stamps, mut svg) = (Stamps::default(), Writer::new(true));
    let image = |view: &GraphView, content: String| {
        let [width, height] = view.size;
        format!(
            "<svg class=\"maze\" viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"The rooms and the route\" \
             font-family=\"{}\" {DEFAULTS}>\n{content}</svg>\n",
            super::font::FAMILY
        )
    };
    let mut views = Vec::new();
    if scenes.len() > 1 {
        let figure = |scene: &GraphScene| {
            let view = GraphView::new(scene, &Typesetter(&stamps));
            let shapes: Vec<Shape> = view.shapes.iter().map(|timed| timed.1.clone()).collect();
            format!(
                "<figure><h2>{}</h2>\n{}</figure>\n",
                scene.outcome.headline,
                image(&view, svg.shapes(&shapes))
            )
        };
        views.push((
            "repair",
            "Repair",
            format!(
                "<div class=\"panels\">\n{}</div>\n",
                String::from_iter(scenes.iter().map(figure))
            ),
        ));
    }
    let scene = &scenes[scenes.len() - 1];
    let view = GraphView::new(scene, &Typesetter(&stamps));
    let mut content = String::new();
    for (time, shape) in &view.shapes {
        content += &if *time == 0 {
            svg.shape(shape)
        } else {
            during("g", (*time).into(), None, "", &svg.shape(shape))
        };
    }
    for (time, shape) in &view.player {
        content += &during(
            "g",
            (*time).into(),
            Some((time + 1).into()),
            " class=\"here\"",
            &svg.shape(shape),
        );
    }
    let mut markup = |phrase: &Phrase| phrase_markup(phrase, &stamps, &mut svg);
    let story: String = scene
        .story
        .iter()
        .map(|(end, told)| {
            format!("<li><button data-end=\"{end}\">{}</button></li>\n", markup(told))
        })
        .collect();
    let legend: String =
        legend(scene).iter().map(|entry| format!("<li>{}</li>\n", markup(entry))).collect();
    let route = format!(
        "<div id=\"viewport\" tabindex=\"0\" role=\"group\" aria-label=\"The rooms\">\n{}</div>\n<aside>\n\
         <ol id=\"story\">\n{story}</ol>\n<ul class=\"legend\">\n{legend}</ul>\n</aside>\n",
        image(&view, content)
    );
    views.push(("route", "Route", route));
    let [columns, rows] = view.size.map(|side| side / CELL);
    let data = json!({
        "steps": scene.outcome.passages.len(), "moveEnds": [], "rows": rows, "columns": columns, "frame": 0,
        "polylines": [], "layers": [], "way": [], "isGraph": true,
    });
    let document =
        Document { title: scene.title, outcome: scene.outcome, notes: scene.notes(), views, data };
    document.write(&svg, columns / rows, columns / 3.0)
}
