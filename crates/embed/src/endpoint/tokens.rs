//! Cuts input to a number of tokens without knowing the model's tokenizer.

/// Fewer than any common tokenizer averages on code, so that the estimate errs on the high side.
const LETTERS_PER_TOKEN: usize = 3;
/// Left for the markers that a model puts around its input.
const RESERVED_TOKENS: usize = 2;

/// `prefix` and as much of `text` as fits, with each run of white space as one space.
pub(super) fn fit(prefix: &str, text: &str, max_tokens: usize) -> String {
    let mut input = prefix.to_owned() + &text.split_whitespace().collect::<Vec<_>>().join(" ");
    let (mut tokens, mut letters) = (RESERVED_TOKENS, 0);
    let overflow = input.char_indices().find(|&(_, character)| {
        letters = if character.is_ascii_alphabetic() { letters + 1 } else { 0 };
        tokens += usize::from(character != ' ' && (letters == 0 || letters % LETTERS_PER_TOKEN == 1));
        tokens > max_tokens
    });
    input.truncate(overflow.map_or(input.len(), |(offset, _)| offset));
    input
}
