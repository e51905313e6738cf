//! Rewrites the Kotlin that its grammar misreads, which as a rule costs a whole class.
//!
//! The walker takes names and modifiers from the original, so a word may be spelled otherwise here.

use snapdex_model::Span;

use super::tokens::{self, Token};
use crate::prepared::Prepared;

/// The words that are modifiers only before another word, and names anywhere else.
const MODIFIERS: [&str; 26] = [
    "abstract",
    "actual",
    "annotation",
    "companion",
    "const",
    "crossinline",
    "data",
    "enum",
    "expect",
    "external",
    "final",
    "infix",
    "inline",
    "inner",
    "internal",
    "lateinit",
    "open",
    "operator",
    "override",
    "private",
    "protected",
    "public",
    "sealed",
    "suspend",
    "tailrec",
    "value",
];
/// How many tokens ahead the end of a group or of a header is looked for.
const MAX_AHEAD: usize = 512;

#[derive(Clone, Copy, Default)]
struct Edit {
    /// What is put before the token, and stands for its first byte.
    before: &'static str,
    /// What the token becomes.
    text: Option<&'static str>,
    /// Whether the token is made to start a line, or not to.
    starts_line: Option<bool>,
}

/// An open bracket.
#[derive(Clone, Copy, Default)]
struct Level {
    holds_members: bool,
    /// Whether the next brace opens a class's body, as it does after `class` or among the entries of an enum.
    awaits_body: bool,
    is_enum: bool,
}

struct Code<'t> {
    tokens: Vec<Token<'t>>,
    edits: Vec<Edit>,
}

pub(super) fn prepare(text: &str) -> Prepared {
    let (tokens, comments) = tokens::split(text);
    let mut code = Code { edits: vec![Edit::default(); tokens.len()], tokens };
    code.bodies();
    let mut modifiers_end = 0;
    for at in 0..code.tokens.len() {
        match code.word(at) {
            "@" if at >= modifiers_end => modifiers_end = code.annotations(at),
            "class" if code.word(at.wrapping_sub(1)) != "::" => code.class_header(at),
            _ => code.respell(at),
        }
    }
    let mut prepared = Prepared::for_text(text);
    code.write(text, &mut prepared);
    // It is a keyword to the grammar, in a string's template too.
    prepared.text = prepared.text.replace("dynamic", "Dynamic");
    prepared.comments = comments;
    prepared
}

