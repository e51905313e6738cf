//! The `graph` tool.

use expect_test::expect;
use serde_json::Value;

use crate::support::{Project, SHOP};

#[test]
fn callers_are_apart_from_candidates_and_dispatch_is_marked() {
    expect![[r#"
        $ graph callers Cart.checkout
        Cart.checkout  shop/cart.py:11
        2 callers in 2 files, 1 in tests
        shop/cli.py
          6  main  Cart([1]).checkout(CardGateway())
        tests/test_cart.py
          6  paid_cart  cart.checkout(None)  [inferred]
        3 candidates (1 in tests): unresolved uses of the same name; likeliest first
        shop/cli.py
          11  retry  job.cart.checkout(None)
          10  retry  job.thing.checkout(None)
        tests/test_cart.py
          19  test_with_a_fixture  basket.checkout(None)
        next: snapdex graph tests Cart.checkout

        $ graph callers CardGateway.charge
        CardGateway.charge  shop/payment.py:10
        1 caller, 1 indirect
        shop/cart.py
          12  Cart.checkout  return gateway.charge(self.total())  [via Gateway.charge]
        next: snapdex graph tests CardGateway.charge

        $ graph callers Cart.__init__
        Cart.__init__  shop/cart.py:5
        3 callers in 2 files, 2 in tests
        shop/cli.py
          6  main  Cart([1]).checkout(CardGateway())
        tests/test_cart.py
          5  paid_cart  cart = Cart([2])
          15  test_total  assert Cart([]).total() == 0
        next: snapdex graph tests Cart.__init__

        $ graph callers rounded --depth 3
        rounded  shop/payment.py:24
        4 callers in 4 files, 1 in tests, 1 indirect; by depth: 1, 1, 2
        depth 1:
        shop/payment.py
          12  CardGateway.charge  return rounded(cents)
        depth 2:
        shop/cart.py
          12  Cart.checkout  return gateway.charge(self.total())  [via Gateway.charge]
        depth 3:
        shop/cli.py
          6  main  Cart([1]).checkout(CardGateway())
        tests/test_cart.py
          6  paid_cart  cart.checkout(None)  [inferred]
        note: Stopped at depth 3; a greater depth may find more.
        note: Unresolved uses of checkout were not followed.
        next: snapdex graph tests rounded

        $ graph references Gateway
        Gateway  shop/payment.py:4
        3 references in 2 files
        shop/payment.py
          9  class CardGateway(Gateway):
        shop/cart.py
          1  from shop.payment import Gateway
          11  Cart.checkout  def checkout(self, gateway: Gateway):
        next: snapdex graph impact Gateway
    "#]]
    .assert_eq(&Project::indexed(SHOP).transcript(&[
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
    expect![[r#"
        $ graph callers on_exit
        on_exit  shop/cli.py:14
        no callers found
        note: Its name is used without a call in 1 place.
        note: Uses by reflection, in strings or templates, or from outside the index are not seen.
        next: snapdex graph references on_exit

        $ graph callers Audit.emit
        Audit.emit  shop/payment.py:20
        no callers found
        note: It may override a method of Handler, which the index lacks.
        note: Uses by reflection, in strings or templates, or from outside the index are not seen.
        next: snapdex graph references Audit.emit

        $ graph tests Invoice
        Invoice  shop/cart.py:15
        no tests found
        note: Uses by reflection, in strings or templates, or from outside the index are not seen.
        next: snapdex graph impact Invoice
    "#]]
    .assert_eq(&Project::indexed(SHOP).transcript(&asked));
}

#[test]
fn definitions_callees_and_hierarchies() {
    expect![[r#"
        $ graph definition charge
        charge
        2 definitions
        shop/payment.py
          5-6  method Gateway.charge  def charge(self, cents)
          10-12  method CardGateway.charge  def charge(self, cents)
            Takes the money.
        next: snapdex read shop/payment.py:5

        $ graph definition shop/cli.py:Cart
        Cart  shop/cart.py:4
        1 definition
        shop/cart.py
          4-12  class Cart  class Cart
        next: snapdex read shop/cart.py:4

        $ graph definition SavedCardGateway.charge
        CardGateway.charge  shop/payment.py:10
        1 definition
        shop/payment.py
          10-12  method CardGateway.charge  def charge(self, cents)
            Takes the money.
        next: snapdex read shop/payment.py:10

        $ graph callees Cart.checkout --depth 2
        Cart.checkout  shop/cart.py:11
        2 calls
        shop/cart.py
          12  return gateway.charge(self.total())  → Gateway.charge shop/payment.py:5  [1 override]
          12  return gateway.charge(self.total())  → Cart.total line 8
        note: Also calls, outside the index or through variables: sum.

        $ graph callees retry
        retry  shop/cli.py:9
        no resolved calls
        2 unresolved
        shop/cli.py
          10  job.thing.checkout(None)  → perhaps Cart.checkout shop/cart.py:11
          11  job.cart.checkout(None)  → perhaps Cart.checkout shop/cart.py:11

        $ graph implementations Gateway
        Gateway  shop/payment.py:4
        2 implementations; by depth: 1, 1
        depth 1:
        shop/payment.py
          9  class CardGateway(Gateway):
        depth 2:
        shop/payment.py
          15  class SavedCardGateway(CardGateway):

        $ graph implementations Gateway.charge
        Gateway.charge  shop/payment.py:5
        1 implementation
        shop/payment.py
          10  CardGateway.charge  def charge(self, cents):

        $ graph supertypes SavedCardGateway
        SavedCardGateway  shop/payment.py:15
        2 supertypes; by depth: 1, 1
        depth 1:
        shop/payment.py
          15  class SavedCardGateway(CardGateway):  → CardGateway line 9
        depth 2:
        shop/payment.py
          9  class CardGateway(Gateway):  → Gateway line 4

        $ graph supertypes Audit
        Audit  shop/payment.py:19
        1 supertype
        shop/payment.py
          19  class Audit(logging.Handler):  → Handler (external)
    "#]]
    .assert_eq(&Project::indexed(SHOP).transcript(&[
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
    expect![[r#"
        $ graph imports shop/cart.py --depth 2
        shop/cart.py
        2 imports in 2 files; by depth: 1, 1
        depth 1:
        shop/cart.py
          1  from shop.payment import Gateway  → shop/payment.py
        depth 2:
        shop/payment.py
          1  import logging

        $ graph importers shop/payment.py
        shop/payment.py
        2 importers in 2 files
        shop/cart.py
          1  from shop.payment import Gateway
        shop/cli.py
          2  from shop.payment import CardGateway

        $ graph importers shop
        shop/
        1 importer, 1 in tests
        tests/test_cart.py
          1  from shop import Cart

        $ graph importers Cart
        Cart  shop/cart.py:4
        3 importers in 3 files, 1 in tests
        shop/__init__.py
          1  from shop.cart import Cart
        shop/cli.py
          1  from shop.cart import Cart
        tests/test_cart.py
          1  from shop import Cart
        note: Code that reaches it through its module is not listed.
        next: snapdex graph references Cart
    "#]]
    .assert_eq(&Project::indexed(SHOP).transcript(&[
        "graph imports shop/cart.py --depth 2",
        "graph importers shop/payment.py",
        "graph importers shop",
        "graph importers Cart",
    ]));
}

#[test]
fn tests_impact_and_paths() {
    expect![[r#"
        $ graph tests Cart.checkout
        Cart.checkout  shop/cart.py:11
        1 test; by depth: 0, 1
        depth 2:
        tests/test_cart.py
          11  test_through_a_helper  assert paid_cart()  [inferred]
        1 candidate: tests with an unresolved use of a name that leads to it; likeliest first
        tests/test_cart.py
          19  test_with_a_fixture  basket.checkout(None)

        $ graph impact rounded
        rounded  shop/payment.py:24
        4 dependents in 4 files, 1 in tests, 1 indirect; by depth: 1, 1, 2
        depth 1:
        shop/payment.py
          12  CardGateway.charge  return rounded(cents)
        depth 2:
        shop/cart.py
          12  Cart.checkout  return gateway.charge(self.total())  [via Gateway.charge]
        depth 3:
        shop/cli.py
          6  main  Cart([1]).checkout(CardGateway())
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
        note: Unresolved uses are listed only when one symbol is asked about.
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
          n2["paid_cart"]
          n2 -->|"inferred"| n1
          n3["retry"]
          n3 -.->|"candidate"| n1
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
fn mistakes_say_what_would_do() {
    expect![[r#"
        $ graph callers chekout
        error: no symbol `chekout` in the snapshot. Nearest: Cart.checkout
        exit 2

        $ graph callers total
        error: `total` has 2 matches. Ask again with one of these:
          shop/cart.py:8  method Cart.total
          shop/cart.py:16  method Invoice.total
        exit 2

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
    .assert_eq(&Project::indexed(SHOP).transcript(&["graph path retry --to Cart.total"]));
}

#[test]
fn self_dispatches_only_to_related_types() {
    let project = Project::indexed(
        "//- /a.py
class Base:
    def run(self): pass
    def start(self): self.run()
class Fast(Base):
    def run(self): super().run()
class Sibling(Base):
    def go(self): self.run()
class Mixin(Base):
    def mixed(self): self.run(); self.run()
class Both(Mixin, Fast): pass
",
    );
    expect![[r#"
        $ graph callers Fast.run
        Fast.run  a.py:5
        3 callers, 3 indirect
        a.py
          3  Base.start  def start(self): self.run()  [via Base.run]
          9  Mixin.mixed  def mixed(self): self.run(); self.run()  [via Base.run, 2 times]
        next: snapdex graph tests Fast.run
    "#]]
    .assert_eq(&project.transcript(&["graph callers Fast.run"]));
}

#[test]
fn marking_a_method_does_not_spread_its_impact_to_the_class() {
    let project =
        Project::indexed("//- /a.py\nclass Store:\n    def save(self): pass\n    save.alters = True\nStore()\n");
    assert_eq!(project.json(&["graph", "impact", "save"])["found"]["by_depth"], serde_json::json!([1]));
}

#[test]
fn other_languages_have_interfaces_prototypes_and_titled_tests() {
    let project = Project::indexed(
        "//- /go.mod
module example.com/m
//- /draw/draw.go
package draw
type Draw interface { Draw() }
type Dot struct{}
func (d Dot) Draw() {}
func All(d Draw) { d.Draw() }
//- /main.go
package main
import \"example.com/m/draw\"
func main() { draw.All(draw.Dot{}) }
//- /pack.h
int pack(int size);
//- /pack.c
int pack(int size) { return size; }
//- /use.c
#include \"pack.h\"
int twice(void) { return pack(2); }
//- /Cargo.toml
[package]
name = \"shapes\"
//- /src/lib.rs
mod more;
pub trait Area { fn area(&self, unit: Square); }
pub struct Square;
pub struct Grid<T>(T);
//- /src/more.rs
use crate::{Area, Grid, Square};
impl Area for Square { fn area(&self, unit: Square) {} }
impl Area for Grid<Square> {
    fn area(&self, unit: Square) {}
}
//- /add.ts
export function add(a: number) { return a; }
//- /add.test.ts
import { add } from './add';
describe('sums', () => {
  it('adds 0.5', () => { add(0.5); });
});
",
    );
    expect![[r#"
        $ graph implementations Draw
        Draw  draw/draw.go:2
        1 implementation
        draw/draw.go
          3  type Dot struct{}
        note: 1 other definition of `Draw`: draw/draw.go:4

        $ graph callers Dot.Draw
        Dot.Draw  draw/draw.go:4
        1 caller, 1 indirect
        draw/draw.go
          5  All  func All(d Draw) { d.Draw() }  [via Draw.Draw]
        next: snapdex graph tests Dot.Draw

        $ graph importers draw/draw.go
        draw/draw.go
        1 importer
        main.go
          2  import "example.com/m/draw"

        $ graph callers pack
        pack  pack.c:1
        1 caller
        use.c
          2  twice  int twice(void) { return pack(2); }
        next: snapdex graph tests pack

        $ graph supertypes Square
        Square  src/lib.rs:3
        1 supertype
        src/more.rs
          2  impl Area for Square { fn area(&self, unit: Square) {} }  → Area src/lib.rs:2

        $ graph tests add
        add  add.ts:1
        1 test
        add.test.ts
          3  it adds 0.5  it('adds 0.5', () => { add(0.5); });
    "#]]
    .assert_eq(&project.transcript(&[
        "graph implementations Draw",
        "graph callers Dot.Draw",
        "graph importers draw/draw.go",
        "graph callers pack",
        "graph supertypes Square",
        "graph tests add",
    ]));
}
