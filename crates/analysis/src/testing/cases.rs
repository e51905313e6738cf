//! Tells the tests that a runner would run from what only supports them.

use snapdex_model::{Confidence, ReferenceKind, SymbolKind};
use snapdex_snapshot::{FileId, StoredReference, StoredSymbol, SymbolId};
use snapdex_syntax::source::is_named_for_a_runner;

use super::finder::{Node, TestFinder};
use crate::Result;
use crate::code::profile_of;
use crate::walk::Link;

impl<'a> TestFinder<'a> {
    pub(super) fn is_test_code(&self, (file, symbol): Node) -> Result<bool> {
        Ok(self.view.traits(file)?.is_test
            || symbol.map(|id| self.view.shape(id)).transpose()?.is_some_and(|it| it.is_test))
    }

    /// The test that a symbol is, or lies in.
    pub fn case_around(&self, id: SymbolId) -> Result<Option<SymbolId>> {
        self.cases.get(id, || {
            let (mut found, mut next) = (None, Some(id));
            while let Some(symbol) = next.map(|id| self.view.symbol(id)).transpose()? {
                // Blocks with a title nest as suites do, so of those the innermost is the test.
                if symbol.is_test && symbol.name.contains(' ') {
                    return Ok(Some(symbol.id));
                }
                if self.is_case(&symbol)? {
                    found = Some(symbol.id);
                }
                next = symbol.parent;
            }
            Ok(found)
        })
    }

    /// Whether a runner would call a function. A fixture may have the name of a test, but a runner looks only into
    /// some files, and tests do not use one another.
    fn is_case(&self, symbol: &StoredSymbol) -> Result<bool> {
        let (file, prefixes) = (self.view.file(symbol.file)?, profile_of(self.view, symbol.file)?.tests.prefixes);
        let is_named_so = file.traits.is_test && prefixes.iter().any(|start| symbol.name.starts_with(start));
        Ok(matches!(symbol.kind, SymbolKind::Function | SymbolKind::Method)
            && (is_named_so || (symbol.is_test && symbol.is_decorated))
            && (self.view.estimate_references_to(symbol.id)? == 0
                || self.view.references_to(symbol.id)?.iter().all(|site| site.kind != ReferenceKind::Value)))
    }

    /// The tests of a file.
    pub(super) fn cases_in(&self, file: FileId) -> Result<impl Iterator<Item = Result<SymbolId>>> {
        let own = |id| self.case_around(id).map(|case| case.filter(|&case| case == id)).transpose();
        Ok(self.view.symbols_in(file)?.filter_map(own))
    }

    /// Whether a runner would find tests in a file.
    pub(super) fn is_runnable(&self, id: FileId) -> Result<bool> {
        self.runnable.get(id, || {
            let file = self.view.file(id)?;
            if self.cases_in(id)?.next().transpose()?.is_some() {
                return Ok(true);
            }
            if !(file.traits.is_test && is_named_for_a_runner(file.path)) {
                return Ok(false);
            }
            // With no test of its own, a file that others import is there for them.
            Ok(self.view.importers_of(file.repository, file.path)?.is_empty())
        })
    }

    /// A link from the name of a symbol, or from the top of a file, for a way that has no place in the text.
    pub(super) fn link_from(&self, (file, from): Node, confidence: Confidence) -> Result<Link<'a>> {
        let symbol = from.map(|id| self.view.symbol(id)).transpose()?;
        let (offset, line) = symbol.map_or((0, 1), |symbol| (symbol.name_offset, symbol.line));
        let (name, kind, is_member, target) = ("", ReferenceKind::Value, false, None);
        Ok(Link::new(
            StoredReference { file, name, offset, line, kind, confidence, is_member, from, target, via: None },
            None,
        ))
    }
}
