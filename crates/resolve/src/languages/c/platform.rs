//! Tells from its path that a file is built only for some system other than Linux.

const SYSTEMS: &[&str] = &[
    "aix", "android", "beos", "bsd", "cygwin", "darwin", "dos", "freebsd", "haiku", "hurd", "ibmi", "macos", "msdos",
    "netbsd", "openbsd", "os2", "os390", "osx", "qnx", "solaris", "sunos", "vms", "vxworks", "win", "zos",
];

/// The system that a word of the path names.
pub(super) fn of(path: &str) -> Option<&'static str> {
    path.split(['/', '_', '-', '.']).find_map(|word| {
        let word = if matches!(word, "windows" | "win32" | "win64" | "w32") { "win" } else { word };
        SYSTEMS.iter().copied().find(|system| system.eq_ignore_ascii_case(word))
    })
}

/// How ill a file suits the build that `user` is in: 0 if both are for one system, 1 if it is for any, else 2.
pub(super) fn mismatch(path: &str, user: &str) -> u8 {
    match of(path) {
        None => 1,
        system if system == of(user) => 0,
        Some(_) => 2,
    }
}
