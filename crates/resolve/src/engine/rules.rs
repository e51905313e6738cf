//! What a family of languages tells the engine, which is handed its rules and knows no language.

use snapdex_model::facts::{ExprId, Flags, Space};
use snapdex_model::{Outline, ReferenceKind};

use super::{Arguments, DefRef, Engine, FileId, Found, Hit, Type, Types};
use crate::dialect::Dialect;
use crate::prelude::Prelude;

/// The rules of one family. They may read other files only through the [`Engine`], which records what is read.
pub(crate) trait Rules: Sync {
    fn dialect(&self) -> &Dialect;

    fn prelude(&self) -> &'static Prelude;

    /// Lists a source file or manifest under topics and names, for [`Engine::listed`] to find.
    fn list(&self, _path: &str, _outline: &Outline, _add: &mut dyn FnMut(&str, &str)) {}

    /// The package that a file's top-level names belong to, where files share one. Its types can be extended only
    /// within it.
    fn package_of<'o>(&self, _path: &'o str, _outline: &'o Outline) -> Option<&'o str> {
        None
    }

    /// Whether the extensions that `definer` gives to a named type apply in `user`.
    fn sees_extensions(&self, _engine: &mut Engine, _user: FileId, _definer: FileId) -> bool {
        true
    }

    /// What a module specifier means in `file`: an [`Engine::module_of`] some file, an [`Engine::package`],
    /// something [`Engine::outside`], or [`Type::UNKNOWN`] for a part of the project that is not found.
    fn module<'a>(&self, engine: &mut Engine<'a>, file: FileId, specifier: &'a str) -> Type;

    /// The names of the default exports of the files that a specifier may mean, though it led to none.
    fn likely_default_exports<'a>(&self, _engine: &mut Engine<'a>, _specifier: &str) -> Vec<&'a str> {
        Vec::new()
    }

    /// Whether the file being resolved can write a path to something outside. If not, only its imports are listed.
    fn has_outside_paths(&self, _engine: &mut Engine) -> bool {
        true
    }

    /// Whether a module that is read as a part of the [standard](Engine::standard) library is a package after all.
    fn is_package(&self, _engine: &mut Engine, _file: FileId, _module: &str) -> bool {
        false
    }

    /// What an import of this package leads to, if that is a folder.
    fn package_folder(&self, _engine: &mut Engine, package: &str) -> Option<String> {
        Some(package.to_owned())
    }

    /// A member of a package.
    fn package_member<'a>(&self, engine: &mut Engine<'a>, package: &str, name: &'a str, space: Space) -> Found {
        engine.declared_in_package(package, name, space)
    }

    /// A member that a module neither declares nor imports, such as a submodule.
    fn implied_member<'a>(&self, _engine: &mut Engine<'a>, _module: DefRef, _name: &'a str, _space: Space) -> Found {
        Found::Missing
    }

    /// What a name means inside a declaration, where no local binds it.
    fn scoped<'a>(&self, engine: &mut Engine<'a>, scope: DefRef, name: &'a str, space: Space) -> Found {
        engine.in_scope(scope, name, space)
    }

    /// A member of a type, or of a value that is no module.
    fn member<'a>(&self, engine: &mut Engine<'a>, receiver: Type, name: &'a str, space: Space) -> Found {
        engine.typed_member(receiver, name, space)
    }

    /// The other declarations that make one class with this one.
    fn other_parts(&self, _engine: &mut Engine, _class: DefRef) -> Vec<DefRef> {
        Vec::new()
    }

    /// What a name means at the top level of `file`.
    fn top_level<'a>(&self, engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
        engine
            .declared_inside(file.root(), name, space)
            .or_else(|| engine.in_own_package(file, name, space))
            .or_else(|| engine.globbed_inside(file.root(), name, space))
    }

    /// What a name means when no scope has it. If this misses too, it is built in or a candidate.
    fn unbound<'a>(&self, engine: &mut Engine<'a>, _file: FileId, name: &'a str, space: Space) -> Found {
        engine.in_prelude(name, space)
    }

    /// What `receiver.name` means where it is written in `file`.
    fn written_member<'a>(
        &self,
        engine: &mut Engine<'a>,
        _file: FileId,
        receiver: Type,
        name: &'a str,
        space: Space,
    ) -> Found {
        engine.member(receiver, name, space)
    }

    /// How a name that is not called is used, where that depends on what it leads to.
    fn kind_of_use(&self, _engine: &Engine, written: ReferenceKind, _target: DefRef) -> ReferenceKind {
        written
    }

    /// Whether a declaration belongs to another build than the file being resolved, and so comes last.
    fn is_fallback(&self, engine: &mut Engine, def: DefRef) -> bool {
        engine.def(def).flags.has(Flags::FALLBACK)
    }

    /// Whether an extension of any type gives `ty` a member of this name.
    fn is_within_bounds(&self, _engine: &mut Engine, _extension: DefRef, _ty: Type, _name: &str) -> bool {
        true
    }

    /// Whether the code in `scope` sees the private members of a module that it imports everything from.
    fn sees_private(&self, _engine: &mut Engine, _scope: DefRef, _module: DefRef) -> bool {
        false
    }

    /// What a call of `receiver.name` in the file being resolved reaches, where that is not just what was `found`.
    fn dispatch<'a>(
        &self,
        _engine: &mut Engine<'a>,
        found: Found,
        _receiver: ExprId,
        _name: &'a str,
        _arguments: Option<Arguments>,
    ) -> Found {
        found
    }

    /// What an edge to a declaration leads to, where that may be a prototype of something defined elsewhere.
    fn definition(&self, _engine: &mut Engine, declared: DefRef) -> Hit {
        declared.into()
    }

    /// The methods that a method overrides or implements.
    fn overridden(&self, engine: &mut Engine, method: DefRef) -> Vec<DefRef> {
        engine.overridden(method)
    }

    /// The interfaces that a type implements without naming them.
    fn implicit_supertypes(&self, _engine: &mut Engine, _ty: Type) -> Types {
        Types::new()
    }

    /// The type of the elements of a sequence.
    fn element(&self, engine: &mut Engine, sequence: Type) -> Type {
        engine.type_argument(sequence, 0)
    }

    /// The function that a call with these arguments reaches.
    fn choose(&self, engine: &mut Engine, functions: &[Hit], arguments: Arguments) -> Option<Hit> {
        engine.best_fitting(functions, arguments)
    }
}
