//! `snapdex completions`.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::{Shell, generate};

use crate::{Outcome, output};

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  source <(snapdex completions bash)\n  snapdex completions fish | source")]
pub struct Arguments {
    /// The shell
    shell: Shell,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    generate(arguments.shell, &mut crate::Arguments::command(), "snapdex", &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Outcome::Success)
}
