//! How much of some files the index holds, and what it lacks.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use snapdex_model::{ParseStatus, is_within};
use snapdex_snapshot::{RepositoryId, StoredFile, View};

use super::{Entry, Section};
use crate::Result;
use crate::text::{counted, listed};

const LANGUAGES_LISTED: usize = 5;
/// More files than this that were skipped for one reason share an entry.
const MOST_SKIPPED_LISTED: usize = 10;

/// What the index holds of a file or folder.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Coverage {
    /// Text files, all of which can be searched and read.
    pub files: usize,
    pub lines: usize,
    pub symbols: usize,
    /// Files by language.
    pub languages: BTreeMap<String, usize>,
    /// Files that were parsed without an error.
    pub parsed: usize,
    /// Files that have a grammar, but may lack symbols or calls.
    pub incomplete: usize,
    /// Files and folders that were left out.
    pub skipped: usize,
}

impl Coverage {
    pub(super) fn of(view: &View, files: &[StoredFile]) -> Result<Self> {
        let mut coverage = Self { files: files.len(), ..Self::default() };
        let mut languages = BTreeMap::<&str, usize>::new();
        for file in files {
            coverage.lines += file.lines as usize;
            coverage.symbols += view.symbols_in(file.id)?.len();
            coverage.parsed += usize::from(file.status == ParseStatus::Parsed);
            coverage.incomplete += usize::from(file.status.is_incomplete());
            *languages.entry(file.language).or_default() += 1;
        }
        languages.remove("");
        coverage.languages = languages.into_iter().map(|(name, count)| (name.to_owned(), count)).collect();
        Ok(coverage)
    }

    /// Two lines: sizes, and what is known of the files.
    pub(super) fn text(&self) -> String {
        let mut languages = Vec::from_iter(&self.languages);
        languages.sort_by_key(|&(_, count)| Reverse(count));
        let languages: Vec<String> = languages.iter().map(|(name, count)| format!("{name} {count}")).collect();
        let sizes = [(self.files, "file"), (self.lines, "line"), (self.symbols, "symbol")];
        let mut text = sizes.map(|(count, noun)| counted(count, noun)).join(", ");
        if !languages.is_empty() {
            text += &format!("; {}", listed(&languages, LANGUAGES_LISTED));
        }
        let Self { parsed, incomplete, skipped, .. } = self;
        let plain = self.files - parsed - incomplete;
        format!("{text}\ncoverage: {parsed} parsed, {incomplete} incomplete, {plain} text only, {skipped} skipped\n")
    }
}

/// The files that were not parsed whole.
pub(super) fn incomplete(view: &View, files: &[StoredFile]) -> Result<Vec<Entry>> {
    let entry = |file: &StoredFile| Entry::of_file(Section::Gap, view, file.id, format!("parse: {}", file.status));
    files.iter().filter(|file| file.status.is_incomplete()).map(entry).collect()
}

/// How much was left out of a folder, and the entries that say what.
pub(super) fn skipped(view: &View, repository: RepositoryId, folder: &str) -> Result<(usize, Vec<Entry>)> {
    let entry = |path: String, text: String| Entry {
        section: Section::Gap,
        repo: view.repositories()[repository].clone(),
        path,
        text,
        ..Entry::default()
    };
    let mut skipped = view.skipped(repository)?;
    skipped.retain(|(path, _)| is_within(path, folder));
    skipped.sort_by_key(|&(_, reason)| reason);
    let mut entries = Vec::new();
    for alike in skipped.chunk_by(|left, right| left.1 == right.1) {
        if alike.len() > MOST_SKIPPED_LISTED {
            let path = format!("{}/", if folder.is_empty() { "." } else { folder });
            entries.push(entry(path, format!("{} skipped: {}", counted(alike.len(), "file"), alike[0].1)));
        } else {
            entries.extend(alike.iter().map(|&(path, reason)| entry(path.to_owned(), format!("skipped: {reason}"))));
        }
    }
    Ok((skipped.len(), entries))
}
