//! From a file's bytes to its facts. It knows nothing of other files.
//!
//! [`detect`] finds a file's [`Language`], and an [`Extractor`] turns its text into an [`Extraction`]: symbols,
//! and the language-neutral facts that the resolver works on. A language is a row of a table. The row names a
//! walker, which reads the syntax tree once and tells a shared builder what it finds; or else a query or a
//! scanner, whose marks are told to the same builder. It also names a [`Profile`]: all else that tools need to know
//! of the language.

#![deny(missing_docs)]

mod builder;
mod detect;
pub mod environment;
mod extractor;
mod grammar;
mod language;
mod languages;
mod lines;
pub mod manifest;
mod marks;
pub mod packages;
mod pattern;
mod prepared;
mod spelling;
mod terms;

pub mod profile;
pub mod prose;
pub mod source;
#[cfg(test)]
mod tests;
pub mod trace;
mod tree;
mod visit;

pub use builder::ImportPlaces;
pub use detect::detect;
pub use extractor::{Extraction, Extractor, Limits};
pub use language::Language;
use pattern::pattern;
pub use profile::Profile;
pub use spelling::{Arguments, Spelling, Spellings, follows_receiver, is_aliased};

/// Changes whenever the same text may give other facts, or the same facts other edges.
pub const EXTRACTOR_VERSION: u32 = 2;
