//! The `git` tool's answers, and its bad input.

use std::fs;

use expect_test::expect;

use crate::support::{Project, contents};

const CART: &str = "def total(prices):\n    return sum(prices)\n\n\ndef count(prices):\n    return len(prices)\n";

fn token() -> String {
    format!("ghp_{}", "aB3dE5gH7jK9mN1pQ2rS4tU6vW8xY0zC1fL5")
}

/// Without the space that starts a hunk's empty line, which formatting would take from the expected text.
fn transcript(project: &Project, command_lines: &[&str]) -> String {
    project.transcript(command_lines).replace(" \n", "\n")
}

/// Four commits, with a rename, an alias in `.mailmap` and owners.
fn shop() -> Project {
    let project =
        Project::new("//- /CODEOWNERS\n* @acme/all\n/shop/ @acme/cart\n//- /.mailmap\nBob <rob@example.com>\n");
    project.write("cart.py", CART);
    project.write("test_cart.py", "def test_total(): pass\n");
    project.commit("Ann", "Add the cart");
    project.write("cart.py", CART.replace("sum(prices)", "round(sum(prices))"));
    project.write("test_cart.py", "def test_rounding(): pass\n");
    project
        .commit("Bob", &format!("Round the total\n\nCents drifted with {}.\nReported-by: <cy@example.com>", token()));
    fs::create_dir(project.root().join("shop")).unwrap();
    project.git(&["mv", "cart.py", "shop/cart.py"]);
    project.commit("Ann", "Move the cart");
    project.write("shop/cart.py", CART.replace("sum(prices)", "round(sum(prices))").replace("len(", "len(set("));
    project.commit("Rob", "Count \u{1b}[31mdistinct prices");
    project.stdout(&["index", "--model", "none"]);
    project
}

