//! Parses a text within limits and hands the tree to its language's walker.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use snapdex_model::wiring::{Code, Provided, Wirer};
use snapdex_model::{Body, Outline, ParseStatus, Span, Symbol};
use tree_sitter::{ParseOptions, Parser};

use crate::builder::{Builder, Built, ImportPlaces};
use crate::language::{Input, Language, Method, Walker};
use crate::lines::Lines;
use crate::manifest::REQUIRES;
use crate::marks::{Marks, Queries};
use crate::prepared::Prepared;
use crate::spelling::Spellings;
use crate::tree::Tree;

/// The parser reports its progress after this many steps.
const STEPS_PER_REPORT: usize = 100;
/// What any file may spend, however short.
const FREE_STEPS: usize = 100_000;
const FREE_BYTES_READ: usize = 128 << 20;
const CHUNK_BYTES: usize = 4096;
/// Walkers recurse; this deep, they fit any thread's stack.
const SHALLOW_DEPTH: usize = 128;
const STACK_BYTES_PER_LEVEL: usize = 16 << 10;

/// When a file is not worth parsing. None depends on the clock, so a slow machine gets the same facts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// The most bytes in a file.
    pub size: usize,
    /// The most bytes in a line.
    pub line_length: usize,
    /// The deepest level of the syntax tree that is read.
    pub nesting: usize,
    /// The most steps of the parser for each byte of the file.
    pub effort: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { size: 2 << 20, line_length: 50_000, nesting: 8_000, effort: 10 }
    }
}

/// What a file's text says.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Extraction {
    /// Its definitions, by start.
    pub symbols: Vec<Symbol>,
    /// What other files can see.
    pub outline: Outline,
    /// The rest of what resolving needs.
    pub body: Body,
    /// Where its imports stand, and when they run.
    pub imports: ImportPlaces,
    /// How much of it was understood.
    pub status: ParseStatus,
    /// Its string literals, by start. One lies inside another where strings are interpolated.
    pub strings: Vec<Span>,
    /// Its comments, by start.
    pub comments: Vec<Span>,
    /// The lines where syntax errors start, ascending and distinct.
    pub error_lines: Vec<u32>,
}

impl Extraction {
    /// The facts of a file that was not parsed.
    pub fn empty(status: ParseStatus) -> Self {
        Self {
            symbols: Vec::new(),
            outline: Outline::default(),
            body: Body::default(),
            imports: ImportPlaces::default(),
            status,
            strings: Vec::new(),
            comments: Vec::new(),
            error_lines: Vec::new(),
        }
    }
}

/// Turns texts into facts. Keep one for each thread.
#[derive(Default)]
pub struct Extractor {
    parser: Parser,
    is_unhurried: bool,
}

impl Extractor {
    /// An extractor for every language.
    pub fn new() -> Self {
        Self::default()
    }

    /// One that gives the parser all of each text. It is slower, and shows that the shortcuts change no fact.
    pub fn without_shortcuts() -> Self {
        Self { is_unhurried: true, ..Self::default() }
    }

    /// The facts of `text`, whose lines end in `\n`. They depend on the arguments alone.
    pub fn extract(&mut self, language: &Language, text: &str, limits: &Limits) -> Extraction {
        self.extract_wired(language, text, limits, None)
    }

    /// The same, with what a wirer adds to them.
    pub fn extract_wired(
        &mut self,
        language: &Language,
        text: &str,
        limits: &Limits,
        wirer: Option<&dyn Wirer>,
    ) -> Extraction {
        let wirer = wirer.filter(|wirer| wirer.reads(language.family));
        if text.len() > limits.size.min(u32::MAX as usize / 2) {
            return Extraction::empty(ParseStatus::TooLarge);
        }
        let extracted = match &language.method {
            Method::Manifest(read) => {
                let (settings, status, error_lines) = match read(text) {
                    Ok(settings) => (settings, ParseStatus::Text, Vec::new()),
                    Err(problem) => (problem.settings(text), ParseStatus::Partial, vec![problem.line]),
                };
                let mut outline = Outline { family: language.family, settings, ..Outline::default() };
                outline.provided = wirer.map(|wirer| signs_in_manifest(wirer, &outline, text)).unwrap_or_default();
                Ok(Extraction { outline, error_lines, ..Extraction::empty(status) })
            }
            Method::Text => Err(ParseStatus::Text),
            Method::Walker(walker) => self.walk(language, walker, text, limits, wirer),
            Method::Queries(queries, find) => self.query(language, queries, *find, text, limits),
            Method::Scanner(scan) => lines_within(text, None, limits).map(|lines| {
                let mut marks = Marks::default();
                scan(text, &mut marks);
                from_marks(language, marks, text, &lines, limits)
            }),
        };
        extracted.unwrap_or_else(Extraction::empty)
    }

