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
        /// Parsing it, or resolving its names, met a bug. Its uses of other code are unknown.
        Failed = 7 "failed",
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

coded_enum! {
    /// How a file's lines end on disk.
    LineEnds {
        /// With a line feed, or it has no line end.
        Lf = 0 "lf",
        /// With a carriage return and a line feed.
        CrLf = 1 "crlf",
        /// With a carriage return.
        Cr = 2 "cr",
        /// In more than one of these ways.
        Mixed = 3 "mixed",
    }
}

/// What a file's bytes have, besides their encoding, that its stored text does not show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TextForm {
    /// It starts with a byte order mark.
    pub has_byte_order_mark: bool,
    /// How its lines end.
    pub line_ends: LineEnds,
}

impl TextForm {
    /// The form of stored text.
    pub const PLAIN: Self = Self { has_byte_order_mark: false, line_ends: LineEnds::Lf };
}
