//! `snapdex init`.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{ErrorKind, Write as _};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use snapdex_git::Repository;
use snapdex_index::settings::SETTINGS_FILE;
use snapdex_model::OneLine;

use crate::outcome::Outcome;
use crate::output;

/// Write a commented snapdex.toml: a repository's settings, or a workspace of the repositories in a folder
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  snapdex init\n  snapdex init ~/src --workspace")]
pub struct Arguments {
    /// The folder
    #[arg(default_value = ".")]
    path: PathBuf,
    /// List the repositories in the folder [default: if it has some, and is none itself]
    #[arg(long)]
    workspace: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

const NAME: &str = r#"# The name in answers and registries. By default, the path of the `origin` remote, or else the folder's name.
# name = "acme/shop"

"#;

const SHARED: &str = r#"# Files to leave out besides those that git ignores, written as in .gitignore.
# exclude = ["dist/", "*.snap"]

[limits]
# A larger file is skipped.
# file_size = "8 MiB"
# A larger file, or one with a longer line, is searchable as text but not parsed.
# parse_size = "2 MiB"
# line_length = 50000
"#;

/// Repositories are often kept in a folder for each owner.
const LEVELS: usize = 2;

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let (folder, shown) = (&arguments.path, arguments.path.one_line());
    ensure!(folder.is_dir(), "{shown} is not a folder\n  Give the folder of a repository, or one that holds several.");
    let looks_inside = arguments.workspace || Repository::discover(&folder.canonicalize()?).is_none();
    let members = if looks_inside { repositories_in(folder, LEVELS)? } else { Vec::new() };
    ensure!(
        !arguments.workspace || !members.is_empty(),
        "{shown} holds no git repository\n  Clone some into it first."
    );
    let mut text = format!(
        "# Settings for snapdex. Every key is optional.\n\n{}{SHARED}",
        if members.is_empty() { NAME } else { "" }
    );
    for member in &members {
        write!(text, "\n[[repositories]]\npath = {}\n", toml_edit::Value::from(member))?;
    }

    let path = folder.join(SETTINGS_FILE);
    match File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{} exists already\n  Edit it, or remove it first.", path.one_line())
        }
        written => written.with_context(|| format!("cannot write {}", path.one_line()))?,
    }
    let next = if members.is_empty() { word(folder)? } else { format!("--workspace {}", word(&path)?) };
    match arguments.json {
        true => output::print(json!({"path": path, "repositories": members}))?,
        false => output::print(format_args!("created {}\nnext: snapdex index {next}", path.one_line()))?,
    }
    Ok(Outcome::Success)
}

/// A path as one word of a command line, which no program takes for a flag.
fn word(path: &Path) -> Result<String> {
    let path = path.to_string_lossy();
    let path = if path.starts_with('-') { format!("./{path}") } else { path.into_owned() };
    Ok(shlex::try_quote(&path)?.one_line())
}

/// The sorted paths of the checkouts at most `levels` below `folder`.
fn repositories_in(folder: &Path, levels: usize) -> Result<Vec<String>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.one_line()))? {
        let (entry, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        let Some(name) = name.to_str().filter(|name| !name.starts_with('.') && entry.is_dir()) else { continue };
        if Repository::open(&entry).is_some() {
            found.push(name.to_owned());
        } else if levels > 1 {
            let below = repositories_in(&entry, levels - 1).unwrap_or_default();
            found.extend(below.iter().map(|below| format!("{name}/{below}")));
        }
    }
    found.sort();
    Ok(found)
}
