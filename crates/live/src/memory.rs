//! A snapshot that is built in memory, for a project that has none in the store.

use std::path::{Path, PathBuf};

use snapdex_git::Repository;
use snapdex_index::compiler::Compilers;
use snapdex_index::settings::Settings;
use snapdex_index::walk::{Allowance, WalkOptions, Walker};
use snapdex_index::{Build, Checkout, Monitor};
use snapdex_snapshot::Snapshot;

use crate::error::{Error, Result};
use crate::locate::store_folder;
use crate::workspace::Workspace;

/// The most that is indexed in memory. A first answer then comes within a server's usual time limit.
const LIMIT: Allowance = Allowance { files: 10_000, folders: 10_000, bytes: 64 << 20 };

/// How a snapshot in memory came about.
#[derive(Debug)]
pub struct InMemory {
    /// What `index` would have warned of.
    pub warnings: Vec<String>,
    /// Each repository's folder, and its commit before the build.
    commits: Vec<(PathBuf, Option<String>)>,
}

impl InMemory {
    /// Indexes the project at `root` as a plain `index` would, but without vectors. What `previous` holds of it is not
    /// parsed again.
    pub(crate) fn build(root: &Path, previous: Option<&Snapshot>) -> Result<(Self, Snapshot)> {
        let (workspace, skip_folders) = (Workspace::around_or_alone(root)?, Vec::from_iter(store_folder()));
        let (mut left, mut checkouts) = (LIMIT, Vec::new());
        for (name, member) in workspace.members {
            let settings = Settings::load(&member)?.inheriting(&workspace.settings);
            let options = WalkOptions { skip_folders: skip_folders.clone(), ..settings.walk_options() };
            let too_large = || Error::TooLarge { folder: root.to_owned(), limit: LIMIT };
            left = Walker::new(&member, &options)?.spend(left)?.ok_or_else(too_large)?;
            checkouts.push(Checkout {
                root: member,
                name,
                inherited: workspace.settings.clone(),
                compilers: Compilers { finds_scip: true, ..Compilers::default() },
                ..Checkout::default()
            });
        }
        let commits = checkouts.iter().map(|checkout| (checkout.root.clone(), commit_of(&checkout.root))).collect();
        let monitor = &Monitor::default();
        let build = Build {
            previous,
            embedding: None,
            has_lost_vectors: false,
            is_outgoing: false,
            skip_folders: &skip_folders,
            is_shard: false,
            jobs: std::thread::available_parallelism().map_or(1, usize::from),
            monitor,
        };
        let snapshot = build.in_memory(&mut checkouts)?;
        Ok((Self { warnings: monitor.take_warnings(), commits }, snapshot))
    }

    /// Whether each repository is still at the commit with which its history ends.
    pub(crate) fn is_at_head(&self) -> bool {
        self.commits.iter().all(|(root, commit)| commit_of(root) == *commit)
    }
}

fn commit_of(root: &Path) -> Option<String> {
    Repository::discover(root)?.head().ok()?
}
