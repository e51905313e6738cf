//! A short answer of `graph` is honest too.

use expect_test::expect;

use super::{APPLICATION, ask, places};
use crate::support::Project;

#[test]
fn mentions_stand_beside_the_edges_and_the_product_comes_first() {
    let project = Project::indexed(
        "//- /price.py
def price_label(cents): ...
def show(): return price_label(1)
def local(price_label): return 1
//- /tests/test_price.py
from price import price_label
def test_label(): price_label(2)
//- /page.jinja
{{ price_label(total) }}
//- /README.md
Call price_label.
",
    );
    expect![[r#""#]].assert_eq(&project.transcript(&["graph callers price_label", "context price_label --limit 1"]));
}

#[test]
fn impact_passes_through_components() {
    let impact = ask(&Project::indexed(APPLICATION), &["graph", "impact", "web/ui/Tag.vue"]);
    for (depth, file) in [(1, "web/ui/Row.vue"), (2, "web/ui/Table.vue")] {
        assert!(!places(&impact, |row| row["depth"] == depth && row["path"] == file).is_empty(), "{impact}");
    }
}

#[test]
fn a_scan_that_meets_its_bound_says_so() {
    let pages: String = (0..450).map(|number| format!("//- /pages/{number}.jinja\n{{{{ price_label }}}}\n")).collect();
    let project = Project::indexed(&format!("//- /a.py\ndef price_label(): ...\nprice_label()\n{pages}"));
    assert!(project.stdout(&["graph", "callers", "price_label"]).contains("more places than were looked at"));
}

#[test]
fn a_name_with_few_definitions_is_answered_for_each() {
    let project = Project::indexed(
        "//- /a.py
class Draft:
    def send(self): ...
class Letter:
    def send(self): ...
def post(thing):
    Letter().send()
    thing.other.send()
",
    );
    expect![[r#""#]].assert_eq(&project.transcript(&["graph callers send", "read send", "preflight delete send"]));
    let answer = project.json(&["graph", "callers", "send"]);
    assert_eq!(
        (&answer["meanings"][0]["subject"]["name"], &answer["results"][0]["meaning"]),
        (&"Letter.send".into(), &0.into())
    );
}
