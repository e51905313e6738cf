//! The command by which hosts and hooks start this program.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use snapdex_model::OneLine;

use super::edits::Edits;
use crate::hosts::find_program;

/// How the folders start in which npx, bunx, yarn dlx and uvx keep what they run.
const RUNNER_FOLDERS: [&str; 5] = ["_npx", "bunx-", "xfs-", "archive-v", "environments-v"];
/// The same for pnpm dlx and pipx run, whose names alone say too little.
const RUNNER_PATHS: [&str; 5] = ["pnpm/dlx", "pnpm-cache/dlx", ".cache/pipx", "pipx/.cache", "Caches/pipx"];

/// The bare name suits settings that a team shares, so it is used whenever it leads here and will go on doing so.
pub(super) fn own_command(is_dry_run: bool, edits: &mut Edits) -> Result<String> {
    let own = std::env::current_exe().context("cannot find this program's own path")?;
    if is_in_cache(&own) {
        let folder = dirs::data_local_dir().context("this user has no home folder")?.join("snapdex").join("bin");
        let copy = folder.join(format!("snapdex{}", std::env::consts::EXE_SUFFIX));
        if !is_dry_run {
            keep(&own, &folder, &copy).with_context(|| {
                format!("cannot copy this program to {}\n  Stop the servers that run from there.", copy.one_line())
            })?;
        }
        edits.note(format!(
            "this program lies in a cache that may be emptied, so the settings name a copy, {}. To upgrade that, run \
             `setup` from a newer release.",
            copy.one_line()
        ));
        return Ok(copy.display().to_string());
    }
    let is_on_path = find_program("snapdex").is_some_and(|found| own.canonicalize().is_ok_and(|own| own == found));
    Ok(if is_on_path { "snapdex".to_owned() } else { own.display().to_string() })
}

fn is_in_cache(program: &Path) -> bool {
    program.ancestors().any(|folder| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        RUNNER_FOLDERS.iter().any(|start| name.starts_with(start))
            || RUNNER_PATHS.iter().any(|end| folder.ends_with(end))
    })
}

/// A rename leaves a running server its old file.
fn keep(program: &Path, folder: &Path, copy: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    let scratch = tempfile::tempdir_in(folder)?;
    let staged = scratch.path().join("snapdex");
    fs::hard_link(program, &staged).or_else(|_| fs::copy(program, &staged).map(drop))?;
    fs::rename(staged, copy)
}
