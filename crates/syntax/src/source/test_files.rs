//! Tells tests from product code, by how a runner would find them.
//!
//! Product code that is taken for a test drops out of `review` and `health`, which is worse than the reverse. So a name
//! that product code may have too, such as `LabTest.cs` or `spec/`, counts only if the file's text has tests.

use snapdex_model::Symbol;

use crate::profile::{Marks, Profile};

/// Folders that hold tests wherever they are.
#[rustfmt::skip]
const TEST_FOLDERS: &[&str] = &[
    "__tests__", "__mocks__", "__fixtures__", "__snapshots__", "testdata", "test-data", "test_data", "testsuite",
    "unittests", "selftests", "e2e", "cypress", "androidTest", "testFixtures",
];
const TEST_FOLDER_ENDINGS: &[&str] = &[".Tests", ".Test", "UnitTests", "IntegrationTests", "UITests"];
/// What may come before `_tests` in a folder of tests, where `lab_tests` is as likely a part of the product.
const SORTS_OF_TEST: &[&str] =
    &["unit", "integration", "functional", "acceptance", "system", "smoke", "regression", "e2e", "ui", "browser"];
/// Below these, folders are named for what the product is about, which may be tests.
const PRODUCT_FOLDERS: &[&str] = &["controllers", "models", "pages", "routes", "templates", "views"];
/// The files that a router serves at their folder's address.
const ROUTED_FILES: &[&str] = &["page", "route", "layout"];

/// What a path alone says.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Product,
    /// The text decides.
    Open,
    Test,
}

/// Whether a file holds tests that a runner would find, or supports them.
pub fn is_test_file(path: &str, text: &str) -> bool {
    let profile = Profile::of_path(path);
    match standing(path, profile) {
        Standing::Open => (profile.tests.is_in_text)(text),
        sure => sure == Standing::Test,
    }
}

/// The best guess at [`is_test_file`] where the text is not at hand.
pub fn is_test_path(path: &str) -> bool {
    let profile = Profile::of_path(path);
    match standing(path, profile) {
        Standing::Open => profile.tests.lie_beside_code,
        sure => sure == Standing::Test,
    }
}

/// Whether a test file is named as those that a runner runs, and not as their support.
pub fn is_named_for_a_runner(path: &str) -> bool {
    let (tests, name) = (&Profile::of_path(path).tests, path.rsplit('/').next().unwrap_or(path));
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let patterns = tests.sure_files.iter().filter(|it| it.contains('*')).chain(tests.files);
    extension == "bats" || (!tests.sure_files.contains(&stem) && patterns.into_iter().any(|it| has_form(stem, it)))
}

/// A `*` at either end of `pattern` stands for any text.
fn has_form(stem: &str, pattern: &str) -> bool {
    match (pattern.strip_prefix('*'), pattern.strip_suffix('*')) {
        (Some(end), _) => stem.ends_with(end),
        (_, Some(start)) => stem.starts_with(start),
        _ => stem == pattern,
    }
}

/// Walkers know no paths, and mark whatever looks like a test. For a file that is no test file, this takes back the
/// marks that no runner would act on.
pub fn settle_tests(symbols: &mut [Symbol], profile: &Profile, text: &str) {
    let are_found = match profile.tests.marks {
        Marks::InTestFiles => false,
        Marks::WithRunner => symbols.iter().any(|symbol| symbol.is_test) && (profile.tests.is_in_text)(text),
        Marks::Anywhere => true,
    };
    symbols.iter_mut().for_each(|symbol| symbol.is_test &= are_found);
}

