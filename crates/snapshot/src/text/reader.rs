//! Reading the text index.

use std::ops::Range;
use std::sync::Arc;

use tantivy::fieldnorm::FieldNormReader;
use tantivy::schema::IndexRecordOption;
use tantivy::{Index, InvertedIndexReader, SegmentReader, TantivyError};

use super::directory::PartDirectory;
use super::{Field, Passages};
use crate::{Layer, Result};

/// One layer's text index. Masks are not applied.
pub struct TextIndex {
    /// What each document covers.
    pub passages: Arc<Passages>,
    /// In order of their documents.
    pub segments: Vec<TextSegment>,
}

/// Some of the documents, with their postings.
pub struct TextSegment {
    /// The rows of its documents in the passages table.
    pub rows: Range<u32>,
    directory: PartDirectory,
    fields: [(Arc<InvertedIndexReader>, FieldNormReader); 2],
}

impl Layer {
    /// Its text index, opened on first use. Opening verifies the dictionaries of terms, and no postings.
    pub fn text_index(&self) -> Result<Arc<TextIndex>> {
        self.cached(|| {
            let (directory, passages) = (PartDirectory::new(self.part()), self.table::<Passages>()?);
            let segments = directory.guard(|| open_segments(&directory))?;
            if segments.last().map_or(0, |segment| segment.rows.end) != passages.rows {
                return Err(directory.malformed("its documents are not those of the passages table"));
            }
            Ok(TextIndex { passages, segments })
        })
    }
}

fn open_segments(directory: &PartDirectory) -> tantivy::Result<Vec<TextSegment>> {
    let mut segments: Vec<TextSegment> = Vec::new();
    for segment in Index::open(directory.clone())?.searchable_segments()? {
        let reader = SegmentReader::open(&segment)?;
        let open = |field: Field| -> tantivy::Result<_> {
            Ok((reader.inverted_index(field.into())?, reader.get_fieldnorms_reader(field.into())?))
        };
        let start = segments.last().map_or(0, |previous| previous.rows.end);
        segments.push(TextSegment {
            rows: start..start.saturating_add(reader.max_doc()),
            directory: directory.clone(),
            fields: [open(Field::Text)?, open(Field::Name)?],
        });
    }
    Ok(segments)
}

impl TextIndex {
    /// The number of documents that hold `term`.
    pub fn frequency(&self, field: Field, term: &str) -> Result<u64> {
        self.segments.iter().try_fold(0, |total, segment| {
            let info = segment.directory.guard(|| Ok(segment.fields[field as usize].0.terms().get(term)?))?;
            Ok(total + info.map_or(0, |info| u64::from(info.doc_freq)))
        })
    }

    /// The number of tokens in all documents.
    pub fn tokens(&self, field: Field) -> u64 {
        self.segments
            .iter()
            .map(|segment| segment.fields[field as usize].0.total_num_tokens())
            .fold(0, u64::saturating_add)
    }

    /// The number of tokens that a length code stands for.
    pub fn length(code: u8) -> u32 {
        FieldNormReader::id_to_fieldnorm(code)
    }
}

impl TextSegment {
    /// For each document that holds `term`, calls `visit` with its number in this segment, the term's count and
    /// the code of the field's [length](TextIndex::length).
    #[inline]
    pub fn postings(&self, field: Field, term: &str, mut visit: impl FnMut(usize, u32, u8)) -> Result<()> {
        let (inverted, norms) = &self.fields[field as usize];
        self.directory.guard(|| {
            let Some(info) = inverted.terms().get(term)? else { return Ok(()) };
            if info.doc_freq as usize > self.rows.len() {
                return Err(TantivyError::InternalError("a term is in more documents than there are".to_owned()));
            }
            let mut blocks = inverted.read_block_postings_from_terminfo(&info, IndexRecordOption::WithFreqs)?;
            while !blocks.docs().is_empty() {
                for (&document, &count) in blocks.docs().iter().zip(blocks.freqs()) {
                    visit(document as usize, count, norms.fieldnorm_id(document));
                }
                blocks.advance();
            }
            Ok(())
        })
    }
}
