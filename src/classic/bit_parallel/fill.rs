//! What is in reach on a grid of blocks, with no thought for distance.

use super::blocks::{Blocks, beside};
use crate::base::{Budget, Stop};
use crate::classic::reachability::Fill;
use crate::task::{Cell, Kinds};

pub(in crate::classic) struct BlockFill<'a> {
    blocks: &'a Blocks<'a>,
    covered: Vec<u64>,
    /// For each block, the cells that the flood has come up against, from this block or another.
    touched: Vec<u64>,
    queued: Vec<bool>,
    queue: Vec<u32>,
    /// Every block that has been queued, some more than once.
    visited: Vec<u32>,
}

impl<'a> BlockFill<'a> {
    pub fn new(blocks: &'a Blocks<'a>, budget: &mut Budget) -> Result<Self, Stop> {
        let count = blocks.blocks.len();
        Ok(Self {
            blocks,
            covered: budget.filled(0, count)?,
            touched: budget.filled(0, count)?,
            queued: budget.filled(false, count)?,
            queue: Vec::new(),
            visited: Vec::new(),
        })
    }

    fn enqueue(&mut self, block: usize, budget: &mut Budget) -> Result<(), Stop> {
        match std::mem::replace(&mut self.queued[block], true) {
            true => Ok(()),
            false => budget.push(&mut self.queue, block as u32),
        }
    }

    /// Empties the queue. `forced` gives a block's cells to cover even though they are not open.
    fn spread(&mut self, open: Kinds, forced: &mut [u64], budget: &mut Budget) -> Result<(), Stop> {
        let (blocks, shut) = (self.blocks, self.blocks.task.door_kinds & !open);
        while !self.queue.is_empty() {
            let first = self.visited.len();
            budget.work(8 * self.queue.len())?;
            budget.reserve(&mut self.visited, self.queue.len())?;
            self.visited.append(&mut self.queue);
            let room = 4 * (self.visited.len() - first);
            budget.reserve(&mut self.queue, room)?;
            self.queue.resize(room, 0);
            let mut queued = 0;
            for &index in &self.visited[first..] {
                let (index, block) = (index as usize, &blocks.blocks[index as usize]);
                self.queued[index] = false;
                let free = block.ground & !blocks.doors(block, shut) & !self.covered[index];
                let mut cells =
                    self.touched[index] & free | forced.get_mut(index).map_or(0, std::mem::take);
                loop {
                    let once = cells | beside(cells) & free;
                    cells = once | beside(once) & free;
                    if cells == once {
                        break;
                    }
                }
                self.covered[index] |= cells;
                self.touched[index] |= beside(cells);
                for (next, spilt) in blocks.spill(index, cells) {
                    self.touched[next] |= spilt;
                    let is_new = spilt & blocks.blocks[next].ground & !self.covered[next] != 0;
                    self.queue[queued] = next as u32;
                    queued += usize::from(is_new & !self.queued[next]);
                    self.queued[next] |= is_new;
                }
            }
            self.queue.truncate(queued);
        }
        Ok(())
    }

    /// Covers what can be reached with up to `breaks` more steps onto walls, or ends early
    /// once `is_enough`.
    pub fn break_walls(
        &mut self,
        breaks: u64,
        open: Kinds,
        is_enough: impl Fn(&Self) -> bool,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let walls = self.blocks.walls(budget)?;
        let mut broken = budget.filled(0, walls.len())?;
        for _ in 0..breaks {
            if self.visited.is_empty() || is_enough(self) {
                break;
            }
            while let Some(block) = self.visited.pop() {
                let around = self.blocks.spill(block as usize, 0).map(|next| next.0);
                for block in around.into_iter().chain([block as usize]) {
                    broken[block] = self.touched[block] & walls[block] & !self.covered[block];
                    if broken[block] != 0 {
                        self.enqueue(block, budget)?;
                    }
                }
            }
            self.spread(open, &mut broken, budget)?;
        }
        Ok(())
    }
}

impl Fill for BlockFill<'_> {
    fn drain(&mut self) {
        self.covered.fill(0);
        self.touched.fill(0);
    }

    fn fill(&mut self, sources: &[Cell], open: Kinds, budget: &mut Budget) -> Result<(), Stop> {
        self.visited.clear();
        budget.work(self.blocks.door_blocks.len() + self.covered.len() / 16)?;
        for &source in sources {
            let (block, bit) = self.blocks.locate(source);
            self.touched[block] |= bit;
            self.enqueue(block, budget)?;
        }
        for &block in &self.blocks.door_blocks {
            let block = block as usize;
            if self.touched[block] & self.blocks.blocks[block].ground & !self.covered[block] != 0 {
                self.enqueue(block, budget)?;
            }
        }
        self.spread(open, &mut [], budget)
    }

    fn covers(&self, cell: Cell) -> bool {
        let (block, bit) = self.blocks.locate(cell);
        self.covered[block] & bit != 0
    }
}
