//! Runs the SCIP indexers that are installed. They run the project's build, so this happens only when asked.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use snapdex_model::{OneLine, is_within};

use super::scip_source::ScipFile;
use crate::Monitor;
use crate::walk::Walk;

struct Indexer {
    program: &'static str,
    /// The names, or with `*` the ends of the names, of the files that mark a project's folder.
    markers: &'static [&'static str],
    /// [`OUTPUT`] stands for the file to write.
    arguments: &'static [&'static str],
}

const OUTPUT: &str = "{output}";

const INDEXERS: &[Indexer] = &[
    Indexer { program: "rust-analyzer", markers: &["Cargo.toml"], arguments: &["scip", ".", "--output", OUTPUT] },
    Indexer { program: "scip-typescript", markers: &["tsconfig.json"], arguments: &["index", "--output", OUTPUT] },
    Indexer {
        program: "scip-python",
        markers: &["pyproject.toml", "setup.py", "setup.cfg", "requirements.txt"],
        arguments: &["index", ".", "--project-version", "0", "--output", OUTPUT],
    },
    Indexer { program: "scip-go", markers: &["go.work", "go.mod"], arguments: &["--output", OUTPUT] },
    Indexer {
        program: "scip-java",
        markers: &["pom.xml", "build.gradle", "build.gradle.kts", "build.sbt"],
        arguments: &["index", "--output", OUTPUT],
    },
    Indexer {
        program: "scip-clang",
        markers: &["compile_commands.json"],
        arguments: &["--compdb-path", "compile_commands.json", "--index-output-path", OUTPUT],
    },
    Indexer { program: "scip-ruby", markers: &["Gemfile"], arguments: &["--index-file", OUTPUT, "."] },
    Indexer { program: "scip-dotnet", markers: &["*.sln", "*.csproj"], arguments: &["index", "--output", OUTPUT] },
];

/// Runs each indexer in each outermost folder that is a project of its kind. The indexes go into `scratch`.
pub(crate) fn run_indexers(
    root: &Path,
    walk: &Walk,
    limit: Duration,
    scratch: &Path,
    monitor: &Monitor,
) -> Vec<ScipFile> {
    monitor.begin("running SCIP indexers", 0);
    let (mut made, mut has_project) = (Vec::new(), false);
    for indexer in INDEXERS {
        for (number, folder) in indexer.projects(root, walk).into_iter().enumerate() {
            has_project = true;
            let (program, path) = (indexer.program, scratch.join(format!("{}-{number}.scip", indexer.program)));
            match indexer.run(&root.join(folder), &path, limit) {
                Ok(()) => made.push(ScipFile { path, root: Some(folder.to_owned()) }),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    monitor.warn(format!("{program} is not installed, so its projects have syntax edges only"));
                    break;
                }
                Err(error) => monitor
                    .warn(format!("{program} in ./{} {error}\n  Its syntax edges stay in place.", folder.one_line())),
            }
        }
    }
    if !has_project {
        monitor.warn("no SCIP indexer was run: the repository has no project file that one of them reads".to_owned());
    }
    made
}

impl Indexer {
    fn projects<'a>(&self, root: &Path, walk: &'a Walk) -> Vec<&'a str> {
        let marks = |name: &str| {
            self.markers
                .iter()
                .any(|marker| marker.strip_prefix('*').map_or(name == *marker, |end| name.ends_with(end)))
        };
        // A marker that a build writes is usually ignored by git, and so not in the walk.
        if self.markers.iter().any(|marker| root.join(marker).is_file()) {
            return vec![""];
        }
        let files = walk.files.iter().map(|file| file.path.rsplit_once('/').unwrap_or(("", &file.path)));
        let mut folders: Vec<_> = files.filter(|(_, name)| marks(name)).map(|(folder, _)| folder).collect();
        folders.sort_by_key(|folder| folder.split('/').collect::<Vec<_>>());
        folders.dedup_by(|inner, outer| is_within(inner, outer) || outer.is_empty());
        folders
    }

    fn run(&self, folder: &Path, output: &Path, limit: Duration) -> io::Result<()> {
        let log_path = output.with_extension("log");
        let log = File::create(&log_path)?;
        let arguments =
            self.arguments.iter().map(|&word| if word == OUTPUT { output.as_os_str() } else { word.as_ref() });
        let mut command = Command::new(self.program);
        command.args(arguments).current_dir(folder).stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        let (mut child, start) = (command.spawn()?, Instant::now());
        let status = loop {
            match child.try_wait()? {
                Some(status) => break status,
                None if start.elapsed() < limit => std::thread::sleep(Duration::from_millis(20)),
                None => {
                    child.kill().and_then(|()| child.wait())?;
                    let seconds = limit.as_secs();
                    return Err(io::Error::other(format!(
                        "was stopped after {seconds} s; --scip-timeout gives it longer"
                    )));
                }
            }
        };
        if status.success() && output.is_file() {
            return Ok(());
        }
        let log = String::from_utf8_lossy(&fs::read(log_path)?).into_owned();
        let last_line = log.lines().rfind(|line| !line.trim().is_empty()).unwrap_or("it printed nothing");
        Err(io::Error::other(format!("wrote no index ({status}): {last_line}")))
    }
}
