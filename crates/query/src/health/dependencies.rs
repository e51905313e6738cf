//! Finds which of the product's files use which, and on what line.

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_analysis::code::{ImportedFiles, is_product};
use snapdex_analysis::memo::remembered;
use snapdex_model::{Confidence, ReferenceKind, SymbolKind};
use snapdex_snapshot::{FileId, StoredFile};
use snapdex_syntax::Profile;

use super::dependency::{Dependencies, Dependency};
use super::survey::{Survey, is_code};
use crate::Result;

impl Survey<'_> {
    /// Found when first asked for.
    pub fn dependencies(&self) -> Result<&Dependencies> {
        remembered(&self.dependencies, || find(self))
    }
}

fn find(survey: &Survey) -> Result<Dependencies> {
    let view = survey.view;
    let product =
        Vec::from_iter(survey.everything()?.iter().filter(|file| is_product(file.traits) && is_code(view, file)));
    let ids: FxHashSet<FileId> = product.iter().map(|file| file.id).collect();
    let named = survey.gather(&product, |file| Ok([(file.id, named_without_import(survey, file)?)]))?;
    let (mut by_file, mut reached) = (FxHashMap::default(), ImportedFiles::default());
    for (file, mut found) in named {
        survey.context.stop.check()?;
        for import in view.imports_in(file)? {
            let targets = reached.of(view, &import)?;
            let around = view.symbol_at_line(file, import.line)?.map(|id| view.symbol(id)).transpose()?;
            for &target in targets.iter().filter(|_| !around.is_some_and(|around| around.is_test)) {
                let is_file_import = import.target.map(|(_, path)| path) == Some(view.path(target)?);
                found.push(Dependency { target, line: import.line, is_file_import });
            }
        }
        found.retain(|dependency| dependency.target != file && ids.contains(&dependency.target));
        found.sort_by_key(|dependency| dependency.line);
        by_file.insert(file, found);
    }
    Ok(Dependencies(by_file))
}

/// Some languages can name another file's symbols by a full path, or as part of the same package.
fn named_without_import(survey: &Survey, file: &StoredFile) -> Result<Vec<Dependency>> {
    if Profile::of(file.language).modules.needs_imports {
        return Ok(Vec::new());
    }
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for site in survey.view.references_in(file.id)? {
        let is_written = site.confidence <= Confidence::Resolved && site.kind != ReferenceKind::Overrides;
        if !is_written || seen.contains(&site.target) || survey.walker.is_in_test(&site)? {
            continue;
        }
        seen.insert(site.target);
        // A member can be reached through a value that was handed over, which is no dependency on its file.
        if let Some(target) = survey.view.target_of(&site)?
            && !matches!(survey.view.symbol_kind(target)?, SymbolKind::Method | SymbolKind::Field)
        {
            found.push(Dependency { target: survey.view.file_of(target)?, line: site.line, is_file_import: false });
        }
    }
    Ok(found)
}
