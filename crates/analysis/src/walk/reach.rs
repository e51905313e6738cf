//! How far a change reaches: the code and tests that depend on a symbol.

use rustc_hash::FxHashSet;
use snapdex_model::{ReferenceKind, SymbolKind};
use snapdex_snapshot::{FileId, StoredSymbol, SymbolId};

use super::{Following, Link, Walk, Walker};
use crate::Result;
use crate::code::profile_of;

/// A name with more namesakes than this is too common for its candidates to say much.
const MOST_NAMESAKES: usize = 4;
/// Bounds how many symbols have their candidates looked for in one walk.
const MOST_CANDIDATE_SEARCHES: usize = 40;

impl<'a> Walker<'a> {
    /// One link for each symbol, or top level of a file, that depends on these symbols, or on these
    /// files as a whole, within `depth` steps.
    pub fn impact(&self, start: &[StoredSymbol<'a>], files: &[FileId], depth: u32) -> Result<Walk<'a>> {
        let onward = |link: &Link<'a>| Ok(if self.is_in_test(&link.site)? { None } else { self.affected(link)? });
        let mut walk = self.breadth_first(start, depth, |symbol, depth| self.dependents(symbol, depth), onward)?;
        let mut seen: FxHashSet<_> = start.iter().map(|symbol| (symbol.file, Some(symbol.id))).collect();
        walk.links.retain(|link| seen.insert((link.site.file, link.site.from)));
        let mut changed = files.to_vec();
        for in_file in start.chunk_by(|left, right| left.file == right.file).filter(|_| files.is_empty()) {
            changed.extend(self.is_component(in_file[0].file)?.then_some(in_file[0].file));
        }
        self.pass_on_to_importers(&changed, depth, &mut walk)?;
        Ok(walk)
    }

    /// One link for each test that reaches these symbols within `depth` steps, with the test as its site's `from`.
    /// Tests that only use the name of one of them, or the rare name of a symbol on the way, are candidates.
    pub fn tests(&self, start: &[StoredSymbol<'a>], depth: u32) -> Result<Walk<'a>> {
        let (mut candidates, mut searches) = (Vec::new(), 0);
        let links_of = |symbol: &StoredSymbol<'a>, depth| {
            let is_the_subject = start.first().is_some_and(|first| first.id == symbol.id);
            if searches < MOST_CANDIDATE_SEARCHES && (is_the_subject || self.has_rare_name(symbol)?) {
                searches += 1;
                let found = self.candidates(symbol, Following::Execution)?.links;
                candidates.extend(found.into_iter().map(|link| Link { depth, ..link }));
            }
            self.dependents(symbol, depth)
        };
        let onward = |link: &Link<'a>| Ok(if self.test_case(link)?.is_some() { None } else { self.affected(link)? });
        let mut walk = self.breadth_first(start, depth, links_of, onward)?;
        let followed: FxHashSet<SymbolId> = walk.links.iter().filter_map(|link| link.target).collect();
        let mut seen = FxHashSet::<(FileId, Option<SymbolId>)>::default();
        let mut tests = Vec::new();
        for mut link in walk.links.into_iter().chain(candidates) {
            let test_case = self.test_case(&link)?;
            // A helper stands for the tests that use it, unless only the framework does, as with `setUp`.
            let is_used_helper = test_case.is_none() && link.site.from.is_some_and(|from| followed.contains(&from));
            link.site.from = test_case.or(link.site.from);
            let kind = link.site.from.map(|from| self.view.symbol_kind(from)).transpose()?;
            let can_run = kind.is_none_or(|kind| !kind.is_type() && kind != SymbolKind::Field);
            if self.is_in_test(&link.site)?
                && can_run
                && !is_used_helper
                && seen.insert((link.site.file, link.site.from))
            {
                tests.push(link);
            }
        }
        tests.sort_by_key(|link| link.depth);
        walk.links = tests;
        Ok(walk)
    }

    /// Whether few enough definitions share a symbol's name that an unresolved use of it is worth a look.
    pub fn has_rare_name(&self, symbol: &StoredSymbol<'a>) -> Result<bool> {
        Ok(self.namesakes(symbol)? <= MOST_NAMESAKES)
    }

    /// The symbol whose users a link passes a change on to. A class's body that mentions one of its methods, to
    /// alias or mark it, does not make every user of the class depend on that method.
    pub(super) fn affected(&self, link: &Link<'a>) -> Result<Option<SymbolId>> {
        let Some(from) = link.site.from else { return Ok(None) };
        let kind = self.view.symbol_kind(from)?;
        // An alias has no body: it is whatever it mentions.
        let is_mention = link.site.kind == ReferenceKind::Value && kind.is_type() && kind != SymbolKind::Type;
        Ok((!is_mention).then_some(from))
    }

    /// An override depends on the method that changes, but not on that method's own dependencies.
    fn dependents(&self, symbol: &StoredSymbol<'a>, depth: u32) -> Result<Vec<Link<'a>>> {
        let mut links = self.uses(symbol, Following::Dependence)?;
        links.retain(|link| depth == 1 || link.site.kind != ReferenceKind::Overrides);
        Ok(links)
    }

    /// The outermost function around a link that a test framework would run.
    fn test_case(&self, link: &Link<'a>) -> Result<Option<SymbolId>> {
        if !self.is_in_test(&link.site)? {
            return Ok(None);
        }
        let prefixes = profile_of(self.view, link.site.file)?.tests.prefixes;
        let (mut found, mut next) = (None, link.site.from);
        while let Some(symbol) = next.map(|id| self.view.symbol(id)).transpose()? {
            // Blocks with a title nest as suites do, so of those the innermost is the test.
            if symbol.is_test && symbol.name.contains(' ') {
                return Ok(Some(symbol.id));
            }
            let is_named_so = prefixes.iter().any(|start| symbol.name.starts_with(start));
            let is_marked = symbol.is_test && symbol.is_decorated;
            if matches!(symbol.kind, SymbolKind::Function | SymbolKind::Method) && (is_named_so || is_marked) {
                found = Some(symbol.id);
            }
            next = symbol.parent;
        }
        Ok(found)
    }
}
