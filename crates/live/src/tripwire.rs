//! Notices that the files of an open snapshot were written in place, as `cp` and `truncate` do.
//!
//! A block is verified only when it is first read, so from then on nothing else would show that it has changed.

use std::path::{Path, PathBuf};

use snapdex_index::walk::Stamp;
use snapdex_snapshot::{Manifest, lost_mappings};

use crate::drift::Tracking;
use crate::error::Result;
use crate::watcher::Watcher;

pub(crate) struct Tripwire {
    files: Vec<(PathBuf, Option<Stamp>)>,
    /// Saves looking at each file.
    watcher: Option<Watcher>,
    lost_mappings: u64,
    is_tripped: bool,
}

impl Tripwire {
    /// Set it before the snapshot in `folder` is opened.
    pub fn set(folder: &Path, tracking: Tracking) -> Result<Self> {
        let watcher = (tracking == Tracking::Watch).then(|| Watcher::new(folder)).flatten();
        let (lost_mappings, mut files) = (lost_mappings(), Vec::new());
        for file in Manifest::read(folder)?.files {
            watcher.iter().for_each(|watcher| watcher.watch_content(&file.path));
            let path = folder.join(file.path);
            files.push((path.clone(), stamp(&path)));
        }
        Ok(Self { files, watcher, lost_mappings, is_tripped: false })
    }

    /// Whether any file has been written since then.
    pub fn is_tripped(&mut self) -> bool {
        self.is_tripped |= lost_mappings() != self.lost_mappings
            || match self.watcher.as_mut().and_then(Watcher::take_paths) {
                Some(written) => !written.is_empty(),
                None => self.files.iter().any(|(path, before)| stamp(path) != *before),
            };
        self.is_tripped
    }
}

/// Without the time of the inode's last change, which also moves when a later snapshot links to the file.
fn stamp(path: &Path) -> Option<Stamp> {
    Some(Stamp { changed_ns: 0, ..Stamp::at(path)? })
}
