//! Makefiles: targets, variables and includes. A prerequisite that is a target counts as a call of it.

use snapdex_model::facts::Space;
use snapdex_model::{Span, SymbolKind};

use super::{continued_lines, first_word, is_word, split_while};
use crate::marks::{Marks, Trait, span_in};

const VARIABLE: Space = Space::MACRO;
const CONDITIONS: [&str; 6] = ["ifeq", "ifneq", "ifdef", "ifndef", "else", "endif"];

struct Scanner<'t, 'm> {
    text: &'t str,
    marks: &'m mut Marks,
    /// The positions of the marks that the next lines may belong to.
    open: std::ops::Range<usize>,
    /// How many `define`s are not ended.
    depth: usize,
}

pub(super) fn scan(text: &str, marks: &mut Marks) {
    let mut scanner = Scanner { text, marks, open: 0..0, depth: 0 };
    continued_lines(text).filter(|line| !line.trim().is_empty()).for_each(|line| scanner.line(line));
}

impl<'t> Scanner<'t, '_> {
    fn line(&mut self, line: &'t str) {
        let (whole, is_recipe) = (span_in(self.text, line.trim()), line.starts_with('\t') && !self.open.is_empty());
        let mut code = line.trim();
        if let Some(start) = code.find('#').filter(|&start| start == 0 || !is_recipe) {
            self.marks.comments.push(span_in(self.text, &code[start..]));
            code = &code[..start];
        }
        let mut statement = code;
        while let ("export" | "override" | "private", rest) = first_word(statement) {
            statement = rest;
        }
        let (word, rest) = first_word(statement);
        if self.depth > 0 || is_recipe {
            self.depth = (self.depth + usize::from(word == "define")).saturating_sub((word == "endef").into());
            self.marks.all[self.open.clone()].iter_mut().for_each(|mark| mark.whole.end = whole.end);
            if word == "endef" && self.depth == 0 {
                self.open = 0..0;
            }
        } else if word == "define" {
            let name = span_in(self.text, split_while(rest, |letter| !letter.is_whitespace() && letter != '=').0);
            (self.depth, self.open) = (1, self.marks.all.len()..self.marks.all.len() + 1);
            self.marks.define(SymbolKind::Macro, whole, name);
        } else if matches!(word, "include" | "-include" | "sinclude") {
            words(rest).for_each(|path| self.marks.include(span_in(self.text, path)));
        } else if !word.is_empty() && !CONDITIONS.contains(&split_while(word, is_word).0) {
            self.open = 0..0;
            self.assignment_or_rule(statement, whole);
        }
        self.expansions(code);
    }

    fn assignment_or_rule(&mut self, statement: &'t str, whole: Span) {
        let Some(split) = outside_parentheses(statement, |letter| matches!(letter, ':' | '=')).next() else { return };
        let (left, right) = (&statement[..split], statement[split..].trim_start_matches(':'));
        if right.starts_with('=') {
            let name = left.trim_end_matches(['?', '+', '!']).trim();
            if left.ends_with('+') {
                self.marks.refer(span_in(self.text, name), VARIABLE);
            } else if !name.contains(['$', ' ']) {
                self.marks.define(SymbolKind::Variable, whole, span_in(self.text, name)).within(VARIABLE);
            }
            return;
        }
        let prerequisites = right.split(';').next().unwrap_or_default();
        let is_special = |target: &str| target.starts_with('.') && !target.contains(char::is_lowercase);
        // The rest sets a variable for these targets only.
        if outside_parentheses(prerequisites, |letter| letter == '=').next().is_some() || is_special(left) {
            return;
        }
        let first = self.marks.all.len();
        for target in words(left) {
            self.marks.define(SymbolKind::Function, whole, span_in(self.text, target)).with(Trait::Global);
        }
        self.open = first..self.marks.all.len();
        for name in words(prerequisites).filter(|name| !name.contains(['$', '%', '|', ':'])) {
            self.marks.refer(span_in(self.text, name), Space::VALUE);
            self.marks.call(span_in(self.text, name));
        }
    }

    /// `$(NAME)` and `$(call NAME,...)`.
    fn expansions(&mut self, code: &'t str) {
        for inside in code.split('$').skip(1).filter_map(|after| after.strip_prefix(['(', '{'])) {
            let called = inside.strip_prefix("call ").map(str::trim_start);
            let (name, after) =
                split_while(called.unwrap_or(inside), |letter| is_word(letter) || "-.".contains(letter));
            if !name.is_empty() && after.starts_with([')', '}', ':', ',']) {
                self.marks.refer(span_in(self.text, name), VARIABLE);
                if called.is_some() {
                    self.marks.call(span_in(self.text, name));
                }
            }
        }
    }
}

/// Where the letters that pass a test stand, other than within an expansion.
fn outside_parentheses(text: &str, test: impl Fn(char) -> bool) -> impl Iterator<Item = usize> {
    let mut depth = 0_usize;
    text.char_indices().filter_map(move |(position, letter)| {
        depth = (depth + usize::from(matches!(letter, '(' | '{'))).saturating_sub(matches!(letter, ')' | '}').into());
        (depth == 0 && test(letter)).then_some(position)
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = outside_parentheses(text, |letter| letter.is_ascii_whitespace()).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end]).filter(|word| !matches!(*word, "" | "\\"))
}
