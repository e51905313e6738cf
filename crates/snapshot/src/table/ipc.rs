//! The framing of an Arrow IPC file.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_ipc::writer::FileWriter;
use arrow_schema::{ArrowError, DataType, Field, Schema};

use super::schema::{Table, TableBuilder, TableSchema};
use crate::{Blob, Error, PartFile, PartWriter, Result};

const MAGIC: &[u8] = b"ARROW1";
/// A continuation marker and a length come before each message.
const MESSAGE_PREFIX: usize = 8;
/// The key in the schema's metadata for the number of rows, which in a grouped table is not that of the batch.
const ROWS: &str = "rows";

impl PartWriter {
    /// Writes a table to its file.
    pub fn write_table<T: TableBuilder>(&self, table: T) -> Result<()> {
        let mut file = self.create(T::FILE)?;
        write(table, &mut file)?;
        file.close()
    }
}

fn write<T: TableBuilder>(table: T, file: &mut PartFile) -> Result<()> {
    let TableSchema { is_grouped, columns, .. } = T::Table::schema();
    let field = |(name, data_type, _)| Field::new(name, if is_grouped { DataType::Binary } else { data_type }, false);
    let metadata = [(ROWS.to_owned(), table.rows().to_string())].into();
    let schema = Arc::new(Schema::new_with_metadata(Vec::from_iter(columns.into_iter().map(field)), metadata));
    let arrays = table.into_arrays()?;
    let written = RecordBatch::try_new(schema.clone(), arrays).and_then(|batch| {
        let mut writer = FileWriter::try_new(&mut *file, &schema)?;
        writer.write(&batch)?;
        writer.finish()
    });
    written.map_err(|error| {
        let cause = match error {
            ArrowError::IoError(_, cause) => cause,
            other => io::Error::other(other),
        };
        Error::io("write", file.path())(cause)
    })
}

/// The places of a table's buffers, handed to its columns in turn.
#[derive(Debug)]
pub struct Buffers {
    blob: Blob,
    rows: u32,
    ranges: std::vec::IntoIter<Range<usize>>,
}

impl Buffers {
    /// Parses a table's metadata. The file may have more columns after those of `schema`, and may lack its
    /// [`Later`](super::Later) ones.
    pub fn read(blob: &Blob, schema: &TableSchema) -> Result<Self> {
        let bad = |problem: &str| blob.malformed(problem);
        let offset = |value: i64| usize::try_from(value).map_err(|_| bad("an offset is negative"));
        let range = |start: usize, len: usize| start..start.saturating_add(len);

        let tail_start = blob.len().checked_sub(4 + MAGIC.len()).ok_or_else(|| bad("it is no Arrow file"))?;
        let tail = blob.slice(tail_start..blob.len())?.split_first_chunk().filter(|(_, magic)| *magic == MAGIC);
        let footer_len = u32::from_le_bytes(*tail.ok_or_else(|| bad("it is no Arrow file"))?.0) as usize;
        let footer = blob.slice(tail_start.saturating_sub(footer_len)..tail_start)?;
        let footer = arrow_ipc::root_as_footer(footer).map_err(|_| bad("its footer can't be read"))?;

        let fields = footer.schema().and_then(|schema| schema.fields()).into_iter().flatten();
        if fields.zip(&schema.columns).any(|(field, (name, ..))| field.name() != Some(*name)) {
            return Err(bad("it has other columns than expected"));
        }
        let batches = footer.recordBatches().filter(|batches| batches.len() == 1);
        let block = batches.ok_or_else(|| bad("it needs exactly one record batch"))?.get(0);
        let metadata = range(offset(block.offset())?, offset(block.metaDataLength().into())?);
        let message = blob.slice(metadata.clone())?.get(MESSAGE_PREFIX..).unwrap_or_default();
        let batch = arrow_ipc::root_as_message(message).ok().and_then(|message| message.header_as_record_batch());
        let batch = batch.filter(|batch| batch.compression().is_none());
        let batch = batch.ok_or_else(|| bad("its record batch can't be read"))?;

        let mut ranges = Vec::new();
        for buffer in batch.buffers().into_iter().flatten() {
            let buffer = range(metadata.end.saturating_add(offset(buffer.offset())?), offset(buffer.length())?);
            if buffer.end > blob.len() {
                return Err(bad("a column lies outside the file"));
            }
            ranges.push(buffer);
        }
        let mut pairs = footer.schema().and_then(|schema| schema.custom_metadata()).into_iter().flatten();
        let rows = pairs.find(|pair| pair.key() == Some(ROWS)).and_then(|pair| pair.value()?.parse().ok());
        let rows = rows.filter(|&rows| rows < super::NO_ROW);
        let rows = rows.ok_or_else(|| bad("its number of rows is out of range"))?;
        Ok(Self { blob: blob.clone(), rows, ranges: ranges.into_iter() })
    }

    /// The number of rows.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    pub(super) fn blob(&self) -> Blob {
        self.blob.clone()
    }

    /// Whether the file has another column.
    pub(super) fn has_more(&self) -> bool {
        !self.ranges.as_slice().is_empty()
    }

    /// The next buffer, which needs at least `len` bytes.
    pub(super) fn next(&mut self, len: u64) -> Result<Range<usize>> {
        let buffer = self.ranges.next().ok_or_else(|| self.blob.malformed("it lacks a column"))?;
        let buffer = Some(buffer).filter(|buffer| buffer.len() as u64 >= len);
        buffer.ok_or_else(|| self.blob.malformed("a column is shorter than its table"))
    }

    /// The first buffer of the next column, after its unused validity bitmap.
    pub(super) fn next_column(&mut self, len: u64) -> Result<Range<usize>> {
        self.next(0)?;
        self.next(len)
    }
}
