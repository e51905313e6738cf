//! The vocabulary that the other crates share. It does no I/O.
//!
//! Parsing turns a file's text into [`Symbol`]s and facts. Resolving turns facts into [`FileEdges`], whose
//! targets are named by [`SymbolKey`]. All offsets count bytes of the stored text, and lines start at 1.

#![deny(missing_docs)]

mod coded;
mod edge;
pub mod facts;
mod file;
mod health;
mod key;
mod name;
mod one_line;
mod outside;
mod path;
mod symbol;
pub mod wiring;

pub use edge::{Annotation, AnnotationKind, Confidence, FileEdges, Import, Reference, ReferenceKind, Target};
pub use facts::{Body, Outline};
pub use file::{FileTraits, LineEnds, ParseStatus, TextForm};
pub use health::{BoundaryRule, HealthSettings, Measure, SETTINGS_FILE};
pub use key::{LookupKey, SymbolKey};
pub use name::Name;
pub use one_line::OneLine;
pub use outside::{OutsideUse, Supplier};
pub use path::is_within;
pub use symbol::{Span, Symbol, SymbolKind, Visibility, qualify};
pub use wiring::Wire;
