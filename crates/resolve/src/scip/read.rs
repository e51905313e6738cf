//! Streams a SCIP file, a document at a time.

use std::io::BufRead;

use protobuf::CodedInputStream;
use protobuf::rt::WireType;
use scip::types::occurrence::Typed_range;
use scip::types::{self, PositionEncoding, Severity, SymbolRole};
use snapdex_model::AnnotationKind;

use super::index::{ColumnUnit, Document, Index, Occurrence};

const METADATA_FIELD: u32 = 1;
const DOCUMENT_FIELD: u32 = 2;
const MAX_NOTE_BYTES: usize = 1000;

/// Why a file could not be read as SCIP.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// It does not start as an index does.
    #[error("it is not a SCIP index")]
    Foreign,
    /// It starts as one, and then breaks off or makes no sense.
    #[error("it is truncated or damaged after {documents} documents ({cause})")]
    Damaged {
        /// How many were whole.
        documents: usize,
        /// What the decoder said.
        cause: protobuf::Error,
    },
    /// It has no document.
    #[error("it holds no documents")]
    Empty,
}

/// One file's documents, before it is settled which folder their paths start from.
#[derive(Debug, Default)]
pub struct Unrooted {
    project_root: String,
    documents: Vec<(String, Document)>,
}

impl Unrooted {
    /// The folders that the index may have been made in: each end of its `project_root`, which is a place on
    /// another machine.
    pub fn possible_roots(&self) -> impl Iterator<Item = &str> {
        let root = self.project_root.trim_end_matches('/');
        root.rmatch_indices('/').map(move |(slash, _)| &root[slash + 1..])
    }

    /// The paths of the documents in the repository, if they start from the folder `root`.
    pub fn paths_under<'a>(&'a self, root: &'a str) -> impl Iterator<Item = String> {
        self.documents.iter().map(move |(path, _)| join(root, path))
    }
}

impl Index {
    /// Reads a file. Its documents count once they are [added](Self::add).
    pub fn read(&mut self, input: &mut dyn BufRead) -> Result<Unrooted, ReadError> {
        let (mut input, mut file, mut is_scip) = (CodedInputStream::from_buf_read(input), Unrooted::default(), false);
        loop {
            match self.read_field(&mut input, &mut file, &mut is_scip) {
                Ok(true) => {}
                Ok(false) | Err(_) if !is_scip => return Err(ReadError::Foreign),
                Ok(false) => return if file.documents.is_empty() { Err(ReadError::Empty) } else { Ok(file) },
                Err(cause) => return Err(ReadError::Damaged { documents: file.documents.len(), cause }),
            }
        }
    }

    /// Takes in a file's documents, whose paths start from the folder `root`. Those for one path are merged.
    pub fn add(&mut self, file: Unrooted, root: &str) {
        for (path, document) in file.documents {
            let merged = self.documents.entry(join(root, &path)).or_default();
            merged.unit = merged.unit.or(document.unit);
            merged.occurrences.extend(document.occurrences);
            merged.occurrences.sort_unstable();
            merged.occurrences.dedup();
            merged.diagnostics.extend(document.diagnostics);
            merged.diagnostics.sort();
            merged.diagnostics.dedup();
        }
    }

    /// Returns whether there may be more.
    fn read_field(
        &mut self,
        input: &mut CodedInputStream,
        file: &mut Unrooted,
        is_scip: &mut bool,
    ) -> protobuf::Result<bool> {
        let Some(tag) = input.read_raw_tag_or_eof()? else { return Ok(false) };
        match (tag >> 3, WireType::new(tag & 7)) {
            (METADATA_FIELD, Some(WireType::LengthDelimited)) => {
                file.project_root = input.read_message::<types::Metadata>()?.project_root;
            }
            (DOCUMENT_FIELD, Some(WireType::LengthDelimited)) => {
                let document: types::Document = input.read_message()?;
                file.documents.push((document.relative_path.clone(), self.compact(document)));
            }
            (_, Some(wire_type)) if *is_scip => input.skip_field(wire_type)?,
            _ if *is_scip => return Err(std::io::Error::other("a field has no known type").into()),
            _ => return Ok(false),
        }
        *is_scip = true;
        Ok(true)
    }

