//! `keymaze shuffle`.

use std::path::PathBuf;

use clap::Args;
use keymaze::front::options::LimitOptions;
use keymaze::front::shuffle::DealRecord;

use crate::diagnostic::{Diagnostic, escape};
use crate::locale::say;
use crate::options::ReadOptions;
use crate::output::{Status, Stop, eprint, print};
use crate::source::Source;
use crate::{graphs, input, progress, reminder, save};

const EXAMPLES: &str = "\
Examples:
  keymaze shuffle level.txt --seed 7                  The level with its keys dealt anew
  keymaze shuffle world.json --seed 7 -o seed.json    The same for a room graph, into a file
  keymaze shuffle map.tmx --legend game.toml          Where to put each key in the editor

Exit status: 0 dealt, 1 no deal is sound, 2 bad input or usage, 3 a limit came first";

/// Deal a level's keys anew, so that it can be won and cannot be lost
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Shuffle {
    /// The level, or with --join its floors; `-` or none is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,

    /// The same seed gives the same level
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// Write the level to this file, which may be its own
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Print a JSON object, with the level and the place of each key
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadOptions,

    #[command(flatten)]
    limits: LimitOptions,
}

impl Shuffle {
    pub fn run(mut self) -> Result<Status, Stop> {
        self.read.expect(&self.files);
        let reader = self.read.reader_with_a_goal()?;
        let source = input::one_maze(&self.files, &self.read, &reader);
        let (deal, list) = self.deal(&source, &reader).map_err(|error| {
            if self.json {
                // The status is 2 whether or not this can be printed.
                let _ = print(&source.json(DealRecord::error(), Some(source.locate(&error))));
            }
            source.stop(&error)
        })?;
        let output = self.output.as_deref().filter(|path| path.as_os_str() != "-");
        match (&deal.bytes, output) {
            (Some(bytes), Some(path)) => save::save(path, bytes)?,
            (Some(bytes), None) if !self.json => crate::output::print_level(bytes)?,
            (None, _) if !self.json => print(&list)?,
            _ => {}
        }
        if self.json {
            print(&source.json(&deal, None))?;
        }
        if let Some(limit) = deal.stop {
            eprint(&source.limit_reached(limit, "whether any deal is sound is").render());
            return Ok(Status::at(limit));
        } else if deal.status != "dealt" {
            let error = Diagnostic::error("no deal of the keys makes the level sound");
            eprint(
                &source.render(&error.help("add a `spot`, or see what `keymaze fix` would change")),
            );
            return Ok(Status::Fault);
        }
        Ok(Status::Answered)
    }

    /// With a line for each key of a grid.
    fn deal(
        &self,
        source: &Source,
        reader: &keymaze::Reader,
    ) -> Result<(DealRecord, String), Diagnostic> {
        let is_text = source.maps.is_empty() && source.index.is_none();
        if self.output.is_some() && !is_text {
            let error = Diagnostic::error("-o writes only a level that is a text file of its own");
            return Err(error.help("leave it out, and move the keys in the editor"));
        }
        let (limits, bytes) = (reminder::limits(&self.limits, "dealing the keys"), source.bytes());
        reminder::begin(&source.title());
        if let Some(graph) = source.graph(reader).transpose()? {
            eprint(&graphs::warnings(&graph));
            let deal = progress::with_spinner(|| {
                DealRecord::of_graph(&graph, reader, bytes, self.seed, &limits)
            });
            return Ok((deal?, String::new()));
        }
        let (reading, text) = (&source.read(reader)?, is_text.then_some((reader, bytes)));
        eprint(&source.warnings(reading));
        let deal = || DealRecord::of_grid(reading.level(), Some(reading), text, self.seed, &limits);
        let deal = progress::with_spinner(deal)?;
        let list = deal
            .keys
            .iter()
            .map(|key| format!("{}\n", escape(&say(&key.in_words(reading)))))
            .collect();
        Ok((deal, list))
    }
}
