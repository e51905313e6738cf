//! Finds the projects among some files, and the code of each.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use snapdex_model::{ParseStatus, is_within};
use snapdex_snapshot::{RepositoryId, StoredFile, View};
use snapdex_syntax::packages::{Ecosystem, builds_image};

use super::project::{Project, Role, Tie};
use crate::Result;
use crate::code::{is_product, outwards, split_path};
use crate::dependencies::{ManifestFile, Manifests};

/// The manifests in these folders serve the docs or the tools, and their code is no part of the application.
const ASIDES: [&str; 6] = ["doc", "docs", "Documentation", "fixtures", "testdata", "__fixtures__"];
/// Such a folder goes by the name of the one around it.
const NAMELESS: [&str; 3] = ["src", "source", "main"];
/// A root with less than one line in this many only holds the tools of the projects inside it.
const ROOT_SHARE: usize = 50;

/// The projects of some files.
#[derive(Default)]
pub struct Projects<'a> {
    /// By repository and folder, and then the containers.
    pub all: Vec<Project<'a>>,
    positions: FxHashMap<(RepositoryId, &'a str), usize>,
}

/// Whether a path is in a folder whose manifests make no project of the application.
pub(super) fn is_aside(path: &str) -> bool {
    split_path(path).0.split('/').any(|folder| folder.starts_with('.') || ASIDES.contains(&folder))
}

impl<'a> Projects<'a> {
    /// `sources` are the manifests among `files`.
    pub(super) fn list(
        view: &'a View,
        manifests: &Manifests<'a>,
        sources: &[&ManifestFile<'a>],
        files: &[StoredFile<'a>],
    ) -> Result<Self> {
        let mut found = BTreeMap::<(RepositoryId, &str), Project>::new();
        for source in sources {
            let (manifest, file) = (manifests.read(source)?, source.file);
            if manifest.is_project {
                let new = || Project::new(file.repository, Some(source.folder), file.id, Role::Library);
                let project = found.entry((file.repository, source.folder)).or_insert_with(new);
                project.role = if manifest.is_program { Role::Program } else { project.role };
                project.ecosystems.push(source.format.ecosystem);
                // A project of .NET is named by its file.
                let stem =
                    split_path(file.path).1.rsplit_once('.').filter(|_| source.format.ecosystem == Ecosystem::NuGet);
                project.names.extend(manifest.name.clone().into_iter().chain(stem.map(|(stem, _)| stem.to_owned())));
            }
        }
        for file in files
            .iter()
            .filter(|file| is_product(file.traits) && builds_image(split_path(file.path).1) && !is_aside(file.path))
        {
            let (repository, folder) = (file.repository, split_path(file.path).0);
            let inside =
                Vec::from_iter(found.keys().copied().filter(|it| it.0 == repository && is_within(it.1, folder)));
            let key = match inside[..] {
                [] => (repository, folder),
                [first, ..] if first.1 == folder || inside.len() == 1 => first,
                _ => continue,
            };
            found.entry(key).or_insert_with(|| Project::new(repository, Some(folder), file.id, Role::Service)).role =
                Role::Service;
        }
        // Each repository of a workspace is a project, if nothing says how it divides.
        for file in files.chunk_by(|left, right| left.repository == right.repository).map(|all| all[0]) {
            if view.repositories().len() > 1 && !found.keys().any(|key| key.0 == file.repository) {
                found.insert((file.repository, ""), Project::new(file.repository, Some(""), file.id, Role::Library));
            }
        }
        let mut projects = Self::of(found.into_values().collect());
        projects.add_code(files);
        let all_lines: usize = projects.all.iter().map(|project| project.lines).sum();
        let is_real =
            |it: &Project| !it.files.is_empty() && (it.folder != Some("") || it.lines * ROOT_SHARE >= all_lines);
        let mut projects = Self::of(
            projects
                .all
                .into_iter()
                .filter(|it| is_real(it) || view.repositories().len() > 1 && !it.files.is_empty())
                .collect(),
        );
        projects.add_labels(view);
        Ok(projects)
    }

    fn of(all: Vec<Project<'a>>) -> Self {
        let positions =
            (0..).zip(&all).filter_map(|(position, it)| Some(((it.repository, it.folder?), position))).collect();
        Self { all, positions }
    }

    /// The position of the project at exactly this folder.
    pub(super) fn at(&self, repository: RepositoryId, folder: &str) -> Option<usize> {
        self.positions.get(&(repository, folder)).copied()
    }

    /// The position of the innermost project that holds a file or a folder.
    pub fn holding(&self, repository: RepositoryId, path: &str) -> Option<usize> {
        outwards(path).find_map(|folder| self.at(repository, folder))
    }

    pub(super) fn tie(&mut self, from: usize, to: usize, tie: Tie) {
        if from != to {
            self.all[from].ties.entry(to).or_default().insert(tie);
        }
    }

    fn add_code(&mut self, files: &[StoredFile<'a>]) {
        let (mut held, mut ecosystems) = (vec![Vec::new(); self.all.len()], FxHashMap::default());
        let is_code = |file: &&StoredFile| {
            file.status != ParseStatus::Text && !file.traits.is_vendored && !builds_image(split_path(file.path).1)
        };
        for file in files.iter().filter(|_| !self.all.is_empty()).filter(is_code) {
            let ecosystem = *ecosystems.entry(file.language).or_insert_with(|| Ecosystem::of_language(file.language));
            let holder =
                self.holding(file.repository, file.path).filter(|&position| self.all[position].takes(ecosystem));
            holder.into_iter().for_each(|position| held[position].push(file));
        }
        for (project, mut code) in self.all.iter_mut().zip(held) {
            if code.iter().all(|file| file.traits.is_test || file.traits.is_generated)
                && code.iter().any(|file| file.traits.is_test)
            {
                project.role = Role::Tests;
            } else {
                code.retain(|file| !file.traits.is_test);
            }
            let mut lines = BTreeMap::<&str, usize>::new();
            code.iter()
                .filter(|file| !file.traits.is_generated)
                .for_each(|file| *lines.entry(file.language).or_default() += file.lines as usize);
            let weight = |&(language, lines): &(&&str, &usize)| {
                (Ecosystem::of_language(language).is_some() && *language != "html", *lines)
            };
            project.language = lines.iter().max_by_key(weight).map_or("", |(language, _)| language);
            (project.lines, project.files) = (lines.values().sum(), code.iter().map(|file| file.id).collect());
        }
    }

    fn add_labels(&mut self, view: &View) {
        let short = |project: &Project<'a>| {
            let name = project
                .folder
                .unwrap_or_default()
                .rsplit('/')
                .find(|name| !name.is_empty() && !NAMELESS.contains(name));
            name.unwrap_or(&view.repositories()[project.repository]).to_owned()
        };
        let mut counts = FxHashMap::<String, usize>::default();
        self.all.iter().for_each(|project| *counts.entry(short(project)).or_default() += 1);
        for project in &mut self.all {
            let (repository, folder) = (&view.repositories()[project.repository], project.folder.unwrap_or_default());
            project.label = match short(project) {
                label if counts[&label] == 1 || folder.is_empty() => label,
                _ if view.repositories().len() > 1 => format!("{repository}/{folder}"),
                _ => format!("{folder}/"),
            };
        }
    }
}
