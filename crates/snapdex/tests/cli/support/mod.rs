//! A repository and a store in a temporary folder, and the binary run there.

mod files;
mod git;
mod mcp;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub use files::{contents, copy_folder, files_under, manifest};
pub use mcp::{Client, PATIENCE, stateless_meta};
use serde_json::Value;
use tempfile::TempDir;

/// A small Python project with a hierarchy, a dynamic call, an entry point and tests.
pub const SHOP: &str = include_str!("shop.txt");
/// Three files: a class, its one caller and a README.
pub const CART: &str = include_str!("cart.txt");
/// A project with prose, tests, vendored code and translations, for ranking.
pub const DEPOT: &str = include_str!("depot.txt");

/// A folder named `repo` to run in, with a store and a home of its own.
pub struct Project {
    folder: TempDir,
}

/// What a run of the binary left.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Project {
    /// Each file of `fixture` starts with a line `//- /its/path`.
    pub fn new(fixture: &str) -> Self {
        let project = Self { folder: TempDir::new().unwrap() };
        fs::create_dir(project.root()).unwrap();
        for file in fixture.split("//- /").skip(1) {
            let (path, text) = file.split_once('\n').unwrap();
            project.write(path, text);
        }
        project
    }

    /// As [`new`](Self::new), and indexed into its store.
    pub fn indexed(fixture: &str) -> Self {
        let project = Self::new(fixture);
        project.stdout(&["index", "--model", "none"]);
        project
    }

    /// Each command line, split at spaces, and what it prints, without the parts that vary with the snapshot's id.
    pub fn transcript(&self, command_lines: &[&str]) -> String {
        let exchange = |line: &&str| {
            let run = self.run(&Vec::from_iter(line.split(' ')));
            let failure = if run.code == 0 { String::new() } else { format!("exit {}\n", run.code) };
            format!("$ {line}\n{}{}{failure}", without_ids(&run.stdout), run.stderr)
        };
        Vec::from_iter(command_lines.iter().map(exchange)).join("\n")
    }

    /// The repository's folder.
    pub fn root(&self) -> PathBuf {
        self.beside("repo")
    }

    /// A path outside the repository that goes away with it.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.root().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root().join(path)).unwrap()
    }

    /// Replaces the first `old` in a file.
    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} lacks {old}");
        self.write(path, text.replacen(old, new, 1));
    }

    /// The binary, set to run in the repository and to see none of the user's settings.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_snapdex"));
        command.args(arguments).current_dir(self.root()).env("SNAPDEX_HOME", self.beside("store"));
        for (variable, _) in std::env::vars_os().filter(|(name, _)| is_inherited_setting(name)) {
            command.env_remove(variable);
        }
        command.env("HF_HUB_OFFLINE", "1");
        for variable in ["HOME", "USERPROFILE", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"] {
            command.env(variable, self.beside("home"));
        }
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// The output of a run that must succeed.
    #[track_caller]
    pub fn stdout(&self, arguments: &[&str]) -> String {
        let run = self.run(arguments);
        assert_eq!(run.code, 0, "{arguments:?}: {run:#?}");
        run.stdout
    }

    /// The output of a run with `--json` added, which must succeed.
    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.stdout(&[arguments, &["--json"]].concat())).unwrap()
    }

    /// The rows that `export` prints of a table.
    #[track_caller]
    pub fn export(&self, table: &str) -> Vec<Value> {
        self.stdout(&["export", table]).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The message of a run that must end with exit code 2 and print no result.
    #[track_caller]
    pub fn error(&self, arguments: &[&str]) -> String {
        let run = self.run(arguments);
        assert_eq!((run.code, run.stdout.as_str()), (2, ""), "{arguments:?}: {run:#?}");
        run.stderr
    }

    /// A client of `snapdex serve` with these further arguments, before any handshake.
    pub fn serve(&self, arguments: &[&str]) -> Client {
        Client::spawn(self.command(&[&["serve"], arguments].concat()))
    }

    /// As [`serve`](Self::serve), after the handshake.
    pub fn connect(&self, arguments: &[&str]) -> Client {
        let mut client = self.serve(arguments);
        client.initialize("2025-06-18");
        client
    }
}

/// A tool's text without its source, which ends the first line or is a comment of a chart, or its cursor's hashes.
pub fn without_ids(text: &str) -> String {
    let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
    if let Some(source) = lines.iter().position(|line| line.starts_with("%% ")) {
        lines.remove(source);
    } else if let Some(first) = lines.first_mut() {
        first.truncate(first.rfind("  (").unwrap_or(first.len()));
    }
    if let Some(last) = lines.last_mut()
        && let Some(start) = last.find("cursor ").or(last.find("cursor=")).map(|word| word + "cursor=".len())
    {
        last.replace_range(start..last[start..].find(' ').map_or(last.len(), |end| start + end), "…");
    }
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}

/// Whether a variable of the developer's would change what the binary does, or where it connects to.
fn is_inherited_setting(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_ascii_uppercase();
    name.starts_with("SNAPDEX_") && name != "SNAPDEX_HOME"
        || ["HF_", "AWS_", "AZURE_", "GOOGLE_", "OTEL_", "CLAUDE_", "CODEX_", "GEMINI_"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
        || name.ends_with("_PROXY")
}
