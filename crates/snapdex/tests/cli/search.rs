//! Ranked search and search by name.

use expect_test::expect;
use serde_json::Value;

use crate::support::{DEPOT, Project, without_ids};

fn results(project: &Project, arguments: &[&str]) -> Vec<Value> {
    project.json(&[&["search"], arguments].concat())["results"].as_array().unwrap().clone()
}

fn places(project: &Project, arguments: &[&str]) -> Vec<String> {
    let place =
        |hit: &Value| format!("{} {}", hit["path"].as_str().unwrap(), hit["qualified_name"].as_str().unwrap_or("-"));
    results(project, arguments).iter().map(place).collect()
}

#[test]
fn each_kind_of_query_finds_its_answer_first() {
    let project = Project::indexed(DEPOT);
    let trace = "Traceback (most recent call last):\n  File \"/srv/app/depot/dispatch.py\", line 7, in book_courier\n  \
        File \"/srv/app/depot/parcel.py\", line 90, in normalise_postcode\nAttributeError: 'NoneType' has no attribute";
    for (query, expected) in [
        ("book_courier", "depot/dispatch.py book_courier"),
        ("Parcel.validate", "depot/parcel.py Parcel.validate"),
        ("dispatch::validate()", "depot/dispatch.py validate"),
        ("print_label_sheet", "scripts/report.py printLabelSheet"),
        ("printLab", "scripts/report.py printLabelSheet"),
        ("normalize_postcdoe", "depot/parcel.py normalise_postcode"),
        ("MAX_WEIGHT", "depot/parcel.py MAX_WEIGHT"),
        ("depot/dispatch.py", "depot/dispatch.py -"),
        ("label sheet", "scripts/report.py printLabelSheet"),
        ("where do we wait longer after a refusal", "depot/dispatch.py book_courier"),
        ("tests for waiting after a refusal", "tests/test_dispatch.py test_waits_longer_after_each_refusal"),
        ("ValueError: parcel of 45 kg is too heavy for any courier", "depot/parcel.py Parcel.validate"),
        (trace, "depot/parcel.py normalise_postcode"),
        ("邮政编码", "depot/parcel.py normalise_postcode"),
        ("Paket zu schwer", "locale/de.po -"),
        ("too heavy", "depot/parcel.py Parcel.validate"),
        ("unpack the wheel", "README.md Depot.Installation"),
        ("pickup hour", "settings.toml couriers"),
        ("+label AND (sheet:* OR \"x)^2 [a TO", "scripts/report.py printLabelSheet"),
    ] {
        assert_eq!(places(&project, &[query]).first().map(String::as_str), Some(expected), "{query}");
    }
}

