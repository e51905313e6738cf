//! Tells tests, generated files and vendored copies from a project's own code.

use std::sync::LazyLock;

use regex::bytes::Regex;
use snapdex_model::FileTraits;

use super::Source;

/// Folders that hold tests wherever they are.
#[rustfmt::skip]
const TEST_FOLDERS: &[&str] = &[
    "tests", "__tests__", "__mocks__", "__fixtures__", "__snapshots__", "testdata", "test-data", "test_data",
    "testsuite", "unittests", "selftests", "e2e", "cypress", "androidTest", "testFixtures", "Tests",
];
const TEST_FOLDER_ENDINGS: &[&str] = &["_tests", "-tests", ".Tests", ".Test", "UnitTests", "UITests"];
const TEST_STEM_ENDINGS: &[&str] =
    &["_test", "_tests", "_unittest", "-test", ".test", ".spec", ".test-d", ".e2e-spec", ".cy", "_SUITE"];
/// Languages that name a file after its class, and a test class `FooTest`.
const CLASS_FILE_EXTENSIONS: &[&str] = &["java", "kt", "scala", "groovy", "cs", "fs", "swift", "php"];

#[rustfmt::skip]
const VENDOR_FOLDERS: &[&str] = &[
    "node_modules", "bower_components", "site-packages", "vendor", "vendored", "_vendor", "third_party", "third-party",
    "thirdparty", "3rdparty", "Pods", "Godeps", ".yarn",
];

const GENERATED_NAMES: &[&str] = &["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "go.sum"];
#[rustfmt::skip]
const GENERATED_ENDINGS: &[&str] = &[
    ".lock", ".min.js", ".min.mjs", ".min.css", ".js.map", ".mjs.map", ".css.map", ".ts.map", ".pb.go", ".pb.cc",
    ".pb.h", "_pb2.py", "_pb2.pyi", "_pb2_grpc.py", ".g.dart", ".freezed.dart", ".g.cs", ".Designer.cs",
];
/// Formats in which people write a paragraph on one line.
const PROSE_EXTENSIONS: &[&str] = &["md", "mdx", "markdown", "txt", "rst", "adoc", "tex"];
const HEADER_BYTES: usize = 2048;
const MINIFIED_MEAN_LINE: usize = 300;
const MINIFIED_MIN_BYTES: usize = 1024;

/// A comment line that says that this file is generated, as opposed to one that speaks of generated things.
static GENERATED_NOTICE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?imx-u) ^[\ \t]* (?://|\#|/?\*|--|;|%|<!--|\(\*) [^a-z@\n]* (?:
          @generated\b
        | auto-generated>
        | .*generated\b.*\bdo\ not\ (?:edit|modify)
        | do\ not\ (?:edit|modify)\b.*generated\b
        | (?:note:\ |warning:\ )? this\ (?:file|code)\ (?:is|was|has\ been)\ (?:automatically\ |auto-?|machine[\ -])?generated\b
        | (?:automatically\ |auto-?)generated\ (?:by|from|file)\b
    )";
    Regex::new(pattern).expect("the pattern is valid")
});

/// What the file at this path, relative to its repository, is for.
pub fn file_traits(path: &str, source: &Source) -> FileTraits {
    FileTraits {
        is_test: is_test_path(path),
        is_generated: is_generated(path, &source.text),
        is_vendored: path.rsplit('/').skip(1).any(|folder| VENDOR_FOLDERS.contains(&folder)),
        has_masked_secrets: source.masked.count > 0,
    }
}

/// Whether the conventions of the file's language make it a test, or the support of one.
pub fn is_test_path(path: &str) -> bool {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    is_test_name(stem, extension, folders) || is_in_test_folder(folders, extension)
}

