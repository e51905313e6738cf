use snapdex_model::ParseStatus;

use super::CPP;
use crate::tests::{assert_prefixes_are_read, outline};
use crate::{Extractor, Limits, detect};

const SHOP: &str = r#"namespace shop {
/// A cart.
template <typename T>
class SHOP_API Cart final : public Base<T> {
  int count_ GUARDED_BY(lock_) = 0;
  Q_OBJECT
 public:
  SHOP_API explicit Cart(Options options = {});
  virtual ~Cart() = default;
  [[nodiscard]] virtual int total() const NOEXCEPT = 0;
  operator bool() const { return count_ && R"(")"; }
  bool operator == (const Cart&) const;
  enum class Size { Small };
  using Items = std::vector<T>;
};
namespace { int helper(Cart<int>&& cart) { FOR_EACH(item, cart) { use(item); } } }
int Order::total() const { return 0; }
}
TEST_F(CartTest, AddsUp) { EXPECT_THROW(int x = 1; f(x), Error); }
"#;

#[test]
fn declarations_of_every_kind_are_symbols_and_macros_are_not_their_names() {
    let facts = Extractor::new().extract(&CPP, SHOP, &Limits::default());
    assert_eq!((facts.status, facts.error_lines), (ParseStatus::Parsed, vec![]));
    assert_eq!(
        outline(&facts.symbols),
        [
            "public module shop 1-18",
            "public class shop.Cart 3-15",
            "private field shop.Cart.count_ 5-5",
            "public constructor shop.Cart.Cart 8-8",
            "public method shop.Cart.~Cart 9-9",
            "public method shop.Cart.total 10-10",
            "public method shop.Cart.operator bool 11-11",
            "public method shop.Cart.operator== 12-12",
            "public enum shop.Cart.Size 13-13",
            "public variant shop.Cart.Size.Small 13-13",
            "public type shop.Cart.Items 14-14",
            "private function shop.helper 16-16",
            "public method shop.Order.total 17-17",
            "public function CartTest.AddsUp 19-19 test",
        ]
    );
    assert_eq!(facts.symbols[1].doc.of(SHOP), "/// A cart.");
    assert_eq!(facts.symbols[12].signature.of(SHOP), "int Order::total() const");
    assert_eq!((facts.symbols[6].complexity, facts.symbols[11].complexity), (2, 1));
}

#[test]
fn what_the_grammar_lacks_is_rewritten() {
    for (text, name) in [
        ("typedef int (Cart::*Method)(int);", "Method"),
        ("typedef BOOL (WINAPI *Hook)(int);", "Hook"),
        ("void fill(const void* = 0) { items = new Item*[4]; (this->*method)(); }", "fill"),
        (r#"void print() { printf("%" PRId64 "a", va_arg(list, const char*)); }"#, "print"),
        ("inline Cart::operator bool() const { return true; }", "Cart.operator bool"),
        ("template <class T> LIB_CONSTEXPR inline T __find(T __first) { return __first; }", "__find"),
    ] {
        let facts = Extractor::new().extract(&CPP, text, &Limits::default());
        assert_eq!((facts.symbols[0].qualified_name().as_str(), facts.status), (name, ParseStatus::Parsed), "{text}");
    }
}

#[test]
fn unfinished_text_is_read() {
    assert_prefixes_are_read(&CPP, SHOP);
}

#[test]
fn a_header_is_cpp_only_where_c_could_not_read_it() {
    let language = |text| detect("a.h", text).unwrap().name;
    for text in
        ["class Cart;", "namespace shop {}", "namespace {}", "template <int N> int f();", "void f(std::string name);"]
    {
        assert_eq!(language(text), "cpp", "{text}");
    }
    for text in [
        "struct class *class; // class Cart, std::string",
        "#ifdef __cplusplus\n#if A\n#endif\nclass Cart;\n#endif\nint f(void);",
        "void f(void) { asm(\"\" ::: \"memory\"); }",
    ] {
        assert_eq!(language(text), "c", "{text}");
    }
}

#[test]
fn a_header_of_structs_is_cpp_only_if_c_could_not_have_them() {
    let language = |members: &str| crate::detect("a.h", &format!("struct Spot {members};")).unwrap().name;
    for cpp in [
        "{ Spot(int x); }",
        "{ ~Spot(); }",
        "{ int x = 0; }",
        "{ bool near(Spot a) const; }",
        "{ int f() { } }",
        ": Base { }",
    ] {
        assert_eq!(language(cpp), "cpp", "{cpp}");
    }
    let in_c = [
        "{ int (*f)(int); size_t (*g)(void); }",
        "{ DECLARE_BITS(a, 8); u32 b __aligned(8); int c aligned(4); STACK_OF(X) *d; }",
        "{ enum { A = 1 } kind; unsigned bits : ~0 & 3; union PACKED(1) { int a; } b; }",
    ];
    for c in in_c {
        assert_eq!(language(c), "c", "{c}");
    }
}
