//! Where an environment variable is read and where it is set.
//!
//! It is worked out from the stored text, so it holds for uncommitted edits and older snapshots, and shows nothing that
//! was masked or left out.

use std::ops::Range;

use rustc_hash::FxHashSet;
use snapdex_model::{Confidence, SymbolKind};
use snapdex_snapshot::{RepositoryId, StoredFile, StoredReference, StoredSymbol};
use snapdex_syntax::Profile;
pub use snapdex_syntax::environment::Access;
use snapdex_syntax::environment::{Reading, Setting, setting_keys, settings_prefix};
use snapdex_syntax::profile::Part;

use crate::code::is_prose;
use crate::scan::{Bounds, find_word};
use crate::walk::{HIERARCHY_DEPTH, Walker};
use crate::{Codebase, Result, Spot};

const BOUNDS: Bounds = Bounds { frames: 4_000, finds: 20_000, trusts_text_index: false };
/// Bounds how many constants and fields are followed to their uses.
const MOST_FOLLOWED: usize = 200;

/// A place that has to do with a variable.
#[derive(Debug, Clone, Copy)]
pub struct Occurrence<'a> {
    /// The place. It is a candidate if it has no access.
    pub site: StoredReference<'a>,
    /// What is done there, if that can be told.
    pub access: Option<Access>,
    /// A word or two for what stands there.
    pub why: &'static str,
}

/// All that is known of one variable.
#[derive(Debug, Default)]
pub struct Variable<'a> {
    /// By file and offset.
    pub occurrences: Vec<Occurrence<'a>>,
    /// Whether its name stands in more places than were looked at.
    pub is_cut: bool,
}

struct Search<'a> {
    codebase: &'a Codebase,
    repositories: Range<RepositoryId>,
    name: &'a str,
    found: Variable<'a>,
}

impl<'a> Variable<'a> {
    /// The variable of this name in some repositories.
    pub fn find(codebase: &'a Codebase, repositories: Range<RepositoryId>, name: &'a str) -> Result<Self> {
        let mut search = Search { codebase, repositories, name, found: Self::default() };
        search.by_name()?;
        search.by_keys()?;
        search.by_fields()?;
        let mut found = search.found;
        found.occurrences.sort_by_key(|it| (it.site.file, it.site.offset, it.site.confidence));
        found.occurrences.dedup_by_key(|it| (it.site.file, it.site.offset));
        let line = |it: &Occurrence| (it.site.file, it.site.line);
        let told = FxHashSet::from_iter(found.occurrences.iter().filter(|it| it.access.is_some()).map(line));
        found.occurrences.retain(|it| it.access.is_some() || !told.contains(&line(it)));
        Ok(found)
    }
}

impl<'a> Search<'a> {
    fn by_name(&mut self) -> Result<()> {
        let (view, spots, mut constants) = (&self.codebase.view, self.spots(self.name)?, Vec::new());
        for (spot, part, reading) in self.read(&spots, self.name.len(), |setting| setting.access())? {
            let why = match part {
                _ if is_prose(view.path(spot.file)?) => "text",
                Part::Comment => "comment",
                Part::String => "string",
                Part::Code => "name",
            };
            let site = self.add(spot, reading, why)?;
            let around = site
                .from
                .filter(|_| reading.is_none() && part == Part::String)
                .map(|id| view.symbol(id))
                .transpose()?;
            constants.extend(around.filter(|around| around.kind.is_value() && around.end_line == around.line));
        }
        for constant in constants.iter().take(MOST_FOLLOWED) {
            let uses = Vec::from_iter(view.references_to(constant.id)?.iter().map(Spot::from));
            self.add_readings(&uses, constant.name.len(), |setting| setting.access_by_constant())?;
        }
        Ok(())
    }

    fn by_keys(&mut self) -> Result<()> {
        for key in setting_keys(self.name) {
            let spots = self.spots(&key)?;
            self.add_readings(&spots, key.len(), |setting| setting.access_by_key())?;
        }
        Ok(())
    }

