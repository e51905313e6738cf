use crate::Profile;
use crate::profile::{Project, Test, TestFile};

/// Each file is `path` or `path=text`.
struct Files<'a>(&'a [&'a str]);

impl Files<'_> {
    fn all(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|file| file.split_once('=').unwrap_or((file, "")))
    }
}

impl Project for Files<'_> {
    fn text(&self, path: &str) -> Option<String> {
        self.all().find(|file| file.0 == path).map(|file| file.1.to_owned())
    }

    fn paths(&self, folder: &str) -> Vec<String> {
        let is_inside = |path: &&str| path.strip_prefix(folder).is_some_and(|name| !name.contains('/'));
        self.all().map(|file| file.0).filter(is_inside).map(str::to_owned).collect()
    }
}

/// The command for the first of `files`, whose one test is `test`, or else all of them.
#[track_caller]
fn check(files: &[&str], test: &str, expected: &str) {
    let (project, (container, name)) = (Files(files), test.rsplit_once('.').unwrap_or(("", test)));
    let path = project.all().next().unwrap().0;
    let tests = Vec::from_iter((!test.is_empty()).then_some(Test { name, container, is_marked: true }));
    let command = (Profile::of_path(path).tests.command)(&project, &TestFile { path, tests: &tests }).unwrap();
    let words = [command.words, command.arguments].concat().join(" ");
    assert_eq!(format!("{} {words}", command.folder).trim(), expected);
}

#[test]
fn a_script_gets_the_runner_that_its_package_uses() {
    let (vitest, jest) =
        (r#"package.json={"scripts":{"test":"vitest"}}"#, r#"a/package.json={"devDependencies":{"jest":"1"}}"#);
    let helpers = r#"a/package.json={"devDependencies":{"jest-diff":"1","@testing-library/jest-dom":"1"}}"#;
    check(&["a/b.test.ts", helpers, vitest], "", "npx vitest run a/b.test.ts");
    check(&["a/[id]/b.test.ts", jest, vitest], "", "a/ npx -c jest --runTestsByPath '[id]/b.test.ts'");
    check(
        &["a/(b).spec.ts=import {test} from '@playwright/test'", jest],
        "",
        r"a/ npx playwright test \(b\)\.spec\.ts",
    );
    check(&["b.test.js", "package.json={}", "jest.config.js"], "", "npx jest --runTestsByPath b.test.js");
    check(&["b.test.js=require('node:test')"], "", "node --test b.test.js");
    for (script, expected) in [
        ("tsc && jest --config j.json --coverage", "npx jest --config j.json --runTestsByPath b.test.js"),
        ("node --experimental-vm-modules node_modules/jest/bin/jest.js", "npm test -- --runTestsByPath b.test.js"),
        ("mocha -r ts-node/register 'test/**'", "npx mocha -r ts-node/register b.test.js"),
        ("karma start", "npm test -- b.test.js"),
    ] {
        check(&["b.test.js", &format!(r#"package.json={{"scripts":{{"test":"{script}"}}}}"#)], "", expected);
    }
}

#[test]
fn python_tests_run_where_their_settings_are() {
    check(
        &["api/tests/test_a.py", "api/pyproject.toml=[tool.pytest.ini_options]"],
        "",
        "api/ python -m pytest tests/test_a.py",
    );
    check(
        &["shop/tests.py", "manage.py", "pyproject.toml=# flake8-pytest-style"],
        "",
        "python manage.py test shop.tests",
    );
    check(&["test_a.py=class A(TestCase): ..."], "", "python -m unittest test_a.py");
    check(&["tests/[id]/test_a.py"], "", "python -m pytest ./tests -k test_a.py");
}

#[test]
fn compiled_tests_are_selected_by_name() {
    let library = ["src/cart/tax.rs", "Cargo.toml", "src/lib.rs=mod cart;", "src/cart/mod.rs=pub mod tax;"];
    check(&library, "tests.adds", "cargo test --lib -- --exact cart::tax::tests::adds");
    check(&library, "", "cargo test --lib -- cart::tax::");
    check(
        &["src/tax.rs", "Cargo.toml", "src/lib.rs=#[path = \"tax.rs\"] mod t;"],
        "tests.adds",
        "cargo test -- tests::adds",
    );
    check(
        &["tests/cli/a.rs=#[rstest]", "Cargo.toml", "tests/cli/main.rs=mod a;"],
        "adds",
        "cargo test --test cli -- a::adds",
    );
    check(&["tests/cart.rs", "Cargo.toml"], "", "cargo test --test cart");
    check(
        &["m/db/a_test.go=//go:build slow && !windows && linux", "m/go.mod"],
        "TestA",
        "m/ go test -tags slow ./db -run ^(TestA)$",
    );
    check(
        &["t/Unit/ATests.cs", "t/T.csproj"],
        "Shop.Sums.Adds",
        "dotnet test t/T.csproj --filter FullyQualifiedName~Sums.",
    );
}

#[test]
fn ruby_and_php_have_several_runners() {
    check(&["spec/a_spec.rb", "Gemfile"], "", "bundle exec rspec spec/a_spec.rb");
    check(&["spec/a_spec.rb"], "", "rspec spec/a_spec.rb");
    check(&["spec/a_spec.rb=require 'minitest/autorun'"], "", "ruby -Ilib -Ispec spec/a_spec.rb");
    check(&["test/test_a.rb", "Gemfile"], "", "bundle exec ruby -Ilib -Itest test/test_a.rb");
    check(&["test/a_test.rb", "Gemfile", "bin/rails"], "", "bin/rails test test/a_test.rb");
    let root = r#"composer.json={"require-dev":{"phpunit/phpunit":"9"},"config":{"bin-dir":"bin"}}"#;
    check(&["a/tests/ATest.php", "a/composer.json={}", root], "", "bin/phpunit a/tests/ATest.php");
    check(&["tests/ATest.php", "phpunit.xml.dist"], "", "phpunit tests/ATest.php");
}
