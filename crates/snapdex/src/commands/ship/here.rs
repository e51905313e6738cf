//! The source folder that `fetch` or `import` was run in.

use std::path::PathBuf;

use anyhow::Result;
use snapdex_git::Repository;
use snapdex_index::settings::SETTINGS_FILE;
use snapdex_live::{Workspace, name_of};
use snapdex_snapshot::Manifest;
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

    /// Whether a snapshot has just this folder's repositories, as they are named now or in its current snapshot.
    pub fn is_source_of(&self, manifest: &Manifest) -> bool {
        let names = |manifest: &Manifest| Vec::from_iter(manifest.repositories.iter().map(|each| each.name.clone()));
        let current = || Store::locate().ok()?.current_exactly(&self.root).ok()?;
        let earlier = current().and_then(|current| Manifest::read(&current.snapshot.path).ok());
        let own = Workspace::around_or_alone(&self.root)
            .map(|workspace| Vec::from_iter(workspace.members.into_iter().map(|(name, _)| name)));
        own.into_iter().chain(earlier.as_ref().map(names)).any(|known| known == names(manifest))
    }
}
