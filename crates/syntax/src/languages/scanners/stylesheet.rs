//! CSS and SCSS: rules, variables, mixins, functions and what they load.

use snapdex_model::facts::Space;
use snapdex_model::{Span, SymbolKind};

use super::{comment_length, is_word, split_while, string_length};
use crate::marks::{MODULE, Mark, Marks, Role, Trait, span_in};

/// Custom properties and Sass variables; their names keep the `--` or `$` that tells them apart.
const VARIABLE: Space = Space::METHOD;
const MIXIN: Space = Space::MACRO;
/// A longer list of selectors is named by its start.
const MAX_SELECTOR_BYTES: usize = 120;

struct Scanner<'t, 'm> {
    text: &'t str,
    marks: &'m mut Marks,
    is_sass: bool,
    /// For each block that is not closed, the position of its mark.
    open: Vec<Option<usize>>,
    /// How many of those are rules.
    rules: usize,
}

pub(super) fn scan(text: &str, marks: &mut Marks, is_sass: bool) {
    let mut scanner = Scanner { text, marks, is_sass, open: Vec::new(), rules: 0 };
    let (mut position, mut start, mut interpolations) = (0, None, 0_usize);
    while let Some(letter) = text[position..].chars().next() {
        let rest = &text[position..];
        if let Some(length) = comment_length(rest).filter(|_| is_sass || rest.starts_with("/*")) {
            scanner.marks.comments.push(span_in(text, &rest[..length]));
            position += length;
            continue;
        }
        if !letter.is_whitespace() {
            start.get_or_insert(position);
        }
        let end = position;
        position += match letter {
            '{' | '}' | ';' if interpolations == 0 => {
                scanner.statement(text[start.take().unwrap_or(end)..end].trim_end(), letter, end as u32 + 1);
                1
            }
            '}' => {
                interpolations -= 1;
                1
            }
            '#' if rest.starts_with("#{") => {
                interpolations += 1;
                2
            }
            '"' | '\'' => {
                let length = string_length(rest, &rest[..1]);
                scanner.marks.strings.push(span_in(text, &rest[..length]));
                length
            }
            _ => scanner.token(rest, letter),
        };
    }
}

fn is_name(letter: char) -> bool {
    is_word(letter) || letter == '-'
}

