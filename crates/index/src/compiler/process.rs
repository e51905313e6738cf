//! Starts and stops the programs of other toolchains.

use std::io;
use std::path::Path;
use std::process::{Child, Command};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// A command that runs `program` in `folder`. On Windows that may be a `.cmd` file, as npm's launchers are, and those
/// can't start in a folder whose path has the canonical form.
pub(super) fn command(program: &str, folder: &Path) -> io::Result<Command> {
    let folder = dunce::simplified(folder);
    let found = which::which_in(program, std::env::var_os("PATH"), folder);
    let mut command = Command::new(found.map_err(|cause| io::Error::new(io::ErrorKind::NotFound, cause))?);
    command.current_dir(folder);
    Ok(command)
}

/// Ends a child and all that runs below it, such as Gradle or cargo. A process group of their own would keep Ctrl-C
/// from them, and would miss a daemon that leaves it.
pub(super) fn stop(child: &mut Child) -> io::Result<()> {
    if child.try_wait()?.is_some() {
        return Ok(());
    }
    let mut system = System::new();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, ProcessRefreshKind::nothing().without_tasks());
    child.kill()?;
    let mut parents = Vec::from_iter(system.process(Pid::from_u32(child.id())));
    let mut others = Vec::from_iter(system.processes().values());
    while let Some(parent) = parents.pop() {
        // On Windows an older process may name a parent that is long gone, and whose id has been given out again.
        let is_below = |other: &mut &sysinfo::Process| {
            other.parent() == Some(parent.pid()) && other.start_time() >= parent.start_time()
        };
        for process in others.extract_if(.., is_below) {
            process.kill();
            parents.push(process);
        }
    }
    child.wait().map(drop)
}
