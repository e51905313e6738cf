//! The `review` tool.

use std::fs;

use expect_test::expect;
use serde_json::{Value, json};

use crate::support::{Project, Run, SHOP};

fn committed(fixture: &str) -> Project {
    let project = Project::new(fixture);
    project.commit("Ada", "Start");
    project.stdout(&["index", "--model", "none"]);
    project
}

impl Project {
    /// Replaces the first `old` in a file.
    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.root().join(path)).unwrap();
        assert!(text.contains(old), "{path} lacks {old}");
        self.write(path, text.replacen(old, new, 1));
    }
}

/// The risk, and each result's role, place and verdict.
fn gist(answer: &Value) -> String {
    let describe = |row: &Value| {
        let words = [&row["name"], &row["change"], &row["status"]].map(Value::as_str);
        let words = Vec::from_iter(words.into_iter().flatten()).join(" ");
        format!("\n  {} {}: {words}", row["role"].as_str().unwrap(), row["path"].as_str().unwrap())
    };
    let rows = answer["results"].as_array().unwrap().iter().filter(|row| row["role"] != "test");
    rows.map(describe).fold(answer["risk"].as_str().unwrap().to_owned(), |all, row| all + &row) + "\n"
}

#[test]
fn a_changed_body_leads_to_callers_tests_and_owners() {
    let project = committed(&format!("{SHOP}//- /CODEOWNERS\n/shop/ @shop-team\n"));
    expect![[r#"
        $ review --fail-on low
        no changes
    "#]]
    .assert_eq(&project.transcript(&["review --fail-on low"]));
    project.edit("shop/cart.py", "sum(self.prices)", "sum(self.prices) + 1");
    expect![[r#"
        $ review
        risk low: 1 symbol changed in 1 file
          low: few users, all accounted for: Cart.total
        changed
          shop/cart.py:8  Cart.total [body]
        1 use outside tests
          shop/cart.py:12  Cart.checkout  return gateway.charge(self.total())
        tests in 1 file, nearest first
          tests/test_cart.py  test_total and 2 more
        run: python -m pytest tests/test_cart.py
        impact: 2 symbols in 2 files within 3 steps
        owners: @shop-team
        authors: Ada
        next: snapdex graph impact shop/cart.py:8
    "#]]
    .assert_eq(&project.transcript(&["review"]));
}

#[test]
fn callers_are_judged_against_a_new_signature() {
    let project = committed(SHOP);
    project.edit("shop/cart.py", "def total(self):", "def total(self, tax):");
    project.edit("shop/cart.py", "self.total()", "self.total(0)");
    project.edit("shop/payment.py", "def rounded(cents)", "def rounded(cents: int)");
    project.edit("shop/cart.py", "gateway: Gateway)", "gateway: Gateway, retry=False)");
    expect![[r#"
        $ review --fail-on high
        risk high, check failed: 3 symbols changed in 2 files
          high: callers or overrides no longer fit the parameters: Cart.total
          medium: signature changed, and some users did not: rounded
          medium: unresolved uses may mean it: Cart.checkout
          medium: public, so code outside the index may rely on the old form: Cart.total, rounded
        changed
          shop/cart.py:8  Cart.total [signature]  def total(self, tax)
          shop/cart.py:11  Cart.checkout [signature]  def checkout(self, gateway: Gateway, retry=False)
          shop/payment.py:24  rounded [signature]  def rounded(cents: int)
        2 uses to check
          tests/test_cart.py:15  test_total [broken]  assert Cart([]).total() == 0
          shop/payment.py:12  CardGateway.charge [not updated]  return rounded(cents)
        2 uses outside tests
          shop/cli.py:6  main  Cart([1]).checkout(CardGateway())
          shop/cart.py:12  Cart.checkout [updated]  return gateway.charge(self.total(0))
        2 candidates, by name only
          shop/cli.py:11  retry  job.cart.checkout(None)
          shop/cli.py:10  retry  job.thing.checkout(None)
        tests in 1 file, nearest first
          tests/test_cart.py  test_total and 3 more
        run: python -m pytest tests/test_cart.py
        impact: 2 symbols in 2 files within 3 steps
        authors: Ada
        next: snapdex graph impact shop/payment.py:24
        exit 1
    "#]]
    .assert_eq(&project.transcript(&["review --fail-on high"]));
}

#[test]
fn a_diff_is_reviewed_from_a_snapshot_of_either_side() {
    let project = committed(SHOP);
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
fn removals_are_traced_in_each_language() {
    let project = committed(
        "//- /go.mod\nmodule m\n//- /a.go\npackage m\nfunc Gone() {}\nfunc Wide(a int) {}\n\
        //- /b.go\npackage m\nfunc Use() { Gone() }\nfunc Call() { Wide(1) }\n\
        //- /b_test.go\npackage m\nfunc TestCall() { Call() }\n\
        //- /package.json\n{\"devDependencies\": {\"vitest\": \"1\"}}\n\
        //- /lib.ts\nexport function lost() {}\n//- /app.ts\nimport { lost } from './lib';\nexport function run() { lost(); }\n\
        //- /app.test.ts\nimport { run } from './app';\nit('runs', () => run());\n\
        //- /Cargo.toml\n[package]\nname = \"m\"\n//- /src/lib.rs\nmod util;\nfn go() { util::left(); }\n\
        #[test]\nfn goes() { go(); }\n//- /src/util.rs\npub fn left() {}\npub fn stays() {}\n\
        //- /old.py\ndef moved(): pass\n//- /user.py\nfrom old import moved\n",
    );
    project.write("a.go", "package m\nfunc Wide(a, b int) {}\n");
    project.write("src/util.rs", "pub fn stays() {}\n");
    project.git(&["rm", "lib.ts"]);
    project.git(&["mv", "old.py", "new.py"]);
    let answer = project.json(&["review"]);
    expect![[r#"
        high
          change lib.ts: lost removed
          change a.go: Gone removed
          change src/util.rs: left removed
          change a.go: Wide signature
          change new.py: moved
          caller app.ts: broken
          caller app.ts: run broken
          caller b.go: Use broken
          caller src/lib.rs: go broken
          caller b.go: Call broken
          caller user.py: broken
        [
          "npx vitest run app.test.ts",
          "cargo test -- goes",
          "go test ./ -run '^(TestCall)$'"
        ]"#]]
    .assert_eq(&format!("{}{:#}", gist(&answer), answer["test_commands"]));
}

#[test]
fn comments_are_low_and_what_cannot_be_seen_is_unknown() {
    let project = committed(&format!("{SHOP}//- /config.ini\na = 1\n"));
    project.edit("shop/payment.py", "Takes the money.", "Charges.");
    project.edit("shop/cart.py", "sum(self.prices)", "sum(self.prices)  # in cents");
    project.write("README.md", "# Shop\n");
    let crlf = fs::read_to_string(project.root().join("shop/cli.py")).unwrap().replace('\n', "\r\n");
    project.write("shop/cli.py", crlf);
    expect![[r#"
        low
          change shop/cart.py: comments
          change shop/payment.py: comments
          change README.md: docs
    "#]]
    .assert_eq(&gist(&project.json(&["review", "--fail-on", "medium"])));
    project.write("config.ini", "a = 2\n");
    project.write("logo.png", b"\x89PNG\0\0");
    project.write(".env", "TOKEN=1\n");
    expect![[r#"
        $ review --fail-on medium
        risk unknown, check failed: 0 symbols changed in 6 files
          unknown: the index can't see what this affects: .env, config.ini, logo.png
        changed
          .env:1  [unknown]  left out of the index
          config.ini:1  [unknown]  not code that the index follows
          logo.png:1  [unknown]  binary
        additions, tests, comments and docs
          shop/cart.py:9  [comments]
          shop/payment.py:11  [comments]
          README.md:1  [docs]
        authors: Ada
        exit 1
    "#]]
    .assert_eq(&project.transcript(&["review --fail-on medium"]));
    project.stdout(&["review", "--fail-on", "high"]);
}

#[test]
fn spacing_counts_in_strings_and_in_indentation() {
    let project = committed("//- /a.py\ndef f(x):\n    if x:\n        g()\n        h()\ndef s():\n    return 'a b'\n");
    project.edit("a.py", "        h()", "    h()");
    project.edit("a.py", "a b", "a  b");
    expect![[r#"
        medium
          change a.py: f body
          change a.py: s body
    "#]]
    .assert_eq(&gist(&project.json(&["review"])));
}

#[test]
fn staged_base_and_range_choose_the_change() {
    let project = committed(SHOP);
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
    let project = committed(SHOP);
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
fn files_that_usually_change_together_are_missed() {
    let project = Project::new("");
    for round in 0..6 {
        project.write("api.py", format!("def version():\n    return {round}\n"));
        project.write("client.py", format!("VERSION = {round}\n"));
        project.commit("Ada", "Bump");
    }
    project.stdout(&["index", "--model", "none"]);
    project.edit("api.py", "5", "6");
    expect![[r#"
        $ review
        risk medium: 1 symbol changed in 1 file
          medium: no test is known to reach it: version
          medium: nearly always changes with these files, but not this time: client.py
        changed
          api.py:1  version [body]
        unchanged, but usually changes too
          client.py  in 6 of 6 commits to api.py
        authors: Ada
    "#]]
    .assert_eq(&project.transcript(&["review"]));
}

#[test]
fn a_merge_in_progress_shows_its_conflict() {
    let project = committed(SHOP);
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
        authors: Ada
        note: A merge is in progress, so uncommitted changes include what it brings in.

        $ review --staged
        risk unknown: 0 symbols changed in 1 file
          unknown: the index can't see what this affects: shop/cart.py
        changed
          shop/cart.py:1  [unknown]  not merged yet
        authors: Ada
        note: A merge is in progress, so uncommitted changes include what it brings in.
    "#]]
    .assert_eq(&project.transcript(&["review", "review --staged"]));
}

#[test]
fn markdown_and_sarif_keep_names_as_text() {
    let project = committed("//- /a [b](c).py\ndef _f_(): pass\ndef g():\n    _f_()  # `x` <img>\n");
    project.edit("a [b](c).py", "_f_():", "_f_(x):");
    let markdown = project.stdout(&["review", "--format", "markdown"]);
    expect![[r#"
        ## Risk high: 1 symbol changed in 1 file

        - **high**: callers or overrides no longer fit the parameters: \_f\_
        - **medium**: no test is known to reach it: \_f\_

        ### Changed

        - `a [b](c).py:1` \_f\_ \[signature\] `def _f_(x)`

        ### 1 use to check

        - `a [b](c).py:3` g \[broken\] `` _f_()  # `x` <img> ``

        ### Context

        - impact: 1 symbol in 1 file within 3 steps
        - authors: Ada
    "#]]
    .assert_eq(markdown.rsplit_once("\noverlay").unwrap().0);
    let sarif: Value = serde_json::from_str(&project.stdout(&["review", "--format", "sarif"])).unwrap();
    let results = sarif["runs"][0]["results"].as_array().unwrap();
    expect![[r#"
        {
          "ruleId": "broken_callers",
          "level": "error",
          "message": {
            "text": "The change to _f_ breaks this use."
          },
          "locations": [
            {
              "physicalLocation": {
                "artifactLocation": {
                  "uri": "a%20%5Bb%5D%28c%29.py"
                },
                "region": {
                  "startLine": 3
                }
              }
            }
          ]
        }"#]]
    .assert_eq(&format!("{:#}", results.last().unwrap()));
    let rules = sarif["runs"][0]["tool"]["driver"]["rules"].as_array().unwrap();
    assert!(results.iter().all(|result| rules.iter().any(|rule| rule["id"] == result["ruleId"])));
}

#[test]
fn mistakes_are_explained_and_only_the_command_line_reads_a_file() {
    let project = committed(SHOP);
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
    let mut client = project.serve(&[]);
    client.initialize("2025-06-18");
    let result = client.call("review", json!({"diff": "other.diff"}));
    assert!(result["isError"] == true && result.to_string().contains("not a unified diff"), "{result}");
}
