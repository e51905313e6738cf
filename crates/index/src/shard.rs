//! One repository's layers: a full build, a delta over an earlier base, or a new base from earlier facts.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use snapdex_snapshot::{Layer, Repository, Snapshot, SnapshotWriter, View};
use snapdex_syntax::{EXTRACTOR_VERSION, Limits};

use crate::changes::everything;
use crate::monitor::Stage;
use crate::settings::Settings;
use crate::walk::{Walk, WalkOptions, Walker};
use crate::{Build, Change, Changes, Inventory, LayerJob, Result, StatCache, Work, id};

/// A delta becomes a new base when it passes this share of the base's text or files.
const BASE_PER_DELTA: u64 = 10;
/// In a small repository any edit would pass that share.
const FILES_ALWAYS_IN_DELTA: usize = 8;

/// A repository to index.
#[derive(Debug)]
pub struct Checkout {
    /// Its folder.
    pub root: PathBuf,
    /// Its name, if the user gave one.
    pub name: Option<String>,
    /// What is known of its files. A build brings it up to date.
    pub cache: StatCache,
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
}

/// What decides a shard's content besides the files, as the manifest records it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Options {
    exclude: Vec<String>,
    file_size: u64,
    limits: Limits,
}

/// The earlier shard of the same repository.
struct Earlier {
    layers: Vec<Arc<Layer>>,
    /// Why its base can't be kept, although its facts can.
    outdated: Option<&'static str>,
}

pub(crate) fn build(
    build: &Build,
    previous: Option<&Snapshot>,
    checkout: &mut Checkout,
    writer: &mut SnapshotWriter,
) -> Result<(Repository, ShardReport)> {
    build.monitor.begin("listing files", 0);
    let settings = Settings::load(&checkout.root)?;
    let walk_options = WalkOptions { skip_folders: build.skip_folders.to_vec(), ..settings.walk_options() };
    let walker = Walker::new(&checkout.root, &walk_options)?;
    let walk = build.monitor.on_all_threads(Stage::Walk, || walker.walk())?;
    let name = settings.repository_name(checkout.name.as_deref(), walker.root(), walk.repository.as_ref());
    let commit = walk.repository.as_ref().map(|repository| repository.head()).transpose()?.flatten();
    let options = Options {
        exclude: walk_options.exclude,
        file_size: walk_options.max_file_size,
        limits: settings.parse_limits(),
    };

    let mut shard = Shard { build, walker: &walker, limits: options.limits, cache: &mut checkout.cache, writer };
    let (layers, report) = match previous.map(|previous| earlier(build, previous, &name, &options)) {
        Some(Ok(earlier)) => shard.update(&walk, earlier)?,
        Some(Err(reason)) => shard.start_over(&walk, Some(reason))?,
        None => shard.start_over(&walk, None)?,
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
        counts: view.count(0)?,
        ..Repository::default()
    };
    repository.id = id::of_shard(&repository, &view)?;
    Ok((repository, report))
}

/// The shard to build on, or why there is none.
fn earlier(build: &Build, previous: &Snapshot, name: &str, options: &Options) -> Result<Earlier, String> {
    let manifest = previous.manifest();
    if manifest.extractor_version != EXTRACTOR_VERSION {
        let version = manifest.extractor_version;
        return Err(format!("the extractor is version {EXTRACTOR_VERSION}, and was version {version}"));
    }
    // Layers don't hold their repository's name, so a lone one serves under any.
    let named = manifest.repositories.iter().position(|repository| repository.name == name);
    let position = named.or((manifest.repositories.len() == 1).then_some(0));
    let position = position.ok_or_else(|| format!("the earlier snapshot has no repository named {name}"))?;
    let recorded = Options::deserialize(&manifest.repositories[position].options).ok();
    if recorded.is_none_or(|recorded| recorded.limits != options.limits) {
        return Err("the limits on parsing changed".to_owned());
    }
    Ok(Earlier {
        layers: previous.view().layers_of(position).map(|place| place.layer.clone()).collect(),
        outdated: (manifest.model != build.model()).then_some("the model changed"),
    })
}

