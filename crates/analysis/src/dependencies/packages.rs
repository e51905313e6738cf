//! Which package a use belongs to, and which version of it the file gets.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use snapdex_model::{Confidence, Supplier};
use snapdex_snapshot::{FileId, OutsideName, RepositoryId, StoredFile, View};
use snapdex_syntax::packages::{Ecosystem, Fit, Locked, Need, Requirement, squashed};

use super::manifests::{ManifestFile, Manifests};
use crate::code::split_path;
use crate::{Result, Spot};

/// A package as one project has it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Package {
    /// Whose it is.
    pub ecosystem: Ecosystem,
    /// Its name in the registry; if no manifest or lock file has it, the start of its module's name.
    pub name: String,
    /// The name that the project's code knows it by, as far as the manifest says.
    pub name_in_code: String,
    /// The lock file's version, or else what the manifest asks for.
    pub version: Option<String>,
    /// What the manifest asks for.
    pub wanted: Option<String>,
    /// Where a manifest names it.
    pub declared: Option<Spot>,
    /// The lock file that gives the version.
    pub lock: Option<FileId>,
    /// The other versions in that file, which other packages or projects get.
    pub other_versions: Vec<String>,
    /// Why the project has it.
    pub need: Need,
}

type Key<'a> = (RepositoryId, &'a str, Ecosystem, &'a str, &'a str, Supplier);

/// Attributes uses to packages, for one request.
pub struct Packages<'a> {
    /// What it goes by.
    pub manifests: Manifests<'a>,
    ecosystems: RefCell<FxHashMap<&'a str, Option<Ecosystem>>>,
    /// The folder of the nearest manifest, for each folder of code.
    homes: RefCell<FxHashMap<(RepositoryId, &'a str, Ecosystem), &'a str>>,
    known: RefCell<FxHashMap<Key<'a>, Option<Rc<Package>>>>,
}

impl<'a> Packages<'a> {
    /// Those of some repositories.
    pub fn new(view: &'a View, repositories: Range<RepositoryId>) -> Result<Self> {
        let (ecosystems, homes, known) = Default::default();
        Ok(Self { manifests: Manifests::new(view, repositories)?, ecosystems, homes, known })
    }

    /// The ecosystem of a file of code, if its manifests are read.
    pub fn ecosystem(&self, file: &StoredFile<'a>) -> Option<Ecosystem> {
        *self.ecosystems.borrow_mut().entry(file.language).or_insert_with(|| Ecosystem::of_language(file.language))
    }

    /// The package that holds a name which a file uses. There is none for the standard library, nor for a name that
    /// nothing accounts for.
    pub fn holding(&self, file: &StoredFile<'a>, name: &OutsideName<'a>) -> Result<Option<Rc<Package>>> {
        let Some(ecosystem) = self.ecosystem(file) else { return Ok(None) };
        let (repository, folder) = (file.repository, split_path(file.path).0);
        let nearest = || self.manifests.around(repository, folder, ecosystem).first().map_or("", |it| it.folder);
        let home = *self.homes.borrow_mut().entry((repository, folder, ecosystem)).or_insert_with(nearest);
        let key =
            (repository, home, ecosystem, name.module, ecosystem.telling_part(name.module, name.member), name.supplier);
        if let Some(known) = self.known.borrow().get(&key) {
            return Ok(known.clone());
        }
        let package = self.find(key)?.map(Rc::new);
        self.known.borrow_mut().insert(key, package.clone());
        Ok(package)
    }

    /// The packages that a file names. Each comes once.
    pub fn used_by(&self, file: &StoredFile<'a>) -> Result<Vec<Rc<Package>>> {
        let mut found = Vec::<Rc<Package>>::new();
        for used in self.manifests.view.outside_uses_in(file.id)? {
            if used.site.confidence == Confidence::Resolved {
                found.extend(self.holding(file, &used.name)?.filter(|new| !found.iter().any(|it| it.name == new.name)));
            }
        }
        Ok(found)
    }

    /// Each project's package of this name. A Maven artifact may go without its group.
    pub fn named(&self, name: &str) -> Result<Vec<Package>> {
        let plain = |name: &str| name.to_lowercase().replace(['_', '.'], "-");
        let (wanted, mut found) = (plain(name), Vec::new());
        let is_it =
            |other: &str| [other, other.rsplit(':').next().unwrap_or(other)].iter().any(|it| plain(it) == wanted);
        for source in self.manifests.all.iter().filter(|it| !it.format.is_lock) {
            for required in self.manifests.requirements(source)? {
                if required.folder.is_none() && (is_it(&required.package) || is_it(required.name_in_code())) {
                    found.push(self.declared(source, required)?);
                }
            }
        }
        for lock in self.manifests.all.iter().filter(|it| it.format.is_lock) {
            if !found.iter().any(|package| package.lock == Some(lock.file.id))
                && let Some(locked) = self.manifests.read(lock)?.locked.iter().find(|it| is_it(&it.package))
            {
                found.push(self.locked(lock, &locked.package, lock.folder)?);
            }
        }
        Ok(found)
    }

