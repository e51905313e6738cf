//! The last step of `setup`, after which an agent's first call is quick.

use std::path::{Path, PathBuf};

use snapdex_git::Repository;
use snapdex_live::locate::has_snapshot;
use snapdex_live::{Follower, Tracking, is_home_or_above};
use snapdex_model::OneLine;

use crate::commands::index::{self, Summary};
use crate::output;

/// Indexes the project if it needs that. The host is set up either way, so a failure is only a warning.
pub(super) fn ensure_snapshot(project: &Path, is_for_user: bool) -> Option<Summary> {
    let folder = if has_snapshot(project) { outdated_folder(project)? } else { project.to_owned() };
    // The user's settings can be changed from anywhere, so the folder may be no project at all.
    if is_home_or_above(&folder) || is_for_user && Repository::open(&folder).is_none() {
        output::log("note: nothing was indexed. Run `snapdex index` in each project.");
        return None;
    }
    output::log(format_args!("Indexing {} (--no-index leaves this out)", folder.one_line()));
    let warn = |error: &anyhow::Error| {
        output::log(format_args!("warning: the project was not indexed: {error:#}\n  Then run `snapdex index`."))
    };
    index::plainly(&folder).inspect_err(warn).ok()
}

/// The folder whose snapshot answers for `project`, if answers from it would be stale. Any other snapshot stays, since
/// a plain build would lose its signature, and the edges from compilers that were run for it.
fn outdated_folder(project: &Path) -> Option<PathBuf> {
    let opened = Follower::new(Vec::new(), Some(project.to_owned()), None, Tracking::Once).current().ok()?;
    let worktree = opened.worktree.as_ref()?;
    (!worktree.compare().ok()?.lags.is_empty()).then(|| worktree.root().to_owned())
}
