//! SCIP indexes, the indexers that make them, and language servers.

use std::fs;

use protobuf::Message;
use scip::types::{Document, Index, Occurrence};
use serde_json::json;

use crate::support::Project;

/// The syntax can't tell which `total` is called.
const DYNAMIC: &str = "\
//- /service/cart.py
class Cart:
    def total(self): ...
class Order:
    def total(self): ...
//- /service/app.py
import cart
def run(thing):
    thing.total()
    cart.Cart()
";

/// An index made in `service/`, in which the call leads to the `total` on `line`.
fn index_bytes(line: i32) -> Vec<u8> {
    let document = |path: &str, range: [i32; 3], symbol_roles| {
        let symbol = "tool pip shop 1 cart/total().".to_owned();
        let occurrences = vec![Occurrence { range: range.into(), symbol, symbol_roles, ..Default::default() }];
        Document { relative_path: path.into(), occurrences, ..Default::default() }
    };
    let documents = vec![
        document("cart.py", [line - 1, 8, 13], 1),
        document("app.py", [2, 10, 15], 0),
        document("gone.py", [0, 0, 5], 0),
    ];
    Index { documents, ..Default::default() }.write_to_bytes().unwrap()
}

/// The confidence and the target's line of the call of `total`.
fn call(project: &Project) -> String {
    let call = project.export("calls").into_iter().find(|call| call["name"] == "total").unwrap();
    format!("{} {}", call["confidence"].as_str().unwrap(), call["target_line"])
}

#[test]
fn a_found_index_upgrades_edges_in_full_and_incremental_builds() {
    let project = Project::new(DYNAMIC);
    project.stdout(&["index"]);
    assert_eq!(call(&project), "candidate null");
    for line in [2, 4] {
        project.write("service/index.scip", index_bytes(line));
        let report = project.json(&["index"]);
        let shard = &report["repositories"][0];
        assert_eq!((&shard["mode"], &report["parsed"]), (&json!("delta"), &json!(0)));
        assert_eq!(shard["scip"], json!({"matched": 2, "stale": 0, "unmatched": 1}));
        assert_eq!(call(&project), format!("compiler {line}"));
        assert_eq!(project.json(&["index"])["repositories"][0]["mode"], "unchanged");
        assert_eq!(project.json(&["index", "--out", "../full"])["id"], report["id"]);
    }
    project.stdout(&["index", "--full"]);
    assert!(project.stdout(&["status"]).contains("SCIP documents: 2 matched, 0 stale, 1 unmatched"));
    for _ in 0..2 {
        project.stdout(&["index", "--no-scip"]);
        assert_eq!(call(&project), "candidate null");
        project.write("notes.txt", "The base still has the compiler's edge.");
    }
}

#[test]
fn an_overlay_keeps_compiler_edges_while_their_target_exists() {
    let project = Project::new(DYNAMIC);
    fs::write(project.beside("made.scip"), index_bytes(4)).unwrap();
    project.stdout(&["index", "--scip", "../made.scip=service"]);
    project
        .write("service/cart.py", "class Order:\n    def total(self): ...\nclass Basket:\n    def total(self): ...\n");
    assert_eq!(call(&project), "compiler 2");
    project.write("service/cart.py", "class Order: ...\n");
    assert_eq!(call(&project), "candidate null");
    assert_eq!(project.json(&["index", "--scip", "../made.scip=service"])["repositories"][0]["scip"]["stale"], 1);
}

#[test]
fn a_bad_index_is_an_error_if_named_and_a_warning_if_found() {
    let project = Project::new(DYNAMIC);
    let whole = index_bytes(2);
    let cases =
        [(&whole[..whole.len() - 4], "truncated"), (b"plain text", "not a SCIP index"), (&whole, "FILE=SUBDIR")];
    for (bytes, cause) in cases {
        project.write("index.scip", bytes);
        assert!(project.error(&["index", "--scip", "index.scip"]).contains(cause), "{cause}");
        let run = project.run(&["index"]);
        assert!(run.code == 0 && run.stderr.contains("warning: cannot use") && run.stderr.contains(cause), "{run:#?}");
    }
    assert!(project.error(&["index", "--scip", "absent.scip"]).contains("Check the path"));
}

