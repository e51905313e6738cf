//! What stands in a secret's place.

use std::ops::Range;

use super::bytes::is_in_word;

/// What a masked secret starts with. The rest of it is `X`.
pub(super) const MASK: &str = "REDACTED";
/// Less of [`MASK`] than this could be any word, so shorter values become stars.
const FEWEST_LETTERS: usize = 4;

/// The mask for a secret of `length` bytes.
pub(super) fn mask_of(length: usize) -> impl Iterator<Item = char> {
    let start = if length < FEWEST_LETTERS { "***" } else { MASK };
    start.chars().chain(std::iter::repeat('X')).take(length)
}

/// Where a stored text seems to have masks, in ascending order.
pub fn masks_in(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'R', b'*', bytes).filter_map(move |start| {
        let common =
            |length| mask_of(length).zip(&bytes[start..]).take_while(|&(mask, &byte)| mask == byte.into()).count();
        let (letters, stars) = (common(usize::MAX), common(FEWEST_LETTERS - 1));
        let ends_word = !bytes.get(start + letters).is_some_and(|&byte| is_in_word(byte));
        if letters >= MASK.len() || (letters >= FEWEST_LETTERS && ends_word) {
            return Some(start..start + letters);
        }
        let is_value = matches!(bytes[..start], [.., b'='] | [.., b'=', b' ' | b'"' | b'\''])
            && matches!(bytes.get(start + stars), None | Some(b'\n' | b'"' | b'\''));
        (stars > 0 && is_value).then_some(start..start + stars)
    })
}

/// Whether a value is a mask already, or has one after its prefix.
pub(super) fn is_masked(value: &[u8]) -> bool {
    mask_of(value.len()).eq(value.iter().map(|&byte| char::from(byte)))
        || memchr::memmem::find(value, MASK.as_bytes()).is_some()
}
