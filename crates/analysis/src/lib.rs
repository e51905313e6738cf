//! Facts about the code in a snapshot. It knows no language by name, and no tool.
//!
//! Everything starts from a [`Codebase`]. [`lookup`] finds the files and symbols that a request names, [`walk`]
//! follows the graph from them, and [`scan`] searches their text. [`usage`] puts those together to say what may use
//! a thing. [`change`] compares two versions of some files, which git or a [`patch`] gives, and [`history`] reads what
//! the commits say. [`rename`] finds the edits that give a symbol another name, and [`testing`] the tests that run
//! it. A [`census`] answers for all the symbols of a tree at once.

#![deny(missing_docs)]

pub mod census;
pub mod change;
pub mod code;
mod codebase;
pub mod dependencies;
pub mod environment;
mod error;
mod filter;
pub mod history;
pub mod lookup;
pub mod memo;
pub mod on_disk;
pub mod parallel;
pub mod patch;
pub mod projects;
pub mod rename;
pub mod routes;
pub mod scan;
mod spot;
mod stop;
pub mod testing;
pub mod text;
pub mod usage;
pub mod walk;

pub use codebase::Codebase;
pub use error::{Error, Result};
pub use filter::Filter;
pub use spot::{Spot, spots};
pub use stop::Stop;
