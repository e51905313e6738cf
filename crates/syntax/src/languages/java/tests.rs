use snapdex_model::{ParseStatus, Symbol};

use super::JAVA;
use crate::{Extractor, Limits};

const SOURCE: &str = "package shop;
/** A cart. */
@Entity
public class Cart<T> extends Base {
    static final int LIMIT = 3, SPARE = 4;
    private T item;
    protected Cart() {}
    /** Adds. */
    @Override
    public <U> int add(U item, int... counts) throws Full {
        new Runnable() { public void run() {} };
        return item == null || LIMIT > 1 ? 0 : 1;
    }
    interface Listener { void changed(); }
    enum State { OPEN { void close() {} } }
    record Line(int price) {}
    class Checks { @Test void adds() {} }
}";

fn symbols() -> Vec<Symbol> {
    let facts = Extractor::new().extract(&JAVA, SOURCE, &Limits::default());
    assert_eq!(facts.status, ParseStatus::Parsed);
    facts.symbols
}

#[test]
fn declarations_of_every_kind_are_symbols() {
    let describe = |symbol: &Symbol| format!("{} {} {}", symbol.visibility, symbol.kind, symbol.qualified_name());
    let expected = [
        "public class Cart",
        "internal constant Cart.LIMIT",
        "internal constant Cart.SPARE",
        "private field Cart.item",
        "protected constructor Cart.Cart",
        "public method Cart.add",
        "public method Cart.add.run",
        "internal interface Cart.Listener",
        "public method Cart.Listener.changed",
        "internal enum Cart.State",
        "public variant Cart.State.OPEN",
        "internal method Cart.State.OPEN.close",
        "internal class Cart.Line",
        "public field Cart.Line.price",
        "internal class Cart.Checks",
        "internal method Cart.Checks.adds",
    ];
    assert_eq!(symbols().iter().map(describe).collect::<Vec<_>>(), expected);
}

#[test]
fn a_symbol_has_its_header_its_comment_and_its_traits() {
    let symbols = symbols();
    let named = |name: &str| symbols.iter().find(|symbol| symbol.name == name).unwrap();
    let (cart, add) = (named("Cart"), named("add"));
    assert_eq!(
        (cart.signature.of(SOURCE), cart.doc.of(SOURCE)),
        ("public class Cart<T> extends Base", "/** A cart. */")
    );
    assert_eq!(add.signature.of(SOURCE), "public <U> int add(U item, int... counts) throws Full");
    assert_eq!((add.doc.of(SOURCE), add.line, add.start_line, add.complexity), ("/** Adds. */", 10, 9, 3));
    assert!(cart.is_decorated && !add.is_decorated && named("changed").is_declaration);
    assert!(named("Checks").is_test && named("adds").is_test && !cart.is_test);
}
