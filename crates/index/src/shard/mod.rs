//! One repository's entry in a snapshot.

mod earlier;
mod layers;

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use snapdex_snapshot::{Digest, Layer, Repository, Snapshot, SnapshotWriter, View};
use snapdex_syntax::Limits;

use crate::compiler::{Compilers, Evidence, Record, run_indexers};
use crate::history::{Exclusions, HistoryOptions, PendingHistory};
use crate::link::Shard;
use crate::monitor::Stage;
use crate::settings::Settings;
use crate::walk::{Walk, WalkOptions, Walker};
use crate::{Build, Monitor, Result, StatCache, Work, id};
use earlier::Earlier;
use layers::LayerPlanner;

/// A repository to index.
#[derive(Debug, Default)]
pub struct Checkout {
    /// Its folder.
    pub root: PathBuf,
    /// Its name.
    pub name: String,
    /// The settings of its workspace.
    pub inherited: Settings,
    /// What is known of its files. A build brings it up to date.
    pub cache: StatCache,
    /// Which compilers to hear.
    pub compilers: Compilers,
    /// What of its history to keep.
    pub history: HistoryOptions,
}

/// How a shard was made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Every file was parsed.
    Full,
    /// The earlier base was kept, with a layer of changes on it.
    Delta,
    /// A new base was written, and only changed files were parsed.
    Compacted,
    /// The earlier layers were kept as they are.
    Unchanged,
}

/// What building a shard did.
#[derive(Debug, Clone)]
pub struct ShardReport {
    /// How it was made.
    pub mode: Mode,
    /// Why the earlier base could not be kept.
    pub reason: Option<String>,
    /// How much work it took.
    pub work: Work,
    /// The calls that language servers resolved.
    pub lsp_answers: usize,
}

/// What decides a shard's content besides the files, as the manifest records it.
#[derive(Debug, Serialize, Deserialize)]
struct Options {
    exclude: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ignore_files: Option<Digest>,
    file_size: u64,
    limits: Limits,
    #[serde(default)]
    history: HistoryOptions,
    #[serde(flatten)]
    evidence: Record,
}

pub(crate) fn build(
    build: &Build,
    previous: Option<&Snapshot>,
    checkout: &mut Checkout,
    writer: &mut SnapshotWriter,
) -> Result<(Shard, ShardReport)> {
    build.monitor.begin("listing files", 0);
    let settings = Settings::load(&checkout.root)?.inheriting(&checkout.inherited);
    let walk_options = WalkOptions { skip_folders: build.skip_folders.to_vec(), ..settings.walk_options() };
    let walker = Walker::new(&checkout.root, &walk_options)?;
    let (root, walk) = (walker.root(), build.monitor.on_all_threads(Stage::Walk, || walker.walk())?);
    let name = checkout.name.clone();
    let commit = walk.repository.as_ref().map(|repository| repository.head()).transpose()?.flatten();
    let limits = settings.parse_limits();
    let ignore_files = walk.ignore_files();
    let exclusions = Exclusions { walker: &walker, patterns: &walk_options.exclude, ignore_files };
    let history = PendingHistory::start(root, &name, commit.as_deref(), checkout.history, exclusions, previous)?;

    let earlier = previous.map(|previous| Earlier::find(build, previous, &name, limits)).transpose();
    let evidence = read_scip(&checkout.compilers, &walker, &walk, build.monitor)?;
    let mut planner = LayerPlanner { build, root, walk: &walk, limits, evidence, cache: &mut checkout.cache, writer };
    let (layers, mut report) =
        planner.run(earlier.as_ref().ok().and_then(Option::as_ref), &checkout.compilers.servers)?;
    report.reason = report.reason.or(earlier.err());
    let WalkOptions { exclude, max_file_size, .. } = walk_options;
    let options = Options {
        exclude,
        ignore_files,
        file_size: max_file_size,
        limits,
        history: checkout.history,
        evidence: planner.evidence.record(),
    };
    checkout.cache.keep_only(&walk.files);

    let (names, layers): (Vec<_>, Vec<_>) = layers.into_iter().unzip();
    let (view, mut names) = (view_of(&layers), names.into_iter());
    let mut repository = Repository {
        name,
        commit,
        options: serde_json::json!(options),
        base: names.next().unwrap_or_default(),
        delta: names.next(),
        history: history.map(|history| history.finish(writer, build.monitor)).transpose()?.flatten(),
        counts: view.count(0)?,
        scip: report.work.scip,
        ..Repository::default()
    };
    repository.id = id::of_shard(&repository, &view)?;
    Ok(((repository, layers), report))
}

fn read_scip(compilers: &Compilers, walker: &Walker, walk: &Walk, monitor: &Monitor) -> Result<Evidence> {
    let scratch = compilers.run_indexers.map(|_| tempfile::tempdir()).transpose();
    let scratch = scratch.map_err(snapdex_snapshot::Error::io("write in", &std::env::temp_dir()))?;
    let run =
        |(limit, scratch): (_, &tempfile::TempDir)| run_indexers(walker.root(), walk, limit, scratch.path(), monitor);
    let made = compilers.run_indexers.zip(scratch.as_ref()).map(run).unwrap_or_default();
    monitor.on_thread(Stage::Scip, || Evidence::gather(compilers, &made, walker.root(), walk, monitor))
}

/// A view of one repository's layers.
pub fn view_of(layers: &[Arc<Layer>]) -> View {
    View::new(vec![(String::new(), layers.to_vec())])
}
