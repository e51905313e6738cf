use std::fs;
use std::path::Path;
use std::sync::mpsc;

use tempfile::TempDir;

use crate::durable::{children, swap_in_steps};
use crate::{Error, MANIFEST, Output, Store, StoredSnapshot};

const TABLE: &str = "layers/0a/files.arrow";

fn write_snapshot(folder: &Path, content: &str) {
    fs::create_dir_all(folder.join("layers/0a")).unwrap();
    fs::write(folder.join(TABLE), content).unwrap();
    fs::write(folder.join(MANIFEST), format!(r#"{{"files": [{{"path": "{TABLE}", "sha256": "{content}"}}]}}"#))
        .unwrap();
    fs::write(folder.join("SHA256SUMS"), format!("{content}  {TABLE}\n")).unwrap();
}

pub(crate) fn content(snapshot: &Path) -> String {
    fs::read_to_string(snapshot.join(TABLE)).unwrap()
}

pub(crate) fn install(store: &Store, folder: &Path, id: &str, content: &str) -> StoredSnapshot {
    let lock = store.lock(folder, || {}).unwrap();
    let staging = store.stage().unwrap();
    write_snapshot(staging.path(), content);
    store.install(staging, id, &lock).unwrap()
}

fn write_out(target: &Path, content: &str) -> Result<(), Error> {
    let output = Output::prepare(target)?;
    write_snapshot(output.path(), content);
    output.install().map(drop)
}

pub(crate) fn empty_store() -> (TempDir, Store) {
    let scratch = TempDir::new().unwrap();
    let store = Store::at(scratch.path().join("store"));
    (scratch, store)
}

#[test]
fn reading_an_absent_store_creates_nothing() {
    let (scratch, store) = empty_store();
    assert_eq!(store.current(scratch.path()).unwrap(), None);
    assert!(store.snapshots().unwrap().is_empty() && store.folders().unwrap().is_empty());
    assert!(!store.root().exists());
}

#[test]
fn the_last_snapshot_is_current_for_a_folder_and_its_subfolders() {
    let (scratch, store) = empty_store();
    let folder = scratch.path().join("shop");
    fs::create_dir_all(folder.join("src")).unwrap();
    let first = install(&store, &folder, "aa11", "first");
    let second = install(&store, &folder, "aa11", "other bytes");
    assert_eq!(store.current(&folder.join("src")).unwrap().unwrap().snapshot, second);
    assert_eq!(store.current_exactly(&folder.join("src")).unwrap(), None);
    assert_eq!(store.current(scratch.path()).unwrap(), None);
    assert_eq!(content(&first.path), "first");
    assert!(children(&store.root().join("tmp")).unwrap().is_empty());
}

#[test]
fn installing_the_same_bytes_repairs_a_damaged_snapshot() {
    let (scratch, store) = empty_store();
    let snapshot = install(&store, scratch.path(), "aa11", "whole");
    fs::write(snapshot.path.join(TABLE), "damaged").unwrap();
    assert_eq!(install(&store, scratch.path(), "aa11", "whole").path, snapshot.path);
    assert_eq!(content(&snapshot.path), "whole");
}

#[test]
fn snapshots_are_found_by_the_start_of_their_id() {
    let (scratch, store) = empty_store();
    for (id, content) in [("aa11", "one"), ("aa11", "two"), ("aa22", "three")] {
        install(&store, scratch.path(), id, content);
    }
    assert_eq!(store.find("AA1").unwrap().id, "aa11");
    assert!(matches!(store.find("aa"), Err(Error::AmbiguousId { ids, .. }) if ids == ["aa11", "aa22"]));
    assert!(matches!(store.resolve(Path::new("bb")), Err(Error::UnknownSnapshot(_))));
    assert!(matches!(store.set_pinned("../x", true), Err(Error::MalformedId(_))));
}

#[test]
fn two_runs_take_turns_while_readers_go_on() {
    let (scratch, store) = empty_store();
    install(&store, scratch.path(), "aa11", "first");
    let first = store.lock(scratch.path(), || panic!("nobody holds it")).unwrap();
    let (waiting, is_waiting) = mpsc::channel();
    std::thread::scope(|scope| {
        let second = scope.spawn(|| store.lock(scratch.path(), || waiting.send(()).unwrap()).unwrap());
        is_waiting.recv().unwrap();
        assert!(store.current(scratch.path()).unwrap().is_some());
        assert!(!second.is_finished());
        drop(first);
    });
}

#[test]
fn an_output_replaces_a_snapshot_even_a_damaged_one() {
    let scratch = TempDir::new().unwrap();
    let target = scratch.path().join("new/out");
    write_out(&target, "first").unwrap();
    drop(Output::prepare(&target).unwrap());
    assert_eq!(content(&target), "first");
    fs::write(target.join(MANIFEST), "{").unwrap();
    write_out(&target, "second").unwrap();
    assert_eq!(content(&target), "second");
    assert_eq!(children(&scratch.path().join("new")).unwrap(), [target]);
}

#[test]
fn an_output_replaces_nothing_else() {
    let scratch = TempDir::new().unwrap();
    let target = scratch.path().join("out");
    write_out(&target, "first").unwrap();
    let notes = target.join("layers/notes.txt");
    fs::write(&notes, "mine").unwrap();
    for (place, found) in [(&*target, "notes.txt"), (scratch.path(), "other than a snapshot"), (&notes, "not a folder")]
    {
        let error = write_out(place, "second").unwrap_err().to_string();
        assert!(error.contains(found) && error.contains("--out"), "{error}");
    }
    assert_eq!(fs::read_to_string(notes).unwrap(), "mine");
}

#[test]
fn a_run_killed_between_two_renames_is_undone_by_the_next() {
    let scratch = TempDir::new().unwrap();
    let leftover = scratch.path().join(".out.snapdex-tmp-1");
    write_snapshot(&leftover.join("previous"), "old");
    write_snapshot(&leftover.join("new"), "new");
    let running = Output::prepare(&scratch.path().join("out")).unwrap();
    assert_eq!(content(&scratch.path().join("out")), "old");
    assert!(!leftover.exists());
    drop(Output::prepare(&scratch.path().join("out")).unwrap());
    assert!(running.path().exists(), "a running job's folder is no leftover");
}

#[test]
fn swapping_in_steps_keeps_the_old_folder_when_it_fails() {
    let scratch = TempDir::new().unwrap();
    let [new, target, aside] = ["new", "target", "aside"].map(|name| scratch.path().join(name));
    write_snapshot(&target, "old");
    assert!(swap_in_steps(&new, &target, &aside).is_err());
    assert_eq!(content(&target), "old");
    write_snapshot(&new, "new");
    swap_in_steps(&new, &target, &aside).unwrap();
    assert_eq!([content(&target), content(&new)], ["new", "old"]);
}
