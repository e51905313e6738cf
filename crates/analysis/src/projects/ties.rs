//! Which project uses which: by its manifest, its imports, its requests, its remote calls and its Compose files.

use std::collections::BTreeMap;

use snapdex_model::{Confidence, ReferenceKind, Wire};
use snapdex_snapshot::{RepositoryId, StoredFile, StoredReference, View};
use snapdex_syntax::Language;
use snapdex_syntax::packages::{Container, Ecosystem, Need, Requirement, containers, is_compose_file, squashed};

use super::list::{Projects, is_aside};
use super::project::{Project, Role, Tie};
use crate::code::{is_product, join_paths, outwards, split_path};
use crate::dependencies::{ManifestFile, Manifests};
use crate::routes::declared_in;
use crate::{Codebase, Result};

impl<'a> Projects<'a> {
    pub(super) fn add_references(&mut self, manifests: &Manifests<'a>, sources: &[&ManifestFile<'a>]) -> Result<()> {
        for source in sources {
            let Some(from) = self.at(source.file.repository, source.folder) else { continue };
            for required in manifests.requirements(source)?.iter().filter(|it| it.need <= Need::Development) {
                self.required(source, required).into_iter().for_each(|to| self.tie(from, to, Tie::Reference));
            }
        }
        Ok(())
    }

    /// The project in the folder that is given, or else the one project that has the package's name.
    fn required(&self, source: &ManifestFile, required: &Requirement) -> Option<usize> {
        let at = |base: &str, folder: &str| self.at(source.file.repository, &join_paths(base, folder)?);
        let by_folder = match required.folder.as_deref() {
            None | Some("") => None,
            Some(folder) if folder.starts_with('/') => outwards(source.folder).find_map(|base| at(base, folder)),
            Some(folder) => at(source.folder, folder),
        };
        let is_it =
            |other: &Project| other.names.contains(&required.package) && other.takes(Some(source.format.ecosystem));
        let mut named = (0..self.all.len()).filter(|&other| is_it(&self.all[other]));
        by_folder.or_else(|| named.next().filter(|_| named.next().is_none()))
    }

    pub(super) fn add_imports(&mut self, codebase: &Codebase) -> Result<()> {
        for from in 0..self.all.len() {
            for file in self.all[from].files.clone() {
                codebase.stop.check()?;
                for (repository, path) in codebase.view.imports_in(file)?.iter().filter_map(|import| import.target) {
                    let to = self.holding(repository, path).filter(|&to| to != from);
                    if let Some(to) =
                        to.filter(|to| !self.all[from].ties.get(to).is_some_and(|it| it.contains(&Tie::Import)))
                        && self.all[to].takes(Ecosystem::of_language(codebase.view.file(file)?.language))
                    {
                        self.tie(from, to, Tie::Import);
                    }
                }
            }
        }
        Ok(())
    }

    /// A program that declares a route is a service, and is used by those that request it.
    pub(super) fn add_requests(&mut self, view: &'a View, files: &[StoredFile<'a>]) -> Result<()> {
        for (file, route) in declared_in(view, files)? {
            let Some(to) = self.holding(file.repository, file.path) else { continue };
            // A library may hold routes for others to serve.
            if self.all[to].role == Role::Program {
                self.all[to].role = Role::Service;
            }
            for site in view.references_to(route.symbol)?.iter().filter(|site| site.via == Some(Wire::Request)) {
                self.user_at(view, site)?.into_iter().for_each(|from| self.tie(from, to, Tie::Http));
            }
        }
        Ok(())
    }

    /// A project that implements a remote call is a service, and is used by those that make the call.
    pub(super) fn add_remote_calls(&mut self, view: &View, files: &[StoredFile<'a>]) -> Result<()> {
        for definition in files.iter().filter(|file| Language::defines_services(file.language)) {
            for method in view.symbols_in(definition.id)? {
                let (mut clients, mut servers) = (Vec::new(), Vec::new());
                for site in view.references_to(method)?.iter().filter(|site| site.via == Some(Wire::Rpc)) {
                    // Every project has the stubs of both sides, and may have a copy of the definition.
                    let file = view.file(site.file)?;
                    if !file.traits.is_generated && !Language::defines_services(file.language) {
                        let side = if site.kind == ReferenceKind::Overrides { &mut servers } else { &mut clients };
                        side.extend(self.user_at(view, site)?);
                    }
                }
                servers.retain(|&server| self.all[server].role != Role::Tests);
                for server in servers {
                    self.all[server].role = Role::Service;
                    clients.iter().for_each(|&client| self.tie(client, server, Tie::Rpc));
                }
            }
        }
        Ok(())
    }

    /// The project that a place is in, unless the place is a test's or in doubt.
    fn user_at(&self, view: &View, site: &StoredReference) -> Result<Option<usize>> {
        let file = view.file(site.file)?;
        let counts = |&project: &usize| !file.traits.is_test || self.all[project].role == Role::Tests;
        Ok(self.holding(file.repository, file.path).filter(counts).filter(|_| site.confidence != Confidence::Candidate))
    }

    /// Several files may describe one service, each adding to the others.
    pub(super) fn add_containers(&mut self, view: &View, files: &[StoredFile<'a>]) -> Result<()> {
        let mut services = BTreeMap::<(RepositoryId, String), Vec<(&StoredFile, Container)>>::new();
        for file in files
            .iter()
            .filter(|it| is_compose_file(split_path(it.path).1) && is_product(it.traits) && !is_aside(it.path))
        {
            for container in containers(&view.text(file.id)?).into_iter().filter(|it| !it.runs_tests()) {
                services.entry((file.repository, container.name.clone())).or_default().push((file, container));
            }
        }
        let mut positions = BTreeMap::new();
        for (key @ (repository, name), described) in &services {
            let position =
                described.iter().find_map(|(file, container)| self.run_as(file, container)).unwrap_or_else(|| {
                    let (file, first) = described.iter().find(|(_, it)| it.image.is_some()).unwrap_or(&described[0]);
                    let (label, names) = (name.clone(), Vec::from_iter(first.image.clone()));
                    self.all.push(Project {
                        label,
                        names,
                        ..Project::new(*repository, None, file.id, Role::Container)
                    });
                    self.all.len() - 1
                });
            let role = &mut self.all[position].role;
            *role = if *role < Role::Container { Role::Service } else { *role };
            positions.insert(key, position);
        }
        for (key, described) in &services {
            let needs = described.iter().flat_map(|(_, container)| &container.needs);
            for &to in needs.filter_map(|name| positions.get(&(key.0, name.clone()))) {
                self.tie(positions[key], to, Tie::Start);
            }
        }
        Ok(())
    }

    /// The project that a container is built from, or that its image is named after.
    fn run_as(&self, file: &StoredFile, container: &Container) -> Option<usize> {
        let mut folders = container.folders.iter().filter_map(|folder| join_paths(split_path(file.path).0, folder));
        let image = container.image.as_deref().and_then(|image| image.rsplit('/').next()?.split(':').next());
        let is_own = container.image.as_ref().is_some_and(|image| image.contains('/')) || !container.folders.is_empty();
        let is_named = |project: &Project| {
            project.folder.is_some() && image.is_some_and(|it| squashed(it) == squashed(&project.label))
        };
        folders
            .find_map(|folder| self.at(file.repository, &folder))
            .or_else(|| self.all.iter().position(is_named).filter(|_| is_own))
    }
}
