//! The table of languages.

mod c;
mod class_based;
mod documents;
pub(crate) mod go;
mod java;
mod notebook;
mod php;
mod python;
mod queries;
mod ruby;
mod rust;
mod scanners;
mod templates;
mod typescript;

use crate::language::Language;

/// Where two rows take one file, the first has it.
pub(crate) static LANGUAGES: &[&Language] = &[
    &python::PYTHON,
    &python::PYPROJECT,
    &python::PIPFILE,
    &python::SETUP_CFG,
    &python::REQUIREMENTS,
    &typescript::TYPESCRIPT,
    &typescript::TSX,
    &typescript::JAVASCRIPT,
    &typescript::FLOW,
    &typescript::PACKAGE_JSON,
    &typescript::TSCONFIG,
    &typescript::SHARED_TSCONFIG,
    &go::GO,
    &go::GO_MODULE,
    &rust::RUST,
    &rust::CARGO,
    &java::JAVA,
    &class_based::kotlin::KOTLIN,
    &class_based::scala::SCALA,
    &class_based::csharp::CSHARP,
    &class_based::csharp::project::CSHARP_PROJECT,
    &class_based::swift::SWIFT,
    &class_based::dart::DART,
    &class_based::dart::PUBSPEC,
    &c::cpp::CPP,
    &c::cpp::CPP_HEADER,
    &c::C,
    &php::PHP,
    &php::COMPOSER,
    &ruby::RUBY,
    &typescript::VUE,
    &typescript::SVELTE,
    &typescript::HTML,
    &typescript::ASTRO,
    &typescript::JINJA,
    &typescript::TEXT_TEMPLATE,
    &ruby::ERB,
    &ruby::VIEW_BUILDER,
    &php::BLADE,
    &class_based::csharp::RAZOR,
    &python::NOTEBOOK,
    &queries::R_NOTEBOOK,
    &queries::JULIA_NOTEBOOK,
    &queries::BASH,
    &queries::CLOJURE,
    &queries::ELIXIR,
    &queries::ERLANG,
    &queries::FSHARP,
    &queries::HASKELL,
    &queries::JULIA,
    &queries::LUA,
    &queries::OCAML,
    &queries::OCAML_INTERFACE,
    &queries::POWERSHELL,
    &queries::PROTOBUF,
    &queries::R,
    &queries::ZIG,
    &scanners::CSS,
    &scanners::SCSS,
    &scanners::DOCKERFILE,
    &scanners::GROOVY,
    &scanners::MAKE,
    &scanners::VIM,
    &documents::JSON,
    &documents::MARKDOWN,
    &documents::TOML,
    &documents::YAML,
];
