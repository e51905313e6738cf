//! One client on standard input and output.

use std::io;

use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::service::ServerInitializeError;
use rmcp::transport::Transport;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::transport::io::{StdioReader, StdioWriter, stdio_pipes};
use rmcp::{ErrorData, RoleServer, ServiceExt};
use serde::Deserialize;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, BufReader, Empty};
use tokio::task::JoinHandle;

use crate::{Error, Server};

const MAX_LINE: usize = 16 << 20;

/// Serves until the client closes standard input. Only the protocol goes to standard output.
pub fn serve_stdio(server: Server) -> Result<(), Error> {
    // Tools run on blocking threads, so one thread is enough for the protocol, and is the quickest to start.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(async {
        match server.serve(Lines::new()).await {
            Ok(service) => Ok(service.waiting().await.map(drop)?),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(Error::Handshake(Box::new(error))),
        }
    });
    // A read of standard input cannot be interrupted, so its thread is not waited for.
    runtime.shutdown_background();
    outcome
}

/// A message a line. Unlike rmcp's own reader it answers every bad line, so that no client waits for ever.
///
/// `receive` may be dropped at any `await`, so what it has read and what it is writing are kept here.
struct Lines {
    input: BufReader<StdioReader>,
    /// Of a line that is too long, only enough to tell so.
    line: Vec<u8>,
    output: AsyncRwTransport<RoleServer, Empty, StdioWriter>,
    complaint: Option<JoinHandle<io::Result<()>>>,
}

impl Lines {
    fn new() -> Self {
        let (input, output) = stdio_pipes();
        let output = AsyncRwTransport::new(tokio::io::empty(), output);
        Self { input: BufReader::new(input), line: Vec::new(), output, complaint: None }
    }

    async fn next_line(&mut self) -> Option<Vec<u8>> {
        loop {
            let available = self.input.fill_buf().await.ok()?;
            if available.is_empty() {
                return Some(std::mem::take(&mut self.line)).filter(|last| !last.is_empty());
            }
            let end = memchr::memchr(b'\n', available);
            let length = end.map_or(available.len(), |end| end + 1);
            if self.line.len() <= MAX_LINE {
                self.line.extend_from_slice(&available[..length]);
            }
            self.input.consume(length);
            if end.is_some() {
                return Some(std::mem::take(&mut self.line));
            }
        }
    }
}

impl Transport<RoleServer> for Lines {
    type Error = io::Error;

    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + Send + 'static {
        self.output.send(message)
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            if let Some(complaint) = &mut self.complaint {
                let written = complaint.await;
                self.complaint = None;
                written.ok()?.ok()?;
            }
            match parse(&self.next_line().await?) {
                Ok(Some(message)) => return Some(message),
                Ok(None) => {}
                Err(error) => self.complaint = Some(tokio::spawn(self.output.send(*error))),
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        self.output.close().await
    }
}

/// A line's request or notification, nothing if it needs no answer, or else the error to answer with.
fn parse(line: &[u8]) -> Result<Option<ClientJsonRpcMessage>, Box<ServerJsonRpcMessage>> {
    let refuse = |error, id| Box::new(ServerJsonRpcMessage::error(error, id));
    let invalid = |problem: &str| ErrorData::invalid_request(problem.to_owned(), None);
    if line.len() > MAX_LINE {
        return Err(refuse(invalid(&format!("a message may have at most {MAX_LINE} bytes")), None));
    }
    // PowerShell starts what it pipes with a byte order mark.
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if line.is_empty() {
        return Ok(None);
    }
    let value: Value = serde_json::from_slice(line).map_err(|error| {
        refuse(ErrorData::parse_error(format!("not JSON: {error}. Send one message a line."), None), None)
    })?;
    let has = |field| value.get(field).is_some();
    match (ClientJsonRpcMessage::deserialize(&value), has("id")) {
        (Ok(message @ ClientJsonRpcMessage::Request(_)), _)
        | (Ok(message @ ClientJsonRpcMessage::Notification(_)), false) => Ok(Some(message)),
        // This server asks nothing, and to answer a stray answer could start a loop.
        _ if has("result") || has("error") => Ok(None),
        (_, false) if has("method") => Ok(None),
        _ if value.is_array() => Err(refuse(invalid("batches are not supported. Send one message a line."), None)),
        _ => {
            let problem = r#"a request needs "jsonrpc": "2.0", an id, a method, and an object as its params"#;
            Err(refuse(invalid(problem), Deserialize::deserialize(&value["id"]).ok()))
        }
    }
}
