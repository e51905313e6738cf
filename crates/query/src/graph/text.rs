//! The answer as plain text: counts, then lines grouped by file, with the candidates apart.

use snapdex_analysis::testing::Standing;
use snapdex_model::{Confidence, OneLine, ReferenceKind};

use super::findings::{Subject, Summary, Tally};
use super::row::Row;
use super::{Graph, Relation, packages};
use crate::Page;
use crate::text::{counted, push_line};

pub(super) fn write(page: &Page<Graph>) -> String {
    let Summary { relation, subject, found, candidates, meanings, .. } = page.summary;
    let mut text = title(page, subject);
    match meanings.len() {
        0 => push_line!(text, "\n{}", headline(page.summary, found)),
        count => push_line!(text, "\n{count} definitions, the most used first"),
    }
    packages::write(&mut text, &subject.packages);
    if *relation == Relation::Path {
        write_rows(&mut text, page, &Vec::from_iter(page.results), false);
        return text;
    }
    if *relation == Relation::Tests {
        write_tests(&mut text, page);
        return text;
    }
    let (uncertain, mut certain): (Vec<&Row>, Vec<&Row>) = page.results.iter().partition(|row| is_candidate(row));
    for (position, meaning) in meanings.iter().enumerate() {
        push_line!(text, "== {}: {}", title(page, &meaning.subject), headline(page.summary, &meaning.found));
        let own = Vec::from_iter(certain.extract_if(.., |row| row.meaning == Some(position)));
        write_levels(&mut text, page, &meaning.found, &own);
    }
    if meanings.is_empty() {
        write_busiest_files(&mut text, page, found, certain.len());
    }
    // The product's candidates come before the users in tests, which then need a heading of their own.
    let is_parted = uncertain.iter().any(|row| !row.is_aside) && certain.iter().any(|row| row.is_aside);
    let goes_last = |row: &&Row| is_parted && row.is_aside;
    let (last, certain): (Vec<&Row>, Vec<&Row>) = certain.into_iter().partition(goes_last);
    write_levels(&mut text, page, found, &certain);
    if candidates.total > 0 {
        let order = if uncertain.is_empty() { "none on this page" } else { "likeliest first" };
        push_line!(text, "{}", candidates_headline(page.summary, order));
        write_busiest_files(&mut text, page, candidates, uncertain.len());
        let (later, first): (Vec<&Row>, Vec<&Row>) = uncertain.into_iter().partition(goes_last);
        write_rows(&mut text, page, &first, false);
        if is_parted {
            push_line!(text, "in tests and generated code:");
            write_rows(&mut text, page, &[last, later].concat(), true);
        }
    }
    text
}

/// Each file is written once, with the reason for it.
fn write_tests(text: &mut String, page: &Page<Graph>) {
    let Summary { meanings, test_commands, .. } = page.summary;
    let is_beside =
        |left: &Row, right: &Row| (left.meaning, &left.repo, &left.path) == (right.meaning, &right.repo, &right.path);
    let mut rows = Vec::from_iter(page.results);
    rows.sort_by_cached_key(|row| page.results.iter().position(|first| is_beside(first, row)));
    for position in 0..meanings.len().max(1) {
        if let Some(meaning) = meanings.get(position) {
            push_line!(text, "== {}: {}", title(page, &meaning.subject), headline(page.summary, &meaning.found));
        }
        let own = Vec::from_iter(rows.iter().copied().filter(|row| row.meaning.unwrap_or(0) == position));
        write_rows(text, page, &own, true);
    }
    test_commands.iter().filter(|_| page.offset == 0).for_each(|command| push_line!(text, "run: {command}"));
}

fn is_candidate(row: &Row) -> bool {
    row.confidence == Confidence::Candidate
}

fn title(page: &Page<Graph>, subject: &Subject) -> String {
    match (&subject.repo, &subject.path, subject.line) {
        (Some(repo), Some(path), Some(line)) => format!("{}  {}:{line}", subject.name, page.path(repo, path)),
        _ => subject.name.clone(),
    }
}

