//! Sizes of folders whose files may be hard links to one another.

use std::collections::HashMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::durable::visit_tree;

/// A file's size, and how many of its names were not met.
struct Counted {
    size: u64,
    other_links: u64,
}

/// The bytes of the files in a folder, with each counted once however many names it has.
pub fn disk_usage(folder: &Path) -> Result<u64, Error> {
    Ok(distinct_files([folder])?.iter().map(|file| file.size).sum())
}

/// The bytes of the files that have no name outside these paths.
pub(crate) fn freed_by_removing(paths: &[PathBuf]) -> Result<u64, Error> {
    let files = distinct_files(paths.iter().map(PathBuf::as_path))?;
    Ok(files.iter().filter(|file| file.other_links == 0).map(|file| file.size).sum())
}

fn distinct_files<'a>(roots: impl IntoIterator<Item = &'a Path>) -> Result<Vec<Counted>, Error> {
    let mut files = HashMap::new();
    for root in roots {
        visit_tree(root, |_, metadata| {
            if metadata.is_file() {
                let (number, other_links) = inode(metadata).unwrap_or((files.len() as u64, 1));
                let file = files.entry(number).or_insert(Counted { size: metadata.len(), other_links });
                file.other_links = file.other_links.saturating_sub(1);
            }
            Ok(())
        })?;
    }
    Ok(files.into_values().collect())
}

/// A file's number and its count of links, where the system tells them.
#[cfg(unix)]
fn inode(metadata: &Metadata) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    Some((metadata.ino(), metadata.nlink()))
}

#[cfg(not(unix))]
fn inode(_: &Metadata) -> Option<(u64, u64)> {
    None
}
