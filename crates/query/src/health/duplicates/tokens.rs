//! Reduces a function to what stays the same when it is copied and its variables are renamed.

use snapdex_model::Span;
use snapdex_syntax::profile::Part;
use xxhash_rust::xxh3::xxh3_64;

use crate::text::is_in_name;

/// The words that shape code in most languages. Other words count only where they are called, or are members.
const KEYWORDS: [&str; 27] = [
    "and", "await", "break", "case", "catch", "continue", "defer", "do", "else", "except", "finally", "for", "if",
    "in", "loop", "match", "new", "not", "or", "raise", "return", "switch", "throw", "try", "while", "with", "yield",
];
const SHINGLE_LENGTH: usize = 3;

/// The hashes of every run of a few tokens in `code`, sorted and distinct. `regions` are the strings and comments of
/// the whole text.
pub(super) fn shingles(text: &str, code: Span, regions: &[(Part, Span)]) -> Vec<u32> {
    let tokens = tokens(text, code, regions);
    let mut shingles =
        Vec::from_iter(tokens.windows(SHINGLE_LENGTH).map(|run| xxh3_64(run.concat().as_bytes()) as u32));
    shingles.sort_unstable();
    shingles.dedup();
    shingles
}

fn tokens<'a>(text: &'a str, code: Span, regions: &[(Part, Span)]) -> Vec<&'a str> {
    let (mut tokens, mut start) = (Vec::new(), code.start);
    let later = &regions[regions.partition_point(|(_, region)| region.end <= code.start)..];
    for &(part, region) in later.iter().take_while(|(_, region)| region.start < code.end) {
        push_code(Span { start, end: region.start }.of(text), &mut tokens);
        tokens.extend((part == Part::String).then_some("\""));
        start = region.end;
    }
    push_code(Span { start, end: code.end }.of(text), &mut tokens);
    tokens
}

fn push_code<'a>(code: &'a str, tokens: &mut Vec<&'a str>) {
    let mut rest = code.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = rest.find(|character| !is_in_name(character)).unwrap_or(rest.len());
        let (token, after) = rest.split_at(length.max(first.len_utf8()));
        let counts = after.starts_with(['(', '!']) || tokens.last() == Some(&".") || KEYWORDS.contains(&token);
        tokens.push(if length == 0 || counts { token } else { "$" });
        rest = after.trim_start();
    }
}

#[cfg(test)]
mod tests {
    use snapdex_syntax::Profile;

    use super::*;

    #[test]
    fn names_literals_and_comments_drop_out() {
        let tokens = |text: &str, language| {
            let regions = Vec::from_iter(Profile::of(language).lexis.regions(text));
            tokens(text, (0..text.len()).into(), &regions).join(" ")
        };
        assert_eq!(tokens("if a.b: f('#', 2) # é\nx = '''\n'''", "python"), "if $ . b : f ( \" , $ ) $ = \"");
        assert_eq!(tokens("g(&'a x, '\"', /* ' */ 'b) /* é */", "rust"), "g ( & ' $ $ , \" , ' $ )");
    }
}
