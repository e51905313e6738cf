//! Small readings of stored code that several tools need.

mod paths;

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use snapdex_model::{AnnotationKind, FileTraits, OneLine, ParseStatus, Span, SymbolKind};
use snapdex_snapshot::{FileId, RepositoryId, StoredFile, StoredImport, StoredSymbol, View};
use snapdex_syntax::prose::doc_lines;
pub use snapdex_syntax::prose::is_prose;
use snapdex_syntax::{Extraction, Extractor, Language, Limits, Profile};

pub use self::paths::{folder_prefix, join_paths, normal_path, outwards, path_ends_with, split_path, stem};
use crate::Result;
use crate::text::{clip, single_spaced};

const SNIPPET_LENGTH: usize = 140;
/// How much of a long line is kept before the place of interest.
const SNIPPET_LEAD: usize = 60;
const SIGNATURE_LENGTH: usize = 200;
/// How much of a doc comment is searched for its first sentence, in bytes.
const DOC_START_SIZE: u32 = 600;

/// The name of the repository that holds `file`.
pub fn repository_of(view: &View, file: FileId) -> Result<&str> {
    Ok(view.repositories().get(view.layer(file.layer)?.repository).map_or("", String::as_str))
}

/// The ways of the language that `file` is in.
pub fn profile_of(view: &View, file: FileId) -> Result<&'static Profile> {
    Ok(Profile::of(view.file(file)?.language))
}

/// The language in which a stored file was read, given its text.
pub fn language_of(file: &StoredFile, text: &str) -> Option<&'static Language> {
    Language::marked(file.language, file.path, text)
}

/// The facts of a text in a stored file's language, for what a snapshot does not keep. Its size is no limit, since
/// the index may have been told to take more than is usual.
pub fn parse_as(file: &StoredFile, text: &str) -> Extraction {
    let limits = Limits { size: text.len(), line_length: text.len(), ..Limits::default() };
    let extract = |language| Extractor::new().extract(language, text, &limits);
    language_of(file, text).map_or_else(|| Extraction::empty(ParseStatus::Text), extract)
}

/// A path as text answers write it, and as requests may: after its repository's name if there are several.
pub fn shown_path(view: &View, file: FileId) -> Result<String> {
    Ok(join_repository(view.repositories().len() > 1, repository_of(view, file)?, view.path(file)?))
}

/// A path on one line, after its repository's name if that is needed.
pub fn join_repository(is_needed: bool, repository: &str, path: &str) -> String {
    if is_needed { format!("{repository}/{path}").one_line() } else { path.one_line() }
}

/// `path:line`, which selects the symbol in a request.
pub fn place_of(view: &View, symbol: &StoredSymbol) -> Result<String> {
    Ok(format!("{}:{}", shown_path(view, symbol.file)?, symbol.line))
}

/// A symbol's header on one line.
pub fn signature(view: &View, symbol: &StoredSymbol) -> Result<String> {
    if symbol.kind == SymbolKind::Route {
        return Ok(symbol.name.to_owned());
    }
    let Span { start, end } = symbol.signature;
    let end = end.min(start.saturating_add(8 * SIGNATURE_LENGTH as u32));
    Ok(header_line(&view.span_text(symbol.file, Span { start, end })?, symbol.name))
}

/// The text of a header on one line, or the name if there is none.
pub fn header_line(words: &str, name: &str) -> String {
    let tidy = single_spaced(words).replace("( ", "(").replace(", )", ")").replace(" )", ")");
    let header = tidy.trim_end_matches([' ', ':', '{', ';', '=']);
    if header.is_empty() { name.to_owned() } else { clip(header, SIGNATURE_LENGTH).into_owned() }
}

/// The first sentence of a symbol's docs, without the comment's markers.
pub fn doc_summary(view: &View, symbol: &StoredSymbol) -> Result<Option<String>> {
    let Span { start, end } = symbol.doc;
    let mut doc = view.span_text(symbol.file, Span { start, end: end.min(start.saturating_add(DOC_START_SIZE)) })?;
    if doc.is_empty() {
        let mut notes = view.annotations_in(symbol.file)?.into_iter();
        let from_compiler = notes.find(|note| note.kind == AnnotationKind::Doc && note.offset == symbol.name_offset);
        doc = from_compiler.map(|note| note.text).unwrap_or_default();
    }
    let lines = doc_lines(&doc);
    let has_words = |line: &str| line.contains(char::is_alphanumeric);
    let paragraph =
        Vec::from_iter(lines.skip_while(|line| !has_words(line)).take_while(|line| has_words(line))).join(" ");
    let sentence = paragraph.split_inclusive(". ").next().map(str::trim_end);
    Ok(sentence.map(|sentence| clip(sentence, SIGNATURE_LENGTH).into_owned()))
}

