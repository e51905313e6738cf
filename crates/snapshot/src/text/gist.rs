//! What a symbol's vector is made from. The indexer and queries both work it out, and have to agree.
//! Layers outlive a release, so a change here needs a new extractor version.

use std::fmt;

use snapdex_model::{FileTraits, Span, Symbol, SymbolKind, qualify};

use super::Lexicon;
use crate::{Result, StoredSymbol, View};

const MAX_SIGNATURE_BYTES: usize = 240;
const MAX_DOC_BYTES: usize = 320;
const MAX_BODY_BYTES: usize = 640;

/// The parts of a definition that say most about what it is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gist<'a> {
    path: &'a str,
    container: &'a str,
    name: &'a str,
    signature: &'a str,
    doc: &'a str,
    body: &'a str,
}

impl<'a> Gist<'a> {
    /// Whether a symbol gets a vector in the index. Values, macros and generated code are many, and say little.
    pub fn is_indexed(kind: SymbolKind, file: FileTraits) -> bool {
        let is_function = kind.is_callable() && kind != SymbolKind::Macro;
        !file.is_generated && (is_function || kind.is_type() || kind == SymbolKind::Section)
    }

    /// The gist of a symbol of the file at `path`, which holds `text`.
    pub fn new(path: &'a str, text: &'a str, symbol: &'a Symbol) -> Self {
        Self::cut([path, &symbol.container, &symbol.name], text, [symbol.span, symbol.signature, symbol.doc])
    }

    fn cut([path, container, name]: [&'a str; 3], text: &'a str, [whole, signature, doc]: [Span; 3]) -> Self {
        let start_of = |span: Span, bytes: usize| {
            let part = span.of(text).trim_start();
            &part[..part.floor_char_boundary(bytes)]
        };
        let end_of = |span: Span| if span.is_empty() { whole.start } else { span.end };
        let body = Span { start: whole.start.max(end_of(signature)).max(end_of(doc)), end: whole.end };
        Self {
            path,
            container,
            name,
            signature: start_of(signature, MAX_SIGNATURE_BYTES),
            doc: start_of(doc, MAX_DOC_BYTES),
            body: start_of(body, MAX_BODY_BYTES),
        }
    }

    /// Its words in lower case, weighted for a static model. Each part has a fixed say, however long it is.
    pub fn words<'l>(&self, lexicon: &'l mut Lexicon) -> impl Iterator<Item = (&'l str, f32)> + use<'l> {
        let place = self.path.rsplit_once('.').map_or(self.path, |(stem, _)| stem);
        let parts = [
            (self.name, 1.0),
            (self.container, 0.5),
            (place, 0.5),
            (self.signature, 0.3),
            (self.doc, 0.9),
            (self.body, 0.9),
        ];
        let (mut weighted, mut spellings) = (Vec::new(), Vec::new());
        for (text, say) in parts {
            lexicon.distinct_spellings(text, &mut spellings);
            // Unrelated words are nearly orthogonal, so their sum grows with the root of their number.
            let weight = say / (spellings.len() as f32).sqrt();
            weighted.extend(spellings.drain(..).map(|spelling| (spelling, weight)));
        }
        let lexicon = &*lexicon;
        weighted.into_iter().map(|(spelling, weight)| (lexicon.text(spelling), weight))
    }
}

/// The text for a neural model, with what matters most first, since its end may be cut.
impl fmt::Display for Gist<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} in {}", qualify(self.container, self.name), self.path)?;
        let mut parts = [self.signature, self.doc, self.body].into_iter().filter(|part| !part.is_empty());
        parts.try_for_each(|part| write!(formatter, "\n{part}"))
    }
}

impl View {
    /// Calls `read` with the gist of a stored symbol.
    pub fn with_gist<T>(&self, symbol: &StoredSymbol, read: impl FnOnce(Gist) -> T) -> Result<T> {
        let spans = [symbol.span, symbol.signature, symbol.doc];
        let extent = spans.iter().filter(|span| !span.is_empty()).fold(symbol.span, |extent, span| Span {
            start: extent.start.min(span.start),
            end: extent.end.max(span.end),
        });
        let text = self.span_text(symbol.file, extent)?;
        let shift = |offset: u32| offset.saturating_sub(extent.start);
        let spans = spans.map(|span| Span { start: shift(span.start), end: shift(span.end) });
        Ok(read(Gist::cut([self.path(symbol.file)?, symbol.container, symbol.name], &text, spans)))
    }
}
