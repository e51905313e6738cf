//! Statements and blocks.

use super::super::vocabulary::field;
use super::Parser;
use super::nodes::Node;
use super::tokens::{Lexeme, Token};
use crate::grammar::Field;

impl Parser<'_> {
    pub(super) fn statement(&mut self) -> Option<()> {
        match self.keyword() {
            Token::If => self.after_token(Node::IfStatement, Self::if_statement),
            Token::While => self.after_token(Node::WhileStatement, |parser| {
                parser.field(field::CONDITION, Self::expression)?;
                parser.block(field::BODY)?;
                parser.else_clause(field::ALTERNATIVE)
            }),
            Token::For => self.node(Node::ForStatement, |parser| {
                parser.loop_targets()?;
                parser.field(field::RIGHT, Self::expressions)?;
                parser.block(field::BODY)?;
                parser.else_clause(field::ALTERNATIVE)
            }),
            Token::Try => self.after_token(Node::TryStatement, Self::try_statement),
            Token::With => self.node(Node::WithStatement, Self::with_statement),
            Token::Def | Token::Class => self.definition(),
            Token::At => self.node(Node::DecoratedDefinition, |parser| {
                while parser.is_at(Token::At) {
                    parser.after_token(Node::Decorator, Self::expression)?;
                    parser.expect(Token::Newline)?;
                }
                parser.field(field::DEFINITION, Self::definition)
            }),
            _ => self.line(),
        }
    }

    /// The token that says what kind of statement comes next.
    fn keyword(&self) -> Token {
        self.ahead(usize::from(self.is_at(Token::Async)))
    }

    /// A colon, and the statements that it opens.
    fn block(&mut self, field: Field) -> Option<()> {
        self.expect(Token::Colon)?;
        if !self.eat(Token::Newline) {
            return self.field(field, |parser| parser.node(Node::Block, Self::line));
        }
        self.expect(Token::Indent)?;
        let mark = self.mark();
        while !self.eat(Token::Dedent) {
            self.nested(Self::statement)?;
        }
        self.wrap(mark, Node::Block);
        self.label(field);
        Some(())
    }

    fn if_statement(&mut self) -> Option<()> {
        let branch = |parser: &mut Self| {
            parser.field(field::CONDITION, Self::expression)?;
            parser.block(field::CONSEQUENCE)
        };
        branch(self)?;
        while self.is_at(Token::Elif) {
            self.after_token(Node::ElifClause, branch)?;
            self.label(field::ALTERNATIVE);
        }
        self.else_clause(field::ALTERNATIVE)
    }

    fn else_clause(&mut self, field: Field) -> Option<()> {
        if self.is_at(Token::Else) {
            self.after_token(Node::ElseClause, |parser| parser.block(field::BODY))?;
            self.label(field);
        }
        Some(())
    }

    fn try_statement(&mut self) -> Option<()> {
        self.block(field::BODY)?;
        while self.is_at(Token::Except) {
            self.after_token(Node::ExceptClause, |parser| {
                parser.eat(Token::Star);
                if !parser.is_at(Token::Colon) {
                    parser.separated(Token::Comma, |parser| parser.field(field::VALUE, Self::aliased))?;
                }
                parser.block(Field::NONE)
            })?;
        }
        self.else_clause(Field::NONE)?;
        if self.is_at(Token::Finally) {
            self.after_token(Node::FinallyClause, |parser| parser.block(Field::NONE))?;
        }
        Some(())
    }

    /// `a` or `a as b`.
    fn aliased(&mut self) -> Option<()> {
        let mark = self.mark();
        self.expression()?;
        if self.eat(Token::As) {
            self.node(Node::AsPatternTarget, Self::expression)?;
            self.label(field::ALIAS);
            self.wrap(mark, Node::AsPattern);
        }
        Some(())
    }

    fn with_statement(&mut self) -> Option<()> {
        self.eat_as(Token::Async, Node::Async);
        self.advance();
        let item = |parser: &mut Self| parser.node(Node::WithItem, |parser| parser.field(field::VALUE, Self::aliased));
        self.node(Node::WithClause, |parser| match parser.is_at_bracketed_items() && parser.eat(Token::OpenParen) {
            true => parser.items_until(Token::CloseParen, item),
            false => parser.separated(Token::Comma, item),
        })?;
        self.block(field::BODY)
    }

    /// Whether the items of a `with` are in parentheses, which are then no part of an expression.
    fn is_at_bracketed_items(&self) -> bool {
        let (mut depth, mut are_items) = (0, false);
        let closer = self.lexemes[self.at..].iter().position(|&Lexeme { token, .. }| {
            depth += i32::from(token == Token::OpenParen) - i32::from(token == Token::CloseParen);
            are_items |= depth == 1 && matches!(token, Token::Comma | Token::As);
            depth <= 0
        });
        closer.is_some_and(|closer| are_items && self.ahead(closer + 1) == Token::Colon)
    }

    fn definition(&mut self) -> Option<()> {
        let mark = self.mark();
        let is_function = self.eat_as(Token::Async, Node::Async) || !self.is_at(Token::Class);
        self.expect(if is_function { Token::Def } else { Token::Class })?;
        self.field(field::NAME, Self::identifier)?;
        if self.is_at(Token::OpenBracket) {
            self.field(field::TYPE_PARAMETERS, Self::type_parameters)?;
        }
        if is_function {
            self.field(field::PARAMETERS, Self::parameters)?;
            if self.eat(Token::Arrow) {
                self.field(field::RETURN_TYPE, Self::annotation)?;
            }
        } else if self.is_at(Token::OpenParen) {
            self.field(field::SUPERCLASSES, Self::arguments)?;
        }
        self.block(field::BODY)?;
        self.wrap(mark, if is_function { Node::FunctionDefinition } else { Node::ClassDefinition });
        Some(())
    }

    /// The simple statements of one line.
    fn line(&mut self) -> Option<()> {
        self.simple_statement()?;
        while self.eat(Token::Semicolon) && !self.is_at(Token::Newline) {
            self.simple_statement()?;
        }
        self.expect(Token::Newline)
    }

    fn simple_statement(&mut self) -> Option<()> {
        let names = |parser: &mut Self| parser.separated(Token::Comma, Self::identifier);
        let any_value = |parser: &mut Self| if parser.peek().ends_list() { Some(()) } else { parser.expressions() };
        match self.peek() {
            Token::Pass => self.after_token(Node::PassStatement, |_| Some(())),
            Token::Break => self.after_token(Node::BreakStatement, |_| Some(())),
            Token::Continue => self.after_token(Node::ContinueStatement, |_| Some(())),
            Token::Return => self.after_token(Node::ReturnStatement, any_value),
            Token::Raise => self.after_token(Node::RaiseStatement, |parser| {
                any_value(parser)?;
                if parser.eat_as(Token::From, Node::From) { parser.expression() } else { Some(()) }
            }),
            Token::Del => self.after_token(Node::DeleteStatement, |parser| parser.list_of(Self::expression)),
            Token::Assert => {
                self.after_token(Node::AssertStatement, |parser| parser.separated(Token::Comma, Self::expression))
            }
            Token::Global => self.after_token(Node::GlobalStatement, names),
            Token::Nonlocal => self.after_token(Node::NonlocalStatement, names),
            Token::Import => {
                self.after_token(Node::ImportStatement, |parser| parser.separated(Token::Comma, Self::imported))
            }
            Token::From => self.import_from(),
            _ if self.ahead(1) == Token::Name && self.is_at_word("type") => {
                self.after_token(Node::TypeAliasStatement, |parser| {
                    parser.field(field::LEFT, Self::annotation)?;
                    parser.expect(Token::Equals)?;
                    parser.field(field::RIGHT, Self::annotation)
                })
            }
            _ => self.node(Node::ExpressionStatement, |parser| {
                parser.assignment()?;
                // The grammar has no node for a list that stands alone.
                parser.made.pop_if(|last| last.node == Node::ExpressionList);
                Some(())
            }),
        }
    }

    /// An assignment, or else only expressions.
    fn assignment(&mut self) -> Option<()> {
        let mark = self.mark();
        self.expressions()?;
        let node = match self.peek() {
            Token::Equals | Token::Colon => Node::Assignment,
            Token::Augment => Node::AugmentedAssignment,
            _ => return Some(()),
        };
        self.make_target()?;
        if self.eat(Token::Colon) {
            self.field(field::TYPE, Self::annotation)?;
        }
        if self.eat(Token::Equals) || (node == Node::AugmentedAssignment && self.eat(Token::Augment)) {
            self.field(field::RIGHT, |parser| parser.nested(Self::assignment))?;
        }
        self.wrap(mark, node);
        Some(())
    }

    fn import_from(&mut self) -> Option<()> {
        let mark = self.mark();
        self.leaf(Node::From);
        let is_future = self.is_at_word("__future__");
        if is_future {
            self.advance()
        } else {
            self.field(field::MODULE_NAME, Self::module)?
        }
        self.expect(Token::Import)?;
        if self.is_at(Token::OpenParen) && self.ahead(1) == Token::Name {
            self.advance();
            self.items_until(Token::CloseParen, Self::imported)?;
        } else if !self.eat_as(Token::Star, Node::WildcardImport) {
            self.separated(Token::Comma, Self::imported)?;
        }
        self.wrap(mark, if is_future { Node::FutureImportStatement } else { Node::ImportFromStatement });
        Some(())
    }

    fn module(&mut self) -> Option<()> {
        let mark = self.mark();
        while self.eat(Token::Dot) || self.eat(Token::Ellipsis) {}
        if self.end <= mark.start {
            return self.dotted_name();
        }
        self.wrap(mark, Node::ImportPrefix);
        if self.is_at(Token::Name) {
            self.dotted_name()?;
        }
        self.wrap(mark, Node::RelativeImport);
        Some(())
    }

    fn imported(&mut self) -> Option<()> {
        let mark = self.mark();
        self.field(field::NAME, Self::dotted_name)?;
        if self.eat(Token::As) {
            self.field(field::ALIAS, Self::identifier)?;
            self.wrap(mark, Node::AliasedImport);
            self.label(field::NAME);
        }
        Some(())
    }

    fn dotted_name(&mut self) -> Option<()> {
        self.node(Node::DottedName, |parser| parser.separated(Token::Dot, Self::identifier))
    }
}
