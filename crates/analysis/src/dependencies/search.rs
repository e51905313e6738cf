//! The uses of the package, module or member that a request names.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashSet;
use snapdex_model::{Confidence, ReferenceKind, Supplier, is_within, qualify};
use snapdex_snapshot::{FileId, RepositoryId, StoredFile, StoredOutsideUse, StoredReference, View};
use snapdex_syntax::Profile;
use snapdex_syntax::packages::Format;

use super::kin::{Kin, Search};
use super::packages::{Package, Packages};
use super::wanted::{Kinship, Wanted, parts};
use crate::code::{is_prose, split_path};
use crate::scan::{Bounds, find_word};
use crate::usage::{BlindSpot, Usages};
use crate::{Codebase, Result};

const MOST_NAMESAKES: usize = 20_000;
const MENTIONS: Bounds = Bounds { frames: 2_000, finds: 2_000, trusts_text_index: false };

/// Something outside the project, and what the project does with it.
#[derive(Debug, Default)]
pub struct Dependency<'a> {
    /// Its uses, and as candidates the places that may be.
    pub sites: Vec<StoredReference<'a>>,
    /// Where its name stands in text that was not resolved. Other text is searched only if it has no use.
    pub mentions: Vec<StoredReference<'a>>,
    /// Its package, as each project has it.
    pub packages: Vec<Package>,
    /// The full names that were taken to be meant, if the request wrote only their ends.
    pub full_names: BTreeSet<String>,
    /// How many files use its package at all.
    pub files_with_package: usize,
    /// How many files import it, and use nothing that is known to be from it.
    pub unspecific_imports: usize,
    /// The manifests and lock files that could not be read, each with the reason.
    pub unreadable: Vec<(&'a str, String)>,
    /// What could not be looked at.
    pub blind_spots: Vec<BlindSpot<'a>>,
}

impl<'a> Dependency<'a> {
    /// The longest start of `written` that the code imports as a package's module. This is quick.
    pub fn imported_start<'w>(
        view: &View,
        repositories: Range<RepositoryId>,
        written: &'w str,
    ) -> Result<Option<&'w str>> {
        let ends = written.match_indices(['.', ':', '/', '\\']).map(|(end, _)| end).chain([written.len()]);
        let (modules, mut longest) = (Vec::from_iter(ends.filter(|&end| end > 0).map(|end| &written[..end])), None);
        for repository in repositories.filter(|_| !modules.is_empty()) {
            let names = view
                .outside_names(repository, modules[0])?
                .into_iter()
                .filter(|name| name.supplier == Supplier::Package);
            longest = longest.max(names.filter_map(|name| modules.iter().copied().find(|&it| it == name.module)).max());
        }
        Ok(longest)
    }

    /// `None` if neither the code nor a manifest knows of such a thing.
    pub fn find(codebase: &'a Codebase, repositories: Range<RepositoryId>, written: &'a str) -> Result<Option<Self>> {
        let view = &codebase.view;
        let names =
            repositories.clone().map(|repository| view.outside_names(repository, "")).collect::<Result<Vec<_>, _>>()?;
        let packages = Packages::new(view, repositories.clone())?;
        let search =
            Search { codebase, view, packages, names: names.concat(), written, wanted: Wanted(parts(written)) };
        let (named, rest) = search.named_packages()?;
        let kin = search.kin(&named, &rest)?;
        let is_known =
            |it: &Kin| !matches!(it.kinship, Kinship::Unqualified(skipped) if skipped + 1 == search.wanted.0.len());
        if named.is_empty() && !kin.iter().any(is_known) {
            return Ok(None);
        }
        let mut found = Self::default();
        search.add_uses(&kin, &mut found)?;
        search.add_namesakes(&kin, &mut found)?;
        search.add_packages(&kin, named, &mut found)?;
        search.add_mentions(&repositories, &mut found)?;
        let (usages, language) = (Usages::new(codebase), kin.first().map_or("", |it| it.file.language));
        for repository in repositories {
            found.blind_spots.extend(usages.left_out(repository, "", Profile::of(language))?);
        }
        found.unreadable =
            search.packages.manifests.unreadable().into_iter().map(|(path, why)| (path, why.to_owned())).collect();
        Ok(Some(found))
    }
}

