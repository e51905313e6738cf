//! The git hooks that index after each commit, and the agent's hook before each edit.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use jsonc_parser::cst::{CstInputValue, CstNode, CstObject};
use snapdex_git::Repository;
use snapdex_model::OneLine;

use super::edits::Edits;
use super::links::{follow_links, has_other_names};
use crate::hosts::json::{edit, object_in};
use crate::hosts::{is_snapdex, read_if_present};

const GIT_HOOKS: [&str; 4] = ["post-commit", "post-checkout", "post-merge", "post-rewrite"];
const SHEBANG: &str = "#!/bin/sh\n";
/// Ends our line of a git hook, and finds it again.
const HOOK_MARK: &str = "# added by snapdex setup";
const EDIT_HOOK: &str = " edit-hook";

/// Where git looks for a project's hooks.
struct GitHooks {
    folder: PathBuf,
    /// The project, as a hook names it from the top of the checkout.
    project: String,
    common_dir: PathBuf,
    checkout: Repository,
    /// The user's or the system's settings name this one folder for every repository.
    is_global: bool,
}

impl GitHooks {
    fn of(project: &Path) -> Option<Self> {
        // Queries run git with hooks turned off, so they can't be asked where those are.
        let ask = |arguments: &[&str]| {
            let answer = Command::new("git").args(arguments).current_dir(project).output().ok()?;
            let text = String::from_utf8(answer.stdout).ok().filter(|_| answer.status.success())?;
            Some(text.strip_suffix('\n').unwrap_or(&text).to_owned())
        };
        let setting = ask(&["config", "--show-scope", "--type=path", "core.hooksPath"]).unwrap_or_default();
        let (scope, path) = setting.split_once('\t').unwrap_or_default();
        Some(Self {
            folder: project.join(ask(&["rev-parse", "--git-path", "hooks"])?),
            project: format!("./{}", ask(&["rev-parse", "--show-prefix"])?),
            common_dir: project.join(ask(&["rev-parse", "--git-common-dir"])?).canonicalize().ok()?,
            checkout: Repository::discover(project)?,
            is_global: Path::new(path).is_absolute() && !matches!(scope, "local" | "worktree"),
        })
    }

    /// Whether other repositories may run this hook too. The worktrees of this one do not count.
    fn is_shared(&self, hook: &Path) -> bool {
        let Ok(file) = follow_links(hook) else { return true };
        let holder = file.ancestors().find_map(Repository::open);
        let is_own = file.starts_with(&self.common_dir)
            || holder.is_some_and(|holder| holder.shares_history_with(&self.checkout));
        self.is_global || !is_own || has_other_names(&file)
    }
}

/// With no `command`, removes them.
pub(super) fn git_hooks(project: &Path, command: Option<&str>, edits: &mut Edits) -> Result<()> {
    let Some(hooks) = GitHooks::of(project) else {
        ensure!(command.is_none(), "--git-hooks needs git, and a git repository\n  Run this in one, or leave it out.");
        return Ok(());
    };
    for hook in GIT_HOOKS.map(|name| hooks.folder.join(name)) {
        if !hooks.is_shared(&hook) {
            edits.change(&hook, |script| with_line(script, &hooks.project, command))?;
            continue;
        }
        let shared = format!("other repositories may share the hook {}", hook.one_line());
        ensure!(
            command.is_none(),
            "{shared}\n  Nothing was changed. Run `snapdex index --watch` instead, or give this repository hooks of \
             its own with `git config core.hooksPath FOLDER`."
        );
        if read_if_present(&hook).is_ok_and(|script| script.is_some_and(|script| script.contains(HOOK_MARK))) {
            edits.note(format!("{shared}, so its line for snapdex stays. Remove that by hand."));
        }
    }
    Ok(())
}

