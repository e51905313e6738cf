//! Transfers that are killed or run out of disk. What was in use stays in use.

use std::fs;

use super::{Builder, text, unrelated};
use crate::crash::kill_at_many_points;
use crate::support::Project;

/// A builder with a registry and a bundle, and the commands that take its snapshot from them.
fn arrivals() -> (Builder, [Vec<String>; 4]) {
    let builder = Builder::new();
    builder.publish();
    let bundle = text(&builder.project.beside("bundle"));
    builder.project.stdout(&["bundle", "--out", &bundle]);
    let (fetch, import, out) = (["fetch", "--from", &builder.registry], ["import", &bundle], ["--out", "../out"]);
    let lines = [fetch.to_vec(), import.to_vec(), [&fetch[..], &out].concat(), [&import[..], &out].concat()];
    let lines = lines.map(|line| line.into_iter().map(str::to_owned).collect());
    (builder, lines)
}

/// The id of the snapshot that the command would replace, which has to be whole.
fn id_in_use(reader: &Project, line: &[&str]) -> serde_json::Value {
    reader.json(if line.contains(&"--out") { &["verify", "../out"] } else { &["verify"] })["id"].clone()
}

/// A reader with an unrelated snapshot in its store, in `out`, and in the bundle `old`.
fn reader() -> Project {
    let reader = unrelated();
    reader.stdout(&["bundle", "--out", "../old"]);
    reader.stdout(&["import", "../old", "--out", "../out"]);
    reader
}

#[test]
fn a_killed_fetch_or_import_leaves_a_whole_snapshot() {
    let (builder, lines) = arrivals();
    let new = builder.project.json(&["verify"])["id"].clone();
    for line in &lines {
        let (reader, line) = (reader(), Vec::from_iter(line.iter().map(String::as_str)));
        let old = id_in_use(&reader, &line);
        let prepare = |_| {
            if id_in_use(&reader, &line) == new {
                fs::remove_dir_all(reader.beside("store")).unwrap();
                reader.stdout(&["import", "../old"]);
                reader.stdout(&["import", "../old", "--out", "../out"]);
            }
            reader.command(&line)
        };
        kill_at_many_points(prepare, || assert!([&old, &new].contains(&&id_in_use(&reader, &line))));
        reader.stdout(&line);
        assert_eq!(id_in_use(&reader, &line), new);
    }
}

#[test]
fn a_killed_publish_leaves_no_name_without_its_files() {
    let builder = Builder::new();
    builder.publish();
    let prepare = |round| {
        builder.commit(&format!("f{round}"));
        builder.sign();
        builder.project.command(&["publish", "--to", &builder.registry])
    };
    kill_at_many_points(prepare, || {
        Project::new("").stdout(&builder.fetch());
        builder.clone_elsewhere().stdout(&builder.fetch());
    });
    assert_eq!(builder.publish()["id"], Project::new("").json(&builder.fetch())["id"]);
    builder.project.stdout(&["prune", "--from", &builder.registry]);
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_named_and_loses_nothing() {
    let fill = |project: &Project, line: &[&str], check: &dyn Fn()| {
        for blocks in [0, 1, 2] {
            let output = crate::crash::run_on_small_disk(project, blocks, line);
            let message = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.code() == Some(2) && message.contains("Free"), "{line:?}, {blocks}: {output:?}");
            check();
        }
    };
    let (builder, lines) = arrivals();
    for line in &lines {
        let (reader, line) = (reader(), Vec::from_iter(line.iter().map(String::as_str)));
        let old = id_in_use(&reader, &line);
        fill(&reader, &line, &|| assert_eq!(id_in_use(&reader, &line), old));
        assert_ne!(reader.json(&line)["id"], old);
    }
    let (project, old) = (&builder.project, builder.project.json(&["verify"])["id"].clone());
    builder.commit("refund");
    builder.sign();
    let (fetch, import) = (builder.fetch(), ["import", &text(&project.beside("bundle"))]);
    fill(project, &["publish", "--to", "../registry"], &|| assert_eq!(Project::new("").json(&fetch)["id"], old));
    fill(project, &["bundle", "--out", "../bundle"], &|| assert_eq!(Project::new("").json(&import)["id"], old));
}
