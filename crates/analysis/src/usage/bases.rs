//! What may use a member because of its type, and a type because of its bases.

use std::sync::{Arc, PoisonError};

use rustc_hash::FxHashSet;
use snapdex_model::{ReferenceKind, Span, SymbolKind, Visibility};
use snapdex_snapshot::{StoredReference, StoredSymbol, SymbolId};

use super::account::{Entry, Weight, Why};
use super::finder::{Effort, Kin, Usages};
use super::project::Repository;
use super::thing::Thing;
use crate::code::profile_of;
use crate::memo::remembered;
use crate::scan::line_around;
use crate::text::{is_in_name, trailing_name};
use crate::walk::{Following, HIERARCHY_DEPTH};
use crate::{Result, Spot};

/// How much text before a base's name is read for its qualifiers, in bytes.
const QUALIFIERS_SIZE: u32 = 80;
/// A class that is handed over is so at one of its first uses as a rule, or at one of its first heirs'.
const MOST_USES_READ: usize = 100;
const MOST_HEIRS_READ: usize = 20;

impl<'a> Usages<'a> {
    /// What the bases of a type, or of a member's type, may do with it.
    pub(super) fn through_types(&self, thing: &Thing<'_, 'a>) -> Result<Option<Entry<'a>>> {
        let (definition, conventions) = (&thing.definition, thing.profile.usage);
        let is_inert = |written: &str| conventions.inert_bases.contains(&trailing_name(written));
        let is_sealed = definition.visibility == Visibility::Private && conventions.privacy_holds;
        let is_of_owner = thing.is_member() || definition.kind.is_value() || thing.profile.scoping.is_duck_typed;
        if let Some(owner) = thing.owner.filter(|_| conventions.overrides_silently && is_of_owner && !is_sealed) {
            let (kin, project) = (self.kin_of(&owner)?, Repository(self.view, thing.repository));
            // A mixin that overrides a private method of what it is mixed with calls that, which shows.
            let count = if definition.visibility == Visibility::Private { kin.own_outside } else { kin.outside.len() };
            for base in kin.outside[..count].iter().filter(|base| !is_inert(base)) {
                let calls = match definition.kind {
                    SymbolKind::Method => {
                        snapdex_frameworks::base_calls(&project, definition.path, base, definition.name)?
                    }
                    _ => None,
                };
                if calls != Some(false) {
                    return Ok(Some(Entry::OutsideBase(base.clone())));
                }
            }
            for id in self.view.symbols_named(definition.name)?.into_iter().filter(|_| !kin.mixed_with.is_empty()) {
                let other = self.view.symbol(id)?;
                if other.parent.is_some_and(|parent| kin.mixed_with.contains(&parent)) {
                    return Ok(Some(Entry::StandsIn((&other).into())));
                }
            }
        }
        let Some(heir) = thing.symbol().filter(|it| it.kind.is_type() && conventions.finds_heirs) else {
            return Ok(None);
        };
        for link in self.walker.supertypes(&[*heir], 1)?.links {
            if !is_inert(link.site.name) {
                return Ok(Some(Entry::Heir(self.written_name(&link.site)?)));
            }
        }
        Ok(self.computed_base(heir)?.filter(|base| !is_inert(base)).map(Entry::Heir))
    }

    /// What is called in a class's header to make its base, as in `class Row(declarative_base())`.
    fn computed_base(&self, class: &StoredSymbol<'a>) -> Result<Option<String>> {
        if !profile_of(self.view, class.file)?.scoping.is_duck_typed {
            return Ok(None);
        }
        let sites =
            self.view.references_between(class.file, class.name_offset..class.signature.end.max(class.name_offset))?;
        sites.iter().find(|site| site.kind == ReferenceKind::Call).map(|site| self.written_name(site)).transpose()
    }

    /// Where a class with no base to say so is given to code that knows its methods by their names alone: it is
    /// passed or named and never made, or an object of it is the argument of a call that leaves the index.
    pub(super) fn handed_over(&self, thing: &Thing<'_, 'a>) -> Result<Option<Entry<'a>>> {
        let is_open_method = thing.definition.kind == SymbolKind::Method && thing.profile.scoping.is_duck_typed;
        let Some(owner) = thing.owner.filter(|owner| is_open_method && owner.kind.is_type()) else { return Ok(None) };
        let kin = self.kin_of(&owner)?;
        let is_inert = |written: &String| thing.profile.usage.inert_bases.contains(&trailing_name(written));
        if !kin.outside.iter().all(is_inert) {
            return Ok(None);
        }
        let find =
            || kin.heirs.iter().map(|id| self.handing(&self.view.symbol(*id)?)).find_map(Result::transpose).transpose();
        Ok(remembered(&kin.handed_over, find)?.map(Entry::HandedOver))
    }

    fn handing(&self, class: &StoredSymbol<'a>) -> Result<Option<Spot>> {
        let usage = self.places(&[*class], Following::Execution, Effort::Glance)?;
        let is_made = usage.edges.iter().any(|link| link.site.kind == ReferenceKind::Call);
        for site in usage.edges.iter().map(|link| &link.site).take(MOST_USES_READ) {
            let (start, line) = self.view.line(site.file, site.line)?;
            let (before, after) = line_around(&line, site.offset.saturating_sub(start) as usize, site.name.len());
            let is_argument =
                before.trim_end_matches(|it| is_in_name(it) || ".:= ".contains(it)).ends_with(['(', ',', '[']);
            let is_outside_call = |call: &StoredReference| call.kind == ReferenceKind::Call && call.target.is_none();
            let is_given = match site.kind {
                ReferenceKind::Call => {
                    is_argument
                        && self.view.references_between(site.file, start..site.offset)?.iter().any(is_outside_call)
                }
                _ => !is_made && !after.starts_with(['.', ':']),
            };
            if is_given && !self.walker.is_in_test(site)? {
                return Ok(Some(site.into()));
            }
        }
        let mut named =
            usage.mentions.iter().filter(|it| it.weight == Weight::Likely && matches!(it.why, Why::String | Why::Text));
        Ok(named.next().filter(|_| !is_made).map(|mention| (&mention.site).into()))
    }

    fn kin_of(&self, owner: &StoredSymbol<'a>) -> Result<Arc<Kin>> {
        let known = || self.kin.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(kin) = known().get(&owner.id) {
            return Ok(kin.clone());
        }
        let mut family = vec![*owner];
        for heir in
            self.walker.implementations(&[*owner], HIERARCHY_DEPTH)?.links.iter().filter_map(|link| link.site.from)
        {
            family.push(self.view.symbol(heir)?);
        }
        let mut kin =
            Kin { heirs: family.iter().take(MOST_HEIRS_READ).map(|heir| heir.id).collect(), ..Kin::default() };
        let ids = FxHashSet::from_iter(family.iter().map(|heir| heir.id));
        let (own, heirs) = family.split_at(1);
        self.add_ancestors(own, &ids, &mut kin)?;
        kin.own_outside = kin.outside.len();
        self.add_ancestors(heirs, &ids, &mut kin)?;
        Ok(known().entry(owner.id).or_insert(Arc::new(kin)).clone())
    }

    fn add_ancestors(&self, types: &[StoredSymbol<'a>], family: &FxHashSet<SymbolId>, kin: &mut Kin) -> Result<()> {
        let (mut classes, mut outside) = (types.to_vec(), Vec::new());
        for link in self.walker.supertypes(types, HIERARCHY_DEPTH)?.links {
            match link.target {
                Some(base) if family.contains(&base) || !kin.mixed_with.insert(base) => {}
                Some(base) => classes.push(self.view.symbol(base)?),
                None => outside.push(self.written_name(&link.site)?),
            }
        }
        for class in &classes {
            outside.extend(self.computed_base(class)?);
        }
        for base in outside {
            kin.outside.extend((!kin.outside.contains(&base)).then_some(base));
        }
        Ok(())
    }

    /// A name with its qualifiers, since `Base` or `Model` alone says little.
    fn written_name(&self, site: &StoredReference) -> Result<String> {
        let before = Span { start: site.offset.saturating_sub(QUALIFIERS_SIZE), end: site.offset };
        let before = self.view.span_text(site.file, before)?;
        let start = before.trim_end_matches(|letter| is_in_name(letter) || ".:\\".contains(letter)).len();
        let qualifiers = if site.is_member { before[start..].trim_start_matches([':', '\\']) } else { "" };
        Ok(format!("{qualifiers}{}", site.name))
    }
}
