//! The modes that ask the checkout: status, diff and branch.

use expect_test::expect;

use super::{CART, shop, token, transcript};
use crate::support::Project;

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
        [not committed as of 88a34c03]
        1	RATE = 3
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
    let before = crate::support::contents(&project.root().join(".git"));
    project.stdout(&["index", "--full"]);
    for question in [&["status"][..], &["diff"], &["diff", "--range", "HEAD"], &["branch"], &["blame", "total"]] {
        project.stdout(&[&["git"], question].concat());
    }
    assert!(!project.root().join("ran").exists() && crate::support::contents(&project.root().join(".git")) == before);
    project.try_git(&["status"]);
    assert!(project.root().join("ran").exists(), "plain git does run them");
}
