//! Asks language servers where the calls that are still unresolved lead.

mod connection;
mod session;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use lsp_types::{Location, Position};
use snapdex_model::{Confidence, OneLine, ReferenceKind, Target};
use snapdex_resolve::scip::{ColumnUnit, TextLines};
use snapdex_snapshot::{FileId, View};
use snapdex_syntax::source::is_vendored;
use url::Url;

use crate::{Monitor, Result};
use session::Session;

/// A language server that the user named.
#[derive(Debug, Clone)]
pub struct LanguageServer {
    /// The languages whose files it is asked about.
    pub languages: Vec<String>,
    /// The program.
    pub program: String,
    /// Its arguments.
    pub arguments: Vec<String>,
    /// The time that it gets in all.
    pub budget: Duration,
}

/// A file, with the offsets of its unresolved calls.
struct Question<'a> {
    path: &'a str,
    language: &'a str,
    file: FileId,
    offsets: Vec<u32>,
}

/// The targets that the servers name for the unresolved calls in a view of one repository, by path and offset.
pub(crate) fn ask_servers(
    servers: &[LanguageServer],
    root: &Path,
    view: &View,
    monitor: &Monitor,
) -> Result<BTreeMap<String, Vec<(u32, Target)>>> {
    let mut answers = BTreeMap::<String, Vec<_>>::new();
    for server in servers {
        let questions = questions(server, view)?;
        monitor.begin("asking", questions.len());
        let mut session = Session::start(&server.program, &server.arguments, root, server.budget);
        let (mut asked_calls, mut refusals) = (0, Vec::new());
        for (done, question) in questions.iter().enumerate() {
            let text = view.text(question.file)?;
            let asked = session.as_mut().map_err(|ended| ended.to_string());
            let Question { path, language, offsets, .. } = question;
            match asked.and_then(|it| it.definitions(path, language, &text, offsets).map_err(|ended| ended.to_string()))
            {
                Ok(results) => {
                    asked_calls += results.len();
                    for (&offset, result) in offsets.iter().zip(results) {
                        let locations = result.map_err(|refusal| refusals.push(refusal)).unwrap_or_default();
                        if let Some(target) = target(root, view, &locations)? {
                            answers.entry((*path).to_owned()).or_default().push((offset, target));
                        }
                    }
                }
                Err(ended) => {
                    let (program, left) = (&server.program, questions.len() - done);
                    monitor
                        .warn(format!("{program} {ended}\n  The files left unasked ({left}) keep their syntax edges."));
                    break;
                }
            }
            monitor.advance();
        }
        if let Some(first) = refusals.first() {
            let (program, count, first) = (&server.program, refusals.len(), first.to_string().one_line());
            monitor.warn(format!(
                "{program} refused {count} of {asked_calls} questions, the first with: {first}\n  \
                 Those calls keep their syntax edges."
            ));
        }
    }
    answers.values_mut().for_each(|answers| answers.sort_by_key(|answer| answer.0));
    Ok(answers)
}

/// Product code comes before tests, in case time runs out.
fn questions<'a>(server: &LanguageServer, view: &'a View) -> Result<Vec<Question<'a>>> {
    let mut questions = Vec::new();
    for (path, file) in view.files_with_prefix(0, "")? {
        let stored = view.file(file)?;
        if server.languages.iter().any(|language| language == stored.language) {
            let mut calls = view.references_in(file)?;
            calls.retain(|call| call.kind == ReferenceKind::Call && call.confidence == Confidence::Candidate);
            let offsets: Vec<_> = calls.iter().map(|call| call.offset).collect();
            let is_minor = stored.traits.is_test || stored.traits.is_vendored || stored.traits.is_generated;
            if !offsets.is_empty() {
                questions.push((is_minor, Question { path, language: stored.language, file, offsets }));
            }
        }
    }
    questions.sort_by_key(|&(is_minor, _)| is_minor);
    Ok(questions.into_iter().map(|(_, question)| question).collect())
}

/// What a call's definitions mean here, if they all agree.
fn target(root: &Path, view: &View, locations: &[Location]) -> Result<Option<Target>> {
    let mut targets = Vec::new();
    for Location { uri, range } in locations {
        let Some(path) = Url::parse(uri.as_str()).ok().and_then(|url| url.to_file_path().ok()) else { continue };
        let path = path.canonicalize().unwrap_or(path);
        let inside = path.strip_prefix(root).ok().map(|path| path.to_string_lossy().replace('\\', "/"));
        match inside.as_ref().map(|path| view.file_at(0, path)).transpose()?.flatten() {
            Some(file) => targets.extend(symbol_at(view, file, range.start)?),
            // A file that was left out, as in `dist/`, may be a copy of the project's own code.
            None if inside.is_some_and(|path| !is_vendored(&path)) => return Ok(None),
            None => targets.push(Target::External),
        }
    }
    targets.dedup();
    Ok(targets.pop().filter(|_| targets.is_empty()))
}

fn symbol_at(view: &View, file: FileId, Position { line, character }: Position) -> Result<Option<Target>> {
    let (start, text) = view.line(file, line.saturating_add(1))?;
    let Some(offset) = TextLines::new(&text).offset(0, character, ColumnUnit::Utf16) else { return Ok(None) };
    let symbol = view.symbol_at_offset(file, start + offset)?.map(|id| view.symbol(id)).transpose()?;
    Ok(symbol.filter(|symbol| symbol.name_offset == start + offset).map(|symbol| Target::Symbol(symbol.key)))
}
