//! Rust.

use snapdex_model::is_within;

use super::forms::{CHARACTER, NESTED_STARS, SLASHES, long, string_until};
use crate::profile::lexis::Form;
use crate::profile::modules::{is_at_top, split_path, stem};
use crate::profile::names::Alphabet;
use crate::profile::testing::{has_any, starts_a_line};
use crate::profile::*;

static LEXIS: Lexis = Lexis::new(&[SLASHES, NESTED_STARS, Form::Special(b'"', raw_string), long("\""), CHARACTER]);

const RESERVED: &str = "_ Self abstract as async await become box break const continue crate do dyn else enum extern \
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static \
    struct super trait true try type typeof unsafe unsized use virtual where while yield";
/// The files whose modules have their children beside them.
const ROOT_FILES: [&str; 3] = ["mod", "lib", "main"];

pub(crate) static RUST: Profile = Profile {
    group: Group("rust"),
    usage: &usage::RUST,
    names: Names {
        reserved: &[RESERVED],
        members_take_any_word: false,
        ignores_case: false,
        alphabet: Alphabet::UNICODE,
        raw: Some(["r#", ""]),
        objection: |_, _, new| {
            matches!(new, "r#_" | "r#Self" | "r#crate" | "r#self" | "r#super").then_some("can't be a raw identifier")
        },
        confines: |_| Sharing::Repository,
        short_forms: &[],
    },
    lexis: &LEXIS,
    spacing: Spacing::Free,
    directives: &["#!"],
    scoping: Scoping {
        sharing: Sharing::File,
        namesakes: Namesakes::Variants,
        declarations: Declarations::None,
        bare_members: BareMembers::Seldom,
        fields_stand_apart: true,
        is_duck_typed: false,
        // The type after an `impl`'s `for`, and not one of the arguments there or of the trait.
        inheritance: Inheritance::InBlocks(|before| {
            before.rsplit_once(" for").is_some_and(|(_, after)| !after.contains(['<', '(', '{']))
        }),
        own_object: &["self"],
        base_object: &[],
    },
    modules: Modules {
        needs_imports: false,
        defers_imports: false,
        has_docstrings: false,
        folder_files: &["mod", "lib"],
        is_nesting: |importer, imported, _| {
            let is_root = ROOT_FILES.contains(&stem(importer));
            is_within(imported, if is_root { split_path(importer).0 } else { importer.trim_end_matches(".rs") })
        },
        role: |path| (is_at_top(path) && stem(path) == "lib").then_some("crate root"),
    },
    tests: Tests {
        sure_files: &[],
        files: &["tests", "test", "*_tests", "*_test"],
        is_in_text: is_only_for_tests,
        lie_beside_code: true,
        marks: Marks::Anywhere,
        prefixes: &[],
        command: runners::rust::command,
    },
};

/// At the quote of `r"…"` or `r#"…"#`.
fn raw_string(text: &[u8], quote: usize) -> Option<(Part, usize)> {
    let hashes = text[..quote].iter().rev().take_while(|&&byte| byte == b'#').count();
    text[..quote - hashes].ends_with(b"r").then_some(())?;
    string_until(text, quote + 1, &[b"\"", &text[quote - hashes..quote]].concat())
}

/// A file that puts its tests under `#[cfg(test)]` is itself built without them.
fn is_only_for_tests(text: &str) -> bool {
    let only_lists_modules =
        || text.lines().all(|line| line.is_empty() || line.starts_with(['/', '#']) || line.starts_with("mod "));
    text.contains("#![cfg(test)]")
        || (!starts_a_line(text, &["#[cfg(test)]"])
            && (has_any(text, &["test]", "::test(", "assert_eq!", "assert!"]) || only_lists_modules()))
}
