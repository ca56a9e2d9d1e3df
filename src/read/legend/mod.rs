//! What each symbol stands for.

mod condition;
mod file;
mod gravity;
mod meaning;
mod source;
mod tables;

use std::collections::{BTreeMap, BTreeSet};

pub(super) use file::flags;
pub(super) use meaning::{Meanings, check_stack};
pub(super) use source::{Source, Value, in_order, integer, items};
pub(super) use tables::{Table, Templates};

use super::names::Typed;
use super::puzzle::statement::Statement;
use crate::game::rules::names_in;
use crate::game::{Sort, Vocabulary};
use crate::maze::{LETTERS, Thing};
use crate::{Direction, Position, Rules, Tile};

const DIGITS: &str = "0123456789";

/// The tiles that symbols stand for, and the rules that come with them.
///
/// The default is that of the plain puzzle; [`Tile`] lists its symbols. A symbol is one character or
/// an integer. A game's own legend is parsed from TOML:
///
/// ```
/// use keymaze::{Legend, Reader, Tile};
/// let legend: Legend = r#"
///     [tiles]
///     "P" = "start"
///     "k" = { key = "small" }
///     "G" = { door = "small", exit = true }
/// "#.parse()?;
/// let level = Reader::new().legend(legend).read(b"PkG")?.into_level();
/// assert_eq!(level.maze().tile([0, 1]), Some(Tile::Key("small")));
/// # Ok::<(), keymaze::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    named: BTreeMap<String, Vec<Thing>>,
    /// For integers that `named` lacks.
    /// By the first number of each: its last, and its meaning.
    ranges: BTreeMap<i128, (i128, Vec<Thing>)>,
    /// For every symbol that has no other meaning.
    default: Option<Vec<Thing>>,
    /// What fills a short row.
    pad: Option<Vec<Thing>>,
    /// Otherwise the default symbols apply where `named` is silent.
    stands_alone: bool,
    /// Its symbols are all integers, or one of them has several digits.
    has_integers: bool,
    /// The puzzle that it was made for, which also says how the input is laid out.
    pub(super) puzzle: Option<&'static Statement>,
    pub(super) rules: Rules,
    /// What the pieces of an editor's map mean, and a cell with none.
    pub(super) tables: Vec<Table>,
    pub(super) empty: Vec<Thing>,
    /// What the words of a Graphviz file's nodes mean, and those of its edges.
    pub(super) graph_words: [BTreeMap<String, Vec<Thing>>; 2],
    /// The starts that it adds to maps, by their names.
    pub(super) starts: BTreeMap<String, Vec<Position>>,
    /// The kinds of which it says whether they are consumable, and what it says of all others.
    pub(super) spent: BTreeMap<String, bool>,
    pub(super) spends_others: Option<bool>,
    /// Its TOML, if it has tables.
    pub(super) text: String,
    /// The names in it that only maps can confirm.
    pub(super) typed: Vec<Typed>,
    /// A text may lack a start, and the twins of its portals.
    pub(super) is_for_floors: bool,
    /// A text is a Sokoban level, with any titles and comments round it.
    pub(super) is_sokoban: bool,
    /// Each symbol is a tile of its own name.
    pub(super) is_for_drafts: bool,
}

impl Legend {
    /// The default legend, with `<`, `^`, `>` and `v` as one-way tiles.
    pub fn arrows() -> Self {
        let arrow = |(symbol, way): (&str, _)| (symbol.to_owned(), Tile::OneWay(way).things());
        let named = ["^", "v", "<", ">"].into_iter().zip(Direction::ALL).map(arrow).collect();
        Self { named, ..Self::default() }
    }

    /// `#`, `@`, `$`, `.`, `*`, `+`, and a space, `-` or `_` for floor. A level is won when a crate
    /// is on every goal.
    pub fn sokoban() -> Self {
        let legend = super::text::sokoban::LEGEND.parse().expect("it is a legend");
        Self { is_sokoban: true, ..legend }
    }

    /// The legend that is built in under this name: `arrows` or `sokoban`.
    pub fn built_in(name: &str) -> Option<Self> {
        match name {
            "arrows" => Some(Self::arrows()),
            "sokoban" => Some(Self::sokoban()),
            _ => None,
        }
    }

    pub(super) fn of_puzzle(self, puzzle: &'static Statement) -> Self {
        Self { puzzle: Some(puzzle), has_integers: false, ..self }
    }

