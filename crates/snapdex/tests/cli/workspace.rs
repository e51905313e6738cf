//! Several repositories in one snapshot.

use std::fs;

use expect_test::expect;
use protobuf::Message;
use serde_json::Value;

use crate::support::{Project, contents};

/// Each user comes from one package system, and names its library as a registry would.
const WORKSPACE: &str = r#"
//- /snapdex.toml
exclude = ["*.log"]
repositories = [{ path = "app" }, { path = "libraries/base", name = "acme/base" }, { path = "stranger" }]
//- /libraries/base/build.log
left out
//- /libraries/base/Cargo.toml
[package]
name = "acme-base"
//- /libraries/base/src/lib.rs
pub struct Money;
impl Money { pub fn round(&self) {} }
pub fn price() -> Money { Money }
pub trait Cents { fn cents(&self); }
impl Cents for u32 { fn cents(&self) {} }
//- /libraries/base/js/package.json
{"name": "@acme/base", "main": "dist/index.js"}
//- /libraries/base/js/src/index.ts
export function render() {}
//- /libraries/base/acme_base/__init__.py
def connect(): ...
//- /libraries/base/go.mod
module example.com/base
//- /libraries/base/queue/queue.go
package queue
func Push() {}
//- /libraries/base/java/com/acme/Log.java
package com.acme;
public class Log { public static void write() {} }
//- /app/Cargo.toml
[package]
name = "app"
[dependencies]
acme-base = "1"
//- /app/src/main.rs
use acme_base::Cents;
fn main() { acme_base::price().round(); }
fn pay(amount: u32) { amount.cents() }
//- /stranger/Cargo.toml
[package]
name = "stranger"
//- /stranger/src/lib.rs
fn pay(amount: u32) { amount.cents() }
//- /app/web.ts
import { render } from '@acme/base'
render()
//- /app/main.py
from acme_base import connect
connect()
//- /app/go.mod
module example.com/app
//- /app/main.go
package main
import "example.com/base/queue"
func main() { queue.Push() }
//- /app/Main.java
import com.acme.Log;
class Main { void run() { Log.write(); } }
//- /stranger/job.py
from sqlite3 import connect
connect()
"#;

fn calls(project: &Project, source: &[&str]) -> String {
    let line = |line: &str| {
        let call: Value = serde_json::from_str(line).unwrap();
        let text = |name: &str| call[name].as_str().unwrap_or("-");
        format!(
            "{}/{} {} -> {} {}\n",
            text("repo"),
            text("path"),
            text("name"),
            text("target_repo"),
            text("target_path")
        )
    };
    project.stdout(&[&["export", "calls"], source].concat()).lines().map(line).collect()
}

