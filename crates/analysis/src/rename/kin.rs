//! The definitions that have to keep one name.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_model::{ReferenceKind, Span, SymbolKind};
use snapdex_snapshot::{FileId, StoredSymbol, SymbolId, View};
use snapdex_syntax::profile::{Inheritance, Namesakes, Profile};
use snapdex_syntax::{Extractor, Limits, Spellings};

use super::plan::Obstacle;
use crate::code::{is_member, language_of, profile_of, split_path};
use crate::walk::Walker;
use crate::{Codebase, Result};

/// What dictates a member's name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Contract {
    None,
    Trait(SymbolId),
    /// A trait that the index lacks.
    Outside,
}

struct Search<'a> {
    view: &'a View,
    extractor: Extractor,
    trees: FxHashMap<FileId, Option<Spellings>>,
}

/// A symbol, its other declarations, all that overrides it or that it overrides, and so on from each of those.
pub(super) fn of<'a>(
    codebase: &'a Codebase,
    symbol: StoredSymbol<'a>,
) -> Result<(Vec<StoredSymbol<'a>>, Vec<Obstacle<'a>>)> {
    let (view, walker, mut obstacles) = (&codebase.view, Walker::new(codebase), Vec::new());
    let mut search = Search { view, extractor: Extractor::new(), trees: FxHashMap::default() };
    let namesakes =
        view.symbols_named(symbol.name)?.into_iter().map(|id| view.symbol(id)).collect::<Result<Vec<_>, _>>()?;
    let (mut kin, mut seen, mut done) = (vec![symbol], FxHashSet::from_iter([symbol.id]), 0);
    while let Some(&next) = kin.get(done) {
        done += 1;
        let (mut found, contract) = (walker.twins(&next)?, search.contract(&next)?);
        for other in namesakes.iter().filter(|other| !seen.contains(&other.id)) {
            codebase.stop.check()?;
            found.extend(search.is_same_thing(&next, contract, other)?.then_some(*other));
        }
        let mut is_dictated = contract == Contract::Outside;
        if !next.kind.is_type() {
            let (bases, heirs) = (walker.supertypes(&[next], 1)?.links, walker.implementations(&[next], 1)?.links);
            is_dictated |= bases.iter().any(|base| base.target.is_none());
            for id in bases.iter().filter_map(|base| base.target).chain(heirs.iter().filter_map(|heir| heir.site.from))
            {
                found.push(view.symbol(id)?);
            }
        }
        obstacles.extend(is_dictated.then_some(Obstacle::Dictated(next)));
        kin.extend(found.into_iter().filter(|other| other.name == symbol.name && seen.insert(other.id)));
    }
    Ok((kin, obstacles))
}

impl Search<'_> {
    /// Whether two definitions of one name are overloads, variants for other builds, or otherwise one to their users.
    fn is_same_thing(&mut self, one: &StoredSymbol, contract: Contract, other: &StoredSymbol) -> Result<bool> {
        if other.kind == SymbolKind::Constructor && other.parent == Some(one.id) {
            return Ok(true);
        }
        if contract != Contract::None {
            return Ok(contract != Contract::Outside && self.contract(other)? == contract);
        }
        let (home, there) = (self.view.file(one.file)?, self.view.file(other.file)?);
        let namesakes = Profile::of(home.language).scoping.namesakes;
        let is_in_package = namesakes == Namesakes::VariantsInFolder
            && home.language == there.language
            && split_path(home.path).0 == split_path(there.path).0;
        if one.container != other.container
            || home.repository != there.repository
            || !(home.id == there.id || is_in_package)
        {
            return Ok(false);
        }
        Ok(match namesakes {
            Namesakes::Merged => is_member(one) == is_member(other),
            Namesakes::Overloads | Namesakes::Variants | Namesakes::VariantsInFolder => {
                one.kind == other.kind && self.contract(other)? == Contract::None
            }
        })
    }

    /// The trait that declares an item, or that the block around it implements. The graph has this for methods only, and only
    /// where it has the trait.
    fn contract(&mut self, item: &StoredSymbol) -> Result<Contract> {
        let view = self.view;
        if item.container.is_empty()
            || !matches!(profile_of(view, item.file)?.scoping.inheritance, Inheritance::InBlocks(_))
        {
            return Ok(Contract::None);
        }
        if let Some(parent) = item.parent
            && view.symbol_kind(parent)? == SymbolKind::Trait
        {
            return Ok(Contract::Trait(parent));
        }
        let tree = match self.trees.entry(item.file) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let text = view.text(item.file)?;
                new.insert(
                    language_of(&view.file(item.file)?, &text)
                        .and_then(|it| self.extractor.spellings(it, &text, &Limits::default())),
                )
            }
        };
        let name = Span { start: item.name_offset, end: item.name_offset.saturating_add(item.name.len() as u32) };
        let Some(named) = tree.as_ref().and_then(|tree| tree.implemented_trait(name)) else {
            return Ok(Contract::None);
        };
        let sites = view.references_between(item.file, named.start..named.end)?;
        let site = sites.iter().find(|site| site.kind == ReferenceKind::Implements);
        Ok(site.map(|site| view.target_of(site)).transpose()?.flatten().map_or(Contract::Outside, Contract::Trait))
    }
}
