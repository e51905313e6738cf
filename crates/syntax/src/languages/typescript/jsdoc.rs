//! The types that JavaScript's doc comments give.

use snapdex_model::Span;
use snapdex_model::facts::{Expr, ExprId, Space};

use super::Walker;
use crate::builder::Exprs;

/// The longest type that is read, which also bounds how deep it nests.
const MAX_TYPE: usize = 300;
/// The longest comment that is searched, once for each parameter.
const MAX_COMMENT: usize = 8_000;

impl<'t> Walker<'_, 't> {
    pub(super) fn jsdoc_before(&self, start: u32) -> Option<Span> {
        let follows_block = || self.b.text(Span { start: 0, end: start }).trim_end().ends_with("*/");
        let doc = (!self.is_typed && follows_block()).then(|| self.b.comments_before(start))?;
        (doc.range().len() <= MAX_COMMENT).then_some(doc)
    }

    pub(super) fn documented_parameter(&mut self, doc: Option<Span>, name: &str) -> ExprId {
        self.tagged_type(doc, "@param", |rest| {
            rest.trim_start_matches([' ', '[']).split([' ', ']', '=', '\n', '*']).next() == Some(name)
        })
    }

    pub(super) fn documented_result(&mut self, doc: Option<Span>) -> ExprId {
        self.tagged_type(doc, "@return", |_| true)
    }

    pub(super) fn documented_type(&mut self, doc: Option<Span>) -> ExprId {
        self.tagged_type(doc, "@type", |_| true)
    }

    /// The type in braces after the first `tag` for which `applies` accepts what follows the braces.
    fn tagged_type(&mut self, doc: Option<Span>, tag: &str, applies: impl Fn(&str) -> bool) -> ExprId {
        let Some(doc) = doc else { return ExprId::UNKNOWN };
        let text = self.b.text(doc);
        let found = text.match_indices(tag).find_map(|(at, _)| {
            let inside = text[at + tag.len()..].trim_start_matches(['s', ' ']).strip_prefix('{')?;
            let (ty, rest) = inside.split_once('}')?;
            let start = doc.end - inside.len() as u32;
            (ty.len() <= MAX_TYPE && applies(rest)).then_some(Span { start, end: start + ty.len() as u32 })
        });
        found.map(|mut rest| self.written_union(&mut rest)).unwrap_or_default()
    }

    fn written_union(&mut self, rest: &mut Span) -> ExprId {
        let mut ty = self.written_type(rest);
        while self.take(rest, "|") {
            let other = self.written_type(rest);
            ty = self.b.either(ty, other);
        }
        ty
    }

    fn written_type(&mut self, rest: &mut Span) -> ExprId {
        _ = self.take(rest, "?") || self.take(rest, "!");
        let mut ty = self.written_name(rest).unwrap_or_default();
        if self.take(rest, "<") {
            let mut arguments = Exprs::from_slice(&[self.written_union(rest)]);
            while self.take(rest, ",") {
                arguments.push(self.written_union(rest));
            }
            self.take(rest, ">");
            ty = if ty == ExprId::UNKNOWN { ty } else { self.b.apply(ty, &arguments) };
        }
        while self.take(rest, "[]") {
            ty = self.b.builtin("Array", &[ty]);
        }
        ty
    }

    /// A name with its qualifiers. A comment may name what is not in scope, so it makes no site.
    fn written_name(&mut self, rest: &mut Span) -> Option<ExprId> {
        let first = self.take_word(rest)?;
        let mut ty = match self.b.text(first) {
            "Object" | "Function" | "function" | "typeof" => return None,
            "import" => {
                let (specifier, _) = self.b.text(*rest).split_once(')')?;
                rest.start += specifier.len() as u32 + 1;
                self.b.module(specifier.trim_matches(['(', '"', '\'']))
            }
            word => self.primitive(word).unwrap_or_else(|| {
                let name = self.b.intern(word);
                self.b.lookup(name, Space::TYPE, first.start)
            }),
        };
        while self.take(rest, ".")
            && let Some(word) = self.take_word(rest)
        {
            let name = self.b.name_of(word);
            ty = self.b.add(Expr::Member(ty, name, Space::TYPE));
        }
        Some(ty)
    }

    fn take(&self, rest: &mut Span, mark: &str) -> bool {
        let after = self.b.text(*rest).trim_start().strip_prefix(mark);
        after.map(|after| rest.start = rest.end - after.len() as u32).is_some()
    }

    fn take_word(&self, rest: &mut Span) -> Option<Span> {
        let text = self.b.text(*rest).trim_start();
        let after = text.trim_start_matches(|letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$'));
        let word = Span { start: rest.end - text.len() as u32, end: rest.end - after.len() as u32 };
        rest.start = word.end;
        Some(word).filter(|word| !word.is_empty())
    }
}
