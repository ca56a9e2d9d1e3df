//! `keymaze fix`.

use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use clap::Args;
use keymaze::front::fix::{FixRecord, message, rewritten, tried_up_to, with_progress};
use keymaze::front::options::{LimitOptions, named};
use keymaze::{EditAction, Fix, Reader, Reading, Repairs, Verdict, front};

use crate::diagnostic::{Diagnostic, escape};
use crate::locale::say;
use crate::options::ReadOptions;
use crate::output::{Status, Stop, eprint, print, print_level};
use crate::progress::Progress;
use crate::source::Source;
use crate::{graphs, input, reminder, save};

const EXAMPLES: &str = "\
Examples:
  keymaze fix level.txt --consumable a          Up to three repairs, the best first
  keymaze fix level.txt -o level.txt            Make the best one
  keymaze fix level.txt --edits move-key        Only by moving keys
  keymaze fix map.tmx --legend game.toml        Which objects to move in the editor

Exit status: 0 sound or repaired, 1 no repair was found, 2 bad input or usage, 3 a limit came first";

/// A diff shows so many characters on each side of a line's first change.
const REACH: usize = 50;

/// Find small edits that are proved to make a failing level sound
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Repair {
    /// The level, or with --join its floors; `-` or none is standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,

    /// Write a text level with the best repair made; it may be the level's own file, or `-`
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Allow only these edits, as `move-key,add-key`
    #[arg(long, value_name = "ACTIONS", value_delimiter = ',', value_parser = named::<EditAction>)]
    edits: Vec<EditAction>,

    /// Print the repairs as a JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadOptions,

    #[command(flatten)]
    limits: LimitOptions,
}

impl Repair {
    pub fn run(mut self) -> Result<Status, Stop> {
        self.read.expect(&self.files);
        let reader = self.read.reader_with_a_goal()?;
        let source = input::one_maze(&self.files, &self.read, &reader);
        let graph =
            source.graph(&reader).transpose().map_err(|error| self.refuse(&source, &error))?;
        let reading = graph.is_none().then(|| source.read(&reader)).transpose();
        let reading = reading.map_err(|error| self.refuse(&source, &error))?;
        if self.output.is_some() && (!source.maps.is_empty() || source.index.is_some()) {
            let error = Diagnostic::error("-o writes only a level that is a text file of its own");
            return Err(self
                .refuse(&source, &error.help("leave it out, and make the repair in the editor")));
        }
        reading.iter().for_each(|reading| eprint(&source.warnings(reading)));
        graph.iter().for_each(|graph| eprint(&graphs::warnings(graph)));

        let (progress, mut tried) =
            (Progress::new("{spinner} {human_pos} edits tried, {elapsed}", None), 0);
        let tick = move || {
            tried += 1;
            progress.tick(tried);
        };
        let limits = reminder::limits(&self.limits, "searching for a repair");
        reminder::begin(&source.title());
        let actions = if self.edits.is_empty() { EditAction::ALL } else { &self.edits };
        if let Some(graph) = graph {
            let repairs = with_progress(&graph, actions, &limits, tick);
            let report = match self.json {
                true => source.json(FixRecord::of_graph(&repairs, &graph), None),
                false => {
                    in_words(&repairs, &source, |number, fix| graphs::repair(number, fix, &source))
                }
            };
            return self.finish(&source, &repairs, &report, |fix| {
                front::graphs::rewritten(&reader, source.bytes(), &graph, &fix.level)
            });
        }
        let reading = &reading.expect("what is no graph is a grid");
        let repairs = with_progress(reading.level(), actions, &limits, tick);
        let report = match self.json {
            true => source.json(FixRecord::new(&repairs, Some(reading)), None),
            false => in_words(&repairs, &source, |number, fix| {
                repair(number, fix, &source, &reader, reading)
            }),
        };
        self.finish(&source, &repairs, &report, |fix| {
            rewritten(&reader, source.bytes(), reading, fix)
        })
    }