fn standing(path: &str, profile: &Profile) -> Standing {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let fits = |pattern: &&str| has_form(stem, pattern);
    if extension == "bats" || profile.tests.sure_files.iter().any(fits) {
        return Standing::Test;
    }
    let mut standing = if profile.tests.files.iter().any(fits) { Standing::Open } else { Standing::Product };
    let (mut parent, mut is_in_product, mut is_in_library) = ("", false, false);
    for (depth, folder) in folders.split('/').enumerate() {
        let is_sure = match folder {
            // Below `src/main`, folders are package names, as in `org/springframework/test`.
            "main" if parent == "src" => {
                return if profile.tests.lie_beside_code { standing } else { Standing::Product };
            }
            // A Python package named `test` inside another is a library for tests, and part of the product.
            "test" if depth > 0 && matches!(extension, "py" | "pyi") => None,
            "test" | "tests" | "Tests" => Some(!is_in_product),
            "spec" | "specs" => Some(!is_in_library && matches!(extension, "rb" | "lua" | "coffee")),
            "helpers" | "support" | "fixtures" if matches!(parent, "spec" | "specs") => Some(!is_in_library),
            "testing" => (depth == 0).then_some(false),
            "t" => (depth == 0).then_some(true),
            _ if TEST_FOLDERS.contains(&folder) || TEST_FOLDER_ENDINGS.iter().any(|end| folder.ends_with(end)) => {
                Some(true)
            }
            // A source set of Gradle's, such as `src/commonTest`.
            _ if parent == "src" && folder.ends_with("Test") => {
                Some(matches!(extension, "java" | "kt" | "scala" | "groovy"))
            }
            _ => folder
                .strip_suffix("tests")
                .and_then(|rest| rest.strip_suffix(['_', '-']))
                .map(|sort| SORTS_OF_TEST.contains(&sort)),
        };
        match is_sure {
            Some(true) => return Standing::Test,
            Some(false) => standing = Standing::Open,
            None => {}
        }
        is_in_library |= matches!(folder, "app" | "lib" | "src");
        is_in_product |= PRODUCT_FOLDERS.iter().any(|known| known.eq_ignore_ascii_case(folder))
            || (folder == "app" && ROUTED_FILES.contains(&stem));
        parent = folder;
    }
    standing
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Extractor, Limits, detect};

    #[test]
    fn some_places_are_for_tests_whatever_a_file_holds() {
        let tests = "tests/models.py test/util.py conftest.py cart_test.go pkg/testdata/a.go src/cart.test.ts \
            src/__mocks__/fs.js packages/ui/test/a.js core/src/test/java/Util.java Shop.Tests/Util.cs \
            spec/factories/carts.rb spec/helpers/dom.js integration_tests/util.py src/commonTest/Util.kt a.bats";
        for path in tests.split(' ') {
            assert!(is_test_file(path, "") && is_test_path(path), "{path}");
        }
        let product = "web/test/client.py src/web/testing.py lib/testing/fakes.ts test_helper.go src/latest.ts \
            src/main/java/org/web/test/MockTest.java Contest.java docs/spec/format.md api.spec.yaml src/attestation.rs";
        for path in product.split(' ') {
            assert!(!is_test_file(path, "import org.junit.Test;\nimport pytest\ntest('a', f)"), "{path}");
        }
    }

    #[test]
    fn where_product_code_has_such_names_too_the_text_decides() {
        let route = "@router.post('/mail')\ndef test_mail(): ...";
        for (path, test, product) in [
            ("shop/test_mail.py", "async def test_sends(): ...", route),
            ("shop/ab_test.py", "class A(Base, TestCase):\n  def test_a(self): ...", "class A:\n  def test(self): ..."),
            ("shop/tests.py", "from django.test import TestCase", "class BloodPanel: ..."),
            ("lang/tests.py", "def test_odd(n) -> None: ...", "def test_odd(n) -> bool: ..."),
            ("lab_tests/panel.py", "def test_panel(): ...", "def panel(): ..."),
            ("src/cart.spec.tsx", "it('adds', () => {})", "export const spec = split('a')"),
            ("src/spec/openapi.ts", "describe('api', () => {})", "export const paths = {}"),
            ("app/tests/[id]/page.tsx", "test('a', () => {})", "export default function Page() {}"),
            ("Clinic/LabTest.cs", "class LabTest { [Fact] void A() {} }", "class LabTest { [Key] int Id; }"),
            ("Clinic/Models/Tests/Panel.cs", "using Xunit;", "class Panel {}"),
            ("CartTest.java", "class CartTest { @Test void a() {} }", "class CartTest { @TestOnly void a() {} }"),
            ("app/Models/LabTest.php", "class LabTest extends TestCase {}", "class LabTest extends Model {}"),
            ("app/models/ab_test.rb", "class AbTest < Minitest::Test; end", "class AbTest < ApplicationRecord; end"),
            ("lib/api/spec/path.rb", "RSpec.describe Path do; end", "class Path; end"),
            ("src/ab_test.rs", "#[test]\nfn a() {}", "pub fn a() {}\n#[cfg(test)]\nmod tests { #[test] fn b() {} }"),
            ("src/self_test.c", "int main(void) {}", "int run_self_test(void) {}"),
        ] {
            assert!(is_test_file(path, test) && !is_test_file(path, product), "{path}");
        }
    }

    #[test]
    fn in_product_files_only_the_marks_that_a_runner_finds_count() {
        for (path, text, is_test) in [
            ("mail.py", "def test_mail(): ...\nclass TestClient: ...", false),
            ("lab.go", "package a\nfunc TestLab(t *testing.T) {}", false),
            ("lab.rb", "class Panel < LabTest\nend", false),
            ("Hotel.kt", "class Penthouse : Suite()", false),
            ("Shop.java", "class Shop { @ABTest void a() {} @Property int b; }", false),
            ("form.js", "const name = string().test('long', () => true)", false),
            ("cart.rs", "#[latest]\nfn a() {}", false),
            ("cart.rs", "#[tokio::test]\nasync fn a() {}", true),
            ("cart.js", "if (import.meta.vitest) {\n  it('adds', () => {})\n}", true),
            ("Checks.cs", "class Checks { [Fact] void A() {} }", true),
        ] {
            let language = detect(path, text).unwrap();
            let mut symbols = Extractor::new().extract(language, text, &Limits::default()).symbols;
            settle_tests(&mut symbols, language.profile, text);
            assert!(!symbols.is_empty() && symbols.iter().any(|symbol| symbol.is_test) == is_test, "{text}");
        }
    }
}
