//! A review as SARIF 2.1.0: a result for each rule above low risk, and for each use that needs a look.

use std::collections::BTreeSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use snapdex_analysis::change::{Change, Status};

use super::Review;
use super::risk::{Level, Rule};
use super::rows::{Role, Row};
use crate::Page;

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_');

pub(super) fn write(page: &Page<Review>) -> String {
    let (mut rules, mut results) = (BTreeSet::new(), Vec::new());
    for row in page.results {
        for (rule, line, message) in findings(row) {
            rules.insert(rule);
            // GitHub reads a path from the repository's top folder.
            let uri =
                utf8_percent_encode(&format!("{}{}", page.summary.prefix, row.path), ESCAPED_IN_PATHS).to_string();
            let location = json!({"artifactLocation": {"uri": uri}, "region": {"startLine": line.max(1)}});
            results.push(json!({
                "ruleId": rule,
                "level": level(rule),
                "message": {"text": escape(&message)},
                "locations": [{"physicalLocation": location}],
            }));
        }
    }
    let rules = rules.into_iter().map(describe);
    let run = json!({
        "tool": {"driver": {"name": "snapdex", "version": env!("CARGO_PKG_VERSION"), "rules": Vec::from_iter(rules)}},
        "results": results,
        "properties": {"risk": page.summary.risk, "omitted": page.total.saturating_sub(page.offset + page.results.len())},
    });
    json!({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}).to_string()
}

/// GitHub asks for all three texts.
fn describe(rule: Rule) -> Value {
    let meaning = rule.meaning().1;
    json!({
        "id": rule,
        "shortDescription": {"text": meaning},
        "fullDescription": {"text": format!("What makes this change a risk: {meaning}.")},
        "help": {"text": "Run `snapdex review` on the same change to see its callers, and the tests to run."},
        "defaultConfiguration": {"level": level(rule)},
    })
}

fn level(rule: Rule) -> &'static str {
    if rule.meaning().0 == Level::High { "error" } else { "warning" }
}

fn findings(row: &Row) -> Vec<(Rule, u32, String)> {
    match &row.role {
        Role::Change { line, name, change, rules, .. } => {
            // The line of a removed symbol means nothing in the new file.
            let line = if *change == Change::Removed { 1 } else { *line };
            let finding =
                |rule: &Rule| (*rule, line, format!("{}: {}.", name.as_ref().unwrap_or(&row.path), rule.meaning().1));
            rules.iter().filter(|rule| rule.meaning().0 > Level::Low).map(finding).collect()
        }
        Role::Caller { line, target, status: Status::Broken, .. } => {
            vec![(Rule::BrokenCallers, *line, format!("The change to {target} breaks this use."))]
        }
        Role::Caller { line, target, status: Status::NotUpdated, .. } => {
            vec![(Rule::NotUpdated, *line, format!("The signature of {target} changed, and this use did not."))]
        }
        _ => Vec::new(),
    }
}

/// Brackets would make a link of part of a message.
fn escape(message: &str) -> String {
    message.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]")
}
