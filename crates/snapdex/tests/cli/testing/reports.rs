//! What reports are credited with, and which are refused.

use serde_json::json;

use super::{TILL, tests_of};
use crate::support::Project;

const RATES: &str = "SF:/ci/shop/rates.py\nDA:1,1\nDA:2,1\nDA:5,1\nDA:6,0\nend_of_record\n";

#[test]
fn a_test_is_found_however_it_is_named() {
    let project = Project::new(TILL);
    for name in [
        "tests/test_charge.py",
        "tests_test_charge_py",
        "test_charge.test_tenth",
        "test_tenth",
        "py311|tests/test_charge.py::test_tenth[a|b]|setup",
    ] {
        project.write("../lcov.info", format!("TN:{name}\n{RATES}"));
        project.stdout(&["index", "--coverage", "../lcov.info"]);
        assert_eq!(tests_of(&project, "tax"), "tested: tests/test_charge.py (measured)", "{name}");
    }
}

#[test]
fn a_report_of_one_test_says_nothing_of_the_others() {
    let project = Project::new(TILL);
    project.write("../lcov.info", RATES);
    project.stdout(&["index", "--coverage", "../lcov.info=tests/test_charge.py::test_tenth"]);
    assert_eq!(tests_of(&project, "tax"), "tested: tests/test_charge.py (measured)");
    assert_eq!(tests_of(&project, "fee"), "tested: tests/test_total.py (through total)");
    assert_eq!(project.json(&["health", "untested"])["results"], json!([]));
    project.stdout(&["index", "--coverage", "../lcov.info"]);
    assert_eq!(tests_of(&project, "fee"), "untested: ");
    assert!(project.error(&["index", "--coverage", "../lcov.info=shop"]).contains("`shop` names no indexed test"));
}

#[test]
fn each_format_is_matched_to_its_language() {
    let project = Project::new(
        "//- /api/sum/sum.go\npackage sum\n\nfunc Add() int {\n\treturn 1\n}\n\nfunc Sub() int { return 2 }\n\
         //- /api/sum/sum_test.go\npackage sum\n\nfunc TestAll(t *testing.T) {}\n\
         //- /web/src/a.js\nexport const used = () => 1\nexport const idle = () => 2\n\
         //- /src/main/java/p/A.java\npackage p;\nclass A {\n  int hot() {\n    return 1;\n  }\n  int cold() { return 2; }\n}\n",
    );
    project.write(
        "../go.out",
        "mode: set\nexample.com/m/sum/sum.go:3.16,5.2 1 1\nexample.com/m/sum/sum.go:7.16,7.28 1 0\n",
    );
    let at = |line| json!({"start": {"line": line}});
    let script = json!({"/ci/web/src/a.js": {
        "statementMap": {"0": at(1), "1": at(2)}, "s": {"0": 1, "1": 1}, "f": {"0": 1, "1": 0},
        "fnMap": {"0": {"name": "(anonymous_0)", "loc": at(1)}, "1": {"name": "(anonymous_1)", "loc": at(2)}},
    }});
    project.write("../istanbul.json", script.to_string());
    let lines = r#"<line nr="2" ci="3"/><line nr="4" ci="2"/><line nr="6" ci="0"/>"#;
    project.write(
        "../jacoco.xml",
        format!(r#"<report><package name="p"><sourcefile name="A.java">{lines}</sourcefile></package></report>"#),
    );
    project.stdout(&["index", "--coverage", "../go.out=api/sum", "../istanbul.json", "../jacoco.xml"]);
    assert_eq!(tests_of(&project, "Add"), "tested: api/sum/sum_test.go (measured)");
    for (ran, idle) in [("Add", "Sub"), ("used", "idle"), ("hot", "cold")] {
        assert!(tests_of(&project, ran).starts_with("tested") && tests_of(&project, idle) == "untested: ", "{idle}");
    }
}

#[test]
fn other_code_and_other_commits_are_refused_or_counted() {
    let project = Project::indexed(TILL);
    let shifted = "SF:shop/till.py\nDA:2,1\nDA:5,1\nDA:6,1\nend_of_record\n";
    let moved = "SF:shop/rates.py\nFN:5,tax\nDA:1,1\nDA:2,1\nend_of_record\n";
    for (report, problem) in [
        ("SF:/ci/other/rates.py\nDA:2,1\nend_of_record\n", "none of its paths"),
        ("SF:shop/rates.py\nDA:2,1\nDA:60,1\nend_of_record\n", "of another commit"),
        (shifted, "of another commit"),
        (moved, "of another commit"),
        (&RATES[..30], "truncated"),
    ] {
        project.write("../lcov.info", report);
        assert!(project.error(&["index", "--coverage", "../lcov.info"]).contains(problem), "{report}");
    }
    assert!(project.error(&["index", "--coverage", "."]).contains("is a folder"));
    assert!(project.json(&["status"])["repositories"][0]["coverage"].is_null());

    project.write("../lcov.info", format!("TN:gone\n{RATES}{shifted}SF:/lib/x.py\nDA:1,1\nend_of_record\n"));
    let answer = project.json(&["index", "--coverage", "../lcov.info"]);
    let counts =
        ["matched", "stale", "unmatched", "unmatched_tests"].map(|it| &answer["repositories"][0]["coverage"][it]);
    assert_eq!((counts, answer["warnings"].as_array().unwrap().len()), ([&json!(1); 4], 3));
}
