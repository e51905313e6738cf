//! One manifest or lock file, in terms that no ecosystem owns.

/// What one file says. A value may hold `${name}`, which stands for a property of this file or of one around it.
#[derive(Debug, Clone, Default)]
pub struct Manifest {
    /// The name of the project's own package.
    pub name: Option<String>,
    /// Whether it makes its folder a project, and does not just gather others or hold shared settings.
    pub is_project: bool,
    /// Whether the project runs by itself.
    pub is_program: bool,
    /// The commands and entry files that it declares, each described in a few words.
    pub entries: Vec<String>,
    /// The packages that it names.
    pub requires: Vec<Requirement>,
    /// The versions that are installed, if it is a lock file.
    pub locked: Vec<Locked>,
    /// Names and their values.
    pub properties: Vec<(String, String)>,
    /// The folder of a manifest that it inherits from, seen from its own, besides those of the folders around it.
    pub parent: Option<String>,
}

/// Why a manifest names a package; the strongest reason first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// The product needs it.
    #[default]
    Runtime,
    /// Only its tests or its build do.
    Development,
    /// Another package does.
    Indirect,
    /// It only sets the version, for whichever project needs it. A name that ends in `*` covers all that start so.
    Version,
}

/// A package that a manifest names.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Requirement {
    /// Its name in the registry.
    pub package: String,
    /// The name that the project's code knows it by, if the manifest gives it another.
    pub alias: Option<String>,
    /// The version or range as written; empty if there is none.
    pub version: String,
    /// Why it is named.
    pub need: Need,
    /// Set if it is another project of the repository: its folder, seen from the manifest's. That starts with `/` if
    /// it is seen from the root of the build, and is empty if only the name says which is meant.
    pub folder: Option<String>,
    /// The line that names it.
    pub line: u32,
}

/// A package that a lock file lists.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Locked {
    /// Its name in the registry.
    pub package: String,
    /// The version that is installed.
    pub version: String,
    /// The folder of the project that gets this copy, seen from the lock file's, where the file says so.
    pub folder: Option<String>,
    /// The ranges that it was chosen for, where the file says so.
    pub ranges: Vec<String>,
    /// The namespaces that it holds, where the file says so.
    pub modules: Vec<String>,
}

impl Requirement {
    pub(super) fn new(package: &str, version: &str, need: Need, line: u32) -> Self {
        Self { package: package.to_owned(), version: version.trim().to_owned(), need, line, ..Self::default() }
    }

    pub(super) fn in_folder(self, folder: Option<&str>) -> Self {
        Self { folder: folder.map(|folder| folder.replace('\\', "/")), ..self }
    }

    /// The name that code knows it by, as far as the manifest says.
    pub fn name_in_code(&self) -> &str {
        self.alias.as_deref().unwrap_or(&self.package)
    }

    /// Whether the version is one number, and no range.
    pub fn is_exact(&self) -> bool {
        self.version.trim_start_matches('v').starts_with(|first: char| first.is_ascii_digit())
            && !self.version.contains([',', ' ', '*', '|'])
    }
}

impl Locked {
    pub(super) fn new(package: &str, version: &str) -> Self {
        Self { package: package.to_owned(), version: version.to_owned(), ..Self::default() }
    }
}

impl Manifest {
    pub(super) fn project(name: Option<&str>, requires: Vec<Requirement>) -> Self {
        Self { name: name.map(str::to_owned), is_project: true, requires, ..Self::default() }
    }

    pub(super) fn lock(locked: impl IntoIterator<Item = Locked>) -> Self {
        Self { locked: locked.into_iter().collect(), ..Self::default() }
    }
}
