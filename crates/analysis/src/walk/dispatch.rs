//! The uses of a method that name one which it overrides.

use rustc_hash::FxHashSet;
use snapdex_snapshot::{StoredReference, StoredSymbol, SymbolId};
use snapdex_syntax::profile::Scoping;

use super::{Following, HIERARCHY_DEPTH, Link, Walker};
use crate::Result;
use crate::code::profile_of;

impl<'a> Walker<'a> {
    /// Uses of what a method overrides may run it, unless their receiver rules that out.
    pub(super) fn dispatched(&self, method: &StoredSymbol<'a>, following: Following) -> Result<Vec<Link<'a>>> {
        let following = if following == Following::Calls { following } else { Following::Execution };
        let (mut links, mut bases, mut kin) = (Vec::new(), FxHashSet::from_iter([method.id]), None);
        for step in self.supertypes(std::slice::from_ref(method), HIERARCHY_DEPTH)?.links {
            let Some(base) = step.target.filter(|&base| bases.insert(base)) else { continue };
            for link in self.links_to(base, method, following)? {
                if self.may_run(&link.site, method, &mut kin)? {
                    links.push(Link { via: Some(base), confidence: link.confidence.max(step.confidence), ..link });
                }
            }
        }
        Ok(links)
    }

    /// `super` asks for the inherited method, and the `self` of an unrelated type is never of the method's type.
    /// `kin` is worked out when first needed.
    fn may_run(
        &self,
        site: &StoredReference,
        method: &StoredSymbol<'a>,
        kin: &mut Option<FxHashSet<SymbolId>>,
    ) -> Result<bool> {
        let Some(from) = site.from.filter(|_| site.is_member) else { return Ok(true) };
        let Some(user) = self.owner(&self.view.symbol(from)?)? else { return Ok(true) };
        let before = self.text_before(site)?;
        let callee = before.strip_suffix(')').and_then(|call| call.rsplit_once('(')).map_or(&*before, |call| call.0);
        let Scoping { own_object, base_object, .. } = profile_of(self.view, site.file)?.scoping;
        match callee.rsplit(|character: char| !character.is_alphanumeric() && !"_.".contains(character)).next() {
            Some(word) if base_object.contains(&word) && self.view.symbol(from)?.name == site.name => Ok(false),
            Some(word) if own_object.contains(&word) || base_object.contains(&word) => {
                let kin = match kin {
                    Some(kin) => kin,
                    None => kin.insert(self.kin(method)?),
                };
                Ok(kin.is_empty() || kin.contains(&user.id))
            }
            _ => Ok(true),
        }
    }

    /// Every type of which an object that has this method can be an instance; none if its owner is not known.
    pub(super) fn kin(&self, method: &StoredSymbol<'a>) -> Result<FxHashSet<SymbolId>> {
        let mut heirs = Vec::from_iter(self.owner(method)?);
        for heir in self.implementations(&heirs, HIERARCHY_DEPTH)?.links.iter().filter_map(|link| link.site.from) {
            heirs.push(self.view.symbol(heir)?);
        }
        let ancestors = self.supertypes(&heirs, HIERARCHY_DEPTH)?.links.into_iter().filter_map(|link| link.target);
        Ok(heirs.iter().map(|heir| heir.id).chain(ancestors).collect())
    }
}
