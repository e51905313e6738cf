//! Finds the expressions among the loose tokens of a macro's arguments.

mod lexer;
mod patterns;

use snapdex_model::Span;
use snapdex_model::facts::{Expr, ExprId, Space};

use super::Walker;
use super::expressions::arguments_matter;
use super::vocabulary::*;
use crate::builder::Exprs;
use crate::tree::Node;
use lexer::{Token, Tokens};

/// The most closures that are read as returning one another, as in `|a| |b| a + b`.
const MAX_CURRIED: usize = 8;

impl Walker<'_, '_> {
    /// The values of the expressions that commas or semicolons separate in a token tree.
    pub(super) fn group(&mut self, tree: Node) -> Exprs {
        self.b.enter_block();
        let (mut tokens, mut values) = (Tokens::of(self.b, tree), Exprs::new());
        while !tokens.is_empty() {
            values.push(self.expression(&mut tokens));
        }
        self.b.leave();
        values
    }

    /// Reads past the next separator, and gives the value of the first operand.
    fn expression(&mut self, tokens: &mut Tokens) -> ExprId {
        let (mut value, mut closures, mut follows_operand) = (None, 0, false);
        self.arm_pattern(tokens);
        loop {
            let token = tokens.next();
            let operand = match token {
                Token::End | Token::Mark("," | ";") => break,
                Token::Mark(bars @ ("|" | "||")) if !follows_operand && closures < MAX_CURRIED => {
                    self.enter_closure();
                    closures += 1;
                    if bars == "|" {
                        self.closure_parameters(tokens);
                    }
                    None
                }
                Token::Keyword(keyword @ ("let" | "for")) => self.binding(keyword, tokens),
                Token::Keyword("fn" | "struct" | "enum" | "mod" | "trait" | "type") | Token::Mark("'" | "#") => {
                    tokens.next();
                    None
                }
                Token::Keyword("as") => self.cast(tokens),
                Token::Mark(">") if matches!(tokens.peek(0), Token::Mark("::")) => {
                    Some(self.rest_of_path(ExprId::UNKNOWN, tokens))
                }
                // The name of a field, a parameter or a named argument.
                Token::Word(_) if matches!(tokens.peek(0), Token::Mark(":" | "=")) => None,
                _ => self.operand(token, tokens),
            };
            follows_operand = operand.is_some();
            let operand = operand.map(|operand| self.postfix(operand, tokens));
            value = value.or(operand);
        }
        (0..closures).fold(value.unwrap_or_default(), |result, _| self.leave_closure(result))
    }

    fn operand(&mut self, token: Token, tokens: &mut Tokens) -> Option<ExprId> {
        Some(match token {
            Token::Word(name) => self.path_operand(name, tokens),
            Token::Literal(literal) => {
                self.captured_constants(literal);
                self.literal(literal)
            }
            Token::Group(delimiter, tree) => match (delimiter, &self.group(tree)[..]) {
                ('[', values) => self.b.literal("slice", &values[..values.len().min(1)]),
                ('(', parts @ [_, _, ..]) => self.b.join(Expr::Tuple, parts),
                (_, values) => values.last().copied().unwrap_or_default(),
            },
            Token::Placeholder => self.rest_of_path(ExprId::UNKNOWN, tokens),
            _ => return None,
        })
    }

    /// What follows `as`, which matters in `<Type as Trait>::function()`.
    fn cast(&mut self, tokens: &mut Tokens) -> Option<ExprId> {
        let ty = self.token_type(tokens);
        let (Token::Mark(">"), Token::Mark("::")) = (tokens.peek(0), tokens.peek(1)) else { return Some(ty) };
        tokens.skip(1);
        Some(self.rest_of_path(ty, tokens))
    }

    /// A type, as far as it is a path, without its arguments.
    fn token_type(&mut self, tokens: &mut Tokens) -> ExprId {
        while let Token::Mark("&") | Token::Keyword("mut" | "dyn") = tokens.peek(0) {
            tokens.skip(1);
        }
        let Token::Word(first) = tokens.peek(0) else { return ExprId::UNKNOWN };
        tokens.skip(1);
        self.token_path(first, Some(Space::TYPE), tokens).0
    }

    fn rest_of_path(&mut self, mut path: ExprId, tokens: &mut Tokens) -> ExprId {
        while let Some(name) = tokens.next_segment() {
            path = self.segment(path, name, Space::VALUE);
        }
        self.called(path, false, tokens)
    }

    /// A path and its last name, which is in `space`, or else in the one that the tokens after it suggest.
    fn token_path(&mut self, first: Span, space: Option<Space>, tokens: &mut Tokens) -> (ExprId, Span) {
        let (mut qualifier, mut name) = (None, first);
        loop {
            let next = tokens.next_segment();
            let space = match (tokens.peek(0), tokens.peek(1)) {
                _ if next.is_some() => Space::TYPE,
                _ if let Some(space) = space => space,
                (Token::Mark("!"), Token::Group(..)) => Space::MACRO,
                (Token::Group('(', _), _) => Space::VALUE,
                _ if self.b.text(name).starts_with(char::is_uppercase) => Space::ALL.without(Space::MACRO),
                _ => Space::VALUE,
            };
            let path = match qualifier {
                Some(qualifier) => self.segment(qualifier, name, space),
                None => self.first_segment(name, space),
            };
            let Some(next) = next else { return (path, name) };
            (qualifier, name) = (Some(path), next);
        }
    }

