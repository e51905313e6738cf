//! Measures one candidate on its own: first by what the tables say of it, and then, if it is worth it, by its text.

use snapdex_analysis::code::split_path;
use snapdex_analysis::lookup::Written;
use snapdex_model::{Span, SymbolKind};
use snapdex_snapshot::text::{Passage, Role};
use snapdex_snapshot::{FileId, StoredSymbol, View};
use snapdex_syntax::Profile;

use super::indexes::Candidate;
use super::literal;
use super::question::Question;
use super::ranked::Ranked;
use super::reading::Reader;
use super::signals::{Signal, Signals};
use crate::Result;
use crate::search::symbol::{fit, standing};

/// The window has this many words for each of the query's terms, and at least this many.
const WINDOW_WORDS_PER_TERM: u32 = 2;
const MIN_WINDOW_WORDS: u32 = 8;
/// A longer text counts as no larger.
const MAX_COUNTED_WORDS: u32 = 400;
const MAX_COUNTED_LINES: u32 = 400;
const MAX_SUMMARY_BYTES: usize = 240;
/// Near the top of a repository, these folders hold code that shows, measures or builds the product.
const ASIDE: [&str; 12] = [
    "bench",
    "benches",
    "benchmark",
    "benchmarks",
    "demo",
    "demos",
    "doc",
    "docs",
    "example",
    "examples",
    "samples",
    "scripts",
];

pub(super) fn glance<'a>(view: &'a View, question: &Question, candidate: &Candidate) -> Result<Ranked<'a>> {
    let passages = &candidate.index.passages;
    let file = FileId { layer: candidate.layer, row: passages.file.get(candidate.row)? };
    let passage = passages.get(candidate.row)?;
    let symbol = view.symbol_of_passage(file, passages, candidate.row)?.map(|id| view.symbol(id)).transpose()?;
    let (path, mut signals) = (view.path(file)?, candidate.signals.clone());
    let is_named = question.identifier.is_some() && (candidate.named.is_some() || signals.get(Signal::Frame) > 0.0);
    signals.set(Signal::Exact, candidate.verbatim.is_some() || is_named);
    signals.set(Signal::Aside, passage.role == Role::Code && is_aside(path));
    signals.set(Signal::Prose, passage.role == Role::Prose);
    signals.set(Signal::Test, (passage.role == Role::Test) != question.asks_for_tests);
    signals.set(Signal::Derived, passage.role == Role::Derived);
    let is_outside = symbol.is_none_or(|symbol| symbol.kind == SymbolKind::Module);
    signals.set(Signal::Outside, is_outside && passage.role != Role::Prose);
    if let Some(symbol) = &symbol {
        measure_symbol(view, symbol, &mut signals)?;
        if let Some(Written::Name(written)) = question.identifier.map(Written::parse) {
            let likelihood = 0.5 + 0.5 * standing(view, symbol)? + 0.5 * fit(&written, symbol, path);
            let named = candidate.named.map_or(0.0, |place| 0.5 + 0.25 / (1.0 + place as f32));
            signals.set(Signal::Identifier, resemblance(written.name, symbol.name) * likelihood + named);
        }
    }
    let (verbatim, is_called_for) = (candidate.verbatim, candidate.is_called_for);
    Ok(Ranked { file, symbol, passage, score: 0.0, terms: 0, verbatim, is_called_for, signals, advice: Vec::new() })
}

