//! Finds a document's ranges in a file's text. An index records no digest of that text, so whether the ranges land
//! on the expected names is the only sign that it is stale.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use snapdex_model::{Annotation, AnnotationKind, Name, Span, Symbol, SymbolKey, SymbolKind};

use super::index::{ColumnUnit, Index, Occurrence};
use super::symbol::{SymbolNumber, is_identifier, is_word_character};

/// A document is stale when more than one in this many of its names are missed. Indexers misplace a few.
const NAMES_PER_MISS: usize = 50;

/// Converts between offsets in a text, and lines and columns that count from 0.
#[derive(Debug)]
pub struct TextLines<'a> {
    text: &'a str,
    starts: Vec<u32>,
}

impl<'a> TextLines<'a> {
    /// Finds the lines of `text`.
    pub fn new(text: &'a str) -> Self {
        let later = text.match_indices('\n').map(|(newline, _)| newline as u32 + 1);
        Self { text, starts: std::iter::once(0).chain(later).collect() }
    }

    /// The offset of a column, if the line has it.
    pub fn offset(&self, line: u32, column: u32, unit: ColumnUnit) -> Option<u32> {
        let start = *self.starts.get(line as usize)?;
        let end = self.starts.get(line as usize + 1).map_or(self.text.len(), |&next| next as usize - 1);
        let (line, column) = (&self.text[start as usize..end], column as usize);
        let bytes = if unit == ColumnUnit::Utf8 || line.as_bytes().get(..column).is_some_and(<[u8]>::is_ascii) {
            line.is_char_boundary(column).then_some(column)?
        } else {
            let (mut characters, mut units) = (line.chars(), 0);
            while units < column {
                let character = characters.next()?;
                units += if unit == ColumnUnit::Utf16 { character.len_utf16() } else { 1 };
            }
            line.len() - characters.as_str().len()
        };
        Some(start + bytes as u32)
    }

    /// The line and the UTF-16 column of an offset.
    pub fn position(&self, offset: u32) -> (u32, u32) {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let before = Span { start: self.starts[line], end: offset }.of(self.text);
        (line as u32, before.encode_utf16().count() as u32)
    }
}

/// A document whose ranges were found in its file.
#[derive(Debug, Default)]
pub struct Placed {
    /// By offset.
    pub(super) uses: Vec<Use>,
    pub(super) definitions: Vec<(SymbolNumber, Option<Definition>)>,
    /// Of all the file's symbols.
    pub(super) keys: Vec<SymbolKey>,
    pub(super) annotations: Vec<Annotation>,
}

#[derive(Debug)]
pub(super) struct Use {
    pub name: Name,
    pub offset: u32,
    pub line: u32,
    pub symbol: SymbolNumber,
    pub from: Option<u32>,
    pub is_member: bool,
    pub is_import: bool,
    /// The text is neither the symbol's name nor an alias that the document uses again. It may have been edited.
    pub is_doubtful: bool,
}

/// One of the file's own symbols that a SCIP symbol stands for.
#[derive(Debug)]
pub(super) struct Definition {
    /// The overload with a body, if there is one.
    pub key: SymbolKey,
    /// What the syntax may pick instead, knowing better: any overload, or a constructor.
    pub alternatives: SmallVec<[SymbolKey; 1]>,
    pub kind: SymbolKind,
    pub is_declaration: bool,
    pub position: u32,
    pub name: Name,
    pub offset: u32,
    pub line: u32,
}

impl Index {
    /// The document for `path` in the terms of its text and symbols; `None` if there is none, or if it is stale.
    pub fn place(&self, path: &str, text: &str, symbols: &[Symbol]) -> Option<Placed> {
        let (document, lines) = (self.documents.get(path)?, TextLines::new(text));
        let span = |at: &Occurrence, unit| {
            Some(Span { start: lines.offset(at.line, at.start, unit)?, end: lines.offset(at.line, at.end, unit)? })
        };
        let named = || document.occurrences.iter().filter(|at| !self.symbols.get(at.symbol).name.is_empty());
        let is_hit = |at, span| can_be_right(span, text) && !self.is_renamed(at, span, text, &document.occurrences);
        let misses = |unit| named().filter(|&at| !span(at, unit).is_some_and(|span| is_hit(at, span))).count();
        let units = document.unit.into_iter().chain([ColumnUnit::Utf16, ColumnUnit::Utf8, ColumnUnit::Utf32]);
        let units = units.take(if text.is_ascii() { 1 } else { usize::MAX });
        let (missed, unit) = units.map(|unit| (misses(unit), unit)).min_by_key(|&(missed, _)| missed)?;
        if missed * NAMES_PER_MISS > named().count() {
            return None;
        }

        let found = document.occurrences.iter().filter_map(|at| Some((at, span(at, unit)?)));
        let found: Vec<_> =
            found.filter(|&(at, span)| can_be_right(span, text) && !self.is_misnamed(at, span.of(text))).collect();
        let mut spellings = FxHashMap::<_, usize>::default();
        found.iter().for_each(|(at, span)| *spellings.entry((at.symbol, span.of(text))).or_default() += 1);
        let (file, mut placed) = (File::new(path, symbols), Placed::default());
        for (at, span) in found {
            let (symbol, written) = (self.symbols.get(at.symbol), span.of(text));
            if at.is_definition {
                let definition = file.definition(span);
                if let Some(&Definition { position, offset, line, .. }) = definition.as_ref() {
                    let note = |kind, key, text: &str| Annotation { kind, offset, line, key, text: text.to_owned() };
                    placed
                        .annotations
                        .extend(symbol.global.map(|global| note(AnnotationKind::Defines, global.symbol, "")));
                    if symbols[position as usize].doc.is_empty() && !symbol.documentation.is_empty() {
                        placed.annotations.push(note(AnnotationKind::Doc, 0, &symbol.documentation));
                    }
                }
                placed.definitions.push((at.symbol, definition));
            } else {
                let before = text[..span.start as usize].trim_end();
                placed.uses.push(Use {
                    name: written.into(),
                    offset: span.start,
                    line: at.line + 1,
                    symbol: at.symbol,
                    from: file.innermost(span.start),
                    is_member: [".", "::", "->"].iter().any(|operator| before.ends_with(operator)),
                    is_import: at.is_import,
                    is_doubtful: !symbol.name.is_empty()
                        && symbol.name != written
                        && spellings[&(at.symbol, written)] == 1,
                });
            }
        }
        placed.annotations.extend(document.diagnostics.iter().map(|(line, kind, message)| Annotation {
            kind: *kind,
            offset: lines.offset(line - 1, 0, unit).unwrap_or_default(),
            line: *line,
            key: 0,
            text: message.clone(),
        }));
        placed.keys = symbols.iter().map(|symbol| file.key(symbol)).collect();
        Some(placed)
    }

