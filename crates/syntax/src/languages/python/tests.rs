use snapdex_model::Symbol;

use crate::{Extractor, Limits};

const SOURCE: &str = r#"
# How many at most.
LIMIT = 3
Rows = list[int]

class Color(Enum):
    RED = 1

class Cart:
    """Holds items."""
    def __init__(self):
        self._items = []

    @property
    async def total(self, *, tax: bool = False) -> int:
        def inner(): ...
        for item in self._items:
            if item and tax:
                pass

class CartTests(TestCase):
    def test_total(self): ...
"#;

fn symbols() -> Vec<Symbol> {
    Extractor::new().extract(&super::PYTHON, SOURCE, &Limits::default()).symbols
}

#[test]
fn symbols_have_a_kind_a_visibility_and_lines() {
    assert_eq!(
        crate::tests::outline(&symbols()),
        [
            "public constant LIMIT 3-3",
            "public type Rows 4-4",
            "public enum Color 6-7",
            "public variant Color.RED 7-7",
            "public class Cart 9-19",
            "public constructor Cart.__init__ 11-12",
            "private field Cart._items 12-12",
            "public method Cart.total 14-19",
            "private function Cart.total.inner 16-16",
            "public class CartTests 21-22 test",
            "public method CartTests.test_total 22-22 test",
        ]
    );
}

#[test]
fn symbols_have_a_signature_a_doc_and_a_complexity() {
    let symbols = symbols();
    let named = |name: &str| symbols.iter().find(|symbol| symbol.name == name).unwrap();
    assert_eq!(named("LIMIT").doc.of(SOURCE), "# How many at most.");
    assert_eq!(named("Cart").doc.of(SOURCE), r#""""Holds items.""""#);
    let total = named("total");
    assert_eq!(total.signature.of(SOURCE), "async def total(self, *, tax: bool = False) -> int");
    assert_eq!((total.complexity, total.is_decorated, total.line), (4, true, 15));
}
