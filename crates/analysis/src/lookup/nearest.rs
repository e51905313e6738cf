//! The names that a mistaken one may have meant.

use super::Lookup;
use super::letters::{Letters, names_like};
use super::written::Qualified;
use crate::Result;
use crate::code::is_test_code;

const NAMES_CONSIDERED: usize = 24;
const SYMBOLS_PER_NAME: usize = 200;
const MOST_SUGGESTIONS: usize = 5;
const LONGEST_COMPARED: usize = 200;
/// A shorter word is a part of too many names to suggest any.
const SHORTEST_PART: usize = 4;
/// Having the wrong owner is as far off as this many typing errors.
const WRONG_OWNER_DISTANCE: usize = 3;

/// A name that was written wrongly, to compare others with. Case and underscores do not count.
pub struct Mistaken {
    written: String,
    letters: Letters,
    /// How many typing errors it may have.
    allowed: usize,
}

impl Mistaken {
    /// One for a name that was not found.
    pub fn new(written: &str) -> Self {
        let written: String = written.chars().filter(|&letter| letter != '_').take(LONGEST_COMPARED).collect();
        let written = written.to_ascii_lowercase();
        Self { letters: Letters::of(written.as_bytes()), allowed: (written.len() / 4).clamp(1, 4), written }
    }

    /// Whether a name with these letters may have a [distance](Self::distance).
    #[inline]
    pub fn may_be_near(&self, name: Letters) -> bool {
        name.may_be_within(self.allowed, self.letters)
            || (self.written.len() >= SHORTEST_PART && name.may_hold(self.letters))
    }

    /// How far off `name` is, if it is near at all: a few typing errors away, or a longer name that holds it.
    pub fn distance(&self, name: &[u8]) -> Option<usize> {
        let letters = Some(Letters::of(name)).filter(|&letters| self.may_be_near(letters))?;
        let mut plain = name.to_ascii_lowercase();
        plain.retain(|&byte| byte != b'_');
        let (written, name, allowed) = (self.written.as_str(), str::from_utf8(&plain).ok()?, self.allowed);
        let extra = name.len().abs_diff(written.len());
        let is_close = extra <= allowed && letters.may_be_within(allowed, self.letters);
        let errors = is_close.then(|| strsim::osa_distance(written, name)).filter(|&errors| errors <= allowed);
        errors.or_else(|| (written.len() >= SHORTEST_PART && name.contains(written)).then_some(allowed + 1 + extra / 4))
    }
}

impl Lookup<'_> {
    /// Qualified names, the nearest first.
    pub(super) fn nearest_symbols(&self, written: &Qualified) -> Result<Vec<String>> {
        let (mut names, mistaken) = (Vec::new(), Mistaken::new(written.name));
        let near = |_, name: &[u8]| Some((mistaken.distance(name)?, String::from_utf8_lossy(name).into_owned()));
        for place in self.view.layers() {
            for some in names_like(&place.layer, &self.codebase.stop, |it| mistaken.may_be_near(it), near)? {
                names.extend(some?);
            }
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
