//! Members whose names are put together from a prefix, as in `getattr(self, "visit_" + kind)`.

use snapdex_model::facts::{Expr, ExprId, Space};
use snapdex_model::{ReferenceKind, Span};

use super::Builder;

/// How far back a variable's assignment is looked for, in bytes.
const MAX_DISTANCE: usize = 600;
/// A shorter prefix tells too little.
const SHORTEST_PREFIX: usize = 2;

impl<'t> Builder<'t> {
    /// Notes that a member of `object` is picked by the text at `key`, which may be a variable that was just set.
    pub fn pick_member(&mut self, object: ExprId, key: impl Into<Span>) {
        let key = key.into();
        let written = self.text(key);
        let prefix = prefix_of(written).or_else(|| prefix_of(self.assigned_before(written, key.start)?));
        if let Some(prefix) = prefix.filter(|_| object != ExprId::UNKNOWN) {
            let name = self.intern(prefix);
            let member = self.add(Expr::Member(object, name, Space::NONE));
            let expr = self.add(Expr::Implied(member));
            self.site(expr, ReferenceKind::Composes, key.start);
        }
    }

    /// The text after the last `variable =` before `offset`.
    fn assigned_before(&self, variable: &str, offset: u32) -> Option<&'t str> {
        if !variable.chars().all(|letter| is_in_name(letter) || letter == '$') {
            return None;
        }
        let before = self.text(Span { start: 0, end: offset });
        let before = &before[before.floor_char_boundary(before.len().saturating_sub(MAX_DISTANCE))..];
        before.rmatch_indices(variable).find_map(|(start, _)| {
            let value = before[start + variable.len()..].trim_start_matches(' ').strip_prefix("= ")?;
            (!before[..start].ends_with(|letter| is_in_name(letter) || letter == '.')).then_some(value)
        })
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The start of a name, in a string that goes on with something else.
fn prefix_of(text: &str) -> Option<&str> {
    let quoted = text.trim_start_matches(['(', ':', 'f']).strip_prefix(['"', '\'', '`'])?;
    let (prefix, rest) = quoted.split_at(quoted.find(|letter| !is_in_name(letter))?);
    let goes_on = match rest.strip_prefix(['"', '\'', '`']) {
        Some(after) => ["+", ". ", ".$"].iter().any(|joint| after.trim_start().starts_with(joint)),
        None => ["{", "#{", "$", "%s"].iter().any(|hole| rest.starts_with(hole)),
    };
    (goes_on && prefix.len() >= SHORTEST_PREFIX).then_some(prefix)
}
