use snapdex_model::{ParseStatus, Symbol};

use crate::tests::assert_prefixes_are_read;
use crate::{Extractor, Language, Limits};

/// Asserts the symbols of a text in which `add` is documented, is annotated and forks twice.
#[track_caller]
fn check(language: &str, text: &str, signature: &str, expected: &str) {
    let language = Language::named(language).unwrap();
    let facts = Extractor::new().extract(language, text, &Limits::default());
    assert_eq!(facts.status, ParseStatus::Parsed, "{:?}", facts.error_lines);
    let describe = |symbol: &Symbol| {
        let test = if symbol.is_test { " test" } else { "" };
        format!("{} {} {}{test}", symbol.visibility, symbol.kind, symbol.qualified_name())
    };
    let expected: Vec<_> = expected.split(',').map(str::trim).collect();
    assert_eq!(facts.symbols.iter().map(describe).collect::<Vec<_>>(), expected);
    let add = facts.symbols.iter().find(|symbol| symbol.name == "add").unwrap();
    assert_eq!((add.signature.of(text), add.complexity, add.is_decorated), (signature, 3, true));
    assert!(add.doc.of(text).contains("Adds."));
    assert_prefixes_are_read(language, text);
}

#[test]
fn csharp() {
    let text = "namespace Shop;
public class Cart<T> {
    const int Limit = 3, Spare = 4;
    protected Cart() {}
    /// Adds.
    [Logged]
    public int add(T item) => item == null || Limit > 1 ? 0 : 1;
    public static Cart<T> operator +(Cart<T> a, T b) => a;
    internal int Size { get; }
}
record Line(int Price);
enum State { Open }
delegate void Changed();
class Checks { [Fact] public void adds() {} }";
    let expected = "public class Cart, private constant Cart.Limit, private constant Cart.Spare,
        protected constructor Cart.Cart, public method Cart.add, public method Cart.operator +, internal field Cart.Size,
        internal class Line, public field Line.Price, internal enum State, public variant State.Open,
        internal type Changed, internal class Checks test, public method Checks.adds test";
    check("csharp", text, "public int add(T item)", expected);
}

#[test]
fn kotlin() {
    let text = "package shop
class Cart(private val limit: Int, spare: Int) {
    constructor() : this(1, 2)
    /** Adds. */
    @Logged
    internal fun add(item: Item?): Int = if (item == null || limit > 1) 0 else 1
    companion object { const val MAX = 9 }
}
interface Listener { fun changed() }
enum class State { OPEN }
typealias Carts = List<Cart>
private fun Cart.clear() {}
class Checks { @Test fun adds() {} }
";
    let expected =
        "public class Cart, private field Cart.limit, public constructor Cart.Cart, internal method Cart.add,
        public class Cart.Companion, public constant Cart.Companion.MAX, public interface Listener,
        public method Listener.changed, public enum State, public variant State.OPEN, public type Carts,
        private function clear, public class Checks test, public method Checks.adds test";
    check("kotlin", text, "internal fun add(item: Item?): Int", expected);
}

#[test]
fn scala() {
    let text = "package shop
case class Cart(limit: Int) {
  def this() = this(1)
  /** Adds. */
  @logged
  private[shop] def add(n: Int): Int = if (n > 1) 0 else if (n > 0) 1 else 2
}
object Cart { private val max = 9; type Id = Int }
trait Listener { def changed(): Unit }
enum State { case Open }
class Checks extends AnyFunSuite { def adds() = 1 }
";
    let expected = "public class Cart, public field Cart.limit, public constructor Cart.Cart, internal method Cart.add,
        public class Cart, private field Cart.max, public type Cart.Id, public trait Listener,
        public method Listener.changed, public enum State, public variant State.Open, public class Checks test,
        public method Checks.adds test";
    check("scala", text, "private[shop] def add(n: Int): Int", expected);
}

#[test]
fn swift() {
    let text = "open class Cart {
    private(set) var size = 0, spare = 1
    init() {}
    /// Adds.
    @MainActor
    public func add(_ n: Int) -> Int { (n > 1 || n < 0) ? 0 : 1 }
}
private extension Cart { static func == (a: Cart, b: Cart) -> Bool { true } }
public protocol Listener { func changed() }
enum State { case open(Int), closed }
class Checks: XCTestCase { func testAdds() {} }
";
    let expected = "public class Cart, internal field Cart.size, internal field Cart.spare,
        internal constructor Cart.init, public method Cart.add, private method Cart.==, public interface Listener,
        public method Listener.changed, internal enum State, public variant State.open, public variant State.closed,
        internal class Checks test, internal method Checks.testAdds test";
    check("swift", text, "public func add(_ n: Int) -> Int", expected);
}

#[test]
fn dart() {
    let text = "class Cart {
  static const limit = 3;
  int _size = 0;
  Cart();
  Cart.empty();
  /// Adds.
  @logged
  int add(int n) => n > 1 || n < 0 ? 0 : 1;
  int get size => _size;
}
mixin Logged {}
enum State { open }
typedef Changed = void Function();
void _run() {}
";
    let expected = "public class Cart, public constant Cart.limit, private field Cart._size,
        public constructor Cart.Cart, public constructor Cart.empty, public method Cart.add, public method Cart.size,
        public trait Logged, public enum State, public variant State.open, public type Changed, private function _run";
    check("dart", text, "int add(int n)", expected);
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let shapes = [
        ("csharp", "class A { void f() {", "f(x => {\n", "});\n", "} }"),
        ("kotlin", "fun f() {\n", "f {\n", "}\n", "}"),
        ("scala", "def f = ", "f { x =>\n", "}\n", ""),
        ("swift", "func f() {\n", "f {\n", "}\n", "}"),
        ("dart", "void f() {", "f((x) {\n", "});\n", "}"),
    ];
    for (language, head, open, close, tail) in shapes {
        let text = format!("{head}{}{}{tail}\n", open.repeat(500), close.repeat(500));
        let facts = Extractor::new().extract(Language::named(language).unwrap(), &text, &Limits::default());
        assert!(facts.body.sites.len() >= 500, "{language} is {:?}", facts.status);
    }
}
