//! The declarations that answers can name, with their places, keys and complexity.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use snapdex_model::facts::{DefId, Flags, NameId};
use snapdex_model::{Name, Span, Symbol, SymbolKey, SymbolKind, Visibility};

use super::Builder;
use crate::lines::Lines;

/// The most bytes of a first line that stand in for a signature.
const MAX_DEFAULT_SIGNATURE: usize = 200;
/// The most names in a container.
const MAX_QUALIFIERS: usize = 32;

/// A symbol as a walker describes it. Its name, and whether it is a test or a declaration, come from its [`DefId`].
pub(crate) struct Draft {
    pub(super) def: DefId,
    pub(super) name_offset: u32,
    pub kind: SymbolKind,
    pub span: Span,
    /// Its first line, unless the walker says better.
    pub signature: Span,
    /// What tells it from its overloads.
    pub parameters: Span,
    pub doc: Span,
    pub visibility: Visibility,
    pub is_decorated: bool,
    /// A second declaration that leads to it, such as the accessor that a compiler writes for a field.
    pub twin: Option<DefId>,
}

impl Builder<'_> {
    /// Makes a declaration a public symbol.
    pub fn symbol(
        &mut self,
        def: DefId,
        kind: SymbolKind,
        whole: impl Into<Span>,
        name: impl Into<Span>,
    ) -> &mut Draft {
        let span = whole.into();
        let text = self.text(span);
        let start = &text[..text.floor_char_boundary(MAX_DEFAULT_SIGNATURE)];
        let signature = self.header(span.start, span.start + start.find('\n').unwrap_or(start.len()) as u32);
        self.symbols.push_mut(Draft {
            def,
            name_offset: name.into().start,
            kind,
            span,
            signature,
            parameters: Span::default(),
            doc: Span::default(),
            visibility: Visibility::Public,
            is_decorated: false,
            twin: None,
        })
    }

    /// The text from `start` to where a body starts, less the space and punctuation that lead to the body.
    pub fn header(&self, start: u32, body_start: u32) -> Span {
        let text = self.text(Span { start, end: body_start });
        let kept = text.trim_end_matches(|letter: char| letter.is_whitespace() || matches!(letter, ':' | ';' | '{'));
        Span { start, end: start + kept.len() as u32 }
    }

    /// The comments that end just before `offset`, each first on its line, with no blank line among them.
    pub fn comments_before(&self, offset: u32) -> Span {
        let comments = &self.tree.comments;
        let mut doc = Span { start: offset, end: 0 };
        for comment in comments[..comments.partition_point(|comment| comment.end <= offset)].iter().rev() {
            let end = comment.start + self.text(*comment).trim_end().len() as u32;
            let gap = self.text(Span { start: end, end: doc.start });
            let before = self.text(Span { start: 0, end: comment.start }).trim_end_matches([' ', '\t']);
            let is_adjacent = gap.trim_start().is_empty() && gap.matches('\n').count() <= 1;
            if !is_adjacent || !(before.is_empty() || before.ends_with('\n')) {
                break;
            }
            doc = Span { start: comment.start, end: doc.end.max(end) };
        }
        if doc.is_empty() { Span::default() } else { doc }
    }

    /// A span less the comments that it ends with.
    pub fn without_last_comments(&self, span: impl Into<Span>) -> Span {
        let (mut span, comments) = (span.into(), &self.tree.comments);
        for comment in comments[..comments.partition_point(|comment| comment.start < span.end)].iter().rev() {
            if comment.end < span.end {
                break;
            }
            span.end = span.start + self.text(Span { start: span.start, end: comment.start }).trim_end().len() as u32;
        }
        span
    }

    /// The comment that follows `offset` on its line, with at most a comma between them.
    pub fn comment_after(&self, offset: u32) -> Span {
        let comments = &self.tree.comments;
        let is_adjacent = |next: &&Span| {
            self.text(Span { start: offset, end: next.start }).bytes().all(|byte| b" \t,".contains(&byte))
        };
        let next = comments.get(comments.partition_point(|comment| comment.start < offset));
        next.filter(is_adjacent).copied().unwrap_or_default()
    }

    pub(super) fn finish_symbols(&mut self, lines: &Lines) -> Vec<Symbol> {
        let mut drafts = std::mem::take(&mut self.symbols);
        drafts.retain(|draft| self.defs[draft.def.index()].name != NameId::EMPTY);
        drafts.sort_by_key(|draft| (draft.span.start, Reverse(draft.span.end), draft.def));
        let mut symbols: Vec<Symbol> = Vec::with_capacity(drafts.len());
        for draft in &drafts {
            let mut around = ancestry(&symbols, symbols.len().checked_sub(1).map(|last| last as u32));
            let encloses = |span: Span| span.end >= draft.span.end && span != draft.span;
            let parent = around.find(|&outer| encloses(symbols[outer as usize].span));
            drop(around);
            symbols.push(self.place(draft, parent, lines));
        }
        self.assign_keys(&drafts, &mut symbols);
        for (alias, original) in std::mem::take(&mut self.aliases) {
            self.def(alias).key = self.def(original).key;
        }
        self.symbols = drafts;
        for &branch in self.tree.branches.iter().chain(&self.more_branches) {
            let runs = |outer: &u32| symbols[*outer as usize].complexity > 0;
            let function = ancestry(&symbols, innermost(&symbols, branch)).find(runs);
            if let Some(function) = function {
                let complexity = &mut symbols[function as usize].complexity;
                *complexity = complexity.saturating_add(1);
            }
        }
        symbols
    }

    /// Where the name of each symbol is.
    pub(super) fn name_offsets(&self) -> FxHashMap<DefId, u32> {
        self.symbols.iter().map(|draft| (draft.def, draft.name_offset)).collect()
    }

    fn place(&self, draft: &Draft, parent: Option<u32>, lines: &Lines) -> Symbol {
        let def = &self.defs[draft.def.index()];
        let is_declaration = def.flags.has(Flags::DECLARATION);
        let end = draft.span.start + self.text(draft.span).trim_end().len() as u32;
        Symbol {
            local_key: 0,
            name: self.spelling(def.name).into(),
            container: self.container(def.parent),
            kind: draft.kind,
            visibility: draft.visibility,
            is_test: def.flags.has(Flags::TEST),
            is_declaration,
            is_decorated: draft.is_decorated,
            parent,
            span: draft.span,
            name_offset: draft.name_offset,
            signature: draft.signature,
            doc: draft.doc,
            line: lines.at(draft.name_offset),
            start_line: lines.at(draft.span.start),
            end_line: lines.at(end.saturating_sub(1).max(draft.span.start)),
            complexity: (draft.kind.is_callable() && !is_declaration).into(),
        }
    }

    fn container(&self, parent: DefId) -> Name {
        let outwards = std::iter::successors(Some(parent), |def| Some(self.defs[def.index()].parent));
        let names = outwards.take_while(|&def| def != DefId::ROOT).map(|def| self.defs[def.index()].name);
        let names: smallvec::SmallVec<[_; 4]> =
            names.filter(|&name| name != NameId::EMPTY).take(MAX_QUALIFIERS).collect();
        compact_str::CompactStringExt::join_compact(names.iter().rev().map(|&name| self.spelling(name)), ".")
    }

    fn assign_keys(&mut self, drafts: &[Draft], symbols: &mut [Symbol]) {
        let mut namesakes = FxHashMap::<u64, u32>::default();
        for symbol in symbols.iter_mut() {
            symbol.local_key = SymbolKey::local(&symbol.qualified_name(), "");
            *namesakes.entry(symbol.local_key).or_default() += 1;
        }
        let mut repeats = FxHashMap::<u64, u32>::default();
        for (draft, symbol) in drafts.iter().zip(symbols) {
            if namesakes[&symbol.local_key] > 1 {
                let name = symbol.qualified_name();
                let parameters: String = self.text(draft.parameters).split_whitespace().collect();
                symbol.local_key = SymbolKey::local(&name, &parameters);
                let ordinal = repeats.entry(symbol.local_key).or_default();
                if *ordinal > 0 {
                    symbol.local_key = SymbolKey::local(&name, &format!("{parameters}#{ordinal}"));
                }
                *ordinal += 1;
            }
            for def in std::iter::once(draft.def).chain(draft.twin) {
                self.def(def).key = symbol.local_key;
            }
        }
    }
}

/// The position of a symbol, and then those of the symbols around it.
fn ancestry(symbols: &[Symbol], start: Option<u32>) -> impl Iterator<Item = u32> {
    std::iter::successors(start, |&inner| symbols[inner as usize].parent)
}

/// The position of the innermost symbol around `offset`.
pub(super) fn innermost(symbols: &[Symbol], offset: u32) -> Option<u32> {
    let last = symbols.partition_point(|symbol| symbol.span.start <= offset).checked_sub(1)?;
    ancestry(symbols, Some(last as u32)).find(|&around| symbols[around as usize].span.contains(offset))
}
