//! Publishing to a folder, fetching from it and pruning it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::time::UNIX_EPOCH;

use serde_json::{Value, json};

use super::{Builder, manifest, path_in, text};
use crate::support::{Project, contents, files_under};

#[test]
fn a_clone_gets_its_nearest_ancestor_and_builds_on_it() {
    let builder = Builder::new();
    builder.publish();
    builder.commit("nearest");
    let (nearest, snapshot) = (builder.publish(), builder.sign());
    builder.commit("unpublished");
    let clone = builder.clone_elsewhere();
    builder.commit("later");
    builder.publish();

    let mut in_subfolder = clone.command(&builder.fetch());
    assert!(in_subfolder.current_dir(clone.root().join("shop")).output().unwrap().status.success());
    let verified = clone.json(&["verify", "--allowed-signers", &builder.signers]);
    assert_eq!(verified["id"], nearest["id"]);
    assert_eq!(contents(&path_in(&verified)), contents(&snapshot));
    assert!(files_under(&clone.beside("store")).iter().any(|path| path.ends_with("stat-cache")));
    let answer = clone.json(&["search", "unpublished"]);
    assert_eq!((&answer["freshness"], &answer["results"][0]["name"]), (&json!("overlay"), &json!("unpublished")));
    let indexed = clone.json(&["index", "--model", "none"]);
    assert_eq!(indexed["parsed"], 1, "{indexed}");
}

#[test]
fn only_what_is_missing_travels() {
    let builder = Builder::new();
    builder.publish();
    let (reader, base) = (Project::new(""), builder.sign());
    let fetch = |more: &[&str]| reader.json(&[&builder.fetch()[..], more].concat());
    let first = fetch(&[]);
    assert_eq!(first["bytes_reused"], 0);
    builder.commit("refund");
    let base_size: u64 =
        manifest(&base)["files"].as_array().unwrap().iter().filter_map(|file| file["size"].as_u64()).sum();
    assert!(builder.publish()["bytes_reused"].as_u64() > Some(base_size / 2));
    let second = fetch(&[]);
    assert!(second["bytes_reused"].as_u64() > Some(base_size / 2));
    let manifest_size = fs::metadata(path_in(&second).join("manifest.json")).unwrap().len();
    assert!(fetch(&["--out", "../out"])["bytes_transferred"].as_u64() < Some(manifest_size + 2000));

    let shared = format!("layers/{}/content.zst", manifest(&base)["repositories"][0]["base"].as_str().unwrap());
    let [old, new] = [&first, &second].map(|report| path_in(report).join(&shared));
    fs::write(&old, vec![0; fs::read(&old).unwrap().len()]).unwrap();
    assert_eq!(fs::read(new).unwrap(), fs::read(old).unwrap(), "the two are one file");
    fetch(&[]);
    reader.stdout(&["verify"]);
}

#[test]
fn a_snapshot_is_chosen_by_commit_by_tag_or_as_the_latest() {
    let builder = Builder::new();
    let (first, first_folder) = (builder.publish(), builder.sign());
    builder.project.stdout(&["publish", "--to", &builder.registry, "--tag", "Release/1.0"]);
    builder.commit("refund");
    let (second, clone, elsewhere) = (builder.publish(), builder.clone_elsewhere(), Project::new(""));
    let id = |project: &Project, more: &[&str]| project.json(&[&builder.fetch()[..], more].concat())["id"].clone();
    let commit = manifest(&first_folder)["repositories"][0]["commit"].clone();
    assert_eq!(id(&elsewhere, &["--commit", commit.as_str().unwrap()]), first["id"]);
    assert_eq!(id(&elsewhere, &["--tag", "Release/1.0"]), first["id"]);
    assert_eq!(id(&elsewhere, &[]), second["id"]);
    assert_eq!(id(&clone, &["--commit", "HEAD~1"]), first["id"]);
    clone.git(&["commit", "--amend", "-m", "Another history", "--allow-empty"]);
    assert_eq!(id(&clone, &[]), first["id"]);
    assert_eq!(id(&clone, &["--latest"]), second["id"]);
    assert_eq!(id(&clone, &["--name", "acme/other", "--if-published"]), Value::Null);
    let error = clone.error(&["fetch", "--from", &builder.registry, "--name", "acme/other"]);
    assert!(error.contains("no snapshot of acme/other at HEAD or the 1 commits"), "{error}");
    assert!(elsewhere.error(&["fetch", "--from", &builder.registry, "--commit", "abc"]).contains("whole id"));
    assert!(elsewhere.error(&["fetch", "--from", "../absent"]).contains("cannot find the registry"));
}

#[test]
fn a_snapshot_of_another_repository_is_current_for_no_folder() {
    let (builder, reader) = (Builder::new(), Project::new("//- /snapdex.toml\nname = \"other\"\n"));
    builder.publish();
    let report = reader.json(&["fetch", "--from", &builder.registry, "--name", "repo"]);
    assert_eq!((&report["current_for"], &report["signer"]), (&Value::Null, &Value::Null));
    reader.stdout(&["read", "Cart.total", "--snapshot", report["id"].as_str().unwrap()]);
}

