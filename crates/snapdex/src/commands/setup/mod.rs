//! `snapdex setup`.

mod edits;
mod hooks;
mod indexing;
mod links;
mod program;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde::Serialize;
use snapdex_model::OneLine;

use super::index::Summary;
use crate::hosts::{Entry, Host, is_snapdex};
use crate::outcome::Outcome;
use crate::output;
use edits::Edits;

const SKILL: &str = include_str!("SKILL.md");

const EXAMPLES: &str = "Examples:
  snapdex setup
  snapdex setup claude-code --skill --git-hooks --edit-hook
  snapdex setup cursor --remove";

/// Add the server to an agent host's settings for the current folder
///
/// Everything else in those files stays: comments, and the arguments and other keys of an entry that is there.
/// It ends by indexing the project, unless that has a snapshot which is up to date.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The host [default: each one that this user or project shows signs of]
    host: Option<Host>,
    /// Add it to the user's settings, for all projects
    #[arg(long)]
    user: bool,
    /// Also add a short skill that teaches the tools
    #[arg(long)]
    skill: bool,
    /// Also add git hooks that run `snapdex index` after a commit, checkout, merge or rebase
    #[arg(long)]
    git_hooks: bool,
    /// Also run `preflight` before each of the agent's edits (Claude Code only)
    #[arg(long)]
    edit_hook: bool,
    /// Remove the host's entry, skill and edit hook instead; with --git-hooks or no host, the git hooks too
    #[arg(long)]
    remove: bool,
    /// Do not end by indexing the project
    #[arg(long)]
    no_index: bool,
    /// Show the changes, and make none
    #[arg(long)]
    dry_run: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    edits: Edits,
    /// What `index --json` prints, if the project was indexed.
    index: Option<Summary>,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let project = std::env::current_dir()?;
    let in_use = Host::value_variants().iter().copied().filter(|host| arguments.remove || host.is_in_use(&project));
    let hosts = arguments.host.map_or_else(|| in_use.collect(), |host| vec![host]);
    let names = Vec::from_iter(Host::value_variants().iter().map(|host| host.name())).join(", ");
    ensure!(!hosts.is_empty() || arguments.git_hooks, "found no agent host here\n  Name one: {names}.");
    ensure!(
        !arguments.edit_hook || hosts.contains(&Host::ClaudeCode),
        "--edit-hook works only with claude-code\n  Leave it out; the skill tells other agents to call `preflight`."
    );

    let mut edits = Edits::new(arguments.dry_run);
    let command = (!arguments.remove).then(|| program::own_command(arguments.dry_run, &mut edits)).transpose()?;
    for host in hosts {
        plan_host(&arguments, host, &project, command.as_deref(), &mut edits)?;
    }
    if arguments.git_hooks || arguments.remove && arguments.host.is_none() {
        hooks::git_hooks(&project, command.as_deref(), &mut edits)?;
    }
    edits.apply()?;
    if !arguments.json {
        output::print(&edits)?;
    }
    let is_wanted = !(arguments.no_index || arguments.dry_run || arguments.remove);
    let index = is_wanted.then(|| indexing::ensure_snapshot(&project, arguments.user)).flatten();
    match &index {
        _ if arguments.json => output::print(serde_json::to_string(&Report { edits, index })?)?,
        Some(summary) => summary.print(false)?,
        None => {}
    }
    Ok(Outcome::Success)
}

/// With no `command`, plans the removal.
fn plan_host(
    arguments: &Arguments,
    host: Host,
    project: &Path,
    command: Option<&str>,
    edits: &mut Edits,
) -> Result<()> {
    let file = host.project_file(project).filter(|_| !arguments.user).or_else(|| host.user_file());
    let (file, mut note) = (file.context("this user has no home folder")?, None);
    edits.change(&file, |text| {
        let found = host.read_entry(text)?.unwrap_or_default();
        if found.is_remote {
            note = Some("names a remote server, so it stays as it is".to_owned());
            return Ok(text.to_owned());
        }
        let Some(command) = command else { return host.with_entry(text, None) };
        if !(found.command.is_empty() || found.command == command || is_snapdex(&found.command)) {
            note = Some(format!("runs `{}`, so it stays as it is", found.command.one_line()));
            return Ok(text.to_owned());
        }
        let args = host.arguments(&found.args, project);
        let replaced = found.args.iter().zip(&args).find(|(old, new)| old != new);
        note = replaced.map(|(old, _)| format!("now serves this project, in the place of {}", old.one_line()));
        let mut entry = Entry { command: command.to_owned(), args, ..found };
        host.pass_variables(&mut entry);
        host.with_entry(text, Some(&entry))
    })?;
    note.into_iter().for_each(|note| edits.note(format!("the entry in {} {note}.", file.one_line())));
    let extras = host.extras_folder((!arguments.user).then_some(project)).context("this user has no home folder")?;
    if arguments.skill || arguments.remove {
        plan_skill(&extras.join("skills"), command.is_some(), edits)?;
    }
    if host == Host::ClaudeCode && (arguments.edit_hook || arguments.remove) {
        hooks::edit_hook(&extras.join("settings.json"), command, edits)?;
    }
    Ok(())
}

/// A skill that the user has rewritten, or has linked from elsewhere, is theirs and stays.
fn plan_skill(folder: &Path, is_wanted: bool, edits: &mut Edits) -> Result<()> {
    let path = folder.join("snapdex/SKILL.md");
    let is_linked = path.ancestors().take(2).any(Path::is_symlink);
    edits.change(&path, |text| {
        let wanted = if is_wanted { SKILL } else { "" };
        let is_ours = !is_linked && text.replace("\r\n", "\n") == SKILL;
        Ok(if text.is_empty() || is_ours { wanted } else { text }.to_owned())
    })
}
