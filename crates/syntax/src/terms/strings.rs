//! Strings, symbols and what they interpolate.

use snapdex_model::Span;
use snapdex_model::wiring::{Form, Term};

use super::{Reader, Shape};
use crate::tree::Node;

const QUOTES: [char; 3] = ['"', '\'', '`'];
/// The most letters and signs before a string's quote, as in `rf"`, `$@"` and `br#"`.
const MAX_PREFIX: usize = 3;

impl<'t> Reader<'_, 't> {
    pub(super) fn string(self, node: Node<'t>) -> Form<'t> {
        let content = self.content(node.span());
        let is_hole =
            |part: &Node| matches!(self.shape(*part), Shape::Hole | Shape::Name | Shape::Member | Shape::Call);
        let (mut parts, mut start) = (Vec::new(), content.start);
        for hole in node.children().filter(is_hole) {
            // PHP's braces are outside the node.
            let before = Span { start, end: hole.start() }.of(self.text);
            let braces = u32::from(self.shape(hole) != Shape::Hole && before.ends_with('{'));
            parts.extend([self.piece(Span { start, end: hole.start() - braces }), self.term(hole)]);
            start = hole.end() + braces;
        }
        if parts.is_empty() {
            return Form::Text(content.of(self.text));
        }
        parts.push(self.piece(Span { start, end: content.end }));
        Form::Joined(parts)
    }

    fn piece(self, span: Span) -> Term<'t> {
        Term { span, form: Form::Text(span.of(self.text)) }
    }

    fn content(self, span: Span) -> Span {
        let text = span.of(self.text);
        let (before, after) = match text.bytes().take(MAX_PREFIX + 1).position(|byte| QUOTES.contains(&byte.into())) {
            Some(at) => {
                let is_triple = text.len() >= at + 6 && text.as_bytes()[at..at + 3] == [text.as_bytes()[at]; 3];
                let quotes = if is_triple { 3 } else { 1 };
                (at + quotes, quotes + text[..at].matches('#').count())
            }
            None => (usize::from(text.starts_with(':')), 0),
        };
        let start = span.start + before as u32;
        Span { start, end: span.end.saturating_sub(after as u32).max(start) }
    }
}
