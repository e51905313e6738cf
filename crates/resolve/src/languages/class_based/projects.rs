//! The projects of C#, each of which sees its own files and those of the projects that it refers to.

use snapdex_model::Outline;
use snapdex_syntax::manifest::{PROJECT, REFERENCE};

use crate::engine::{Engine, FileId};
use crate::paths;

/// The most projects that are followed from one.
const MAX_REFERENCES: usize = 256;

pub(super) fn list(path: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
    if outline.setting(PROJECT).is_some() {
        add(PROJECT, paths::folder(path));
    }
}

fn project_of(engine: &mut Engine, file: FileId) -> Option<FileId> {
    paths::outwards(paths::folder(engine.path(file)))
        .find_map(|folder| engine.listed(PROJECT, folder, file).first().copied())
}

/// Of the files that declare a namespace, those that an import of it in the file being resolved can mean.
///
/// Projects add to the namespaces of their framework, so another project's files count only if it is referred to, or
/// if the namespace is named after it. A reference to a package, or one in shared settings, shows in that way.
pub(super) fn in_sight(engine: &mut Engine, namespace: &str, files: &[FileId]) -> Vec<FileId> {
    let Some(own) = project_of(engine, FileId::HOME) else { return files.to_vec() };
    let mut seen = vec![own];
    for position in 0..MAX_REFERENCES {
        let Some(&project) = seen.get(position) else { break };
        for path in engine.settings(project, REFERENCE) {
            let other = engine.file_beside(project, path).filter(|other| !seen.contains(other));
            seen.extend(other);
        }
    }
    let mut is_seen = |file: &FileId| {
        project_of(engine, *file).is_none_or(|project| {
            let name = paths::file_name(engine.path(project)).split('.').next();
            seen.contains(&project) || namespace.split('.').any(|part| Some(part) == name)
        })
    };
    files.iter().copied().filter(|file| is_seen(file)).collect()
}
