//! The profile of each language.

mod c;
mod documents;
mod dotnet;
mod forms;
mod functional;
mod go;
mod jvm;
mod mobile;
mod php;
mod python;
mod ruby;
mod rust;
mod script;
mod scripting;
mod templates;
mod tooling;

pub(crate) use c::{C, CPP, ZIG};
pub(crate) use documents::{GO_MODULE, JSON, MARKDOWN, PLAIN, TOML, YAML};
pub(crate) use dotnet::{CSHARP, FSHARP};
pub(crate) use functional::{CLOJURE, ELIXIR, ERLANG, HASKELL, OCAML};
pub(crate) use go::GO;
pub(crate) use jvm::{GROOVY, JAVA, KOTLIN, SCALA};
pub(crate) use mobile::{DART, SWIFT};
pub(crate) use php::PHP;
pub(crate) use python::{NOTEBOOK, PYTHON};
pub(crate) use ruby::RUBY;
pub(crate) use rust::RUST;
pub(crate) use script::{PAGE, SCRIPT};
pub(crate) use scripting::{BASH, JULIA, LUA, POWERSHELL, R, VIM};
pub(crate) use templates::{BLADE, ERB, JINJA, RAZOR};
pub(crate) use tooling::{CSS, DOCKERFILE, MAKE, PROTOBUF, SCSS};
