//! `keymaze licenses`.

use clap::Args;

use crate::output::{Status, Stop, print};

/// Print the notices of the crates and the fonts that this program contains
#[derive(Args)]
pub struct Licenses;

impl Licenses {
    pub fn run(self) -> Result<Status, Stop> {
        print(include_str!("../../../licenses/command.txt")).map(|()| Status::Answered)
    }
}
