//! The walks between the cells that some rule watches. They are the same in every state, so each is
//! found once, when it is first needed.

use std::ops::Range;
use std::rc::Rc;

use super::ground::{Class, Ground};
use crate::base::{Budget, Stop};
use crate::task::{Cell, Direction};

/// The work of one cell's four steps.
const WORK_PER_CELL: usize = 4;

/// A walk within a zone, whose last step goes from `from` onto `to`.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub from: u32,
    /// Nowhere, which is 0, if that step steers the walker, and so has to be played to see where it ends.
    pub to: u32,
    pub way: Direction,
    /// Whether that step may do something else than one from another side.
    pub side_matters: bool,
    pub steps: u32,
}

pub(super) struct Legs<'t> {
    pub ground: Rc<Ground<'t>>,
    has_distances: bool,
    pub all: Vec<Leg>,
    /// By cell: its legs in `all`, once they are known.
    known: Vec<Option<Range<u32>>>,
    /// By cell: the last flood that met it. Each has its own number, as one may be cut and redone.
    met_from: Vec<u32>,
    floods: u32,
    /// It has room to spare, so that adding a cell needs no branch.
    queue: Vec<u32>,
}

impl<'t> Legs<'t> {
    /// Without distances every leg has 0 steps, and a whole zone shares its legs.
    pub fn new(
        ground: Rc<Ground<'t>>,
        has_distances: bool,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let cells = ground.classes.len();
        let (known, met_from) = (budget.filled(None, cells)?, budget.filled(0, cells)?);
        Ok(Self {
            ground,
            has_distances,
            all: Vec::new(),
            known,
            met_from,
            floods: 0,
            queue: budget.filled(0, cells)?,
        })
    }

    /// The cell that stands for this one: without distances, one for its whole zone.
    #[inline]
    pub fn node(&self, cell: Cell) -> Cell {
        if self.has_distances { cell } else { self.ground.zones[cell] as Cell }
    }

    /// Where in `all` the legs from a node are.
    #[inline]
    pub fn of(&mut self, node: Cell, budget: &mut Budget) -> Result<Range<usize>, Stop> {
        let known = self.known[node].clone();
        let legs =
            known.map_or_else(|| budget.outlasting(|budget| self.flood(node, budget)), Ok)?;
        Ok(legs.start as usize..legs.end as usize)
    }

    /// Breadth-first search over plain cells.
    fn flood(&mut self, source: Cell, budget: &mut Budget) -> Result<Range<u32>, Stop> {
        self.floods += 1;
        let (ground, first, stamp) = (&*self.ground, self.all.len(), self.floods);
        // A zone has its own legs, so a watched cell beside one needs only the step into it.
        let spreads = self.has_distances || ground.classes[source] == Class::Plain;
        let (queue, met_from) = (&mut self.queue[..], &mut self.met_from[..]);
        (queue[0], met_from[source]) = (source as u32, stamp);
        let (mut layer, mut found, mut steps) = (0..1, 1, 0);
        while !layer.is_empty() {
            budget.work(WORK_PER_CELL * layer.len())?;
            steps += u32::from(self.has_distances);
            for at in layer.clone() {
                let from = queue[at];
                for (way, end) in Direction::ALL.into_iter().zip(ground.ways(from as Cell)) {
                    let mut leg = Leg { from, to: 0, way, side_matters: true, steps };
                    let Some(to) = end else {
                        budget.push(&mut self.all, leg)?;
                        continue;
                    };
                    let (class, is_new) = (ground.classes[to], met_from[to] != stamp);
                    if spreads && matches!(class, Class::Plain | Class::Wall) {
                        (queue[found], met_from[to]) = (to as u32, stamp);
                        found += usize::from(is_new & (class == Class::Plain));
                    } else if class != Class::Wall && !ground.task.is_barred(from as Cell, way) {
                        met_from[to] = stamp;
                        leg.side_matters =
                            class == Class::CrateRange || ground.task.side_matters(to);
                        leg.to = if self.has_distances { to as u32 } else { ground.zones[to] };
                        let is_repeat = || self.all[first..].iter().any(|other| other.to == leg.to);
                        if leg.side_matters || (is_new && (spreads || !is_repeat())) {
                            budget.push(&mut self.all, leg)?;
                        }
                    }
                }
            }
            layer = layer.end..found;
        }
        Ok(self.known[source].insert(first as u32..self.all.len() as u32).clone())
    }
}
