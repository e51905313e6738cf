//! How something may reach a symbol without naming it.

use std::sync::{Arc, PoisonError};

use snapdex_model::{Confidence, Span, SymbolKind, Visibility, qualify};
use snapdex_snapshot::{StoredReference, StoredSymbol};
use snapdex_syntax::profile::Reach;

use super::account::{Entry, Usage, Weight, Why};
use super::finder::{Kin, Usages};
use super::project::Repository;
use super::thing::Thing;
use crate::Result;
use crate::text::{is_in_name, trailing_name};
use crate::walk::HIERARCHY_DEPTH;

/// How much text before a base's name is read for its qualifiers, in bytes.
const QUALIFIERS_SIZE: u32 = 80;
/// How many uses of a namesake have their receivers read.
const MOST_RECEIVERS: usize = 50;

impl<'a> Usages<'a> {
    /// The entries that a symbol has by its own text and its place, which are quick to find.
    pub fn own_entries(&self, symbol: &StoredSymbol<'a>) -> Result<Vec<Entry<'a>>> {
        self.written_entries(&self.thing(symbol)?)
    }

    /// Some are mere possibilities, which count only when no edge accounts for the thing.
    pub(super) fn entries(&self, thing: &Thing<'_, 'a>, usage: &Usage<'a>) -> Result<Vec<Entry<'a>>> {
        let (mut entries, is_used) = (self.written_entries(thing)?, !usage.edges.is_empty());
        entries.retain(|entry| !(is_used && matches!(entry, Entry::Written(Reach::AnyInterface | Reach::Data))));
        if entries.is_empty() {
            entries.extend(self.through_types(thing)?);
        }
        if !is_used && entries.is_empty() {
            let is_hidden = thing.definition.visibility == Visibility::Private;
            let is_of_decorated = thing.is_member() && !is_hidden && self.has_decorated_owner(thing)?;
            entries.extend(is_of_decorated.then_some(Entry::DecoratedOwner));
            let namesakes = usage.mentions.iter().filter(|it| it.why == Why::Namesake && !is_hidden);
            entries.extend(self.use_on_another(thing, namesakes.map(|mention| &mention.site))?);
            entries.extend(self.loaded_with_module(thing)?);
        }
        Ok(entries)
    }

    fn written_entries(&self, thing: &Thing<'_, 'a>) -> Result<Vec<Entry<'a>>> {
        let definition = &thing.definition;
        if thing.is_test && (definition.kind.is_callable() || definition.kind.is_type()) {
            return Ok(vec![Entry::Test]);
        }
        let mut entries = Vec::new();
        let (project, name) = (Repository(self.view, thing.repository), qualify(definition.container, definition.name));
        entries.extend(snapdex_frameworks::definition_role(&project, definition.path, &name)?.map(Entry::Place));
        if let Some(member) = thing.symbol().filter(|symbol| !symbol.kind.is_type()) {
            for link in self.walker.supertypes(&[*member], 1)?.links {
                entries.push(Entry::Overrides(link.target.map(|base| self.view.symbol(base)).transpose()?));
            }
        }
        let is_operator = !thing.profile.names.is_identifier(definition.name) && definition.kind.is_callable();
        let reach = match thing.reach(self.view)? {
            None if is_operator || definition.kind == SymbolKind::Constructor => Some(Reach::Language),
            Some(Reach::Override | Reach::Value) if !entries.is_empty() => None,
            None if entries.is_empty() && definition.kind == SymbolKind::Method => {
                thing.calls_its_base(self.view)?.then_some(Reach::Override)
            }
            reach => reach,
        };
        entries.extend(reach.map(Entry::Written));
        Ok(entries)
    }

    fn has_decorated_owner(&self, thing: &Thing<'_, 'a>) -> Result<bool> {
        let Some(owner) = thing.owner.filter(|owner| owner.is_decorated) else { return Ok(false) };
        Ok(thing.profile.usage.finds_heirs && self.thing(&owner)?.reach(self.view)? == Some(Reach::Decorator))
    }

    /// What the bases of a type, or of a member's type, may do with it.
    fn through_types(&self, thing: &Thing<'_, 'a>) -> Result<Option<Entry<'a>>> {
        let (definition, conventions) = (&thing.definition, thing.profile.usage);
        let is_inert = |written: &str| conventions.inert_bases.contains(&trailing_name(written));
        let is_sealed = definition.visibility == Visibility::Private && conventions.privacy_holds;
        let is_of_owner = thing.is_member() || definition.kind.is_value() || thing.profile.scoping.is_duck_typed;
        if let Some(owner) = thing.owner.filter(|_| conventions.overrides_silently && is_of_owner && !is_sealed) {
            let (kin, project) = (self.kin_of(&owner)?, Repository(self.view, thing.repository));
            for base in kin.outside.iter().filter(|base| !is_inert(base)) {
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
        Ok(None)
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
        let mut kin = Kin::default();
        for link in self.walker.supertypes(&family, HIERARCHY_DEPTH)?.links {
            match link.target {
                Some(base) => kin.mixed_with.extend(family.iter().all(|known| known.id != base).then_some(base)),
                None => {
                    let written = self.written_name(&link.site)?;
                    kin.outside.extend((!kin.outside.contains(&written)).then_some(written));
                }
            }
        }
        Ok(known().entry(owner.id).or_insert(Arc::new(kin)).clone())
    }

    /// A name with its qualifiers, since `Base` or `Model` alone says little.
    fn written_name(&self, site: &StoredReference) -> Result<String> {
        let before = Span { start: site.offset.saturating_sub(QUALIFIERS_SIZE), end: site.offset };
        let before = self.view.span_text(site.file, before)?;
        let start = before.trim_end_matches(|letter| is_in_name(letter) || ".:\\".contains(letter)).len();
        let qualifiers = if site.is_member { before[start..].trim_start_matches([':', '\\']) } else { "" };
        Ok(format!("{qualifiers}{}", site.name))
    }

    /// Where objects need only have the right members, a use of a method's name on another object may run it, unless
    /// that object is known to be of some other class.
    pub(super) fn use_on_another<'s>(
        &self,
        thing: &Thing<'_, 'a>,
        sites: impl Iterator<Item = &'s StoredReference<'s>>,
    ) -> Result<Option<Entry<'a>>> {
        let scoping = &thing.profile.scoping;
        if !(scoping.is_duck_typed && thing.definition.kind == SymbolKind::Method) {
            return Ok(None);
        }
        for site in sites.take(MOST_RECEIVERS) {
            let Some(site) = self.view.references_between(site.file, site.offset..site.offset + 1)?.pop() else {
                continue;
            };
            let target = self.view.target_of(&site)?.map(|id| self.view.symbol(id)).transpose()?;
            let is_open = site.confidence > Confidence::Resolved || target.is_none_or(|target| target.is_declaration);
            if is_open
                && site.is_member
                && !scoping.own_object.contains(&trailing_name(&self.walker.text_before(&site)?))
            {
                return Ok(Some(Entry::StandsIn((&site).into())));
            }
        }
        Ok(None)
    }

    /// What loads a module by its name does so to read its values, such as settings.
    fn loaded_with_module(&self, thing: &Thing<'_, 'a>) -> Result<Option<Entry<'a>>> {
        let definition = &thing.definition;
        if !(definition.kind.is_value()
            && definition.container.is_empty()
            && definition.visibility == Visibility::Public)
        {
            return Ok(None);
        }
        let mentions = self.path_mentions(thing.repository, definition.path)?.mentions;
        let mut loads = mentions.iter().filter(|it| it.why == Why::Path && it.weight == Weight::Likely);
        Ok(loads.next().map(|mention| Entry::InLoadedModule((&mention.site).into())))
    }
}
