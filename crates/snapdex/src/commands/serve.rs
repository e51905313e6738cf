//! `snapdex serve`.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use snapdex_query::tools;
use snapdex_server::{Server, serve_stdio};

use crate::Outcome;
use crate::source::{Source, SourceArguments};

/// Answer an MCP client on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  snapdex serve\n  snapdex serve --snapshot ./snapshot --tools search,read,graph")]
pub struct Arguments {
    #[command(flatten)]
    source: SourceArguments,
    /// Offer only these tools
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(tools().iter().map(|tool| tool.name)))]
    tools: Vec<String>,
    /// Stop a request that has run for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let is_offered = |name: &str| arguments.tools.is_empty() || arguments.tools.iter().any(|offered| offered == name);
    let offered = tools().iter().filter(|tool| is_offered(tool.name)).collect();
    let source = Arc::new(Source::watching(arguments.source)?);
    serve_stdio(Server::new(source, offered, Duration::from_secs(arguments.timeout)))?;
    Ok(Outcome::Success)
}
