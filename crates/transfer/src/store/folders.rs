//! Which snapshot is current for each source folder.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Store, StoredSnapshot, short_digest};
use crate::durable::{children, create_folder, lock_exclusively, open_lock, write_atomically};
use crate::error::Doing;
use crate::{Error, Staging};

const WORKSPACE: &str = "workspace";
const POINTER: &str = "current.json";
const OPTIONS: &str = "options.json";
/// Holds a file for each snapshot that has been current, so that `gc` knows whose it is. The file has the lineage of a
/// snapshot that was built here, and is otherwise empty.
const HISTORY: &str = "history";

/// A source folder and the snapshot that answers for it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Current {
    /// The folder that was indexed, in its canonical form.
    pub folder: PathBuf,
    /// Its snapshot.
    pub snapshot: StoredSnapshot,
}

/// The right to change a source folder's snapshot and stat cache. It also keeps `gc` waiting.
#[derive(Debug)]
pub struct FolderLock {
    folder: PathBuf,
    _locks: [File; 2],
}

#[derive(Serialize, Deserialize)]
struct Pointer {
    folder: String,
    /// The name of a folder in `snapshots/`, so that the store can be moved.
    snapshot: String,
}

impl Store {
    /// The snapshot for `folder`, or else for the nearest folder above it that has one.
    pub fn current(&self, folder: &Path) -> Result<Option<Current>, Error> {
        canonical(folder).ancestors().find_map(|folder| self.current_exactly(folder).transpose()).transpose()
    }

    /// The snapshot for `folder` itself.
    pub fn current_exactly(&self, folder: &Path) -> Result<Option<Current>, Error> {
        let folder = canonical(folder);
        Ok(self.read_pointer(&self.folder_dir(&folder))?.map(|current| Current { folder, ..current }))
    }

    /// Every source folder that has a snapshot, sorted by path.
    pub fn folders(&self) -> Result<Vec<Current>, Error> {
        let mut folders = Vec::new();
        for dir in children(&self.folders_dir())? {
            folders.extend(self.read_pointer(&dir)?);
        }
        folders.sort_by(|left, right| left.folder.cmp(&right.folder));
        Ok(folders)
    }

    /// Where the sizes and times of a source folder's files are kept. Write it with [`write_atomically`].
    pub fn stat_cache(&self, folder: &Path) -> PathBuf {
        self.folder_dir(&canonical(folder)).join("stat-cache")
    }

    /// Where it is kept how a source folder stood to its snapshot when that came. Write it the same way.
    pub fn baseline(&self, folder: &Path) -> PathBuf {
        self.folder_dir(&canonical(folder)).join("baseline")
    }

    /// The workspace file that `folder` was last indexed from, if it was.
    pub fn workspace_file(&self, folder: &Path) -> Option<PathBuf> {
        fs::read_to_string(self.folder_dir(&canonical(folder)).join(WORKSPACE)).ok().map(PathBuf::from)
    }

    /// Records what [`workspace_file`](Self::workspace_file) gives. A snapshot can't, as it holds no absolute path.
    pub fn set_workspace_file(&self, lock: &FolderLock, file: Option<&Path>) -> Result<(), Error> {
        let path = self.folder_dir(&lock.folder).join(WORKSPACE);
        match file {
            Some(file) => write_atomically(&path, file.to_string_lossy().as_bytes()),
            None if path.exists() => fs::remove_file(&path).doing("remove", &path),
            None => Ok(()),
        }
    }

    /// The options that `folder` remembers, each as a word of a command line; `None` if it was never indexed here.
    pub fn options(&self, folder: &Path) -> Option<Vec<String>> {
        serde_json::from_slice(&fs::read(self.folder_dir(&canonical(folder)).join(OPTIONS)).ok()?).ok()
    }

    /// Records what [`options`](Self::options) gives.
    pub fn set_options(&self, lock: &FolderLock, options: &[String]) -> Result<(), Error> {
        if self.options(&lock.folder).is_some_and(|known| known == options) {
            return Ok(());
        }
        let text = serde_json::Value::from(options).to_string();
        write_atomically(&self.folder_dir(&lock.folder).join(OPTIONS), text.as_bytes())
    }

