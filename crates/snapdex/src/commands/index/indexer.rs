//! One run of `index`, from the flags to a snapshot in its place.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use snapdex_index::{Build, Built, Checkout, HistoryOptions, Monitor, StatCache};
use snapdex_live::Workspace;
use snapdex_snapshot::Snapshot;
use snapdex_transfer::{Output, Store, write_atomically};

use super::arguments::Arguments;
use super::options::Options;
use super::origin;
use super::summary::Summary;
use crate::commands::destination::{Destination, Turn};
use crate::progress::Bar;
use crate::{output, source};

/// What a run builds on.
#[derive(Clone, Copy)]
pub(super) enum Start<'a> {
    Nothing,
    Named(&'a Path),
    /// The snapshot that the run replaces.
    Last,
}

pub(super) struct Indexer {
    options: Options,
    /// What `options` come to.
    arguments: Arguments,
    pub workspace: Workspace,
    jobs: usize,
}

impl Indexer {
    /// With a store, the options that the folder remembers there apply too.
    pub fn new(mut options: Options, store: Option<&Store>, jobs: usize) -> Result<Self> {
        store.into_iter().for_each(|store| options.recall(store));
        let arguments: Arguments = options.arguments()?;
        Ok(Self { workspace: arguments.workspace()?, options, arguments, jobs })
    }

    /// Builds a snapshot, puts it in place and reports it. Gives its folder.
    pub fn index(&mut self, start: Start) -> Result<PathBuf> {
        let (summary, folder) = self.run(start)?;
        summary.print(self.arguments.json)?;
        Ok(folder)
    }

    /// The same, leaving the report to the caller.
    pub fn run(&mut self, start: Start) -> Result<(Summary, PathBuf)> {
        let (started, bar) = (Instant::now(), Bar::new());
        let monitor = Monitor::new(&bar);
        let waiting = "waiting for another `snapdex index` of this folder to finish";
        let destination = Destination::claim(self.arguments.out.as_deref(), &self.workspace.folder, waiting)?;
        let (built, folder) = match destination {
            Destination::Folder(output) => self.to_folder(output, start, &monitor)?,
            Destination::Store(turn) => self.build_in_store(turn, start, &monitor)?,
        };
        Ok((Summary::new(&built, &folder, &monitor, started.elapsed())?, folder))
    }

    fn to_folder(&self, output: Output, start: Start, monitor: &Monitor) -> Result<(Built, PathBuf)> {
        let previous = open_previous(start, self.arguments.out.as_deref())?;
        let built = self.build(previous.as_ref(), &mut self.checkouts()?, output.path(), monitor)?;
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
        let mut checkouts = self.checkouts()?;
        let built = self.build(previous.as_ref(), &mut checkouts, turn.path(), monitor)?;
        for checkout in &checkouts {
            write_atomically(&store.stat_cache(&checkout.root), &checkout.cache.to_bytes())?;
            if let Some(baseline) = &checkout.baseline {
                write_atomically(&store.baseline(&checkout.root), &baseline.to_bytes())?;
            }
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

    fn checkouts(&self) -> Result<Vec<Checkout>> {
        let mut reports = self.arguments.coverage.iter().map(|source| source.read()).collect::<Result<Vec<_>, _>>()?;
        let checkout = |(name, root): &(String, PathBuf)| Checkout {
            root: root.clone(),
            name: name.clone(),
            is_committed: self.arguments.committed,
            inherited: self.workspace.settings.clone(),
            cache: if self.arguments.full { StatCache::default() } else { source::stat_cache(root) },
            baseline: None,
            compilers: self.arguments.compilers.compilers(),
            history: HistoryOptions { window: self.arguments.history, emails: self.arguments.history_emails },
            coverage: std::mem::take(&mut reports),
        };
        Ok(self.workspace.members.iter().map(checkout).collect())
    }

    pub fn skip_folders(&self) -> Vec<PathBuf> {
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
        let skip_folders = &self.skip_folders();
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