pub(super) fn read(view: &View, reader: &mut Reader, ranked: &mut Ranked) -> Result<()> {
    let (question, path, symbol, signals) =
        (reader.question, view.path(ranked.file)?, ranked.symbol, &mut ranked.signals);
    let (code, doc) =
        code_and_doc(view, ranked.file, &ranked.passage, symbol.map(|symbol| symbol.doc).unwrap_or_default())?;
    let mut reading = reader.read(&code)?;
    let code_length = reading.length;
    signals.set(Signal::Code, reader.cosine(&reading));
    if reading.pairs.len() > 1 {
        signals.set(Signal::Literal, literal::repeated_share(question, reader.lexicon, &code));
    }
    reader.read_on(&mut reading, &doc)?;
    signals.set(Signal::Commentary, (reading.length - code_length) as f32 / reading.length.max(1) as f32);
    signals.set(Signal::Size, (5.0 + reading.length.min(MAX_COUNTED_WORDS) as f32).ln() / 6.0);
    reader.read_on(&mut reading, &symbol.map(|symbol| symbol.qualified_name()).unwrap_or_default())?;
    if !question.is_report {
        let width = MIN_WINDOW_WORDS.max(WINDOW_WORDS_PER_TERM * question.terms.len() as u32);
        signals.set(Signal::Window, reading.window(question, width));
    }
    signals.set(Signal::Phrase, question.phrasing(&reading.pairs));
    ranked.terms = reading.terms;
    reader.read_on(&mut reading, path)?;
    signals.set(Signal::Coverage, reading.coverage(question));
    signals.set(Signal::FileName, precision(reader, file_name(path))?);
    let Some(symbol) = symbol else { return Ok(()) };
    signals.set(Signal::Container, precision(reader, symbol.container)?);
    let mut heading = reader.read(symbol.name)?;
    // One word too many often marks a different thing, so a whole name counts for much more than most of one.
    signals.set(Signal::Name, reader.precision(&heading).powi(2));
    reader.read_on(&mut heading, first_sentence(&doc))?;
    signals.set(Signal::Summary, reader.cosine(&heading));
    Ok(())
}

fn measure_symbol(view: &View, symbol: &StoredSymbol, signals: &mut Signals) -> Result<()> {
    signals.set(Signal::Uses, ((view.estimate_references_to(symbol.id)? as f32).ln_1p() / 5.0).min(1.0));
    signals.set(Signal::Logic, (f32::from(symbol.complexity.max(1)).ln() / 3.0).min(1.0));
    let lines = symbol.end_line.saturating_sub(symbol.start_line).min(MAX_COUNTED_LINES);
    signals.set(Signal::Length, (lines as f32).ln_1p() / 6.0);
    signals.set(Signal::Type, symbol.kind.is_type());
    signals.set(Signal::Member, !symbol.container.is_empty());
    signals.set(Signal::Value, symbol.kind.is_value());
    signals.set(Signal::Declaration, symbol.is_declaration);
    Ok(())
}

fn precision(reader: &mut Reader, text: &str) -> Result<f32> {
    let reading = reader.read(text)?;
    Ok(reader.precision(&reading))
}

/// A passage's text outside the span `doc`, and inside it.
fn code_and_doc(view: &View, file: FileId, passage: &Passage, doc: Span) -> Result<(String, String)> {
    let (mut outside, mut inside) = (String::new(), String::new());
    for piece in &passage.pieces {
        let text = view.span_text(file, *piece)?;
        let [start, end] = [doc.start, doc.end.max(doc.start)]
            .map(|offset| text.floor_char_boundary(offset.saturating_sub(piece.start) as usize));
        outside.extend([&text[..start], &text[end..], "\n"]);
        inside.push_str(&text[start..end]);
    }
    Ok((outside, inside))
}

fn is_aside(path: &str) -> bool {
    split_path(path).0.split('/').take(2).any(|folder| ASIDE.contains(&folder))
}

fn file_name(path: &str) -> &str {
    let mut names = path.rsplit_once('.').map_or(path, |(stem, _)| stem).rsplit('/');
    names.nth(usize::from(Profile::stands_for_folder(path))).unwrap_or_default()
}

fn first_sentence(doc: &str) -> &str {
    let doc = doc.trim_start_matches(|letter: char| !letter.is_alphanumeric());
    let doc = &doc[..doc.floor_char_boundary(MAX_SUMMARY_BYTES)];
    let ends = [". ", ".\n", "\n\n", "//\n", " *\n"].into_iter().filter_map(|end| doc.find(end));
    &doc[..ends.min().unwrap_or(doc.len())]
}

/// The squared Dice coefficient of two names' letter pairs, case and underscores aside; 0 if they are not alike.
fn resemblance(written: &str, name: &str) -> f32 {
    let fold = |name: &str| name.replace(['_', '-'], "").to_lowercase();
    let dice = strsim::sorensen_dice(&fold(written), &fold(name)) as f32;
    if dice < 0.5 { 0.0 } else { dice * dice }
}
