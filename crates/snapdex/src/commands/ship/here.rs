//! The source folder that `fetch` or `import` was run in.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::Result;
use snapdex_git::Repository;
use snapdex_index::settings::SETTINGS_FILE;
use snapdex_live::{Workspace, name_of};
use snapdex_snapshot::{Manifest, name_key};
use snapdex_transfer::Store;

pub struct Here {
    pub root: PathBuf,
    pub checkout: Option<Repository>,
}

impl Here {
    /// In a checkout, that is the nearest folder with settings, or else the top one.
    pub fn find() -> Result<Self> {
        let folder = std::env::current_dir()?.canonicalize()?;
        let checkout = Repository::discover(&folder);
        let top = checkout.as_ref().map_or(folder.as_path(), Repository::root);
        let root = folder.ancestors().find(|&folder| folder == top || folder.join(SETTINGS_FILE).is_file());
        Ok(Self { root: root.unwrap_or(top).to_owned(), checkout })
    }

    /// The name that `index` would give it.
    pub fn name(&self) -> Result<String> {
        Ok(name_of(&self.root, None)?)
    }

    /// The manifest of its current snapshot.
    pub fn current(&self) -> Option<Manifest> {
        Manifest::read(&Store::locate().ok()?.current_exactly(&self.root).ok()??.snapshot.path).ok()
    }

    /// Whether a snapshot has just this folder's repositories, as they are named now or in its current snapshot.
    pub fn is_source_of(&self, manifest: &Manifest) -> bool {
        let names =
            |manifest: &Manifest| BTreeSet::from_iter(manifest.repositories.iter().map(|each| name_key(&each.name)));
        let own = Workspace::around_or_alone(&self.root)
            .map(|workspace| BTreeSet::from_iter(workspace.members.iter().map(|(name, _)| name_key(name))));
        own.into_iter().chain(self.current().as_ref().map(names)).any(|known| known == names(manifest))
    }

    /// Whether a snapshot is of one repository, at a commit that this checkout has.
    pub fn has_commit_of(&self, manifest: &Manifest) -> bool {
        let ([only], Some(checkout)) = (manifest.repositories.as_slice(), &self.checkout) else { return false };
        only.commit.as_deref().is_some_and(|commit| checkout.resolve(commit).is_ok())
    }

    /// The folder here that a snapshot of this repository answers for. A subfolder's has the name of the whole.
    pub fn folder_of(&self, manifest: &Manifest) -> Option<PathBuf> {
        if let ([only], Some(checkout)) = (manifest.repositories.as_slice(), &self.checkout)
            && let Some(folder) = only.folder()
            && (!folder.is_empty() || self.root != checkout.root() && self.has_commit_of(manifest))
            && !matches!(Workspace::around(&self.root), Ok(Some(_)))
        {
            let folder = checkout.root().join(folder).canonicalize().ok();
            return folder.filter(|folder| folder.is_dir() && folder.starts_with(checkout.root()));
        }
        Some(self.root.clone())
    }
}
