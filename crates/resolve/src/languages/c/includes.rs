//! Finds included files without the build's search path: beside the includer, or else by the end of their paths.

use std::cmp::Reverse;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{language, platform, standard};
use crate::engine::{Engine, FileId};
use crate::paths;

/// Lists a file by the last part of its path, and by the last two.
const PATH_END: &str = "path end";
const LIKELY: &str = "include";
const UNLIKELY: &str = "unlikely include";
/// How many files are followed from one file. The nearest come first.
const MAX_INCLUDED: usize = 128;

/// The last two parts of a path.
fn end_of(path: &str) -> &str {
    path.rmatch_indices('/').nth(1).map_or(path, |(slash, _)| &path[slash + 1..])
}

pub(super) fn list(path: &str, add: &mut dyn FnMut(&str, &str)) {
    add(PATH_END, paths::file_name(path));
    add(PATH_END, end_of(path));
}

/// The file that `includer` means by a specifier, which starts with `<` if it was written in angle brackets.
pub(super) fn find(engine: &mut Engine, includer: FileId, specifier: &str) -> Option<FileId> {
    let from = engine.path(includer);
    if !specifier.starts_with('<')
        && let Some(beside) = paths::join(paths::folder(from), specifier).and_then(|path| engine.file_at(&path))
    {
        return Some(beside);
    }
    let wanted = specifier.trim_start_matches('<').rsplit("./").next()?;
    let files = engine.listed(PATH_END, end_of(wanted), includer);
    let rank = |file: FileId| {
        let path = engine.path(file);
        let root = path.strip_suffix(wanted).filter(|root| root.is_empty() || root.ends_with('/'))?;
        // Only a C library, which keeps them in `include`, means its own by the name of a system header.
        let is_plausible = file != includer && (!standard::is_header(wanted) || root == "include/");
        is_plausible.then(|| (Reverse(paths::shared_depth(from, root)), root.matches('/').count(), path))
    };
    files.into_iter().filter_map(|file| Some((rank(file)?, file))).min_by_key(|(rank, _)| *rank).map(|(_, file)| file)
}

/// The files that the file being resolved includes, directly or not, breadth first. What a header includes only
/// in an unusual build is left out, unless it is for the same system as the file or, in C++, for any.
pub(super) fn included(engine: &mut Engine) -> Rc<[FileId]> {
    engine.files_in_sight(|engine| {
        let (mut files, mut seen) = (vec![FileId::HOME], FxHashSet::default());
        let (home, tolerance) = (engine.path(FileId::HOME), u8::from(language::is_cpp(engine, FileId::HOME)));
        for position in 0..MAX_INCLUDED {
            let Some(&includer) = files.get(position).filter(|_| files.len() < MAX_INCLUDED) else { break };
            let settings = engine.head(includer).map_or(&[][..], |outline| &outline.settings);
            for (found, setting) in engine.neighbours(includer, |engine| directly_included(engine, includer)) {
                let (key, specifier) = &settings[setting];
                let applies = key == LIKELY || position == 0 || platform::mismatch(specifier, home) <= tolerance;
                // A name in angle brackets means the same throughout a build.
                if applies && (!specifier.starts_with('<') || seen.insert(specifier)) && !files.contains(&found) {
                    files.push(found);
                }
            }
        }
        files
    })
}

/// Each with the position of the setting that names it; those of a usual build first.
fn directly_included(engine: &mut Engine, includer: FileId) -> Vec<(FileId, usize)> {
    let settings = engine.head(includer).map_or(&[][..], |outline| &outline.settings);
    let with_key = |wanted| settings.iter().zip(0..).filter(move |((key, _), _)| key == wanted);
    let named = with_key(LIKELY).chain(with_key(UNLIKELY));
    named.filter_map(|((_, specifier), position)| Some((find(engine, includer, specifier)?, position))).collect()
}

/// Whether the file being resolved includes more files than are followed.
pub(super) fn are_cut(engine: &mut Engine) -> bool {
    included(engine).len() >= MAX_INCLUDED
}
