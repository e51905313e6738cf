//! A review as plain text, and the wording that Markdown shares.

use snapdex_analysis::change::Status;
use snapdex_model::{Confidence, OneLine};

use super::reach::DEPTH;
use super::rows::{Role, Row, Section};
use super::{Review, Summary};
use crate::text::{counted, listed, push_line};
use crate::{Page, notes};

const PEOPLE_LISTED: usize = 5;

pub(super) fn write(page: &Page<Review>) -> String {
    let (summary, mut text) = (page.summary, String::new());
    push_line!(text, "{}", headline(summary));
    let is_first = page.offset == 0;
    for reason in summary.reasons.iter().filter(|_| is_first) {
        push_line!(text, "  {}: {}", reason.level.as_str(), reason.text);
    }
    for (heading, rows) in sections(page) {
        push_line!(text, "{heading}");
        for (place, remark, code) in rows.iter().map(|row| parts(page, row)) {
            let parts = [place, remark.one_line(), code.to_owned()];
            push_line!(text, "  {}", Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("  "));
        }
    }
    if is_first {
        summary.test_commands.iter().for_each(|command| push_line!(text, "run: {command}"));
        facts(summary).iter().for_each(|fact| push_line!(text, "{fact}"));
        notes::write(&summary.team_notes, &mut text);
    }
    text
}

pub(super) fn headline(summary: &Summary) -> String {
    if summary.counts.files == 0 {
        return "no changes".to_owned();
    }
    let (symbols, files) = (counted(summary.counts.symbols, "symbol"), counted(summary.counts.files, "file"));
    let gate = if summary.passed == Some(false) { ", check failed" } else { "" };
    format!("risk {}{gate}: {symbols} changed in {files}", summary.risk.as_str())
}

/// The page's results under their headings.
pub(super) fn sections<'a>(page: &Page<'a, Review>) -> Vec<(String, Vec<&'a Row>)> {
    let (counts, mut rows) = (&page.summary.counts, Vec::from_iter(page.results));
    rows.sort_by_key(|row| row.section());
    let heading = |section| match section {
        Section::Changes => "changed".to_owned(),
        Section::Fixes => format!("{} to check", counted(counts.to_check, "use")),
        Section::Callers => format!("{} outside tests", counted(counts.callers, "use")),
        Section::Candidates => format!("{}, by name only", counted(counts.candidates, "candidate")),
        Section::Tests => format!("tests in {}, likeliest first", counted(counts.test_files, "file")),
        Section::Minor => "additions, tests, comments and docs".to_owned(),
        Section::Companions => "unchanged, but usually changes too".to_owned(),
    };
    let groups = rows.chunk_by(|left, right| left.section() == right.section());
    groups.map(|group| (heading(group[0].section()), group.to_vec())).collect()
}

/// A result's place, what is said of it, and the code there.
pub(super) fn parts<'a>(page: &Page<Review>, row: &'a Row) -> (String, String, &'a str) {
    let path = page.path(&row.repo, &row.path);
    let doubt = |confidence| if confidence > Confidence::Resolved { format!(" [{confidence}]") } else { String::new() };
    let named = |name: &Option<String>| name.as_ref().map(|name| format!("{name} ")).unwrap_or_default();
    match &row.role {
        Role::Change { line, name, change, reached, text, .. } => {
            let reached = reached.as_ref().map(|reached| format!(" ({reached})")).unwrap_or_default();
            (format!("{path}:{line}"), format!("{}[{}]{reached}", named(name), change.as_str()), text)
        }
        Role::Caller { line, name, status, confidence, why, text, .. } => {
            let remark = match status {
                Status::Candidate => {
                    format!("{}{}", named(name), why.map(|why| format!("[{why}]")).unwrap_or_default())
                }
                Status::Affected => format!("{}{}", named(name).trim_end(), doubt(*confidence)),
                _ => format!("{}[{}]{}", named(name), status.as_str(), doubt(*confidence)),
            };
            (format!("{path}:{line}"), remark.trim().to_owned(), text)
        }
        Role::Test { count, names, confidence, why, .. } => {
            let first = names.first().map_or("", String::as_str);
            let more = if *count > 1 { format!(" and {} more", count - 1) } else { String::new() };
            (path, format!("{first}{more}{} ({why})", doubt(*confidence)).trim().to_owned(), "")
        }
        Role::Cochange { with, commits, out_of } => {
            (path, format!("in {commits} of {out_of} commits to {}", page.path(&row.repo, with)), "")
        }
    }
}

/// The impact and the people, a line each.
pub(super) fn facts(summary: &Summary) -> Vec<String> {
    let (impact, mut facts) = (summary.impact, Vec::new());
    if impact.symbols > 0 {
        let (symbols, files) = (counted(impact.symbols, "symbol"), counted(impact.files, "file"));
        facts.push(format!(
            "impact: {}{symbols} in {files} within {DEPTH} steps",
            if impact.is_cut { "over " } else { "" }
        ));
    }
    for (label, people) in [("owners", &summary.owners), ("authors", &summary.authors)] {
        facts.extend((!people.is_empty()).then(|| format!("{label}: {}", listed(people, PEOPLE_LISTED))));
    }
    facts
}
