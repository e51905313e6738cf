//! Where a file means the symbol, and what to write there.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use snapdex_model::{Confidence, ReferenceKind, Span, SymbolKey, SymbolKind};
use snapdex_snapshot::{FileId, RepositoryId, StoredFile, StoredReference, StoredSymbol, View};
use snapdex_syntax::profile::{BareMembers, Inheritance, Part, Profile};
use snapdex_syntax::{Extractor, Limits, Spelling, Spellings};

use super::plan::{Remark, Replacement};
use super::reading::{self, Reading};
use crate::code::{is_member, language_of, profile_of};
use crate::{Result, Spot, spots};

/// Bounds the unresolved uses of the name that are looked at.
pub(super) const MOST_CANDIDATES: usize = 100_000;

pub(super) struct Renaming<'a, 'n> {
    view: &'a View,
    symbol: StoredSymbol<'a>,
    home: StoredFile<'a>,
    profile: &'static Profile,
    kin: Vec<StoredSymbol<'a>>,
    /// Those of the kin, and of their constructors, to which a call of a class may lead.
    keys: FxHashSet<(RepositoryId, SymbolKey)>,
    /// The edges that lead to any of those.
    uses: Vec<StoredReference<'a>>,
    /// Whether it is a type that others embed, as a field of its name.
    is_embedded: bool,
    new_name: &'n str,
}

/// What one file has to do with a rename.
#[derive(Default)]
pub(super) struct Found {
    pub meant: Vec<Spot>,
    /// By start.
    pub replacements: Vec<Replacement>,
    /// The edited places that have no receiver or qualifier.
    pub bare: Vec<Spot>,
    pub remarks: Vec<(Spot, Remark)>,
    /// Whether an import names the symbol.
    pub is_imported: bool,
    pub reading: Reading,
}

/// The old name at one place, in any of its spellings.
struct Word<'a> {
    spot: Spot,
    span: Span,
    /// The new name in the same spelling, if it has that.
    new: Option<String>,
    spelling: Spelling,
    /// The edges that start there.
    sites: Vec<StoredReference<'a>>,
}

