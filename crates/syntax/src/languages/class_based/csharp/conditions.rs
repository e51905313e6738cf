//! Takes out `#if` and its like, after which the grammar skips every branch but the first.

use std::borrow::Cow;

use snapdex_model::Span;

use crate::languages::c::lexer::{Class, Lexer};

/// A conditional that has not ended.
struct Conditional {
    /// How many brackets were open, and the last mark, where it started.
    start: (i32, u8),
    /// Where the branch being read starts.
    branch: u32,
    /// How things stood at the end of the branch that the others cannot follow, if there is one.
    fragment: Option<(i32, u8)>,
}

/// Blanks the directives. Where one branch is only a part of a declaration or a statement, the later ones go too.
pub(super) fn repair(text: &str) -> Cow<'_, str> {
    if !text.contains("#el") {
        return Cow::Borrowed(text);
    }
    let (mut open, mut blanks, mut state) = (Vec::<Conditional>::new(), Vec::new(), (0, b';'));
    let mut tokens = Lexer::new(text).without_comments().peekable();
    while let Some(token) = tokens.next() {
        match token.class {
            Class::Directive => {}
            Class::Mark(mark) => {
                state =
                    (state.0 + i32::from(matches!(mark, b'{' | b'(')) - i32::from(matches!(mark, b'}' | b')')), mark);
                continue;
            }
            _ => {
                state.1 = b' ';
                continue;
            }
        }
        let keyword = token.span.of(text)[1..].trim_start();
        if keyword.starts_with("if") {
            open.push(Conditional { start: state, branch: token.span.end, fragment: None });
        } else if let Some(conditional) =
            open.last_mut().filter(|_| keyword.starts_with("el") || keyword.starts_with("endif"))
        {
            let continues =
                tokens.peek().is_some_and(|next| matches!(next.span.of(text), "else" | "catch" | "finally"));
            if let Some(kept) = conditional.fragment {
                blanks.push(Span { start: conditional.branch, end: token.span.start });
                state = kept;
            } else if continues || !is_whole(conditional.start, state) {
                conditional.fragment = Some(state);
            }
            conditional.branch = token.span.end;
            open.pop_if(|_| keyword.starts_with("endif"));
        } else {
            continue;
        }
        blanks.push(token.span);
    }
    let mut bytes = text.as_bytes().to_vec();
    blanks.sort_by_key(|span| span.start);
    blanks.dedup_by(|inner, outer| inner.end <= outer.end);
    blanks.into_iter().for_each(|span| bytes[span.range()].fill(b' '));
    String::from_utf8(bytes).map_or(Cow::Borrowed(text), Cow::Owned)
}

/// Whether what lies between two places may be followed by more of its kind.
fn is_whole((depth_before, before): (i32, u8), (depth, last): (i32, u8)) -> bool {
    depth == depth_before
        && matches!((before, last), (b';' | b'{' | b'}' | b']' | b':', b';' | b'{' | b'}' | b']') | (b',' | b'{', b','))
}
