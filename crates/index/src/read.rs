//! Reading one file of a worktree.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};
use snapdex_model::{FileTraits, Name, TextForm};
use snapdex_snapshot::{Digest, FileId, View};
use snapdex_syntax::source::{Source, file_traits, is_secret_file, prepare};
use snapdex_syntax::{Language, detect};

use crate::Result;
use crate::walk::{SkipReason, WalkedFile};

/// A file that grows while it is read is followed this far.
const MAX_GROWTH: u64 = 1 << 20;

/// All that decides what a layer holds for a file, besides its path and the options.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// The SHA-256 of the stored text, so that neither line ends nor the encoding count.
    pub text_digest: [u8; 32],
    /// What it is for.
    pub traits: FileTraits,
    /// Empty if none was detected.
    pub language: Name,
}

impl Identity {
    /// The identity of a file in a view.
    pub fn stored(view: &View, id: FileId) -> Result<Self> {
        let file = view.file(id)?;
        Ok(Self { text_digest: view.text_digest(id)?.0, traits: file.traits, language: file.language.into() })
    }
}

/// A file as it was read.
pub(crate) struct ReadFile {
    pub source: Source,
    pub source_digest: Digest,
    pub language: Option<&'static Language>,
    pub identity: Identity,
}

/// Reads, decodes and masks a file.
pub(crate) fn read(root: &Path, file: &WalkedFile) -> Result<ReadFile, SkipReason> {
    let bytes = read_bytes(&root.join(&file.path), file.stamp.size).map_err(|_| SkipReason::Unreadable)?;
    if is_secret_file(&file.path, &bytes) {
        return Err(SkipReason::Secret);
    }
    let source_digest = Digest::of(&bytes);
    let source = prepare(&file.path, bytes).map_err(|_| SkipReason::Binary)?;
    let is_verbatim = source.encoding == "UTF-8" && source.form == TextForm::PLAIN && source.masked.count == 0;
    let text_digest = if is_verbatim { source_digest } else { Digest::of(source.text.as_bytes()) };
    // With the digest of the real bytes, guesses at a masked password could be tested.
    let source_digest = if source.masked.count > 0 { text_digest } else { source_digest };
    let marked = file.marks.language.as_ref().and_then(|name| Language::marked(name, &file.path, &source.text));
    let language = marked.or_else(|| detect(&file.path, &source.text));
    let identity = Identity {
        text_digest: text_digest.0,
        traits: file.marks.apply(file_traits(&file.path, &source)),
        language: language.map_or("", |language| language.name).into(),
    };
    Ok(ReadFile { source, source_digest, language, identity })
}

fn read_bytes(path: &Path, size: u64) -> io::Result<Vec<u8>> {
    // One spare byte lets the first read see the end.
    let mut bytes = Vec::with_capacity(size as usize + 1);
    File::open(path)?.take(size + MAX_GROWTH).read_to_end(&mut bytes)?;
    Ok(bytes)
}
