//! `snapdex pin`.

use std::fmt;

use anyhow::Result;
use serde::Serialize;
use snapdex_transfer::Store;

use crate::outcome::Outcome;
use crate::output::{self, short_id};

/// Keep `gc` from removing a snapshot
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  snapdex pin 3f9c2a1\n  snapdex pin 3f9c2a1 --remove")]
pub struct Arguments {
    /// The snapshot's id in the store, or the start of it
    id: String,
    /// Take the pin away
    #[arg(long)]
    remove: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Pin {
    id: String,
    pinned: bool,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let store = Store::locate()?;
    let pin = Pin { id: store.find(&arguments.id)?.id, pinned: !arguments.remove };
    store.set_pinned(&pin.id, pin.pinned)?;
    output::report(&pin, arguments.json)?;
    Ok(Outcome::Success)
}

impl fmt::Display for Pin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} is {}", short_id(&self.id), if self.pinned { "pinned" } else { "not pinned" })
    }
}
