//! The JSON of coverage.py and of Istanbul.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::report::Function;
use crate::{Problem, Report};

/// Each value is parsed when its turn comes, since a report with contexts repeats every test's name on many lines.
type Object<'a> = BTreeMap<String, &'a RawValue>;

#[derive(Deserialize)]
struct PythonFile {
    #[serde(flatten)]
    lines: PythonLines,
    /// The tests of each line.
    #[serde(default)]
    contexts: BTreeMap<u32, Vec<String>>,
    #[serde(default)]
    functions: BTreeMap<String, PythonLines>,
}

#[derive(Deserialize)]
struct PythonLines {
    executed_lines: Vec<u32>,
    missing_lines: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct IstanbulFile {
    statement_map: BTreeMap<String, Range>,
    #[serde(rename = "s")]
    statement_counts: BTreeMap<String, Option<f64>>,
    #[serde(default)]
    fn_map: BTreeMap<String, IstanbulFunction>,
    #[serde(default, rename = "f")]
    function_counts: BTreeMap<String, Option<f64>>,
}

#[derive(Deserialize)]
struct IstanbulFunction {
    name: String,
    loc: Range,
}

#[derive(Deserialize)]
struct Range {
    start: Position,
}

#[derive(Deserialize)]
struct Position {
    line: Option<u32>,
}

pub(super) fn read(text: &str) -> Result<Report, Problem> {
    let top: Object = parse(text)?;
    match (top.get("meta").and(top.get("files")), top.get("coverageMap")) {
        (Some(files), _) => coverage_py(parse(files.get())?),
        // Jest's `--json` holds Istanbul's report.
        (_, Some(files)) => istanbul(parse(files.get())?),
        _ if top.values().all(|file| file.get().contains("\"statementMap\"")) => istanbul(top),
        _ => Err(Problem::Unknown),
    }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Problem> {
    let problem = |error: serde_json::Error| match error.is_eof() {
        true => Problem::Truncated,
        false => Problem::Malformed(error.to_string()),
    };
    serde_json::from_str(text).map_err(problem)
}

fn coverage_py(files: Object) -> Result<Report, Problem> {
    let mut report = Report::default();
    for (path, text) in files {
        let PythonFile { lines, contexts, functions } = parse(text.get())?;
        let file = report.files.entry(path).or_default();
        lines.missing_lines.iter().for_each(|&line| file.add(line, false, None));
        lines.executed_lines.iter().for_each(|&line| file.add(line, true, None));
        for (line, tests) in contexts {
            tests.iter().for_each(|test| file.add(line, true, report.tests.of(test)));
        }
        for (name, lines) in functions {
            let first = lines.executed_lines.into_iter().chain(lines.missing_lines).min();
            file.functions.extend(first.map(|line| Function { name, line, ran: None }));
        }
    }
    Ok(report)
}

fn istanbul(files: Object) -> Result<Report, Problem> {
    let mut report = Report::default();
    for (path, text) in files {
        // Some versions wrap each file's figures.
        let text = parse::<Object>(text.get())?.remove("data").unwrap_or(text);
        let IstanbulFile { statement_map, statement_counts, fn_map, function_counts } = parse(text.get())?;
        let has_run = |count: Option<&Option<f64>>| count.copied().flatten().is_some_and(|count| count != 0.0);
        let file = report.file(&path);
        for (id, range) in statement_map {
            file.add(range.start.line.unwrap_or_default(), has_run(statement_counts.get(&id)), None);
        }
        for (id, IstanbulFunction { name, loc }) in fn_map {
            let ran = Some(has_run(function_counts.get(&id)));
            file.functions.extend(loc.start.line.map(|line| Function { name, line, ran }));
        }
    }
    Ok(report)
}
