//! Asks language servers where the calls that are still unresolved lead.

mod connection;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use snapdex_model::{Confidence, ReferenceKind, Target};
use snapdex_resolve::scip::{ColumnUnit, TextLines};
use snapdex_snapshot::{FileId, View};
use url::Url;

use crate::{Monitor, Result};
use connection::{Connection, Ended};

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
        let mut session = Session::start(server, root);
        for (done, question) in questions.iter().enumerate() {
            let text = view.text(question.file)?;
            let asked = session.as_mut().map_err(|ended| ended.to_string());
            match asked.and_then(|session| session.ask(question, &text).map_err(|ended| ended.to_string())) {
                Ok(locations) => {
                    for (&offset, location) in question.offsets.iter().zip(&locations) {
                        if let Some(target) = target(root, view, location)? {
                            answers.entry(question.path.to_owned()).or_default().push((offset, target));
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

struct Session<'a> {
    connection: Connection,
    root: &'a Path,
    /// Until when the server may load the project; taken once it has.
    loading_ends: Option<Instant>,
}

impl<'a> Session<'a> {
    fn start(server: &LanguageServer, root: &'a Path) -> Result<Self, Ended> {
        let now = Instant::now();
        let mut connection = Connection::start(&server.program, &server.arguments, root, now + server.budget)?;
        let capabilities =
            json!({"window": {"workDoneProgress": true}, "textDocument": {"definition": {"linkSupport": true}}});
        let request = connection.request(
            "initialize",
            json!({
                "processId": std::process::id(),
                "rootUri": uri(root),
                "workspaceFolders": [{"uri": uri(root), "name": "repository"}],
                "capabilities": capabilities,
            }),
        );
        connection.result(request)?;
        connection.notify("initialized", json!({}));
        Ok(Self { connection, root, loading_ends: Some(now + server.budget / 2) })
    }

    /// The server's result for each of a file's calls.
    fn ask(&mut self, question: &Question, text: &str) -> Result<Vec<Value>, Ended> {
        let (uri, lines, connection) =
            (uri(&self.root.join(question.path)), TextLines::new(text), &mut self.connection);
        let language = if question.language == "tsx" { "typescriptreact" } else { question.language };
        let document = json!({"uri": uri, "languageId": language, "version": 1, "text": text});
        connection.notify("textDocument/didOpen", json!({"textDocument": document}));
        if let Some(latest) = self.loading_ends.take() {
            connection.settle(latest);
        }
        let request = |&offset: &u32| {
            let (line, character) = lines.position(offset);
            let parameters = json!({"textDocument": {"uri": uri}, "position": {"line": line, "character": character}});
            connection.request("textDocument/definition", parameters)
        };
        let requests: Vec<_> = question.offsets.iter().map(request).collect();
        let results = requests.into_iter().map(|request| connection.result(request)).collect();
        connection.notify("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
        results
    }
}

fn uri(path: &Path) -> String {
    Url::from_file_path(path).map(String::from).unwrap_or_default()
}

/// What a result of `textDocument/definition` means here, if all its locations agree.
fn target(root: &Path, view: &View, result: &Value) -> Result<Option<Target>> {
    let locations = result.as_array().map_or(std::slice::from_ref(result), Vec::as_slice);
    let mut targets = Vec::new();
    for location in locations {
        targets.extend(target_at(root, view, location)?);
    }
    targets.dedup();
    Ok(targets.pop().filter(|_| targets.is_empty()))
}

fn target_at(root: &Path, view: &View, location: &Value) -> Result<Option<Target>> {
    let field = |link: &str, plain: &str| location.get(link).or(location.get(plain));
    let parse = || {
        let path = Url::parse(field("targetUri", "uri")?.as_str()?).ok()?.to_file_path().ok()?;
        let start = &field("targetSelectionRange", "range")?["start"];
        let number = |name: &str| u32::try_from(start[name].as_u64()?).ok();
        Some((path.canonicalize().unwrap_or(path), number("line")?, number("character")?))
    };
    let Some((path, line, column)) = parse() else { return Ok(None) };
    let relative = path.strip_prefix(root).ok().and_then(Path::to_str).map(|path| path.replace('\\', "/"));
    let Some(file) = relative.map(|path| view.file_at(0, &path)).transpose()?.flatten() else {
        return Ok(Some(Target::External));
    };
    let (start, text) = view.line(file, line.saturating_add(1))?;
    let Some(offset) = TextLines::new(&text).offset(0, column, ColumnUnit::Utf16) else { return Ok(None) };
    let symbol = view.symbol_at_offset(file, start + offset)?.map(|id| view.symbol(id)).transpose()?;
    Ok(symbol.filter(|symbol| symbol.name_offset == start + offset).map(|symbol| Target::Symbol(symbol.key)))
}
