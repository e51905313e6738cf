//! Checkouts that lack files or blobs, and reviews that cannot be made.

use std::fs;

use serde_json::Value;

use super::committed_and_indexed;
use crate::support::Project;

const CALLED_FROM_APP: &str = "//- /lib/cart.py\ndef total(a):\n    return a\n\
    //- /app/pay.py\nfrom lib.cart import total\ndef pay():\n    return total(1)\n//- /app/other.py\nx = 1\n";

/// The answer of a review that must fail the most lenient gate, though it found no high risk.
#[track_caller]
fn refused(project: &Project, arguments: &[&str]) -> String {
    let run = project.run(&[&["review", "--fail-on", "high"], arguments].concat());
    assert!(run.code == 1 && !run.stdout.contains("risk high") && run.stdout.contains("not whole"), "{run:#?}");
    run.stdout
}

fn skipped(project: &Project) -> String {
    let status = project.json(&["status"]);
    let gap = |gap: &Value| format!("{} {}", gap["path"].as_str().unwrap(), gap["reason"].as_str().unwrap());
    Vec::from_iter(status["repositories"][0]["skipped"].as_array().unwrap().iter().map(gap)).join(", ")
}

#[test]
fn files_outside_a_sparse_checkout_count_until_they_change() {
    for index_form in ["--no-sparse-index", "--sparse-index"] {
        let project = committed_and_indexed(CALLED_FROM_APP);
        let caller = || project.json(&["graph", "callers", "total"])["results"][0]["path"].clone();
        project.write("app/other.py", "x = 2\n");
        project.write("app/new.py", "y = 1\n");
        project.commit("Ada", "More");
        project.git(&["sparse-checkout", "set", index_form, "lib"]);
        for _ in ["overlay", "delta"] {
            assert_eq!(skipped(&project), "app/new.py sparse_checkout, app/other.py sparse_checkout");
            assert_eq!(caller(), "app/pay.py");
            assert!(project.stdout(&["review"]).starts_with("no changes"));
            project.stdout(&["index", "--model", "none"]);
        }
        assert_eq!(project.json(&["status"])["freshness"], "fresh");
        assert!(project.stdout(&["git", "diff", "--base", "HEAD~"]).contains("-x = 1\n+x = 2"));
        project.git(&["sparse-checkout", "disable"]);
        assert_eq!(skipped(&project), "");
    }
}

#[test]
fn a_change_whose_users_may_be_outside_a_sparse_checkout_fails_the_gate() {
    let project = Project::committed(CALLED_FROM_APP);
    project.git(&["sparse-checkout", "set", "lib"]);
    project.stdout(&["index", "--model", "none"]);
    project.edit("lib/cart.py", "return a", "return +a");
    project.stdout(&["review", "--fail-on", "high"]);
    project.edit("lib/cart.py", "total(a)", "total(a, b)");
    assert!(refused(&project, &[]).contains("2 files outside the sparse checkout"));
}

#[test]
fn a_blob_that_a_partial_clone_lacks_is_no_empty_file() {
    let project = Project::committed(CALLED_FROM_APP);
    project.edit("lib/cart.py", "total(a)", "total(a, b)");
    fs::remove_file(project.root().join("app/other.py")).unwrap();
    project.write("app/another.py", "x = 11\n");
    project.commit("Ada", "Break");
    project.git(&["config", "uploadpack.allowFilter", "true"]);
    let origin = format!("file://{}", project.root().display());
    project.git(&["clone", "--filter=blob:none", &origin, "../partial"]);
    project.stdout(&["index", "../partial", "--model", "none"]);
    let answer = refused(&project, &["--base", "HEAD~", "--worktree", "../partial"]);
    assert!(answer.contains("lib/cart.py:1  [unknown]  this partial clone lacks"), "{answer}");
    let diff = project.stdout(&["git", "diff", "lib", "--range", "HEAD", "--worktree", "../partial"]);
    assert!(diff.contains("[this partial clone lacks") && !diff.contains("+def"), "{diff}");
}

#[test]
fn a_diff_that_does_not_fit_and_a_stale_index_fail_the_gate() {
    let project = committed_and_indexed(CALLED_FROM_APP);
    for (path, cause) in [("lib/cart.py", "fits neither side"), ("lib/gone.py", "not in the index")] {
        project.write("../change.diff", format!("--- a/{path}\n+++ b/{path}\n@@ -1 +1 @@\n-a\n+b\n"));
        assert!(refused(&project, &["--diff", "../change.diff"]).contains(cause));
    }
    project.write("config.ini", "mode = fast\n");
    project.write("logo.png", [0, 1, 2]);
    project.stdout(&["review", "--fail-on", "high"]);
    (0..=500).for_each(|number| project.write(format!("docs/{number}.md"), "Words.\n"));
    assert!(refused(&project, &[]).contains("the index is not current"));
}

#[test]
fn a_submodule_at_another_commit_is_a_change_that_was_not_reviewed() {
    let project = Project::new(CALLED_FROM_APP);
    let commit_lib = || project.git(&["-C", "lib", "commit", "--all", "-m", "Change"]);
    project.git(&["init", "lib"]);
    project.git(&["-C", "lib", "add", "."]);
    commit_lib();
    project.commit("Ada", "Start");
    project.stdout(&["index", "--model", "none"]);
    assert!(project.stdout(&["review", "--fail-on", "low"]).starts_with("no changes"));
    project.edit("lib/cart.py", "total(a)", "total(a, b)");
    commit_lib();
    assert!(refused(&project, &[]).contains("lib (a submodule"));
}
