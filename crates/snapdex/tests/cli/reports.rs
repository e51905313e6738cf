//! `search` and `context` on whole reports, literal queries and the words of commits.

use serde_json::Value;

use crate::support::Project;

const SHOP: &str = r#"
//- /shop/cart.py
from shop.money import settle

class Cart:
    def total(self, coupon):
        amount = sum(line.price for line in self.lines)
        return settle(amount, coupon)

    def describe(self):
        return ", ".join(line.title for line in self.lines)
//- /shop/money.py
def settle(value, cut):
    if cut:
        value = value - value * cut.rate
    return int(value)

def exchange(value, rate):
    return value * rate
//- /shop/doctor.py
def print_environment():
    """Print the version and platform, to reproduce the expected and actual behavior."""
    print("version", "platform", "environment")
//- /shop/mail.py
def send_receipt(order):
    if not order.address:
        raise ValueError("the order has no address for its receipt")
//- /tests/test_cart.py
from shop.cart import Cart

def test_total_with_coupon():
    assert Cart().total(coupon=None) == 0
"#;

const ISSUE: &str = "`Cart.total()` loses cents with a coupon\r\n<!-- Please give your version and platform. -->\r\n\
    ### Steps to reproduce\r\n```python\r\ndef test_view():\r\n    assert Cart().total(coupon) == 8.55\r\n```\r\n\
    ### Expected behavior\r\nThe amount keeps its cents.\r\n### Environment\r\nTested on CentOS";

fn names(answer: &Value) -> Vec<&str> {
    answer["results"].as_array().unwrap().iter().map(|hit| hit["name"].as_str().unwrap_or("-")).collect()
}

fn has_signal(answer: &Value, name: &str, signal: &str) -> bool {
    let hit = answer["results"].as_array().unwrap().iter().find(|hit| hit["name"] == name);
    hit.is_some_and(|hit| hit["signals"].as_array().unwrap().iter().any(|share| share["signal"] == signal))
}

#[test]
fn a_report_leads_to_what_it_names_and_on_to_what_that_calls() {
    let answer = Project::indexed(SHOP).json(&["search", "--explain", ISSUE]);
    let names = names(&answer);
    assert_eq!(names[0], "total");
    assert!(has_signal(&answer, "total", "mention") && has_signal(&answer, "settle", "reached"), "{answer:#}");
    let place = |name| names.iter().position(|own| *own == name).unwrap_or(usize::MAX);
    assert!(place("settle") < place("test_total_with_coupon").min(place("print_environment")), "{names:?}");
}

#[test]
fn filters_hold_for_what_a_report_names_and_reaches() {
    let answer = Project::indexed(SHOP).json(&["search", "--path", "shop/cart.py", "--kind", "method", ISSUE]);
    assert_eq!(names(&answer), ["total", "describe"]);
}

#[test]
fn the_last_word_of_a_long_report_still_proposes_candidates() {
    let filler = String::from_iter((0..600).map(|number| format!("zq{number}x ")));
    let answer = Project::indexed(SHOP).json(&["search", &format!("It is wrong\n{filler}\nexchange")]);
    assert_eq!(names(&answer)[0], "exchange");
}

#[test]
fn a_trace_with_little_else_leads_to_its_innermost_frame() {
    let trace = "Traceback (most recent call last):\n  File \"/srv/shop/cart.py\", line 6, in total\n    \
        amount = sum(line.price for line in self.lines)\n  File \"/srv/shop/money.py\", line 7, in exchange\n    \
        return value * rate\nTypeError: unsupported operand type(s) for *: 'NoneType' and 'float'";
    assert_eq!(names(&Project::indexed(SHOP).json(&["search", trace]))[..2], ["exchange", "total"]);
}

