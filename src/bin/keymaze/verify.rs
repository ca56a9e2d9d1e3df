//! `keymaze verify`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use keymaze::RoomGraph;
use keymaze::front::graphs::verify_record;
use keymaze::front::records::{VerifyRecord, walkers};
use keymaze::front::{count, puzzles};
use keymaze::{Direction, Reading, Replay, ReplayVerdict, Route};

use crate::diagnostic::Diagnostic;
use crate::locale::say;
use crate::options::ReadOptions;
use crate::output::{Status, Stop, eprint, print};
use crate::source::Source;
use crate::{graphs, input, moves};

const EXAMPLES: &str = "\
Examples:
  keymaze verify maze.txt LRRRRRR
  keymaze verify vault.txt \"0:RRD 2:UL\"
  keymaze verify maze.txt route.txt
  keymaze maze.txt --route | keymaze verify maze.txt -";

/// Replay a route: is it legal, and does it meet the goal?
#[derive(Args)]
#[command(after_help = EXAMPLES, override_usage = "keymaze verify [OPTIONS] <FILE>... <ROUTE>")]
pub struct Verify {
    /// The maze; `-` is standard input. With --join, the files of more floors may follow
    file: PathBuf,

    /// The moves (U, D, L, R, and `N:` for walker N) or a graph's passages, a file of them, or `-` for standard input
    #[arg(required = true)]
    route: Vec<OsString>,

    /// Print the verdict as a JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadOptions,
}

impl Verify {
    pub fn run(mut self) -> Result<Status, Stop> {
        let floors = self.route[..self.route.len() - 1].iter();
        let floors = floors.take_while(|word| self.read.join && Path::new(word).is_file()).count();
        let floors = self.route.drain(..floors).map(PathBuf::from);
        let files: Vec<_> = [self.file.clone()].into_iter().chain(floors).collect();
        moves::check_apart(&self.file, &self.route)?;
        self.read.expect(&files);
        let reader = self.read.reader_with_a_goal()?;
        let maze = input::one_maze(&files, &self.read, &reader);
        if let Some(graph) = maze.graph(&reader) {
            return self
                .verify_graph(&maze, &graph.map_err(|error| self.refuse(&maze, &maze, &error))?);
        }
        let reading = maze.read(&reader).map_err(|error| self.refuse(&maze, &maze, &error))?;
        eprint(&maze.warnings(&reading));
        let mut moves = moves::load(&self.route);
        let route = moves::parse(&mut moves, reading.level())
            .map_err(|error| self.refuse(&maze, &moves, &error))?;

        let replay = keymaze::verify(reading.level(), &route);
        print(&match (self.json, &replay.message) {
            (true, _) => maze.json(VerifyRecord::new(&replay, reading.level()), None),
            (false, None) => {
                let remark = puzzles::remark(reading.level(), &replay);
                accepted(replay.steps, &remark, &replay.tricks)
            }
            (false, Some(message)) => maze.render(&fault(message, &reading, &route, &replay)),
        })?;
        Ok(if replay.verdict == ReplayVerdict::Ok { Status::Answered } else { Status::Fault })
    }

    fn verify_graph(&self, source: &Source, graph: &RoomGraph) -> Result<Status, Stop> {
        let moves = moves::load(&self.route);
        let passages = graphs::parse_passages(&moves);
        let replay = graph.verify(&passages.map_err(|error| self.refuse(source, &moves, &error))?);
        print(&match &replay.message {
            _ if self.json => source.json(verify_record(graph, &replay), None),
            None => accepted(replay.route.steps, "", &replay.tricks),
            Some(message) => {
                let room = &graph.rooms()[replay.route.rooms[replay.route.passages.len()]];
                let fault = Diagnostic::error(message).code(replay.verdict.to_string());
                source.render(&fault.label(
                    Some(room.place_in(&keymaze::decode(source.bytes()))),
                    "the walker is here",
                ))
            }
        })?;
        Ok(if replay.verdict == ReplayVerdict::Ok { Status::Answered } else { Status::Fault })
    }

    /// Bad input in the maze or in the route.
    fn refuse(&self, maze: &Source, at_fault: &Source, error: &Diagnostic) -> Stop {
        if self.json {
            // The status is 2 whether or not this can be printed.
            let _ = print(&maze.json(VerifyRecord::error(), Some(at_fault.locate(error))));
        }
        at_fault.stop(error)
    }
}

fn accepted(steps: u64, remark: &str, tricks: &[usize]) -> String {
    let mut words = count(steps, "step") + remark;
    if !tricks.is_empty() {
        let numbers = Vec::from_iter(tricks.iter().map(|number| (number + 1).to_string()));
        words += &format!(", with a trick at move {}", numbers.join(", "));
    }
    format!("ok: {}\n", say(&words))
}

/// Marks where the walker stands, and the cell that an illegal move aims at.
fn fault(message: &str, reading: &Reading, route: &Route, replay: &Replay) -> Diagnostic {
    let fault = Diagnostic::error(message).code(replay.verdict.to_string()).context(1);
    let here @ [row, column] = replay.position;
    let Some(bad) = route.moves().nth(replay.steps as usize) else {
        return fault.mark(reading, here, "the route ends here");
    };
    let target = match bad.direction {
        Direction::Up => [row.wrapping_sub(1), column],
        Direction::Down => [row + 1, column],
        Direction::Left => [row, column.wrapping_sub(1)],
        Direction::Right => [row, column + 1],
    };
    // If the moves before it already won, or its walker does not exist, it aims at nothing.
    let before: Route = route.moves().take(replay.steps as usize).collect();
    if keymaze::verify(reading.level(), &before).verdict == ReplayVerdict::Ok {
        fault.mark(reading, here, "play ended here")
    } else if bad.walker >= walkers(reading.level()) {
        fault
    } else {
        fault.mark(reading, target, "to here").mark(reading, here, "from here")
    }
}
