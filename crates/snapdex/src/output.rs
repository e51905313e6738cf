//! Results go to standard output, and all else to standard error. Text passes through [`harmless`] on its way to
//! either, as it may hold a repository's names and lines.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use serde::Serialize;
use snapdex_model::OneLine;
use snapdex_query::text::harmless;

/// Prints a result and a line end. A reader that has gone is no error, so that a failed check keeps its exit code.
pub fn print(text: impl Display) -> Result<()> {
    match writeln!(io::stdout().lock(), "{}", harmless(&text.to_string())) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("could not write to standard output"),
    }
}

/// Prints a result as JSON, or as people read it.
pub fn report(result: &(impl Serialize + Display), as_json: bool) -> Result<()> {
    if as_json { print(serde_json::to_string(result)?) } else { print(result) }
}

/// As much of a snapshot's or a commit's id as people need.
pub fn short_id(id: &str) -> &str {
    id.get(..12).unwrap_or(id)
}

/// A repository's name, with its commit if it has one.
pub fn at_commit(name: &str, commit: Option<&str>) -> String {
    commit.map_or_else(|| name.one_line(), |commit| format!("{} at {}", name.one_line(), short_id(commit)))
}

/// Prints progress, a warning or an error.
pub fn log(text: impl Display) {
    let text = harmless(&text.to_string()).into_owned();
    let (label, rest) = text.split_once(':').unwrap_or_default();
    let colour = [("error", 31), ("warning", 33)].into_iter().find(|&(name, _)| name == label && wants_colour());
    let text = colour.map(|(label, colour)| format!("\x1b[1;{colour}m{label}\x1b[0m:{rest}")).unwrap_or(text);
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr().lock(), "{text}");
}

/// The terminal says that it knows colours by setting `TERM`, which the older Windows console does not.
fn wants_colour() -> bool {
    let is_set = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty());
    io::stderr().is_terminal() && is_set("NO_COLOR").is_none() && is_set("TERM").is_some_and(|name| name != "dumb")
}

/// Whether a command that streams its output failed only because the reader has gone, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
