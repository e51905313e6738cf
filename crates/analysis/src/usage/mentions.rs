//! The places where a symbol's name stands with no edge to it, and what each is.

use rustc_hash::FxHashSet;
use snapdex_model::{Confidence, ParseStatus, ReferenceKind, Span, SymbolKind, Wire};
use snapdex_snapshot::{StoredFile, StoredReference, StoredSymbol, View};
use snapdex_syntax::Profile;
use snapdex_syntax::profile::{BareMembers, FileUse, OtherSpelling, Part};

use super::account::{BlindSpot, Mention, Usage, Weight, Why};
use super::alternatives::Alternatives;
use super::finder::{Effort, Usages};
use super::surroundings::Surroundings;
use super::thing::{Thing, is_telling};
use crate::code::{is_product, is_prose, split_path};
use crate::scan::{Found, find_word, line_around};
use crate::text::is_in_name;
use crate::{Result, Spot};

/// Only the files that this program writes start with one of these.
const OWN_OUTPUT: [&str; 3] = ["<p>Snapdex snapshot <code>", r#""driver":{"name":"snapdex""#, r#"{"snapshot":""#];
const OWN_OUTPUT_WITHIN: usize = 16 << 10;
/// How much text after a word is read, in bytes.
const AFTER: u32 = 300;

type Judgement = Option<(Why, Weight)>;

/// One spelling of a thing's name, in one file.
struct Reading<'r, 't, 'a> {
    view: &'a View,
    thing: &'r Thing<'t, 'a>,
    alternatives: &'r Alternatives<'r, 't, 'a>,
    word: &'r str,
    is_telling: bool,
    /// Whether a use that leads outside may only have been assumed to: the definition is gone, or the rules are old.
    assumes_outside: bool,
    /// `None` for the name itself.
    spelling: Option<&'r OtherSpelling>,
    file: StoredFile<'a>,
    profile: &'static Profile,
}

impl<'a> Usages<'a> {
    pub(super) fn add_mentions(&self, thing: &Thing<'_, 'a>, effort: Effort, usage: &mut Usage<'a>) -> Result<()> {
        if !thing.name().contains(is_in_name) || thing.name().contains([' ', '/']) {
            return Ok(());
        }
        let links = usage.edges.iter().chain(&usage.candidates);
        let mut known = FxHashSet::from_iter(links.map(|link| (link.site.file, link.site.offset)));
        let is_wanted = |file: &StoredFile| {
            (thing.is_vendored || !file.traits.is_vendored)
                && (effort == Effort::Thorough || !is_for_readers(file.path))
        };
        let assumes_outside = self.codebase.has_older_edges || thing.symbol().is_none();
        let (others, mut ranked) = ([thing.other_spellings(), self.in_other_cases(thing)?].concat(), Vec::new());
        let alternatives = &Alternatives::new(self.view, thing);
        for spelling in [None].into_iter().chain(others.iter().map(Some)) {
            let word = spelling.map_or(thing.name(), |spelling| &spelling.word);
            let Found { items: mut spots, is_cut } = match self.prepared.get(word) {
                Some(spots) => Found { items: spots.clone(), is_cut: false },
                None => find_word(self.codebase, word, effort.bounds(), is_wanted, |_, _| true)?,
            };
            let too_common = BlindSpot::TooCommon(word.to_owned());
            usage.blind_spots.extend((is_cut && !usage.blind_spots.contains(&too_common)).then_some(too_common));
            spots.retain(|spot| known.insert((spot.file, spot.offset)));
            for in_file in spots.chunk_by(|left, right| left.file == right.file) {
                self.codebase.stop.check()?;
                let file = self.view.file(in_file[0].file)?;
                let (profile, is_telling) = (Profile::of(file.language), is_telling(word));
                let reading = Reading {
                    view: self.view,
                    thing,
                    alternatives,
                    word,
                    is_telling,
                    assumes_outside,
                    spelling,
                    file,
                    profile,
                };
                for (spot, (why, weight)) in if is_wanted(&file) { reading.judge(in_file)? } else { Vec::new() } {
                    let mention = Mention { site: self.walker.site_at(spot, ReferenceKind::Value)?, why, weight };
                    ranked.push(((weight, !is_product(file.traits), file.repository, file.path, spot.offset), mention));
                }
            }
        }
        ranked.sort_by_key(|&(order, _)| order);
        usage.mentions.extend(ranked.into_iter().map(|(_, mention)| mention));
        Ok(())
    }

    /// Where the case of letters does not matter: the other ways in which some code writes the name.
    fn in_other_cases(&self, thing: &Thing) -> Result<Vec<OtherSpelling>> {
        let mut found = Vec::new();
        for place in self.view.layers().iter().filter(|_| thing.profile.names.ignores_case) {
            for row in place.layer.names_ignoring_case(thing.name())? {
                let word = place.layer.names.text.get(row)?;
                if word != thing.name() && !self.view.unresolved_named(word, 1)?.is_empty() {
                    found.push(OtherSpelling { word: word.to_owned(), is_in_code: true });
                }
            }
        }
        Ok(found)
    }
}

