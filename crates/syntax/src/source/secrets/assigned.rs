//! Secrets that are known by their place: the value of a name like `api_key`, or the password in a URL.

use std::ops::Range;

use super::{run_end, shape, tail};

/// Parts of the names below, cut so that one literal serves `token`, `Token` and `authToken`.
#[rustfmt::skip]
pub(super) const NAME_FRAGMENTS: &[&str] = &[
    "assw", "ASSW", "assphrase", "_pass", "_PASS", "pwd", "Pwd", "PWD", "ecret", "ECRET", "oken", "OKEN", "_key",
    "-key", ".key", "ikey", "Key", "KEY", "_auth", "redential", "REDENTIAL",
];
const PASSWORD_NAMES: &[&str] = &["password", "passwd", "passphrase", "pass", "pwd", "secret"];
#[rustfmt::skip]
const KEY_NAMES: &[&str] = &[
    "token", "auth", "credential", "credentials", "apikey", "secretkey", "accesskey", "privatekey", "signingkey",
    "encryptionkey", "masterkey", "accountkey", "authkey", "appkey", "clientkey", "licensekey", "keybase", "keydata",
];
/// How much of a name's end is compared.
const NAME_BYTES: usize = 16;
const MAX_TYPE_BYTES: usize = 24;
const MAX_MACRO_BYTES: usize = 128;
const MIN_URL_PASSWORD_BYTES: usize = 6;

/// The secret that is assigned to the name around `position`.
pub(super) fn value_of_name_at(text: &[u8], position: usize) -> Option<Range<usize>> {
    let name_end = run_end(text, position + 1, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let start = value_start(text, name_end)?;
    let name = &text[name_end.saturating_sub(NAME_BYTES)..name_end];
    let is_password = ends_with_any(name, PASSWORD_NAMES);
    if !is_password && !ends_with_any(name, KEY_NAMES) {
        return None;
    }
    let (range, may_be_code) = match quoted(text, start).or_else(|| element_text(text, start)) {
        Some(range) => (range, false),
        None => {
            let range = bare(text, start)?;
            let is_variable = start == name_end + 1 && text[name_end - 1].is_ascii_uppercase();
            let has_symbol = text[range.start..range.end - 1].iter().any(|byte| b"!@#".contains(byte));
            (range, !is_variable && !has_symbol)
        }
    };
    let value = &text[range.clone()];
    let is_secret = match (may_be_code, is_password) {
        (true, _) => shape::is_random(value) && value.iter().any(u8::is_ascii_digit) && !value.contains(&b'.'),
        (false, true) => shape::is_password(value),
        (false, false) => shape::is_random(value),
    };
    let is_code = shape::is_template(value) || shape::is_between_strings(value);
    (is_secret && !is_code && !shape::is_placeholder(value)).then_some(range)
}

/// Compares without regard to case or separators.
fn ends_with_any(name: &[u8], endings: &[&str]) -> bool {
    let letters = || name.iter().rev().filter(|byte| !b"_-.".contains(byte)).map(u8::to_ascii_lowercase);
    endings.iter().any(|ending| letters().take(ending.len()).eq(ending.bytes().rev()))
}

/// Steps over `= `, `": `, `"] = `, ` := `, ` => `, `: &str = ` or `>`.
fn value_start(text: &[u8], name_end: usize) -> Option<usize> {
    let skip_spaces = |start| run_end(text, start, |byte| byte == b' ' || byte == b'\t');
    let operator = skip_spaces(run_end(text, name_end, |byte| b"\"']".contains(&byte)));
    let length = match tail(text, operator) {
        [b'=', b'=', ..] | [b':', b':', ..] => return None,
        [b':', b'=', ..] | [b'=', b'>', ..] => 2,
        [b'=', ..] => 1,
        [b':', rest @ ..] => 1 + type_annotation_length(rest).unwrap_or(0),
        [b'"', ..] if operator > name_end && is_macro_name(&text[..name_end]) => 0,
        [b'>', ..] if operator == name_end => return element_text(text, operator + 1).map(|range| range.start),
        _ => return None,
    };
    Some(skip_spaces(operator + length))
}

/// Whether `text` ends as `#define API_KEY` does.
fn is_macro_name(text: &[u8]) -> bool {
    let text = &text[text.len().saturating_sub(MAX_MACRO_BYTES)..];
    let length = text.iter().rev().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
    text[..text.len() - length].trim_ascii_end().ends_with(b"define")
}

/// The length of ` &str =`.
fn type_annotation_length(text: &[u8]) -> Option<usize> {
    let in_type = |byte: &&u8| byte.is_ascii_alphanumeric() || b" &'[]".contains(byte);
    let length = text.iter().take(MAX_TYPE_BYTES).take_while(in_type).count();
    (text[..length].ends_with(b" ") && text.get(length) == Some(&b'=')).then_some(length + 1)
}

/// The inside of a string literal that has no space or escape.
fn quoted(text: &[u8], start: usize) -> Option<Range<usize>> {
    let (quote, start) = match tail(text, start) {
        [quote @ (b'"' | b'\'' | b'`'), ..] => (*quote, start + 1),
        [b'b' | b'r' | b'u' | b'@', quote @ (b'"' | b'\''), ..] => (*quote, start + 2),
        _ => return None,
    };
    let end = run_end(text, start, |byte| byte.is_ascii_graphic() && byte != quote && byte != b'\\');
    (text.get(end) == Some(&quote)).then_some(start..end)
}

/// What stands between `<password>` and `</password>`.
fn element_text(text: &[u8], start: usize) -> Option<Range<usize>> {
    let end = run_end(text, start, |byte| byte.is_ascii_graphic() && byte != b'<');
    (text[start - 1] == b'>' && tail(text, end).starts_with(b"</")).then_some(start..end)
}

/// A value with no quotes, as in YAML, a shell script, a query string or a connection string.
fn bare(text: &[u8], start: usize) -> Option<Range<usize>> {
    let end = run_end(text, start, |byte| byte.is_ascii_alphanumeric() || b"_-+/=.!@#$%^~".contains(&byte));
    let ends_value = text.get(end).is_none_or(|byte| b" \t\r\n;&\"'`".contains(byte));
    (end > start && ends_value).then_some(start..end)
}

/// The password of `user:password@host`, which starts at `start`.
pub(super) fn url_password(text: &[u8], start: usize) -> Option<Range<usize>> {
    let end = run_end(text, start, |byte| byte.is_ascii_graphic() && !b"/?\"'`<>\\,".contains(&byte));
    let authority = &text[start..end];
    let credentials = &authority[..memchr::memrchr(b'@', authority)?];
    let Some(colon) = memchr::memchr(b':', credentials) else {
        // A token may stand in the user's place.
        let is_token = shape::is_random(credentials) && !shape::is_template(credentials);
        return (is_token && !shape::is_placeholder(credentials)).then_some(start..start + credentials.len());
    };
    let password = &credentials[colon + 1..];
    let is_example = password.eq_ignore_ascii_case(b"secret") || shape::has_word(password, &["password", "passwd"]);
    let is_secret = password.len() >= MIN_URL_PASSWORD_BYTES
        && !is_example
        && !shape::is_placeholder(password)
        && !shape::is_template(password);
    is_secret.then_some(start + colon + 1..start + credentials.len())
}
