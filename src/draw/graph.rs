//! A room graph in each format.

use serde_json::json;

use super::graph_scene::GraphScene;
use super::graph_view::{GraphView, legend};
use super::html::Document;
use super::legend::HERE;
use super::markup::{self, during, phrase_markup};
use super::phrase::Phrase;
use super::shapes::Drawing;
use super::signs::{Sign, Stamps};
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
    let (stamps, svg) = (&Stamps::default(), &mut Writer::new(true));
    let mut views = Vec::new();
    if scenes.len() > 1 {
        let figures: String = scenes.iter().map(|scene| compared(scene, stamps, svg)).collect();
        views.push(("repair", "Repair", markup::panels(&figures)));
    }
    let scene = &scenes[scenes.len() - 1];
    let view = GraphView::new(scene, &Typesetter(stamps));
    views.push(("route", "Route", route_view(scene, &view, stamps, svg)));
    let [columns, rows] = view.size.map(|side| side / CELL);
    let data = json!({
        "steps": scene.outcome.passages.len(), "moveEnds": [], "rows": rows, "columns": columns, "frame": 0,
        "starts": [], "signSize": 1, "polylines": [], "layers": [], "way": [], "isGraph": true,
    });
    Document { title: scene.title, outcome: scene.outcome, notes: scene.notes(), views, data }
        .write(svg)
}

fn viewport(view: &GraphView, content: &str) -> String {
    let [width, height] = view.size;
    let image = format!(
        "<svg class=\"maze\" viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"The rooms and the route\" \
         font-family=\"{}\" {DEFAULTS}>\n{content}</svg>\n",
        super::font::FAMILY
    );
    // Unzoomed, words are never much larger than they were set.
    markup::viewport("The rooms", view.size.map(|side| side / CELL / 3.0), &image)
}

fn compared(scene: &GraphScene, stamps: &Stamps, svg: &mut Writer) -> String {
    let view = GraphView::new(scene, &Typesetter(stamps));
    let mut content: String = view.shapes.iter().map(|timed| svg.shape(&timed.1)).collect();
    content.extend(view.edited.map(markup::subject));
    let legend = markup::legend(&legend(scene), stamps, svg);
    markup::compared(&scene.outcome.headline, &viewport(&view, &content), &scene.notes(), &legend)
}

fn route_view(scene: &GraphScene, view: &GraphView, stamps: &Stamps, svg: &mut Writer) -> String {
    let (mut content, mut entries) = (String::new(), legend(scene));
    for &(time, ref shape) in &view.shapes {
        let shape = svg.shape(shape);
        content += &if time == 0 { shape } else { during("g", time.into(), None, "", &shape) };
    }
    if !scene.outcome.passages.is_empty() {
        entries.insert(0, Phrase::entry([Sign::Here(None)], HERE));
        for &(time, ref shape) in &view.player {
            let until = Some((time + 1).into());
            content += &during("g", time.into(), until, " class=\"here\"", &svg.shape(shape));
        }
    }
    let stages = markup::stages(
        scene.story.iter().map(|(end, told)| (*end, phrase_markup(told, stamps, svg))),
    );
    let legend = markup::legend(&entries, stamps, svg);
    format!("{}<aside>\n{stages}{legend}</aside>\n", viewport(view, &content))
}
