//! What `index` and `status` say of the package manifests that can't be read.

use anyhow::Result;
use snapdex_model::{OneLine, ParseStatus};
use snapdex_snapshot::View;
use snapdex_syntax::manifest::UNREADABLE;
use snapdex_syntax::{Extractor, Language, Limits, detect};

/// A message for each. A snapshot says only that a file has errors, so it is read again.
pub(super) fn unreadable(view: &View) -> Result<Vec<String>> {
    let mut messages = Vec::new();
    for (repository, name) in view.repositories().iter().enumerate() {
        let place = if view.repositories().len() > 1 { format!(" in {name}") } else { String::new() };
        for (path, id) in view.files_with_prefix(repository, "")? {
            let file = view.file(id)?;
            let has_format = |row: &Language| row.is_manifest() && row.name == file.language;
            if file.status != ParseStatus::Partial || !Language::all().any(has_format) {
                continue;
            }
            let text = view.text(id)?;
            let facts = detect(path, &text).map(|row| Extractor::new().extract(row, &text, &Limits::default()));
            messages.extend(facts.as_ref().and_then(|facts| facts.outline.setting(UNREADABLE)).map(|problem| {
                format!("{path}{place} can't be read ({problem}). Until it is mended, the imports that depend on it are only candidates.").one_line()
            }));
        }
    }
    Ok(messages)
}
