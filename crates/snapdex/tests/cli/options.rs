//! A folder remembers the options that it was indexed with.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::models::tiny;
use crate::support::{CART, Project, Run};

fn has_history(summary: &Value) -> bool {
    !summary["repositories"][0]["history"].is_null()
}

fn remembered(project: &Project) -> Value {
    project.json(&["status"])["options"].clone()
}

#[test]
fn options_last_until_they_are_replaced_or_reset() {
    let project = Project::committed(CART);
    project.stdout(&["index", "--history", "0", "--name", "acme/shop", "--no-scip", "--jobs", "1", "--offline"]);
    project.commit("Ada", "More");
    let again = project.json(&["index"]);
    assert!(!has_history(&again) && again["repositories"][0]["name"] == "acme/shop", "{again}");
    assert!(project.run(&["index"]).stderr.contains("remembers --name=acme/shop --history=0 --no-scip"));

    assert!(has_history(&project.json(&["index", "--out", "../whole"])));
    project.error(&["index", "--model", "no such model"]);
    assert!(has_history(&project.json(&["index", "--history", "5"])));
    assert_eq!(remembered(&project), json!(["--name=acme/shop", "--no-scip", "--history=5"]));
    assert_eq!(project.json(&["index", "--reset-options"])["repositories"][0]["name"], "repo");
    assert_eq!(remembered(&project), json!([]));
}

#[test]
fn a_remembered_model_holds_from_any_folder_and_against_the_variable() {
    let project = Project::new(CART);
    tiny().write(&project.beside("tiny")).unwrap();
    let model_under = |variable: &str| {
        let mut command = project.command(&["index", "..", "--json"]);
        let run = Run::of(command.current_dir(project.root().join("shop")).env("SNAPDEX_MODEL", variable));
        serde_json::from_str::<Value>(&run.stdout).unwrap_or_else(|_| panic!("{run:#?}"))["model"].clone()
    };
    let chosen = project.json(&["index", "--model", "../tiny"])["model"].clone();
    assert!(chosen.is_object() && model_under("none") == chosen);
    project.stdout(&["index", "--model", "none"]);
    assert_eq!(model_under("../../tiny"), Value::Null);
}

#[test]
fn running_a_program_is_never_remembered() {
    let project = Project::new(CART);
    project.stdout(&["index", "--run-scip", "--lsp", "python=no-such-server", "--model", "none"]);
    assert_eq!(remembered(&project), json!(["--model=none"]));
}

#[test]
fn a_workspace_is_remembered_while_its_file_is_there() {
    let project = Project::new("//- /one/a.py\n//- /two/b.py\n");
    project.write("all.toml", "[[repositories]]\npath = 'one'\n[[repositories]]\npath = 'two'\n");
    let count = || project.json(&["index"])["repositories"].as_array().unwrap().len();
    project.stdout(&["index", "--workspace", "all.toml"]);
    assert_eq!(count(), 2);
    fs::remove_file(project.root().join("all.toml")).unwrap();
    assert_eq!(count(), 1);
}

#[test]
fn a_new_worktree_starts_with_the_options_of_another() {
    let project = Project::committed(CART);
    project.stdout(&["index", "--history", "0"]);
    project.git(&["worktree", "add", "../second"]);
    assert!(!has_history(&project.json(&["index", "../second"])));
}

#[test]
fn a_watcher_follows_options_that_another_run_chose() {
    let project = Project::committed(CART);
    let mut command = project.command(&["index", "--watch", "--json", "--history", "5"]);
    let mut watcher = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(watcher.stdout.take().unwrap()).lines();
    let mut next = || has_history(&serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap());
    let first = next();
    project.stdout(&["index", "--history", "0"]);
    project.write("refund.py", "def refund(): pass\n");
    let second = next();
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    assert_eq!((first, second), (true, false));
}
