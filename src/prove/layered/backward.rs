//! Floods against the direction of travel, for one walker without breaks, with the doors open.

use crate::base::{Budget, Stop};
use crate::task::{Cell, Direction, KeyTask, Kind, code};

/// In a cell's `oddities`, beside a bit for each side from which no step comes.
const IS_PORTAL: u8 = 16;

pub(super) struct BackwardFlood<'a> {
    task: &'a KeyTask<'a>,
    /// By cell: whether a shortest route can have any reason to go there.
    pub is_useful: Vec<bool>,
    oddities: Vec<u8>,
    /// By cell: whether the present flood may still enter it.
    is_open: Vec<bool>,
    queue: Vec<u32>,
}

impl<'a> BackwardFlood<'a> {
    pub fn new(task: &'a KeyTask<'a>, budget: &mut Budget) -> Result<Self, Stop> {
        let codes = task.codes();
        let mut flood = Self {
            task,
            is_useful: budget.with_capacity(codes.len())?,
            oddities: budget.filled(0, codes.len())?,
            is_open: budget.with_capacity(codes.len())?,
            queue: budget.filled(0, codes.len() + 1)?,
        };
        flood
            .is_useful
            .extend(codes.iter().map(|&tile| tile != code::WALL && tile != code::OUTSIDE));
        task.portals.iter().for_each(|portal| flood.oddities[portal[0]] = IS_PORTAL);
        for (cell, &tile) in codes.iter().enumerate().take_while(|_| task.has_one_way) {
            let Some(arrow) = code::arrow(tile) else { continue };
            for (side, next) in Direction::ALL.into_iter().zip(task.neighbours(cell)) {
                let (to, side) = if side == arrow { (cell, side) } else { (next, side.opposite()) };
                flood.oddities[to] |= 1 << side as u8;
            }
        }
        Ok(flood)
    }

    /// Nothing is gained in a dead end of floor, unless it is room to step off a portal and back.
    pub fn fill_dead_ends(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (task, codes, is_useful) = (self.task, self.task.codes(), &mut self.is_useful[..]);
        let is_spare = &mut self.is_open;
        is_spare.clear();
        is_spare.extend(codes.iter().map(|&tile| tile == code::FLOOR));
        let beside_portals = task.portals.iter().flat_map(|portal| task.neighbours(portal[0]));
        beside_portals.chain([task.starts[0]]).for_each(|cell| is_spare[cell] = false);
        let is_dead_end = |is_useful: &[bool], cell: Cell| {
            let ways = task.neighbours(cell).map(|next| u8::from(is_useful[next]));
            is_spare[cell] & is_useful[cell] & (ways.iter().sum::<u8>() <= 1)
        };
        // Listing a cell and counting it only if it is one spares a branch that is a toss-up.
        let (queue, mut end) = (&mut self.queue[..], 0);
        budget.work(codes.len())?;
        for cell in task.arcs.sources() {
            queue[end] = cell as u32;
            end += usize::from(is_dead_end(is_useful, cell));
        }
        while end > 0 {
            budget.work(2 * end)?;
            for at in 0..std::mem::take(&mut end) {
                let cell = queue[at] as Cell;
                is_useful[cell] = false;
                let ways_out =
                    task.neighbours(cell).map(|next| next * usize::from(is_useful[next]));
                let out = ways_out.iter().sum::<Cell>();
                queue[end] = out as u32;
                end += usize::from(out != 0 && is_dead_end(is_useful, out));
            }
        }
        Ok(())
    }

    /// Calls `visit` with each cell from which a target can be reached while the doors of one kind
    /// stay shut, and with the steps to the nearest. Ends once it has met `last`, and says whether.
    #[inline]
    pub fn run(
        &mut self,
        targets: &[Cell],
        shut: Option<Kind>,
        last: Option<Cell>,
        mut visit: impl FnMut(Cell, u32),
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (task, oddities) = (self.task, &self.oddities[..]);
        // A door and a locked exit differ only in the bit that is set here.
        let shut = shut.map_or(code::FLOOR, |kind| code::LOCKED_EXIT + kind);
        let cells = self.is_useful.iter().zip(task.codes());
        self.is_open.clear();
        self.is_open
            .extend(cells.map(|(&is_useful, &tile)| is_useful & (tile | code::KEY != shut)));
        let (is_open, queue, mut end) = (&mut self.is_open[..], &mut self.queue[..], 0);
        for &target in targets {
            queue[end] = target as u32;
            end += usize::from(std::mem::take(&mut is_open[target]));
        }
        let (mut front, mut steps) = (0..end, 0);
        while !front.is_empty() && last.is_none_or(|last| is_open[last]) {
            budget.work(front.len())?;
            for at in front.clone() {
                let cell = queue[at] as Cell;
                visit(cell, steps);
                let mut enter = |from: Cell| {
                    queue[end] = from as u32;
                    end += usize::from(std::mem::take(&mut is_open[from]));
                };
                if oddities[cell] == 0 {
                    task.neighbours(cell).into_iter().for_each(enter);
                    continue;
                }
                let onto = if oddities[cell] < IS_PORTAL { cell } else { task.twin(cell) };
                for (side, from) in task.neighbours(onto).into_iter().enumerate() {
                    if oddities[onto] >> side & 1 == 0 {
                        enter(from);
                    }
                }
            }
            (front, steps) = (front.end..end, steps + 1);
        }
        Ok(last.is_some_and(|last| !is_open[last]))
    }
}
