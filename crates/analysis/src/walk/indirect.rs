//! The calls that reach a function without naming it: through a place that it is stored in, or by the start of its name.

use rustc_hash::FxHashSet;
use snapdex_model::{Confidence, ReferenceKind, Span};
use snapdex_snapshot::{FileId, StoredReference, StoredSymbol, SymbolId};

use super::{Link, Walker};
use crate::Result;

/// The most mentions of one function that are looked at, and the most slots that it is followed through.
pub(crate) const MOST_PLACES: usize = 256;
/// The most places that put names together from one prefix.
const MOST_COMPOSERS: usize = 256;

impl<'a> Walker<'a> {
    /// The calls through the fields, variables and parameters that a function is stored in at `mentions`.
    pub(crate) fn through_slots(
        &self,
        function: &StoredSymbol<'a>,
        mentions: impl Iterator<Item = (FileId, u32)>,
    ) -> Result<Vec<Link<'a>>> {
        let mut stores = Vec::new();
        for (file, offset) in mentions.take(MOST_PLACES).chain([(function.file, function.name_offset)]) {
            stores.extend(self.hints_at(file, offset, ReferenceKind::Stores)?);
        }
        Ok(self.calls_through(stores)?.into_iter().map(|(call, slot)| indirect(call, function.id, slot)).collect())
    }

    /// The calls of whatever some hints say is stored, each with the slot that it goes through.
    pub(crate) fn calls_through(
        &self,
        mut stores: Vec<StoredReference<'a>>,
    ) -> Result<Vec<(StoredReference<'a>, SymbolId)>> {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(store) = stores.pop().filter(|_| seen.len() < MOST_PLACES) {
            let Some(slot) = self.view.target_of(&store)?.filter(|&slot| seen.insert((slot, store.name))) else {
                continue;
            };
            let calls = match store.is_member {
                true => self.view.references_to(slot)?,
                false => self.calls_of_parameter(slot, store.name, &mut stores)?,
            };
            found.extend(calls.into_iter().filter(|site| site.kind == ReferenceKind::Call).map(|call| (call, slot)));
        }
        Ok(found)
    }

    /// Adds to `stores` the places where the function passes its parameter on.
    fn calls_of_parameter(
        &self,
        function: SymbolId,
        name: &str,
        stores: &mut Vec<StoredReference<'a>>,
    ) -> Result<Vec<StoredReference<'a>>> {
        let (function, mut calls) = (self.view.symbol(function)?, Vec::new());
        for site in self.view.references_and_hints_between(function.file, function.span.start..function.span.end)? {
            match site.kind {
                ReferenceKind::Call if site.name == name && !site.is_member && site.target.is_none() => {
                    calls.push(site)
                }
                ReferenceKind::Stores => {
                    let end = function.span.end.min(site.offset.saturating_add(name.len() as u32 + 1));
                    let written = self.view.span_text(site.file, Span { start: site.offset, end })?;
                    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
                    stores
                        .extend(written.strip_prefix(name).filter(|rest| !rest.starts_with(is_in_name)).map(|_| site));
                }
                _ => {}
            }
        }
        Ok(calls)
    }

    /// The functions that are stored in a field or a variable, each with the place that stores it.
    pub fn stored_in(&self, slot: &StoredSymbol<'a>) -> Result<Vec<Link<'a>>> {
        let (mut links, mut seen) = (Vec::new(), FxHashSet::default());
        for store in self.view.references_and_hints_to(slot.id)? {
            if store.kind != ReferenceKind::Stores || !store.is_member {
                continue;
            }
            self.stop.check()?;
            let mention = self.view.references_between(store.file, store.offset..store.offset.saturating_add(1))?;
            let stored = match mention.first() {
                Some(mention) => self.view.target_of(mention)?,
                None => self.view.symbol_at_offset(store.file, store.offset)?,
            };
            let Some(function) = stored.map(|id| self.view.symbol(id)).transpose()? else { continue };
            let is_meant = !mention.is_empty() || function.name_offset == store.offset;
            if is_meant && function.kind.is_callable() && seen.insert(function.id) {
                let site = self.site_at((&function).into(), ReferenceKind::Implements)?;
                let site = StoredReference { from: Some(function.id), confidence: Confidence::Inferred, ..site };
                links.push(Link::new(site, Some(slot.id)));
            }
        }
        Ok(links)
    }

    /// The places that put together a name which starts as a method's does, on an object that may have the method.
    pub(super) fn composed(&self, method: &StoredSymbol<'a>) -> Result<Vec<Link<'a>>> {
        let (name, mut links, mut kin) = (method.name, Vec::new(), None);
        let is_seam = |&(at, letter): &(usize, char)| {
            at > 0 && (letter.is_uppercase() || letter == '_' || name[..at].ends_with('_'))
        };
        for (seam, _) in name.char_indices().filter(is_seam) {
            for site in self.view.external_named(&format!("{}*", &name[..seam]), MOST_COMPOSERS)? {
                for hint in self.hints_at(site.file, site.offset, ReferenceKind::Composes)? {
                    let Some(class) = self.view.target_of(&hint)? else { continue };
                    let kin = match &mut kin {
                        Some(kin) => kin,
                        None => kin.insert(self.kin(method)?),
                    };
                    links.extend(kin.contains(&class).then(|| indirect(hint, method.id, class)));
                }
            }
        }
        Ok(links)
    }

    fn hints_at(&self, file: FileId, offset: u32, kind: ReferenceKind) -> Result<Vec<StoredReference<'a>>> {
        let mut hints = self.view.references_and_hints_between(file, offset..offset.saturating_add(1))?;
        hints.retain(|hint| hint.kind == kind);
        Ok(hints)
    }
}

fn indirect(site: StoredReference<'_>, function: SymbolId, via: SymbolId) -> Link<'_> {
    let link = Link::new(StoredReference { kind: ReferenceKind::Call, ..site }, Some(function));
    Link { via: Some(via), confidence: link.confidence.max(Confidence::Inferred), ..link }
}
