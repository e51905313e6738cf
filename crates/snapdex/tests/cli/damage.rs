//! Damaged snapshots: each is detected before an answer uses it, and none brings the program down.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use snapdex_snapshot::{Snapshot, SnapshotWriter};

use crate::support::{CART, Project, contents, files_under};

const DIFF: &str =
    "--- a/shop/cart.py\n+++ b/shop/cart.py\n@@ -3 +3 @@\n-    def total(self):\n+    def total(self, tax):\n";

/// A snapshot with a delta layer, in the folder `snapshot` beside the repository.
fn layered() -> Project {
    let project = Project::new(CART);
    project.commit("Ann", "Add the shop");
    project.stdout(&["index", "--out", "../base"]);
    project.write("test_cart.py", "from shop.checkout import charge\ndef test_charge():\n    charge(None).total()\n");
    project.commit("Bob", "Test the charge");
    project.stdout(&["index", "--base", "../base", "--out", "../snapshot"]);
    fs::remove_dir_all(project.beside("base")).unwrap();
    project
}

/// The results of questions that between them read every table.
fn answers(project: &Project, snapshot: &str) -> Vec<Value> {
    let mut questions = vec![
        ("search", json!({"query": "sum of the prices"})),
        ("search", json!({"query": r"cart\.\w+", "mode": "regex"})),
        ("search", json!({"query": "totl", "mode": "symbol"})),
        ("context", json!({"task": "charge the cart"})),
        ("read", json!({"target": "Cart.total"})),
        ("overview", json!({})),
        ("overview", json!({"path": "shop/cart.py"})),
        ("review", json!({"diff": DIFF})),
        ("preflight", json!({"action": "edit", "patch": DIFF})),
        ("preflight", json!({"action": "rename", "symbol": "Cart.total", "new_name": "amount"})),
        ("preflight", json!({"action": "delete", "symbol": "Cart.total"})),
        ("health", json!({})),
        ("health", json!({"check": "hubs"})),
        ("health", json!({"check": "hotspots"})),
    ];
    for relation in ["references", "callers", "callees", "importers", "imports", "implementations", "tests", "impact"] {
        questions.push(("graph", json!({"relation": relation, "symbol": "Cart.total"})));
    }
    for mode in ["log", "search", "blame", "cochange", "owners"] {
        questions.push(("git", json!({"mode": mode, "target": "test_cart.py"})));
    }
    questions.push(("git", json!({"mode": "blame", "target": "Cart.total"})));
    let mut client = project.connect(&["--snapshot", snapshot]);
    questions.into_iter().map(|(tool, arguments)| client.call(tool, arguments)).collect()
}

#[test]
fn every_truncated_altered_or_missing_file_is_found_and_never_used() {
    let project = layered();
    let (folder, whole) = (project.beside("snapshot"), answers(&project, "../snapshot"));
    assert!(whole.iter().all(|answer| answer["isError"] != true), "{whole:#?}");
    for (name, bytes) in contents(&folder).into_iter().filter(|(_, bytes)| !bytes.is_empty()) {
        let (path, mut flipped) = (folder.join(&name), bytes.clone());
        flipped[bytes.len() / 2] ^= 1;
        for damaged in [Some(&bytes[..bytes.len() - 1]), Some(&flipped), None] {
            damaged.map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes)).unwrap();
            let run = project.run(&["verify", "../snapshot"]);
            let is_named = run.stderr.contains(name.file_name().unwrap().to_str().unwrap());
            assert!(run.code == 1 && is_named && run.stderr.contains("again"), "{name:?}: {run:#?}");
            if damaged == Some(&flipped) {
                for (answer, expected) in answers(&project, "../snapshot").iter().zip(&whole) {
                    assert!(answer == expected || answer["isError"] == true, "{name:?}: {answer}");
                }
            }
        }
        fs::write(path, bytes).unwrap();
    }
    project.stdout(&["verify", "../snapshot"]);
}

#[test]
fn an_extra_file_fails_verification() {
    let project = layered();
    fs::write(project.beside("snapshot/layers/notes.txt"), "mine").unwrap();
    let run = project.run(&["verify", "../snapshot", "--json"]);
    assert!(run.code == 1 && run.stderr.contains("notes.txt is an extra file"), "{run:#?}");
    assert_eq!(serde_json::from_str::<Value>(&run.stdout).unwrap()["ok"], false);
}

