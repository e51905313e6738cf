use snapdex_model::ParseStatus;

use super::PHP;
use crate::tests::{assert_prefixes_are_read, outline};
use crate::{Extractor, Limits};

const SHOP: &str = r#"<?php
namespace Shop;
define('RATE', 3);
/** A cart. */
#[Entity]
final class Cart extends Base {
    const LIMIT = 4;
    protected array $items = [];
    public function __construct(private Clock $clock) {}
    /** @return Item[] */
    private static function total(int $count): array {
        if ($count && RATE) { return []; }
    }
}
interface Priced { function price(); }
trait Counts {}
enum Size { case Small; }
class CartTest extends TestCase { function testTotal() {} }
if (true) { function helper() {} }
"#;

#[test]
fn declarations_of_every_kind_are_symbols() {
    let facts = Extractor::new().extract(&PHP, SHOP, &Limits::default());
    assert_eq!(facts.status, ParseStatus::Parsed);
    assert_eq!(
        outline(&facts.symbols),
        [
            "public constant RATE 3-3",
            "public class Cart 5-14",
            "public constant Cart.LIMIT 7-7",
            "protected field Cart.items 8-8",
            "public constructor Cart.__construct 9-9",
            "private field Cart.clock 9-9",
            "private method Cart.total 11-13",
            "public interface Priced 15-15",
            "public method Priced.price 15-15",
            "public trait Counts 16-16",
            "public enum Size 17-17",
            "public variant Size.Small 17-17",
            "public class CartTest 18-18 test",
            "public method CartTest.testTotal 18-18 test",
            "public function helper 19-19",
        ]
    );
    let (cart, total) = (&facts.symbols[1], &facts.symbols[6]);
    assert_eq!((cart.signature.of(SHOP), cart.doc.of(SHOP)), ("final class Cart extends Base", "/** A cart. */"));
    assert_eq!((total.signature.of(SHOP), total.complexity), ("private static function total(int $count): array", 3));
}

#[test]
fn unfinished_text_is_read() {
    assert_prefixes_are_read(&PHP, SHOP);
}
