//! Judges whether a value looks like a credential, or like words, code or an example.

use std::ops::Range;

use super::bytes::{has_any, is_among, is_base64, is_in_word, pieces};
use super::marks::is_masked;

const FEWEST_KEY_BYTES: usize = 12;
const FEWEST_PASSWORD_BYTES: usize = 6;
/// A value with this share of its letters and digits in words, in percent, was written by a person.
const WORDS_PERCENT: usize = 70;
const PASSWORD_WORDS: &[&str] = &["password", "passwd", "passphrase"];
/// What settings give a password that is none: a type, a switch, or a product's well-known default.
#[rustfmt::skip]
const NO_PASSWORDS: &[&str] = &[
    "string", "boolean", "object", "number", "required", "optional", "default", "enabled", "disabled", "hidden",
    "inherit", "prompt", "example", "secret", "undefined", "varchar", "postgres", "testing", "unknown", "ignore",
    "password",
];

/// Whether most of a value is words, as in a name, a path or a sentence.
pub(super) fn is_words(value: &[u8]) -> bool {
    let has_lower_case = value.iter().any(u8::is_ascii_lowercase);
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|byte| b"_./: ".contains(byte));
    let is_word = |piece: &Range<usize>| {
        let word = &value[piece.clone()];
        let next = value[piece.end..].iter().find(|byte| !byte.is_ascii_digit());
        let stands_alone = is_edge(value[..piece.start].last()) && is_edge(next) && word.len() <= 6;
        let is_shouted = has_lower_case && word[word.len() - 1].is_ascii_uppercase();
        stands_alone || (!is_shouted && is_pronounceable(word))
    };
    let (mut in_words, mut all, mut numbers) = (0, 0, 0);
    for piece in pieces(value) {
        all += piece.len();
        numbers += usize::from(value[piece.start].is_ascii_digit());
        in_words += if is_word(&piece) { piece.len() } else { 0 };
    }
    in_words * 100 >= all * WORDS_PERCENT && (numbers < 3 || !value.iter().all(u8::is_ascii_alphanumeric))
}

fn is_pronounceable(word: &[u8]) -> bool {
    let count = |letters: &[u8]| word.iter().filter(|byte| letters.contains(&byte.to_ascii_lowercase())).count();
    let is_vowel = |byte: &u8| b"aeiouy".contains(&byte.to_ascii_lowercase());
    let has_vowels = count(b"aeiouy") * if word.len() <= 7 { 6 } else { 5 } >= word.len();
    let longest_cluster = word.split(is_vowel).map(<[u8]>::len).max().unwrap_or(0);
    let start = [word[0], word[word.len().min(2) - 1]].map(|byte| byte.to_ascii_lowercase());
    let starts_well = start.iter().any(is_vowel) || start[0] == b's' || b"hlrw".contains(&start[1]);
    word.len() >= 3
        && has_vowels
        && starts_well
        && count(b"jqxz") <= 1
        && (longest_cluster <= 4 || has_any(word, PASSWORD_WORDS))
}

/// What a program makes: long, and no words.
pub(super) fn is_key(value: &[u8]) -> bool {
    let distinct = value.iter().fold(0_u128, |seen, byte| seen | 1 << (byte & 127)).count_ones();
    // A key of symbols may have a few spaces, and a sentence has many.
    let spaces = value.iter().filter(|byte| byte.is_ascii_whitespace()).count();
    let is_one_word = spaces == 0 || (value.len() >= 48 && spaces * 16 <= value.len() && distinct >= 36);
    value.len() >= FEWEST_KEY_BYTES && distinct >= 6 && is_one_word && value.is_ascii() && !is_words(value)
}

/// A key in hexadecimal or base64, which is told from other text with little help from its place.
pub(super) fn is_random(value: &[u8], fewest_bytes: usize) -> bool {
    let has = |class: fn(&u8) -> bool| usize::from(value.iter().any(class));
    value.len() >= fewest_bytes
        && value.iter().all(|&byte| is_base64(byte) || byte == b'_' || byte == b'-')
        && has(u8::is_ascii_digit) + has(u8::is_ascii_lowercase) + has(u8::is_ascii_uppercase) >= 2
        && is_key(value)
}

/// What a person chooses: it may be short and have words, with digits or symbols among them.
pub(super) fn is_password(value: &[u8]) -> bool {
    let digits = value.iter().filter(|byte| byte.is_ascii_digit()).count();
    let has_symbol = |part: &[u8]| part.iter().any(|byte| b"!@#$%^&*".contains(byte));
    let [_, inner @ .., _] = value else { return false };
    let is_mixed = digits > 0 || (has_symbol(inner) && value.is_ascii() && value.iter().any(u8::is_ascii_alphabetic));
    // The name of a form's field, or an example, as in `new_password2` and `password123`.
    let is_about_passwords = has_any(value, PASSWORD_WORDS)
        && !has_symbol(&value[1..])
        && (digits <= 1 || !value.iter().any(u8::is_ascii_uppercase));
    let is_constant = value.contains(&b'_') && value[0].is_ascii_uppercase() && is_plain_name(value);
    let is_prose =
        value.iter().any(u8::is_ascii_whitespace) || value.iter().filter(|byte| !byte.is_ascii()).count() > 4;
    !is_about_passwords
        && !is_constant
        && ((value.len() >= FEWEST_PASSWORD_BYTES && is_mixed && !is_prose) || is_key(value))
}

