//! The names that a mistaken one may have meant.

use super::Lookup;
use super::written::Qualified;
use crate::Result;
use crate::code::is_test_code;

const NAMES_CONSIDERED: usize = 24;
const SYMBOLS_PER_NAME: usize = 200;
const MOST_SUGGESTIONS: usize = 5;
const LONGEST_COMPARED: usize = 200;
/// Having the wrong owner is as far off as this many typing errors.
const WRONG_OWNER_DISTANCE: usize = 3;

/// A name that was written wrongly, to compare others with. Case and underscores do not count.
pub struct Mistaken {
    written: String,
    /// The bytes that it holds, folded to 64 bits.
    letters: u64,
    /// Reused for each name, as all of a snapshot's are compared.
    name: String,
}

impl Mistaken {
    /// One for a name that was not found.
    pub fn new(written: &str) -> Self {
        let written: String = written.chars().filter(|&letter| letter != '_').take(LONGEST_COMPARED).collect();
        let written = written.to_ascii_lowercase();
        Self { letters: letters(written.as_bytes()), written, name: String::new() }
    }

    /// How far off `name` is, if it is near at all: a few typing errors away, or a longer name that holds it.
    pub fn distance(&mut self, name: &[u8]) -> Option<usize> {
        let allowed = (self.written.len() / 4).clamp(1, 4);
        // Each letter that the name lacks takes an error, which rules out most names at little cost.
        if name.len() + allowed < self.written.len() || (self.letters & !letters(name)).count_ones() as usize > allowed
        {
            return None;
        }
        self.name.clear();
        self.name.extend(str::from_utf8(name).ok()?.split('_'));
        self.name.make_ascii_lowercase();
        let (written, name) = (self.written.as_str(), self.name.as_str());
        let extra = name.len().abs_diff(written.len());
        let errors =
            (extra <= allowed).then(|| strsim::osa_distance(written, name)).filter(|&errors| errors <= allowed);
        errors.or_else(|| (written.len() >= 4 && name.contains(written)).then_some(allowed + 1 + extra / 4))
    }
}

fn letters(name: &[u8]) -> u64 {
    name.iter().fold(0, |letters, byte| letters | 1 << (byte.to_ascii_lowercase() % 64))
}

impl Lookup<'_> {
    /// Qualified names, the nearest first.
    pub(super) fn nearest_symbols(&self, written: &Qualified) -> Result<Vec<String>> {
        let (mut names, mut mistaken) = (Vec::new(), Mistaken::new(written.name));
        for table in self.view.layers().iter().map(|place| &place.layer.names) {
            table.text.scan(0, |row, name| -> Result<bool> {
                if let Some(far) = mistaken.distance(name)
                    && !table.symbols.get(row)?.is_empty()
                {
                    names.push((far, String::from_utf8_lossy(name).into_owned()));
                }
                Ok(true)
            })?;
            self.codebase.stop.check()?;
        }
        names.sort_unstable();
        names.dedup();
        let mut near = Vec::new();
        for (far, name) in names.into_iter().take(NAMES_CONSIDERED) {
            for symbol in self.named(&name)?.into_iter().take(SYMBOLS_PER_NAME) {
                let owner = symbol.container.rsplit('.').next().unwrap_or_default();
                let owner_distance = written
                    .qualifiers
                    .last()
                    .map_or(Some(0), |written| Mistaken::new(written).distance(owner.as_bytes()));
                let far = far + owner_distance.unwrap_or(WRONG_OWNER_DISTANCE).min(WRONG_OWNER_DISTANCE);
                let uses = std::cmp::Reverse(self.view.estimate_references_to(symbol.id)?);
                near.push((far + usize::from(is_test_code(self.view, &symbol)?), uses, symbol.qualified_name()));
            }
        }
        near.sort_unstable();
        let mut seen = rustc_hash::FxHashSet::default();
        let distinct = near.into_iter().map(|(.., name)| name).filter(|name| seen.insert(name.clone()));
        Ok(distinct.take(MOST_SUGGESTIONS).collect())
    }
}
