//! Talks to a server as a host would.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::{Value, json};

use crate::hosts::Launch;

/// Longer than a server gives a call, which may have to index the project in memory.
const PATIENCE: Duration = Duration::from_secs(45);

/// What a server that works has shown.
pub(super) struct Trial {
    /// How many tools it lists.
    pub tools: usize,
    /// The id of the snapshot that answered a call. `None` if its tools all need to be told a symbol or a path.
    pub snapshot: Option<String>,
}

/// Starts the server, makes the handshake, and calls a tool.
pub(super) fn try_server(program: &Path, launch: &Launch) -> Result<Trial> {
    let mut command = Command::new(program);
    command.args(&launch.arguments).current_dir(&launch.folder).env_clear().envs(&launch.variables);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut server = command.spawn().context("its command does not start, or its `cwd` is not there")?;
    let trial = converse(&mut server);
    // It may have ended already.
    let _ = server.kill();
    let complaint = String::from_utf8_lossy(&server.wait_with_output()?.stderr).into_owned();
    trial.map_err(|error| match complaint.lines().find(|line| line.starts_with("error")) {
        Some(line) => anyhow!("the server ended with {line}"),
        None => error,
    })
}

fn converse(server: &mut Child) -> Result<Trial> {
    let (mut input, output) = server.stdin.take().zip(server.stdout.take()).context("the server has no pipes")?;
    let (sender, lines) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let answer = || -> Result<Value> {
        let line = lines.recv_timeout(PATIENCE).context("the server did not answer")?;
        let reply: Value = serde_json::from_str(&line).context("the server's answer is not JSON")?;
        reply.get("result").cloned().with_context(|| format!("the server refused: {}", reply["error"]["message"]))
    };
    let client = json!({"name": "snapdex doctor", "version": env!("CARGO_PKG_VERSION")});
    let parameters = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client});
    writeln!(input, "{}", json!({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": parameters}))?;
    answer()?;
    writeln!(input, "{}", json!({"jsonrpc": "2.0", "method": "notifications/initialized"}))?;
    writeln!(input, "{}", json!({"jsonrpc": "2.0", "id": 2, "method": "tools/list"}))?;
    let listed = answer()?;
    let tools = listed["tools"].as_array().context("the server lists no tools")?;

    let mut calls = calls().into_iter().filter(|(name, _)| tools.iter().any(|tool| tool["name"] == *name));
    let Some((called, mut arguments)) = calls.next() else { return Ok(Trial { tools: tools.len(), snapshot: None }) };
    arguments["format"] = json!("json");
    let parameters = json!({"name": called, "arguments": arguments});
    writeln!(input, "{}", json!({"jsonrpc": "2.0", "id": 3, "method": "tools/call", "params": parameters}))?;
    let result = answer()?;
    let text = result["content"][0]["text"].as_str().unwrap_or_default();
    ensure!(result["isError"] != true, "the server starts, but a call of `{called}` fails: {text}");
    let reply: Value = serde_json::from_str(text).context("the tool's answer is not JSON")?;
    Ok(Trial {
        tools: tools.len(),
        snapshot: Some(reply["snapshot"].as_str().context("the answer names no snapshot")?.to_owned()),
    })
}

/// Calls that suit any project, and that contact no endpoint. The first whose tool is offered is made.
fn calls() -> [(&'static str, Value); 5] {
    [
        ("overview", json!({})),
        ("search", json!({"query": "snapdex", "mode": "text"})),
        ("health", json!({})),
        ("git", json!({"mode": "status"})),
        ("review", json!({})),
    ]
}
