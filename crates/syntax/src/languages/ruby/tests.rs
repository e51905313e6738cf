use snapdex_model::ParseStatus;

use super::RUBY;
use crate::tests::{assert_prefixes_are_read, outline};
use crate::{Extractor, Limits};

const SHOP: &str = r#"module Shop
  Point = Struct.new(:x)
  class Billing::Cart < Base
    LIMIT = 4
    attr_reader :items
    def initialize = @items = []
    # The sum.
    def total(rate = 1)
      if rate && LIMIT then 1 else 2 end
    end
    alias sum total
    def self.empty; end
    def hidden; end
    private :hidden
    protected
    def ==(other); end
  end
end
describe Shop do
  it "adds up" do end
end
"#;

#[test]
fn declarations_of_every_kind_are_symbols() {
    let facts = Extractor::new().extract(&RUBY, SHOP, &Limits::default());
    assert_eq!(facts.status, ParseStatus::Parsed);
    assert_eq!(
        outline(&facts.symbols),
        [
            "public module Shop 1-18",
            "public class Shop.Point 2-2",
            "public field Shop.Point.x 2-2",
            "public class Shop.Billing.Cart 3-17",
            "public constant Shop.Billing.Cart.LIMIT 4-4",
            "public field Shop.Billing.Cart.items 5-5",
            "public constructor Shop.Billing.Cart.initialize 6-6",
            "private field Shop.Billing.Cart.@items 6-6",
            "public method Shop.Billing.Cart.total 8-10",
            "public method Shop.Billing.Cart.sum 11-11",
            "public method Shop.Billing.Cart.empty 12-12",
            "private method Shop.Billing.Cart.hidden 13-13",
            "protected method Shop.Billing.Cart.== 16-16",
            "public function describe Shop 19-21 test",
            "public function describe Shop.it adds up 20-20 test",
        ]
    );
    let total = &facts.symbols[8];
    assert_eq!(
        (total.signature.of(SHOP), total.doc.of(SHOP), total.complexity),
        ("def total(rate = 1)", "# The sum.", 3)
    );
}

#[test]
fn unfinished_text_is_read() {
    assert_prefixes_are_read(&RUBY, SHOP);
}
