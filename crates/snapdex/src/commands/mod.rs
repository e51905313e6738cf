//! One module for each command, with its arguments and a `run`.

mod model;
mod serve;
mod tool;

use anyhow::Result;
use clap::Subcommand;

use crate::Outcome;

#[derive(Subcommand)]
pub enum Command {
    Serve(serve::Arguments),
    Model(model::Arguments),
    #[command(flatten)]
    Tool(tool::Arguments),
}

impl Command {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Serve(arguments) => serve::run(arguments),
            Self::Model(arguments) => model::run(arguments),
            Self::Tool(arguments) => tool::run(arguments),
        }
    }
}
