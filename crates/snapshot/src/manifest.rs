//! The manifest, which says what was indexed and pins every byte of the snapshot.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::fs;
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::coverage::CoverageEntry;
use crate::version::FORMAT_VERSION;
use crate::{Digest, Error, Provenance, Result};

/// The manifest's file name.
pub const MANIFEST: &str = "manifest.json";
/// The file name of the manifest's optional signature.
pub const SIGNATURE: &str = "manifest.json.sig";
/// The name of the file for `sha256sum -c`.
pub const SUMS: &str = "SHA256SUMS";

/// What a snapshot holds.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Manifest {
    /// The version of the layout.
    pub format_version: u64,
    /// Says what was indexed: the same input gives the same id.
    pub id: String,
    /// The version of the rules that turn text into symbols and edges.
    pub extractor_version: u32,
    /// One shard for each repository, by name.
    pub repositories: Vec<Repository>,
    /// The model that made the vectors, if there are any.
    pub model: Option<serde_json::Value>,
    /// The sums of the repositories' counts.
    pub counts: Counts,
    /// Every file but the manifest, its signature and SHA256SUMS, by path.
    pub files: Vec<FileEntry>,
}

/// One repository's shard.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Repository {
    /// The repository's name.
    pub name: String,
    /// Says what of this repository was indexed.
    pub id: String,
    /// The commit that was checked out, if any.
    pub commit: Option<String>,
    /// How its files stand to that commit. Format 1 does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub provenance: Option<Provenance>,
    /// The options that decide what the tables hold.
    pub options: serde_json::Value,
    /// The name of the base layer's folder under `layers/`.
    pub base: String,
    /// The layer that holds all changes since the base.
    pub delta: Option<String>,
    /// Its recent commits, if they were indexed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub history: Option<HistoryEntry>,
    /// What a run of its tests showed, if that was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coverage: Option<CoverageEntry>,
    /// The layer of the edges that lead to other repositories.
    pub link: Option<String>,
    /// What the layers hold together.
    pub counts: Counts,
    /// How the documents of its SCIP indexes fared, if it had any.
    pub scip: Option<ScipCounts>,
}

/// How many documents of the SCIP indexes were used.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ScipCounts {
    /// Those that were used.
    pub matched: usize,
    /// Those whose file has changed since.
    pub stale: usize,
    /// Those that are about no indexed file.
    pub unmatched: usize,
}

impl std::fmt::Display for ScipCounts {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "SCIP documents: {} matched, {} stale, {} unmatched", self.matched, self.stale, self.unmatched)
    }
}

/// What a repository's name is compared by. Hosts ignore letter case, so clones of one repository differ in it.
pub fn name_key(name: &str) -> String {
    name.to_lowercase()
}

impl Repository {
    /// Whether it has this name, in any letter case.
    pub fn is_named(&self, name: &str) -> bool {
        name_key(&self.name) == name_key(name)
    }

    /// Why the text that its delta hides must not leave the machine, if it must not.
    pub fn needs_new_base(&self) -> Option<&str> {
        self.provenance.as_ref()?.needs_new_base.as_deref()
    }

    /// The indexed folder's path in its checkout: empty, or ending in `/`. Format 1 says it only with a history.
    pub fn folder(&self) -> Option<&str> {
        let recorded = self.provenance.as_ref().map(|provenance| provenance.folder.as_str());
        recorded.or(self.history.as_ref().map(|history| history.folder.as_str()))
    }

    /// The names of its layers, from the bottom up.
    pub fn layers(&self) -> impl Iterator<Item = &str> {
        [Some(&self.base), self.delta.as_ref(), self.link.as_ref()].into_iter().flatten().map(String::as_str)
    }
}

/// A window of commits, from the repository's own along first parents.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct HistoryEntry {
    /// How many commits the window has.
    pub commits: u32,
    /// Why it has no more.
    pub end: HistoryEnd,
    /// The commit before the window, if there is one.
    pub boundary: Option<String>,
    /// The indexed folder's path in its checkout: empty, or ending in `/`.
    pub folder: String,
    /// Whether it says which lines changed. A partial clone can't.
    pub has_lines: bool,
    /// The digest of the `.mailmap` that was applied.
    pub mailmap: Digest,
    /// The names of its parts' folders under `history/`, the oldest commits first.
    pub parts: Vec<String>,
}

/// Why a history has no older commits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HistoryEnd {
    /// It reaches the first commit.
    Root,
    /// It has as many as were asked for.
    Window,
    /// The clone had no more.
    Shallow,
}

/// How much was indexed.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Counts {
    /// Text files.
    pub files: u64,
    /// Bytes of stored text.
    pub bytes: u64,
    /// Lines of stored text.
    pub lines: u64,
    /// Definitions.
    pub symbols: u64,
    /// Uses of names, calls among them.
    pub references: u64,
    /// Files and folders that were left out.
    pub skipped: u64,
    /// Files by language.
    pub languages: BTreeMap<String, u64>,
}

