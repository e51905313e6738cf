use snapdex_model::{ParseStatus, Symbol};

use crate::{Extraction, Extractor, Limits, detect};

fn extract(path: &str, text: &str) -> Extraction {
    Extractor::new().extract(detect(path, text).unwrap(), text, &Limits::default())
}

fn outline(path: &str, text: &str) -> Vec<String> {
    let describe = |symbol: &Symbol| {
        let Symbol { kind, visibility, start_line, end_line, .. } = symbol;
        let marks = [(symbol.is_test, " test"), (symbol.is_declaration, " declaration"), (symbol.is_decorated, " @")];
        let marks: String = marks.into_iter().filter_map(|(holds, mark)| holds.then_some(mark)).collect();
        format!("{visibility} {kind} {} {start_line}-{end_line}{marks}", symbol.qualified_name())
    };
    let facts = extract(path, text);
    assert_eq!(facts.status, ParseStatus::Parsed);
    facts.symbols.iter().map(describe).collect()
}

const TYPED: &str = "\
const LIMIT = 3, spare = 4;
export enum Color { Red }
export interface Priced<in out T> { price(): T }
type Row = { id: number };
/** Holds items. */
@sealed
export class Cart {
  #count = 0;
  constructor(protected owner: string) {}
  /** Adds up. */
  @cached
  async total(tax = false): Promise<number> {
    const round = (sum: number) => sum ?? 0;
    for (const item of []) if (item && tax) watch({ next() {} });
  }
}
export default () => {};
export { LIMIT };
";

#[test]
fn symbols_have_a_kind_a_visibility_and_lines() {
    assert_eq!(
        outline("cart.ts", TYPED),
        [
            "public constant LIMIT 1-1",
            "private constant spare 1-1",
            "public enum Color 2-2",
            "public variant Color.Red 2-2",
            "public interface Priced 3-3",
            "public method Priced.price 3-3 declaration",
            "private type Row 4-4",
            "public field Row.id 4-4",
            "public class Cart 6-16 @",
            "private field Cart.#count 8-8",
            "public constructor Cart.constructor 9-9",
            "protected field Cart.owner 9-9",
            "public method Cart.total 11-15 @",
            "private function Cart.total.round 13-13",
            "public function default 17-17",
        ]
    );
}

#[test]
fn symbols_have_a_signature_a_doc_and_a_complexity() {
    let symbols = extract("cart.ts", TYPED).symbols;
    let details = |name: &str| {
        let symbol = symbols.iter().find(|symbol| symbol.name == name).unwrap();
        (symbol.signature.of(TYPED), symbol.doc.of(TYPED), symbol.complexity)
    };
    assert_eq!(details("Cart"), ("class Cart", "/** Holds items. */", 0));
    assert_eq!(details("total"), ("async total(tax = false): Promise<number>", "/** Adds up. */", 4));
    assert_eq!(details("round"), ("const round = (sum: number)", "", 2));
}

#[test]
fn assignments_define_symbols_in_javascript() {
    let text = "\
function Queue() { this.items = []; }
Queue.prototype.push = function () {};
function helper() {}
exports.drain = () => {};
exports.Queue = Queue;
";
    assert_eq!(
        outline("queue.js", text),
        [
            "public class Queue 1-1",
            "public field Queue.items 1-1",
            "public method Queue.push 2-2",
            "private function helper 3-3",
            "public function drain 4-4",
        ]
    );
}

#[test]
fn suites_and_cases_are_tests() {
    let text = "\
describe('Cart', () => {
  function fill() {}
  it.each([1])(`adds
    up`, async () => {});
});
pattern.test('text');
";
    assert_eq!(
        outline("cart.jsx", text),
        [
            "private function describe Cart 1-5 test",
            "private function describe Cart.fill 2-2 test",
            "private function describe Cart.it adds up 3-4 test",
        ]
    );
}

#[test]
fn every_prefix_of_a_file_is_read() {
    let untyped = "/** @param {A<b.C[]|?D>} é */ function A(é) { this.a = <B c={`${é}`} /> }\nA.prototype = { ...b };";
    for (path, text) in [("a.ts", TYPED), ("a.js", untyped)] {
        for (end, _) in text.char_indices() {
            let symbols = extract(path, &text[..end]).symbols;
            assert!(symbols.iter().all(|symbol| symbol.span.end as usize <= end), "{}", &text[..end]);
        }
    }
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    for (open, close) in [("f(() => {\n", "})\n"), ("x = {a:\n", "}\n"), ("a &&\n", ""), ("x as {a:\n", "}\n")] {
        let text = format!("{}b{}\nfunction after() {{}}", open.repeat(1_000), close.repeat(1_000));
        assert!(extract("a.ts", &text).symbols.iter().any(|symbol| symbol.name == "after"), "{open}");
    }
    for key in ["exports", "other"] {
        let text = format!("{{\"{key}\": {}", "[\n".repeat(100_000));
        assert_eq!(extract("package.json", &text).status, snapdex_model::ParseStatus::Partial);
    }
}
