//! The modes `text` and `regex`.

use std::collections::BTreeSet;

use expect_test::expect;
use serde_json::{Value, json};

use crate::support::{Client, DEPOT, Project};

#[test]
fn each_line_comes_with_its_enclosing_definition() {
    expect![[r#"
        $ search --mode text book_courier(
        4 lines
        depot/dispatch.py
          6  book_courier  def book_courier(parcel: Parcel, courier):
          20  main  book_courier(Parcel(1, "ab1 2cd"), None)
        tests/test_dispatch.py
          5  test_waits_longer_after_each_refusal  assert book_courier(None, None) is None
        vendor/couriers/client.py
          1  book_courier  def book_courier(parcel, courier):

        $ search --mode text max_weight --ignore-case
        2 lines
        depot/parcel.py
          1  MAX_WEIGHT  MAX_WEIGHT = 30
          12  Parcel.validate  if self.weight > MAX_WEIGHT:

        $ search --mode regex ^\s+self\.\w+\s= --kind constructor
        2 lines
        depot/parcel.py
          8  Parcel.__init__  self.weight = weight
            9  self.address = address

        $ search --mode text 邮政
        1 line
        depot/parcel.py
          18  normalise_postcode  # 去掉邮政编码里的空格

        $ search --mode text max_weight
        no matches
    "#]]
    .assert_eq(&Project::indexed(DEPOT).transcript(&[
        "search --mode text book_courier(",
        "search --mode text max_weight --ignore-case",
        r"search --mode regex ^\s+self\.\w+\s= --kind constructor",
        "search --mode text 邮政",
        "search --mode text max_weight",
    ]));
}

/// Every result's path and line, over all pages.
fn lines(client: &mut Client, mut arguments: Value) -> Vec<(String, u64)> {
    let mut lines = Vec::new();
    arguments["format"] = json!("json");
    loop {
        let result = client.call("search", arguments.clone());
        let answer = &result["structuredContent"];
        let hits = answer["results"].as_array().unwrap_or_else(|| panic!("{arguments}: {result}"));
        lines.extend(hits.iter().map(|hit| (hit["path"].as_str().unwrap().to_owned(), hit["line"].as_u64().unwrap())));
        if answer["cursor"].is_null() {
            return lines;
        }
        arguments["cursor"] = answer["cursor"].clone();
    }
}

const WORDS: [&str; 12] = ["abc", "Abd", "bcd", "ab", "é", "É", "\u{212a}ey", "key", "数据", " ", "_", "\n"];

fn pattern(random: &mut fastrand::Rng, depth: u32) -> String {
    const ATOMS: [&str; 12] =
        [".", r"\w", r"\s", r"\b", "^", "$", r"\A", r"\z", "[a-d]", "[^a]", "(?i:KEY)", "(?i:éab)"];
    let mut inner = || pattern(&mut random.fork(), depth.saturating_sub(1));
    let (first, second) = if depth == 0 { Default::default() } else { (inner(), inner()) };
    match random.u32(if depth == 0 { 0..3 } else { 0..10 }) {
        0 => random.choice(ATOMS).unwrap().to_owned(),
        1 | 2 => random.choice(&WORDS[..WORDS.len() - 1]).unwrap().to_string(),
        3 => format!("({first}|{second})"),
        4 => format!("({first}){}{second}", random.choice(["?", "*", "+", "{2}", "{0,2}"]).unwrap()),
        _ => first + &second,
    }
}

#[test]
fn the_prefilter_and_paging_lose_no_line_that_a_plain_scan_finds() {
    let (project, mut random) = (Project::new(""), fastrand::Rng::with_seed(4));
    let mut text = || (0..random.usize(..14)).map(|_| random.choice(WORDS).unwrap()).collect::<String>();
    let files: Vec<(String, String)> = (0..60).map(|number| (format!("{number}.txt"), text())).collect();
    files.iter().for_each(|(path, text)| project.write(path, text));
    project.stdout(&["index", "--model", "none"]);
    let mut client = project.connect(&[]);
    let mut selective = 0;
    for _ in 0..200 {
        let (pattern, ignore_case) = (pattern(&mut random, 3), random.bool());
        let regex = regex::RegexBuilder::new(&pattern).case_insensitive(ignore_case).build().unwrap();
        let mut expected = BTreeSet::new();
        for (path, text) in &files {
            expected.extend(
                (1..).zip(text.lines()).filter(|(_, line)| regex.is_match(line)).map(|(line, _)| (path.clone(), line)),
            );
        }
        selective += usize::from((1..20).contains(&expected.len()));
        let found = lines(&mut client, json!({"query": pattern, "mode": "regex", "ignore_case": ignore_case}));
        assert_eq!(found, Vec::from_iter(expected), "{pattern} {ignore_case}");
    }
    assert!(selective > 15, "{selective}");
}

#[test]
fn lines_are_found_all_through_a_file_of_many_frames() {
    let project = Project::new("");
    let line = |number: u64| format!("{number} {}\n", if number.is_multiple_of(997) { "rare word" } else { "filler" });
    project.write("long.txt", String::from_iter((1..=30_000).map(line)));
    project.stdout(&["index"]);
    let mut client = project.serve(&[]);
    client.initialize("2025-06-18");
    let mut numbers = |query| {
        Vec::from_iter(lines(&mut client, json!({"query": query, "mode": "regex"})).into_iter().map(|hit| hit.1))
    };
    assert_eq!(numbers("rare w"), Vec::from_iter((997..=30_000).step_by(997)));
    assert_eq!(numbers("^29999 fil"), [29_999]);
}
