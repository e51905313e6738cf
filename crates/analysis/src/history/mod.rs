//! What a snapshot's commits say about a file: how much it changes, what changes with it, and who owns it.
//!
//! Each starts from [`Codebase::history`](crate::Codebase::history), which is `None` for a repository without one.

mod codeowners;
mod messages;
mod together;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

pub use codeowners::CodeOwners;
use messages::MessageIndex;
pub use messages::{Holder, Messages, own_words};
use snapdex_snapshot::Snapshot;
use snapdex_snapshot::history::{Change, History};
pub use together::{MAX_FILES_IN_COMMIT, Together, changes_with};

use crate::Result;
use crate::memo::remembered;

/// The histories of a codebase's repositories, by name. Cloning it is cheap.
#[derive(Debug, Clone, Default)]
pub struct Histories {
    by_name: Arc<BTreeMap<String, (History, OnceLock<MessageIndex>)>>,
    /// A repository, and the age of its newest commit that a ranking may learn from.
    horizon: Option<(String, u32)>,
}

impl Histories {
    /// Those of these snapshots.
    pub fn of(snapshots: &[Snapshot]) -> Self {
        let histories = snapshots.iter().flat_map(|snapshot| snapshot.histories().clone());
        Self { by_name: Arc::new(histories.map(|(name, it)| (name, (it, OnceLock::new()))).collect()), horizon: None }
    }

    /// That of the repository with this name.
    pub fn get(&self, repository: &str) -> Option<&History> {
        self.by_name.get(repository).map(|(history, _)| history)
    }

    /// The same, but rankings learn nothing from the commit whose id starts so, or from later ones.
    /// `None` if no history has that commit.
    pub fn before(&self, id: &str) -> Result<Option<Self>> {
        for (name, (history, _)) in self.by_name.iter() {
            for age in history.ages() {
                if history.commit(age)?.id.starts_with(id) {
                    return Ok(Some(Self { by_name: self.by_name.clone(), horizon: Some((name.clone(), age + 1)) }));
                }
            }
        }
        Ok(None)
    }

    /// The words of a repository's commits from its horizon back. They are indexed on first use.
    pub fn messages(&self, repository: &str) -> Result<Option<Messages<'_>>> {
        let Some((history, index)) = self.by_name.get(repository) else { return Ok(None) };
        let horizon = self.horizon.as_ref().filter(|(name, _)| name == repository).map_or(0, |&(_, age)| age);
        Ok(Some(remembered(index, || MessageIndex::of(history))?.from(horizon)))
    }
}

/// How much a file changed within the window, under its earlier names too.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Churn {
    /// The commits that changed it.
    pub commits: u32,
    /// The lines that they added.
    pub added: u64,
    /// The lines that they removed.
    pub removed: u64,
}

/// Someone who changed a file within the window.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Author<'a> {
    /// After `.mailmap`.
    pub name: &'a str,
    /// Usually empty.
    pub email: &'a str,
    /// How many of its commits are theirs.
    pub commits: u32,
    /// When the last of them was written, in seconds since 1970.
    pub last_time: i64,
}

/// The churn of the file at `path`.
pub fn churn(history: &History, path: &str) -> Result<Churn> {
    churn_of(&history.changes_of(path)?)
}

/// The authors of the file at `path`, the one with the most commits first.
pub fn authors<'a>(history: &'a History, path: &str) -> Result<Vec<Author<'a>>> {
    authors_of(history, history.changes_of(path)?.iter().map(|change| change.age))
}

/// The sums over changes that come newest first.
pub fn churn_of(changes: &[Change]) -> Result<Churn> {
    let commits = changes.chunk_by(|left, right| left.age == right.age).count() as u32;
    let mut churn = Churn { commits, ..Churn::default() };
    for change in changes {
        for hunk in change.hunks()?.unwrap_or_default() {
            churn.added += u64::from(hunk.added);
            churn.removed += u64::from(hunk.removed);
        }
    }
    Ok(churn)
}

/// The authors of the commits of these distinct ages.
pub fn authors_of(history: &History, ages: impl Iterator<Item = u32>) -> Result<Vec<Author<'_>>> {
    let mut by_name = BTreeMap::new();
    for age in ages {
        let commit = history.commit(age)?;
        let first = Author { name: commit.author, email: commit.email, commits: 0, last_time: commit.time };
        let author = by_name.entry(commit.author).or_insert(first);
        author.commits += 1;
        author.last_time = author.last_time.max(commit.time);
    }
    let mut authors: Vec<_> = by_name.into_values().collect();
    authors.sort_by_key(|author| std::cmp::Reverse((author.commits, author.last_time)));
    Ok(authors)
}

/// A time as its day in UTC, such as `2024-02-29`.
pub fn date(time: i64) -> String {
    // Counted in eras of 400 years that start on 1 March, so that a leap day ends its year.
    let days = time.div_euclid(86_400) + 719_468;
    let (era, day_of_era) = (days.div_euclid(146_097), days.rem_euclid(146_097));
    let year = (day_of_era - day_of_era / 1_460 + day_of_era / 36_524 - day_of_era / 146_096) / 365;
    let day_of_year = day_of_era - (365 * year + year / 4 - year / 100);
    let month = (5 * day_of_year + 2) / 153;
    let day = day_of_year - (153 * month + 2) / 5 + 1;
    format!("{:04}-{:02}-{day:02}", era * 400 + year + i64::from(month >= 10), (month + 2) % 12 + 1)
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates_cross_leap_days_and_years() {
        let dates = [-1, 0, 951_782_400, 1_709_251_199, 1_709_251_200, 1_735_689_599].map(super::date);
        assert_eq!(dates, ["1969-12-31", "1970-01-01", "2000-02-29", "2024-02-29", "2024-03-01", "2024-12-31"]);
    }
}