    /// Its rules, for a level that has these kinds of key.
    pub(super) fn rules_for<'k>(&'k self, kinds: impl Iterator<Item = &'k str>) -> Rules {
        if self.spends_others != Some(true) {
            return self.rules.clone();
        }
        let kinds = kinds.chain(self.spent.keys().map(String::as_str));
        let spent = BTreeSet::from_iter(kinds.filter(|&kind| self.spent.get(kind) != Some(&false)));
        self.rules.clone().consumable(spent)
    }

    pub(super) fn for_floors(&self) -> Self {
        Self { is_for_floors: true, ..self.clone() }
    }

    /// Reads any grid, and fills short rows with walls.
    pub(super) fn for_drafts(has_integers: bool) -> Self {
        let (default, pad) = (Some(Vec::new()), Some(Tile::Wall.things()));
        let alone = Self { stands_alone: true, is_for_floors: true, ..Self::default() };
        Self { default, pad, has_integers, is_for_drafts: true, ..alone }
    }

    pub(super) fn templates(&self) -> Templates<'_> {
        Templates::new(if self.tables.iter().any(|it| it.has_variables) { &self.text } else { "" })
    }

    /// Whether it gives any symbol of a text a meaning.
    pub(super) fn has_symbols(&self) -> bool {
        self.inherits() || self.things().next().is_some()
    }

    /// Whether the symbols are the default ones and no others.
    pub(super) fn is_default(&self) -> bool {
        self.inherits() && self.named.is_empty() && self.things().next().is_none()
    }

    /// Whether cells may be integers of several digits.
    pub(super) fn has_integers(&self) -> bool {
        self.has_integers
    }

    /// Whether the legend itself gives this character a meaning.
    pub(super) fn names(&self, symbol: char) -> bool {
        self.named.contains_key(&*symbol.encode_utf8(&mut [0; 4]))
    }

    pub(super) fn inherits(&self) -> bool {
        !self.stands_alone
    }

    /// The things of every meaning that the legend gives to symbols itself.
    fn things(&self) -> impl Iterator<Item = &Thing> {
        let ranges = self.ranges.values().map(|range| &range.1);
        self.named.values().chain(ranges).chain(&self.default).chain(&self.pad).flatten()
    }

    /// The names that it spells out in its own meanings. Some other level of the game may have them.
    pub(super) fn own_names(&self) -> impl Iterator<Item = (&str, Sort)> {
        let in_tables = self.tables.iter().flat_map(|table| &table.things).flat_map(names_in);
        let in_graphs = self.graph_words.iter().flat_map(BTreeMap::values).flatten();
        self.things()
            .chain(in_graphs)
            .flat_map(names_in)
            .chain(in_tables.filter(|name| !name.0.contains('$')))
    }

    /// The names that its tiles can supply.
    pub(super) fn vocabulary(&self) -> Vocabulary {
        let mut vocabulary = Vocabulary::default();
        self.own_names().for_each(|(name, sort)| vocabulary.add(name, sort));
        for kind in LETTERS.split_inclusive(|_| true).filter(|_| self.inherits()) {
            if !self.named.contains_key(kind) || !self.named.contains_key(&kind.to_uppercase()) {
                vocabulary.add(kind, Sort::Kind);
            }
        }
        vocabulary
    }

    /// A symbol for each meaning that it lists or inherits, and some others.
    pub(super) fn symbols(&self) -> impl Iterator<Item = String> {
        self.own_symbols().chain(('!'..='~').chain('←'..='↓').map(String::from))
    }

    /// A symbol for each meaning that it lists.
    pub(super) fn own_symbols(&self) -> impl Iterator<Item = String> {
        let ranges = self.ranges.keys().map(i128::to_string);
        self.named.keys().cloned().chain(ranges)
    }

    /// The tile of a symbol that the legend lists or inherits.
    pub(super) fn tile(&self, symbol: &str) -> Option<Tile<'_>> {
        let in_range = || {
            let number =
                symbol.parse::<i128>().ok().filter(|number| number.to_string() == symbol)?;
            let (last, things) = self.ranges.range(..=number).next_back()?.1;
            (number <= *last).then_some(things)
        };
        let named = self.named.get(symbol).or_else(in_range).map(|things| Tile::of(things));
        named.or_else(|| standard_tile(symbol).filter(|_| self.inherits()))
    }

    pub(super) fn default_tile(&self) -> Option<Tile<'_>> {
        self.default.as_deref().map(Tile::of)
    }

    pub(super) fn pad(&self) -> Option<Tile<'_>> {
        self.pad.as_deref().map(Tile::of)
    }
}

fn standard_tile(symbol: &str) -> Option<Tile<'static>> {
    let name = |names: &'static str, index: u8| &names[usize::from(index)..=usize::from(index)];
    Some(match (symbol, symbol.as_bytes()) {
        (".", _) => Tile::Floor,
        ("#", _) => Tile::Wall,
        ("0", _) => Tile::Start,
        ("@", _) => Tile::Walker,
        ("1", _) => Tile::Exit,
        ("↑", _) => Tile::OneWay(Direction::Up),
        ("↓", _) => Tile::OneWay(Direction::Down),
        ("←", _) => Tile::OneWay(Direction::Left),
        ("→", _) => Tile::OneWay(Direction::Right),
        (_, &[letter @ b'a'..=b'z']) => Tile::Key(name(LETTERS, letter - b'a')),
        (_, &[letter @ b'A'..=b'Z']) => Tile::Door(name(LETTERS, letter - b'A')),
        (_, &[digit @ b'2'..=b'9']) => Tile::Portal(name(DIGITS, digit - b'0')),
        _ => return None,
    })
}
