//! How much of the exact top ten a search of the stored vectors finds.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::measure::mean;
use super::table;
use super::workload::Workload;
use crate::binary::Snapdex;
use crate::client::{Client, Request};

const TOP: usize = 10;
/// An exact search of a large tree is slow, so only the first queries are asked again for their time.
const TIMED: usize = 5;

pub fn run(binary: &Snapdex, workload: &Workload, snapshot: &Path) -> Result<()> {
    let home = tempfile::tempdir()?;
    let serve = |flags: &[&str]| {
        let mut serve = binary.command(home.path());
        Client::connect(serve.args(["serve", "--timeout", "3600", "--snapshot"]).arg(snapshot).args(flags))
    };
    let (mut stored, mut exact) = (serve(&[])?, serve(&["--exact-vectors"])?);
    let questions = workload.questions.iter().chain(&workload.new_questions).chain(&workload.meanings);
    let mut queries: Vec<String> = questions.cloned().collect();
    table::heading("vector search");
    for mode in ["semantic", "similar"] {
        let search = |query| Request {
            tool: "search",
            arguments: json!({"query": query, "mode": mode, "limit": TOP, "max_tokens": 100_000}),
        };
        let requests = Vec::from_iter(queries.drain(..).map(search));
        let (mut found, mut wanted, mut worst) = (0, 0, TOP);
        for request in &requests {
            let (ours, best) = (places(&mut stored, request)?, places(&mut exact, request)?);
            let common = best.iter().filter(|place| ours.contains(place)).count();
            (found, wanted, worst) = (found + common, wanted + best.len(), worst.min(common + TOP - best.len()));
            // Each question's best answer is the example for a search of the next mode.
            queries.extend(best.into_iter().next());
        }
        let label = format!("`{mode}`, recall over {} queries", requests.len());
        let recall = format!("{:.3}", found as f64 / wanted as f64);
        table::row(&label, format!("{found} found"), format!("{wanted} in the exact top tens"), recall);
        table::row("the worst query", format!("{worst} found"), format!("of {TOP}"), "");
        let time = |client: &mut Client| mean(&requests[..requests.len().min(TIMED)], |request| client.time(request));
        table::times("a warm answer", time(&mut stored)?, "for the exact search", time(&mut exact)?);
    }
    Ok(())
}

/// Each result as `path:line`.
fn places(client: &mut Client, request: &Request) -> Result<Vec<String>> {
    let answer = client.check(request, "snapshot")?;
    let notes = answer["notes"].to_string();
    ensure!(!notes.contains("by words alone"), "{} used no vectors: {notes}", request.arguments);
    let place = |result: &Value| Some(format!("{}:{}", result["path"].as_str()?, result["line"].as_u64()?));
    let places = answer["results"].as_array().and_then(|results| results.iter().map(place).collect());
    places.context("a result has no place")
}
