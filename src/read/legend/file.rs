//! A legend's TOML.

use std::collections::BTreeSet;
use std::str::FromStr;

use toml::de::{DeTable, DeValue};

use super::meaning::Meanings;
use super::source::{Key, Source, Value, in_order};
use super::{Legend, gravity, tables};
use crate::base::error::quoted;
use crate::base::parse_colour;
use crate::game::{Sort, Vocabulary};
use crate::maze::Thing;
use crate::read::decode::{UNDECODED, blame_encoding, not_utf8};
use crate::read::map::criteria::Subject;
use crate::read::names::{Role, is_near};
use crate::{Error, Goal, Place, Position, Rules};

const SETTINGS: [&str; 7] = ["goal", "win", "inherit", "default", "pad", "empty", "consumable"];
const COLOUR: [&str; 2] = ["colour", "color"];

/// Parses a legend file. An error's place points into that text.
impl FromStr for Legend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let source = Source(text.strip_prefix('\u{feff}').unwrap_or(text));
        let root = DeTable::parse(source.0).map_err(|error| {
            let message = format!("the legend is not valid TOML: {}", error.message());
            let place = Place::in_text(source.0, error.span().map_or(0, |span| span.start));
            let error = Error::new(message)
                .with_help("a tile's line looks like this, quotes included: \"#\" = \"wall\"");
            blame_encoding(error.with_place(place), source.0)
        })?;
        match undecoded(&DeValue::Table(root.get_ref().clone()), 0) {
            Some(offset) => Err(not_utf8().with_place(Place::in_text(source.0, offset))),
            None => read(source, root.get_ref()),
        }
    }
}

/// The offset of a key or a string that was saved in another encoding. A comment may be.
fn undecoded(value: &DeValue, offset: usize) -> Option<usize> {
    let within = |value: &Value| undecoded(value.get_ref(), value.span().start);
    match value {
        DeValue::String(text) => text.contains(UNDECODED).then_some(offset),
        DeValue::Array(items) => items.iter().find_map(within),
        DeValue::Table(table) => in_order(table).into_iter().find_map(|(key, value)| {
            if key.get_ref().contains(UNDECODED) { Some(key.span().start) } else { within(value) }
        }),
        _ => None,
    }
}

