//! The families of package managers.

use snapdex_model::facts::Family;

use crate::Language;

/// Package managers that share a registry, and the languages that they serve.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Ecosystem {
    /// JavaScript and TypeScript.
    Npm,
    /// Python.
    PyPi,
    /// Rust.
    Cargo,
    /// Go.
    Go,
    /// Java, Kotlin, Scala and Groovy, with Maven, Gradle or sbt.
    Maven,
    /// C# and F#.
    NuGet,
    /// Ruby.
    Gems,
    /// PHP.
    Composer,
    /// Dart.
    Pub,
    /// Swift.
    Swift,
    /// Elixir.
    Hex,
}

impl Ecosystem {
    /// The one that serves the language with this stored name, if its manifests are read.
    pub fn of_language(language: &str) -> Option<Self> {
        Some(match Language::named(language)?.family {
            Family::Script => Self::Npm,
            Family::Python => Self::PyPi,
            Family::Rust => Self::Cargo,
            Family::Go => Self::Go,
            Family::Java | Family::Groovy => Self::Maven,
            Family::CSharp | Family::FSharp => Self::NuGet,
            Family::Ruby => Self::Gems,
            Family::Php => Self::Composer,
            Family::Dart => Self::Pub,
            Family::Swift => Self::Swift,
            Family::Elixir => Self::Hex,
            _ => return None,
        })
    }

    /// How code writes a member of a module, which may be empty. The names in `member` are joined by `.`.
    pub fn spell(self, module: &str, member: &str) -> String {
        let (first, later) = match self {
            Self::Cargo => ("::", "::"),
            Self::Composer => ("\\", "::"),
            _ => (".", "."),
        };
        let mut whole = module.to_owned();
        for (position, name) in member.split('.').filter(|name| !name.is_empty()).enumerate() {
            let is_constant = self == Self::Gems && name.starts_with(char::is_uppercase);
            let separator = match position {
                _ if whole.is_empty() || name == "()" => "",
                _ if is_constant => "::",
                0 => first,
                _ => later,
            };
            whole.extend([separator, name]);
        }
        whole
    }

    /// The part of a module's name that no other package shares, as far as the name alone tells.
    pub fn root(self, module: &str) -> &str {
        let parts = |separator: char, count: usize| {
            module.match_indices(separator).nth(count - 1).map_or(module, |(end, _)| &module[..end])
        };
        match self {
            Self::Npm => parts('/', 1 + usize::from(module.starts_with('@'))),
            Self::Go => parts('/', if module.split('/').next().is_some_and(|host| host.contains('.')) { 3 } else { 1 }),
            Self::Maven => parts(
                '.',
                2 + usize::from(
                    ["org.apache.", "com.google.", "com.github.", "io.github.", "com.fasterxml."]
                        .iter()
                        .any(|it| module.starts_with(it)),
                ),
            ),
            Self::NuGet => parts('.', 1 + usize::from(module.starts_with("Microsoft."))),
            Self::Composer => parts('\\', 1),
            Self::Gems | Self::Pub => parts('/', 1).trim_start_matches("package:"),
            Self::PyPi | Self::Cargo | Self::Swift | Self::Hex => parts('.', 1),
        }
    }
}
