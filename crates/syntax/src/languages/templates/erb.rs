//! ERB, as the Ruby in its tags.

use snapdex_model::Span;

use crate::prepared::Prepared;

/// The code of each tag on a line of its own, so that a block may open in one and close in another.
pub(in crate::languages) fn code(text: &str) -> Prepared {
    let (mut code, mut position) = (Prepared::default(), 0);
    while let Some(start) = text[position..].find("<%").map(|distance| position + distance) {
        position = start + 2;
        if text[position..].starts_with('%') {
            continue;
        }
        let Some(length) = text[position..].find("%>") else {
            code.errors.push(start as u32);
            break;
        };
        let inside = &text[position..position + length];
        position += length + 2;
        if inside.starts_with('#') {
            code.leave_out(Span::from(start..position));
            continue;
        }
        let ruby = inside.trim_start_matches(['=', '-']);
        code.wrap(text, "", crate::marks::span_in(text, ruby.strip_suffix('-').unwrap_or(ruby)), "\n");
        code.hidden.push(Span::from(start..position));
    }
    code
}
