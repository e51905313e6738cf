//! What binds and describes names: targets, parameters and annotations.

use super::super::vocabulary::field;
use super::Parser;
use super::nodes::Node;
use super::tokens::Token;

impl Parser<'_> {
    /// Turns the expression that was read last into what is assigned to, if it can be that.
    pub(super) fn make_target(&mut self) -> Option<()> {
        let last = self.made.len().checked_sub(1)?;
        let (first, mut end) = (last - self.made[last].descendants as usize, last + 1);
        while end > first {
            end -= 1;
            let made = &mut self.made[end];
            made.node = match made.node {
                Node::ExpressionList => Node::PatternList,
                Node::Tuple | Node::ParenthesizedExpression => Node::TuplePattern,
                Node::List => Node::ListPattern,
                Node::ListSplat => Node::ListSplatPattern,
                Node::Identifier | Node::Attribute | Node::Subscript => {
                    end -= made.descendants as usize;
                    made.node
                }
                _ => return None,
            };
        }
        self.label(field::LEFT);
        Some(())
    }

    /// From `for` to `in`.
    pub(super) fn loop_targets(&mut self) -> Option<()> {
        self.eat_as(Token::Async, Node::Async);
        self.expect(Token::For)?;
        self.list_of(|parser| match parser.peek() {
            Token::Star => parser.after_token(Node::ListSplat, |parser| parser.operation(0)),
            _ => parser.operation(0),
        })?;
        self.make_target()?;
        self.expect(Token::In)
    }

    pub(super) fn lambda(&mut self) -> Option<()> {
        self.after_token(Node::Lambda, |parser| {
            if !parser.is_at(Token::Colon) {
                parser.node(Node::LambdaParameters, |parser| {
                    parser.separated(Token::Comma, |parser| parser.parameter(false))
                })?;
                parser.label(field::PARAMETERS);
            }
            parser.expect(Token::Colon)?;
            parser.field(field::BODY, Self::expression)
        })
    }

    pub(super) fn parameters(&mut self) -> Option<()> {
        self.node(Node::Parameters, |parser| {
            parser.expect(Token::OpenParen)?;
            parser.items_until(Token::CloseParen, |parser| parser.parameter(true))
        })
    }

    fn parameter(&mut self, may_have_type: bool) -> Option<()> {
        let (mark, is_plain) = (self.mark(), self.is_at(Token::Name));
        match (self.peek(), self.ahead(1)) {
            (Token::Star, Token::Name) => self.after_token(Node::ListSplatPattern, Self::identifier)?,
            (Token::Power, _) => self.after_token(Node::DictionarySplatPattern, Self::identifier)?,
            (Token::Star, _) => return self.after_token(Node::KeywordSeparator, |_| Some(())),
            (Token::Slash, _) => return self.after_token(Node::PositionalSeparator, |_| Some(())),
            _ => self.identifier()?,
        }
        let has_type = may_have_type && self.eat(Token::Colon);
        if has_type {
            self.field(field::TYPE, Self::annotation)?;
        }
        if is_plain && self.eat(Token::Equals) {
            self.made[mark.made].field = field::NAME;
            self.field(field::VALUE, Self::expression)?;
            self.wrap(mark, if has_type { Node::TypedDefaultParameter } else { Node::DefaultParameter });
        } else if has_type {
            self.wrap(mark, Node::TypedParameter);
        }
        Some(())
    }

    /// The grammar reads `a[b]` as a type only where a type starts with it, and all else as an expression.
    pub(super) fn annotation(&mut self) -> Option<()> {
        let mark = self.mark();
        self.simple_type()?;
        while self.eat_as(Token::Pipe, Node::Pipe) {
            self.simple_type()?;
            self.wrap(mark, Node::UnionType);
            self.wrap(mark, Node::Type);
        }
        Some(())
    }

    fn simple_type(&mut self) -> Option<()> {
        self.node(Node::Type, |parser| match (parser.peek(), parser.ahead(1)) {
            (Token::Star | Token::Power, _) => parser.after_token(Node::SplatType, Self::identifier),
            (Token::Name, Token::OpenBracket) => parser.node(Node::GenericType, |parser| {
                parser.identifier()?;
                parser.nested(Self::type_parameters)
            }),
            _ => parser.expression(),
        })
    }

    pub(super) fn type_parameters(&mut self) -> Option<()> {
        (self.ahead(1) != Token::CloseBracket).then_some(())?;
        self.after_token(Node::TypeParameter, |parser| {
            parser.items_until(Token::CloseBracket, |parser| {
                let mark = parser.mark();
                parser.annotation()?;
                if parser.eat(Token::Colon) {
                    parser.annotation()?;
                    parser.wrap(mark, Node::ConstrainedType);
                    parser.wrap(mark, Node::Type);
                }
                Some(())
            })
        })
    }
}
