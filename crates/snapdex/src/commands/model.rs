//! `snapdex model`.

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use snapdex_embed::{DEFAULT_MODEL, ModelDescription, StaticModel};
use snapdex_model::OneLine;

use crate::models::{model_cache, pull};
use crate::outcome::Outcome;
use crate::output;

/// Download and list the models that give symbols their vectors
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  snapdex model pull\n  snapdex model pull minishlab/potion-base-8M\n  snapdex model list"
)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Put a static model in the cache, so that `index` needs no network
    Pull {
        /// Its name on the hub, or its folder
        #[arg(value_name = "NAME|DIR", default_value = DEFAULT_MODEL)]
        model: String,
    },
    /// List the models in the cache
    List,
}

#[derive(Serialize)]
struct Entry {
    #[serde(flatten)]
    description: ModelDescription,
    /// The bytes that it adds to a snapshot.
    size: usize,
    default: bool,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let cache = model_cache()?;
    let models = match &arguments.action {
        Action::Pull { model } => vec![pull(&cache, model, false)?],
        Action::List => cache.list()?,
    };
    let entries: Vec<Entry> = models.into_iter().map(Entry::new).collect();
    if arguments.json {
        output::print(json!({"path": cache.folder().to_string_lossy(), "models": entries}))?;
    } else if entries.is_empty() {
        output::print(format_args!(
            "no model in {}; `snapdex model pull` gets the default",
            cache.folder().one_line()
        ))?;
    } else {
        entries.iter().try_for_each(output::print)?;
    }
    Ok(Outcome::Success)
}

impl Entry {
    fn new(model: StaticModel) -> Self {
        let default = model.description.name == DEFAULT_MODEL;
        Self { size: model.bytes.len(), description: model.description, default }
    }
}

impl std::fmt::Display for Entry {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let ModelDescription { name, dimensions, .. } = &self.description;
        let (mebibytes, mark) = (self.size as f64 / f64::from(1 << 20), if self.default { "  (default)" } else { "" });
        write!(formatter, "{name}  {dimensions} dimensions  {mebibytes:.1} MiB{mark}")
    }
}
