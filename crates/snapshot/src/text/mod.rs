//! A layer's index of words: a tantivy index under `text/`, and a table of what each of its documents covers.
//!
//! [`words`] and the [`Lexicon`] make terms the same way for the index and for queries. [`FileDocuments`] counts
//! one file's terms on any thread, and a [`TextWriter`] takes the files in order. A [`TextIndex`] reads postings,
//! and leaves scoring to its caller.

mod directory;
mod documents;
mod gist;
mod lexicon;
mod passages;
mod reader;
mod segment;
#[cfg(test)]
mod tests;
mod words;
mod writer;

pub use documents::{DocumentBuilder, Field, FileDocuments, Passage, Role};
pub use gist::Gist;
pub use lexicon::{Lexicon, Token, stem};
pub use passages::Passages;
pub use reader::{TextIndex, TextSegment};
pub use words::{parts, words};
pub use writer::TextWriter;

const FOLDER: &str = "text";
