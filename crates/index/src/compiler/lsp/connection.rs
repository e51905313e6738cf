//! JSON-RPC with a language server. Threads do the reading and writing, so that a server that hangs can't block.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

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
}

pub(super) struct Connection {
    server: Child,
    outgoing: Sender<Value>,
    incoming: Receiver<Value>,
    deadline: Instant,
    last_id: u64,
    results: FxHashMap<u64, Value>,
    /// The tokens of the tasks that the server has begun and not ended.
    tasks: FxHashSet<String>,
}

impl Connection {
    pub fn start(program: &str, arguments: &[String], folder: &Path, deadline: Instant) -> Result<Self, Ended> {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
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
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|message| read.send(message))
        });
        let (results, tasks) = Default::default();
        Ok(Self { server, outgoing, incoming, deadline, last_id: 0, results, tasks })
    }

    pub fn notify(&self, method: &str, parameters: Value) {
        self.send(json!({"jsonrpc": "2.0", "method": method, "params": parameters}));
    }

    /// Sends a request, and gives the id to [wait](Self::result) for.
    pub fn request(&mut self, method: &str, parameters: Value) -> u64 {
        self.last_id += 1;
        self.send(json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": parameters}));
        self.last_id
    }

    /// The result of a request; null if the server answered with an error.
    pub fn result(&mut self, id: u64) -> Result<Value, Ended> {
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

    fn send(&self, message: Value) {
        // That the server has gone shows when its answer is awaited.
        let _ = self.outgoing.send(message);
    }

    fn receive(&mut self, until: Instant) -> Result<(), Ended> {
        let time = until.checked_duration_since(Instant::now()).ok_or(Ended::OutOfTime)?;
        let mut message = self.incoming.recv_timeout(time).map_err(|error| match error {
            RecvTimeoutError::Timeout => Ended::OutOfTime,
            RecvTimeoutError::Disconnected => Ended::Gone,
        })?;
        let parameters = &message["params"];
        match (message["method"].as_str(), &message["id"]) {
            (Some("$/progress"), _) if parameters["value"]["kind"] == "end" => {
                _ = self.tasks.remove(&parameters["token"].to_string())
            }
            (Some("$/progress"), _) => _ = self.tasks.insert(parameters["token"].to_string()),
            (_, Value::Null) => {}
            // A server's own requests get empty answers: one for each setting that it asks about.
            (Some(_), id) => {
                let result = parameters["items"].as_array().map(|items| vec![Value::Null; items.len()]);
                self.send(json!({"jsonrpc": "2.0", "id": id, "result": result}));
            }
            (None, id) => drop(self.results.insert(id.as_u64().unwrap_or_default(), message["result"].take())),
        }
        Ok(())
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.deadline = Instant::now() + FAREWELL;
        let shutdown = self.request("shutdown", Value::Null);
        if self.result(shutdown).is_ok() {
            self.notify("exit", Value::Null);
            while self.receive(self.deadline).is_ok() {}
        }
        // It has usually ended by now.
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

fn read_message(output: &mut impl BufRead) -> Option<Value> {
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
    serde_json::from_slice(&body).ok().filter(Value::is_object)
}
