//! What uses a symbol, and what it calls.

use snapdex_model::{Confidence, ReferenceKind, Span, SymbolKind, Wire};
use snapdex_snapshot::{StoredReference, StoredSymbol, SymbolId};

use super::hierarchy::is_inheritance;
use super::{HIERARCHY_DEPTH, Link, Walk, Walker};
use crate::Result;
use crate::code::profile_of;

/// How much text before a name is read as its receiver, in bytes.
const RECEIVER_SIZE: u32 = 80;

/// Which uses of a symbol a walk follows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Following {
    /// Calls.
    Calls,
    /// Calls, and uses as a value, through which it may be called later.
    Execution,
    /// All but imports.
    Dependence,
    /// Extending, implementing and overriding.
    Inheritance,
    /// Every mention.
    Everything,
}

impl Following {
    /// Whether it follows a use of this kind.
    pub fn includes(self, kind: ReferenceKind) -> bool {
        match self {
            Self::Calls => kind == ReferenceKind::Call,
            Self::Execution => matches!(kind, ReferenceKind::Call | ReferenceKind::Value),
            Self::Dependence => kind != ReferenceKind::Import,
            Self::Inheritance => is_inheritance(kind),
            Self::Everything => true,
        }
    }
}

impl<'a> Walker<'a> {
    /// The users of these symbols, their users, and so on to `depth`.
    pub fn users(&self, start: &[StoredSymbol<'a>], following: Following, depth: u32) -> Result<Walk<'a>> {
        self.breadth_first(start, depth, |symbol, _| self.uses(symbol, following), |link| Ok(link.site.from))
    }

    /// The places that use a symbol: by its name, by that of a method that it overrides, by that of a class
    /// that it initialises, or through what holds it as a value.
    pub fn uses(&self, symbol: &StoredSymbol<'a>, following: Following) -> Result<Vec<Link<'a>>> {
        let sites = self.view.references_to(symbol.id)?;
        let followed = sites.iter().filter(|site| following.includes(site.kind));
        let mut links = Vec::from_iter(followed.map(|&site| Link::new(site, Some(symbol.id))));
        if symbol.kind.is_callable() && following.includes(ReferenceKind::Call) {
            let mentions = sites.iter().filter(|site| site.kind == ReferenceKind::Value);
            links.extend(self.through_slots(symbol, mentions.map(|site| (site.file, site.offset)))?);
            if symbol.kind == SymbolKind::Method {
                links.extend(self.composed(symbol)?);
            }
        }
        for (other, following) in self.stand_ins(symbol, following)? {
            links.extend(self.links_to(other, symbol, following)?);
        }
        match symbol.kind {
            SymbolKind::Constructor => links.extend(self.instantiations(symbol)?),
            SymbolKind::Method | SymbolKind::Field => links.extend(self.dispatched(symbol, following)?),
            _ => {}
        }
        Ok(links)
    }

    /// The symbols whose uses are this one's too, and which of their uses: its declarations, and a type's constructors.
    pub(crate) fn stand_ins(
        &self,
        symbol: &StoredSymbol<'a>,
        following: Following,
    ) -> Result<Vec<(SymbolId, Following)>> {
        let declarations = self.twins_among(symbol, |name| self.view.declarations_named(name))?;
        let mut found = Vec::from_iter(declarations.iter().map(|twin| (twin.id, following)));
        if matches!(symbol.kind, SymbolKind::Class | SymbolKind::Struct | SymbolKind::Enum) {
            found.extend(self.constructors(symbol)?.iter().map(|constructor| (constructor.id, Following::Calls)));
        }
        Ok(found)
    }

    /// The references to a symbol that lie outside it. A call of a constructor names its type.
    pub fn references_from_outside(&self, symbol: &StoredSymbol<'a>) -> Result<Vec<StoredReference<'a>>> {
        let mut sites = if symbol.kind.is_type() {
            self.uses(symbol, Following::Everything)?.iter().map(|link| link.site).collect()
        } else {
            self.view.references_to(symbol.id)?
        };
        sites.retain(|site| site.file != symbol.file || !symbol.span.contains(site.offset));
        Ok(sites)
    }

    /// The requests and remote calls that come through those of a handler's uses that serve them.
    pub fn clients(&self, uses: &[Link<'a>]) -> Result<Vec<Link<'a>>> {
        let mut clients = Vec::new();
        for used in uses.iter().filter(|used| matches!(used.site.via, Some(Wire::Route | Wire::Hook))) {
            let Some(served) = used.site.from.map(|from| self.view.symbol(from)).transpose()? else { continue };
            let is_remote = |link: &Link| matches!(link.site.via, Some(Wire::Request | Wire::RouteName | Wire::Rpc));
            let links = self.uses(&served, Following::Calls)?.into_iter().filter(is_remote);
            clients.extend(links.map(|link| Link { via: link.via.or(Some(served.id)), target: used.target, ..link }));
        }
        Ok(clients)
    }

    /// What these symbols call, what those call, and so on to `depth`.
    pub fn callees(&self, start: &[StoredSymbol<'a>], depth: u32) -> Result<Walk<'a>> {
        let links_of = |symbol: &StoredSymbol<'a>, depth| {
            // Past the start, calling a class runs its constructors and not all its methods.
            let bodies = if depth > 1 && symbol.kind.is_type() { self.constructors(symbol)? } else { vec![*symbol] };
            let mut links = Vec::new();
            for body in bodies {
                for site in
                    self.view.references_between(body.file, body.span.start..body.span.end.max(body.span.start + 1))?
                {
                    if site.kind == ReferenceKind::Call && is_made_by(&site, &body) {
                        links.push(Link::new(site, self.view.target_of(&site)?));
                    }
                }
            }
            Ok(links)
        };
        self.breadth_first(start, depth, links_of, |link| Ok(link.target))
    }

    /// The text just before a name on its line, which ends with its receiver if it has one.
    pub fn text_before(&self, site: &StoredReference) -> Result<String> {
        let span = Span { start: site.offset.saturating_sub(RECEIVER_SIZE), end: site.offset };
        Ok(self.view.span_text(site.file, span)?.trim_end_matches(['.', ':', '?', '-', '>']).trim_end().to_owned())
    }

    pub(crate) fn links_to(
        &self,
        named: SymbolId,
        target: &StoredSymbol<'a>,
        following: Following,
    ) -> Result<Vec<Link<'a>>> {
        let sites = self.view.references_to(named)?.into_iter().filter(|site| following.includes(site.kind));
        Ok(sites.map(|site| Link::new(site, Some(target.id))).collect())
    }

    fn constructors(&self, class: &StoredSymbol<'a>) -> Result<Vec<StoredSymbol<'a>>> {
        let mut constructors = Vec::new();
        // What starts after a class ends is no child of it.
        let layer = &self.view.layer(class.id.layer)?.layer;
        let later = class.id.row + 1..layer.symbols_of(class.file.row)?.end;
        for id in later.map(|row| SymbolId { row, ..class.id }) {
            if layer.symbols.start.get(id.row)? > class.span.end {
                break;
            }
            if self.view.symbol_kind(id)? == SymbolKind::Constructor {
                constructors.extend(Some(self.view.symbol(id)?).filter(|found| found.parent == Some(class.id)));
            }
        }
        Ok(constructors)
    }

    /// Calls of a constructor's class, and of the subclasses that have no constructor of their own.
    fn instantiations(&self, constructor: &StoredSymbol<'a>) -> Result<Vec<Link<'a>>> {
        let Some(class) = self.owner(constructor)? else { return Ok(Vec::new()) };
        let inherits_constructors = profile_of(self.view, class.file)?.usage.inherits_constructors;
        let links_of = |class: &StoredSymbol<'a>, _| {
            let links = self.links_to(class.id, constructor, Following::Dependence)?.into_iter();
            let wanted = links.filter(|link| matches!(link.site.kind, ReferenceKind::Call | ReferenceKind::Extends));
            Ok(wanted.map(|link| Link { via: Some(class.id), ..link }).collect())
        };
        let heir = |link: &Link<'a>| match link.site.from {
            Some(from) if inherits_constructors && link.site.kind == ReferenceKind::Extends => {
                Ok(self.constructors(&self.view.symbol(from)?)?.is_empty().then_some(from))
            }
            _ => Ok(None),
        };
        // The class's name does not say which of several constructors runs.
        let trust = if self.constructors(&class)?.len() > 1 { Confidence::Inferred } else { Confidence::Compiler };
        let links = self.breadth_first(&[class], HIERARCHY_DEPTH, links_of, heir)?.links.into_iter();
        let calls = links.filter(|link| link.site.kind == ReferenceKind::Call);
        Ok(calls.map(|link| Link { depth: 1, confidence: link.confidence.max(trust), ..link }).collect())
    }
}

/// Several routes may share one declaration, which may stand in their handler. Each calls only its own handler.
fn is_made_by(site: &StoredReference, body: &StoredSymbol) -> bool {
    match (body.kind == SymbolKind::Route && body.is_declaration, site.via) {
        (true, via) => via.is_some() && site.from == Some(body.id),
        (false, Some(Wire::Route)) => site.target.is_none_or(|(_, key)| key != body.key),
        (false, _) => true,
    }
}
