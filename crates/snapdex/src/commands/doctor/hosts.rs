//! Checks each host that has our entry.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use snapdex_model::OneLine;

use super::check::{Check, Status};
use super::handshake::count_tools;
use crate::hosts::{Entry, Host, PROJECT_VARIABLE, find_program, read_if_present};

pub(super) fn check(project: &Path) -> Vec<Check> {
    let mut checks = Vec::new();
    for &host in Host::value_variants() {
        for file in [host.project_file(project), host.user_file()].into_iter().flatten() {
            let entry = read_if_present(&file).and_then(|text| host.read_entry(&text.unwrap_or_default()));
            let Some(entry) = entry.context("it can't be read").transpose() else { continue };
            let (name, shown) = (host.name(), file.one_line());
            let found = match entry {
                Ok(entry) if entry.is_remote => Ok(format!("{shown} names a remote server, which was not contacted")),
                entry => entry
                    .and_then(|entry| try_entry(&entry, project))
                    .map(|tools| format!("{shown} starts a server with {tools} tools")),
            };
            let found = found.map_err(|error| {
                anyhow!("{shown}: {error:#}\n  Correct it, or remove it and run `snapdex setup {name}`.")
            });
            checks.push(Check::new(&name, Status::Failed, found));
        }
    }
    if checks.is_empty() {
        checks.push(Check::new(
            "hosts",
            Status::Warning,
            Err(anyhow!("no agent host lists snapdex\n  Run `snapdex setup`.")),
        ));
    }
    checks
}

/// A project's settings come with its code, so they are followed no further than to `snapdex serve`.
fn try_entry(entry: &Entry, project: &Path) -> Result<usize> {
    let program =
        find_program(&entry.command).with_context(|| format!("its command `{}` is not there", entry.command))?;
    let is_this_one = std::env::current_exe().and_then(|own| own.canonicalize()).is_ok_and(|own| own == program);
    let is_installed =
        program.file_stem().is_some_and(|name| name == "snapdex") && !program.starts_with(project.canonicalize()?);
    let serves = entry.args.first().is_some_and(|first| first == "serve")
        && !entry.args.iter().any(|flag| flag.starts_with("--http"));
    ensure!(
        (is_this_one || is_installed) && serves,
        "it does not run `snapdex serve` on standard input, so it was not tried"
    );
    let arguments = entry.args.iter().map(|argument| argument.replace(PROJECT_VARIABLE, &project.to_string_lossy()));
    count_tools(&program, arguments, project)
}
