//! Judges whether a string looks like a credential, or like words, code or an example.

use memchr::memmem;

use super::MASK;

const MIN_RANDOM_BYTES: usize = 16;
const MIN_PASSWORD_BYTES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Lower,
    Upper,
    Digit,
    Symbol,
    Separator,
}

fn class(byte: u8) -> Class {
    match byte {
        b'a'..=b'z' => Class::Lower,
        b'A'..=b'Z' => Class::Upper,
        b'0'..=b'9' => Class::Digit,
        b'_' | b'-' | b'.' | b'/' | b':' => Class::Separator,
        _ => Class::Symbol,
    }
}

/// Random hex or base64 changes its class of character at almost every other byte; names do so once a word.
pub(super) fn is_random(value: &[u8]) -> bool {
    let is_change = |pair: &&[u8]| match (class(pair[0]), class(pair[1])) {
        (Class::Upper, Class::Lower) | (Class::Separator, _) | (_, Class::Separator) => false,
        (first, second) => first != second,
    };
    let percent = if value.iter().any(u8::is_ascii_digit) { 20 } else { 27 };
    value.len() >= MIN_RANDOM_BYTES && value.windows(2).filter(is_change).count() * 100 >= value.len() * percent
}

/// People choose passwords that are shorter than keys, and mix letters with digits.
pub(super) fn is_password(value: &[u8]) -> bool {
    let has = |wanted| value.iter().any(|&byte| class(byte) == wanted);
    let is_mixed = has(Class::Digit) && (has(Class::Lower) || has(Class::Upper));
    (value.len() >= MIN_PASSWORD_BYTES && is_mixed && !has_word(value, &["password", "passwd"])) || is_random(value)
}

/// An example, or what is already masked.
pub(super) fn is_placeholder(value: &[u8]) -> bool {
    let is_masked = MASK.as_bytes().starts_with(value) || memmem::find(value, MASK.as_bytes()).is_some();
    is_masked || has_word(value, &["xxxxxx", "****", "...", "placeholder", "changeme", "your_", "your-"])
}

/// A value that is filled in later. Masking it would hide code.
pub(super) fn is_template(value: &[u8]) -> bool {
    let is_variable = |name: &[u8]| name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    match value {
        [b'$', b'(', ..] | [b'%', b'(', ..] | [b'<', .., b'>'] | [b'[', .., b']'] | [b'%', .., b'%'] => true,
        [b'$', name @ ..] if is_variable(name) => true,
        _ => value.contains(&b'{') && value.contains(&b'}'),
    }
}

/// In `"password="+form.pass1+"&"`, the quotes after the name enclose code.
pub(super) fn is_between_strings(value: &[u8]) -> bool {
    matches!(value, [b'+', .., b'+'] | [b'.', .., b'.'] | [b',', .., b','] | [b')', b';', ..])
}

pub(super) fn has_word(value: &[u8], words: &[&str]) -> bool {
    words.iter().any(|word| value.windows(word.len()).any(|window| window.eq_ignore_ascii_case(word.as_bytes())))
}