fn read<'a>(source: Source<'a>, root: &DeTable<'a>) -> Result<Legend, Error> {
    let mut legend =
        Legend { stands_alone: true, rules: Rules::new().goal(Goal::Exit), ..Legend::default() };
    let (mut meanings, mut keys, mut switches) =
        (Meanings::of_legend(source, root), Vec::new(), Vec::new());
    meanings.name_conditions(root)?;
    legend.rules.gravity = gravity::read(source, root, &mut meanings)?;
    for (key, value) in in_order(root) {
        match key.get_ref().as_ref() {
            name if name == "conditions" || gravity::SETTINGS.contains(&name) => {}
            "rooms" | "passages" if legend.rules.gravity.is_some() => {
                return Err(source.fault(key, "a room graph has no gravity"));
            }
            table @ ("rooms" | "passages") => {
                for (word, value) in in_order(source.table(value)?) {
                    let words = &mut legend.graph_words[usize::from(table == "passages")];
                    words.insert(word.get_ref().to_string(), meanings.meaning(value)?);
                }
            }
            "inherit" => legend.stands_alone = !source.flag(value)?,
            "goal" => legend.rules.goal = Some(source.goal(value)?),
            "win" => legend.rules.win = Some(meanings.condition(value)?),
            "default" => legend.default = Some(meanings.meaning(value)?),
            "pad" => legend.pad = Some(meanings.meaning(value)?),
            "empty" => legend.empty = meanings.meaning(value)?,
            "consumable" => legend.spends_others = Some(source.flag(value)?),
            "starts" => {
                for (map, value) in in_order(source.table(value)?) {
                    legend.typed.push(source.typed(Role::Value(Subject::Map), map.get_ref(), map));
                    legend.starts.insert(map.get_ref().to_string(), positions(source, value)?);
                }
            }
            "match" => {
                legend.tables = tables::read(source, root, value, &mut legend.typed)?;
                legend.text = source.0.to_owned();
            }
            "tiles" => {
                for (key, value) in in_order(source.table(value)?) {
                    define(&mut legend, source, key, || meanings.meaning(value))?;
                }
            }
            "keys" => keys = in_order(source.table(value)?),
            "switches" => switches = in_order(source.table(value)?),
            _ => {
                let help = format!(
                    "a legend has `{}`, `[tiles]`, `[[match]]`, `[starts]`, `[rooms]`, `[passages]`, `[conditions]`, `[keys.NAME]` and `[switches.NAME]`; symbols go under `[tiles]`",
                    [&SETTINGS[..], &gravity::SETTINGS].concat().join("`, `")
                );
                return Err(source.unknown_setting(key, &help));
            }
        }
    }
    if !legend.has_symbols() && legend.tables.is_empty() && legend.graph_words[0].is_empty() {
        return Err(Error::new("the legend defines no tiles")
            .with_help("list them under `[tiles]`, or add `inherit = true`")
            .with_place(Place { line: 1, column: 1 }));
    }
    if let Some(starts) = root.get("starts").filter(|_| legend.tables.is_empty()) {
        return Err(source
            .fault(starts, "`[starts]` is for an editor's maps, and the legend has no `match`"));
    }
    let mut vocabulary = legend.vocabulary();
    if legend.tables.iter().any(|table| table.has_variables) {
        // Any name may yet come from a map, and is checked against it.
        for (tables, sort) in [(&keys, Sort::Kind), (&switches, Sort::Switch)] {
            for (key, _) in tables {
                legend.typed.push(source.typed(Role::Thing(sort), key.get_ref(), key));
                vocabulary.add(key.get_ref(), sort);
            }
        }
    } else if let Some((_, error)) = meanings.first_fault(&vocabulary) {
        return Err(error);
    }
    let [consumable, wide, fixed] =
        flags(source, &keys, &vocabulary, Sort::Kind, ["consumable", "wide_doors", "fixed"])?;
    let [on] = flags(source, &switches, &vocabulary, Sort::Switch, ["on"])?;
    for (kind, _) in keys.iter().filter(|(_, table)| table.get_ref().get("consumable").is_some()) {
        legend.spent.insert(kind.get_ref().to_string(), consumable.contains(&&**kind.get_ref()));
    }
    legend.rules = legend.rules.consumable(consumable).wide_doors(wide).fixed(fixed);
    let mut rules = legend.rules_for(vocabulary.of_sort(Sort::Kind));
    rules.plates = vocabulary.of_sort(Sort::Plate).map(str::to_owned).collect();
    rules.colours = colours(source, keys.iter().chain(&switches))?;
    rules.switches = vocabulary
        .of_sort(Sort::Switch)
        .map(|name| (name.to_owned(), on.contains(&name)))
        .collect();
    let symbols = || legend.named.keys();
    let has_integers = !legend.ranges.is_empty()
        || symbols().any(|symbol| symbol.len() > 1 && symbol.parse::<i128>().is_ok())
        || (legend.stands_alone && symbols().all(|symbol| symbol.parse::<u8>().is_ok()));
    Ok(Legend { rules, has_integers, ..legend })
}

/// `[row, column]`, or a list of those.
fn positions(source: Source, value: &Value) -> Result<Vec<Position>, Error> {
    let position = |value: &Value| {
        let number = |it: &Value| it.get_ref().as_integer()?.to_string().parse().ok();
        let [row, column] = &value.get_ref().as_array()?[..] else { return None };
        Some([number(row)?, number(column)?])
    };
    let several = || value.get_ref().as_array()?.iter().map(position).collect();
    position(value).map(|one| vec![one]).or_else(several).ok_or_else(|| {
        source.fault(value, "expected [ROW, COLUMN], counted from 0, or a list of those")
    })
}

