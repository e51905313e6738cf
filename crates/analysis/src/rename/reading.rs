//! Parses what a rename makes of a file.

use std::collections::BTreeMap;

use snapdex_snapshot::StoredFile;
use snapdex_syntax::Extraction;

use super::plan::{Obstacle, Remark, Replacement};
use crate::Spot;
use crate::code::parse_as;

/// The syntax error that the edits add, if any. Else the edited places that no longer read as a use or a definition,
/// as when a local takes the new name, or a component's tag becomes a built-in one.
pub(super) fn compare(
    file: &StoredFile,
    text: &str,
    replacements: &[Replacement],
) -> (Option<Obstacle<'static>>, Vec<(Spot, Remark)>) {
    let (mut renamed, mut end) = (String::with_capacity(text.len()), 0);
    for Replacement { span, text: replacement, .. } in replacements {
        renamed.extend([text.get(end..span.start as usize).unwrap_or_default(), replacement]);
        end = span.end as usize;
    }
    renamed += text.get(end..).unwrap_or_default();
    let (old, new) = (parse_as(file, text), parse_as(file, &renamed));
    if let Some(&line) = new.error_lines.iter().find(|line| !old.error_lines.contains(line)) {
        return (Some(Obstacle::SyntaxError(file.id, line)), Vec::new());
    }
    let (before, after) = (names_by_line(&old), names_by_line(&new));
    let spots = replacements.iter().map(|replacement| replacement.spot);
    let misread = spots.filter(|spot| after.get(&spot.line) < before.get(&spot.line));
    (None, misread.map(|spot| (spot, Remark::Misread)).collect())
}

/// How many uses and definitions each line has.
fn names_by_line(facts: &Extraction) -> BTreeMap<u32, usize> {
    let mut counts = BTreeMap::new();
    for line in facts.body.sites.iter().map(|site| site.line).chain(facts.symbols.iter().map(|symbol| symbol.line)) {
        *counts.entry(line).or_default() += 1;
    }
    counts
}
