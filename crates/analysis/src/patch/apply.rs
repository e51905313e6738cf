//! Applies hunks to stored text, in which secrets may be masked.

use snapdex_syntax::source::masks_in;

use super::FilePatch;
use crate::{Result, Stop};

/// Which side of a diff a text is taken for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// From the old text to the new.
    Forward,
    /// From the new text to the old.
    Backward,
}

/// The other side of a text.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Applied {
    /// It holds whatever secrets the diff does.
    pub text: String,
    /// How many hunks lay elsewhere than their headers said.
    pub moved_hunks: usize,
    /// How many bytes of the text the hunks matched.
    pub matched: usize,
    /// Whether the diff has secrets where the text has masks.
    pub has_secrets: bool,
}

/// The hunk whose lines a text lacks.
#[derive(Debug, PartialEq, Eq)]
pub struct Misfit {
    /// Counted from 1.
    pub hunk: usize,
    /// Where its header puts it.
    pub line: usize,
}

impl FilePatch {
    /// Each hunk goes to the nearest place that has all its lines, as with `git apply`.
    pub fn apply(&self, text: &str, direction: Direction, stop: &Stop) -> Result<Result<Applied, Misfit>> {
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        let (mut applied, mut done, mut shift) = (Applied::default(), 0, 0);
        for (number, hunk) in (1..).zip(&self.hunks) {
            let (from, to) =
                if direction == Direction::Forward { (&hunk.old, &hunk.new) } else { (&hunk.new, &hunk.old) };
            let wanted: Vec<&str> = from.text.split_inclusive('\n').collect();
            let expected = from.position.saturating_add_signed(shift);
            let places = match lines.len().checked_sub(wanted.len()) {
                Some(last) if last >= done && hunk.is_at_end => nearest_first(last, last, last),
                // With no context, only the header says where lines go.
                Some(last) if wanted.is_empty() && (done..=last).contains(&expected) => {
                    nearest_first(expected, expected, expected)
                }
                Some(last) if last >= done && !wanted.is_empty() => nearest_first(expected, done, last),
                _ => return Ok(Err(Misfit { hunk: number, line: from.position + 1 })),
            };
            let mut found = None;
            for start in places {
                stop.check()?;
                if std::iter::zip(&lines[start..], &wanted).all(|(stored, line)| is_same_line(stored, line)) {
                    found = Some(start);
                    break;
                }
            }
            let Some(start) = found else { return Ok(Err(Misfit { hunk: number, line: from.position + 1 })) };
            applied.has_secrets |= !lines[start..].starts_with(&wanted);
            applied.text.extend(lines[done..start].iter().copied().chain([to.text.as_str()]));
            applied.moved_hunks += usize::from(start != from.position);
            applied.matched += from.text.len();
            (done, shift) = (start + wanted.len(), start as isize - from.position as isize);
        }
        applied.text.extend(lines[done..].iter().copied());
        Ok(Ok(applied))
    }
}

/// The numbers from `first` to `last`, by their distance from `centre`.
fn nearest_first(centre: usize, first: usize, last: usize) -> impl Iterator<Item = usize> {
    let centre = centre.clamp(first, last);
    let around = move |distance| [Some(centre + distance), centre.checked_sub(distance + 1)];
    (0..=last - first).flat_map(around).flatten().filter(move |place| (first..=last).contains(place))
}

/// A mask stands for any secret of its length, so a diff cannot be used to test guesses at one.
fn is_same_line(stored: &str, line: &str) -> bool {
    if stored.len() != line.len() {
        return false;
    }
    let mut checked = 0;
    for mask in masks_in(stored) {
        if stored.as_bytes()[checked..mask.start] != line.as_bytes()[checked..mask.start] {
            return false;
        }
        checked = mask.end;
    }
    stored.as_bytes()[checked..] == line.as_bytes()[checked..]
}
