//! One module for each command, with its arguments and a `run`, and the steps that several of them share.

mod completions;
mod destination;
mod doctor;
mod edit_hook;
mod eval;
mod export;
mod gc;
mod index;
mod init;
mod link;
mod list;
mod manifests;
mod model;
mod pin;
mod rebase;
mod report;
mod serve;
mod setup;
mod ship;
mod status;
mod tool;
mod verify;

use anyhow::Result;
use clap::Subcommand;

use crate::outcome::Outcome;

#[derive(Subcommand)]
pub enum Command {
    Index(index::Arguments),
    Link(link::Arguments),
    Verify(verify::Arguments),
    Export(export::Arguments),
    Eval(eval::Arguments),
    Report(report::Arguments),
    Serve(Box<serve::Arguments>),
    Status(status::Arguments),
    List(list::Arguments),
    Pin(pin::Arguments),
    Gc(gc::Arguments),
    Model(model::Arguments),
    Init(init::Arguments),
    Setup(setup::Arguments),
    Doctor(doctor::Arguments),
    EditHook(edit_hook::Arguments),
    Completions(completions::Arguments),
    #[command(flatten)]
    Ship(ship::Command),
    #[command(flatten)]
    Tool(tool::Arguments),
}

impl Command {
    /// `program` describes the whole command line.
    pub fn run(self, program: fn() -> clap::Command) -> Result<Outcome> {
        match self {
            Self::Index(arguments) => index::run(arguments),
            Self::Link(arguments) => link::run(arguments),
            Self::Verify(arguments) => verify::run(arguments),
            Self::Export(arguments) => export::run(arguments),
            Self::Eval(arguments) => eval::run(arguments),
            Self::Report(arguments) => report::run(arguments),
            Self::Serve(arguments) => serve::run(*arguments),
            Self::Status(arguments) => status::run(arguments),
            Self::List(arguments) => list::run(arguments),
            Self::Pin(arguments) => pin::run(arguments),
            Self::Gc(arguments) => gc::run(arguments),
            Self::Model(arguments) => model::run(arguments),
            Self::Ship(command) => ship::run(command),
            Self::Init(arguments) => init::run(arguments),
            Self::Setup(arguments) => setup::run(arguments),
            Self::Doctor(arguments) => doctor::run(arguments),
            Self::EditHook(arguments) => edit_hook::run(arguments),
            Self::Completions(arguments) => completions::run(arguments, program()),
            Self::Tool(arguments) => tool::run(arguments),
        }
    }
}
