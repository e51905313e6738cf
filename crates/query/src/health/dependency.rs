//! The uses between files, which several checks read.

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_snapshot::FileId;

/// One file's use of another.
#[derive(Clone, Copy)]
pub(super) struct Dependency {
    pub target: FileId,
    pub line: u32,
    /// Whether an import names that very file, and not its package.
    pub is_file_import: bool,
}

/// Each file's dependencies, by line.
pub(super) struct Dependencies(pub FxHashMap<FileId, Vec<Dependency>>);

impl Dependencies {
    pub fn of(&self, file: FileId) -> &[Dependency] {
        self.0.get(&file).map_or(&[], Vec::as_slice)
    }

    /// The first use of each file.
    pub fn distinct(&self, file: FileId) -> impl Iterator<Item = &Dependency> {
        let mut seen = FxHashSet::default();
        self.of(file).iter().filter(move |dependency| seen.insert(dependency.target))
    }
}
