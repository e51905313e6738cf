//! The answer as plain text: counts, then lines grouped by file, with the candidates apart.

use snapdex_model::{Confidence, ReferenceKind};

use super::findings::Summary;
use super::row::Row;
use super::{Graph, Relation};
use crate::Page;
use crate::text::{counted, push_line};

pub(super) fn write(page: &Page<Graph>) -> String {
    let Summary { relation, subject, found, candidates, busiest_files } = page.summary;
    let mut text = subject.name.clone();
    if let (Some(repo), Some(path), Some(line)) = (&subject.repo, &subject.path, subject.line) {
        text += &format!("  {}:{line}", page.path(repo, path));
    }
    push_line!(text, "\n{}", headline(page.summary));
    if page.offset == 0 && page.results.len() < page.total && busiest_files.len() > 1 && busiest_files[0].1 > 1 {
        let files: Vec<String> = busiest_files.iter().map(|(path, count)| format!("{path} ({count})")).collect();
        push_line!(
            text,
            "most{} in: {}",
            if candidates.total > 0 { ", with candidates," } else { "" },
            files.join(", ")
        );
    }
    let (certain, uncertain) = page.results.split_at(found.total.saturating_sub(page.offset).min(page.results.len()));
    let shows_depths = found.by_depth.len() > 1 && *relation != Relation::Path;
    for level in certain.chunk_by(|left, right| !shows_depths || left.depth == right.depth) {
        if shows_depths {
            push_line!(text, "depth {}: {}", level[0].depth, found.by_depth[level[0].depth as usize - 1]);
        }
        write_rows(&mut text, page, level);
    }
    if candidates.total > 0 {
        let ending = if uncertain.is_empty() { ", on later pages." } else { ":" };
        push_line!(text, "{}{ending}", candidates_headline(page.summary));
        write_rows(&mut text, page, uncertain);
    }
    text
}

fn headline(summary: &Summary) -> String {
    let (relation, found) = (summary.relation, &summary.found);
    if found.total == 0 {
        return match relation {
            Relation::Path => "no path found".to_owned(),
            _ if summary.candidates.total > 0 => format!("no resolved {}s", relation.noun()),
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
    if found.in_tests > 0 && relation != Relation::Tests && !relation.is_outgoing() {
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

fn candidates_headline(summary: &Summary) -> String {
    let candidates = &summary.candidates;
    let count = counted(candidates.total, "candidate");
    let in_tests = if candidates.in_tests > 0 { format!(" ({} in tests)", candidates.in_tests) } else { String::new() };
    match summary.relation {
        Relation::Callees | Relation::Supertypes => format!("{} unresolved", candidates.total),
        Relation::Tests => format!("{count}: tests with an unresolved use of a name that leads to it, likeliest first"),
        _ => format!("{count}{in_tests}: unresolved uses of the same name, likeliest first"),
    }
}

fn write_rows(text: &mut String, page: &Page<Graph>, rows: &[Row]) {
    for in_file in rows.chunk_by(|left, right| (&left.repo, &left.path) == (&right.repo, &right.path)) {
        push_line!(text, "{}", page.path(&in_file[0].repo, &in_file[0].path));
        for row in in_file {
            let lines = row.end_line.filter(|&end| end > row.line).map(|end| format!("-{end}")).unwrap_or_default();
            let marks = marks(page.summary.relation, row);
            let marks = (!marks.is_empty()).then(|| format!("[{}]", marks.join(", ")));
            let parts = [label(page, row), Some(row.text.clone()), destination(page, row), marks];
            push_line!(text, "  {}{lines}  {}", row.line, Vec::from_iter(parts.into_iter().flatten()).join("  "));
            if let Some(doc) = &row.doc {
                push_line!(text, "    {doc}");
            }
        }
    }
}

/// Whose line it is, where neither the headline nor the line itself says so.
fn label(page: &Page<Graph>, row: &Row) -> Option<String> {
    match page.summary.relation {
        Relation::Definition => Some(format!("{} {}", row.kind?, row.qualified_name.as_ref()?)),
        Relation::Path => row.from.clone(),
        Relation::Supertypes => None,
        _ if matches!(row.used_as, Some(ReferenceKind::Extends | ReferenceKind::Implements)) => {
            row.from.clone().filter(|from| !row.text.contains(from))
        }
        Relation::Callees => row.from.clone().filter(|from| *from != page.summary.subject.name),
        _ => row.from.clone(),
    }
}

/// Where an outgoing use leads.
fn destination(page: &Page<Graph>, row: &Row) -> Option<String> {
    if !page.summary.relation.is_outgoing() {
        return None;
    }
    let is_candidate = row.confidence == Confidence::Candidate;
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
fn marks(relation: Relation, row: &Row) -> Vec<String> {
    let is_marked = matches!(row.confidence, Confidence::Inferred | Confidence::Compiler);
    let is_override = row.used_as == Some(ReferenceKind::Overrides) && relation != Relation::Implementations;
    let is_far_candidate = row.confidence == Confidence::Candidate && row.depth > 1;
    let marks = [
        row.via.as_ref().map(|via| format!("via {via}")),
        (is_override && !relation.is_outgoing()).then(|| "overrides".to_owned()),
        row.overrides.map(|count| counted(count, "override")),
        is_far_candidate.then(|| format!("depth {}", row.depth)),
        is_marked.then(|| row.confidence.to_string()),
    ];
    marks.into_iter().flatten().collect()
}
