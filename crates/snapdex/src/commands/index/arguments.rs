//! The flags of `index`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::NonEmptyStringValueParser;
use snapdex_index::HistoryOptions;
use snapdex_live::{Shard, Workspace, committed_name_of, name_of};

use super::compilers::CompilerArguments;
use crate::models::ModelArguments;
use crate::trust::TrustArguments;

const EXAMPLES: &str = "Examples:
  snapdex index
  snapdex index ~/src/shop --out ./snapshot --name acme/shop
  snapdex index --base ./snapshot --out ./next
  snapdex index --committed
  snapdex index --coverage .coverage web/coverage/lcov.info api.out=api
  snapdex index --workspace snapdex.toml
  snapdex index --watch";

/// Arguments that mean nothing for a workspace. `--shard` names them too: clap waives its need of `--workspace`
/// when one of them is given.
const OF_ONE_REPOSITORY: [&str; 4] = ["path", "name", "scip", "coverage"];

/// Index a repository into a snapshot
///
/// The snapshot goes to the store, where queries in that folder find it, or with --out to a folder of its own.
/// A later run parses only the files that changed. In the store it also keeps options such as --history and --model.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The repository's folder
    #[arg(default_value = ".")]
    pub(super) path: PathBuf,
    /// Index the repositories that this file lists, with the edges between them
    #[arg(long, value_name = "FILE", conflicts_with_all = OF_ONE_REPOSITORY)]
    pub(super) workspace: Option<PathBuf>,
    /// Index only one of N shares of the workspace, for `link` to join. I may count from 0 or from 1
    #[arg(long, value_name = "I/N", requires = "workspace", conflicts_with_all = OF_ONE_REPOSITORY)]
    pub(super) shard: Option<Shard>,
    /// Write a whole snapshot to this folder, which must be new, empty or a snapshot
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// The repository's name [default: from its settings, its `origin` remote or its folder]
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    pub(super) name: Option<String>,
    /// The snapshot to build on [default: the folder's last one in the store, or none with --out]
    #[arg(long, value_name = "SNAPSHOT", conflicts_with = "full")]
    pub(super) base: Option<PathBuf>,
    /// Parse every file, and use nothing from an earlier snapshot
    #[arg(long)]
    pub(super) full: bool,
    /// Index only what HEAD holds, whatever lies in the folder. SCIP files are still taken from the folder
    #[arg(long, conflicts_with = "watch")]
    pub(super) committed: bool,
    /// Keep running, and index again whenever files change
    #[arg(long)]
    pub(super) watch: bool,
    /// Keep this many commits of history, along first parents; 0 for none
    #[arg(long, value_name = "N", default_value_t = HistoryOptions::default().window)]
    pub(super) history: u32,
    /// Keep the e-mail addresses of authors, and those in commit messages
    #[arg(long)]
    pub(super) history_emails: bool,
    /// Coverage reports, which say what the tests ran. FILE=TEST credits all of one to a test, its file or its folder
    ///
    /// They may be coverage.py's .coverage or JSON, lcov, Cobertura, JaCoCo, Istanbul's JSON or Go profiles. Later
    /// snapshots keep what they say, until other reports or --full replace it.
    #[arg(long, value_name = "FILE[=TEST]", num_args = 1.., conflicts_with = "watch")]
    pub(super) coverage: Vec<snapdex_coverage::Source>,
    /// Forget the options that this folder was indexed with, such as --history and --model
    #[arg(long, conflicts_with = "out")]
    pub(super) reset_options: bool,
    /// The number of threads [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub(super) jobs: Option<NonZeroUsize>,
    /// Print the result as JSON
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) trust: TrustArguments,
    #[command(flatten)]
    pub(super) compilers: CompilerArguments,
    #[command(flatten)]
    pub(super) models: ModelArguments,
}

impl Arguments {
    pub(super) fn workspace(&self) -> Result<Workspace> {
        let naming = if self.committed { committed_name_of } else { name_of };
        Ok(match &self.workspace {
            Some(file) => Workspace::read(file, self.shard, naming)?,
            None => Workspace::of_one_named_by(&self.path, self.name.as_deref(), naming)?,
        })
    }
}
