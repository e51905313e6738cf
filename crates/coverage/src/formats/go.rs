//! The profile of `go test -coverprofile`.

use super::{has_run, malformed_line};
use crate::{Problem, Report};

/// Of a longer block of statements, only the start is taken.
const LONGEST_BLOCK: u32 = 10_000;

pub(super) fn read(text: &str) -> Result<Report, Problem> {
    let mut report = Report::default();
    // Profiles are often joined end to end, each with its first line.
    let records = text.split_inclusive('\n').zip(1..);
    for (line, number) in records.filter(|(line, _)| !line.starts_with("mode:") && !line.trim().is_empty()) {
        let problem = || if line.ends_with('\n') { malformed_line(number) } else { Problem::Truncated };
        let (path, first, last, ran) = block(line.trim()).ok_or_else(problem)?;
        let file = report.file(path);
        (first..=if last - first > LONGEST_BLOCK { first } else { last }).for_each(|line| file.add(line, ran, None));
    }
    Ok(report)
}

/// `path:line.column,line.column statements count`
fn block(record: &str) -> Option<(&str, u32, u32, bool)> {
    let (path, numbers) = record.rsplit_once(':')?;
    let [first, _, last, _, _, count] = Vec::from_iter(numbers.split(['.', ',', ' ']))[..] else { return None };
    let (first, last) = (first.parse().ok()?, last.parse().ok()?);
    (first <= last).then_some((path, first, last, has_run(count)?))
}
