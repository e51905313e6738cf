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
    let pass = |clues: Vec<(&str, Clue)>| {
        debug_assert!(clues.len() <= LITERALS_PER_PASS);
        let (literals, clues): (Vec<_>, Vec<_>) = clues.into_iter().unzip();
        let literals = AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(literals);
        (literals.expect("the literals are few and short"), clues)
    };
    vec![pass(places.collect()), pass(tokens.collect())]
});

/// The secrets in a text, each as its pieces, which lie within a line. Secrets may overlap.
pub(super) fn secrets(text: &[u8], kind: Kind) -> Vec<Vec<Range<usize>>> {
    let mut secrets = Vec::new();
    for (literals, clues) in PASSES.iter() {
        let (mut last_secret, mut name_end, mut web_key_end) = (0..0, 0, 0);
        for literal in literals.find_iter(text) {
            let (start, end) = (literal.start(), literal.end());
            if last_secret.contains(&start) {
                continue;
            }
            let pieces = match clues[literal.pattern().as_usize()] {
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
                last_secret = first.start..last.end;
                secrets.push(pieces);
            }
        }
    }
    secrets
}
