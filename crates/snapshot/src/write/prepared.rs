//! The work on a file that can be done on any thread, before the file takes its place in a layer.

use std::path::Path;

use snapdex_model::{FileTraits, ParseStatus, Symbol, TextForm};

use crate::{Digest, Error, Packed, Result, trigrams};

/// A frame ends at the first line end after this many bytes. Smaller frames read faster and compress worse.
const FRAME: usize = 32 * 1024;

/// What a layer records about a file besides its text.
#[derive(Debug, Clone)]
pub struct FileHeader {
    /// Relative to the repository, with `/`.
    pub path: String,
    /// Empty if none was detected.
    pub language: String,
    /// The encoding that the source was decoded from.
    pub encoding: String,
    /// Its byte order mark and line ends on disk.
    pub form: TextForm,
    /// Of the bytes on disk.
    pub source_digest: Digest,
    /// Of the stored text.
    pub text_digest: Digest,
    /// How much of its structure is known.
    pub status: ParseStatus,
    /// What it is for.
    pub traits: FileTraits,
}

/// A file's facts. The format keeps them, and leaves their meaning to the extractor.
#[derive(Debug, Default)]
pub struct PackedFacts {
    /// What other files can see.
    pub outline: Packed,
    /// The rest.
    pub body: Packed,
}

/// A file, compressed and ready for [`LayerWriter::add_file`](crate::LayerWriter::add_file).
#[derive(Debug)]
pub struct PreparedFile {
    /// What is recorded about it.
    pub header: FileHeader,
    /// Its definitions.
    pub symbols: Vec<Symbol>,
    /// Its facts.
    pub facts: PackedFacts,
    pub(super) size: u32,
    pub(super) lines: u32,
    pub(super) frames: Vec<Frame>,
}

#[derive(Debug)]
pub(super) struct Frame {
    pub(super) offset: u32,
    pub(super) line: u32,
    pub(super) packed: Packed,
    pub(super) trigrams: Vec<u32>,
}

impl PreparedFile {
    /// Compresses `text` and lists its trigrams.
    pub fn new(header: FileHeader, text: &str, symbols: Vec<Symbol>, facts: PackedFacts) -> Result<Self> {
        let (text, size) = (text.as_bytes(), super::row(text.len(), "bytes in one file")?);
        let (mut frames, mut offset, mut line) = (Vec::new(), 0, 1);
        while offset < text.len() {
            let least = text.len().min(offset + FRAME);
            let end = memchr::memchr(b'\n', &text[least..]).map_or(text.len(), |newline| least + newline + 1);
            let packed = Packed::new(&text[offset..end]).map_err(Error::io("compress", Path::new(&header.path)))?;
            frames.push(Frame {
                offset: offset as u32,
                line,
                packed,
                trigrams: trigrams::distinct(&text[offset..end]),
            });
            line += memchr::memchr_iter(b'\n', &text[offset..end]).count() as u32;
            offset = end;
        }
        let lines = line - u32::from(text.last().is_none_or(|&last| last == b'\n'));
        Ok(Self { header, symbols, facts, size, lines, frames })
    }
}
