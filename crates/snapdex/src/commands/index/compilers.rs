//! The flags that bring in compilers' knowledge.

use std::path::Path;
use std::time::Duration;

use snapdex_index::compiler::{Compilers, LanguageServer, ScipFile};
use snapdex_syntax::Language;

/// A week, which keeps every deadline within what a clock can count.
const MAX_SECONDS: u64 = 7 * 24 * 3600;

#[derive(clap::Args)]
#[command(next_help_heading = "Compilers")]
pub struct CompilerArguments {
    /// A SCIP index, and the folder that it was made in; repeat it for several [default: each index.scip]
    #[arg(long, value_name = "FILE[=SUBDIR]", value_parser = scip_file)]
    scip: Vec<ScipFile>,
    /// Use no SCIP index
    #[arg(long, conflicts_with_all = ["scip", "run_scip"])]
    no_scip: bool,
    /// Run the SCIP indexers that are installed. They run the project's build, so trust it first
    #[arg(long)]
    run_scip: bool,
    /// The time that each run of an indexer may take
    #[arg(long, value_name = "SECONDS", default_value_t = 900, value_parser = clap::value_parser!(u64).range(1..=MAX_SECONDS))]
    scip_timeout: u64,
    /// Ask a language server about the calls that are still unresolved, as in go=gopls or c,cpp=clangd
    #[arg(long, value_name = "LANGUAGE=COMMAND", value_parser = language_server)]
    lsp: Vec<LanguageServer>,
    /// The time that each language server may take
    #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = clap::value_parser!(u64).range(1..=MAX_SECONDS))]
    lsp_timeout: u64,
}

impl CompilerArguments {
    pub fn compilers(&self) -> Compilers {
        let budget = Duration::from_secs(self.lsp_timeout);
        Compilers {
            scip_files: self.scip.clone(),
            finds_scip: !self.no_scip && !self.run_scip && self.scip.is_empty(),
            run_indexers: self.run_scip.then(|| Duration::from_secs(self.scip_timeout)),
            servers: self.lsp.iter().map(|server| LanguageServer { budget, ..server.clone() }).collect(),
        }
    }
}

fn scip_file(value: &str) -> Result<ScipFile, String> {
    match value.rsplit_once('=').filter(|_| !Path::new(value).exists()) {
        Some((_, root)) if Path::new(root).is_absolute() => Err("give SUBDIR relative to the repository".to_owned()),
        Some((path, root)) => Ok(ScipFile { path: path.into(), root: Some(root.to_owned()) }),
        None => Ok(ScipFile { path: value.into(), root: None }),
    }
}

fn language_server(value: &str) -> Result<LanguageServer, String> {
    let (languages, command) = value.split_once('=').ok_or("write it as LANGUAGE=COMMAND, such as go=gopls")?;
    let languages: Vec<_> = languages.split(',').map(str::to_lowercase).collect();
    if let Some(unknown) = languages.iter().find(|name| Language::named(name).is_none()) {
        return Err(format!("`{unknown}` is no language; `snapdex status` names those of a repository"));
    }
    let mut words = shlex::split(command).ok_or("the command has a quote that is not closed")?.into_iter();
    let program = words.next().ok_or("the command is empty")?;
    Ok(LanguageServer { languages, program, arguments: words.collect(), budget: Duration::ZERO })
}
