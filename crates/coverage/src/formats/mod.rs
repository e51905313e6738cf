//! Tells a report's format by how it starts.

mod go;
mod json;
mod lcov;
mod sqlite;
#[cfg(test)]
mod tests;
mod xml;

use std::path::Path;

use snapdex_syntax::source::decode;

use crate::{Problem, Report};

/// `bytes` are those of the file at `path`.
pub(crate) fn read(path: &Path, bytes: Vec<u8>) -> Result<Report, Problem> {
    let report = if bytes.starts_with(sqlite::MAGIC) {
        sqlite::read(path, &bytes)?
    } else {
        let (text, _) = decode(bytes).map_err(|_| Problem::Unknown)?;
        match text.trim_start() {
            "" => return Err(Problem::Empty),
            text if text.starts_with('<') => xml::read(text)?,
            text if text.starts_with('{') => json::read(text)?,
            text if text.starts_with("mode:") => go::read(text)?,
            text if text.lines().any(|line| line.starts_with("SF:") || line.starts_with("TN:")) => lcov::read(text)?,
            _ => return Err(Problem::Unknown),
        }
    };
    if report.files.values().all(|file| file.lines.is_empty()) { Err(Problem::Empty) } else { Ok(report) }
}

fn malformed_line(number: usize) -> Problem {
    Problem::Malformed(format!("line {number} is no record"))
}

/// Whether a count is above zero. Tools write large ones as floating point, and some let them overflow.
fn has_run(count: &str) -> Option<bool> {
    count.trim().parse::<f64>().ok().map(|count| count != 0.0)
}
