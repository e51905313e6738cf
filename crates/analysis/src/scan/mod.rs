//! Finds text through the trigram index, within the part of a view that a request is about.

mod holders;
mod pattern;
mod selection;
mod trigrams;

pub use self::holders::{Holder, holders};
pub use self::pattern::{MatchedLine, Pattern, PatternError};
pub use self::selection::Selection;
pub use self::trigrams::Plan;
