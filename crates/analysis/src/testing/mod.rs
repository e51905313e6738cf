//! Which tests run some code, the likeliest first, and whether any does.
//!
//! A [`Subject`] is what changed, or what is asked about. Where coverage was measured, that says which tests run it.
//! Elsewhere a [`TestFinder`] weighs the paths from tests to it, and adds what names, imports, words and history hint
//! at. A missing path proves nothing, so [`Standing::Untested`] takes evidence of its own.

mod cases;
mod commands;
mod evidence;
mod finder;
mod guess;
mod hints;
mod history;
mod measured;
mod overrule;
mod paths;
mod rank;
mod reasons;
mod standing;
mod steps;
mod subject;
mod weights;
mod words;

pub use commands::commands;
pub use evidence::{Age, Evidence, Ranking, Standing, TestFile};
pub use finder::TestFinder;
pub use measured::Measure;
pub use subject::{Bounds, Subject};
