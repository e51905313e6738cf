//! Python's tokens, told apart as far as the parser needs.

use snapdex_model::Span;

#[derive(Clone, Copy)]
pub(super) struct Lexeme {
    pub token: Token,
    /// Empty for the tokens of layout.
    pub span: Span,
}

#[rustfmt::skip]
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    Name, Integer, Float, String,
    /// A string with code in it is these, with a pair of braces around each piece of code.
    TemplateStart, TemplateEnd,
    Newline, Indent, Dedent, End,

    And, As, Assert, Async, Await, Break, Class, Continue, Def, Del, Elif, Else, Except, False, Finally, For, From,
    Global, If, Import, In, Is, Lambda, None, Nonlocal, Not, Or, Pass, Raise, Return, True, Try, While, With, Yield,

    OpenParen, CloseParen, OpenBracket, CloseBracket, OpenBrace, CloseBrace,
    Comma, Colon, Semicolon, Dot, Ellipsis, Arrow, Equals, Walrus,
    /// `+=` and its like.
    Augment,
    Compare, Pipe, Caret, Ampersand, Shift, Sign, Tilde, Star, Slash, At, Power,
    /// `%` and `//`.
    Divide,
}

impl Token {
    pub fn of_word(word: &[u8]) -> Self {
        match word {
            b"and" => Self::And,
            b"as" => Self::As,
            b"assert" => Self::Assert,
            b"async" => Self::Async,
            b"await" => Self::Await,
            b"break" => Self::Break,
            b"class" => Self::Class,
            b"continue" => Self::Continue,
            b"def" => Self::Def,
            b"del" => Self::Del,
            b"elif" => Self::Elif,
            b"else" => Self::Else,
            b"except" => Self::Except,
            b"False" => Self::False,
            b"finally" => Self::Finally,
            b"for" => Self::For,
            b"from" => Self::From,
            b"global" => Self::Global,
            b"if" => Self::If,
            b"import" => Self::Import,
            b"in" => Self::In,
            b"is" => Self::Is,
            b"lambda" => Self::Lambda,
            b"None" => Self::None,
            b"nonlocal" => Self::Nonlocal,
            b"not" => Self::Not,
            b"or" => Self::Or,
            b"pass" => Self::Pass,
            b"raise" => Self::Raise,
            b"return" => Self::Return,
            b"True" => Self::True,
            b"try" => Self::Try,
            b"while" => Self::While,
            b"with" => Self::With,
            b"yield" => Self::Yield,
            _ => Self::Name,
        }
    }

    /// The punctuation that a text starts with, and its length.
    pub fn of_sign(text: &[u8]) -> Option<(Self, usize)> {
        Some(match text {
            [b'(', ..] => (Self::OpenParen, 1),
            [b')', ..] => (Self::CloseParen, 1),
            [b'[', ..] => (Self::OpenBracket, 1),
            [b']', ..] => (Self::CloseBracket, 1),
            [b'{', ..] => (Self::OpenBrace, 1),
            [b'}', ..] => (Self::CloseBrace, 1),
            [b',', ..] => (Self::Comma, 1),
            [b';', ..] => (Self::Semicolon, 1),
            [b'.', b'.', b'.', ..] => (Self::Ellipsis, 3),
            [b'.', ..] => (Self::Dot, 1),
            [b':', b'=', ..] => (Self::Walrus, 2),
            [b':', ..] => (Self::Colon, 1),
            [first @ (b'*' | b'/' | b'<' | b'>'), second, b'=', ..] if first == second => (Self::Augment, 3),
            [b'+' | b'-' | b'*' | b'/' | b'%' | b'@' | b'&' | b'|' | b'^', b'=', ..] => (Self::Augment, 2),
            [b'=' | b'!' | b'<' | b'>', b'=', ..] => (Self::Compare, 2),
            [b'<', b'<', ..] | [b'>', b'>', ..] => (Self::Shift, 2),
            [b'<' | b'>', ..] => (Self::Compare, 1),
            [b'=', ..] => (Self::Equals, 1),
            [b'-', b'>', ..] => (Self::Arrow, 2),
            [b'+' | b'-', ..] => (Self::Sign, 1),
            [b'*', b'*', ..] => (Self::Power, 2),
            [b'*', ..] => (Self::Star, 1),
            [b'/', b'/', ..] => (Self::Divide, 2),
            [b'/', ..] => (Self::Slash, 1),
            [b'%', ..] => (Self::Divide, 1),
            [b'@', ..] => (Self::At, 1),
            [b'|', ..] => (Self::Pipe, 1),
            [b'^', ..] => (Self::Caret, 1),
            [b'&', ..] => (Self::Ampersand, 1),
            [b'~', ..] => (Self::Tilde, 1),
            _ => return None,
        })
    }

    /// How tightly it binds the operands on its two sides; 0 if it has none.
    pub fn precedence(self) -> u8 {
        match self {
            Self::Pipe => 1,
            Self::Caret => 2,
            Self::Ampersand => 3,
            Self::Shift => 4,
            Self::Sign => 5,
            Self::Star | Self::Slash | Self::At | Self::Divide => 6,
            Self::Power => 7,
            _ => 0,
        }
    }

    /// Whether it ends a list that has no brackets of its own, as after a last comma.
    pub fn ends_list(self) -> bool {
        use Token::*;
        matches!(self, Newline | Semicolon | Equals | Augment | Colon | In | CloseParen | CloseBracket | CloseBrace)
    }
}