/// Documents, and the translations of messages.
pub(super) fn is_for_readers(path: &str) -> bool {
    is_prose(path) || path.ends_with(".po") || path.ends_with(".pot")
}

/// A file's text as far as `last` and a little further; `None` if it is a report of ours, which names what it found.
pub(super) fn text_up_to(view: &View, file: &StoredFile, last: Spot) -> Result<Option<String>> {
    let text = view.span_text(file.id, Span { start: 0, end: last.offset.saturating_add(AFTER) })?;
    let start = &text[..text.floor_char_boundary(OWN_OUTPUT_WITHIN)];
    let is_ours =
        Profile::of(file.language).usage.files != FileUse::Module && OWN_OUTPUT.iter().any(|it| start.contains(it));
    Ok((!is_ours).then_some(text))
}

impl<'a> Reading<'_, '_, 'a> {
    /// The graph speaks first. The text is read only for the places of which it knows nothing.
    fn judge(&self, spots: &[Spot]) -> Result<Vec<(Spot, (Why, Weight))>> {
        let (mut judged, mut unknown) = (Vec::new(), Vec::new());
        for &spot in spots {
            if is_for_readers(self.file.path) {
                judged.extend(self.spelling.is_none().then_some((spot, (Why::Docs, Weight::None))));
                continue;
            }
            let sites = self.view.references_between(spot.file, spot.offset..spot.offset.saturating_add(1))?;
            let around =
                self.view.symbol_at_offset(spot.file, spot.offset)?.map(|id| self.view.symbol(id)).transpose()?;
            let judgement = match (around, sites.iter().find(|site| site.kind != ReferenceKind::Overrides)) {
                (Some(it), _)
                    if it.name_offset == spot.offset
                        && !matches!(it.kind, SymbolKind::Section | SymbolKind::Template) =>
                {
                    self.definition(&it)?
                }
                (_, Some(site)) if !self.is_guess_of_template(site) => self.reference(site)?,
                (Some(it), None) if it.doc.contains(spot.offset) && !self.has_examples(&it, spot)? => {
                    self.spelling.is_none().then_some((Why::Comment, Weight::None))
                }
                _ => {
                    unknown.push(spot);
                    continue;
                }
            };
            judged.extend(judgement.map(|judgement| (spot, judgement)));
        }
        if let Some(text) = unknown.last().map(|&last| text_up_to(self.view, &self.file, last)).transpose()?.flatten() {
            let mut regions = self.profile.lexis.regions(&text);
            for spot in unknown {
                let (before, after) = line_around(&text, spot.offset as usize, self.word.len());
                let judgement = self.word(regions.part_at(spot.offset), Surroundings { before, after });
                judged.extend(judgement.map(|judgement| (spot, judgement)));
            }
        }
        Ok(judged)
    }

    /// Whether a line of some docs is an example that a test runner may run.
    fn has_examples(&self, documented: &StoredSymbol, spot: Spot) -> Result<bool> {
        Ok(self.view.line(documented.file, spot.line)?.1.trim_start().starts_with(">>>"))
    }

    /// A template's variable has no declared type, so the member that it seems to have may be a namesake.
    fn is_guess_of_template(&self, site: &StoredReference) -> bool {
        let is_in_template = self.profile.usage.files == FileUse::ByPath || site.via == Some(Wire::Template);
        is_in_template && site.confidence == Confidence::Inferred
    }

    fn is_same_group(&self) -> bool {
        self.profile.group == self.thing.profile.group
    }

    fn definition(&self, other: &StoredSymbol) -> Result<Judgement> {
        let is_other = self.thing.symbol().is_none_or(|symbol| symbol.id != other.id);
        // The method of an object literal has no edge to the declaration that its type asks it to match.
        let may_match = other.kind == SymbolKind::Method && !other.is_declaration && self.profile.scoping.is_duck_typed;
        let is_declared = self.thing.symbol().is_some_and(|symbol| symbol.is_declaration && self.thing.is_member());
        if is_other && is_declared && may_match && self.is_same_group() && self.spelling.is_none() {
            return Ok(Some((Why::Namesake, Weight::Faint)));
        }
        if is_other && !other.is_declaration && self.alternatives.include(other)? {
            return Ok(Some((Why::Variant, Weight::Faint)));
        }
        Ok((is_other && other.is_declaration && self.spelling.is_none()).then_some((Why::Declaration, Weight::None)))
    }