    /// The manifests around the file come first, then its lock files, then the projects that it refers to, and last the
    /// repository's other manifests.
    fn find(&self, (repository, home, ecosystem, module, member, supplier): Key) -> Result<Option<Package>> {
        let is_standard = supplier == Supplier::Standard;
        let fit = |package: &str| {
            ecosystem.fit(package, module, member).filter(|&fit| !is_standard || ecosystem.outranks_standard(fit))
        };
        let around = self.manifests.around(repository, home, ecosystem);
        let declared = self.best_declared(&around, &fit)?;
        let mut best = declared.as_ref().map(|&(fit, ..)| fit);
        let mut found = declared.map(|(_, source, required)| self.declared(source, required)).transpose()?;
        for lock in around.iter().filter(|it| it.format.is_lock && (!is_standard || ecosystem == Ecosystem::Gems)) {
            for locked in &self.manifests.read(lock)?.locked {
                let stated =
                    locked.modules.iter().filter_map(|namespace| Fit::of_namespace(namespace, module, member)).max();
                let own = if locked.modules.is_empty() { fit(&locked.package) } else { stated };
                if own > best {
                    let same = |package: &str| own.filter(|_| squashed(package) == squashed(&locked.package));
                    found = Some(match self.best_declared(&around, &same)? {
                        Some((_, source, required)) => self.declared(source, required)?,
                        None => self.locked(lock, &locked.package, home)?,
                    });
                    best = own;
                }
            }
        }
        if found.is_some() || is_standard {
            return Ok(found);
        }
        if let Some((_, source, required)) = self.best_declared(&self.manifests.referred_to(&around)?, &fit)? {
            return self.declared(source, required).map(Some);
        }
        let others =
            self.manifests.all.iter().filter(|it| it.file.repository == repository && it.format.ecosystem == ecosystem);
        Ok(match self.best_declared(&Vec::from_iter(others), &fit)? {
            // Another project's version need not be this one's.
            Some((.., required)) => Some(Package::unlisted(ecosystem, &required.package)),
            None => (supplier == Supplier::Package).then(|| Package::unlisted(ecosystem, ecosystem.root(module))),
        })
    }

    /// Of equal fits the nearest wins, and within a folder one that gives the exact version.
    fn best_declared<'m>(
        &self,
        sources: &[&'m ManifestFile<'a>],
        fit: &dyn Fn(&str) -> Option<Fit>,
    ) -> Result<Option<(Fit, &'m ManifestFile<'a>, &'m Requirement)>> {
        let mut best: Option<(Fit, &ManifestFile, &Requirement)> = None;
        for &source in sources.iter().filter(|it| !it.format.is_lock) {
            for required in self.manifests.requirements(source)?.iter().filter(|it| it.folder.is_none()) {
                let Some(own) = fit(required.name_in_code()) else { continue };
                let is_surer = |other: &ManifestFile, theirs: &Requirement| {
                    other.folder == source.folder && required.is_exact() && !theirs.is_exact()
                };
                if best.is_none_or(|(known, other, theirs)| own > known || (own == known && is_surer(other, theirs))) {
                    best = Some((own, source, required));
                }
            }
        }
        Ok(best)
    }

    /// A package that a manifest names, with the version of the nearest lock file that has it.
    pub fn declared(&self, source: &ManifestFile, required: &Requirement) -> Result<Package> {
        let wanted = Some(required.version.clone()).filter(|version| !version.is_empty());
        let mut package = Package {
            name_in_code: required.name_in_code().to_owned(),
            version: wanted.clone(),
            wanted,
            declared: Some(Spot { file: source.file.id, offset: 0, line: required.line }),
            need: required.need,
            ..Package::unlisted(source.format.ecosystem, &required.package)
        };
        for lock in self.manifests.around(source.file.repository, source.folder, source.format.ecosystem) {
            if lock.format.is_lock && self.add_version(&mut package, lock, source.folder)? {
                break;
            }
        }
        Ok(package)
    }

    fn locked(&self, lock: &ManifestFile, name: &str, folder: &str) -> Result<Package> {
        let mut package = Package::unlisted(lock.format.ecosystem, name);
        self.add_version(&mut package, lock, folder)?;
        Ok(package)
    }

    /// Says whether the lock file has the package.
    fn add_version(&self, package: &mut Package, lock: &ManifestFile, folder: &str) -> Result<bool> {
        let copies = self.manifests.read(lock)?.copies(&package.name);
        let inner = folder.strip_prefix(lock.folder).unwrap_or_default().trim_start_matches('/');
        let chosen = Locked::chosen(&copies, inner, package.wanted.as_deref().unwrap_or_default());
        package.version = chosen.map(|it| it.version.clone()).or(package.version.take());
        package.lock = copies.first().map(|_| lock.file.id);
        package.other_versions =
            copies.iter().map(|it| it.version.clone()).filter(|it| Some(it) != chosen.map(|it| &it.version)).collect();
        package.other_versions.sort();
        package.other_versions.dedup();
        Ok(!copies.is_empty())
    }
}

impl Package {
    fn unlisted(ecosystem: Ecosystem, name: &str) -> Self {
        let (version, wanted, declared, lock, other_versions) = Default::default();
        let (name, name_in_code) = (name.to_owned(), name.to_owned());
        Self { ecosystem, name, name_in_code, version, wanted, declared, lock, other_versions, need: Need::Indirect }
    }
}
