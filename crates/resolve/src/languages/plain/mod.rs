//! The languages that differ only in a few choices: how modules are named, and which names all files share.

mod builtins;
mod files;
mod globals;
mod modules;
#[cfg(test)]
mod tests;

use snapdex_model::Outline;
use snapdex_model::facts::Space;

use crate::dialect::{Dialect, Typing};
use crate::engine::{Arguments, DefRef, Engine, FileId, Found, Hit, Rules, Trusted, Type};
use crate::prelude::Prelude;
use files::{Files, Search};
use globals::Globals;
use modules::MODULE;

pub(super) struct Plain {
    dialect: Dialect,
    builtins: &'static Prelude,
    /// Whether a module can be named anywhere without an import.
    has_named_modules: bool,
    /// Whether each file is a module of its name.
    names_modules_by_file: bool,
    files: Files,
    globals: Globals,
    /// Whether a call chooses among functions by the types that its arguments have when it runs.
    has_multiple_dispatch: bool,
}

const fn plain(builtins: &'static Prelude) -> Plain {
    Plain {
        dialect: Dialect::PLAIN,
        builtins,
        has_named_modules: false,
        names_modules_by_file: false,
        files: Files::NONE,
        globals: Globals::None,
        has_multiple_dispatch: false,
    }
}

const fn named(builtins: &'static Prelude) -> Plain {
    Plain { has_named_modules: true, ..plain(builtins) }
}

const NOMINAL: Dialect = Dialect { has_nominal_types: true, ..Dialect::PLAIN };
const GUESSING: Dialect = Dialect { typing: Typing::Inferred, ..Dialect::PLAIN };
const OPEN: Dialect = Dialect { paths_reach_private: true, ..Dialect::PLAIN };

const ANYWHERE: Files = Files { patterns: &["*"], search: Search::Anywhere };
const BESIDE: Files = Files { patterns: &["*"], search: Search::Beside };
const LUA_FILES: Files = Files { patterns: &["*.lua", "*/init.lua"], search: Search::Dotted(&["lua", "src", "lib"]) };
const POWERSHELL_FILES: Files = Files { patterns: &["*", "*.psm1"], ..ANYWHERE };
const SASS: Files =
    Files { patterns: &["_*.scss", "*.scss", "*/_index.scss", "*/index.scss", "*.css", "*"], ..ANYWHERE };

pub(super) static CLOJURE: Plain = Plain { dialect: NOMINAL, ..named(&builtins::CLOJURE) };
pub(super) static ELIXIR: Plain = Plain { dialect: NOMINAL, ..named(&builtins::ELIXIR) };
pub(super) static FSHARP: Plain = Plain { dialect: NOMINAL, ..named(&builtins::FSHARP) };
pub(super) static HASKELL: Plain = named(&builtins::HASKELL);
pub(super) static DOCKERFILE: Plain = plain(&builtins::DOCKERFILE);
pub(super) static ERLANG: Plain = Plain { dialect: OPEN, files: ANYWHERE, ..named(&builtins::ERLANG) };
pub(super) static GROOVY: Plain = Plain {
    dialect: Dialect { typing: Typing::Inferred, ..NOMINAL },
    globals: Globals::Types,
    ..named(&builtins::GROOVY)
};
pub(super) static JULIA: Plain =
    Plain { files: BESIDE, globals: Globals::Included, has_multiple_dispatch: true, ..named(&builtins::JULIA) };
pub(super) static LUA: Plain =
    Plain { dialect: GUESSING, files: LUA_FILES, globals: Globals::Likely, ..plain(&builtins::LUA) };
pub(super) static MAKE: Plain = Plain { files: ANYWHERE, globals: Globals::Distinctive, ..plain(&builtins::MAKE) };
pub(super) static OCAML: Plain = Plain { names_modules_by_file: true, ..named(&builtins::OCAML) };
pub(super) static POWERSHELL: Plain =
    Plain { dialect: GUESSING, files: POWERSHELL_FILES, globals: Globals::AnyCase, ..plain(&builtins::POWERSHELL) };
pub(super) static PROTOBUF: Plain = Plain { files: ANYWHERE, ..plain(&builtins::PROTOBUF) };
pub(super) static R: Plain =
    Plain { dialect: GUESSING, files: ANYWHERE, globals: Globals::Likely, ..plain(&builtins::R) };
pub(super) static SHELL: Plain = Plain { files: ANYWHERE, globals: Globals::Distinctive, ..plain(&builtins::SHELL) };
pub(super) static STYLESHEET: Plain = Plain { files: SASS, globals: Globals::Likely, ..plain(&builtins::STYLESHEET) };
pub(super) static VIM: Plain =
    Plain { dialect: GUESSING, files: ANYWHERE, globals: Globals::Shared, ..plain(&builtins::VIM) };
pub(super) static ZIG: Plain = Plain { dialect: OPEN, files: BESIDE, ..plain(&builtins::ZIG) };

impl Rules for Plain {
    fn dialect(&self) -> &Dialect {
        &self.dialect
    }

    fn prelude(&self) -> &'static Prelude {
        self.builtins
    }

    fn list(&self, path: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
        self.files.list(path, add);
        self.globals.list(outline, add);
        if self.names_modules_by_file {
            modules::list_file(path, add);
        } else if self.has_named_modules {
            modules::list(outline, add);
        }
    }

    fn module<'a>(&self, engine: &mut Engine<'a>, file: FileId, specifier: &'a str) -> Type {
        if let Some(found) = self.files.find(engine, file, specifier) {
            return engine.module_of(found);
        }
        match self.has_named_modules.then(|| modules::find(engine, file, specifier, MODULE)) {
            Some(Found::Missing) | None => {
                engine.builtin_or_assumed(specifier, specifier.split('.').next().unwrap_or(specifier))
            }
            Some(found) => engine.type_of(&found),
        }
    }

    fn package_folder(&self, _: &mut Engine, _: &str) -> Option<String> {
        None
    }

    fn package_member<'a>(&self, engine: &mut Engine<'a>, package: &str, name: &'a str, space: Space) -> Found {
        // A library may add to a namespace of the project's.
        modules::find(engine, FileId::HOME, &format!("{package}.{name}"), space)
            .or_else(|| Found::Undeclared(engine.assumed(name)))
    }

    fn implied_member<'a>(&self, engine: &mut Engine<'a>, module: DefRef, name: &'a str, space: Space) -> Found {
        match self.has_named_modules && space.has(MODULE) {
            true => modules::below(engine, module, name, space),
            false => Found::Missing,
        }
    }

    fn unbound<'a>(&self, engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
        let is_module = self.has_named_modules && space.has(MODULE);
        let module = if is_module { modules::find(engine, file, name, space) } else { Found::Missing };
        module.or_else(|| self.globals.find(engine, file, name, space))
    }

    fn choose(&self, engine: &mut Engine, functions: &[Hit], arguments: Arguments) -> Option<Hit> {
        let is_open = self.has_multiple_dispatch && has_other_methods(engine, functions);
        Some(engine.best_fitting(functions, arguments)?.inferred_if(is_open))
    }
}

/// Whether a function has methods besides the first: here, in other files, or in the module that it is imported from.
fn has_other_methods(engine: &mut Engine, functions: &[Hit]) -> bool {
    let [only] = functions else { return true };
    let (owner, name) = (engine.parent(only.def), engine.name_of(only.def));
    engine.members_named(owner, name).count() > 1 || engine.listed(globals::OFFERS, name, only.def.file).len() > 1
}
