//! Writing the text index.

use std::io;
use std::path::Path;

use tantivy::directory::RamDirectory;
use tantivy::index::SegmentId;
use tantivy::{Directory, Index, IndexMeta, IndexSettings};

use super::passages::PassagesBuilder;
use super::segment::{SegmentBuilder, schema};
use super::{FOLDER, FileDocuments};
use crate::{Error, PartWriter, Result};

/// Writes a layer's text index into its part, a segment at a time.
pub struct TextWriter {
    part: PartWriter,
    segment: SegmentBuilder,
    passages: PassagesBuilder,
    meta: IndexMeta,
}

impl TextWriter {
    /// Starts the index in `part`.
    pub fn new(part: PartWriter) -> Self {
        let (segment, passages) = Default::default();
        Self { part, segment, passages, meta: IndexMeta::with_schema(schema()) }
    }

    /// Adds the documents of the file in `row` of the layer. Rows must ascend.
    pub fn add(&mut self, row: u32, file: &FileDocuments) -> Result<()> {
        file.passages().for_each(|passage| self.passages.push(row, passage));
        self.segment.add(file);
        if self.segment.is_full() { self.write_segment() } else { Ok(()) }
    }

    /// Writes what is left.
    pub fn finish(mut self) -> Result<()> {
        self.write_segment()?;
        self.part.write(&format!("{FOLDER}/meta.json"), &serde_json::to_vec(&self.meta).map_err(failed)?)?;
        self.part.write_table(self.passages)
    }

    pub(super) fn write_segment(&mut self) -> Result<()> {
        let builder = std::mem::take(&mut self.segment);
        if builder.documents() == 0 {
            return Ok(());
        }
        let memory = RamDirectory::create();
        let index = Index::create(memory.clone(), schema(), IndexSettings::default()).map_err(failed)?;
        let id = SegmentId::from_uuid_string(&format!("{:032x}", self.meta.segments.len())).map_err(failed)?;
        let meta = index.new_segment_meta(id, builder.documents());
        builder.write(&index.segment(meta.clone())).map_err(failed)?;
        for extension in ["term", "idx", "pos", "fieldnorm", "store", "fast"] {
            let name = format!("{}.{extension}", id.uuid_string());
            let file = memory.open_read(Path::new(&name)).map_err(failed)?;
            self.part.write(&format!("{FOLDER}/{name}"), &file.read_bytes().map_err(failed)?)?;
        }
        self.meta.segments.push(meta);
        Ok(())
    }
}

fn failed(cause: impl ToString) -> Error {
    Error::io("build the text index in", Path::new(FOLDER))(io::Error::other(cause.to_string()))
}
