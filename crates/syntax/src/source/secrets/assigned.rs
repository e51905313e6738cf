//! Secrets that are known by a name before them, such as `api_key`.

use std::ops::Range;

use super::bytes::{
    REACH, ends_with_any, has_any, is_among, is_blank, is_in_word, is_quote, lines_from, run_end, run_start,
    skip_blanks, tail,
};
use super::files::Kind;
use super::names::{Meaning, Name};
use super::syntax::{after_marks, after_name, after_operator, bare, element_text, literal, whole};
use super::{pairs, shape};

/// The labels of arguments that may hold the value of the name before them.
const VALUE_LABELS: &[&str] = &["default", "value", "fallback", "content"];
/// More words than this in a row are a sentence, and not `or`, `new` or a type.
const MOST_WORD_GAPS: usize = 3;

/// How closely a value is bound to the name.
#[derive(Clone, Copy, PartialEq)]
enum Bond {
    /// It is assigned to it.
    Assigned,
    /// It follows it, as an argument or a fallback does.
    Near,
}

/// One name in a text.
pub(super) struct Place<'a> {
    pub text: &'a [u8],
    pub kind: Kind,
    pub name: Name,
}

impl Place<'_> {
    /// The secrets that belong to the name.
    pub fn secrets(&self) -> Vec<Range<usize>> {
        let (text, name) = (self.text, &self.name.range);
        let end = after_name(text, name.end);
        let assigned = after_operator(text, end);
        let mut found = Vec::new();
        let mut offer = |range: Range<usize>, bond| {
            found.extend(self.is_secret(&text[range.clone()], bond).then(|| whole(text, range)));
        };
        let is_tag = matches!(self.preceding(), Some(b'<' | b':'));
        let tag_end = if is_tag { run_end(text, name.end, |byte| !b"<>/\n".contains(&byte)) } else { name.end };
        if let Some(value) = element_text(text, tag_end).filter(|_| self.preceding() != Some(b'/')) {
            offer(value, Bond::Assigned);
        }
        let paired = pairs::value_beside(text, name).or_else(|| pairs::value_within(text, assigned?));
        if let Some(value) = paired.clone()
            && (is_quote(text[value.start - 1]) || !shape::is_expression(&text[value.clone()]))
        {
            offer(value, Bond::Assigned);
        }
        let (assigned, mut rest) = (assigned.map(|start| after_marks(text, start)), assigned.unwrap_or(end));
        if let Some(quoted) = assigned.and_then(|start| literal(text, start)) {
            // A template's expression may have a fallback.
            rest = if text[quoted.inside.clone()].starts_with(b"{{") { quoted.inside.start } else { quoted.end };
            offer(quoted.inside, Bond::Assigned);
        } else if let Some((value, bond)) = self.unquoted(assigned) {
            offer(value, bond);
        }
        let is_constant = self.preceding() == Some(b'(') && self.is_variable();
        // The last word of a sentence in quotes is no argument.
        let is_quoted = end > name.end && !text[..name.start].ends_with(b" ");
        let is_argument = is_quoted || is_constant || text[..name.start].ends_with(b" :");
        self.literals_from(rest, assigned.is_none() && is_argument, |value| offer(value, Bond::Near));
        let option_end = text[name.clone()].starts_with(b"--").then_some(end);
        let above_block = paired.map(|value| value.start).or(assigned).or(option_end);
        found.extend(above_block.map(|start| self.block(start)).unwrap_or_default());
        found
    }

    fn is_secret(&self, value: &[u8], bond: Bond) -> bool {
        let is_chosen = || match bond {
            Bond::Assigned => shape::is_password(value),
            Bond::Near => value.len() >= 8 && shape::is_password(value),
        };
        let is_plain = || bond == Bond::Assigned && self.is_plain_password(value);
        let fits = match (self.name.meaning, bond) {
            (Meaning::Password, _) => is_chosen() || is_plain(),
            (Meaning::Chosen, _) => is_chosen() || (self.is_variable() && is_plain()),
            (Meaning::Key | Meaning::Login, Bond::Assigned) => {
                shape::is_key(value)
                    || (self.is_variable() && has_any(&self.text[self.name.range.clone()], &["secret"]) && is_plain())
            }
            (Meaning::Key, Bond::Near) => value.len() >= 16 && shape::is_key(value),
            (Meaning::Login, Bond::Near) => shape::is_key(value) && !value.iter().any(|byte| b".:(".contains(byte)),
            (Meaning::Hint, _) => self.is_hinted_key(value),
        };
        // In a pattern or a format, a backslash comes before a letter.
        let has_escape = || value.windows(2).any(|pair| pair[0] == b'\\' && b"bdnrstwx.".contains(&pair[1]));
        let is_name = || bond == Bond::Near && shape::is_plain_name(value);
        fits && !is_name() && !shape::is_harmless(value) && !has_escape()
    }

    /// Whether a value of letters alone is a password here. Elsewhere it is the name of a field, a screen or a class.
    fn is_plain_password(&self, value: &[u8]) -> bool {
        let is_about_secrets = has_any(value, &["pass", "pwd", "secret"]);
        let fits = match self.kind {
            Kind::Settings => self.is_variable() || !is_about_secrets,
            Kind::Prose if self.is_variable() => true,
            Kind::Prose | Kind::Code => {
                value.len() >= 20 && !value.iter().any(u8::is_ascii_uppercase) && !has_any(value, &["pass"])
            }
        };
        fits && shape::is_plain_password(value)
    }

    /// A mere `key` is often a UUID, or the hash of something.
    fn is_hinted_key(&self, value: &[u8]) -> bool {
        let name = &self.text[self.name.range.clone()];
        let is_id = || name.len() <= "keys".len() && value.len() == 36 && value[8] == b'-';
        let encoded = value.split(|&byte| byte == b'%').max_by_key(|part| part.len()).unwrap_or_default();
        shape::is_random(value, 20) && !is_id()
            || (name == b"sig" && value.len() >= 32 && shape::is_random(encoded, 12))
    }

    /// The value that follows with no quotes, after an operator or else after a space.
    fn unquoted(&self, assigned: Option<usize>) -> Option<(Range<usize>, Bond)> {
        let (text, name) = (self.text, &self.name.range);
        let start = assigned.or(Some(skip_blanks(text, name.end)).filter(|&start| start > name.end))?;
        let is_default = text[..name.start].ends_with(b"${");
        let start = start + usize::from(is_default && text.get(start) == Some(&b'-'));
        let stops: &[u8] = match self.preceding() {
            _ if is_default => b"}",
            Some(b'?' | b'&') => b"&#<)",
            _ if self.starts_line() => b"",
            _ => b";<",
        };
        let range = bare(text, start, stops);
        let value = &text[range.clone()];
        // `NAME=value`, an option, or a part of an address or a connection string.
        let next = skip_blanks(text, range.end);
        let is_among_pairs = next > range.end && text.get(run_end(text, next, is_in_word)) == Some(&b'=');
        let is_setting = is_default
            || (start == name.end + 1 && text[name.end] == b'=' && (self.is_variable() || is_among_pairs))
            || (start == name.end + 1 && self.preceding().is_some_and(|byte| b";?&".contains(&byte)))
            || text[name.clone()].starts_with(b"--");
        let is_value = match self.kind {
            Kind::Code if !is_setting => shape::is_random(value, 16) && !value[1..value.len() - 2].contains(&b'='),
            Kind::Settings if assigned.is_some() && !shape::is_words(value) => true,
            _ => !shape::is_expression(value) && (assigned.is_some() || !value.starts_with(b"-")),
        };
        // A plain word with more after it begins a sentence.
        let is_alone = || !text.get(next).is_some_and(|&byte| byte.is_ascii_alphabetic() || byte == b'$');
        let bond = if assigned.is_some() && (is_setting || is_alone()) { Bond::Assigned } else { Bond::Near };
        is_value.then_some((range, bond))
    }

    /// The string literals in the rest of the expression. If the name `is_argument`, so is the rest of its list.
    fn literals_from(&self, start: usize, is_argument: bool, mut each: impl FnMut(Range<usize>)) {
        let text = self.text;
        let (mut at, mut depth, mut gaps) = (start, 0, 0);
        while at < text.len().min(start + REACH) {
            let previous = || text[..run_start(text, at, is_blank)].last().copied().unwrap_or_default();
            match text[at] {
                byte if is_quote(byte) || byte == b'\\' => {
                    if let Some(quoted) = literal(text, at) {
                        each(quoted.inside);
                        at = quoted.end;
                        continue;
                    } else if !tail(text, at).starts_with(b"\\\n") {
                        return;
                    }
                }
                b'\n' if at == start && !b"=:>".contains(&previous()) => return,
                b',' if is_argument && at == start => depth += 1,
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' => depth = 0.max(depth - 1),
                b',' if depth == 0 => return,
                b'\n' if depth == 0 && at > start && !b"=|?+\\".contains(&previous()) => return,
                b';' | b'<' => return,
                b'#' if is_blank(text[at - 1]) => return,
                b'=' | b':' if self.labels_another(at, depth > 0 || is_argument) => return,
                b' ' if is_in_word(text[at - 1]) && text.get(at + 1).is_some_and(|&next| is_in_word(next)) => {
                    gaps += 1;
                    if gaps > MOST_WORD_GAPS {
                        return;
                    }
                }
                _ => {}
            }
            at += 1;
        }
    }

    /// Whether the `=` or `:` at this place gives a value to some other name.
    fn labels_another(&self, at: usize, is_in_call: bool) -> bool {
        let text = self.text;
        let end = run_start(text, at, |byte| is_blank(byte) || is_quote(byte));
        let is_path = text[at] == b':' && (text[at - 1] == b':' || text.get(at + 1) == Some(&b':'));
        let is_choice = text[at] == b':' && is_blank(text[at - 1]) && text.get(at + 1) != Some(&b'=');
        let is_default = text[end - 1] == b'?' || (is_in_call && ends_with_any(&text[..end], VALUE_LABELS));
        !is_path && !is_choice && !is_default
    }

    /// The lines below `name:` or `name: |`, each of one word: a list of keys, or one that is wrapped.
    fn block(&self, start: usize) -> Vec<Range<usize>> {
        let text = self.text;
        let end = run_end(text, start, |byte| b"|>-+".contains(&byte));
        let mut found: Vec<Range<usize>> = Vec::new();
        if self.kind == Kind::Code || text.get(end) != Some(&b'\n') {
            return found;
        }
        for (indent, line) in lines_from(text, end + 1) {
            let is_item = text[line.clone()].starts_with(b"- ");
            let start = if is_item { line.start + 2 } else { line.start };
            let value = literal(text, start).map_or(start..line.end, |quoted| quoted.inside);
            let word = &text[value.clone()];
            let is_one_word = !word.is_empty() && !word.iter().any(|&byte| byte == b' ' || byte == b':');
            let is_wrapped = !is_item && !found.is_empty();
            if (indent == 0 && !is_item)
                || !is_one_word
                || !(is_wrapped || self.is_secret(&word[..word.len().min(REACH)], Bond::Near))
            {
                break;
            }
            found.push(whole(text, value));
        }
        found
    }

    fn preceding(&self) -> Option<u8> {
        self.text[..run_start(self.text, self.name.range.start, is_blank)].last().copied()
    }

    /// Whether only indentation, a list's dash or a word such as `export` comes before the name.
    fn starts_line(&self) -> bool {
        let start = run_start(self.text, self.name.range.start, |byte| byte != b'\n');
        is_among(self.text[start..self.name.range.start].trim_ascii(), &["", "-", "#", "export", "env"])
    }

    /// Whether the name is written as that of an environment variable.
    fn is_variable(&self) -> bool {
        !self.text[self.name.range.clone()].iter().any(u8::is_ascii_lowercase)
    }
}
