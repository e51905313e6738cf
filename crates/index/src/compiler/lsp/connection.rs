//! JSON-RPC with a language server. Threads do the reading and writing, so that a server that hangs can't block.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::marker::PhantomData;
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use lsp_types::notification::{Exit, Notification, Progress};
use lsp_types::request::{Request, Shutdown, WorkspaceConfiguration};
use lsp_types::{
    ConfigurationParams, ProgressParams, ProgressParamsValue, ProgressToken, WorkDoneProgress, error_codes,
};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::compiler::process;

const MAX_MESSAGE_BYTES: u64 = 64 << 20;
/// A server that says nothing for this long, with no task under way, has loaded the project.
const QUIET: Duration = Duration::from_millis(300);
/// How long a server gets to end by itself.
const FAREWELL: Duration = Duration::from_secs(1);

/// Why a conversation ended early.
#[derive(Debug, thiserror::Error)]
pub(super) enum Ended {
    #[error("could not be started: {0}")]
    Start(#[from] io::Error),
    #[error("ran out of time; --lsp-timeout gives it longer")]
    OutOfTime,
    #[error("exited, or does not speak the language server protocol")]
    Gone,
    #[error("refused to start: {0}")]
    Refused(#[from] Refusal),
}

/// A server's error in the place of a result.
#[derive(Debug, Deserialize, thiserror::Error)]
#[error("{message}")]
pub(super) struct Refusal {
    code: i64,
    message: String,
}

impl Refusal {
    /// Whether the server was only busy with a change, and may answer if it is asked again.
    pub fn is_passing(&self) -> bool {
        [error_codes::CONTENT_MODIFIED, error_codes::SERVER_CANCELLED].contains(&self.code)
    }
}

/// A request that has been sent.
pub(super) struct Pending<R>(u64, PhantomData<R>);

/// A request, a notification or a response.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    id: Value,
    method: Option<String>,
    params: Value,
    result: Value,
    error: Option<Refusal>,
}

pub(super) struct Connection {
    server: Child,
    outgoing: Sender<Value>,
    incoming: Receiver<Message>,
    deadline: Instant,
    last_id: u64,
    results: FxHashMap<u64, Result<Value, Refusal>>,
    /// The tokens of the tasks that the server has begun and not ended.
    tasks: FxHashSet<ProgressToken>,
}

impl Connection {
    pub fn start(program: &str, arguments: &[String], folder: &Path, deadline: Instant) -> Result<Self, Ended> {
        let mut command = process::command(program, folder)?;
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = command.spawn()?;
        let (mut input, output) = server.stdin.take().zip(server.stdout.take()).ok_or(Ended::Gone)?;
        let ((outgoing, to_write), (read, incoming)) = (channel::<Value>(), channel());
        std::thread::spawn(move || {
            let mut bodies = to_write.iter().map(|message| message.to_string());
            bodies.try_for_each(|body| {
                input.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
            })
        });
        let mut output = BufReader::new(output);
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|message| read.send(message).ok())
        });
        let (results, tasks) = Default::default();
        Ok(Self { server, outgoing, incoming, deadline, last_id: 0, results, tasks })
    }

    pub fn notify<N: Notification>(&self, parameters: N::Params) {
        self.send(json!({"jsonrpc": "2.0", "method": N::METHOD, "params": parameters}));
    }

    /// Sends a request, whose [result](Self::result) can be waited for.
    pub fn request<R: Request>(&mut self, parameters: R::Params) -> Pending<R> {
        self.last_id += 1;
        self.send(json!({"jsonrpc": "2.0", "id": self.last_id, "method": R::METHOD, "params": parameters}));
        Pending(self.last_id, PhantomData)
    }

    /// What the server answered. A result of the wrong shape counts as a refusal.
    pub fn result<R: Request>(&mut self, request: Pending<R>) -> Result<Result<R::Result, Refusal>, Ended> {
        let malformed = |cause| Refusal { code: 0, message: format!("its answer is malformed: {cause}") };
        Ok(self.reply(request)?.and_then(|result| serde_json::from_value(result).map_err(malformed)))
    }

    /// The same, for a result that is not read, so that a quirk in it does no harm.
    pub fn reply<R>(&mut self, Pending(id, _): Pending<R>) -> Result<Result<Value, Refusal>, Ended> {
        loop {
            match self.results.remove(&id) {
                Some(result) => return Ok(result),
                None => self.receive(self.deadline)?,
            }
        }
    }

    /// Waits until the server has loaded the project, as many answer nothing before that, but not past `latest`.
    pub fn settle(&mut self, latest: Instant) {
        while self.receive(if self.tasks.is_empty() { latest.min(Instant::now() + QUIET) } else { latest }).is_ok() {}
    }

    fn send(&self, mut message: Value) {
        // JSON-RPC allows no null there, and strict servers refuse it.
        if let Some(fields) = message.as_object_mut() {
            fields.retain(|name, value| name != "params" || !value.is_null());
        }
        // That the server has gone shows when its answer is awaited.
        let _ = self.outgoing.send(message);
    }

    fn receive(&mut self, until: Instant) -> Result<(), Ended> {
        let time = until.checked_duration_since(Instant::now()).ok_or(Ended::OutOfTime)?;
        let Message { id, method, params, result, error } =
            self.incoming.recv_timeout(time).map_err(|error| match error {
                RecvTimeoutError::Timeout => Ended::OutOfTime,
                RecvTimeoutError::Disconnected => Ended::Gone,
            })?;
        match (method.as_deref(), id) {
            (Some(Progress::METHOD), _) => {
                if let Ok(ProgressParams { token, value: ProgressParamsValue::WorkDone(step) }) =
                    serde_json::from_value(params)
                {
                    match step {
                        WorkDoneProgress::End(_) => self.tasks.remove(&token),
                        WorkDoneProgress::Begin(_) | WorkDoneProgress::Report(_) => self.tasks.insert(token),
                    };
                }
            }
            (_, Value::Null) => {}
            // A server's own requests get empty answers: one for each setting that it asks about.
            (Some(method), id) => {
                let asked =
                    ConfigurationParams::deserialize(params).ok().filter(|_| method == WorkspaceConfiguration::METHOD);
                let result = asked.map(|asked| vec![Value::Null; asked.items.len()]);
                self.send(json!({"jsonrpc": "2.0", "id": id, "result": result}));
            }
            (None, id) => drop(self.results.insert(id.as_u64().unwrap_or_default(), error.map_or(Ok(result), Err))),
        }
        Ok(())
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.deadline = Instant::now() + FAREWELL;
        let shutdown = self.request::<Shutdown>(());
        if self.result(shutdown).is_ok() {
            self.notify::<Exit>(());
            while self.receive(self.deadline).is_ok() {}
        }
        // It has usually ended by now.
        let _ = process::stop(&mut self.server);
    }
}

fn read_message(output: &mut impl BufRead) -> Option<Message> {
    let mut length = None;
    loop {
        let mut header = String::new();
        output.take(1024).read_line(&mut header).ok().filter(|&count| count > 0)?;
        match header.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("content-length") => length = value.trim().parse().ok(),
            Some(_) => {}
            None => break,
        }
    }
    let mut body = Vec::new();
    output.take(length.filter(|&length| length <= MAX_MESSAGE_BYTES)?).read_to_end(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}