impl<'t> Scanner<'t, '_> {
    fn span(&self, part: &str) -> Span {
        span_in(self.text, part)
    }

    /// Marks the use of a variable, function or mixin that `text` starts with, and gives its length.
    fn token(&mut self, text: &'t str, first: char) -> usize {
        if first == '\\' {
            return 1 + text[1..].chars().next().map_or(0, char::len_utf8);
        }
        let sigil = usize::from(matches!(first, '$' | '%'));
        let (name, after) = text.split_at(sigil + split_while(&text[sigil..], is_name).0.len());
        if name.len() == sigil {
            return first.len_utf8();
        }
        if name == "url" && after.starts_with('(') && !after[1..].starts_with(['"', '\'', '$']) {
            return name.len() + split_while(after, |letter| !matches!(letter, ')' | '\n')).0.len();
        }
        let before = &self.text[..self.span(name).start as usize];
        let qualified = before.strip_suffix('.').filter(|rest| self.is_sass && rest.ends_with(is_word));
        let qualifier = qualified.map(|rest| &rest[rest.trim_end_matches(is_name).len()..]);
        let lead = qualifier.map_or(before, |qualifier| &before[..before.len() - 1 - qualifier.len()]).trim_end();
        let space = match first {
            '$' if after.starts_with(':') => return name.len(),
            '$' => VARIABLE,
            '%' if lead.ends_with("@extend") => MIXIN,
            _ if name.starts_with("--") && lead.ends_with("var(") && !after.starts_with('#') => VARIABLE,
            _ if lead.ends_with("@include") && !after.starts_with('.') => MIXIN,
            _ if matches!(name, "var" | "url" | "calc") => return name.len(),
            _ if self.is_sass && after.starts_with('(') && !before.ends_with([':', '@']) => Space::VALUE,
            _ => return name.len(),
        };
        let (span, object) = (self.span(name), qualifier.map(|qualifier| self.span(qualifier)));
        object.into_iter().for_each(|object| _ = self.marks.refer(object, MODULE));
        self.marks.refer(span, space).object = object.unwrap_or_default();
        if space != VARIABLE {
            self.marks.call(span);
        }
        name.len()
    }

    /// Reads what stands before a brace or a semicolon, which ends at `end`.
    fn statement(&mut self, statement: &'t str, delimiter: char, end: u32) {
        let (keyword, rest) = split_while(statement.strip_prefix('@').unwrap_or_default(), is_name);
        if delimiter == '{' {
            let mark = self.block(statement, keyword, rest.trim_start());
            self.rules += usize::from(mark.is_some_and(|mark| mark.kind == SymbolKind::Section));
            self.open.push(mark.map(|_| self.marks.all.len()));
            return self.marks.all.extend(mark);
        }
        match keyword {
            "import" | "use" | "forward" => self.load(keyword, rest),
            "" => self.declaration(statement),
            _ => {}
        }
        if let Some(mark) = (delimiter == '}').then(|| self.open.pop().flatten()).flatten() {
            self.marks.all[mark].whole.end = end;
            self.rules -= usize::from(self.marks.all[mark].kind == SymbolKind::Section);
        }
    }

    fn block(&mut self, head: &'t str, keyword: &str, rest: &'t str) -> Option<Mark> {
        let (name, parameters) = split_while(rest, is_name);
        let (kind, name, space) = match keyword {
            "mixin" => (SymbolKind::Macro, name, MIXIN),
            "function" => (SymbolKind::Function, name, Space::VALUE),
            "" if head.starts_with('%') => {
                (SymbolKind::Macro, &head[..1 + split_while(&head[1..], is_name).0.len()], MIXIN)
            }
            _ if keyword.ends_with("keyframes") => (SymbolKind::Section, name, Space::NONE),
            "" if !head.is_empty() && self.rules == 0 => {
                let line = split_while(&head[..head.floor_char_boundary(MAX_SELECTOR_BYTES)], |letter| letter != '\n');
                (SymbolKind::Section, line.0.trim_end_matches([',', ' ']), Space::NONE)
            }
            "each" | "for" | "while" | "if" | "else" => {
                self.marks.branches.push(self.span(head).start);
                self.locals(rest.split(" in ").next().filter(|_| keyword == "each").unwrap_or_default());
                return None;
            }
            _ => return None,
        };
        if kind != SymbolKind::Section {
            self.locals(parameters);
        }
        let mut mark = Mark::new(Role::Definition, self.span(head));
        (mark.kind, mark.name) = (kind, self.span(name));
        Some(*mark.within(space).when(Trait::Private, name.starts_with('_')))
    }

    /// Declares the variable that each item of a list starts with.
    fn locals(&mut self, list: &'t str) {
        for item in list.split([',', '(']).map(str::trim_start).filter(|item| item.starts_with('$')) {
            let name = self.span(&item[..1 + split_while(&item[1..], is_name).0.len()]);
            self.marks.add(Role::Local, name).within(VARIABLE);
        }
    }

    fn declaration(&mut self, statement: &'t str) {
        let Some(name) = statement.split_once(':').map(|(name, _)| name.trim_end()) else { return };
        let (whole, span) = (self.span(statement), self.span(name));
        let is_plain = |prefix| name.strip_prefix(prefix).is_some_and(|rest| rest.chars().all(is_name));
        if is_plain("--") || (is_plain("$") && self.rules == 0) {
            self.marks.define(SymbolKind::Variable, whole, span).within(VARIABLE);
        } else if is_plain("$") {
            self.marks.add(Role::Local, whole).within(VARIABLE).name = span;
        }
    }

    fn load(&mut self, keyword: &str, rest: &'t str) {
        let rest = rest.trim_start().trim_start_matches("url(");
        let is_quoted = rest.starts_with(['"', '\'']);
        let quoted = rest.split(['"', '\'']).skip(1).step_by(2).take(if keyword == "import" { usize::MAX } else { 1 });
        let paths = Vec::from_iter(quoted.filter(|_| is_quoted).chain(rest.split(')').next().filter(|_| !is_quoted)));
        for path in paths.into_iter().filter(|path| !path.is_empty()) {
            if keyword != "use" {
                self.marks.include(span_in(self.text, path));
                continue;
            }
            let (span, usual) = (self.span(path), path.rsplit(['/', ':']).next().unwrap_or(path));
            let after = &rest[(span.end - self.span(rest).start) as usize..];
            let renamed = after.trim_start_matches(['"', '\'', ' ']).strip_prefix("as ").map(str::trim_start);
            self.marks.add(Role::Import, span);
            if renamed.is_some_and(|name| name.starts_with('*')) {
                self.marks.add(Role::Glob, span);
            } else {
                let name = self.span(split_while(renamed.unwrap_or(usual).trim_start_matches('_'), is_name).0);
                let alias = self.marks.add(Role::Alias, Span { end: span.end.max(name.end), ..span }).within(MODULE);
                (alias.name, alias.value) = (name, span);
            }
        }
    }
}
