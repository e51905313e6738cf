//! A folder of a checkout, and the files of its versions.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::{Error, Repository, Screen, read_if_present};

/// The top folder of a checkout, or one below it. Paths going in and coming out are relative to that folder.
#[derive(Debug, Clone)]
pub struct Subtree {
    pub(crate) repository: Repository,
    /// Empty, or ending in `/`.
    pub(crate) prefix: String,
    pub(crate) screen: Option<Arc<dyn Screen>>,
}

/// One version of the files.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Side {
    /// What came before the first commit.
    Nothing,
    /// A commit, by the id that [`Repository::resolve`] gave.
    Commit(String),
    /// What is staged.
    Index,
    /// What is on disk.
    Worktree,
}

impl Side {
    /// What stands before `:PATH` in the name of one of its blobs.
    pub(crate) fn revision(&self) -> Option<&str> {
        match self {
            Self::Commit(id) => Some(id),
            Self::Index => Some(":0"),
            Self::Nothing | Self::Worktree => None,
        }
    }
}

impl Subtree {
    /// The subtree at `folder`, if that lies in a checkout.
    pub fn at(folder: &Path) -> Option<Self> {
        let (folder, repository) = (folder.canonicalize().ok()?, Repository::discover(folder)?);
        let names = folder.strip_prefix(repository.root()).ok()?.iter();
        let prefix = names.map(|name| Some(format!("{}/", name.to_str()?))).collect::<Option<_>>()?;
        Some(Self { repository, prefix, screen: None })
    }

    /// The checkout that it lies in.
    pub fn repository(&self) -> &Repository {
        &self.repository
    }

    /// Its path in the checkout: empty, or ending in `/`.
    pub fn prefix(&self) -> &str {
        &self.prefix
    }

    /// A file's bytes in one version, or `None` if it has no such file. No filter runs and no link is followed.
    pub fn file_at(&self, side: &Side, path: &str) -> Result<Option<Vec<u8>>, Error> {
        Ok(self.files_at(side, &[path])?.pop().flatten())
    }

    /// As [`file_at`](Self::file_at), with one process for all the paths.
    pub fn files_at(&self, side: &Side, paths: &[&str]) -> Result<Vec<Option<Vec<u8>>>, Error> {
        let paths = paths.iter().map(|path| self.in_checkout(path)).collect::<Result<Vec<_>, _>>()?;
        if *side == Side::Worktree {
            return paths.iter().map(|path| self.read_unlinked(path)).collect();
        }
        let Some(version) = side.revision() else { return Ok(vec![None; paths.len()]) };
        let names: Vec<String> = paths.iter().map(|path| format!("{version}:{path}")).collect();
        let mut files = Vec::with_capacity(names.len());
        self.repository.read_blobs(&names, u64::MAX, |_, bytes| files.push(bytes))?;
        Ok(files)
    }

    /// The files that are neither tracked nor ignored, within a file or folder.
    pub(crate) fn untracked(&self, within: &str) -> Result<Vec<String>, Error> {
        let output =
            self.repository.run("ls-files", ["-z", "-o", "--exclude-standard", "--", &self.pathspec(within)?])?;
        Ok(fields(&output).filter_map(|path| self.relative(&path)).filter(|path| !path.ends_with('/')).collect())
    }

    /// Selects a file or folder, or with an empty path the whole subtree.
    pub(crate) fn pathspec(&self, path: &str) -> Result<String, Error> {
        Ok(format!("./{}", self.in_checkout(path)?))
    }

    pub(crate) fn relative(&self, in_checkout: &str) -> Option<String> {
        in_checkout.strip_prefix(&self.prefix).map(str::to_owned)
    }

    fn in_checkout(&self, path: &str) -> Result<String, Error> {
        let is_plain = |part| matches!(part, Component::Normal(name) if !name.eq_ignore_ascii_case(".git"));
        if path.contains('\0') || !Path::new(path).components().all(is_plain) {
            return Err(Error::Outside(path.to_owned()));
        }
        Ok(format!("{}{path}", self.prefix))
    }

    fn read_unlinked(&self, in_checkout: &str) -> Result<Option<Vec<u8>>, Error> {
        let mut path = PathBuf::from(self.repository.root());
        for name in Path::new(in_checkout) {
            path.push(name);
            if path.is_symlink() {
                return Ok(None);
            }
        }
        read_if_present(&path)
    }
}

/// The fields of output that `-z` was asked for.
pub(crate) fn fields(output: &[u8]) -> impl Iterator<Item = String> {
    let fields = output.split_inclusive(|&byte| byte == 0);
    fields.map(|field| String::from_utf8_lossy(field.strip_suffix(b"\0").unwrap_or(field)).into_owned())
}