/// The file that an import leads to, or the code of the package; none if it is outside the index.
pub fn imported_files(view: &View, import: &StoredImport) -> Result<Vec<FileId>> {
    import.target.map_or(Ok(Vec::new()), |target| files_at(view, target, &view.file(import.file)?))
}

fn files_at(view: &View, (repository, path): (RepositoryId, &str), importer: &StoredFile) -> Result<Vec<FileId>> {
    if let Some(file) = view.file_at(repository, path)? {
        return Ok(vec![file]);
    }
    let prefix = folder_prefix(path);
    let (group, mut files) = (Profile::of(importer.language).group, Vec::new());
    for (_, id) in view.files_with_prefix(repository, &prefix)?.iter().filter(|file| split_path(file.0).0 == path) {
        let file = view.file(*id)?;
        files.extend((Profile::of(file.language).group == group && !file.traits.is_test).then_some(file.id));
    }
    Ok(files)
}

/// Remembers [`imported_files`], for work that reads the imports of many files.
#[derive(Default)]
pub struct ImportedFiles<'a>(FxHashMap<(RepositoryId, &'a str, &'a str), Vec<FileId>>);

impl<'a> ImportedFiles<'a> {
    /// The files that an import leads to.
    pub fn of(&mut self, view: &'a View, import: &StoredImport<'a>) -> Result<&[FileId]> {
        let Some(target) = import.target else { return Ok(&[]) };
        self.at(view, target, &view.file(import.file)?)
    }

    /// The same, given its target and its file.
    pub fn at(&mut self, view: &View, target: (RepositoryId, &'a str), importer: &StoredFile<'a>) -> Result<&[FileId]> {
        Ok(match self.0.entry((target.0, target.1, importer.language)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => slot.insert(files_at(view, target, importer)?),
        })
    }
}

/// A line without its indentation. Of a long one, the part around the byte at `offset` of the file.
pub fn snippet(view: &View, file: FileId, line: u32, offset: u32) -> Result<String> {
    let (start, text) = view.line(file, line)?;
    let indentation = text.len() - text.trim_start().len();
    let from = text.floor_char_boundary((offset.saturating_sub(start) as usize).saturating_sub(SNIPPET_LEAD));
    Ok(if text.trim().len() > SNIPPET_LENGTH && from > indentation {
        format!("…{}", clip(text[from..].trim_end(), SNIPPET_LENGTH))
    } else {
        clip(text.trim(), SNIPPET_LENGTH).into_owned()
    })
}

/// The first line of a symbol, or of the doc comment above it.
pub fn first_line(view: &View, symbol: &StoredSymbol) -> Result<u32> {
    if symbol.doc.is_empty() || symbol.doc.start >= symbol.span.start {
        return Ok(symbol.start_line);
    }
    let above = view.span_text(symbol.file, Span { start: symbol.doc.start, end: symbol.span.start })?;
    Ok(symbol.start_line.saturating_sub(above.matches('\n').count() as u32).max(1))
}

/// Whether a symbol belongs to the values of a type.
pub fn is_member(symbol: &StoredSymbol) -> bool {
    matches!(symbol.kind, SymbolKind::Method | SymbolKind::Field)
}

/// Whether a symbol is a test or supports one.
pub fn is_test_code(view: &View, symbol: &StoredSymbol) -> Result<bool> {
    Ok(symbol.is_test || view.traits(symbol.file)?.is_test)
}

/// Whether a name is like `__init__`, which the language gives a meaning.
pub fn is_special_name(name: &str) -> bool {
    name.starts_with("__") && name.ends_with("__")
}

/// Whether a file is the project's own product: not a test, not generated and not a copy.
pub fn is_product(traits: FileTraits) -> bool {
    !(traits.is_test || traits.is_generated || traits.is_vendored)
}
