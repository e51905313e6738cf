//! An application as its team would draw it: its services and libraries, and which uses which.

mod list;
mod project;
mod ties;

use rustc_hash::FxHashSet;
use snapdex_snapshot::StoredFile;

pub use self::list::Projects;
pub use self::project::{Project, Role, Tie};
use crate::dependencies::Manifests;
use crate::{Codebase, Result};

impl<'a> Projects<'a> {
    /// The projects whose manifests are among `files`, which come by repository.
    pub fn find(codebase: &'a Codebase, manifests: &Manifests<'a>, files: &[StoredFile<'a>]) -> Result<Self> {
        let ids = FxHashSet::from_iter(files.iter().map(|file| file.id));
        let sources = manifests.all.iter().filter(|it| !it.format.is_lock && ids.contains(&it.file.id));
        let sources = Vec::from_iter(sources.filter(|it| !list::is_aside(it.file.path)));
        let mut projects = Self::list(&codebase.view, manifests, &sources, files)?;
        if projects.all.len() > 1 {
            projects.add_references(manifests, &sources)?;
            projects.add_imports(codebase)?;
            projects.add_requests(&codebase.view, files)?;
            projects.add_remote_calls(&codebase.view, files)?;
        }
        projects.add_containers(&codebase.view, files)?;
        Ok(projects)
    }

    /// Whether there is more to draw than one box.
    pub fn are_several(&self) -> bool {
        self.all.iter().filter(|project| project.role != Role::Tests).count() > 1
    }
}
