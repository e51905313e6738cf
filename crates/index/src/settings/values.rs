//! Reads single values as people write them.

use std::path::PathBuf;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

/// Offsets into a file are 32 bits wide, and decoding can triple its size.
const MAX_SIZE: usize = 1 << 30;
const MAX_COUNT: usize = 1_000_000;

pub(super) fn name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let name = String::deserialize(deserializer)?;
    match name.trim() {
        name if name.is_empty() || name.contains(char::is_control) => {
            Err(D::Error::custom("a name is one line of text"))
        }
        name => Ok(Some(name.to_owned())),
    }
}

pub(super) fn patterns<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a list of patterns, such as [\"dist/\", \"*.snap\"]")]
    enum Patterns {
        One(String),
        Many(Vec<String>),
    }
    let patterns = match Patterns::deserialize(deserializer)? {
        Patterns::One(pattern) => vec![pattern],
        Patterns::Many(patterns) => patterns,
    };
    Ok(patterns.iter().map(|pattern| undo_escapes(pattern).trim().to_owned()).collect())
}

pub(super) fn path<'de, D: Deserializer<'de>>(deserializer: D) -> Result<PathBuf, D::Error> {
    let path = undo_escapes(&String::deserialize(deserializer)?).trim().replace('\\', "/");
    match path.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with('/')) {
        None => Ok(path.into()),
        Some(rest) => {
            let home = std::env::home_dir().ok_or_else(|| D::Error::custom("this user has no home folder for `~`"))?;
            Ok(home.join(rest.trim_start_matches('/')))
        }
    }
}

/// In `"src\tests"` the parser sees a tab, where its writer meant a separator and a letter.
fn undo_escapes(text: &str) -> String {
    let escapes = [('\t', "/t"), ('\n', "/n"), ('\r', "/r"), ('\x08', "/b"), ('\x0c', "/f"), ('\x1b', "/e")];
    escapes.iter().fold(text.to_owned(), |text, (control, meant)| text.replace(*control, meant))
}

pub(super) fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<usize>, D::Error> {
    let size = number(deserializer, parse_size).filter(|size| (1..=MAX_SIZE).contains(size));
    size.map(Some).ok_or_else(|| D::Error::custom("expected a size of up to 1 GiB, such as 500000 or \"2 MiB\""))
}

pub(super) fn count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<usize>, D::Error> {
    let count = number(deserializer, |text| text.trim().parse().ok()).filter(|count| (1..=MAX_COUNT).contains(count));
    count.map(Some).ok_or_else(|| D::Error::custom(format!("expected a whole number from 1 to {MAX_COUNT}")))
}

fn number<'de>(deserializer: impl Deserializer<'de>, parse: fn(&str) -> Option<usize>) -> Option<usize> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Number {
        Plain(usize),
        Text(String),
    }
    match Number::deserialize(deserializer).ok()? {
        Number::Plain(number) => Some(number),
        Number::Text(text) => parse(&text),
    }
}

fn parse_size(text: &str) -> Option<usize> {
    let text = text.trim().to_ascii_lowercase();
    let (amount, unit) = text.split_at(text.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(text.len()));
    let unit: u32 = match unit {
        "" | "b" => 1,
        "kb" => 1_000,
        "mb" => 1_000_000,
        "gb" => 1_000_000_000,
        "k" | "kib" => 1 << 10,
        "m" | "mib" => 1 << 20,
        "g" | "gib" => 1 << 30,
        _ => return None,
    };
    Some((amount.trim().parse::<f64>().ok()? * f64::from(unit)) as usize)
}
