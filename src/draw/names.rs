//! What kinds of key, portals and legs are called and coloured in a picture.

use rustc_hash::FxHashMap;

use super::ink::{HUES, Ink};
use super::walk::Walk;
use crate::Level;
use crate::maze::{Cell, Kind, Maze, bits, code};

#[derive(Clone, Debug)]
pub(super) struct Names {
    /// The kinds in the maze, in the order of their labels.
    pub kinds: Vec<Kind>,
    /// By kind: a lower-case letter, or past 26 kinds a letter and a digit.
    labels: Vec<String>,
    /// By kind.
    inks: Vec<Ink>,
    /// By leg.
    pub leg_inks: Vec<Ink>,
    portals: FxHashMap<Cell, usize>,
}

impl Names {
    pub fn new(level: &Level, walk: &Walk) -> Self {
        let maze = &level.maze;
        let mut kinds: Vec<Kind> =
            bits(maze.key_kinds | maze.door_kinds).map(|kind| kind as Kind).collect();
        kinds.sort_by_key(|&kind| maze.kind_name(kind));
        let labels = choose_labels(maze, &kinds);
        kinds.sort_by_key(|&kind| (labels[usize::from(kind)].len(), &labels[usize::from(kind)]));

        // Where hues must repeat, keys that follow each other on the route get different ones.
        let targets: Vec<_> = walk.legs.iter().map(|leg| walk.kind_of(level, leg)).collect();
        let mut by_hue = kinds.clone();
        if kinds.len() > HUES {
            let turn = |kind| targets.iter().position(|&target| target == Some(kind));
            by_hue.sort_by_key(|&kind| turn(kind).unwrap_or(usize::MAX));
        }
        let mut inks = vec![Ink::Muted; 64];
        for (rank, &kind) in by_hue.iter().enumerate() {
            inks[usize::from(kind)] = Ink::Hue((rank % HUES) as u8);
        }
        let leg_inks = choose_leg_inks(&targets, &inks);
        Self { kinds, labels, inks, leg_inks, portals: number_portals(maze) }
    }

    pub fn label(&self, kind: Kind) -> &str {
        &self.labels[usize::from(kind)]
    }

    pub fn ink(&self, kind: Kind) -> Ink {
        self.inks[usize::from(kind)]
    }

    /// The number that a portal shares with its twin.
    pub fn portal(&self, cell: Cell) -> usize {
        self.portals[&cell]
    }
}

/// Gives a kind its name if that is a letter, or else the first free letter of its name.
fn choose_labels(maze: &Maze, kinds: &[Kind]) -> Vec<String> {
    let mut labels = vec![String::new(); 64];
    let is_letter = |kind: Kind| matches!(maze.kind_name(kind).as_bytes(), [b'a'..=b'z']);
    let (letters, named): (Vec<Kind>, Vec<Kind>) = kinds.iter().partition(|&&kind| is_letter(kind));
    for kind in letters.into_iter().chain(named) {
        let name = maze.kind_name(kind).to_ascii_lowercase();
        let choices = name.chars().filter(char::is_ascii_lowercase).chain('a'..='z');
        let numbered = choices.clone().flat_map(|c| (2..=9).map(move |n| format!("{c}{n}")));
        let free = choices.map(String::from).chain(numbered).find(|label| !labels.contains(label));
        labels[usize::from(kind)] = free.unwrap_or_default();
    }
    labels
}

/// A leg has the hue of the key that it heads for, unless a recent leg has had it.
fn choose_leg_inks(targets: &[Option<Kind>], inks: &[Ink]) -> Vec<Ink> {
    let mut chosen: Vec<Ink> = Vec::new();
    for target in targets {
        let recent = &chosen[chosen.len().saturating_sub(HUES - 1)..];
        let spare = (0..HUES as u8).rev().map(Ink::Hue);
        let mut choices = target.map(|kind| inks[usize::from(kind)]).into_iter().chain(spare);
        let ink = target.and(choices.find(|ink| !recent.contains(ink)));
        chosen.push(ink.unwrap_or(Ink::LastLeg));
    }
    chosen
}

/// Portals keep their names if all are digits, and are otherwise counted in reading order.
fn number_portals(maze: &Maze) -> FxHashMap<Cell, usize> {
    let digit = |cell| match maze.portal(cell).name.as_bytes() {
        [digit @ b'0'..=b'9'] => Some(usize::from(digit - b'0')),
        _ => None,
    };
    let keep_names = maze.portals.iter().all(|portal| digit(portal.cell).is_some());
    let mut numbers = FxHashMap::default();
    for (count, pair) in maze.portals.iter().filter(|end| end.cell < end.twin).enumerate() {
        debug_assert_eq!(maze.codes()[pair.cell], code::PORTAL);
        let number = digit(pair.cell).filter(|_| keep_names).unwrap_or(count + 1);
        numbers.extend([(pair.cell, number), (pair.twin, number)]);
    }
    numbers
}

/// A user's text with whatever could steer a terminal or reorder a line spelt out, and its middle
/// cut if it is longer than `most` characters.
pub(super) fn printable(text: &str, most: usize) -> String {
    let length = text.chars().count();
    let cut = if length > most { most / 2..length - most / 2 } else { 0..0 };
    let mut shown = String::new();
    for (index, symbol) in text.chars().enumerate() {
        let steers = matches!(symbol, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}');
        if cut.contains(&index) {
            shown.extend((index == cut.start).then_some('…'));
        } else if steers || symbol.is_control() {
            shown.extend(symbol.escape_default());
        } else {
            shown.push(symbol);
        }
    }
    shown
}
