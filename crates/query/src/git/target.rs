//! What a question about history is about, and which commits changed that.

use std::ops::Range;
use std::path::{Component, Path};

use snapdex_analysis::code::{first_line, folder_prefix, normal_path, shown_path};
use snapdex_analysis::lookup::{Place, Subject, line_range};
use snapdex_analysis::{Error, Result};
use snapdex_git::Repository;
use snapdex_snapshot::history::{Change, History};
use snapdex_snapshot::{FileId, HistoryEnd, RepositoryId, StoredFile};

use super::Question;
use super::lines::Alignment;
use super::row::Window;
use crate::text::counted;

pub(super) struct Target<'a> {
    pub repository: RepositoryId,
    pub extent: Extent<'a>,
}

pub(super) enum Extent<'a> {
    /// A file, or the lines of it with these numbers, counted from 0.
    File(StoredFile<'a>, Option<Range<u32>>),
    /// A folder's path, and its files.
    Folder(String, Vec<FileId>),
    /// A path that the history knows and the index does not, as it is gone or was left out.
    Path(String),
}

impl<'a> Question<'a> {
    pub(super) fn target(&mut self, written: &str) -> Result<Target<'a>> {
        let (view, path) = (&self.context.view, self.path_inside(written)?);
        if let Some((path, lines)) = line_range(written) {
            let (first, last) = lines.into_inner();
            let file = view.file(self.lookup.file(path)?)?;
            if first == 0 || first > last.min(file.lines) {
                let problem = format!("{} has {}, numbered from 1.", file.path, counted(file.lines as usize, "line"));
                return Err(Error::argument("target", problem));
            }
            return self.in_file(file.id, "", Some(first - 1..last.min(file.lines)));
        }
        match self
            .meant
            .clone()
            .map_or_else(|| self.lookup.place_or_symbol(written), |meant| Ok(Subject::Symbol(meant)))
        {
            Ok(Subject::Symbol(chosen)) => {
                self.notes.extend(chosen.note);
                let Some(first) = chosen.overloads.first() else {
                    return Err(Error::not_found("symbol", written, vec![]));
                };
                let in_file = chosen.overloads.iter().filter(|symbol| symbol.file == first.file);
                let end = in_file.map(|symbol| symbol.end_line).max().unwrap_or_default();
                let lines = first_line(view, first)?.saturating_sub(1)..end.min(view.file(first.file)?.lines);
                self.in_file(first.file, &format!("{}  ", first.qualified_name()), Some(lines))
            }
            Ok(Subject::Place(Place::File(file))) => self.in_file(file, "", None),
            Ok(Subject::Place(Place::Folder { path, files })) => {
                let [first, last] =
                    [files.first(), files.last()].map(|file| file.map(|&file| view.file(file)).transpose());
                let [first, last] = [first?, last?].map(|file| file.map(|file| file.repository));
                if first != last {
                    return Err(Error::argument("repo", "each repository has a history of its own. Name one."));
                }
                self.summary.target = Some(if path.is_empty() { ".".to_owned() } else { format!("{path}/") });
                let repository = first.unwrap_or(self.lookup.repositories().start);
                Ok(Target { repository, extent: Extent::Folder(path, files) })
            }
            Err(unknown @ (Error::NotFound { .. } | Error::Unavailable { .. })) => self.former(path)?.ok_or(unknown),
            Err(error) => Err(error),
        }
    }

    /// `written` as a path from the repository's top, unless it leads outside.
    pub(super) fn path_inside(&self, written: &str) -> Result<String> {
        let inside = self.context.worktree.as_ref().and_then(|root| Path::new(written).strip_prefix(root).ok());
        let path = inside.unwrap_or(Path::new(written));
        if !path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(snapdex_git::Error::Outside(written.to_owned()).into());
        }
        Ok(normal_path(&path.to_string_lossy()))
    }

    /// A repository's history, with notes on what it does not cover.
    pub(super) fn history(&mut self, repository: RepositoryId) -> Result<&'a History> {
        let history = self.context.history(repository).ok_or_else(|| {
            Error::unavailable(
                format!("the snapshot has no history of {}", self.context.view.repositories()[repository]),
                "Run `snapdex index` in a git checkout that has a commit, and without --history 0",
            )
        })?;
        let (entry, head) = (history.entry(), history.head());
        self.describe(repository, Window { head: head.to_owned(), commits: entry.commits, end: entry.end });
        let root = self.context.folders.get(&repository);
        if let Some(Ok(Some(now))) = root.and_then(|root| Repository::discover(root)).map(|checkout| checkout.head())
            && now != head
        {
            self.notes.push(format!("The history ends at {head:.8}, and HEAD is {now:.8}. Run `snapdex index`."));
        }
        Ok(history)
    }

    /// Says which commits the answer is drawn from.
    pub(super) fn describe(&mut self, repository: RepositoryId, window: Window) {
        let commits = counted(window.commits as usize, "commit");
        match window.end {
            HistoryEnd::Root => {}
            HistoryEnd::Window => self.notes.push(format!("The history holds only the last {commits}.")),
            HistoryEnd::Shallow => {
                self.notes.push(format!("The history is from a shallow clone, and is cut after {commits}."));
            }
        }
        self.summary.repo = Some(self.context.view.repositories()[repository].clone());
        self.summary.window = Some(window);
    }

    /// The changes to the target, newest first. A commit has several only for a folder.
    pub(super) fn changes(&mut self, history: &'a History, extent: &Extent<'a>) -> Result<Vec<Change<'a>>> {
        match extent {
            Extent::Folder(path, _) => Ok(history.changes_under(&folder_prefix(path))?),
            Extent::Path(path) => Ok(history.changes_of(path)?),
            Extent::File(file, None) => Ok(history.changes_of(file.path)?),
            Extent::File(file, Some(lines)) => match Alignment::of(self.context, history, file) {
                Ok(alignment) => alignment.changes_to(lines.clone()),
                Err(Error::Unavailable { cause, .. }) => {
                    self.notes.push(format!("This is about the whole file, since {cause}."));
                    Ok(history.changes_of(file.path)?)
                }
                Err(error) => Err(error),
            },
        }
    }

    fn in_file(&mut self, file: FileId, name: &str, lines: Option<Range<u32>>) -> Result<Target<'a>> {
        let view = &self.context.view;
        let numbers = lines.as_ref().map(|lines| format!(":{}-{}", lines.start + 1, lines.end)).unwrap_or_default();
        self.summary.target = Some(format!("{name}{}{numbers}", shown_path(view, file)?));
        let file = view.file(file)?;
        Ok(Target { repository: file.repository, extent: Extent::File(file, lines) })
    }

    fn former(&mut self, path: String) -> Result<Option<Target<'a>>> {
        for repository in self.lookup.repositories() {
            let Some(history) = self.context.history(repository) else { continue };
            let extent = if !history.changes_of(&path)?.is_empty() {
                Extent::Path(path.clone())
            } else if !history.changes_under(&format!("{path}/"))?.is_empty() {
                Extent::Folder(path.clone(), Vec::new())
            } else {
                continue;
            };
            self.notes.push(format!("{path} is not in the index: it is gone, or was left out."));
            self.summary.target = Some(path);
            return Ok(Some(Target { repository, extent }));
        }
        Ok(None)
    }
}

/// The distinct ages of changes that come newest first.
pub(super) fn ages(changes: &[Change]) -> Vec<u32> {
    changes.chunk_by(|left, right| left.age == right.age).map(|changes| changes[0].age).collect()
}
