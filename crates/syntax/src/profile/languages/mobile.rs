//! Swift and Dart.

use super::forms::{NESTED_STARS, SLASHES, interpolated, long, raw, short};
use crate::profile::modules::stem;
use crate::profile::names::Alphabet;
use crate::profile::testing::has_any;
use crate::profile::*;

static SWIFT_LEXIS: Lexis = Lexis::new(&[
    SLASHES,
    NESTED_STARS,
    raw("#\"", "\"#"),
    interpolated(long("\"\"\""), "\\("),
    interpolated(short("\""), "\\("),
]);
static DART_LEXIS: Lexis = Lexis::new(&[SLASHES, NESTED_STARS, long("\"\"\""), long("'''"), short("\""), short("'")]);

const SWIFT_WORDS: &str = "_ Any Self as associatedtype break case catch class continue default defer deinit do else \
    enum extension fallthrough false fileprivate for func guard if import in init inout internal is let nil operator \
    precedencegroup private protocol public repeat rethrows return self static struct subscript super switch throw \
    throws true try typealias var where while";
const DART_WORDS: &str = "assert await break case catch class const continue default do else enum extends false final \
    finally for if in is new null rethrow return super switch this throw true try var void while with yield";

pub(crate) static SWIFT: Profile = Profile {
    group: Group("swift"),
    usage: &usage::SWIFT,
    names: Names {
        reserved: &[SWIFT_WORDS],
        members_take_any_word: false,
        ignores_case: false,
        alphabet: Alphabet::UNICODE,
        raw: Some(["`", "`"]),
        objection: |_, _, _| None,
        confines: |_| Sharing::Repository,
        short_forms: &[],
    },
    lexis: &SWIFT_LEXIS,
    spacing: Spacing::Free,
    directives: &["#!", "// swift-tools-version"],
    scoping: Scoping { sharing: Sharing::Repository, ..Scoping::of_classes(&["self"], &["super"]) },
    modules: Modules::BY_NAME,
    tests: Tests {
        sure_files: &[],
        files: &["*Test", "*Tests", "*Spec"],
        is_in_text: |text| has_any(text, &["XCTest", "import Testing", "import Quick", "@testable"]),
        lie_beside_code: false,
        marks: Marks::WithRunner,
        prefixes: &["test"],
        command: |project, file| {
            let command = Command::new(project.nearest(file.path, "Package.swift")?, "swift test");
            Some(command.selecting(["--filter", stem(file.path)].map(str::to_owned)))
        },
    },
};

pub(crate) static DART: Profile = Profile {
    group: Group("dart"),
    usage: &usage::DART,
    names: Names {
        reserved: &[DART_WORDS],
        members_take_any_word: false,
        ignores_case: false,
        alphabet: Alphabet { is_unicode: false, at_start: "$", within: "$", at_end: "" },
        raw: None,
        objection: |_, _, _| None,
        confines: |name| if name.starts_with('_') { Sharing::File } else { Sharing::Repository },
        short_forms: &[],
    },
    lexis: &DART_LEXIS,
    spacing: Spacing::Free,
    directives: &["#!", "// @dart"],
    scoping: Scoping {
        sharing: Sharing::File,
        namesakes: Namesakes::Variants,
        ..Scoping::of_classes(&["this"], &["super"])
    },
    modules: Modules::BY_NAME,
    tests: Tests {
        sure_files: &[],
        files: &["*_test"],
        is_in_text: |text| has_any(text, &["package:test/", "package:flutter_test/"]),
        lie_beside_code: false,
        marks: Marks::WithRunner,
        prefixes: &["main"],
        command: |project, file| {
            let (folder, manifest) = project.above(file.path, "pubspec.yaml").next()?;
            let program = if manifest.contains("flutter_test") { "flutter test" } else { "dart test" };
            file.path.ends_with("_test.dart").then(|| Command::on_file(folder, program, file.path))
        },
    },
};
