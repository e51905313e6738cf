//! The work on a file that can be done on any thread, before the file takes its place in a layer.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use snapdex_model::{FileTraits, ParseStatus, Symbol};

use crate::{Digest, Error, Packed, Result};

/// A frame ends at the first line end after this many bytes. Smaller frames read faster and compress worse.
const FRAME: usize = 16 * 1024;

/// What a layer records about a file besides its text.
#[derive(Debug, Clone)]
pub struct FileHeader {
    /// Relative to the repository, with `/`.
    pub path: String,
    /// Empty if none was detected.
    pub language: String,
    /// The encoding that the source was decoded from.
    pub encoding: String,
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
    pub facts: Arc<PackedFacts>,
    pub(super) size: u32,
    pub(super) lines: u32,
    pub(super) frames: Vec<Frame>,
    pub(super) trigrams: Vec<u32>,
}

#[derive(Debug)]
pub(super) struct Frame {
    pub(super) offset: u32,
    pub(super) line: u32,
    pub(super) packed: Packed,
}

impl PreparedFile {
    /// Compresses `text` and lists its trigrams.
    pub fn new(header: FileHeader, text: &str, symbols: Vec<Symbol>, facts: Arc<PackedFacts>) -> Result<Self> {
        let (text, size) = (text.as_bytes(), super::row(text.len(), "bytes in one file")?);
        let (mut frames, mut offset, mut line) = (Vec::new(), 0, 1);
        while offset < text.len() {
            let least = text.len().min(offset + FRAME);
            let end = memchr::memchr(b'\n', &text[least..]).map_or(text.len(), |newline| least + newline + 1);
            let packed = Packed::new(&text[offset..end]).map_err(Error::io("compress", Path::new(&header.path)))?;
            frames.push(Frame { offset: offset as u32, line, packed });
            line += memchr::memchr_iter(b'\n', &text[offset..end]).count() as u32;
            offset = end;
        }
        let lines = line - u32::from(text.last().is_none_or(|&last| last == b'\n'));
        Ok(Self { header, symbols, facts, size, lines, frames, trigrams: distinct_trigrams(text) })
    }
}

fn distinct_trigrams(text: &[u8]) -> Vec<u32> {
    const WORDS: usize = (1 << 24) / 64;
    const CHUNK: usize = 4096;
    thread_local! {
        /// A bit for each trigram; all clear between files.
        static SEEN: RefCell<Vec<u64>> = RefCell::new(vec![0; WORDS]);
    }
    let [first, second, rest @ ..] = text else { return Vec::new() };
    SEEN.with_borrow_mut(|seen| {
        let seen = &mut seen[..WORDS];
        let (mut distinct, mut window) = (Vec::new(), crate::trigram([0, *first, *second]));
        let mut fresh = [0; CHUNK];
        for chunk in rest.chunks(CHUNK) {
            // Whether a trigram is new can't be predicted, so every one is written and only new ones are kept.
            let mut count = 0;
            for byte in chunk {
                window = (window << 8 | u32::from(byte.to_ascii_lowercase())) & 0xff_ffff;
                let (word, bit) = (&mut seen[window as usize / 64], 1 << (window % 64));
                fresh[count % CHUNK] = window;
                count += usize::from(*word & bit == 0);
                *word |= bit;
            }
            distinct.extend_from_slice(&fresh[..count]);
        }
        distinct.iter().for_each(|&trigram| seen[trigram as usize / 64] = 0);
        distinct
    })
}
