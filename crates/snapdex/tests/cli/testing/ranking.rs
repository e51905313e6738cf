//! The ranking with no coverage.

use expect_test::expect;
use serde_json::json;

use super::{TILL, listed, tests_of};
use crate::support::Project;

const LIBRARY: &str = "\
//- /lib/steps.py
def a(): return b()
def b(): return c()
def c(): return d()
def d(): return e()
def e(): return 1
//- /lib/bag.py
class Bag:
    def __len__(self): return 0
    def forgotten(self): return 0
//- /lib/filters.py
def do_wordwrap(text): return text
def do_center(text): return text
FILTERS = {'wordwrap': do_wordwrap, 'center': do_center}
def render(name): return FILTERS[name]('')
//- /tests/conftest.py
import pytest
from lib.steps import a
@pytest.fixture
def started(): return a()
//- /tests/test_flow.py
def test_runs(started): assert started
//- /tests/test_sizes.py
from lib.bag import Bag
def test_empty(): assert sorted([Bag()], key=len)
//- /tests/test_align.py
from lib.filters import render
def test_middle(): render('center')
//- /tests/test_lines.py
from lib.filters import render
def test_long(): render('wordwrap')
";

#[test]
fn paths_of_any_length_and_sort_are_weighed_with_words() {
    let project = Project::indexed(LIBRARY);
    let symbols = ["e", "Bag.__len__", "Bag.forgotten", "do_wordwrap", "do_center"];
    expect![[r#"
        e: tested: tests/test_flow.py (through a)
        Bag.__len__: unknown: tests/test_sizes.py (reaches the class Bag; mentions len)
        Bag.forgotten: untested: 
        do_wordwrap: tested: tests/test_lines.py (through render; mentions wordwrap), tests/test_align.py (through render)
        do_center: tested: tests/test_align.py (through render; mentions center), tests/test_lines.py (through render)
    "#]].assert_eq(&symbols.map(|symbol| format!("{symbol}: {}\n", tests_of(&project, symbol))).concat());
    assert_eq!(project.json(&["graph", "tests", "e", "--depth", "2"])["found"]["total"], 0);
}

#[test]
fn untested_takes_evidence() {
    let project = Project::committed(TILL);
    project
        .write("shop/hooks.py", "import app\n\n\n@app.on('start')\ndef warm(): return 1\n\n\ndef spare(): return 1\n");
    project.commit("Tester", "Add hooks");
    project.stdout(&["index"]);
    project.write("shop/hooks.py", project.read("shop/hooks.py").replace('1', "2") + "\n\ndef fresh(): ...\n");
    let answer = project.json(&["review"]);
    let rules = |name: &str| {
        answer["results"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["rules"].clone()
    };
    assert!(rules("warm").as_array().unwrap().contains(&json!("tests_unknown")), "{answer}");
    assert_eq!([rules("spare"), rules("fresh")], [json!(["untested"]), json!(["added", "untested"])]);
}

#[test]
fn what_changed_with_the_code_before_is_listed() {
    let project = Project::committed(
        "//- /web/page.py\nimport app\n\n@app.page\ndef show(): return 0\n//- /tests/test_other.py\ndef test_a(): ...\n",
    );
    for version in 1..4 {
        project.edit("web/page.py", &format!("return {}", version - 1), &format!("return {version}"));
        project.write("tests/test_browser.py", format!("def test_it(client): assert client.open() == {version}\n"));
        project.commit("Tester", "Change the page");
    }
    project.stdout(&["index"]);
    project.edit("web/page.py", "return 3", "return 4");
    assert_eq!(listed(&project.json(&["review"])), ["tests/test_browser.py (changed with it in 3 commits)"]);
}

#[test]
fn many_test_files_do_not_fill_the_first_page() {
    let test = |number| format!("//- /tests/test_{number}.py\nfrom a import f\ndef test_it(): f()\n");
    let project =
        Project::committed(&format!("//- /a.py\ndef f(): return 1\n{}", String::from_iter((0..30).map(test))));
    project.stdout(&["index"]);
    project.edit("a.py", "1", "2");
    assert_eq!(project.stdout(&["review"]).matches("(uses it)").count(), 10);
    assert_eq!(listed(&project.json(&["review", "--limit", "100"])).len(), 30);
}
