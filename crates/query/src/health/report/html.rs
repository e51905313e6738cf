//! Keeps names text in a page.

use std::fmt::{self, Display, Write};

use crate::text::harmless;

/// Writes text so that it is no markup, in an element or in a quoted attribute.
pub(super) struct Text<'a>(pub &'a str);

impl Display for Text<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        harmless(self.0).chars().try_for_each(|character| match character {
            '<' | '>' | '&' | '"' | '\'' => write!(formatter, "&#{};", u32::from(character)),
            _ => formatter.write_char(character),
        })
    }
}

/// The end of `text` within `most` characters, since the end of a path says the most.
pub(super) fn tail(text: &str, most: usize) -> String {
    match text.chars().count() {
        length if length <= most => text.to_owned(),
        length => ['…'].into_iter().chain(text.chars().skip(length + 1 - most)).collect(),
    }
}
