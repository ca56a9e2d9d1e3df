//! From symbols to a maze: the one path that every layout ends in.

use rustc_hash::FxHashMap;

use super::Legend;
use super::decode::{UNDECODED, not_utf8};
use super::places::Places;
use super::puzzle::statement::Statement;
use crate::base::error::quoted;
use crate::maze::{Code, Draft, Encoded, Thing, code};
use crate::{Error, Maze, Place, Position, Tile};

/// An error lists this many unknown symbols at most, and reading stops there.
const MOST_UNKNOWN: usize = 40;

/// Takes a maze's cells in reading order.
pub(super) struct Builder<'a> {
    legend: &'a Legend,
    draft: Draft,
    size: [usize; 2],
    /// Floor is added all round, with the start at its top left.
    has_ring: bool,
    next: Position,
    /// Codes already looked up: of ASCII characters, of small integers, and of all else.
    ascii: [Option<Encoded>; 128],
    small: [Option<Encoded>; 128],
    others: FxHashMap<String, Encoded>,
    /// The bare codes of `ascii`, with [`code::THINGS`] for those that are not known too.
    plain: [Code; 256],
    /// The symbols that the legend lacks, each with its first cell.
    unknown: Vec<(String, Position)>,
    places: Places,
}

impl<'a> Builder<'a> {
    pub fn new(legend: &'a Legend, size: [usize; 2]) -> Result<Self, Error> {
        let has_ring = legend.puzzle.is_some_and(|puzzle| puzzle.starts_outside);
        let size = size.map(|side| side.saturating_add(2 * usize::from(has_ring)));
        let mut draft = Draft::new(size[0], size[1])?;
        draft.needs_start = legend.rules.start.is_none() && !legend.is_for_floors;
        draft.needs_twins = !legend.is_for_floors;
        let (ascii, small, plain) = ([None; 128], [None; 128], [code::THINGS; 256]);
        let (next, others, unknown, places) = Default::default();
        Ok(Self {
            legend,
            draft,
            size,
            has_ring,
            next,
            ascii,
            small,
            plain,
            others,
            unknown,
            places,
        })
    }

    /// Adds a cell of a text. An empty one is floor.
    #[inline]
    pub fn symbol(&mut self, symbol: &str, place: Place) -> Result<(), Error> {
        let known = match *symbol.as_bytes() {
            [] => Some(code::FLOOR.into()),
            [byte] => self.ascii[usize::from(byte & 127)],
            _ => None,
        };
        if self.has_ring {
            self.pass_ring(place)?;
        }
        self.places.push(place);
        let tile = known.map_or_else(|| self.look_up(symbol), Ok);
        tile.map(|tile| self.push(tile))
            .map_err(|error| self.places.locate(error, self.size[1]))?;
        if self.has_ring { self.pass_ring(place) } else { Ok(()) }
    }

    /// Adds a whole row of one-byte symbols, at once unless it has a portal or a fault.
    pub fn ascii_row(&mut self, row: &str, place: Place) -> Result<(), Error> {
        let legend = self.legend;
        let (codes, plain) = (self.draft.codes_mut(), &self.plain);
        let first = codes.len();
        codes.extend(row.bytes().map(|byte| plain[usize::from(byte)]));
        for at in Vec::from_iter(code::find(&codes[first..], code::THINGS)) {
            let symbol = &row[at..=at];
            let tile = match self.ascii[usize::from(row.as_bytes()[at])] {
                Some(tile) => tile,
                // Only a portal or an unknown symbol needs its place.
                None if !matches!(legend.tile(symbol), None | Some(Tile::Portal(_))) => {
                    self.look_up(symbol)?
                }
                None => {
                    self.draft.codes_mut().truncate(first);
                    let place = |at| Place { column: place.column + at, ..place };
                    return (0..row.len()).try_for_each(|at| self.symbol(&row[at..=at], place(at)));
                }
            };
            self.draft.codes_mut()[first + at] = tile.code;
            self.draft.note_stack(first + at, tile);
        }
        self.draft.codes_mut().push(code::OUTSIDE);
        self.places.push_row(place, row.len());
        self.next[0] += 1;
        Ok(())
    }

    /// Adds a cell that has no place.
    #[inline]
    pub fn integer(&mut self, number: i128) -> Result<(), Error> {
        let slot = usize::try_from(number).ok().filter(|&slot| slot < self.small.len());
        let known = slot.and_then(|slot| self.small[slot]);
        let tile = known.map_or_else(|| self.look_up(&number.to_string()), Ok)?;
        if let Some(slot) = slot.filter(|_| tile.code != code::PORTAL) {
            self.small[slot] = Some(tile);
        }
        self.push(tile);
        Ok(())
    }

