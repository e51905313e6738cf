//! What a registry holds, and under which names.
//!
//! ```text
//! objects/<sha256 of a file>.<n>.zst              the file's n-th piece
//! repositories/<name>/commits/<commit>.json       pointers
//! repositories/<name>/latest.json
//! tags/<tag>.json
//! locks/                                          what is being published or pruned
//! ```

use std::fmt;

use object_store::path::Path as Key;
use serde::{Deserialize, Serialize};
use snapdex_snapshot::{Digest, FileEntry, MANIFEST, Manifest, name_key};

pub(super) const VERSION: u64 = 1;
pub(super) const OBJECTS: &str = "objects";
pub(super) const REPOSITORIES: &str = "repositories";
pub(super) const COMMITS: &str = "commits";
pub(super) const TAGS: &str = "tags";
pub(super) const LOCKS: &str = "locks";
/// The bytes of a file that one object holds. Small enough for one request, and to lose to a cut connection.
pub(super) const PIECE: u64 = 4 << 20;

/// A name under which a snapshot is published.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Reference {
    /// A repository's snapshot at a commit.
    Commit {
        /// The repository's name.
        repository: String,
        /// The commit's whole id.
        commit: String,
    },
    /// The snapshot of this repository that was published last.
    Latest(String),
    /// A name that the publisher chose.
    Tag(String),
}

impl Reference {
    /// The names of a snapshot of one repository, in the order in which they are written. Others need a tag.
    pub fn all_of(manifest: &Manifest) -> Option<Vec<Self>> {
        let [only] = manifest.repositories.as_slice() else { return None };
        let at_commit = only.commit.clone().map(|commit| Self::Commit { repository: only.name.clone(), commit });
        Some(at_commit.into_iter().chain([Self::Latest(only.name.clone())]).collect())
    }

    /// Whether the manifest itself says what this name says. It knows nothing of tags.
    pub(super) fn describes(&self, manifest: &Manifest) -> bool {
        let is_this = |name: &Self| name.key() == self.key();
        matches!(self, Self::Tag(_)) || Self::all_of(manifest).is_some_and(|names| names.iter().any(is_this))
    }

    pub(super) fn repository(&self) -> Option<&str> {
        match self {
            Self::Commit { repository, .. } | Self::Latest(repository) => Some(repository),
            Self::Tag(_) => None,
        }
    }

    /// Where its pointer is written.
    pub(super) fn key(&self) -> Key {
        self.key_in(&self.repository().map(folder_of).unwrap_or_default())
    }

    /// Where its pointer is, if its repository's are in `folder`.
    pub(super) fn key_in(&self, folder: &str) -> Key {
        Key::from(match self {
            Self::Commit { commit, .. } => format!("{REPOSITORIES}/{folder}/{COMMITS}/{}.json", segment(commit)),
            Self::Latest(_) => format!("{REPOSITORIES}/{folder}/latest.json"),
            Self::Tag(tag) => format!("{TAGS}/{}.json", segment(tag)),
        })
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Commit { repository, commit } => write!(out, "{repository} at {commit}"),
            Self::Latest(repository) => write!(out, "{repository}"),
            Self::Tag(tag) => write!(out, "the tag {tag}"),
        }
    }
}

/// The folder of a repository's pointers.
pub(super) fn folder_of(repository: &str) -> String {
    segment(&name_key(repository))
}

/// A name that needs no escaping in any file system or URL. If it had to change, a digest keeps it distinct.
pub(super) fn segment(name: &str) -> String {
    let slug = slug(name);
    if slug == name && !name.is_empty() { slug } else { format!("{slug}_{:.16}", Digest::of(name.as_bytes())) }
}

pub(super) fn slug(name: &str) -> String {
    let plain = |character: char| if character.is_ascii_alphanumeric() { character.to_ascii_lowercase() } else { '-' };
    name.chars().take(64).map(plain).collect()
}

/// Leads from a name to a manifest. It holds the signature, so that the two change together.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Pointer {
    pub registry_version: u64,
    pub manifest_sha256: Digest,
    pub manifest_size: u64,
    pub signature: Option<String>,
    /// Milliseconds since 1970.
    pub published: u64,
}

impl Pointer {
    pub fn manifest(&self) -> FileEntry {
        FileEntry { path: MANIFEST.to_owned(), size: self.manifest_size, sha256: self.manifest_sha256 }
    }
}

/// The bytes of a file that one object holds.
#[derive(Debug, Clone, Copy)]
pub(super) struct Piece<'a> {
    pub file: &'a FileEntry,
    pub start: u64,
}

impl<'a> Piece<'a> {
    /// The pieces of `file` from the one that starts at `start`.
    pub fn from(file: &'a FileEntry, start: u64) -> impl Iterator<Item = Self> {
        (start..file.size).step_by(PIECE as usize).map(move |start| Self { file, start })
    }

    pub fn size(&self) -> u64 {
        PIECE.min(self.file.size - self.start)
    }

    pub fn key(&self) -> Key {
        Key::from(format!("{OBJECTS}/{}.{}.zst", self.file.sha256, self.start / PIECE))
    }
}

/// The digest of the file that an object is a piece of, or `None` if the name is not one of ours.
pub(super) fn file_of(object: &Key) -> Option<Digest> {
    let (digest, number) = object.filename()?.strip_suffix(".zst")?.split_once('.')?;
    number.parse::<u64>().ok().and(Digest::try_from(digest.to_owned()).ok())
}

/// The first of the files with each content.
pub(super) fn distinct<'a>(files: impl IntoIterator<Item = &'a FileEntry>) -> Vec<&'a FileEntry> {
    let mut seen = std::collections::HashSet::new();
    files.into_iter().filter(|file| seen.insert(file.sha256)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_distinct_and_in_their_folder() {
        let names = ["shop", "Shop", "acme/shop", "acme-shop", "..", "", "é", &"x".repeat(300)];
        let segments: std::collections::HashSet<_> = names.into_iter().map(segment).collect();
        assert_eq!(segments.len(), names.len());
        let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-_".contains(&byte);
        assert!(segments.iter().all(|name| (1..100).contains(&name.len()) && name.bytes().all(is_plain)));
        assert_eq!(Reference::Latest("Shop".into()).key().as_ref(), "repositories/shop/latest.json");
    }
}
