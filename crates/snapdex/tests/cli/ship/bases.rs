//! Text that a delta hides leaves the machine only if an ancestor commit shows it, and no rule forbids it.

use std::fs;
use std::path::Path;

use serde_json::Value;
use snapdex_embed::testing::TinyModel;

use super::{Builder, assert_failed, manifest, path_in, text};
use crate::support::{Project, contents};

const CANARY: &str = "c4N4ry7Qx92LmZt8Vb31Kd0w";
const INDEX: [&str; 3] = ["index", "--model", "none"];

fn has_canary(snapshot: &Path) -> bool {
    contents(snapshot).into_iter().any(|(path, bytes)| {
        let bytes =
            if path.ends_with("content.zst") { zstd::decode_all(&bytes[..]).unwrap_or_default() } else { bytes };
        String::from_utf8_lossy(&bytes).contains(CANARY)
    })
}

/// A builder whose current snapshot has the canary in its base.
fn with_canary() -> Builder {
    let builder = Builder::new();
    builder.project.write("people.py", format!("greeting = \"{CANARY}\"\n"));
    builder.project.commit("Ada", &format!("Add {CANARY}"));
    assert!(has_canary(&path_in(&builder.project.json(&INDEX))));
    builder
}

fn scrub(project: &Project) {
    project.git(&["rm", "people.py"]);
    project.git(&["commit", "--amend", "--allow-empty", "-m", "Scrubbed"]);
}

fn mode(report: &Value) -> &str {
    report["repositories"][0]["mode"].as_str().unwrap()
}

#[test]
fn hidden_text_that_must_stay_here_gets_a_new_base() {
    type Change = fn(&Project);
    let changes: [(&str, Change); 7] = [
        ("ancestor", scrub),
        ("left out", |project| project.write(".snapdexignore", "people.py\n")),
        ("left out", |project| project.write("snapdex.toml", "[limits]\nfile_size = 30\n")),
        ("left out", |project| {
            project.git(&["rm", "people.py"]);
            project.write("snapdex.toml", "exclude = [\"people.*\"]\n");
        }),
        ("left out", |project| {
            project.git(&["rm", "--cached", "people.py"]);
            project.write(".gitignore", "people.py\n");
        }),
        ("left out", |project| {
            project.write("private/.snapdexignore", "*.py\n");
            project.git(&["mv", "people.py", "private"]);
        }),
        ("masked", |project| project.edit("people.py", "greeting", "api_secret")),
    ];
    for (number, (reason, change)) in changes.into_iter().enumerate() {
        let project = with_canary().project;
        let base = text(&path_in(&project.json(&INDEX)));
        change(&project);
        project.commit("Ada", "Change");
        for more in [&["--committed"][..], &["--out", "../out"]] {
            let report = project.json(&[&INDEX[..], &["--history", "0", "--base", &base], more].concat());
            assert!(
                report["repositories"][0]["reason"].as_str().is_some_and(|it| it.contains(reason)),
                "{number}: {report}"
            );
            assert!(mode(&report) == "compacted" && !has_canary(&path_in(&report)), "{number}: {report}");
        }
    }
}

#[test]
fn a_local_delta_gets_its_new_base_by_whichever_way_it_leaves() {
    let ways: [&[&[&str]]; 4] = [
        &[&["publish", "--to", "../registry"], &["fetch", "--from", "../registry", "--out", "../out"]],
        &[&["bundle", "--out", "../bundle"], &["import", "../bundle", "--out", "../out"]],
        &[&["link", "../copy", "--out", "../out"]],
        &[&["sign", "../copy", "--key", "../key"], &["link", "../copy", "--out", "../out"]],
    ];
    for way in ways {
        let project = with_canary().project;
        scrub(&project);
        let local = project.json(&INDEX);
        assert!(mode(&local) == "delta" && has_canary(&path_in(&local)));
        crate::support::copy_folder(&path_in(&local), &project.beside("copy"));
        way.iter().for_each(|line| drop(project.stdout(line)));
        assert!(!has_canary(&project.beside("out")), "{way:?}");
        assert_eq!(has_canary(&project.beside("copy")), way[0][0] != "sign");
        assert_eq!(project.json(&["verify", "../out"])["id"], local["id"]);
    }
}

#[test]
fn the_new_base_is_a_full_builds_and_needs_no_checkout() {
    let project = with_canary().project;
    TinyModel::new(&[&["cart", "total"], &["checkout"]]).write(&project.beside("model")).unwrap();
    let index = ["index", "--model", "../model"];
    project.stdout(&index);
    scrub(&project);
    project.edit("shop/cart.py", "def total", "def sum_up");
    project.commit("Ada", "Rename");
    let local = text(&path_in(&project.json(&index)));
    project.stdout(&[&index[..], &["--out", "../full"]].concat());
    fs::remove_dir_all(project.root().join("shop")).unwrap();

    project.stdout(&["sign", &local, "--key", "../key"]);
    assert_eq!(project.json(&["publish", &local, "--to", "../registry"])["signed"], true);
    let current = path_in(&project.json(&["verify", "--allowed-signers", "../signers"]));
    let tables = |snapshot: &Path| {
        let base = format!("layers/{}", manifest(snapshot)["repositories"][0]["base"].as_str().unwrap());
        assert!(snapshot.join(&base).join("vectors.lance").exists());
        Vec::from_iter(
            contents(&snapshot.join(base))
                .into_iter()
                .filter(|(path, _)| path.extension().is_some_and(|end| end == "arrow")),
        )
    };
    assert!(tables(&current) == tables(&project.beside("full")) && !has_canary(&current));
}

#[test]
fn uncommitted_text_in_a_base_stays_here() {
    let project = Builder::new().project;
    project.write("notes.txt", CANARY);
    project.stdout(&INDEX);
    fs::remove_file(project.root().join("notes.txt")).unwrap();
    let local = path_in(&project.json(&INDEX));
    fs::write(local.join("manifest.json.sig"), "made by another program").unwrap();
    assert_failed(&project.run(&["bundle", "--out", "../bundle"]), 1, "its signature would not cover");
    project.stdout(&["sign", "--key", "../key"]);
    assert!(!has_canary(&path_in(&project.json(&["verify"]))));
}

#[test]
fn ordinary_commits_keep_the_base_even_in_shallow_clones() {
    let builder = with_canary();
    let (project, first) = (&builder.project, builder.sign());
    builder.publish();
    let changes: [&dyn Fn(); 3] = [
        &|| project.edit("shop/cart.py", "def total", "def sum_up"),
        &|| drop(project.git(&["mv", "people.py", "shop"])),
        &|| drop(project.git(&["rm", "README.md"])),
    ];
    for change in changes {
        change();
        project.commit("Ada", "Change");
        let runner = Project::new("");
        runner.git(&["clone", "--depth=1", "--no-local", &text(&project.root()), "."]);
        runner.stdout(&["fetch", "--latest", "--from", &builder.registry]);
        let report = runner.json(&[&INDEX[..], &["--committed"]].concat());
        assert_eq!(manifest(path_in(&report))["repositories"][0]["base"], manifest(&first)["repositories"][0]["base"]);
        runner.stdout(&["sign", "--key", &text(&project.beside("key"))]);
        runner.stdout(&["publish", "--to", &builder.registry]);
    }
}