impl Counts {
    /// Adds another repository's counts.
    pub fn add(&mut self, other: &Self) {
        let sums = [
            (&mut self.files, other.files),
            (&mut self.bytes, other.bytes),
            (&mut self.lines, other.lines),
            (&mut self.symbols, other.symbols),
            (&mut self.references, other.references),
            (&mut self.skipped, other.skipped),
        ];
        for (sum, more) in sums {
            *sum = sum.saturating_add(more);
        }
        for (language, files) in &other.languages {
            let sum = self.languages.entry(language.clone()).or_default();
            *sum = sum.saturating_add(*files);
        }
    }
}

/// One file and its checksum.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FileEntry {
    /// Relative, with `/`.
    pub path: String,
    /// In bytes.
    pub size: u64,
    /// The digest of its bytes.
    pub sha256: Digest,
}

impl FileEntry {
    /// Succeeds if `found`, the size of the file at `path`, is the listed one.
    pub fn check_size(&self, found: u64, path: &Path) -> Result<()> {
        if found == self.size {
            return Ok(());
        }
        Err(Error::WrongSize { path: path.to_owned(), expected: self.size, found })
    }
}

impl Manifest {
    /// Reads the manifest of the snapshot in `folder`, and checks it against SHA256SUMS.
    pub fn read(folder: &Path) -> Result<Self> {
        Self::read_with_bytes(folder).map(|(manifest, _)| manifest)
    }

    /// As [`read`](Self::read), with the bytes that a signature covers.
    pub fn read_with_bytes(folder: &Path) -> Result<(Self, Vec<u8>)> {
        let (path, sums_path) = (folder.join(MANIFEST), folder.join(SUMS));
        let bytes = fs::read(&path).map_err(|cause| match Error::reading(&path)(cause) {
            Error::Missing(_) if !folder.join("layers").is_dir() => Error::NotASnapshot(folder.to_owned()),
            error => error,
        })?;
        let manifest = Self::parse(&bytes, folder)?;
        let sums = fs::read(&sums_path).map_err(Error::reading(&sums_path))?;
        if sums != manifest.sums(&bytes).as_bytes() {
            let problem = format!("it and {MANIFEST} disagree, so one of them was truncated or altered");
            return Err(Error::malformed(&sums_path, problem));
        }
        Ok((manifest, bytes))
    }

    /// Parses a manifest, and checks its version and that its paths stay inside a folder. `origin` is for errors.
    pub fn parse(bytes: &[u8], origin: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u64,
        }
        let path = origin.join(MANIFEST);
        let malformed = |cause: serde_json::Error| Error::malformed(&path, cause);
        match serde_json::from_slice::<Versioned>(bytes).map_err(malformed)?.format_version {
            0 => return Err(Error::malformed(&path, "there is no format version 0")),
            version if version > FORMAT_VERSION => {
                return Err(Error::NewerFormat { path: origin.to_owned(), version });
            }
            _ => {}
        }
        let manifest: Self = serde_json::from_slice(bytes).map_err(malformed)?;
        check_entries(&manifest.files, &path)?;
        if let Some(entry) = manifest.files.iter().find(|entry| !entry.path.contains('/')) {
            return Err(Error::malformed(&path, format!("{:?} belongs to no layer or model", entry.path)));
        }
        // Ids and layer names become folder names.
        let layers = manifest.repositories.iter().flat_map(Repository::layers);
        let histories = manifest.repositories.iter().flat_map(|repository| &repository.history);
        let layers = layers.chain(histories.flat_map(|history| &history.parts).map(String::as_str));
        let coverages = manifest.repositories.iter().flat_map(|repository| &repository.coverage);
        let layers = layers.chain(coverages.map(|coverage| coverage.part.as_str()));
        let is_hex = |name: &str| (8..=64).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_hexdigit());
        let odd = layers.chain([manifest.id.as_str()]).find(|name| !is_hex(name));
        match odd {
            Some(name) => Err(Error::malformed(&path, format!("{name:?} is not a hexadecimal id"))),
            None => Ok(manifest),
        }
    }

    /// The text of SHA256SUMS, given this manifest's own bytes.
    pub fn sums(&self, bytes: &[u8]) -> String {
        let mut sums = format!("{}  {MANIFEST}\n", Digest::of(bytes));
        for entry in &self.files {
            let _ = writeln!(sums, "{}  {}", entry.sha256, entry.path);
        }
        sums
    }

    /// The entry for the file at `path`.
    pub fn file(&self, path: &str) -> Option<&FileEntry> {
        self.files.binary_search_by(|entry| entry.path.as_str().cmp(path)).ok().map(|found| &self.files[found])
    }

    /// The bytes of all listed files.
    pub fn size(&self) -> u64 {
        self.files.iter().fold(0, |sum, entry| sum.saturating_add(entry.size))
    }
}

/// Checks that the paths are sorted, distinct, and mean the same place inside a folder on every platform.
pub(crate) fn check_entries(entries: &[FileEntry], listed_in: &Path) -> Result<()> {
    let is_plain = |name: &str| {
        !name.is_empty()
            && !name.ends_with('.')
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
    };
    if let Some(entry) = entries.iter().find(|entry| !entry.path.split('/').all(is_plain)) {
        return Err(Error::malformed(listed_in, format!("{:?} is not a plain relative path", entry.path)));
    }
    if !entries.is_sorted_by(|left, right| left.path < right.path) {
        return Err(Error::malformed(listed_in, "its files are repeated or out of order"));
    }
    Ok(())
}
