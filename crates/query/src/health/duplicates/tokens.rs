//! Reduces a function to what stays the same when it is copied and its variables are renamed.

use xxhash_rust::xxh3::xxh3_64;

use crate::text::is_in_name;

/// The words that shape code in most languages. Other words count only where they are called, or are members.
const KEYWORDS: [&str; 27] = [
    "and", "await", "break", "case", "catch", "continue", "defer", "do", "else", "except", "finally", "for", "if",
    "in", "loop", "match", "new", "not", "or", "raise", "return", "switch", "throw", "try", "while", "with", "yield",
];
const SHINGLE_LENGTH: usize = 3;

/// The hashes of every run of a few tokens, sorted and distinct.
pub(super) fn shingles(text: &str, language: &str) -> Vec<u32> {
    let tokens = tokens(text, language);
    let mut shingles =
        Vec::from_iter(tokens.windows(SHINGLE_LENGTH).map(|run| xxh3_64(run.concat().as_bytes()) as u32));
    shingles.sort_unstable();
    shingles.dedup();
    shingles
}

fn tokens<'a>(text: &'a str, language: &str) -> Vec<&'a str> {
    let line_comment = match language {
        "python" | "ruby" | "bash" | "elixir" | "julia" | "r" | "powershell" => "#",
        "lua" | "haskell" => "--",
        _ => "//",
    };
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let (length, token) = if rest.starts_with(line_comment) {
            (rest.find('\n').unwrap_or(rest.len()), None)
        } else if line_comment == "//" && rest.starts_with("/*") {
            (rest.find("*/").map_or(rest.len(), |end| end + 2), None)
        } else if let Some(length) = string_length(rest, language) {
            (length, Some("\""))
        } else if is_in_name(first) {
            let (word, after) = rest.split_at(rest.find(|character| !is_in_name(character)).unwrap_or(rest.len()));
            let counts = after.starts_with(['(', '!']) || tokens.last() == Some(&".") || KEYWORDS.contains(&word);
            (word.len(), Some(if counts { word } else { "$" }))
        } else {
            (first.len_utf8(), Some(&rest[..first.len_utf8()]))
        };
        tokens.extend(token);
        rest = rest[length..].trim_start();
    }
    tokens
}

/// The length of the string that `text` starts with, if it does.
fn string_length(text: &str, language: &str) -> Option<usize> {
    let quote = ["\"\"\"", "'''", "\"", "'", "`"].into_iter().find(|quote| text.starts_with(quote))?;
    let spans_lines = !matches!(quote, "\"" | "'") || (language == "rust" && quote == "\"");
    let is_lifetime =
        language == "rust" && quote == "'" && !text.starts_with("'\\") && text.chars().nth(2) != Some('\'');
    let mut characters = text.char_indices().skip(quote.len());
    while let Some((position, character)) = characters.next().filter(|_| !is_lifetime) {
        match character {
            '\\' => _ = characters.next(),
            '\n' if !spans_lines => return None,
            _ if text[position..].starts_with(quote) => return Some(position + quote.len()),
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_literals_and_comments_drop_out() {
        assert_eq!(tokens("if a.b: f('#', 2) # é\nx = '''\n'''", "python").join(" "), "if $ . b : f ( \" , $ ) $ = \"");
        assert_eq!(tokens("g(&'a x, '\"', /* ' */ 'b) /* é", "rust").join(" "), "g ( & ' $ $ , \" , ' $ )");
    }
}
