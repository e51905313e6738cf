//! The tokens of a token tree. The syntax tree has its words, literals and groups; the rest lies between them.

use snapdex_model::Span;

use super::super::vocabulary::*;
use crate::builder::Builder;
use crate::tree::Node;

const LONG_MARKS: [&str; 10] = ["::", "..", "||", "=>", "->", "==", "!=", "<=", ">=", "&&"];

#[derive(Clone, Copy)]
pub(super) enum Token<'n> {
    Word(Span),
    Keyword(&'n str),
    Mark(&'n str),
    Literal(Node<'n>),
    /// A token tree, and the delimiter that opens it.
    Group(char, Node<'n>),
    /// A macro's `$variable`.
    Placeholder,
    End,
}

pub(super) struct Tokens<'n> {
    /// Those that are left, the next one last.
    rest: Vec<Token<'n>>,
}

impl<'n> Tokens<'n> {
    pub fn of<'t: 'n>(b: &Builder<'t>, tree: Node<'n>) -> Self {
        let mut tokens = Vec::new();
        let mut start = tree.start() + 1;
        for node in tree.children() {
            between(b, Span { start, end: node.start() }, &mut tokens);
            start = node.end();
            let text = b.text(node);
            tokens.push(match node.kind() {
                TOKEN_TREE | TOKEN_REPETITION => Token::Group(text.chars().next().unwrap_or_default(), node),
                STRING | RAW_STRING | INTEGER | FLOAT | CHARACTER | BOOLEAN => Token::Literal(node),
                METAVARIABLE if text != "$crate" => Token::Placeholder,
                _ if matches!(text, "dyn" | "else" | "in" | "move" | "mut" | "ref" | "_") => Token::Keyword(text),
                _ => Token::Word(node.span()),
            });
        }
        between(b, Span { start, end: tree.end().saturating_sub(1) }, &mut tokens);
        tokens.reverse();
        Self { rest: tokens }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn peek(&self, ahead: usize) -> Token<'n> {
        self.rest.iter().rev().nth(ahead).copied().unwrap_or(Token::End)
    }

    pub fn next(&mut self) -> Token<'n> {
        self.rest.pop().unwrap_or(Token::End)
    }

    pub fn skip(&mut self, count: usize) {
        self.rest.truncate(self.rest.len().saturating_sub(count));
    }

    /// Takes the tokens before the first that `ends`.
    pub fn take_before(&mut self, ends: impl Fn(Token) -> bool) -> Self {
        let first = self.rest.iter().rposition(|&token| ends(token)).map_or(0, |end| end + 1);
        Self { rest: self.rest.split_off(first) }
    }

    /// Takes the tokens before the next `mark`, and drops that.
    pub fn take_until(&mut self, mark: &str) -> Self {
        let taken = self.take_before(|token| matches!(token, Token::Mark(found) if found == mark));
        self.skip(1);
        taken
    }

    /// Where the next word, literal or group starts, if it is near.
    pub fn offset(&self) -> Option<u32> {
        (0..4).find_map(|ahead| match self.peek(ahead) {
            Token::Word(span) => Some(span.start),
            Token::Literal(node) | Token::Group(_, node) => Some(node.start()),
            _ => None,
        })
    }

    /// Passes `::name`, with any type arguments before it.
    pub fn next_segment(&mut self) -> Option<Span> {
        self.skip_type_arguments();
        let (Token::Mark("::"), Token::Word(name)) = (self.peek(0), self.peek(1)) else { return None };
        self.skip(2);
        Some(name)
    }

    pub fn skip_type_arguments(&mut self) {
        if let (Token::Mark("::"), Token::Mark("<")) = (self.peek(0), self.peek(1)) {
            self.skip(2);
            let mut depth = 1;
            while depth > 0 {
                match self.next() {
                    Token::Mark("<") => depth += 1,
                    Token::Mark(">") | Token::End => depth -= 1,
                    _ => {}
                }
            }
        }
    }
}

fn between<'n, 't: 'n>(b: &Builder<'t>, span: Span, tokens: &mut Vec<Token<'n>>) {
    let mut rest = b.text(span).trim_start();
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            '/' if rest.starts_with("/*") => rest.find("*/").map_or(rest.len(), |end| end + 2),
            'a'..='z' => rest.find(|letter: char| !letter.is_ascii_lowercase()).unwrap_or(rest.len()),
            _ if LONG_MARKS.iter().any(|mark| rest.starts_with(mark)) => 2,
            _ => first.len_utf8(),
        };
        let (text, start) = (&rest[..length], span.end - rest.len() as u32);
        match first {
            '/' if length > 1 => {}
            _ if matches!(text, "default" | "union") => {
                tokens.push(Token::Word(Span { start, end: start + length as u32 }))
            }
            'a'..='z' | '_' => tokens.push(Token::Keyword(text)),
            _ => tokens.push(Token::Mark(text)),
        }
        rest = rest[length..].trim_start();
    }
}
