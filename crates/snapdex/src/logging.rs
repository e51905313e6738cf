//! The log for finding faults. It is off unless `SNAPDEX_LOG` is set, and then goes to standard error.

use anyhow::{Context, Result};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

const VARIABLE: &str = "SNAPDEX_LOG";

/// A bare level is for Snapdex's own events, since a library's may quote requests.
pub fn start() -> Result<()> {
    let Some(wanted) = snapdex_embed::http::variable(VARIABLE) else { return Ok(()) };
    let directive = |part: &str| if part.contains('=') { part.to_owned() } else { format!("snapdex={part}") };
    let directives = Vec::from_iter(wanted.split(',').map(str::trim).map(directive)).join(",");
    let targets: Targets = directives.parse().ok().with_context(|| {
        format!(
            "{VARIABLE} names no level\n  Give error, warn, info, debug or trace, or a list such as `debug,rmcp=info`."
        )
    })?;
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
    Ok(tracing_subscriber::registry().with(lines).with(targets).try_init()?)
}
