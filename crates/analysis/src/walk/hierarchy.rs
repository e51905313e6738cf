//! What a symbol extends, overrides, declares and holds.

use snapdex_model::{ReferenceKind, SymbolKind, Visibility, Wire};
use snapdex_snapshot::{StoredReference, StoredSymbol, SymbolId};
use snapdex_syntax::profile::{Declarations, Inheritance, Profile};

use super::{Link, Walk, Walker};
use crate::Result;
use crate::code::profile_of;

/// How far before a type's name the trait of `impl Trait for Type` is looked for, in bytes.
const IMPL_HEADER_SIZE: u32 = 200;

pub(super) fn is_inheritance(kind: ReferenceKind) -> bool {
    matches!(kind, ReferenceKind::Extends | ReferenceKind::Implements | ReferenceKind::Overrides)
}

impl<'a> Walker<'a> {
    /// The types that extend or implement these types, or the methods that override these methods.
    pub fn implementations(&self, start: &[StoredSymbol<'a>], depth: u32) -> Result<Walk<'a>> {
        let links_of = |symbol: &StoredSymbol<'a>, _| {
            let sites = self.view.references_to(symbol.id)?.into_iter().filter(|site| is_inheritance(site.kind));
            Ok(sites.map(|site| Link::new(site, Some(symbol.id))).collect())
        };
        let mut walk = self.breadth_first(start, depth, links_of, |link| Ok(link.site.from))?;
        let from =
            |link: &Link| link.site.from.filter(|_| link.site.via.is_some()).and_then(|it| self.view.symbol(it).ok());
        walk.links.retain(|link| !from(link).is_some_and(|it| self.is_copy(&it).unwrap_or_default()));
        Ok(walk)
    }

    /// Whether it is a remote call in a copy of the file that defines it.
    pub fn is_copy(&self, symbol: &StoredSymbol) -> Result<bool> {
        if !(symbol.is_declaration && symbol.kind == SymbolKind::Method) {
            return Ok(false);
        }
        let sites = self.view.references_between(symbol.file, symbol.name_offset..symbol.name_offset + 1)?;
        Ok(sites.iter().any(|site| site.via == Some(Wire::Rpc)))
    }

    /// The types that these types extend or implement, or the methods that these methods override.
    pub fn supertypes(&self, start: &[StoredSymbol<'a>], depth: u32) -> Result<Walk<'a>> {
        let links_of = |symbol: &StoredSymbol<'a>, _| {
            let sites = self.inheritance_sites(symbol)?.into_iter();
            sites.map(|site| Ok(Link::new(site, self.view.target_of(&site)?))).collect()
        };
        self.breadth_first(start, depth, links_of, |link| Ok(link.target))
    }

    fn inheritance_sites(&self, symbol: &StoredSymbol<'a>) -> Result<Vec<StoredReference<'a>>> {
        let inheritance = profile_of(self.view, symbol.file)?.scoping.inheritance;
        let name_end = symbol.name_offset.saturating_add(1);
        let offsets = match inheritance {
            _ if !symbol.kind.is_type() => symbol.name_offset..name_end,
            Inheritance::InHeader => symbol.span.start..symbol.signature.end.max(name_end),
            Inheritance::InFile | Inheritance::Embedded | Inheritance::InBlocks(_) => 0..u32::MAX,
        };
        let mut sites = self.view.references_between(symbol.file, offsets)?;
        sites.retain(|site| is_inheritance(site.kind) && site.from == Some(symbol.id));
        if let (true, Inheritance::InBlocks(is_its_type)) = (symbol.kind.is_type(), inheritance) {
            // An `impl` in another file has no symbol there to come from.
            for named in self.view.references_to(symbol.id)? {
                if named.kind == ReferenceKind::Type && named.file != symbol.file {
                    let header = named.offset.saturating_sub(IMPL_HEADER_SIZE)..named.offset;
                    let before = self.view.references_between(named.file, header)?.into_iter();
                    let mut traits =
                        before.filter(|site| site.line == named.line && site.kind == ReferenceKind::Implements);
                    if let Some(implemented) = traits.next_back()
                        && is_its_type(&self.text_before(&named)?)
                    {
                        sites.push(StoredReference { from: None, ..implemented });
                    }
                }
            }
        }
        Ok(sites)
    }

    /// The definition that a prototype or an overload's signature declares; else the symbol itself.
    pub fn definition_of(&self, symbol: StoredSymbol<'a>) -> Result<StoredSymbol<'a>> {
        if !symbol.is_declaration {
            return Ok(symbol);
        }
        let twins = self.twins(&symbol)?;
        let defined: Vec<_> = twins.iter().filter(|twin| !twin.is_declaration).collect();
        Ok(match defined.as_slice() {
            [only] => **only,
            _ => *defined.into_iter().find(|twin| twin.file == symbol.file).unwrap_or(&symbol),
        })
    }

    /// The other declarations and definitions of the same thing, in the languages that write them apart.
    pub fn twins(&self, symbol: &StoredSymbol<'a>) -> Result<Vec<StoredSymbol<'a>>> {
        // Two definitions are never twins, however many share a name.
        self.twins_among(symbol, |name| match symbol.is_declaration {
            true => self.view.symbols_named(name),
            false => self.view.declarations_named(name),
        })
    }

    /// Those of its twins that are among what `namesakes` gives for its name.
    pub(super) fn twins_among(
        &self,
        symbol: &StoredSymbol<'a>,
        namesakes: impl FnOnce(&str) -> snapdex_snapshot::Result<Vec<SymbolId>>,
    ) -> Result<Vec<StoredSymbol<'a>>> {
        let home = self.view.file(symbol.file)?;
        let profile = Profile::of(home.language);
        let crosses_files = match profile.scoping.declarations {
            Declarations::Linked => symbol.visibility != Visibility::Private,
            Declarations::InFile => false,
            Declarations::None => return Ok(Vec::new()),
        };
        let mut twins = Vec::new();
        let own_rows = self.view.symbols_in(symbol.file)?;
        let (first, count) = (own_rows.clone().next(), own_rows.len() as u32);
        for id in namesakes(symbol.name)? {
            let is_here = first.is_some_and(|first| id.layer == first.layer && id.row.wrapping_sub(first.row) < count);
            if id == symbol.id || !(is_here || crosses_files) || self.view.symbol_kind(id)? != symbol.kind {
                continue;
            }
            let (other, file) = (self.view.symbol(id)?, self.view.file(self.view.file_of(id)?)?);
            let is_linked = file.repository == home.repository
                && Profile::of(file.language).group == profile.group
                && other.visibility != Visibility::Private;
            if other.container == symbol.container && other.kind != SymbolKind::Route && (is_here || is_linked) {
                twins.push(other);
            }
        }
        Ok(twins)
    }

    /// The symbols of its file that a type holds, whether or not they are written inside it.
    pub fn members(&self, owner: &StoredSymbol<'a>) -> Result<Vec<StoredSymbol<'a>>> {
        let members = self.view.symbols_contained(owner.file, &owner.qualified_name())?;
        members.into_iter().map(|id| Ok(self.view.symbol(id)?)).collect()
    }

    /// The type that a member belongs to, if it is in the same file.
    pub fn owner(&self, member: &StoredSymbol<'a>) -> Result<Option<StoredSymbol<'a>>> {
        if let Some(parent) = member.parent.map(|parent| self.view.symbol(parent)).transpose()?
            && parent.kind.is_type()
        {
            return Ok(Some(parent));
        }
        if !matches!(member.kind, SymbolKind::Method | SymbolKind::Constructor | SymbolKind::Field) {
            return Ok(None);
        }
        for id in self.view.symbols_named(member.container.rsplit('.').next().unwrap_or_default())? {
            if self.view.file_of(id)? == member.file && self.view.symbol_kind(id)?.is_type() {
                return Ok(Some(self.view.symbol(id)?));
            }
        }
        Ok(None)
    }
}
