//! Divides the code into few enough parts to draw.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use snapdex_analysis::code::shown_path;
use snapdex_snapshot::FileId;

use crate::Result;
use crate::health::survey::Survey;

const MOST_PARTS: usize = 26;

pub(super) struct File {
    pub id: FileId,
    pub path: String,
    pub lines: usize,
}

/// A folder, the files that lie directly in one, or a file.
pub(super) struct Part<'a> {
    /// Such as `src/`, `src/*` or `src/main.rs`.
    pub name: String,
    pub files: Vec<&'a File>,
}

pub(super) fn files(survey: &Survey) -> Result<Vec<File>> {
    let files = survey.code().filter(|file| file.lines > 0);
    files
        .map(|file| Ok(File { id: file.id, path: shown_path(survey.view, file.id)?, lines: file.lines as usize }))
        .collect()
}

/// Opens the largest part that leaves room, until none does. The largest come first.
pub(super) fn divide(files: &[File]) -> Vec<Part<'_>> {
    let mut parts = Part { name: String::new(), files: files.iter().collect() }.opened();
    loop {
        parts.sort_by_cached_key(|part| Reverse(part.lines()));
        let closed = parts.iter().enumerate().filter(|(_, part)| part.name.ends_with(['/', '*']));
        let mut opened = closed.map(|(position, part)| (position, part.opened()));
        // A name that stays as it is belongs to a file, whatever it ends with.
        let fits = |(position, inner): &(usize, Vec<Part>)| {
            let is_other = inner.first().is_some_and(|first| first.name != parts[*position].name);
            is_other && (inner.len() == 1 || parts.len() + inner.len() <= MOST_PARTS + 1)
        };
        let Some((position, inner)) = opened.find(fits) else { return parts };
        parts.splice(position..=position, inner);
    }
}

impl<'a> Part<'a> {
    pub fn lines(&self) -> usize {
        self.files.iter().map(|file| file.lines).sum()
    }

    fn opened(&self) -> Vec<Self> {
        let (folder, mut inner) = (self.name.trim_end_matches('*'), BTreeMap::<String, Vec<&File>>::new());
        for &file in &self.files {
            let name = match file.path[folder.len()..].find('/') {
                Some(slash) => file.path[..=folder.len() + slash].to_owned(),
                None if self.name.ends_with('*') => file.path.clone(),
                None => format!("{folder}*"),
            };
            inner.entry(name).or_default().push(file);
        }
        inner.into_iter().map(|(name, files)| Self { name, files }).collect()
    }
}
