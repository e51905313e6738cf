//! Which of a folder's files use which, and how central that makes each.

use rustc_hash::FxHashMap;
use snapdex_analysis::code::{ImportedFiles, is_product};
use snapdex_analysis::parallel;
use snapdex_model::ParseStatus;
use snapdex_snapshot::{FileId, StoredFile};

use crate::{Context, Result};

/// Up to this many files, references are read as well as imports. They see through re-exports and within packages.
const MOST_FILES_READ_CLOSELY: usize = 400;
/// The files are read in this many runs, each of which finds for itself where imports lead.
const RUNS: usize = 16;
const DAMPING: f64 = 0.85;
const ROUNDS: usize = 20;

/// Files are known by their positions in the list that it was made from.
pub(super) struct FileGraph {
    /// The distinct files that each file of the product uses.
    pub uses: Vec<Vec<usize>>,
    /// PageRank; 0 for the files that do not count.
    pub rank: Vec<f64>,
    /// Whether each file is the product's code, or any code in a folder that has no other.
    pub counts: Vec<bool>,
}

impl FileGraph {
    pub fn new<'a>(context: &'a Context, files: &[StoredFile<'a>]) -> Result<Self> {
        let view = &context.view;
        let is_code = |file: &StoredFile| file.status != ParseStatus::Text;
        let has_product = files.iter().any(|file| is_code(file) && is_product(file.traits));
        let counts: Vec<bool> =
            files.iter().map(|file| is_code(file) && (is_product(file.traits) || !has_product)).collect();
        let counted = || (0..files.len()).filter(|&position| counts[position]);
        let positions: FxHashMap<FileId, usize> = counted().map(|position| (files[position].id, position)).collect();
        let reads_closely = positions.len() <= MOST_FILES_READ_CLOSELY;
        let uses_of = |position: usize, imported: &mut ImportedFiles<'a>| -> Result<Vec<usize>> {
            let mut used = Vec::new();
            for target in view.import_targets_in(files[position].id)? {
                let reached = imported.at(view, target, &files[position])?;
                // References say which files of a package are used.
                if reached.len() == 1 || !reads_closely {
                    used.extend_from_slice(reached);
                }
            }
            if reads_closely {
                let mut sites = view.references_in(files[position].id)?;
                sites.sort_unstable_by_key(|site| site.target);
                sites.dedup_by_key(|site| site.target);
                for site in sites {
                    used.extend(view.target_of(&site)?.map(|target| view.file_of(target)).transpose()?);
                }
            }
            let mut used = Vec::from_iter(used.iter().filter_map(|file| positions.get(file).copied()));
            used.retain(|&other| other != position);
            used.sort_unstable();
            used.dedup();
            Ok(used)
        };
        let all = Vec::from_iter(0..files.len());
        let uses = parallel::map(&Vec::from_iter(all.chunks(files.len() / RUNS + 1)), |run| {
            context.stop.check()?;
            let mut imported = ImportedFiles::default();
            let of_file = |&file: &usize| if counts[file] { uses_of(file, &mut imported) } else { Ok(Vec::new()) };
            run.iter().map(of_file).collect::<Result<Vec<_>>>()
        });
        let uses = Vec::from_iter(uses?.into_iter().flatten());
        Ok(Self { rank: page_rank(&uses, &counts), uses, counts })
    }
}

fn page_rank(uses: &[Vec<usize>], counts: &[bool]) -> Vec<f64> {
    let base: Vec<f64> = counts.iter().map(|&counts| f64::from(counts) * (1.0 - DAMPING)).collect();
    let mut rank = base.clone();
    for _ in 0..ROUNDS {
        let mut next = base.clone();
        for (used, own) in uses.iter().zip(&rank) {
            used.iter().for_each(|&other| next[other] += DAMPING * own / used.len() as f64);
        }
        rank = next;
    }
    rank
}
