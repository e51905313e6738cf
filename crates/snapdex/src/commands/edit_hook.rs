//! `snapdex edit-hook`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use similar::TextDiff;
use snapdex_model::OneLine;
use snapdex_query::{Caller, Stop, tools};

use crate::input::read_text;
use crate::outcome::Outcome;
use crate::output;
use crate::source::{Source, SourceArguments};

/// Run `preflight` on the edit that a Claude Code hook describes on standard input
///
/// `setup --edit-hook` installs it. It tells the agent of any risk, and never blocks the edit.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: SourceArguments,
}

#[derive(Deserialize)]
struct Event {
    tool_input: Proposal,
}

/// The input of `Write`, `MultiEdit` or `Edit`.
#[derive(Deserialize)]
struct Proposal {
    file_path: PathBuf,
    content: Option<String>,
    #[serde(default)]
    edits: Vec<Replacement>,
    #[serde(flatten)]
    edit: Option<Replacement>,
}

#[derive(Deserialize)]
struct Replacement {
    old_string: String,
    new_string: String,
    #[serde(default)]
    replace_all: bool,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    // The host takes exit code 2 for a veto, and a missing snapshot is no reason for one.
    match advice(arguments.source) {
        Ok(Some(text)) => {
            output::print(json!({"hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": text}}))?
        }
        Ok(None) => {}
        Err(error) => output::log(format_args!("warning: the edit was not checked: {error:#}")),
    }
    Ok(Outcome::Success)
}

fn advice(source: SourceArguments) -> Result<Option<String>> {
    let Event { tool_input: proposal } = serde_json::from_reader(std::io::stdin().lock())?;
    let context = Source::new(source.under_a_host())?.open(Stop::default())?;
    let root = context.worktree.as_ref().context("there is no worktree")?.canonicalize()?;
    if !proposal.file_path.is_file() {
        return Ok(None);
    }
    let file = proposal.file_path.canonicalize()?;
    let Ok(path) = file.strip_prefix(root).map(|path| path.to_string_lossy().replace('\\', "/")) else {
        return Ok(None);
    };
    let old = read_text(&file.to_string_lossy())?;
    let (old, mut new) = (plain(&old), plain(proposal.content.as_ref().unwrap_or(&old)));
    for Replacement { old_string, new_string, replace_all } in proposal.edits.iter().chain(&proposal.edit) {
        let replaced = plain(old_string);
        ensure!(new.contains(&replaced), "{} does not hold the text to replace", path.one_line());
        new = new.replacen(&replaced, &plain(new_string), if *replace_all { usize::MAX } else { 1 });
    }
    if new == old {
        return Ok(None);
    }
    let patch =
        TextDiff::from_lines(&old, &new).unified_diff().header(&format!("a/{path}"), &format!("b/{path}")).to_string();
    let preflight = tools().iter().find(|tool| tool.name == "preflight").context("there is no preflight tool")?;
    let ask = |format: &str| -> Result<String> {
        let arguments = [("action", "edit"), ("patch", &patch), ("format", format)];
        let arguments = arguments.into_iter().map(|(name, value)| (name.to_owned(), value.into())).collect();
        Ok(preflight.prepare(arguments, Caller::Agent)?.run(&context)?.text)
    };
    let is_ready = serde_json::from_str::<Value>(&ask("json")?)?["verdict"] == "ready";
    (!is_ready).then(|| Ok(format!("snapdex preflight of this edit:\n{}", ask("text")?))).transpose()
}

/// The host shows the agent every file with LF, and matches its edits so.
fn plain(text: &str) -> String {
    text.replace("\r\n", "\n")
}