impl<'t> Code<'t> {
    fn token(&self, at: usize) -> Token<'t> {
        self.tokens.get(at).copied().unwrap_or_default()
    }

    fn word(&self, at: usize) -> &'t str {
        self.token(at).text
    }

    /// The position after the group that `open` starts at `at`; `at` if there is none.
    fn after(&self, at: usize, open: &str, close: &str) -> usize {
        let mut depth = 0;
        let end = (at..at + MAX_AHEAD).position(|at| {
            depth += i32::from(self.word(at) == open) - i32::from(self.word(at) == close);
            depth <= 0
        });
        end.filter(|&end| end > 0).map_or(at, |end| at + end + 1)
    }

    /// The position after `a.b<C>(d)`.
    fn after_path(&self, mut at: usize) -> usize {
        while self.token(at).is_word() && matches!(self.word(at + 1), "." | ":") {
            at += 2;
        }
        at = self.after(at + 1, "<", ">");
        if self.token(at).starts_line { at } else { self.after(at, "(", ")") }
    }

    fn after_modifiers(&self, mut at: usize) -> usize {
        loop {
            at = match self.word(at) {
                "@" => self.after_path(at + 1),
                word if MODIFIERS.contains(&word) => at + 1,
                _ => return at,
            };
        }
    }

    fn drop(&mut self, range: std::ops::Range<usize>) {
        self.edits.iter_mut().take(range.end).skip(range.start).for_each(|edit| edit.text = Some(""));
    }

    /// The grammar wants a line break after a class's last member, and takes the body after `by value` for a lambda.
    fn bodies(&mut self) {
        let (mut outer, mut level) = (Vec::new(), Level::default());
        for at in 0..self.tokens.len() {
            match self.word(at) {
                "class" | "interface" | "object" if self.word(at.wrapping_sub(1)) != "::" => {
                    (level.awaits_body, level.is_enum) = (true, self.word(at.wrapping_sub(1)) == "enum");
                }
                "fun" | "val" | "var" | "init" | ";" => level.awaits_body = false,
                "by" if level.awaits_body && self.word(self.after_path(at + 1)) == "{" => {
                    self.edits[at].text = Some(",")
                }
                "(" | "[" => outer.push(std::mem::take(&mut level)),
                "{" => {
                    let inner = Level {
                        holds_members: level.awaits_body,
                        awaits_body: level.awaits_body && level.is_enum,
                        is_enum: false,
                    };
                    let is_entry = level.holds_members && matches!(self.word(self.after(at, "{", "}")), "," | ";");
                    outer.push(Level { awaits_body: level.awaits_body && is_entry, ..level });
                    level = inner;
                }
                ")" | "]" | "}" => {
                    self.edits[at].starts_line = level.holds_members.then_some(true);
                    level = outer.pop().unwrap_or_default();
                }
                _ => {}
            }
        }
    }

    /// A declaration that starts with an annotation may be read as an expression, unless a modifier comes first.
    fn annotations(&mut self, at: usize) -> usize {
        let end = self.after_modifiers(at);
        let is_named = self.token(end + 1).is_word() || self.word(end + 1) == "<";
        match self.word(end) {
            _ if !self.token(at).starts_line => {}
            _ if self.word(at + 1) == "file" => {
                let next = self.after_path(at + 1);
                self.edits.iter_mut().skip(next).take(1).for_each(|edit| edit.starts_line = Some(true));
                return next;
            }
            "class" | "interface" | "object" | "fun" | "typealias" if is_named => self.edits[at].before = "public ",
            "get" | "set" if self.is_accessor(end) => self.drop(at..end),
            _ => {}
        }
        end
    }

    /// Puts a primary constructor on the line of its class.
    fn class_header(&mut self, keyword: usize) {
        let start = self.after(keyword + 2, "<", ">");
        let end = self.after_modifiers(start);
        if self.word(end) == "constructor" || (end == start && self.word(end) == "(") {
            self.edits[start..=end].iter_mut().for_each(|edit| edit.starts_line = Some(false));
        }
    }

    fn is_accessor(&self, at: usize) -> bool {
        let end = self.after(at + 1, "(", ")");
        let is_bare = end == at + 1 && (self.token(end).starts_line || matches!(self.word(end), ";" | "}" | ""));
        let takes_one = (at + 2..end).all(|at| self.word(at) != "," || at + 2 == end);
        let fits = if self.word(at) == "get" { end == at + 3 } else { end > at + 3 && takes_one };
        is_bare || (fits && matches!(self.word(end), "=" | "{" | ":"))
    }

    fn respell(&mut self, at: usize) {
        let (word, next) = (self.word(at), self.token(at + 1));
        let is_name = match word {
            "get" | "set" => self.token(at).starts_line && !self.is_accessor(at),
            "suspend" if next.text == "(" => !matches!(self.word(self.after(at + 1, "(", ")")), "->" | "."),
            _ if MODIFIERS.contains(&word) => !next.is_word() && next.text != "@",
            // The scanner takes `in1` for `in`.
            _ => {
                word.len() > 2
                    && ["in", "as"].iter().any(|start| word.starts_with(start))
                    && !word.as_bytes()[2].is_ascii_alphabetic()
            }
        };
        match word {
            _ if self.edits[at].text.is_some() => {}
            _ if is_name => self.edits[at].text = Some("xx"),
            "annotation" if next.text == "class" => self.edits[at].text = Some("open"),
            // The guard of a branch of `when` becomes one more of its conditions.
            "if" if next.text != "(" && !self.token(at).starts_line => self.edits[at].text = Some(","),
            "$" => self.drop(at..at + 1),
            "?" if next.text == "::" => self.drop(at..at + 1),
            "context" if self.token(at).starts_line && next.text == "(" && self.word(at + 3) == ":" => {
                self.drop(at..self.after(at + 1, "(", ")"));
            }
            _ => {}
        }
    }

    fn write(&self, source: &str, prepared: &mut Prepared) {
        let mut previous_end = 0u32;
        for (token, edit) in std::iter::zip(&self.tokens, &self.edits) {
            let Span { start, end } = token.span;
            if edit.starts_line.unwrap_or(token.starts_line) {
                prepared.push("\n", previous_end.saturating_sub(1));
            } else if start > previous_end {
                prepared.push(" ", previous_end.saturating_sub(1));
            }
            prepared.push(edit.before, start);
            match edit.text.and_then(|text| text.split_at_checked(1)) {
                Some((first, rest)) => {
                    [(first, start), (rest, end - 1)].into_iter().for_each(|(text, origin)| prepared.push(text, origin))
                }
                None if edit.text.is_none() => prepared.copy(source, token.span),
                None => {}
            }
            previous_end = end;
        }
        prepared.push("\n", previous_end.saturating_sub(1));
    }
}
