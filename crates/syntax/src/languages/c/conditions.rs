//! Guesses whether a common build takes a conditional branch. The guess only chooses among definitions of one name.

use std::iter::Peekable;

use rustc_hash::FxHashMap;

const MAX_DEPTH: usize = 32;

/// The macros that a file has defined so far, each with its value if that is a number.
#[derive(Default)]
pub(super) struct Macros<'t>(pub FxHashMap<&'t str, i64>);

impl<'t> Macros<'t> {
    /// What the file does not define is undefined, unless compilers or configuration scripts usually define it.
    pub fn value(&self, name: &str) -> Option<i64> {
        self.0.get(name).copied().or(match name {
            "__STDC_VERSION__" => Some(201_710),
            "__GNUC__" => Some(12),
            "__STDC__" | "__linux__" | "__unix__" | "__x86_64__" | "IS_ENABLED" => Some(1),
            _ => (name.starts_with("HAVE_") || name.starts_with("CONFIG_")).then_some(1),
        })
    }

    /// Whether the condition with these tokens holds.
    pub fn holds(&self, tokens: impl Iterator<Item = &'t str>) -> bool {
        Condition { macros: self, tokens: tokens.peekable() }.any(0) != 0
    }
}

pub(super) fn number(literal: &str) -> Option<i64> {
    let digits = literal.trim_end_matches(['u', 'U', 'l', 'L']);
    digits.strip_prefix("0x").map_or_else(|| digits.parse().ok(), |hex| i64::from_str_radix(hex, 16).ok())
}

/// Whether a name whose value is tested is a switch that the project's headers set, and as a rule turn on.
fn is_feature(name: &str) -> bool {
    let is_off = |word: &str| {
        word.starts_with("DEBUG") || matches!(word, "NO" | "DISABLE" | "TEST" | "TRACE" | "WIN32" | "WINDOWS")
    };
    !name.starts_with('_') && !name.split('_').any(is_off)
}

struct Condition<'m, 't, I: Iterator<Item = &'t str>> {
    macros: &'m Macros<'t>,
    tokens: Peekable<I>,
}

impl<'t, I: Iterator<Item = &'t str>> Condition<'_, 't, I> {
    /// Takes a mark, however often it is repeated.
    fn take(&mut self, mark: &str) -> bool {
        std::iter::from_fn(|| self.tokens.next_if_eq(&mark)).count() > 0
    }

    fn any(&mut self, depth: usize) -> i64 {
        let mut value = self.all(depth);
        while self.take("|") {
            value = i64::from(self.all(depth) != 0 || value != 0);
        }
        value
    }

    fn all(&mut self, depth: usize) -> i64 {
        let mut value = self.comparison(depth);
        while self.take("&") {
            value = i64::from(self.comparison(depth) != 0 && value != 0);
        }
        value
    }

    /// Arithmetic is passed over: its first operand stands for the result.
    fn comparison(&mut self, depth: usize) -> i64 {
        let mut value = self.operand(depth);
        while let Some(operator) = self.tokens.next_if(|token| !matches!(*token, "&" | "|" | ")")) {
            let or_equal = self.take("=");
            let other = self.operand(depth);
            value = match operator {
                "=" => (value == other).into(),
                "!" => (value != other).into(),
                "<" => (value < other || (or_equal && value == other)).into(),
                ">" => (value > other || (or_equal && value == other)).into(),
                _ => value,
            };
        }
        value
    }

    fn operand(&mut self, depth: usize) -> i64 {
        match self.tokens.next().filter(|_| depth < MAX_DEPTH) {
            None => 0,
            Some("!") => (self.operand(depth + 1) == 0).into(),
            Some("(") => {
                let value = self.any(depth + 1);
                self.tokens.next_if_eq(&")");
                value
            }
            Some("defined") => {
                let is_enclosed = self.take("(");
                let value = self.tokens.next().and_then(|name| self.macros.value(name));
                self.tokens.next_if(|token| is_enclosed && *token == ")");
                value.is_some().into()
            }
            Some(word) => {
                if self.tokens.peek() == Some(&"(") {
                    self.operand(depth + 1);
                }
                number(word).or_else(|| self.macros.value(word)).unwrap_or_else(|| is_feature(word).into())
            }
        }
    }
}
