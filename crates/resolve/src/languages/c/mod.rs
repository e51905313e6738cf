//! C and C++: where includes lead, and which of the definitions of a name a file means.

mod cpp;
mod includes;
mod language;
mod linkage;
mod platform;
mod standard;
#[cfg(test)]
mod tests;

use snapdex_model::Outline;
use snapdex_model::facts::Space;

use crate::dialect::Dialect;
use crate::engine::{Arguments, DefRef, Engine, FileId, Found, Hit, Rules, Shape, Type};
use crate::prelude::Prelude;

static PRELUDE: Prelude = Prelude::new("cpp", include_str!("cpp/prelude.hpp.txt"), "");

pub(super) struct C;

impl Rules for C {
    fn dialect(&self) -> &'static Dialect {
        &Dialect { call_member: "operator()", has_true_overloads: true, ..Dialect::PLAIN }
    }

    fn prelude(&self) -> &'static Prelude {
        &PRELUDE
    }

    fn list(&self, path: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
        includes::list(path, add);
        linkage::list(path, outline, add);
        if language::is_cpp_outline(outline) {
            cpp::scopes::list(path, outline, add);
            cpp::definitions::list(outline, add);
        }
    }

    fn module<'a>(&self, engine: &mut Engine<'a>, file: FileId, specifier: &'a str) -> Type {
        if specifier == "::" {
            return engine.package("");
        }
        match includes::find(engine, file, specifier) {
            Some(included) => engine.module_of(included),
            None => engine.external(specifier),
        }
    }

    fn has_outside_paths(&self, engine: &mut Engine) -> bool {
        language::is_cpp(engine, FileId::HOME)
    }

    fn package_member<'a>(&self, engine: &mut Engine<'a>, namespace: &str, name: &'a str, space: Space) -> Found {
        match namespace {
            "" => cpp::scopes::in_scope(engine, FileId::HOME.root(), name, space),
            _ => cpp::scopes::in_namespace(engine, FileId::HOME, namespace, name, space),
        }
    }

    fn scoped<'a>(&self, engine: &mut Engine<'a>, scope: DefRef, name: &'a str, space: Space) -> Found {
        match language::is_cpp(engine, scope.file) {
            true => {
                let found = cpp::scopes::in_scope(engine, scope, name, space);
                cpp::overloads::by_constness(engine, found, space)
            }
            false => engine.in_scope(scope, name, space),
        }
    }

    fn member<'a>(&self, engine: &mut Engine<'a>, receiver: Type, name: &'a str, space: Space) -> Found {
        cpp::implied::member(engine, receiver, name).unwrap_or_else(|| {
            let found = engine.typed_member(receiver, name, space);
            cpp::overloads::by_constness(engine, found, space).or_else(|| match engine.shape(receiver) {
                Shape::Static(class) => cpp::scopes::defined_outside(engine, FileId::HOME, class, name, space),
                _ => Found::Missing,
            })
        })
    }

    fn choose(&self, engine: &mut Engine, functions: &[Hit], arguments: Arguments) -> Option<Hit> {
        cpp::overloads::choose(engine, functions, arguments)
    }

    fn definition(&self, engine: &mut Engine, declared: DefRef) -> Hit {
        cpp::definitions::definition(engine, declared)
    }

    fn overridden(&self, engine: &mut Engine, method: DefRef) -> Vec<DefRef> {
        cpp::definitions::overridden(engine, method)
    }

    fn top_level<'a>(&self, engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
        linkage::find(engine, file, name, space)
    }

    /// A macro may have defined it, or the file that includes this one. So only the system's names are external.
    fn unbound<'a>(&self, engine: &mut Engine<'a>, _: FileId, name: &'a str, space: Space) -> Found {
        let is_predefined = space == Space::MACRO && name.starts_with('_');
        if standard::is_name(name) || is_predefined { Found::Undeclared(engine.external(name)) } else { Found::Unknown }
    }
}