#[test]
fn a_workspace_travels_under_a_tag_and_no_member_takes_its_place() {
    let files = "//- /snapdex.toml\n[[repositories]]\npath = \"a\"\n[[repositories]]\npath = \"b\"\n\
                 //- /a/one.py\ndef one(): pass\n//- /b/two.py\ndef two(): pass\n";
    let (builder, reader) = (Project::new(files), Project::new(files));
    let registry = text(&builder.beside("registry"));
    builder.stdout(&["index", "--workspace", "snapdex.toml", "--model", "none"]);
    assert!(builder.error(&["publish", "--to", &registry]).contains("--tag"));
    builder.stdout(&["publish", "--to", &registry, "--tag", "all"]);
    builder.stdout(&["index", "a", "--out", "../a", "--model", "none"]);
    builder.stdout(&["publish", "../a", "--to", &registry]);
    reader.stdout(&["fetch", "--from", &registry, "--tag", "all"]);
    assert_eq!(reader.json(&["fetch", "--from", &registry, "--name", "a"])["current_for"], Value::Null);
    let answer = reader.json(&["search", "two"]);
    assert_eq!((&answer["freshness"], &answer["results"][0]["repo"]), (&json!("fresh"), &json!("b")));
}

#[test]
fn publishers_and_pruners_at_once_corrupt_nothing() {
    let builder = Builder::new();
    let snapshots = ["a", "b", "c", "d"].map(|name| {
        builder.commit(name);
        text(&builder.sign())
    });
    builder.project.stdout(&["publish", &snapshots[0], "--to", &builder.registry]);
    std::thread::scope(|scope| {
        for snapshot in snapshots.iter().chain(&snapshots) {
            scope.spawn(|| builder.project.stdout(&["publish", snapshot, "--to", &builder.registry]));
        }
        scope.spawn(|| builder.project.stdout(&["prune", "--from", &builder.registry]));
    });
    for snapshot in snapshots.iter().map(Path::new) {
        let commit = manifest(snapshot)["repositories"][0]["commit"].clone();
        let reader = Project::new("");
        let report = reader.json(&[&builder.fetch()[..], &["--commit", commit.as_str().unwrap()]].concat());
        assert_eq!(contents(&path_in(&report)), contents(snapshot));
    }
}

#[test]
fn pruning_keeps_the_newest_the_tagged_and_what_is_being_published() {
    let builder = Builder::new();
    let [tagged, pending, dropped, newest] = ["tagged", "pending", "dropped", "newest"].map(|name| {
        builder.commit(name);
        builder.publish();
        builder.sign()
    });
    let (project, registry) = (&builder.project, Path::new(&builder.registry));
    project.stdout(&["publish", &text(&tagged), "--to", &builder.registry, "--tag", "release"]);
    let digests =
        Value::from_iter(manifest(&pending)["files"].as_array().unwrap().iter().map(|file| file["sha256"].clone()));
    let lock = registry.join("locks/publish-0.json");
    fs::write(&lock, digests.to_string()).unwrap();
    fs::write(registry.join("objects/notes.txt"), "not ours").unwrap();
    let prune = |more: &[&str]| project.json(&[&["prune", "--from", &builder.registry][..], more].concat());
    let is_whole = |snapshot: &Path| {
        let files = manifest(snapshot)["files"].as_array().unwrap().clone();
        files.iter().all(|file| file["size"] == 0 || builder.object(snapshot, file["path"].as_str().unwrap()).exists())
    };

    let before = contents(registry);
    assert_eq!(prune(&["--keep", "2", "--dry-run"])["pointers"].as_array().unwrap().len(), 2);
    assert_eq!(contents(registry), before);
    assert_eq!(prune(&["--max-age", "0"])["pointers"].as_array().unwrap().len(), 3);
    assert_eq!([&tagged, &pending, &dropped, &newest].map(|snapshot| is_whole(snapshot)), [true, true, false, true]);
    File::options().write(true).open(&lock).unwrap().set_modified(UNIX_EPOCH).unwrap();
    prune(&[]);
    assert!(!is_whole(&pending) && !lock.exists() && registry.join("objects/notes.txt").exists());
    builder.clone_elsewhere().stdout(&builder.fetch());
}

#[test]
fn a_publisher_waits_for_a_pruner() {
    let builder = Builder::new();
    let (snapshot, lock) = (builder.sign(), Path::new(&builder.registry).join("locks/prune-0.json"));
    fs::create_dir_all(lock.parent().unwrap()).unwrap();
    fs::write(&lock, "{}").unwrap();
    let mut command = builder.project.command(&["publish", "--to", &builder.registry]);
    let mut publisher = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let notice = BufReader::new(publisher.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    let was_published = builder.pointer(&snapshot).exists();
    fs::remove_file(lock).unwrap();
    assert!(publisher.wait().unwrap().success() && notice.contains("waiting") && !was_published);
    assert!(builder.pointer(&snapshot).exists());
}

#[cfg(unix)]
#[test]
fn pruning_needs_no_free_space_and_removes_abandoned_partial_files() {
    let builder = Builder::new();
    builder.publish();
    let old = builder.pointer(&builder.sign());
    builder.commit("refund");
    builder.publish();
    let object = text(&builder.object(&builder.sign(), "content.zst"));
    let (pointer, notes) = (format!("{}#2", text(&old)), format!("{}/objects/notes#1", builder.registry));
    let (abandoned, running) = (format!("{object}#1"), format!("{object}#2"));
    for path in [&abandoned, &pointer, &notes] {
        File::create(path).unwrap().set_modified(UNIX_EPOCH).unwrap();
    }
    File::create(&running).unwrap();
    let output =
        crate::crash::run_on_small_disk(&builder.project, 0, &["prune", "--from", &builder.registry, "--keep", "1"]);
    assert!(output.status.success(), "{output:?}");
    let left = [&text(&old), &abandoned, &pointer, &notes, &running].map(|path| Path::new(path).exists());
    assert_eq!(left, [false, false, false, true, true]);
    Project::new("").stdout(&builder.fetch());
}
