//! Gives a snapshot a new base on its way out, if the old one holds text that must stay here.

use std::path::{Path, PathBuf};

use anyhow::Result;
use snapdex_index::{Monitor, Rebase};
use snapdex_model::OneLine;
use snapdex_snapshot::{Manifest, Snapshot};
use snapdex_transfer::{Envelope, Output, Store};

use crate::progress::Bar;
use crate::{models, output, source};

pub fn needs_new_base(manifest: &Manifest) -> bool {
    manifest.repositories.iter().any(|repository| repository.needs_new_base().is_some())
}

/// The snapshot in `folder`, or else its successor in the store, which then takes its place as any folder's current one.
pub fn with_safe_bases(folder: &Path) -> Result<PathBuf> {
    let (manifest, bytes) = Manifest::read_with_bytes(folder)?;
    if !needs_new_base(&manifest) {
        return Ok(folder.to_owned());
    }
    let store = Store::locate()?;
    // `sign` may have made it already.
    let successor = match store.successor(&bytes).filter(|made| Envelope::of_whole(&made.path).is_ok()) {
        Some(made) => made,
        None => {
            let staging = store.stage()?;
            rebase(folder, staging.path())?;
            store.add_successor(staging, &manifest.id, &bytes)?
        }
    };
    store.supersede(&bytes, &successor)?;
    Ok(successor.path)
}

/// As [`with_safe_bases`], but a snapshot outside the store is replaced where it lies.
pub fn with_safe_bases_in_place(folder: &Path) -> Result<PathBuf> {
    let store = source::store_folder().and_then(|store| store.canonicalize().ok());
    let is_stored = store.zip(folder.canonicalize().ok()).is_some_and(|(store, folder)| folder.starts_with(store));
    if is_stored || !needs_new_base(&Manifest::read(folder)?) {
        return with_safe_bases(folder);
    }
    let output = Output::prepare(folder)?;
    rebase(folder, output.path())?;
    Ok(output.install()?)
}

fn rebase(folder: &Path, target: &Path) -> Result<()> {
    let (snapshot, bar) = (Snapshot::open(folder)?, Bar::new());
    for repository in &snapshot.manifest().repositories {
        if let Some(reason) = repository.needs_new_base() {
            output::log(format_args!("writing a new base for {}, because {reason}", repository.name.one_line()));
        }
    }
    let (embedding, jobs) =
        (models::embedding_of(&snapshot)?, std::thread::available_parallelism().map_or(1, usize::from));
    Rebase { embedding: embedding.as_ref(), jobs, monitor: &Monitor::new(&bar) }.run(&snapshot, target)?;
    Ok(())
}
