//! `snapdex index --watch`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use snapdex_git::Repository;
use snapdex_live::{Drift, Tracking};
use snapdex_model::OneLine;
use snapdex_snapshot::Snapshot;

use super::indexer::{Indexer, Start};
use crate::output;
use crate::start_folder::StartFolder;

/// Files have to rest this long before they are indexed, so that a checkout or a formatter's run counts once.
const QUIET: Duration = Duration::from_millis(200);
/// The pause between sweeps, where there is no file watcher.
const SCAN_INTERVAL: Duration = Duration::from_secs(2);
/// A file that never rests does not hold back the others for longer than this.
const MAX_DELAY: Duration = Duration::from_secs(5);

/// Indexes after each change, until the process is stopped or the folder is gone.
pub(super) fn follow(indexer: &mut Indexer, mut folder: PathBuf) -> Result<()> {
    let (start, root) = (StartFolder::here(), std::path::absolute(&indexer.workspace.folder)?);
    output::log(format_args!("watching {}; stop with Ctrl-C", root.one_line()));
    let mut last_failure = String::new();
    loop {
        let waited = wait_for_change(indexer, &folder);
        start.go_back();
        match waited.and_then(|()| indexer.index(Start::Last)) {
            Ok(newer) => (folder, last_failure) = (newer, String::new()),
            Err(error) => {
                ensure!(root.is_dir(), "{} is gone, so there is nothing left to watch", root.one_line());
                let failure = format!("{error:#}");
                if failure != last_failure {
                    output::log(format_args!("error: {failure}\n  The last snapshot stays in use. Still watching."));
                }
                last_failure = failure;
                std::thread::sleep(SCAN_INTERVAL);
            }
        }
    }
}

/// One repository, and the commit that its shard was built at.
struct Watched {
    drift: Drift,
    head: Option<(Repository, String)>,
}

fn wait_for_change(indexer: &Indexer, folder: &Path) -> Result<()> {
    // Indexing again is the remedy for a snapshot that does not open.
    let Ok(snapshot) = Snapshot::open(folder) else { return Ok(()) };
    let watch = |(name, root): &(String, PathBuf)| {
        let position = snapshot.view().repository_named(name)?;
        let drift = Drift::new(root, indexer.skip_folders(), snapshot.view().only(position), Tracking::Watch);
        let entry = &snapshot.manifest().repositories[position];
        let head = Repository::discover(root).zip(entry.commit.clone());
        Some(Watched { drift: drift.described_by(entry).inheriting(&indexer.workspace.settings), head })
    };
    let Some(mut all) = indexer.workspace.members.iter().map(watch).collect::<Option<Vec<_>>>() else { return Ok(()) };
    let mut first_seen = None;
    loop {
        let (mut is_moving, mut is_behind) = (false, false);
        for Watched { drift, head } in &mut all {
            is_moving |= drift.refresh()?;
            let has_moved =
                |(checkout, built): &(Repository, String)| checkout.head().is_ok_and(|now| now.as_ref() != Some(built));
            is_behind |= !drift.changes().is_empty() || head.as_ref().is_some_and(has_moved);
        }
        if !is_behind {
            first_seen = None;
        } else if !is_moving || first_seen.get_or_insert_with(Instant::now).elapsed() > MAX_DELAY {
            return Ok(());
        }
        std::thread::sleep(if all.iter().all(|watched| watched.drift.is_watching()) { QUIET } else { SCAN_INTERVAL });
    }
}
