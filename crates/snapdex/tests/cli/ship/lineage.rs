//! With signers set, what the store builds on a snapshot that they accept is accepted too, and nothing else is.

use std::fs;

use serde_json::Value;

use super::{Builder, assert_failed};
use crate::support::{Project, Run};

fn under_signers(builder: &Builder, project: &Project, line: &str) -> Run {
    Run::of(project.command(&Vec::from_iter(line.split(' '))).env("SNAPDEX_ALLOWED_SIGNERS", &builder.signers))
}

#[track_caller]
fn assert_answers(builder: &Builder, project: &Project, function: &str) {
    let run = under_signers(builder, project, &format!("read {function}"));
    assert!(run.code == 0 && run.stdout.contains("fresh"), "{run:#?}");
}

fn mode(run: &Run) -> Value {
    serde_json::from_str::<Value>(&run.stdout).unwrap_or_else(|_| panic!("{run:#?}"))["repositories"][0]["mode"].clone()
}

#[test]
fn builds_on_a_fetched_snapshot_are_trusted_while_its_key_is() {
    let builder = Builder::new();
    builder.publish();
    let clone = builder.clone_elsewhere();
    clone.stdout(&builder.fetch());
    clone.write("one.py", "def one(): pass\n");
    assert_eq!(mode(&under_signers(&builder, &clone, "index --json")), "delta");
    assert_answers(&builder, &clone, "one");

    // A git hook knows no signers.
    clone.write("two.py", "def two(): pass\n");
    clone.stdout(&["index"]);
    clone.stdout(&["gc", "--keep", "0"]);
    assert_answers(&builder, &clone, "two");
    assert_failed(&under_signers(&builder, &clone, "verify"), 1, "has no signature");

    fs::write(&builder.signers, "").unwrap();
    assert_failed(&under_signers(&builder, &clone, "read two"), 2, "built on another snapshot");
    assert_eq!(mode(&under_signers(&builder, &clone, "index --json")), "full");
    assert_answers(&builder, &clone, "two");
    clone.stdout(&["index", "--full"]);
    assert_answers(&builder, &clone, "two");
}

#[test]
fn the_advice_for_a_folder_with_no_snapshot_leads_to_answers() {
    let builder = Builder::new();
    let project = &builder.project;
    assert_failed(
        &under_signers(&builder, project, "read charge"),
        2,
        "`snapdex index` with the same --allowed-signers",
    );
    project.stdout(&["index", "--allowed-signers", &builder.signers]);
    assert_answers(&builder, project, "charge");
}

#[test]
fn indexing_does_not_launder_a_snapshot_that_came_unsigned_or_wrongly_signed() {
    for is_signed in [false, true] {
        let builder = Builder::new();
        builder.project.stdout(&["index", "--model", "none", "--out", "../made"]);
        if is_signed {
            builder.project.stdout(&["sign", "../made", "--key", "../other-key"]);
        }
        builder.project.stdout(&["publish", "../made", "--to", "../registry"]);
        builder.project.stdout(&["bundle", "../made", "--out", "../bundle"]);
        let [made, bundle] = ["made", "bundle"].map(|name| super::text(&builder.project.beside(name)));
        for arrival in [&["fetch", "--from", &builder.registry][..], &["import", &bundle], &["index", "--base", &made]]
        {
            let clone = builder.clone_elsewhere();
            for step in [arrival, &["index"]] {
                clone.stdout(step);
                assert_failed(&under_signers(&builder, &clone, "read charge"), 2, "was refused");
                clone.write("one.py", "def one(): pass\n");
            }
            assert_eq!(mode(&under_signers(&builder, &clone, "index --json")), "full");
            assert_answers(&builder, &clone, "one");
        }
    }
}