#[test]
fn a_huge_log_plain_code_and_another_language_each_get_an_answer() {
    let project = Project::indexed(SHOP);
    let noise =
        String::from_iter((0..12_000).map(|number| format!("12:00:{number} INFO served request {number} in 3 ms\n")));
    project.write("../app.log", format!("{noise}ValueError: the order has no address for its receipt\n{noise}"));
    for tool in ["search", "context"] {
        let answer = project.json(&[tool, "--file", "../app.log"]);
        assert_eq!(names(&answer)[0], "send_receipt");
        assert!(answer["notes"].to_string().contains("was cut"), "{answer:#}");
    }
    let code = "```\nfor order in orders:\n    if order.address is None:\n        continue\n    send_receipt(order)\n    done += 1\n```";
    let german = "Der Beleg wird nicht verschickt\nWenn ich send_receipt aufrufe, passiert leider überhaupt nichts, auch nicht später.";
    let chinese = "收据没有发送\n调用 send_receipt 之后，客户一直没有收到任何邮件，日志里也没有记录。";
    for query in [code, german, chinese] {
        assert_eq!(names(&project.json(&["search", query]))[0], "send_receipt", "{query}");
    }
    let answer = project.json(&["search", &"длинный текст ".repeat(30)]);
    assert_eq!((names(&answer).len(), &answer["notes"][0]), (0, &"found nowhere: текст, длинный".into()));
}

#[test]
fn context_shows_how_the_likely_functions_connect() {
    let text = Project::indexed(SHOP).stdout(&["context", ISSUE]);
    assert!(text.contains("  also shown: line 6 calls settle\n") && text.contains("\n1 def settle("), "{text}");
}

#[test]
fn context_shares_its_budget_so_that_every_likely_function_shows() {
    let body = "    if refund.is_partial:\n        ledger.record(refund, reason='duplicate charge')\n".repeat(40);
    let functions = String::from_iter((0..14).map(|number| format!("def refund_{number}(refund, ledger):\n{body}")));
    let project = Project::indexed(&format!("//- /refunds.py\n{functions}"));
    let report =
        "A partial refund is recorded twice\nAfter a duplicate charge, the ledger has the same refund two times.";
    let text = project.stdout(&["context", report]);
    assert!(text.starts_with("14 definitions") && !text.contains("--cursor"), "{text}");
}

#[test]
fn a_literal_query_finds_its_few_places_first() {
    let project = Project::indexed(
        "//- /hc/views.py\ndef pause(check):\n    \"\"\"Pause the hc check.\"\"\"\ndef hc_pause():\n    pass\n\
         def badge():\n    return 'hc-paused'\ndef button(check):\n    label = check.name\n    return '<a class=\"hc-pause\">'\n\
         def ping():\n    return fetch('https://example.com/hc/pause?now=1')\n",
    );
    let answer = project.json(&["search", "hc-pause"]);
    assert_eq!((names(&answer)[0], &answer["results"][0]["matches"][0]["line"]), ("button", &9.into()));
    assert_eq!(names(&project.json(&["search", "example.com/hc/pause?now=1"]))[0], "ping");
    assert_eq!(names(&project.json(&["search", "hc_pause"]))[0], "hc_pause");
}

#[test]
fn a_declaration_comes_before_the_code_generated_from_it() {
    let project = Project::indexed(
        "//- /api/shop.yaml\norder:\n  fields: [id, shipping_address]\n\
         //- /api/shop.py\n# Code generated by schemagen. DO NOT EDIT.\nclass Order:\n    def shipping_address(self):\n        pass\n",
    );
    assert_eq!(project.json(&["search", "shipping_address"])["results"][0]["path"], "api/shop.yaml");
}

#[test]
fn a_function_has_the_words_of_the_commits_that_changed_it() {
    let project = Project::committed(SHOP);
    project.edit("shop/money.py", "return value * rate", "return round(value * rate)");
    project.commit("Ada", "Stop yen invoices from showing fractions");
    project.edit("shop/money.py", "def settle", "import math\n\n\n\n\n\ndef settle");
    project.commit("Ada", "Import math");
    project.stdout(&["index", "--model", "none"]);
    for _ in 0..2 {
        let answer = project.json(&["search", "yen fractions"]);
        assert_eq!((names(&answer), answer["notes"].to_string()), (vec!["exchange"], "[]".to_owned()));
        project.edit("shop/money.py", "import math", "import math\n\n\n\n\n\n");
    }
}
