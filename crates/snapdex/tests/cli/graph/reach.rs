//! The relations that follow chains of edges: tests, impact and paths.

use expect_test::expect;

use crate::support::{Project, SHOP};

#[test]
fn tests_impact_and_paths() {
    expect![[r#"
        $ graph tests Cart.checkout
        Cart.checkout  shop/cart.py:11
        1 test, and 1 candidate
        tests/test_cart.py  (through paid_cart; named alike)
          11  test_through_a_helper  assert paid_cart()  [depth 2, inferred]
          19  test_with_a_fixture  basket.checkout(None)  [candidate]
        run: python -m pytest tests/test_cart.py

        $ graph impact rounded
        rounded  shop/payment.py:24
        5 dependents in 4 files, 1 in tests, 1 indirect; by depth: 1, 1, 3
        depth 1:
        shop/payment.py
          12  CardGateway.charge  return rounded(cents)
        depth 2:
        shop/cart.py
          12  Cart.checkout  return gateway.charge(self.total())  [via Gateway.charge]
        depth 3:
        shop/cli.py
          6  main  Cart([1]).checkout(CardGateway())
          11  retry  job.cart.checkout(None)  [inferred]
        depth 3, in tests and generated code:
        tests/test_cart.py
          6  paid_cart  cart.checkout(None)  [inferred]
        note: Stopped at depth 3; a greater depth may find more.
        note: Unresolved uses of checkout were not followed.
        next: snapdex graph tests rounded

        $ graph impact shop/payment.py --depth 1
        shop/payment.py
        2 dependents in 2 files
        shop/cart.py
          11  Cart.checkout  def checkout(self, gateway: Gateway):
        shop/cli.py
          6  main  Cart([1]).checkout(CardGateway())
        next: snapdex graph tests shop/payment.py

        $ graph path main --to rounded
        main  shop/cli.py:5
        3 steps
        shop/cli.py
          6  main  Cart([1]).checkout(CardGateway())  → Cart.checkout shop/cart.py:11
        shop/cart.py
          12  Cart.checkout  return gateway.charge(self.total())  → CardGateway.charge shop/payment.py:10  [via Gateway.charge]
        shop/payment.py
          12  CardGateway.charge  return rounded(cents)  → rounded line 24

        $ graph path rounded --to main
        rounded  shop/payment.py:24
        no path found
        note: No chain of resolved calls leads to main.
        note: There is a path the other way.
        next: snapdex graph path main --to rounded

        $ graph callers Cart.checkout --format mermaid
        flowchart LR
          n0["main"]
          n1["Cart.checkout"]
          n0 --> n1
          n2["retry"]
          n2 -->|"inferred"| n1
          n2 -.->|"candidate"| n1
          n3["paid_cart"]
          n3 -->|"inferred"| n1
          n4["test_with_a_fixture"]
          n4 -.->|"candidate"| n1
        %% next: snapdex graph tests Cart.checkout
    "#]].assert_eq(&Project::indexed(SHOP).transcript(&[
        "graph tests Cart.checkout",
        "graph impact rounded",
        "graph impact shop/payment.py --depth 1",
        "graph path main --to rounded",
        "graph path rounded --to main",
        "graph callers Cart.checkout --format mermaid",
    ]));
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
fn a_path_guesses_only_where_nothing_is_resolved() {
    expect![[r#"
        $ graph path retry --to Cart.total
        retry  shop/cli.py:9
        no resolved path; a candidate of 2 steps
        shop/cli.py
          10  retry  job.thing.checkout(None)  → perhaps Cart.checkout shop/cart.py:11  [candidate]
        shop/cart.py
          12  Cart.checkout  return gateway.charge(self.total())  → Cart.total line 8
        note: No chain of resolved calls leads to Cart.total.
        note: This one holds only if each candidate step does: check them.
    "#]]
    .assert_eq(
        &Project::indexed(&SHOP.replace("job.cart.", "job.other.")).transcript(&["graph path retry --to Cart.total"]),
    );
}

#[test]
fn marking_a_method_does_not_spread_its_impact_to_the_class() {
    let project =
        Project::indexed("//- /a.py\nclass Store:\n    def save(self): pass\n    save.alters = True\nStore()\n");
    assert_eq!(project.json(&["graph", "impact", "save"])["found"]["by_depth"], serde_json::json!([1]));
}

#[test]
fn impact_goes_on_through_a_type_alias() {
    let project = Project::indexed(
        "//- /deps.py
def load_account(): ...
Account = Annotated[str, Depends(load_account)]
def show_basket(account: Account): ...
//- /rows.ts
export function loadRow() {}
export type Row = ReturnType<typeof loadRow>;
export function showRow(row: Row) {}
",
    );
    assert!(project.stdout(&["graph", "impact", "load_account"]).contains("show_basket"));
    assert!(project.stdout(&["graph", "impact", "loadRow"]).contains("showRow"));
}
