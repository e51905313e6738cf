//! What every relation shares: errors, JSON, pages and charts.

use expect_test::expect;
use serde_json::Value;

use crate::support::{Project, SHOP};

#[test]
fn mistakes_say_what_would_do() {
    expect![[r#"
        $ graph callers chekout
        error: no symbol `chekout` in the snapshot. Nearest: Cart.checkout
        exit 2

        $ graph callers total
        total
        2 definitions, the most used first
        == Cart.total  shop/cart.py:8: 2 callers in 2 files, 1 in tests
        shop/cart.py
          12  Cart.checkout  return gateway.charge(self.total())
        tests/test_cart.py
          15  test_total  assert Cart([]).total() == 0
        == Invoice.total  shop/cart.py:16: no callers found
        note: Invoice.total: Uses by reflection, or from outside the index, are not seen.
        next: snapdex graph tests shop/cart.py:8

        $ graph imports shop/crat.py
        error: no file `shop/crat.py` in the snapshot. Nearest: shop/cart.py
        exit 2

        $ graph path main
        error: argument `to`: the relation `path` needs it. Give the symbol to reach.
        exit 2

        $ graph callers main --to rounded
        error: argument `to`: only the relation `path` takes it. Ask for that, or leave it out.
        exit 2

        $ graph impact main --depth 0
        error: argument `depth`: 0 is not between 1 and 32.
        exit 2

        $ graph callers main --repo other
        error: argument `repo`: the snapshot has no `other`. It has repo.
        exit 2
    "#]]
    .assert_eq(&Project::indexed(SHOP).transcript(&[
        "graph callers chekout",
        "graph callers total",
        "graph imports shop/crat.py",
        "graph path main",
        "graph callers main --to rounded",
        "graph impact main --depth 0",
        "graph callers main --repo other",
    ]));
}

#[test]
fn a_json_result_is_the_place_of_the_use() {
    let answer = Project::indexed(SHOP).json(&["graph", "callers", "CardGateway.charge"]);
    expect![[r#"
        [
          {
            "repo": "repo",
            "path": "shop/cart.py",
            "line": 12,
            "name": "checkout",
            "qualified_name": "Cart.checkout",
            "kind": "method",
            "confidence": "resolved",
            "text": "return gateway.charge(self.total())",
            "depth": 1,
            "used_as": "call",
            "from": "Cart.checkout",
            "target": {
              "repo": "repo",
              "path": "shop/payment.py",
              "line": 10,
              "qualified_name": "CardGateway.charge"
            },
            "via": "Gateway.charge"
          }
        ]"#]]
    .assert_eq(&format!("{:#}", answer["results"]));
}

#[test]
fn pages_within_a_budget_hold_every_result_once() {
    let calls = |n| format!("def user_{n}(other):\n    target()\n    other.target()\n");
    let users: String = (0..40).map(calls).collect();
    let project = Project::indexed(&format!("//- /a.py\ndef target(): pass\n{users}"));
    let whole = project.json(&["graph", "callers", "target"]);
    assert_eq!(whole["found"]["total"], 40);
    let (mut paged, mut cursor) = (Vec::new(), Some(String::new()));
    while let Some(at) = cursor {
        let page = project.json(&["graph", "callers", "target", "--max-tokens", "1500", "--cursor", &at]);
        assert!(snapdex_query::count_tokens(&page.to_string()) <= 1500);
        paged.extend(page["results"].as_array().unwrap().iter().cloned());
        cursor = page["cursor"].as_str().map(str::to_owned);
    }
    assert_eq!(Value::from(paged), whole["results"]);
}

#[test]
fn names_stay_text_in_a_chart() {
    let project =
        Project::indexed("//- /a.py\ndef __run__(): pass\n//- /[b]`%%.py\nfrom a import __run__\n__run__()\n");
    expect![[r##"
        $ graph callers __run__ --format mermaid
        flowchart LR
          n0["#91;b#93;#96;#37;#37;.py"]
          n1["#95;#95;run_#95;"]
          n0 --> n1
        %% next: snapdex graph tests __run__
    "##]]
    .assert_eq(&project.transcript(&["graph callers __run__ --format mermaid"]));
}
