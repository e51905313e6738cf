//! The `read` tool.

use expect_test::expect;

use crate::support::{Project, SHOP};

#[test]
fn symbols_lines_and_files_are_read() {
    expect![[r#"
        $ read CardGateway.charge shop/cart.py:8-9
        CardGateway.charge  shop/payment.py:10-12
        10	    def charge(self, cents):
        11	        """Takes the money. It may be declined."""
        12	        return rounded(cents)
        shop/cart.py:8-9
        8	    def total(self):
        9	        return sum(self.prices)

        $ read shop/cart.py:12
        Cart.checkout  shop/cart.py:11-12
        11	    def checkout(self, gateway: Gateway):
        12	        return gateway.charge(self.total())

        $ read shop/__init__.py
        shop/__init__.py:1-1
        1	from shop.cart import Cart

        $ read shop.payment.rounded roundd
        rounded  shop/payment.py:24-25
        24	def rounded(cents):
        25	    return int(cents)
        note: no symbol `roundd` in the snapshot. Nearest: rounded

        $ read Cart --limit 2
        Cart  shop/cart.py:4-12
        4	class Cart:
        5	    def __init__(self, prices):
        7 more: --cursor …
    "#]]
    .assert_eq(&Project::indexed(SHOP).transcript(&[
        "read CardGateway.charge shop/cart.py:8-9",
        "read shop/cart.py:12",
        "read shop/__init__.py",
        "read shop.payment.rounded roundd",
        "read Cart --limit 2",
    ]));
}

#[test]
fn mistakes_say_what_would_do() {
    let asked = ["read shop/cart.py:90-99", "read shop/cart.py:9-3", "read shop", "read ../outside.py", "read total"];
    expect![[r#"
        $ read shop/cart.py:90-99
        error: argument `target`: shop/cart.py has only 17 lines.
        exit 2

        $ read shop/cart.py:9-3
        error: argument `target`: lines start at 1, and a range runs upwards, as in path:10-40.
        exit 2

        $ read shop
        error: `shop` is a folder. Name a file, or ask `overview` for a map of it.
        exit 2

        $ read ../outside.py
        error: no file `../outside.py` in the snapshot. Try `search`.
        exit 2

        $ read total
        Cart.total  shop/cart.py:8-9
        8	    def total(self):
        9	        return sum(self.prices)
        Invoice.total  shop/cart.py:16-17
        16	    def total(self):
        17	        return 0
        note: `total` has 2 definitions; the most used is first.
    "#]]
    .assert_eq(&Project::indexed(SHOP).transcript(&asked));
}

#[test]
fn pages_join_to_the_whole_file() {
    let text: String = (0..150).map(|n| format!("line_{n} = 'é{n}'\n")).collect();
    let project = Project::indexed(&format!("//- /a.py\n{text}"));
    let (mut read, mut pages, mut cursor) = (String::new(), 0, Some(String::new()));
    while let Some(at) = cursor {
        let page = project.json(&["read", "a.py", "--max-tokens", "500", "--cursor", &at]);
        read += page["results"][0]["text"].as_str().unwrap();
        (pages, cursor) = (pages + 1, page["cursor"].as_str().map(str::to_owned));
    }
    assert!(pages > 1);
    assert_eq!(read, text);
}
