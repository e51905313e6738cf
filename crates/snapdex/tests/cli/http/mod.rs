//! `serve --http`, on the loopback interface, with a client that writes HTTP by hand.

mod access;
mod limits;
mod operations;
mod protocol;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};

use serde_json::{Value, json};

use crate::support::{PATIENCE, Project};

const TOKEN: &str = "a-token-for-these-tests";

struct Served {
    process: Child,
    address: String,
    log: Receiver<String>,
}

#[derive(Debug)]
struct Response {
    status: u16,
    head: String,
    body: String,
}

fn command(project: &Project, more: &[&str]) -> Command {
    project.command(&[&["serve", "--http", "0"], more].concat())
}

fn message(method: &str, parameters: Value) -> String {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}).to_string()
}

fn call(tool: &str, arguments: Value) -> String {
    message("tools/call", json!({"name": tool, "arguments": arguments}))
}

impl Served {
    fn start(project: &Project, more: &[&str]) -> Self {
        Self::spawn(&mut command(project, more))
    }

    fn spawn(command: &mut Command) -> Self {
        Self::spawn_with_log(command).0
    }

    /// Also gives the lines that it logged before it listened.
    fn spawn_with_log(command: &mut Command) -> (Self, Vec<String>) {
        let mut process = command.stdin(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let (errors, (sender, log)) = (BufReader::new(process.stderr.take().unwrap()), channel());
        std::thread::spawn(move || errors.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let mut served = Self { process, address: String::new(), log };
        let mut lines = Vec::new();
        loop {
            let line = served.log.recv_timeout(PATIENCE).unwrap();
            if line.contains("listening on http://") {
                served.address = line.split('/').nth(2).unwrap().to_owned();
                return (served, lines);
            }
            lines.push(line);
        }
    }

    /// Waits for the next line that has this text.
    fn log_line(&self, text: &str) -> String {
        std::iter::repeat_with(|| self.log.recv_timeout(PATIENCE).unwrap()).find(|line| line.contains(text)).unwrap()
    }

    /// A connection on which this much has been sent.
    fn send(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    /// The text of a request. A header that is given replaces the usual one.
    fn request(&self, start: &str, headers: &[&str], body: &str) -> String {
        let (host, length) = (format!("Host: {}", self.address), format!("Content-Length: {}", body.len()));
        let kinds = ["Content-Type: application/json", "Accept: application/json, text/event-stream"];
        let is_given = |usual: &&str| headers.iter().any(|given| given.split(':').next() == usual.split(':').next());
        let usual = [&host, &length, "Connection: close"].into_iter().chain(kinds).filter(|usual| !is_given(usual));
        format!(
            "{start} HTTP/1.1\r\n{}\r\n\r\n{body}",
            Vec::from_iter(usual.chain(headers.iter().copied())).join("\r\n")
        )
    }

    fn get(&self, path: &str, headers: &[&str]) -> Response {
        Response::read(self.send(&self.request(&format!("GET {path}"), headers, "")))
    }

    fn post(&self, headers: &[&str], body: &str) -> Response {
        Response::read(self.send(&self.request("POST /mcp", headers, body)))
    }

    fn ping(&self, headers: &[&str]) -> Response {
        self.post(headers, &message("ping", json!({})))
    }

    fn ping_as(&self, token: &str) -> Response {
        self.ping(&[&format!("Authorization: Bearer {token}")])
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Response {
    fn read(mut stream: TcpStream) -> Self {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("{self:?}"))
    }

    /// The status, and the message of a JSON-RPC error.
    #[track_caller]
    fn summary(&self) -> String {
        format!("{} {}\n", self.status, self.json()["error"]["message"].as_str().unwrap_or("ok"))
    }
}
