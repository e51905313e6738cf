//! Where the change comes from: the checkout, revisions or a diff.

use std::fs;

use expect_test::expect;
use serde_json::json;

use super::{committed_and_indexed, gist};
use crate::support::{Run, SHOP};

#[test]
fn a_diff_is_reviewed_from_a_snapshot_of_either_side() {
    let project = committed_and_indexed(SHOP);
    project.stdout(&["index", "--model", "none", "--out", "../before"]);
    project.edit("shop/payment.py", "def rounded(cents):\n    return int(cents)\n", "def tax():\n    return 0\n");
    project.edit("shop/payment.py", "def charge(self, cents):", "def charge(self, cents, key):");
    fs::write(project.beside("change.diff"), project.git(&["diff"])).unwrap();
    project.stdout(&["index", "--model", "none", "--out", "../after"]);
    let review = |snapshot| gist(&project.json(&["review", "--diff", "../change.diff", "--snapshot", snapshot]));
    expect![[r#"
        high
          change shop/payment.py: Gateway.charge signature
          change shop/payment.py: rounded removed
          caller shop/cart.py: Cart.checkout broken
          caller shop/payment.py: CardGateway.charge broken
          caller shop/payment.py: CardGateway.charge broken
          change shop/payment.py: tax added
    "#]]
    .assert_eq(&review("../before"));
    assert_eq!(review("../after"), review("../before"));
    assert_eq!(gist(&project.json(&["review"])), review("../before"));
}

#[test]
fn staged_base_and_range_choose_the_change() {
    let project = committed_and_indexed(SHOP);
    project.git(&["checkout", "-b", "topic"]);
    project.edit("shop/cli.py", "pass", "print()");
    project.commit("Ada", "Print");
    project.edit("shop/cart.py", "return 0", "return 1");
    project.git(&["add", "."]);
    project.write("shop/new.py", "def fresh(): pass\n");
    let changed = |arguments: &[&str]| {
        let answer = project.json(&[&["review"], arguments].concat());
        let rows = answer["results"].as_array().unwrap().iter().filter(|row| row["role"] == "change");
        let mut names = Vec::from_iter(rows.map(|row| row["name"].as_str().unwrap().to_owned()));
        names.sort();
        names.join(" ")
    };
    assert_eq!(changed(&[]), "Invoice.total fresh");
    assert_eq!(changed(&["--staged"]), "Invoice.total");
    assert_eq!(changed(&["--base", "main"]), "Invoice.total fresh on_exit");
    assert_eq!(changed(&["--range", "main..topic"]), "on_exit");
}

#[test]
fn a_hook_sees_the_index_that_git_made_for_the_commit() {
    let project = committed_and_indexed(SHOP);
    let index = project.root().join(".git/index");
    let clean = fs::read(&index).unwrap();
    project.edit("shop/cart.py", "def total(self)", "def total(self, tax)");
    project.git(&["add", "."]);
    fs::rename(&index, index.with_extension("lock")).unwrap();
    fs::write(&index, clean).unwrap();
    let gate = || project.command(&["review", "--staged", "--fail-on", "high"]);
    assert_eq!(Run::of(&mut gate()).code, 0);
    assert_eq!(Run::of(gate().env("GIT_INDEX_FILE", ".git/index.lock")).code, 1);
}

#[test]
fn a_merge_in_progress_shows_its_conflict() {
    let project = committed_and_indexed(SHOP);
    project.git(&["checkout", "-b", "topic"]);
    project.edit("shop/cart.py", "return 0", "return 1");
    project.commit("Ada", "One");
    project.git(&["checkout", "main"]);
    project.edit("shop/cart.py", "return 0", "return 2");
    project.commit("Ada", "Two");
    assert_eq!(project.try_git(&["merge", "topic"]).code, 1);
    expect![[r#"
        $ review
        risk high: 0 symbols changed in 1 file
          high: conflict markers: shop/cart.py
        changed
          shop/cart.py:17  [conflict]
        tests in 1 file, likeliest first
          tests/test_cart.py  [candidate] (through shop/__init__.py; named alike)
        run: python -m pytest tests/test_cart.py
        authors: Ada
        note: A merge is in progress, so uncommitted changes include what it brings in.

        $ review --staged
        risk unknown: 0 symbols changed in 1 file
          unknown: the index can't see what this affects: shop/cart.py
        changed
          shop/cart.py:1  [unknown]  not merged yet
        tests in 1 file, likeliest first
          tests/test_cart.py  [candidate] (through shop/__init__.py; named alike)
        run: python -m pytest tests/test_cart.py
        authors: Ada
        note: A merge is in progress, so uncommitted changes include what it brings in.
    "#]]
    .assert_eq(&project.transcript(&["review", "review --staged"]));
}

#[test]
fn mistakes_are_explained_and_only_the_command_line_reads_a_file() {
    let project = committed_and_indexed(SHOP);
    project.stdout(&["index", "--model", "none", "--out", "../snapshot"]);
    project.write("other.diff", "--- a/shop/cart.py\n+++ b/shop/cart.py\n@@ -1 +1 @@\n-a\n+b\n");
    fs::write(project.beside("empty.diff"), "").unwrap();
    expect![[r#"
        $ review --base=--output=x
        error: "--output=x" is not a revision. Name a branch, tag or commit, which can't start with `-`.
        exit 2

        $ review --range nowhere..HEAD
        error: the checkout has no commit `nowhere`. Check the name, or fetch it first.
        exit 2

        $ review --staged --base main
        error: argument `review`: give at most one of base, range, staged and diff.
        exit 2

        $ review --snapshot ../snapshot
        error: there is no checkout of this repository to compare. Give the change as `diff`, or start snapdex with --worktree DIR.
        exit 2

        $ review --diff shop/cart.py
        error: argument `diff`: line 1: this is not a unified diff, with `--- a/PATH`, `+++ b/PATH` and `@@` lines. Give the text that `git diff --no-color` prints.
        exit 2

        $ review --diff other.diff
        risk unknown: 0 symbols changed in 1 file
          unknown: the index can't see what this affects: shop/cart.py
        changed
          shop/cart.py:1  [unknown]  the diff fits neither side of the indexed file
        tests in 1 file, likeliest first
          tests/test_cart.py  [candidate] (through shop/__init__.py; named alike)
        run: python -m pytest tests/test_cart.py
        authors: Ada

        $ review --diff ../empty.diff
        no changes
    "#]].assert_eq(&project.transcript(&[
        "review --base=--output=x",
        "review --range nowhere..HEAD",
        "review --staged --base main",
        "review --snapshot ../snapshot",
        "review --diff shop/cart.py",
        "review --diff other.diff",
        "review --diff ../empty.diff",
    ]));
    assert!(project.error(&["review", "--diff", "missing.diff"]).contains("could not read missing.diff"));
    let mut client = project.connect(&[]);
    let result = client.call("review", json!({"diff": "other.diff"}));
    assert!(result["isError"] == true && result.to_string().contains("not a unified diff"), "{result}");
}
