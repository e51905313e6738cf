//! Submodules that are not checked out, and rules that a sparse checkout leaves off the disk.

use serde_json::{Value, json};

use crate::support::Project;

const INDEX: [&str; 3] = ["index", "--model", "none"];
const DELETE: [&str; 3] = ["preflight", "delete", "total"];
const GATE: [&str; 3] = ["review", "--fail-on", "high"];
const SECRETIVE: &str = "//- /app/main.py\nx = 1\n//- /app/people.csv\nann\n//- /rules.txt\n*.csv\n";

/// The only caller of `total` is in the submodule `plugin`.
fn with_submodule() -> Project {
    let project =
        Project::committed("//- /cart.py\ndef total(a):\n    return a\n//- /README.md\n[Pay](plugin/pay.py)\n");
    let plugin =
        Project::committed("//- /pay.py\nfrom cart import total\ndef pay():\n    total(1)\n//- /keys.txt\nk\n");
    project.git(&["-c", "protocol.file.allow=always", "submodule", "add", plugin.root().to_str().unwrap(), "plugin"]);
    project.commit("Ada", "Add a plugin");
    project
}

fn deinit(project: &Project) {
    project.git(&["submodule", "deinit", "--force", "--all"]);
}

fn paths(project: &Project) -> String {
    Vec::from_iter(project.export("files").iter().map(|file| file["path"].as_str().unwrap())).join(" ")
}

fn skipped(project: &Project) -> Value {
    project.json(&["status"])["repositories"][0]["skipped"].clone()
}

fn absent_plugin() -> Value {
    json!([{"path": "plugin", "reason": "absent_submodule"}])
}

#[test]
fn the_files_of_an_absent_submodule_count_until_it_moves() {
    let project = with_submodule();
    let whole = project.json(&INDEX)["id"].clone();
    deinit(&project);
    project.write("plugin/.DS_Store", [0, 0, 1]);
    assert_eq!(project.json(&["status"])["freshness"], "fresh");
    assert_eq!(project.json(&INDEX)["id"], whole);

    project.edit("cart.py", "return a", "return +a");
    project.commit("Ada", "Edit");
    assert_eq!(project.json(&["graph", "callers", "total"])["results"][0]["path"], "plugin/pay.py");
    let provenance = project.json(&INDEX)["repositories"][0]["provenance"].clone();
    assert!(provenance["differences"] == json!([]) && provenance["absent_submodules"][0].is_null(), "{provenance}");

    project.write(".snapdexignore", "keys.txt\n");
    project.stdout(&INDEX);
    assert_eq!(paths(&project), ".gitmodules .snapdexignore README.md cart.py plugin/pay.py");

    project.git(&["update-index", "--cacheinfo", &format!("160000,{},plugin", "1".repeat(40))]);
    assert_eq!(skipped(&project), absent_plugin());
    let run = project.run(&[&GATE[..], &["--staged"]].concat());
    assert!(run.code == 1 && run.stdout.contains("plugin (a submodule"), "{run:?}");
}

#[test]
fn edits_in_a_submodule_do_not_outlast_its_checkout() {
    let project = with_submodule();
    project.write("plugin/mine.py", "x = 1\n");
    project.stdout(&INDEX);
    deinit(&project);
    project.stdout(&INDEX);
    assert_eq!((paths(&project).as_str(), skipped(&project)), (".gitmodules README.md cart.py", absent_plugin()));
}

#[test]
fn an_absent_submodule_that_was_never_indexed_is_a_blind_spot() {
    let project = with_submodule();
    deinit(&project);
    for more in [&["--committed"][..], &["--full"], &[]] {
        let provenance = project.json(&[&INDEX[..], more].concat())["repositories"][0]["provenance"].clone();
        assert_eq!((&provenance["differences"], &provenance["absent_submodules"]), (&json!([]), &json!(["plugin"])));
        assert_eq!(skipped(&project), absent_plugin());
    }
    let verdict = project.stdout(&DELETE);
    assert!(verdict.contains("caution") && verdict.contains("plugin (absent submodule)"), "{verdict}");
    assert_eq!(project.json(&["health", "docs"])["results"], json!([]));
    project.edit("cart.py", "total(a)", "total(a, b)");
    let run = project.run(&GATE);
    assert!(run.code == 1 && run.stdout.contains("users may be in plugin"), "{run:?}");

    project.git(&["sparse-checkout", "set", "--no-cone", "/cart.py"]);
    assert!(!project.root().join("plugin").exists());
    let is_listed = || skipped(&project).as_array().unwrap().contains(&absent_plugin()[0]);
    assert!(is_listed());
    project.write(".snapdexignore", "plugin/\n");
    assert!(!is_listed());
}

#[test]
fn rules_outside_a_sparse_checkout_are_read_from_git_or_refused() {
    for (name, text) in [("snapdex.toml", "exclude = [\"*.csv\"]\n"), (".snapdexignore", "*.csv\n")] {
        let project = Project::committed(&format!("{SECRETIVE}//- /{name}\n{text}"));
        project.git(&["sparse-checkout", "set", "--no-cone", "/app/"]);
        project.stdout(&INDEX);
        assert_eq!(paths(&project), "app/main.py", "{name}");

        project.git(&["config", "uploadpack.allowFilter", "true"]);
        let origin = format!("file://{}", project.root().display());
        project.git(&["clone", "--filter=blob:none", "--no-checkout", &origin, "../partial"]);
        project.git(&["-C", "../partial", "sparse-checkout", "set", "--no-cone", "/app/"]);
        project.git(&["-C", "../partial", "checkout"]);
        let error = project.error(&["index", "../partial", "--model", "none"]);
        assert!(error.contains(name) && error.contains("git sparse-checkout add"), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_rules_is_followed_outside_a_sparse_checkout() {
    let project = Project::new(SECRETIVE);
    std::os::unix::fs::symlink("rules.txt", project.root().join(".snapdexignore")).unwrap();
    project.commit("Ada", "Start");
    project.git(&["sparse-checkout", "set", "--no-cone", "/app/"]);
    project.stdout(&INDEX);
    assert_eq!(paths(&project), "app/main.py");
}

#[test]
fn limits_on_health_do_not_lapse_with_an_excluded_settings_file() {
    let project = Project::new("//- /a.py\nx = 1\n//- /snapdex.toml\nexclude = [\"*.toml\"]\n");
    project.stdout(&INDEX);
    project.edit("snapdex.toml", "]\n", "]\n[health.thresholds]\nfile_lines = 0\n");
    assert!(project.error(&INDEX).contains("!/snapdex.toml"));
    project.edit("snapdex.toml", "\"*.toml\"", "\"*.toml\", \"!/snapdex.toml\"");
    project.stdout(&INDEX);
    assert_eq!(project.run(&["health"]).code, 1);
}
