//! Recognises the string that a pasted message was made from.

use snapdex_snapshot::text::{Lexicon, words};

use super::question::Question;

/// How much of the best string literal in `text` the question repeats, from 0 to 1.
pub(super) fn repeated_share(question: &Question, lexicon: &mut Lexicon, text: &str) -> f32 {
    text.lines().flat_map(literals).map(|literal| share_of(question, lexicon, literal)).fold(0.0, f32::max)
}

/// Counts pairs of neighbouring words. One pair proves nothing, and four are enough.
fn share_of(question: &Question, lexicon: &mut Lexicon, literal: &str) -> f32 {
    let (mut pairs, mut found, mut previous) = (0f32, 0f32, None);
    let (mut is_in_braces, mut end) = (false, 0);
    for (offset, word) in words(literal) {
        let gap = literal.get(end..offset).unwrap_or_default();
        end = offset + word.len();
        is_in_braces = gap.rfind(['{', '}']).map_or(is_in_braces, |brace| gap[brace..].starts_with('{'));
        if is_in_braces || gap.ends_with(['%', '$', '\\']) || gap.ends_with("%(") {
            previous = None;
            continue;
        }
        for token in lexicon.tokens(word).iter().filter(|token| !token.is_joined) {
            if let Some(before) = previous.replace(token.mark) {
                pairs += 1.0;
                found += f32::from(question.pairs.contains_key(&(before, token.mark)));
            }
        }
    }
    found / pairs.max(1.0) * ((found - 1.0) / 3.0).clamp(0.0, 1.0)
}

/// What stands between quotes on a line. A literal may go on to the next line, and an apostrophe opens none.
fn literals(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let opens = |&(at, quote): &(usize, &str)| {
            quote != "'" || !line[at + 1..].starts_with(['s', 't']) || !line[..at].ends_with(char::is_alphabetic)
        };
        let (at, quote) = line.match_indices(['"', '\'', '`']).find(opens)?;
        let (literal, rest) = line[at + 1..].split_once(quote).unwrap_or((&line[at + 1..], ""));
        line = rest;
        Some(literal)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn placeholders_match_anything_and_comments_are_no_literals() {
        let lexicon = &mut Lexicon::default();
        let question = Question::new("Error: no price for item 12 in this shop", lexicon, None, 1, &|_| Ok(1)).unwrap();
        let mut share = |text| repeated_share(&question, lexicon, text);
        assert_eq!(share(r#"fail("no price for item %d in this shop")"#), 1.0);
        assert_eq!(share("fail(`no price for item ${item.id} in this shop`)"), 1.0);
        assert_eq!(share("// there's no price for item 12 in this shop"), 0.0);
        assert_eq!(share(r#"fail("no price")"#), 0.0);
    }
}
