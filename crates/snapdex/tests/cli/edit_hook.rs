//! `edit-hook`.

use std::fs::{self, File};

use serde_json::{Value, json};

use crate::support::{CART, Project, Run, SHOP};

/// The hook's output and log for an edit. It never fails, as that would block the edit.
fn hook(project: &Project, path: &str, old: &str, new: &str) -> [String; 2] {
    let edit = json!({"file_path": project.root().join(path), "old_string": old, "new_string": new});
    fs::write(project.beside("event"), json!({"tool_name": "Edit", "tool_input": edit}).to_string()).unwrap();
    let run = Run::of(project.command(&["edit-hook"]).stdin(File::open(project.beside("event")).unwrap()));
    assert_eq!(run.code, 0, "{run:#?}");
    [run.stdout, run.stderr]
}

#[test]
fn it_warns_of_a_risky_edit_and_never_blocks() {
    let project = Project::new(CART);
    let edit = |new| hook(&project, "shop/cart.py", "total(self)", new);
    assert!(edit("total(self, tax)")[0].contains("checkout.py"));
    assert!(hook(&project, "shop/cart.py", "absent", "")[1].contains("the edit was not checked"));
    project.stdout(&["index"]);
    let advice: Value = serde_json::from_str(&edit("total(self, tax)")[0]).unwrap();
    assert!(advice["hookSpecificOutput"]["additionalContext"].as_str().unwrap().contains("checkout.py"), "{advice}");
    assert_eq!(edit("total(self)"), ["", ""]);
}

#[test]
fn it_speaks_only_of_an_edit_that_is_not_ready() {
    let project = Project::indexed(SHOP);
    let edit = |new| hook(&project, "shop/payment.py", "rounded(cents):", new);
    assert_eq!(edit("rounded(cents, step=1):"), ["", ""]);
    let [advice, log] = edit("rounded(cents, step):");
    assert!(advice.contains("1 use of rounded would break") && log.is_empty(), "{advice}{log}");
}

#[test]
fn an_edit_with_plain_line_ends_is_found_in_a_file_that_was_saved_otherwise() {
    let project = Project::new("//- /app.py\nfrom lib import area\narea(2)\n");
    project.write("lib.py", b"# caf\xe9\r\ndef area(side):\r\n    return side\r\n");
    let [advice, log] = hook(&project, "lib.py", "(side):\n    return", "(side, unit):\n    return");
    assert!(advice.contains("1 use of area would break") && log.is_empty(), "{advice}{log}");
}
