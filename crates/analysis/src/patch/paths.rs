//! Paths as the headers of a diff write them.

use std::fmt::Write;

const ESCAPES: [(u8, u8); 7] =
    [(b'a', 7), (b'b', 8), (b't', b'\t'), (b'n', b'\n'), (b'v', 11), (b'f', 12), (b'r', b'\r')];
/// What git puts before paths, with `diff.mnemonicPrefix` or without.
const PREFIXES: [char; 6] = ['a', 'b', 'c', 'i', 'o', 'w'];

fn is_prefix(folder: &str) -> bool {
    folder.strip_prefix(PREFIXES) == Some("")
}

/// The path after `---`, `+++` or `rename from`; `None` for no file.
pub(super) fn in_header(text: &str) -> Option<String> {
    let (path, time) = unquote(text).unwrap_or_else(|| {
        let (path, time) = text.split_once('\t').unwrap_or((text, ""));
        (path.to_owned(), time)
    });
    // `diff -N` dates a missing file to the epoch, in the local zone.
    let is_missing = ["1970-01-01", "1969-12-31"].iter().any(|day| time.trim_start().starts_with(day));
    (path != "/dev/null" && !is_missing).then_some(path)
}

/// The two paths after `diff --git`. Unquoted ones may hold spaces, but are alike unless more headers follow.
pub(super) fn in_git_header(text: &str) -> Option<(String, String)> {
    if let Some((old, rest)) = unquote(text) {
        return Some((old, in_header(rest.trim_start())?));
    }
    let (old, rest) = text.split_at_checked(text.len() / 2)?;
    Some((old.to_owned(), rest.strip_prefix(' ')?.to_owned()))
}

/// The paths of a file's two sides without `a/` and `b/`, or the names of the two folders that were compared.
pub(super) fn without_prefixes(old: Option<String>, new: Option<String>) -> (Option<String>, Option<String>) {
    let [old_parts, new_parts] = [&old, &new].map(|path| path.as_deref().and_then(|path| path.split_once('/')));
    let has_prefixes = match (old_parts, new_parts) {
        (Some(old), Some(new)) => old.0 != new.0 && (old.1 == new.1 || is_prefix(old.0)),
        (Some((prefix, _)), None) | (None, Some((prefix, _))) => is_prefix(prefix),
        (None, None) => false,
    };
    let strip = |path: String| match path.split_once('/') {
        Some((_, rest)) if has_prefixes => rest.to_owned(),
        _ => path.trim_start_matches("./").to_owned(),
    };
    (old.map(strip), new.map(strip))
}

/// Whether a path names a file below the repository's root, on any system.
pub(super) fn is_inside(path: &str) -> bool {
    let has_drive = matches!(path.as_bytes(), [_, b':', b'/' | b'\\', ..]);
    !has_drive && !path.contains('\0') && path.split(['/', '\\']).all(|part| !matches!(part, "" | "." | ".."))
}

/// A path in printable ASCII, quoted as git does if it has to be.
pub(super) fn quote(path: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_graphic() && !b"\"\\".contains(&byte);
    if path.bytes().all(is_plain) {
        return path.to_owned();
    }
    let mut quoted = String::from('"');
    for byte in path.bytes() {
        if is_plain(byte) || byte == b' ' {
            quoted.push(byte.into());
        } else {
            // Writing to a `String` cannot fail.
            let _ = write!(quoted, "\\{byte:03o}");
        }
    }
    quoted + "\""
}

/// The quoted path at the start of `text`, and what follows it.
fn unquote(text: &str) -> Option<(String, &str)> {
    let (mut rest, mut path) = (text.strip_prefix('"')?.as_bytes(), Vec::new());
    loop {
        let (byte, after) = match rest {
            [b'"', after @ ..] => {
                return Some((String::from_utf8_lossy(&path).into_owned(), &text[text.len() - after.len()..]));
            }
            [b'\\', high @ b'0'..=b'3', middle @ b'0'..=b'7', low @ b'0'..=b'7', after @ ..] => {
                ([high, middle, low].iter().fold(0, |byte, &&digit| byte * 8 + (digit - b'0')), after)
            }
            [b'\\', letter, after @ ..] => {
                (ESCAPES.iter().find(|escape| escape.0 == *letter).map_or(*letter, |escape| escape.1), after)
            }
            [byte, after @ ..] => (*byte, after),
            [] => return None,
        };
        path.push(byte);
        rest = after;
    }
}
