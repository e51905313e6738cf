//! The one place that decides which snapshot, and which worktree, a request is about.

mod locate;
mod opened;
mod worktree;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, ensure};
use snapdex_live::Tracking;
use snapdex_query::{Context, Services, Stop};
use snapdex_server::{Provider, ProviderError};
use snapdex_snapshot::Manifest;
use snapdex_transfer::{Lease, Signers};

use crate::models::EndpointArguments;
use crate::output;
use crate::trust::TrustArguments;
pub use locate::{named, named_or_current, shared_snapshot, stat_cache, store_folder};
use opened::{Location, Opened};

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
    trust: TrustArguments,
    #[command(flatten)]
    endpoints: EndpointArguments,
}

/// Opens snapshots when a request first needs them, and follows the store to a newer one between requests.
pub struct Source {
    arguments: SourceArguments,
    services: Services,
    signers: Option<Signers>,
    tracking: Tracking,
    opened: Mutex<Option<Arc<Opened>>>,
    /// Keeps the named snapshots from `gc` before the first request.
    _leases: Vec<Lease>,
}

impl Source {
    /// A source for one request.
    pub fn new(arguments: SourceArguments) -> Result<Self> {
        if let Some(worktree) = &arguments.worktree {
            ensure!(worktree.is_dir(), "{} is not a folder. Give --worktree a checkout.", worktree.display());
        }
        let _leases = arguments.snapshots.iter().filter_map(|name| Lease::take(&named(name).ok()?)).collect();
        let services = arguments.endpoints.services()?;
        let signers = arguments.trust.signers()?;
        Ok(Self { services, signers, arguments, tracking: Tracking::Scan, opened: Mutex::default(), _leases })
    }

    /// A source for many requests, which watches its worktree.
    pub fn watching(arguments: SourceArguments) -> Result<Self> {
        let source = Self { tracking: Tracking::Watch, ..Self::new(arguments)? };
        source.check_origin()?;
        Ok(source)
    }

    /// Stops a server that would refuse every request. A snapshot that comes later is checked as it is opened.
    fn check_origin(&self) -> Result<()> {
        let Some(signers) = &self.signers else {
            if !self.arguments.snapshots.is_empty() {
                output::log("note: integrity is checked, and origin is not; --allowed-signers checks that too");
            }
            return Ok(());
        };
        for folder in self.locate().map(|location| location.folders).unwrap_or_default() {
            signers.check_folder(&folder, &Manifest::read_with_bytes(&folder)?.1)?;
        }
        Ok(())
    }

    /// The context for one request.
    pub fn open(&self, stop: Stop) -> Result<Context> {
        let mut context = self.opened(self.locate()?)?.context();
        context.stop = stop;
        Ok(Context { services: self.services.clone(), ..context })
    }

    /// The context of another snapshot alone, opened as this source's own are.
    pub fn open_other(&self, name: &Path) -> Result<Context> {
        Ok(self.opened(Location::new(vec![named(name)?], None))?.context())
    }

    /// The folders of the snapshots behind the last context.
    pub fn opened_folders(&self) -> Vec<PathBuf> {
        let slot = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        slot.as_ref().map(|opened| opened.location.folders.clone()).unwrap_or_default()
    }

    fn locate(&self) -> Result<Location> {
        let SourceArguments { snapshots, worktree, .. } = &self.arguments;
        if snapshots.is_empty() {
            let current = locate::current(worktree.as_deref().unwrap_or(Path::new(".")))?;
            return Ok(Location::new(vec![current.snapshot.path], Some(current.folder)));
        }
        Ok(Location::new(snapshots.iter().map(|name| named(name)).collect::<Result<_>>()?, worktree.clone()))
    }

    fn opened(&self, location: Location) -> Result<Arc<Opened>> {
        let mut slot = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        match slot.as_ref().filter(|opened| opened.location == location) {
            Some(opened) => Ok(Arc::clone(opened)),
            None => Ok(Arc::clone(slot.insert(Arc::new(Opened::new(location, self.tracking, self.signers.as_ref())?)))),
        }
    }
}

impl Provider for Source {
    fn context(&self, stop: Stop) -> Result<Context, ProviderError> {
        Ok(self.open(stop)?)
    }

    fn manifests(&self) -> Result<Vec<String>, ProviderError> {
        Ok(self.opened(self.locate()?)?.manifests.clone())
    }
}