    fn path_operand(&mut self, first: Span, tokens: &mut Tokens) -> ExprId {
        let (path, name) = self.token_path(first, None, tokens);
        let (qualifier, name) = (self.b.text(Span { start: first.start, end: name.start }), self.b.text(name));
        let qualifier = qualifier.rsplit("::").nth(1).unwrap_or_default();
        match (tokens.peek(0), tokens.peek(1)) {
            (Token::Mark("!"), Token::Group(_, body)) => {
                tokens.skip(2);
                self.macro_call(path, name, body)
            }
            (Token::Group('{', fields), _)
                if name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase) =>
            {
                tokens.skip(1);
                self.group(fields);
                self.b.wrap(Expr::Instance, path)
            }
            _ => self.called(path, arguments_matter(qualifier, name), tokens),
        }
    }

    /// A call of `callee` if arguments follow, else `callee` itself.
    fn called(&mut self, callee: ExprId, arguments_matter: bool, tokens: &mut Tokens) -> ExprId {
        let Token::Group('(', list) = tokens.peek(0) else { return callee };
        tokens.skip(1);
        let arguments = self.group(list);
        self.invoke(callee, arguments_matter, &arguments)
    }

    fn postfix(&mut self, mut value: ExprId, tokens: &mut Tokens) -> ExprId {
        loop {
            value = match (tokens.peek(0), tokens.peek(1)) {
                (Token::Mark("."), Token::Word(name)) => {
                    tokens.skip(2);
                    tokens.skip_type_arguments();
                    let is_method = matches!(tokens.peek(0), Token::Group('(', _));
                    let member = self.member(value, name, if is_method { Space::METHOD } else { Space::VALUE });
                    self.called(member, false, tokens)
                }
                (Token::Mark("."), second) => {
                    tokens.skip(2);
                    match second {
                        Token::Keyword("await") => self.b.unwrapped(value, "__awaited"),
                        Token::Literal(positions) => (self.b.text(positions).split('.').flat_map(str::parse))
                            .fold(value, |whole, position| self.positional_field(whole, position)),
                        _ => ExprId::UNKNOWN,
                    }
                }
                (Token::Mark("?"), _) => {
                    tokens.skip(1);
                    self.b.implied_member(value, "__ok")
                }
                (Token::Group('[', key), _) => {
                    tokens.skip(1);
                    self.group(key);
                    if self.b.text(key).contains("..") { value } else { self.element(value) }
                }
                _ => return value,
            };
        }
    }

    /// Notes the constants that a format string names, as in `"{LIMIT}"`.
    fn captured_constants(&mut self, literal: Node) {
        let text = self.b.text(literal);
        for (brace, _) in text.match_indices('{').filter(|&(brace, _)| !text[..brace].ends_with('{')) {
            let rest = &text[brace + 1..];
            let after = rest.trim_start_matches(|letter| matches!(letter, 'A'..='Z' | '0'..='9' | '_'));
            if rest.starts_with(char::is_uppercase) && after.starts_with(['}', ':']) {
                let start = literal.start() + brace as u32 + 1;
                self.b.name(Span { start, end: start + (rest.len() - after.len()) as u32 }, Space::VALUE);
            }
        }
    }

    /// Finds the code that an attribute's settings name, as in `default = "fallback"` or `parser = parse_size`.
    pub(super) fn attribute_arguments(&mut self, tree: Node) {
        let mut tokens = Tokens::of(self.b, tree);
        while !tokens.is_empty() {
            match (tokens.next(), tokens.peek(0), tokens.peek(1)) {
                (Token::Word(key), Token::Mark("="), Token::Literal(value)) if value.kind() == STRING => {
                    let key = self.b.text(key);
                    if key == "default" || key.ends_with("_with") || key.ends_with("_if") {
                        self.quoted_path(value);
                    }
                }
                (Token::Mark("="), ..) => _ = self.expression(&mut tokens),
                _ => {}
            }
        }
    }

    fn quoted_path(&mut self, string: Node) {
        let (mut qualifier, mut start) = (None, string.start() + 1);
        for segment in self.b.text(string).trim_matches('"').split("::") {
            if !segment.chars().all(|letter| letter.is_alphanumeric() || letter == '_') {
                return;
            }
            let name = Span { start, end: start + segment.len() as u32 };
            let space = if name.end + 1 == string.end() { Space::VALUE } else { Space::TYPE };
            qualifier = Some(match qualifier {
                Some(qualifier) => self.segment(qualifier, name, space),
                None => self.first_segment(name, space),
            });
            start = name.end + 2;
        }
    }
}
