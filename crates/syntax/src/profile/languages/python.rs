//! Python, and notebooks.

use snapdex_model::SymbolKind;

use super::documents::NO_LEXIS;
use super::forms::{HASH, long, short};
use crate::profile::modules::split_path;
use crate::profile::names::Alphabet;
use crate::profile::testing::starts_a_line;
use crate::profile::*;

static LEXIS: Lexis = Lexis::new(&[HASH, long("\"\"\""), long("'''"), short("\""), short("'")]);

pub(crate) static PYTHON: Profile = python(&LEXIS, Spacing::Indentation);
/// Its stored text is JSON, in whose strings the code lies, with its indentation.
pub(crate) static NOTEBOOK: Profile = python(&NO_LEXIS, Spacing::Exact);

const RESERVED: &str = "False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with yield __debug__";

const fn python(lexis: &'static Lexis, spacing: Spacing) -> Profile {
    Profile {
        group: Group("python"),
        usage: &usage::PYTHON,
        names: Names {
            reserved: &[RESERVED],
            members_take_any_word: false,
            ignores_case: false,
            alphabet: Alphabet::UNICODE,
            raw: None,
            objection,
            confines: |_| Sharing::Repository,
            short_forms: &[],
        },
        lexis,
        spacing,
        directives: &["#!"],
        scoping: Scoping {
            sharing: Sharing::File,
            namesakes: Namesakes::Merged,
            declarations: Declarations::InFile,
            bare_members: BareMembers::Seldom,
            fields_stand_apart: false,
            is_duck_typed: true,
            inheritance: Inheritance::InHeader,
            own_object: &["self"],
            base_object: &["super"],
        },
        modules: Modules {
            needs_imports: true,
            defers_imports: true,
            has_docstrings: true,
            folder_files: &["__init__"],
            // `from . import sibling` names the package only on the way to the sibling.
            is_nesting: |_, imported, imports_another| imports_another && imported.ends_with("__init__.py"),
            role,
        },
        tests: Tests {
            sure_files: &["conftest"],
            files: &["test_*", "*_test", "tests", "tests_*", "*_tests", "test"],
            is_in_text: has_tests,
            lie_beside_code: true,
            marks: Marks::InTestFiles,
            prefixes: &["test"],
            command: runners::python::command,
        },
    }
}

fn objection(_: SymbolKind, old: &str, new: &str) -> Option<&'static str> {
    (new.starts_with("__") && !old.starts_with("__"))
        .then_some("starts with two underscores, so classes would read it as another name")
}

fn role(path: &str) -> Option<&'static str> {
    match split_path(path) {
        (_, "__main__.py") => Some("run by python -m"),
        (folder, "__init__.py") if matches!(split_path(folder).0, "" | "src") => Some("package root"),
        _ => None,
    }
}

/// A function is no test, whatever its name, if it has a route or a command as its decorator, or returns a truth.
fn has_tests(text: &str) -> bool {
    const REGISTERS: [&str; 9] =
        [".route(", ".get(", ".post(", ".put(", ".patch(\"/", ".delete(", ".command", ".task", "@shared_task"];
    let (mut is_registered, mut is_in_suite) = (false, false);
    for line in text.lines() {
        let code = line.trim_start();
        if code.starts_with('@') {
            is_registered |= REGISTERS.iter().any(|sign| code.contains(sign));
        } else if let Some(header) = line.strip_prefix("class ") {
            let (name, bases) = header.split_once('(').unwrap_or((header, ""));
            is_in_suite =
                name.starts_with("Test") || bases.contains("Test") || bases.is_empty() && header.ends_with('(');
        } else if let Some(name) = code.strip_prefix("async ").unwrap_or(code).strip_prefix("def ") {
            let is_predicate = name.contains("-> bool");
            if name.starts_with("test") && !is_registered && !is_predicate && (is_in_suite || code.len() == line.len())
            {
                return true;
            }
            is_registered = false;
        }
    }
    starts_a_line(
        text,
        &["import pytest", "import unittest", "from unittest import TestCase", "from django.test import"],
    )
}
