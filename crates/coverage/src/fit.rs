//! Whether a report was made from this text. No format says which text it is of, so its lines have to show that.

use rustc_hash::FxHashMap;
use snapdex_snapshot::StoredSymbol;
use snapdex_syntax::Profile;
use snapdex_syntax::profile::Part;

use crate::report::FileReport;

/// `functions` are those that `text` defines.
pub(crate) fn fits(report: &FileReport, text: &str, profile: &Profile, functions: &[StoredSymbol]) -> bool {
    (lists_what_is_written(report, text) || lines_fit(report, &lines_with_code(text, profile)))
        && functions_fit(report, text, functions)
}

/// Vitest lists comments too, and leaves out only blank lines and the few that its transform moves.
fn lists_what_is_written(report: &FileReport, text: &str) -> bool {
    let is_written = Vec::from_iter(text.lines().map(|line| !line.trim().is_empty()));
    let written = is_written.iter().filter(|&&it| it).count();
    written < is_written.len()
        && 10 * report.lines.len() >= 9 * written
        && report.lines.keys().all(|&line| is_written.get((line as usize).wrapping_sub(1)) == Some(&true))
}

/// Some tools list every line of a block, or of the file. None starts or ends a run of lines where there is no code.
fn lines_fit(report: &FileReport, has_code: &[bool]) -> bool {
    let last = report.lines.last_key_value().map_or(0, |(&line, _)| line as usize);
    if report.lines.len() == last && last.abs_diff(has_code.len()) <= 1 {
        return true;
    }
    let is_listed = |line: u32| report.lines.contains_key(&line);
    let is_inside_a_run = |line: u32| is_listed(line - 1) && is_listed(line + 1);
    last <= has_code.len() && report.lines.keys().all(|&line| has_code[line as usize - 1] || is_inside_a_run(line))
}

/// Compilers add functions of their own, some with the names of real ones. So of each name, one has to be in its place.
fn functions_fit(report: &FileReport, text: &str, functions: &[StoredSymbol]) -> bool {
    let (lines, mut by_name) = (Vec::from_iter(text.lines()), FxHashMap::<_, (Vec<_>, Option<bool>)>::default());
    functions.iter().for_each(|it| by_name.entry(it.name).or_default().0.push(it.start_line..=it.end_line));
    for function in &report.functions {
        let name = function.name.rsplit(['.', ':']).next().unwrap_or_default();
        if let Some((places, is_placed)) = by_name.get_mut(name) {
            let is_there = places.iter().any(|place| place.contains(&function.line))
                || lines.get((function.line as usize).wrapping_sub(1)).is_some_and(|line| line.contains(name));
            *is_placed = (*is_placed).max(Some(is_there));
        }
    }
    by_name.values().all(|(_, is_placed)| *is_placed != Some(false))
}

fn lines_with_code(text: &str, profile: &Profile) -> Vec<bool> {
    let (mut regions, mut start) = (profile.lexis.regions(text), 0);
    let has_code = |line: &str| {
        let signs = line.bytes().zip(start..).filter(|(byte, _)| !byte.is_ascii_whitespace());
        start += line.len() as u32;
        signs.into_iter().any(|(_, offset)| regions.part_at(offset) != Part::Comment)
    };
    text.split_inclusive('\n').map(has_code).collect()
}
