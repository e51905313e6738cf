//! C, C++ and Zig.

use super::forms::{CHARACTER, SLASHES, STARS, short, string_until};
use crate::profile::lexis::Form;
use crate::profile::names::Alphabet;
use crate::profile::testing::{has_any, starts_a_line};
use crate::profile::*;

static LEXIS: Lexis = Lexis::new(&[SLASHES, STARS, Form::Special(b'"', raw_string), short("\""), CHARACTER]);
static ZIG_LEXIS: Lexis = Lexis::new(&[
    SLASHES,
    Form::Special(b'\\', |text, start| string_until(text, start, text[start..].starts_with(b"\\\\").then_some(b"\n")?)),
    short("\""),
    CHARACTER,
]);

const SHARED_WORDS: &str = "alignas alignof asm auto bool break case char const constexpr continue default do double \
    else enum extern false float for goto if inline int long nullptr register return short signed sizeof static \
    static_assert struct switch thread_local true typedef union unsigned void volatile while";
const C_WORDS: &str = "restrict typeof typeof_unqual _Alignas _Alignof _Atomic _BitInt _Bool _Complex _Generic \
    _Imaginary _Noreturn _Static_assert _Thread_local";
const CPP_WORDS: &str = "and and_eq bitand bitor catch char8_t char16_t char32_t class co_await co_return co_yield \
    compl concept const_cast consteval constinit decltype delete dynamic_cast explicit export friend mutable namespace \
    new noexcept not not_eq operator or or_eq private protected public reinterpret_cast requires static_cast template \
    this throw try typeid typename using virtual wchar_t xor xor_eq";
const ZIG_WORDS: &str = "_ addrspace align allowzero and anyframe anytype asm bool break callconv catch comptime const \
    continue defer else enum errdefer error export extern false fn for if inline linksection noalias noinline \
    nosuspend null opaque or orelse packed pub resume return struct suspend switch test threadlocal true try type \
    undefined union unreachable usize var void volatile while";
/// The longest delimiter of a raw string, with its bracket.
const LONGEST_DELIMITER: usize = 17;

pub(crate) static C: Profile = c(&[SHARED_WORDS, C_WORDS]);
pub(crate) static CPP: Profile = c(&[SHARED_WORDS, CPP_WORDS]);

pub(crate) static ZIG: Profile = Profile {
    group: Group("zig"),
    usage: &usage::LITTLE_KNOWN,
    names: Names::simple(Alphabet::ASCII, &[ZIG_WORDS]),
    lexis: &ZIG_LEXIS,
    spacing: Spacing::Free,
    directives: &[],
    scoping: Scoping::FUNCTIONS,
    modules: Modules::BY_NAME,
    tests: Tests::named(&["*_test", "*_tests"], |text| text.contains("test \"")),
};

const fn c(reserved: &'static [&'static str]) -> Profile {
    Profile {
        group: Group("c"),
        usage: &usage::C,
        names: Names::simple(Alphabet::UNICODE, reserved),
        lexis: &LEXIS,
        spacing: Spacing::Free,
        directives: &[],
        scoping: Scoping {
            sharing: Sharing::Repository,
            namesakes: Namesakes::Overloads,
            declarations: Declarations::Linked,
            bare_members: BareMembers::Freely,
            fields_stand_apart: false,
            is_duck_typed: false,
            inheritance: Inheritance::InFile,
            own_object: &["this"],
            base_object: &[],
        },
        modules: Modules::BY_IMPORT,
        tests: Tests {
            sure_files: &[],
            files: &["test_*", "*_test", "*_tests", "*_unittest", "*-test", "*.test"],
            is_in_text: |text| {
                starts_a_line(text, &["TEST(", "TEST_", "TYPED_TEST", "SCENARIO(", "START_TEST(", "void test_"])
                    || has_any(text, &["main(", "gtest", "gmock", "kunit", "cmocka", "doctest", "boost/test"])
            },
            lie_beside_code: true,
            marks: Marks::WithRunner,
            prefixes: &["test", "Test"],
            command: |_, _| None,
        },
    }
}

/// At the quote of `R"tag(…)tag"`.
fn raw_string(text: &[u8], quote: usize) -> Option<(Part, usize)> {
    let rest = text[..quote].ends_with(b"R").then_some(&text[quote + 1..])?;
    let length = rest.iter().take(LONGEST_DELIMITER).position(|byte| b"(\" \n".contains(byte))?;
    (rest[length] == b'(').then_some(())?;
    string_until(text, quote + 1, &[b")", &rest[..length], b"\""].concat())
}