    /// Fills the rest of a row.
    pub fn pad(&mut self, tile: Tile, cells: usize, place: Place) -> Result<(), Error> {
        for _ in 0..cells {
            self.places.push(place);
            let tile = self.draft.encode(tile).map_err(|error| error.with_place(place))?;
            self.push(tile);
        }
        Ok(())
    }

    /// Adds the cells of the ring that come next. They take the place of a cell beside them.
    fn pass_ring(&mut self, place: Place) -> Result<(), Error> {
        let [rows, columns] = self.size;
        while let [row, column] = self.next
            && row < rows
            && (row == 0 || row == rows - 1 || column == 0 || column == columns - 1)
        {
            self.pad(if self.next == [0, 0] { Tile::Start } else { Tile::Floor }, 1, place)?;
        }
        Ok(())
    }

    fn check_symbols(&self) -> Result<(), Error> {
        let symbols: Vec<&str> = self.unknown.iter().map(|unknown| &*unknown.0).collect();
        let first = self.unknown.first();
        first.map_or(Ok(()), |first| {
            Err(unknown_tiles(&symbols, self.legend).with_position(first.1))
        })
    }

    #[inline]
    fn push(&mut self, tile: Encoded) {
        let ends_row = self.next[1] + 1 == self.size[1];
        self.draft.push(tile, ends_row);
        self.next = if ends_row { [self.next[0] + 1, 0] } else { [self.next[0], self.next[1] + 1] };
    }

    fn look_up(&mut self, symbol: &str) -> Result<Encoded, Error> {
        if let Some(&encoded) = self.others.get(symbol) {
            return Ok(encoded);
        }
        // A legend's `default` would cover it.
        if symbol.contains(UNDECODED) {
            return Err(not_utf8().with_position(self.next));
        }
        let legend = self.legend;
        let itself = legend.is_for_drafts.then(|| [Thing::named("unmodelled", symbol)]);
        let tile = (itself.as_ref().map(|things| Tile::of(things)))
            .or_else(|| legend.tile(symbol).or_else(|| self.respelt_integer(symbol)))
            .or(legend.default_tile());
        if tile.is_none() {
            self.unknown.push((symbol.to_owned(), self.next));
        }
        if self.unknown.len() == MOST_UNKNOWN {
            self.check_symbols()?;
        }
        let letter = |kind: &str| kind.as_bytes()[0] - b'a';
        let encoded = match tile.unwrap_or(Tile::Floor) {
            // Kinds get the numbers that the clean reader gives them, and so the same routes.
            Tile::Key(kind) if legend.is_default() => Ok((code::KEY + letter(kind)).into()),
            Tile::Door(kind) if legend.is_default() => Ok((code::DOOR + letter(kind)).into()),
            tile @ Tile::Portal(_) if legend.is_default() => {
                self.draft.encode(tile).map_err(|error| {
                    error.with_help(
                        "`2` to `9` are portals, in pairs; a grid of integers needs a --legend",
                    )
                })
            }
            tile => self.draft.encode(tile),
        };
        // An unknown symbol came first, and may be the cause.
        let encoded = encoded.or_else(|error| self.check_symbols().and(Err(error)))?;
        // The draft must hear of every portal.
        if encoded.code != code::PORTAL {
            self.others.insert(symbol.to_owned(), encoded);
            if let [byte] = *symbol.as_bytes() {
                self.ascii[usize::from(byte)] = Some(encoded);
                self.plain[usize::from(byte)] = encoded.code;
            }
        }
        Ok(encoded)
    }

