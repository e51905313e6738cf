//! Divides a folder into its main parts, and finds how they depend on one another.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use snapdex_analysis::code::join_repository;
use snapdex_snapshot::{StoredFile, View};

use super::file_graph::FileGraph;
use super::{Entry, Section};
use crate::Result;
use crate::text::counted;

/// A folder with more than this share of the code is shown as its parts.
const LARGEST_SHARE: f64 = 0.4;
/// A long list of small parts says less than their folder does, so it takes a greater share.
const MANY_PARTS: usize = 40;
const LARGEST_SHARE_OF_MANY: f64 = 0.8;

/// A file or a folder, and the positions of its files.
struct Module<'a> {
    /// A folder's ends with `/`, but for the root's, which is empty.
    path: &'a str,
    files: Vec<usize>,
}

impl Module<'_> {
    fn is_folder(&self) -> bool {
        self.path.is_empty() || self.path.ends_with('/')
    }
}

/// The modules of the product, the most important first, and the other folders, the largest first.
pub(super) fn entries(view: &View, folder: &str, files: &[StoredFile], graph: &FileGraph) -> Result<[Vec<Entry>; 2]> {
    let code_lines = |module: &Module| -> f64 {
        module.files.iter().filter(|&&file| graph.counts[file]).map(|&file| f64::from(files[file].lines)).sum()
    };
    let mut pending = Vec::new();
    for roots in
        Vec::from_iter(0..files.len()).chunk_by(|&left, &right| files[left].repository == files[right].repository)
    {
        let prefix = if folder.is_empty() { 0 } else { folder.len() + 1 };
        pending.extend(parts(&Module { path: &files[roots[0]].path[..prefix], files: roots.to_vec() }, files));
    }
    let (all_lines, all_rank) = (pending.iter().map(code_lines).sum::<f64>(), graph.rank.iter().sum::<f64>());
    let mut scored = Vec::new();
    while let Some(module) = pending.pop() {
        let share = code_lines(&module) / all_lines.max(1.0);
        let inner = if module.is_folder() { parts(&module, files) } else { Vec::new() };
        let is_mere_step = matches!(inner.as_slice(), [only] if only.is_folder());
        let largest_share = if inner.len() > MANY_PARTS { LARGEST_SHARE_OF_MANY } else { LARGEST_SHARE };
        if is_mere_step || (module.is_folder() && share > largest_share) {
            pending.extend(inner);
        } else if module.is_folder() || share > 0.0 || all_lines == 0.0 {
            let centrality =
                module.files.iter().map(|&file| graph.rank[file]).sum::<f64>() / all_rank.max(f64::EPSILON);
            scored.push((share + centrality, module));
        }
    }
    scored.sort_by(|(left_score, left), (right_score, right)| {
        right_score.total_cmp(left_score).then(right.files.len().cmp(&left.files.len())).then(left.path.cmp(right.path))
    });
    let mut owners = vec![None; files.len()];
    for (position, (_, module)) in scored.iter().enumerate() {
        module.files.iter().for_each(|&file| owners[file] = Some(position));
    }
    let (mut main, mut other) = (Vec::new(), Vec::new());
    for (position, (score, module)) in scored.iter().enumerate() {
        let mut weights = BTreeMap::<usize, usize>::new();
        for used in module.files.iter().flat_map(|&file| &graph.uses[file]).filter_map(|&file| owners[file]) {
            *weights.entry(used).or_default() += 1;
        }
        weights.remove(&position);
        let mut weights = Vec::from_iter(weights);
        weights.sort_by_key(|&(_, weight)| Reverse(weight));
        let repository = files[module.files[0]].repository;
        let name = |used: &Module| {
            let home = files[used.files[0]].repository;
            join_repository(home != repository, &view.repositories()[home], used.path)
        };
        let entry = Entry {
            path: module.path.to_owned(),
            depends_on: Some(weights.iter().map(|&(used, _)| name(&scored[used].1)).collect()),
            ..Entry::of_file(Section::Module, view, files[module.files[0]].id, size(module, files, graph))?
        };
        if *score > 0.0 { main.push(entry) } else { other.push(entry) }
    }
    Ok([main, other])
}

/// The files and folders directly in a folder.
fn parts<'a>(folder: &Module, files: &[StoredFile<'a>]) -> Vec<Module<'a>> {
    let part_of = |file: usize| {
        let (path, start) = (files[file].path, folder.path.len());
        path[start..].find('/').map_or(path, |slash| &path[..=start + slash])
    };
    let groups = folder.files.chunk_by(|&left, &right| part_of(left) == part_of(right));
    groups.map(|group| Module { path: part_of(group[0]), files: group.to_vec() }).collect()
}

/// The size of its code if it has any, else of all that it holds.
fn size(module: &Module, files: &[StoredFile], graph: &FileGraph) -> String {
    let has_code = module.files.iter().any(|&file| graph.counts[file]);
    let held =
        Vec::from_iter(module.files.iter().filter(|&&file| graph.counts[file] || !has_code).map(|&file| files[file]));
    let lines = counted(held.iter().map(|file| file.lines as usize).sum(), "line");
    let are_tests = 2 * held.iter().filter(|file| file.traits.is_test).count() > held.len();
    match (module.is_folder(), are_tests) {
        (true, true) => format!("{}, {lines}", counted(held.len(), "test file")),
        (true, false) => format!("{}, {lines}", counted(held.len(), "file")),
        (false, _) => lines,
    }
}
