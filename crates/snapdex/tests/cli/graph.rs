//! The `graph` tool.

use expect_test::expect;
use serde_json::Value;

use crate::support::{Project, SHOP};

#[test]
fn callers_are_apart_from_candidates_and_dispatch_is_marked() {
    expect![""].assert_eq(&Project::indexed(SHOP).transcript(&[
        "graph callers Cart.checkout",
        "graph callers CardGateway.charge",
        "graph callers Cart.__init__",
        "graph callers rounded --depth 3",
        "graph references Gateway",
    ]));
}

#[test]
fn no_callers_is_never_said_without_a_reason_to_doubt_it() {
    let asked = ["graph callers on_exit", "graph callers Audit.emit", "graph tests Invoice"];
    expect![""].assert_eq(&Project::indexed(SHOP).transcript(&asked));
}

#[test]
fn definitions_callees_and_hierarchies() {
    expect![""].assert_eq(&Project::indexed(SHOP).transcript(&[
        "graph definition charge",
        "graph definition shop/cli.py:Cart",
        "graph definition SavedCardGateway.charge",
        "graph callees Cart.checkout --depth 2",
        "graph callees retry",
        "graph implementations Gateway",
        "graph implementations Gateway.charge",
        "graph supertypes SavedCardGateway",
        "graph supertypes Audit",
    ]));
}

#[test]
fn imports_in_both_directions() {
    expect![""].assert_eq(&Project::indexed(SHOP).transcript(&[
        "graph imports shop/cart.py --depth 2",
        "graph importers shop/payment.py",
        "graph importers shop",
        "graph importers Cart",
    ]));
}

#[test]
fn tests_impact_and_paths() {
    expect![""].assert_eq(&Project::indexed(SHOP).transcript(&[
        "graph tests Cart.checkout",
        "graph impact rounded",
        "graph impact shop/payment.py --depth 1",
        "graph path main --to rounded",
        "graph path rounded --to main",
        "graph callers Cart.checkout --format mermaid",
    ]));
}

#[test]
fn mistakes_say_what_would_do() {
    expect![""].assert_eq(&Project::indexed(SHOP).transcript(&[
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
    expect![""].assert_eq(&format!("{:#}", answer["results"]));
}

#[test]
fn cycles_end() {
    let project = Project::indexed(
        "//- /a.py\nfrom b import B, pong\nclass A(B): pass\ndef ping():\n    pong()\n\
         //- /b.py\nfrom a import A, ping\nclass B(A): pass\ndef pong():\n    ping()\n",
    );
    for (relation, symbol, count) in [("callers", "ping", 2), ("supertypes", "A", 2), ("imports", "a.py", 1)] {
        assert_eq!(project.json(&["graph", relation, symbol, "--depth", "32"])["found"]["total"], count, "{relation}");
    }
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
    expect![""].assert_eq(&project.transcript(&["graph callers __run__ --format mermaid"]));
}
