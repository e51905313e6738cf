//! TypeScript and JavaScript, and the pages that hold them.

use snapdex_model::SymbolKind;

use super::forms::{SLASHES, STARS, interpolated, long, pattern, short};
use crate::profile::lexis::Form;
use crate::profile::modules::{is_at_top, stem};
use crate::profile::names::Alphabet;
use crate::profile::testing::{has_any, starts_a_line};
use crate::profile::*;

static LEXIS: Lexis =
    Lexis::new(&[SLASHES, STARS, Form::Special(b'/', pattern), short("\""), short("'"), interpolated(long("`"), "${")]);
/// Attributes hold code as often as text, so outside scripts nothing is a string.
static PAGE_LEXIS: Lexis = Lexis::new(&[Form::Block("<!--", "-->"), Form::Island("<script", "</script", &LEXIS)]);

pub(crate) static SCRIPT: Profile = script(&LEXIS, &usage::SCRIPT, &[]);
pub(crate) static PAGE: Profile = script(&PAGE_LEXIS, &usage::PAGE, &[hyphenated]);

const RESERVED: &str = "arguments await break case catch class const continue debugger default delete do else enum \
    eval export extends false finally for function if implements import in instanceof interface let new null package \
    private protected public return static super switch this throw true try typeof undefined var void while with yield";
const BUILT_IN_TYPES: [&str; 8] = ["any", "bigint", "boolean", "never", "number", "object", "string", "unknown"];

const fn script(
    lexis: &'static Lexis,
    usage: &'static Conventions,
    short_forms: &'static [fn(&str) -> Option<String>],
) -> Profile {
    Profile {
        group: Group("javascript"),
        usage,
        names: Names {
            reserved: &[RESERVED],
            members_take_any_word: true,
            ignores_case: false,
            alphabet: Alphabet { is_unicode: true, at_start: "$#", within: "$", at_end: "" },
            raw: None,
            objection,
            confines: |_| Sharing::Repository,
            short_forms,
        },
        lexis,
        spacing: Spacing::Free,
        directives: &["#!", "/// <reference", "/** @jsx", "/* @jsx"],
        scoping: Scoping {
            sharing: Sharing::File,
            namesakes: Namesakes::Merged,
            declarations: Declarations::InFile,
            bare_members: BareMembers::Never,
            fields_stand_apart: false,
            is_duck_typed: true,
            inheritance: Inheritance::InHeader,
            own_object: &["this"],
            base_object: &["super"],
        },
        modules: Modules {
            needs_imports: true,
            defers_imports: true,
            has_docstrings: false,
            folder_files: &["index"],
            is_nesting: |_, _, _| false,
            role: |path| (is_at_top(path) && stem(path) == "index").then_some("package root"),
        },
        tests: Tests {
            sure_files: &["*.test", "*.test-d", "*.e2e-spec", "*.cy"],
            files: &["*.spec", "*_test", "*_tests", "*-test", "*_spec", "*-spec", "test"],
            is_in_text: has_tests,
            lie_beside_code: true,
            marks: Marks::WithRunner,
            prefixes: &["test"],
            command: runners::script::command,
        },
    }
}

fn objection(kind: SymbolKind, old: &str, new: &str) -> Option<&'static str> {
    if new.starts_with('#') && !old.starts_with('#') {
        Some("would be hidden from all but its class")
    } else if new == "constructor" && matches!(kind, SymbolKind::Method | SymbolKind::Field) {
        Some("names a class's constructor")
    } else {
        (kind.is_type() && BUILT_IN_TYPES.contains(&new)).then_some("is a built-in type")
    }
}

/// Markup may write the component `SaveButton` as `save-button`.
fn hyphenated(name: &str) -> Option<String> {
    let mut written = String::new();
    for letter in name.chars() {
        written.extend((letter.is_uppercase() && !written.is_empty()).then_some('-'));
        written.extend(letter.to_lowercase());
    }
    Some(if written.contains('-') { written } else { name.to_owned() })
}

fn has_tests(text: &str) -> bool {
    let blocks = ["describe(", "describe.", "it(", "it.", "test(", "test.", "suite(", "Deno.test(", "beforeEach("];
    starts_a_line(text, &blocks) || has_any(text, &["expect(", "assert.", "QUnit.", "vitest", "node:test", "@jest/"])
}
