//! Finds credentials in text and overwrites them.
//!
//! One pass looks for short literals that every credential has near it, and only those places are examined.
//! A secret is ASCII, and each of its bytes becomes a letter: no offset moves, and a string, a comment or a bare
//! word stays what it was.

mod assigned;
mod files;
mod private_key;
mod shape;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

pub use files::is_secret_file;

/// What a masked secret starts with. The rest of it is `X`.
pub const MASK: &str = "REDACTED";

/// The secrets that were masked in a text.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Masked {
    /// How many there were.
    pub count: usize,
    /// The lines that changed, in ascending order.
    pub lines: Vec<u32>,
}

/// What may be found at a literal.
#[derive(Clone, Copy)]
enum Clue {
    Token(&'static tokens::Format),
    SecretName,
    Url,
    PrivateKey,
}

struct Scanner {
    literals: AhoCorasick,
    clues: Vec<Clue>,
}

static SCANNER: LazyLock<Scanner> = LazyLock::new(|| {
    let tokens = tokens::FORMATS.iter().map(|format| (format.prefix, Clue::Token(format)));
    let names = assigned::NAME_FRAGMENTS.iter().map(|&fragment| (fragment, Clue::SecretName));
    let others = [("://", Clue::Url), ("-----BEGIN ", Clue::PrivateKey)];
    let (literals, clues): (Vec<_>, Vec<_>) = tokens.chain(names).chain(others).unzip();
    let literals = AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(literals);
    Scanner { literals: literals.expect("the literals are few and short"), clues }
});

/// Overwrites the credentials in `text`, keeping every line and column where it was.
pub fn mask(text: &mut String) -> Masked {
    let (count, ranges) = find(text.as_bytes());
    if ranges.is_empty() {
        return Masked::default();
    }
    let mut lines = Vec::new();
    let mut masked = String::with_capacity(text.len());
    let mut line = 1;
    for range in ranges {
        let kept = &text[masked.len()..range.start];
        line += memchr::memchr_iter(b'\n', kept.as_bytes()).count() as u32;
        lines.push(line);
        masked.push_str(kept);
        masked.extend(MASK.chars().chain(std::iter::repeat('X')).take(range.len()));
    }
    masked.push_str(&text[masked.len()..]);
    *text = masked;
    lines.dedup();
    Masked { count, lines }
}

/// Counts the secrets, and gives their bytes as ascending, disjoint ranges of ASCII within a line.
fn find(text: &[u8]) -> (usize, Vec<Range<usize>>) {
    let Scanner { literals, clues } = &*SCANNER;
    let (mut count, mut ranges) = (0, Vec::<Range<usize>>::new());
    for literal in literals.find_iter(text) {
        if ranges.last().is_some_and(|last| literal.start() < last.end) {
            continue;
        }
        let before = ranges.len();
        match clues[literal.pattern().as_usize()] {
            Clue::Token(format) => ranges.extend(format.secret_at(text, literal.start())),
            Clue::SecretName => ranges.extend(assigned::value_of_name_at(text, literal.start())),
            Clue::Url => ranges.extend(assigned::url_password(text, literal.end())),
            Clue::PrivateKey => ranges.extend(private_key::body(text, literal.end())),
        }
        count += usize::from(ranges.len() > before);
    }
    (count, ranges)
}

/// The longest secret. It bounds the work done at one literal.
const MAX_SECRET_BYTES: usize = 8192;

/// Where the run of accepted bytes from `start` ends.
fn run_end(text: &[u8], start: usize, accept: impl Fn(u8) -> bool) -> usize {
    start + tail(text, start).iter().take(MAX_SECRET_BYTES).take_while(|&&byte| accept(byte)).count()
}

fn tail(text: &[u8], start: usize) -> &[u8] {
    text.get(start..).unwrap_or_default()
}