    /// The fields of settings classes that it fills, and their uses. A field's name is the end of its, in any case.
    fn by_fields(&mut self) -> Result<()> {
        let view = &self.codebase.view;
        let starts = [0].into_iter().chain(self.name.match_indices('_').map(|(at, _)| at + 1));
        for (prefix, rest) in starts.map(|start| self.name.split_at(start)) {
            let ids = [view.symbols_named(&rest.to_lowercase())?, view.symbols_named(&rest.to_uppercase())?].concat();
            for id in ids.into_iter().take(MOST_FOLLOWED) {
                let field = view.symbol(id)?;
                let is_wanted = field.kind.is_value() && self.repositories.contains(&view.layer(id.layer)?.repository);
                if is_wanted && self.prefix_of(&field)?.is_some_and(|own| own.eq_ignore_ascii_case(prefix)) {
                    for spot in [Spot::from(&field)].into_iter().chain(view.references_to(id)?.iter().map(Spot::from)) {
                        self.add(spot, Some((Access::Read, Confidence::Inferred)), "")?;
                    }
                }
            }
        }
        Ok(())
    }

    fn prefix_of(&self, field: &StoredSymbol<'a>) -> Result<Option<String>> {
        let view = &self.codebase.view;
        let class = field.parent.map(|parent| view.symbol(parent)).transpose()?;
        let Some(class) = class.filter(|class| class.kind == SymbolKind::Class) else { return Ok(None) };
        let bases = Walker::new(self.codebase).supertypes(&[class], HIERARCHY_DEPTH)?.links;
        let text = |id| -> Result<String> {
            let class = view.symbol(id)?;
            Ok(view.span_text(class.file, class.span)?)
        };
        let ids = [class.id].into_iter().chain(bases.iter().filter_map(|link| link.target));
        Ok(settings_prefix(&ids.map(text).collect::<Result<Vec<_>>>()?))
    }

    fn spots(&mut self, word: &str) -> Result<Vec<Spot>> {
        let is_wanted = |file: &StoredFile| self.repositories.contains(&file.repository);
        let found = find_word(self.codebase, word, BOUNDS, is_wanted, |_, _| true)?;
        self.found.is_cut |= found.is_cut;
        Ok(found.items)
    }

    /// What `access` makes of a word of this length at each spot. Prose does nothing with a variable.
    fn read(
        &self,
        spots: &[Spot],
        length: usize,
        access: fn(&Setting) -> Option<Reading>,
    ) -> Result<Vec<(Spot, Part, Option<Reading>)>> {
        let (view, mut readings) = (&self.codebase.view, Vec::new());
        for in_file in spots.chunk_by(|left, right| left.file == right.file) {
            self.codebase.stop.check()?;
            let (file, text) = (view.file(in_file[0].file)?, view.text(in_file[0].file)?);
            let mut regions = Profile::of(file.language).lexis.regions(&text);
            for &spot in in_file {
                let (start, part) = (spot.offset as usize, regions.part_at(spot.offset));
                let sides = text.get(..start).zip(text.get(start + length..)).filter(|_| !is_prose(file.path));
                let setting = sides.map(|(before, after)| Setting { language: file.language, before, after, part });
                readings.push((spot, part, setting.as_ref().and_then(access)));
            }
        }
        Ok(readings)
    }

    fn add_readings(&mut self, spots: &[Spot], length: usize, access: fn(&Setting) -> Option<Reading>) -> Result<()> {
        let mut readings = self.read(spots, length, access)?.into_iter().filter(|(.., reading)| reading.is_some());
        readings.try_for_each(|(spot, _, reading)| self.add(spot, reading, "").map(drop))
    }

    fn add(&mut self, spot: Spot, reading: Option<Reading>, otherwise: &'static str) -> Result<StoredReference<'a>> {
        let (access, confidence) = reading.unzip();
        let (view, confidence) = (&self.codebase.view, confidence.unwrap_or(Confidence::Candidate));
        let mut site = StoredReference { confidence, ..spot.as_site(view, self.name)? };
        // Neither a key of a document nor the variable itself says whose place it is.
        let around = site.from.map(|id| view.symbol(id)).transpose()?;
        let is_itself = |around: &StoredSymbol| access == Some(Access::Set) && around.name == self.name;
        site.from =
            around.filter(|around| around.kind != SymbolKind::Section && !is_itself(around)).map(|around| around.id);
        let why = match access {
            Some(Access::Read) => "read",
            Some(Access::Set) => "set",
            None => otherwise,
        };
        self.found.occurrences.push(Occurrence { site, access, why });
        Ok(site)
    }
}