    /// Waits for this process's turn to index `folder`. `on_wait` is called if another run has it now.
    pub fn lock(&self, folder: &Path, on_wait: impl FnOnce()) -> Result<FolderLock, Error> {
        create_folder(&self.root)?;
        let store_lock = open_lock(&self.lock_file())?;
        store_lock.lock_shared().doing("lock", &self.lock_file())?;
        let folder = canonical(folder);
        let dir = self.folder_dir(&folder);
        create_folder(&dir)?;
        Ok(FolderLock { folder, _locks: [lock_exclusively(&dir.join("lock"), on_wait)?, store_lock] })
    }

    /// Moves a finished snapshot into the store, and makes it current for the locked folder.
    pub fn install(&self, staging: Staging, id: &str, lock: &FolderLock) -> Result<StoredSnapshot, Error> {
        let snapshot = self.add(staging, id)?;
        self.set_current(lock, &snapshot, &[])?;
        Ok(snapshot)
    }

    /// Switches the locked folder to a snapshot that is already in the store.
    pub(super) fn set_current(&self, lock: &FolderLock, snapshot: &StoredSnapshot, record: &[u8]) -> Result<(), Error> {
        let pointer = Pointer {
            folder: lock.folder.to_string_lossy().into_owned(),
            snapshot: snapshot.path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        };
        let dir = self.folder_dir(&lock.folder);
        write_atomically(&dir.join(HISTORY).join(&pointer.snapshot), record)?;
        let path = dir.join(POINTER);
        write_atomically(&path, &serde_json::to_vec(&pointer).map_err(io::Error::from).doing("write", &path)?)
    }

    /// The folders of the snapshots that have been current for the source folder that is recorded in `dir`.
    pub(super) fn history(&self, dir: &Path) -> Result<HashSet<PathBuf>, Error> {
        Ok(children(&dir.join(HISTORY))?.iter().map(|entry| self.snapshot_in_history(entry)).collect())
    }

    /// What the history of each source folder that has had this snapshot says of it.
    pub(super) fn records_of(&self, snapshot: &Path) -> Result<Vec<Vec<u8>>, Error> {
        let name = canonical(snapshot).file_name().unwrap_or_default().to_owned();
        Ok(children(&self.folders_dir())?
            .iter()
            .filter_map(|dir| fs::read(dir.join(HISTORY).join(&name)).ok())
            .collect())
    }

    pub(super) fn forget_missing_snapshots(&self) -> Result<(), Error> {
        self.forget_missing_successors()?;
        for dir in children(&self.folders_dir())?.iter().filter(|dir| dir.join(POINTER).exists()) {
            for entry in children(&dir.join(HISTORY))? {
                if !self.snapshot_in_history(&entry).exists() {
                    fs::remove_file(&entry).doing("remove", &entry)?;
                }
            }
        }
        Ok(())
    }

    fn snapshot_in_history(&self, entry: &Path) -> PathBuf {
        self.snapshots_dir().join(entry.file_name().unwrap_or_default())
    }

    pub(super) fn lock_file(&self) -> PathBuf {
        self.root.join("lock")
    }

    pub(super) fn folders_dir(&self) -> PathBuf {
        self.root.join("folders")
    }

    fn folder_dir(&self, canonical: &Path) -> PathBuf {
        self.folders_dir().join(short_digest(canonical.as_os_str().as_encoded_bytes()))
    }

    /// A damaged pointer, or one to a snapshot that was deleted, counts as none: the next `index` replaces it.
    pub(super) fn read_pointer(&self, dir: &Path) -> Result<Option<Current>, Error> {
        let path = dir.join(POINTER);
        let bytes = match fs::read(&path) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Ok(None);
            }
            bytes => bytes.doing("read", &path)?,
        };
        let Ok(Pointer { folder, snapshot }) = serde_json::from_slice(&bytes) else { return Ok(None) };
        let snapshot = StoredSnapshot::at(self.snapshots_dir().join(snapshot));
        Ok(snapshot.map(|snapshot| Current { folder: folder.into(), snapshot }))
    }
}

fn canonical(folder: &Path) -> PathBuf {
    folder.canonicalize().unwrap_or_else(|_| folder.to_owned())
}
