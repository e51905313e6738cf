//! Astro, as TypeScript: its front matter, the expressions in its markup, and its scripts.

use snapdex_model::Span;

use super::MAX_DEPTH;
use super::holes::{comment_length, letter_length, string_length};
use super::html::{is_void, tag_name};
use crate::prepared::Prepared;

struct Reader<'t> {
    text: &'t str,
    at: usize,
    depth: usize,
    code: Prepared,
}

/// Markup becomes a list of the expressions in it, so that it may stand wherever a value does.
pub(in crate::languages) fn code(text: &str) -> Prepared {
    let mut reader = Reader { text, at: 0, depth: 0, code: Prepared::default() };
    if let Some(script) = text.trim_start().strip_prefix("---") {
        reader.at = text.len() - script.len();
        match script.find("\n---") {
            Some(length) => reader.copy(length + 1),
            None => reader.code.errors.push(0),
        }
        reader.code.hidden.push(Span::from(0..reader.at));
    }
    while reader.at < text.len() {
        reader.markup(";(", ");");
    }
    reader.code.hidden.sort_by_key(|hole| hole.start);
    reader.code
}

impl<'t> Reader<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn copy(&mut self, length: usize) {
        self.code.copy(self.text, Span::from(self.at..self.at + length));
        self.at += length;
    }

    fn push(&mut self, code: &str) {
        self.code.push(code, self.at.min(self.text.len() - 1) as u32);
    }

    fn skip_past(&mut self, end: &str) {
        self.at += self.rest().find(end).map_or(self.rest().len(), |length| length + end.len());
    }

    /// Reads a character, a tag or an expression, and says by how many the open elements change.
    fn markup(&mut self, before: &str, after: &str) -> isize {
        match self.rest().as_bytes() {
            [b'{', ..] => self.expression(before, after),
            [b'<', b'!', b'-', ..] => self.skip_past("-->"),
            [b'<', b'/', ..] => {
                self.skip_past(">");
                return -1;
            }
            [b'<', next, ..] if next.is_ascii_alphabetic() || *next == b'>' => return self.tag(before, after).into(),
            _ => self.at += letter_length(self.rest()),
        }
        0
    }

    /// Reads an opening tag, and says whether content follows it.
    fn tag(&mut self, before: &str, after: &str) -> bool {
        let (start, name) = (self.at, tag_name(&self.rest()[1..]));
        while !self.rest().is_empty() && !self.rest().starts_with('>') {
            match self.rest().as_bytes()[0] {
                b'{' => self.expression(before, after),
                b'"' | b'\'' => {
                    self.at += 1;
                    self.skip_past(&self.text[self.at - 1..self.at]);
                }
                _ => self.at += letter_length(self.rest()),
            }
        }
        let tag = &self.text[start..self.at];
        self.skip_past(">");
        let has_content = !is_void(name) && !tag.ends_with('/');
        if has_content && (matches!(name, "script" | "style") || tag.contains(" is:raw")) {
            let length = self.rest().find(&format!("</{name}")).unwrap_or(self.rest().len());
            if name == "script" && self.depth == 0 && !tag.contains("type=") {
                self.push(";");
                self.copy(length);
                self.push("\n");
            } else {
                self.at += length;
            }
        }
        has_content
    }

    /// Reads the code between a brace and its partner. It is put in a list, where it may also be empty or a spread.
    fn expression(&mut self, before: &str, after: &str) {
        let start = self.at;
        self.push(before);
        self.push("[");
        self.at += 1;
        self.depth += 1;
        let mut braces = 0;
        loop {
            let rest = self.rest();
            match rest.as_bytes() {
                _ if rest.is_empty() || self.depth > MAX_DEPTH => {
                    self.code.errors.push(start as u32);
                    self.at = self.text.len();
                    break;
                }
                [b'}', ..] if braces == 0 => {
                    self.at += 1;
                    break;
                }
                [b'<', next, ..] if (next.is_ascii_alphabetic() || *next == b'>') && self.expects_value() => {
                    self.elements();
                }
                [first, ..] => {
                    braces += i32::from(*first == b'{') - i32::from(*first == b'}');
                    self.copy(comment_length(rest).or_else(|| string_length(rest)).unwrap_or(letter_length(rest)));
                }
                [] => {}
            }
        }
        self.depth -= 1;
        self.push("\n]");
        self.push(after);
        if !self.text[start..self.at].contains('<') {
            self.code.hidden.push(Span::from(start..self.at));
        }
    }

    fn expects_value(&self) -> bool {
        let before = self.code.text.trim_end();
        before.ends_with(['(', '[', '?', ':', '&', '|', ',', '='])
            || before.ends_with("=>")
            || before.ends_with("return")
    }

    /// Reads the elements that stand one after another in an expression.
    fn elements(&mut self) {
        self.push("[");
        let mut open = 0;
        loop {
            open += self.markup("", ",");
            let is_followed = || self.rest().trim_start().starts_with(['<', '{']);
            if self.rest().is_empty() || open < 0 || open == 0 && !is_followed() {
                break;
            }
        }
        self.push("]");
    }
}
