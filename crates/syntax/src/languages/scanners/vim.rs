//! Vim script, old and new: functions, commands, variables and groups of autocommands.

use snapdex_model::facts::Space;
use snapdex_model::{Span, SymbolKind};

use super::{first_word, is_word, split_while, string_length};
use crate::marks::{Marks, Role, Trait, span_in};

/// The functions of one script, which may share their names with global ones.
const SCRIPT: Space = Space::METHOD;
const VARIABLE: Space = Space::MACRO;
const COMMAND: Space = Space::TYPE;

struct Scanner<'t, 'm> {
    text: &'t str,
    marks: &'m mut Marks,
    /// The positions of the marks of the functions that are not ended.
    functions: Vec<usize>,
    group: Option<usize>,
    /// That of the command or variable which the next line may continue.
    continued: Option<usize>,
    /// The line that ends the text or foreign code being passed over.
    heredoc: Option<&'t str>,
    is_vim9: bool,
}

pub(super) fn scan(text: &str, marks: &mut Marks) {
    let mut scanner =
        Scanner { text, marks, functions: Vec::new(), group: None, continued: None, heredoc: None, is_vim9: false };
    text.lines().map(|line| line.trim().trim_start_matches(':')).for_each(|line| scanner.line(line));
}

/// Whether a word is a command, cut no shorter than `shortest` letters.
fn abbreviates(word: &str, command: &str, shortest: usize) -> bool {
    word.len() >= shortest && command.starts_with(word)
}

fn is_name(letter: char) -> bool {
    is_word(letter) || matches!(letter, '#' | ':' | '.')
}

/// A name without its scope, and whether it is the script's own.
fn unscoped(name: &str) -> (&str, bool) {
    let own = name.strip_prefix("s:").or(name.strip_prefix("<SID>")).or(name.strip_prefix("<sid>"));
    (own.or(name.strip_prefix("g:")).unwrap_or(name), own.is_some())
}

