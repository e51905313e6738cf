use snapdex_model::ParseStatus;

use crate::tests::{assert_prefixes_are_read, outline};
use crate::{Extraction, Extractor, Limits};

const SOURCE: &str = r#"
/// How many at most.
pub const LIMIT: u8 = 3;
pub(crate) enum Color { Red, Mixed { share: u8 } }
pub trait Priced { fn price(&self) -> u8; }
/// Holds items.
#[derive(Clone)]
pub struct Cart { items: Vec<u8> }
impl Priced for Cart {
    #[traced]
    fn price(&self) -> u8 {
        fn inner() { log!("é{LIMIT}", |(a, b)| x::<u8>(a.0.1), let y = z?) }
        if self.items.is_empty() && LIMIT > 0 { 0 } else { 1 }
    }
}
macro_rules! cart { () => {} }
wrapped! { fn hidden() { loop {} } }
#[cfg(test)]
mod tests { use super::{*, a::{self as b}}; fn helper() {} }
"#;

fn extract(text: &str) -> Extraction {
    Extractor::new().extract(&super::RUST, text, &Limits::default())
}

#[test]
fn symbols_have_a_kind_a_visibility_and_lines() {
    assert_eq!(
        outline(&extract(SOURCE).symbols),
        [
            "public constant LIMIT 3-3",
            "internal enum Color 4-4",
            "public variant Color.Red 4-4",
            "public variant Color.Mixed 4-4",
            "public field Color.Mixed.share 4-4",
            "public trait Priced 5-5",
            "public method Priced.price 5-5",
            "public struct Cart 7-8",
            "private field Cart.items 8-8",
            "public method Cart.price 10-14",
            "private function Cart.price.inner 12-12",
            "internal macro cart 16-16",
            "private function hidden 17-17",
            "private module tests 18-19 test",
            "private function tests.helper 19-19 test"
        ]
    );
}

#[test]
fn symbols_have_a_signature_a_doc_and_a_complexity() {
    let symbols = extract(SOURCE).symbols;
    let named = |name: &str| symbols.iter().find(|symbol| symbol.qualified_name() == name).unwrap();
    assert_eq!(named("Cart").doc.of(SOURCE), "/// Holds items.");
    assert!(named("Priced.price").is_declaration && !named("Cart").is_decorated);
    let price = named("Cart.price");
    assert_eq!(price.signature.of(SOURCE), "fn price(&self) -> u8");
    assert_eq!((price.complexity, price.is_decorated, price.line), (3, true, 11));
    assert_eq!(named("hidden").complexity, 2);
}

#[test]
fn every_prefix_of_a_file_is_read() {
    assert_prefixes_are_read(&super::RUST, SOURCE);
}

#[test]
fn it_is_the_type_that_implements_a_trait() {
    let Extraction { symbols, body, .. } = extract(SOURCE);
    let site = body.sites.iter().find(|site| site.kind == snapdex_model::ReferenceKind::Implements).unwrap();
    assert_eq!(symbols[site.from.unwrap() as usize].name, "Cart");
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    for (open, close) in [("call(\n", ")\n"), ("wrap!{\n", "}\n"), ("wrap!(|x|\n", ")\n"), ("{\n", "}\n")] {
        let text = format!("fn deep() {{ {} 1 {} }}", open.repeat(2_000), close.repeat(2_000));
        assert_eq!(extract(&text).status, ParseStatus::Parsed);
    }
}
