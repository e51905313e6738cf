use snapdex_model::Symbol;
use snapdex_model::facts::Family;

use super::PYTHON;
use super::vocabulary::VOCABULARY;
use crate::language::{Files, Language, Method};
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

#[test]
fn shortening_changes_no_fact_and_hides_no_error() {
    static WHOLE: Language = Language {
        name: "python",
        family: Family::Python,
        profile: &crate::profile::languages::PYTHON,
        files: Files::NONE,
        method: Method::walker(tree_sitter_python::LANGUAGE, &VOCABULARY, super::walk),
    };
    let text = r#"
from .a.b import c
import d.e as f
__all__ = ["Cart", 'total']
class Cart(base.Model, metaclass=abc.ABCMeta):
	'''Doc with "quotes" and a \
	continuation.'''
	items: t.List["m.Item"] = rb"\"" b'' # trailing
	def total(self, tax=a.b) -> "int":
		# Before.
		self.sum = (self.a.b.c.d.e.f.g.h.i.j(1.5, .5, 1.e3, k=x.y)  # inside
		    . next.one + f"{self.name!r} {d["k"]}" "" '' + "a".join(x.y for x in y.z) if not"b"else \
		  p.q[r.s:t.u])
		for self.i in u.v: w.x()
		with a.b() as c.d: lambda q=r.s: q.t
		match a.b:
			case m.Point(x=k.V) | "s": return {n.o: p.q == r.s, "k": (z := a.b)}  # last
		# After.
"#;
    let broken =
        ["f(a.b=1)", "def a.b(): pass", "(a.b := 1)", "x = 'open", "x = 'a' 1", "import a.b(", "lambda a.b: 1"];
    // A string inside another with the same quotes makes the short form fail, so try it with and without.
    for text in [text, &text.replace(r#"d["k"]"#, "d['k']")].into_iter().chain(broken) {
        let [short, whole] =
            [&PYTHON, &WHOLE].map(|language| Extractor::new().extract(language, text, &Limits::default()));
        assert_eq!(short, whole, "{text}");
        assert_eq!(short.error_lines.is_empty(), !broken.contains(&text), "{text}");
    }
}
