//! Finds the names that loose tokens bind.

use snapdex_model::facts::{DefKind, Expr, ExprId, NameId};

use super::lexer::{Token, Tokens};
use crate::builder::{Exprs, Reach};
use crate::languages::rust::Walker;
use crate::tree::Node;

/// How many tokens ahead the arrow of a `match` arm is looked for.
const MAX_PATTERN: usize = 16;

impl Walker<'_, '_> {
    /// The arguments of `matches!(value, pattern if guard)`.
    pub(in super::super) fn match_arguments(&mut self, tree: Node) -> Exprs {
        self.b.enter_block();
        let mut tokens = Tokens::of(self.b, tree);
        let subject = self.expression(&mut tokens);
        let pattern = tokens.take_before(|token| matches!(token, Token::Keyword("if") | Token::Mark("," | "=>")));
        self.token_pattern(pattern, subject, None);
        while !tokens.is_empty() {
            self.expression(&mut tokens);
        }
        self.b.leave();
        Exprs::new()
    }

    /// What follows `let` or `for`, up to the end of the first operand of the value.
    pub(super) fn binding(&mut self, keyword: &str, tokens: &mut Tokens) -> Option<ExprId> {
        let ends = |token: Token| matches!(token, Token::Mark("=" | ";") | Token::Keyword("in") | Token::Group('{', _));
        let pattern = tokens.take_before(ends);
        if !matches!(tokens.peek(0), Token::Mark("=") | Token::Keyword("in")) {
            return None;
        }
        tokens.skip(1);
        while let Token::Mark("&" | "*") | Token::Keyword("mut") = tokens.peek(0) {
            tokens.skip(1);
        }
        let operand = if let Token::Word(_) | Token::Placeholder = tokens.peek(0) { tokens.next() } else { Token::End };
        let value = self.operand(operand, tokens).map(|operand| self.postfix(operand, tokens)).unwrap_or_default();
        let value = if keyword == "for" { self.b.implied_member(value, "__item") } else { value };
        self.token_pattern(pattern, value, tokens.offset());
        None
    }

    /// Reads the pattern of a `match` arm, if the tokens start with one that names a variant.
    pub(super) fn arm_pattern(&mut self, tokens: &mut Tokens) {
        let is_variant =
            matches!(tokens.peek(0), Token::Word(name) if self.b.text(name).starts_with(char::is_uppercase));
        let mut ahead = (0..MAX_PATTERN).map(|ahead| tokens.peek(ahead));
        let is_in_pattern =
            |token: &Token| matches!(token, Token::Word(_) | Token::Group(..) | Token::Mark("::" | "|"));
        if is_variant && matches!(ahead.find(|token| !is_in_pattern(token)), Some(Token::Mark("=>"))) {
            self.token_pattern(tokens.take_until("=>"), ExprId::UNKNOWN, None);
        }
    }

    pub(super) fn closure_parameters(&mut self, tokens: &mut Tokens) {
        let mut list = tokens.take_until("|");
        while !list.is_empty() {
            let parameter = self.b.declare_in_header(DefKind::Parameter, NameId::EMPTY);
            let value = self.b.add(Expr::Def(parameter));
            let mut written = list.take_until(",");
            self.token_pattern(written.take_until(":"), value, None);
            self.b.def(parameter).ty = self.token_type(&mut written);
        }
    }

    /// Binds the names in a pattern from `start` on, or else from where each is written.
    fn token_pattern(&mut self, mut tokens: Tokens, value: ExprId, start: Option<u32>) {
        loop {
            match (tokens.next(), tokens.peek(0)) {
                (Token::End | Token::Mark(":"), _) => return,
                (Token::Word(first), Token::Mark("::") | Token::Group(..)) => {
                    let (constructor, name) = self.token_path(first, None, &mut tokens);
                    if let Token::Group(_, parts) = tokens.peek(0) {
                        tokens.skip(1);
                        let whole = self.matched(value, constructor, self.b.text(name));
                        self.token_parts(parts, whole, start);
                    }
                }
                (Token::Word(name), _) => self.bind_name(name, value, Reach::From(start.unwrap_or(name.end))),
                (Token::Group(delimiter, parts), _) => {
                    self.token_parts(parts, if delimiter == '(' { value } else { ExprId::UNKNOWN }, start);
                }
                _ => {}
            }
        }
    }

    fn token_parts(&mut self, tree: Node, whole: ExprId, start: Option<u32>) {
        let (mut list, mut position) = (Tokens::of(self.b, tree), 0);
        while !list.is_empty() {
            let mut part = list.take_until(",");
            if let Token::Mark(":") = part.peek(1) {
                part.skip(2);
            }
            let value = self.positional_field(whole, position);
            self.token_pattern(part, value, start);
            position += 1;
        }
    }
}
