//! From a path that is written in an import to a file.

use crate::engine::{Engine, FileId};
use crate::paths;

/// Lists a file by its name, and by that with its folder's.
const ENDS_WITH: &str = "path end";

pub(super) struct Files {
    /// The paths to try, in order. A `*` stands for the last part of what is written.
    pub patterns: &'static [&'static str],
    pub search: Search,
}

pub(super) enum Search {
    /// From the importer's folder only.
    Beside,
    /// From there, and then from any folder, since a setting or a variable decides.
    Anywhere,
    /// Dots divide the parts. A path of one part starts around the importer, or in a folder with one of these names.
    Dotted(&'static [&'static str]),
}

fn last_two_parts(path: &str) -> &str {
    let folder = paths::folder(paths::folder(path));
    path[folder.len()..].trim_start_matches('/')
}

impl Files {
    pub const NONE: Self = Self { patterns: &[], search: Search::Beside };

    pub fn list(&self, path: &str, add: &mut dyn FnMut(&str, &str)) {
        if !matches!(self.search, Search::Beside) {
            add(ENDS_WITH, paths::file_name(path));
            add(ENDS_WITH, last_two_parts(path));
        }
    }

    pub fn find(&self, engine: &mut Engine, importer: FileId, specifier: &str) -> Option<FileId> {
        let written = match self.search {
            Search::Dotted(_) => specifier.trim_end_matches(".lua").replace('.', "/"),
            _ => specifier.replace('\\', "/"),
        };
        // What follows the last variable or substitution is all that is known.
        let known = match written.rfind(['$', ')', '}', '`', '~', '>']) {
            Some(last) => written[last..].split_once('/')?.1,
            None if written.starts_with('/') && !matches!(self.search, Search::Dotted(_)) => return None,
            None => &written,
        };
        let (folder, name) = known.split_at(known.len() - paths::file_name(known).len());
        let tried =
            Vec::from_iter(self.patterns.iter().map(|pattern| format!("{folder}{}", pattern.replace('*', name))));
        let mut beside = tried.iter().filter_map(|path| engine.file_beside(importer, path));
        beside.find(|&file| file != importer).or_else(|| {
            tried.iter().find_map(|path| self.by_end(engine, importer, path.rsplit("./").next()?, folder.is_empty()))
        })
    }

    fn by_end(&self, engine: &mut Engine, importer: FileId, wanted: &str, is_bare: bool) -> Option<FileId> {
        let from = engine.path(importer);
        let fits = |path: &str| match self.search {
            Search::Dotted(sources) => path.strip_suffix(wanted).is_some_and(|root| {
                let is_usual =
                    from.starts_with(root) || sources.contains(&paths::file_name(root.trim_end_matches('/')));
                (root.is_empty() || root.ends_with('/')) && (is_usual || !is_bare)
            }),
            _ => true,
        };
        let mut files = engine.listed(ENDS_WITH, last_two_parts(wanted), importer);
        files.retain(|file| *file != importer && fits(engine.path(*file)));
        let whole = files.iter().copied().filter(|&file| engine.path(file).ends_with(wanted));
        engine
            .all_nearest(importer, whole)
            .first()
            .copied()
            .or_else(|| engine.all_nearest(importer, files).first().copied())
    }
}
