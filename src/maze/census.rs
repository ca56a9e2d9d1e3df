//! The lists of what a maze holds, and the checks that every maze has passed.

use fearless_simd::prelude::*;

use super::code::{self, Code};
use super::{Cell, Maze, Portal, bits};
use crate::Error;
use crate::base::simd;

pub(super) fn third_portal(name: &str) -> Error {
    Error::new(format!("portal {name:?} appears a third time"))
        .with_help("each portal appears exactly twice; give another pair its own symbol")
}

impl Maze {
    /// Fills the lists, given the portals that are plain tiles.
    pub(super) fn take_census(
        &mut self,
        mut portals: Vec<(String, Cell)>,
        needs_start: bool,
        needs_twins: bool,
    ) -> Result<(), Error> {
        [&mut self.starts, &mut self.exits, &mut self.keys].into_iter().for_each(Vec::clear);
        (self.key_kinds, self.door_kinds, self.has_one_way) = (0, 0, false);
        simd::vectorised!(simd => self.list_tiles(simd));
        if self.has_things() {
            self.list_things(&mut portals);
        }
        self.check_starts(needs_start)?;
        if needs_twins {
            return self.pair_portals(portals);
        }
        self.portals.extend(portals.into_iter().map(|(name, cell)| Portal {
            cell,
            twin: cell,
            name,
        }));
        self.portals.sort_unstable_by_key(|portal| portal.cell);
        Ok(())
    }

    fn list_things(&mut self, portals: &mut Vec<(String, Cell)>) {
        let mut found: [Vec<Cell>; 3] = Default::default();
        for (cell, thing) in self.placed_things() {
            match thing.word {
                "start" | "walker" => found[0].push(cell),
                "exit" => found[1].push(cell),
                "key" => found[2].push(cell),
                "portal" => portals.push((thing.name().to_owned(), cell)),
                _ => {}
            }
        }
        for (list, more) in
            [&mut self.starts, &mut self.exits, &mut self.keys].into_iter().zip(found)
        {
            list.extend(more);
            list.sort_unstable();
            list.dedup();
        }
        let kinds = |word| {
            let things = self.things().filter(|thing| thing.word == word);
            things
                .filter_map(|thing| self.known_kind(thing.name()))
                .fold(0, |all, kind| all | 1 << kind)
        };
        (self.key_kinds, self.door_kinds) =
            (self.key_kinds | kinds("key"), self.door_kinds | kinds("door"));
        let kinds =
            self.things().filter(|thing| matches!(thing.word, "key" | "door")).map(|it| it.name());
        let left = kinds.filter(|&name| self.unnumbered_kinds.contains(name)).map(str::to_owned);
        self.unnumbered_kinds = left.collect();
        let has_one_way = self.things().any(|thing| thing.word == "one_way");
        self.has_one_way |= has_one_way;
    }

    /// Looks at 64 cells at a time, and at single cells only where they are worth listing.
    #[inline(always)]
    fn list_tiles<S: Simd>(&mut self, simd: S) {
        let codes = &self.codes[..];
        for first in (0..codes.len()).step_by(64) {
            let run = simd::load(simd, codes, first, code::WALL);
            let special = run.simd_gt(code::OUTSIDE).to_bitmask();
            if special == 0 {
                continue;
            }
            // Doors can be very many, and add nothing once their kind is known to be there.
            let known = code::DOOR + self.door_kinds.trailing_ones() as Code;
            let known = run.simd_ge(code::DOOR) & run.simd_lt(known);
            for cell in bits(special & !known.to_bitmask()).map(|bit| first + bit) {
                let code = codes[cell];
                self.door_kinds |= code::door_in(code);
                self.key_kinds |= code::key_in(code);
                self.has_one_way |= code::arrow(code).is_some();
                if code::is_exit(code) {
                    self.exits.push(cell);
                } else if code::is_key(code) {
                    self.keys.push(cell);
                } else if code == code::START || code == code::WALKER {
                    self.starts.push(cell);
                }
            }
        }
    }

    fn check_starts(&mut self, needs_start: bool) -> Result<(), Error> {
        let lone = self.starts.iter().position(|&cell| {
            self.codes[cell] == code::START
                || self.stack(cell).iter().any(|thing| thing.word == "start")
        });
        if needs_start && self.starts.is_empty() {
            return Err(Error::new("the maze has no start"));
        }
        if let (Some(lone), 2.., true) = (lone, self.starts.len(), needs_start) {
            let second = self.position(self.starts[lone.max(1)]);
            return Err(Error::new("the maze has a second start")
                .with_help("keep one start, or make every start a walker (`@`)")
                .with_position(second));
        }
        self.lone_start = lone.is_some();
        for &start in &self.starts {
            if self.codes[start] != code::THINGS {
                self.codes[start] = code::FLOOR;
            }
        }
        Ok(())
    }

    fn pair_portals(&mut self, mut ends: Vec<(String, Cell)>) -> Result<(), Error> {
        self.portals.clear();
        ends.sort_unstable();
        for group in ends.chunk_by(|a, b| a.0 == b.0) {
            let (name, first) = &group[0];
            match group[1..] {
                [] => {
                    return Err(Error::new(format!("portal {name:?} has no twin"))
                        .with_help("each portal appears exactly twice")
                        .with_position(self.position(*first)));
                }
                [(_, second)] => self.portals.extend(
                    [(*first, second), (second, *first)].map(|(cell, twin)| Portal {
                        cell,
                        twin,
                        name: name.clone(),
                    }),
                ),
                [_, (_, third), ..] => {
                    return Err(third_portal(name).with_position(self.position(third)));
                }
            }
        }
        self.portals.sort_unstable_by_key(|portal| portal.cell);
        Ok(())
    }
}
