//! The conversation with one language server.

use std::path::Path;
use std::time::{Duration, Instant};

use lsp_types::notification::{DidCloseTextDocument, DidOpenTextDocument, Initialized};
use lsp_types::request::{GotoDefinition, Initialize};
use lsp_types::{
    ClientCapabilities, DidCloseTextDocumentParams, DidOpenTextDocumentParams, GotoCapability, GotoDefinitionParams,
    GotoDefinitionResponse, InitializeParams, InitializedParams, Location, Position, TextDocumentClientCapabilities,
    TextDocumentIdentifier, TextDocumentItem, TextDocumentPositionParams, Uri, WindowClientCapabilities,
    WorkspaceFolder,
};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use snapdex_resolve::scip::TextLines;
use url::Url;

use super::connection::{Connection, Ended, Refusal};

/// How often a call is asked about, while the server says that it is busy with a change.
const ATTEMPTS: usize = 4;
/// The longest wait for the server to come to rest before a further attempt.
const PAUSE: Duration = Duration::from_secs(5);
/// What a URL's path may hold as it is, and a URI's may not.
const NOT_IN_URI: &AsciiSet = &CONTROLS.add(b'[').add(b']').add(b'^').add(b'|').add(b'\\');

pub(super) struct Session<'a> {
    connection: Connection,
    root: &'a Path,
    /// Until when the server may load the project; taken once it has.
    loading_ends: Option<Instant>,
}

impl<'a> Session<'a> {
    pub fn start(program: &str, arguments: &[String], root: &'a Path, budget: Duration) -> Result<Self, Ended> {
        let (now, root_uri) = (Instant::now(), uri(root)?);
        let mut connection = Connection::start(program, arguments, root, now + budget)?;
        let definition = Some(GotoCapability { link_support: Some(true), ..Default::default() });
        let capabilities = ClientCapabilities {
            window: Some(WindowClientCapabilities { work_done_progress: Some(true), ..Default::default() }),
            text_document: Some(TextDocumentClientCapabilities { definition, ..Default::default() }),
            ..Default::default()
        };
        #[expect(deprecated, reason = "many servers still read only `root_uri`")]
        let request = connection.request::<Initialize>(InitializeParams {
            process_id: Some(std::process::id()),
            root_uri: Some(root_uri.clone()),
            workspace_folders: Some(vec![WorkspaceFolder { uri: root_uri, name: "repository".to_owned() }]),
            capabilities,
            ..Default::default()
        });
        connection.reply(request)??;
        connection.notify::<Initialized>(InitializedParams {});
        Ok(Self { connection, root, loading_ends: Some(now + budget / 2) })
    }

    /// Where the name at each of a file's `offsets` is defined.
    pub fn definitions(
        &mut self,
        path: &str,
        language: &str,
        text: &str,
        offsets: &[u32],
    ) -> Result<Vec<Result<Vec<Location>, Refusal>>, Ended> {
        let (uri, lines, connection) = (uri(&self.root.join(path))?, TextLines::new(text), &mut self.connection);
        let language = if language == "tsx" { "typescriptreact" } else { language };
        let text_document = TextDocumentItem::new(uri.clone(), language.to_owned(), 1, text.to_owned());
        connection.notify::<DidOpenTextDocument>(DidOpenTextDocumentParams { text_document });
        if let Some(latest) = self.loading_ends.take() {
            connection.settle(latest);
        }
        let text_document = TextDocumentIdentifier::new(uri);
        let question = |offset: u32| {
            let (line, character) = lines.position(offset);
            let place = TextDocumentPositionParams::new(text_document.clone(), Position { line, character });
            let (work_done_progress_params, partial_result_params) = Default::default();
            GotoDefinitionParams {
                text_document_position_params: place,
                work_done_progress_params,
                partial_result_params,
            }
        };
        let (mut answers, mut open) =
            (Vec::from_iter(offsets.iter().map(|_| Ok(Vec::new()))), Vec::from_iter(0..offsets.len()));
        for attempt in 0..ATTEMPTS {
            if attempt > 0 && !open.is_empty() {
                connection.settle(Instant::now() + PAUSE);
            }
            let sent =
                Vec::from_iter(open.iter().map(|&call| connection.request::<GotoDefinition>(question(offsets[call]))));
            for (&call, request) in open.iter().zip(sent) {
                answers[call] = connection.result(request)?.map(locations);
            }
            open.retain(|&call| answers[call].as_ref().is_err_and(Refusal::is_passing));
        }
        connection.notify::<DidCloseTextDocument>(DidCloseTextDocumentParams { text_document });
        Ok(answers)
    }
}

fn locations(response: Option<GotoDefinitionResponse>) -> Vec<Location> {
    match response {
        None => Vec::new(),
        Some(GotoDefinitionResponse::Scalar(location)) => vec![location],
        Some(GotoDefinitionResponse::Array(locations)) => locations,
        Some(GotoDefinitionResponse::Link(links)) => {
            links.into_iter().map(|link| Location::new(link.target_uri, link.target_selection_range)).collect()
        }
    }
}

fn uri(path: &Path) -> Result<Uri, Ended> {
    let url = Url::from_file_path(path).ok();
    let uri = url.and_then(|url| utf8_percent_encode(url.as_str(), NOT_IN_URI).to_string().parse().ok());
    Ok(uri.ok_or_else(|| std::io::Error::other(format!("{} has no URI", path.display())))?)
}
