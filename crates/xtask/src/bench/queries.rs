//! How long answers take over MCP.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::json;

use super::measure::{mean, median};
use super::setting::{Bench, WORD_SEARCH};
use super::table;
use crate::client::{Client, Request};

const SPAWNS: usize = 9;
const WARM_CALLS: usize = 51;
/// For the requests that may be slow on a large tree.
const FEW_CALLS: usize = 11;
const EDITED_FILES: usize = 50;

/// Requests of one kind, and what ripgrep takes for the like.
struct Kind {
    name: &'static str,
    requests: Vec<Request>,
    baseline_name: &'static str,
    baseline: Duration,
}

/// With the server as it starts by default.
pub fn watched(bench: &Bench, snapshot: &Path) -> Result<()> {
    let (kinds, word_search) = (kinds(bench)?, bench.word_search()?);
    let first = first_of(&kinds)?;
    table::heading("answers over MCP");
    let alone = first_answer(bench.snapdex("serve").arg("--snapshot").arg(snapshot), first, "snapshot")?;
    table::times("spawn to first answer, snapshot alone", alone, WORD_SEARCH, word_search);
    let compared = first_answer(&mut bench.snapdex("serve"), first, "fresh")?;
    table::times("spawn to first answer, in a worktree", compared, WORD_SEARCH, word_search);
    table::times("the second answer, asked for at once", second_answer(bench, first)?, WORD_SEARCH, word_search);

    for (name, queries) in [("question", &bench.workload.new_questions), ("whole report", &bench.workload.reports)] {
        table::times(&format!("a {name} not seen before"), unseen(bench, first, queries)?, WORD_SEARCH, word_search);
    }

    let mut client = Client::connect(&mut bench.snapdex("serve"))?;
    warm_rows(&mut client, &kinds, WARM_CALLS)?;
    let misspelled = warm(&mut client, &searches("symbol", &bench.workload.misspelled), "fresh", FEW_CALLS)?;
    table::times("warm misspelled symbol", misspelled, WORD_SEARCH, word_search);
    if let Some(bytes) = client.own_memory() {
        table::row("the server's own memory", table::size(bytes), "", "");
    }
    Ok(())
}

/// As on a system with no file watcher.
pub fn unwatched(bench: &Bench) -> Result<()> {
    let (kinds, mut serve) = (kinds(bench)?, bench.snapdex("serve"));
    serve.arg("--no-watch");
    table::heading("with the watcher off");
    let first = first_answer(&mut serve, first_of(&kinds)?, "fresh")?;
    table::times("spawn to first answer", first, WORD_SEARCH, bench.word_search()?);
    warm_rows(&mut Client::connect(&mut serve)?, &kinds, FEW_CALLS)
}

/// Edits files on the way, and restores their text.
pub fn edited(bench: &Bench) -> Result<()> {
    let (kinds, mut client) = (kinds(bench)?, Client::connect(&mut bench.snapdex("serve"))?);
    let unedited = kinds.iter().map(|kind| warm(&mut client, &kind.requests, "fresh", WARM_CALLS));
    let unedited = unedited.collect::<Result<Vec<_>>>()?;
    let files = bench.workload.files_to_edit(&bench.files, EDITED_FILES);
    for (number, path) in files.iter().enumerate() {
        bench.workload.edit(&bench.tree.join(path), number)?;
    }
    table::heading(&format!("with {} files edited", files.len()));
    table::times("the next answer", client.time(first_of(&kinds)?)?, WORD_SEARCH, bench.word_search()?);
    for (kind, unedited) in kinds.iter().zip(unedited) {
        let time = warm(&mut client, &kind.requests, "overlay", WARM_CALLS)?;
        table::times(&format!("warm {}", kind.name), time, "with none", unedited);
    }
    files.iter().try_for_each(|path| Ok(fs::copy(bench.original.join(path), bench.tree.join(path)).map(drop)?))
}

fn searches(mode: &str, queries: &[String]) -> Vec<Request> {
    queries.iter().map(|query| Request { tool: "search", arguments: json!({"query": query, "mode": mode}) }).collect()
}

fn first_of(kinds: &[Kind]) -> Result<&Request> {
    kinds[0].requests.first().context("the workload has no symbols")
}

fn warm_rows(client: &mut Client, kinds: &[Kind], calls: usize) -> Result<()> {
    for kind in kinds {
        let time = warm(client, &kind.requests, "fresh", calls)?;
        table::times(&format!("warm {}", kind.name), time, kind.baseline_name, kind.baseline);
    }
    Ok(())
}

/// Symbol search comes first.
fn kinds(bench: &Bench) -> Result<[Kind; 4]> {
    let workload = &bench.workload;
    let callers = |symbol| Request { tool: "graph", arguments: json!({"relation": "callers", "symbol": symbol}) };
    let word_search = bench.word_search()?;
    let against_word = |name, requests| Kind { name, requests, baseline_name: WORD_SEARCH, baseline: word_search };
    Ok([
        against_word("symbol", searches("symbol", &workload.symbols)),
        against_word("callers", workload.symbols.iter().map(callers).collect()),
        against_word("auto search", searches("auto", &workload.questions)),
        Kind {
            name: "regex",
            requests: searches("regex", &workload.regexes),
            baseline_name: "for `rg`",
            baseline: bench.regex_search()?,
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

/// It waits until the watcher has been set on every file.
fn second_answer(bench: &Bench, request: &Request) -> Result<Duration> {
    median(SPAWNS, |_| {
        let mut client = Client::connect(&mut bench.snapdex("serve"))?;
        client.check(request, "fresh")?;
        client.time(request)
    })
}

/// Each query is asked once of a server that has started: it has answered `first`, and then one other question.
fn unseen(bench: &Bench, first: &Request, queries: &[String]) -> Result<Duration> {
    let search = |query: &String| Request { tool: "search", arguments: json!({"query": query}) };
    median(SPAWNS, |_| {
        let mut client = Client::connect(&mut bench.snapdex("serve"))?;
        client.check(first, "fresh")?;
        client.check(&search(bench.workload.questions.first().context("the workload has no questions")?), "fresh")?;
        let time = mean(queries, |query| client.time(&search(query)))?;
        queries.iter().try_for_each(|query| client.check(&search(query), "fresh").map(drop))?;
        Ok(time)
    })
}

fn warm(client: &mut Client, requests: &[Request], freshness: &str, calls: usize) -> Result<Duration> {
    mean(requests, |request| {
        client.check(request, freshness)?;
        median(calls, |_| client.time(request))
    })
}
