//! How long answers take over MCP.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::json;

use super::measure::{mean, median};
use super::setting::Bench;
use super::{baseline, table};
use crate::client::{Client, Request};

const SPAWNS: usize = 9;
const WARM_CALLS: usize = 51;
const EDITED_FILES: usize = 50;
const WORD_SEARCH: &str = "for `rg -w`";

/// Requests of one kind, and what ripgrep takes for the like.
struct Kind {
    name: &'static str,
    requests: Vec<Request>,
    baseline_name: &'static str,
    baseline: Duration,
}

/// Edits files on the way, and restores their text.
pub fn run(bench: &Bench, snapshot: &Path) -> Result<()> {
    let kinds = kinds(bench)?;
    let (first, word_search) = (kinds[0].requests.first().context("the workload has no symbols")?, kinds[0].baseline);
    table::heading("answers over MCP");
    let alone = first_answer(bench.snapdex("serve").arg("--snapshot").arg(snapshot), first, "snapshot")?;
    table::times("spawn to first answer, snapshot alone", alone, WORD_SEARCH, word_search);
    let compared = first_answer(&mut bench.snapdex("serve"), first, "fresh")?;
    table::times("spawn to first answer, in a worktree", compared, WORD_SEARCH, word_search);

    for (name, queries) in [("question", &bench.workload.new_questions), ("whole report", &bench.workload.reports)] {
        table::times(&format!("a {name} not seen before"), unseen(bench, queries)?, WORD_SEARCH, word_search);
    }

    let mut client = Client::connect(&mut bench.snapdex("serve"))?;
    let mut unedited = Vec::new();
    for kind in &kinds {
        let time = warm(&mut client, &kind.requests, "fresh")?;
        table::times(&format!("warm {}", kind.name), time, kind.baseline_name, kind.baseline);
        unedited.push(time);
    }
    if let Some(bytes) = client.own_memory() {
        table::row("the server's own memory", table::size(bytes), "", "");
    }

    let files = bench.workload.files_to_edit(&bench.files, EDITED_FILES);
    for (number, path) in files.iter().enumerate() {
        bench.workload.edit(&bench.tree.join(path), number)?;
    }
    table::heading(&format!("with {} files edited", files.len()));
    table::times("the next answer", client.time(first)?, WORD_SEARCH, word_search);
    for (kind, unedited) in kinds.iter().zip(unedited) {
        let time = warm(&mut client, &kind.requests, "overlay")?;
        table::times(&format!("warm {}", kind.name), time, "with none", unedited);
    }
    files.iter().try_for_each(|path| Ok(fs::copy(bench.original.join(path), bench.tree.join(path)).map(drop)?))
}

/// Symbol search comes first.
fn kinds(bench: &Bench) -> Result<[Kind; 4]> {
    let workload = &bench.workload;
    let searches = |mode: &str, queries: &[String]| {
        let search = |query| Request { tool: "search", arguments: json!({"query": query, "mode": mode}) };
        queries.iter().map(search).collect()
    };
    let callers = |symbol| Request { tool: "graph", arguments: json!({"relation": "callers", "symbol": symbol}) };
    let word_search = mean(&workload.words(), |word| baseline::ripgrep(&bench.tree, &["--word-regexp"], word))?;
    let against_word = |name, requests| Kind { name, requests, baseline_name: WORD_SEARCH, baseline: word_search };
    Ok([
        against_word("symbol", searches("symbol", &workload.symbols)),
        against_word("callers", workload.symbols.iter().map(callers).collect()),
        against_word("auto search", searches("auto", &workload.questions)),
        Kind {
            name: "regex",
            requests: searches("regex", &workload.regexes),
            baseline_name: "for `rg`",
            baseline: mean(&workload.regexes, |regex| baseline::ripgrep(&bench.tree, &[], regex))?,
        },
    ])
}

fn first_answer(serve: &mut Command, request: &Request, freshness: &str) -> Result<Duration> {
    median(SPAWNS, |_| {
        let start = Instant::now();
        let mut client = Client::connect(serve)?;
        client.time(request)?;
        let time = start.elapsed();
        client.check(request, freshness).map(|_| time)
    })
}

/// Each query is asked once of a server that has answered one other question.
fn unseen(bench: &Bench, queries: &[String]) -> Result<Duration> {
    let search = |query: &String| Request { tool: "search", arguments: json!({"query": query}) };
    median(SPAWNS, |_| {
        let mut client = Client::connect(&mut bench.snapdex("serve"))?;
        client.check(&search(bench.workload.questions.first().context("the workload has no questions")?), "fresh")?;
        let time = mean(queries, |query| client.time(&search(query)))?;
        queries.iter().try_for_each(|query| client.check(&search(query), "fresh").map(drop))?;
        Ok(time)
    })
}

fn warm(client: &mut Client, requests: &[Request], freshness: &str) -> Result<Duration> {
    mean(requests, |request| {
        client.check(request, freshness)?;
        median(WARM_CALLS, |_| client.time(request))
    })
}
