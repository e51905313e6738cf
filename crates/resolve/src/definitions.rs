//! How the resolver sees a project's files.

use snapdex_model::{Body, LookupKey, Outline};

/// Names a file to [`Definitions`]. Edges do not depend on how files are numbered.
pub type FileNumber = u32;

/// The files that names can lead to.
pub trait Definitions: Sync {
    /// The files whose [`index_keys`](crate::index_keys) hold `key`, in order of path.
    fn providers(&self, key: LookupKey) -> Vec<FileNumber>;
    /// The path of a file.
    fn path(&self, file: FileNumber) -> &str;
    /// The outline of a file, if it has one.
    fn outline(&self, file: FileNumber) -> Option<&Outline>;
    /// The body of a file whose outline [has routing](Outline::has_routing).
    fn body(&self, file: FileNumber) -> Option<Body>;
    /// Whether a folder is the top of a repository. Where the files are of several, each has a folder.
    fn is_repository(&self, folder: &str) -> bool {
        folder.is_empty()
    }
}
