//! The words that tests have in common with a subject, from the text index.

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_snapshot::text::{Field, Lexicon, Role, words};
use snapdex_snapshot::{FileId, SymbolId};

use super::finder::TestFinder;
use super::weights::Share;
use crate::Result;

/// A word of more passages than this says nothing, and takes long to read.
const MOST_PASSAGES: u64 = 3_000;
const MOST_TERMS: usize = 24;
const MOST_TERMS_WEIGHED: usize = 200;

/// What one test file has of some words.
#[derive(Debug, Clone, Default)]
pub(super) struct SharedWords {
    /// Between 0 and 1. A word counts for more the fewer tests have it.
    pub share: Share,
    /// Its test that has the most.
    pub best: Option<SymbolId>,
    /// Those that it has and few others do, the rarest first.
    pub rare: Vec<String>,
}

impl TestFinder<'_> {
    /// The test files that have some of the rarest words of `text`.
    pub(super) fn sharing_words(&self, text: &str) -> Result<FxHashMap<FileId, SharedWords>> {
        let (mut found, mut by_test, mut total) =
            (FxHashMap::<FileId, SharedWords>::default(), FxHashMap::default(), 0.0);
        let all = self.test_files()?.len() as f32;
        for (term, spelling) in self.rarest_terms(text)? {
            let passages = self.tests_with(&term)?;
            let mut counts = FxHashMap::<FileId, f32>::default();
            passages.iter().for_each(|&(file, _)| *counts.entry(file).or_default() += 1.0);
            let rarity = ((all.max(counts.len() as f32) + 1.0) / counts.len().max(1) as f32).ln();
            total += if counts.is_empty() { 0.0 } else { rarity };
            for (&file, count) in &counts {
                let shared = found.entry(file).or_default();
                shared.share.file += rarity * count / (count + 1.0);
                shared.rare.extend((4.0 * counts.len() as f32 <= all.max(4.0)).then(|| spelling.clone()));
            }
            passages.into_iter().for_each(|test| *by_test.entry(test).or_insert(0.0) += rarity);
        }
        // Words that every test has do not add up to a match.
        total += 1.0;
        for ((file, test), sum) in by_test {
            let shared = found.entry(file).or_default();
            if (sum / total, test) > (shared.share.test, shared.best) {
                (shared.share.test, shared.best) = (sum / total, test);
            }
        }
        found.values_mut().for_each(|shared| shared.share.file /= total);
        Ok(found)
    }

    /// Terms of the index, each with a word of `text` that it stands for.
    fn rarest_terms(&self, text: &str) -> Result<Vec<(String, String)>> {
        let mut terms = Vec::<(u64, String, String)>::new();
        Lexicon::with(|lexicon| {
            for (_, word) in words(text).filter(|(_, word)| !word.starts_with(|first: char| first.is_ascii_digit())) {
                for token in lexicon.tokens(word).to_vec().into_iter().filter(|token| !token.is_stop) {
                    let (term, part) = (lexicon.text(token.term), lexicon.text(token.spelling));
                    if terms.len() < MOST_TERMS_WEIGHED && !terms.iter().any(|known| known.1 == term) {
                        terms.push((0, term.to_owned(), if token.is_joined { word } else { part }.to_owned()));
                    }
                }
            }
        });
        for place in self.view.layers().iter().filter(|_| !text.is_empty()) {
            let index = place.layer.text_index()?;
            for (passages, term, _) in &mut terms {
                *passages += index.frequency(Field::Text, term)?;
            }
        }
        terms.retain(|term| (2..=MOST_PASSAGES).contains(&term.0));
        terms.sort();
        Ok(terms.into_iter().take(MOST_TERMS).map(|(_, term, spelling)| (term, spelling)).collect())
    }

    fn tests_with(&self, term: &str) -> Result<FxHashSet<(FileId, Option<SymbolId>)>> {
        let mut found = FxHashSet::default();
        for place in self.view.layers() {
            let (index, mut rows) = (place.layer.text_index()?, Vec::new());
            for segment in &index.segments {
                segment
                    .postings(Field::Text, term, |document, _, _| rows.push(segment.rows.start + document as u32))?;
            }
            for row in rows {
                if index.passages.role_of(row)? == Role::Test {
                    let file = FileId { layer: place.index, row: index.passages.file.get(row)? };
                    if place.shows_file(file.row)? {
                        found.insert((file, self.view.symbol_of_passage(file, &index.passages, row)?));
                    }
                }
            }
        }
        Ok(found)
    }
}
