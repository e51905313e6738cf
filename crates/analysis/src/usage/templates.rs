//! What templates may hide: one that does not parse, a name that is computed, and a cycle of includes.

use rustc_hash::FxHashSet;
use snapdex_model::wiring::page;
use snapdex_model::{SymbolKind, Wire};
use snapdex_snapshot::FileId;

use super::account::{BlindSpot, Usage};
use super::finder::Usages;
use super::thing::Thing;
use crate::Result;

/// How many templates are read in search of a cycle.
const MOST_INCLUDED: usize = 500;
/// How many templates are named for each kind of blind spot.
const MOST_NAMED: usize = 3;
const MOST_COMPUTED: usize = 200;

impl<'a> Usages<'a> {
    pub(super) fn add_template_spots(&self, thing: &Thing<'_, 'a>, usage: &mut Usage<'a>) -> Result<()> {
        let template = thing.symbol().filter(|symbol| symbol.kind == SymbolKind::Template).map(|symbol| symbol.file);
        let (mut seen, mut spots) = (FxHashSet::default(), Vec::new());
        for file in template.into_iter().chain(usage.doubts().map(|mention| mention.site.file)) {
            let is_broken = seen.insert(file) && self.view.parse_status(file)?.is_incomplete();
            if is_broken && spots.len() < MOST_NAMED && self.is_template(file)? {
                spots.push(BlindSpot::BrokenTemplate(self.view.path(file)?));
            }
        }
        if let Some(template) = template {
            spots.extend(self.includes_itself(template)?.map(BlindSpot::IncludeCycle));
            let mut computed =
                Vec::from_iter(self.view.unresolved_named(page::COMPUTED, MOST_COMPUTED)?.iter().map(|it| it.file));
            computed.dedup();
            // With a known user, the verdict is the same either way.
            if let Some(&first) = computed.first().filter(|_| usage.edges.is_empty()) {
                spots.push(BlindSpot::ComputedTemplate(self.view.path(first)?, computed.len() - 1));
            }
        }
        usage.blind_spots.extend(spots);
        Ok(())
    }

    fn is_template(&self, file: FileId) -> Result<bool> {
        let first = self.view.symbols_in(file)?.next();
        Ok(first.map(|first| self.view.symbol_kind(first)).transpose()? == Some(SymbolKind::Template))
    }

    /// The path of a template that includes or extends this one, and that this one leads to.
    fn includes_itself(&self, template: FileId) -> Result<Option<&'a str>> {
        let (mut seen, mut pending) = (FxHashSet::from_iter([template]), vec![template]);
        while let Some(file) = pending.pop().filter(|_| seen.len() <= MOST_INCLUDED) {
            for site in self.view.references_in(file)?.iter().filter(|site| site.via == Some(Wire::Template)) {
                let target = self.view.target_of(site)?.map(|id| self.view.symbol(id)).transpose()?;
                match target.filter(|target| target.kind == SymbolKind::Template).map(|target| target.file) {
                    Some(included) if included == template => return Ok(Some(self.view.path(file)?)),
                    included => pending.extend(included.filter(|&included| seen.insert(included))),
                }
            }
        }
        Ok(None)
    }
}
