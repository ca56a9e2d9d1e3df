//! What there is to paint with: every rule of the level's view, and all else that its legend has.

use std::sync::LazyLock;

use super::{Canvas, meaning};
use crate::Legend;
use crate::maze::Thing;

/// Lines of a legend: for any view, for floor plans, and for side views.
const LINES: [&str; 3] = [
    r#"
    '/' = { toggle = "lever" }
    '+' = { gate = "lever" }
    '_' = { plate = "plate" }
    '^' = "deadly"
    'τ' = { teleport = "far" }
    'λ' = { landing = "far" }
    'χ' = ["solid", { key = "a" }]
    'δ' = { door = "a", cost = 2 }
    'ρ' = { wall = true, side = "right" }
    'β' = { wall = true, side = "down" }
    'σ' = "spot"
    'μ' = { unmodelled = "monster" }"#,
    r#"
    '$' = "crate"
    '*' = "pit"
    '%' = "crumble"
    '~' = "ice"
    '⇐' = { conveyor = "left" }
    '⇑' = { conveyor = "up" }
    '⇒' = { conveyor = "right" }
    '⇓' = { conveyor = "down" }"#,
    r#"
    '=' = "ladder"
    '-' = "platform""#,
];

/// For floor plans and for side views: a legend of the brushes, and its own symbols in order.
static PALETTES: LazyLock<[(Legend, String); 2]> = LazyLock::new(|| {
    [false, true].map(|gravity| {
        let lines = [LINES[1 + usize::from(gravity)], LINES[0]].concat();
        let legend = format!("inherit = true\ngravity = {gravity}\n[tiles]{lines}");
        let symbols = lines.lines().filter_map(|line| line.split('\'').nth(1)).collect();
        (legend.parse().expect("it is a legend"), symbols)
    })
});

pub(super) fn usual_symbol(paint: &str) -> Option<String> {
    PALETTES.iter().find_map(|(legend, _)| {
        legend.symbols().find(|it| legend.tile(it).is_some_and(|it| meaning(&it.things()) == paint))
    })
}

impl Canvas<'_> {
    /// Each brush's things and meaning, and its symbol if the legend has one.
    pub(crate) fn brushes(&self) -> Vec<(Vec<Thing>, String, Option<String>)> {
        let is_side_view = self.legend.rules.gravity.is_some();
        let (palette, rules) = &PALETTES[usize::from(is_side_view)];
        let is_used = |key: u8| self.maze().has_kind(&char::from(key).to_string());
        let keys = (b'a'..=b'z').filter(|&key| key <= b'c' || is_used(key) || is_used(key - 1));
        let locks = keys.flat_map(|key| [key, key.to_ascii_uppercase()]).map(char::from);
        let portals = ('2'..='9').take(1 + self.maze().portals.len() / 4);
        let others = if is_side_view { "←↑→↓" } else { "←↑→↓@" }.chars().chain(portals);
        let usual = "#.01".chars().chain(locks).chain(others).chain(rules.chars());
        let usual = usual.filter_map(|symbol| palette.tile(&symbol.to_string()));
        let own = Vec::from_iter(self.legend.own_symbols().filter_map(|it| self.legend.tile(&it)));
        let has_keys = own.iter().any(|tile| tile.things().iter().any(|it| it.word == "key"));

        let mut brushes = Vec::<(_, String, _)>::new();
        for things in usual.chain(own).map(|tile| tile.things()) {
            let meaning = meaning(&things);
            let symbol = self.symbols.get(&meaning).cloned();
            // A game that has its own kinds of key has no use for letters.
            let is_lock = things.iter().any(|it| matches!(it.word, "key" | "door"));
            let is_needless = symbol.is_none() && is_lock && has_keys && !self.legend.inherits();
            if !is_needless && brushes.iter().all(|brush| brush.1 != meaning) {
                brushes.push((things, meaning, symbol));
            }
        }
        brushes
    }
}
