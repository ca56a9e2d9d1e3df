//! From maps to one level.

use rustc_hash::{FxHashMap, FxHashSet};

use super::files::{MAX_CELLS, check_size};
use super::floor::{Floor, Source};
use super::lay::lay;
use super::matching::Matcher;
use super::shape::{Point, cell_from};
use super::sheet::Sheet;
use super::{Content, Map, layout, sheets_of};
use crate::game::{Sort, Vocabulary};
use crate::maze::{Direction, Draft, Thing, Value, code};
use crate::read::{Names, START};
use crate::{Error, Level, Maze, Origin, Position, Reader, Reading, Rules, Tile, Warning, decode};

impl Reader {
    /// Reads maps as the floors of one level. A single map is a level by itself.
    ///
    /// Names link across floors, and levels that touch in their world can be walked between.
    /// The floors lie in one grid, and [`Reading::origin`] leads back from it.
    ///
    /// # Errors
    /// As for [`read`](Self::read); if the legend does not match every piece; if floors overlap; or
    /// if there are several [`starts`](Self::starts) and the rules pick none.
    pub fn read_maps(&self, maps: &[Map]) -> Result<Reading, Error> {
        if let [Map(Content::Text { bytes, .. })] = maps {
            return self.read(bytes);
        }
        if let Some(puzzle) = self.puzzle {
            return Err(Error::new(format!("the input of {puzzle} is one text"))
                .with_help("maps and joined floors take a legend instead"));
        }
        let (matcher, mut warnings) = (Matcher::new(&self.legend), Vec::new());
        let floors = self.floors(maps, &matcher, &mut warnings)?;
        let locate = |error: Error| {
            let cell = error
                .position()
                .and_then(|position| floors.iter().find_map(|floor| floor.origin_at(position)));
            let first = floors[0].origin(None, None);
            let level = first.level.clone().filter(|_| floors.len() == 1);
            error.with_origin(cell.unwrap_or(Origin { floor: None, level, ..first }))
        };
        let rules = self.rules.clone().or(&self.legend.rules_for(kinds(&floors)));
        if let (None, starts @ [_, second, ..]) = (rules.start, &starts(&floors)[..]) {
            let some = starts.iter().take(8).map(|[row, column]| format!("{row},{column}"));
            let some = Vec::from_iter(some).join(" or ");
            let help = format!("pick one with --start, as {some}; `keymaze check` tries each");
            let error = Error::new(format!("the level has {} starts", starts.len()));
            return Err(locate(error.with_help(help).with_position(*second)));
        }
        let maze = assemble(&floors, &rules).map_err(locate)?;
        let mut level = Level::new(maze, &rules).map_err(locate)?;
        if floors.len() > 1 {
            let mut is_between = vec![true; level.maze.codes().len()];
            for floor in &floors {
                for index in 0..floor.cells.len() {
                    is_between[level.maze.cell(floor.position(index))] = false;
                }
            }
            level.is_between_floors = is_between.into();
        }
        self.check_conditions(&level, maps, &matcher).map_err(locate)?;
        let mut reading = Reading::of_floors(level, floors, maps, warnings);
        if self.typed.is_none() {
            let mut names = Names::new(self);
            names.note(reading.level(), Some(&reading));
            let file = maps.iter().flat_map(Map::sheets).next().map_or("", |sheet| &sheet.project);
            reading.warnings.extend(names.unmatched().into_iter().map(|name| {
                let (fault, help) = (name.error.message(), name.error.help().unwrap_or_default());
                Warning { message: format!("{file}: {fault}; {help}"), place: START, finding: None }
            }));
        }
        Ok(reading)
    }

    /// Each place in an editor's maps where play may begin, as [`Rules::start`] takes it. Rules that
    /// have a start leave only that.
    ///
    /// # Errors
    /// If the legend does not fit the maps.
    pub fn starts(&self, maps: &[Map]) -> Result<Vec<Position>, Error> {
        match self.rules.start {
            Some(start) => Ok(vec![start]),
            None => Ok(starts(&self.floors(maps, &Matcher::new(&self.legend), &mut Vec::new())?)),
        }
    }

    pub(crate) fn starting_at(&self, start: Position) -> Self {
        Self { rules: self.rules.clone().start(start), ..self.clone() }
    }

