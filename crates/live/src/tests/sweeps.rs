//! With no watcher, what is found by sweeps is what a walk of everything finds.

use std::fs;
use std::process::Command;
use std::time::Duration;

use snapdex_index::Change;

use super::Project;
use crate::{Drift, Tracking};

const FOLDERS: [&str; 5] = ["", "a/", "a/b/", "c/", "c/layers/"];
const NAMES: [&str; 7] = ["one.py", "two.py", "x.log", "b", "manifest.json", "SHA256SUMS", ".hidden"];
const PATTERNS: [&str; 5] = ["*.log\n", "one.py\n", "b/\n", "!x.log\n", ".*\n"];

/// Makes one random change, which may well fail, and says what it was.
fn change(project: &Project, random: &mut fastrand::Rng) -> String {
    let root = project.root();
    let mut pick =
        |names: &[&str]| [FOLDERS[random.usize(..FOLDERS.len())], names[random.usize(..names.len())]].concat();
    let (path, other, rules) = (pick(&NAMES), pick(&NAMES), pick(&[".gitignore", ".snapdexignore"]));
    let (folder, pattern) = (FOLDERS[random.usize(1..FOLDERS.len())], PATTERNS[random.usize(..PATTERNS.len())]);
    let write = |path: &str, text: &str| {
        fs::create_dir_all(root.join(path).parent().unwrap()).and_then(|()| fs::write(root.join(path), text))
    };
    let git = |arguments: &[&str]| Command::new("git").args(arguments).current_dir(&root).output().map(drop);
    let (what, outcome) = match random.u8(..16) {
        0 => (format!("delete {path}"), fs::remove_file(root.join(&path))),
        1 => (format!("move {path} to {other}"), fs::rename(root.join(&path), root.join(&other))),
        2 => (format!("delete {folder}"), fs::remove_dir_all(root.join(folder))),
        3 => (format!("move {folder} to {other}"), fs::rename(root.join(folder), root.join(&other))),
        4 | 5 => (format!("{rules}: {pattern}"), write(&rules, pattern)),
        6 => (format!("delete {rules}"), fs::remove_file(root.join(&rules))),
        7 => (format!("exclude {pattern}"), write(".git/info/exclude", pattern)),
        8 => (format!("add {path}"), git(&["add", "--force", &path])),
        9 => (format!("init {folder}"), git(&["init", if random.bool() { folder } else { "." }])),
        10 => (format!("link {path} to {other}"), fs::hard_link(root.join(&path), root.join(&other))),
        // Every version has one size.
        _ => (format!("write {path}"), write(&path, &format!("x = {}\n", random.u8(..10)))),
    };
    format!("{what}: {outcome:?}")
}

fn findings(drift: &mut Drift) -> Vec<String> {
    drift.refresh().unwrap();
    let describe = |(path, change): (&String, &Change)| match change {
        Change::File(_, identity) => format!("{path} {identity:?}"),
        other => format!("{path} {other:?}"),
    };
    drift.changes().iter().map(describe).collect()
}

#[test]
fn sweeps_find_what_a_walk_finds() {
    for seed in 0..8 {
        let (project, mut random) = (Project::new(), fastrand::Rng::with_seed(seed));
        FOLDERS.iter().for_each(|folder| project.write(&format!("{folder}one.py"), "x = 0\n"));
        let snapshot = project.index(None).0;
        let drift = || Drift::new(&project.root(), Vec::new(), snapshot.view().clone(), Tracking::Sweep);
        let (mut kept, mut history) = (drift(), Vec::new());
        for _ in 0..60 {
            history.push(change(&project, &mut random));
            // A stamp vouches for a file only once it is a tick old, so both cases have to come up.
            if random.bool() {
                std::thread::sleep(Duration::from_millis(25));
            }
            assert_eq!(findings(&mut kept), findings(&mut drift()), "seed {seed}, after {history:#?}");
        }
    }
}
