//! Ruby: constants, which are one tree across all files, and classes that several files add to.

mod constants;
mod pages;
#[cfg(test)]
mod tests;

use snapdex_model::Outline;
use snapdex_model::facts::{DefKind, Facts, Flags, Space, flows};

use crate::dialect::{Dialect, Typing};
use crate::engine::{DefRef, Engine, FileId, Found, Rules, Shape, Type};
use crate::paths;
use crate::prelude::Prelude;

/// Lists a file by what `require` calls it.
const FEATURE: &str = "feature";
/// Lists a file by the methods that it adds to the classes and modules of the standard library.
const CORE_METHOD: &str = "core method";
/// The folders that are on the load path by convention.
const LOAD_PATH: [&str; 3] = ["lib", "test", "spec"];

static PRELUDE: Prelude = Prelude::new(
    "ruby",
    concat!(include_str!("prelude.rb.txt"), include_str!("models.rb.txt")),
    include_str!("builtins.txt"),
)
.with_members(include_str!("members.txt"));

pub(super) struct Ruby;

impl Rules for Ruby {
    fn dialect(&self) -> &'static Dialect {
        &Dialect {
            constructor: "initialize",
            construct_member: "new",
            tuple_class: "Array",
            root_class: "Object",
            typing: Typing::Forwarding,
            ..Dialect::PLAIN
        }
    }

    fn prelude(&self) -> &'static Prelude {
        &PRELUDE
    }

    fn list(&self, path: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
        let roots = paths::outwards(paths::folder(path)).filter(|root| LOAD_PATH.contains(&paths::file_name(root)));
        roots.for_each(|root| add(FEATURE, &path[root.len() + 1..]));
        constants::list(outline, add);
        pages::list(outline, add);
        let facts = Facts::of(outline);
        for (_, def) in facts.visible_defs().filter(|(_, def)| def.kind == DefKind::Function) {
            if PRELUDE.has_name(facts.name(facts.def(def.parent).name)) {
                add(CORE_METHOD, facts.name(def.name));
            }
        }
    }

    fn module<'a>(&self, engine: &mut Engine<'a>, file: FileId, specifier: &'a str) -> Type {
        let wanted = format!("{}.rb", specifier.trim_end_matches(".rb"));
        let required = match specifier.starts_with('.') {
            true => engine.file_beside(file, &wanted),
            false => {
                let files = engine.listed(FEATURE, &wanted, file).into_iter().filter(|&other| other != file);
                engine.nearest(file, files)
            }
        };
        match required {
            Some(required) => engine.module_of(required),
            None => engine.external(specifier),
        }
    }

    fn scoped<'a>(&self, engine: &mut Engine<'a>, scope: DefRef, name: &'a str, space: Space) -> Found {
        if space.has(Space::TYPE) {
            return constants::in_scope(engine, scope, name, space);
        }
        // What a block outside any class calls may be a method of whatever runs the block.
        let object = engine.builtin_type("Object", &[]);
        let function =
            pages::in_page(engine, scope.file, name, space).or_else(|| constants::declared_in(engine, "", name, space));
        function.or_else(|| engine.inherited(object, name, space)).or_else(|| Found::Unknown)
    }

    fn member<'a>(&self, engine: &mut Engine<'a>, receiver: Type, name: &'a str, space: Space) -> Found {
        let (ty, side) = match engine.shape(receiver) {
            _ if name == flows::YIELDED => return Found::Undeclared(engine.yielded(receiver)),
            Shape::Instance(_, held) if name == flows::ITEM => {
                return Found::Undeclared(engine.items(held).last().copied().unwrap_or_default());
            }
            _ if name == flows::ITEM => return Found::Unknown,
            Shape::Static(class) if space.has(Space::TYPE) => {
                let constant = constants::in_class(engine, class, name, space);
                return constant.or_else(|| engine.typed_member(receiver, name, space));
            }
            Shape::Static(class) if space.has(Space::METHOD) => (class, Space::SINGLETON),
            _ => (receiver, space),
        };
        let found = engine.typed_member(receiver, name, side);
        // A function outside any class is a private method of every object.
        match (engine.shape(ty), &found) {
            (Shape::This(class), Found::Missing | Found::Undeclared(_) | Found::Assumed(_))
                if space == Space::METHOD =>
            {
                let helper = pages::beside_helper(engine, class.file, name);
                helper.or_else(|| constants::declared_in(engine, "", name, space)).or_else(|| found)
            }
            // The prelude does not say which of those inherit from which.
            (_, &Found::Undeclared(ty)) if engine.is_listed(CORE_METHOD, name) => Found::Assumed(ty),
            // What is added to a core class only if it lacks it, as a rule, it has by now.
            (_, Found::Declared(hits)) if is_polyfill(engine, hits[0].def) => Found::Assumed(Type::FOREIGN),
            _ => found,
        }
    }

    /// A hash holds pairs, a class that stands for a relation its own instances, and any other what its `each` yields.
    fn element(&self, engine: &mut Engine, sequence: Type) -> Type {
        match engine.shape(sequence) {
            Shape::Instance(_, held) if engine.items(held).len() == 2 => engine.intern(Shape::Tuple(held)),
            Shape::Instance(class, _) if class.file != FileId::PRELUDE => {
                let each = engine.member(sequence, "each", Space::METHOD);
                let each = engine.type_of(&each);
                let yielded = engine.yielded(each);
                engine.part(yielded, 0)
            }
            Shape::Static(_) => engine.call_method(sequence, "__element"),
            _ => engine.type_argument(sequence, 0),
        }
    }

    fn other_parts(&self, engine: &mut Engine, class: DefRef) -> Vec<DefRef> {
        constants::other_parts(engine, class)
    }
}

fn is_polyfill(engine: &Engine, method: DefRef) -> bool {
    engine.def(method).flags.has(Flags::FALLBACK) && PRELUDE.has_name(engine.name_of(engine.parent(method)))
}
