//! Inverts counted terms, and hands them to tantivy's serialisers.
//!
//! tantivy's own writer hashes every token again, numbers documents by thread and names segments at random.
//! Going below it takes a fraction of the time, and gives the same bytes for the same input.

use rustc_hash::FxHashMap;
use snapdex_model::Name;
use tantivy::columnar::ColumnarWriter;
use tantivy::directory::{FileSlice, TerminatingWrite};
use tantivy::fieldnorm::{FieldNormReader, FieldNormsSerializer};
use tantivy::index::{Segment, SegmentComponent};
use tantivy::postings::InvertedIndexSerializer;
use tantivy::schema::{self, IndexRecordOption, Schema, TextFieldIndexing, TextOptions};
use tantivy::store::{Compressor, StoreWriter};

use super::documents::{Field, FileDocuments};

const FIELDS: [Field; 2] = [Field::Text, Field::Name];
/// These bound the writer's memory at about 150 MB.
const MAX_POSTINGS: usize = 8_000_000;
const MAX_TERMS: usize = 900_000;
const MAX_DOCUMENTS: usize = 1 << 20;

pub(super) fn schema() -> Schema {
    let indexing = TextFieldIndexing::default().set_tokenizer("raw").set_index_option(IndexRecordOption::WithFreqs);
    let mut schema = Schema::builder();
    for name in ["text", "name"] {
        schema.add_text_field(name, TextOptions::default().set_indexing_options(indexing.clone()));
    }
    schema.build()
}

impl From<Field> for schema::Field {
    fn from(field: Field) -> Self {
        Self::from_field_id(field as u32)
    }
}

/// The documents of the segment being filled.
#[derive(Default)]
pub(super) struct SegmentBuilder {
    terms: FxHashMap<Name, u32>,
    fields: [FieldBuilder; 2],
}

#[derive(Default)]
struct FieldBuilder {
    /// In order of document: a term, and the document in the high 24 bits with the count in the low 8.
    postings: Vec<(u32, u32)>,
    norms: Vec<u8>,
    tokens: u64,
}

impl SegmentBuilder {
    pub(super) fn documents(&self) -> u32 {
        self.fields[0].norms.len() as u32
    }

    pub(super) fn is_full(&self) -> bool {
        let text = &self.fields[0];
        text.postings.len() >= MAX_POSTINGS || self.terms.len() >= MAX_TERMS || text.norms.len() >= MAX_DOCUMENTS
    }

    pub(super) fn add(&mut self, file: &FileDocuments) {
        let numbers: Vec<u32> = file.terms.iter().map(|term| self.number(term)).collect();
        let mut start = 0;
        for document in &file.documents {
            for (position, field) in self.fields.iter_mut().enumerate() {
                let high_bits = (field.norms.len() as u32) << 8;
                let counts =
                    file.counts[start..document.counts_end].iter().filter(|count| count.by_field[position] > 0);
                field.postings.extend(
                    counts.map(|count| (numbers[count.term as usize], high_bits | u32::from(count.by_field[position]))),
                );
                field.norms.push(FieldNormReader::fieldnorm_to_id(document.lengths[position]));
                field.tokens += u64::from(document.lengths[position]);
            }
            start = document.counts_end;
        }
    }

    fn number(&mut self, term: &Name) -> u32 {
        let next = self.terms.len() as u32;
        self.terms.get(term).copied().unwrap_or_else(|| *self.terms.entry(term.clone()).or_insert(next))
    }

    pub(super) fn write(self, segment: &Segment) -> tantivy::Result<()> {
        write_empty_columns(segment, self.documents())?;
        // Most comparisons are settled by the first bytes, read as one number.
        let head =
            |term: &str| (0..8).fold(0u64, |head, at| head << 8 | u64::from(*term.as_bytes().get(at).unwrap_or(&0)));
        let mut terms: Vec<_> = self.terms.iter().map(|(term, &number)| (head(term), term, number)).collect();
        terms.sort_unstable();

        let mut norms = FieldNormsSerializer::from_write(segment.open_write(SegmentComponent::FieldNorms)?)?;
        let mut inverted = InvertedIndexSerializer::open(segment)?;
        for (field, builder) in FIELDS.into_iter().zip(self.fields) {
            norms.serialize_field(field.into(), &builder.norms)?;
            let norm_reader = FieldNormReader::open(FileSlice::from(builder.norms))?;
            let mut output = inverted.new_field(field.into(), builder.tokens, Some(norm_reader))?;
            let (starts, entries) = group_by_term(builder.postings, terms.len());
            for &(_, term, number) in &terms {
                let entries = &entries[starts[number as usize] as usize..starts[number as usize + 1] as usize];
                if !entries.is_empty() {
                    output.new_term(term.as_bytes(), entries.len() as u32, true)?;
                    entries.iter().for_each(|entry| output.write_doc(entry >> 8, entry & 0xff, &[]));
                    output.close_term()?;
                }
            }
            output.close()?;
        }
        norms.close()?;
        Ok(inverted.close()?)
    }
}

/// A stable counting sort. Returns where each term's entries start, and the entries.
fn group_by_term(postings: Vec<(u32, u32)>, terms: usize) -> (Vec<u32>, Vec<u32>) {
    let mut starts = vec![0u32; terms + 1];
    postings.iter().for_each(|&(term, _)| starts[term as usize] += 1);
    (1..=terms).for_each(|term| starts[term] += starts[term - 1]);
    let mut entries = vec![0; postings.len()];
    for (term, entry) in postings.into_iter().rev() {
        starts[term as usize] -= 1;
        entries[starts[term as usize] as usize] = entry;
    }
    (starts, entries)
}

/// A segment must have stored and fast fields. Ours are empty, since the passages table holds that data.
fn write_empty_columns(segment: &Segment, documents: u32) -> tantivy::Result<()> {
    StoreWriter::new(segment.open_write(SegmentComponent::Store)?, Compressor::Lz4, 1 << 20, false)?.close()?;
    let mut fast = segment.open_write(SegmentComponent::FastFields)?;
    ColumnarWriter::default().serialize(documents, None, &mut fast)?;
    Ok(fast.terminate()?)
}
