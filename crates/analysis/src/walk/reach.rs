//! How far a change reaches: the code that depend on a symbol.

use rustc_hash::FxHashSet;
use snapdex_model::{ReferenceKind, SymbolKind};
use snapdex_snapshot::{FileId, StoredSymbol, SymbolId};

use super::{Following, Link, Walk, Walker};
use crate::Result;

/// A name with more namesakes than this is too common for its candidates to say much.
const MOST_NAMESAKES: usize = 4;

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

    /// Whether few enough definitions share a symbol's name that an unresolved use of it is worth a look.
    pub fn has_rare_name(&self, symbol: &StoredSymbol<'a>) -> Result<bool> {
        Ok(self.namesakes_up_to(symbol, MOST_NAMESAKES + 1)? <= MOST_NAMESAKES)
    }

    /// The symbol whose users a link passes a change on to. A class's body that mentions one of its methods, to
    /// alias or mark it, does not make every user of the class depend on that method.
    pub(crate) fn affected(&self, link: &Link<'a>) -> Result<Option<SymbolId>> {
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
}
