//! Razor, as C#: its directives, and then one class that holds its members and, in a last method, its statements.
//!
//! An expression is written after `throw`, since C# takes few of them as statements.

use snapdex_model::Span;

use super::MAX_DEPTH;
use super::holes::{bracketed_length, comment_length, is_word, letter_length, string_length, word};
use super::html::{is_void, tag_name};
use crate::marks::span_in;
use crate::prepared::Prepared;

/// The directives that take the rest of their line, and hold no code that runs.
const PLAIN_DIRECTIVES: &str = "addTagHelper attribute implements layout namespace page preservewhitespace \
    removeTagHelper rendermode section tagHelperPrefix typeparam";
const STATEMENTS: [&str; 9] = ["if", "for", "foreach", "while", "switch", "lock", "try", "do", "using"];
/// The attributes that name a member of the model.
const MODEL_ATTRIBUTES: [&str; 2] = ["asp-for", "asp-validation-for"];

/// A part of the file, with what the C# has before and after it.
type Piece = (&'static str, Span, &'static str);

#[derive(Default)]
struct Reader<'t> {
    text: &'t str,
    at: usize,
    depth: usize,
    /// The word `model` in its directive, which names the variable that holds the model.
    model: Option<Span>,
    base: Option<Span>,
    usings: Vec<Piece>,
    variables: Vec<Piece>,
    members: Vec<Piece>,
    statements: Vec<Piece>,
    code: Prepared,
}

pub(in crate::languages) fn code(text: &str) -> Prepared {
    let mut reader = Reader { text, ..Reader::default() };
    while reader.at < text.len() {
        reader.markup();
    }
    let Reader { base, usings, variables, members, statements, mut code, .. } = reader;
    let add = |code: &mut Prepared, pieces: Vec<Piece>| {
        pieces.into_iter().for_each(|(before, span, after)| code.wrap(text, before, span, after));
    };
    if let Some(last) = text.len().checked_sub(1) {
        add(&mut code, [usings, variables].concat());
        code.push("class P", 0);
        add(&mut code, Vec::from_iter(base.map(|base| (":", base, ""))));
        // Each body must start after its name.
        code.push("{", last.min(1) as u32);
        add(&mut code, members);
        code.push("\nasync void M", 0);
        code.push("(){", last.min(1) as u32);
        add(&mut code, statements);
        code.push("\n}}", last as u32);
    }
    code.hidden.sort_by_key(|hole| hole.start);
    code.errors.sort_unstable();
    code
}

