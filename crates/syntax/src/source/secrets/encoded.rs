//! Private keys in other forms than PEM: in base64 with no header, inside other base64, or as a JSON Web Key.

use std::ops::Range;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use memchr::{memchr, memmem, memrchr};

use super::bytes::{has_any, is_base64, is_blank, run_end, starts_word, tail, whole_run_end};
use super::shape;
use super::syntax::{after_operator, literal, whole};

/// How base64 starts when it holds PEM, JSON, DER or a key of OpenSSH.
pub(super) const STARTS: &[&str] =
    &["LS0tLS1", "eyJh", "eyJ0", "ewog", "MII", "MIG", "MHcCAQ", "MHQCAQ", "MC4CAQ", "b3BlbnNzaC1r"];
const FEWEST_LINE_BYTES: usize = 40;
pub(super) const FEWEST_WEB_KEY_BYTES: usize = 40;
/// A Web Key with 8,192 bits fits.
const MOST_WEB_KEY_BYTES: usize = 8192;
const PRIVATE_MEMBERS: &[&str] = &["\"d\"", "\"p\"", "\"q\"", "\"dp\"", "\"dq\"", "\"qi\"", "\"k\""];

/// The lines of the base64 at `start`, if what it holds begins as a private key or a file of credentials does.
pub(super) fn in_base64(text: &[u8], start: usize) -> Vec<Range<usize>> {
    let head = &text[start..run_end(text, start, |byte| is_base64(byte) && byte != b'=')];
    let decoded = (starts_word(text, start) && head.len() >= FEWEST_LINE_BYTES)
        .then(|| BASE64_STANDARD_NO_PAD.decode(&head[..head.len() / 4 * 4]).ok());
    let is_private = match decoded.flatten().as_deref() {
        // In DER a private key starts with its version, and a certificate or a public key with more structure.
        Some([0x30, 0x82, _, _, 2, 1, 0..=3, ..] | [0x30, 0x81, _, 2, 1, 0 | 1, ..] | [0x30, _, 2, 1, 0 | 1, ..]) => {
            true
        }
        Some(other) => has_any(other, &["PRIVATE KEY", "openssh-key-v1", "\"auths\"", "\"service_account\""]),
        None => false,
    };
    let (mut lines, mut next) = (Vec::new(), is_private.then_some(start));
    while let Some(start) = next {
        let end = whole_run_end(text, start, is_base64);
        let is_alone = lines.is_empty() || text.get(end).is_none_or(|byte| b"\n\\\"'<".contains(byte));
        lines.extend((is_alone && end > start).then_some(start..end));
        let line_end = [&b"\n"[..], b"\\n"].into_iter().find(|line_end| tail(text, end).starts_with(line_end));
        let line_end = line_end.filter(|_| end - start >= FEWEST_LINE_BYTES);
        next = line_end.map(|line_end| run_end(text, end + line_end.len(), is_blank));
    }
    lines
}

/// The private members of the JSON Web Key whose `"kty"` is at `position`.
pub(super) fn in_web_key(text: &[u8], position: usize) -> Vec<Range<usize>> {
    let first = position.saturating_sub(MOST_WEB_KEY_BYTES);
    let last = text.len().min(position + MOST_WEB_KEY_BYTES);
    let (Some(open), Some(close)) = (memrchr(b'{', &text[first..position]), memchr(b'}', &text[position..last])) else {
        return Vec::new();
    };
    let value_of = |member: &&str| {
        let end = first + open + memmem::find(&text[first + open..position + close], member.as_bytes())? + member.len();
        let inside = literal(text, after_operator(text, end)?)?.inside;
        let is_secret = shape::is_random(&text[inside.clone()], 16) && !shape::is_placeholder(&text[inside.clone()]);
        is_secret.then(|| whole(text, inside))
    };
    PRIVATE_MEMBERS.iter().filter_map(value_of).collect()
}
