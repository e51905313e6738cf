//! `snapdex index`.

mod compilers;
mod options;
mod origin;
mod summary;
mod watch;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use clap::builder::NonEmptyStringValueParser;
use snapdex_index::{Build, Built, Checkout, HistoryOptions, Monitor, StatCache};
use snapdex_live::{Shard, Workspace, committed_name_of, name_of};
use snapdex_snapshot::Snapshot;
use snapdex_transfer::{Output, Store, write_atomically};

use super::destination::{Destination, Turn};
use crate::models::ModelArguments;
use crate::outcome::Outcome;
use crate::progress::Bar;
use crate::trust::TrustArguments;
use crate::{output, source};
use compilers::CompilerArguments;
use options::Options;
use summary::Summary;

const EXAMPLES: &str = "Examples:
  snapdex index
  snapdex index ~/src/shop --out ./snapshot --name acme/shop
  snapdex index --base ./snapshot --out ./next
  snapdex index --committed
  snapdex index --workspace snapdex.toml
  snapdex index --watch";

/// Arguments that mean nothing for a workspace. `--shard` names them too: clap waives its need of `--workspace`
/// when one of them is given.
const OF_ONE_REPOSITORY: [&str; 3] = ["path", "name", "scip"];

/// Index a repository into a snapshot
///
/// The snapshot goes to the store, where queries in that folder find it, or with --out to a folder of its own.
/// A later run parses only the files that changed, and in the store it keeps the options that decide what a snapshot holds.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The repository's folder
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Index the repositories that this file lists, with the edges between them
    #[arg(long, value_name = "FILE", conflicts_with_all = OF_ONE_REPOSITORY)]
    workspace: Option<PathBuf>,
    /// Index only one of N shares of the workspace, for `link` to join. I may count from 0 or from 1
    #[arg(long, value_name = "I/N", requires = "workspace", conflicts_with_all = OF_ONE_REPOSITORY)]
    shard: Option<Shard>,
    /// Write a whole snapshot to this folder, which must be new, empty or a snapshot
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The repository's name [default: from its settings, its `origin` remote or its folder]
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    name: Option<String>,
    /// The snapshot to build on [default: the folder's last one in the store, or none with --out]
    #[arg(long, value_name = "SNAPSHOT", conflicts_with = "full")]
    base: Option<PathBuf>,
    /// Parse every file, and use nothing from an earlier snapshot
    #[arg(long)]
    full: bool,
    /// Index only what HEAD holds, whatever lies in the folder. SCIP files are still taken from the folder
    #[arg(long, conflicts_with = "watch")]
    committed: bool,
    /// Keep running, and index again whenever files change
    #[arg(long)]
    watch: bool,
    /// Keep this many commits of history, along first parents; 0 for none
    #[arg(long, value_name = "N", default_value_t = HistoryOptions::default().window)]
    history: u32,
    /// Keep the e-mail addresses of authors, and those in commit messages
    #[arg(long)]
    history_emails: bool,
    /// Forget the options that this folder was indexed with, such as --history and --model
    #[arg(long, conflicts_with = "out")]
    reset_options: bool,
    /// The number of threads [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    trust: TrustArguments,
    #[command(flatten)]
    compilers: CompilerArguments,
    #[command(flatten)]
    models: ModelArguments,
}

/// What a run builds on.
#[derive(Clone, Copy)]
enum Start<'a> {
    Nothing,
    Named(&'a Path),
    /// The snapshot that the run replaces.
    Last,
}

/// More threads than this only cost memory.
const MAX_JOBS: usize = 256;

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let jobs = arguments.jobs.or(std::thread::available_parallelism().ok()).map_or(1, usize::from).min(MAX_JOBS);
    rayon::ThreadPoolBuilder::new().num_threads(jobs).build_global()?;
    let folder = if arguments.workspace.is_some() { arguments.workspace()?.folder } else { arguments.path.clone() };
    let store = arguments.out.is_none().then(Store::locate).transpose()?;
    let mut indexer = Indexer::new(Options::given::<Arguments>(folder)?, store.as_ref(), jobs)?;

    let start = match &arguments.base {
        Some(base) => Start::Named(base),
        None if arguments.full || arguments.out.is_some() => Start::Nothing,
        None => Start::Last,
    };
    let folder = indexer.index(start)?;
    if arguments.watch {
        watch::follow(&mut indexer, folder)?;
    }
    Ok(Outcome::Success)
}

impl Arguments {
    fn workspace(&self) -> Result<Workspace> {
        let naming = if self.committed { committed_name_of } else { name_of };
        Ok(match &self.workspace {
            Some(file) => Workspace::read(file, self.shard, naming)?,
            None => Workspace::of_one_named_by(&self.path, self.name.as_deref(), naming)?,
        })
    }
}

struct Indexer {
    options: Options,
    /// What `options` come to.
    arguments: Arguments,
    workspace: Workspace,
    jobs: usize,
}

