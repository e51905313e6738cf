//! The commands that move snapshots between machines.

mod arrival;
mod bundle;
mod cloud;
mod fetch;
mod here;
mod import;
mod outgoing;
mod prune;
mod publish;
mod sign;
mod succession;

use anyhow::Result;

use crate::outcome::Outcome;
use crate::output;
use succession::Older;

#[derive(clap::Subcommand)]
pub enum Command {
    Sign(sign::Arguments),
    Publish(publish::Arguments),
    Fetch(fetch::Arguments),
    Prune(prune::Arguments),
    Bundle(bundle::Arguments),
    Import(import::Arguments),
}

pub fn run(command: Command) -> Result<Outcome> {
    let result = match command {
        Command::Sign(arguments) => sign::run(arguments),
        Command::Publish(arguments) => publish::run(arguments),
        Command::Fetch(arguments) => fetch::run(arguments),
        Command::Prune(arguments) => prune::run(arguments),
        Command::Bundle(arguments) => bundle::run(arguments),
        Command::Import(arguments) => import::run(arguments),
    };
    match result {
        Err(error) if error.downcast_ref().is_some_and(snapdex_transfer::Error::is_refusal) || error.is::<Older>() => {
            output::log(format_args!("error: {error}"));
            Ok(Outcome::FailedCheck)
        }
        result => result.map(|()| Outcome::Success),
    }
}