    fn reference(&self, site: &StoredReference) -> Result<Judgement> {
        let (definition, is_unresolved) = (&self.thing.definition, site.confidence == Confidence::Candidate);
        let by_name = if self.is_telling { Weight::Likely } else { Weight::Faint };
        if site.name.len() > self.word.len() && site.name.starts_with(self.word) && !site.name.ends_with('=') {
            return Ok(None);
        }
        if let Some(spelling) = self.spelling {
            let can_write_it =
                spelling.is_in_code && self.is_same_group() || !std::ptr::eq(self.profile, self.thing.profile);
            // A generated accessor, or one of another language, may be taken for a member of something outside.
            let is_open = is_unresolved || (site.target.is_none() && self.is_telling && self.is_same_group());
            return Ok((can_write_it && is_open).then_some((Why::Spelling, by_name)));
        }
        // An outside object may hold one of the project's, and is unlikely to have such a name by chance.
        let may_come_back =
            self.is_telling && site.is_member && self.thing.is_member() && self.profile.scoping.is_duck_typed;
        let Some(other) = self.view.target_of(site)?.map(|id| self.view.symbol(id)).transpose()? else {
            return Ok(match (self.is_same_group(), is_unresolved) {
                (true, true) => None,
                (true, false) if !(self.assumes_outside || may_come_back) => Some((Why::Namesake, Weight::None)),
                (true, false) => Some((Why::Namesake, Weight::Faint)),
                (false, true) => Some((Why::OtherLanguage, by_name)),
                (false, false) => self.is_telling.then_some((Why::OtherLanguage, Weight::Faint)),
            });
        };
        let own = self.thing.symbol().map(|symbol| symbol.id);
        let named = other.parent.filter(|_| other.kind == SymbolKind::Constructor).unwrap_or(other.id);
        if own == Some(named) || definition.kind == SymbolKind::Constructor || !self.is_same_group() {
            return Ok(None);
        }
        let other = self.view.symbol(named)?;
        let is_beside = split_path(self.view.path(other.file)?).0 == split_path(definition.path).0;
        Ok(Some(if other.name != self.word && site.kind != ReferenceKind::Import && !definition.kind.is_callable() {
            (Why::Through, Weight::Faint)
        } else if is_beside && (other.container, other.kind) == (definition.container, definition.kind)
            || self.alternatives.include(&other)?
        {
            (Why::Variant, Weight::Faint)
        } else {
            (Why::Namesake, Weight::None)
        }))
    }

    /// A word that has no edge, and defines nothing.
    fn word(&self, part: Part, around: Surroundings) -> Judgement {
        let is_markup = self.profile.usage.files != FileUse::Module || self.file.status == ParseStatus::Text;
        let judgement = match part {
            Part::Comment => (Why::Comment, Weight::None),
            // Bundles, lock files and source maps hold every common word.
            _ if self.file.traits.is_generated && !(self.is_telling && self.file.status == ParseStatus::Parsed) => {
                return None;
            }
            _ if is_markup => self.in_text(Why::Text, around)?,
            Part::String => self.in_text(Why::String, around)?,
            Part::Code if around.is_literal() => (Why::String, Weight::Likely),
            Part::Code => self.in_code(around)?,
        };
        match (self.spelling, judgement) {
            (None, _) => Some(judgement),
            (Some(_), (_, Weight::None)) => None,
            (Some(_), (_, weight)) if around.is_qualified() => Some((Why::Spelling, weight)),
            (Some(_), (_, weight)) if self.is_telling => {
                let is_code = around.is_literal() || around.looks_like_code() || (part == Part::Code && !is_markup);
                Some((Why::Spelling, if is_code { weight } else { Weight::Faint }))
            }
            (Some(_), (_, Weight::Likely)) => Some((Why::Spelling, Weight::Faint)),
            (Some(_), (_, Weight::Faint)) => None,
        }
    }

    fn in_text(&self, why: Why, around: Surroundings) -> Judgement {
        if around.is_in_a_path() {
            self.is_telling.then_some((why, Weight::Faint))
        } else if self.is_telling || around.ends_a_string() || around.looks_like_code() && !around.is_hyphenated() {
            Some((why, Weight::Likely))
        } else if around.is_hyphenated() {
            None
        } else {
            Some(if around.is_in_a_sentence() { (Why::Sentence, Weight::None) } else { (why, Weight::Faint) })
        }
    }

    fn in_code(&self, around: Surroundings) -> Judgement {
        let (kind, is_member) = (self.thing.definition.kind, self.thing.is_member());
        let is_own_language = std::ptr::eq(self.profile, self.thing.profile);
        if self.spelling.is_some_and(|spelling| !spelling.is_in_code && is_own_language) {
            return None;
        }
        if self.file.status.is_incomplete() && (self.is_same_group() || self.is_telling) {
            return Some((Why::Unparsed, if self.is_telling { Weight::Likely } else { Weight::Faint }));
        }
        if !self.is_same_group() {
            let is_part_of_data = kind == SymbolKind::Field && (around.is_key() || around.is_qualified());
            return (self.is_telling || is_part_of_data).then_some((Why::OtherLanguage, Weight::Faint));
        }
        let needs_receiver = is_member && self.profile.scoping.bare_members == BareMembers::Never;
        if around.is_key() || (kind == SymbolKind::Field && around.may_be_shorthand()) {
            Some((Why::Key, Weight::Faint))
        } else if needs_receiver && !around.is_qualified() || !kind.is_value() && around.before.ends_with(['@', '$']) {
            // That is a variable.
            None
        } else {
            Some((Why::SameName, Weight::Faint))
        }
    }
}
