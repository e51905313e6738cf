//! Lets tantivy read a part's files, each block verified before use. It can neither write nor lock.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tantivy::directory::error::{DeleteError, OpenReadError, OpenWriteError};
use tantivy::directory::{FileHandle, OwnedBytes, WatchCallback, WatchHandle, WritePtr};
use tantivy::{Directory, HasLen};

use super::FOLDER;
use crate::{Blob, Error, Part, Result};

#[derive(Debug, Clone)]
pub(super) struct PartDirectory {
    folder: Arc<Path>,
    files: Arc<BTreeMap<PathBuf, Blob>>,
}

impl PartDirectory {
    pub(super) fn new(part: &Part) -> Self {
        let files = part.blobs_under(FOLDER).map(|(name, blob)| (name.into(), blob.clone())).collect();
        Self { folder: part.folder().unwrap_or(Path::new("")).join(FOLDER).into(), files: Arc::new(files) }
    }

    /// Runs a read by tantivy, which trusts its files and may panic on one that has good checksums but no sense.
    pub(super) fn guard<T>(&self, read: impl FnOnce() -> tantivy::Result<T>) -> Result<T> {
        let problem = match catch_unwind(AssertUnwindSafe(read)) {
            Ok(Ok(value)) => return Ok(value),
            Ok(Err(error)) => error.to_string(),
            Err(_) => "tantivy cannot decode it".to_owned(),
        };
        // tantivy keeps only the text of a failed check, so find the damaged file again.
        self.files.values().try_for_each(|blob| blob.all().map(drop))?;
        Err(self.malformed(&problem))
    }

    pub(super) fn malformed(&self, problem: &str) -> Error {
        Error::malformed(&self.folder, problem)
    }
}

#[derive(Debug)]
struct File(Blob);

impl HasLen for File {
    fn len(&self) -> usize {
        self.0.len()
    }
}

impl FileHandle for File {
    fn read_bytes(&self, range: Range<usize>) -> io::Result<OwnedBytes> {
        self.0.shared(range).map(OwnedBytes::new).map_err(io::Error::other)
    }
}

fn read_only() -> io::Error {
    io::ErrorKind::ReadOnlyFilesystem.into()
}

impl Directory for PartDirectory {
    fn get_file_handle(&self, path: &Path) -> Result<Arc<dyn FileHandle>, OpenReadError> {
        let blob = self.files.get(path).ok_or_else(|| OpenReadError::FileDoesNotExist(path.to_owned()))?;
        Ok(Arc::new(File(blob.clone())))
    }

    fn exists(&self, path: &Path) -> Result<bool, OpenReadError> {
        Ok(self.files.contains_key(path))
    }

    fn atomic_read(&self, path: &Path) -> Result<Vec<u8>, OpenReadError> {
        let bytes = self.open_read(path)?.read_bytes();
        Ok(bytes.map_err(|cause| OpenReadError::wrap_io_error(cause, path.to_owned()))?.to_vec())
    }

    fn delete(&self, path: &Path) -> Result<(), DeleteError> {
        Err(DeleteError::IoError { io_error: Arc::new(read_only()), filepath: path.to_owned() })
    }

    fn open_write(&self, path: &Path) -> Result<WritePtr, OpenWriteError> {
        Err(OpenWriteError::wrap_io_error(read_only(), path.to_owned()))
    }

    fn atomic_write(&self, _: &Path, _: &[u8]) -> io::Result<()> {
        Err(read_only())
    }

    fn sync_directory(&self) -> io::Result<()> {
        Ok(())
    }

    fn watch(&self, _: WatchCallback) -> tantivy::Result<WatchHandle> {
        Ok(WatchHandle::empty())
    }
}
