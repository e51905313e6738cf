//! The languages that are a grammar and a query. [`crate::marks`] explains what the queries say.

use snapdex_model::facts::Family;

use super::notebook;
use crate::language::{Files, Language, Method};
use crate::marks::Queries;
use crate::profile::languages as profiles;

/// The method of a language whose query is in a file beside this one.
macro_rules! queries {
    ($grammar:expr, $file:literal) => {
        queries!($grammar, $file, None)
    };
    ($grammar:expr, $file:literal, $find:expr) => {{
        static QUERIES: Queries = Queries::new($grammar, include_str!($file));
        Method::Queries(&QUERIES, $find)
    }};
}

pub(super) static BASH: Language = Language {
    name: "bash",
    family: Family::Shell,
    profile: &profiles::BASH,
    files: Files {
        names: &[".bashrc", ".bash_profile", ".profile", ".zshrc", "PKGBUILD"],
        extensions: &["sh", "bash", "bats", "ksh", "zsh"],
        interpreters: &["sh", "bash", "ash", "dash", "ksh", "zsh", "bats"],
        ..Files::NONE
    },
    method: queries!(tree_sitter_bash::LANGUAGE, "bash.scm"),
};

pub(super) static CLOJURE: Language = Language {
    name: "clojure",
    family: Family::Clojure,
    profile: &profiles::CLOJURE,
    files: Files { extensions: &["clj", "cljs", "cljc", "bb"], interpreters: &["bb"], ..Files::NONE },
    method: queries!(tree_sitter_clojure_orchard::LANGUAGE, "clojure.scm"),
};

pub(super) static ELIXIR: Language = Language {
    name: "elixir",
    family: Family::Elixir,
    profile: &profiles::ELIXIR,
    files: Files { extensions: &["ex", "exs"], interpreters: &["elixir"], ..Files::NONE },
    method: queries!(tree_sitter_elixir::LANGUAGE, "elixir.scm"),
};

pub(super) static ERLANG: Language = Language {
    name: "erlang",
    family: Family::Erlang,
    profile: &profiles::ERLANG,
    files: Files { extensions: &["erl", "hrl", "escript"], interpreters: &["escript"], ..Files::NONE },
    method: queries!(tree_sitter_erlang::LANGUAGE, "erlang.scm"),
};

pub(super) static FSHARP: Language = Language {
    name: "fsharp",
    family: Family::FSharp,
    profile: &profiles::FSHARP,
    files: Files {
        extensions: &["fs", "fsx"],
        // Fragment shaders share the extension.
        content: |text| !text.contains("void main("),
        ..Files::NONE
    },
    method: queries!(tree_sitter_fsharp::LANGUAGE_FSHARP, "fsharp.scm"),
};

pub(super) static HASKELL: Language = Language {
    name: "haskell",
    family: Family::Haskell,
    profile: &profiles::HASKELL,
    files: Files { extensions: &["hs"], interpreters: &["runghc", "runhaskell"], ..Files::NONE },
    method: queries!(tree_sitter_haskell::LANGUAGE, "haskell.scm"),
};

pub(super) static JULIA: Language = Language {
    name: "julia",
    family: Family::Julia,
    profile: &profiles::JULIA,
    files: Files { extensions: &["jl"], interpreters: &["julia"], ..Files::NONE },
    method: queries!(tree_sitter_julia::LANGUAGE, "julia.scm"),
};

pub(super) static JULIA_NOTEBOOK: Language = Language {
    name: "notebook",
    family: Family::Julia,
    profile: &profiles::NOTEBOOK,
    files: Files { extensions: &["ipynb"], content: |text| notebook::is_in(text, "julia"), ..Files::NONE },
    method: queries!(tree_sitter_julia::LANGUAGE, "julia.scm", Some(notebook::code)),
};

pub(super) static LUA: Language = Language {
    name: "lua",
    family: Family::Lua,
    profile: &profiles::LUA,
    files: Files { extensions: &["lua"], interpreters: &["lua", "luajit"], ..Files::NONE },
    method: queries!(tree_sitter_lua::LANGUAGE, "lua.scm"),
};

pub(super) static OCAML: Language = Language {
    name: "ocaml",
    family: Family::OCaml,
    profile: &profiles::OCAML,
    files: Files { extensions: &["ml"], interpreters: &["ocaml"], ..Files::NONE },
    method: queries!(tree_sitter_ocaml::LANGUAGE_OCAML, "ocaml.scm"),
};

pub(super) static OCAML_INTERFACE: Language = Language {
    name: "ocaml",
    family: Family::OCaml,
    profile: &profiles::OCAML,
    files: Files { extensions: &["mli"], ..Files::NONE },
    method: queries!(tree_sitter_ocaml::LANGUAGE_OCAML_INTERFACE, "ocaml.scm"),
};

pub(super) static POWERSHELL: Language = Language {
    name: "powershell",
    family: Family::PowerShell,
    profile: &profiles::POWERSHELL,
    files: Files { extensions: &["ps1", "psm1"], interpreters: &["pwsh"], ..Files::NONE },
    method: queries!(tree_sitter_powershell::LANGUAGE, "powershell.scm"),
};

pub(super) static R: Language = Language {
    name: "r",
    family: Family::R,
    profile: &profiles::R,
    files: Files { names: &[".Rprofile"], extensions: &["r"], interpreters: &["Rscript"], ..Files::NONE },
    method: queries!(tree_sitter_r::LANGUAGE, "r.scm"),
};

pub(super) static R_NOTEBOOK: Language = Language {
    name: "notebook",
    family: Family::R,
    profile: &profiles::NOTEBOOK,
    files: Files { extensions: &["ipynb"], content: |text| notebook::is_in(text, "r"), ..Files::NONE },
    method: queries!(tree_sitter_r::LANGUAGE, "r.scm", Some(notebook::code)),
};

pub(super) static PROTOBUF: Language = Language {
    name: "protobuf",
    family: Family::Protobuf,
    profile: &profiles::PROTOBUF,
    files: Files { extensions: &["proto"], ..Files::NONE },
    method: queries!(tree_sitter_proto::LANGUAGE, "protobuf.scm"),
};

pub(super) static ZIG: Language = Language {
    name: "zig",
    family: Family::Zig,
    profile: &profiles::ZIG,
    files: Files { extensions: &["zig"], ..Files::NONE },
    method: queries!(tree_sitter_zig::LANGUAGE, "zig.scm"),
};