fn is_test_name(stem: &str, extension: &str, folders: &str) -> bool {
    match extension {
        "go" => stem.ends_with("_test"),
        "py" => stem.starts_with("test_") || stem.ends_with("_test") || matches!(stem, "tests" | "conftest"),
        "rs" => matches!(stem, "tests" | "test") || stem.ends_with("_tests") || stem.ends_with("_test"),
        "rb" | "lua" => stem.starts_with("test_") || stem.ends_with("_spec") || stem.ends_with("_test"),
        "c" | "cc" | "cpp" if stem.starts_with("test_") => true,
        "bats" => true,
        _ if CLASS_FILE_EXTENSIONS.contains(&extension) => {
            let class = stem.strip_suffix("Tests").or_else(|| stem.strip_suffix("Test"));
            class.is_some_and(|class| !class.is_empty()) && !folders.contains("src/main")
        }
        _ => TEST_STEM_ENDINGS.iter().any(|ending| stem.ends_with(ending)),
    }
}

fn is_in_test_folder(folders: &str, extension: &str) -> bool {
    let mut parent = "";
    for (depth, folder) in folders.split('/').enumerate() {
        // Below `src/main`, folders are package names, as in `org/springframework/test`.
        if (parent, folder) == ("src", "main") {
            return false;
        }
        let is_test = match folder {
            // A Python package named `test` inside another is a library for tests, and part of the product.
            "test" => depth == 0 || !matches!(extension, "py" | "pyi"),
            "spec" | "specs" => matches!(extension, "rb" | "js" | "jsx" | "ts" | "tsx" | "lua" | "coffee"),
            "t" => depth == 0,
            _ => {
                TEST_FOLDERS.contains(&folder)
                    || TEST_FOLDER_ENDINGS.iter().any(|ending| folder.ends_with(ending))
                    || (parent == "src" && folder.ends_with("Test"))
            }
        };
        if is_test {
            return true;
        }
        parent = folder;
    }
    false
}

fn is_generated(path: &str, text: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    if GENERATED_NAMES.contains(&name) || GENERATED_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
        return true;
    }
    let is_prose = name.rsplit_once('.').is_some_and(|(_, extension)| PROSE_EXTENSIONS.contains(&extension));
    let bytes = text.as_bytes();
    GENERATED_NOTICE.is_match(&bytes[..bytes.len().min(HEADER_BYTES)]) || (!is_prose && is_minified(bytes))
}

fn is_minified(bytes: &[u8]) -> bool {
    bytes.len() >= MINIFIED_MIN_BYTES
        && bytes.len() / (memchr::memchr_iter(b'\n', bytes).count() + 1) >= MINIFIED_MEAN_LINE
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::prepare;

    fn traits(path: &str, text: &str) -> FileTraits {
        file_traits(path, &prepare(text.into()).unwrap())
    }

    #[test]
    fn tests_follow_each_languages_conventions() {
        let tests = "tests/models.py test/util.py shop/tests.py shop/test_cart.py conftest.py cart_test.go \
            pkg/testdata/a.go src/cart.test.ts src/cart.spec.tsx src/__mocks__/fs.js packages/ui/test/a.js \
            src/cart/tests.rs core/src/test/java/Util.java CartTest.java Shop.Tests/Util.cs spec/cart_spec.rb";
        for path in tests.split(' ') {
            assert!(is_test_path(path), "{path}");
        }
        let product = "web/test/client.py src/web/testing.py commands/test.py test_helper.go src/latest.ts \
            src/main/java/org/web/test/MockTest.java Contest.java docs/spec/format.md src/attestation.rs";
        for path in product.split(' ') {
            assert!(!is_test_path(path), "{path}");
        }
    }

    #[test]
    fn generated_files_are_known_by_name_notice_or_shape() {
        assert!(traits("Cargo.lock", "").is_generated);
        assert!(traits("a.go", "// Code generated by stringer. DO NOT EDIT.\n").is_generated);
        assert!(traits("a.c", "/*\n * This file was automatically generated.\n */").is_generated);
        assert!(traits("a.js", &"var a=1;".repeat(500)).is_generated);
        assert!(!traits("a.md", &"Some words. ".repeat(500)).is_generated);
        assert!(!traits("a.py", "# Returns the generated SQL.\nHEADER = '# @generated'\n").is_generated);
    }

    #[test]
    fn vendored_files_are_known_by_their_folder() {
        assert!(traits("static/vendor/lib.js", "").is_vendored);
        assert!(!traits("shop/vendor", "").is_vendored);
    }
}
