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
    expect![[r#"
        $ graph callers price_label
        price_label  price.py:1
        2 callers in 2 files, 1 in tests
        price.py
          2  show  def show(): return price_label(1)
        1 candidate: mentions that have no edge; likeliest first
        page.jinja
          1  page.jinja  {{ price_label(total) }}  [text]
        in tests and generated code:
        tests/test_price.py
          2  test_label  def test_label(): price_label(2)
        note: Its name stands in 1 more place, most likely for something else; see `references`.
        next: snapdex graph tests price_label

        $ context price_label --limit 1
        1 definition, best first

        price.py:1-1  price_label  (2 references, 1 mention)
        1 def price_label(cents): ...
        2 more: --cursor …
    "#]]
    .assert_eq(&project.transcript(&["graph callers price_label", "context price_label --limit 1"]));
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
fn text_that_only_shares_a_names_letters_does_not_use_up_the_bound() {
    let pages: String =
        (0..450).map(|number| format!("//- /pages/{number}.jinja\n{{{{ price_lab label }}}}\n")).collect();
    let own = "//- /a.py\ndef price_label(): ...\nprice_label()\n//- /z.jinja\n{{ price_label }}\n";
    let text = Project::indexed(&format!("{own}{pages}")).stdout(&["graph", "callers", "price_label"]);
    assert!(text.contains("z.jinja") && !text.contains("more places"), "{text}");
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
    expect![[r#"
        $ graph callers send
        send
        2 definitions, the most used first
        == Letter.send  a.py:4: 1 caller
        a.py
          6  post  Letter().send()
        == Draft.send  a.py:2: no resolved callers
        1 candidate: unresolved uses of the same name; likeliest first
        a.py
          7  post  thing.other.send()
        next: snapdex graph tests a.py:4

        $ read send
        Letter.send  a.py:4-4
        4	    def send(self): ...
        Draft.send  a.py:2-2
        2	    def send(self): ...
        note: `send` has 2 definitions; the most used is first.

        $ preflight delete send
        error: `send` has 2 matches. Ask again with one of these:
          a.py:4  method Letter.send
          a.py:2  method Draft.send
        exit 2
    "#]]
    .assert_eq(&project.transcript(&["graph callers send", "read send", "preflight delete send"]));
    let answer = project.json(&["graph", "callers", "send"]);
    assert_eq!(
        (&answer["meanings"][0]["subject"]["name"], &answer["results"][0]["meaning"]),
        (&"Letter.send".into(), &0.into())
    );
}
