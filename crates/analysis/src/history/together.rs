//! Files that change in the same commits.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use snapdex_snapshot::history::History;

use crate::Result;

/// A larger commit is a reformatting, an import or a long branch, and says little about any two of its files.
pub const MAX_FILES_IN_COMMIT: u32 = 30;

/// What changes with a file.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Together<'a> {
    /// The file's commits that were counted.
    pub commits: u32,
    /// Its commits that were too large to count.
    pub large_commits: u32,
    /// The other files of those commits that still exist, the most frequent first.
    pub files: Vec<Companion<'a>>,
}

/// A file that changed with another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Companion<'a> {
    /// Its current path.
    pub path: &'a str,
    /// The commits that changed both.
    pub commits: u32,
}

/// The files that changed with the one at `path`.
pub fn changes_with<'a>(history: &'a History, path: &str) -> Result<Together<'a>> {
    Together::of(history, history.changes_of(path)?.iter().map(|change| change.age), |other| other == path)
}

impl<'a> Together<'a> {
    /// Counts the files of the commits of these distinct ages, but for those that are asked about.
    pub fn of(history: &'a History, ages: impl Iterator<Item = u32>, is_own: impl Fn(&str) -> bool) -> Result<Self> {
        let (mut together, mut counts) = (Self::default(), BTreeMap::new());
        for age in ages {
            if history.commit(age)?.files > MAX_FILES_IN_COMMIT {
                together.large_commits += 1;
                continue;
            }
            together.commits += 1;
            for change in history.changes_in(age)? {
                if let Some(path) = history.current_path(&change)?.filter(|path| !is_own(path)) {
                    *counts.entry(path).or_default() += 1;
                }
            }
        }
        together.files = counts.into_iter().map(|(path, commits)| Companion { path, commits }).collect();
        together.files.sort_by_key(|file| Reverse(file.commits));
        Ok(together)
    }
}
