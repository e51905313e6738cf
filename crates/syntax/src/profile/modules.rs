//! How files make modules and packages.

/// What a language says of files as modules.
#[derive(Clone, Copy)]
pub struct Modules {
    /// Whether a file must import all that it names of other folders. Otherwise a full name may do.
    pub needs_imports: bool,
    /// Whether an import can be for types alone, or wait until it is reached, outside any function.
    pub defers_imports: bool,
    /// Whether a string at the start of a file is its docs.
    pub has_docstrings: bool,
    /// The stems of the files that stand for their folder.
    pub folder_files: &'static [&'static str],
    /// Whether an import only follows from how modules nest, and so is part of no cycle. It is given the importing
    /// path, the imported one, and whether the same line imports another file too.
    pub is_nesting: fn(&str, &str, bool) -> bool,
    /// What the file at a path is by convention, if it is a way into a program or a library.
    pub role: fn(&str) -> Option<&'static str>,
}

impl Modules {
    /// Those of a language in which a full name reaches any module, and no file is special.
    pub(super) const BY_NAME: Self = Self::flat(false, &[]);
    /// The same, where other files are reached only through imports.
    pub(super) const BY_IMPORT: Self = Self::flat(true, &[]);

    /// Those of what a web server finds by its folder.
    pub(super) const SERVED: Self = Self::flat(false, &["index"]);

    const fn flat(needs_imports: bool, folder_files: &'static [&'static str]) -> Self {
        Self {
            needs_imports,
            defers_imports: false,
            has_docstrings: false,
            folder_files,
            is_nesting: |_, _, _| false,
            role: |_| None,
        }
    }
}

/// The folder of `path`, empty at the root, and its last part.
pub(super) fn split_path(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// A file's name up to its first dot.
pub(super) fn stem(path: &str) -> &str {
    split_path(path).1.split('.').next().unwrap_or_default()
}

/// Whether a file is at the root, or directly in a `src`.
pub(super) fn is_at_top(path: &str) -> bool {
    matches!(split_path(split_path(path).0).1, "" | "src")
}
