//! `snapdex report`.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use snapdex_model::OneLine;
use snapdex_query::HealthReport;

use crate::attachments::AttachmentArguments;
use crate::outcome::Outcome;
use crate::output;
use crate::source::{Source, SourceArguments};

/// A report shows what it is within this many bytes.
const HEAD_SIZE: u64 = 64 << 10;

/// Write the health checks as one HTML page, with a hotspot treemap and the modules' dependencies
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  snapdex report\n  snapdex report src --coverage lcov.info --out health.html")]
pub struct Arguments {
    /// A file or folder to report on [default: everything]
    path: Option<String>,
    /// The file to write, which must be new, empty or a report; or - for standard output
    #[arg(long, value_name = "FILE", default_value = "snapdex-report.html")]
    out: PathBuf,
    /// Report on this repository only
    #[arg(long)]
    repo: Option<String>,
    /// Print the file's path and whether `fitness` passes, as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    attachments: AttachmentArguments,
    #[command(flatten)]
    source: SourceArguments,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let (out, is_printed) = (arguments.out.one_line(), arguments.out.as_os_str() == "-");
    ensure!(!(is_printed && arguments.json), "the page and the JSON can't both be printed. Give --out a file.");
    ensure!(
        is_printed || is_replaceable(&arguments.out).with_context(|| format!("cannot read {out}"))?,
        "{out} is not a report, so it was left as it is\n  Give `--out` a new file, or remove that one first."
    );
    let context = arguments.attachments.open(&Source::new(arguments.source)?)?;
    let report = HealthReport::new(&context, arguments.repo, arguments.path.as_deref())?;
    if is_printed {
        return output::print(report.html.trim_end()).map(|()| Outcome::Success);
    }
    fs::write(&arguments.out, report.html)
        .with_context(|| format!("give --out a file in a writable folder; cannot write {out}"))?;
    let (snapshot, freshness) = (&context.evidence.snapshot, context.evidence.freshness);
    match arguments.json {
        true => output::print(
            json!({"snapshot": snapshot, "freshness": freshness, "path": arguments.out.to_string_lossy(), "passed": report.passed}),
        )?,
        false => output::print(format_args!("wrote {out}"))?,
    }
    Ok(Outcome::Success)
}

/// Writing to a device or a pipe replaces nothing.
fn is_replaceable(path: &Path) -> Result<bool> {
    let mut head = Vec::new();
    if path.is_file() {
        File::open(path)?.take(HEAD_SIZE).read_to_end(&mut head)?;
    }
    Ok(head.is_empty() || HealthReport::starts(&String::from_utf8_lossy(&head)))
}
