//! Laying the pieces of a sheet on its floor, lowest first.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::edges::{Edges, touches};
use super::files::{MAX_WORK, too_much};
use super::floor::{Floor, IN_A_WALL, PASSAGES, POINTLIKE, Source};
use super::matching::Meaning;
use super::piece::Piece;
use super::placing::{Blocking, Footprint, Grid};
use super::shape::{Spot, moved};
use super::sheet::Sheet;
use crate::Error;
use crate::maze::{Thing, Value};

/// The things that a table's `offset` moves.
pub(in crate::read) const ARRIVALS: [&str; 2] = ["start", "landing"];

/// The things that stop each step which their shape crosses.
const BARRIERS: [&str; 3] = ["wall", "door", "gate"];

/// A fault of a piece, in a cell if it has one on the map.
type Fault = (Error, Option<usize>);

/// `meanings` are those of the sheet's pieces, and `empty` is what a cell with no thing holds.
pub(super) fn lay(
    sheet: &Arc<Sheet>,
    grid: Grid,
    meanings: Vec<Result<Meaning, Error>>,
    empty: &[Thing],
    number: Option<usize>,
) -> Result<Floor, Error> {
    let mut meanings = Vec::from_iter(meanings.into_iter().enumerate());
    meanings.retain(|(_, meaning)| !meaning.as_ref().is_ok_and(Meaning::is_nothing));
    let costs = meanings.iter().map(|&(index, _)| sheet.pieces[index].placing.work(grid));
    let mut laying = Laying {
        floor: Floor::new(Source::Sheet(sheet.clone()), grid, number),
        edges: Edges::new(),
        work: costs.fold(0, usize::saturating_add),
        door: (number.unwrap_or(0) as u64) << 32,
        stacks: FxHashMap::default(),
    };
    // The rest is still laid after a fault, so that it can be drawn.
    let mut fault = None;
    for (index, meaning) in meanings {
        let piece = &sheet.pieces[index];
        let laid = match meaning {
            _ if laying.work > MAX_WORK => break,
            Ok(meaning) => laying.piece(index, piece, meaning),
            Err(error) => Err((error, laying.floor.centre_of(piece))),
        };
        fault = fault.or(laid.err().map(|fault| (index, fault)));
    }
    let Laying { mut floor, edges, work, .. } = laying;
    if work > MAX_WORK {
        return Err(too_much().with_origin(sheet.origin(None)));
    }
    floor.stacks[0].things = empty.to_vec();
    floor.put_on_sides(edges);
    if let (None, Some((index, word, cell))) = (&fault, floor.walled(&POINTLIKE).next()) {
        let error = Error::new(format!("this {word} is inside a wall")).with_help(IN_A_WALL);
        fault = Some((index, (error, Some(cell))));
    }
    match fault {
        Some((index, (error, cell))) => Err(error.with_origin(floor.origin(Some(index), cell))),
        None => Ok(floor),
    }
}

/// Which of a piece's things a cell gets.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Share {
    spread: bool,
    centre: bool,
    arrivals: bool,
}

impl Share {
    fn has(self, thing: &Thing) -> bool {
        match thing.word {
            word if ARRIVALS.contains(&word) => self.arrivals,
            word if POINTLIKE.contains(&word) => self.centre,
            _ => self.spread,
        }
    }

    /// The share of each cell of a footprint.
    fn of_each(footprint: &Footprint, offset: Spot) -> impl Iterator<Item = (Spot, Self)> {
        let Footprint { cells, centre, .. } = footprint;
        let arrival = moved(*centre, offset);
        let others = [Some(*centre), (offset != [0; 2]).then_some(arrival)].into_iter().flatten();
        let others = others.filter(|spot| cells.binary_search(spot).is_err());
        let all = cells.iter().map(|&spot| (spot, true)).chain(others.map(|spot| (spot, false)));
        all.map(move |(spot, spread)| {
            (spot, Self { spread, centre: spot == *centre, arrivals: spot == arrival })
        })
    }
}

fn blocking(things: &[Thing]) -> Blocking {
    let is_barrier = |thing: &Thing| BARRIERS.iter().any(|word| thing.is(word));
    if !things.iter().any(is_barrier) {
        Blocking::Nothing
    } else if !things.iter().all(|thing| is_barrier(thing) || ARRIVALS.contains(&thing.word)) {
        // On an edge, it could be walked round to what it guards.
        Blocking::Cells
    } else if things.iter().any(|thing| thing.is("door")) {
        Blocking::Either
    } else {
        Blocking::Edges
    }
}