    /// Parses `text` just as it is written, to ask how its names are. `None` without a grammar, or over a limit.
    pub fn spellings(&mut self, language: &Language, text: &str, limits: &Limits) -> Option<Spellings> {
        let grammar = language.grammar().filter(|_| text.len() <= limits.size)?;
        self.parse(grammar, text, limits.effort).ok().map(|tree| Spellings { tree })
    }

    fn walk(
        &mut self,
        language: &Language,
        walker: &Walker,
        text: &str,
        limits: &Limits,
        wirer: Option<&dyn Wirer>,
    ) -> Result<Extraction, ParseStatus> {
        let embedded = if let Input::Embedded(find) = walker.input { Some(find(text)) } else { None };
        let lines = lines_within(text, embedded.as_ref(), limits)?;
        let (grammar, may_shorten) = (walker.grammar(), !self.is_unhurried);
        let mut tree_of = |input: &str| {
            let parsed = self.parse(&grammar.language, input, limits.effort)?;
            Ok(Tree::copy(&parsed, grammar, limits.nesting))
        };
        let mut tree = match walker.input {
            Input::Repaired(repair) => tree_of(&repair(text))?,
            Input::Prepared(prepare) => restored(prepare(text), tree_of)?,
            Input::Abridged(prepare) => restored(prepare(text, may_shorten), tree_of)?,
            Input::Direct(parse) => {
                let tree = may_shorten.then(|| parse(text, grammar)).flatten();
                tree.filter(|tree| tree.depth <= limits.nesting).map_or_else(|| tree_of(text), Ok)?
            }
            Input::Embedded(_) => tree_of(embedded.as_ref().map_or("", |code| &code.text))?,
        };
        if let Some(code) = embedded {
            tree.restore(code);
        }
        let facts = with_stack_for(tree.depth, || {
            let mut builder = Builder::new(text, &tree);
            if let Some(root) = tree.root() {
                (walker.walk)(&mut builder, root);
                if let Some(wirer) = wirer {
                    let additions = wirer.wire(&builder.code(language.family, crate::terms::read(text, grammar, root)));
                    builder.add_wiring(additions);
                }
            }
            builder.finish(language.family, &lines)
        });
        Ok(assemble(facts.ok_or(ParseStatus::TooDeep)?, tree, &lines))
    }

    fn query(
        &mut self,
        language: &Language,
        queries: &Queries,
        find: Option<fn(&str) -> Prepared>,
        text: &str,
        limits: &Limits,
    ) -> Result<Extraction, ParseStatus> {
        let embedded = find.map(|find| find(text));
        let lines = lines_within(text, embedded.as_ref(), limits)?;
        let code = embedded.as_ref().map_or(text, |code| &code.text);
        let parsed = self.parse(queries.language(), code, limits.effort)?;
        let marks = queries.mark(parsed.root_node(), text, embedded.as_ref(), budget(code, limits.effort));
        Ok(from_marks(language, marks.ok_or(ParseStatus::TooCostly)?, text, &lines, limits))
    }

