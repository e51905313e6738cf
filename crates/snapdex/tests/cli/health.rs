//! `health`: each check, the gate, and the report.

use expect_test::expect;
use protobuf::Message;
use scip::types::{Diagnostic, Document, Index, Occurrence, Severity};
use serde_json::{Value, json};

use crate::support::Project;

/// Layers that a rule parts, with a cycle, copies, stale docs and a syntax error.
const LAYERS: &str = include_str!("support/layers.txt");
/// Each definition that `dead` should report has its confidence in a comment.
const UNUSED: &str = include_str!("support/unused.txt");

fn column(answer: &Value, field: &str) -> Vec<String> {
    answer["results"].as_array().unwrap().iter().map(|result| result[field].as_str().unwrap().to_owned()).collect()
}

#[test]
fn dead_code_is_what_nothing_can_use() {
    let answer = Project::indexed(UNUSED).json(&["health", "dead"]);
    let place =
        |result: &Value| format!("{}:{} {}", result["path"], result["line"], result["confidence"]).replace('"', "");
    let mut found = Vec::from_iter(answer["results"].as_array().unwrap().iter().map(place));
    let mut expected = Vec::new();
    for (path, text) in UNUSED.split("//- /").filter_map(|file| file.split_once('\n')) {
        let marks = text.lines().zip(1..).filter_map(|(line, number)| Some((number, line.split_once(" dead: ")?.1)));
        expected.extend(marks.map(|(number, confidence)| format!("{path}:{number} {confidence}")));
    }
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
}

