//! What is known about a file as a whole.

use serde::{Deserialize, Serialize};

use crate::coded::coded_enum;

coded_enum! {
    /// How much of a file's structure is known. Its text is searchable in every case.
    ParseStatus {
        /// There is no grammar for it.
        Text = 0 "text",
        /// Parsed without an error.
        Parsed = 1 "parsed",
        /// Parsed around syntax errors.
        Partial = 2 "partial",
        /// Not parsed: over the limit on size.
        TooLarge = 3 "too_large",
        /// Not parsed: over the limit on a line's length.
        LineTooLong = 4 "line_too_long",
        /// Not parsed, or not to its full depth: over the limit on nesting.
        TooDeep = 5 "too_deep",
        /// Not parsed: over the limit on the parser's effort.
        TooCostly = 6 "too_costly",
    }
}

impl ParseStatus {
    /// Whether the file has a grammar, yet some of its symbols or calls may be missing.
    pub fn is_incomplete(self) -> bool {
        !matches!(self, Self::Text | Self::Parsed)
    }
}

/// What a file is for, and what was done to its text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileTraits {
    /// It holds tests or their support.
    pub is_test: bool,
    /// A program wrote or minified it.
    pub is_generated: bool,
    /// It is a copy of another project's code.
    pub is_vendored: bool,
    /// Secrets were masked in it.
    pub has_masked_secrets: bool,
}
