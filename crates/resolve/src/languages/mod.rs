//! The rules of each family of languages.

mod c;
mod class_based;
mod full_names;
mod go;
mod java;
mod owners;
mod php;
mod plain;
mod python;
mod ruby;
mod rust;
mod typescript;

use snapdex_model::Outline;
use snapdex_model::facts::Family;

use crate::engine::Rules;

pub(crate) fn rules_of(outline: &Outline) -> Option<&'static dyn Rules> {
    Some(match outline.family {
        Family::None => return None,
        Family::C => &c::C,
        Family::Java => class_based::beside_java(outline).unwrap_or(&java::Java),
        Family::CSharp => &class_based::CSHARP,
        Family::Swift => &class_based::SWIFT,
        Family::Dart => &class_based::DART,
        Family::Script => &typescript::TypeScript,
        Family::Python => &python::Python,
        Family::Php => &php::Php,
        Family::Ruby => &ruby::Ruby,
        Family::Go => &go::Go,
        Family::Rust => &rust::Rust,
        Family::Clojure => &plain::CLOJURE,
        Family::Elixir => &plain::ELIXIR,
        Family::FSharp => &plain::FSHARP,
        Family::Haskell => &plain::HASKELL,

        Family::Dockerfile => &plain::DOCKERFILE,
        Family::Erlang => &plain::ERLANG,
        Family::Groovy => &plain::GROOVY,
        Family::Julia => &plain::JULIA,
        Family::Lua => &plain::LUA,
        Family::Make => &plain::MAKE,
        Family::OCaml => &plain::OCAML,
        Family::PowerShell => &plain::POWERSHELL,
        Family::Protobuf => &plain::PROTOBUF,
        Family::R => &plain::R,
        Family::Shell => &plain::SHELL,
        Family::Stylesheet => &plain::STYLESHEET,
        Family::Vim => &plain::VIM,
        Family::Zig => &plain::ZIG,
    })
}