    /// The size of a cell in each project: that of the finest IntGrid, or else of the finest tiles,
    /// which the legend makes anything of.
    fn cell_sizes<'s>(&self, sheets: &[&'s Sheet], matcher: &Matcher) -> FxHashMap<&'s str, Point> {
        let mut finest = FxHashMap::<&str, (bool, Point)>::default();
        for sheet in sheets.iter().filter(|sheet| sheet.is_ldtk) {
            for piece in &sheet.pieces {
                let Some(pitch) = piece.placing.pitch else { continue };
                let rank = (!piece.is_int_grid, pitch);
                if finest.get(&*sheet.project).is_none_or(|&known| rank < known)
                    && matcher.meaning(piece).is_ok_and(|it| it.matters(&self.legend.empty))
                {
                    finest.insert(&sheet.project, rank);
                }
            }
        }
        finest.into_iter().map(|(project, rank)| (project, rank.1)).collect()
    }

    fn floors(
        &self,
        maps: &[Map],
        matcher: &Matcher,
        warnings: &mut Vec<Warning>,
    ) -> Result<Vec<Floor>, Error> {
        let sheets = sheets_of(maps);
        matcher.check_all_match(&sheets)?;
        let cell_sizes = self.cell_sizes(&sheets, matcher);
        let floor_reader = Reader { legend: self.legend.for_floors(), ..self.clone() };
        let (mut floors, mut notes, mut cells) = (Vec::new(), Vec::new(), 0);
        let number = |floor: usize| (maps.len() > 1 || sheets.len() > 1).then_some(floor);
        let mut count = |size: [usize; 2]| {
            cells += size[0] * size[1];
            check_size([1, cells]).map_err(|_| {
                Error::new(format!("when joined, the maps are past the limit of {MAX_CELLS} cells"))
            })
        };
        for map in maps {
            if let Content::Text { name, bytes } = &map.0 {
                let (maze, locator, of_text, _) =
                    floor_reader.read_text(&decode(bytes)).map_err(in_file(name))?;
                count([maze.rows(), maze.columns()])?;
                notes.extend(of_text.into_iter().map(|note| (floors.len(), name, note)));
                floors.push(Floor::of_text(name, &maze, locator, number(floors.len())));
            }
            for sheet in map.sheets() {
                let grid = sheet.grid(*cell_sizes.get(&*sheet.project).unwrap_or(&sheet.cell))?;
                count(grid.size)?;
                let meanings = sheet.pieces.iter().map(|piece| matcher.meaning(piece)).collect();
                let mut floor =
                    lay(sheet, grid, meanings, &self.legend.empty, number(floors.len()))?;
                for &start in self.legend.starts.get(&sheet.name).into_iter().flatten() {
                    floor.add_start(start)?;
                }
                floors.push(floor);
            }
        }
        let plots = floors.iter().map(|floor| {
            let Source::Sheet(sheet) = &floor.source else { return (floor.grid.size, None) };
            let in_cells =
                |at: &Point| [1, 0].map(|axis| cell_from(at[axis], floor.grid.cell[axis]));
            (floor.grid.size, sheet.world.as_ref().map(|(plane, at)| (&**plane, in_cells(at))))
        });
        let corners = layout::arrange(&Vec::from_iter(plots))?;
        floors.iter_mut().zip(corners).for_each(|(floor, corner)| floor.corner = corner);
        for (floor, name, Warning { message, place, mut finding }) in notes {
            finding.iter_mut().for_each(|finding| finding.cells = vec![floors[floor].corner]);
            let message = format!("{name}:{}:{}: {message}", place.line, place.column);
            warnings.push(Warning { message, place, finding });
        }
        warnings.extend(floors.iter().flat_map(Floor::warnings));
        if floors.is_empty() { Err(Error::new("there is no map to read")) } else { Ok(floors) }
    }

    /// Checks the names that could not be checked until the `$NAME`s were filled in.
    fn check_conditions(
        &self,
        level: &Level,
        maps: &[Map],
        matcher: &Matcher,
    ) -> Result<(), Error> {
        let mut vocabulary = self.legend.vocabulary();
        let maze = &level.maze;
        vocabulary.learn_maze(maze);
        level.held_elsewhere.iter().for_each(|kind| vocabulary.add(kind, Sort::Kind));
        let fault = |vocabulary: &Vocabulary| {
            let placed = maze
                .placed_things()
                .filter_map(|(cell, thing)| Some((thing.condition()?, Some(cell))));
            level.win.iter().map(|win| (win, None)).chain(placed).find_map(|(condition, cell)| {
                let (name, mut error) = vocabulary.fault_in(condition, true)?;
                if vocabulary.sorts(name).is_empty() {
                    error = error.with_help("check its spelling, let a table of the legend supply it, or --join the map that has it");
                }
                Some(cell.map(|cell| maze.position(cell)).into_iter().fold(error, Error::with_position))
            })
        };
        if fault(&vocabulary).is_some() {
            // Another level of the project may have the name.
            let mut seen = FxHashSet::default();
            let projects = maps.iter().map(Map::project).filter(|it| seen.insert(it.as_ptr()));
            let meanings = projects
                .flatten()
                .flat_map(|sheet| &sheet.pieces)
                .flat_map(|piece| matcher.meaning(piece));
            meanings.for_each(|meaning| vocabulary.learn(&meaning.things));
        }
        fault(&vocabulary).map_or(Ok(()), Err)
    }
}

