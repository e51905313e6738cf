//! The types that YARD comments declare.

use snapdex_model::Span;
use snapdex_model::facts::{Expr, ExprId, Space};

use super::Walker;

impl<'t> Walker<'_, 't> {
    /// The type in `@param name [Type]`, `@param [Type] name` or `@return [Type]`.
    pub(super) fn documented(&mut self, doc: Span, tag: &str, name: &str) -> ExprId {
        let written = self.b.text(doc).lines().find_map(|line| {
            let (before, rest) = line.split_once(tag)?.1.split_once('[')?;
            let (types, after) = rest.split_once(']')?;
            let named = before.split_whitespace().chain(after.split_whitespace()).next();
            (name.is_empty() || named == Some(name)).then_some(types)
        });
        written.unwrap_or_default().split(',').fold(ExprId::UNKNOWN, |all, ty| {
            let ty = match ty.trim().strip_prefix("Array<") {
                Some(element) => {
                    let element = self.written_constant(element.trim_end_matches('>'), doc.end);
                    self.b.builtin("Array", &[element])
                }
                None => self.written_constant(ty.trim(), doc.end),
            };
            self.b.either(all, ty)
        })
    }

    /// What a path such as `Shop::Cart` means at `offset`. It makes no site.
    pub(super) fn written_constant(&mut self, path: &'t str, offset: u32) -> ExprId {
        let path = path.trim_start_matches("::");
        let is_path = path.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, ':' | '_'));
        if !is_path || !path.starts_with(char::is_uppercase) {
            return ExprId::UNKNOWN;
        }
        path.split("::").fold(ExprId::UNKNOWN, |scope, name| match (scope, self.b.intern(name)) {
            (ExprId::UNKNOWN, name) => self.b.lookup(name, Space::TYPE, offset),
            (scope, name) => self.b.add(Expr::Member(scope, name, Space::TYPE)),
        })
    }
}