#[test]
fn each_check_finds_its_faults() {
    let checks =
        ["cycles", "boundaries", "coupling", "duplicates", "hubs", "hotspots", "untested", "docs", "diagnostics"];
    let lines = checks.map(|check| format!("health {check}"));
    expect![[r#"
        $ health cycles
        1 import cycle, with 2 files
        core/orders.py:4  cycle of 2 files: orders.py → views.py → orders.py
          web/views.py:2
        note: Imports inside functions, imports of types alone and a module's use of its own submodules do not count.

        $ health boundaries
        1 violation of 1 boundary rule
        core/orders.py:4  core may not use this (the core has no user interface): from web.views import render
          web/views.py

        $ health coupling
        coupling of 2 folders
        core/  in 1, out 1, instability 0.50, abstractness 1.00, distance 0.50
        web/  in 1, out 2, instability 0.67, abstractness 0.00, distance 0.33
        note: Instability is out / (in + out), in files; distance is |abstractness + instability − 1|.

        $ health duplicates
        1 group of near-duplicate functions, repeating 9 lines
        core/orders.py:11  summarise  9 lines, 92% like 1 other
          web/views.py:9 overview
        note: Tests and functions under 6 lines are not compared.

        $ health hubs
        hubs by users and uses; the innermost core is the 2-core, of 5 symbols
        core/money.py:1  rounded  2 users in 2 files, uses 0, core 2
        core/money.py:5  taxed  2 users in 2 files, uses 0, core 2
        web/views.py:5  render  2 users in 2 files, uses 0, core 2
        note: Tests and unresolved uses do not count. Each symbol of the k-core is linked to k others in it.

        $ health hotspots
        6 files by complexity alone
        web/views.py  complexity 5, most in overview (4)
        core/orders.py  complexity 4, most in summarise (4)
        core/money.py  complexity 2, most in rounded (1)
        core/ledger.py  complexity 1, most in post (1)
        core/stock.py  complexity 1, most in count (1)
        web/broken.py  complexity 1, most in oops (1)
        note: The snapshot has no history of repo, so churn is unknown. Index a git checkout to get it.

        $ health untested
        2 of 3 central functions with no test
        core/money.py:5  taxed  [medium] 2 users, complexity 1: no test reaches it
        web/views.py:5  render  [medium] 2 users, complexity 1: no test reaches it
        note: Nothing was measured: `snapdex index --coverage FILE` adds what the tests ran.

        $ health docs
        2 missing paths in 1 document
        README.md:1  [high] docs/guide.md does not exist
        README.md:2  [medium] core/views.py does not exist; web/views.py does
        note: Changelogs and code blocks are not checked. Ignored and excluded files count as missing.

        $ health diagnostics
        1 error, 0 warnings, 0 hints
        web/broken.py:2  syntax error: def oops(:
        note: Nothing was compiled: only a SCIP index brings a compiler's messages.
        note: A syntax error may be valid code that the grammar lacks. A file shows its first 5.
    "#]]
    .assert_eq(&Project::indexed(LAYERS).transcript(&lines.each_ref().map(String::as_str)));
}

#[test]
fn fitness_is_a_gate_that_needs_no_checkout() {
    let project = Project::new(LAYERS);
    project.stdout(&["index", "--out", "../snapshot"]);
    std::fs::remove_file(project.root().join("snapdex.toml")).unwrap();
    expect![[r#"
        $ health --snapshot ../snapshot
        fitness FAILED: past 2 of 3 limits
          complexity         4  at most 3: FAILED
          function_lines     9
          file_lines        19
          cycles             2
          boundaries         1  at most 0: FAILED
          dead               0
          duplicates         1
          untested           2
          docs               2  at most 5: ok
          diagnostics        1
        core/orders.py:11  summarise  complexity 4
        web/views.py:9  overview  complexity 4
        core/orders.py:4  core may not use this (the core has no user interface): from web.views import render
          web/views.py
        exit 1

        $ health fitness web --snapshot ../snapshot
        web: fitness FAILED: past 1 of 3 limits
          complexity         4  at most 3: FAILED
          function_lines     9
          file_lines        17
          cycles             2
          boundaries         0  at most 0: ok
          dead               0
          duplicates         0
          untested           1
          docs               0  at most 5: ok
          diagnostics        1
        web/views.py:9  overview  complexity 4
        exit 1
    "#]]
    .assert_eq(&project.transcript(&["health --snapshot ../snapshot", "health fitness web --snapshot ../snapshot"]));
}

#[cfg(unix)]
#[test]
fn limits_that_the_snapshot_lacks_do_not_lapse() {
    let project = Project::new("//- /app.py\ndef _old(): ...\n//- /ci/limits.toml\n[health.thresholds]\ndead = 0\n");
    std::os::unix::fs::symlink("ci/limits.toml", project.root().join("snapdex.toml")).unwrap();
    project.stdout(&["index"]);
    assert_eq!(project.run(&["health"]).code, 1);
    project.stdout(&["index", "--out", "../snapshot"]);
    assert!(project.error(&["health", "--snapshot", "../snapshot"]).contains("lacks snapdex.toml (symlink)"));
}

#[test]
fn a_baseline_shows_what_is_new_and_limits_growth() {
    let project = Project::new("//- /app.py\ndef _old(): ...\n//- /snapdex.toml\n[health.growth]\ndead = 0\n");
    project.stdout(&["index", "--out", "../before", "--name", "other"]);
    project.stdout(&["index"]);
    project.write("app.py", "\n\ndef _old(): ...\n");
    assert_eq!(project.json(&["health", "--baseline", "../before"])["passed"], true);
    project.write("app.py", "def _fresh(): ...\ndef _old(): ...\n");
    expect![[r#"
        $ health --baseline ../before
        fitness FAILED: past 1 of 1 limit
          complexity         1
          function_lines     1
          file_lines         2  was 1
          cycles             0
          boundaries         0
          dead               2  was 1, at most 1: FAILED
          duplicates         0
          untested           0
          docs               0
          diagnostics        0
        app.py:1  _fresh  [new] [high] unused function, 1 line: nothing names it
        exit 1

        $ health dead --baseline ../before
        error: argument `baseline`: only `fitness` compares snapshots. Run that, or leave it out.
        exit 2
    "#]]
    .assert_eq(&project.transcript(&["health --baseline ../before", "health dead --baseline ../before"]));
}

#[test]
fn hotspots_weigh_complexity_by_commits() {
    let project = Project::new(LAYERS);
    for rate in 0..3 {
        project.write("core/money.py", format!("def taxed(cents):\n    return cents * {rate} if cents else 0\n"));
        project.commit("Tester", "Change the rate");
    }
    project.stdout(&["index"]);
    let answer = project.json(&["health", "hotspots", "--limit", "2"]);
    assert_eq!(column(&answer, "path"), ["core/money.py", "web/views.py"]);
    assert_eq!(column(&answer, "text")[0], "3 commits × complexity 2, most in taxed (2)");
}

#[test]
fn coverage_overrules_the_graph() {
    let project = Project::indexed(LAYERS);
    project.write(
        "../lcov.info",
        "SF:C:\\ci\\core\\money.py\r\nDA:1,1\r\nDA:2,0\r\nDA:5,1\r\nDA:6,3\r\nend_of_record\r\n",
    );
    let lines = r#"<line number="1" hits="1"/><line number="2" hits="0"/><line number="6" hits="1"/>"#;
    let class = format!(r#"<class filename="money.py"><lines>{lines}</lines></class>"#);
    project.write(
        "../coverage.xml",
        format!(r#"<!DOCTYPE coverage SYSTEM "coverage-04.dtd"><coverage>{class}</coverage>"#),
    );
    assert_eq!(column(&project.json(&["health", "untested", "core/money.py"]), "name"), ["taxed"]);
    for report in ["../lcov.info", "../coverage.xml"] {
        let answer = project.json(&["health", "untested", "core/money.py", "--coverage", report]);
        assert_eq!(
            (column(&answer, "name"), column(&answer, "confidence")),
            (vec!["rounded".into()], vec!["high".into()])
        );
    }
    for (text, problem) in [
        ("hello", "no known format"),
        ("SF:a\nDA:x\nend_of_record", "line 2"),
        ("<a>", "Cobertura"),
        ("SF:z.py\nDA:1,1\nend_of_record", "none of"),
    ] {
        project.write("../bad", text);
        assert!(project.error(&["health", "untested", "--coverage", "../bad"]).contains(problem), "{text}");
    }
}

#[test]
fn a_remote_caller_cannot_name_a_file() {
    let project = Project::indexed(LAYERS);
    let mut client = project.connect(&[]);
    for argument in ["coverage", "baseline"] {
        let answer = client.call("health", json!({argument: "README.md"}));
        assert!(answer["isError"] == true && answer.to_string().contains("no such argument"), "{answer}");
    }
    let failed = client.call("health", json!({}));
    assert!(failed["isError"] != true && failed.to_string().contains("fitness FAILED"), "{failed}");
}

#[test]
fn mistaken_rules_are_explained() {
    let project = Project::indexed(LAYERS);
    project.write("snapdex.toml", "[[health.boundaries]]\nfrom = ['cor']\ndeny = ['web']\n");
    assert_eq!(project.json(&["health"])["notes"], json!(["The boundary path `cor` matches no file."]));
    project.write("snapdex.toml", "[[health.boundaries]]\nfrom = ['web']\nallow = ['core/money.py']\n");
    assert_eq!(column(&project.json(&["health", "boundaries"]), "path"), ["web/views.py"]);
    project.write("snapdex.toml", "[[health.boundaries]]\nfrom = ['core']\n");
    assert!(project.error(&["health"]).contains("`deny` or `allow`"));
    project.write("snapdex.toml", "[health.thresholds]\ncycle = 0\n");
    assert!(project.error(&["index"]).contains("snapdex.toml:2: unknown variant `cycle`"));
}

#[test]
fn diagnostics_include_those_of_a_scip_index() {
    let project = Project::new("//- /app.py\ndef run(): ...\n");
    let diagnostic =
        Diagnostic { severity: Severity::Warning.into(), message: "no\ntype".into(), ..Default::default() };
    let (range, symbol) = (vec![0, 4, 7], "tool pip shop 1 app/run().".to_owned());
    let occurrence = Occurrence { range, symbol, symbol_roles: 1, diagnostics: vec![diagnostic], ..Default::default() };
    let document = Document { relative_path: "app.py".into(), occurrences: vec![occurrence], ..Default::default() };
    project.write("index.scip", Index { documents: vec![document], ..Default::default() }.write_to_bytes().unwrap());
    project.stdout(&["index"]);
    assert_eq!(column(&project.json(&["health", "diagnostics"]), "text"), ["warning: no type"]);
}

#[test]
fn the_report_is_one_page_in_which_names_stay_text() {
    let project = Project::indexed(LAYERS);
    project.write("a&b/it's.py", "def broken(: <script>\n");
    assert_eq!(project.json(&["report", "--out", "../report.html"])["passed"], false);
    let page = std::fs::read_to_string(project.beside("report.html")).unwrap();
    assert_eq!(page, project.stdout(&["report", "--out", "-"]));
    assert!(page.contains("a&#38;b/it&#39;s.py") && page.contains("&#60;script&#62;") && !page.contains("<script"));
    assert!(project.error(&["report", "--out", "../gone/report.html"]).contains("cannot write"));
    assert!(Project::indexed("").stdout(&["report", "--out", "-"]).contains("no code to draw"));
}

#[test]
fn an_import_is_part_of_a_cycle_only_if_it_runs_on_loading() {
    let python = [
        ("if TYPE_CHECKING:\n    import B", false),
        ("if typing.TYPE_CHECKING:\n    try:\n        import B\n    except ImportError: pass", false),
        ("if not TYPE_CHECKING:\n    pass\nelse:\n    import B", false),
        ("if __name__ == '__main__':\n    import B", false),
        ("if not TYPE_CHECKING:\n    import B", true),
        ("if TYPE_CHECKING:\n    pass\nelse:\n    import B", true),
        ("if TYPE_CHECKING or DEBUG:\n    import B", true),
        ("if __name__ != '__main__':\n    import B", true),
    ];
    let script = [
        ("import type {\n  T,\n} from './B';", false),
        ("export type { T } from './B';", false),
        ("export const page = import('./B');", false),
        ("import type from './B';", true),
        ("import { a } from './B'; // or import('./B')", true),
    ];
    let (mut fixture, mut expected) = (String::new(), Vec::new());
    let cases =
        python.map(|case| (case, "py", "import A")).into_iter().chain(script.map(|case| (case, "ts", "import './A';")));
    for (number, ((there, runs), extension, back)) in (10..).zip(cases) {
        let [a, b] = ["a", "b"].map(|name| format!("{name}{number}"));
        let (there, back) =
            (there.replace(" B", &format!(" {b}")).replace("/B", &format!("/{b}")), back.replace('A', &a));
        fixture += &format!("//- /{a}.{extension}\n{there}\n//- /{b}.{extension}\n{back}\n");
        expected.extend(runs.then(|| format!("{a}.{extension}")));
    }
    assert_eq!(column(&Project::indexed(&fixture).json(&["health", "cycles"]), "path"), expected);
}
