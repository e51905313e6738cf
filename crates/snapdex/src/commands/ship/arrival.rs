//! Where `fetch` and `import` put a snapshot, and what they say of it.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::BinaryBytes;
use serde::Serialize;
use snapdex_live::{Drift, Tracking, Workspace};
use snapdex_model::OneLine;
use snapdex_snapshot::{Manifest, Snapshot};
use snapdex_transfer::{Admitted, Moved, Output, Signer, Staging, Store, write_atomically};

use super::here::Here;
use super::outgoing::flaws_of;
use super::succession::Succession;
use crate::output::{self, at_commit, short_id};
use crate::source;
use crate::trust::{self, TrustArguments};

#[derive(clap::Args)]
pub struct ArrivalArguments {
    /// Write the snapshot to this folder, which must be new, empty or a snapshot [default: the store]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Take files from this snapshot too, besides those in the store and in --out
    #[arg(long, value_name = "SNAPSHOT")]
    base: Option<PathBuf>,
    /// Install it even if the folder has a snapshot of a later commit
    #[arg(long)]
    allow_older: bool,
    #[command(flatten)]
    pub trust: TrustArguments,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

/// A staging folder, and the place that it goes to. It holds no lock, as whose snapshot it is shows only later.
pub enum Landing {
    Folder(Output),
    Store(Store, Staging),
}

impl ArrivalArguments {
    /// With the manifest, it takes over what earlier runs had downloaded.
    pub fn landing(&self, manifest: Option<&Manifest>) -> Result<Landing> {
        if let Some(out) = &self.out {
            return Ok(Landing::Folder(Output::prepare(out)?));
        }
        let store = Store::locate()?;
        let staging = manifest.map_or_else(|| store.stage(), |manifest| store.stage_download(manifest))?;
        Ok(Landing::Store(store, staging))
    }

    /// The check of what comes from the registry or bundle `origin`.
    pub fn succession<'a>(&self, origin: &'a Path, here: &'a Here) -> Succession<'a> {
        Succession { origin, checkout: here.checkout.as_ref(), allow_older: self.allow_older }
    }

    /// The snapshots whose files need not travel.
    pub fn neighbours(&self) -> Result<Vec<PathBuf>> {
        let base = self.base.as_deref().map(source::named).transpose()?;
        let stored = Store::locate().and_then(|store| store.snapshots()).unwrap_or_default();
        Ok(base.into_iter().chain(self.out.clone()).chain(stored.into_iter().map(|snapshot| snapshot.path)).collect())
    }
}

impl Landing {
    pub fn staging(&mut self) -> &mut Staging {
        match self {
            Self::Folder(output) => output.staging(),
            Self::Store(_, staging) => staging,
        }
    }

    /// In the store, the snapshot becomes the current one of `source`, if that is given.
    pub fn install(
        self,
        admitted: &Admitted,
        moved: Moved,
        source: Option<PathBuf>,
        succession: Option<Succession>,
    ) -> Result<Arrival> {
        let Manifest { id, repositories, .. } = admitted.manifest();
        let (path, current_for) = match (self, source) {
            (Self::Folder(output), _) => {
                succession.map_or(Ok(()), |succession| succession.check(output.target(), output.path(), false))?;
                (output.install()?, None)
            }
            (Self::Store(store, staging), None) => (store.add(staging, id)?.path, None),
            (Self::Store(store, staging), Some(root)) => {
                let lock =
                    store.lock(&root, || output::log("waiting for a `snapdex index` of this folder to finish"))?;
                if let (Some(succession), Some(held)) = (succession, store.current_exactly(&root)?) {
                    succession.check(&held.snapshot.path, staging.path(), true)?;
                }
                let path = store.install(staging, id, &lock)?.path;
                if let Err(error) = leave_stat_caches(&store, &root, &path) {
                    output::log(format_args!("warning: queries will read every file until the next `index`: {error}"));
                }
                (path, Some(root))
            }
        };
        for (flaw, _) in repositories.iter().filter(|each| each.provenance.is_some()).flat_map(flaws_of) {
            output::log(format_args!("note: {flaw}"));
        }
        let repositories =
            repositories.iter().map(|each| Named { name: each.name.clone(), commit: each.commit.clone() });
        let (id, signer) = (id.clone(), admitted.signer().cloned());
        Ok(Arrival { id, path, repositories: repositories.collect(), current_for, signer, moved })
    }
}

/// Saves the first query reading every file, and later ones walking the tree.
fn leave_stat_caches(store: &Store, folder: &Path, snapshot: &Path) -> Result<()> {
    let (workspace, snapshot) = (Workspace::around_or_alone(folder)?, Snapshot::open(snapshot)?);
    let entries = &snapshot.manifest().repositories;
    for (name, root) in &workspace.members {
        let is_alone = workspace.file.is_none() && entries.len() == 1;
        let Some(position) = snapshot.view().repository_named(name).or(is_alone.then_some(0)) else { continue };
        let drift = Drift::new(root, vec![store.root().to_owned()], snapshot.view().only(position), Tracking::Once);
        let (cache, baseline) =
            drift.described_by(&entries[position]).inheriting(&workspace.settings).into_records()?;
        write_atomically(&store.stat_cache(root), &cache.to_bytes())?;
        write_atomically(&store.baseline(root), &baseline.to_bytes())?;
    }
    Ok(())
}

/// A snapshot that has been installed.
#[derive(Serialize)]
pub struct Arrival {
    id: String,
    path: PathBuf,
    repositories: Vec<Named>,
    /// The source folder whose queries it now answers.
    current_for: Option<PathBuf>,
    /// Absent when no signers are set.
    signer: Option<Signer>,
    #[serde(flatten)]
    moved: Moved,
}

#[derive(Serialize)]
struct Named {
    name: String,
    commit: Option<String>,
}

impl fmt::Display for Arrival {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Moved { bytes_transferred, bytes_reused } = self.moved;
        let contents = match &self.repositories[..] {
            [only] => at_commit(&only.name, only.commit.as_deref()),
            several => format!("{} repositories", several.len()),
        };
        writeln!(out, "Installed snapshot {} of {contents}\n  {}", self.id, self.path.one_line())?;
        writeln!(
            out,
            "  {} received; {} were here already",
            BinaryBytes(bytes_transferred),
            BinaryBytes(bytes_reused)
        )?;
        let is_stored = source::store_folder().is_some_and(|store| self.path.starts_with(store));
        match &self.current_for {
            Some(folder) => writeln!(out, "  It is current for {}.", folder.one_line())?,
            None if is_stored => {
                writeln!(out, "  It is not of this folder: give `--snapshot {}`.", short_id(&self.id))?
            }
            None => {}
        }
        write!(out, "{}", trust::origin(self.signer.as_ref()))
    }
}
