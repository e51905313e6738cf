//! The manifests and lock files of some repositories. Each is read when it is first needed.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;
use snapdex_snapshot::{RepositoryId, StoredFile, View};
use snapdex_syntax::packages::{Ecosystem, Format, Manifest, Requirement};

use crate::code::{join_paths, outwards};
use crate::memo::remembered;
use crate::{Error, Result};

type Content = Arc<(Manifest, Option<String>)>;

/// What a layer's files said, by their rows. A lock file can take a tenth of a second to read.
#[derive(Default)]
struct Cache(Mutex<FxHashMap<u32, Content>>);

/// One manifest or lock file.
pub struct ManifestFile<'a> {
    /// The file.
    pub file: StoredFile<'a>,
    /// The folder that it speaks for.
    pub folder: &'a str,
    /// Its kind.
    pub format: Format,
    content: OnceLock<Content>,
    requirements: OnceLock<Vec<Requirement>>,
}

/// All of them, but for those of vendored code.
pub struct Manifests<'a> {
    pub(super) view: &'a View,
    /// By repository and path.
    pub all: Vec<ManifestFile<'a>>,
    by_folder: FxHashMap<(RepositoryId, &'a str), Vec<usize>>,
}

impl<'a> Manifests<'a> {
    /// Finds them by their names.
    pub fn new(view: &'a View, repositories: Range<RepositoryId>) -> Result<Self> {
        let (mut all, mut by_folder) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for repository in repositories {
            for (path, id) in view.files_with_prefix(repository, "")? {
                if let Some((format, folder)) = Format::of(path)
                    && !view.traits(id)?.is_vendored
                {
                    by_folder.entry((repository, folder)).or_default().push(all.len());
                    let (content, requirements) = Default::default();
                    all.push(ManifestFile { file: view.file(id)?, folder, format, content, requirements });
                }
            }
        }
        Ok(Self { view, all, by_folder })
    }

    /// Those of an ecosystem that speak for a folder, the nearest first.
    pub fn around(&self, repository: RepositoryId, folder: &str, ecosystem: Ecosystem) -> Vec<&ManifestFile<'a>> {
        let positions = outwards(folder).filter_map(|folder| self.by_folder.get(&(repository, folder))).flatten();
        let positions = Vec::from_iter(positions.copied());
        positions
            .into_iter()
            .map(|position| &self.all[position])
            .filter(|it| it.format.ecosystem == ecosystem)
            .collect()
    }

    /// What a file says by itself; nothing if it can't be read.
    pub fn read<'m>(&self, source: &'m ManifestFile) -> Result<&'m Manifest> {
        let id = source.file.id;
        let content = remembered(&source.content, || {
            let cache = self.view.layer(id.layer)?.layer.cached(|| Ok::<_, Error>(Cache::default()))?;
            let rows = || cache.0.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(known) = rows().get(&id.row) {
                return Ok(known.clone());
            }
            let content = Arc::new(match source.format.read(&self.view.text(id)?) {
                Ok(manifest) => (manifest, None),
                Err(problem) => (Manifest::default(), Some(problem)),
            });
            rows().insert(id.row, content.clone());
            Ok::<_, Error>(content)
        });
        Ok(&content?.0)
    }

    /// The packages that a manifest needs, with what it inherits filled in.
    pub fn requirements<'m>(&self, source: &'m ManifestFile) -> Result<&'m [Requirement]> {
        let all = remembered(&source.requirements, || {
            let (own, repository, ecosystem) = (self.read(source)?, source.file.repository, source.format.ecosystem);
            let parent = own.parent.as_ref().and_then(|parent| join_paths(source.folder, parent));
            let folders = parent.as_deref().into_iter().chain([source.folder]);
            let around = folders.flat_map(|folder| self.around(repository, folder, ecosystem));
            let around = around.filter(|other| !other.format.is_lock).map(|other| self.read(other));
            Ok::<_, Error>(own.requirements(&around.collect::<Result<Vec<_>>>()?))
        });
        Ok(all?)
    }

    /// The manifests of the projects that these refer to by folder, at any remove.
    pub fn referred_to<'m>(&'m self, sources: &[&'m ManifestFile<'a>]) -> Result<Vec<&'m ManifestFile<'a>>> {
        let (mut found, mut next) = (Vec::from_iter(sources.iter().copied().filter(|it| !it.format.is_lock)), 0);
        while let Some(&source) = found.get(next) {
            for folder in
                self.requirements(source)?.iter().filter_map(|it| join_paths(source.folder, it.folder.as_ref()?))
            {
                for other in self.around(source.file.repository, &folder, source.format.ecosystem) {
                    let is_new = !other.format.is_lock && !found.iter().any(|known| known.file.id == other.file.id);
                    found.extend(is_new.then_some(other));
                }
            }
            next += 1;
        }
        Ok(found)
    }

    /// The files that were needed so far and could not be read, each with the reason.
    pub fn unreadable(&self) -> Vec<(&'a str, &str)> {
        self.all.iter().filter_map(|it| Some((it.file.path, it.content.get()?.1.as_deref()?))).collect()
    }
}
