//! Cuts text into words, and identifiers into their parts.

/// Longer runs are digests or encoded data, which nobody searches for by word.
const MAX_WORD_BYTES: usize = 96;

/// The words of `text` with their offsets. A word is a run of letters, digits and `_`. In scripts that are written
/// without spaces, each character makes a word together with the next one.
pub fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut position = 0;
    std::iter::from_fn(move || {
        loop {
            let skipped = text.as_bytes().get(position..)?.iter().position(|&byte| !is_ascii_separator(byte))?;
            let start = position + skipped;
            let (length, step) = measure_word(text.get(start..)?);
            position = start + step;
            if (1..=MAX_WORD_BYTES).contains(&length) {
                return Some((start, text.get(start..start + length)?));
            }
        }
    })
}

const ASCII_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

fn is_ascii_separator(byte: u8) -> bool {
    byte.is_ascii() && !ASCII_WORD[usize::from(byte)]
}

/// The length of the word that starts `text`, and how far on to look for the next one.
fn measure_word(text: &str) -> (usize, usize) {
    let ascii = text.bytes().position(|byte| !ASCII_WORD[usize::from(byte)]).unwrap_or(text.len());
    if text.as_bytes().get(ascii).is_none_or(u8::is_ascii) {
        return (ascii, ascii);
    }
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
        assert_eq!(cut("self._parseHTTPHeader2(URLs, 0xFF)"), "self parse+HTTP+Header+2 URLs 0xFF");
        assert_eq!(cut("größeÄndern — IOUsage"), "größe+Ändern IO+Usage");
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
