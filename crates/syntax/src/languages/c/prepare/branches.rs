//! Takes the directives out, and chooses the conditional branches that can be parsed one after another.

use snapdex_model::Span;

use crate::languages::c::lexer::{Class, Lexer, Token};
use crate::prepared::Prepared;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Parsed,
    /// An alternative to a fragment, such as a second header for one function.
    Hidden,
    /// For the assembler, which shares only the directives.
    Assembly,
    /// Under `#if 0`, where the text need not be C.
    Ignored,
}

struct Conditional {
    outer: Fate,
    /// The fate of the branches to come.
    rest: Fate,
    /// Where the present branch starts among the tokens, and how things stood there.
    first_token: usize,
    tally: Tally,
}

/// Running counts over the tokens, whose differences describe a branch.
#[derive(Clone, Copy, Default)]
struct Tally {
    open_brackets: i32,
    statement_ends: u32,
}

struct Selector<'t> {
    text: &'t str,
    tokens: Vec<Token>,
    conditionals: Vec<Conditional>,
    fate: Fate,
    tally: Tally,
}

/// The tokens to parse. Comments, strings and what is hidden go to `prepared`.
pub(super) fn select(text: &str, prepared: &mut Prepared) -> Vec<Token> {
    let tokens = Vec::with_capacity(text.len() / 6);
    let mut selector = Selector { text, tokens, conditionals: Vec::new(), fate: Fate::Parsed, tally: Tally::default() };
    let mut follows_directive = false;
    for token in Lexer::new(text) {
        note_literal(token, prepared);
        match (token.class, selector.fate) {
            (Class::Comment, _) => continue,
            (Class::Directive, _) => selector.directive(token.span, prepared),
            (_, Fate::Parsed) => selector.keep(token),
            (_, Fate::Hidden) => match prepared.hidden.last_mut() {
                Some(run) if !follows_directive => run.end = token.span.end,
                _ => prepared.hidden.push(token.span),
            },
            (_, Fate::Assembly | Fate::Ignored) => {}
        }
        follows_directive = token.class == Class::Directive;
    }
    selector.tokens
}

fn note_literal(token: Token, prepared: &mut Prepared) {
    match token.class {
        Class::Comment => prepared.comments.push(token.span),
        Class::String => prepared.strings.push(token.span),
        _ => {}
    }
}

impl Selector<'_> {
    fn keep(&mut self, token: Token) {
        if let Class::Mark(mark) = token.class {
            self.tally.open_brackets += i32::from(matches!(mark, b'{' | b'(')) - i32::from(matches!(mark, b'}' | b')'));
            self.tally.statement_ends += u32::from(matches!(mark, b';' | b'}'));
        }
        self.tokens.push(token);
    }

    fn directive(&mut self, span: Span, prepared: &mut Prepared) {
        let line = Lexer::within(self.text, span);
        if memchr::memchr2(b'/', b'"', span.of(self.text).as_bytes()).is_some() {
            line.clone().for_each(|token| note_literal(token, prepared));
        }
        let mut words = line.without_comments().skip(1).map(|token| token.span.of(self.text));
        let keyword = words.next().unwrap_or_default();
        let operand = words.next().unwrap_or_default();
        let is_never = matches!(keyword, "if" | "elif") && operand == "0" && words.next() != Some("|");
        let assembly = if matches!(operand, "__ASSEMBLER__" | "__ASSEMBLY__") { Fate::Assembly } else { Fate::Parsed };
        if self.fate != Fate::Ignored || keyword.starts_with("if") || keyword.starts_with("el") || keyword == "endif" {
            prepared.hidden.push(span);
        }
        match keyword {
            "if" | "ifdef" | "ifndef" => {
                let (outer, first_token, tally) = (self.fate, self.tokens.len(), self.tally);
                let (first, rest) =
                    if keyword == "ifndef" { (outer, outer.max(assembly)) } else { (outer.max(assembly), outer) };
                self.conditionals.push(Conditional { outer, rest, first_token, tally });
                self.fate = first;
            }
            "else" | "elif" | "elifdef" | "elifndef" => self.next_branch(),
            "endif" => self.fate = self.conditionals.pop().map_or(self.fate, |closed| closed.outer),
            _ => {}
        }
        if is_never && !self.conditionals.is_empty() {
            self.fate = Fate::Ignored;
        }
    }

    fn next_branch(&mut self) {
        let Some(conditional) = self.conditionals.last_mut() else { return };
        let last = self.tokens[conditional.first_token..].last();
        let is_balanced = conditional.tally.open_brackets == self.tally.open_brackets;
        let has_statements = conditional.tally.statement_ends < self.tally.statement_ends;
        if !is_balanced || !(has_statements || last.is_none_or(|last| last.class == Class::Mark(b','))) {
            conditional.rest = conditional.rest.max(Fate::Hidden);
        }
        (conditional.first_token, conditional.tally) = (self.tokens.len(), self.tally);
        self.fate = conditional.rest;
    }
}
