//! `index` and `export`.

use std::fs;

use expect_test::expect;
use serde_json::{Value, json};

use crate::support::{CART, Project, contents, copy_folder};

#[test]
fn a_moved_snapshot_answers_over_mcp_without_its_source() {
    let project = Project::new(CART);
    let report = project.json(&["index", "--out", "../built"]);
    assert_eq!((&report["files"], &report["parsed"], &report["skipped"]), (&json!(3), &json!(3), &json!([])));
    fs::rename(project.beside("built"), project.beside("moved")).unwrap();
    fs::remove_dir_all(project.root().join("shop")).unwrap();
    let before = contents(&project.beside("moved"));

    let mut client = project.connect(&["--snapshot", "../moved"]);
    let answer = client.call("graph", json!({"relation": "callers", "symbol": "Cart.total"}));
    assert!(answer["content"][0]["text"].as_str().unwrap().contains("return cart.total()"), "{answer}");
    assert_eq!(client.close(), Some(0));
    assert_eq!(contents(&project.beside("moved")), before);
    assert_eq!(project.json(&["verify", "../moved"])["id"], report["id"]);

    let place = project.root().to_string_lossy().into_owned();
    assert!(before.iter().all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains(&place)));
}

#[test]
fn the_same_input_gives_the_same_id_and_bytes() {
    let project = Project::new(CART);
    for number in 0..60 {
        project.write(
            format!("more/m{number}.py"),
            format!("from shop.cart import Cart\ndef f{number}(): Cart().total()\n"),
        );
    }
    copy_folder(&project.root(), &project.beside("elsewhere"));
    let first = project.json(&["index", "--name", "shop", "--jobs", "1", "--out", "../one"]);
    let second = project.json(&["index", "../elsewhere", "--name", "shop", "--jobs", "5", "--out", "../two"]);
    assert_eq!(first["id"], second["id"]);
    assert_eq!(contents(&project.beside("one")), contents(&project.beside("two")));
    assert_ne!(project.json(&["index", "--name", "other", "--out", "../one"])["id"], first["id"]);
}

#[test]
fn export_gives_a_line_for_each_row() {
    let project = Project::new(CART);
    project.stdout(&["index"]);
    let columns = |table: &str, names: &[&str]| -> String {
        let line = |row: &Value| format!("{}\n", Value::from_iter(names.iter().map(|name| row[name].clone())));
        project.export(table).iter().map(line).collect()
    };
    expect![[r#"
        ["shop/cart.py",4,"sum",null,null]
        ["shop/checkout.py",4,"total","shop/cart.py",2]
    "#]]
    .assert_eq(&columns("calls", &["path", "line", "name", "target_path", "target_line"]));
    expect![[r#"
        ["shop/checkout.py","shop.cart","shop/cart.py"]
    "#]]
    .assert_eq(&columns("imports", &["path", "module", "target_path"]));
    assert!(columns("symbols", &["qualified_name", "kind"]).contains(r#"["Cart.total","method"]"#));
    assert_eq!(columns("files", &["path"]).lines().count(), 3);
}

#[test]
fn an_output_inside_the_repository_is_not_indexed() {
    let project = Project::new(CART);
    let first = project.json(&["index", "--out", "snapshot"]);
    assert_eq!(project.json(&["index", "--out", "snapshot"])["id"], first["id"]);
    assert_eq!(project.json(&["index"])["id"], first["id"]);
}

#[test]
fn bad_places_are_refused_and_left_alone() {
    let project = Project::new(CART);
    let before = contents(&project.root());
    assert!(project.error(&["index", "absent"]).contains("absent does not exist"));
    assert!(project.error(&["index", "README.md"]).contains("is not a folder"));
    assert!(project.error(&["index", "--out", "shop"]).contains("something other than a snapshot"));
    assert!(project.error(&["index", "--out", "README.md"]).contains("is not a folder"));
    assert!(project.error(&["index", "--base", "shop"]).contains("is not a snapshot"));
    assert_eq!(contents(&project.root()), before);
}

#[test]
fn a_later_run_parses_only_what_changed_and_shares_the_base() {
    let project = Project::committed(CART);
    let run = |arguments: &[&str]| {
        let report = project.json(&[&["index"], arguments].concat());
        let manifest = fs::read(format!("{}/manifest.json", report["path"].as_str().unwrap())).unwrap();
        let base = serde_json::from_slice::<Value>(&manifest).unwrap()["repositories"][0]["base"].clone();
        let shard = &report["repositories"][0];
        (report["id"].clone(), base, format!("{} {} {}", shard["mode"], report["parsed"], shard["reason"]))
    };
    let (first_id, first_base, how) = run(&[]);
    assert_eq!(how, r#""full" 3 null"#);
    assert_eq!(run(&[]), (first_id.clone(), first_base.clone(), r#""unchanged" 0 null"#.into()));

    project.write("shop/tax.py", "def rate(): return 0.2\n");
    let (id, base, how) = run(&[]);
    assert_eq!((&base, how.as_str()), (&first_base, r#""delta" 1 null"#));
    assert_eq!(run(&["--out", "../full"]).0, id);
    project.write("README.md", "# The shop\n");
    assert_eq!(run(&[]).2, r#""delta" 1 null"#);
    let (_, base, how) = run(&["--base", first_id.as_str().unwrap(), "--out", "../next"]);
    assert_eq!((&base, how.as_str()), (&first_base, r#""delta" 2 null"#));

    (0..7).for_each(|number| project.write(format!("{number}.txt"), "text"));
    assert_eq!(run(&[]).2, r#""compacted" 7 "the changes passed a tenth of the base""#);
    project.write("snapdex.toml", "[limits]\nnesting = 50\n");
    assert_eq!(run(&[]).2, r#""full" 12 "the limits on parsing changed""#);
    assert_eq!(run(&["--full"]).2, r#""full" 12 null"#);
    project.stdout(&["verify", "../next"]);
}
