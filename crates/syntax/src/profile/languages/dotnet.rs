//! C# and F#.

use super::forms::{CHARACTER, SLASHES, STARS, long, raw, short};
use crate::profile::lexis::Form;
use crate::profile::names::Alphabet;
use crate::profile::testing::has_any;
use crate::profile::*;

const TRIPLE: Form = raw("\"\"\"", "\"\"\"");
const VERBATIM: Form = Form::Special(b'@', verbatim);
static CSHARP_LEXIS: Lexis = Lexis::new(&[SLASHES, STARS, VERBATIM, TRIPLE, short("\""), short("'")]);
static FSHARP_LEXIS: Lexis = Lexis::new(&[
    SLASHES,
    // Multiplication as a function.
    Form::Special(b'(', |text, start| text[start..].starts_with(b"(*)").then_some((Part::Code, start + 3))),
    Form::NestedBlock("(*", "*)"),
    VERBATIM,
    TRIPLE,
    long("\""),
    CHARACTER,
]);

const CSHARP_WORDS: &str = "abstract as base bool break byte case catch char checked class const continue decimal \
    default delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit \
    in int interface internal is lock long namespace new null object operator out override params private protected \
    public readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try \
    typeof uint ulong unchecked unsafe ushort using virtual void volatile while";
const FSHARP_WORDS: &str = "_ abstract and as asr assert base begin class const default delegate do done downcast \
    downto elif else end exception extern false finally fixed for fun function global if in inherit inline interface \
    internal land lazy let lor lsl lsr lxor match member mod module mutable namespace new not null of open or override \
    private public rec return sig static struct then to true try type upcast use val void when while with yield";

pub(crate) static CSHARP: Profile = Profile {
    group: Group("csharp"),
    usage: &usage::CSHARP,
    names: names(&[CSHARP_WORDS], Alphabet::UNICODE, ["@", ""]),
    lexis: &CSHARP_LEXIS,
    spacing: Spacing::Free,
    directives: &["#!"],
    scoping: Scoping::of_classes(&["this"], &["base"]),
    modules: Modules::BY_NAME,
    tests: TESTS,
};

pub(crate) static FSHARP: Profile = Profile {
    group: Group("fsharp"),
    usage: &usage::LITTLE_KNOWN,
    names: names(&[FSHARP_WORDS], Alphabet { is_unicode: true, at_start: "", within: "'", at_end: "" }, ["``", "``"]),
    lexis: &FSHARP_LEXIS,
    spacing: Spacing::Indentation,
    directives: &["#!"],
    scoping: Scoping::FUNCTIONS,
    modules: Modules::BY_NAME,
    tests: TESTS,
};

const TESTS: Tests = Tests {
    sure_files: &[],
    files: &["*Test", "*Tests", "*Specs", "*Facts", "*Fixture"],
    is_in_text: |text| {
        has_any(text, &["[Fact", "[Theory", "[Test]", "[TestCase(", "[TestMethod", "[TestFixture", "[<Test", "[<Fact"])
            || has_any(text, &["Xunit", "NUnit.Framework", "TestTools.UnitTesting", "open Expecto"])
    },
    lie_beside_code: false,
    marks: Marks::WithRunner,
    prefixes: &[],
    command: runners::dotnet::command,
};

const fn names(reserved: &'static [&'static str], alphabet: Alphabet, raw: [&'static str; 2]) -> Names {
    Names {
        reserved,
        members_take_any_word: false,
        ignores_case: false,
        alphabet,
        raw: Some(raw),
        objection: |_, _, _| None,
        confines: |_| Sharing::Repository,
        short_forms: &[|name| Some(name.strip_suffix("Attribute").filter(|it| !it.is_empty()).unwrap_or(name).into())],
    }
}

/// `@"…"` or `@$"…"`, in which a quote is written twice.
fn verbatim(text: &[u8], start: usize) -> Option<(Part, usize)> {
    let mut end = start + ["@\"", "@$\""].into_iter().find(|open| text[start..].starts_with(open.as_bytes()))?.len();
    while let Some(length) = memchr::memchr(b'"', &text[end..]) {
        end += length + 1;
        if text.get(end) != Some(&b'"') {
            return Some((Part::String, end));
        }
        end += 1;
    }
    Some((Part::String, text.len()))
}
