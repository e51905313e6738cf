//! One account of what may use a symbol or a file, for every tool that gives a verdict or a count.
//!
//! A missing edge proves nothing, so a [`Usage`] holds four more kinds of evidence: candidates, [`Mention`]s under
//! every spelling, [`Entry`]s through which something outside may reach the thing, and [`BlindSpot`]s. Only when all
//! are empty may a tool say that nothing uses it. [`Usages`] finds them.

mod account;
mod alternatives;
mod bases;
mod blind;
mod entries;
mod files;
mod finder;
mod joins;
mod mentions;
mod paths;
mod project;
mod surroundings;
mod symbols;
mod templates;
mod thing;

pub use self::account::{BlindSpot, Entry, Mention, Usage, Weight, Why};
pub use self::finder::{Effort, Usages};
pub use self::thing::Removed;
