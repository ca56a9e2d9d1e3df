//! `keymaze legend`.

use std::path::PathBuf;

use clap::Args;
use keymaze::Legend;
use keymaze::front::FileKind;
use keymaze::front::graphs::draft_legend;

use crate::check::folders;
use crate::diagnostic::Diagnostic;
use crate::locale::say;
use crate::output::{Status, Stop, eprint, print};
use crate::source::Source;
use crate::{input, options};

const EXAMPLES: &str = "\
Examples:
  keymaze legend dungeon.tmx > game.toml     Draft a legend, then answer its questions
  keymaze legend levels > game.toml          One legend for every level in a folder
  keymaze legend levels --legend game.toml   Only the lines that it lacks
  keymaze check levels --legend game.toml    Use it";

/// Draft a legend for a game's levels, from Tiled, LDtk, Graphviz or text
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Draft {
    /// Levels, or folders of them; `-` is standard input
    #[arg(value_name = "MAP", required = true)]
    paths: Vec<PathBuf>,

    /// Print only the lines that this legend lacks
    #[arg(long, value_name = "FILE")]
    legend: Option<PathBuf>,
}

impl Draft {
    pub fn run(self) -> Result<Status, Stop> {
        let known = self.legend.as_deref().map(options::legend).transpose()?;
        // The texts that lie beside an editor's maps are seldom levels.
        let mut found = folders::expand(&self.paths, folders::Wanted { maps: true, texts: false });
        if !found.failures.is_empty() {
            found = folders::expand(&self.paths, folders::Wanted { maps: true, texts: true });
        }
        if let Some((folder, error)) = found.failures.first() {
            return Err(Source::new(folder, Ok(Vec::new())).stop(error));
        }
        if found.files.iter().all(|file| FileKind::has_extension(file, &["dot", "gv"])) {
            let sources = Vec::from_iter(found.files.iter().map(|file| Source::load(file)));
            for source in &sources {
                source.content.as_ref().map_err(|error| source.stop(error))?;
            }
            let draft = draft_legend(&Vec::from_iter(sources.iter().map(Source::bytes)), known);
            return finish(&draft.map_err(|(file, error)| sources[file].stop(&error.into()))?);
        }
        let all = input::joined(&found.files, &[]);
        all.content.as_ref().map_err(|error| all.stop(error))?;
        let draft = match known {
            Some(known) => known.draft_missing(&all.maps),
            None => Legend::draft(&all.maps),
        };
        finish(&draft.map_err(|error| all.stop(&Diagnostic::from(error)))?)
    }
}

fn finish(draft: &str) -> Result<Status, Stop> {
    if draft.is_empty() {
        eprint(&say("The legend lacks nothing.\n"));
    }
    print(draft).map(|()| Status::Answered)
}
