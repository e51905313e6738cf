//! What `index --coverage` changes in the answers, and for how long.

use expect_test::expect;
use serde_json::json;

use super::{TILL, listed, tests_of};
use crate::support::{Project, contents};

const TAX: &str = "tested: tests/test_charge.py (measured)";

fn measured() -> Project {
    let project = Project::committed(TILL);
    let (charge, total) = ("tests/test_charge.py::test_tenth|run", "tests.test_total.test_plain");
    let files = json!({
        "shop/rates.py": {"executed_lines": [1, 2, 5], "missing_lines": [6], "contexts": {"1": [""], "2": [charge]}},
        "shop/till.py": {
            "executed_lines": [1, 4, 5, 8, 9, 11, 14], "missing_lines": [10, 15],
            "contexts": {"5": [charge], "9": [total], "11": [total]},
        },
    });
    project.write("../coverage.json", json!({"meta": {}, "files": files}).to_string());
    project.stdout(&["index", "--model", "none", "--coverage", "../coverage.json"]);
    project
}

#[test]
fn a_measurement_overrules_the_graph_in_every_tool() {
    let project = measured();
    expect![[r#"
        $ graph tests tax
        tax  shop/rates.py:1
        1 test
        tests/test_charge.py  (measured)
          4  test_tenth  def test_tenth():
        run: python -m pytest tests/test_charge.py

        $ graph tests fee
        fee  shop/rates.py:5
        no test runs it
        next: snapdex graph impact fee

        $ health untested
        1 of 1 central function with no test
        shop/rates.py:5  fee  [high] 2 users, complexity 1: 0% of its lines ran
    "#]]
    .assert_eq(&project.transcript(&["graph tests tax", "graph tests fee", "health untested"]));
    assert!(project.stdout(&["context", "tax"]).contains("test test_tenth"));
    project.edit("shop/rates.py", "+ 5", "+ 6");
    assert_eq!(project.json(&["review"])["results"][0]["rules"], json!(["untested"]));
    assert!(
        project
            .stdout(&["health", "untested"])
            .contains("[medium] 2 users, complexity 1: 0% of its lines ran, measured on older")
    );
}

#[test]
fn it_outlives_edits_and_is_marked_as_older() {
    let project = measured();
    project.edit("shop/rates.py", "def tax", "LIMIT = 1\n\n\ndef tax");
    assert_eq!(tests_of(&project, "tax"), TAX);
    assert_eq!(project.json(&["index"])["repositories"][0]["mode"], "delta");
    assert_eq!(tests_of(&project, "tax"), TAX);
    project.commit("Tester", "Add a limit");
    project.edit("shop/rates.py", "cents // 10", "tenth(cents)\n\n\ndef tenth(cents):\n    return cents // 10");
    let review = project.json(&["review"]);
    assert_eq!(listed(&review), ["tests/test_charge.py (measured, on older code)"]);
    assert_eq!(review["test_commands"], json!(["python -m pytest tests/test_charge.py"]));
    assert_eq!(tests_of(&project, "tenth"), "tested: tests/test_charge.py (measured to run its user tax)");
    assert!(project.json(&["index", "--full"])["repositories"][0]["coverage"].is_null());
}

#[test]
fn a_newer_way_from_a_test_is_not_ruled_out() {
    let project = measured();
    project.edit("shop/till.py", "    return cents\n", "    return cents + rates.fee(0)\n");
    assert_eq!(tests_of(&project, "fee"), "tested: tests/test_total.py (through total)");
    project.write("tests/test_new.py", "from shop.rates import fee\n\ndef test_it(): fee(1)\n");
    assert_eq!(project.json(&["health", "untested"])["results"], json!([]));
}

#[test]
fn it_travels_with_the_snapshot_and_forgets_deleted_tests() {
    let (project, other) = (measured(), Project::new(""));
    let registry = project.beside("registry");
    project.stdout(&["publish", "--to", registry.to_str().unwrap()]);
    other.git(&["clone", "--quiet", project.root().to_str().unwrap(), "."]);
    other.git(&["remote", "remove", "origin"]);
    other.stdout(&["fetch", "--from", registry.to_str().unwrap()]);
    other.stdout(&["verify"]);
    assert_eq!(tests_of(&other, "tax"), TAX);
    std::fs::remove_file(other.root().join("tests/test_charge.py")).unwrap();
    let folder = other.json(&["index"])["path"].as_str().unwrap().to_owned();
    let coverage = contents(&std::path::Path::new(&folder).join("coverage"));
    let has = |name: &[u8]| coverage.iter().any(|(_, bytes)| bytes.windows(name.len()).any(|part| part == name));
    assert!(has(b"total.py") && !has(b"charge.py"));
    assert_eq!(tests_of(&other, "total"), "tested: tests/test_total.py (measured)");
}