struct Laying {
    floor: Floor,
    edges: Edges,
    work: usize,
    /// The last number that was given to a door on several edges.
    door: u64,
    /// What a stack becomes under a share of the piece that is being laid.
    stacks: FxHashMap<(u32, Share), u32>,
}

impl Laying {
    fn piece(&mut self, index: usize, piece: &Piece, mut meaning: Meaning) -> Result<(), Fault> {
        let (floor, grid) = (&self.floor, self.floor.grid);
        let is_in_wall = floor.centre_of(piece).is_some_and(|cell| floor.stack(cell).has("wall"));
        let blocking = match blocking(&meaning.things) {
            // However thin it is, it makes an opening, or else is to be warned of.
            Blocking::Edges if meaning.replaces && is_in_wall => Blocking::Cells,
            Blocking::Either if is_in_wall => Blocking::Cells,
            blocking => blocking,
        };
        self.stacks.clear();
        piece.placing.each(grid, blocking, |footprint, shift| {
            let cells = || footprint.cells.iter().filter_map(|&spot| grid.index(spot, shift));
            let steps = footprint.edges.iter().map(|step| step.map(|spot| moved(spot, shift)));
            let steps = Vec::from_iter(steps.filter(|&step| touches(grid, step)));
            if footprint.cells.len() + steps.len() > 1 {
                for door in meaning.things.iter_mut().filter(|thing| thing.word == "door") {
                    match door.is("door") && steps.is_empty() {
                        true => self.floor.doors.push((index, cells().collect())),
                        false => self.number(door),
                    }
                }
            }
            steps.iter().for_each(|&step| self.edge(step, index, &meaning));
            let is_on_map = !steps.is_empty() || cells().next().is_some();
            for (spot, share) in Share::of_each(footprint, meaning.offset) {
                let is_lost = |thing: &&Thing| {
                    let word = &thing.word;
                    share.has(thing)
                        && (POINTLIKE.contains(word) || (!is_on_map && PASSAGES.contains(word)))
                };
                if let Some(cell) = grid.index(spot, shift) {
                    self.cell(cell, index, &meaning, share).map_err(|error| (error, Some(cell)))?;
                } else if let Some(lost) = meaning.things.iter().find(is_lost) {
                    return Err((
                        Error::new(format!("this {} lies outside the map", lost.word)),
                        None,
                    ));
                }
            }
            Ok(())
        })
    }

    /// Doors on edges open as one if they have the same number.
    fn number(&mut self, door: &mut Thing) {
        self.door += 1;
        door.fields.retain(|field| field.0 != "object");
        door.fields.push(("object", Value::Number(self.door)));
        self.stacks.clear();
    }

    fn edge(&mut self, step: [Spot; 2], index: usize, meaning: &Meaning) {
        let things = self.edges.entry(step).or_default();
        if meaning.replaces {
            things.clear();
        }
        let barriers = meaning.things.iter().filter(|thing| BARRIERS.contains(&thing.word));
        things.extend(barriers.map(|thing| (index, thing.clone())));
        self.work += 64 * things.len();
    }

    fn cell(
        &mut self,
        cell: usize,
        index: usize,
        meaning: &Meaning,
        share: Share,
    ) -> Result<(), Error> {
        let (below, floor) = (self.floor.cells[cell], &mut self.floor);
        if let Some(&known) = self.stacks.get(&(below, share)) {
            floor.cells[cell] = known;
            return Ok(());
        }
        let things = Vec::from_iter(meaning.things.iter().filter(|it| share.has(it)).cloned());
        // A landing that an offset puts in a wall is a fault, and makes no opening.
        let is_there =
            (share.spread || share.centre) && (!things.is_empty() || meaning.things.is_empty());
        let mut stack =
            floor.stacks[if meaning.replaces && is_there { 0 } else { below as usize }].clone();
        stack.add(&things, index)?;
        self.work += 16 * stack.things.len();
        match stack.things.is_empty() {
            true => floor.cells[cell] = 0,
            false => floor.set(cell, stack),
        }
        self.stacks.insert((below, share), floor.cells[cell]);
        Ok(())
    }
}
