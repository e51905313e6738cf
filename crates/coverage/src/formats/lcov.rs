//! lcov's tracefile, in which `TN:` may name the test of the records after it.

use super::{has_run, malformed_line};
use crate::report::{FileReport, Function};
use crate::{Problem, Report};

const END: &str = "end_of_record";

pub(super) fn read(text: &str) -> Result<Report, Problem> {
    if text.lines().map(str::trim).rfind(|line| !line.is_empty() && !line.starts_with('#')) != Some(END) {
        return Err(if text.trim() == "TN:" { Problem::Empty } else { Problem::Truncated });
    }
    let Report { mut files, mut tests, .. } = Report::default();
    let (mut test, mut file) = (None, None::<&mut FileReport>);
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        match line.split_once(':') {
            Some(("TN", name)) => test = tests.of(name.trim()),
            // A report that was cut short, with another joined to it.
            Some(("SF", _)) if file.is_some() => return Err(Problem::Truncated),
            Some(("SF", path)) => file = Some(files.entry(path.to_owned()).or_default()),
            Some((kind @ ("DA" | "FN" | "FNDA"), fields)) => {
                let added = file.as_deref_mut().and_then(|file| add(file, kind, fields, test));
                added.ok_or_else(|| malformed_line(number))?;
            }
            None if line == END => file = None,
            _ => {}
        }
    }
    Ok(Report { files, tests, ..Report::default() })
}

fn add(file: &mut FileReport, kind: &str, fields: &str, test: Option<u32>) -> Option<()> {
    let (first, rest) = fields.split_once(',')?;
    match kind {
        "DA" => file.add(first.parse().ok()?, has_run(rest.split(',').next()?)?, test),
        "FN" => {
            // Since lcov 2, the last line may come before the name.
            let name = rest.split_once(',').filter(|(last, _)| last.parse::<u32>().is_ok()).map_or(rest, |it| it.1);
            let line = first.parse().ok()?;
            if !file.functions.iter().any(|known| known.line == line && known.name == name) {
                file.functions.push(Function { name: name.to_owned(), line, ran: None });
            }
        }
        _ => {
            let ran = has_run(first)?;
            for function in file.functions.iter_mut().filter(|function| function.name == rest) {
                function.ran = function.ran.max(Some(ran));
            }
        }
    }
    Some(())
}