fn write_levels(text: &mut String, page: &Page<Graph>, found: &Tally, rows: &[&Row]) {
    if found.by_depth.len() < 2 {
        return write_rows(text, page, rows, false);
    }
    for level in rows.chunk_by(|left, right| (left.depth, left.is_aside) == (right.depth, right.is_aside)) {
        push_line!(
            text,
            "depth {}{}:",
            level[0].depth,
            if level[0].is_aside { ", in tests and generated code" } else { "" }
        );
        write_rows(text, page, level, false);
    }
}

/// Says where the rest lie, when a first page shows only a small part.
fn write_busiest_files(text: &mut String, page: &Page<Graph>, tally: &Tally, shown: usize) {
    let is_telling = tally.busiest_files.first().is_some_and(|&(_, count)| count > 1);
    if page.offset == 0 && 2 * shown < tally.total && is_telling {
        let files = Vec::from_iter(tally.busiest_files.iter().map(|(path, count)| format!("{path} ({count})")));
        push_line!(text, "most in {}", files.join(", "));
    }
}

fn headline(summary: &Summary, found: &Tally) -> String {
    let relation = summary.relation;
    if found.total == 0 {
        return match relation {
            Relation::Path if summary.candidates.total > 0 => {
                format!("no resolved path; a candidate of {}", counted(summary.candidates.total, "step"))
            }
            Relation::Path => "no path found".to_owned(),
            Relation::Tests if summary.standing == Some(Standing::Untested) => "no test runs it".to_owned(),
            Relation::Tests => {
                let known = match summary.standing {
                    Some(Standing::Tested) if summary.meanings.is_empty() => {
                        "it ran, in tests that the coverage does not name"
                    }
                    _ => "not known whether a test runs it",
                };
                format!("{known}{}", if summary.candidates.total > 0 { "; the likeliest first" } else { "" })
            }
            _ if summary.candidates.total > 0 || summary.is_in_doubt => format!("no resolved {}s", relation.noun()),
            _ => format!("no {}s found", relation.noun()),
        };
    }
    let mut line = counted(found.total, relation.noun());
    if relation == Relation::Path {
        return line;
    }
    if found.files > 1 {
        line += &format!(" in {} files", found.files);
    }
    if relation == Relation::Tests {
        let more = summary.candidates.total;
        let more = (more > 0 && summary.meanings.is_empty()).then(|| format!(", and {}", counted(more, "candidate")));
        return line + &more.unwrap_or_default();
    }
    if found.in_tests > 0 && !relation.is_outgoing() {
        line += &format!(", {} in tests", found.in_tests);
    }
    if found.indirect > 0 {
        line += &format!(", {} indirect", found.indirect);
    }
    if found.by_depth.len() > 1 {
        let depths: Vec<String> = found.by_depth.iter().map(usize::to_string).collect();
        line += &format!("; by depth: {}", depths.join(", "));
    }
    line
}

fn candidates_headline(summary: &Summary, order: &str) -> String {
    let candidates = &summary.candidates;
    let count = counted(candidates.total, "candidate");
    let in_tests = if candidates.in_tests > 0 { format!(" ({} in tests)", candidates.in_tests) } else { String::new() };
    match summary.relation {
        Relation::Callees | Relation::Supertypes => format!("{} unresolved", candidates.total),
        _ => {
            let what = match candidates.mentions {
                0 => "unresolved uses of the same name".to_owned(),
                all if all == candidates.total => "mentions that have no edge".to_owned(),
                some => format!("unresolved uses of the same name, and {}", counted(some, "mention")),
            };
            format!("{count}{in_tests}: {what}; {order}")
        }
    }
}

/// Where certain rows and candidates are mixed, each is marked with its depth and its confidence.
fn write_rows(text: &mut String, page: &Page<Graph>, rows: &[&Row], is_mixed: bool) {
    for in_file in rows.chunk_by(|left, right| (&left.repo, &left.path) == (&right.repo, &right.path)) {
        let why = in_file[0].why.as_ref().filter(|_| page.summary.relation == Relation::Tests);
        let why = why.map(|why| format!("  ({})", why.one_line())).unwrap_or_default();
        push_line!(text, "{}{why}", page.path(&in_file[0].repo, &in_file[0].path));
        for alike in in_file.chunk_by(|left, right| is_repeat(left, right)) {
            let row = alike[0];
            let lines = row.end_line.filter(|&end| end > row.line).map(|end| format!("-{end}")).unwrap_or_default();
            let mut marks = marks(page.summary.relation, row, is_mixed);
            marks.extend((alike.len() > 1).then(|| format!("{} times", alike.len())));
            let marks = (!marks.is_empty()).then(|| format!("[{}]", marks.join(", ")));
            let parts = [label(page, row), Some(row.text.clone()), destination(page, row), marks];
            push_line!(text, "  {}{lines}  {}", row.line, Vec::from_iter(parts.into_iter().flatten()).join("  "));
            if let Some(doc) = &row.doc {
                push_line!(text, "    {doc}");
            }
        }
    }
}

