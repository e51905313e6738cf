//! One repository's entry in a snapshot.

mod earlier;
mod layers;
mod options;
mod report;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use snapdex_snapshot::{Loss, Provenance, Repository, Snapshot, SnapshotWriter};

use crate::committed::{self, Committed};
use crate::compiler::{Compilers, Evidence, run_indexers};
use crate::history::{Exclusions, HistoryOptions, PendingHistory};
use crate::link::Shard;
use crate::monitor::Stage;
use crate::provenance::Indexed;
use crate::settings::Settings;
use crate::stack::view_of;
use crate::walk::{Walk, WalkOptions, Walker};
use crate::{Baseline, Build, Monitor, Rebase, Result, StatCache, coverage, id};
use earlier::Earlier;
use layers::LayerPlanner;
use options::Options;
pub use report::{Mode, ShardReport};

/// A repository to index.
#[derive(Debug, Default)]
pub struct Checkout {
    /// Its folder.
    pub root: PathBuf,
    /// Its name.
    pub name: String,
    /// Whether to take what HEAD holds, whatever lies in the folder.
    pub is_committed: bool,
    /// The settings of its workspace.
    pub inherited: Settings,
    /// What is known of its files. A build brings it up to date.
    pub cache: StatCache,
    /// How its files stood to the snapshot. A build of those files leaves it here.
    pub baseline: Option<Baseline>,
    /// Which compilers to hear.
    pub compilers: Compilers,
    /// What of its history to keep.
    pub history: HistoryOptions,
    /// What its tests ran. With no report, the earlier snapshot's coverage is kept.
    pub coverage: Vec<snapdex_coverage::Report>,
}

/// `scratch` is a folder for files that are gone again afterwards.
pub(crate) fn build(
    build: &Build,
    previous: Option<&Snapshot>,
    checkout: &mut Checkout,
    scratch: &Path,
    writer: &mut SnapshotWriter,
) -> Result<(Shard, ShardReport)> {
    build.monitor.begin("listing files", 0);
    let started = SystemTime::now();
    let committed = checkout.is_committed.then(|| Committed::export(&checkout.root, scratch)).transpose()?;
    let files = committed.as_ref().map_or(&checkout.root, |committed| &committed.root);
    let settings = Settings::load(files)?.inheriting(&checkout.inherited);
    let walk_options = WalkOptions { skip_folders: build.skip_folders.to_vec(), ..settings.walk_options() };
    let walker = Walker::new(files, &walk_options)?;
    settings.check_health_is_kept(&walker, &checkout.root)?;
    let mut walk = build.monitor.on_all_threads(Stage::Walk, || walker.walk_counting([""]))?;
    let root = &checkout.root.canonicalize().map_err(snapdex_snapshot::Error::io("find", &checkout.root))?;
    // The cache is about the folder's own files.
    let cache = if committed.is_some() { &mut StatCache::default() } else { &mut checkout.cache };
    if committed.is_some() {
        walk.scip_folders = committed::scip_folders(root, &walk);
    }
    let name = checkout.name.clone();
    let commit = walk.repository.as_ref().map(|repository| repository.head()).transpose()?.flatten();
    let limits = settings.parse_limits();
    let ignore_files = walk.ignore_files();
    let exclusions = Exclusions { walker: &walker, patterns: &walk_options.exclude, ignore_files };
    let history = PendingHistory::start(root, &name, commit.as_deref(), checkout.history, exclusions, previous)?;

    let earlier = previous.map(|previous| Earlier::find(build, previous, &name, limits)).transpose();
    let evidence = read_scip(&checkout.compilers, root, &walk, build.monitor)?;
    let is_committed = committed.is_some();
    let mut planner =
        LayerPlanner { build, walker: &walker, is_committed, walk: &walk, limits, evidence, cache, writer };
    let (earlier, reason) = earlier.map_or_else(|reason| (None, Some(reason)), |earlier| (earlier, None));
    let (layers, mut report) = planner.run(earlier.as_ref(), &checkout.compilers.servers)?;
    report.reason = report.reason.or(reason);
    let WalkOptions { exclude, max_file_size, .. } = walk_options;
    let options = Options {
        exclude,
        ignore_files,
        file_size: max_file_size,
        limits,
        history: checkout.history,
        evidence: planner.evidence.record(),
    };
    cache.keep_only(&walk.files);

    let (names, mut layers): (Vec<_>, Vec<_>) = layers.into_iter().unzip();
    let (view, mut names) = (view_of(&layers), names.into_iter());
    let mut lost = Vec::from_iter(build.has_lost_vectors.then_some(Loss::Vectors));
    let mut repository = Repository {
        name,
        commit,
        options: serde_json::json!(options),
        base: names.next().unwrap_or_default(),
        delta: names.next(),
        history: history.map(|history| history.finish(writer, build.monitor, &mut lost)).transpose()?.flatten(),
        counts: view.count(0)?,
        scip: report.work.scip,
        ..Repository::default()
    };
    let (commit, committed) = (repository.commit.as_deref(), committed.as_ref());
    repository.coverage = match (checkout.coverage.as_slice(), previous) {
        ([], None) => None,
        ([], Some(previous)) => coverage::carried(previous, &repository.name, &view, writer)?,
        (reports, _) => Some(coverage::from_reports(reports, &view, root, commit, writer, build.monitor)?),
    };
    let indexed =
        Indexed { view: &view, walker: &walker, walk: &walk, started, max_file_size, root, commit, committed };
    let kept = earlier.map(|earlier| earlier.entry).filter(|earlier| earlier.base == repository.base);
    let is_unchanged =
        report.mode == Mode::Unchanged && kept.as_ref().is_some_and(|kept| kept.options == repository.options);
    repository.provenance = Some(Provenance { lost, ..indexed.provenance(kept.as_ref(), is_unchanged)? });
    repository.id = id::of_shard(&repository, &view)?;
    if !is_committed {
        checkout.baseline = Some(Baseline::new(&walker, walk.census, &repository.id, &view, Vec::new())?);
    }
    if let Some(reason) = repository.needs_new_base().filter(|_| build.is_outgoing) {
        (report.mode, report.reason) = (Mode::Compacted, Some(reason.to_owned()));
        let rebase = Rebase { embedding: build.embedding, jobs: build.jobs, monitor: build.monitor };
        layers = vec![rebase.replace_layers(&mut repository, &layers, writer)?];
    }
    Ok(((repository, layers), report))
}

fn read_scip(compilers: &Compilers, root: &Path, walk: &Walk, monitor: &Monitor) -> Result<Evidence> {
    let scratch = compilers.run_indexers.map(|_| tempfile::tempdir()).transpose();
    let scratch = scratch.map_err(snapdex_snapshot::Error::io("write in", &std::env::temp_dir()))?;
    let run = |(limit, scratch): (_, &tempfile::TempDir)| run_indexers(root, walk, limit, scratch.path(), monitor);
    let made = compilers.run_indexers.zip(scratch.as_ref()).map(run).unwrap_or_default();
    monitor.on_thread(Stage::Scip, || Evidence::gather(compilers, &made, root, walk, monitor))
}
