//! The arguments of `health` and `report` that name something to read, and that a server therefore lacks.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result};
use snapdex_model::OneLine;
use snapdex_query::{Attachments, Context, Coverage, Stop};
use snapdex_syntax::source::decode;

use crate::source::Source;

#[derive(Default, clap::Args)]
#[command(next_help_heading = "Evidence")]
pub struct AttachmentArguments {
    /// An lcov or Cobertura file, which says what the tests ran
    #[arg(long, value_name = "FILE")]
    coverage: Option<PathBuf>,
    /// An earlier snapshot's folder, or its id in the store, for `fitness` to compare with
    #[arg(long, value_name = "SNAPSHOT")]
    baseline: Option<PathBuf>,
}

impl AttachmentArguments {
    /// The source's context, with what these arguments name.
    pub fn open(&self, source: &Source) -> Result<Context> {
        let coverage = self.coverage.as_deref().map(read_coverage).transpose()?;
        let baseline =
            self.baseline.as_deref().map(|name| source.open_other(name).context("--baseline")).transpose()?;
        Ok(Context { attachments: Arc::new(Attachments { coverage, baseline }), ..source.open(Stop::default())? })
    }
}

fn read_coverage(path: &Path) -> Result<Coverage> {
    let read = || Ok::<_, anyhow::Error>(decode(fs::read(path)?)?.0);
    let text = read()
        .with_context(|| format!("give --coverage an lcov or Cobertura file; cannot read {}", path.one_line()))?;
    Ok(Coverage::parse(&text)?)
}
