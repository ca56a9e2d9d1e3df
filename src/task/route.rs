//! Routes and their spelling.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::Direction;
use crate::base::{Error, Place};

/// One step of one walker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// Who steps, counted from 0 in the reading order of the starts.
    pub walker: usize,
    /// Which way.
    pub direction: Direction,
}

impl Move {
    /// A step of that walker in that direction.
    pub fn new(walker: usize, direction: Direction) -> Self {
        Self { walker, direction }
    }
}

/// A sequence of moves.
///
/// As text it is the letters `U`, `D`, `L` and `R`, in either case; whitespace is ignored, and `N:` hands the
/// following moves to walker N, as in `0:RRD 2:UL`. Walker 0 moves first unless another is named.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Route {
    directions: Vec<Direction>,
    /// `(index of a move, its walker)` wherever the walker changes.
    handovers: Vec<(usize, usize)>,
}

impl Route {
    /// The number of moves.
    pub fn steps(&self) -> u64 {
        self.directions.len() as u64
    }

    /// The moves, in order.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> + '_ {
        let mut handovers = self.handovers.iter().peekable();
        let mut walker = 0;
        self.directions.iter().enumerate().map(move |(index, &direction)| {
            if let Some(handover) = handovers.next_if(|handover| handover.0 == index) {
                walker = handover.1;
            }
            Move { walker, direction }
        })
    }

    /// Appends steps of one walker.
    pub(crate) fn walk(&mut self, walker: usize, directions: impl IntoIterator<Item = Direction>) {
        let index = self.directions.len();
        self.directions.extend(directions);
        let current = self.handovers.last().map_or(0, |handover| handover.1);
        if walker != current && self.directions.len() > index {
            self.handovers.push((index, walker));
        }
    }
}

impl FromIterator<Move> for Route {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        let mut route = Self::default();
        moves.into_iter().for_each(|step| route.walk(step.walker, [step.direction]));
        route
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(self.directions.len());
        let mut current = self.handovers.is_empty().then_some(0);
        for Move { walker, direction } in self.moves() {
            if current != Some(walker) {
                write!(text, "{}{walker}:", if current.is_some() { " " } else { "" })?;
                current = Some(walker);
            }
            text.push(direction.letter());
        }
        f.write_str(&text)
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Route(\"{self}\")")
    }
}

impl FromStr for Route {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let fault = |message: String, place| {
            Error::new(message)
                .with_help("a route is made of U, D, L and R, with `N:` before walker N's moves")
                .with_place(place)
        };
        let no_colon = |place| fault("a walker's number needs a `:` after it".to_owned(), place);
        let (mut route, mut walker) = (Self::default(), 0);
        let mut number: Option<(usize, Place)> = None;
        let mut place = Place { line: 1, column: 0 };
        for symbol in text.strip_prefix('\u{feff}').unwrap_or(text).chars() {
            place.column += 1;
            let direction =
                Direction::ALL.into_iter().find(|way| way.letter() == symbol.to_ascii_uppercase());
            match (symbol, direction, number) {
                ('\n', ..) => place = Place { line: place.line + 1, column: 0 },
                _ if symbol.is_whitespace() => {}
                ('0'..='9', ..) => {
                    let (value, first) = number.unwrap_or((0, place));
                    let digit = symbol as usize - '0' as usize;
                    let value = value.checked_mul(10).and_then(|tens| tens.checked_add(digit));
                    let too_large = || fault("this walker's number is too large".to_owned(), first);
                    number = Some((value.ok_or_else(too_large)?, first));
                }
                (':', _, Some((value, _))) => (walker, number) = (value, None),
                (_, _, Some((_, first))) => return Err(no_colon(first)),
                (_, Some(direction), None) => route.walk(walker, [direction]),
                _ => return Err(fault(format!("{symbol:?} is not a move"), place)),
            }
        }
        number.map_or(Ok(route), |(_, first)| Err(no_colon(first)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_is_made_regular() {
        let spellings = [
            ("", ""),
            ("lUrd", "LURD"),
            ("0: R\r\nD", "RD"),
            ("RRD 2:U 2:L", "0:RRD 2:UL"),
            ("3: 1:U", "1:U"),
        ];
        for (typed, regular) in spellings {
            assert_eq!(typed.parse::<Route>().unwrap().to_string(), regular);
        }
    }

    #[test]
    fn faults_have_a_place() {
        let huge = "R99999999999999999999999:";
        for (typed, place) in [("RRx", (1, 3)), ("R\n 12R", (2, 2)), ("R7", (1, 2)), (huge, (1, 2))]
        {
            let found = typed.parse::<Route>().unwrap_err().place().unwrap();
            assert_eq!((found.line, found.column), place, "{typed}");
        }
    }
}
