//! `snapdex serve`.

mod http;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use snapdex_live::Tracking;
use snapdex_query::tools;
use snapdex_server::{Server, serve_http, serve_stdio};

use self::http::HttpArguments;
use crate::outcome::Outcome;
use crate::source::{Source, SourceArguments};

/// Answer an MCP client on standard input and output, or many over HTTP
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snapdex serve
  snapdex serve --snapshot ./snapshot --tools search,read,graph
  snapdex serve --http 8080
  snapdex serve --snapshot ./snapshot --http 0.0.0.0:8443 --token-file tokens --tls-cert cert.pem --tls-key key.pem")]
pub struct Arguments {
    /// Offer only these tools
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(tools().iter().map(|tool| tool.name)))]
    tools: Vec<String>,
    /// Stop a request after this long, any wait for its turn included
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..))]
    timeout: u64,
    /// Compare the files' times before each answer, as on systems other than Linux, and use no file watcher
    #[arg(long)]
    no_watch: bool,
    /// Compare a query with every symbol, embedded anew, to measure what the stored vectors' index misses
    #[arg(long, hide = true)]
    exact_vectors: bool,
    #[command(flatten)]
    source: SourceArguments,
    #[command(flatten)]
    http: HttpArguments,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let is_offered = |name: &str| arguments.tools.is_empty() || arguments.tools.iter().any(|offered| offered == name);
    let offered = tools().iter().filter(|tool| is_offered(tool.name)).collect();
    let tracking = if arguments.no_watch { Tracking::Sweep } else { Tracking::Watch };
    let source = Source::lasting(arguments.source, tracking)?;
    let source = Arc::new(if arguments.exact_vectors { source.with_exact_vectors() } else { source });
    let server = Server::new(source, offered, Duration::from_secs(arguments.timeout));
    match arguments.http.settings()? {
        Some(settings) => serve_http(server, settings)?,
        None => serve_stdio(server)?,
    }
    Ok(Outcome::Success)
}
