//! The command line. It wires the other crates together, and holds no logic of its own.

mod attachments;
mod commands;
mod help;
mod hosts;
mod input;
mod logging;
mod models;
mod outcome;
mod output;
mod progress;
mod source;
mod start_folder;
mod trust;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use outcome::Outcome;

/// On Linux, with its `override` feature, it also serves `malloc`, and so tree-sitter.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A code index for AI coding agents: index once, then search and walk the call graph in milliseconds.
#[derive(Parser)]
#[command(name = "snapdex", version, after_help = EXIT_CODES)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

const EXIT_CODES: &str = "Exit codes: 0 success (an empty result too), 1 a failed check, 2 any other error.";

fn main() -> ExitCode {
    // Only a run that ends in help or a usage error pays for laying out the groups.
    let arguments = Arguments::try_parse().unwrap_or_else(|_| {
        let matches = help::grouped(Arguments::command()).get_matches();
        Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    });
    match logging::start().and_then(|()| arguments.command.run(Arguments::command)) {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::FailedCheck) => ExitCode::from(1),
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::log(format_args!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}
