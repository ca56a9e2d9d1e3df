use super::Canvas;
use crate::base::Rng;
use crate::{Legend, Reader};

/// Each legend ends in its `[tiles]`.
const LEVELS: [(&str, &str); 5] = [
    ("inherit = true\n[tiles]\n", "3 4\n0..?\n.←.#\n..a1\n"),
    ("inherit = true\ngravity = true\n[tiles]\n", "A title\n\n....\n0..1\n####"),
    ("[tiles]\n' ' = 'floor'\nm = 'floor'\nW = 'wall'\nP = 'start'\n", "WP m\nW  W\nWWWW\n"),
    ("pad = 'wall'\ndefault = 'floor'\n[tiles]\n'#' = 'wall'\n'@' = 'start'\n", "@..#\n.\n..\n"),
    ("[tiles]\n1 = 'floor'\n20 = 'wall'\n300 = 'start'\n", "300,1,20,1\n1,1,1,20\n1,20,1,1\n"),
];

#[test]
fn a_stroke_changes_its_cell_to_its_brush_and_no_other() {
    let cells = Vec::from_iter((0..3).flat_map(|row| (0..4).map(move |column| [row, column])));
    for (seed, (legend, text)) in (0..).zip(LEVELS.repeat(4)) {
        let (mut rng, mut legend, mut text) = (Rng::new(seed), legend.to_owned(), text.to_owned());
        for _ in 0..12 {
            let reader = Reader::new().legend(legend.parse::<Legend>().unwrap());
            let mut canvas = Canvas::new(&reader, &text).unwrap();
            let mut brushes = canvas.brushes();
            // A maze does not tell its walkers from a start that it has as well.
            brushes.retain(|brush| brush.1 != "\"walker\"");
            let (things, meaning, _) = &brushes[rng.below(brushes.len())];
            let stroke = cells[rng.below(cells.len())];
            let mut expected = Vec::from_iter(cells.iter().map(|&cell| canvas.things(cell)));
            for (&cell, old) in cells.iter().zip(&mut expected) {
                if cell == stroke {
                    old.clone_from(things);
                } else if old == things && meaning == "\"start\"" {
                    old.clear();
                }
            }
            let painted = canvas.paint(&[(stroke, meaning.clone())]).unwrap();
            for [symbol, meaning] in &canvas.new_symbols {
                legend += &format!("'{symbol}' = {meaning}\n");
            }
            text = painted;
            let reader = Reader::new().legend(legend.parse().unwrap());
            let canvas = Canvas::new(&reader, &text).unwrap();
            let found = Vec::from_iter(cells.iter().map(|&cell| canvas.things(cell)));
            assert_eq!(found, expected, "{meaning} on {stroke:?} gave\n{text}\n{legend}");
        }
    }
}
