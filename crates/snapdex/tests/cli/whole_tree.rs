//! The checks of a whole tree sweep all the references, and those of a small part look each symbol up. The two agree.

use expect_test::expect;
use serde_json::Value;

use crate::support::Project;

/// Functions that are used through slots, declarations, constructors, overrides and closures.
const INDIRECT: &str = include_str!("support/indirect.txt");

/// Variables are no hubs, but so many of them make the rest too small a part of the tree to sweep for.
fn padded(fixture: &str) -> String {
    format!("{fixture}//- /padding.py\n{}", String::from_iter((0..12_000).map(|number| format!("V{number} = 0\n"))))
}

fn findings(project: &Project) -> [Value; 2] {
    ["hubs", "untested"].map(|check| project.json(&["health", check, "--limit", "100"])["results"].take())
}

#[test]
fn a_sweep_finds_what_lookups_do_through_every_layer() {
    let projects = [Project::indexed(INDIRECT), Project::indexed(&padded(INDIRECT))];
    let agreed = || {
        let [swept, looked_up] = projects.each_ref().map(findings);
        assert_eq!(swept, looked_up);
        let label = |it: &Value| format!("{} {}", it["name"], it["confidence"]).replace('"', "");
        Vec::from_iter(swept[1].as_array().unwrap().iter().map(label)).join(", ")
    };
    let mut untested = vec![agreed()];
    for project in &projects {
        project.edit("c/ops.c", "int two(void) { return opened(2) +", "int two(void) { return");
        project.edit("tests/test_shapes.py", "    outer()\n", "");
        project.stdout(&["index"]);
    }
    untested.push(agreed());
    for project in &projects {
        project.edit("py/shapes.py", "def lonely(): ...\n", "");
        project.edit("tests/test_ops.c", "start(ops) +", "start(ops) + stop(ops) +");
    }
    untested.push(agreed());
    expect![[r#"
        closed medium, lonely medium, first low, second low, loaded low, Cart low
        closed medium, nested medium, lonely medium, first low, second low, loaded low, Cart low
        nested medium, first low, second low, loaded low, Cart low"#]]
    .assert_eq(&untested.join("\n"));
}

#[test]
fn pages_of_findings_join_up() {
    let project = Project::indexed(INDIRECT);
    for (check, all) in ["hubs", "untested"].into_iter().zip(findings(&project)) {
        let first = project.json(&["health", check, "--limit", "2"]);
        assert_eq!(first["omitted"], all.as_array().unwrap().len() - 2);
        let rest = project.json(&["health", check, "--limit", "100", "--cursor", first["cursor"].as_str().unwrap()]);
        let pages = [first, rest].map(|page| page["results"].as_array().unwrap().clone());
        assert_eq!(Value::from(pages.concat()), all);
    }
}

#[test]
fn a_misspelled_name_is_found_among_more_than_are_read_at_once() {
    let names = String::from_iter((0..17_000).map(|number| format!("A{number} = 0\n")));
    let project = Project::indexed(&format!("//- /names.py\n{names}def zebra_crossing(): ...\n"));
    for query in ["zebra_crosisng", "bra_cross", "*crossing"] {
        assert_eq!(project.json(&["search", query, "--mode", "symbol"])["results"][0]["name"], "zebra_crossing");
    }
    assert!(project.error(&["graph", "callers", "zebra_crosisng"]).contains("zebra_crossing"));
}

#[test]
fn one_pass_for_hundreds_of_names_finds_each_mention() {
    let functions = String::from_iter((0..250).map(|number| format!("def _task_{number}(): ...\n")));
    let mentions = "//- /jobs.yaml\nfirst: _task_7\n//- /more.yaml\nlast: _task_249\n";
    let answer =
        Project::indexed(&format!("//- /tasks.py\n{functions}{mentions}")).json(&["health", "dead", "--limit", "300"]);
    let dead = Vec::from_iter(answer["results"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()));
    assert!(dead.len() == 248 && !dead.contains(&"_task_7") && !dead.contains(&"_task_249"), "{dead:?}");
}