#[test]
fn a_newer_format_asks_for_an_upgrade() {
    let project = layered();
    fs::write(project.beside("snapshot/manifest.json"), r#"{"format_version": 99}"#).unwrap();
    for arguments in [&["verify", "../snapshot"][..], &["search", "cart", "--snapshot", "../snapshot"]] {
        let message = project.error(arguments);
        assert!(message.contains("format version 99") && message.contains("Upgrade"), "{message}");
    }
}

#[test]
fn index_starts_over_when_the_last_snapshot_is_damaged() {
    let project = Project::new(CART);
    let folder = project.json(&["index"])["path"].as_str().unwrap().to_owned();
    let table = files_under(Path::new(&folder)).into_iter().find(|path| path.ends_with("facts.zst")).unwrap();
    let path = Path::new(&folder).join(table);
    fs::write(&path, vec![0; fs::read(&path).unwrap().len()]).unwrap();
    project.write("shop/cart.py", "class Cart: pass\n");
    assert_eq!(project.json(&["index"])["repositories"][0]["reason"], "the earlier snapshot is damaged");
    project.stdout(&["verify"]);
}

/// Writes a copy of `snapshot` in which one file of one part is garbled, with checksums to match.
fn garble(snapshot: &Snapshot, target: &Path, random: &mut fastrand::Rng) -> Option<String> {
    let (mut writer, mut manifest) = (SnapshotWriter::new(target), snapshot.manifest().clone());
    let (layers, history) = (snapshot.view().layers(), snapshot.histories().values().next().unwrap());
    let parts: Vec<_> = layers.iter().map(|place| place.layer.part()).chain(history.parts()).collect();
    let chosen = random.usize(..parts.len());
    layers.iter().for_each(|place| drop(writer.share_layer(&place.layer).unwrap()));
    history.parts().for_each(|part| drop(writer.share_history(part).unwrap()));
    let mut files = contents(parts[chosen].folder().unwrap());
    files.retain(|(name, bytes)| !bytes.is_empty() && !name.ends_with("part.json") && !name.ends_with("blocks"));
    let position = random.usize(..files.len());
    let (name, bytes) = &mut files[position];
    let description = format!("{} of part {chosen}", name.display());
    for _ in 0..random.usize(1..=12) {
        let at = random.usize(..bytes.len());
        let (width, value) = (random.usize(1..=4), random.choice([0, 1, 2, 0x7f, 0xff]).unwrap());
        bytes[at..].iter_mut().take(width).for_each(|byte| *byte = value);
    }
    let part = writer.start_part().unwrap();
    files.iter().for_each(|(name, bytes)| part.write(&name.to_string_lossy().replace('\\', "/"), bytes).unwrap());
    let repository = &mut manifest.repositories[0];
    match chosen {
        0 => repository.base = writer.add_layer(part).ok()?.0,
        1 => repository.delta = Some(writer.add_layer(part).ok()?.0),
        _ => repository.history.as_mut().unwrap().parts[chosen - 2] = writer.add_history(part).unwrap(),
    }
    writer.finish(manifest).unwrap();
    Some(description)
}

#[test]
fn garbled_tables_with_correct_checksums_give_errors_and_no_crash() {
    let project = layered();
    let (snapshot, whole) = (Snapshot::open(&project.beside("snapshot")).unwrap(), answers(&project, "../snapshot"));
    project.write("shop/cart.py", "class Cart:\n    def amount(self): pass\n");
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(120, |rounds| rounds.parse().unwrap());
    let mut noticed = 0;
    for seed in 0..rounds {
        let _ = fs::remove_dir_all(project.beside("garbled"));
        let Some(what) = garble(&snapshot, &project.beside("garbled"), &mut fastrand::Rng::with_seed(seed)) else {
            continue;
        };
        let answers = answers(&project, "../garbled");
        for answer in &answers {
            // A panic would be an error of the protocol, with no result.
            assert!(answer["content"][0]["text"].is_string(), "seed {seed}, {what}: {answer}");
        }
        noticed += usize::from(answers != whole);
        let run = project.run(&["export", "calls", "--snapshot", "../garbled", "--worktree", "."]);
        assert!([0, 2].contains(&run.code) && !run.stderr.contains("panicked"), "seed {seed}, {what}: {run:#?}");
    }
    assert!(noticed > 0);
}
