//! The states that a search has met, and the moves between them.
//!
//! A *layer* is a state without the first walker's cell. Each has a bit for every cell, in pages
//! that are made when first touched, so a step hashes nothing. Each also remembers what
//! [`Task::step`] said of a *class* of cells that all do the same, such as the doors of one kind.
//! A thing that is not known to do the same everywhere is played afresh each time.

use crate::base::{Budget, StateTable, Stop};
use crate::task::{Cell, Direction, Play, Role, State, Task};

/// Cells of one class act alike on a walker who comes the same way.
type Class = u8;

pub(super) const BARRED: Class = 0;
const FLOOR: Class = 1;
/// What a step onto it does depends on which cell it is.
const UNIQUE: Class = 2;
/// Nothing but ice, which always carries.
const ICE: Class = 3;
/// As [`UNIQUE`], and a step off it may do something too.
const WATCHED: Class = 4;
/// Plus the direction. The classes that follow these are remembered.
const ARROW: Class = 5;
/// Each class takes room in every layer.
const MOST_CLASSES: usize = 160;

/// The layer of a move that is refused. All its cells count as met.
const REFUSED: u32 = 0;
/// Stands for the layer of a move that has to be played.
const UNKNOWN: u32 = 1 << 31;

const PAGE_WORDS: usize = 32;
const PAGE_CELLS: usize = 64 * PAGE_WORDS;

/// A state: the first walker's cell, and where its layer's row begins.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub cell: u32,
    pub layer: u32,
}

