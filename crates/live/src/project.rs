//! Which folder is the project, when no snapshot says so.

use std::path::{Path, PathBuf};

use snapdex_git::Repository;
use snapdex_index::settings::SETTINGS_FILE;
use snapdex_index::walk::{WalkOptions, Walker};

use crate::error::{Error, Result};

/// The folders in which systems keep their users' homes, from the root.
const HOMES: [&str; 2] = ["home", "Users"];

/// Whether a folder is somebody's home, holds one, or is a file system's root. None of those is indexed unasked.
pub fn is_home_or_above(folder: &Path) -> bool {
    let canonical = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = canonical(folder);
    let is_below_root = |path: &Path| path.parent().is_some_and(|parent| parent.parent().is_none());
    let holds_homes = |path: &Path| is_below_root(path) && HOMES.iter().any(|name| path.ends_with(name));
    folder.parent().is_none_or(holds_homes)
        || holds_homes(&folder)
        || folder == Path::new("/root")
        || std::env::home_dir().is_some_and(|home| canonical(&home).starts_with(&folder))
}

/// The project that the canonical `folder` lies in: the nearest folder with settings, or else the top of its checkout.
/// Less would miss the callers in the other folders, and the settings' exclusions.
pub(crate) fn root_of(folder: &Path) -> Result<PathBuf> {
    if is_home_or_above(folder) {
        return Err(Error::Home(folder.to_owned()));
    }
    if folder.join(SETTINGS_FILE).is_file() || Repository::open(folder).is_some() {
        return Ok(folder.to_owned());
    }
    // Only a walk knows whether the checkout around a folder ignores it.
    let checkout = Walker::new(folder, &WalkOptions::default())?.walk_paths([])?.repository;
    let is_ignored = checkout.is_none() && Repository::discover(folder).is_some();
    let is_top = |above: &&Path| {
        above.join(SETTINGS_FILE).is_file() || checkout.as_ref().is_some_and(|checkout| checkout.root() == *above)
    };
    let top = folder.ancestors().take_while(|above| !is_ignored && !is_home_or_above(above)).find(is_top);
    Ok(top.unwrap_or(folder).to_owned())
}
