//! Who uses a symbol.

use expect_test::expect;

use crate::support::{Project, SHOP};

#[test]
fn callers_are_apart_from_candidates_and_dispatch_is_marked() {
    expect![[r#"
        $ graph callers Cart.checkout
        Cart.checkout  shop/cart.py:11
        3 callers in 2 files, 1 in tests
        shop/cli.py
          6  main  Cart([1]).checkout(CardGateway())
          11  retry  job.cart.checkout(None)  [inferred]
        2 candidates (1 in tests): unresolved uses of the same name; likeliest first
        shop/cli.py
          10  retry  job.thing.checkout(None)
        in tests and generated code:
        tests/test_cart.py
          6  paid_cart  cart.checkout(None)  [inferred]
          19  test_with_a_fixture  basket.checkout(None)  [candidate]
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
        5 callers in 4 files, 1 in tests, 1 indirect; by depth: 1, 1, 3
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
        no resolved callers
        note: Its name is used without a call in 1 place.
        note: Uses by reflection, or from outside the index, are not seen.
        next: snapdex graph references on_exit

        $ graph callers Audit.emit
        Audit.emit  shop/payment.py:20
        no resolved callers
        note: The base logging.Handler is outside the index, and may use it by name.
        note: Uses by reflection, or from outside the index, are not seen.
        next: snapdex graph references Audit.emit

        $ graph tests Invoice
        Invoice  shop/cart.py:15
        no test runs it
        note: Uses by reflection, or from outside the index, are not seen.
        next: snapdex graph impact Invoice
    "#]]
    .assert_eq(&Project::indexed(SHOP).transcript(&asked));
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
