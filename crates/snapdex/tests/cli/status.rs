//! `snapdex status`.

use expect_test::expect;
use serde_json::json;

use crate::support::Project;

fn project_with_gaps() -> Project {
    let project = Project::new(
        "//- /snapdex.toml
[limits]
file_size = 2000
line_length = 100
//- /cart.py
def total(items):
    return sum(items)
//- /broken.py
def fine():
    return 1

def unfinished(:
//- /.env
MODE=test
",
    );
    project.write("wide.py", format!("WORDS = '{}'\n", "word ".repeat(50)));
    project.write("huge.log", "line\n".repeat(1000));
    project.write("client.py", format!("TOKEN = 'ghp_{}'\n", "a1B2c3".repeat(6)));
    for number in 1..=5 {
        project.write(format!("images/{number}.png"), b"\x89PNG\0\0");
    }
    project
}

#[test]
fn it_says_what_is_missing_and_why() {
    let project = project_with_gaps();
    project.stdout(&["index", "--model", "none"]);
    let text = project.stdout(&["status"]);
    expect![[r#"
        model: none, so search ranks by words alone
        5 skipped: not text
          images/1.png
          images/2.png
          images/3.png
          and 2 more (--all)
        1 skipped: a key or an environment file
          .env
        1 skipped: over limits.file_size
          huge.log
        1 incomplete: text only, over limits.line_length
          wide.py
        1 incomplete: parsed around syntax errors
          broken.py
        1 with secrets masked
          client.py
    "#]]
    .assert_eq(&text[text.find("model:").unwrap()..]);
    assert!(project.stdout(&["status", "--all"]).contains("images/5.png"));
}

#[test]
fn its_json_agrees_with_the_run_that_made_the_snapshot() {
    let project = project_with_gaps();
    let indexed = project.json(&["index", "--model", "none", "--out", "../out"]);
    let status = project.json(&["status", "--snapshot", "../out"]);
    assert_eq!((&status["snapshot"], &status["freshness"]), (&indexed["id"], &json!("snapshot")));
    let repository = &status["repositories"][0];
    assert_eq!(repository["counts"]["files"], indexed["files"]);
    assert_eq!(repository["counts"]["symbols"], indexed["symbols"]);
    assert_eq!(repository["counts"]["skipped"], indexed["skipped"].as_array().unwrap().len());
    assert_eq!(repository["skipped"][0], json!({"path": ".env", "reason": "secret"}));
    assert_eq!(repository["masked"], json!(["client.py"]));
    assert_eq!(
        repository["incomplete"],
        json!([{"path": "broken.py", "reason": "partial"}, {"path": "wide.py", "reason": "line_too_long"}])
    );
}

#[test]
fn a_name_that_reorders_text_is_escaped_and_json_keeps_its_meaning() {
    let (project, name) = (Project::new(""), "photo\u{202e}gnp.exe");
    project.write(name, b"\0\0");
    project.stdout(&["index", "--model", "none"]);
    assert!(!project.stdout(&["status"]).contains(name));
    assert_eq!(project.json(&["status"])["repositories"][0]["skipped"][0]["path"], name);
}

#[test]
fn with_no_snapshot_it_names_the_remedy() {
    assert!(Project::new("").error(&["status"]).contains("snapdex index"));
}

#[test]
fn the_log_has_levels_and_leaves_standard_output_alone() {
    let project = Project::committed("//- /a.py\ndef f(): pass\n");
    project.stdout(&["index", "--model", "none"]);
    let logged = |level| crate::support::Run::of(project.command(&["git", "status"]).env("SNAPDEX_LOG", level));
    let (quiet, full) = (logged("warn"), logged("debug"));
    assert_eq!((&*quiet.stderr, &quiet.stdout), ("", &full.stdout));
    assert!(full.stderr.contains("DEBUG snapdex_git::runner: running `git status`"), "{full:?}");
    assert!(logged("loud").stderr.contains("SNAPDEX_LOG names no level"));
}
