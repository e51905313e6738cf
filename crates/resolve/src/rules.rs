//! What a family of languages tells the engine.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use snapdex_model::facts::{ExprId, Facts, Flags, Space};
use snapdex_model::{Outline, ReferenceKind};
use snapdex_syntax::{Extractor, Language, Limits};

use crate::engine::{Arguments, DefRef, Engine, FileId, Found, Hit, Type, Types};

/// The rules of one family. They may read other files only through the [`Engine`], which records what is read.
pub(crate) trait Rules: Sync {
    fn dialect(&self) -> &Dialect;

    fn prelude(&self) -> &'static Prelude;

    /// Lists a source file or manifest under topics and names, for [`Engine::listed`] to find.
    fn list(&self, _path: &str, _outline: &Outline, _add: &mut dyn FnMut(&str, &str)) {}

    /// The package that a file's top-level names belong to, where files share one.
    fn package_of<'o>(&self, _path: &'o str, _outline: &'o Outline) -> Option<&'o str> {
        None
    }

    /// The part of the project within which the types that a file declares can be extended; all of it if empty.
    fn extension_scope<'p>(&self, _path: &'p str) -> &'p str {
        ""
    }

    /// Whether the extensions that `definer` gives to a named type apply in `user`.
    fn sees_extensions(&self, _engine: &mut Engine, _user: FileId, _definer: FileId) -> bool {
        true
    }

    /// What a module specifier means in `file`: an [`Engine::module_of`] some file, an [`Engine::package`],
    /// [`Engine::standard`], [`Engine::external`], or [`Type::UNKNOWN`] for a part of the project that is not found.
    fn module<'a>(&self, engine: &mut Engine<'a>, file: FileId, specifier: &'a str) -> Type;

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

    /// What a name means when no scope has it. If this misses too, the name is external.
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

    /// Whether an extension belongs to another build than the file being resolved, and so comes last.
    fn is_fallback(&self, engine: &mut Engine, extension: DefRef) -> bool {
        engine.def(extension).flags.has(Flags::FALLBACK)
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
    fn definition(&self, _engine: &mut Engine, declared: DefRef) -> DefRef {
        declared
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

    /// The type of every member that `receiver` does not declare, if it has one.
    fn any_member(&self, _engine: &mut Engine, _receiver: Type) -> Type {
        Type::UNKNOWN
    }

    /// The function that a call with these arguments reaches.
    fn choose(&self, engine: &mut Engine, functions: &[Hit], arguments: Arguments) -> Option<Hit> {
        engine.best_fitting(functions, arguments)
    }
}

/// The choices that need no code. An empty name means that the family has no such thing.
pub(crate) struct Dialect {
    /// The name of constructors, where they are not named after their class.
    pub constructor: &'static str,
    /// The member that makes an instance callable.
    pub call_member: &'static str,
    /// The member that lets an instance stand for a class, and whose result is what that class makes.
    pub construct_member: &'static str,
    /// The member, a type or a field, that holds what a wrapper passes unknown members on to.
    pub wrapped_member: &'static str,
    /// The built-in class that gives tuples their members.
    pub tuple_class: &'static str,
    /// The built-in class whose members every instance has.
    pub root_class: &'static str,
    /// Whether a type's static members cannot be reached through its instances.
    pub hides_statics: bool,
    /// Whether types can have extensions.
    pub has_extensions: bool,
    /// Whether a path leads to a module's private members too. Code that compiles names none that it may not see.
    pub paths_reach_private: bool,
    /// Whether an inherited member that is fewer steps away comes first, whatever the order of the bases.
    pub prefers_shallow_members: bool,
    /// Whether a value that external code hands over has no members but external ones.
    pub has_closed_foreign_values: bool,
    /// Whether overloads have a body each, add to the inherited ones, and are chosen by best fit. Otherwise they
    /// are signatures of one body, hide what is inherited, and the first that fits is chosen.
    pub has_true_overloads: bool,
    /// Whether a type does not inherit the private members of its supertypes.
    pub hides_private_members: bool,
    /// Whether a method that only one type has is taken to be meant, when the receiver's type is unknown.
    pub guesses_by_name: bool,
}

impl Dialect {
    pub const PLAIN: Self = Self {
        constructor: "",
        call_member: "",
        construct_member: "",
        wrapped_member: "",
        tuple_class: "",
        root_class: "",
        hides_statics: false,
        has_extensions: false,
        paths_reach_private: false,
        prefers_shallow_members: false,
        has_closed_foreign_values: false,
        has_true_overloads: false,
        hides_private_members: false,
        guesses_by_name: false,
    };
}

/// Declarations of the built-in types that values of the project's types pass through, such as collections.
///
/// They are written in the language itself, all in one flat scope, and extracted on first use. Nothing has to be
/// complete: what a prelude lacks is external.
pub(crate) struct Prelude {
    language: &'static str,
    text: &'static str,
    outline: OnceLock<Outline>,
    member_names: OnceLock<FxHashSet<&'static str>>,
}

impl Prelude {
    pub const fn new(language: &'static str, text: &'static str) -> Self {
        Self { language, text, outline: OnceLock::new(), member_names: OnceLock::new() }
    }

    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| {
            let text = self.text.replace('\r', "");
            let extract = |language| Extractor::new().extract(language, &text, &Limits::default()).outline;
            Language::named(self.language).map(extract).unwrap_or_default()
        })
    }

    /// Whether anything built in has a member of this name.
    pub fn has_member(&'static self, name: &str) -> bool {
        let collect = || {
            let facts = Facts::of(self.outline());
            let members = facts.visible_defs().filter(|(_, def)| def.flags.has(Flags::MEMBER));
            members.map(|(_, def)| facts.name(def.name)).collect()
        };
        self.member_names.get_or_init(collect).contains(name)
    }
}
