//! Runs that are killed, run out of disk or meet one another. The previous snapshot has to stay in use.

use std::process::{Command, Stdio};
use std::time::Instant;

use crate::support::{CART, Project};

/// The number of moments at which a run is killed, spread over the time that a whole one takes.
const KILLS: u32 = 16;

/// Runs the command to its end once, and then kills it at many points. `check` runs after each.
pub fn kill_at_many_points(mut prepare: impl FnMut(u32) -> Command, mut check: impl FnMut()) {
    let mut spawn = |round| prepare(round).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let (mut whole, start) = (spawn(0), Instant::now());
    assert!(whole.wait().unwrap().success());
    let duration = start.elapsed();
    for round in 1..=KILLS {
        let mut run = spawn(round);
        std::thread::sleep(duration * round / KILLS);
        run.kill().unwrap();
        run.wait().unwrap();
        check();
    }
}

/// Runs the binary where no file can grow past `blocks` of 512 bytes, which fails a write as a full disk does.
#[cfg(unix)]
pub fn run_on_small_disk(project: &Project, blocks: u32, arguments: &[&str]) -> std::process::Output {
    let snapdex = project.command(arguments);
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\""), "sh"]).current_dir(project.root());
    for (name, value) in snapdex.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    shell.arg(snapdex.get_program()).args(snapdex.get_args()).output().unwrap()
}

fn write_modules(project: &Project, version: u32) {
    for number in 0..20 {
        let functions = (0..20).map(|inner| format!("def f{number}_{inner}_{version}(): Cart().total()\n"));
        project.write(format!("m{number}.py"), format!("from shop.cart import Cart\n{}", String::from_iter(functions)));
    }
}

fn assert_serves(project: &Project, snapshot: &[&str]) {
    project.stdout(&[&["verify"], snapshot].concat());
    let named: Vec<&str> = snapshot.iter().flat_map(|folder| ["--snapshot", folder]).collect();
    assert!(project.stdout(&[&["read", "Cart.total"][..], &named].concat()).contains("sum(self.prices)"));
}

#[test]
fn a_killed_index_leaves_a_snapshot_that_verifies_and_serves() {
    for (arguments, snapshot) in [(&["index"][..], &[][..]), (&["index", "--out", "../out"], &["../out"])] {
        let project = Project::new(CART);
        let prepare = |round| {
            write_modules(&project, round);
            project.command(arguments)
        };
        kill_at_many_points(prepare, || assert_serves(&project, snapshot));
        project.stdout(arguments);
        assert_serves(&project, snapshot);
    }
}

#[test]
fn a_killed_gc_leaves_the_current_snapshot() {
    let project = Project::new(CART);
    let prepare = |round: u32| {
        for version in 0..2 {
            project.write("version.txt", format!("{round}.{version}"));
            project.stdout(&["index"]);
        }
        project.command(&["gc", "--keep", "0", "--max-age", "0"])
    };
    kill_at_many_points(prepare, || assert_serves(&project, &[]));
    project.stdout(&["gc"]);
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_named_and_loses_nothing() {
    for (arguments, snapshot) in [(&["index"][..], &[][..]), (&["index", "--out", "../out"], &["../out"])] {
        let project = Project::new(CART);
        let id = project.json(arguments)["id"].clone();
        write_modules(&project, 0);
        for blocks in [0, 1, 4, 8, 16] {
            let output = run_on_small_disk(&project, blocks, arguments);
            let message = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.code() == Some(2) && message.contains("Free"), "{blocks}: {output:?}");
            assert_eq!(project.json(&[&["verify"], snapshot].concat())["id"], id);
        }
        assert_ne!(project.json(arguments)["id"], id);
    }
}

#[test]
fn two_runs_at_once_take_turns() {
    for (arguments, snapshot) in [(&["index"][..], &[][..]), (&["index", "--out", "../out"], &["../out"])] {
        let project = Project::new(CART);
        write_modules(&project, 0);
        let reports = std::thread::scope(|scope| {
            [(); 3].map(|()| scope.spawn(|| project.json(arguments))).map(|run| run.join().unwrap())
        });
        assert!(reports.iter().all(|report| report["id"] == reports[0]["id"]));
        let parsers = reports.iter().filter(|report| report["parsed"] != 0).count();
        assert_eq!(parsers, if snapshot.is_empty() { 1 } else { 3 });
        assert_serves(&project, snapshot);
    }
}
