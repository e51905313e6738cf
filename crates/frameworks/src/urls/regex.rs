//! Reads a regular expression as a pattern: its groups and classes are parameters.

use super::notation::MAX_BYTES;
use super::{Shape, UNKNOWN, add_optional, add_parameter, add_text, bracketed};

pub(super) fn shapes(regex: &str) -> Vec<Shape> {
    let mut shapes = vec![Shape::default()];
    let mut rest = if regex.len() > MAX_BYTES { UNKNOWN } else { regex };
    while let Some(letter) = rest.chars().next() {
        let after = &rest[letter.len_utf8()..];
        rest = match letter {
            '{' if rest.starts_with(UNKNOWN) => {
                add_text(&mut shapes, UNKNOWN);
                &rest[UNKNOWN.len()..]
            }
            '^' | '$' | '?' => after,
            '(' => {
                let (group, after) = bracketed(rest, ['(', ')']).unwrap_or((after, ""));
                add_group(&mut shapes, group, after.starts_with('?'));
                without_quantifier(after)
            }
            '[' => {
                add_parameter(&mut shapes, "part", false);
                without_quantifier(after.split_once(']').map_or("", |(_, after)| after))
            }
            '.' if after.starts_with(['*', '+']) => {
                add_parameter(&mut shapes, "rest", true);
                without_quantifier(after)
            }
            '\\' => {
                let (escaped, after) = after.split_at(after.chars().next().map_or(0, char::len_utf8));
                match escaped {
                    "A" | "Z" | "z" | "b" | "\\" => {}
                    "d" | "w" | "S" => add_parameter(&mut shapes, "part", false),
                    _ => add_text(&mut shapes, escaped),
                }
                without_quantifier(after)
            }
            _ => {
                add_text(&mut shapes, &rest[..letter.len_utf8()]);
                after
            }
        };
    }
    shapes
}

fn add_group(shapes: &mut Vec<Shape>, group: &str, is_optional: bool) {
    let takes_rest =
        group.contains(".*") || group.contains(".+") || group.replace("[^/", "").replace("[^\\/", "").contains('/');
    let named = group.strip_prefix("?P<").or(group.strip_prefix("?<")).and_then(|rest| rest.split_once('>'));
    let parts = match (named, group.strip_prefix("?:")) {
        (None, Some(inner)) if inner.contains('(') || !inner.contains('|') => {
            self::shapes(inner.trim_start_matches("$|"))
        }
        (None, None) if group.starts_with('?') => return,
        (named, _) => {
            vec![Shape { text: format!("{{{}}}", named.map_or("part", |it| it.0)), takes_rest, is_partial: false }]
        }
    };
    if is_optional || group.starts_with("?:$|") {
        return add_optional(shapes, &parts);
    }
    if let Some(part) = parts.last() {
        add_text(shapes, &part.text);
        shapes.iter_mut().for_each(|shape| shape.takes_rest |= part.takes_rest);
    }
}

fn without_quantifier(text: &str) -> &str {
    let counted = text.starts_with('{') && !text.starts_with(UNKNOWN);
    let text = counted.then(|| text.split_once('}')).flatten().map_or(text, |(_, after)| after);
    text.trim_start_matches(['*', '+', '?'])
}
