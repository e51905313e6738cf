//! Takes out what CUDA adds to C++.

use snapdex_model::Span;

use crate::languages::c::lexer::{Class, Token};

/// The most bytes in the settings of a launch.
const MAX_HIDDEN: usize = 1_000;
const SPECIFIERS: [&str; 8] = [
    "__global__",
    "__device__",
    "__host__",
    "__shared__",
    "__constant__",
    "__managed__",
    "__forceinline__",
    "__launch_bounds__",
];

/// Hides the specifiers, and the `<<<blocks, threads>>>` between a kernel and its arguments.
pub(super) fn hide(text: &str, tokens: &mut Vec<Token>, hidden: &mut Vec<Span>) {
    let (mut until, mut previous) = (0, "");
    tokens.retain(|token| {
        let (word, rest) = (token.span.of(text), &text[token.span.start as usize..]);
        let closer = match token.class {
            _ if token.span.start < until => return false,
            Class::Mark(b'<') if rest.starts_with("<<<") && !matches!(previous, "operator" | "<") => Some(">>>"),
            Class::Name if word.starts_with("__") && SPECIFIERS.contains(&word) => {
                Some(if word == "__launch_bounds__" { ")" } else { word })
            }
            _ => None,
        };
        previous = word;
        let length =
            closer.and_then(|closer| Some(rest[..rest.floor_char_boundary(MAX_HIDDEN)].find(closer)? + closer.len()));
        let Some(length) = length else { return true };
        until = token.span.start + length as u32;
        hidden.push(Span { start: token.span.start, end: until });
        false
    });
}
