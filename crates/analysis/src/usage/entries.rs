//! How something may reach a symbol without naming it.

use snapdex_model::{Confidence, SymbolKind, Visibility, qualify};
use snapdex_snapshot::{StoredReference, StoredSymbol};
use snapdex_syntax::profile::Reach;

use super::account::{Entry, Usage, Weight, Why};
use super::finder::Usages;
use super::project::Repository;
use super::thing::Thing;
use crate::Result;
use crate::text::trailing_name;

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
            if !is_hidden {
                entries.extend(self.handed_over(thing)?);
            }
            entries.extend(self.loaded_with_module(thing)?);
        }
        Ok(entries)
    }

    fn written_entries(&self, thing: &Thing<'_, 'a>) -> Result<Vec<Entry<'a>>> {
        let definition = &thing.definition;
        if definition.kind == SymbolKind::Route {
            return Ok(vec![Entry::Served]);
        }
        if definition.kind == SymbolKind::Template {
            return Ok(vec![Entry::NoModule]);
        }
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
        let load = self.loads.get((thing.repository, definition.path.to_owned()), || {
            let mentions = self.path_mentions(thing.repository, definition.path)?.mentions;
            let mut loads = mentions.iter().filter(|it| it.why == Why::Path && it.weight == Weight::Likely);
            Ok(loads.next().map(|mention| (&mention.site).into()))
        });
        Ok(load?.map(Entry::InLoadedModule))
    }
}
