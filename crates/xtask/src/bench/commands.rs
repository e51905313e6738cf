//! What answers cost from the command line, where each pays for a process and for a look at the worktree.

use anyhow::{Context, Result, ensure};

use super::measure::{cost, median_by};
use super::setting::{Bench, WORD_SEARCH};
use super::table;

pub fn run(bench: &Bench) -> Result<()> {
    let symbol = bench.workload.symbols.first().context("the workload has no symbols")?;
    let commands: [&[&str]; 6] = [
        &["read", symbol],
        &["overview"],
        &["health", "hubs"],
        &["health", "untested"],
        &["health", "duplicates"],
        &["health", "dead", &bench.workload.folder],
    ];
    let word_search = bench.word_search()?;
    table::heading("from the command line");
    for words in commands {
        let once = |_| cost(bench.snapdex(words[0]).args(&words[1..]));
        let runs = (0..bench.runs).map(once).collect::<Result<Vec<_>>>()?;
        let memory = runs.iter().filter_map(|run| run.peak_own_memory).max();
        let (run, name) = (median_by(runs, |run| run.wall), words.join(" "));
        let headline = run.output.lines().next().unwrap_or_default();
        ensure!(headline.contains("(fresh, "), "the answer to `{name}` is not fresh: {headline}");
        table::times(&format!("`{name}`"), run.wall, WORD_SEARCH, word_search);
        let memory = memory.map_or_else(String::new, |bytes| format!(", {}", table::size(bytes)));
        table::row("its CPU, and own memory", table::time(run.cpu) + &memory, "", "");
    }
    Ok(())
}
