//! What the past says of the changed files: who looks after them, and what changes with them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use snapdex_analysis::change::FileChange;
use snapdex_analysis::history::{CodeOwners, authors, changes_with};
use snapdex_snapshot::RepositoryId;

use crate::{Context, Result};

/// How many of the changed files have their history read.
const MOST_FILES: usize = 100;
const MOST_AUTHORS: usize = 3;
/// The fewest commits together, and their least share in percent, for a companion and for a close one.
const USUAL: (u32, u32) = (3, 40);
const CLOSE: (u32, u32) = (5, 80);

/// An unchanged file that usually changes with a changed one.
pub(super) struct Companion<'a> {
    pub path: &'a str,
    pub with: &'a str,
    /// The commits that changed both.
    pub commits: u32,
    /// The commits that changed `with`.
    pub out_of: u32,
}

impl Companion<'_> {
    pub fn is_close(&self) -> bool {
        self.reaches(CLOSE)
    }

    fn percent(&self) -> u32 {
        self.commits.saturating_mul(100) / self.out_of.max(1)
    }

    fn reaches(&self, (commits, percent): (u32, u32)) -> bool {
        self.commits >= commits && self.percent() >= percent
    }
}

/// The closest first.
pub(super) fn companions<'a>(
    context: &'a Context,
    repository: RepositoryId,
    files: &'a [FileChange],
) -> Result<Vec<Companion<'a>>> {
    let Some(history) = context.history(repository) else { return Ok(Vec::new()) };
    let mut companions = Vec::new();
    for with in old_paths(files) {
        context.stop.check()?;
        let together = changes_with(history, with)?;
        let all = together.files.iter().map(|it| Companion {
            path: it.path,
            with,
            commits: it.commits,
            out_of: together.commits,
        });
        companions.extend(all.filter(|companion| companion.reaches(USUAL)));
    }
    companions.sort_by_key(|it| (!it.is_close(), Reverse(it.percent()), it.path));
    let paths = files.iter().flat_map(|file| file.old_path.iter().chain(&file.new_path));
    let mut seen: FxHashSet<&str> = paths.map(String::as_str).collect();
    companions.retain(|companion| seen.insert(companion.path));
    Ok(companions)
}

/// The owners of the files, and their main authors, each by how much is theirs.
pub(super) fn people(
    context: &Context,
    repository: RepositoryId,
    files: &[FileChange],
) -> Result<(Vec<String>, Vec<String>)> {
    let (code_owners, mut owners, mut commits) =
        (CodeOwners::of(context, repository)?, BTreeMap::new(), BTreeMap::new());
    for owner in code_owners.iter().flat_map(|all| files.iter().flat_map(|file| all.owners(file.path()))) {
        *owners.entry(owner).or_default() += 1;
    }
    if let Some(history) = context.history(repository) {
        for path in old_paths(files) {
            for author in authors(history, path)? {
                *commits.entry(author.name).or_default() += u64::from(author.commits);
            }
        }
    }
    Ok((most_first(owners).collect(), most_first(commits).take(MOST_AUTHORS).collect()))
}

fn old_paths(files: &[FileChange]) -> impl Iterator<Item = &str> {
    files.iter().filter_map(|file| file.old_path.as_deref()).take(MOST_FILES)
}

fn most_first(counts: BTreeMap<&str, u64>) -> impl Iterator<Item = String> {
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.into_iter().map(|(name, _)| name.to_owned())
}
