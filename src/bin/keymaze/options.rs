//! How a maze is read: the shared options, and a legend's file.

use std::path::{Path, PathBuf};

use clap::Args;
use keymaze::front::options::{RuleOptions, parse_legend};
use keymaze::front::warnings::Unmatched;
use keymaze::{Legend, Reader};

use crate::diagnostic::{Diagnostic, Elsewhere};
use crate::source::Source;

/// How a maze is read, and by which rules it is played.
#[derive(Args, Default)]
#[command(next_help_heading = "Rules and input", about = None, long_about = None)]
pub struct ReadOptions {
    #[command(flatten)]
    pub rules: RuleOptions,

    /// What the symbols or pieces mean: a TOML file, `arrows` for < ^ > v as one-way tiles, or `sokoban`
    #[arg(long, value_name = "FILE", conflicts_with = "puzzle")]
    legend: Option<PathBuf>,

    /// Make all the mazes the floors of one level, linked by their names
    #[arg(long, conflicts_with = "puzzle")]
    pub join: bool,

    /// Take only these LDtk levels, .jsonl lines or cases of a puzzle or a pack, by name or by index from 0
    #[arg(long = "level", value_name = "LEVEL", value_delimiter = ',')]
    pub levels: Vec<String>,
}

impl ReadOptions {
    /// Loads the legend, if there is one.
    pub fn reader(&self) -> Result<Reader, Diagnostic> {
        self.rules.reader(self.legend.as_deref().map(legend).transpose()?).map_err(|error| {
            Diagnostic::from(error).about(flag("win", self.rules.win.clone().unwrap_or_default()))
        })
    }

    /// To be called before a reader is made for these files.
    pub fn expect(&mut self, paths: &[PathBuf]) {
        self.rules.has_graphs = self.rules.win.is_some() && crate::graphs::are_among(paths);
    }

    /// The same, for the verbs that are about winning and losing.
    pub fn reader_with_a_goal(&self) -> Result<Reader, Diagnostic> {
        self.rules.require_a_goal()?;
        self.reader()
    }

    pub fn is_sokoban(&self) -> bool {
        self.legend.as_ref().is_some_and(|name| name.as_os_str() == "sokoban")
    }

    /// Points at a name in the legend or the flag that has it.
    pub fn diagnose(&self, name: Unmatched) -> Diagnostic {
        Diagnostic::from(name.error).fails(name.is_misspelt).about(match name.option {
            Some(option) => flag(option, name.text),
            None => file(self.legend.as_deref().unwrap_or(Path::new("")), name.text),
        })
    }
}

fn flag(option: &str, text: String) -> Elsewhere {
    Elsewhere { name: format!("--{option}"), is_file: false, text }
}

fn file(path: &Path, text: String) -> Elsewhere {
    Elsewhere { name: Source::new(path, Ok(Vec::new())).name().to_owned(), is_file: true, text }
}

pub fn legend(path: &Path) -> Result<Legend, Diagnostic> {
    if let Some(legend) = path.to_str().and_then(Legend::built_in) {
        return Ok(legend);
    }
    let bytes = Source::load(path).content.map_err(|error| {
        let error = error.help("--legend takes a TOML file, or the word `arrows` or `sokoban`");
        error.about(file(path, String::new()))
    })?;
    parse_legend(&bytes).map_err(|(error, text)| Diagnostic::from(error).about(file(path, text)))
}