/// Says which of several texts an error is in.
pub(super) fn in_file(name: &str) -> impl FnOnce(Error) -> Error {
    move |error| {
        let origin = Origin { file: name.to_owned(), place: error.place(), ..Origin::default() };
        error.with_origin(origin)
    }
}

/// Those of the floors that are an editor's. A text has one at most.
fn starts(floors: &[Floor]) -> Vec<Position> {
    let floors = floors.iter().filter(|floor| matches!(floor.source, Source::Sheet(_)));
    floors.flat_map(Floor::starts).collect()
}

/// The kind of each key and door.
fn kinds(floors: &[Floor]) -> impl Iterator<Item = &str> {
    let things = floors.iter().flat_map(|floor| &floor.stacks).flat_map(|stack| &stack.things);
    things.filter(|thing| matches!(thing.word, "key" | "door")).map(Thing::name)
}

fn assemble(floors: &[Floor], rules: &Rules) -> Result<Maze, Error> {
    let side =
        |axis: usize| floors.iter().map(|floor| floor.corner[axis] + floor.grid.size[axis]).max();
    let [rows, columns] = [0, 1].map(|axis| side(axis).unwrap_or(0));
    // The floor of each cell, and its stack there.
    let mut grid = vec![None::<[u32; 2]>; rows * columns];
    for (number, floor) in (0..).zip(floors) {
        for (index, &stack) in floor.cells.iter().enumerate() {
            let [row, column] = floor.position(index);
            if grid[row * columns + column].replace([number, stack]).is_some() {
                let message = format!("this overlaps {}", floor.origin(None, None));
                let help = "levels of one depth cannot share a cell; move one, or join only some";
                return Err(Error::new(message).with_help(help).with_position([row, column]));
            }
        }
    }
    let mut draft = Draft::new(rows, columns)?;
    draft.needs_start = rules.start.is_none();
    // Walls between the floors keep the level to the fast engines, but could be broken.
    let gap = [Thing::new(if rules.breaks.unwrap_or(0) == 0 { "wall" } else { "solid" })];
    let gap = grid.contains(&None).then(|| draft.encode(Tile::of(&gap))).transpose()?;
    // Whoever falls out of a floor with none under it has left the bottom row.
    let sides = Value::Sides(vec![Direction::Down, Direction::Left, Direction::Right]);
    let abyss = [Thing::new("deadly"), Thing { word: "wall", fields: vec![("side", sides)] }];
    let is_open = |index: usize| {
        grid[index].is_some_and(|[floor, stack]| {
            !floors[floor as usize].stacks[stack as usize].things.iter().any(|it| it.is("wall"))
        })
    };
    let has_abyss = rules.gravity.as_ref().is_some_and(|gravity| !gravity.is_closed);
    let mut known: Vec<_> = floors.iter().map(|floor| vec![None; floor.stacks.len()]).collect();
    for (index, cell) in grid.iter().enumerate() {
        let mut tile = gap.unwrap_or(code::WALL.into());
        if let Some([floor, number]) = cell.map(|cell| cell.map(|figure| figure as usize)) {
            let stack = &floors[floor].stacks[number];
            tile =
                known[floor][number].map_or_else(|| draft.encode(Tile::of(&stack.things)), Ok)?;
            // The draft must hear of every portal.
            known[floor][number] = Some(tile).filter(|tile| tile.code != code::PORTAL);
        } else if has_abyss && index >= columns && is_open(index - columns) {
            tile = draft.encode(Tile::of(&abyss))?;
        }
        draft.push(tile, (index + 1) % columns == 0);
    }
    let mut maze = draft.finish().map_err(|error| match error.message() {
        "the maze has no start" => error.with_help("give a table `is = \"start\"`, list one under `[starts]`, or pass --start ROW,COLUMN; --join makes one level of several"),
        _ => error,
    })?;
    let doors = floors.iter().flat_map(Floor::wide_doors);
    doors.filter(|cells| cells.len() > 1).for_each(|cells| maze.join_door(&cells));
    Ok(maze)
}
