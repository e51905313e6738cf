//! How often each of many snippets stands in one text.

use memchr::memmem;

/// After this many scans of a text, it pays to sort its places.
const SCANS_WORTH_AN_INDEX: usize = 500;
/// Places are sorted by this many bytes, which bounds the cost in a text that repeats itself.
const SORTED_BYTES: usize = 128;

pub(super) struct Occurrences<'a> {
    text: &'a [u8],
    scans: usize,
    /// Every offset, in the order of the text that starts there.
    sorted: Option<Vec<u32>>,
}

impl<'a> Occurrences<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), scans: 0, sorted: None }
    }

    /// The places at which `snippet` starts, which may overlap.
    pub fn count(&mut self, snippet: &str) -> usize {
        let (text, snippet) = (self.text, snippet.as_bytes());
        self.scans += 1;
        if self.scans <= SCANS_WORTH_AN_INDEX {
            let finder = memmem::Finder::new(snippet);
            let from = |start: usize| Some(start + finder.find(text.get(start..)?)?);
            return std::iter::successors(from(0), |found| from(found + 1)).count();
        }
        let at = |offset: u32, length: usize| &text[offset as usize..text.len().min(offset as usize + length)];
        let sorted = self.sorted.get_or_insert_with(|| {
            let mut offsets = Vec::from_iter(0..=text.len() as u32);
            offsets.sort_unstable_by_key(|&offset| at(offset, SORTED_BYTES));
            offsets
        });
        let start = &snippet[..snippet.len().min(SORTED_BYTES)];
        let later = &sorted[sorted.partition_point(|&offset| at(offset, start.len()) < start)..];
        let alike = &later[..later.partition_point(|&offset| at(offset, start.len()) == start)];
        if start == snippet {
            alike.len()
        } else {
            alike.iter().filter(|&&it| at(it, snippet.len()) == snippet).count()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scans_and_the_index_count_alike() {
        let (mut random, long) = (fastrand::Rng::with_seed(5), "x".repeat(SORTED_BYTES));
        let mut text_of = |pieces| String::from_iter((0..pieces).map(|_| ["a", "é", "(", &long][random.usize(..4)]));
        let text = text_of(60);
        let mut occurrences = Occurrences::new(&text);
        for round in 0..2 * SCANS_WORTH_AN_INDEX {
            let snippet = text_of(round % 4);
            let expected = (0..=text.len()).filter(|&at| text.as_bytes()[at..].starts_with(snippet.as_bytes())).count();
            assert_eq!(occurrences.count(&snippet), expected, "{snippet}");
        }
    }
}
