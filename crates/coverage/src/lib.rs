//! Reads coverage reports, and finds what they say of a snapshot's symbols. It knows nothing of ranking.
//!
//! A [`Source`] names a file, which is read as a [`Report`]: lines by path, as the machine that ran the tests saw
//! them. [`measure`] finds the indexed files and tests that those mean, passes over the files whose text the lines do
//! not fit, and gives what ran of each function.

#![deny(missing_docs)]

mod error;
mod fit;
mod formats;
mod measure;
mod paths;
mod report;
mod source;
mod test_names;

pub use error::{Error, Problem};
pub use measure::{Measured, measure};
pub use report::Report;
pub use source::Source;