#[test]
fn answers_show_the_lines_that_matched_and_the_words_that_did_not() {
    let project = Project::indexed(DEPOT);
    expect![[r#"
        best matches first
        depot/dispatch.py
          6-12  def book_courier(parcel: Parcel, courier):
            11  # Wait longer after each refusal.
        tests/test_dispatch.py
          4-5  def test_waits_longer_after_each_refusal():
        vendor/couriers/client.py
          1-2  def book_courier(parcel, courier):
            2  """Book a courier, and wait longer after each refusal."""
        note: found nowhere: zzyzx
    "#]]
    .assert_eq(&without_ids(&project.stdout(&["search", "wait after refusal zzyzx"])));
    expect![[r#"
        $ search zzyzx
        no matches
        note: found nowhere: zzyzx

        $ search **
        1 line
        depot/dispatch.py
          12  book_courier  time.sleep(2**attempt)
        note: nothing ranks for these words, so these are the lines with this very text

        $ search parcel --language go
        no matches
        note: no indexed file passes the path and language filters
    "#]]
    .assert_eq(&project.transcript(&["search zzyzx", "search **", "search parcel --language go"]));
}

#[test]
fn the_explained_shares_add_up_to_the_score() {
    let hits = results(&Project::indexed(DEPOT), &["wait after refusal", "--explain"]);
    let signals = |hit: &Value| hit["signals"].as_array().unwrap().clone();
    for hit in &hits {
        let sum: f64 = signals(hit).iter().map(|signal| signal["share"].as_f64().unwrap()).sum();
        assert!((sum - hit["score"].as_f64().unwrap()).abs() < 1e-3, "{hit}");
    }
    assert!(signals(hits.last().unwrap()).iter().any(|signal| signal["signal"] == "derived"), "{hits:?}");
}

#[test]
fn names_are_matched_exactly_before_loosely() {
    expect![[r#"
        $ search --mode symbol book_courier
        2 definitions
        depot/dispatch.py
          6-12  def book_courier(parcel: Parcel, courier):
        vendor/couriers/client.py
          1-2  def book_courier(parcel, courier):

        $ search --mode symbol Parcel::validate
        1 definition
        depot/parcel.py
          11-14  Parcel.validate  def validate(self):

        $ search --mode symbol depot/parcel.py:13
        1 definition
        depot/parcel.py
          11-14  Parcel.validate  def validate(self):

        $ search --mode symbol PARCEL
        1 definition
        depot/parcel.py
          4-14  class Parcel:
        note: nothing has this very name; these are the nearest

        $ search --mode symbol postcode
        1 definition
        depot/parcel.py
          17-19  def normalise_postcode(address):
        note: nothing has this very name; these contain it

        $ search --mode symbol Parcel.val*
        1 definition
        depot/parcel.py
          11-14  Parcel.validate  def validate(self):

        $ search --mode symbol *sheet
        1 definition
        scripts/report.py
          1-2  def printLabelSheet(parcels):

        $ search --mode symbol vaildate
        2 definitions
        depot/parcel.py
          11-14  Parcel.validate  def validate(self):
        depot/dispatch.py
          15-16  def validate(manifest):
        note: nothing has this very name; these are spelled like it

        $ search --mode symbol zzyzx
        no matches
    "#]]
    .assert_eq(&Project::indexed(DEPOT).transcript(&[
        "search --mode symbol book_courier",
        "search --mode symbol Parcel::validate",
        "search --mode symbol depot/parcel.py:13",
        "search --mode symbol PARCEL",
        "search --mode symbol postcode",
        "search --mode symbol Parcel.val*",
        "search --mode symbol *sheet",
        "search --mode symbol vaildate",
        "search --mode symbol zzyzx",
    ]));
}

#[test]
fn filters_apply_before_the_limit() {
    let project = Project::new(DEPOT);
    let crowd = (0..300).map(|number| format!("def book_courier(courier_{number}):\n    return 'book a courier'\n"));
    project.write("depot/crowd.py", crowd.collect::<String>());
    project.stdout(&["index", "--model", "none"]);
    for (mode, query) in
        [("auto", "book a courier"), ("auto", "book_courier"), ("symbol", "book_courier"), ("text", "book_courier")]
    {
        let found = places(&project, &[query, "--mode", mode, "--limit", "1", "--path", "vendor"]);
        assert_eq!(found, ["vendor/couriers/client.py book_courier"], "{mode}");
    }
    assert_eq!(places(&project, &["courier", "--kind", "method", "--limit", "1"]), ["depot/parcel.py Parcel.validate"]);
    assert_eq!(places(&project, &["courier", "--kind", "section", "--limit", "1"]), ["settings.toml couriers"]);
    assert_eq!(places(&project, &["wheel sheet", "--language", "python"]), ["scripts/report.py printLabelSheet"]);
}

#[test]
fn upper_layers_add_and_hide_results_in_every_mode() {
    let project = Project::new(DEPOT);
    // Enough for a change to be a delta and not a new base.
    (0..100).for_each(|number| project.write(format!("depot/zone_{number}.py"), "ZONE = 1\n".repeat(30)));
    project.stdout(&["index", "--model", "none"]);
    let check = |freshness: &str, path: &str, name: &str| {
        for (mode, query) in
            [("auto", "print sheet"), ("symbol", "print*"), ("text", "def print"), ("regex", r"print\w+Sheet")]
        {
            assert_eq!(places(&project, &[query, "--mode", mode]), [format!("{path} {name}")], "{mode}");
        }
        assert_eq!(project.json(&["search", "sheet"])["freshness"], freshness);
    };
    project.write("scripts/report.py", "def printRouteSheet():\n    pass\n");
    check("overlay", "scripts/report.py", "printRouteSheet");
    let snapshot = project.json(&["index", "--model", "none"])["path"].as_str().unwrap().to_owned();
    assert_eq!(std::fs::read_dir(format!("{snapshot}/layers")).unwrap().count(), 2);
    check("fresh", "scripts/report.py", "printRouteSheet");
    std::fs::remove_file(project.root().join("scripts/report.py")).unwrap();
    project.write("depot/paper.py", "def printTimeSheet():\n    pass\n");
    check("overlay", "depot/paper.py", "printTimeSheet");
}

#[test]
fn bad_queries_name_the_cause_and_the_remedy() {
    let project = Project::indexed(DEPOT);
    let long = "word ".repeat(4_000);
    let errors = [
        &["search", " "][..],
        &["search", "", "--mode", "text"],
        &["search", &long, "--mode", "text"],
        &["search", "a(b", "--mode", "regex"],
        &["search", r"(?<=a)b", "--mode", "regex"],
        &["search", r"(\w{1000}){1000}", "--mode", "regex"],
        &["search", "one\ntwo", "--mode", "text"],
        &["search", "parcel", "--repo", "other"],
        &["context", ""],
    ];
    expect![[r#"
        error: argument `query`: it is empty. Give a name, a few words or a question.
        error: argument `query`: it is empty. Give a name, a few words or a question.
        error: argument `query`: it has 20000 bytes, and the most is 16384. Keep the part that matters.
        error: argument `query`: regex parse error:
            a(b
             ^
        error: unclosed group
        Correct the expression, or use mode=text to search for these very characters.
        error: argument `query`: regex parse error:
            (?<=a)b
            ^^^^
        error: look-around, including look-ahead and look-behind, is not supported
        Correct the expression, or use mode=text to search for these very characters.
        error: argument `query`: the expression is too large once compiled. Use smaller counts in {…}, or fewer alternatives.
        error: argument `query`: the pattern holds a line break, but a match lies within one line. Search for one of its lines.
        error: argument `repo`: the snapshot has no `other`. It has repo.
        error: argument `task`: it is empty. Give a name, a few words or a question.
    "#]].assert_eq(&errors.map(|arguments| project.error(arguments)).concat());
}

#[test]
fn a_helper_gains_from_the_words_of_its_caller_and_a_function_has_those_of_its_closures() {
    let project = Project::indexed(
        "//- /a.py\ndef upload(file):\n    pause()\ndef pause():\n    return 'backoff'\ndef rest():\n    return 'backoff'\n\
         def outer():\n    def inner():\n        return 'jitter'\n",
    );
    let hits = results(&project, &["upload backoff", "--explain"]);
    let is_called = |hit: &&Value| hit["signals"].as_array().unwrap().iter().any(|signal| signal["signal"] == "caller");
    assert_eq!(Vec::from_iter(hits.iter().filter(is_called).map(|hit| &hit["name"])), ["pause"]);
    assert_eq!(places(&project, &["jitter"]), ["a.py outer.inner", "a.py outer"]);
}
