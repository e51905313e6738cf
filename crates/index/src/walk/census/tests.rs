//! A sweep names what has changed and nothing else, whether or not folders' stamps are relied on.

use std::fs;
use std::time::Duration;

use super::*;
use crate::walk::{Stamp, WalkOptions, Walker};

fn write(root: &Path, path: &str, text: &str) {
    fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
    fs::write(root.join(path), text).unwrap();
}

/// What a sweep says after `change`, in a tree whose stamps had settled.
fn swept(trusts_folders: bool, change: impl Fn(&Path)) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    let files =
        [(".gitignore", "*.log\n.snapdexignore\nout/\n"), ("a/one.py", "1"), ("a/b/two.py", "2"), ("a/x.log", "")];
    for (path, text) in files.into_iter().chain([("a/.snapdexignore", "# none\n"), ("out/made.py", "")]) {
        write(folder.path(), path, text);
    }
    let walker = Walker::new(folder.path(), &WalkOptions::default()).unwrap();
    let mut census = loop {
        let mut census = walker.walk_counting([""]).unwrap().census;
        if census.sweep_trusting(walker.root(), trusts_folders) == Some(Vec::new()) {
            break census;
        }
        std::thread::sleep(Duration::from_millis(25));
    };
    change(walker.root());
    let mut paths = census.sweep_trusting(walker.root(), trusts_folders)?;
    paths.sort();
    paths.dedup();
    Some(paths.join(" "))
}

#[test]
fn a_sweep_names_what_changed() {
    type Change = fn(&Path);
    let cases: [(Change, Option<&str>); 9] = [
        (|_| {}, Some("")),
        (|root| write(root, "a/x.log", "ignored"), Some("")),
        (|root| write(root, "out/more.py", "ignored"), Some("")),
        (|root| write(root, "a/one.py", "9"), Some("a/one.py")),
        (|root| write(root, "a/c/new.py", ""), Some("a/c")),
        (|root| fs::rename(root.join("a/one.py"), root.join("one.py")).unwrap(), Some("a/one.py one.py")),
        (|root| fs::rename(root.join("a/b"), root.join("a/c")).unwrap(), Some("a/b a/c")),
        (|root| write(root, "a/.snapdexignore", "one.py\n"), Some("a/.snapdexignore")),
        (|root| write(root, SETTINGS_FILE, ""), None),
    ];
    for (number, (change, expected)) in cases.into_iter().enumerate() {
        for trusts_folders in [true, false] {
            assert_eq!(swept(trusts_folders, change).as_deref(), expected, "case {number}, {trusts_folders}");
        }
    }
}

#[test]
fn a_folder_that_is_away_between_the_sweep_and_the_walk_is_found_again() {
    let folder = tempfile::tempdir().unwrap();
    let walker = Walker::new(folder.path(), &WalkOptions::default()).unwrap();
    let (root, mut census) = (walker.root(), walker.walk_counting([""]).unwrap().census);
    write(root, "a/one.py", "");
    assert_eq!(census.sweep(root).unwrap(), ["a"]);
    fs::remove_dir_all(root.join("a")).unwrap();
    census.update(&["a"], walker.walk_counting(["a"]).unwrap().census);
    write(root, "a/two.py", "");
    assert_eq!(census.sweep(root).unwrap(), ["a"]);
}

#[cfg(unix)]
#[test]
fn times_that_are_set_back_hide_nothing() {
    let change = |root: &Path| {
        let before = ["a/one.py", "a/b"].map(|path| (path, root.join(path).metadata().unwrap().modified().unwrap()));
        write(root, "a/one.py", "9");
        write(root, "a/b/new.py", "");
        before
            .into_iter()
            .for_each(|(path, time)| fs::File::open(root.join(path)).unwrap().set_modified(time).unwrap());
    };
    assert_eq!(swept(true, change).as_deref(), Some("a/b/new.py a/one.py"));
}

#[test]
fn a_stamp_from_the_tick_of_the_look_vouches_for_nothing() {
    let at = |milliseconds: u64| SystemTime::UNIX_EPOCH + Duration::from_millis(milliseconds);
    let vouches = |written_ms: i64, looked_ms| {
        let stamp = Stamp { modified_ns: written_ms * 1_000_000, ..Stamp::default() };
        Print::of(&stamp, at(looked_ms)).vouches_for(Print::of(&stamp, at(60_000)))
    };
    assert_eq!([vouches(5_001, 5_010), vouches(5_001, 5_030)], [false, true]);
    // Whole seconds are what a coarse file system gives.
    assert_eq!([vouches(5_000, 6_900), vouches(5_000, 7_100)], [false, true]);
}
