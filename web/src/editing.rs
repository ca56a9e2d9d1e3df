//! The verbs that give the playground a new text or a new legend.

use keymaze::front::graphs;
use keymaze::front::playground::{Canvas, Stroke};
use keymaze::{Legend, Level, Position};
use serde_json::{Value, json};

use crate::fault::Fault;
use crate::input::Input;
use crate::legend::LegendText;

/// Paints some strokes, and then a wire. The legend is given only if it has grown.
pub fn paint(
    input: &Input,
    strokes: &[Stroke],
    wire: Option<[Position; 2]>,
) -> Result<Value, Fault> {
    let reader = input.symbols_reader()?;
    let case = input.case(&reader)?;
    let mut canvas = Canvas::new(&reader, &case.text)?;
    let wired = wire.map(|cells| canvas.wire(cells)).transpose()?;
    let text = canvas.paint(&[strokes, wired.as_ref().map_or(&[], |it| it)].concat())?;
    Ok(json!({ "text": case.whole_with(&text), "legend": grown(input, &canvas)? }))
}

fn grown(input: &Input, canvas: &Canvas) -> Result<Option<String>, Fault> {
    if canvas.new_symbols.is_empty() {
        return Ok(None);
    }
    let mut legend = LegendText::of(input).ok_or_else(|| Fault::new("the legend is built in"))?;
    legend.add_symbols(&canvas.new_symbols)?;
    legend.finish().map(Some)
}

/// A maze in the default symbols is written in those of the input's legend.
pub fn adopt(input: &Input, maze: &str, is_side_view: bool) -> Result<Value, Fault> {
    let (reader, level) = (input.symbols_reader()?, maze.parse::<Level>()?);
    let Some(mut legend) =
        LegendText::of(input).filter(|_| is_side_view || input.option("legend").is_some())
    else {
        return Ok(json!({ "text": maze, "legend": "" }));
    };
    let mut canvas = Canvas::new(&reader, &input.text).or_else(|_| Canvas::new(&reader, maze))?;
    let text = canvas.spell(level.maze())?;
    legend.add_symbols(&canvas.new_symbols)?;
    if is_side_view {
        legend.add_gravity();
    }
    Ok(json!({ "text": text, "legend": legend.finish()? }))
}

/// The legend with the rules that it can hold, if it can hold them for this level.
pub fn legend_with_rules(input: &Input) -> Option<String> {
    input.symbols_reader().ok().filter(|_| !input.is_graph())?;
    let mut legend = LegendText::of(input)?;
    legend.add_rules(input);
    legend.finish().ok()
}

pub fn draft_legend(input: &Input) -> Result<String, Fault> {
    if input.is_graph() {
        return Ok(graphs::draft_legend(&[input.text.as_bytes()], None).map_err(|it| it.1)?);
    }
    let maps = input.maps()?;
    // Its first paragraph is advice for the command.
    Ok(Legend::draft(&maps)?.split_once("\n\n").map_or("", |it| it.1).to_owned())
}