/// A script has a line for each project of its repository. It goes first, since a hook may end in `exit` or `exec`.
fn with_line(script: &str, project: &str, command: Option<&str>) -> Result<String> {
    let mut lines = Vec::from_iter(script.split_inclusive('\n').map(str::to_owned));
    let is_ours = |line: &String| line.trim_end().ends_with(HOOK_MARK) && project_of(line) == project;
    let Some(command) = command else {
        lines.retain(|line| !is_ours(line));
        return Ok(if lines == [SHEBANG] && script != SHEBANG { String::new() } else { lines.concat() });
    };
    if let Some(line) = lines.iter_mut().find(|line| is_ours(line)) {
        if let Some(inside) = line.strip_prefix('(') {
            *line = format!("({}", with_program(inside, " index ", command)?);
        }
        return Ok(lines.concat());
    }
    if lines.is_empty() {
        lines.push(SHEBANG.to_owned());
    }
    let is_shell = lines[0].split([' ', '/', '\n']).any(|word| ["sh", "bash", "dash", "zsh"].contains(&word));
    ensure!(
        lines[0].starts_with("#!") && lines[0].ends_with('\n') && is_shell,
        "it is not a shell script; make it run `snapdex index` yourself"
    );
    let words = shlex::try_join([command, "index", "--offline", project])?;
    ensure!(!words.contains('\n'), "a path with a line end can't be written on one line of it");
    lines.insert(1, format!("({words} >/dev/null 2>&1 </dev/null &) {HOOK_MARK}\n"));
    Ok(lines.concat())
}

/// The folder that a line of ours indexes.
fn project_of(line: &str) -> String {
    let mut words = shlex::Shlex::new(line.trim_start_matches('('));
    words.find(|word| word.starts_with("./") && word.ends_with('/')).unwrap_or_else(|| "./".to_owned())
}

/// A command line with `program` in the place of another snapdex. Its arguments stay, and so does a wrapper.
fn with_program(line: &str, subcommand: &str, program: &str) -> Result<String> {
    let (head, rest) = line.split_at(line.find(subcommand).unwrap_or(0));
    Ok(match shlex::split(head).as_deref() {
        Some([only]) if is_snapdex(only) => format!("{}{rest}", shlex::try_quote(program)?),
        _ => line.to_owned(),
    })
}

/// With no `command`, removes it.
pub(super) fn edit_hook(settings: &Path, command: Option<&str>, edits: &mut Edits) -> Result<()> {
    edits.change(settings, |text| {
        if command.is_none() && !text.contains(EDIT_HOOK) {
            return Ok(text.to_owned());
        }
        edit(text, |settings| set_hook(settings, command))
    })
}

fn set_hook(settings: &CstObject, command: Option<&str>) -> Result<()> {
    let groups =
        object_in(settings, "hooks")?.array_value_or_create("PreToolUse").context("its `PreToolUse` is not a list")?;
    let our_line = |hook: &CstNode| {
        let property = hook.as_object()?.get("command")?;
        let line = property.value()?.as_string_lit()?.decoded_value().ok()?;
        let (program, rest) = line.split_once(EDIT_HOOK)?;
        let is_ours = program.contains("snapdex") && (rest.is_empty() || rest.starts_with(' '));
        is_ours.then_some((property, line))
    };
    let mut is_present = false;
    for group in groups.elements() {
        let Some(hooks) = group.as_object().and_then(|group| group.array_value("hooks")) else { continue };
        for hook in hooks.elements() {
            let Some((property, line)) = our_line(&hook) else { continue };
            is_present = true;
            match command.map(|command| with_program(&line, EDIT_HOOK, command)).transpose()? {
                Some(updated) if updated == line => {}
                Some(updated) => property.set_value(updated.into()),
                None if hooks.elements().len() == 1 => group.clone().remove(),
                None => hook.remove(),
            }
        }
    }
    if let Some(command) = command.filter(|_| !is_present) {
        let object = |fields: [(&str, CstInputValue); 2]| {
            CstInputValue::Object(fields.map(|(name, value)| (name.to_owned(), value)).into())
        };
        let line = format!("{}{EDIT_HOOK}", shlex::try_quote(command)?);
        let hook = object([("type", "command".into()), ("command", line.into())]);
        groups
            .append(object([("matcher", "Edit|MultiEdit|Write".into()), ("hooks", CstInputValue::Array(vec![hook]))]));
    }
    Ok(())
}
