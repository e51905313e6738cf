//! Just enough of an MCP client to ask and time a server from outside.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::process::text_of;

pub struct Request {
    pub tool: &'static str,
    pub arguments: Value,
}

pub struct Client {
    server: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// What the server logs, which is shown only if it ends.
    log: File,
    last_id: u64,
}

impl Client {
    /// Starts a server, and makes the handshake.
    pub fn connect(command: &mut Command) -> Result<Self> {
        let log = tempfile::tempfile()?;
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log.try_clone()?).spawn()?;
        let (input, output) = server.stdin.take().zip(server.stdout.take()).context("the server has no pipes")?;
        let mut client = Self { server, input, output: BufReader::new(output), log, last_id: 0 };
        let identity = json!({"name": "xtask", "version": "1"});
        client.exchange(
            "initialize",
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": identity}),
        )?;
        client.send(&json!({"jsonrpc": "2.0", "method": "notifications/initialized"}).to_string())?;
        Ok(client)
    }

    /// The time from writing a request to having read its answer, in the text form that agents get.
    pub fn time(&mut self, request: &Request) -> Result<Duration> {
        Ok(self.exchange("tools/call", json!({"name": request.tool, "arguments": request.arguments}))?.1)
    }

    /// Fails unless the answer has results and this freshness, since an empty or stale answer comes cheaply.
    pub fn check(&mut self, request: &Request, freshness: &str) -> Result<Value> {
        let mut arguments = request.arguments.clone();
        arguments["format"] = "json".into();
        let (result, _) = self.exchange("tools/call", json!({"name": request.tool, "arguments": arguments}))?;
        let answer: Value = serde_json::from_str(result["content"][0]["text"].as_str().unwrap_or_default())?;
        ensure!(answer["results"].get(0).is_some(), "{} {arguments} found nothing: {answer}", request.tool);
        ensure!(answer["freshness"] == freshness, "an answer is {}, not {freshness}", answer["freshness"]);
        Ok(answer)
    }

    pub fn own_memory(&self) -> Option<u64> {
        crate::process::own_memory(self.server.id())
    }

    fn exchange(&mut self, method: &str, parameters: Value) -> Result<(Value, Duration)> {
        self.last_id += 1;
        let request = json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": parameters}).to_string();
        let mut line = String::new();
        let start = Instant::now();
        self.send(&request)?;
        ensure!(
            self.output.read_line(&mut line)? > 0,
            "the server ended without answering {request}:\n{}",
            text_of(&self.log)?
        );
        let time = start.elapsed();
        let mut response: Value = serde_json::from_str(&line)?;
        let is_answer = response["id"] == self.last_id && response["result"].is_object();
        ensure!(is_answer && response["result"]["isError"] != true, "{request} got {response}");
        Ok((response["result"].take(), time))
    }

    fn send(&mut self, message: &str) -> Result<()> {
        self.input.write_all([message, "\n"].concat().as_bytes()).context("the server has ended")
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // It writes nothing, so there is nothing to wait for; and it may have ended already.
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
