//! Reads the frameworks' ways to write parameters: `{id}`, `{id:int}`, `<int:id>`, `:id`, `*rest`, `(/optional)`.

use super::{Shape, UNKNOWN, add_optional, add_parameter, add_text, bracketed};

/// A longer text is no pattern.
pub(super) const MAX_BYTES: usize = 1024;

pub(super) fn shapes(pattern: &str) -> Vec<Shape> {
    let mut shapes = vec![Shape::default()];
    let mut rest = if pattern.len() > MAX_BYTES { UNKNOWN } else { pattern };
    let mut starts_word = true;
    while let Some(letter) = rest.chars().next() {
        let (slash, inner) = rest.strip_prefix('/').map_or(("", rest), |inner| ("/", inner));
        rest = match parameter(inner, starts_word || !slash.is_empty()) {
            Some((found, after)) if found.is_optional => {
                let part = Shape {
                    text: format!("{slash}{{{}}}", found.name),
                    takes_rest: found.takes_rest,
                    is_partial: false,
                };
                add_optional(&mut shapes, &[part]);
                after
            }
            Some((found, after)) => {
                add_text(&mut shapes, slash);
                add_parameter(&mut shapes, found.name, found.takes_rest);
                after
            }
            None => match optional_group(rest) {
                Some((".:format" | "$", after)) => after,
                Some((group, after)) => {
                    add_optional(&mut shapes, &self::shapes(group));
                    after
                }
                None => {
                    add_text(&mut shapes, if letter == '?' { "" } else { &rest[..letter.len_utf8()] });
                    &rest[letter.len_utf8()..]
                }
            },
        };
        starts_word = !letter.is_alphanumeric();
    }
    shapes
}

struct Parameter<'p> {
    name: &'p str,
    takes_rest: bool,
    is_optional: bool,
}

fn optional_group(text: &str) -> Option<(&str, &str)> {
    let brackets = [['(', ')'], ['{', '}']].into_iter().find(|brackets| text.starts_with(brackets[0]))?;
    bracketed(text, brackets)
}

fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len()))
}

fn parameter(text: &str, starts_word: bool) -> Option<(Parameter<'_>, &str)> {
    let found = |name, takes_rest, is_optional, after| Some((Parameter { name, takes_rest, is_optional }, after));
    match text.chars().next()? {
        '{' if text.starts_with(UNKNOWN) => found("?", false, false, &text[UNKNOWN.len()..]),
        '{' => {
            let (inner, after) =
                bracketed(text, ['{', '}']).filter(|(inner, _)| !inner.starts_with(['/', '.', '$']))?;
            let (name, rule) = split_name(inner.trim_start_matches('*'));
            let takes_rest = inner.starts_with('*') || matches!(rule, "..." | ":path" | ":.*" | ":.+");
            found(name, takes_rest, rule.ends_with('?') || rule.starts_with('='), after)
        }
        '<' => {
            let (inner, after) = bracketed(text, ['<', '>'])?;
            found(inner.rsplit(':').next()?, inner.starts_with("path:"), false, after)
        }
        ':' if starts_word => {
            let (name, after) = Some(split_name(&text[1..])).filter(|(name, _)| !name.is_empty())?;
            let is_rule = after.starts_with('(') && !after.starts_with("(/") && !after.starts_with("(.:");
            let (rule, after) = is_rule.then(|| bracketed(after, ['(', ')'])).flatten().unwrap_or(("", after));
            let takes_rest = after.starts_with(['*', '+']) || rule.contains('*');
            found(name, takes_rest, after.starts_with('?'), after.strip_prefix(['?', '*', '+']).unwrap_or(after))
        }
        '*' => {
            let (name, after) = split_name(text.trim_start_matches('*'));
            let takes_rest = !name.is_empty() || after.is_empty() || text.starts_with("**");
            found(
                if !name.is_empty() {
                    name
                } else if takes_rest {
                    "rest"
                } else {
                    "part"
                },
                takes_rest,
                false,
                after,
            )
        }
        _ => None,
    }
}