/// Why a search cannot go on.
pub(super) enum Halt {
    /// A move this way wins.
    Won(Direction),
    Stop(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

pub(super) struct Layers<'t> {
    pub task: &'t Task,
    /// By cell.
    pub classes: Vec<Class>,
    states: StateTable,
    /// A row for each layer: the layer after a step each way onto each class, the same for a step
    /// of each other walker, then where in `pages` each of its pages is, or 0.
    rows: Vec<u32>,
    /// Where those two later parts begin in a row, and its length.
    other_walkers: usize,
    page_table: usize,
    row_length: usize,
    pages: Vec<u64>,
    play: Play,
}

impl<'t> Layers<'t> {
    /// With the start, which must not be won.
    pub fn new(task: &'t Task, budget: &mut Budget) -> Result<(Self, Place), Stop> {
        let (classes, count) = classify(task, budget)?;
        let page_table = 4 * (count + task.counters.walkers.len() - 1);
        let row_length = page_table + classes.len().div_ceil(PAGE_CELLS);
        let mut layers = Self {
            task,
            classes,
            states: StateTable::new(task.start.as_ref().len()),
            rows: budget.filled(PAGE_WORDS as u32, row_length)?,
            other_walkers: 4 * count,
            page_table,
            row_length,
            pages: budget.filled(u64::MAX, 2 * PAGE_WORDS)?,
            play: Play::skipping_slides(&task.start),
        };
        let start = layers.place_of_play(REFUSED, budget)?;
        Ok((layers, start))
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// Counted from 0, in the order in which the layers were met.
    #[inline]
    pub fn number(&self, layer: u32) -> usize {
        (layer / self.row_length as u32) as usize - 1
    }

    /// The layer's state, in which the first walker is nowhere.
    pub fn state(&mut self, layer: u32) -> &State {
        let number = self.number(layer);
        self.play.state.as_mut().copy_from_slice(self.states.get(number));
        &self.play.state
    }

    /// Where a walker's four moves lead. One that is refused leads to a place that has been met.
    #[inline(always)]
    pub fn moves(
        &mut self,
        from: Place,
        walker: usize,
        budget: &mut Budget,
    ) -> Result<[Place; 4], Halt> {
        let (row, class) = (&self.rows[from.layer as usize..], self.classes[from.cell as usize]);
        let cells = self.task.arcs.neighbours(from.cell as Cell);
        let mut to = [from; 4];
        for (way, to) in to.iter_mut().enumerate() {
            if walker == 0 {
                to.cell = cells[way] as u32;
            }
            to.layer = row[self.slot(walker, cells[way]) + way];
        }
        let is_unknown = to.iter().fold(0, |all, to| all | to.layer) >= UNKNOWN;
        if is_unknown || (WATCHED..ARROW + 4).contains(&class) || self.may_push(from, walker, cells)
        {
            self.correct(from, walker, &mut to, budget)?;
        }
        Ok(to)
    }

    /// Whether a step onto one of these cells may move a crate. Another walker's always may, as
    /// the first can stand in the crate's way.
    #[inline(always)]
    fn may_push<const N: usize>(&self, from: Place, walker: usize, cells: [Cell; N]) -> bool {
        let crates = self.task.counters.crates;
        crates.exists() && {
            let state = self.states.get(self.number(from.layer));
            walker > 0 || cells.iter().any(|&cell| crates.flag(cell).read(state) != 0)
        }
    }

    /// Where in a row the four ways of a walker's step begin. Only the first walker's has a cell.
    #[inline(always)]
    fn slot(&self, walker: usize, onto: Cell) -> usize {
        match walker {
            0 => 4 * usize::from(self.classes[onto]),
            _ => self.other_walkers + 4 * (walker - 1),
        }
    }

    /// Puts right the moves that the row does not know, or for which its word does not hold.
    #[inline(never)]
    fn correct(
        &mut self,
        from: Place,
        walker: usize,
        to: &mut [Place; 4],
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let class = self.classes[from.cell as usize];
        for (way, to) in (0..4).zip(to) {
            let onto = to.cell as Cell;
            let is_on_arrow = walker == 0 && (ARROW..ARROW + 4).contains(&class);
            if (is_on_arrow && class != ARROW + way) || self.classes[onto] == BARRED {
                to.layer = REFUSED;
                continue;
            }
            let is_exception = class == WATCHED || self.may_push(from, walker, [onto]);
            if walker == 0
                && class != WATCHED
                && let Some(cell) = self.end_of_plain_slide(from, onto, way)
            {
                *to = Place { cell: cell as u32, ..from };
            } else if is_exception || to.layer == UNKNOWN {
                *to = self.play(from, walker, Direction::ALL[usize::from(way)], budget)?;
                let is_alike = match walker {
                    0 => self.classes[onto] >= ARROW + 4,
                    _ => !self.task.facts.moves_others(),
                };
                if is_alike && !is_exception {
                    let slot = from.layer as usize + self.slot(walker, onto);
                    self.rows[slot + usize::from(way)] = to.layer;
                }
            }
        }
        Ok(())
    }

    /// Where a step onto ice ends, if it meets nothing but floor, an arrow or a wall.
    #[inline]
    fn end_of_plain_slide(&self, from: Place, mut cell: Cell, way: u8) -> Option<Cell> {
        while self.classes[cell] == ICE {
            let next = self.task.arcs.neighbours(cell)[usize::from(way)];
            match self.classes[next] {
                _ if self.may_push(from, 0, [cell, next]) => return None,
                class if class == BARRED || class == ARROW + (way ^ 1) => return Some(cell),
                class if class == FLOOR || (ARROW..ARROW + 4).contains(&class) => {
                    return Some(next);
                }
                _ => cell = next,
            }
        }
        None
    }

    fn play(
        &mut self,
        from: Place,
        walker: usize,
        way: Direction,
        budget: &mut Budget,
    ) -> Result<Place, Halt> {
        let (task, number) = (self.task, self.number(from.layer));
        budget.work(12 + task.start.as_ref().len())?;
        self.play.state.as_mut().copy_from_slice(self.states.get(number));
        self.play.state.set(task.counters.walkers[0], from.cell.into());
        if !task.try_step(&mut self.play, walker, way, budget)? || task.is_over(&self.play.state) {
            Ok(Place { layer: REFUSED, ..from })
        } else if task.is_won(&self.play.state) {
            Err(Halt::Won(way))
        } else {
            Ok(self.place_of_play(from.layer, budget)?)
        }
    }

    fn place_of_play(&mut self, before: u32, budget: &mut Budget) -> Result<Place, Stop> {
        let (walker, state) = (self.task.counters.walkers[0], &mut self.play.state);
        let cell = state.get(walker) as u32;
        state.set(walker, 0);
        // Most steps change only the cell, and comparing is far quicker than hashing.
        if before != REFUSED && self.play.state.as_ref() == self.states.get(self.number(before)) {
            return Ok(Place { cell, layer: before });
        }
        let (number, is_new) = self.states.insert(self.play.state.as_ref(), budget)?;
        let first = (number + 1) * self.row_length;
        let layer = u32::try_from(first).ok().filter(|&it| it < UNKNOWN).ok_or(Stop::MEMORY)?;
        if is_new {
            budget.work(32 + self.row_length / 2)?;
            budget.reserve(&mut self.rows, self.row_length)?;
            self.rows.resize(first + self.page_table, UNKNOWN);
            self.rows.resize(first + self.row_length, 0);
            let (by_class, _) = self.rows[first..].as_chunks_mut::<4>();
            by_class[usize::from(BARRED)] = [REFUSED; 4];
            by_class[usize::from(FLOOR)] = [layer; 4];
            for (way, arrow) in by_class[usize::from(ARROW)..][..4].iter_mut().enumerate() {
                *arrow = [layer; 4];
                arrow[way ^ 1] = REFUSED;
            }
        }
        Ok(Place { cell, layer })
    }

    #[inline(always)]
    fn page_entry(&self, place: Place) -> usize {
        place.layer as usize + self.page_table + place.cell as usize / PAGE_CELLS
    }

    #[inline(always)]
    pub fn has_met(&self, place: Place) -> bool {
        let (page, cell) = (self.rows[self.page_entry(place)] as usize, place.cell as usize);
        page != 0 && self.pages[page + cell / 64 % PAGE_WORDS] >> (cell % 64) & 1 == 1
    }

    /// Notes that the place has been met, and says whether it is new.
    #[inline(always)]
    pub fn meet(&mut self, place: Place, budget: &mut Budget) -> Result<bool, Stop> {
        let (entry, cell) = (self.page_entry(place), place.cell as usize);
        let page = match self.rows[entry] {
            0 => self.add_page(entry, budget)?,
            page => page as usize,
        };
        let word = &mut self.pages[page + cell / 64 % PAGE_WORDS];
        let before = *word;
        *word |= 1 << (cell % 64);
        Ok(*word != before)
    }

    #[cold]
    fn add_page(&mut self, entry: usize, budget: &mut Budget) -> Result<usize, Stop> {
        let (page, words) = (self.pages.len(), PAGE_WORDS.min(self.classes.len().div_ceil(64)));
        self.rows[entry] = u32::try_from(page).map_err(|_| Stop::MEMORY)?;
        budget.work(words)?;
        budget.reserve(&mut self.pages, words)?;
        self.pages.resize(page + words, 0);
        Ok(page)
    }
}

/// Each cell's class, and how many classes there are.
fn classify(task: &Task, budget: &mut Budget) -> Result<(Vec<Class>, usize), Stop> {
    let mut count = usize::from(ARROW + 4);
    let class = |role| match role {
        Role::Wall => BARRED,
        Role::Floor => FLOOR,
        Role::Ice => ICE,
        Role::Arrow(way) => ARROW + way as Class,
        Role::Alike if count < MOST_CLASSES => {
            count += 1;
            count as Class - 1
        }
        Role::Alike | Role::Unique | Role::Jump => UNIQUE,
        Role::Fenced | Role::Steers | Role::Watched => WATCHED,
    };
    budget.work(task.arcs.places / 4)?;
    let mut classes = budget.with_capacity(task.arcs.places)?;
    task.by_role(class, &mut classes);
    Ok((classes, count))
}
