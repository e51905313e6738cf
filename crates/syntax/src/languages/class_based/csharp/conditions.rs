//! Takes out `#if` and its like, after which the grammar skips every branch but the first.

use std::borrow::Cow;

use snapdex_model::facts::{ExprId, Space};
use snapdex_model::{ReferenceKind, Span};

use crate::builder::Builder;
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
    let blanks = left_out(text);
    if blanks.is_empty() {
        return Cow::Borrowed(text);
    }
    let mut bytes = text.as_bytes().to_vec();
    blanks.into_iter().for_each(|span| bytes[span.range()].fill(b' '));
    String::from_utf8(bytes).map_or(Cow::Borrowed(text), Cow::Owned)
}

/// Makes a candidate of each name in a branch that is left out, so that what it uses does not pass for unused.
pub(super) fn note_names(builder: &mut Builder) {
    let text = builder.source();
    for branch in left_out(text).into_iter().filter(|span| !span.of(text).starts_with('#')) {
        for name in Lexer::within(text, branch).filter(|token| token.class == Class::Name) {
            let used = builder.member(ExprId::UNKNOWN, name.span, Space::VALUE);
            if text[name.span.end as usize..].starts_with('(') {
                builder.mark(used, ReferenceKind::Call);
            }
        }
    }
}

/// The directives and the branches that the parser is not given, by start.
fn left_out(text: &str) -> Vec<Span> {
    if !text.contains("#el") {
        return Vec::new();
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
    blanks.sort_by_key(|span| span.start);
    blanks.dedup_by(|inner, outer| inner.end <= outer.end);
    blanks
}

/// Whether what lies between two places may be followed by more of its kind.
fn is_whole((depth_before, before): (i32, u8), (depth, last): (i32, u8)) -> bool {
    depth == depth_before
        && matches!((before, last), (b';' | b'{' | b'}' | b']' | b':', b';' | b'{' | b'}' | b']') | (b',' | b'{', b','))
}
