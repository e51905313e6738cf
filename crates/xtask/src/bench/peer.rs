//! The same full index by codegraph, where that is installed.

use std::fs;
use std::process::Command;

use anyhow::Result;
use snapdex_transfer::disk_usage;

use super::indexing::Full;
use super::measure::cost;
use super::setting::Bench;
use super::table;
use crate::process;

/// Without these it would report use, look for updates and leave a daemon.
const QUIET: [(&str, &str); 5] = [
    ("DO_NOT_TRACK", "1"),
    ("CODEGRAPH_TELEMETRY", "0"),
    ("CODEGRAPH_NO_UPDATE_CHECK", "1"),
    ("CODEGRAPH_NO_DOWNLOAD", "1"),
    ("CODEGRAPH_NO_DAEMON", "1"),
];

pub fn run(bench: &Bench, full: &Full) -> Result<()> {
    let home = tempfile::tempdir()?;
    let codegraph = |arguments: &[&str]| {
        let mut command = Command::new("codegraph");
        command.args(arguments).current_dir(&bench.tree).env("HOME", home.path()).envs(QUIET);
        command
    };
    let Ok(version) = process::output(&mut codegraph(&["--version"])) else {
        println!("\ncodegraph is not on the PATH, so it was not measured");
        return Ok(());
    };
    let (peer, index) = (cost(&mut codegraph(&["init", "--yes"]))?, bench.tree.join(".codegraph"));
    let name = format!("by codegraph {}", version.trim());
    table::heading("beside a peer");
    table::times("full index, CPU", full.cpu, &name, peer.cpu);
    table::times("wall time", full.wall, &name, peer.wall);
    table::sizes("peak memory", full.peak_memory, &name, peer.peak_memory);
    table::sizes("disk", disk_usage(&full.snapshot)?, &name, disk_usage(&index)?);
    Ok(fs::remove_dir_all(index)?)
}