impl<'a> Search<'a> {
    fn add_uses(&self, kin: &[Kin<'a>], found: &mut Dependency<'a>) -> Result<()> {
        let group = |it: &Kin| Profile::of(it.file.language).group;
        let is_spelled_out = FxHashSet::from_iter(kin.iter().filter(|it| it.kinship == Kinship::Same).map(group));
        let imports = Vec::from_iter(kin.iter().filter(|it| it.used.site.kind == ReferenceKind::Import));
        for each in kin {
            let StoredOutsideUse { name, site } = each.used;
            let is_last = site.name.trim_end_matches("()") == self.wanted.last() && !name.member.is_empty();
            let trust = match each.kinship {
                // A member of a result or of a base class counts only when it is asked for by name.
                _ if site.confidence == Confidence::Candidate && !is_last => continue,
                Kinship::Same => Confidence::Resolved,
                Kinship::Inner if !is_spelled_out.contains(&group(each)) => {
                    let ecosystem = self.packages.ecosystem(&each.file);
                    let start = if name.module.is_empty() || is_last { name.member } else { "" };
                    found.full_names.insert(
                        ecosystem.map_or_else(|| qualify(name.module, start), |it| it.spell(name.module, start)),
                    );
                    Confidence::Resolved
                }
                Kinship::Unqualified(skipped) => {
                    let supplies = imports.iter().filter(|it| parts(it.used.name.module) == self.wanted.0[..skipped]);
                    if self.sees_any(&each.file, supplies.map(|it| &it.file))? {
                        Confidence::Inferred
                    } else {
                        Confidence::Candidate
                    }
                }
                Kinship::Inner | Kinship::Namesake => Confidence::Candidate,
                // Whoever is handed the whole may take the part.
                Kinship::Holder if site.kind == ReferenceKind::Value => Confidence::Candidate,
                Kinship::Holder | Kinship::Neighbour => continue,
            };
            found.sites.push(StoredReference { confidence: site.confidence.max(trust), ..site });
        }
        found.files_with_package = kin.chunk_by(|left, right| left.file.id == right.file.id).count();
        Ok(())
    }

    /// Whether one of `importers` is the file itself, or only imports and so speaks for the folder around it.
    fn sees_any<'f>(&self, file: &StoredFile, importers: impl Iterator<Item = &'f StoredFile<'a>>) -> Result<bool>
    where
        'a: 'f,
    {
        for importer in importers.filter(|it| it.repository == file.repository && it.language == file.language) {
            let is_around = is_within(file.path, split_path(importer.path).0);
            if importer.id == file.id || (is_around && self.view.symbols_in(importer.id)?.len() == 0) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Where code uses the package, a name whose origin is unknown may be from it.
    fn add_namesakes(&self, kin: &[Kin<'a>], found: &mut Dependency<'a>) -> Result<()> {
        let (mut users, mut unspecific, mut is_whole) = (FxHashSet::default(), Vec::new(), false);
        for in_file in kin.chunk_by(|left, right| left.file.id == right.file.id) {
            users.insert(in_file[0].file.id);
            let is_module = |it: &Kin| it.used.site.kind == ReferenceKind::Import && it.used.name.member.is_empty();
            is_whole |= in_file.iter().any(|it| it.kinship <= Kinship::Inner && is_module(it));
            unspecific.extend(in_file.iter().all(is_module).then_some(in_file[0].file));
        }
        found.unspecific_imports = unspecific.len();
        let (last, mut doubts) = (self.wanted.last(), Vec::new());
        if is_whole {
            for name in self
                .names
                .iter()
                .filter(|it| it.module.is_empty() && it.supplier == Supplier::Unknown && !unspecific.is_empty())
            {
                for used in self.view.outside_uses(*name)? {
                    let file = self.view.file(used.site.file)?;
                    let is_free =
                        used.site.confidence != Confidence::Candidate && self.packages.holding(&file, name)?.is_none();
                    doubts.extend((is_free && self.sees_any(&file, unspecific.iter())?).then_some(used.site));
                }
            }
        } else {
            let languages = FxHashSet::from_iter(unspecific.iter().map(|file| file.language));
            for site in
                [self.view.unresolved_named(last, MOST_NAMESAKES)?, self.view.external_named(last, MOST_NAMESAKES)?]
                    .concat()
            {
                let is_in_reach = users.contains(&site.file) || languages.contains(self.view.file(site.file)?.language);
                doubts.extend((is_in_reach && !self.is_accounted_for(&site)?).then_some(site));
            }
        }
        let mut seen: FxHashSet<(FileId, u32)> = found.sites.iter().map(|site| (site.file, site.offset)).collect();
        doubts.retain(|site| seen.insert((site.file, site.offset)));
        found
            .sites
            .extend(doubts.into_iter().map(|site| StoredReference { confidence: Confidence::Candidate, ..site }));
        Ok(())
    }

    /// Whether a place is known to name something of some module.
    fn is_accounted_for(&self, site: &StoredReference) -> Result<bool> {
        let is_there =
            |it: &StoredOutsideUse| it.site.offset == site.offset && it.site.confidence == Confidence::Resolved;
        Ok(self.view.outside_uses_in(site.file)?.iter().any(|it| is_there(it) && !it.name.module.is_empty()))
    }

    fn add_packages(&self, kin: &[Kin<'a>], named: Vec<Package>, found: &mut Dependency<'a>) -> Result<()> {
        // A name that is written bare does not say its package, and then the imports have to.
        let closest = kin.iter().filter(|it| !it.used.name.module.is_empty()).map(|it| it.kinship).min();
        for each in kin.iter().filter(|it| closest.is_none_or(|closest| it.kinship <= closest)) {
            let package = self.packages.holding(&each.file, &each.used.name)?;
            found.packages.extend(package.filter(|it| !found.packages.contains(it)).map(|it| Package::clone(&it)));
        }
        for package in named {
            if !found.packages.contains(&package) {
                found.packages.push(package);
            }
        }
        let all = found.packages.clone();
        let says_more = |one: &Package, other: &Package| {
            one.name == other.name && one.version.is_some() && other.lock.is_some() && one.lock == other.lock
        };
        found.packages.retain(|it| it.version.is_some() || !all.iter().any(|other| says_more(other, it)));
        Ok(())
    }

    /// Settings name packages too, as plugins or drivers.
    fn add_mentions(&self, repositories: &Range<RepositoryId>, found: &mut Dependency<'a>) -> Result<()> {
        let is_unused = found.files_with_package == 0;
        let is_wanted = |file: &StoredFile| {
            let is_telling = Format::of(file.path).is_none() && !is_prose(file.path) && !file.traits.is_vendored;
            repositories.contains(&file.repository) && is_telling && (is_unused || file.status.is_incomplete())
        };
        let mut words = BTreeSet::from([if is_unused { self.written } else { self.wanted.last() }.to_owned()]);
        words.extend(
            found.packages.iter().filter(|_| is_unused).flat_map(|it| it.ecosystem.likely_modules(&it.name_in_code)),
        );
        let mut seen = FxHashSet::from_iter(found.sites.iter().map(|site| (site.file, site.line)));
        for word in words.into_iter().filter(|word| !word.is_empty()) {
            let text = find_word(self.codebase, &word, MENTIONS, is_wanted, |_, _| true)?;
            for spot in text.items.into_iter().filter(|spot| seen.insert((spot.file, spot.line))) {
                found.mentions.push(spot.as_site(self.view, self.written)?);
            }
            found.blind_spots.extend(text.is_cut.then_some(BlindSpot::TooCommon(word)));
        }
        Ok(())
    }
}
