//! Finds out whether a folder is small, at a cost that does not grow with a large one.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::folder::Folder;
use super::{Progress, WalkError, Walker};

/// A file that is larger than this is opened, to see whether it is an image or the like, which costs no indexing.
const ALWAYS_COUNTED: u64 = 16 << 10;
const SNIFFED: u64 = 1 << 10;

/// How much more may be found.
#[derive(Debug, Clone, Copy)]
pub struct Allowance {
    /// The number of files.
    pub files: u64,
    /// The number of folders.
    pub folders: u64,
    /// The size of the text files.
    pub bytes: u64,
}

impl Walker {
    /// What is left of `allowance` after all that a walk lists. `None` as soon as it is overdrawn.
    pub fn spend(&self, mut allowance: Allowance) -> Result<Option<Allowance>, WalkError> {
        let top = Folder::top(&self.root, &self.options.exclude)?;
        let mut progress = Progress { pending: vec![top], ..Progress::default() };
        while let Some(folder) = progress.pending.pop() {
            self.read(folder, None, &mut progress)?;
            let mut take = || {
                allowance.folders = allowance.folders.checked_sub(1)?;
                allowance.files = allowance.files.checked_sub(progress.walk.files.len() as u64)?;
                for file in progress.walk.files.drain(..) {
                    if file.stamp.size <= ALWAYS_COUNTED || !starts_as_binary(&self.root.join(&file.path)) {
                        allowance.bytes = allowance.bytes.checked_sub(file.stamp.size)?;
                    }
                }
                Some(())
            };
            if take().is_none() {
                return Ok(None);
            }
        }
        Ok(Some(allowance))
    }
}

fn starts_as_binary(path: &Path) -> bool {
    let mut start = Vec::new();
    // Text in UTF-16 has zeros too, but hardly two in a row.
    File::open(path).and_then(|file| file.take(SNIFFED).read_to_end(&mut start)).is_ok()
        && start.array_windows().any(|pair| *pair == [0, 0])
}