impl Indexer {
    /// With a store, the options that the folder remembers there apply too.
    fn new(mut options: Options, store: Option<&Store>, jobs: usize) -> Result<Self> {
        store.into_iter().for_each(|store| options.recall(store));
        let arguments: Arguments = options.arguments()?;
        Ok(Self { workspace: arguments.workspace()?, options, arguments, jobs })
    }

    /// Builds a snapshot, puts it in place and reports it. Gives its folder.
    fn index(&mut self, start: Start) -> Result<PathBuf> {
        let (started, bar) = (Instant::now(), Bar::new());
        let monitor = Monitor::new(&bar);
        let waiting = "waiting for another `snapdex index` of this folder to finish";
        let destination = Destination::claim(self.arguments.out.as_deref(), &self.workspace.folder, waiting)?;
        let (built, folder) = match destination {
            Destination::Folder(output) => self.to_folder(output, start, &monitor)?,
            Destination::Store(turn) => self.build_in_store(turn, start, &monitor)?,
        };
        let summary = Summary::new(&built, &folder, &monitor, started.elapsed())?;
        drop(bar);
        summary.print(self.arguments.json)?;
        Ok(folder)
    }

    fn to_folder(&self, output: Output, start: Start, monitor: &Monitor) -> Result<(Built, PathBuf)> {
        let previous = open_previous(start, self.arguments.out.as_deref())?;
        let built = self.build(previous.as_ref(), &mut self.checkouts(), output.path(), monitor)?;
        Ok((built, output.install()?))
    }

    fn build_in_store(&mut self, turn: Turn, start: Start, monitor: &Monitor) -> Result<(Built, PathBuf)> {
        // The run that had the turn before this one may have changed what the folder remembers.
        *self = Self::new(self.options.clone(), Some(&turn.store), self.jobs)?;
        self.options.announce();
        let (store, root) = (&turn.store, &self.workspace.folder);
        let last = store.current_exactly(root)?.map(|current| current.snapshot.path);
        let shared = if last.is_none() { source::shared_snapshot(store, root)? } else { None };
        let previous =
            open_previous(start, last.as_deref().or(shared.as_ref().map(|snapshot| snapshot.path.as_path())))?;
        let (previous, lineage) =
            origin::vet(previous, last.as_deref(), store, self.arguments.trust.signers()?.as_ref())?;
        let mut checkouts = self.checkouts();
        let built = self.build(previous.as_ref(), &mut checkouts, turn.path(), monitor)?;
        for checkout in &checkouts {
            write_atomically(&store.stat_cache(&checkout.root), &checkout.cache.to_bytes())?;
        }
        store.set_workspace_file(&turn.lock, self.workspace.file.as_deref())?;
        self.options.remember(store, &turn.lock)?;
        let is_current = |previous: &Snapshot| Some(previous.folder()) == last.as_deref();
        let folder = match previous.filter(|previous| is_current(previous) && *previous.manifest() == built.manifest) {
            Some(previous) if built.keeps_all_layers() => previous.folder().to_owned(),
            _ => turn.install(&built.manifest.id, lineage)?,
        };
        Ok((built, folder))
    }

    fn checkouts(&self) -> Vec<Checkout> {
        let checkout = |(name, root): &(String, PathBuf)| Checkout {
            root: root.clone(),
            name: name.clone(),
            is_committed: self.arguments.committed,
            inherited: self.workspace.settings.clone(),
            cache: if self.arguments.full { StatCache::default() } else { source::stat_cache(root) },
            compilers: self.arguments.compilers.compilers(),
            history: HistoryOptions { window: self.arguments.history, emails: self.arguments.history_emails },
        };
        self.workspace.members.iter().map(checkout).collect()
    }

    fn skip_folders(&self) -> Vec<PathBuf> {
        source::store_folder().into_iter().chain(self.arguments.out.clone()).collect()
    }

    fn build(
        &self,
        previous: Option<&Snapshot>,
        checkouts: &mut [Checkout],
        folder: &Path,
        monitor: &Monitor,
    ) -> Result<Built> {
        let embedding = self.arguments.models.embedding(previous)?;
        // The staging folder may lie in the repository, and its name is random.
        let skip_folders = &[self.skip_folders(), Vec::from_iter(folder.parent().map(Path::to_owned))].concat();
        let build = Build {
            previous,
            embedding: embedding.as_ref(),
            has_lost_vectors: embedding.is_none() && self.arguments.models.wants_vectors(),
            is_outgoing: self.arguments.committed || self.arguments.out.is_some(),
            skip_folders,
            is_shard: self.arguments.shard.is_some(),
            jobs: self.jobs,
            monitor,
        };
        Ok(build.run(checkouts, folder)?)
    }
}

/// A snapshot that the user named has to open. The last one is only a way to save time.
fn open_previous(start: Start, last: Option<&Path>) -> Result<Option<Snapshot>> {
    let warn = |error: &_| {
        output::log(format_args!("warning: indexing every file, as the last snapshot is of no use: {error}"))
    };
    Ok(match start {
        Start::Nothing => None,
        Start::Named(name) => Some(Snapshot::open(&source::named(name)?)?),
        Start::Last => last.and_then(|folder| Snapshot::open(folder).inspect_err(warn).ok()),
    })
}