impl<'t> Scanner<'t, '_> {
    fn span(&self, part: &str) -> Span {
        span_in(self.text, part)
    }

    fn end(&mut self, position: Option<usize>, line: &str) {
        if let Some(position) = position {
            self.marks.all[position].whole.end = self.span(line).end;
        }
    }

    fn define(&mut self, kind: SymbolKind, line: &str, written: &str, space: Space) -> usize {
        let ((name, is_own), whole) = (unscoped(written), self.span(line));
        let (object, name) = name.rsplit_once('.').map_or((None, name), |(object, name)| (Some(object), name));
        let (object, name) = (object.map(|object| self.span(object)), self.span(name));
        let space = if is_own && space == Space::VALUE && object.is_none() { SCRIPT } else { space };
        let mark = self.marks.define(kind, whole, name).within(space).when(Trait::Private, is_own && object.is_none());
        (mark.object, mark.receiver) = (object.unwrap_or_default(), "self");
        mark.when(Trait::Global, kind == SymbolKind::Function);
        self.marks.all.len() - 1
    }

    fn line(&mut self, line: &'t str) {
        if self.heredoc.is_some() {
            self.heredoc = self.heredoc.filter(|end| *end != line);
            return;
        }
        if line.starts_with('"') || line.starts_with('#') {
            return self.marks.comments.push(self.span(line));
        }
        self.continued = self.continued.filter(|_| line.starts_with('\\'));
        self.end(self.continued, line);
        let (word, rest) = split_while(line.strip_prefix("export ").unwrap_or(line), char::is_alphanumeric);
        let is_command = rest.is_empty() || rest.starts_with([' ', '\t', '!', '|']);
        if is_command {
            self.command(line, word, rest.trim_start_matches('!').trim_start());
        }
        self.uses(line);
    }

    fn command(&mut self, line: &'t str, word: &'t str, rest: &'t str) {
        let (name, after) = split_while(rest, |letter| is_name(letter) || "<>{}".contains(letter));
        if (abbreviates(word, "function", 2) || word == "def") && after.trim_start().starts_with('(') {
            let kind = if name.contains('.') { SymbolKind::Method } else { SymbolKind::Function };
            let position = self.define(kind, line, name, Space::VALUE);
            self.marks.all[position].when(Trait::Private, self.is_vim9 && !line.starts_with("export "));
            self.functions.push(position);
        } else if abbreviates(word, "endfunction", 4) || word == "enddef" {
            let function = self.functions.pop();
            self.end(function, line);
        } else if abbreviates(word, "command", 3) {
            let name = rest.split_whitespace().find(|word| !word.starts_with(['-', '\\']));
            self.continued = name.map(|name| self.define(SymbolKind::Macro, line, name, COMMAND));
        } else if abbreviates(word, "augroup", 3) {
            let group = self.group.take();
            self.end(group, line);
            if !name.eq_ignore_ascii_case("END") && self.functions.is_empty() {
                self.group = Some(self.define(SymbolKind::Section, line, name, Space::NONE));
            }
        } else if matches!(word, "let" | "const" | "var" | "final") {
            let is_shared = !(name.is_empty() || name.contains(':')) || unscoped(name).0 != name;
            if self.functions.is_empty() && is_shared && !name.contains(['.', '{']) && !after.starts_with('[') {
                self.continued = Some(self.define(SymbolKind::Variable, line, name, VARIABLE));
            }
            self.heredoc = after.trim_start().strip_prefix("=<<").and_then(|end| end.split_whitespace().last());
        } else if abbreviates(word, "source", 2) || abbreviates(word, "runtime", 2) {
            self.marks.add(Role::Import, span_in(self.text, first_word(rest).0));
        } else if let Some(end) = rest.strip_prefix("<<") {
            self.heredoc = Some(end.split_whitespace().last().unwrap_or("."));
        } else if matches!(word, "if" | "elseif" | "for" | "while" | "catch") {
            self.marks.branches.push(self.span(word).start);
        } else if word.starts_with(char::is_uppercase) && !rest.starts_with('=') {
            self.marks.refer(span_in(self.text, word), COMMAND);
            self.marks.call(span_in(self.text, word));
        }
        self.is_vim9 |= word == "vim9script";
    }

    fn uses(&mut self, line: &'t str) {
        let mut rest = line;
        while let Some(letter) = rest.chars().next() {
            let length = match letter {
                '\'' | '"' => self.string(rest),
                _ if is_word(letter) || unscoped(rest).1 => {
                    let prefix = rest.len() - unscoped(rest).0.len();
                    let (name, after) = rest.split_at(prefix + split_while(&rest[prefix..], is_name).0.len());
                    self.name(name, after.starts_with('('));
                    name.len()
                }
                _ => letter.len_utf8(),
            };
            rest = &rest[length..];
        }
    }

    /// Passes over a string. One that is just the name of a function mentions it, as in `function('s:Run')`.
    fn string(&mut self, text: &'t str) -> usize {
        let length = match text.starts_with('"') {
            true => string_length(text, "\""),
            false => text[1..].find('\'').map_or(1, |end| end + 2),
        };
        self.marks.strings.push(self.span(&text[..length]));
        let (name, is_own) = unscoped(text[..length].trim_matches(['"', '\'']));
        if (is_own || name.contains('#')) && name.starts_with(char::is_alphabetic) && name.chars().all(is_name) {
            self.marks.refer(span_in(self.text, name), if is_own { SCRIPT } else { Space::VALUE });
        }
        length
    }

    fn name(&mut self, written: &'t str, is_called: bool) {
        // A dot also joins strings.
        let written = written.rfind(".s:").map_or(written, |dot| &written[dot + 1..]);
        let (name, is_own) = unscoped(written);
        let (first, last) = (name.split('.').next().unwrap_or(name), name.rsplit('.').next().unwrap_or(name));
        let (head, tail) = (self.span(first), self.span(last));
        let is_member = first != name && name.len() == first.len() + 1 + last.len();
        if written != name && (!is_called || first != name) {
            self.marks.refer(head, VARIABLE);
        } else if first == "self" && is_member {
            self.marks.refer(head, Space::VALUE);
        }
        // Functions in lower case are Vim's own.
        let is_user_defined = is_own || last.contains('#') || last.starts_with(char::is_uppercase) || is_member;
        if is_called && is_user_defined && !last.is_empty() && !last.contains(':') {
            let mark = self.marks.refer(tail, if is_own && first == name { SCRIPT } else { Space::VALUE });
            if first != name && !last.contains('#') {
                mark.object = Span { end: tail.start - 1, ..head };
            }
            self.marks.call(tail);
        }
    }
}
