//! A file's true bytes, which a snapshot does not store.

use snapdex_snapshot::{Digest, FileId};
use snapdex_syntax::source::{Source, prepare};

use crate::{Context, Result};

/// A stored byte takes at most two on disk, and a line end four.
const MOST_BYTES_PER_STORED_BYTE: u64 = 4;

pub(super) struct OnDisk {
    pub bytes: Vec<u8>,
    /// Its text is that in the view.
    pub source: Source,
}

/// The worktree's bytes, or with no worktree those that the stored text and the digest prove. `None` if the worktree
/// has another text, or if masking or decoding lost something.
pub(super) fn read(context: &Context, id: FileId) -> Result<Option<OnDisk>> {
    let (file, text) = (context.view.file(id)?, context.view.text(id)?);
    let bytes = match context.folders.get(&file.repository) {
        Some(root) => root.canonicalize().ok().and_then(|root| {
            let path = root.join(file.path).canonicalize().ok().filter(|path| path.starts_with(&root))?;
            let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
            let is_plausible = metadata.len() <= (u64::from(file.size) + 1) * MOST_BYTES_PER_STORED_BYTE;
            is_plausible.then(|| std::fs::read(path).ok())?
        }),
        None => {
            let (digest, crlf) = (context.view.source_digest(id)?, text.replace('\n', "\r\n"));
            let guesses = [text.clone(), format!("\u{feff}{text}"), format!("\u{feff}{crlf}"), crlf];
            guesses.into_iter().map(String::into_bytes).find(|bytes| Digest::of(bytes) == digest)
        }
    };
    let with_source = |bytes: Vec<u8>| Some(OnDisk { source: prepare(bytes.clone()).ok()?, bytes });
    Ok(bytes.and_then(with_source).filter(|on_disk| on_disk.source.text == text))
}