    /// Whether it is a definition that lies on another word than its name.
    fn is_misnamed(&self, at: &Occurrence, written: &str) -> bool {
        let expected = &self.symbols.get(at.symbol).name;
        at.is_definition && !expected.is_empty() && is_identifier(written) && written != expected
    }

    /// Whether that shows an edit. What a compiler makes up, such as a property's getter or an anonymous type, is
    /// defined at the word that caused it. A range that is not as long as the name never held it, and so shows nothing.
    fn is_renamed(&self, at: &Occurrence, span: Span, text: &str, all: &[Occurrence]) -> bool {
        let (expected, written) = (&self.symbols.get(at.symbol).name, span.of(text));
        let defines_the_word = |other: &Occurrence| {
            other.is_definition
                && (other.line, other.start) == (at.line, at.start)
                && self.symbols.get(other.symbol).name == written
        };
        // The lengths can agree by chance: beside the word's own definition, at a keyword, or in a finaliser's `~Name`.
        self.is_misnamed(at, written)
            && written.chars().count() == expected.chars().count()
            && !written.eq_ignore_ascii_case(expected)
            && !text[..span.start as usize].ends_with('~')
            && !all.iter().any(defines_the_word)
    }
}

/// A use may be an alias or an operator, but no range cuts a word or is blank.
fn can_be_right(span: Span, text: &str) -> bool {
    let cuts_word = |offset: u32| {
        let (before, after) = text.split_at(offset as usize);
        before.ends_with(is_word_character) && after.starts_with(is_word_character)
    };
    // rust-analyzer puts an operator's method on the spaces around it too.
    let is_blank = span.of(text).trim() != span.of(text) && span.of(text) != " ";
    !cuts_word(span.start) && !cuts_word(span.end) && !is_blank
}

/// A file's symbols, ready to be looked up.
struct File<'a> {
    path: &'a str,
    symbols: &'a [Symbol],
    by_offset: FxHashMap<u32, u32>,
    by_name: FxHashMap<(&'a str, &'a str), SmallVec<[&'a Symbol; 1]>>,
}

impl<'a> File<'a> {
    fn new(path: &'a str, symbols: &'a [Symbol]) -> Self {
        let mut file = Self { path, symbols, by_offset: FxHashMap::default(), by_name: FxHashMap::default() };
        for (position, symbol) in (0..).zip(symbols) {
            file.by_offset.entry(symbol.name_offset).or_insert(position);
            let class = symbol.parent.filter(|_| symbol.kind == SymbolKind::Constructor);
            for named in [Some(symbol), class.and_then(|class| symbols.get(class as usize))].into_iter().flatten() {
                file.by_name.entry((&named.container, &named.name)).or_default().push(symbol);
            }
        }
        file
    }

    fn key(&self, symbol: &Symbol) -> SymbolKey {
        SymbolKey::new(self.path, symbol.local_key)
    }

    fn definition(&self, name: Span) -> Option<Definition> {
        let position = *self.by_offset.get(&name.start)?;
        let symbol = &self.symbols[position as usize];
        let namesakes = &self.by_name[&(symbol.container.as_str(), symbol.name.as_str())];
        let with_body = namesakes.iter().find(|other| other.kind == symbol.kind && !other.is_declaration);
        let chosen = with_body.filter(|_| symbol.is_declaration).map_or(symbol, |&other| other);
        Some(Definition {
            key: self.key(chosen),
            alternatives: namesakes.iter().map(|other| self.key(other)).collect(),
            kind: symbol.kind,
            is_declaration: chosen.is_declaration,
            position,
            name: symbol.name.clone(),
            offset: symbol.name_offset,
            line: symbol.line,
        })
    }

    fn innermost(&self, offset: u32) -> Option<u32> {
        let mut position = self.symbols.partition_point(|symbol| symbol.span.start <= offset).checked_sub(1)? as u32;
        while !self.symbols[position as usize].span.contains(offset) {
            position = self.symbols[position as usize].parent.filter(|&parent| parent < position)?;
        }
        Some(position)
    }
}
