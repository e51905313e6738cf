//! Passwords that are known by their place in an address, a command or a statement.

use std::ops::Range;

use memchr::{memchr, memmem, memrchr};

use super::bytes::{ahead, has_any, is_in_word, is_quote, run_end, run_start, skip_blanks};
use super::shape;
use super::syntax::{bare, literal};

const FEWEST_PASSWORD_BYTES: usize = 6;

/// A program, and the options after which it takes a password.
pub(super) type Command = (&'static str, &'static [&'static str]);

pub(super) const COMMANDS: &[Command] = &[
    ("curl ", &[" -u", " --user"]),
    ("mysql", &[" -p"]),
    ("mongo", &[" -p"]),
    ("sshpass ", &[" -p"]),
    (" login ", &[" -p"]),
    ("redis-cli ", &[" -a"]),
    ("sqlcmd ", &[" -P"]),
    ("IDENTIFIED ", &[" BY"]),
    ("identified ", &[" by"]),
];

/// The password of `user:password@host`, which starts at `start`.
pub(super) fn in_address(text: &[u8], start: usize) -> Option<Range<usize>> {
    let end = run_end(text, start, |byte| byte.is_ascii_graphic() && !b"/?\"'`<>\\,".contains(&byte));
    let credentials = start..start + memrchr(b'@', &text[start..end])?;
    // A token may stand in the user's place.
    let user = start..start + memchr(b':', &text[credentials.clone()]).unwrap_or(credentials.len());
    let is_token = || shape::is_random(&text[user.clone()], 20) && !shape::is_harmless(&text[user.clone()]);
    let has_password = credentials.len() > user.len() + 1 && !text[credentials.clone()].ends_with(b":x-oauth-basic");
    if has_password { after_user(text, credentials) } else { is_token().then_some(user) }
}

/// The password of Go's `user:password@tcp(host)`, whose `@` is at `end`.
pub(super) fn before_host(text: &[u8], end: usize) -> Option<Range<usize>> {
    after_user(text, run_start(text, end, |byte| byte.is_ascii_graphic() && !is_quote(byte) && byte != b'/')..end)
}

/// The password of Oracle's `user/password@host`, which starts at `start`.
pub(super) fn in_oracle_address(text: &[u8], start: usize) -> Option<Range<usize>> {
    let password = run_end(text, start, is_in_word) + 1;
    let end = run_end(text, password, |byte| byte.is_ascii_graphic() && byte != b'@');
    let is_in_place = text.get(password - 1) == Some(&b'/') && text.get(end) == Some(&b'@');
    let is_secret = |value: &[u8]| value.len() >= FEWEST_PASSWORD_BYTES && !shape::is_harmless(value);
    (is_in_place && is_secret(&text[password..end])).then_some(password..end)
}

/// The password that follows one of `options` in the command at `start`.
pub(super) fn in_command(text: &[u8], start: usize, options: &[&str]) -> Option<Range<usize>> {
    let line = ahead(text, start);
    let end = (1..line.len()).find(|&at| line[at] == b'\n' && line[at - 1] != b'\\').unwrap_or(line.len());
    let after = |option: &&str| Some(start + memmem::find(&line[..end], option.as_bytes())? + option.len());
    let argument = skip_blanks(text, options.iter().find_map(after)?);
    let quoted = literal(text, argument).map(|quoted| quoted.inside);
    let value = quoted.clone().unwrap_or_else(|| bare(text, argument, b";"));
    let written = &text[value.clone()];
    if options.contains(&" -u") {
        return after_user(text, value);
    }
    let is_ports = written.iter().all(|byte| byte.is_ascii_digit() || b":.".contains(byte));
    let looks_like_one = match options {
        // This one is also English.
        [" by"] => quoted.is_some() && shape::is_password(written),
        _ => shape::is_password(written) || (quoted.is_some() && shape::is_plain_password(written)),
    };
    (looks_like_one && !is_ports && !shape::is_harmless(written)).then_some(value)
}

fn after_user(text: &[u8], credentials: Range<usize>) -> Option<Range<usize>> {
    let range = credentials.start + memchr(b':', &text[credentials.clone()])? + 1..credentials.end;
    let password = &text[range.clone()];
    let is_example = password.eq_ignore_ascii_case(b"secret")
        || (has_any(password, &["password", "passwd"]) && !shape::is_password(password));
    let is_secret =
        password.len() >= FEWEST_PASSWORD_BYTES && password.is_ascii() && !is_example && !shape::is_harmless(password);
    is_secret.then_some(range)
}
