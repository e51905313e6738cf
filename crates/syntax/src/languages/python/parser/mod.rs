//! Reads everyday Python into the tree that the grammar would give, in a small part of its time.
//!
//! It gives up at an error and at what is rare, such as `match` and Python 2's `print`. The grammar then reads the file.

mod expressions;
mod headers;
mod lexer;
mod nodes;
mod statements;
mod strings;
#[cfg(test)]
mod tests;
mod tokens;

use snapdex_model::Span;

pub(super) use strings::content;

use crate::grammar::{Field, Grammar};
use crate::tree::{Made, Tree};
use nodes::Node;
use tokens::{Lexeme, Token};

/// How deep the parser recurses.
const MAX_NESTING: usize = 60;

struct Parser<'t> {
    text: &'t str,
    lexemes: &'t [Lexeme],
    at: usize,
    /// Where the last token that was taken ends, line ends aside.
    end: u32,
    nesting: usize,
    /// Each node follows its descendants.
    made: Vec<Made<Node>>,
}

/// Where a node starts: all that is made from here on will be inside it.
#[derive(Clone, Copy)]
struct Mark {
    made: usize,
    start: u32,
}

pub(super) fn parse(text: &str, grammar: &Grammar) -> Option<Tree> {
    let (lexemes, comments) = lexer::lex(text)?;
    let made = Vec::with_capacity(lexemes.len() * 5 / 4);
    let mut parser = Parser { text, lexemes: &lexemes, at: 0, end: 0, nesting: 0, made };
    let module = parser.mark();
    while !parser.is_at(Token::End) {
        parser.statement()?;
    }
    parser.end = text.len() as u32;
    parser.wrap(module, Node::Module);
    let classes = nodes::classes(grammar);
    Some(Tree::of_made(&parser.made, |node| classes[node as usize], comments))
}

impl Parser<'_> {
    fn ahead(&self, count: usize) -> Token {
        self.lexemes.get(self.at + count).map_or(Token::End, |lexeme| lexeme.token)
    }

    fn peek(&self) -> Token {
        self.ahead(0)
    }

    fn is_at(&self, token: Token) -> bool {
        self.peek() == token
    }

    fn span(&self) -> Span {
        self.lexemes.get(self.at).map_or_else(Span::default, |lexeme| lexeme.span)
    }

    fn is_at_word(&self, word: &str) -> bool {
        self.is_at(Token::Name) && self.span().of(self.text) == word
    }

    fn advance(&mut self) {
        let span = self.span();
        if !span.is_empty() {
            self.end = span.end;
        }
        self.at += 1;
    }

    fn eat(&mut self, token: Token) -> bool {
        let is_there = self.is_at(token);
        if is_there {
            self.advance();
        }
        is_there
    }

    fn expect(&mut self, token: Token) -> Option<()> {
        self.eat(token).then_some(())
    }

    fn mark(&self) -> Mark {
        Mark { made: self.made.len(), start: self.span().start }
    }

    fn wrap(&mut self, mark: Mark, node: Node) {
        let (span, descendants) = (Span { start: mark.start, end: self.end }, (self.made.len() - mark.made) as u32);
        self.made.push(Made { node, field: Field::NONE, span, descendants });
    }

    /// Takes the next token as a node.
    fn leaf(&mut self, node: Node) {
        let mark = self.mark();
        self.advance();
        self.wrap(mark, node);
    }

    /// Takes a token that the tree keeps, if it comes next.
    fn eat_as(&mut self, token: Token, node: Node) -> bool {
        let is_there = self.is_at(token);
        if is_there {
            self.leaf(node);
        }
        is_there
    }

    fn identifier(&mut self) -> Option<()> {
        self.eat_as(Token::Name, Node::Identifier).then_some(())
    }

    /// Puts the last node in a field of its parent.
    fn label(&mut self, field: Field) {
        if let Some(last) = self.made.last_mut() {
            last.field = field;
        }
    }

    fn field(&mut self, field: Field, read: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        read(self)?;
        self.label(field);
        Some(())
    }

    fn node(&mut self, node: Node, read: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        let mark = self.mark();
        read(self)?;
        self.wrap(mark, node);
        Some(())
    }

    /// A node that opens with the next token, which the tree does not keep.
    fn after_token(&mut self, node: Node, read: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.node(node, |parser| {
            parser.advance();
            read(parser)
        })
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.nesting += 1;
        (self.nesting <= MAX_NESTING).then_some(())?;
        read(self)?;
        self.nesting -= 1;
        Some(())
    }

    /// Items with commas between them, and the token that closes their list.
    fn items_until(&mut self, closer: Token, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        while !self.is_at(closer) {
            item(self)?;
            if !self.eat(Token::Comma) {
                break;
            }
        }
        self.expect(closer)
    }

    /// One item or more, with a token between them.
    fn separated(&mut self, separator: Token, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        item(self)?;
        while self.eat(separator) {
            item(self)?;
        }
        Some(())
    }
}
