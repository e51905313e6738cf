//! Where `index` and `link` put a snapshot.

use std::path::{Path, PathBuf};

use anyhow::Result;
use snapdex_transfer::{FolderLock, Lineage, Output, Staging, Store};

use crate::output;

pub enum Destination {
    Folder(Output),
    Store(Turn),
}

/// This run's turn to give a source folder its next snapshot in the store.
pub struct Turn {
    staging: Staging,
    pub lock: FolderLock,
    pub store: Store,
}

impl Destination {
    /// The folder `out`, or else the store. `waiting` is logged if another run has the turn for `source`.
    pub fn claim(out: Option<&Path>, source: &Path, waiting: &str) -> Result<Self> {
        if let Some(out) = out {
            return Ok(Self::Folder(Output::prepare(out)?));
        }
        let store = Store::locate()?;
        let lock = store.lock(source, || output::log(waiting))?;
        Ok(Self::Store(Turn { staging: store.stage()?, lock, store }))
    }

    /// The empty folder to write the snapshot into.
    pub fn path(&self) -> &Path {
        match self {
            Self::Folder(output) => output.path(),
            Self::Store(turn) => turn.path(),
        }
    }

    /// Moves the snapshot into place, and gives its folder.
    pub fn install(self, id: &str) -> Result<PathBuf> {
        match self {
            Self::Folder(output) => Ok(output.install()?),
            Self::Store(turn) => turn.install(id, Lineage::Unvouched),
        }
    }
}

impl Turn {
    pub fn path(&self) -> &Path {
        self.staging.path()
    }

    pub fn install(self, id: &str, lineage: Lineage) -> Result<PathBuf> {
        Ok(self.store.install_built(self.staging, id, &self.lock, lineage)?.path)
    }
}
