//! What each symbol stands for.

mod file;

use std::collections::BTreeMap;

use crate::{Direction, Rules, Tile};

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";
const DIGITS: &str = "0123456789";

/// The tiles that symbols stand for, and the rules that come with them.
///
/// A symbol is one character or an integer. A game's own legend is parsed from TOML:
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend {
    named: BTreeMap<String, Meaning>,
    /// The default symbols apply where `named` is silent.
    inherits: bool,
    /// Its symbols are all integers, or one of them has several digits.
    has_integers: bool,
    /// It has no start or exit, since the way runs from corner to corner.
    is_puzzle: bool,
    pub(super) rules: Rules,
}

/// A [`Tile`] that owns its name.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Meaning {
    Nameless(Tile<'static>),
    Key(String),
    Door(String),
    LockedExit(String),
    Portal(String),
}

impl Meaning {
    fn tile(&self) -> Tile<'_> {
        match self {
            Self::Nameless(tile) => *tile,
            Self::Key(name) => Tile::Key(name),
            Self::Door(name) => Tile::Door(name),
            Self::LockedExit(name) => Tile::LockedExit(name),
            Self::Portal(name) => Tile::Portal(name),
        }
    }
}

/// The legend of the plain puzzle; [`Tile`] lists its symbols.
impl Default for Legend {
    fn default() -> Self {
        Self::of([], true)
    }
}

impl Legend {
    /// The default legend, with `<`, `^`, `>` and `v` as one-way tiles.
    pub fn arrows() -> Self {
        Self::of(["^", "v", "<", ">"].into_iter().zip(Direction::ALL.map(Tile::OneWay)), true)
    }

    /// The legend of every [`Puzzle`](super::Puzzle).
    pub(super) fn binary() -> Self {
        Self { is_puzzle: true, ..Self::of([("0", Tile::Floor), ("1", Tile::Wall)], false) }
    }

    fn of(tiles: impl IntoIterator<Item = (&'static str, Tile<'static>)>, inherits: bool) -> Self {
        let entry = |(symbol, tile): (&str, _)| (symbol.to_owned(), Meaning::Nameless(tile));
        Self {
            named: tiles.into_iter().map(entry).collect(),
            inherits,
            has_integers: false,
            is_puzzle: false,
            rules: Rules::new(),
        }
    }

    /// Whether the symbols are the default ones and no others.
    pub(super) fn is_default(&self) -> bool {
        self.inherits && self.named.is_empty()
    }

    pub(super) fn is_puzzle(&self) -> bool {
        self.is_puzzle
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
        self.inherits
    }

    /// The symbols that the legend names itself.
    fn symbols(&self) -> impl Iterator<Item = &str> {
        self.named.keys().map(String::as_str)
    }

    pub(super) fn tile(&self, symbol: &str) -> Option<Tile<'_>> {
        let named = self.named.get(symbol).map(Meaning::tile);
        named.or_else(|| default_tile(symbol).filter(|_| self.inherits))
    }
}

fn default_tile(symbol: &str) -> Option<Tile<'static>> {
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
