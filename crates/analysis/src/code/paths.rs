//! What a path says by its spelling alone.

/// A path as snapshots write it: with `/`, and no `.` or empty parts. The root is empty.
pub fn normal_path(path: &str) -> String {
    let parts: Vec<&str> = path.trim().split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    parts.join("/")
}

/// The folder of `path`, empty at the root, and its last part.
pub fn split_path(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// A file's name up to its first dot.
pub fn stem(path: &str) -> &str {
    split_path(path).1.split('.').next().unwrap_or_default()
}

/// What the paths below a folder start with.
pub fn folder_prefix(folder: &str) -> String {
    if folder.is_empty() { String::new() } else { format!("{folder}/") }
}

/// Whether `end` is the last parts of `path`, each of them whole.
pub fn path_ends_with(path: &str, end: &str) -> bool {
    path.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with('/'))
}

/// `folder` and then each folder around it, ending with the root.
pub fn outwards(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder), |inner| (!inner.is_empty()).then(|| split_path(inner).0))
}

/// `relative` as seen from `folder`; `None` if it leaves the repository.
pub fn join_paths(folder: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split('/')).filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." { _ = parts.pop()? } else { parts.push(part) }
    }
    Some(parts.join("/"))
}
