//! The `[[match]]` tables of a draft.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::line::{self, MOST_APART, Tests, hints, number};
use super::locks::Locks;
use super::role::{FLOOR, Role, WALL};
use super::spelling::{key, string};
use super::{Section, meaning};
use crate::Legend;
use crate::read::map::matching::Matcher;
use crate::read::map::piece::Piece;
use crate::read::map::sheet::Sheet;

/// The lines for the pieces that a known legend does not match.
pub(super) fn draft(sheets: &[&Sheet], known: Option<&Legend>, is_side_view: bool) -> Section {
    let pieces = Vec::from_iter(sheets.iter().flat_map(|sheet| &sheet.pieces));
    let (locks, matcher) = (Locks::find(&pieces), known.map(Matcher::new));
    let ids = FxHashSet::from_iter(pieces.iter().filter_map(|piece| piece.unique_id.as_deref()));
    // Where nothing else blocks the way, some of the ground must.
    let has_walls = pieces.iter().any(|piece| hints(piece).first() == Some(&WALL));
    let (mut section, mut lines, mut has_ground) = (Section::default(), String::new(), false);
    for (tests, mut pieces) in line::group(&pieces, &locks) {
        if let Some(matcher) = &matcher {
            let things = pieces.iter().flat_map(|it| matcher.meaning(it)).flat_map(|it| it.things);
            for door in things.filter(|thing| thing.word == "door") {
                // A kind that is an object's id is no name to put in a legend.
                match ids.contains(door.name()) {
                    true => section.has_other_kinds = true,
                    false => _ = section.kinds.insert(door.name().to_owned()),
                }
            }
            pieces.retain(|piece| !matcher.matches(piece));
        }
        let Some(&first) = pieces.first() else { continue };
        let roles =
            BTreeSet::from_iter(pieces.iter().map(|it| meaning::settled(it, &tests, &locks)));
        let role = roles.first().copied().flatten().filter(|_| roles.len() == 1);
        let role = role.filter(|&role| role != FLOOR || (has_walls && !is_side_view));
        has_ground |= !first.is_object() && role != Some(WALL);
        section.has_other_kinds |= role.is_none();
        if matches!(role, Some(Role::Key | Role::Door)) {
            for kind in pieces.iter().map(|piece| meaning::kind(piece, &locks).1) {
                section.has_other_kinds |= kind.is_none();
                section.kinds.extend(kind);
            }
        }
        let count: usize = pieces.iter().map(|piece| piece.count()).sum();
        let (is, comment) = match role {
            Some(role) => (meaning::spell(role, first, &locks), String::new()),
            None => {
                let choices = meaning::choices(first, &locks, is_side_view).join(" or ");
                (string("?"), format!(": {choices}{}", other_properties(&tests, &pieces)))
            }
        };
        let tests = spell(&tests, &pieces, role);
        lines += &format!("  {{ {tests}, is = {is} }},  # {count}×{comment}\n");
    }
    // One question then serves them all.
    if section.kinds.len() > MOST_APART && known.is_none_or(|legend| legend.spent.is_empty()) {
        (section.kinds, section.has_other_kinds) = (BTreeSet::new(), true);
    }
    if known.is_none() && !sheets.is_empty() {
        if has_ground && sheets.iter().any(|sheet| has_gaps(sheet)) {
            section.settings +=
                "empty = \"?\"  # a cell with nothing in it: \"floor\" or \"wall\"\n";
        }
        if lines.is_empty() {
            lines = "  { is = \"?\" },  # there are no pieces yet\n".to_owned();
        }
    }
    if !lines.is_empty() {
        section.table =
            format!("\n# The first line that fits a piece decides.\nmatch = [\n{lines}]\n");
    }
    section
}

/// Whether its tiles may leave a cell bare.
fn has_gaps(sheet: &Sheet) -> bool {
    let tiles = sheet.pieces.iter().filter(|piece| piece.placing.pitch == Some(sheet.cell));
    let spots = FxHashSet::from_iter(tiles.flat_map(|piece| piece.placing.spots.iter()));
    sheet.grid(sheet.cell).is_ok_and(|grid| spots.len() < grid.size[0] * grid.size[1])
}

/// A line that lists its tiles lets no new one pass unseen. A layer with very many is scenery.
fn spell(tests: &Tests, pieces: &[&Piece], role: Option<Role>) -> String {
    let mut fields = Vec::new();
    let texts = [("layer", tests.layer), ("class", tests.class), ("name", tests.name.as_deref())];
    for (name, text) in texts.into_iter().chain([("tileset", tests.tileset)]) {
        fields.extend(text.map(|text| format!("{name} = {}", string(text))));
    }
    if fields.len() == 1 && tests.layer.is_some() && pieces[0].is_object() && tests.has.is_empty() {
        // Or else the line would take every class that is added to the layer.
        fields.push("class = \"\"".to_owned());
    }
    let is_plain = tests.class.is_none() && tests.has.is_empty() && !tests.collides;
    let numbers = BTreeSet::from_iter(pieces.iter().filter_map(|piece| number(piece).1));
    let is_listed = role != Some(WALL) && is_plain && numbers.len() <= MOST_APART;
    if tests.number.is_some() || (is_listed && !pieces[0].is_object()) {
        let name = if tests.tileset.is_some() { "tile" } else { "value" };
        fields.push(match Vec::from_iter(numbers)[..] {
            [number] => format!("{name} = {number}"),
            ref numbers => format!("{name} = {numbers:?}"),
        });
    } else if role == Some(FLOOR) && tests.tileset.is_some() {
        fields.push("class = \"\", collides = false".to_owned());
    }
    fields.extend(tests.collides.then(|| "collides = true".to_owned()));
    if !tests.has.is_empty() {
        let value =
            |text: &str| if matches!(text, "true" | "false") { text.into() } else { string(text) };
        let has = tests.has.iter().map(|(name, text)| format!("{} = {}", key(name), value(text)));
        fields.push(format!("has = {{ {} }}", Vec::from_iter(has).join(", ")));
    }
    fields.extend(tests.referenced.then(|| "referenced = true".to_owned()));
    fields.join(", ")
}

/// The properties that an answer could use, each with one of its values.
fn other_properties(tests: &Tests, pieces: &[&Piece]) -> String {
    let mut samples = BTreeMap::new();
    for (name, property) in pieces.iter().flat_map(|piece| &piece.properties) {
        let Some(value) = property.values.first().filter(|value| !value.is_empty()) else {
            continue;
        };
        if !tests.has.contains_key(&**name) {
            // Of a path, the end says the most.
            let value = String::from_iter(value.rsplit('/').take(1).flat_map(str::chars).take(24));
            let value = if property.is_reference { "an id".to_owned() } else { string(&value) };
            samples.entry(name).or_insert(format!("{} ({value})", key(name)));
        }
    }
    let samples = Vec::from_iter(samples.into_values().take(8));
    if samples.is_empty() { String::new() } else { format!("; has {}", samples.join(", ")) }
}
