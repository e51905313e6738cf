//! Carries a file's text, or an edit of it, back to its bytes.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use snapdex_model::{LineEnds, Span, TextForm};

/// A range of a file's bytes, and the bytes that replace it.
pub type Splice = (Range<usize>, Vec<u8>);

/// Turns replacements in the [decoded](super::decode) text of `bytes`, which are in order and disjoint, into
/// replacements in the bytes, so that the encoding and line ends stay. `None` if the encoding cannot express them.
pub fn splices(bytes: &[u8], encoding: &str, edits: &[(Span, String)]) -> Option<Vec<Splice>> {
    let encoding = Encoding::for_label(encoding.as_bytes())?;
    let offsets = edits.iter().flat_map(|(span, _)| [span.start as usize, span.end as usize]);
    let positions = positions(bytes, encoding, offsets)?;
    let ranges = positions.as_chunks().0.iter().map(|&[start, end]| start..end);
    ranges.zip(edits).map(|(range, (_, text))| Some((range, encode(text, encoding)?))).collect()
}

/// The bytes of a file with this text. `None` if its line ends are mixed, or the encoding cannot express the text.
pub fn restore(text: &str, encoding: &str, form: TextForm) -> Option<Vec<u8>> {
    let line_end = match form.line_ends {
        LineEnds::Lf => "\n",
        LineEnds::CrLf => "\r\n",
        LineEnds::Cr => "\r",
        LineEnds::Mixed => return None,
    };
    let mark = if form.has_byte_order_mark { "\u{feff}" } else { "" };
    encode(&[mark, &text.replace('\n', line_end)].concat(), Encoding::for_label(encoding.as_bytes())?)
}

/// Where ascending offsets of the text lie in the bytes.
fn positions(bytes: &[u8], encoding: &'static Encoding, offsets: impl Iterator<Item = usize>) -> Option<Vec<usize>> {
    let mark_length = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (mut offsets, mut positions) = (offsets.peekable(), Vec::new());
    let (mut length, mut boundary, mut follows_return) = (0, mark_length, false);
    let mut decoded = String::with_capacity(32);
    for (position, byte) in bytes.iter().enumerate().skip(mark_length) {
        decoded.clear();
        // The buffer has room for all that one byte can complete.
        let _ = decoder.decode_to_string(&[*byte], &mut decoded, false);
        if decoded.is_empty() {
            continue;
        }
        let growth = decoded.len() - usize::from(follows_return && decoded.starts_with('\n'));
        while growth > 0 && offsets.next_if_eq(&length).is_some() {
            positions.push(boundary);
        }
        (length, boundary, follows_return) = (length + growth, position + 1, decoded.ends_with('\r'));
    }
    for offset in offsets {
        positions.push((offset == length).then_some(boundary)?);
    }
    Some(positions)
}

fn encode(text: &str, encoding: &'static Encoding) -> Option<Vec<u8>> {
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let to_bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return Some(text.encode_utf16().flat_map(to_bytes).collect());
    }
    let (bytes, _, is_lossy) = encoding.encode(text);
    (!is_lossy).then(|| bytes.into_owned())
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, UTF_8, WINDOWS_1252};

    use super::super::decode;
    use super::*;

    fn renamed(bytes: &[u8], name: &str) -> Option<Vec<u8>> {
        let (text, encoding) = decode(bytes.to_vec()).unwrap();
        let edit = |(start, old): (usize, &str)| (Span::from(start..start + old.len()), name.to_owned());
        let mut edited = bytes.to_vec();
        let edits = Vec::from_iter(text.match_indices("total").map(edit));
        for (range, new) in splices(bytes, encoding, &edits)?.into_iter().rev() {
            edited.splice(range, new);
        }
        Some(edited)
    }

    #[test]
    fn only_the_edited_bytes_change() {
        for (encoding, start) in [
            (UTF_8, "\u{feff}"),
            (UTF_16LE, "\u{feff}"),
            (UTF_16BE, "\u{feff}# 𝄞\r"),
            (WINDOWS_1252, "# Größe der Übersicht, déjà vu\r\n"),
            (SHIFT_JIS, "# 注文の合計金額を計算します\n"),
        ] {
            let file = |name: &str| encode(&format!("{start}{name} = 1\r\n{name}\r\nx = {name}"), encoding).unwrap();
            assert_eq!(renamed(&file("total"), "sum"), Some(file("sum")), "{encoding:?}");
        }
    }

    #[test]
    fn the_recorded_form_gives_back_the_bytes() {
        let restored = |bytes: &[u8]| {
            let source = super::super::prepare("a.py", bytes.to_vec()).unwrap();
            restore(&source.text, source.encoding, source.form)
        };
        for (encoding, mark) in [(UTF_8, ""), (UTF_8, "\u{feff}"), (UTF_16BE, "\u{feff}"), (WINDOWS_1252, "")] {
            for end in ["\n", "\r\n", "\r"] {
                let bytes = encode(&format!("{mark}# Größe der Übersicht, déjà vu{end}x = 1{end}"), encoding).unwrap();
                assert_eq!(restored(&bytes).as_ref(), Some(&bytes), "{encoding:?} {end:?}");
            }
        }
        assert_eq!(restored(b"a\r\nb\n"), None);
    }

    #[test]
    fn a_name_that_the_encoding_lacks_is_refused() {
        assert_eq!(renamed(&encode("# Größe der Übersicht\ntotal", WINDOWS_1252).unwrap(), "合計"), None);
    }
}
