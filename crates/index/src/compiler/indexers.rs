//! Runs the SCIP indexers that are installed. They run the project's build, so this happens only when asked.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use snapdex_model::OneLine;

use super::process;
use super::projects::INDEXERS;
use super::scip_source::ScipFile;
use crate::Monitor;
use crate::walk::Walk;

/// Runs each indexer on the projects of its kind. The indexes go into `scratch`.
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
        for (number, run) in indexer.runs(root, walk).into_iter().enumerate() {
            has_project = true;
            let path = scratch.join(format!("{}-{number}.scip", indexer.program));
            let ((program, arguments), folder) = (indexer.command_line(root, &run, &path), run.folder);
            match make_index(program, &arguments, &root.join(&folder), &path, limit) {
                Ok(()) => made.push(ScipFile { path, root: Some(folder) }),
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

fn make_index(program: &str, arguments: &[OsString], folder: &Path, output: &Path, limit: Duration) -> io::Result<()> {
    let log_path = output.with_extension("log");
    let (log, mut command) = (File::create(&log_path)?, process::command(program, folder)?);
    command.args(arguments).stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
    let (mut child, start) = (command.spawn()?, Instant::now());
    let status = loop {
        match child.try_wait()? {
            Some(status) => break status,
            None if start.elapsed() < limit => std::thread::sleep(Duration::from_millis(20)),
            None => {
                process::stop(&mut child)?;
                let seconds = limit.as_secs();
                return Err(io::Error::other(format!("was stopped after {seconds} s; --scip-timeout gives it longer")));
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
