//! The symbols of definitions. They are made last, since a later clause may lengthen one.

use snapdex_model::facts::{DefId, DefKind, Flags, NameId};
use snapdex_model::{Span, SymbolKind, Visibility};

use super::build::{Defined, Preamble, Visitor};
use super::{Mark, Role, Trait};

/// The most bytes of keywords, such as `let rec`, that may stand before a definition's mark.
const MAX_KEYWORDS: usize = 120;

impl Visitor<'_, '_> {
    /// Notes the symbol of a declaration, unless that is a local variable or a namespace.
    pub fn record(&mut self, def: DefId, mut mark: Mark, preamble: Option<Preamble>) {
        let declaration = *self.b.def(def);
        let is_local = !declaration.flags.has(Flags::MEMBER) && !mark.has(Trait::Header);
        if (is_local && mark.kind.is_value()) || mark.has(Trait::Namespace) {
            return;
        }
        let holder = self.b.def(declaration.parent).kind;
        if mark.kind == SymbolKind::Function && holder == DefKind::Class && !mark.has(Trait::Test) {
            mark.kind = SymbolKind::Method;
        }
        if mark.kind == SymbolKind::Method && holder == DefKind::Class {
            self.b.may_override(def, mark.name.start);
        }
        mark.whole.start = self.with_keywords(mark.whole.start);
        let (start, doc) = preamble.map_or((mark.whole.start, mark.doc), |Preamble { span, doc }| (span.start, doc));
        mark.doc = if doc.is_empty() { self.b.comments_before(start) } else { doc };
        self.latest.insert(self.b.owner(), self.defined.len());
        let is_private = is_local || declaration.flags.has(Flags::PRIVATE);
        self.defined.push(Defined { def, mark, start, is_private });
    }

    /// Lengthens the latest definition and gives it, if `mark` is another of its clauses.
    pub fn continue_clause(&mut self, mark: &Mark, name: NameId) -> Option<DefId> {
        let latest = &mut self.defined[*self.latest.get(&self.b.owner())?];
        let count = |mark: &Mark| mark.arity.map_or(0, |arity| arity.count);
        let are_clauses = mark.has(Trait::Clause) && latest.mark.has(Trait::Clause) && !mark.has(Trait::Declaration);
        if !are_clauses || self.b.def(latest.def).name != name || count(&latest.mark) != count(mark) {
            return None;
        }
        latest.mark.whole.end = mark.whole.end;
        let def = self.b.def(latest.def);
        def.flags = def.flags.without(Flags::DECLARATION);
        Some(latest.def)
    }

    /// Where the line's text starts, if only keywords stand before `offset`.
    fn with_keywords(&self, offset: u32) -> u32 {
        let before = self.b.text(Span { start: 0, end: offset });
        let near = &before[before.ceil_char_boundary(before.len().saturating_sub(MAX_KEYWORDS))..];
        let rest = near.trim_end_matches(|letter: char| letter.is_ascii_lowercase() || matches!(letter, ' ' | '\t'));
        let is_first = rest.ends_with('\n') || (rest.is_empty() && near.len() == before.len());
        if is_first { offset - near[rest.len()..].trim_start().len() as u32 } else { offset }
    }

    pub fn finish(mut self, marks: &[Mark]) {
        for Defined { def, mark, start, is_private } in std::mem::take(&mut self.defined) {
            let symbol = self.b.symbol(def, mark.kind, mark.whole, mark.name);
            (symbol.span.start, symbol.doc, symbol.parameters) = (start, mark.doc, mark.parameters);
            symbol.visibility = if is_private { Visibility::Private } else { Visibility::Public };
        }
        for export in marks.iter().filter(|mark| mark.role == Role::Export && mark.has(Trait::Exported)) {
            self.export_again(export);
        }
    }
}
