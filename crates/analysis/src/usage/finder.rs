//! What the searches of one request share.

use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_snapshot::{RepositoryId, StoredFile, SymbolId, View};
use snapdex_syntax::detect;
use snapdex_syntax::profile::Group;

use super::account::BlindSpot;
use crate::memo::{Memo, remembered};
use crate::scan::Bounds;
use crate::walk::Walker;
use crate::{Codebase, Result, Spot};

/// How hard to look.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// For a list of users: no documents, no entries, and only the first places of a common word.
    Glance,
    /// For a verdict.
    Thorough,
}

/// Finds the usage of symbols and files, and remembers what several of them need.
pub struct Usages<'a> {
    pub(super) codebase: &'a Codebase,
    pub(super) view: &'a View,
    pub(super) walker: Walker<'a>,
    /// The places of the words that were found in one pass.
    pub(super) prepared: FxHashMap<String, Vec<Spot>>,
    /// All the ways in which names are put together, once they were found in one pass.
    pub(super) joins: FxHashMap<Group, Vec<Join>>,
    pub(super) kin: Mutex<FxHashMap<SymbolId, Arc<Kin>>>,
    /// What the index lacks below a folder that could use a group's code.
    pub(super) left_out: Memo<(RepositoryId, String, Group), Arc<[BlindSpot<'a>]>>,
    /// Where something loads the module at a path by its name.
    pub(super) loads: Memo<(RepositoryId, String), Option<Spot>>,
    files: OnceLock<Vec<StoredFile<'a>>>,
    flawed_files: OnceLock<Vec<StoredFile<'a>>>,
    skipped: OnceLock<Vec<(RepositoryId, &'a str, &'a str)>>,
}

/// The fixed parts of the names that code at one place puts together. One may be empty.
#[derive(Debug, Clone)]
pub(super) struct Join {
    pub start: String,
    pub end: String,
    pub spot: Spot,
}

/// The types that an object of some type may also be.
#[derive(Default)]
pub(super) struct Kin {
    /// It, and the first of its heirs.
    pub heirs: Vec<SymbolId>,
    /// Where one of those is given to outside code, once that was looked for.
    pub handed_over: OnceLock<Option<Spot>>,
    /// Its own ancestors outside the index as they are written, and then those of its heirs.
    pub outside: Vec<String>,
    /// How many of those are its own.
    pub own_outside: usize,
    /// The ancestors that its heirs have besides it.
    pub mixed_with: FxHashSet<SymbolId>,
}

impl Effort {
    pub(super) fn bounds(self) -> Bounds {
        match self {
            Self::Glance => Bounds { frames: 400, finds: 2_000, trusts_text_index: true },
            Self::Thorough => Bounds { frames: 50_000, finds: 50_000, trusts_text_index: false },
        }
    }
}

impl<'a> Usages<'a> {
    /// One for a request.
    pub fn new(codebase: &'a Codebase) -> Self {
        let (prepared, joins, kin, left_out, loads, files, flawed_files, skipped) = Default::default();
        Self {
            codebase,
            view: &codebase.view,
            walker: Walker::new(codebase),
            prepared,
            joins,
            kin,
            left_out,
            loads,
            files,
            flawed_files,
            skipped,
        }
    }

    /// Every file of the view.
    pub(super) fn files(&self) -> Result<&[StoredFile<'a>]> {
        let read = || -> Result<_> {
            let mut files = Vec::new();
            for repository in 0..self.view.repositories().len() {
                for (_, id) in self.view.files_with_prefix(repository, "")? {
                    files.push(self.view.file(id)?);
                }
            }
            Ok(files)
        };
        Ok(remembered(&self.files, read)?)
    }

    /// The few files that may hide a use: the manifests that were not parsed whole, and those with masked secrets.
    pub(super) fn flawed_files(&self) -> Result<&[StoredFile<'a>]> {
        let is_flawed = |file: &&StoredFile| {
            file.traits.has_masked_secrets
                || file.status.is_incomplete() && detect(file.path, "").is_some_and(|it| it.is_manifest())
        };
        Ok(remembered(&self.flawed_files, || self.files().map(|all| all.iter().filter(is_flawed).copied().collect()))?)
    }

    /// Every path that was left out, with its repository and the reason.
    pub(super) fn skipped(&self) -> Result<&[(RepositoryId, &'a str, &'a str)]> {
        let read = || -> Result<_> {
            let mut all = Vec::new();
            for repository in 0..self.view.repositories().len() {
                all.extend(self.view.skipped(repository)?.into_iter().map(|(path, why)| (repository, path, why)));
            }
            Ok(all)
        };
        Ok(remembered(&self.skipped, read)?)
    }
}
