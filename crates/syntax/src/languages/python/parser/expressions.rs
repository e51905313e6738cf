//! Expressions, from the loosest to the tightest.

use super::super::vocabulary::field;
use super::nodes::Node;
use super::tokens::Token;
use super::{Mark, Parser};

impl Parser<'_> {
    /// What `=` and `return` take: `a`, `a, *b` or `yield a`.
    pub(super) fn expressions(&mut self) -> Option<()> {
        self.list_of(Self::element)
    }

    /// One item, or a list of them if a comma follows.
    pub(super) fn list_of(&mut self, item: fn(&mut Self) -> Option<()>) -> Option<()> {
        let mark = self.mark();
        item(self)?;
        if self.is_at(Token::Comma) {
            while self.eat(Token::Comma) && !self.peek().ends_list() {
                item(self)?;
            }
            self.wrap(mark, Node::ExpressionList);
        }
        (self.made.last()?.node != Node::ListSplat).then_some(())
    }

    fn element(&mut self) -> Option<()> {
        match self.peek() {
            Token::Star => self.after_token(Node::ListSplat, Self::expression),
            Token::Yield => self.after_token(Node::Yield, |parser| match parser.eat_as(Token::From, Node::From) {
                true => parser.expression(),
                false if parser.peek().ends_list() => Some(()),
                false => parser.nested(Self::expressions),
            }),
            _ => self.expression(),
        }
    }

    pub(super) fn expression(&mut self) -> Option<()> {
        self.nested(|parser| {
            let mark = parser.mark();
            if parser.is_at(Token::Lambda) {
                return parser.lambda();
            } else if parser.ahead(1) == Token::Walrus {
                parser.field(field::NAME, Self::identifier)?;
                parser.advance();
                parser.field(field::VALUE, Self::expression)?;
                parser.wrap(mark, Node::NamedExpression);
                return Some(());
            }
            parser.disjunction()?;
            if parser.eat(Token::If) {
                parser.disjunction()?;
                parser.expect(Token::Else)?;
                parser.expression()?;
                parser.wrap(mark, Node::ConditionalExpression);
            }
            Some(())
        })
    }

    fn disjunction(&mut self) -> Option<()> {
        let mark = self.mark();
        self.conjunction()?;
        while self.eat(Token::Or) {
            self.label(field::LEFT);
            self.field(field::RIGHT, Self::conjunction)?;
            self.wrap(mark, Node::BooleanOperator);
        }
        Some(())
    }

    fn conjunction(&mut self) -> Option<()> {
        let mark = self.mark();
        self.comparison()?;
        while self.is_at(Token::And) {
            self.label(field::LEFT);
            self.leaf(Node::And);
            self.field(field::RIGHT, Self::comparison)?;
            self.wrap(mark, Node::BooleanOperator);
        }
        Some(())
    }

    fn comparison(&mut self) -> Option<()> {
        if self.is_at(Token::Not) {
            return self.after_token(Node::NotOperator, |parser| parser.nested(Self::comparison));
        }
        let (mark, mut is_compared) = (self.mark(), false);
        loop {
            self.operation(0)?;
            match (self.peek(), self.ahead(1)) {
                (Token::Is, Token::Not) | (Token::Not, Token::In) => self.at += 2,
                (Token::Compare | Token::Is | Token::In, _) => self.at += 1,
                _ => break,
            }
            is_compared = true;
        }
        if is_compared {
            self.wrap(mark, Node::ComparisonOperator);
        }
        Some(())
    }

    /// Operands, with the operators between them that bind tighter than `floor`.
    pub(super) fn operation(&mut self, floor: u8) -> Option<()> {
        let (mark, below_power) = (self.mark(), Token::Power.precedence() - 1);
        let operand = |parser: &mut Self| parser.nested(|parser| parser.operation(below_power));
        match self.peek() {
            Token::Sign | Token::Tilde => self.after_token(Node::UnaryOperator, operand)?,
            Token::Await => self.after_token(Node::Await, operand)?,
            _ => self.primary()?,
        }
        while self.peek().precedence() > floor {
            let floor = self.peek().precedence().min(below_power);
            self.label(field::LEFT);
            if !self.eat_as(Token::Pipe, Node::Pipe) {
                self.advance();
            }
            self.field(field::RIGHT, |parser| parser.nested(|parser| parser.operation(floor)))?;
            self.wrap(mark, Node::BinaryOperator);
        }
        Some(())
    }

    fn primary(&mut self) -> Option<()> {
        let mark = self.mark();
        self.atom()?;
        loop {
            let node = match self.peek() {
                Token::Dot => {
                    self.label(field::OBJECT);
                    self.advance();
                    self.field(field::ATTRIBUTE, Self::identifier)?;
                    Node::Attribute
                }
                Token::OpenParen => {
                    self.label(field::FUNCTION);
                    self.field(field::ARGUMENTS, Self::arguments)?;
                    Node::Call
                }
                Token::OpenBracket if self.ahead(1) != Token::CloseBracket => {
                    self.label(field::VALUE);
                    self.advance();
                    self.items_until(Token::CloseBracket, |parser| parser.field(field::SUBSCRIPT, Self::index))?;
                    Node::Subscript
                }
                _ => return Some(()),
            };
            self.wrap(mark, node);
        }
    }

    pub(super) fn arguments(&mut self) -> Option<()> {
        self.bracketed(Token::CloseParen, Self::argument, |_| (Node::ArgumentList, Node::GeneratorExpression))
    }

    fn argument(&mut self) -> Option<()> {
        match (self.peek(), self.ahead(1)) {
            (Token::Name, Token::Equals) => self.node(Node::KeywordArgument, |parser| {
                parser.field(field::NAME, Self::identifier)?;
                parser.advance();
                parser.field(field::VALUE, Self::expression)
            }),
            (Token::Power, _) => self.after_token(Node::DictionarySplat, Self::expression),
            (Token::Yield, _) => None,
            _ => self.element(),
        }
    }

    fn index(&mut self) -> Option<()> {
        let (mark, mut colons) = (self.mark(), 0);
        loop {
            if !matches!(self.peek(), Token::Colon | Token::Comma | Token::CloseBracket) {
                self.element()?;
            }
            if colons == 2 || !self.eat(Token::Colon) {
                break;
            }
            colons += 1;
        }
        if colons > 0 {
            self.wrap(mark, Node::Slice);
        }
        (self.made.len() > mark.made).then_some(())
    }

    fn atom(&mut self) -> Option<()> {
        let node = match self.peek() {
            Token::Name => Node::Identifier,
            Token::Integer => Node::Integer,
            Token::Float => Node::Float,
            Token::True => Node::True,
            Token::False => Node::False,
            Token::None => Node::None,
            Token::Ellipsis => Node::Ellipsis,
            Token::String | Token::TemplateStart => return self.strings(),
            _ => return self.collection(),
        };
        self.leaf(node);
        Some(())
    }

    fn collection(&mut self) -> Option<()> {
        match self.peek() {
            Token::OpenParen => self.bracketed(Token::CloseParen, Self::element, |parser| {
                let is_alone =
                    parser.is_at(Token::CloseParen) && parser.lexemes[parser.at - 1].token != Token::OpenParen;
                (if is_alone { Node::ParenthesizedExpression } else { Node::Tuple }, Node::GeneratorExpression)
            }),
            Token::OpenBracket => {
                self.bracketed(Token::CloseBracket, Self::element, |_| (Node::List, Node::ListComprehension))
            }
            Token::OpenBrace => self.bracketed(Token::CloseBrace, Self::entry, |parser| {
                let is_empty = parser.lexemes[parser.at - 1].token == Token::OpenBrace;
                match is_empty || parser.was_keyed() {
                    true => (Node::Dictionary, Node::DictionaryComprehension),
                    false => (Node::Set, Node::SetComprehension),
                }
            }),
            _ => None,
        }
    }

    /// A list of items, or one and the clauses of a comprehension. After the first, `nodes` says what each would be.
    fn bracketed(
        &mut self,
        closer: Token,
        item: fn(&mut Self) -> Option<()>,
        nodes: impl FnOnce(&Self) -> (Node, Node),
    ) -> Option<()> {
        let mark = self.mark();
        self.advance();
        let is_empty = self.is_at(closer);
        if !is_empty {
            item(self)?;
        }
        let (list, comprehension) = nodes(self);
        if matches!(self.peek(), Token::For | Token::Async) {
            self.label(field::BODY);
            return self.clauses(mark, closer, comprehension);
        }
        let is_alike = |parser: &Self| closer != Token::CloseBrace || parser.was_keyed() == (list == Node::Dictionary);
        match self.eat(Token::Comma) {
            true => self.items_until(closer, |parser| item(parser).filter(|()| is_alike(parser)))?,
            false => self.expect(closer)?,
        }
        self.wrap(mark, list);
        Some(())
    }

    /// Whether the last item is one of a dictionary.
    fn was_keyed(&self) -> bool {
        self.made.last().is_some_and(|last| matches!(last.node, Node::Pair | Node::DictionarySplat))
    }

    fn entry(&mut self) -> Option<()> {
        if self.is_at(Token::Power) {
            return self.argument();
        }
        let mark = self.mark();
        self.element()?;
        if self.eat(Token::Colon) {
            self.field(field::VALUE, Self::expression)?;
            self.wrap(mark, Node::Pair);
        }
        Some(())
    }

    fn clauses(&mut self, mark: Mark, closer: Token, comprehension: Node) -> Option<()> {
        while !self.eat(closer) {
            match self.peek() {
                Token::If => self.after_token(Node::IfClause, Self::disjunction)?,
                _ => self.node(Node::ForInClause, |parser| {
                    parser.loop_targets()?;
                    parser.field(field::RIGHT, Self::disjunction)
                })?,
            }
        }
        self.wrap(mark, comprehension);
        Some(())
    }

    fn strings(&mut self) -> Option<()> {
        let (mark, mut count) = (self.mark(), 0);
        loop {
            match self.peek() {
                Token::String => self.leaf(Node::String),
                Token::TemplateStart => self.after_token(Node::String, |parser| {
                    parser.holes(Node::Interpolation)?;
                    parser.expect(Token::TemplateEnd)
                })?,
                _ => break,
            }
            count += 1;
        }
        if count > 1 {
            self.wrap(mark, Node::ConcatenatedString);
        }
        Some(())
    }

    fn holes(&mut self, node: Node) -> Option<()> {
        while self.is_at(Token::OpenBrace) {
            self.after_token(node, |parser| {
                parser.expressions()?;
                parser.eat(Token::Equals);
                if parser.eat(Token::Colon) {
                    parser.holes(Node::FormatExpression)?;
                }
                parser.expect(Token::CloseBrace)
            })?;
        }
        Some(())
    }
}
