//! The pinned source trees that benchmarks run on, as `data/corpora.toml` lists them.

mod package;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::workspace;
use package::Package;

#[derive(clap::Args)]
pub struct Args {
    /// A name from crates/xtask/data/corpora.toml, such as django-5.2.7
    name: String,
}

pub fn run(args: &Args) -> Result<()> {
    println!("{}", Corpus::named(&args.name)?.folder()?.display());
    Ok(())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Corpus {
    #[serde(skip)]
    pub name: String,
    packages: Vec<Package>,
    /// Files and folders that are left out, such as compiled copies of the source.
    #[serde(default)]
    remove: Vec<PathBuf>,
    /// The same for files anywhere, by how their names end.
    #[serde(default)]
    remove_ending: Vec<String>,
}

impl Corpus {
    pub fn named(name: &str) -> Result<Self> {
        let mut table: BTreeMap<String, Self> =
            toml::from_str(&workspace::read(&workspace::data().join("corpora.toml"))?)?;
        let names = table.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
        let corpus = table.remove(name).with_context(|| format!("there is no corpus `{name}`: choose from {names}"))?;
        Ok(Self { name: name.to_owned(), ..corpus })
    }

    /// The corpus's folder in the user's cache, which is downloaded on first use. It is shared, so edit only a copy.
    pub fn folder(&self) -> Result<PathBuf> {
        let trees = workspace::cache("snapdex-corpora/trees")?;
        let folder = trees.join(&self.name);
        if !folder.is_dir() {
            let scratch = tempfile::tempdir_in(&trees)?;
            let tree = scratch.path().join("tree");
            self.assemble(&tree).with_context(|| format!("cannot prepare the corpus {}", self.name))?;
            fs::rename(tree, &folder)?;
        }
        Ok(folder)
    }

    fn assemble(&self, tree: &Path) -> Result<()> {
        for package in &self.packages {
            package.unpack_into(tree)?;
        }
        let mut by_ending = workspace::files(tree)?;
        by_ending.retain(|path| self.remove_ending.iter().any(|end| path.to_string_lossy().ends_with(end)));
        for path in by_ending.iter().chain(&self.remove).map(|path| tree.join(path)) {
            let removed = if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
            removed.with_context(|| format!("cannot remove {}", path.display()))?;
        }
        let overlay = workspace::data().join("overlays").join(&self.name);
        if overlay.is_dir() { workspace::copy(&overlay, tree) } else { Ok(()) }
    }
}
