//! Writes edits within lines as a patch that `git apply` accepts.

use snapdex_syntax::source::Splice;

use super::{Target, binary, paths};
use crate::text::{harmless, push_line};

/// The fewest lines around a change with which `git apply` places it.
const CONTEXT: usize = 1;

/// The patch for splices that are in order and add or remove no line. It is a binary one, which quotes nothing of
/// the file, where lines would show a secret or not survive being printed.
pub fn write(target: &Target, splices: &[Splice]) -> String {
    let (mut edited, mut done) = (Vec::with_capacity(target.bytes.len()), 0);
    for (range, bytes) in splices {
        edited.extend(target.bytes[done..range.start].iter().chain(bytes));
        done = range.end;
    }
    edited.extend(&target.bytes[done..]);
    as_text(target, &edited).unwrap_or_else(|| binary::write(target, &edited, splices))
}

fn as_text(target: &Target, edited: &[u8]) -> Option<String> {
    let [old, new] = [target.bytes, edited].map(|bytes| Vec::from_iter(bytes.split_inclusive(|&byte| byte == b'\n')));
    // A lone CR ends a line of stored text but not one of git's, so the numbers of masked lines would be off.
    let has_lone_return = || target.bytes.windows(2).any(|pair| pair[0] == b'\r' && pair[1] != b'\n');
    if old.len() != new.len() || (!target.masked_lines.is_empty() && has_lone_return()) {
        return None;
    }
    let changed: Vec<usize> = (0..old.len()).filter(|&index| old[index] != new[index]).collect();
    // Without a `diff --git` line, git takes paths from the current folder, as Snapdex does.
    let [from, to] = ["a", "b"].map(|side| paths::quote(&format!("{side}/{}", target.path)));
    let mut patch = format!("--- {from}\n+++ {to}\n");
    for near in changed.chunk_by(|above, below| below - above <= 2 * CONTEXT + 1) {
        let lines = near.first()?.saturating_sub(CONTEXT)..old.len().min(near.last()? + CONTEXT + 1);
        let range = format!("{},{}", lines.start + 1, lines.len());
        push_line!(patch, "@@ -{range} +{range} @@");
        for index in lines {
            if target.masked_lines.binary_search(&(index as u32 + 1)).is_ok() {
                return None;
            }
            let (kept, replaced) = ([(' ', old[index])], [('-', old[index]), ('+', new[index])]);
            for &(sign, line) in if old[index] == new[index] { &kept[..] } else { &replaced } {
                let line = str::from_utf8(line).ok().filter(|&line| harmless(line) == line)?;
                patch.push(sign);
                patch.extend([line, if line.ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" }]);
            }
        }
    }
    Some(patch)
}
