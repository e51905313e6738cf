//! Where programs start, and where libraries are entered.

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_analysis::code::{is_product, split_path, stem};
use snapdex_analysis::projects::Projects;
use snapdex_snapshot::{StoredFile, View};
use snapdex_syntax::Profile;
use snapdex_syntax::packages::{Format, builds_image, starts};

use super::{Entry, Section};
use crate::Result;
use crate::text::clip;

const MOST_ENTRY_POINTS: usize = 30;
const LONGEST_DECLARATION: usize = 160;

/// The shallowest first, as deep ones tend to be examples and scripts. Each project has one before any has two.
pub(super) fn entries(view: &View, projects: &Projects, files: &[StoredFile]) -> Result<Vec<Entry>> {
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
        // A free function with a capital is a component or an export, and starts nothing.
        let is_start = symbol.name == "main" || !symbol.container.is_empty();
        if is_start
            && product.contains(&symbol.file)
            && symbol.kind.is_callable()
            && !symbol.is_test
            && !symbol.is_declaration
        {
            entries.push(Entry::of_symbol(Section::EntryPoint, view, &symbol)?);
        }
    }
    let mut counts = FxHashMap::<_, usize>::default();
    entries.sort_by_cached_key(|entry| (entry.path.matches('/').count(), entry.path.clone()));
    if projects.are_several() {
        // Code says more than the command that runs it, and an application more than a script beside it.
        entries
            .sort_by_key(|entry| (is_settings(&entry.path), !matches!(stem(&entry.path), "main" | "app" | "server")));
        let turn = |entry: &Entry| {
            let project =
                view.repository_named(&entry.repo).and_then(|repository| projects.holding(repository, &entry.path));
            let count = counts.entry(project).or_insert(usize::from(project.is_none()));
            *count += 1;
            (*count, project.map(|project| projects.all[project].role))
        };
        let mut ranked = Vec::from_iter(entries.iter().map(turn).collect::<Vec<_>>().into_iter().zip(entries));
        ranked.sort_by_key(|&(turn, _)| turn);
        entries = ranked.into_iter().map(|(_, entry)| entry).collect();
    }
    entries.truncate(MOST_ENTRY_POINTS);
    Ok(entries)
}

/// What a file is by its language's conventions, or the entry points that it declares.
fn roles(view: &View, file: &StoredFile) -> Result<Vec<String>> {
    let mut roles = starts(file.path, || view.text(file.id))?;
    roles.extend((Profile::of(file.language).modules.role)(file.path).map(str::to_owned));
    Ok(roles)
}

fn is_settings(path: &str) -> bool {
    Format::of(path).is_some() || builds_image(split_path(path).1)
}
