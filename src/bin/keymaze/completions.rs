//! `keymaze completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::output::{Status, Stop, print};

const EXAMPLES: &str = "\
Examples:
  keymaze completions bash > ~/.local/share/bash-completion/completions/keymaze
  keymaze completions fish > ~/.config/fish/completions/keymaze.fish
  keymaze completions powershell | Out-String | Invoke-Expression";

/// Print a shell's completion script
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell to print it for
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<Status, Stop> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "keymaze", &mut script);
        print(&String::from_utf8_lossy(&script)).map(|()| Status::Answered)
    }
}
