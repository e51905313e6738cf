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

/// How far `name` is from what was `written`, if it is near at all: a few typing errors away, or a longer name that
/// holds it. Case and underscores do not count.
pub(crate) fn distance(written: &str, name: &str) -> Option<usize> {
    if written.len() > LONGEST_COMPARED || name.len() + 2 < written.len() * 2 / 3 {
        return None;
    }
    let fold = |name: &str| name.replace('_', "").to_lowercase();
    let (written, name) = (fold(written), fold(name));
    let allowed = (written.len() / 4).clamp(1, 4);
    let extra = name.len().abs_diff(written.len());
    let errors = (extra <= allowed).then(|| strsim::osa_distance(&written, &name)).filter(|&errors| errors <= allowed);
    errors.or_else(|| (written.len() >= 4 && name.contains(&written)).then_some(allowed + 1 + extra / 4))
}

impl Lookup<'_> {
    /// Qualified names, the nearest first.
    pub(super) fn nearest_symbols(&self, written: &Qualified) -> Result<Vec<String>> {
        let mut names = Vec::new();
        self.view.for_each_symbol_name(|name| names.extend(distance(written.name, name).map(|far| (far, name))))?;
        self.context.stop.check()?;
        names.sort_unstable();
        names.dedup();
        let mut near = Vec::new();
        for (far, name) in names.into_iter().take(NAMES_CONSIDERED) {
            for symbol in self.named(name)?.into_iter().take(SYMBOLS_PER_NAME) {
                let owner = symbol.container.rsplit('.').next().unwrap_or_default();
                let owner_distance = written.qualifiers.last().map_or(Some(0), |written| distance(written, owner));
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