#[cfg(unix)]
#[test]
fn indexers_run_only_when_asked_and_may_fail_or_hang() {
    let project = Project::new(DYNAMIC);
    project.write("service/pyproject.toml", "");
    fs::write(project.beside("made.scip"), index_bytes(4)).unwrap();
    let index = |script: &str, arguments: &[&str]| {
        let log = run_scripts(&project, &["scip-python"], script, arguments);
        format!("{} {log}", call(&project))
    };
    let working = r#"for last; do :; done; cp ../../made.scip "$last""#;
    assert_eq!(index(working, &[]), "candidate null ");
    assert_eq!(index(working, &["--run-scip"]), "compiler 4 ");
    let failed = index("echo no such module >&2; exit 3", &["--run-scip"]);
    assert!(failed.starts_with("candidate") && failed.contains("no such module"), "{failed}");
    assert!(index("exec sleep 600", &["--run-scip", "--scip-timeout", "1"]).contains("was stopped after 1 s"));
}

/// The `--lsp` of a server that gives these replies in turn, after the one to `initialize`.
#[cfg(unix)]
fn replying(project: &Project, replies: &[serde_json::Value]) -> &'static str {
    let message = |(mut reply, id): (serde_json::Value, u32)| {
        reply["id"] = json!(id);
        format!("Content-Length: {}\r\n\r\n{reply}", reply.to_string().len())
    };
    let all = [json!({"result": {}})].into_iter().chain(replies.iter().cloned());
    fs::write(project.beside("replies"), String::from_iter(all.zip(1..).map(message))).unwrap();
    "python=sh -c 'cat ../replies; cat > ../requests'"
}

#[cfg(unix)]
fn defined_in(project: &Project, path: &str) -> serde_json::Value {
    let (uri, at) = (format!("file://{}", project.root().join(path).display()), json!({"line": 3, "character": 8}));
    json!({"result": [{"uri": uri, "range": {"start": at, "end": at}}]})
}

