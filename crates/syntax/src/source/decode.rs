//! Tells text from binary data, and decodes it.

use encoding_rs::{Encoding, UTF_8};
use snapdex_model::{LineEnds, TextForm};

/// How many bytes decide whether a file is binary. Git looks at as many.
const SNIFFED_BYTES: usize = 8000;

/// The bytes are binary data.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the file is not text, or is UTF-16 without a byte order mark")]
pub struct NotText;

/// Gives the text, with `\n` for every line end, and the name of its encoding. It masks nothing.
pub fn decode(bytes: Vec<u8>) -> Result<(String, &'static str), NotText> {
    decode_with_form(bytes, &|| false).map(|(text, encoding, _)| (text, encoding))
}

/// As [`decode`]. `is_source` says whether the file's name is that of a language.
pub(super) fn decode_with_form(
    bytes: Vec<u8>,
    is_source: &dyn Fn() -> bool,
) -> Result<(String, &'static str, TextForm), NotText> {
    let marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
    let unicode = match marked {
        Some(encoding) => Ok(encoding.decode(&bytes).0.into_owned()),
        None => String::from_utf8(bytes),
    };
    let (text, encoding) = match unicode {
        Ok(text) if is_binary(text.as_bytes(), true, is_source) => return Err(NotText),
        Err(other) if is_binary(other.as_bytes(), false, is_source) => return Err(NotText),
        Ok(text) => (text, marked.unwrap_or(UTF_8)),
        Err(other) => {
            let mut detector = chardetng::EncodingDetector::new();
            detector.feed(other.as_bytes(), true);
            let encoding = detector.guess(None, true);
            (encoding.decode(other.as_bytes()).0.into_owned(), encoding)
        }
    };
    let (text, line_ends) = normalise_line_ends(text);
    Ok((text, encoding.name(), TextForm { has_byte_order_mark: marked.is_some(), line_ends }))
}

/// Git takes one NUL for proof of binary data, but a string in source code may hold some.
fn is_binary(bytes: &[u8], is_unicode: bool, is_source: &dyn Fn() -> bool) -> bool {
    let head = &bytes[..bytes.len().min(SNIFFED_BYTES)];
    // Compressed data has a control character in every ten bytes.
    let has_controls = |one_in: usize| {
        head.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count() * one_in > head.len()
    };
    match (memchr::memchr(0, head).is_some(), is_unicode) {
        _ if head.starts_with(b"%PDF-") => true,
        (false, true) => false,
        (true, true) => has_controls(if is_source() { 4 } else { 32 }),
        (has_nul, false) => (has_nul && !is_source()) || has_controls(32),
    }
}

fn normalise_line_ends(text: String) -> (String, LineEnds) {
    if memchr::memchr(b'\r', text.as_bytes()).is_none() {
        return (text, LineEnds::Lf);
    }
    let mut normalised = String::with_capacity(text.len());
    let (mut start, mut pairs, mut returns) = (0, 0, 0);
    for position in memchr::memchr_iter(b'\r', text.as_bytes()) {
        normalised.push_str(&text[start..position]);
        start = position + 1;
        if text[start..].starts_with('\n') {
            pairs += 1;
        } else {
            returns += 1;
            normalised.push('\n');
        }
    }
    normalised.push_str(&text[start..]);
    let line_ends = match memchr::memchr_iter(b'\n', normalised.as_bytes()).count() {
        all if all == pairs => LineEnds::CrLf,
        all if all == returns => LineEnds::Cr,
        _ => LineEnds::Mixed,
    };
    (normalised, line_ends)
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
        assert_eq!(text_of(text), text);
        for marked in [text.to_owned(), text.replace('\n', "\r\n")].map(|text| format!("\u{feff}{text}")) {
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
    fn a_stray_nul_leaves_source_code_text() {
        let as_source = |bytes: &[u8]| decode_with_form(bytes.to_vec(), &|| true).map(|(text, ..)| text);
        assert_eq!(as_source(b"SEP = '\0'\n").as_deref(), Ok("SEP = '\0'\n"));
        assert!(as_source(b"# Gr\xf6\xdfe der \xdcbersicht, in Zeilen\nSEP = '\0'\n").is_ok());
        assert_eq!(as_source(b"x\0 \0=\0 \x001\0\n\0"), Err(NotText));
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
