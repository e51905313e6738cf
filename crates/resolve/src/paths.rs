//! Paths within a repository, written with `/`. The root folder is the empty string.

/// The folder that holds `path`.
pub fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The last part of `path`.
pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// `start` and then each folder around it, ending with the root.
pub fn outwards(start: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(start), |inner| (!inner.is_empty()).then(|| folder(inner)))
}

/// `relative` as seen from `base`, with `.` and `..` worked out; `None` if it leaves the repository.
pub fn join(base: &str, relative: &str) -> Option<String> {
    let mut path = String::with_capacity(base.len() + relative.len() + 1);
    path.push_str(base);
    for part in relative.split('/') {
        match part {
            "" | "." => {}
            ".." if path.is_empty() => return None,
            ".." => path.truncate(folder(&path).len()),
            _ => path.extend([if path.is_empty() { "" } else { "/" }, part]),
        }
    }
    Some(path)
}

/// How many leading parts two paths share.
pub fn shared_depth(left: &str, right: &str) -> usize {
    let (left, right) = (left.as_bytes(), right.as_bytes());
    let shared = std::iter::zip(left, right).take_while(|(left, right)| left == right).count();
    let ends_part = |path: &[u8]| path.get(shared).is_none_or(|&byte| byte == b'/');
    left[..shared].iter().filter(|&&byte| byte == b'/').count() + usize::from(ends_part(left) && ends_part(right))
}
