//! Cuts a query that is past the limit down to the part that says most.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use crate::{Error, Result};

/// A bug report with its trace fits, and no query can ask for much work.
const MAX_QUERY_BYTES: usize = 16 << 10;
/// Of a text that is still too long, this much is kept of the start and of the end, and the rest goes to errors.
const HEAD_BYTES: usize = 6 << 10;
const TAIL_BYTES: usize = 6 << 10;
/// What marks a line of a log as worth keeping, without the first letter, which may be a capital.
const ALARMS: [&str; 9] = ["rror", "RROR", "xception", "ailed", "anic", "atal", "ATAL", "\", line ", "  at "];

/// A query that is within the limit.
pub(crate) struct Query<'a> {
    pub text: Cow<'a, str>,
    /// Says that it was cut, if it was.
    pub note: Option<String>,
}

impl<'a> Query<'a> {
    /// For a ranking, where a part of the text still gives an answer.
    pub fn ranked(argument: &str, text: &'a str) -> Result<Self> {
        let text = text.trim();
        if text.len() <= MAX_QUERY_BYTES {
            return Self::whole(argument, text);
        }
        let kept = distil(text);
        let note = format!(
            "the {argument} has {} bytes, and was cut to {}: its start, its end and its errors, without repeated lines",
            text.len(),
            kept.len()
        );
        Ok(Self { text: kept.into(), note: Some(note) })
    }

    /// For a name or a pattern, of which a part would mean something else.
    pub fn whole(argument: &str, text: &'a str) -> Result<Self> {
        let problem = match text.len() {
            0 => "it is empty. Give a name, a few words or a question.".to_owned(),
            1..=MAX_QUERY_BYTES => return Ok(Self { text: text.into(), note: None }),
            length => format!("it has {length} bytes, and the most is {MAX_QUERY_BYTES}. Keep the part that matters."),
        };
        Err(Error::argument(argument, problem))
    }
}

/// Whether a line of a log tells of an error, or is a frame of one.
pub(super) fn is_alarming(line: &str) -> bool {
    ALARMS.iter().any(|alarm| line.contains(alarm))
}

fn distil(text: &str) -> String {
    let text = distinct_lines(text);
    if text.len() <= MAX_QUERY_BYTES {
        return text;
    }
    let (head, rest) = text.split_at(text.floor_char_boundary(HEAD_BYTES));
    let (middle, tail) = rest.split_at(rest.ceil_char_boundary(rest.len() - TAIL_BYTES));
    let mut kept = format!("{head}\n");
    for line in middle.lines().filter(|line| is_alarming(line)) {
        if kept.len() + line.len() + tail.len() < MAX_QUERY_BYTES {
            kept.extend([line, "\n"]);
        }
    }
    kept + tail
}

/// A log repeats a few lines with other times and counts, so lines that differ only in digits are one.
fn distinct_lines(text: &str) -> String {
    let (mut seen, mut letters, mut kept) = (FxHashSet::default(), Vec::new(), String::new());
    for line in text.split_inclusive('\n') {
        letters.clear();
        letters.extend(line.bytes().filter(|byte| !byte.is_ascii_digit()));
        if seen.insert(xxh3_64(&letters)) || line.starts_with("```") {
            kept.push_str(line);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_in_the_middle_of_a_log_is_kept() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut noise = || {
            let mut line = || String::from_iter((0..40).map(|_| random.char('b'..='d')).chain(['é', '\n']));
            String::from_iter((0..2_000).map(|_| line()))
        };
        let log = format!("first\n{}ERROR the disk is full\n{}last", noise(), noise());
        let query = Query::ranked("query", &log).unwrap();
        assert!(query.text.len() <= MAX_QUERY_BYTES && query.note.is_some());
        assert!(query.text.starts_with("first\n") && query.text.ends_with("\nlast"));
        assert!(query.text.contains("\nERROR the disk is full\n"));
    }

    #[test]
    fn one_long_line_is_cut_between_characters() {
        assert!(Query::ranked("query", &"语".repeat(100_000)).unwrap().text.len() <= MAX_QUERY_BYTES);
    }
}
