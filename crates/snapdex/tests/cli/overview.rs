//! The `overview` tool.

use expect_test::expect;

use crate::support::{Project, SHOP};

#[test]
fn a_map_has_entry_points_modules_key_symbols_and_gaps() {
    let project = Project::indexed(&format!("{SHOP}//- /shop/broken.py\ndef (:\n//- /logo.png\n\0\0\0\n"));
    expect![[r#"
        $ overview
        repo
        7 files, 86 lines, 25 symbols; python 6, toml 1
        coverage: 5 parsed, 1 incomplete, 1 text only, 1 skipped
        entry points
          pyproject.toml  command shop = shop.cli:main
          shop/__init__.py  package root
          shop/cli.py:5  def main()
        modules → what they use most
          shop/cart.py  17 lines → payment.py
          shop/cli.py  18 lines → payment.py, cart.py
          shop/__init__.py  1 line → cart.py
          shop/payment.py  25 lines
          tests/  1 test file, 19 lines
          shop/broken.py  1 line
        key symbols
          shop/cart.py:4  class Cart  (used in 2 files)
          shop/payment.py:9  class CardGateway(Gateway)  (used in 1 file)
          shop/payment.py:4  class Gateway  (used in 1 file)
          shop/cli.py:14  def on_exit()
          shop/payment.py:24  def rounded(cents)
        not indexed in full
          shop/broken.py  parse: partial
          logo.png  skipped: binary

        $ overview --max-tokens 173
        repo
        7 files, 86 lines, 25 symbols; python 6, toml 1
        coverage: 5 parsed, 1 incomplete, 1 text only, 1 skipped
        entry points
          pyproject.toml  command shop = shop.cli:main
        modules → what they use most
          shop/cart.py  17 lines → payment.py
          shop/payment.py  25 lines
          tests/  1 test file, 19 lines
        key symbols
          shop/cart.py:4  class Cart  (used in 2 files)
          shop/payment.py:9  class CardGateway(Gateway)  (used in 1 file)
        10 more: --cursor …

        $ overview tests
        tests/
        1 file, 19 lines, 4 symbols; python 1
        coverage: 1 parsed, 0 incomplete, 0 text only, 0 skipped
        modules → what they use most
          tests/test_cart.py  19 lines
        key symbols
          tests/test_cart.py:4  def paid_cart()
    "#]]
    .assert_eq(&project.transcript(&["overview", "overview --max-tokens 173", "overview tests"]));
}

#[test]
fn an_outline_gives_up_its_inner_symbols_first() {
    let asked = ["overview shop/cart.py", "overview cart.py --limit 3", "overview shop/carts.py"];
    expect![[r#"
        $ overview shop/cart.py
        shop/cart.py  python, 17 lines, 7 symbols
        4-12  class Cart
          5-6  def __init__(self, prices)
          6  self.prices
          8-9  def total(self)
          11-12  def checkout(self, gateway: Gateway)
        15-17  class Invoice
          16-17  def total(self)

        $ overview cart.py --limit 3
        shop/cart.py  python, 17 lines, 7 symbols
        4-12  class Cart
          5-6  def __init__(self, prices)
        15-17  class Invoice
        4 more: --cursor …

        $ overview shop/carts.py
        error: no file `shop/carts.py` in the snapshot. Nearest: shop/cart.py
        exit 2
    "#]]
    .assert_eq(&Project::indexed(SHOP).transcript(&asked));
}

#[test]
fn an_empty_repository_has_an_empty_map() {
    expect![[r#"
        $ overview
        repo
        0 files, 0 lines, 0 symbols
        coverage: 0 parsed, 0 incomplete, 0 text only, 0 skipped
    "#]]
    .assert_eq(&Project::indexed("").transcript(&["overview"]));
}
