//! Which tests run some code: by the graph and its hints, and by coverage.

mod coverage;
mod ranking;
mod reports;

use serde_json::Value;

use crate::support::Project;

/// `tax` is run by one test file through a table, which no edge follows, and `fee` by none.
const TILL: &str = "\
//- /shop/rates.py
def tax(cents):
    return cents // 10


def fee(cents):
    return cents + 5
//- /shop/till.py
from shop import rates


def charge(kind, cents):
    return getattr(rates, kind)(cents)


def total(cents, has_fee):
    if has_fee:
        return rates.fee(rates.fee(cents))
    return cents


def refund(cents):
    return -rates.fee(cents)
//- /tests/test_charge.py
from shop.till import charge


def test_tenth():
    assert charge('t' + 'ax', 100) == 10
//- /tests/test_total.py
from shop.till import total


def check(cents):
    assert total(cents, False) == cents


def test_plain():
    check(3)
";

/// The test files of an answer of `review` or `graph tests`, each with its reason.
fn listed(answer: &Value) -> Vec<String> {
    let tests = answer["results"].as_array().unwrap().iter().filter(|it| it["role"].is_null() || it["role"] == "test");
    let mut listed = Vec::from_iter(tests.map(|it| format!("{} ({})", it["path"], it["why"]).replace('"', "")));
    listed.dedup();
    listed
}

/// The standing of a symbol, and its test files.
fn tests_of(project: &Project, symbol: &str) -> String {
    let answer = project.json(&["graph", "tests", symbol]);
    format!("{}: {}", answer["standing"].as_str().unwrap(), listed(&answer).join(", "))
}
