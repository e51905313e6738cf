//! Bash, Julia, Lua, PowerShell, R and Vim script.

use super::forms::{CHARACTER, HASH, HERE_DOCUMENT, interpolated, long, raw, short};
use crate::profile::lexis::{Form, Quote};
use crate::profile::names::{Alphabet, keeps_its_case};
use crate::profile::testing::{has_any, starts_a_line};
use crate::profile::*;

static BASH_LEXIS: Lexis =
    Lexis::new(&[Form::LineAfterBlank("#"), interpolated(long("\""), "$("), raw("'", "'"), HERE_DOCUMENT]);
static JULIA_LEXIS: Lexis = Lexis::new(&[Form::NestedBlock("#=", "=#"), HASH, long("\"\"\""), long("\""), CHARACTER]);
static LUA_LEXIS: Lexis = Lexis::new(&[
    Form::Block("--[[", "]]"),
    Form::Line("--"),
    raw("[[", "]]"),
    raw("[=[", "]=]"),
    raw("[==[", "]==]"),
    short("\""),
    short("'"),
]);
static POWERSHELL_LEXIS: Lexis = Lexis::new(&[
    Form::Block("<#", "#>"),
    Form::LineAfterBlank("#"),
    raw("@\"", "\n\"@"),
    raw("@'", "\n'@"),
    Form::Quoted(Quote { open: "\"", close: "\"", escape: Some(b'`'), spans_lines: true, hole: Some("$(") }),
    raw("'", "'"),
]);
static R_LEXIS: Lexis = Lexis::new(&[HASH, long("\""), long("'")]);
static VIM_LEXIS: Lexis = Lexis::new(&[Form::WholeLine("\""), short("\""), short("'")]);

const BASH_WORDS: &str = "case coproc do done elif else esac fi for function if in select then time until while";
const JULIA_WORDS: &str = "baremodule begin break catch const continue do else elseif end export false finally for \
    function global if import let local macro module quote return struct true try using while";
const LUA_WORDS: &str =
    "and break do else elseif end false for function goto if in local nil not or repeat return then true until while";
const POWERSHELL_WORDS: &str = "begin break catch class continue data do dynamicparam else elseif end enum exit filter \
    finally for foreach function if in param process return switch throw trap try until using while";
const R_WORDS: &str = "FALSE Inf NA NULL NaN TRUE break else for function if in next repeat while";

pub(crate) static BASH: Profile = script(
    "bash",
    &usage::RUN_BY_PATH,
    Names::simple(Alphabet::WITH_HYPHEN, &[BASH_WORDS]),
    &BASH_LEXIS,
    Tests::named(&["*_test", "*_tests", "*-test", "*.test"], |text| has_any(text, &["assert", "shunit", "@test "])),
);

pub(crate) static JULIA: Profile = script(
    "julia",
    &usage::LITTLE_KNOWN,
    Names::simple(Alphabet { is_unicode: true, at_start: "", within: "!", at_end: "" }, &[JULIA_WORDS]),
    &JULIA_LEXIS,
    Tests::named(&["*_test", "*_tests", "runtests"], |text| text.contains("@test")),
);

pub(crate) static LUA: Profile = script(
    "lua",
    &usage::LITTLE_KNOWN,
    Names::simple(Alphabet::ASCII, &[LUA_WORDS]),
    &LUA_LEXIS,
    Tests::named(&["test_*", "*_spec", "*_test"], |text| {
        starts_a_line(text, &["describe(", "it(", "assert"]) || text.contains("luaunit")
    }),
);

pub(crate) static POWERSHELL: Profile = script(
    "powershell",
    &usage::RUN_BY_PATH,
    Names { ignores_case: true, ..Names::simple(Alphabet::WITH_HYPHEN, &[POWERSHELL_WORDS]) },
    &POWERSHELL_LEXIS,
    Tests::named(&["*.Tests", "*.tests"], |text| starts_a_line(text, &["Describe "])),
);

pub(crate) static R: Profile = script(
    "r",
    &usage::RUN_BY_PATH,
    Names::simple(Alphabet { is_unicode: true, at_start: ".", within: ".", at_end: "" }, &[R_WORDS]),
    &R_LEXIS,
    Tests::named(&["test-*", "test_*", "*_test"], |text| text.contains("test_that(")),
);

pub(crate) static VIM: Profile = script(
    "vim",
    &usage::RUN_BY_PATH,
    Names {
        objection: keeps_its_case,
        ..Names::simple(Alphabet { is_unicode: false, at_start: "", within: "#", at_end: "" }, &[])
    },
    &VIM_LEXIS,
    Tests::named(&["test_*", "*_test"], |text| text.contains("assert_")),
);

const fn script(
    group: &'static str,
    usage: &'static Conventions,
    names: Names,
    lexis: &'static Lexis,
    tests: Tests,
) -> Profile {
    Profile {
        group: Group(group),
        usage,
        names,
        lexis,
        spacing: Spacing::Free,
        directives: &["#!", "#Requires", "#requires"],
        scoping: Scoping::FUNCTIONS,
        modules: Modules::BY_NAME,
        tests,
    }
}
