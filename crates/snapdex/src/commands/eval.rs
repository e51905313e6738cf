//! `snapdex eval`.

use std::num::NonZeroUsize;

use anyhow::{Context, Result};
use snapdex_query::Stop;
use snapdex_query::eval::{Case, Options, draw, evaluate};
use snapdex_query::text::harmless;

use crate::input::read_text;
use crate::outcome::Outcome;
use crate::output;
use crate::source::{Source, SourceArguments};

/// Score the ranking of `search` on queries whose answers you know, or on the repository's commits
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  snapdex eval queries.jsonl --misses 10\n  snapdex eval --commits 200\n  \
    snapdex eval --commits 200 --print > queries.jsonl")]
pub struct Arguments {
    /// A line of JSON for each query, such as {"query": "…", "path": "src/cart.py", "symbol": "total"}; - reads
    /// standard input
    #[arg(required_unless_present = "commits", conflicts_with = "commits")]
    file: Option<String>,
    /// Draw up to N queries from the newest commits: the message asks, and the changed functions answer
    #[arg(long, value_name = "N")]
    commits: Option<NonZeroUsize>,
    /// Print the drawn queries as such a file, and score nothing
    #[arg(long, requires = "commits", conflicts_with = "file")]
    print: bool,
    /// The mode of `search` to score
    #[arg(long, default_value = "auto", value_parser = ["auto", "semantic"])]
    mode: String,
    /// List up to N queries whose answers are not all among the first ten results
    #[arg(long, value_name = "N", default_value_t = 0)]
    misses: usize,
    /// Print the figures and each query's ranks as JSON
    #[arg(long)]
    json: bool,
    /// With --json: add every candidate's signals, to fit weights to
    #[arg(long, requires = "json")]
    explain: bool,
    #[command(flatten)]
    source: SourceArguments,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let read = |file: &String| -> Result<_> {
        let remedy = format!("could not read {file}. Give a file of queries, or - for standard input");
        Ok(Case::read_lines(&read_text(file).context(remedy)?)?)
    };
    let given = arguments.file.as_ref().map(read).transpose()?;
    let context = Source::of_snapshots(arguments.source)?.open(Stop::default())?;
    context.evidence.notes.iter().for_each(output::log);
    let cases = given.map_or_else(|| draw(&context, arguments.commits.map_or(0, NonZeroUsize::get)), Ok)?;
    if arguments.print {
        cases.iter().try_for_each(|case| output::print(harmless(&serde_json::to_string(case)?)))?;
    } else {
        let evaluation = evaluate(&context, &cases, Options { mode: &arguments.mode, explain: arguments.explain })?;
        output::print(if arguments.json { evaluation.json()? } else { evaluation.text(arguments.misses) })?;
    }
    Ok(Outcome::Success)
}