    /// Numeric tools write 7 as `07`, `7.0` or `7.00e+00`. With the default symbols in play, such
    /// a cell is more likely several tiles that lack their separators. Tiled's CSV keeps the flips of
    /// a tile in the top bits of 32.
    fn respelt_integer(&self, symbol: &str) -> Option<Tile<'a>> {
        let is_numeric =
            !self.legend.inherits() && !symbol.starts_with('.') && !symbol.ends_with('.');
        let number = symbol.parse::<f64>().ok().filter(|n| n.fract() == 0.0 && n.abs() < 1e15);
        let number = number.filter(|_| is_numeric)? as i64;
        let is_flipped =
            (1 << 29..1 << 32).contains(&number) || (-1 << 31..-1 << 28).contains(&number);
        let unflipped =
            || is_flipped.then(|| self.legend.tile(&(number & ((1 << 28) - 1)).to_string()))?;
        self.legend.tile(&number.to_string()).or_else(unflipped)
    }

    /// Checks the full grid.
    pub fn finish(mut self) -> Result<(Maze, Places), Error> {
        self.check_symbols().map_err(|error| self.places.locate(error, self.size[1]))?;
        let columns = self.size[1];
        let maze = if self.legend.puzzle.is_some_and(Statement::is_corner_to_corner) {
            self.corner_to_corner().and_then(|()| self.draft.finish()).map(|mut maze| {
                maze.build_exit(maze.cell([self.size[0] - 1, columns - 1]));
                maze
            })
        } else {
            let hint = self.start_hint();
            self.draft.finish().map_err(|error| {
                match hint.filter(|_| error.message().ends_with("start")) {
                    Some((help, Some(position))) => error.with_help(help).with_position(position),
                    Some((help, None)) => error.with_help(help),
                    None => error,
                }
            })
        };
        Ok((maze.map_err(|error| self.places.locate(error, columns))?, self.places))
    }

    /// Puts a puzzle's start at the top left.
    fn corner_to_corner(&mut self) -> Result<(), Error> {
        let [rows, columns] = self.size;
        let codes = self.draft.codes_mut();
        for (corner, [row, column]) in
            [("top left", [0, 0]), ("bottom right", [rows - 1, columns - 1])]
        {
            if codes[(row + 1) * (columns + 1) + column] != code::FLOOR {
                return Err(Error::new(format!("the {corner} cell is a wall"))
                    .with_help("the way runs from top left to bottom right, so both must be floor")
                    .with_position([row, column]));
            }
        }
        codes[columns + 1] = code::START;
        Ok(())
    }

    /// The likely cure, and the cell it concerns, if the starts are going to be refused.
    fn start_hint(&mut self) -> Option<(String, Option<Position>)> {
        let (codes, stride) = (&*self.draft.codes_mut(), self.size[1] + 1);
        let count = |wanted| code::find(codes, wanted).count();
        let (lone, walkers) = (count(code::START), count(code::WALKER));
        if lone + walkers == 1 || (lone == 0 && walkers > 0) {
            return None;
        }
        if let Some(puzzle) = self.legend.puzzle {
            return Some((puzzle.describe_symbols(), None));
        }
        let find = |symbol: u8| {
            let code = self.ascii[usize::from(symbol)]?.code;
            let cell = codes.iter().position(|&other| other == code)?;
            Some([cell / stride - 1, cell % stride])
        };
        let is_binary = |&code: &Code| matches!(code, code::START | code::EXIT | code::OUTSIDE);
        let (help, position) = match lone {
            0 if !self.legend.inherits() => {
                ("mark it with a symbol that the legend defines as \"start\"", None)
            }
            _ if !self.legend.inherits() => {
                ("keep one start, or define its symbol as \"walker\" in the legend", None)
            }
            0 => match (find(b'O').or_else(|| find(b'o')), find(b'S')) {
                (Some(at), _) => {
                    ("this is the letter O; the start is the digit `0` (zero)", Some(at))
                }
                (_, Some(at)) => {
                    ("`S` is a door; write `0`, or give `S` its meaning in a legend", Some(at))
                }
                _ => ("mark it with `0` (zero) or `@`; a game's own symbols need a --legend", None),
            },
            _ if codes.iter().all(is_binary) => (
                "if 0 is floor and 1 is wall, name the puzzle (as in --puzzle boj-2206) or give a --legend",
                None,
            ),
            _ => return None,
        };
        Some((help.to_owned(), position))
    }
}

/// The error for symbols that the legend lacks, of which there is at least one.
pub(super) fn unknown_tiles(symbols: &[&str], legend: &Legend) -> Error {
    let only_character =
        |symbol: &str| symbol.chars().next().filter(|c| c.len_utf8() == symbol.len());
    let spell = |symbol: &&str| match only_character(symbol).filter(|c| !c.is_ascii()) {
        Some(c) => format!("{} (U+{:04X})", quoted(symbol), u32::from(c)),
        None => quoted(symbol),
    };
    let list = symbols.iter().map(spell).collect::<Vec<_>>().join(", ");
    let error = Error::new(match symbols.len() {
        1 => format!("unknown tile {list}"),
        MOST_UNKNOWN => format!("unknown tiles {list}, and perhaps more"),
        _ => format!("unknown tiles {list}"),
    });
    let (symbol, only) = (symbols[0], only_character(symbols[0]));
    let line = || {
        let rest = if symbols.len() > 1 {
            "; `default = \"floor\"` above `[tiles]` covers all others"
        } else {
            ""
        };
        format!("{} = \"floor\"{rest}", serde_json::Value::from(symbol))
    };
    if let Some(puzzle) = legend.puzzle {
        return error.with_help(puzzle.describe_symbols());
    }
    error.with_help(match only {
        None if symbol.parse::<i128>().is_err() => {
            "a cell is one character or an integer; is it a stray value, or a separator missing?"
                .to_owned()
        }
        Some('<' | '>' | '^') if legend.is_default() => {
            format!(
                "--legend arrows reads < ^ > v as one-way tiles; or define it in a legend: {}",
                line()
            )
        }
        _ if legend.is_default() => {
            format!("a --legend file can define it under [tiles], as in: {}", line())
        }
        _ => format!("define it in the legend under [tiles], as in: {}", line()),
    })
}
