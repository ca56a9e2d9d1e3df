//! `keymaze man`.

use std::io::{self, Write};

use clap::{Args, Command, CommandFactory};
use clap_mangen::roff::{Roff, roman};

use crate::Cli;
use crate::diagnostic::Diagnostic;
use crate::output::{Status, Stop, print};

const EXAMPLES: &str = "\
Examples:
  keymaze man | man -l -
  keymaze man > ~/.local/share/man/man1/keymaze.1";

/// Print the man page
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Man;

impl Man {
    pub fn run(self) -> Result<Status, Stop> {
        let page = page().map_err(|error| Diagnostic::error(error.to_string()))?;
        print(&String::from_utf8_lossy(&page)).map(|()| Status::Answered)
    }
}

/// One page, with a section for each verb.
fn page() -> io::Result<Vec<u8>> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let (man, mut page) = (clap_mangen::Man::new(command.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    section("SYNOPSIS", &command, &mut page)?;
    for verb in command.get_subcommands() {
        section(&verb.get_name().to_uppercase(), verb, &mut page)?;
        let mut options = Vec::new();
        clap_mangen::Man::new(verb.clone()).render_options_section(&mut options)?;
        page.write_all(String::from_utf8_lossy(&options).replace("\n.SH ", "\n.SS ").as_bytes())?;
    }
    Ok(page)
}

/// A command's usage, purpose and examples, with their columns kept.
fn section(title: &str, command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let mut roff = Roff::new();
    roff.control("SH", [title]);
    let usage = command.clone().render_usage();
    let parts =
        [(Some(&usage), "nf"), (command.get_about(), "fi"), (command.get_after_help(), "nf")];
    for (text, filling) in parts {
        let text = text.map(ToString::to_string).unwrap_or_default();
        roff.control("PP", []).control(filling, []).text([roman(text)]);
    }
    roff.control("fi", []).to_writer(page)
}
