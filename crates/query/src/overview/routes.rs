//! An application's routes in brief: those that start alike share an entry.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use snapdex_analysis::projects::Projects;
use snapdex_analysis::routes::{declared_in, split_method};
use snapdex_snapshot::{StoredFile, StoredRoute, View};

use super::{Entry, Section};
use crate::Result;
use crate::text::{counted, listed};

const ROUTES_LISTED: usize = 4;
const MOST_GROUPS: usize = 40;

/// The largest groups first.
pub(super) fn entries(view: &View, projects: &Projects, files: &[StoredFile]) -> Result<Vec<Entry>> {
    let mut groups = BTreeMap::<_, Vec<StoredRoute>>::new();
    for (file, route) in declared_in(view, files)? {
        let project = projects.holding(file.repository, file.path);
        groups.entry((file.repository, project, resource(split_method(route.label).1))).or_default().push(route);
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(_, routes)| Reverse(routes.len()));
    let mut entries = Vec::new();
    for ((.., start), routes) in groups.into_iter().take(MOST_GROUPS) {
        let mut seen = FxHashSet::default();
        let short = |route: &StoredRoute| {
            let (method, pattern) = split_method(route.label);
            let rest = Some(&pattern[start.len()..]).filter(|rest| rest.len() > 1).unwrap_or(pattern);
            format!("{} {}{rest}", method.unwrap_or("any"), if rest.len() < pattern.len() { "…" } else { "" })
        };
        let labels = Vec::from_iter(routes.iter().filter(|route| seen.insert(route.label)).map(short));
        let text = match routes.as_slice() {
            [only] => only.label.to_owned(),
            _ => format!("{start}, {}: {}", counted(routes.len(), "route"), listed(&labels, ROUTES_LISTED)),
        };
        let first = view.symbol(routes[0].symbol)?;
        let entry = Entry::of_file(Section::Route, view, first.file, text)?;
        entries.push(Entry { line: Some(first.line), name: Some(start.to_owned()), ..entry });
    }
    Ok(entries)
}

/// A pattern up to its first segment that names something, as `/api/v1/users` of `/api/v1/users/{id}`.
fn resource(pattern: &str) -> &str {
    let is_version = |segment: &str| segment.strip_prefix('v').is_some_and(|rest| rest.starts_with(char::is_numeric));
    let is_telling =
        |segment: &str| segment.starts_with(char::is_alphabetic) && segment != "api" && !is_version(segment);
    let mut end = 0;
    for segment in pattern.split('/') {
        end += segment.len() + 1;
        if is_telling(segment) {
            break;
        }
    }
    &pattern[..end - 1]
}
