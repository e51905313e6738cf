//! Resolves `HEAD`.

use crate::objects::{is_object_id, object_id};
use crate::{Error, Repository, read_text};

/// Git follows as many symbolic references.
const MAX_INDIRECTIONS: usize = 5;

impl Repository {
    /// The id of the commit that is checked out, or `None` before the first commit.
    ///
    /// Only references in the reftable format, or damaged ones, need the `git` program.
    pub fn head(&self) -> Result<Option<String>, Error> {
        if self.common_dir.join("reftable").is_dir() {
            return self.head_from_git();
        }
        let mut value = read_text(&self.git_dir().join("HEAD"))?;
        for _ in 0..MAX_INDIRECTIONS {
            let Some(text) = &value else { return Ok(None) };
            if is_object_id(text) {
                return Ok(value);
            }
            match text.strip_prefix("ref:").map(str::trim) {
                Some(name) if name.starts_with("refs/") && !name.contains("..") => value = self.reference(name)?,
                _ => break,
            }
        }
        self.head_from_git()
    }

    fn reference(&self, name: &str) -> Result<Option<String>, Error> {
        if let Some(loose) = read_text(&self.common_dir.join(name))? {
            return Ok(Some(loose));
        }
        let packed = read_text(&self.common_dir.join("packed-refs"))?.unwrap_or_default();
        let mut references = packed.lines().filter_map(|line| line.split_once(' '));
        Ok(references.find(|&(_, packed_name)| packed_name == name).map(|(id, _)| id.to_owned()))
    }

    fn head_from_git(&self) -> Result<Option<String>, Error> {
        let output = self.run("rev-list", ["--max-count=1", "--ignore-missing", "HEAD", "--"])?;
        Ok(object_id(&output))
    }
}
