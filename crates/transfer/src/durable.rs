//! File operations that survive a kill or a power cut.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Error;
use crate::error::Doing;

/// What the name of a file starts with while it is being written or removed.
pub(crate) const TEMPORARY_PREFIX: &str = ".tmp-";

/// Replaces a file, so that a reader sees all of the old content or all of the new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace_file(path, |file| file.write_all(bytes).doing("write", path))
}

/// As [`write_atomically`], with what `fill` writes.
pub(crate) fn replace_file(path: &Path, fill: impl FnOnce(&mut File) -> Result<(), Error>) -> Result<(), Error> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    create_folder(folder)?;
    let mut builder = tempfile::Builder::new();
    // The usual permissions, since a store may be written by one user and served by another.
    let mut file =
        builder.prefix(TEMPORARY_PREFIX).make_in(folder, |path| File::create_new(path)).doing("write in", folder)?;
    fill(file.as_file_mut())?;
    file.as_file().sync_all().doing("write", path)?;
    file.persist(path).map_err(|error| error.error).doing("replace", path)?;
    sync_folder(folder)
}

pub(crate) fn create_folder(folder: &Path) -> Result<(), Error> {
    fs::create_dir_all(folder).doing("create", folder)
}

/// The paths in a folder, sorted. A folder that does not exist has none.
pub(crate) fn children(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.doing("read", folder)?,
    };
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>().doing("read", folder)?;
    paths.sort();
    Ok(paths)
}

/// Calls `visit` for `root` and for everything below it, following no link.
pub(crate) fn visit_tree(
    root: &Path,
    mut visit: impl FnMut(&Path, &fs::Metadata) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut pending = vec![root.to_owned()];
    while let Some(path) = pending.pop() {
        let metadata = path.symlink_metadata().doing("read", &path)?;
        visit(&path, &metadata)?;
        if metadata.is_dir() {
            pending.extend(children(&path)?);
        }
    }
    Ok(())
}

pub(crate) fn sync_tree(root: &Path) -> Result<(), Error> {
    visit_tree(root, |path, metadata| {
        // Windows syncs only through a handle that can write. A read-only file is shared, and was synced before.
        if metadata.is_dir() {
            sync_folder(path)
        } else if cfg!(windows) && metadata.permissions().readonly() {
            Ok(())
        } else {
            File::options()
                .read(true)
                .write(cfg!(windows))
                .open(path)
                .and_then(|file| file.sync_all())
                .doing("write", path)
        }
    })
}

/// Windows and some network file systems cannot sync a folder.
pub(crate) fn sync_folder(folder: &Path) -> Result<(), Error> {
    if cfg!(windows) {
        return Ok(());
    }
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        Err(error) if matches!(error.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported) => Ok(()),
        result => result.doing("write", folder),
    }
}

/// Moves the folder `new` to `target`. A folder that was there ends up at `new`.
///
/// Where the system cannot swap two folders, the old one waits at `aside` between the two renames.
pub(crate) fn swap_in(new: &Path, target: &Path, aside: &Path) -> Result<(), Error> {
    if !target.exists() {
        fs::rename(new, target).doing("create", target)?;
    } else if exchange(new, target).is_err() {
        swap_in_steps(new, target, aside).doing("replace", target)?;
    }
    target.parent().map_or(Ok(()), sync_folder)
}

pub(crate) fn swap_in_steps(new: &Path, target: &Path, aside: &Path) -> io::Result<()> {
    fs::rename(target, aside)?;
    match fs::rename(new, target) {
        Ok(()) => fs::rename(aside, new),
        Err(error) => fs::rename(aside, target).and(Err(error)),
    }
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(left: &Path, right: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, left, CWD, right, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Opens a file that exists only to be locked. The system lifts a lock when its process ends.
pub(crate) fn open_lock(path: &Path) -> Result<File, Error> {
    File::options().read(true).write(true).create(true).truncate(false).open(path).doing("create", path)
}

/// Locks a file for this process alone, and calls `on_wait` first if another holds it.
pub(crate) fn lock_exclusively(path: &Path, on_wait: impl FnOnce()) -> Result<File, Error> {
    let file = open_lock(path)?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => {
            on_wait();
            file.lock().doing("lock", path)?;
        }
        Err(TryLockError::Error(cause)) => return Err(cause).doing("lock", path),
    }
    Ok(file)
}

/// Whether a running process holds a lock on this file.
pub(crate) fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
}