    fn compact(&mut self, document: types::Document) -> Document {
        self.symbols.start_document();
        let unit = match document.position_encoding.enum_value() {
            Ok(PositionEncoding::UTF8CodeUnitOffsetFromLineStart) => Some(ColumnUnit::Utf8),
            Ok(PositionEncoding::UTF16CodeUnitOffsetFromLineStart) => Some(ColumnUnit::Utf16),
            Ok(PositionEncoding::UTF32CodeUnitOffsetFromLineStart) => Some(ColumnUnit::Utf32),
            _ => None,
        };
        let mut compact = Document { unit, ..Document::default() };
        for occurrence in &document.occurrences {
            let Some([line, start, end_line, end]) = range(occurrence) else { continue };
            let diagnostic = |found: &types::Diagnostic| (line + 1, severity(found), clipped(&found.message));
            compact.diagnostics.extend(occurrence.diagnostics.iter().map(diagnostic));
            let has = |role: SymbolRole| occurrence.symbol_roles & role as i32 != 0;
            if line == end_line
                && start < end
                && let Some(symbol) = self.symbols.number(&occurrence.symbol)
            {
                let is_definition = has(SymbolRole::Definition) || has(SymbolRole::ForwardDefinition);
                let is_import = has(SymbolRole::Import);
                compact.occurrences.push(Occurrence { line, start, end, symbol, is_definition, is_import });
            }
        }
        document.symbols.iter().for_each(|information| self.describe(information));
        compact
    }

    fn describe(&mut self, information: &types::SymbolInformation) {
        let Some(number) = self.symbols.number(&information.symbol) else { return };
        let implemented = information.relationships.iter().filter(|relationship| relationship.is_implementation);
        let implemented: Vec<_> = implemented.filter_map(|other| self.symbols.number(&other.symbol)).collect();
        let symbol = self.symbols.get_mut(number);
        symbol.implements.extend(implemented);
        // Older indexers put the signature first, as a block of code.
        if let Some(prose) = information.documentation.iter().find(|text| !text.starts_with("```")) {
            symbol.documentation = clipped(prose);
        }
    }
}

fn range(occurrence: &types::Occurrence) -> Option<[u32; 4]> {
    let range = match (&occurrence.typed_range, occurrence.range.as_slice()) {
        (Some(Typed_range::SingleLineRange(on)), _) => [on.line, on.start_character, on.line, on.end_character],
        (Some(Typed_range::MultiLineRange(on)), _) => {
            [on.start_line, on.start_character, on.end_line, on.end_character]
        }
        (_, &[line, start, end]) => [line, start, line, end],
        (_, &[line, start, end_line, end]) => [line, start, end_line, end],
        _ => return None,
    };
    range.iter().all(|&number| number >= 0).then(|| range.map(|number| number as u32))
}

fn severity(diagnostic: &types::Diagnostic) -> AnnotationKind {
    match diagnostic.severity.enum_value() {
        Ok(Severity::Error) => AnnotationKind::Error,
        Ok(Severity::Information | Severity::Hint) => AnnotationKind::Hint,
        _ => AnnotationKind::Warning,
    }
}

/// A compiler saw the source unmasked, and may quote it.
fn clipped(text: &str) -> String {
    let mut text = text.trim().to_owned();
    snapdex_syntax::source::mask(&mut text);
    text.truncate(text.floor_char_boundary(MAX_NOTE_BYTES));
    text
}

/// A path that leaves the repository keeps its `..`, and so matches no file.
fn join(root: &str, path: &str) -> String {
    let mut parts = Vec::new();
    for part in root.split(['/', '\\']).chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
