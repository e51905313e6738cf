//! What `status` reports.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::Value;
use snapdex_query::Freshness;
use snapdex_snapshot::coverage::CoverageEntry;
use snapdex_snapshot::{Counts, Manifest, Repository as Shard, ScipCounts, View};

#[derive(Serialize)]
pub(super) struct Status {
    pub snapshot: String,
    pub freshness: Freshness,
    pub worktree: Option<String>,
    /// The flags that the worktree remembers for `index`.
    pub options: Vec<String>,
    /// The files whose text in the worktree is not what answers come from.
    pub stale: Vec<String>,
    pub notes: Vec<String>,
    pub repositories: Vec<Repository>,
    #[serde(skip)]
    pub names_every_file: bool,
}

/// One repository as queries see it, with any uncommitted edits.
#[derive(Serialize)]
pub(super) struct Repository {
    pub name: String,
    pub commit: Option<String>,
    /// The folder of the snapshot that holds it.
    pub path: String,
    pub model: Option<Value>,
    pub counts: Counts,
    pub scip: Option<ScipCounts>,
    pub coverage: Option<CoverageEntry>,
    pub skipped: Vec<Gap>,
    /// Files that are searchable, but may lack symbols or calls.
    pub incomplete: Vec<Gap>,
    /// Files in which secrets were masked.
    pub masked: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Gap {
    pub path: String,
    pub reason: String,
}

impl Repository {
    pub fn survey(view: &View, shard: &Shard, manifest: &Manifest, folder: &Path) -> Result<Self> {
        let id = view.repository_named(&shard.name).context("the snapshot was replaced meanwhile; run this again")?;
        let gap = |(path, reason): (&str, &str)| Gap { path: path.to_owned(), reason: reason.to_owned() };
        let (mut incomplete, mut masked) = (Vec::new(), Vec::new());
        for (path, file) in view.files_with_prefix(id, "")? {
            let file = view.file(file)?;
            if file.status.is_incomplete() {
                incomplete.push(gap((path, file.status.as_str())));
            }
            if file.traits.has_masked_secrets {
                masked.push(path.to_owned());
            }
        }
        Ok(Self {
            name: shard.name.clone(),
            commit: shard.commit.clone(),
            path: folder.display().to_string(),
            model: manifest.model.clone(),
            counts: view.count(id)?,
            scip: shard.scip,
            coverage: shard.coverage.clone(),
            skipped: view.skipped(id)?.into_iter().map(gap).collect(),
            incomplete,
            masked,
        })
    }
}
