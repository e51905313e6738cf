//! Files in Git LFS. No filter runs here, so git takes one that was only touched for modified.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::{Error, Side, Subtree};

/// The specification's bound on a pointer.
pub(crate) const MAX_LFS_POINTER: u64 = 1024;

/// The SHA-256, in hexadecimal, of the file that a pointer of Git LFS stands for.
pub fn lfs_digest(pointer: &[u8]) -> Option<&str> {
    let digest = field(pointer, "oid sha256:")?;
    (digest.len() == 64 && digest.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(digest)
}

fn field<'a>(pointer: &'a [u8], start: &str) -> Option<&'a str> {
    let text = str::from_utf8(pointer.strip_prefix(b"version https://git-lfs.github.com/spec/")?).ok()?;
    text.lines().find_map(|line| line.strip_prefix(start))
}

impl Subtree {
    /// Those of `paths` at which `side` has a pointer to the very bytes that are on disk.
    pub(crate) fn unchanged_large_files(&self, side: &Side, paths: Vec<String>) -> Result<HashSet<String>, Error> {
        let uses_lfs = self.repository.filters()?.iter().any(|key| key.starts_with("filter.lfs."));
        let Some(version) = side.revision().filter(|_| uses_lfs) else { return Ok(HashSet::new()) };
        let names = Vec::from_iter(paths.iter().map(|path| format!("{version}:{}{path}", self.prefix)));
        let (folder, mut unchanged) = (self.repository.root().join(&self.prefix), HashSet::new());
        self.repository.read_blobs(&names, MAX_LFS_POINTER, |at, pointer| {
            if pointer.is_some_and(|pointer| stands_for(&pointer, &folder.join(&paths[at]))) {
                unchanged.insert(paths[at].clone());
            }
        })?;
        Ok(unchanged)
    }
}

fn stands_for(pointer: &[u8], file: &Path) -> bool {
    let size = field(pointer, "size ").and_then(|size| size.parse().ok());
    file.symlink_metadata().is_ok_and(|metadata| metadata.is_file() && Some(metadata.len()) == size)
        && sha256(file).is_ok_and(|found| lfs_digest(pointer) == Some(&found))
}

fn sha256(file: &Path) -> io::Result<String> {
    let (mut file, mut hasher) = (BufReader::with_capacity(1 << 16, File::open(file)?), Sha256::new());
    while !file.fill_buf()?.is_empty() {
        hasher.update(file.buffer());
        file.consume(file.buffer().len());
    }
    Ok(hex::encode(hasher.finalize()))
}