#[test]
fn history_answers_without_the_git_folder() {
    let project = shop();
    let rounding = format!("git log {}", project.git(&["rev-parse", "--short=8", "HEAD~2"]).trim());
    fs::remove_dir_all(project.root().join(".git")).unwrap();
    project.write("shop/cart.py", fs::read_to_string(project.root().join("shop/cart.py")).unwrap() + "TAX = 2\n");
    let answers = transcript(
        &project,
        &[
            "git log --limit 2",
            "git log shop/cart.py",
            "git log total",
            "git log shop",
            &rounding,
            "git search CENTS",
            "git blame shop/cart.py",
            "git blame total",
            "git cochange shop/cart.py",
            "git owners shop/cart.py",
            "git status",
        ],
    );
    expect![[r#"
        $ git log --limit 2
        4 commits
        912ad8c6 2024-03-01 Bob: Count \u001b[31mdistinct prices
        4adcf94e 2024-03-01 Ann: Move the cart
        2 more: --cursor …

        $ git log shop/cart.py
        shop/cart.py  4 commits, +8 -2
        912ad8c6 2024-03-01 Bob: Count \u001b[31mdistinct prices
        4adcf94e 2024-03-01 Ann: Move the cart  [moved from cart.py]
        a479fdeb 2024-03-01 Bob: Round the total
        1c7f1343 2024-03-01 Ann: Add the cart

        $ git log total
        total  shop/cart.py:1-2  2 commits
        a479fdeb 2024-03-01 Bob: Round the total
        1c7f1343 2024-03-01 Ann: Add the cart

        $ git log shop
        shop/  2 commits, +1 -1
        912ad8c6 2024-03-01 Bob: Count \u001b[31mdistinct prices
        4adcf94e 2024-03-01 Ann: Move the cart

        $ git log a479fdeb
        commit a479fdeb
        a479fdeb 2024-03-01 Bob: Round the total
            Cents drifted with ghp_REDACTEDXXXXXXXXXXXXXXXXXXXXXXXXXXXX.
            Reported-by: <[address]>
        cart.py  modified
        test_cart.py  modified

        $ git search CENTS
        1 commit with `CENTS`
        a479fdeb 2024-03-01 Bob: Round the total
            Cents drifted with ghp_REDACTEDXXXXXXXXXXXXXXXXXXXXXXXXXXXX.

        $ git blame shop/cart.py
        shop/cart.py
        1c7f1343 2024-03-01 Ann: Add the cart
        1	def total(prices):
        a479fdeb 2024-03-01 Bob: Round the total
        2	    return round(sum(prices))
        1c7f1343
        3	
        4	
        5	def count(prices):
        912ad8c6 2024-03-01 Bob: Count \u001b[31mdistinct prices
        6	    return len(set(prices)
        [not committed as of 912ad8c6]
        7	TAX = 2

        $ git blame total
        total  shop/cart.py:1-2
        1c7f1343 2024-03-01 Ann: Add the cart
        1	def total(prices):
        a479fdeb 2024-03-01 Bob: Round the total
        2	    return round(sum(prices))

        $ git cochange shop/cart.py
        shop/cart.py  changed with 3 files in 4 commits
        2 of 4  test_cart.py
        1 of 4  .mailmap
        1 of 4  CODEOWNERS

        $ git owners shop/cart.py
        shop/cart.py  owners, and the authors of 4 commits
        @acme/cart  /shop/ in CODEOWNERS:2, for 1 file
        Ann  2 commits, last on 2024-03-01
        Bob  2 commits, last on 2024-03-01

        $ git status
        error: the worktree is not in a git repository. Ask in a git checkout.
        exit 2
    "#]]
    .assert_eq(&answers);
}

#[test]
fn the_checkout_gives_status_diff_and_branch() {
    let project = shop();
    project.git(&["checkout", "-b", "tax"]);
    project.write("tax.py", "RATE = 2\n");
    project.commit("Ann", "Add tax");
    project.write("tax.py", "RATE = 3\r\n");
    project.git(&["add", "tax.py"]);
    project.write("test_cart.py", "def test_rounding(): pass\r\n");
    project.write("déjà vu.py", format!("TOKEN = '{}'\n", token()));
    project.write(".env", "PASSWORD=hunter2\n");
    project.write("logo.png", b"\x89PNG\0\0\0\0");
    let answers = transcript(
        &project,
        &[
            "git status",
            "git diff",
            "git diff --staged",
            "git diff tax.py --base main",
            "git diff main~2..main",
            "git diff --range main~2 --limit 5",
            "git branch",
            "git blame tax.py",
        ],
    );
    expect![[r#"
        $ git status
        tax at 88a34c03: 5 files changed
        tax.py  modified, staged
        test_cart.py  modified
        .env  untracked
        déjà vu.py  untracked
        logo.png  untracked

        $ git diff
        88a34c03 to worktree, +2 -1
        tax.py  modified, +1 -1
        @@ -1 +1 @@
        -RATE = 2
        +RATE = 3
        test_cart.py  modified
        [only line ends, the encoding or masked secrets differ]
        .env  added
        [a file of secrets is not shown]
        déjà vu.py  added, +1 -0
        @@ -0,0 +1 @@
        +TOKEN = 'REDACTEDXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX'
        logo.png  added
        [binary]

        $ git diff --staged
        88a34c03 to staged, +1 -1
        tax.py  modified, +1 -1
        @@ -1 +1 @@
        -RATE = 2
        +RATE = 3

        $ git diff tax.py --base main
        912ad8c6 to worktree in tax.py, +1 -0
        tax.py  added, +1 -0
        @@ -0,0 +1 @@
        +RATE = 3

        $ git diff main~2..main
        a479fdeb to 912ad8c6, +1 -1
        shop/cart.py  renamed from cart.py, +1 -1
        @@ -3,4 +3,4 @@
 
 
         def count(prices):
        -    return len(prices)
        +    return len(set(prices)

        $ git diff --range main~2 --limit 5
        1c7f1343 to a479fdeb, +2 -2
        cart.py  modified, +1 -1
        @@ -1,5 +1,5 @@
         def total(prices):
        -    return sum(prices)
        +    return round(sum(prices))
 
        5 more: --cursor …

        $ git branch
        tax at 88a34c03: 1 ahead of main and 0 behind, merge base 912ad8c6
        88a34c03 2024-03-01 Ann: Add tax

        $ git blame tax.py
        tax.py
        [not committed as of 912ad8c6]
        1	RATE = 3
        note: The history ends at 912ad8c6, and HEAD is 88a34c03. Run `snapdex index`.
    "#]]
    .assert_eq(&answers);
}

#[test]
fn a_merge_in_progress_is_named_with_its_conflicts() {
    let project = shop();
    project.git(&["checkout", "-b", "other", "HEAD~1"]);
    project.write("shop/cart.py", CART.replace("len(prices)", "0"));
    project.commit("Ann", "Count nothing");
    assert_eq!(project.try_git(&["merge", "main"]).code, 1);
    expect![[r#"
        $ git status
        other at 0f8ead05, merge in progress: 1 file changed
        shop/cart.py  conflicted

        $ git diff
        0f8ead05 to worktree, +4 -0
        shop/cart.py  modified, +4 -0
        @@ -3,4 +3,8 @@
 
 
         def count(prices):
        +<<<<<<< HEAD
             return 0
        +=======
        +    return len(set(prices)
        +>>>>>>> main
        note: A merge is in progress; `status` lists its conflicts.

        $ git diff --staged
        0f8ead05 to staged
        shop/cart.py  conflicted
        [not resolved]
        note: A merge is in progress; `status` lists its conflicts.
    "#]]
    .assert_eq(&transcript(&project, &["git status", "git diff", "git diff --staged"]));
}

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

#[test]
fn a_repository_with_no_commit_has_a_status_and_a_diff() {
    let project = Project::indexed("//- /a.py\nA = 1\n");
    project.git(&["init", "-b", "main"]);
    project.git(&["add", "a.py"]);
    expect![[r#"
        $ git status
        main with no commit: 1 file changed
        a.py  added, staged

        $ git diff
        nothing to worktree, +1 -0
        a.py  added, +1 -0
        @@ -0,0 +1 @@
        +A = 1

        $ git branch
        main with no commit
        note: There is nothing to compare. Make a commit, or give a branch as target.
    "#]]
    .assert_eq(&transcript(&project, &["git status", "git diff", "git branch"]));
}

#[cfg(unix)]
#[test]
fn no_configured_command_runs_and_the_git_folder_stays_as_it_is() {
    let project = shop();
    for key in ["core.fsmonitor", "core.pager", "diff.external", "diff.mark.textconv", "filter.mark.clean"] {
        project.git(&["config", key, "touch ran"]);
    }
    project.write(".gitattributes", "*.py filter=mark diff=mark\n");
    project.write("shop/cart.py", CART);
    let before = contents(&project.root().join(".git"));
    project.stdout(&["index", "--full"]);
    for question in [&["status"][..], &["diff"], &["diff", "--range", "HEAD"], &["branch"], &["blame", "total"]] {
        project.stdout(&[&["git"], question].concat());
    }
    assert!(!project.root().join("ran").exists() && contents(&project.root().join(".git")) == before);
    project.try_git(&["status"]);
    assert!(project.root().join("ran").exists(), "plain git does run them");
}
