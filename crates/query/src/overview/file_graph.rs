//! Which of a folder's files use which, and how central that makes each.

use rustc_hash::FxHashMap;
use snapdex_analysis::code::{ImportedFiles, is_product};
use snapdex_model::ParseStatus;
use snapdex_snapshot::{FileId, StoredFile};

use crate::{Context, Result};

/// Up to this many files, references are read as well as imports. They see through re-exports and within packages.
const MOST_FILES_READ_CLOSELY: usize = 400;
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
    pub fn new(context: &Context, files: &[StoredFile]) -> Result<Self> {
        let view = &context.view;
        let is_code = |file: &StoredFile| file.status != ParseStatus::Text;
        let has_product = files.iter().any(|file| is_code(file) && is_product(file.traits));
        let counts: Vec<bool> =
            files.iter().map(|file| is_code(file) && (is_product(file.traits) || !has_product)).collect();
        let counted = || (0..files.len()).filter(|&position| counts[position]);
        let positions: FxHashMap<FileId, usize> = counted().map(|position| (files[position].id, position)).collect();
        let reads_closely = positions.len() <= MOST_FILES_READ_CLOSELY;
        let mut uses = vec![Vec::new(); files.len()];
        let mut imported = ImportedFiles::default();
        for position in counted() {
            context.stop.check()?;
            let mut used = Vec::new();
            for import in view.imports_in(files[position].id)? {
                let reached = imported.of(view, &import)?;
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
            let used = used.iter().filter_map(|file| positions.get(file).copied());
            uses[position] = used.filter(|&other| other != position).collect();
            uses[position].sort_unstable();
            uses[position].dedup();
        }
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
