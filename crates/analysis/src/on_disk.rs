//! A file's true bytes, which a snapshot does not store.

use std::path::Path;

use snapdex_model::TextForm;
use snapdex_snapshot::{Digest, FileId, StoredFile};
use snapdex_syntax::source::{Source, prepare, restore};

use crate::{Codebase, Result};

/// A stored byte takes at most two on disk, and a line end four.
const MOST_BYTES_PER_STORED_BYTE: u64 = 4;

/// A file as it is saved.
pub struct OnDisk {
    /// Undecoded and unmasked.
    pub bytes: Vec<u8>,
    /// Its text is that in the view.
    pub source: Source,
}

/// The worktree's bytes, or where there are none, those that the stored text and its recorded form give. `None` if
/// the worktree has another text, or if masking or decoding lost something.
pub fn read(codebase: &Codebase, id: FileId) -> Result<Option<OnDisk>> {
    let (view, file) = (&codebase.view, codebase.view.file(id)?);
    let bytes = match codebase.folders.get(&file.repository) {
        Some(root) => bytes_in(root, &file),
        None if file.traits.has_masked_secrets => None,
        None => {
            let (form, digest) = (view.form(id)?.unwrap_or(TextForm::PLAIN), view.source_digest(id)?);
            restore(&view.text(id)?, view.encoding(id)?, form).filter(|bytes| Digest::of(bytes) == digest)
        }
    };
    let with_source = |bytes: Vec<u8>| Some(OnDisk { source: prepare(file.path, bytes.clone()).ok()?, bytes });
    let stored = view.text_digest(id)?;
    Ok(bytes.and_then(with_source).filter(|on_disk| Digest::of(on_disk.source.text.as_bytes()) == stored))
}

/// The SHA-256 of the file whose text the view has. Other line ends are no change to the index, so the worktree's
/// bytes may not be those that were indexed.
pub fn digest(codebase: &Codebase, id: FileId) -> Result<Digest> {
    let (file, indexed) = (codebase.view.file(id)?, codebase.view.source_digest(id)?);
    let saved = codebase.folders.get(&file.repository).and_then(|root| bytes_in(root, &file));
    Ok(match saved.map(|bytes| Digest::of(&bytes)) {
        Some(digest) if digest != indexed && read(codebase, id)?.is_some() => digest,
        _ => indexed,
    })
}

fn bytes_in(root: &Path, file: &StoredFile) -> Option<Vec<u8>> {
    let root = root.canonicalize().ok()?;
    let path = root.join(file.path).canonicalize().ok().filter(|path| path.starts_with(&root))?;
    let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
    let is_plausible = metadata.len() <= (u64::from(file.size) + 1) * MOST_BYTES_PER_STORED_BYTE;
    is_plausible.then(|| std::fs::read(path).ok())?
}