#[test]
fn calls_cross_repositories_by_package_name() {
    let project = Project::new(WORKSPACE);
    project.stdout(&["index", "--workspace", "snapdex.toml"]);
    expect![[r#"
        app/Main.java write -> acme/base java/com/acme/Log.java
        app/main.go Push -> acme/base queue/queue.go
        app/main.py connect -> acme/base acme_base/__init__.py
        app/src/main.rs price -> acme/base src/lib.rs
        app/src/main.rs round -> acme/base src/lib.rs
        app/src/main.rs cents -> acme/base src/lib.rs
        app/web.ts render -> acme/base js/src/index.ts
        stranger/job.py connect -> - -
        stranger/src/lib.rs cents -> - -
    "#]]
    .assert_eq(&calls(&project, &[]));
    let callers = project.json(&["graph", "callers", "Money.round"]);
    assert_eq!((&callers["freshness"], &callers["results"][0]["repo"]), (&"fresh".into(), &"app".into()));
    assert_eq!(project.json(&["search", "left out", "--mode", "text"])["results"], Value::Array(Vec::new()));
}

#[test]
fn linked_shards_are_the_same_as_one_run_whether_they_count_from_0_or_1() {
    let project = Project::new(WORKSPACE);
    project.stdout(&["index", "--workspace", "snapdex.toml", "--out", "../whole"]);
    for (shard, out) in [("0/2", "../a"), ("1/2", "../b"), ("2/2", "../c"), ("3/4", "../empty")] {
        project.stdout(&["index", "--workspace", "snapdex.toml", "--shard", shard, "--out", out]);
    }
    let unlinked = project.json(&["index", "--workspace", "snapdex.toml", "--shard", "0/1", "--out", "../unlinked"]);
    assert_ne!(unlinked["id"], project.json(&["verify", "../whole"])["id"]);
    fs::remove_dir_all(project.root().join("libraries")).unwrap();
    for shards in [["../a", "../b"], ["../b", "../c"]] {
        project.stdout(&[&["link", "--out", "../linked", "../empty"][..], &shards].concat());
        assert_eq!(contents(&project.beside("linked")), contents(&project.beside("whole")));
    }
    project.stdout(&["verify", "../linked"]);
    assert!(project.error(&["link", "../a", "../c"]).contains("two repositories are named `app`"));
    assert!(project.error(&["index", "--workspace", "snapdex.toml"]).contains("which is not a folder"));
    assert!(project.error(&["index", "--workspace", "snapdex.toml", "--shard", "3/2"]).contains("at most N"));
}

#[test]
fn the_arguments_of_a_lone_repository_are_refused() {
    let project = Project::new(WORKSPACE);
    for flag in [["--workspace", "snapdex.toml"], ["--shard", "0/2"]] {
        for lone in [&["--name", "all"][..], &["app"], &["--scip", "index.scip"]] {
            let error = project.error(&[&["index"][..], &flag, lone].concat());
            assert!(error.contains("cannot be used with") && error.contains(flag[0]), "{error}");
        }
    }
}

#[test]
fn edits_in_a_member_keep_its_links_and_a_later_run_agrees_with_a_full_one() {
    let project = Project::new(WORKSPACE);
    project.stdout(&["index", "--workspace", "snapdex.toml"]);
    let before = calls(&project, &[]);
    project.write("app/main.py", "from acme_base import connect\n\n\nconnect()\n");
    project.edit("libraries/base/src/lib.rs", "pub fn round(&self) {}", "");
    let without_round = before.replace("round -> acme/base src/lib.rs", "round -> - -");
    assert_eq!(calls(&project, &[]), without_round);
    assert_eq!(project.json(&["graph", "callers", "connect"])["results"][0]["line"], 4);

    let report = project.json(&["index", "--workspace", "snapdex.toml"]);
    assert_eq!(report["parsed"], 2);
    assert_eq!(report["id"], project.json(&["index", "--workspace", "snapdex.toml", "--out", "../full"])["id"]);
    assert_eq!(calls(&project, &[]), without_round);
    assert_eq!(calls(&project, &["--snapshot", "../full"]), without_round);
}

#[test]
fn an_edit_that_starts_to_use_another_repository_is_a_candidate_at_once() {
    let project = Project::new("//- /lib/money/__init__.py\ndef rounded(a): pass\n//- /app/main.py\n");
    project.write("lib/pyproject.toml", "[project]\nname = 'money'\n");
    project.write("app/pyproject.toml", "[project]\nname = 'app'\ndependencies = ['money']\n");
    project.write("snapdex.toml", "repositories = [{ path = 'lib' }, { path = 'app' }]\n");
    project.stdout(&["index", "--workspace", "snapdex.toml"]);
    let verdict = || project.json(&["preflight", "delete", "rounded"])["verdict"].clone();
    assert_eq!(verdict(), "ready");
    project.write("app/main.py", "from money import rounded\ndef pay(): rounded(1)\n");
    assert_ne!(verdict(), "ready");
    assert!(project.stdout(&["graph", "callers", "rounded"]).contains("app/main.py"));
}

#[test]
fn scip_symbols_link_repositories_across_package_versions() {
    let project = Project::new("//- /a/a.py\ndef total(): ...\n//- /b/b.py\nthing.total()\n");
    project.write("all.json", r#"{"repositories": [{"path": "a"}, {"path": "b"}]}"#);
    for (name, version, range, symbol_roles) in [("a", 2, [0, 4, 9], 1), ("b", 1, [0, 6, 11], 0)] {
        let symbol = format!("tool pip a {version} a/total().");
        let occurrences =
            vec![scip::types::Occurrence { range: range.into(), symbol, symbol_roles, ..Default::default() }];
        let documents =
            vec![scip::types::Document { relative_path: format!("{name}.py"), occurrences, ..Default::default() }];
        let index = scip::types::Index { documents, ..Default::default() };
        project.write(format!("{name}/index.scip"), index.write_to_bytes().unwrap());
    }
    project.stdout(&["index", "--workspace", "all.json"]);
    let answer = project.json(&["graph", "callers", "total"]);
    assert_eq!((&answer["freshness"], &answer["results"][0]["confidence"]), (&"fresh".into(), &"compiler".into()));
}

#[test]
fn a_library_of_one_module_has_callers_in_other_repositories() {
    for library in ["lib/money.py", "lib/src/money.py"] {
        let project = Project::new("//- /app/main.py\nfrom money import rounded\ndef pay(): rounded(1)\n");
        project.write(library, "def rounded(a): pass\n");
        project.write("snapdex.toml", "repositories = [{ path = 'lib' }, { path = 'app' }]\n");
        project.stdout(&["index", "--workspace", "snapdex.toml"]);
        assert_eq!(calls(&project, &[]), format!("app/main.py rounded -> lib {}\n", &library["lib/".len()..]));
    }
}
