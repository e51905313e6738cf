//! Talks to a server as a host would.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(20);

/// Starts the server, makes the handshake, and counts the tools that it lists.
pub(super) fn count_tools(program: &Path, arguments: impl Iterator<Item = String>, folder: &Path) -> Result<usize> {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut server = command.spawn().context("its command does not start")?;
    let counted = converse(&mut server);
    // It may have ended already.
    let _ = server.kill();
    let complaint = String::from_utf8_lossy(&server.wait_with_output()?.stderr).into_owned();
    counted.map_err(|error| match complaint.lines().find(|line| line.starts_with("error")) {
        Some(line) => anyhow!("the server ended with {line}"),
        None => error,
    })
}

fn converse(server: &mut Child) -> Result<usize> {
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
    answer()?["tools"].as_array().map(Vec::len).context("the server lists no tools")
}