    /// Prints the report, and writes the level with the best repair.
    fn finish<L>(
        &self,
        source: &Source,
        repairs: &Repairs<L>,
        report: &str,
        rewritten: impl Fn(&Fix<L>) -> Result<Vec<u8>, keymaze::Error>,
    ) -> Result<Status, Stop> {
        let prints_level = self.output.as_ref().is_some_and(|path| path.as_os_str() == "-");
        if prints_level {
            eprint(report)
        } else {
            print(report)?
        }
        let what_is = if repairs.fixes.is_empty() {
            "a repair is"
        } else {
            "whether there is a better repair is"
        };
        repairs.limit.inspect(|&limit| eprint(&source.limit_reached(limit, what_is).render()));

        let bytes = match repairs.fixes.first() {
            Some(best) if self.output.is_some() => rewritten(best)?,
            None if repairs.verdict != Verdict::Ok => {
                return Ok(repairs.limit.map_or(Status::Fault, Status::at));
            }
            _ => source.bytes().to_vec(),
        };
        match &self.output {
            Some(_) if prints_level => print_level(&bytes)?,
            Some(path) => save::save(path, &bytes)?,
            None => {}
        }
        Ok(Status::Answered)
    }

    fn refuse(&self, source: &Source, error: &Diagnostic) -> Stop {
        if self.json {
            // The status is 2 whether or not this can be printed.
            let _ = print(&source.json(FixRecord::error(), Some(source.locate(error))));
        }
        source.stop(error)
    }
}

fn in_words<L>(
    repairs: &Repairs<L>,
    source: &Source,
    repair: impl Fn(usize, &Fix<L>) -> String,
) -> String {
    let outcome = match (repairs.verdict, repairs.fixes.first()) {
        (Verdict::Ok, _) => "nothing to repair",
        (_, None) if repairs.limit.is_some() => "",
        (_, None) if tried_up_to(repairs) == 3 => "no three edits repair it",
        (_, None) => "no one edit repairs it, and no repair of two or three was found",
        (_, Some(best)) if best.is_smallest && best.edits.len() == 3 => "no two edits repair it",
        (_, Some(best)) if tried_up_to(repairs) > 0 && best.edits.len() > 1 => {
            "no one edit repairs it"
        }
        _ => "",
    };
    let joint = if outcome.is_empty() { "" } else { "; " };
    let heading = format!("{}: {}{joint}{}\n", source.title(), repairs.verdict, say(outcome));
    [heading].into_iter().chain((1..).zip(&repairs.fixes).map(|it| repair(it.0, it.1))).collect()
}

fn repair(number: usize, fix: &Fix, source: &Source, reader: &Reader, reading: &Reading) -> String {
    let sentence = format!("{number}. {}", message(fix, Some(reading)));
    let written = source.maps.is_empty().then(|| rewritten(reader, source.bytes(), reading, fix));
    match written {
        Some(Ok(written)) => format!("\n{}\n{}", escape(&say(&sentence)), diff(source, &written)),
        _ => {
            let cells = fix.edits.iter().flat_map(|edit| &edit.cells);
            let note = cells.fold(Diagnostic::remark(sentence).context(1), |note, &cell| {
                note.mark(reading, cell, "")
            });
            format!("\n{}", source.render(&note))
        }
    }
}

/// The changed lines, each with the lines next to it.
fn diff(source: &Source, written: &[u8]) -> String {
    let (old, new) = (keymaze::decode(source.bytes()), keymaze::decode(written));
    let lines: Vec<(&str, &str)> = old.lines().zip(new.lines()).collect();
    let change = |&(old, new): &(&str, &str)| {
        (old != new)
            .then(|| old.chars().zip(new.chars()).take_while(|pair| pair.0 == pair.1).count())
    };
    let (width, mut text) = ((source.lines_above + lines.len()).to_string().len(), String::new());
    for (index, &(old, new)) in lines.iter().enumerate() {
        let near = [index, index + 1, index.wrapping_sub(1)]
            .into_iter()
            .filter_map(|near| lines.get(near));
        let Some(column) = near.filter_map(change).next() else { continue };
        let skipped =
            if old.chars().count() > 2 * REACH { column.saturating_sub(REACH) } else { 0 };
        let [red, green] = [AnsiColor::Red, AnsiColor::Green].map(AnsiColor::on_default);
        let rows = if old == new {
            vec![('|', old, Style::new())]
        } else {
            vec![('-', old, red), ('+', new, green)]
        };
        for (sign, row, style) in rows {
            let (number, row) = (
                source.lines_above + index + 1,
                row.chars().skip(skipped).take(2 * REACH).collect::<String>(),
            );
            let cut = if skipped > 0 { "…" } else { "" };
            text += &format!(
                "   {number:width$} {style}{sign} {cut}{}{style:#}\n",
                escape(&row.replace('\t', " "))
            );
        }
    }
    text
}