/// Whether two uses on one line would be written the same.
fn is_repeat(left: &Row, right: &Row) -> bool {
    (left.used_as.is_some() || left.why.is_some())
        && (left.line, left.confidence, &left.text) == (right.line, right.confidence, &right.text)
        && (&left.from, &left.qualified_name, &left.via) == (&right.from, &right.qualified_name, &right.via)
}

/// Whose line it is, where neither the headline nor the line itself says so.
fn label(page: &Page<Graph>, row: &Row) -> Option<String> {
    let title = row.name.clone().filter(|name| name.contains(' ') && !page.summary.relation.is_outgoing());
    let from = title.or_else(|| row.from.as_deref().map(|from| last_two_names(from).to_owned()));
    match page.summary.relation {
        Relation::Definition => Some(format!("{} {}", row.kind?, row.qualified_name.as_ref()?)),
        Relation::Path => from,
        Relation::Supertypes => None,
        _ if matches!(row.used_as, Some(ReferenceKind::Extends | ReferenceKind::Implements)) => {
            from.filter(|from| !row.text.contains(from))
        }
        Relation::Callees => from.filter(|_| row.from.as_ref() != Some(&page.summary.subject.name)),
        _ => from,
    }
}

/// Enough of a qualified name to ask about it.
fn last_two_names(qualified: &str) -> &str {
    qualified.rmatch_indices('.').nth(1).map_or(qualified, |(dot, _)| &qualified[dot + 1..])
}

/// Where an outgoing use leads.
fn destination(page: &Page<Graph>, row: &Row) -> Option<String> {
    if !page.summary.relation.is_outgoing() {
        return None;
    }
    let is_candidate = is_candidate(row);
    let Some(target) = &row.target else {
        return match page.summary.relation {
            Relation::Imports => None,
            _ => Some(format!("→ {} ({})", row.name.as_ref()?, if is_candidate { "unknown" } else { "external" })),
        };
    };
    let place = match ((&target.repo, &target.path) == (&row.repo, &row.path), target.line) {
        (true, Some(line)) => format!("line {line}"),
        (false, Some(line)) => format!("{}:{line}", page.path(&target.repo, &target.path)),
        (_, None) => page.path(&target.repo, if target.path.is_empty() { "." } else { &target.path }),
    };
    let name = target.qualified_name.as_ref().map(|name| format!("{name} ")).unwrap_or_default();
    Some(format!("→ {}{name}{place}", if is_candidate { "perhaps " } else { "" }))
}

/// A resolved, direct edge has no mark.
fn marks(relation: Relation, row: &Row, is_mixed: bool) -> Vec<String> {
    let is_apart = is_candidate(row) && relation != Relation::Path && !is_mixed;
    let is_marked = row.confidence != Confidence::Resolved && !is_apart;
    let is_override = row.used_as == Some(ReferenceKind::Overrides) && relation != Relation::Implementations;
    let is_far = (is_apart || is_mixed) && row.depth > 1;
    let marks = [
        row.by.map(|by| format!("by {}", by.as_str().replace('_', " "))),
        row.via.as_ref().map(|via| format!("via {via}")),
        (is_override && !relation.is_outgoing()).then(|| "overrides".to_owned()),
        row.overrides.map(|count| counted(count, "override")),
        is_far.then(|| format!("depth {}", row.depth)),
        is_marked.then(|| row.confidence.to_string()),
        row.why.as_deref().filter(|_| relation != Relation::Tests).map(str::to_owned),
    ];
    marks.into_iter().flatten().collect()
}
