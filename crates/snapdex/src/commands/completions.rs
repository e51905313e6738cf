//! `snapdex completions`.

use anyhow::Result;
use clap_complete::{Shell, generate};

use crate::outcome::Outcome;
use crate::output;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  source <(snapdex completions bash)\n  snapdex completions fish | source")]
pub struct Arguments {
    /// The shell
    shell: Shell,
}

pub fn run(arguments: Arguments, mut program: clap::Command) -> Result<Outcome> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    generate(arguments.shell, &mut program, "snapdex", &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Outcome::Success)
}
