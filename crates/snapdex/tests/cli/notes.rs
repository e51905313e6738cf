//! Team notes.

use expect_test::expect;

use crate::support::{Project, SHOP};

const NOTES: &str = "\
//- /.snapdex/notes/cents.md
---
anchors: [Cart.total, Cart.discount]
---
Totals are in cents.
//- /.snapdex/notes/payment.md
# Ask before changing `shop/payment.py`

It is audited.
//- /.snapdex/notes/rounding.md
`rounded` must never give `None`.
";

#[test]
fn notes_appear_beside_their_anchors_and_say_which_are_gone() {
    let project = Project::new(&format!("{SHOP}{NOTES}"));
    project.commit("Ada", "Start");
    project.stdout(&["index", "--model", "none"]);
    expect![[r#"
        $ read Cart.total
        Cart.total  shop/cart.py:8-9
        8	    def total(self):
        9	        return sum(self.prices)
        team note .snapdex/notes/cents.md on Cart.total [gone: Cart.discount]: Totals are in cents.

        $ read rounded
        rounded  shop/payment.py:24-25
        24	def rounded(cents):
        25	    return int(cents)
        team note .snapdex/notes/payment.md on shop/payment.py: Ask before changing `shop/payment.py` It is audited.
        team note .snapdex/notes/rounding.md on rounded: `rounded` must never give `None`.

        $ read Invoice.total
        Invoice.total  shop/cart.py:16-17
        16	    def total(self):
        17	        return 0
    "#]]
    .assert_eq(&project.transcript(&["read Cart.total", "read rounded", "read Invoice.total"]));
    let context = project.json(&["context", "Cart.total", "--path", "shop"]);
    assert_eq!(context["team_notes"][0]["gone"][0], "Cart.discount");
    project.edit("shop/payment.py", "def rounded", "def whole");
    let review = project.stdout(&["review"]);
    let notes = Vec::from_iter(review.lines().filter(|line| line.starts_with("team note")));
    expect![[r#"
        team note .snapdex/notes/rounding.md on rounded [gone: rounded]: `rounded` must never give `None`.
        team note .snapdex/notes/payment.md on shop/payment.py: Ask before changing `shop/payment.py` It is audited."#]]
    .assert_eq(&notes.join("\n"));
}
