//! Parses what a rename makes of a file.

use std::collections::BTreeMap;

use snapdex_model::Visibility;
use snapdex_snapshot::StoredFile;
use snapdex_syntax::Extraction;

use super::plan::Replacement;
use crate::Spot;
use crate::code::parse_as;

/// How a file reads once it is edited.
#[derive(Default)]
pub(super) struct Reading {
    /// The line of the first syntax error that the edits add.
    pub error_line: Option<u32>,
    /// The edited places that no longer read as a use or a definition, as when a local takes the new name, or a
    /// component's tag becomes a built-in one.
    pub misread: Vec<Spot>,
    /// Whether a definition has become private by its new name.
    pub hides_a_definition: bool,
}

pub(super) fn compare(file: &StoredFile, text: &str, replacements: &[Replacement]) -> Reading {
    let (mut renamed, mut end) = (String::with_capacity(text.len()), 0);
    for Replacement { span, text: replacement, .. } in replacements {
        renamed.extend([text.get(end..span.start as usize).unwrap_or_default(), replacement]);
        end = span.end as usize;
    }
    renamed += text.get(end..).unwrap_or_default();
    let (old, new) = (parse_as(file, text), parse_as(file, &renamed));
    let error_line = new.error_lines.iter().copied().find(|line| !old.error_lines.contains(line));
    let (before, after) = (names_by_line(&old), names_by_line(&new));
    let spots = replacements.iter().map(|replacement| replacement.spot);
    let misread = spots.filter(|spot| error_line.is_none() && after.get(&spot.line) < before.get(&spot.line)).collect();
    let private = |facts: &Extraction| facts.symbols.iter().filter(|it| it.visibility == Visibility::Private).count();
    Reading { error_line, misread, hides_a_definition: private(&new) > private(&old) }
}

/// How many uses and definitions each line has.
fn names_by_line(facts: &Extraction) -> BTreeMap<u32, usize> {
    let mut counts = BTreeMap::new();
    for line in facts.body.sites.iter().map(|site| site.line).chain(facts.symbols.iter().map(|symbol| symbol.line)) {
        *counts.entry(line).or_default() += 1;
    }
    counts
}
