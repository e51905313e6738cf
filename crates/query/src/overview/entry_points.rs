//! Where programs start, and where libraries are entered.

use rustc_hash::FxHashSet;
use snapdex_analysis::code::{is_product, split_path};
use snapdex_snapshot::{StoredFile, View};
use snapdex_syntax::{Profile, manifest_entries};

use super::{Entry, Section};
use crate::Result;
use crate::text::clip;

const MOST_ENTRY_POINTS: usize = 20;
const LONGEST_DECLARATION: usize = 160;

/// The shallowest first, as deep ones tend to be examples and scripts.
pub(super) fn entries(view: &View, files: &[StoredFile]) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    let mut product = FxHashSet::default();
    for file in files.iter().filter(|file| is_product(file.traits)) {
        product.insert(file.id);
        for text in roles(view, file)? {
            entries.push(Entry::of_file(Section::EntryPoint, view, file.id, clip(&text, LONGEST_DECLARATION).into())?);
        }
    }
    for id in [view.symbols_named("main")?, view.symbols_named("Main")?].concat() {
        let symbol = view.symbol(id)?;
        if product.contains(&symbol.file) && symbol.kind.is_callable() && !symbol.is_test && !symbol.is_declaration {
            entries.push(Entry::of_symbol(Section::EntryPoint, view, &symbol)?);
        }
    }
    entries.sort_by_cached_key(|entry| (entry.path.matches('/').count(), entry.path.clone()));
    entries.truncate(MOST_ENTRY_POINTS);
    Ok(entries)
}

/// What a file is by its language's conventions, or the entry points that it declares.
fn roles(view: &View, file: &StoredFile) -> Result<Vec<String>> {
    Ok(match manifest_entries(split_path(file.path).1) {
        Some(read) => read(&view.text(file.id)?),
        None => Vec::from_iter((Profile::of(file.language).modules.role)(file.path).map(str::to_owned)),
    })
}