impl<'t> Reader<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn take(&mut self, length: usize) -> Span {
        let start = self.at;
        self.at = self.text.len().min(start + length);
        Span::from(start..self.at)
    }

    /// Takes code that is not markup.
    fn hide(&mut self, length: usize) -> Span {
        let span = self.take(length);
        self.code.hidden.push(span);
        span
    }

    fn give_up(&mut self) {
        self.code.errors.push(self.at.min(self.text.len() - 1) as u32);
        self.at = self.text.len();
    }

    /// Reads one character of text, or the tag or the code that starts there.
    fn markup(&mut self) {
        match self.rest().as_bytes() {
            [b'<', first, ..] if first.is_ascii_alphabetic() => _ = self.tag(),
            _ => self.text_or_code(),
        }
    }

    fn text_or_code(&mut self) {
        let is_address = || self.text[..self.at].ends_with(char::is_alphanumeric);
        match self.rest().as_bytes() {
            [b'@', b'@', ..] => self.at += 2,
            [b'@', b'*', ..] => self.comment(),
            [b'@', next, ..] if *next == b'(' || !is_address() => self.transition(),
            _ => self.at += letter_length(self.rest()),
        }
    }

    fn comment(&mut self) {
        let Some(length) = self.rest()[2..].find("*@") else { return self.give_up() };
        let comment = self.take(length + 4);
        self.code.leave_out(comment);
    }

    /// Reads an opening tag, and gives its name if content follows it.
    fn tag(&mut self) -> Option<&'t str> {
        let name = tag_name(&self.rest()[1..]);
        self.at += 1 + name.len();
        while !self.rest().is_empty() && !self.rest().starts_with('>') {
            let is_directive = self.rest().starts_with('@');
            let key = tag_name(&self.rest()[usize::from(is_directive)..]);
            let length = usize::from(is_directive) + key.len();
            match self.rest().as_bytes()[length..] {
                [b'=', quote @ (b'"' | b'\''), ..] => {
                    self.at += length + 2;
                    self.attribute(key, is_directive && !key.contains(':'), quote.into());
                }
                _ if is_directive && !key.contains(':') || length == 0 => self.text_or_code(),
                _ => self.at += length,
            }
        }
        let is_empty = is_void(name) || self.text[..self.at].ends_with('/');
        self.take(1);
        if matches!(name, "script" | "style") && !is_empty {
            while !self.rest().is_empty() && !self.is_at_end_of(name) {
                self.text_or_code();
            }
        }
        (!is_empty).then_some(name)
    }

    fn attribute(&mut self, key: &str, is_code: bool, quote: char) {
        let plain = self.rest().split(quote).next().filter(|value| !value.is_empty() && !value.contains('@'));
        match (plain.map(|value| span_in(self.text, value)), self.model) {
            (Some(value), _) if is_code => self.statements.push(("throw ", value, ";")),
            (Some(value), Some(model)) if MODEL_ATTRIBUTES.contains(&key) => {
                self.statements.extend([("throw ", model, "."), ("", value, ";")]);
            }
            _ => {}
        }
        while !self.rest().is_empty() && !self.rest().starts_with(quote) {
            self.text_or_code();
        }
        self.take(1);
    }

    fn is_at_end_of(&self, element: &str) -> bool {
        self.rest().strip_prefix("</").is_some_and(|rest| tag_name(rest) == element)
    }

    /// Reads an element that stands among statements.
    fn element(&mut self) {
        let Some(name) = self.tag() else { return };
        let mut open = 1;
        while open > 0 {
            if self.rest().is_empty() {
                return self.give_up();
            } else if self.is_at_end_of(name) {
                open -= 1;
                self.take(self.rest().find('>').map_or(2, |end| end + 1));
            } else if self.rest().strip_prefix('<').is_some_and(|rest| tag_name(rest) == name) {
                open += usize::from(self.tag().is_some());
            } else {
                self.markup();
            }
        }
    }

    /// Reads what an `@` starts.
    fn transition(&mut self) {
        self.hide(1);
        let (rest, name) = (self.rest(), word(self.rest()));
        let after = rest[name.len()..].trim_start();
        let starts_line =
            self.text[..self.at - 1].trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|it| it == '\n');
        match name {
            "" if rest.starts_with('{') => self.block(),
            "code" | "functions" if after.starts_with('{') => {
                self.hide(rest.len() - after.len());
                let outer = std::mem::take(&mut self.statements);
                self.block();
                self.members.append(&mut std::mem::replace(&mut self.statements, outer));
            }
            _ if STATEMENTS.contains(&name) && after.starts_with(['(', '{']) => self.statement(name),
            _ if starts_line && rest[name.len()..].starts_with([' ', '\n']) && self.directive(name) => {}
            _ => self.expression(),
        }
    }

    /// Reads a directive, if `name` is that of one.
    fn directive(&mut self, name: &'t str) -> bool {
        let line = self.rest().lines().next().unwrap_or_default();
        let value = span_in(self.text, line[name.len()..].trim().trim_end_matches(';'));
        match name {
            "using" => self.usings.push(("", Span { start: self.at as u32, ..value }, ";\n")),
            "inject" => self.variables.push(("", value, ";\n")),
            "inherits" => self.base = Some(value),
            "model" => {
                let variable = *self.model.insert(span_in(self.text, name));
                self.variables.extend([("", value, " "), ("", variable, ";\n")]);
            }
            _ if PLAIN_DIRECTIVES.split(' ').any(|plain| plain == name) => {}
            _ => return false,
        }
        self.hide(if name == "section" { line.find('{').unwrap_or(line.len()) } else { line.len() });
        true
    }

    /// Reads `(a + b)`, or `a.b(c)[d]` for as long as it goes on.
    fn expression(&mut self) {
        let rest = self.rest();
        let mut length = if rest.starts_with("await ") { "await ".len() } else { 0 };
        length += word(&rest[length..]).len();
        loop {
            let after = &rest[length..];
            let member = [".", "?.", "!."].iter().find_map(|dot| after.strip_prefix(dot)).filter(|_| length > 0);
            match member.filter(|member| member.starts_with(|first: char| is_word(first) && !first.is_numeric())) {
                Some(member) => length += after.len() - member.len() + word(member).len(),
                None if after.starts_with('(') || after.starts_with('[') && length > 0 => {
                    let Some(bracketed) = bracketed_length(after) else { return self.give_up() };
                    length += bracketed;
                    if rest.starts_with('(') {
                        break;
                    }
                }
                None => break,
            }
        }
        if length > 0 {
            let expression = self.hide(length);
            self.statements.push(("throw ", expression, ";"));
        }
    }

    /// Reads a statement with a block, and the clauses that continue it.
    fn statement(&mut self, keyword: &str) {
        loop {
            let (rest, mut length) = (self.rest(), 0);
            while !rest[length..].starts_with(['{', ';']) {
                let after = &rest[length..];
                let step = if after.starts_with('(') { bracketed_length(after) } else { Some(letter_length(after)) };
                let Some(step) = step.filter(|_| !after.is_empty()) else { return self.give_up() };
                length += step;
            }
            let head = self.hide(length);
            if self.rest().starts_with(';') {
                return self.statements.push(("", head, ";"));
            }
            self.statements.push(("", head, "{"));
            self.block();
            self.statements.push(("}", self.take_nothing(), ""));
            match (keyword, word(self.rest().trim_start())) {
                ("if", "else") | ("try", "catch" | "finally") | ("do", "while") => {}
                _ => return,
            }
        }
    }

    /// The empty span at the last byte that was read.
    fn take_nothing(&self) -> Span {
        Span::from(self.at - 1..self.at - 1)
    }

    /// Reads the code between a brace and its partner, with the markup among its statements.
    fn block(&mut self) {
        if self.depth >= MAX_DEPTH {
            return self.give_up();
        }
        self.depth += 1;
        self.hide(1);
        let (mut length, mut braces, mut starts_statement) = (0, 0, true);
        loop {
            let rest = &self.rest()[length..];
            let first = rest.bytes().next();
            let is_markup = match rest.as_bytes() {
                [b'@', b'*' | b':' | b'<', ..] => true,
                [b'@', next, ..] => starts_statement && !b"\"$".contains(next),
                [b'<', next, ..] => starts_statement && next.is_ascii_alphabetic() || rest.starts_with("<!--"),
                _ => false,
            };
            if is_markup || first.is_none() || first == Some(b'}') && braces == 0 {
                let code = self.hide(std::mem::take(&mut length));
                self.statements.push(("", code, "\n"));
                match first {
                    None => self.give_up(),
                    Some(b'}') => _ = self.hide(1),
                    Some(_) => {
                        self.markup_in_code();
                        continue;
                    }
                }
                break;
            }
            let comment = comment_length(rest);
            length += comment.or_else(|| string_length(rest)).unwrap_or_else(|| letter_length(rest));
            if let Some(first) = first.filter(|first| comment.is_none() && !first.is_ascii_whitespace()) {
                starts_statement = b"{};:)".contains(&first) || self.rest()[..length].ends_with("else");
                braces += i32::from(first == b'{') - i32::from(first == b'}');
            }
        }
        self.depth -= 1;
    }

    fn markup_in_code(&mut self) {
        let here = Span::from(self.at..self.at);
        match self.rest().as_bytes() {
            [b'@', b'*', ..] => self.comment(),
            [b'@', b':', ..] => {
                self.hide(2);
                self.statements.push(("{", here, ""));
                while !self.rest().is_empty() && !self.rest().starts_with('\n') {
                    self.text_or_code();
                }
                self.statements.push(("}", self.take_nothing(), ""));
            }
            [b'<', b'!', ..] => _ = self.take(self.rest().find("-->").map_or(self.rest().len(), |end| end + 3)),
            [b'@', next, ..] if *next != b'<' => self.transition(),
            bytes => {
                // After an `@`, the element is a value: a template to call.
                let is_value = bytes.starts_with(b"@");
                self.at += usize::from(is_value);
                self.statements.push((if is_value { "()=>{" } else { "{" }, here, ""));
                self.element();
                self.statements.push(("}", self.take_nothing(), ""));
            }
        }
    }
}
