//! What ISO C, POSIX and compilers provide. A project's namesake is only meant where its declaration is included.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

/// Headers and names, with space between them.
static WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| include_str!("standard.txt").split_whitespace().collect());

pub(super) fn is_name(name: &str) -> bool {
    WORDS.contains(name)
        || ["__builtin_", "__atomic_", "__sync_", "pthread_", "epoll_"].iter().any(|prefix| name.starts_with(prefix))
}

pub(super) fn is_header(path: &str) -> bool {
    WORDS.contains(path) || path.starts_with("sys/")
}
