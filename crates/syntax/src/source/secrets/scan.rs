//! Looks for the short literals that every credential has near it, and examines only those places.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use super::assigned::Place;
use super::files::Kind;
use super::names::{self, Name};
use super::{connections, encoded, private_key, tokens};

/// The search is vectorised for at most this many literals, so there is a pass for each such set.
const LITERALS_PER_PASS: usize = 64;
/// It compares only as many bytes as a set's shortest literal has, up to this many, so shorter ones are set apart.
const COMPARED_BYTES: usize = 4;

/// What may be found at a literal.
#[derive(Clone, Copy)]
enum Clue {
    Name,
    Address,
    Host,
    Oracle,
    Command(&'static [&'static str]),
    PrivateKey,
    WebKey,
    Base64,
    Token(&'static tokens::Format),
}

static PASSES: LazyLock<Vec<(AhoCorasick, Vec<Clue>)>> = LazyLock::new(|| {
    let commands = connections::COMMANDS.iter().map(|&(program, options)| (program, Clue::Command(options)));
    let others = [
        ("://", Clue::Address),
        (":\\/\\/", Clue::Address),
        (":thin:", Clue::Oracle),
        ("@tcp(", Clue::Host),
        ("-----BEGIN ", Clue::PrivateKey),
        ("\"kty\"", Clue::WebKey),
    ];
    let places = commands.chain(others).chain(names::FRAGMENTS.iter().map(|&fragment| (fragment, Clue::Name)));
    let places = places.chain(encoded::STARTS.iter().map(|&start| (start, Clue::Base64)));
    let tokens = tokens::FORMATS.iter().map(|format| (format.prefix, Clue::Token(format)));
    let (short, long): (Vec<_>, Vec<_>) = places.chain(tokens).partition(|(literal, _)| literal.len() < COMPARED_BYTES);
    let pass = |clues: &[(&str, Clue)]| {
        let (literals, clues): (Vec<_>, Vec<_>) = clues.iter().copied().unzip();
        let literals = AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(literals);
        (literals.expect("the literals are few and short"), clues)
    };
    short.chunks(LITERALS_PER_PASS).chain(long.chunks(LITERALS_PER_PASS)).map(pass).collect()
});

/// The secrets in a text, each as its pieces, which lie within a line. Secrets may overlap.
pub(super) fn secrets(text: &[u8], kind: Kind) -> Vec<Vec<Range<usize>>> {
    let mut found = Vec::new();
    for (literals, clues) in PASSES.iter() {
        found.extend(literals.find_iter(text).map(|literal| (literal.range(), clues[literal.pattern().as_usize()])));
    }
    found.sort_by_key(|(literal, _)| literal.start);
    let (mut secrets, mut name_end, mut web_key_end) = (Vec::new(), 0, 0);
    // A token may lie between the pieces of another secret, so each kind passes over only its own.
    let mut last_secrets = [0..0, 0..0];
    for (Range { start, end }, clue) in found {
        let last_secret = &mut last_secrets[usize::from(matches!(clue, Clue::Token(_)))];
        if last_secret.contains(&start) {
            continue;
        }
        let pieces = match clue {
            Clue::Name if start < name_end => continue,
            Clue::Name => {
                let range = names::extent(text, start);
                name_end = range.end;
                let Some(meaning) = names::meaning(&text[range.clone()], text.get(range.end) == Some(&b'(')) else {
                    continue;
                };
                Place { text, kind, name: Name { range, meaning } }.secrets()
            }
            Clue::Address => Vec::from_iter(connections::in_address(text, end)),
            Clue::Oracle => Vec::from_iter(connections::in_oracle_address(text, end)),
            Clue::Host => Vec::from_iter(connections::before_host(text, start)),
            Clue::Command(options) => Vec::from_iter(connections::in_command(text, start, options)),
            Clue::PrivateKey => private_key::body(text, end),
            Clue::WebKey if start < web_key_end => continue,
            Clue::WebKey => {
                web_key_end = start + encoded::FEWEST_WEB_KEY_BYTES;
                encoded::in_web_key(text, start)
            }
            Clue::Base64 => encoded::in_base64(text, start),
            Clue::Token(format) => Vec::from_iter(format.secret_at(text, start)),
        };
        if let (Some(first), Some(last)) = (pieces.first(), pieces.last()) {
            *last_secret = first.start..last.end;
            secrets.push(pieces);
        }
    }
    secrets
}