/// A password of letters alone, which only its place tells from a name.
pub(super) fn is_plain_password(value: &[u8]) -> bool {
    value.len() >= FEWEST_PASSWORD_BYTES
        && value[0].is_ascii_alphabetic()
        && value.iter().all(|byte| byte.is_ascii_alphabetic() || b"-!#$*?".contains(byte))
        && !is_among(value, NO_PASSWORDS)
}

/// A name in one letter case, such as `address_line1` or `us-east-1`.
pub(super) fn is_plain_name(value: &[u8]) -> bool {
    let has_both_cases = value.iter().any(u8::is_ascii_lowercase) && value.iter().any(u8::is_ascii_uppercase);
    let parts = || value.split(|byte| b"_-.".contains(byte));
    let has_short_parts =
        || parts().count() > 2 && parts().all(|part| part.len() <= 8 || part.iter().all(u8::is_ascii_alphabetic));
    !has_both_cases && parts().flatten().all(u8::is_ascii_alphanumeric) && (has_short_parts() || is_words(value))
}

/// A call, an index, a member, a pointer or a symbol.
pub(super) fn is_expression(value: &[u8]) -> bool {
    let bracket = value.iter().position(|byte| b"([".contains(byte));
    let is_marked = value.contains(&b'.') || value.first().is_some_and(|byte| b"*&!:@".contains(byte));
    bracket.is_some_and(|end| end < 4 || end == value.len() - 1 || is_words(&value[..end]))
        || (is_marked && is_words(value))
}

/// Whether a value is something else than a credential, whatever it is assigned to.
pub(super) fn is_harmless(value: &[u8]) -> bool {
    is_placeholder(value) || is_template(value) || is_between_strings(value) || is_notation(value)
}

/// An example, or what is already masked.
pub(super) fn is_placeholder(value: &[u8]) -> bool {
    is_masked(value) || has_any(value, &["xxxxxx", "****", "...", "placeholder", "changeme", "your_", "your-"])
}

/// A value that is filled in later. Masking it would hide code.
pub(super) fn is_template(value: &[u8]) -> bool {
    let is_variable = |name: &[u8]| {
        let is_short = name.len() < 8 && !name.is_empty();
        name.iter().all(|&byte| is_in_word(byte) || b".:/->$".contains(&byte)) && (is_short || is_words(name))
    };
    // Braces in a key of symbols enclose other symbols.
    let is_field = |after: &[u8]| {
        let name = after.iter().take_while(|&&byte| is_in_word(byte) || b".{ ".contains(&byte)).count();
        name >= 3 && is_words(&after[..name]) || (value.len() < 48 && after.get(name) == Some(&b'}'))
    };
    match value {
        [b'$', b'(' | b'{', ..] | [b'%', b'(', ..] | [b'{', b'{' | b'%', ..] | [b'<', b'%' | b'?', ..] => true,
        [b'(', b'(', .., b')'] => true,
        [b'<', name @ .., b'>'] | [b'[', name @ .., b']'] | [b'%', name @ .., b'%'] | [b'@', name @ .., b'@'] => {
            name.len() < 8 || is_words(name)
        }
        [b'$', name @ ..] if is_variable(name) => true,
        _ => value.split(|&byte| byte == b'{').skip(1).any(is_field),
    }
}

/// In `"password="+form.pass1+"&"`, the quotes after the name enclose code.
fn is_between_strings(value: &[u8]) -> bool {
    matches!(value, [b'+', .., b'+'] | [b'.', .., b'.'] | [b',', .., b','] | [b')', b';' | b',' | b'.', ..])
        && (value.len() < 32 || is_words(value))
}

/// An address, a mailbox, a path, a qualified name, a version, a date or a pattern.
fn is_notation(value: &[u8]) -> bool {
    let version = &value[value.iter().take_while(|byte| b"^~<>=v".contains(byte)).count()..];
    let digits = version.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_version = (1..=4).contains(&digits) && matches!(version[digits..], [b'.', b'0'..=b'9', ..]);
    let is_date = digits == 4 && matches!(version[digits..], [b'-', b'0' | b'1', _, b'-', ..]);
    let is_path = value.iter().filter(|&&byte| byte == b'/').count() > usize::from(!b"/.~".contains(&value[0]));
    let is_pattern = has_any(value, &["[a-", "[0-9", "0-9]", "(?:", "(?=", "(?P<"]);
    let is_dotted = value.iter().filter(|&&byte| byte == b'.' || byte == b'@').count() > 1
        && value[value.len() - 1].is_ascii_alphabetic();
    is_version
        || is_date
        || is_pattern
        || has_any(value, &["://", "arn:", "::"])
        || ((is_path || is_dotted) && is_words(value))
}
