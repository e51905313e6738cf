//! The usage of a symbol.

use rustc_hash::FxHashSet;
use snapdex_model::{Confidence, Symbol, SymbolKind};
use snapdex_snapshot::{StoredReference, StoredSymbol};
use snapdex_syntax::Profile;
use snapdex_syntax::profile::Reach;

use super::account::{BlindSpot, Entry, Usage, Weight, Why};
use super::finder::{Effort, Usages};
use super::thing::{Removed, Thing, is_telling};
use crate::Result;
use crate::code::is_product;
use crate::scan::find_words;
use crate::walk::{Following, HIERARCHY_DEPTH, Link};

const MOST_CANDIDATES: usize = 5_000;
/// In one pass over all the text, a word that stands in more places than this is given up.
const MOST_PREPARED_PLACES: usize = 64;
/// For fewer symbols than this, asking the trigram index about each is quicker than one pass over all the text.
const SYMBOLS_WORTH_A_PASS: usize = 200;
/// The start of a name is in far more files than the name, so the search for joins is shared much sooner.
const SYMBOLS_WORTH_ALL_JOINS: usize = 8;

impl<'a> Usages<'a> {
    /// What uses the name of a symbol, given with its overloads. `following` narrows the edges and the candidates.
    pub fn of_symbol(&self, overloads: &[StoredSymbol<'a>], following: Following, effort: Effort) -> Result<Usage<'a>> {
        let mut usage = self.places(overloads, following, effort)?;
        if effort == Effort::Thorough {
            self.add_entries(overloads, &mut usage)?;
        }
        Ok(usage)
    }

    /// What would miss a symbol if it were deleted, with its declarations and all that it holds.
    pub fn of_deletion(&self, overloads: &[StoredSymbol<'a>]) -> Result<Usage<'a>> {
        let Some(symbol) = overloads.first() else { return Ok(Usage::default()) };
        let members = if symbol.kind.is_callable() { Vec::new() } else { self.walker.members(symbol)? };
        let doomed = [overloads, &self.walker.twins(symbol)?, &members].concat();
        let is_outside = |site: &StoredReference| {
            let holds = |it: &StoredSymbol| it.span.contains(site.offset) || it.doc.contains(site.offset);
            !doomed.iter().any(|it| it.file == site.file && holds(it))
        };
        let mut usage = self.places(overloads, Following::Everything, Effort::Thorough)?;
        // A wrapper's method passes the call on to its namesake, and is called by whatever would call that.
        let links = usage.edges.iter().chain(&usage.candidates).map(|link| &link.site);
        let inside = links.chain(usage.mentions.iter().map(|mention| &mention.site)).filter(|site| !is_outside(site));
        let passed_on = self.use_on_another(&self.thing(symbol)?, inside)?;
        usage.retain(is_outside);
        self.add_entries(overloads, &mut usage)?;
        usage.entries.extend(passed_on.filter(|_| usage.edges.is_empty()));
        for member in &members {
            self.add_part(member, &mut usage)?;
        }
        usage.retain(is_outside);
        Ok(usage)
    }

    /// What still names a symbol that the view no longer has. Its edges are those that now lead elsewhere.
    pub fn of_removed(&self, removed: Removed) -> Result<Usage<'a>> {
        let mut owner = None;
        let owner_name = removed.symbol.container.rsplit('.').next().unwrap_or_default();
        for id in self.view.symbols_named(owner_name)? {
            let found = self.view.symbol(id)?;
            if found.kind.is_type() && self.view.file_at(removed.repository, removed.path)? == Some(found.file) {
                owner = Some(found);
            }
        }
        let (thing, mut usage) = (Thing::removed(removed, owner), Usage::default());
        let sites = self.view.unresolved_named(thing.name(), MOST_CANDIDATES)?;
        usage.blind_spots.extend((sites.len() >= MOST_CANDIDATES).then(|| BlindSpot::TooCommon(thing.name().into())));
        for site in sites {
            if Profile::of(self.view.file(site.file)?.language).group == thing.profile.group {
                usage.candidates.push(Link::new(site, None));
            }
        }
        usage.candidates.sort_by_key(|link| !self.view.traits(link.site.file).is_ok_and(is_product));
        self.add_mentions(&thing, Effort::Thorough, &mut usage)?;
        self.add_blind_spots(&thing, Effort::Thorough, &mut usage)?;
        usage.entries = self.entries(&thing, &usage)?;
        usage.entries.extend(self.joined(&thing)?);
        if let Some(owner) = &owner {
            self.add_redirected(owner, removed.symbol, &mut usage)?;
        }
        Ok(usage)
    }

    /// The uses that may have run a removed member, and now lead to its class or to what that inherits.
    fn add_redirected(&self, owner: &StoredSymbol<'a>, removed: &Symbol, usage: &mut Usage<'a>) -> Result<()> {
        let mut successors =
            Vec::from_iter((removed.kind == SymbolKind::Constructor).then_some((*owner, Following::Calls)));
        let bases = FxHashSet::from_iter(
            self.walker.supertypes(&[*owner], HIERARCHY_DEPTH)?.links.iter().map(|link| link.target),
        );
        for id in self.view.symbols_named(&removed.name)?.into_iter().filter(|_| !bases.is_empty()) {
            let inherited = self.view.symbol(id)?;
            if inherited.parent.is_some() && bases.contains(&inherited.parent) {
                usage.entries.push(Entry::Overrides(Some(inherited)));
                successors
                    .extend((removed.kind != SymbolKind::Constructor).then_some((inherited, Following::Execution)));
            }
        }
        for (successor, following) in successors {
            let links = self.walker.uses(&successor, following)?.into_iter();
            usage.edges.extend(links.map(|link| Link {
                via: Some(successor.id),
                confidence: link.confidence.max(Confidence::Inferred),
                ..link
            }));
        }
        Ok(())
    }

    /// Finds in one pass what will be asked about many symbols. Gives those whose names are rare enough for that.
    pub fn prepare(&mut self, symbols: &[StoredSymbol<'a>]) -> Result<Vec<StoredSymbol<'a>>> {
        let things = symbols.iter().map(|symbol| self.thing(symbol)).collect::<Result<Vec<_>>>()?;
        if symbols.len() >= SYMBOLS_WORTH_ALL_JOINS {
            self.prepare_joins(&things)?;
        }
        if symbols.len() < SYMBOLS_WORTH_A_PASS {
            return Ok(symbols.to_vec());
        }
        let words_of = |thing: &Thing| {
            Vec::from_iter(thing.other_spellings().into_iter().map(|it| it.word).chain([thing.name().to_owned()]))
        };
        let words = Vec::from_iter(things.iter().map(words_of));
        let all = Vec::from_iter(words.iter().flatten().map(String::as_str));
        let found = find_words(self.codebase, &all, MOST_PREPARED_PLACES)?;
        self.prepared.extend(found.into_iter().map(|(word, spots)| (word.to_owned(), spots)));
        let are_rare = |words: &Vec<String>| words.iter().all(|word| self.prepared.contains_key(word));
        Ok(symbols.iter().zip(&words).filter(|(_, words)| are_rare(words)).map(|(symbol, _)| *symbol).collect())
    }

    pub(super) fn thing(&self, symbol: &StoredSymbol<'a>) -> Result<Thing<'a, 'a>> {
        // A module that has methods is a mixin.
        let parent =
            symbol.parent.filter(|_| symbol.kind == SymbolKind::Method).map(|id| self.view.symbol(id)).transpose()?;
        Thing::stored(
            self.view,
            *symbol,
            self.walker.owner(symbol)?.or(parent.filter(|it| it.kind == SymbolKind::Module)),
        )
    }

    /// The edges of a usage alone.
    pub(crate) fn edges(&self, overloads: &[StoredSymbol<'a>], following: Following) -> Result<Vec<Link<'a>>> {
        let (mut edges, mut seen) = (Vec::new(), FxHashSet::default());
        for overload in overloads {
            self.codebase.stop.check()?;
            // A call of a class leads to each of its constructors.
            let mut links = self.walker.uses(overload, following)?;
            links.extend(self.walker.clients(&links)?);
            edges.extend(links.into_iter().filter(|link| seen.insert((link.identity(), link.site.kind))));
        }
        Ok(edges)
    }

    /// All but the entries.
    pub(super) fn places(
        &self,
        overloads: &[StoredSymbol<'a>],
        following: Following,
        effort: Effort,
    ) -> Result<Usage<'a>> {
        let mut usage = Usage { edges: self.edges(overloads, following)?, ..Usage::default() };
        let Some(symbol) = overloads.first() else { return Ok(usage) };
        let (thing, candidates) = (self.thing(symbol)?, self.walker.candidates(symbol, following)?);
        usage.candidates = candidates.links;
        // A presumed edge leaves its name a candidate, which is news only to the namesakes.
        let reached = FxHashSet::from_iter(usage.edges.iter().map(|link| (link.site.file, link.site.offset)));
        usage.candidates.retain(|link| !reached.contains(&(link.site.file, link.site.offset)));
        usage.blind_spots.extend(candidates.is_cut.then(|| BlindSpot::TooCommon(thing.name().to_owned())));
        self.add_mentions(&thing, effort, &mut usage)?;
        self.add_blind_spots(&thing, effort, &mut usage)?;
        self.add_template_spots(&thing, &mut usage)?;
        Ok(usage)
    }

    fn add_entries(&self, overloads: &[StoredSymbol<'a>], usage: &mut Usage<'a>) -> Result<()> {
        for overload in overloads {
            let entries = self.entries(&self.thing(overload)?, usage)?;
            usage.entries.extend(entries);
        }
        if let Some(first) = overloads.first() {
            usage.entries.extend(self.joined(&self.thing(first)?)?);
        }
        Ok(())
    }

    /// To use a member is to use what holds it, though its name need not be written, as with an extension method.
    /// What is known only by a member's name counts if that name points to it alone.
    pub(super) fn add_part(&self, member: &StoredSymbol<'a>, usage: &mut Usage<'a>) -> Result<()> {
        self.codebase.stop.check()?;
        let is_direct = |link: &Link| link.via.is_none() && link.confidence != Confidence::Candidate;
        if !usage.edges.is_empty() || !is_telling(member.name) || self.walker.namesakes_up_to(member, 1)? > 0 {
            usage.edges.extend(self.walker.uses(member, Following::Everything)?.into_iter().filter(is_direct));
        } else {
            let mut part = self.places(&[*member], Following::Everything, Effort::Glance)?;
            part.edges.retain(is_direct);
            part.mentions.retain(|mention| mention.weight == Weight::Likely && mention.why != Why::Spelling);
            part.blind_spots.clear();
            usage.append(part);
        }
        if usage.entries.is_empty() && matches!(member.kind, SymbolKind::Method | SymbolKind::Function) {
            // Most ways to a member go through an object of its type, which something has to make.
            let is_way_in = |entry: &Entry| match entry {
                Entry::Written(Reach::Language) => member.name.eq_ignore_ascii_case("main"),
                entry => matches!(entry, Entry::Test | Entry::Written(Reach::Decorator | Reach::Foreign)),
            };
            usage.entries.extend(self.own_entries(member)?.into_iter().filter(is_way_in));
        }
        Ok(())
    }
}
