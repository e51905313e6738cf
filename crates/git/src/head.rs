//! Resolves `HEAD`.

use gix_ref::Target;
use gix_ref::file::Store;

use crate::objects::object_id;
use crate::{Error, Repository};

/// Git follows as many symbolic references.
const MAX_INDIRECTIONS: usize = 5;

impl Repository {
    /// The id of the commit that is checked out, or `None` before the first commit.
    ///
    /// Only references in the reftable format, which gix does not read, need the `git` program.
    pub fn head(&self) -> Result<Option<String>, Error> {
        if self.common_dir.join("reftable").is_dir() {
            return Ok(object_id(&self.run("rev-list", ["--max-count=1", "--ignore-missing", "HEAD", "--"])?));
        }
        let (references, path) = (self.references(), self.git_dir().join("HEAD"));
        let mut found = references.try_find("HEAD");
        for _ in 0..MAX_INDIRECTIONS {
            match found.map_err(|cause| Error::damaged(&path, cause))?.map(|reference| reference.target) {
                Some(Target::Symbolic(name)) => found = references.try_find(name.as_bstr()),
                Some(Target::Object(id)) => return Ok(Some(id.to_string())),
                None => return Ok(None),
            }
        }
        Err(Error::damaged(&path, "its references go round in a circle"))
    }

    pub(crate) fn references(&self) -> Store {
        Store::for_linked_worktree(self.git_dir().to_owned(), self.common_dir.clone(), self.hash_kind())
    }
}
