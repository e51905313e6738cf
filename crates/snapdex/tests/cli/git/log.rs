//! The modes that answer from the snapshot's history.

use std::fs;

use expect_test::expect;

use super::{shop, transcript};

#[test]
fn history_answers_without_the_git_folder() {
    let project = shop();
    let rounding = format!("git log {}", project.git(&["rev-parse", "--short=8", "HEAD~2"]).trim());
    fs::remove_dir_all(project.root().join(".git")).unwrap();
    project.write("shop/cart.py", project.read("shop/cart.py") + "TAX = 2\n");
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
fn a_name_with_few_definitions_is_answered_for_each_over_any_pages() {
    let project = crate::support::Project::committed("//- /a.py\ndef send():\n    pass\n//- /b.py\ndef send(): ...\n");
    project.edit("b.py", "...", "pass");
    project.commit("Bob", "Say pass");
    project.stdout(&["index", "--model", "none"]);
    let (mut seen, mut page) = (Vec::new(), project.json(&["git", "log", "send", "--limit", "2"]));
    loop {
        let said = |row: &serde_json::Value| row["definition"].as_str().or(row["subject"].as_str()).unwrap().to_owned();
        seen.extend(page["results"].as_array().unwrap().iter().map(said));
        let Some(cursor) = page["cursor"].as_str() else { break };
        page = project.json(&["git", "log", "send", "--limit", "2", "--cursor", cursor]);
    }
    assert_eq!(seen, ["send  a.py:1-2  1 commit", "Start", "send  b.py:1-1  2 commits", "Say pass", "Start"]);
}
