//! Splits a macro's text into trees of tokens. The grammar's own trees leave out punctuation, by which rules match.

use snapdex_model::Span;

/// How deep groups nest, which bounds the stack.
const MAX_DEPTH: usize = 32;

/// A token, or a group with its brackets.
pub(in super::super) struct Piece<'t> {
    pub text: &'t str,
    pub span: Span,
    pub inside: Vec<Piece<'t>>,
}

impl<'t> Piece<'t> {
    /// The group or token that a span starts with.
    pub fn read(source: &'t str, span: Span) -> Option<Self> {
        next(source, &mut { span }, 0)
    }

    /// The bracket that opens it, if it is a group.
    pub fn opener(&self) -> Option<char> {
        self.text.chars().next().filter(|first| matches!(first, '(' | '[' | '{'))
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(|first: char| first.is_alphabetic() || first == '_') && !self.text.ends_with(['"', '#'])
    }

    /// Whether it is one of these words, or holds one.
    pub fn holds(&self, words: &[&str]) -> bool {
        words.contains(&self.text) || self.inside.iter().any(|piece| piece.holds(words))
    }
}

/// `None` at the end of the text or of a group.
fn next<'t>(source: &'t str, rest: &mut Span, depth: usize) -> Option<Piece<'t>> {
    let text = without_comments(rest.of(source));
    let (start, mut inside) = (rest.end - text.len() as u32, Vec::new());
    rest.start = start;
    match text.chars().next().filter(|_| depth < MAX_DEPTH)? {
        ')' | ']' | '}' => return None,
        '(' | '[' | '{' => {
            rest.start += 1;
            inside.extend(std::iter::from_fn(|| next(source, rest, depth + 1)));
            rest.of(source).starts_with([')', ']', '}']).then(|| rest.start += 1)?;
        }
        _ => rest.start += token_length(text)? as u32,
    }
    let span = Span { start, end: rest.start };
    Some(Piece { text: span.of(source), span, inside })
}

fn without_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = match text.get(..2) {
            Some("//") => "\n",
            Some("/*") => "*/",
            _ => return text,
        };
        text = text.split_once(end).map_or("", |(_, after)| after);
    }
}

fn token_length(text: &str) -> Option<usize> {
    let word = |text: &str| text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len());
    let (prefix, rest) = text.split_at(word(text));
    let hashes = &rest[..rest.len() - rest.trim_start_matches('#').len()];
    Some(match (prefix, rest.chars().next().unwrap_or(' ')) {
        ("r" | "br" | "cr", _) if rest[hashes.len()..].starts_with('"') => {
            let open = prefix.len() + hashes.len() + 1;
            open + text[open..].find(&format!("\"{hashes}"))? + hashes.len() + 1
        }
        ("r", '#') => 2 + word(&text[2..]),
        ("", '\'') if !rest[1..].starts_with('\\') && rest.chars().nth(2) != Some('\'') => 1 + word(&rest[1..]),
        ("" | "b" | "c", quote @ ('"' | '\'')) => {
            let mut is_escaped = false;
            let closes = |letter| {
                let is_end = letter == quote && !is_escaped;
                is_escaped = letter == '\\' && !is_escaped;
                is_end
            };
            prefix.len() + rest[1..].find(closes)? + 2
        }
        ("", _) if ["::", "=>", "->"].iter().any(|mark| rest.starts_with(mark)) => 2,
        ("", mark) => mark.len_utf8(),
        _ => prefix.len(),
    })
}
