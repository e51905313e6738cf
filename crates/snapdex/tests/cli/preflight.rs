//! `preflight edit` and `preflight delete`.

use std::fs;

use expect_test::expect;

use crate::support::{Project, SHOP};

/// Checks a patch of one hunk to the cart.
fn check(project: &Project, hunk: &str, more: &str) -> String {
    fs::write(project.beside("p"), format!("--- a/shop/cart.py\n+++ b/shop/cart.py\n{hunk}")).unwrap();
    project.transcript(&[&format!("preflight edit --patch ../p{more}")])
}

const BODY: &str = "@@ -9 +9 @@\n-        return sum(self.prices)\n+        return sum(self.prices) + 1\n";

#[test]
fn a_patch_must_apply_parse_and_suit_its_callers() {
    let project = Project::indexed(SHOP);
    let hunks = [
        BODY,
        "@@ -9 +9 @@\n-        return max(self.prices)\n+        return 1\n",
        "@@ -9 +9 @@\n-        return max(self.prices)\n+        return sum(self.prices)\n",
        "@@ -9 +9 @@\n-        return sum(self.prices)\n+        return sum(self.prices\n",
        "@@ -7 +7 @@\n-    def total(self):\n+    def total(self, *, tax):\n",
        "@@ -8 +8 @@\n-    def total(self):\n+    def total(self, tax=0):\n",
        "@@ -8,2 +8,2 @@\n-    def total(self):\n",
    ];
    expect![[r#"
        $ preflight edit --patch ../p
        ready: edit of 1 file
          ready: it applies, adds no syntax error and breaks no known caller
        $ preflight edit --patch ../p
        blocked: edit of 1 file
          blocked: hunk 1 does not match shop/cart.py at line 9, or anywhere else
        exit 1
        $ preflight edit --patch ../p
        blocked: edit of 1 file
          blocked: shop/cart.py already has this change
        exit 1
        $ preflight edit --patch ../p
        blocked: edit of 1 file
          blocked: it adds a syntax error at shop/cart.py:9
        exit 1
        $ preflight edit --patch ../p
        blocked: edit of 1 file
          blocked: 2 uses of Cart.total would break
        would break (2)
          shop/cart.py:12  Cart.checkout [parameters differ]  return gateway.charge(self.total())
          tests/test_cart.py:15  test_total [parameters differ]  assert Cart([]).total() == 0
        note: 1 hunk of shop/cart.py matched at other lines than the header says.
        exit 1
        $ preflight edit --patch ../p
        ready: edit of 1 file
          ready: it applies, adds no syntax error and breaks no known caller
        $ preflight edit --patch ../p
        error: argument `patch`: line 4: the hunk's lines do not match the counts in its `@@` header. Correct those, or make the diff with `git diff`.
        exit 2
    "#]].assert_eq(&hunks.map(|hunk| check(&project, hunk, "")).concat());
}

#[test]
fn the_hash_that_read_gave_holds_until_the_file_changes() {
    let project = Project::indexed(SHOP);
    let read = project.json(&["read", "Cart.total"]);
    let flag = format!(" --expected-hash {}", &read["results"][0]["sha256"].as_str().unwrap()[..12]);
    assert!(check(&project, BODY, &flag).contains("ready: edit"));
    project.edit("shop/cart.py", "return 0", "return 1");
    assert!(check(&project, BODY, &flag).contains("blocked: shop/cart.py has changed"));
    assert!(check(&project, BODY, " --expected-hash xyz").contains("hexadecimal"));
}

#[test]
fn line_ends_masks_and_hubs_are_pointed_out() {
    let users: String = (0..20).map(|number| format!("def user{number}(): total()\r\n")).collect();
    let secret = format!("TOKEN = 'ghp_{}'", "aB3dE6gH9".repeat(4));
    let project = Project::new("");
    project.write("shop/cart.py", format!("def total(): return 1\r\n{secret}\r\n{users}"));
    project.stdout(&["index", "--model", "none"]);
    let masked = project.json(&["read", "shop/cart.py:2-2"])["results"][0]["text"].as_str().unwrap().to_owned();
    let hunk = |context: &str| format!("@@ -1,2 +1,2 @@\n-def total(): return 1\n+def total(): return 2\n {context}\n");
    expect![[r#"
        $ preflight edit --patch ../p
        caution: edit of 1 file
          caution: the secrets in the patch's lines of shop/cart.py were not compared
          caution: shop/cart.py has CRLF line ends and the patch LF, so git may refuse it
          caution: total is a hub, with 20 users
        $ preflight edit --patch ../p
        blocked: edit of 1 file
          blocked: the patch quotes a masked secret of shop/cart.py. Make it from the file itself
          caution: shop/cart.py has CRLF line ends and the patch LF, so git may refuse it
          caution: total is a hub, with 20 users
        exit 1
    "#]]
    .assert_eq(&[&secret, masked.trim_end()].map(|line| check(&project, &hunk(line), "")).concat());
}

#[test]
fn delete_lists_what_still_refers_to_it() {
    let project = Project::indexed(&format!(
        "{SHOP}//- /shop/old.py\ndef _unused():\n    _unused()\n//- /README.md\nCall checkout.\n"
    ));
    expect![[r#"
        $ preflight delete Cart.checkout
        blocked: delete Cart.checkout  shop/cart.py:11
          blocked: 3 lines would break
          caution: 2 lines may mean it
        would break (3)
          shop/cli.py:6  main [call]  Cart([1]).checkout(CardGateway())
          shop/cli.py:11  retry [call]  job.cart.checkout(None)
          tests/test_cart.py:6  paid_cart [call]  cart.checkout(None)
        uncertain (2)
          shop/cli.py:10  retry [candidate]  job.thing.checkout(None)
          tests/test_cart.py:19  test_with_a_fixture [candidate]  basket.checkout(None)
        in comments and docs (1)
          README.md:1  [docs]  Call checkout.
        note: It is public, and uses from outside the index are not seen.
        exit 1

        $ preflight delete CardGateway.charge
        caution: delete CardGateway.charge  shop/payment.py:10
          caution: Gateway.charge would take its place
          caution: 1 line may mean it
        uncertain (1)
          shop/cart.py:12  Cart.checkout [would run other code]  return gateway.charge(self.total())
        note: It is public, and uses from outside the index are not seen.

        $ preflight delete main
        caution: delete main  shop/cli.py:5
          caution: it is found by its place: the file is a module that may be run as a program
          caution: 1 line may mean it
        uncertain (1)
          pyproject.toml:5  project.scripts [text]  shop = "shop.cli:main"
        note: It is public, and uses from outside the index are not seen.

        $ preflight delete _unused
        ready: delete _unused  shop/old.py:1
          ready: nothing in the index refers to it

        $ preflight delete shop/payment.py
        blocked: delete shop/payment.py
          blocked: 5 lines would break
        would break (5)
          shop/cart.py:1  [import]  from shop.payment import Gateway
          shop/cli.py:2  [import]  from shop.payment import CardGateway
          shop/cart.py:11  Cart.checkout [type]  def checkout(self, gateway: Gateway):
          shop/cart.py:12  Cart.checkout [call]  return gateway.charge(self.total())
          shop/cli.py:6  main [call]  Cart([1]).checkout(CardGateway())
        note: Uses from outside the index are not seen.
        exit 1

        $ preflight delete
        error: argument `symbol`: this action needs it, and it is missing or empty.
        exit 2

        $ preflight delete main --new-name x
        error: argument `new_name`: this action does not take it. Leave it out.
        exit 2
    "#]]
    .assert_eq(&project.transcript(&[
        "preflight delete Cart.checkout",
        "preflight delete CardGateway.charge",
        "preflight delete main",
        "preflight delete _unused",
        "preflight delete shop/payment.py",
        "preflight delete",
        "preflight delete main --new-name x",
    ]));
}

#[test]
fn a_declared_member_that_a_literal_may_implement_is_not_ready_to_go() {
    let project = Project::indexed(
        "//- /a.ts\ntype Factory = Readonly<{\n  cloneWith(a: 1): 1\n  spare(): 1\n}>\n\
        export const nodes: Factory = freeze<Factory>({\n  cloneWith(a) { return a },\n})\n",
    );
    let verdict = |symbol| project.json(&["preflight", "delete", symbol])["verdict"].clone();
    assert_eq!([verdict("a.ts:2"), verdict("a.ts:3")], ["caution", "ready"]);
}
