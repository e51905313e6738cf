//! Names that say that their value is a secret.

use std::ops::Range;

use super::bytes::{ends_with_any, is_among, is_in_word, pieces, run_end, run_start};

/// Every such name has one of these. They are cut so that one literal serves `token`, `Token` and `authToken`.
#[rustfmt::skip]
pub(super) const FRAGMENTS: &[&str] = &[
    "pass", "Pass", "PASS", "pwd", "Pwd", "PWD", "_pw", "_PW", "psk", "PSK", "ecret", "ECRET", "oken", "OKEN", "key",
    "Key", "KEY", "auth", "Auth", "AUTH", "cred", "Cred", "CRED", "salt", "Salt", "SALT", "sig=", "ogin(", "onnect(",
    "onnection(", "sign(", "mac(", "PDO(", "bindpw", "rootpw",
];
const PASSWORD_ENDINGS: &[&str] =
    &["password", "passwords", "passwd", "passphrase", "passcode", "requirepass", "storepass", "keypass", "masterauth"];
/// These also name other things, so their values need the look of a password.
const PASSWORD_WORDS: &[&str] = &["pass", "pwd", "pw", "psk", "dbpass", "bindpw", "rootpw", "sshpass"];
const KEY_ENDINGS: &[&str] =
    &["token", "tokens", "apikey", "secretkey", "accesskey", "privatekey", "privkey", "authkey"];
const KEY_WORDS: &[&str] = &["salt", "authorization", "secrets"];
/// These may be given a user and a password.
const LOGIN_WORDS: &[&str] = &["auth", "authenticate", "credential", "credentials", "creds"];
/// Functions with a password or a key among their arguments.
const CALLS: &[&str] = &["login", "connect", "connection", "authentication", "sign", "hmac", "spec", "pdo"];
#[rustfmt::skip]
const SECRET_KEYS: &[&str] = &[
    "api", "secret", "access", "private", "priv", "signing", "sign", "encryption", "encrypt", "crypto", "master",
    "account", "auth", "app", "application", "client", "license", "licence", "subscription", "shared", "preshared",
    "jwt", "hmac", "aes", "consumer", "service", "admin", "deploy", "nonce",
];
#[rustfmt::skip]
const OTHER_KEYS: &[&str] = &[
    "public", "pub", "publishable", "site", "cache", "primary", "foreign", "sort", "partition", "row", "object", "map",
    "idempotency", "lookup", "storage", "translation", "message", "unique", "group", "gpg", "host", "index", "node",
];
/// What may follow a secret's name without changing its meaning.
#[rustfmt::skip]
const QUALIFIERS: &[&str] = &[
    "value", "data", "base", "b", "hex", "str", "string", "bytes", "raw", "plain", "encoded", "default", "prod",
    "production", "dev", "development", "staging", "test", "live", "local", "old", "new", "v",
];
/// A name that ends in one of these is about a secret, and does not hold it.
#[rustfmt::skip]
const ATTRIBUTES: &[&str] = &[
    "id", "ids", "uuid", "guid", "url", "uri", "name", "path", "file", "hash", "sha", "digest", "checksum", "type",
    "address", "arn", "ref", "commit", "version", "fingerprint", "regex", "re", "pattern", "chars", "alphabet", "format",
];

/// How much a name says about its value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// A password, and nothing else.
    Password,
    /// Something that a person may have chosen, such as a `secret`.
    Chosen,
    /// A key or a token.
    Key,
    /// A function, or an object, that takes credentials among other things.
    Login,
    /// Perhaps a key.
    Hint,
}

/// A name in a text.
pub(super) struct Name {
    pub range: Range<usize>,
    pub meaning: Meaning,
}

/// The name that has the byte at `position`, with the parts before it, as in `spring.datasource.password`.
pub(super) fn extent(text: &[u8], position: usize) -> Range<usize> {
    let mut start = run_start(text, position, |byte| is_in_word(byte) || byte == b'-' || byte == b'.');
    start += usize::from(start < position && text[..start].ends_with(b"\\"));
    let mut end = run_end(text, position, is_in_word);
    if let Some(b'-' | b'.') = text.get(end) {
        let further = run_end(text, end + 1, is_in_word);
        end = if is_among(&text[end + 1..further], QUALIFIERS) { further } else { end };
    }
    start..end
}

/// What a name means. `is_called` says that a bracket follows it.
pub(super) fn meaning(name: &[u8], is_called: bool) -> Option<Meaning> {
    let is_qualifier = |word: &&[u8]| word[0].is_ascii_digit() || is_among(word, QUALIFIERS);
    let mut words: smallvec::SmallVec<[&[u8]; 8]> = pieces(name).map(|piece| &name[piece]).collect();
    while words.last().is_some_and(is_qualifier) {
        words.pop();
    }
    let (&last, others) = words.split_last()?;
    if is_called && is_among(last, CALLS) {
        return Some(Meaning::Login);
    }
    let earlier =
        |end: usize| of_word(others[end], &others[..end]).filter(|&it| it != Meaning::Hint && it != Meaning::Login);
    let is_hinted = || !is_called && !is_among(last, ATTRIBUTES) && (0..others.len()).any(|end| earlier(end).is_some());
    of_word(last, others).or_else(|| is_hinted().then_some(Meaning::Hint))
}

fn of_word(word: &[u8], before: &[&[u8]]) -> Option<Meaning> {
    let previous = before.last().copied().unwrap_or_default();
    if is_among(word, &["key", "keys"]) {
        let meaning = if is_among(previous, SECRET_KEYS) { Meaning::Key } else { Meaning::Hint };
        (!is_among(previous, OTHER_KEYS)).then_some(meaning)
    } else if ends_with_any(word, PASSWORD_ENDINGS) {
        Some(Meaning::Password)
    } else if ends_with_any(word, &["secret"]) || is_among(word, PASSWORD_WORDS) {
        Some(Meaning::Chosen)
    } else if ends_with_any(word, KEY_ENDINGS) || is_among(word, KEY_WORDS) {
        // `PublicKeyToken` names a .NET assembly.
        (!matches!(before, [.., b"Public" | b"public", b"Key"])).then_some(Meaning::Key)
    } else if is_among(word, LOGIN_WORDS) {
        Some(Meaning::Login)
    } else {
        is_among(word, &["sig"]).then_some(Meaning::Hint)
    }
}
