//! Reduces a function to what stays the same when it is copied and its variables are renamed.

use snapdex_model::Span;
use snapdex_syntax::profile::Part;
use xxhash_rust::xxh3::xxh3_64;

use crate::text::is_in_name;

const SHINGLE_LENGTH: usize = 3;

/// The tokens of one function at a time.
#[derive(Default)]
pub(super) struct Tokens {
    /// All of them, end to end.
    joined: Vec<u8>,
    /// Where each starts in that, and then where the last ends.
    bounds: Vec<u32>,
    shingles: Vec<u32>,
}

impl Tokens {
    /// Takes those of `code`. `regions` are the strings and comments of the whole text.
    pub fn read(&mut self, text: &str, code: Span, regions: &[(Part, Span)]) {
        self.joined.clear();
        self.bounds.clear();
        self.bounds.push(0);
        let (later, mut start) = (&regions[regions.partition_point(|(_, it)| it.end <= code.start)..], code.start);
        for &(part, region) in later.iter().take_while(|(_, region)| region.start < code.end) {
            self.push_code(Span { start, end: region.start }.of(text));
            if part == Part::String {
                self.push(b"\"");
            }
            start = region.end;
        }
        self.push_code(Span { start, end: code.end }.of(text));
    }

    /// The hashes of every run of a few of them, sorted and distinct.
    pub fn shingles(&mut self) -> &[u32] {
        let runs = self.bounds.windows(SHINGLE_LENGTH + 1).map(|run| run[0] as usize..run[SHINGLE_LENGTH] as usize);
        self.shingles.clear();
        self.shingles.extend(runs.map(|run| xxh3_64(&self.joined[run]) as u32));
        self.shingles.sort_unstable();
        self.shingles.dedup();
        &self.shingles
    }

    fn push_code(&mut self, code: &str) {
        let mut rest = code.trim_start();
        while let Some(first) = rest.chars().next() {
            let ascii = rest.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
            let length = match rest.as_bytes().get(ascii) {
                Some(0x80..) => rest.find(|character| !is_in_name(character)).unwrap_or(rest.len()),
                _ => ascii,
            };
            let (token, after) = rest.split_at(length.max(first.len_utf8()));
            let counts =
                length == 0 || after.starts_with(['(', '!']) || self.joined.ends_with(b".") || is_keyword(token);
            self.push(if counts { token.as_bytes() } else { b"$" });
            rest = after.trim_start();
        }
    }

    #[inline]
    fn push(&mut self, token: &[u8]) {
        match token {
            [only] => self.joined.push(*only),
            _ => self.joined.extend_from_slice(token),
        }
        self.bounds.push(self.joined.len() as u32);
    }
}

/// The words that shape code in most languages. Other words count only where they are called, or are members.
#[rustfmt::skip]
fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "and" | "await" | "break" | "case" | "catch" | "continue" | "defer" | "do" | "else" | "except" | "finally"
            | "for" | "if" | "in" | "loop" | "match" | "new" | "not" | "or" | "raise" | "return" | "switch" | "throw"
            | "try" | "while" | "with" | "yield"
    )
}

#[cfg(test)]
mod tests {
    use snapdex_syntax::Profile;

    use super::*;

    #[test]
    fn names_literals_and_comments_drop_out() {
        let tokens = |text: &str, language| {
            let regions = Vec::from_iter(Profile::of(language).lexis.regions(text));
            let mut tokens = Tokens::default();
            tokens.read(text, (0..text.len()).into(), &regions);
            let each = tokens.bounds.windows(2).map(|it| &tokens.joined[it[0] as usize..it[1] as usize]);
            String::from_utf8(Vec::from_iter(each).join(&b' ')).unwrap()
        };
        assert_eq!(tokens("if a.b: f('#', 2) # é\nx = '''\n'''", "python"), "if $ . b : f ( \" , $ ) $ = \"");
        assert_eq!(tokens("g(&'a x, '\"', /* ' */ 'b) /* é */", "rust"), "g ( & ' $ $ , \" , ' $ )");
    }
}
