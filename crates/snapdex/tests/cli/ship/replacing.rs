//! What may take a snapshot's place, in a registry and in a folder.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use snapdex_snapshot::Digest;

use super::host::Host;
use super::{Builder, assert_failed, assert_refused, text};
use crate::support::{Project, contents};

const INDEX: [&str; 3] = ["index", "--model", "none"];

#[test]
fn an_unsigned_snapshot_never_replaces_a_signed_one() {
    let builder = Builder::new();
    let (project, publish) = (&builder.project, ["publish", "--to", &builder.registry]);
    builder.publish();
    project.stdout(&[&publish[..], &["--tag", "release"]].concat());
    let before = contents(Path::new(&builder.registry));
    project.stdout(&[&INDEX[..], &["--out", "../same"]].concat());
    fs::write(project.beside("same/manifest.json.sig"), "").unwrap();
    builder.commit("refund");
    project.stdout(&INDEX);
    for more in [&["../same"][..], &[], &["--force"], &["--tag", "release", "--allow-dirty"]] {
        assert_failed(&project.run(&[&publish[..], more].concat()), 1, "would replace the signed snapshot");
    }
    assert!(contents(Path::new(&builder.registry)) == before);
}

#[test]
fn a_subfolder_stands_only_for_itself() {
    let builder = Builder::new();
    let project = &builder.project;
    project.write("docs/guide.md", "# Guide\n");
    project.commit("Ada", "Write a guide");
    let publish = |folder: &str| {
        project.stdout(&[&INDEX[..], &[folder, "--name", "repo", "--history", "0", "--out", "../out"]].concat());
        project.run(&["publish", "../out", "--to", &builder.registry])
    };
    assert_eq!(publish("shop").code, 0);
    let clone = builder.clone_elsewhere();
    let folder = clone.json(&["fetch", "--from", &builder.registry])["current_for"].clone();
    assert_eq!(folder, json!(clone.root().join("shop").canonicalize().unwrap()));
    assert_failed(&publish("docs"), 1, "would replace the snapshot of shop/");
    assert_eq!(publish(".").code, 0);
    builder.commit("refund");
    assert_failed(&publish("shop"), 1, "would replace the whole repository's");
}

#[test]
fn a_folder_goes_back_only_when_told_to() {
    let builder = Builder::new();
    let (project, old) = (&builder.project, text(&builder.sign()));
    project.stdout(&["bundle", "--out", "../old"]);
    builder.commit("refund");
    let (new, reader, bundle) = (builder.publish()["id"].clone(), Project::new(""), text(&project.beside("old")));
    let fetch = builder.fetch();
    reader.stdout(&fetch);
    reader.stdout(&[&fetch[..], &["--out", "../out"]].concat());
    project.stdout(&["publish", &old, "--to", &builder.registry]);
    project.stdout(&["publish", &old, "--to", &builder.registry, "--tag", "stable"]);
    for line in [&fetch[..], &[&fetch[..], &["--tag", "stable"]].concat(), &["import", &bundle]] {
        assert_refused(&reader, line, 1, "--allow-older");
        assert_failed(&reader.run(&[line, &["--out", "../out"]].concat()), 1, "--allow-older");
    }
    assert_eq!(reader.json(&[&fetch[..], &["--if-published"]].concat())["id"], Value::Null);
    assert!(reader.json(&["verify"])["id"] == new && reader.json(&["verify", "../out"])["id"] == new);
    assert_ne!(reader.json(&[&fetch[..], &["--allow-older"]].concat())["id"], new);
}

#[test]
fn with_no_history_the_commits_times_decide() {
    let (project, reader) = (Builder::new().project, Project::new(""));
    for (name, time) in [("old", "2024-03-02T00:00:00Z"), ("new", "2024-03-03T00:00:00Z")] {
        let mut commit = std::process::Command::new("git");
        commit.args(["-c", "user.name=T", "-c", "user.email=t@example.com", "commit", "--allow-empty", "-qm", name]);
        commit.env("GIT_CONFIG_GLOBAL", project.beside("no-config")).env("GIT_COMMITTER_DATE", time);
        assert!(commit.current_dir(project.root()).status().unwrap().success());
        project.stdout(&[&INDEX[..], &["--history", "0"]].concat());
        project.stdout(&["bundle", "--out", &text(&reader.beside(name))]);
        reader.stdout(&["import", &format!("../{name}")]);
    }
    assert_refused(&reader, &["import", "../old"], 1, "older");
}

#[test]
fn a_tag_does_not_move_a_folder_to_another_repository() {
    let builder = Builder::new();
    let (project, clone) = (&builder.project, builder.clone_elsewhere());
    let tag = |name: &str| {
        project.stdout(&[&INDEX[..], &["--name", name]].concat());
        project.stdout(&["publish", "--to", &builder.registry, "--tag", "stable"]);
    };
    let fetch = ["fetch", "--from", &builder.registry, "--tag", "stable"];
    let to_folder = [&fetch[..], &["--out", "../out"]].concat();
    tag("repo");
    let id = clone.json(&fetch)["id"].clone();
    clone.stdout(&to_folder);
    tag("fork");
    assert_failed(&clone.run(&to_folder), 1, "it is of fork, and would replace that of repo");
    assert_eq!(clone.json(&fetch)["current_for"], Value::Null);
    assert!(clone.json(&["verify"])["id"] == id && clone.json(&["verify", "../out"])["id"] == id);
}

#[test]
fn names_that_differ_in_letter_case_are_one_repository() {
    let builder = Builder::new();
    let (project, repositories) = (&builder.project, Path::new(&builder.registry).join("repositories"));
    project.git(&["remote", "add", "origin", "https://example.invalid/Acme/Shop"]);
    let (id, clone) = (builder.publish()["id"].clone(), builder.clone_elsewhere());
    clone.git(&["remote", "add", "origin", "git@example.invalid:ACME/shop.git"]);
    assert_eq!(clone.json(&builder.fetch())["id"], id);
    assert_eq!(clone.json(&["search", "total"])["freshness"], "fresh");
    assert_eq!(clone.json(&[&INDEX[..], &["--out", "../out"]].concat())["id"], id);

    // Where release 0.1.0 put it.
    let folder = |name: &str| repositories.join(format!("acme-shop_{:.16}", Digest::of(name.as_bytes())));
    fs::rename(folder("acme/shop"), folder("Acme/Shop")).unwrap();
    assert_eq!(clone.json(&builder.fetch())["id"], id);
    let host = Host::start(project.beside("registry"));
    assert_eq!(clone.json(&["fetch", "--from", &host.url, "--name", "Acme/Shop"])["id"], id);
    assert_eq!(
        clone.json(&[&builder.fetch()[..], &["--name", "acme-shop", "--if-published"]].concat())["id"],
        Value::Null
    );
    assert_failed(&clone.run(&["publish", "../out", "--to", &builder.registry]), 1, "signed snapshot");
    builder.commit("refund");
    builder.publish();
    let pruned = project.json(&["prune", "--from", &builder.registry, "--keep", "1"]);
    assert_eq!((pruned["pointers"].as_array().unwrap().len(), &pruned["kept"]), (2, &json!(2)));
}
