//! Tells text from binary data, and decodes it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// How many bytes decide whether a file is binary. Git looks at as many.
const SNIFFED_BYTES: usize = 8000;
/// How many bytes, from the first that is not ASCII, decide a legacy encoding.
const DETECTED_BYTES: usize = 64 * 1024;

/// The bytes are binary data.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the file is not text")]
pub struct NotText;

/// Gives the text, with `\n` for every line end, and the name of its encoding. It masks nothing.
pub fn decode(bytes: Vec<u8>) -> Result<(String, &'static str), NotText> {
    let (text, encoding) = to_utf8(bytes)?;
    Ok((normalise_line_ends(text), encoding.name()))
}

fn to_utf8(mut bytes: Vec<u8>) -> Result<(String, &'static Encoding), NotText> {
    let (declared, mark_length) = Encoding::for_bom(&bytes).unzip();
    bytes.drain(..mark_length.unwrap_or(0));
    if let Some(encoding) = declared.or_else(|| unmarked_utf16(&bytes)).filter(|&encoding| encoding != UTF_8) {
        let (text, _) = encoding.decode_without_bom_handling(&bytes);
        return if is_binary(text.as_bytes()) { Err(NotText) } else { Ok((text.into_owned(), encoding)) };
    }
    if is_binary(&bytes) {
        return Err(NotText);
    }
    let bytes = match String::from_utf8(bytes) {
        Ok(text) => return Ok((text, UTF_8)),
        Err(error) => error.into_bytes(),
    };
    if has_many_controls(&bytes) {
        return Err(NotText);
    }
    let encoding = if declared.is_some() || is_mostly_utf8(&bytes) { UTF_8 } else { legacy_encoding(&bytes) };
    Ok((encoding.decode_without_bom_handling(&bytes).0.into_owned(), encoding))
}

fn head(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(SNIFFED_BYTES)]
}

fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(b"%PDF-") || memchr::memchr(0, head(bytes)).is_some()
}

/// Compressed data with no NUL still has a control character in every ten bytes.
fn has_many_controls(bytes: &[u8]) -> bool {
    let is_control = |byte: &&u8| matches!(byte, 1..=8 | 14..=25 | 28..=31);
    head(bytes).iter().filter(is_control).count() * 32 > head(bytes).len()
}

/// Source code in UTF-16 is nearly all printable ASCII with a zero beside it.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (encoding, low) = match bytes {
        [1..=255, 0, _, _, _, _, _, _, ..] => (UTF_16LE, 0),
        [0, 1..=255, _, _, _, _, _, _, ..] => (UTF_16BE, 1),
        _ => return None,
    };
    let (units, rest) = head(bytes).as_chunks::<2>();
    let is_ascii = |unit: &&[u8; 2]| unit[1 - low] == 0 && matches!(unit[low], b'\t' | b'\n' | b'\r' | b' '..=b'~');
    (rest.is_empty() && units.iter().filter(is_ascii).count() * 10 >= units.len() * 9).then_some(encoding)
}

/// One stray byte must not turn all the other characters of a UTF-8 file into mojibake.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut valid, mut invalid) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        valid += chunk.valid().chars().filter(|character| !character.is_ascii()).count();
        invalid += usize::from(!chunk.invalid().is_empty());
    }
    valid >= invalid * 4
}

fn legacy_encoding(bytes: &[u8]) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + DETECTED_BYTES);
    let mut detector = chardetng::EncodingDetector::new();
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, false)
}

fn normalise_line_ends(text: String) -> String {
    if memchr::memchr(b'\r', text.as_bytes()).is_none() {
        return text;
    }
    let mut normalised = String::with_capacity(text.len());
    let mut start = 0;
    for position in memchr::memchr_iter(b'\r', text.as_bytes()) {
        normalised.push_str(&text[start..position]);
        start = position + 1;
        if !text[start..].starts_with('\n') {
            normalised.push('\n');
        }
    }
    normalised.push_str(&text[start..]);
    normalised
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1252};

    use super::*;

    fn text_of(bytes: impl Into<Vec<u8>>) -> String {
        decode(bytes.into()).unwrap().0
    }

    #[test]
    fn unicode_forms_give_the_same_text() {
        let text = "def café():\n    return 'déjà vu, encore une fois'\n";
        for marked in [format!("\u{feff}{text}"), text.to_owned(), text.replace('\n', "\r\n")] {
            assert_eq!(text_of(marked.clone()), text);
            assert_eq!(text_of(marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), text);
            assert_eq!(text_of(marked.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), text);
        }
    }

    #[test]
    fn legacy_encodings_are_detected() {
        for (encoding, text) in [
            (WINDOWS_1252, "# Größe der Übersicht, déjà vu\nx = 1\n"),
            (GBK, "# 计算订单的总价格，包括税费和运费\nx = 1\n"),
            (SHIFT_JIS, "# 注文の合計金額を計算します\nx = 1\n"),
        ] {
            assert_eq!(decode(encoding.encode(text).0.into_owned()), Ok((text.to_owned(), encoding.name())));
        }
    }

    #[test]
    fn a_stray_byte_leaves_utf8_readable() {
        assert_eq!(text_of(["日本語の文 ".as_bytes(), b"\xff"].concat()), "日本語の文 \u{fffd}");
    }

    #[test]
    fn every_line_end_becomes_a_line_feed() {
        assert_eq!(text_of("a\r\nb\rc\n\r\r\nd\r"), "a\nb\nc\n\n\nd\n");
        assert_eq!(text_of(""), "");
    }

    #[test]
    fn binary_data_is_refused() {
        let mut random = fastrand::Rng::with_seed(1);
        let without_nul = (0..500).map(|_| random.u8(1..)).collect();
        for bytes in [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".to_vec(), b"%PDF-1.4\n".to_vec(), vec![0; 64], without_nul] {
            assert_eq!(decode(bytes), Err(NotText));
        }
    }
}
