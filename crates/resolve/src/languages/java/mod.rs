//! Java: packages, and the library that every program has.

mod conversions;
mod overloads;
#[cfg(test)]
mod tests;

use snapdex_model::Outline;
use snapdex_model::facts::{Flags, Space};

use crate::dialect::Dialect;
use crate::engine::{Arguments, Engine, FileId, Found, Hit, Rules, Type};
use crate::languages::owners;
use crate::paths;
use crate::prelude::Prelude;

/// Lists a file by its package.
const PACKAGE: &str = "package";

static PRELUDE: Prelude = Prelude::new("java", include_str!("prelude.java"), include_str!("builtins.txt"));

pub(super) struct Java;

impl Rules for Java {
    fn dialect(&self) -> &'static Dialect {
        &Dialect {
            call_member: "()",
            root_class: "Object",
            has_true_overloads: true,
            passes_on: Flags::STATIC,
            has_nominal_types: true,
            ..Dialect::PLAIN
        }
    }

    fn prelude(&self) -> &'static Prelude {
        &PRELUDE
    }

    fn list(&self, _: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
        for package in outline.settings_named(PACKAGE) {
            add(PACKAGE, package);
            owners::list(package, add);
        }
    }

    fn package_of<'o>(&self, _: &'o str, outline: &'o Outline) -> Option<&'o str> {
        Some(outline.setting(PACKAGE).unwrap_or_default())
    }

    fn module<'a>(&self, engine: &mut Engine<'a>, _: FileId, package: &'a str) -> Type {
        match package {
            _ if engine.is_listed(PACKAGE, package) => engine.package(package),
            _ if is_described(package) => engine.standard(package),
            _ => owners::undeclared(engine, package),
        }
    }

    fn package_folder(&self, engine: &mut Engine, package: &str) -> Option<String> {
        let files = engine.listed(PACKAGE, package, FileId::HOME);
        engine.nearest(FileId::HOME, files).map(|file| paths::folder(engine.path(file)).to_owned())
    }

    /// A package may go on in a library, or in generated code.
    fn package_member<'a>(&self, engine: &mut Engine<'a>, package: &str, name: &'a str, space: Space) -> Found {
        engine.declared_in_package(package, name, space).or_else(|| Found::Undeclared(engine.assumed(name)))
    }

    fn unbound<'a>(&self, engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
        let own =
            if file == FileId::PRELUDE { Found::Missing } else { engine.declared_in_package("java.lang", name, space) };
        own.or_else(|| engine.in_prelude(name, space))
    }

    fn choose(&self, engine: &mut Engine, functions: &[Hit], arguments: Arguments) -> Option<Hit> {
        overloads::choose(engine, functions, arguments)
    }
}

/// Whether the prelude's classes may be meant by a name in this package. Others reuse some of those names.
fn is_described(package: &str) -> bool {
    ["java.lang", "java.util", "java.io"].iter().any(|described| package.starts_with(described))
}
