//! Checks each host that has our entry.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use snapdex_model::OneLine;

use super::check::{Check, Status};
use super::handshake::{Trial, try_server};
use crate::hosts::{Entry, Host, PROJECT_VARIABLE, SETTINGS, find_program, read_if_present};
use crate::output::short_id;

/// One of a host's files of settings.
struct Listing<'a> {
    host: Host,
    /// It is the user's own, and did not come with the project's code.
    is_users: bool,
    project: &'a Path,
    /// The snapshot that answers in the project here and now.
    own_id: Option<&'a str>,
}

pub(super) fn check(project: &Path, own_id: Option<&str>) -> Vec<Check> {
    let mut checks = Vec::new();
    for &host in Host::value_variants() {
        for (file, is_users) in [(host.project_file(project), false), (host.user_file(), true)] {
            checks.extend(file.and_then(|file| Listing { host, is_users, project, own_id }.check(&file)));
        }
    }
    if checks.is_empty() {
        let advice = anyhow!("no agent host lists snapdex\n  Run `snapdex setup`.");
        checks.push(Check::new("hosts", Status::Warning, Err(advice)));
    }
    checks
}

impl Listing<'_> {
    /// `None` if the file has no entry of ours.
    fn check(&self, file: &Path) -> Option<Check> {
        let entry = read_if_present(file).and_then(|text| self.host.read_entry(&text.unwrap_or_default()));
        let (name, shown) = (self.host.name(), file.one_line());
        let (status, detail) = match entry.context("it can't be read").transpose()?.and_then(|it| self.judge(it)) {
            Ok((status, found)) => (status, format!("{shown} {found}")),
            Err(error) => {
                let setup = format!("snapdex setup {name}{}", if self.is_users { " --user" } else { "" });
                (Status::Failed, format!("{shown}: {error:#}\n  Correct it, or remove it and run `{setup}`."))
            }
        };
        Some(Check { name, status, detail })
    }

    fn judge(&self, mut entry: Entry) -> Result<(Status, String)> {
        if entry.is_remote {
            return Ok((Status::Ok, "names a remote server, which was not contacted".to_owned()));
        }
        let (program, name) = (self.program(&entry)?, self.host.name());
        // Others, such as PATH and LD_PRELOAD, would let a project's settings run any program.
        let is_unsafe = |name: &String, _: &mut _| !self.is_users && !SETTINGS.contains(&name.as_str());
        let left_out = Vec::from_iter(entry.env.extract_if(.., is_unsafe).map(|(name, _)| name.one_line()));
        let launch = self.host.launch(&entry, self.project, self.is_users);
        let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let is_lost = |name: &&str| {
            is_set(name) && !launch.variables.contains_key(OsStr::new(name)) && !entry.env.contains_key(*name)
        };
        let lost = Vec::from_iter(SETTINGS.into_iter().filter(is_lost));
        ensure!(lost.is_empty(), "{name} would not pass on {}, which you have set", lost.join(", "));

        let Trial { tools, snapshot } = try_server(&program, &launch)?;
        let mut found = format!("starts a server with {tools} tools");
        found += if snapshot.is_some() { ", which answers a call" } else { ", none of which suits a trial call" };
        if !left_out.is_empty() {
            found += &format!(" (tried without its {})", left_out.join(", "));
        }
        let names_snapshot = entry.args.iter().any(|flag| flag.starts_with("--snapshot"));
        let doubt = match snapshot.as_deref().zip(self.own_id) {
            Some((its, own)) if its != own && !names_snapshot => format!(
                "from the snapshot {}, while this folder's is {}\n  Check its --worktree, `cwd` and `env`",
                short_id(its),
                short_id(own)
            ),
            _ if self.is_users && entry.args.iter().any(|argument| argument.contains(PROJECT_VARIABLE)) => format!(
                "only if {name} fills in {PROJECT_VARIABLE}, which it may not do in the user's settings\n  \
                 If calls fail there, run `snapdex setup {name}` in the project"
            ),
            _ => return Ok((Status::Ok, found)),
        };
        Ok((Status::Warning, format!("{found}, but {doubt}.")))
    }

    /// A project's settings come with its code, so they are followed no further than to `snapdex serve`.
    fn program(&self, entry: &Entry) -> Result<PathBuf> {
        let program =
            find_program(&entry.command).with_context(|| format!("its command `{}` is not there", entry.command))?;
        let is_this_one = std::env::current_exe().and_then(|own| own.canonicalize()).is_ok_and(|own| own == program);
        let is_installed = program.file_stem().is_some_and(|name| name == "snapdex")
            && !program.starts_with(self.project.canonicalize()?);
        let arguments = self.host.launch(entry, self.project, self.is_users).arguments;
        let serves = arguments.first().is_some_and(|first| first == "serve")
            && !arguments.iter().any(|flag| flag.starts_with("--http"));
        ensure!(
            (is_this_one || is_installed) && serves,
            "it does not run `snapdex serve` on standard input, so it was not tried"
        );
        Ok(program)
    }
}
