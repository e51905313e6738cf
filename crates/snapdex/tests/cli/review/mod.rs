//! The `review` tool.

mod changes;
mod formats;
mod incomplete;
mod risk;
mod sources;

use serde_json::Value;

use crate::support::Project;

fn committed_and_indexed(fixture: &str) -> Project {
    let project = Project::committed(fixture);
    project.stdout(&["index", "--model", "none"]);
    project
}

/// The risk, and each result's role, place and verdict.
fn gist(answer: &Value) -> String {
    let describe = |row: &Value| {
        let words = [&row["name"], &row["change"], &row["status"]].map(Value::as_str);
        let words = Vec::from_iter(words.into_iter().flatten()).join(" ");
        format!("\n  {} {}: {words}", row["role"].as_str().unwrap(), row["path"].as_str().unwrap())
    };
    let rows = answer["results"].as_array().unwrap().iter().filter(|row| row["role"] != "test");
    rows.map(describe).fold(answer["risk"].as_str().unwrap().to_owned(), |all, row| all + &row) + "\n"
}
