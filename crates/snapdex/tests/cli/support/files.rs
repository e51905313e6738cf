//! Looking at folders and copying them.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

/// The sorted paths of the files under `folder`, relative to it.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.file_type().unwrap().is_dir() {
            files.extend(files_under(&entry.path()).iter().map(|below| name.join(below)));
        } else {
            files.push(name);
        }
    }
    files.sort();
    files
}

/// Each file under `folder` with its bytes.
pub fn contents(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    files_under(folder).into_iter().map(|path| (path.clone(), fs::read(folder.join(path)).unwrap())).collect()
}

/// The manifest of the snapshot in this folder.
pub fn manifest(snapshot: impl AsRef<Path>) -> Value {
    serde_json::from_slice(&fs::read(snapshot.as_ref().join("manifest.json")).unwrap()).unwrap()
}

pub fn copy_folder(from: &Path, to: &Path) {
    for (path, bytes) in contents(from) {
        fs::create_dir_all(to.join(&path).parent().unwrap()).unwrap();
        fs::write(to.join(path), bytes).unwrap();
    }
}
