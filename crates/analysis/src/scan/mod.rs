//! Finds text through the trigram index, within the part of a view that a request is about.

mod holders;
mod pattern;
mod selection;
mod sieve;
mod trigrams;
mod words;

pub use self::holders::{Holder, holders};
pub use self::pattern::{MatchedLine, Pattern, PatternError};
pub use self::selection::Selection;
pub use self::trigrams::Plan;
pub use self::words::{Bounds, Found, find_word, find_words, line_around, scan};
