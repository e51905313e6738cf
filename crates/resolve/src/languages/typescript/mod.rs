//! TypeScript and JavaScript: where their imports lead, and what their globals are.

mod globals;
mod packages;
mod sources;
mod specifiers;
#[cfg(test)]
mod tests;
mod tsconfig;
mod workspace;

use snapdex_model::Outline;
use snapdex_model::facts::script::{CALL_SIGNATURE, CONSTRUCT, CONSTRUCTOR, DEFAULT_EXPORT, ELEMENT, INDEX};
use snapdex_model::facts::{Flags, Space};

use crate::dialect::{Dialect, Typing};
use crate::engine::{Engine, FileId, Found, Rules, Type};
use crate::prelude::Prelude;

static PRELUDE: Prelude = Prelude::new("typescript", include_str!("prelude.d.ts"), include_str!("builtins.txt"))
    .with_members(include_str!("members.txt"));

pub(super) struct TypeScript;

impl Rules for TypeScript {
    fn dialect(&self) -> &'static Dialect {
        &Dialect {
            constructor: CONSTRUCTOR,
            call_member: CALL_SIGNATURE,
            construct_member: CONSTRUCT,
            default_export: DEFAULT_EXPORT,
            tuple_class: "Array",
            root_class: "AnyObject",
            passes_on: Flags::PRIVATE,
            has_extensions: true,
            typing: Typing::Inferred,
            ..Dialect::PLAIN
        }
    }

    fn prelude(&self) -> &'static Prelude {
        &PRELUDE
    }

    fn list(&self, path: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
        sources::list(path, add);
        workspace::list(outline, add);
        globals::list(outline, add);
    }

    fn module<'a>(&self, engine: &mut Engine<'a>, file: FileId, specifier: &'a str) -> Type {
        specifiers::module(engine, file, specifier)
    }

    /// The only package is the global object.
    fn package_member<'a>(&self, engine: &mut Engine<'a>, _: &str, name: &'a str, space: Space) -> Found {
        self.unbound(engine, FileId::HOME, name, space).or_else(|| match PRELUDE.has_name(name) {
            true => Found::Undeclared(Type::FOREIGN),
            false => Found::Assumed(Type::FOREIGN),
        })
    }

    fn likely_default_exports<'a>(&self, engine: &mut Engine<'a>, specifier: &str) -> Vec<&'a str> {
        let files = sources::by_end(engine, specifier);
        let exports: Vec<_> =
            files.into_iter().map(|file| engine.declared_outside(file.root(), DEFAULT_EXPORT, Space::ALL)).collect();
        let defs = exports.iter().filter_map(|export| export.hits().first()).map(|hit| hit.def);
        let mut names: Vec<_> =
            defs.filter(|&def| engine.def(def).is_symbol()).map(|def| engine.name_of(def)).collect();
        names.dedup();
        names
    }

    fn package_folder(&self, _: &mut Engine, _: &str) -> Option<String> {
        None
    }

    fn top_level<'a>(&self, engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
        engine.declared_inside(file.root(), name, space)
    }

    fn unbound<'a>(&self, engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
        match name {
            "window" | "globalThis" | "global" => Found::Undeclared(engine.package("")),
            _ => engine.in_prelude(name, space).or_else(|| globals::find(engine, file, name, space)),
        }
    }

    fn element(&self, engine: &mut Engine, sequence: Type) -> Type {
        let found = engine.inherited(sequence, ELEMENT, Space::VALUE);
        let found = found.or_else(|| engine.inherited(sequence, INDEX, Space::VALUE));
        engine.type_of(&found)
    }

    /// An index signature gives a type every property, though not an array.
    fn member<'a>(&self, engine: &mut Engine<'a>, receiver: Type, name: &'a str, space: Space) -> Found {
        let found = engine.typed_member(receiver, name, space);
        if !found.hits().is_empty() {
            return found;
        }
        let index = engine.inherited(receiver, INDEX, Space::VALUE);
        let is_indexed = index != Found::Missing && engine.inherited(receiver, ELEMENT, Space::VALUE) == Found::Missing;
        is_indexed.then(|| engine.type_of(&index)).filter(|any| any.is_known()).map_or(found, Found::Assumed)
    }
}
