//! SCIP indexes: what a compiler knows, laid over the edges that the syntax gave.
//!
//! [`Index::read`] streams a file into a compact form. [`Index::place`] finds one document's ranges in the text as it
//! is now, or finds it stale. Once every document is placed, a [`Graph`] upgrades each file's edges site by site.

mod graph;
mod index;
mod place;
mod read;
mod symbol;
#[cfg(test)]
mod tests;

pub use graph::Graph;
pub use index::{ColumnUnit, Index};
pub use place::{Placed, TextLines};
pub use read::{ReadError, Unrooted};