/// Gives a symbol, or a range of integers, its meaning.
fn define(
    legend: &mut Legend,
    source: Source,
    key: &Key,
    mut meaning: impl FnMut() -> Result<Vec<Thing>, Error>,
) -> Result<(), Error> {
    let text: &str = key.get_ref();
    // An emoji may or may not be followed by the selector that asks for its colour form.
    let symbol = text.strip_suffix('\u{fe0f}').unwrap_or(text);
    let integer =
        |text: &str| text.parse::<i128>().ok().filter(|number| number.to_string() == text);
    let range =
        symbol.split_once("..").and_then(|(low, high)| Some(integer(low)?..=integer(high)?));
    let is_setting = SETTINGS.contains(&symbol) || gravity::SETTINGS.contains(&symbol);
    let is_repeat = if let Some(range) = range.filter(|range| !range.is_empty()) {
        let below = legend.ranges.range(..=range.end()).next_back();
        let overlaps = below.is_some_and(|(_, old)| old.0 >= *range.start());
        legend.ranges.insert(*range.start(), (*range.end(), meaning()?));
        overlaps
    } else if integer(symbol).is_some()
        || (symbol.chars().count() == 1 && !matches!(symbol, "\n" | "\r"))
        // The other settings are likely names for a tile.
        || (is_word(symbol) && (!is_setting || !SETTINGS[1..6].contains(&symbol) && meaning().is_ok()))
    {
        legend.named.insert(symbol.to_owned(), meaning()?).is_some()
    } else {
        let help = match is_setting {
            true => "move this setting above `[tiles]`",
            false => {
                "a symbol is one character, a word, an integer such as \"-1\", or a rising range such as \"10..40\""
            }
        };
        return Err(source
            .fault(key, format!("{} cannot be a symbol", quoted(text)))
            .with_help(help));
    };
    if is_repeat { Err(source.fault(key, "this symbol is defined twice")) } else { Ok(()) }
}

fn is_word(symbol: &str) -> bool {
    symbol.starts_with(char::is_alphabetic)
        && symbol.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
}

/// From tables such as `[keys.NAME]`: for each of some settings, the names that turn it on.
pub(in crate::read) fn flags<'t, const N: usize>(
    source: Source,
    tables: &[(&'t Key, &Value)],
    vocabulary: &Vocabulary,
    sort: Sort,
    settings: [&str; N],
) -> Result<[BTreeSet<&'t str>; N], Error> {
    let mut names = [const { BTreeSet::new() }; N];
    for &(key, table) in tables {
        let name: &str = key.get_ref();
        if !vocabulary.sorts(name).contains(&sort) {
            let thing = if sort == Sort::Kind { "key or door of the kind" } else { "switch for" };
            let message = format!("no tile is a {thing} {}", quoted(name));
            let help = match vocabulary.of_sort(sort).find(|known| is_near(name, known)) {
                Some(meant) => format!("did you mean {}?", quoted(meant)),
                None => "spell it as under `[tiles]`".to_owned(),
            };
            return Err(source.fault(key, message).with_help(help));
        }
        for (setting, value) in in_order(source.table(table)?) {
            if COLOUR.contains(&setting.get_ref().as_ref()) {
                continue;
            }
            let Some(index) = settings.iter().position(|known| known == setting.get_ref()) else {
                return Err(source.unknown_setting(
                    setting,
                    &format!("{sort} has `{}` and `colour`", settings.join("`, `")),
                ));
            };
            names[index].extend(source.flag(value)?.then_some(name));
        }
    }
    Ok(names)
}

/// From the same tables: each name that has a colour, with that.
fn colours<'t, 'a: 't>(
    source: Source,
    tables: impl Iterator<Item = &'t (&'t Key<'a>, &'t Value<'a>)>,
) -> Result<Vec<(String, [u8; 3])>, Error> {
    let mut colours = Vec::new();
    for (name, table) in tables {
        let mut settings = in_order(source.table(table)?);
        settings.retain(|setting| COLOUR.contains(&setting.0.get_ref().as_ref()));
        if let Some((second, _)) = settings.get(1) {
            return Err(source.fault(second, "the colour is set twice"));
        } else if let Some((_, value)) = settings.first() {
            let colour = value.get_ref().as_str().and_then(parse_colour).ok_or_else(|| {
                let help = "write an opaque CSS colour in quotes, such as \"teal\" or \"#d55e00\"";
                source.fault(value, "expected a colour").with_help(help)
            })?;
            colours.push((name.get_ref().to_string(), colour));
        }
    }
    Ok(colours)
}
