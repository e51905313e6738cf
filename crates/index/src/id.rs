//! Ids, which say what was indexed. They depend on neither the machine nor how the content is split into layers.

use sha2::{Digest as _, Sha256};
use snapdex_snapshot::{Digest, Manifest, Repository, View, name_key};

use crate::{Identity, Result};

/// The hexadecimal digits in an id.
const LENGTH: usize = 32;

#[derive(Default)]
struct Hasher(Sha256);

impl Hasher {
    /// Each piece goes in after its length, so that no two lists of pieces give the same bytes.
    fn add(&mut self, piece: impl AsRef<[u8]>) {
        self.0.update((piece.as_ref().len() as u64).to_le_bytes());
        self.0.update(piece);
    }

    fn finish(self) -> String {
        format!("{:.LENGTH$}", Digest(self.0.finalize().into()))
    }
}

/// The id of a repository whose layers are those of `view`.
pub(crate) fn of_shard(repository: &Repository, view: &View) -> Result<String> {
    let mut hasher = Hasher::default();
    hasher.add(name_key(&repository.name));
    hasher.add(repository.folder().unwrap_or_default());
    hasher.add(repository.commit.as_deref().unwrap_or_default());
    hasher.add(repository.options.to_string());
    if let Some(history) = &repository.history {
        hasher.add(history.commits.to_le_bytes());
        hasher.add([history.end as u8, history.has_lines.into()]);
    }
    if let Some(coverage) = &repository.coverage {
        hasher.add(&coverage.part);
    }
    for (path, id) in view.files_with_prefix(0, "")? {
        let Identity { text_digest, traits, language } = Identity::stored(view, id)?;
        hasher.add(path);
        hasher.add(text_digest);
        hasher.add(language);
        hasher.add([traits.is_test, traits.is_generated, traits.is_vendored].map(u8::from));
    }
    for (path, reason) in view.skipped(0)? {
        hasher.add(path);
        hasher.add(reason);
    }
    Ok(hasher.finish())
}

/// The id of a snapshot of these shards.
pub(crate) fn of_snapshot(manifest: &Manifest) -> String {
    let mut hasher = Hasher::default();
    hasher.add(manifest.extractor_version.to_le_bytes());
    hasher.add(manifest.model.as_ref().map(ToString::to_string).unwrap_or_default());
    for repository in &manifest.repositories {
        hasher.add(&repository.id);
        // A shard that is not linked yet lacks edges that the same repositories have in a whole snapshot.
        hasher.add([u8::from(repository.link.is_some())]);
    }
    hasher.finish()
}
