//! Files and their text.

use std::ops::{Range, RangeInclusive};

use snapdex_model::{FileTraits, LineEnds, ParseStatus, Span, TextForm};

use super::{FileId, RepositoryId, View};
use crate::layer::flags::unpack_traits;
use crate::{Counts, Digest, Layer, Result};

/// A text file.
#[derive(Debug, Clone, Copy)]
pub struct StoredFile<'a> {
    /// Its id in the view.
    pub id: FileId,
    /// Its repository.
    pub repository: RepositoryId,
    /// Relative to the repository, with `/`.
    pub path: &'a str,
    /// Empty if none was detected.
    pub language: &'a str,
    /// The bytes of its stored text.
    pub size: u32,
    /// Its number of lines.
    pub lines: u32,
    /// How much of its structure is known. It is `Failed` also if the file was parsed, and its resolution failed.
    pub status: ParseStatus,
    /// What it is for.
    pub traits: FileTraits,
}

impl View {
    /// The file with this id.
    pub fn file(&self, id: FileId) -> Result<StoredFile<'_>> {
        let place = self.layer(id.layer)?;
        let files = &place.layer.files;
        Ok(StoredFile {
            id,
            repository: place.repository,
            path: files.path.get(id.row)?,
            language: files.language.get(id.row)?,
            size: files.size.get(id.row)?,
            lines: files.lines.get(id.row)?,
            status: if self.has_failed_edges(id)? { ParseStatus::Failed } else { self.parse_status(id)? },
            traits: unpack_traits(files.traits.get(id.row)?),
        })
    }

    /// How a file's parse went, whatever became of its resolution.
    pub fn parse_status(&self, id: FileId) -> Result<ParseStatus> {
        let column = &self.layer(id.layer)?.layer.files.status;
        ParseStatus::from_code(column.get(id.row)?).ok_or_else(|| column.malformed("a parse status is unknown"))
    }

    /// A file's path alone.
    pub fn path(&self, id: FileId) -> Result<&str> {
        self.layer(id.layer)?.layer.files.path.get(id.row)
    }

    /// A file's traits alone.
    pub fn traits(&self, id: FileId) -> Result<FileTraits> {
        self.layer(id.layer)?.layer.files.traits.get(id.row).map(unpack_traits)
    }

    /// The encoding that a file was decoded from.
    pub fn encoding(&self, id: FileId) -> Result<&str> {
        self.layer(id.layer)?.layer.files.encoding.get(id.row)
    }

    /// A file's byte order mark and line ends when it was read. Format 1 does not record them.
    pub fn form(&self, id: FileId) -> Result<Option<TextForm>> {
        let files = &self.layer(id.layer)?.layer.files;
        let (Some(marks), Some(ends)) = (&files.byte_order_mark, &files.line_ends) else { return Ok(None) };
        let line_ends =
            LineEnds::from_code(ends.get(id.row)?).ok_or_else(|| ends.malformed("a line end is unknown"))?;
        Ok(Some(TextForm { has_byte_order_mark: marks.get(id.row)? != 0, line_ends }))
    }

    /// The digest of a file's bytes on disk.
    pub fn source_digest(&self, id: FileId) -> Result<Digest> {
        self.layer(id.layer)?.layer.files.source_digest.get(id.row)
    }

    /// The digest of a file's stored text.
    pub fn text_digest(&self, id: FileId) -> Result<Digest> {
        self.layer(id.layer)?.layer.files.text_digest.get(id.row)
    }

    /// The file at exactly `path`.
    pub fn file_at(&self, repository: RepositoryId, path: &str) -> Result<Option<FileId>> {
        for place in self.layers_of(repository).rev() {
            if let Some(row) = place.layer.files.path.find(path)? {
                return Ok(place.shows_file(row)?.then_some(FileId { layer: place.index, row }));
            }
        }
        Ok(None)
    }

    /// The files whose paths start with `prefix`, with those paths and in their order.
    pub fn files_with_prefix(&self, repository: RepositoryId, prefix: &str) -> Result<Vec<(&str, FileId)>> {
        let mut files = Vec::new();
        for place in self.layers_of(repository) {
            let paths = &place.layer.files.path;
            for row in paths.with_prefix(prefix)? {
                if place.shows_file(row)? {
                    files.push((paths.get(row)?, FileId { layer: place.index, row }));
                }
            }
        }
        files.sort_by_key(|&(path, _)| path);
        Ok(files)
    }

    /// What was left out of a repository, as paths and reasons, by path.
    pub fn skipped(&self, repository: RepositoryId) -> Result<Vec<(&str, &str)>> {
        let mut skipped = Vec::new();
        for place in self.layers_of(repository) {
            let table = &place.layer.skipped;
            for row in 0..table.rows {
                let path = table.path.get(row)?;
                if !place.hides_content(path)? {
                    skipped.push((path, table.reason.get(row)?));
                }
            }
        }
        skipped.sort();
        Ok(skipped)
    }

    /// A file's whole text.
    pub fn text(&self, id: FileId) -> Result<String> {
        let (layer, frames) = self.frames(id)?;
        layer.content.text(frames)
    }

    /// The text of `span`, as far as the file has it.
    pub fn span_text(&self, id: FileId, span: Span) -> Result<String> {
        let (layer, frames) = self.frames(id)?;
        layer.content.span(frames, span)
    }

    /// The text of `lines` with their line ends, as far as the file has them.
    pub fn lines(&self, id: FileId, lines: RangeInclusive<u32>) -> Result<String> {
        let (layer, frames) = self.frames(id)?;
        Ok(layer.content.lines(frames, lines)?.1)
    }

    /// One line without its line end, and the offset at which it starts.
    pub fn line(&self, id: FileId, line: u32) -> Result<(u32, String)> {
        let (layer, frames) = self.frames(id)?;
        let (offset, mut text) = layer.content.lines(frames, line..=line)?;
        text.truncate(text.trim_end_matches('\n').len());
        Ok((offset, text))
    }

    /// The number of the line that holds the byte at `offset`.
    pub fn line_at(&self, id: FileId, offset: u32) -> Result<u32> {
        let (layer, frames) = self.frames(id)?;
        layer.content.line_at(frames, offset)
    }

    /// Counts what a repository's layers show. This reads a row for every file.
    pub fn count(&self, repository: RepositoryId) -> Result<Counts> {
        let mut counts = Counts { skipped: self.skipped(repository)?.len() as u64, ..Counts::default() };
        let mut languages = std::collections::BTreeMap::<&str, u64>::new();
        for place in self.layers_of(repository) {
            let layer = &place.layer;
            for row in 0..layer.files.rows {
                if place.shows_file(row)? {
                    counts.files += 1;
                    counts.bytes += u64::from(layer.files.size.get(row)?);
                    counts.lines += u64::from(layer.files.lines.get(row)?);
                    counts.symbols += layer.symbols_of(row)?.len() as u64;
                    *languages.entry(layer.files.language.get(row)?).or_default() += 1;
                }
            }
            for row in 0..layer.edge_files.rows {
                if place.shows_edges(row)? {
                    counts.references += layer.references_of(row)?.len() as u64;
                }
            }
        }
        languages.remove("");
        counts.languages = languages.into_iter().map(|(language, files)| (language.to_owned(), files)).collect();
        Ok(counts)
    }

    fn frames(&self, id: FileId) -> Result<(&Layer, Range<u32>)> {
        let layer = &self.layer(id.layer)?.layer;
        Ok((layer, layer.files.frames_end.range_ending_at(id.row)?))
    }
}
