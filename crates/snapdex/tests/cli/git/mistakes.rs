//! Bad input.

use expect_test::expect;

use super::{shop, transcript};

#[test]
fn bad_input_gets_a_clear_error() {
    let project = shop();
    let answers = transcript(
        &project,
        &[
            "git diff --base=--output=written",
            "git diff --range=main..-p",
            "git branch -- --all",
            "git diff nowhere",
            "git diff nowhere --staged",
            "git diff ../outside",
            "git status /etc",
            "git log ../../outside",
            "git log 0123abcd",
            "git log --base main",
            "git blame",
            "git blame shop",
            "git blame shop/cart.py:40-50",
        ],
    );
    expect![[r#"
        $ git diff --base=--output=written
        error: "--output=written" is not a revision. Name a branch, tag or commit, which can't start with `-`.
        exit 2

        $ git diff --range=main..-p
        error: "-p" is not a revision. Name a branch, tag or commit, which can't start with `-`.
        exit 2

        $ git branch -- --all
        error: "--all" is not a revision. Name a branch, tag or commit, which can't start with `-`.
        exit 2

        $ git diff nowhere
        error: the checkout has no commit `nowhere`. Check the name, or fetch it first.
        exit 2

        $ git diff nowhere --staged
        error: argument `target`: `nowhere` is no path in the worktree or the diff.
        exit 2

        $ git diff ../outside
        error: "../outside" is outside the repository. Give a path relative to its top folder.
        exit 2

        $ git status /etc
        error: "/etc" is outside the repository. Give a path relative to its top folder.
        exit 2

        $ git log ../../outside
        error: "../../outside" is outside the repository. Give a path relative to its top folder.
        exit 2

        $ git log 0123abcd
        error: the snapshot's history, which follows first parents, has no commit 0123abcd. In a checkout, ask for `diff` with it as range.
        exit 2

        $ git log --base main
        error: argument `mode`: only diff takes base, range and staged. Give the rest as target.
        exit 2

        $ git blame
        error: argument `target`: give a symbol, a file or path:10-40.
        exit 2

        $ git blame shop
        error: `shop` is a folder. Name a file, or ask `overview` for a map of it.
        exit 2

        $ git blame shop/cart.py:40-50
        error: argument `target`: shop/cart.py has 6 lines, numbered from 1.
        exit 2
    "#]].assert_eq(&answers);
    project.stdout(&["index", "--history", "0", "--out", "../bare"]);
    assert!(project.error(&["git", "log", "--snapshot", "../bare"]).contains("has no history of repo"));
    assert!(project.error(&["git", "diff", "--snapshot", "../bare"]).contains("--worktree"));
    assert!(project.stdout(&["git", "owners", "total", "--snapshot", "../bare"]).contains("@acme/cart"));
}
