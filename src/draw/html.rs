//! The page: every shape and word is written here, with the times during which it shows.
//!
//! The script keeps a clock and shows what is due. It knows nothing of the rules.

use serde_json::{Value, json};

use super::colour::Colour;
use super::figure;
use super::legend::View;
use super::markup::{self, Markup, hundredths};
use super::maze_view::{FRAME, MazeView};
use super::outcome::Outcome;
use super::route_line::MAX_LINE_EDGES;
use super::route_view::route_view;
use super::scene::Scene;
use super::search_view::search_view;
use super::shapes::centre;
use super::svg::{Escaped, Writer};
use super::walk::MAX_STAGES;
use crate::Error;
use crate::base::Budget;

const STYLE: &str = include_str!("page/page.css");
/// Each after those that it imports. They become one module, so no two may declare the same name.
const MODULES: [&str; 7] = [
    include_str!("page/dom.js"),
    include_str!("page/panels.js"),
    include_str!("page/route.js"),
    include_str!("page/search.js"),
    include_str!("page/zoom.js"),
    include_str!("page/keyboard.js"),
    include_str!("page/player.js"),
];
const CONTROLS: &str = include_str!("page/controls.html");

/// The page plays the last scene. With more, its first view compares them.
pub(super) fn write<'a>(scenes: &'a [Scene<'a>], budget: &mut Budget) -> Result<String, Error> {
    let scene = &scenes[scenes.len() - 1];
    let (walk, steps) = (&scene.walk, scene.walk.move_ends.len());
    let too_long = || {
        Error::new(format!("a route of {steps} steps is too much for a page to play")).with_help(format!(
            "a page plays up to {MAX_LINE_EDGES} cells in under {MAX_STAGES} stages, with not too many \
             changes of tiles; SVG and PNG take more"
        ))
    };
    if walk.edges.len() > MAX_LINE_EDGES || walk.stages.len() == MAX_STAGES {
        return Err(too_long());
    }
    let (mut page, view) = (Markup::new(scene), MazeView::new(scene, figure::cell_size(scene), 1));
    let (route, polylines) = route_view(&mut page, &view).ok_or_else(too_long)?;
    let mut views = vec![("route", if steps == 0 { "Maze" } else { "Route" }, route)];
    if !scene.layers.is_empty() {
        views.insert(0, ("layers", "Layers", layers_view(&mut page)));
    }
    if scenes.len() > 1 {
        views.insert(0, ("repair", "Repair", comparison(&mut page, scenes)));
    }
    let (search, layers, way) = search_view(&mut page, budget);
    views.push(("search", "Search", search));

    let maze = scene.maze;
    // Numbers only, so nothing in it can end the script element.
    let data = json!({
        "steps": steps,
        "moveEnds": if walk.edges.len() == steps { &[][..] } else { &walk.move_ends },
        "rows": maze.rows(),
        "columns": maze.columns(),
        "frame": hundredths(FRAME.into()),
        "starts": Vec::from_iter(maze.starts.iter().map(|&start| centre(maze, start))),
        "signSize": hundredths(view.enlarged_size().into()),
        "polylines": polylines,
        "layers": layers,
        "way": way,
    });
    let notes = scene.outcome.notes.iter().cloned().chain(view.note().map(str::to_owned)).collect();
    Ok(Document { title: scene.title, outcome: scene.outcome, notes, views, data }.write(&page.svg))
}

pub(super) struct Document<'a> {
    pub title: Option<&'a str>,
    pub outcome: &'a Outcome,
    pub notes: Vec<String>,
    /// Each with its id and its name.
    pub views: Vec<(&'static str, &'static str, String)>,
    pub data: Value,
}

impl Document<'_> {
    pub fn write(self, svg: &Writer) -> String {
        let Self { title, outcome, notes, views, data } = self;
        let tab = |(id, name, _): &(&str, &str, String)| {
            format!(r#"<button role="tab" id="{id}-tab" aria-controls="{id}">{name}</button>"#)
        };
        let panel = |(id, _, view): &(&str, &str, String)| {
            format!(
                "<section role=\"tabpanel\" id=\"{id}\" aria-labelledby=\"{id}-tab\" hidden>\n{view}</section>\n"
            )
        };
        let (tabs, panels): (String, String) =
            views.iter().map(|view| (tab(view), panel(view))).unzip();
        let paragraph =
            |class: &str, text: &str| format!("<p class=\"{class}\">{}</p>\n", Escaped(text));
        let name: String = title.iter().map(|title| paragraph("name", title)).collect();
        let notes: String = notes.iter().map(|note| paragraph("note", note)).collect();
        let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
        let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
        format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}</title>
<style>
{colours}{STYLE}</style>
</head>
<body>
<div id="player" tabindex="-1">
<svg class="definitions" aria-hidden="true"><defs>
{definitions}</defs></svg>
<div id="sheet" tabindex="-1">
<header>
<div part="heading">
{name}<h1>{headline}</h1>
{notes}</div>
<div role="tablist" part="tabs" aria-label="Views">{tabs}</div>
</header>
<main>
{panels}</main>
</div>
{CONTROLS}<script type="application/json" id="data">{data}</script>
</div>
<script type="module">
{script}
start(document.getElementById("player"));
document.getElementById("sheet").focus();
</script>
</body>
</html>
"#,
            title = Escaped(&outcome.full_title(title)),
            colours = colours(svg),
            definitions = svg.definitions,
            headline = Escaped(&outcome.headline),
        )
    }
}

fn colours(svg: &Writer) -> String {
    let mut colours = svg.colours_used.clone();
    colours.extend([Colour::Paper, Colour::Text, Colour::Muted, Colour::Seen, Colour::Line]);
    colours.extend([Colour::Wall, Colour::Hue(0), Colour::Hue(1)]);
    format!("#player {{{} }}\n", colours.iter().map(Colour::variable).collect::<String>())
}

fn layers_view(page: &mut Markup) -> String {
    let (scene, mut panels) = (page.scene, String::new());
    let view = page.small_view(scene.layers.len());
    for (number, panel) in (1..).zip(&scene.layers) {
        let content = page.svg.shapes(&view.panel(panel));
        let caption: Vec<_> = scene.caption(panel).iter().map(|line| page.phrase(line)).collect();
        let maze = page.maze(&format!("The maze during stage {number}"), &content);
        panels += &format!(
            "<figure><figcaption>{}</figcaption>\n{maze}</figure>\n",
            caption.join("<br>")
        );
    }
    let note = scene.note().map_or(String::new(), |note| format!("<p>{note}</p>\n"));
    note + &markup::panels(&panels) + &page.legend(View::Layers)
}

/// A still picture of each scene. It leaves the page at the last.
fn comparison<'a>(page: &mut Markup<'a>, scenes: &'a [Scene<'a>]) -> String {
    let mut figures = String::new();
    for scene in scenes {
        page.scene = scene;
        let view = MazeView::new(scene, figure::cell_size(scene), 1);
        let mut content = page.svg.shapes(&view.panel(&scene.overview()));
        content
            .extend(scene.outcome.edited.last().map(|&it| markup::subject(centre(scene.maze, it))));
        figures += &markup::compared(
            &scene.outcome.headline,
            &markup::viewport(
                "The maze",
                page.size(),
                &page.maze("The maze and its route", &content),
            ),
            &view.notes(),
            &page.legend(View::Overview),
        );
    }
    markup::panels(&figures)
}
