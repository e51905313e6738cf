//! Judges the text that a delta hides. It still travels in the base, so it has to be text that an ancestor of the
//! commit shows to anyone with the repository, and that today's rules would let in.

use std::collections::BTreeMap;
use std::fs;

use snapdex_git::{Commit, EntryKind, Subtree};
use snapdex_model::is_within;
use snapdex_snapshot::FileId;
use snapdex_syntax::source::decode;

use super::Indexed;
use crate::Result;
use crate::walk::SkipReason;

const NO_ANCESTOR: &str = "the earlier base is not known to be of a clean ancestor commit";
const EXCLUDED: &str = "the earlier base holds a file that is now left out";
const MASKED: &str = "the earlier base holds text that is now masked";
/// A shorter value turns up by chance.
const SHORTEST_SECRET: usize = 6;

/// A path of the base, with its file unless it was skipped.
type Hidden<'a> = (&'a str, Option<FileId>);

impl Indexed<'_> {
    /// Why the base must not leave the machine. It is of the commit `base`, if that is a clean ancestor.
    pub(super) fn objection_to_base(
        &self,
        subtree: Option<&Subtree>,
        base: Option<&str>,
    ) -> Result<Option<&'static str>> {
        let hidden = self.hidden()?;
        if hidden.is_empty() {
            return Ok(None);
        }
        let (Some(subtree), Some(base), Some(commit)) = (subtree, base, self.commit) else {
            return Ok(Some(NO_ANCESTOR));
        };
        if !self.submodules_advanced(subtree, base, &hidden) {
            return Ok(Some(NO_ANCESTOR));
        }
        if self.has_left_out(subtree, (base, commit), &hidden)? {
            return Ok(Some(EXCLUDED));
        }
        Ok(self.has_newly_masked(&hidden)?.then_some(MASKED))
    }

    fn hidden(&self) -> Result<Vec<Hidden<'_>>> {
        let [base, _] = self.view.layers() else { return Ok(Vec::new()) };
        let mut hidden = Vec::new();
        for row in 0..base.layer.files.rows {
            if !base.shows_file(row)? {
                let id = FileId { layer: base.index, row };
                hidden.push((self.view.path(id)?, Some(id)));
            }
        }
        let shown = self.view.skipped(0)?;
        for row in 0..base.layer.skipped.rows {
            let path = base.layer.skipped.path.get(row)?;
            if shown.binary_search_by_key(&path, |entry| entry.0).is_err() && self.view.file_at(0, path)?.is_none() {
                hidden.push((path, None));
            }
        }
        Ok(hidden)
    }

    /// A submodule's history can be rewritten while that of the repository around it is not.
    fn submodules_advanced(&self, subtree: &Subtree, base: &str, hidden: &[Hidden]) -> bool {
        let has_advanced = |path: &str, now: Option<String>| {
            let then = subtree.repository().run("rev-parse", [format!("{base}:{}{path}", subtree.prefix())]).ok()?;
            let submodule = Subtree::at(&self.root.join(path))?;
            Some(submodule.repository().is_ancestor(String::from_utf8_lossy(&then).trim(), &now?))
        };
        let mut changed =
            self.walk.nested.iter().filter(|(path, _)| hidden.iter().any(|(file, _)| is_within(file, path)));
        changed.all(|(path, nested)| has_advanced(path, nested.head().ok().flatten()) == Some(true))
    }

    /// Whether a file went for another reason than that a commit deleted it. In doubt, it did.
    fn has_left_out(&self, subtree: &Subtree, (base, commit): (&str, &str), hidden: &[Hidden]) -> Result<bool> {
        let (root, mut gone) = (self.walker.root(), BTreeMap::new());
        for &(path, file) in hidden {
            if self.view.file_at(0, path)?.is_none() {
                if root.join(path).symlink_metadata().is_ok_and(|metadata| !metadata.is_dir()) {
                    return Ok(true);
                }
                gone.insert(path, file);
            }
        }
        if gone.is_empty() {
            return Ok(false);
        }
        if !self.split_excluded(gone.keys().map(|&path| path.to_owned()).collect())?.1.is_empty() {
            return Ok(true);
        }
        if Subtree::at(root).is_none_or(|walked| walked.ignores_any(gone.keys().copied()).unwrap_or(true)) {
            return Ok(true);
        }
        let span = Commit { id: commit.to_owned(), parent: Some(base.to_owned()), ..Commit::default() };
        let Ok(edits) = subtree.edits(&[span], false) else { return self.may_leave_text_out(subtree, commit) };
        for edit in edits.iter().flatten() {
            let moves_text = edit.old_path.as_deref().is_some_and(|old| matches!(gone.get(old), Some(Some(_))));
            if moves_text && self.view.file_at(0, &edit.path)?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a commit has a place to which text could have been moved out of sight. A shallow clone can't see moves.
    fn may_leave_text_out(&self, subtree: &Subtree, commit: &str) -> Result<bool> {
        let (Ok(entries), skipped) = (subtree.entries(commit), self.view.skipped(0)?) else { return Ok(true) };
        for entry in entries.iter().filter(|entry| entry.kind == EntryKind::File) {
            let is_binary = || skipped.binary_search(&(&entry.path, SkipReason::Binary.as_str())).is_ok();
            if self.view.file_at(0, &entry.path)?.is_none() && !is_binary() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a value that the delta masks stands openly in hidden text, as after a variable or a file is renamed.
    fn has_newly_masked(&self, hidden: &[Hidden]) -> Result<bool> {
        let [_, delta] = self.view.layers() else { return Ok(false) };
        let mut secrets = Vec::new();
        for id in (0..delta.layer.files.rows).map(|row| FileId { layer: delta.index, row }) {
            if self.view.traits(id)?.has_masked_secrets {
                let open =
                    fs::read(self.walker.root().join(self.view.path(id)?)).ok().and_then(|bytes| decode(bytes).ok());
                let Some((open, _)) = open else { return Ok(true) };
                secrets.extend(overwritten(open.as_bytes(), self.view.text(id)?.as_bytes()));
            }
        }
        for &(path, file) in hidden.iter().filter(|_| !secrets.is_empty()) {
            let Some(file) = file else { continue };
            let (old, new) =
                (self.view.text(file)?, self.view.file_at(0, path)?.map(|id| self.view.text(id)).transpose()?);
            let holds = |text: &str, secret: &[u8]| memchr::memmem::find(text.as_bytes(), secret).is_some();
            if secrets.iter().any(|secret| holds(&old, secret) && !new.as_ref().is_some_and(|new| holds(new, secret))) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The runs of `open` that `masked` has other bytes for. A byte or two of a mask may match by chance.
fn overwritten(open: &[u8], masked: &[u8]) -> Vec<Vec<u8>> {
    let differing = Vec::from_iter((0..open.len().min(masked.len())).filter(|&at| open[at] != masked[at]));
    let runs =
        differing.chunk_by(|left, right| right - left <= 3).map(|run| open[run[0]..=run[run.len() - 1]].to_vec());
    runs.filter(|run| run.len() >= SHORTEST_SECRET).collect()
}
