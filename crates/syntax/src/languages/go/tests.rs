use snapdex_model::ParseStatus;

use crate::tests::{assert_prefixes_are_read, outline};
use crate::{Extraction, Extractor, Limits};

const SOURCE: &str = r#"
package shop

const (
	// Limit is how many at most.
	Limit = iota
	spare
)

type Priced interface{ Price() int }

// Cart holds items.
type Cart[T any] struct {
	sync.Mutex
	items []T
}

type Rows = []int

func (c *Cart[T]) Price(tax bool) (total int) {
	for range c.items {
		if tax && table[key](c) > 0 { var local = struct{ é int }{} }
	}
}

func TestPrice(t *testing.T) {}
func Testify() {}
"#;

fn extract(text: &str) -> Extraction {
    Extractor::new().extract(&super::GO, text, &Limits::default())
}

#[test]
fn symbols_have_a_kind_a_visibility_and_lines() {
    assert_eq!(
        outline(&extract(SOURCE).symbols),
        [
            "public constant Limit 6-6",
            "internal constant spare 7-7",
            "public interface Priced 10-10",
            "public method Priced.Price 10-10",
            "public struct Cart 13-16",
            "internal field Cart.items 15-15",
            "public type Rows 18-18",
            "public method Cart.Price 20-24",
            "public function TestPrice 26-26 test",
            "public function Testify 27-27"
        ]
    );
}

#[test]
fn symbols_have_a_signature_a_doc_and_a_complexity() {
    let symbols = extract(SOURCE).symbols;
    let named = |name: &str| symbols.iter().find(|symbol| symbol.qualified_name() == name).unwrap();
    assert_eq!(named("Limit").doc.of(SOURCE), "// Limit is how many at most.");
    assert_eq!(named("Cart").doc.of(SOURCE), "// Cart holds items.");
    assert_eq!(named("Cart").signature.of(SOURCE), "type Cart[T any] struct");
    let price = named("Cart.Price");
    assert_eq!(price.signature.of(SOURCE), "func (c *Cart[T]) Price(tax bool) (total int)");
    assert_eq!((price.complexity, named("Priced.Price").complexity), (4, 0));
}

#[test]
fn every_prefix_of_a_file_is_read() {
    assert_prefixes_are_read(&super::GO, SOURCE);
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let text = format!("var deep = {}1{}", "call(\n".repeat(3_000), ",\n)".repeat(3_000));
    assert_eq!(extract(&text).status, ParseStatus::Parsed);
}
