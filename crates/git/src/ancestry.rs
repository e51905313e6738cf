//! Which of two commits came first.

use crate::objects::is_object_id;
use crate::{Error, Repository};

impl Repository {
    /// Whether `ancestor` is known to be `commit` or to lead to it. Both are ids, and may come from anywhere.
    pub fn is_ancestor(&self, ancestor: &str, commit: &str) -> bool {
        let is_inside = |ancestor: &str| self.run("merge-base", ["--is-ancestor", ancestor, commit]).is_ok();
        // The last commits of a shallow clone still name their parents.
        let is_child = |cut: &String| {
            let object = self.run("cat-file", ["commit", cut]).unwrap_or_default();
            let object = String::from_utf8_lossy(&object);
            let mut header = object.lines().take_while(|line| !line.is_empty());
            header.any(|line| line.strip_prefix("parent ") == Some(ancestor)) && is_inside(cut)
        };
        let is_cut_off = || self.shallow_commits().is_ok_and(|cuts| cuts.iter().any(is_child));
        is_object_id(ancestor) && is_object_id(commit) && (ancestor == commit || is_inside(ancestor) || is_cut_off())
    }

    /// When the commit with this id was made, in seconds since 1970.
    pub fn commit_time(&self, commit: &str) -> Result<Option<i64>, Error> {
        let output = self.run("rev-list", ["--max-count=1", "--timestamp", commit, "--"])?;
        Ok(String::from_utf8_lossy(&output).split(' ').next().and_then(|time| time.parse().ok()))
    }
}
