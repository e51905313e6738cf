//! Cuts text into words, and identifiers into their parts.

/// Longer runs are digests or encoded data, which nobody searches for by word.
const MAX_WORD_BYTES: usize = 96;

/// The words of `text` with their offsets. A word is a run of letters, digits and `_`. In scripts that are written
/// without spaces, each character makes a word together with the next one. Hexadecimal numbers are left to exact search.
pub fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut position = 0;
    std::iter::from_fn(move || {
        loop {
            let start = position + run_length(text.as_bytes().get(position..)?, |bytes| !ascii_word(bytes) & !bytes);
            let (length, step) = measure_word(text.get(start..).filter(|rest| !rest.is_empty())?);
            position = start + step;
            if (1..=MAX_WORD_BYTES).contains(&length) && !matches!(text.as_bytes()[start..], [b'0', b'x' | b'X', ..]) {
                return Some((start, text.get(start..start + length)?));
            }
        }
    })
}

const ONES: u64 = u64::from_le_bytes([1; 8]);
const TOP_BITS: u64 = ONES << 7;

/// Sets the top bit of each byte that is an ASCII letter, a digit or `_`. The other bits mean nothing.
#[inline]
fn ascii_word(bytes: u64) -> u64 {
    let within = |seven_bits: u64, low: u8, high: u8| {
        (seven_bits + ONES * u64::from(0x80 - low)) & !(seven_bits + ONES * u64::from(0x7f - high))
    };
    let plain = bytes & !TOP_BITS;
    (within(plain | ONES << 5, b'a', b'z') | within(plain, b'0', b'9') | within(plain, b'_', b'_')) & !bytes
}

/// How many leading bytes `test` sets the top bit of. Eight are tested at once, as a branch for each is often missed.
#[inline]
fn run_length(bytes: &[u8], test: impl Fn(u64) -> u64) -> usize {
    let (chunks, rest) = bytes.as_chunks::<8>();
    let passed = |chunk: u64| (!test(chunk) & TOP_BITS).trailing_zeros() as usize / 8;
    for (number, &chunk) in chunks.iter().enumerate() {
        if let length @ ..8 = passed(u64::from_le_bytes(chunk)) {
            return 8 * number + length;
        }
    }
    8 * chunks.len() + passed(rest.iter().rev().fold(0, |chunk, &byte| chunk << 8 | u64::from(byte))).min(rest.len())
}

/// The length of the word that starts `text`, and how far on to look for the next one.
#[inline]
fn measure_word(text: &str) -> (usize, usize) {
    let ascii = run_length(text.as_bytes(), ascii_word);
    if text.as_bytes().get(ascii).is_none_or(u8::is_ascii) { (ascii, ascii) } else { measure_other_word(text) }
}

fn measure_other_word(text: &str) -> (usize, usize) {
    let length = text.find(|letter: char| !is_spaced_letter(letter)).unwrap_or(text.len());
    if length > 0 {
        return (length, length);
    }
    let mut letters = text.chars();
    let step = text.chars().next().map_or(1, char::len_utf8);
    if !letters.next().is_some_and(is_unspaced) {
        return (0, step);
    }
    (step + letters.next().filter(|&next| is_unspaced(next)).map_or(0, char::len_utf8), step)
}

fn is_spaced_letter(letter: char) -> bool {
    match letter {
        '_' | '\u{300}'..='\u{36f}' | '\u{400}'..='\u{481}' | '\u{900}'..='\u{963}' | '\u{970}'..='\u{dff}' => true,
        _ => !is_unspaced(letter) && letter.is_alphanumeric(),
    }
}

/// Thai, Lao, Myanmar, Khmer, kana, Han, and Hangul, whose particles join the word before them.
pub(super) fn is_unspaced(letter: char) -> bool {
    matches!(letter,
        '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3041}'..='\u{30fa}'
        | '\u{30fc}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{f900}'..='\u{faff}'
        | '\u{ff66}'..='\u{ff9f}' | '\u{20000}'..='\u{323af}')
}

/// The parts of one word: `parseHTTP_header2` has `parse`, `HTTP`, `header` and `2`. A number stays whole.
pub fn parts(word: &str) -> impl Iterator<Item = &str> {
    let is_number = word.starts_with(|first: char| first.is_ascii_digit());
    word.split('_').flat_map(move |mut rest| {
        std::iter::from_fn(move || {
            let (part, after) = rest.split_at(if is_number { rest.len() } else { first_part_length(rest) });
            rest = after;
            (!part.is_empty()).then_some(part)
        })
    })
}

fn first_part_length(word: &str) -> usize {
    let mut letters = word.char_indices();
    let Some((_, mut previous)) = letters.next() else { return 0 };
    for (offset, letter) in letters {
        let starts_capitalised_part = || {
            let mut after = word[offset..].chars().skip(1);
            let (next, second) = (after.next(), after.next());
            // The `s` of `URLs` is a plural, not the start of `Ls`.
            next.is_some_and(char::is_lowercase) && (next != Some('s') || second.is_some_and(char::is_lowercase))
        };
        if letter.is_ascii_digit() != previous.is_ascii_digit()
            || letter.is_uppercase() && (!previous.is_uppercase() || starts_capitalised_part())
        {
            return offset;
        }
        previous = letter;
    }
    word.len()
}

/// Whether a lower-case word is a single character of ASCII or an English function word.
pub(super) fn is_stop_word(word: &str) -> bool {
    const STOP_WORDS: [&str; 68] = [
        "about", "am", "an", "and", "are", "as", "at", "be", "because", "been", "being", "but", "by", "can", "could",
        "did", "do", "does", "doesn", "don", "for", "from", "had", "has", "have", "how", "if", "in", "into", "is",
        "isn", "it", "its", "me", "my", "of", "on", "or", "our", "should", "so", "than", "that", "the", "their",
        "them", "there", "these", "they", "this", "those", "to", "us", "was", "we", "were", "what", "when", "where",
        "whether", "which", "who", "why", "will", "with", "would", "you", "your",
    ];
    word.len() == 1 || word.is_ascii() && STOP_WORDS.binary_search(&word).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(text: &str) -> String {
        words(text).map(|(_, word)| parts(word).collect::<Vec<_>>().join("+")).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn identifiers_split_at_case_digits_and_underscores() {
        assert_eq!(cut("self._parseHTTPHeader2(URLs, 0xFF, 1e9)"), "self parse+HTTP+Header+2 URLs 1e9");
        assert_eq!(cut("größeÄndern — IOUsage"), "größe+Ändern IO+Usage");
    }

    #[test]
    fn a_word_ends_at_every_other_character_of_ascii() {
        for letter in (0..128).map(char::from) {
            for length in 1..20 {
                let (word, is_inside) = ("x".repeat(length), letter.is_ascii_alphanumeric() || letter == '_');
                let text = format!("{word}{letter}y");
                let expected = if is_inside { vec![(0, &*text)] } else { vec![(0, &*word), (length + 1, "y")] };
                assert_eq!(Vec::from_iter(words(&text)), expected);
            }
        }
    }

    #[test]
    fn unspaced_scripts_become_overlapping_pairs() {
        assert_eq!(cut("连接db数据库。"), "连接 接 db 数据 据库 库");
    }

    #[test]
    fn encoded_data_is_passed_over() {
        assert_eq!(cut(&format!("key = {} end", "Zm9v".repeat(40))), "key end");
    }
}
