//! Writing one layer.

use std::collections::BTreeMap;

use snapdex_model::{FileEdges, Span, Symbol, SymbolKey};

use super::edges::EdgeTables;
use super::names::Interner;
use super::{PreparedFile, order_by, renumber, row};
use crate::layer::flags::{pack_symbol, pack_traits};
use crate::postings::invert;
use crate::rows::RowsBuilder;
use crate::tables::{
    CONTENT, FACTS, FilesBuilder, FramesBuilder, MasksBuilder, NamesBuilder, ProvidersBuilder, SkippedBuilder,
    SymbolsBuilder,
};
use crate::trigrams::TrigramWriter;
use crate::{PartFile, PartWriter, Postings, Result};

/// Writes a layer's tables into a part. Text and facts stream out; the tables are written at the end.
///
/// Files and edges each have to arrive in order of path, and every file needs its edges, even if they are none.
#[derive(Debug)]
pub struct LayerWriter {
    part: PartWriter,
    content: PartFile,
    facts: PartFile,
    files: FilesBuilder,
    frames: FramesBuilder,
    symbols: SymbolsBuilder,
    /// The columns of `symbols` that wait until all names are known.
    keys: Vec<u64>,
    symbol_names: Vec<u32>,
    containers: Vec<u32>,
    names: Interner,
    /// `None` once they are written.
    trigrams: Option<TrigramWriter>,
    edges: EdgeTables,
    skipped: BTreeMap<String, String>,
    /// For each path, whether its content is hidden too.
    masks: BTreeMap<String, bool>,
}

impl LayerWriter {
    /// Starts a layer in `part`.
    pub fn new(part: PartWriter) -> Result<Self> {
        Ok(Self {
            content: part.create(CONTENT)?,
            facts: part.create(FACTS)?,
            part,
            files: FilesBuilder::default(),
            frames: FramesBuilder::default(),
            symbols: SymbolsBuilder::default(),
            keys: Vec::new(),
            symbol_names: Vec::new(),
            containers: Vec::new(),
            names: Interner::default(),
            trigrams: Some(TrigramWriter::default()),
            edges: EdgeTables::default(),
            skipped: BTreeMap::new(),
            masks: BTreeMap::new(),
        })
    }

    /// Adds a file's content, and gives its row.
    pub fn add_file(&mut self, file: &PreparedFile) -> Result<u32> {
        let (header, file_row) = (&file.header, row(self.files.size.len(), "files")?);
        let trigrams = self.trigrams.as_mut().expect("no file is added after `end_files`");
        for frame in &file.frames {
            self.frames.content_end.push(self.content.append(&frame.packed.0)?);
            self.frames.offset.push(frame.offset);
            self.frames.line.push(frame.line);
            trigrams.add_frame(&frame.trigrams);
        }
        (0..).zip(&file.symbols).for_each(|(position, symbol)| self.add_symbol(&header.path, position, symbol));
        self.facts.append(&file.facts.outline.0)?;

        let files = &mut self.files;
        files.path.push(&header.path);
        files.language.push(&header.language);
        files.encoding.push(&header.encoding);
        files.size.push(file.size);
        files.lines.push(file.lines);
        files.source_digest.push(header.source_digest);
        files.text_digest.push(header.text_digest);
        files.status.push(header.status.code());
        files.traits.push(pack_traits(header.traits));
        files.symbols_end.push(row(self.keys.len(), "symbols")?);
        files.frames_end.push(row(self.frames.line.len(), "bytes")?);
        files.facts_end.push(self.facts.append(&file.facts.body.0)?);
        files.outline_size.push(row(file.facts.outline.0.len(), "facts in one file")?);
        files.byte_order_mark.push(header.form.has_byte_order_mark.into());
        files.line_ends.push(header.form.line_ends.code());
        Ok(file_row)
    }

