//! Clojure, Elixir, Erlang, Haskell and OCaml.

use super::forms::{CHARACTER, HASH, interpolated, long, raw, short, signed_character};
use crate::profile::lexis::Form;
use crate::profile::names::{Alphabet, keeps_its_case};
use crate::profile::testing::has_any;
use crate::profile::*;

static CLOJURE_LEXIS: Lexis = Lexis::new(&[Form::Line(";"), long("\"")]);
static ELIXIR_LEXIS: Lexis = Lexis::new(&[
    // Interpolation in a sigil.
    Form::Special(b'#', |text, start| text[start..].starts_with(b"#{").then_some((Part::Code, start + 2))),
    HASH,
    long("\"\"\""),
    long("'''"),
    interpolated(long("\""), "#{"),
    short("'"),
    Form::Special(b'?', signed_character),
]);
static ERLANG_LEXIS: Lexis = Lexis::new(&[Form::Line("%"), long("\""), Form::Special(b'$', signed_character)]);
static HASKELL_LEXIS: Lexis =
    Lexis::new(&[Form::LineAfterBlank("-- "), Form::NestedBlock("{-", "-}"), short("\""), CHARACTER]);
static OCAML_LEXIS: Lexis = Lexis::new(&[Form::NestedBlock("(*", "*)"), long("\""), raw("{|", "|}"), CHARACTER]);

const PRIMED: Alphabet = Alphabet { is_unicode: true, at_start: "", within: "'", at_end: "" };
const CLOJURE_WORDS: &str = "catch def do false finally fn if let loop new nil quote recur set! throw true try var";
const ELIXIR_WORDS: &str = "after and catch do else end false fn in nil not or rescue true when";
const ERLANG_WORDS: &str = "after and andalso band begin bnot bor bsl bsr bxor case catch cond div else end fun if let \
    maybe not of or orelse receive rem try when xor";
const HASKELL_WORDS: &str = "_ case class data default deriving do else foreign if import in infix infixl infixr \
    instance let module newtype of then type where";
const OCAML_WORDS: &str = "_ and as asr assert begin class constraint do done downto effect else end exception \
    external false for fun function functor if in include inherit initializer land lazy let lor lsl lsr lxor match \
    method mod module mutable new nonrec object of open or private rec sig struct then to true try type val virtual \
    when while with";

pub(crate) static CLOJURE: Profile = Profile {
    group: Group("clojure"),
    usage: &usage::LITTLE_KNOWN,
    names: Names::simple(
        Alphabet { is_unicode: true, at_start: "*+!-?<>=", within: "*+!-?<>='", at_end: "" },
        &[CLOJURE_WORDS],
    ),
    lexis: &CLOJURE_LEXIS,
    spacing: Spacing::Free,
    directives: &["#!"],
    scoping: Scoping::FUNCTIONS,
    modules: Modules::BY_NAME,
    tests: Tests::named(&["*_test"], |text| has_any(text, &["deftest", "clojure.test"])),
};

pub(crate) static ELIXIR: Profile = Profile {
    group: Group("elixir"),
    usage: &usage::BEAM,
    names: cased(Alphabet { is_unicode: true, at_start: "", within: "", at_end: "?!" }, &[ELIXIR_WORDS]),
    lexis: &ELIXIR_LEXIS,
    spacing: Spacing::Free,
    directives: &["#!"],
    scoping: Scoping::FUNCTIONS,
    modules: Modules::BY_NAME,
    tests: Tests {
        sure_files: &["test_helper"],
        files: &["*_test"],
        is_in_text: |text| has_any(text, &["ExUnit", "  test \"", "doctest "]),
        lie_beside_code: false,
        marks: Marks::Anywhere,
        prefixes: &["test"],
        command: |project, &TestFile { path, .. }| {
            let folder = project.nearest(path, "mix.exs").filter(|_| path.ends_with("_test.exs"))?;
            Some(Command::on_file(folder, "mix test", path))
        },
    },
};

pub(crate) static ERLANG: Profile = Profile {
    group: Group("erlang"),
    usage: &usage::BEAM,
    names: cased(Alphabet { is_unicode: false, at_start: "", within: "@", at_end: "" }, &[ERLANG_WORDS]),
    lexis: &ERLANG_LEXIS,
    spacing: Spacing::Free,
    directives: &["#!", "%%!"],
    scoping: Scoping::FUNCTIONS,
    modules: Modules::BY_NAME,
    tests: Tests::named(&["*_test", "*_tests", "*_SUITE"], |text| has_any(text, &["eunit", "common_test", "all()"])),
};

pub(crate) static HASKELL: Profile = Profile {
    group: Group("haskell"),
    usage: &usage::LITTLE_KNOWN,
    names: cased(PRIMED, &[HASKELL_WORDS]),
    lexis: &HASKELL_LEXIS,
    spacing: Spacing::Indentation,
    directives: &["#!", "{-#"],
    scoping: Scoping::FUNCTIONS,
    modules: Modules::BY_NAME,
    tests: Tests::named(&["*Spec"], |text| text.contains("import Test.")),
};

pub(crate) static OCAML: Profile = Profile {
    group: Group("ocaml"),
    usage: &usage::LITTLE_KNOWN,
    names: cased(PRIMED, &[OCAML_WORDS]),
    lexis: &OCAML_LEXIS,
    spacing: Spacing::Free,
    directives: &["#!"],
    scoping: Scoping::FUNCTIONS,
    modules: Modules::BY_NAME,
    tests: Tests::named(&["*_test", "*_tests"], |text| has_any(text, &["Alcotest", "OUnit", "let%test", "let%expect"])),
};

/// Names whose first letter tells a function from a type, a module or a variable.
const fn cased(alphabet: Alphabet, reserved: &'static [&'static str]) -> Names {
    Names { objection: keeps_its_case, ..Names::simple(alphabet, reserved) }
}