#[cfg(unix)]
#[test]
fn a_busy_language_server_is_asked_again_and_one_that_refuses_is_reported() {
    let project = Project::new(&DYNAMIC.replace("/service/app.py", "/service/[id] é^.py"));
    let error = |code: i32| json!({"error": {"code": code, "message": "no views"}});
    let server = replying(&project, &[error(-32801), defined_in(&project, "service/cart.py")]);
    assert_eq!(project.json(&["index", "--lsp", server])["warnings"], json!([]));
    assert_eq!(call(&project), "compiler 4");
    let run = project.run(&["index", "--lsp", replying(&project, &[error(-32603)])]);
    assert!(run.stderr.contains("sh refused 1 of 1 questions, the first with: no views"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn a_definition_in_an_ignored_file_is_external_only_among_dependencies() {
    let project = Project::new(&format!("{DYNAMIC}//- /.gitignore\ndist/\n.venv/\n"));
    for (path, answers) in [("dist/cart.py", 0), (".venv/lib/site-packages/cart.py", 1)] {
        project.write(path, project.read("service/cart.py"));
        let report = project.json(&["index", "--lsp", replying(&project, &[defined_in(&project, path)])]);
        assert_eq!(report["repositories"][0]["lsp_answers"], answers, "{path}");
    }
}

/// Runs `index` with a shell script under each of these names, and no other indexer.
#[cfg(unix)]
fn run_scripts(project: &Project, programs: &[&str], script: &str, arguments: &[&str]) -> String {
    for program in programs.iter().map(|name| project.beside(name)) {
        fs::write(&program, format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(&program, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    }
    let mut command = project.command(&[&["index", "--model", "none"], arguments].concat());
    let run = crate::support::Run::of(command.env("PATH", format!("{}:/usr/bin:/bin", project.beside("").display())));
    assert_eq!(run.code, 0, "{run:?}");
    run.stderr
}

#[cfg(unix)]
#[test]
fn each_indexer_runs_where_and_how_its_manual_says() {
    let project = Project::new("//- /.gitignore\nbuild/\n//- /bundled/Gemfile\ngem 'scip-ruby'\n");
    let markers = "go.work go.mod tools/go.mod tools/testdata/go.mod jvm/settings.gradle jvm/app/build.gradle \
        scala/build.sbt build/debug/compile_commands.json bundled/sorbet/config plain/Gemfile";
    markers.split(' ').for_each(|path| project.write(path, ""));
    let script = r#"echo "${0##*/} in ${PWD##*/repo}/: $*" | sed 's| [^ ]*\.scip| OUT|' >> "${0%/*}/runs""#;
    run_scripts(&project, &["scip-go", "scip-java", "scip-clang", "scip-ruby", "bundle"], script, &["--run-scip"]);
    expect_test::expect![[r#"
        scip-go in /: --output OUT
        scip-go in /tools/: --output OUT
        scip-java in /jvm/: index --output OUT
        scip-clang in /: --compdb-path build/debug/compile_commands.json --index-output-path OUT
        bundle in /bundled/: exec scip-ruby --index-file OUT
        scip-ruby in /plain/: --index-file OUT .
    "#]]
    .assert_eq(&project.read("../runs"));
}

#[cfg(unix)]
#[test]
fn a_time_out_ends_what_the_indexer_started() {
    let project = Project::new("//- /go.mod\n");
    let pipe = project.beside("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    // The pipe ends when the last process that holds it does.
    let (sender, ended) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(fs::read_to_string(pipe).unwrap()));
    let script = "sh -c 'echo begun; sleep 200; echo survived' > ../pipe; exit 1";
    let log = run_scripts(&project, &["scip-go"], script, &["--run-scip", "--scip-timeout", "2"]);
    assert!(log.contains("was stopped after 2 s"), "{log}");
    assert_eq!(ended.recv_timeout(crate::support::PATIENCE).unwrap(), "begun\n");
}

#[cfg(unix)]
#[test]
fn a_language_server_resolves_what_is_left_and_may_fail_or_hang() {
    let project = Project::new(DYNAMIC);
    let server = replying(&project, &[defined_in(&project, "service/cart.py")]);
    let report = project.json(&["index", "--lsp", server]);
    assert_eq!((&report["repositories"][0]["lsp_answers"], &report["parsed"]), (&json!(1), &json!(2)));
    assert_eq!(call(&project), "compiler 4");
    let requests = fs::read_to_string(project.beside("requests")).unwrap();
    assert_eq!(requests.matches(r#""position":{"line":2,"character":10}"#).count(), 1, "{requests}");

    let failing = [
        ("python=sleep 600", "ran out of time"),
        ("python=true", "exited"),
        ("python=./absent", "could not be started"),
    ];
    for (server, cause) in failing {
        let run = project.run(&["index", "--lsp", server, "--lsp-timeout", "2"]);
        assert!(run.code == 0 && run.stderr.contains(cause), "{run:#?}");
        assert_eq!(call(&project), "candidate null");
    }
    assert!(project.error(&["index", "--lsp", "klingon=x"]).contains("is no language"));
}

#[test]
fn an_uncommitted_index_serves_a_commit_and_its_edges_outlast_a_new_base() {
    let project = Project::committed(&format!("{DYNAMIC}//- /notes.txt\nprivate\n"));
    project.write("service/index.scip", index_bytes(4));
    project.stdout(&["index", "--model", "none", "--committed"]);
    assert_eq!(call(&project), "compiler 4");

    project.git(&["rm", "notes.txt"]);
    project.git(&["commit", "--amend", "-m", "Scrubbed"]);
    project.stdout(&["index", "--model", "none"]);
    let run = project.run(&["bundle", "--out", "../bundle"]);
    assert!(run.code == 0 && run.stderr.contains("writing a new base"), "{run:?}");
    assert_eq!(call(&project), "compiler 4");
}