impl<'a, 'n> Renaming<'a, 'n> {
    pub fn new(view: &'a View, kin: &[StoredSymbol<'a>], new_name: &'n str) -> Result<Self> {
        let (symbol, mut targets) = (kin[0], kin.to_vec());
        for class in kin.iter().filter(|each| each.kind.is_type()) {
            for id in view.symbols_in(class.file)? {
                if view.symbol_kind(id)? == SymbolKind::Constructor {
                    targets.extend(Some(view.symbol(id)?).filter(|found| found.parent == Some(class.id)));
                }
            }
        }
        let (mut keys, mut uses) = (FxHashSet::default(), Vec::new());
        for target in targets {
            if keys.insert((view.file(target.file)?.repository, target.key)) {
                uses.extend(view.references_to(target.id)?);
            }
        }
        uses.sort_by_key(|site| (site.file, site.offset));
        let (home, profile) = (view.file(symbol.file)?, profile_of(view, symbol.file)?);
        let is_embedded = matches!(profile.scoping.inheritance, Inheritance::Embedded)
            && uses.iter().any(|site| site.kind == ReferenceKind::Extends);
        Ok(Self { view, symbol, home, profile, kin: kin.to_vec(), keys, uses, is_embedded, new_name })
    }

    /// The files that may need an edit.
    pub fn files(&self) -> Result<Vec<FileId>> {
        let mut files = BTreeSet::from_iter(self.kin.iter().map(|each| each.file));
        files.extend(self.uses.iter().map(|site| site.file));
        if let Some(owner) = self.symbol.parent.filter(|_| self.symbol.kind == SymbolKind::Field) {
            files.extend(self.view.references_to(owner)?.iter().map(|site| site.file));
        }
        if self.is_embedded {
            files.extend(self.view.unresolved_named(self.symbol.name, MOST_CANDIDATES)?.iter().map(|site| site.file));
        }
        Ok(files.into_iter().collect())
    }

    pub fn in_file(&self, id: FileId) -> Result<Found> {
        let (file, text, mut found) = (self.view.file(id)?, self.view.text(id)?, Found::default());
        let (profile, old) = (Profile::of(file.language), self.symbol.name);
        let uses = &self.uses[self.uses.partition_point(|site| site.file < id)..];
        let mut places = BTreeSet::from_iter(spots(id, &text, old));
        places.extend(uses.iter().take_while(|site| site.file == id).map(Spot::from));
        places.extend(self.kin.iter().filter(|each| each.file == id).map(Spot::from));
        let language = language_of(&file, &text).filter(|_| !places.is_empty());
        let limits = Limits { size: text.len(), ..Limits::default() };
        let tree = language.and_then(|language| Extractor::new().spellings(language, &text, &limits));
        let mut other_spellings = BTreeSet::new();
        for spot in places {
            let Some(word) = self.word(spot, &text, profile, tree.as_ref())? else { continue };
            let is_guess = self.is_guess(&word, profile, tree.as_ref())?;
            let is_repeated = found.replacements.last().is_some_and(|last| last.span.end > spot.offset);
            if !(is_guess || is_repeated || self.is_meant(&word, &text)?) {
                continue;
            }
            found.meant.push(spot);
            found.is_imported |= word.sites.iter().any(|site| site.kind == ReferenceKind::Import);
            let (written, is_inferred) = (word.span.of(&text), self.is_inferred(&word));
            let is_respelled = profile.names.without_escape(written) != old && written != old;
            let remark = match &word.new {
                _ if is_repeated => None,
                _ if file.repository != self.home.repository => Some(Remark::Elsewhere),
                None => Some(Remark::Unspellable),
                Some(new) => {
                    let (replacement, is_shorthand) = self.replacement(&word, new, &text, tree.as_ref());
                    found.replacements.push(replacement);
                    let is_bare = word.sites.iter().all(|site| !site.is_member || site.kind == ReferenceKind::Import);
                    found.bare.extend((is_bare && !is_member(&self.symbol)).then_some(spot));
                    other_spellings.extend(is_respelled.then_some(written));
                    let is_foreign = is_respelled && !std::ptr::eq(profile, self.profile);
                    [
                        (is_shorthand, Remark::Shorthand),
                        (is_guess || is_inferred, Remark::Inferred),
                        (is_foreign, Remark::Respelled),
                    ]
                    .into_iter()
                    .find_map(|(holds, remark)| holds.then_some(remark))
                }
            };
            found.remarks.extend(remark.map(|remark| (spot, remark)));
        }
        // A closing tag, for one, has no edge of its own.
        for spelling in other_spellings {
            let mut regions = profile.lexis.regions(&text);
            for spot in spots(id, &text, spelling) {
                let has_edge = !self.view.references_between(id, spot.offset..spot.offset + 1)?.is_empty();
                if !has_edge && !found.meant.contains(&spot) && regions.part_at(spot.offset) == Part::Code {
                    found.remarks.push((spot, Remark::OtherSpelling));
                }
            }
        }
        if !found.replacements.is_empty() {
            found.reading = reading::compare(&file, &text, &found.replacements);
        }
        Ok(found)
    }

    /// `None` if something else is written there, such as an alias.
    fn word(&self, spot: Spot, text: &str, profile: &Profile, tree: Option<&Spellings>) -> Result<Option<Word<'a>>> {
        let (names, old, new) = (&profile.names, self.symbol.name, self.new_name);
        let rest = text.get(spot.offset as usize..).unwrap_or_default();
        let sites = self.view.references_between(spot.file, spot.offset..spot.offset + 1)?;
        let is_here = |form: &str| {
            let is_named_so = sites.iter().any(|site| site.name == form) && form == old;
            rest.split_at_checked(form.len()).is_some_and(|(written, after)| {
                (written == form || (names.ignores_case && written.eq_ignore_ascii_case(form)))
                    && (is_named_so || !after.starts_with(|it| names.is_in_name(it)))
            })
        };
        let whole = [old.to_owned()].into_iter().chain(names.escaped(old)).map(|form| (form, Some(new.to_owned())));
        let short = names.short_forms.iter().filter_map(|form| Some((form(old)?, form(new))));
        let Some((form, new)) = whole.chain(short).find(|(form, _)| is_here(form)) else { return Ok(None) };
        let span = Span { start: spot.offset, end: spot.offset + form.len() as u32 };
        Ok(Some(Word { spot, span, new, spelling: tree.map_or(Spelling::Name, |tree| tree.of(span)), sites }))
    }

    fn leads_here(&self, site: &StoredReference) -> bool {
        site.target.is_some_and(|target| self.keys.contains(&target))
    }

    fn is_inferred(&self, word: &Word) -> bool {
        word.sites.iter().any(|site| self.leads_here(site) && site.confidence == Confidence::Inferred)
    }

    fn is_definition(&self, spot: Spot) -> bool {
        self.kin.iter().any(|each| (each.file, each.name_offset) == (spot.file, spot.offset))
    }

    /// Whether a word with no edge to the symbol can hardly mean anything else.
    fn is_guess(&self, word: &Word, profile: &Profile, tree: Option<&Spellings>) -> Result<bool> {
        if let Some(start) =
            tree.filter(|_| self.symbol.kind == SymbolKind::Field).and_then(|it| it.literal_in_macro(word.span))
        {
            let types = self.view.references_between(word.spot.file, start..start + 1)?;
            let owner = types.first().map(|site| self.view.target_of(site)).transpose()?.flatten();
            return Ok(owner.is_some() && owner == self.symbol.parent);
        }
        let is_field = |site: &StoredReference| {
            site.confidence == Confidence::Candidate && (site.is_member || word.spelling == Spelling::Key)
        };
        Ok(self.is_embedded && profile.group == self.profile.group && word.sites.iter().any(is_field))
    }

    /// Whether a word is known to mean the symbol.
    fn is_meant(&self, word: &Word, text: &str) -> Result<bool> {
        if self.is_definition(word.spot) {
            return Ok(true);
        }
        let is_bare =
            word.spelling == Spelling::Name && !snapdex_syntax::follows_receiver(&text[..word.span.range().start]);
        if is_bare && is_member(&self.symbol) && self.profile.scoping.bare_members == BareMembers::Never {
            return self.is_parameter(word.spot);
        }
        // A call through a variable of the same name leads to what that holds, but names the variable.
        for site in word.sites.iter().filter(|site| site.kind == ReferenceKind::Value && !self.leads_here(site)) {
            let is_call = word.sites.iter().any(|other| other.kind == ReferenceKind::Call);
            if is_call && self.view.target_of(site)?.is_some() {
                return Ok(false);
            }
        }
        Ok(word.sites.iter().any(|site| self.leads_here(site)))
    }

    /// Whether a place is in a constructor that declares the field as its parameter.
    fn is_parameter(&self, spot: Spot) -> Result<bool> {
        for field in self.kin.iter().filter(|field| field.file == spot.file) {
            let around = field.parent.map(|id| self.view.symbol(id)).transpose()?;
            let declares =
                |it: &StoredSymbol| it.kind == SymbolKind::Constructor && it.signature.contains(field.name_offset);
            if around.filter(declares).is_some_and(|constructor| constructor.span.contains(spot.offset)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The edit, and whether it is of a shorthand. That is written out, so that its other half keeps its name.
    fn replacement(&self, word: &Word, new: &str, text: &str, tree: Option<&Spellings>) -> (Replacement, bool) {
        let (spot, span, old) = (word.spot, word.span, self.symbol.name);
        let is_entry = self.symbol.kind == SymbolKind::Field && tree.is_some_and(|tree| tree.is_alone_in_macro(span));
        let spelling = if is_entry { Spelling::Shorthand } else { word.spelling };
        let (span, text) = match spelling {
            Spelling::Shorthand if is_member(&self.symbol) => (span, format!("{new}: {old}")),
            Spelling::Shorthand if !tree.is_some_and(|tree| tree.is_exported_entry(span, text)) => {
                (span, format!("{old}: {new}"))
            }
            Spelling::ShorthandPattern { start } if is_member(&self.symbol) => {
                (Span { start, end: start }, format!("{new}: "))
            }
            Spelling::ShorthandPattern { .. } if self.is_definition(spot) => (span, format!("{old}: {new}")),
            _ => (span, new.to_owned()),
        };
        (Replacement { spot, span, text }, matches!(spelling, Spelling::Shorthand | Spelling::ShorthandPattern { .. }))
    }
}
