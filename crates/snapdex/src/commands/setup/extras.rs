//! What `setup` adds only when asked: a skill, git hooks, and a hook before edits.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use jsonc_parser::cst::{CstInputValue, CstNode, CstObject};

use super::edits::Edits;
use crate::hosts::json::{edit, object_in, string};

const SKILL: &str = include_str!("SKILL.md");
const GIT_HOOKS: [&str; 4] = ["post-commit", "post-checkout", "post-merge", "post-rewrite"];
const SHEBANG: &str = "#!/bin/sh\n";
/// Ends our one line of a git hook, and finds it again.
const HOOK_MARK: &str = "# added by snapdex setup";
const EDIT_HOOK: &str = " edit-hook";

/// A skill that the user has rewritten is theirs, and stays.
pub(super) fn skill(folder: &Path, is_wanted: bool, edits: &mut Edits) -> Result<()> {
    edits.change(&folder.join("snapdex/SKILL.md"), |text| {
        let wanted = if is_wanted { SKILL } else { "" };
        Ok(if text.is_empty() || text.replace("\r\n", "\n") == SKILL { wanted } else { text }.to_owned())
    })
}

/// With no `command`, removes them.
pub(super) fn git_hooks(project: &Path, command: Option<&str>, edits: &mut Edits) -> Result<()> {
    // Queries run git with hooks turned off, so they can't be asked where those are.
    let asked =
        Command::new("git").args(["rev-parse", "--git-path", "hooks", "--show-prefix"]).current_dir(project).output();
    let Some(answer) = asked.ok().filter(|answer| answer.status.success()) else {
        ensure!(command.is_none(), "--git-hooks needs git, and a git repository\n  Run this in one, or leave it out.");
        return Ok(());
    };
    let answer = String::from_utf8(answer.stdout)?;
    let (folder, prefix) = answer.trim_end_matches('\n').split_once('\n').unwrap_or((answer.trim_end(), ""));
    let words =
        command.map(|command| shlex::try_join([command, "index", "--offline", &format!("./{prefix}")])).transpose()?;
    let line = words.map(|words| format!("({words} >/dev/null 2>&1 </dev/null &) {HOOK_MARK}\n"));
    GIT_HOOKS
        .iter()
        .try_for_each(|hook| edits.change(&project.join(folder).join(hook), |text| with_line(text, line.as_deref())))
}

/// Our line goes first, since a hook may end in `exit` or `exec`.
fn with_line(script: &str, line: Option<&str>) -> Result<String> {
    let mut lines: Vec<&str> =
        script.split_inclusive('\n').filter(|line| !line.trim_end().ends_with(HOOK_MARK)).collect();
    let Some(line) = line else {
        return Ok(if lines == [SHEBANG] && script != SHEBANG { String::new() } else { lines.concat() });
    };
    if lines.is_empty() {
        lines.push(SHEBANG);
    }
    let is_shell = lines[0].split([' ', '/', '\n']).any(|word| ["sh", "bash", "dash", "zsh"].contains(&word));
    ensure!(
        lines[0].starts_with("#!") && lines[0].ends_with('\n') && is_shell,
        "it is not a shell script; make it run `snapdex index` yourself"
    );
    lines.insert(1, line);
    Ok(lines.concat())
}

/// With no `command`, removes it.
pub(super) fn edit_hook(project: &Path, command: Option<&str>, edits: &mut Edits) -> Result<()> {
    let command = command.map(shlex::try_quote).transpose()?.map(|program| format!("{program}{EDIT_HOOK}"));
    edits.change(&project.join(".claude/settings.json"), |text| {
        if command.is_none() && !text.contains(EDIT_HOOK) {
            return Ok(text.to_owned());
        }
        edit(text, |settings| set_hook(settings, command.as_deref()))
    })
}

fn set_hook(settings: &CstObject, command: Option<&str>) -> Result<()> {
    let groups =
        object_in(settings, "hooks")?.array_value_or_create("PreToolUse").context("its `PreToolUse` is not a list")?;
    let command_of = |hook: &CstNode| hook.as_object()?.get("command")?.value()?.as_string_lit()?.decoded_value().ok();
    let mut is_present = false;
    for group in groups.elements() {
        let Some(hooks) = group.as_object().and_then(|group| group.array_value("hooks")) else { continue };
        let (all, mut removed) = (hooks.elements(), 0);
        for hook in all.iter().cloned() {
            match command_of(&hook) {
                Some(found) if Some(found.as_str()) == command => is_present = true,
                Some(found) if found.contains("snapdex") && found.ends_with(EDIT_HOOK) => {
                    hook.remove();
                    removed += 1;
                }
                _ => {}
            }
        }
        if removed > 0 && removed == all.len() {
            group.remove();
        }
    }
    if let Some(command) = command.filter(|_| !is_present) {
        let object = |fields: [(&str, CstInputValue); 2]| {
            CstInputValue::Object(fields.map(|(name, value)| (name.to_owned(), value)).into())
        };
        let hook = object([("type", string("command")), ("command", string(command))]);
        groups
            .append(object([("matcher", string("Edit|MultiEdit|Write")), ("hooks", CstInputValue::Array(vec![hook]))]));
    }
    Ok(())
}