    fn add_symbol(&mut self, path: &str, position: u32, symbol: &Symbol) {
        let size = |span: Span| u16::try_from(span.range().len()).unwrap_or(u16::MAX);
        let from_start = |offset: u32| offset.wrapping_sub(symbol.span.start).cast_signed();
        let place = |span: Span| if span.is_empty() { 0 } else { from_start(span.start) };
        let from_first_line = |line: u32| line.wrapping_sub(symbol.start_line).cast_signed();
        let table = &mut self.symbols;
        self.keys.push(SymbolKey::new(path, symbol.local_key).0);
        self.symbol_names.push(self.names.number(&symbol.name));
        self.containers.push(self.names.number(&symbol.container));
        table.parent.push(symbol.parent.map_or(0, |parent| position.wrapping_sub(parent)));
        table.kind.push(symbol.kind.code());
        table.flags.push(pack_symbol(symbol));
        table.complexity.push(symbol.complexity);
        table.start.push(symbol.span.start);
        table.size.push(from_start(symbol.span.end));
        table.name_offset.push(from_start(symbol.name_offset));
        table.signature_offset.push(place(symbol.signature));
        table.signature_size.push(size(symbol.signature));
        table.doc_offset.push(place(symbol.doc));
        table.doc_size.push(size(symbol.doc));
        table.line.push(from_first_line(symbol.line));
        table.start_line.push(symbol.start_line);
        table.end_line.push(from_first_line(symbol.end_line));
    }

    /// Says that no file's content will follow, and so frees some memory.
    pub fn end_files(&mut self) -> Result<()> {
        self.trigrams.take().map_or(Ok(()), |trigrams| self.part.write_table(trigrams.into_table()))
    }

    /// Adds a file's edges. `file` is its row in this layer; with none, they replace its edges in the layers below.
    pub fn add_edges(&mut self, path: &str, file: Option<u32>, edges: &FileEdges) -> Result<()> {
        if file.is_none() {
            self.masks.entry(path.to_owned()).or_insert(false);
        }
        self.edges.add(path, file, edges, &mut self.names)
    }

    /// Records that `path` was left out.
    pub fn add_skipped(&mut self, path: &str, reason: &str) {
        self.skipped.insert(path.to_owned(), reason.to_owned());
    }

    /// Hides all that the layers below have for `path`, which has changed or gone.
    pub fn hide(&mut self, path: &str) {
        self.masks.insert(path.to_owned(), true);
    }

    /// Writes the tables. `providers` lists the files' rows under the keys by which the resolver finds them.
    pub fn finish(mut self, providers: Postings) -> Result<()> {
        self.end_files()?;
        let Self { part, content, facts, files, frames, mut symbols, names, edges, skipped, masks, .. } = self;
        let (keys, mut symbol_names, mut containers) = (self.keys, self.symbol_names, self.containers);
        content.close()?;
        facts.close()?;
        part.write_table(files)?;
        part.write_table(frames)?;
        write_paths(&part, skipped, masks)?;
        let (postings, sorted) = rayon::join(|| write_providers(&part, providers), || names.into_sorted());
        postings?;
        let (text, name_rows) = sorted;
        let write_symbols = || {
            renumber(&mut symbol_names, &name_rows);
            renumber(&mut containers, &name_rows);
            let mut names = NamesBuilder { text, ..NamesBuilder::default() };
            invert(&symbol_names, name_rows.len(), |rows| {
                names.symbols.push(RowsBuilder::from_iter(rows.iter().copied()).bytes())
            });
            part.write_table(names)?;
            symbols.by_key = order_by(keys.len(), |row| keys[row]).into_iter().collect();
            symbols.key = keys.into_iter().collect();
            symbols.name = symbol_names.into_iter().collect();
            symbols.container = containers.into_iter().collect();
            part.write_table(symbols)
        };
        let (symbols, edges) = rayon::join(write_symbols, || edges.write(&part, &name_rows));
        symbols.and(edges)
    }
}

fn write_paths(part: &PartWriter, skipped: BTreeMap<String, String>, masks: BTreeMap<String, bool>) -> Result<()> {
    let mut table = SkippedBuilder::default();
    for (path, reason) in skipped {
        table.path.push(path);
        table.reason.push(reason);
    }
    part.write_table(table)?;
    let mut table = MasksBuilder::default();
    for (path, content) in masks {
        table.path.push(path);
        table.content.push(content.into());
    }
    part.write_table(table)
}

fn write_providers(part: &PartWriter, providers: Postings) -> Result<()> {
    part.write_table(ProvidersBuilder { key: providers.keys.into_iter().collect(), files: providers.lists })
}
