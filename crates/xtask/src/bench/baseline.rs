//! The work that Snapdex is compared with.

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use cpu_time::ProcessTime;
use sha2::{Digest, Sha256};
use tree_sitter::{Language, Parser};

use super::measure::{cost, median};
use crate::workspace;

/// The default of `limits.parse_size`: Snapdex parses no larger file, so the baseline must not.
const MAX_PARSED_BYTES: usize = 2 << 20;
const RIPGREP_RUNS: usize = 5;

/// The CPU time to read and parse these files on one thread, and to do nothing with the trees.
pub fn bare_parse(files: &[PathBuf]) -> Result<Duration> {
    let mut parser = Parser::new();
    let start = ProcessTime::now();
    for path in files {
        let source = fs::read(path)?;
        if source.len() <= MAX_PARSED_BYTES {
            parser.set_language(&grammar(path)?)?;
            parser.parse(&source, None).with_context(|| format!("cannot parse {}", path.display()))?;
        }
    }
    Ok(start.elapsed())
}

fn grammar(path: &Path) -> Result<Language> {
    Ok(match path.extension().and_then(|extension| extension.to_str()) {
        Some("c" | "h") => tree_sitter_c::LANGUAGE.into(),
        Some("js" | "mjs") => tree_sitter_javascript::LANGUAGE.into(),
        Some("py") => tree_sitter_python::LANGUAGE.into(),
        Some("ts") => tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
        Some("tsx") => tree_sitter_typescript::LANGUAGE_TSX.into(),
        _ => bail!("the bare parse has no grammar for {}", path.display()),
    })
}

/// The CPU time of the SHA-256 of each file in a folder, once it is in memory.
pub fn hashing(folder: &Path) -> Result<Duration> {
    let mut total = Duration::ZERO;
    for path in workspace::files(folder)? {
        let bytes = fs::read(folder.join(path))?;
        let start = ProcessTime::now();
        black_box(Sha256::digest(&bytes));
        total += start.elapsed();
    }
    Ok(total)
}

/// The wall time of one search of the tree, which must find something.
pub fn ripgrep(tree: &Path, flags: &[&str], pattern: &str) -> Result<Duration> {
    median(RIPGREP_RUNS, |_| {
        let mut command = Command::new("rg");
        command.args(["--no-config", "--line-number"]).args(flags).args(["--regexp", pattern, "."]);
        Ok(cost(command.current_dir(tree))?.wall)
    })
}
