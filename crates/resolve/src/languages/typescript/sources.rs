//! From a path, as an import writes it, to a source file.

use crate::engine::{Engine, FileId};
use crate::paths;

/// Lists a source file by its path without the extension.
const STEM: &str = "stem";
/// Lists a file by the last part of its [`module_path`].
const NAME: &str = "module name";

/// The preferred first: source before what is compiled from it, and code before its declarations.
const EXTENSIONS: &[&str] =
    &[".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts", ".d.mts", ".d.cts"];

pub(super) fn list(path: &str, add: &mut dyn FnMut(&str, &str)) {
    if let (stem, Some(_)) = split(path) {
        add(STEM, stem);
    }
    add(NAME, paths::file_name(module_path(path)));
}

/// A path as an import may write it: without the extension of a script, and without `index`.
fn module_path(path: &str) -> &str {
    split(path).0.trim_end_matches("/index")
}

/// The files that a specifier may mean if it starts with an alias: those whose paths share most of its end, the
/// nearest first.
pub(super) fn by_end(engine: &mut Engine, specifier: &str) -> Vec<FileId> {
    let wanted = module_path(specifier.split('?').next().unwrap_or(specifier)).trim_start_matches(['@', '$', '~', '#']);
    let mut files = engine.listed(NAME, paths::file_name(wanted), FileId::HOME).to_vec();
    let shared = |file: &FileId| {
        let parts = std::iter::zip(module_path(engine.path(*file)).rsplit('/'), wanted.rsplit('/'));
        parts.take_while(|(left, right)| left == right).count()
    };
    let most = files.iter().map(shared).max();
    files.retain(|file| Some(shared(file)) == most && !wanted.starts_with('.'));
    files.sort_by_key(|&file| std::cmp::Reverse(engine.nearness(FileId::HOME, file)));
    files
}

/// A path without its extension, and the position of that in [`EXTENSIONS`].
fn split(path: &str) -> (&str, Option<usize>) {
    let mut splits = EXTENSIONS.iter().enumerate().rev();
    splits.find_map(|(rank, extension)| Some((path.strip_suffix(extension)?, Some(rank)))).unwrap_or((path, None))
}

pub(super) fn index_file(engine: &mut Engine, folder: &str) -> Option<FileId> {
    source_file(engine, &paths::join(folder, "index")?)
}

pub(super) fn source_file(engine: &mut Engine, path: &str) -> Option<FileId> {
    // The `m` or `c` of an extension says which kind of module is meant.
    let kind =
        |rank: Option<usize>| EXTENSIONS[rank?].chars().rev().nth(2).filter(|letter| matches!(letter, 'm' | 'c'));
    let (stem, written) = split(path);
    engine.listed(STEM, stem, FileId::HOME).into_iter().min_by_key(|&file| {
        let (_, rank) = split(engine.path(file));
        (kind(rank) != kind(written), rank)
    })
}

/// The targets of the best of some mappings, each a pattern and a target with at most one `*` and a line break
/// between them. An exact pattern is best, and then the one with most before its `*`.
pub(super) fn map<'m>(mappings: impl Iterator<Item = &'m str>, name: &str) -> Vec<String> {
    let (mut best, mut targets) = (0, Vec::new());
    for (pattern, target) in mappings.filter_map(|mapping| mapping.split_once('\n')) {
        let matched = match pattern.split_once('*') {
            Some((start, end)) => {
                name.strip_prefix(start).and_then(|rest| Some((start.len(), rest.strip_suffix(end)?)))
            }
            None => (pattern == name).then_some((usize::MAX, "")),
        };
        if let Some((length, star)) = matched.filter(|&(length, _)| length >= best) {
            if length > std::mem::replace(&mut best, length) {
                targets.clear();
            }
            targets.push(target.replace('*', star));
        }
    }
    targets
}
