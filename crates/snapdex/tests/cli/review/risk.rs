//! What a change affects, and the risk that it is given.

use expect_test::expect;

use super::{committed_and_indexed, gist};
use crate::support::{Project, SHOP};

#[test]
fn a_changed_body_leads_to_callers_tests_and_owners() {
    let project = committed_and_indexed(&format!("{SHOP}//- /CODEOWNERS\n/shop/ @shop-team\n"));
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
        tests in 1 file, likeliest first
          tests/test_cart.py  test_total and 2 more (uses it; named alike)
        run: python -m pytest tests/test_cart.py
        impact: 3 symbols in 2 files within 3 steps
        owners: @shop-team
        authors: Ada
        next: snapdex graph impact shop/cart.py:8
    "#]]
    .assert_eq(&project.transcript(&["review"]));
}

#[test]
fn callers_are_judged_against_a_new_signature() {
    let project = committed_and_indexed(SHOP);
    project.edit("shop/cart.py", "def total(self):", "def total(self, tax):");
    project.edit("shop/cart.py", "self.total()", "self.total(0)");
    project.edit("shop/payment.py", "def rounded(cents)", "def rounded(cents: int)");
    project.edit("shop/cart.py", "gateway: Gateway)", "gateway: Gateway, retry=False)");
    expect![[r#"
        $ review --fail-on high
        risk high, check failed: 3 symbols changed in 2 files
          high: callers or overrides no longer fit the parameters: Cart.total
          medium: signature changed, and some users did not: rounded
          medium: unresolved uses or mentions may mean it: Cart.checkout
          medium: public, so code outside the index may rely on the old form: Cart.total, rounded
        changed
          shop/cart.py:8  Cart.total [signature]  def total(self, tax)
          shop/cart.py:11  Cart.checkout [signature]  def checkout(self, gateway: Gateway, retry=False)
          shop/payment.py:24  rounded [signature]  def rounded(cents: int)
        2 uses to check
          tests/test_cart.py:15  test_total [broken]  assert Cart([]).total() == 0
          shop/payment.py:12  CardGateway.charge [not updated]  return rounded(cents)
        3 uses outside tests
          shop/cli.py:6  main  Cart([1]).checkout(CardGateway())
          shop/cli.py:11  retry [inferred]  job.cart.checkout(None)
          shop/cart.py:12  Cart.checkout [updated]  return gateway.charge(self.total(0))
        1 candidate, by name only
          shop/cli.py:10  retry  job.thing.checkout(None)
        tests in 1 file, likeliest first
          tests/test_cart.py  test_through_a_helper and 2 more (through paid_cart; named alike)
        run: python -m pytest tests/test_cart.py
        impact: 3 symbols in 2 files within 3 steps
        authors: Ada
        next: snapdex graph impact shop/cart.py:11
        exit 1
    "#]]
    .assert_eq(&project.transcript(&["review --fail-on high"]));
}

#[test]
fn removals_are_traced_in_each_language() {
    let project = committed_and_indexed(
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
          "cargo test --lib -- --exact goes",
          "go test ./ -run '^(TestCall)$'",
          "npx vitest run app.test.ts"
        ]"#]]
    .assert_eq(&format!("{}{:#}", gist(&answer), answer["test_commands"]));
}

#[test]
fn comments_are_low_and_what_cannot_be_seen_is_unknown() {
    let project = committed_and_indexed(&format!("{SHOP}//- /config.ini\na = 1\n"));
    project.edit("shop/payment.py", "Takes the money.", "Charges.");
    project.edit("shop/cart.py", "sum(self.prices)", "sum(self.prices)  # in cents");
    project.write("README.md", "# Shop\n");
    let crlf = project.read("shop/cli.py").replace('\n', "\r\n");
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
    let project = committed_and_indexed(
        "//- /a.py\ndef f(x):\n    if x:\n        g()\n        h()\ndef s():\n    return 'a b'\n",
    );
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
          medium: no test runs it: version
          medium: nearly always changes with these files, but not this time: client.py
        changed
          api.py:1  version [body]
        unchanged, but usually changes too
          client.py  in 6 of 6 commits to api.py
        authors: Ada
    "#]]
    .assert_eq(&project.transcript(&["review"]));
}
