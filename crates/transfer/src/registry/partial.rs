//! The partial files that a killed run leaves in a folder. They are named `NAME#NUMBER`, and no listing shows them.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use object_store::path::Path as Key;

use super::layout::{LOCKS, OBJECTS, REPOSITORIES, TAGS, file_of};
use crate::Error;
use crate::error::Doing;

/// One that is younger may still be written to.
const LIFE: Duration = Duration::from_secs(10 * 60);

/// The abandoned ones in the registry at `root`, with their sizes. Files may come and go meanwhile.
pub(super) fn abandoned(root: &Path) -> Vec<(PathBuf, u64)> {
    let mut pending = Vec::from([OBJECTS, REPOSITORIES, TAGS, LOCKS].map(|folder| root.join(folder)));
    let mut found = Vec::new();
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                pending.push(entry.path());
            } else if is_partial(&entry.file_name().to_string_lossy())
                && let Ok(metadata) = entry.metadata()
                && metadata.modified().is_ok_and(|time| time.elapsed().is_ok_and(|age| age > LIFE))
            {
                found.push((entry.path(), metadata.len()));
            }
        }
    }
    found
}

fn is_partial(name: &str) -> bool {
    name.rsplit_once('#').is_some_and(|(whole, number)| {
        number.parse::<u64>().is_ok() && (whole.ends_with(".json") || file_of(&Key::from(whole)).is_some())
    })
}

pub(super) fn remove(files: &[(PathBuf, u64)]) -> Result<(), Error> {
    files.iter().try_for_each(|(path, _)| match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result.doing("remove", path),
    })
}
