//! Works out strings, as far as they are written down.

use snapdex_model::wiring::{Form, Pattern, Piece, Term, Text, Topic};

use super::{Reader, pointer_to};

const MAX_DEPTH: usize = 6;
const MAX_PIECES: usize = 32;
/// A longer constant is no part of a URL.
const MAX_CONSTANT_BYTES: usize = 200;
/// A constant may be a part of a URL if it starts with `/`, or if it or its class is called something like this.
const URL_WORDS: [&str; 8] = ["api", "base", "endpoint", "path", "prefix", "route", "uri", "url"];

pub(super) fn literal(text: &str) -> Text {
    if text.is_empty() { Vec::new() } else { vec![Piece::Literal(text.into())] }
}

/// All of a text, if it is all known.
pub(super) fn known(text: &[Piece]) -> Option<String> {
    text.iter().map(|piece| if let Piece::Literal(text) = piece { Some(text.as_str()) } else { None }).collect()
}

/// The first of its known parts.
pub(super) fn first_literal(text: &[Piece]) -> Option<&str> {
    text.iter().find_map(|piece| if let Piece::Literal(text) = piece { Some(text.as_str()) } else { None })
}

/// `template` with `text` in the place of its `$`.
pub(super) fn written_as(template: &str, text: Text) -> Text {
    match template.split_once('$') {
        Some((before, after)) => [literal(before), text, literal(after)].concat(),
        None => literal(template),
    }
}

pub(super) fn names_url(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    URL_WORDS.iter().any(|word| name.contains(word))
}

/// The text of a format string, in which each placeholder is unknown.
fn formatted(format: &str) -> Text {
    let (mut text, mut rest) = (Vec::new(), format);
    while let Some(start) = rest.find(['{', '%']) {
        let end = match &rest[start..] {
            brace if brace.starts_with('{') => brace.find('}'),
            named if named.starts_with("%(") => named.find(')').map(|end| end + 1),
            percent => percent.find(|letter: char| letter.is_ascii_alphabetic()),
        };
        let Some(after) = end.and_then(|end| rest.get(start + end + 1..)) else { break };
        text.extend(literal(&rest[..start]));
        text.push(Piece::Unknown);
        rest = after;
    }
    text.extend(literal(rest));
    text
}

impl<'a> Reader<'a> {
    pub(super) fn text(&self, term: &'a Term<'a>) -> Text {
        let mut text = Vec::new();
        self.add_text(term, MAX_DEPTH, &mut text);
        text
    }

    pub(super) fn known_text(&self, term: &'a Term<'a>) -> Option<String> {
        known(&self.text(term))
    }

    fn add_text(&self, term: &'a Term<'a>, depth: usize, text: &mut Text) {
        let term = self.followed(term);
        let pieces = match &term.form {
            _ if depth == 0 || text.len() > MAX_PIECES => None,
            Form::Text(written) => Some(literal(written)),
            Form::Joined(parts) => return parts.iter().for_each(|part| self.add_text(part, depth - 1, text)),
            Form::Name(name) if self.variables.is_optional(name) => Some(vec![Piece::Optional]),
            Form::Name(name) if self.variables.has(name) => None,
            Form::Name(_) | Form::Member(_) => Some(vec![Piece::Constant(pointer_to(term))]),
            Form::Call(callee, arguments)
                if matches!(callee.last_name(), "format" | "formatted" | "Format" | "Sprintf") =>
            {
                let mut formats = callee.receiver().into_iter().chain(arguments.first());
                formats.find_map(|format| self.followed(format).text()).map(formatted)
            }
            Form::Call(callee, arguments) if callee.last_name() == "nameof" => {
                arguments.first().map(|name| literal(name.last_name()))
            }
            _ => None,
        };
        match pieces {
            Some(pieces) => text.extend(pieces),
            None if text.last() == Some(&Piece::Unknown) => {}
            None => text.push(Piece::Unknown),
        }
    }

    /// The patterns that an argument gives: several if it is a list, and none if it is a function.
    pub(super) fn patterns(&self, term: &'a Term<'a>, is_regex: bool) -> Vec<Pattern> {
        let items = self.followed(term).items().iter().filter(|item| item.function().is_none());
        let pattern = |item: &'a Term<'a>| match self.followed(item).form {
            Form::Regex(regex) => Pattern { text: literal(regex), is_regex: true },
            _ => Pattern { text: self.text(item), is_regex },
        };
        items.map(pattern).collect()
    }

    /// Lets other files read a constant that may be a prefix or a URL.
    pub(super) fn note_constant(&mut self, target: &'a Term<'a>, value: &'a Term<'a>) {
        if !matches!(value.form, Form::Text(_) | Form::Joined(_)) || self.variables.choices > 0 {
            return;
        }
        let Some(text) = self.known_text(value) else { return };
        let is_plain = text.len() <= MAX_CONSTANT_BYTES && !text.contains(char::is_whitespace);
        if is_plain && (text.starts_with('/') || names_url(target.last_name()) || names_url(self.class.name)) {
            self.out.provided.push((Topic::Text, text.into(), Some(pointer_to(target))));
        }
    }
}
