//! Commits, and the files that one holds.

use std::collections::BTreeSet;

use crate::subtree::fields;
use crate::{Access, EntryKind, Error, Repository, Subtree, TreeEntry, read_text};

/// A commit as its author wrote it: no mailmap is applied, and nothing is masked.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Commit {
    /// In hexadecimal.
    pub id: String,
    /// Its first parent, unless it has none that this clone has.
    pub parent: Option<String>,
    /// The author's name.
    pub author: String,
    /// The author's e-mail address.
    pub email: String,
    /// When it was written, in seconds since 1970.
    pub time: i64,
    /// The subject and the body.
    pub message: String,
}

impl Repository {
    /// At most `most` commits, from the one with the id `head` along first parents.
    pub fn first_parents(&self, head: &str, most: usize) -> Result<Vec<Commit>, Error> {
        self.commits(&["--first-parent", head, "--"], most)
    }

    /// The newest commits that `head` has and `base` lacks. Both are ids.
    pub fn commits_since(&self, base: &str, head: &str, most: usize) -> Result<Vec<Commit>, Error> {
        self.commits(&[&format!("{base}..{head}"), "--"], most)
    }

    /// The commits whose parents a shallow clone lacks. Finding them needs no `git` program.
    pub fn shallow_commits(&self) -> Result<Vec<String>, Error> {
        Ok(read_text(&self.common_dir.join("shallow"))?.unwrap_or_default().lines().map(str::to_owned).collect())
    }

    /// `selection` holds revisions, then `--`, and then any paths.
    pub(crate) fn commits(&self, selection: &[&str], most: usize) -> Result<Vec<Commit>, Error> {
        let most = format!("--max-count={}", most.min(i32::MAX as usize));
        let options = ["--format=%x00%H%x00%P%x00%an%x00%ae%x00%at%x00%B%x00", "--encoding=UTF-8", &most];
        let output = self.run("rev-list", options.iter().chain(selection))?;
        let fields: Vec<String> = fields(&output).collect();
        let commit = |[_header, id, parents, author, email, time, message]: &[String; 7]| Commit {
            id: id.clone(),
            parent: parents.split_whitespace().next().map(str::to_owned),
            author: author.clone(),
            email: email.clone(),
            time: time.parse().unwrap_or_default(),
            message: message.trim().to_owned(),
        };
        Ok(fields.as_chunks().0.iter().map(commit).collect())
    }
}

impl Subtree {
    /// Hands `each` the path and bytes of the regular files and submodules in a commit: all of them, or those in `only`.
    /// A submodule, a file of over `max_size` bytes and one that a partial clone lacks come without bytes.
    pub fn read_tree(
        &self,
        commit: &str,
        only: Option<&BTreeSet<&str>>,
        max_size: u64,
        mut each: impl FnMut(&str, Option<Vec<u8>>),
    ) -> Result<(), Error> {
        let is_wanted =
            |entry: &TreeEntry| entry.kind != EntryKind::Link && only.is_none_or(|only| only.contains(&*entry.path));
        let wanted = self.entries(commit)?.into_iter().filter(is_wanted);
        let (paths, ids): (Vec<_>, Vec<_>) = wanted.map(|entry| (entry.path, entry.id)).unzip();
        let access = self.access(&Vec::from_iter(paths.iter().map(String::as_str)))?;
        self.repository.read_blobs(&ids, max_size, |position, bytes| {
            if access[position] != Access::Excluded {
                each(&paths[position], bytes);
            }
        })
    }
}
