//! The one place that decides which snapshot, and which worktree, a request is about.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context as _, Result, bail, ensure};
use snapdex_query::{Context, Evidence, Freshness, Models, Services, Stop};
use snapdex_server::{Provider, ProviderError};
use snapdex_snapshot::{Digest, Snapshot, View};
use snapdex_transfer::{Lease, Store};

use crate::models::EndpointArguments;

#[derive(clap::Args)]
#[command(next_help_heading = "Source")]
pub struct SourceArguments {
    /// A snapshot's folder, or its id in the store; repeat it for several [default: the worktree's]
    #[arg(long = "snapshot", value_name = "SNAPSHOT")]
    snapshots: Vec<PathBuf>,
    /// The checkout to compare the snapshot with [default: the current folder, or none with --snapshot]
    #[arg(long, value_name = "DIR")]
    worktree: Option<PathBuf>,
    #[command(flatten)]
    endpoints: EndpointArguments,
}

/// Opens snapshots when a request first needs them, and follows the store to a newer one between requests.
pub struct Source {
    arguments: SourceArguments,
    services: Services,
    opened: Mutex<Option<Arc<Opened>>>,
    /// Keeps the named snapshots from `gc` before the first request.
    _leases: Vec<Lease>,
}

/// Snapshots read as one.
struct Opened {
    folders: Vec<PathBuf>,
    id: String,
    view: View,
    models: Models,
    _leases: Vec<Lease>,
}

impl Source {
    pub fn new(arguments: SourceArguments) -> Result<Self> {
        if let Some(worktree) = &arguments.worktree {
            ensure!(worktree.is_dir(), "{} is not a folder. Give --worktree a checkout.", worktree.display());
        }
        let _leases = arguments.snapshots.iter().filter_map(|name| Lease::take(&named(name).ok()?)).collect();
        Ok(Self { services: arguments.endpoints.services()?, arguments, opened: Mutex::default(), _leases })
    }

    /// The context for one request.
    pub fn open(&self, stop: Stop) -> Result<Context> {
        let (folders, worktree) = self.locate()?;
        let opened = self.opened(folders)?;
        let freshness = if worktree.is_some() { Freshness::Unknown } else { Freshness::Snapshot };
        let evidence = Evidence { snapshot: opened.id.clone(), freshness, ..Evidence::default() };
        let (models, services) = (opened.models.clone(), self.services.clone());
        Ok(Context { models, services, worktree, stop, ..Context::new(opened.view.clone(), evidence) })
    }

    /// The folders of the snapshots behind the last context.
    pub fn opened_folders(&self) -> Vec<PathBuf> {
        let slot = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        slot.as_ref().map(|opened| opened.folders.clone()).unwrap_or_default()
    }

    /// The snapshots' folders, and the worktree.
    fn locate(&self) -> Result<(Vec<PathBuf>, Option<PathBuf>)> {
        let SourceArguments { snapshots, worktree, .. } = &self.arguments;
        if !snapshots.is_empty() {
            return Ok((snapshots.iter().map(|name| named(name)).collect::<Result<_>>()?, worktree.clone()));
        }
        let folder = std::path::absolute(worktree.as_deref().unwrap_or(Path::new(".")))?;
        let current = Store::locate()?.current(&folder)?.with_context(|| {
            format!("{} has no snapshot yet. Run `snapdex index` there, or give --snapshot.", folder.display())
        })?;
        Ok((vec![current.snapshot.path], Some(current.folder)))
    }

    fn opened(&self, folders: Vec<PathBuf>) -> Result<Arc<Opened>> {
        let mut slot = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        match slot.as_ref().filter(|opened| opened.folders == folders) {
            Some(opened) => Ok(Arc::clone(opened)),
            None => Ok(Arc::clone(slot.insert(Arc::new(Opened::new(folders)?)))),
        }
    }
}

impl Provider for Source {
    fn context(&self, stop: Stop) -> Result<Context, ProviderError> {
        Ok(self.open(stop)?)
    }
}

/// A folder needs no store, which a container may well lack.
fn named(snapshot: &Path) -> Result<PathBuf> {
    Ok(if snapshot.is_dir() { snapshot.to_owned() } else { Store::locate()?.resolve(snapshot)? })
}

impl Opened {
    fn new(folders: Vec<PathBuf>) -> Result<Self> {
        let _leases = folders.iter().filter_map(|folder| Lease::take(folder)).collect();
        let snapshots: Vec<Snapshot> = folders.iter().map(|folder| Snapshot::open(folder)).collect::<Result<_, _>>()?;
        let models = Models::of(&snapshots)?;
        if let [only] = snapshots.as_slice() {
            return Ok(Self { id: only.manifest().id.clone(), view: only.view().clone(), models, folders, _leases });
        }
        let mut stacks: Vec<_> = snapshots.iter().flat_map(|snapshot| snapshot.view().stacks()).collect();
        stacks.sort_by(|left, right| left.0.cmp(&right.0));
        if let Some([(name, _), _]) = stacks.array_windows().find(|[left, right]| left.0 == right.0) {
            bail!("two snapshots hold a repository named `{name}`. Leave one out, or index it with another --name.");
        }
        let mut ids: Vec<&str> = snapshots.iter().map(|snapshot| snapshot.manifest().id.as_str()).collect();
        ids.sort_unstable();
        Ok(Self {
            id: Digest::of(ids.join(" ").as_bytes()).to_string(),
            view: View::new(stacks),
            models,
            folders,
            _leases,
        })
    }
}
