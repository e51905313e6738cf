//! Definitions, callees, hierarchies and imports.

use expect_test::expect;

use crate::support::{Project, SHOP};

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
        1 call
        shop/cli.py
          11  job.cart.checkout(None)  → Cart.checkout shop/cart.py:11  [inferred]
        1 unresolved
        shop/cli.py
          10  job.thing.checkout(None)  → perhaps Cart.checkout shop/cart.py:11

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
