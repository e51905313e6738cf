//! The services and libraries of an application, and the packages that it leans on most.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;
use snapdex_analysis::code::{folder_prefix, is_product};
use snapdex_analysis::dependencies::Packages;
use snapdex_analysis::projects::{Project, Projects, Tie};
use snapdex_snapshot::{StoredFile, View};

use super::{Entry, Section};
use crate::text::{counted, listed};
use crate::{Context, Result};

const MOST_DEPENDENCIES: usize = 20;
const VERSIONS_LISTED: usize = 2;
const USED_LISTED: usize = 8;

/// Another project that one uses.
#[derive(Clone, Serialize, JsonSchema)]
pub(super) struct Used {
    /// That project's `name`.
    name: String,
    /// The ways in which it is used, the most telling first.
    by: Vec<Tie>,
}

/// Services first, and among equals those with the most ties.
pub(super) fn entries(view: &View, projects: &Projects) -> Result<Vec<Entry>> {
    let mut users = vec![0; projects.all.len()];
    projects.all.iter().flat_map(|project| project.ties.keys()).for_each(|&used| users[used] += 1);
    let mut ranked = Vec::from_iter(projects.all.iter().zip(users).filter(|_| projects.are_several()));
    ranked.sort_by_key(|&(project, users)| (project.role, Reverse(project.ties.len() + users), Reverse(project.lines)));
    let entry = |project: &Project| {
        let size = project.folder.map(|_| format!("{}, {}", project.language, counted(project.lines, "line")));
        let facts = [Some(project.role.as_str().to_owned()), size.or(project.names.first().cloned())];
        let anchor = Entry::of_file(
            Section::Project,
            view,
            project.anchor,
            Vec::from_iter(facts.into_iter().flatten()).join(", "),
        )?;
        let uses = project.uses().into_iter().map(|(other, by)| Used { name: projects.all[other].label.clone(), by });
        Ok(Entry {
            path: project
                .folder
                .map_or(anchor.path.clone(), |folder| folder_prefix(if folder.is_empty() { "." } else { folder })),
            name: Some(project.label.clone()),
            role: Some(project.role),
            uses: Some(uses.collect()),
            ..anchor
        })
    };
    ranked.into_iter().map(|(project, _)| entry(project)).collect()
}

/// What a project uses, grouped by the most telling way. An import and a reference need no word.
pub(super) fn describe(uses: &[Used]) -> String {
    let way = |used: &Used| used.by.first().copied().filter(|tie| !matches!(tie, Tie::Import | Tie::Reference));
    let group = |alike: &[Used]| {
        let names = listed(&Vec::from_iter(alike.iter().map(|used| &used.name)), USED_LISTED);
        way(&alike[0]).map_or(names.clone(), |tie| format!("by {}: {names}", tie.as_str()))
    };
    let mut groups = Vec::from_iter(uses.chunk_by(|left, right| way(left) == way(right)));
    groups.sort_by_key(|alike| way(&alike[0]));
    Vec::from_iter(groups.into_iter().map(group)).join("; ")
}

/// The packages that the most files of the product use.
pub(super) fn dependencies<'a>(
    context: &'a Context,
    packages: &Packages<'a>,
    files: &[StoredFile<'a>],
) -> Result<Vec<Entry>> {
    let (view, mut found) = (&context.view, BTreeMap::<_, (usize, BTreeSet<String>, _)>::new());
    for file in files.iter().filter(|file| is_product(file.traits) && packages.ecosystem(file).is_some()) {
        context.stop.check()?;
        for package in packages.used_by(file)? {
            let (users, versions, place) = found.entry((package.ecosystem, package.name.clone())).or_default();
            let listed =
                package.declared.map(|spot| (spot.file, Some(spot.line))).or(package.lock.map(|lock| (lock, None)));
            (*users, *place) = (*users + 1, listed.or(*place));
            versions.extend(package.version.clone());
        }
    }
    let mut declared = Vec::from_iter(
        found.into_iter().filter_map(|((_, name), (users, versions, place))| Some((users, name, versions, place?))),
    );
    declared.sort_by_key(|&(users, ..)| Reverse(users));
    let mut entries = Vec::new();
    for (users, name, versions, place) in declared.into_iter().take(MOST_DEPENDENCIES) {
        let entry =
            Entry::of_file(Section::Dependency, view, place.0, listed(&Vec::from_iter(versions), VERSIONS_LISTED))?;
        entries.push(Entry { line: place.1, name: Some(name), used_by: Some(users), ..entry });
    }
    Ok(entries)
}
