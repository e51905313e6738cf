//! Lists the tracked files, from git's index (see `gitformat-index(5)`).

use crate::{Error, Repository, read_if_present};

/// The times, ids, mode and size that start an entry.
const STAT_BYTES: usize = 40;
const EXTENDED_FLAG: u16 = 0x4000;

/// The paths in git's index, relative to the checkout's top folder. A submodule is one path.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct TrackedFiles {
    sorted: Vec<String>,
}

impl TrackedFiles {
    /// Whether this file or submodule is tracked.
    pub fn contains(&self, path: &str) -> bool {
        self.sorted.binary_search_by(|tracked| tracked.as_str().cmp(path)).is_ok()
    }

    /// Whether anything below this folder is tracked.
    pub fn has_any_in(&self, folder: &str) -> bool {
        let prefix = format!("{folder}/");
        let first = self.sorted.partition_point(|tracked| *tracked < prefix);
        self.sorted.get(first).is_some_and(|tracked| tracked.starts_with(&prefix))
    }
}

impl Repository {
    /// The tracked files. Only a split index, or one of an unknown version, needs the `git` program.
    pub fn tracked_files(&self) -> Result<TrackedFiles, Error> {
        let Some(index) = read_if_present(&self.git_dir().join("index"))? else { return Ok(TrackedFiles::default()) };
        let mut sorted = match parse_index(&index, if self.uses_sha256() { 32 } else { 20 }) {
            Some(paths) => paths,
            None => self.run("ls-files", ["-z"])?.split(|&byte| byte == 0).filter_map(path_text).collect(),
        };
        sorted.sort_unstable();
        sorted.dedup();
        Ok(TrackedFiles { sorted })
    }
}

fn path_text(path: &[u8]) -> Option<String> {
    (!path.is_empty()).then(|| String::from_utf8_lossy(path).into_owned())
}

fn parse_index(index: &[u8], id_bytes: usize) -> Option<Vec<String>> {
    let mut rest = index.strip_prefix(b"DIRC")?;
    let version = Some(u32::from_be_bytes(take(&mut rest)?)).filter(|version| (2..=4).contains(version))?;
    let count = u32::from_be_bytes(take(&mut rest)?);
    let (mut paths, mut path) = (Vec::new(), Vec::new());
    for _ in 0..count {
        let entry_start = rest.len();
        rest = rest.get(STAT_BYTES + id_bytes..)?;
        if u16::from_be_bytes(take(&mut rest)?) & EXTENDED_FLAG != 0 {
            take::<2>(&mut rest)?;
        }
        // Version 4 stores how much of the previous path to drop, and has no padding.
        let kept = if version == 4 { path.len().checked_sub(varint(&mut rest)?)? } else { 0 };
        let length = rest.iter().position(|&byte| byte == 0)?;
        path.truncate(kept);
        path.extend_from_slice(&rest[..length]);
        let padding = if version == 4 { 1 } else { 8 - (entry_start - rest.len() + length) % 8 };
        rest = rest.get(length + padding..)?;
        paths.extend(path_text(&path));
    }
    (!is_split(rest.get(..rest.len().checked_sub(id_bytes)?)?)?).then_some(paths)
}

/// Whether the extensions say that most entries are in another file.
fn is_split(mut extensions: &[u8]) -> Option<bool> {
    while !extensions.is_empty() {
        if take(&mut extensions)? == *b"link" {
            return Some(true);
        }
        let size = u32::from_be_bytes(take(&mut extensions)?);
        extensions = extensions.get(size as usize..)?;
    }
    Some(false)
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (taken, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*taken)
}

fn varint(bytes: &mut &[u8]) -> Option<usize> {
    let mut value = 0_usize;
    loop {
        let [byte] = take(bytes)?;
        value |= usize::from(byte & 0x7f);
        if byte & 0x80 == 0 {
            return Some(value);
        }
        value = value.checked_add(1)?.checked_mul(0x80)?;
    }
}
