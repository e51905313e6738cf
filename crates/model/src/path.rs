//! Paths in a repository: relative, with `/`.

/// Whether `path` is `folder` or lies below it. The root is `""`.
pub fn is_within(path: &str, folder: &str) -> bool {
    folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