    fn parse(
        &mut self,
        grammar: &tree_sitter::Language,
        text: &str,
        effort: usize,
    ) -> Result<tree_sitter::Tree, ParseStatus> {
        // Setting the language also forgets a parse that was given up.
        self.parser.set_language(grammar).map_err(|_| ParseStatus::TooCostly)?;
        let mut proceed = budget(text, effort);
        let mut on_progress = |_: &_| proceed();
        let options = ParseOptions::new().progress_callback(&mut on_progress);
        // One step may read far ahead, as Python's does over a run of comments, so what is read is counted too.
        let mut chunks_left = text.len().saturating_mul(effort).saturating_add(FREE_BYTES_READ) / CHUNK_BYTES;
        let mut read = |offset: usize, _| {
            chunks_left = chunks_left.saturating_sub(1);
            let rest = text.as_bytes().get(offset..).filter(|_| chunks_left > 0).unwrap_or_default();
            &rest[..rest.len().min(CHUNK_BYTES)]
        };
        self.parser
            .parse_with_options(&mut read, None, Some(options))
            .filter(|_| chunks_left > 0)
            .ok_or(ParseStatus::TooCostly)
    }
}

/// A manifest has no code, and so provides only what its requirements show.
fn signs_in_manifest(wirer: &dyn Wirer, outline: &Outline, text: &str) -> Vec<Provided> {
    let modules = outline.settings_named(REQUIRES).collect();
    let code = Code { family: outline.family, text, modules, ..Code::default() };
    wirer.wire(&code).provided.into_iter().map(|(topic, key, _)| Provided { topic, key, symbol: 0 }).collect()
}

fn restored(prepared: Prepared, parse: impl FnOnce(&str) -> Result<Tree, ParseStatus>) -> Result<Tree, ParseStatus> {
    let mut tree = parse(&prepared.text)?;
    tree.restore(prepared);
    Ok(tree)
}

/// Says at each report of progress whether the work on a text may go on.
fn budget(text: &str, effort: usize) -> impl FnMut() -> ControlFlow<()> + use<> {
    let mut reports_left = text.len().saturating_mul(effort).saturating_add(FREE_STEPS) / STEPS_PER_REPORT;
    move || {
        reports_left = reports_left.saturating_sub(1);
        if reports_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// The lines of a text, unless one of its code is too long. What lies around embedded code may be images.
fn lines_within(text: &str, embedded: Option<&Prepared>, limits: &Limits) -> Result<Lines, ParseStatus> {
    let lines = Lines::of(text);
    let longest = embedded.map_or_else(|| lines.longest(), |code| Lines::of(&code.text).longest());
    if longest > limits.line_length { Err(ParseStatus::LineTooLong) } else { Ok(lines) }
}

fn from_marks(language: &Language, mut marks: Marks, text: &str, lines: &Lines, limits: &Limits) -> Extraction {
    let mut tree = marks.take_tree();
    let mut builder = Builder::new(text, &tree);
    marks.import_statements.iter().for_each(|&statement| builder.import_statement(statement));
    let is_cut = crate::marks::build(&mut builder, &mut marks.all, limits.nesting);
    let facts = builder.finish(language.family, lines);
    tree.is_cut = is_cut;
    assemble(facts, tree, lines)
}

fn assemble((symbols, outline, body, imports): Built, tree: Tree, lines: &Lines) -> Extraction {
    let mut error_lines: Vec<u32> = tree.errors.iter().map(|&offset| lines.at(offset)).collect();
    error_lines.dedup();
    let status = match (tree.is_cut, error_lines.is_empty()) {
        (true, _) => ParseStatus::TooDeep,
        (false, false) => ParseStatus::Partial,
        (false, true) => ParseStatus::Parsed,
    };
    Extraction { symbols, outline, body, imports, status, strings: tree.strings, comments: tree.comments, error_lines }
}

/// Runs a walker where there is stack enough for a tree of this depth.
fn with_stack_for<T: Send>(depth: usize, walk: impl FnOnce() -> T + Send) -> Option<T> {
    if depth <= SHALLOW_DEPTH {
        return Some(walk());
    }
    let thread = std::thread::Builder::new().stack_size(depth.saturating_mul(STACK_BYTES_PER_LEVEL));
    std::thread::scope(|scope| thread.spawn_scoped(scope, walk).ok()?.join().ok())
}