/// A view of one repository's layers.
pub fn view_of(layers: &[Arc<Layer>]) -> View {
    View::new(vec![(String::new(), layers.to_vec())])
}

type NamedLayers = Vec<(String, Arc<Layer>)>;

struct Shard<'a> {
    build: &'a Build<'a>,
    walker: &'a Walker,
    limits: Limits,
    cache: &'a mut StatCache,
    writer: &'a mut SnapshotWriter,
}

impl Shard<'_> {
    fn start_over(&mut self, walk: &Walk, reason: Option<String>) -> Result<(NamedLayers, ShardReport)> {
        let (base, work) = self.write_layer(&everything(walk), &View::default(), &View::default())?;
        Ok((vec![base], ShardReport { mode: Mode::Full, reason, work }))
    }

    fn update(&mut self, walk: &Walk, earlier: Earlier) -> Result<(NamedLayers, ShardReport)> {
        let monitor = self.build.monitor;
        monitor.begin("finding changes", 0);
        let inventory = monitor.on_all_threads(Stage::Read, || Inventory::take(self.walker.root(), walk, self.cache));
        let (all, base) = (view_of(&earlier.layers), view_of(&earlier.layers[..1]));
        let report = |mode, reason: Option<&str>, work| ShardReport { mode, reason: reason.map(str::to_owned), work };

        if earlier.outdated.is_none() && inventory.compare(&all, &[""])?.is_empty() {
            return Ok((self.share(&earlier.layers)?, report(Mode::Unchanged, None, Work::default())));
        }
        let changes = inventory.compare(&base, &[""])?;
        let outgrown = has_outgrown(&changes, &base)?.then_some("the changes passed a tenth of the base");
        if let Some(reason) = earlier.outdated.or(outgrown) {
            let nothing = View::default();
            let (base, work) = self.write_layer(&inventory.compare(&nothing, &[""])?, &nothing, &all)?;
            return Ok((vec![base], report(Mode::Compacted, Some(reason), work)));
        }
        let (mut layers, mut work) = (self.share(&earlier.layers[..1])?, Work::default());
        if !changes.is_empty() {
            let delta;
            (delta, work) = self.write_layer(&changes, &base, &all)?;
            layers.push(delta);
        }
        Ok((layers, report(Mode::Delta, None, work)))
    }

    fn share(&mut self, layers: &[Arc<Layer>]) -> Result<NamedLayers> {
        layers.iter().map(|layer| Ok((self.writer.share_layer(layer)?, layer.clone()))).collect()
    }

    fn write_layer(&mut self, changes: &Changes, below: &View, earlier: &View) -> Result<((String, Arc<Layer>), Work)> {
        let Build { jobs, monitor, embedding, .. } = *self.build;
        let (root, limits) = (self.walker.root(), self.limits);
        let job =
            LayerJob { root, changes, below, earlier, limits, embedding, keeps_compiler_edges: false, jobs, monitor };
        let part = self.writer.start_part()?;
        let work = job.build(&part, self.cache)?;
        let (name, layer) = monitor.on_all_threads(Stage::Checksums, || self.writer.add_layer(part))?;
        Ok(((name, Arc::new(layer)), work))
    }
}

fn has_outgrown(changes: &Changes, base: &View) -> Result<bool> {
    if changes.len() <= FILES_ALWAYS_IN_DELTA {
        return Ok(false);
    }
    let size = |change: &Change| if let Change::File(file, _) = change { file.stamp.size } else { 0 };
    let (bytes, counts) = (changes.values().map(size).sum::<u64>(), base.count(0)?);
    Ok(bytes * BASE_PER_DELTA > counts.bytes || changes.len() as u64 * BASE_PER_DELTA > counts.files)
}
