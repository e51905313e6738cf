//! The one place that starts the `git` program.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::{Error, Repository};

/// Settings through which a repository could run a command or take a lock, or that change what is printed.
const OVERRIDES: &[(&str, &str)] = &[
    ("core.fsmonitor", ""),
    ("core.hooksPath", "/dev/null"),
    ("core.quotePath", "false"),
    ("color.ui", "false"),
    ("diff.autoRefreshIndex", "false"),
    ("diff.submodule", "short"),
    ("gc.auto", "0"),
    ("log.showSignature", "false"),
    ("maintenance.auto", "false"),
    ("status.submoduleSummary", "false"),
    ("submodule.recurse", "false"),
];

const ENVIRONMENT: &[(&str, &str)] = &[
    ("GIT_ALLOW_PROTOCOL", ""),
    ("GIT_LITERAL_PATHSPECS", "1"),
    ("GIT_NO_LAZY_FETCH", "1"),
    ("GIT_NO_REPLACE_OBJECTS", "1"),
    ("GIT_OPTIONAL_LOCKS", "0"),
    ("GIT_TERMINAL_PROMPT", "0"),
    ("LC_ALL", "C"),
];

/// Variables that a calling hook or shell may have set for another repository.
#[rustfmt::skip]
const INHERITED: &[&str] = &[
    "GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE",
    "GIT_CONFIG", "GIT_CONFIG_PARAMETERS", "GIT_EXTERNAL_DIFF", "GIT_DIFF_OPTS",
];

impl Repository {
    /// Runs a subcommand of `git` that only reads, and returns its standard output.
    ///
    /// Pass any revision that a user gave through [`Self::resolve`], and put `--` before paths.
    pub fn run(&self, subcommand: &str, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<Vec<u8>, Error> {
        let output = self.command(subcommand)?.args(args).output().map_err(Error::NoProgram)?;
        if output.status.success() { Ok(output.stdout) } else { Err(failure(subcommand, &output.stderr)) }
    }

    /// The command that [`Self::run`] runs, for callers that stream its output.
    pub(crate) fn command(&self, subcommand: &str) -> Result<Command, Error> {
        tracing::debug!("running `git {subcommand}` in {:?}", self.root());
        let mut command = self.git(self.filters()?);
        command.arg(subcommand).args(match subcommand {
            // A submodule has filters of its own, so its files are not looked at.
            "diff" | "diff-index" | "diff-files" => {
                &["--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty"][..]
            }
            "log" | "show" | "diff-tree" => &["--no-ext-diff", "--no-textconv"],
            "blame" => &["--no-textconv"],
            "status" => &["--ignore-submodules=dirty"],
            _ => &[],
        });
        Ok(command)
    }

    /// Feeds `input` to a [command](Self::command), while `read` takes its output as it comes.
    pub(crate) fn exchange<T>(
        subcommand: &str,
        mut command: Command,
        input: &[u8],
        read: impl FnOnce(&mut dyn BufRead) -> io::Result<T>,
    ) -> Result<T, Error> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(Error::NoProgram)?;
        let (stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let mut message = Vec::new();
        let result = std::thread::scope(|scope| {
            // If either fails, git has ended, and its status says so.
            scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
            scope.spawn(|| stderr.map(|mut stderr| stderr.read_to_end(&mut message)));
            read(&mut BufReader::with_capacity(1 << 16, stdout.ok_or(io::ErrorKind::BrokenPipe)?))
        });
        let status = child.wait().map_err(Error::NoProgram)?;
        match result {
            Ok(value) if status.success() => Ok(value),
            Err(cause) if message.is_empty() => Err(failure(subcommand, cause.to_string().as_bytes())),
            _ => Err(failure(subcommand, &message)),
        }
    }

    fn git(&self, filters: &[String]) -> Command {
        let mut command = Command::new("git");
        // On Windows a canonical path starts with `\\?\`, which git does not understand.
        command
            .arg("-C")
            .arg(dunce::simplified(self.root()))
            .args(["--no-pager", "--work-tree=."])
            .stdin(Stdio::null());
        for name in INHERITED {
            command.env_remove(name);
        }
        // `git commit -a` shows its hooks an index of its own, which holds what will be committed.
        let index = std::env::var_os("GIT_INDEX_FILE").and_then(|path| Path::new(&path).canonicalize().ok());
        command.envs(
            index
                .filter(|index| index.parent() == Some(self.git_dir()))
                .map(|index| ("GIT_INDEX_FILE", dunce::simplified(&index).to_owned())),
        );
        command.envs(ENVIRONMENT.iter().copied());
        for (key, value) in OVERRIDES {
            command.arg("-c").arg(format!("{key}={value}"));
        }
        for key in filters {
            // Unlike `-c`, this option allows `=` in a filter's name, but it needs git 2.31.
            match key.contains('=') {
                true => command.arg(format!("--config-env={key}=SNAPDEX_EMPTY")).env("SNAPDEX_EMPTY", ""),
                false => command.arg("-c").arg(format!("{key}=")),
            };
        }
        command
    }

    /// Git has no switch for all filters, so each one's keys are looked up to be emptied.
    pub(crate) fn filters(&self) -> Result<&[String], Error> {
        if let Some(keys) = self.filters.get() {
            return Ok(keys);
        }
        let output =
            self.git(&[]).args(["config", "-z", "--name-only", "--list"]).output().map_err(Error::NoProgram)?;
        if !output.status.success() {
            return Err(failure("config", &output.stderr));
        }
        let keys = output.stdout.split(|&byte| byte == 0).filter(|key| key.starts_with(b"filter."));
        let keys = keys.map(|key| String::from_utf8(key.to_vec())).collect::<Result<_, _>>().map_err(|_| {
            Error::Failed { subcommand: "config".into(), message: "a filter's name is not UTF-8; rename it".into() }
        })?;
        Ok(self.filters.get_or_init(|| keys))
    }
}

fn failure(subcommand: &str, message: &[u8]) -> Error {
    Error::Failed { subcommand: subcommand.to_owned(), message: String::from_utf8_lossy(message).trim().into() }
}
