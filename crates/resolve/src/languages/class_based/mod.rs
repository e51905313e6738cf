//! C#, Kotlin, Scala, Swift and Dart, which differ in how they find modules and agree on members.

mod dart;
mod extensions;
mod language;
mod members;
mod overloads;
mod packages;
mod pages;
mod projects;
mod swift;
#[cfg(test)]
mod tests;

use snapdex_model::facts::{DefKind, Flags, Space, class_based as keys};
use snapdex_model::{Outline, ReferenceKind};

use crate::dialect::{Dialect, Typing};
use crate::engine::{Arguments, DefRef, Engine, FileId, Found, Hit, Rules, Type};
use crate::prelude::Prelude;
use language::ClassBased;

const OVERLOADING: Dialect = Dialect {
    call_member: "()",
    root_class: "Object",
    has_true_overloads: true,
    has_nominal_types: true,
    ..Dialect::PLAIN
};

static CSHARP_PRELUDE: Prelude =
    Prelude::new("csharp", include_str!("preludes/csharp.txt"), include_str!("builtins/csharp.txt"));
static KOTLIN_PRELUDE: Prelude = Prelude::new(
    "kotlin",
    include_str!("preludes/kotlin.txt"),
    concat!(include_str!("builtins/kotlin.txt"), include_str!("../java/builtins.txt")),
);
static SCALA_PRELUDE: Prelude = Prelude::new(
    "scala",
    include_str!("preludes/scala.txt"),
    concat!(include_str!("builtins/scala.txt"), include_str!("../java/builtins.txt")),
);
static SWIFT_PRELUDE: Prelude =
    Prelude::new("swift", include_str!("preludes/swift.txt"), include_str!("builtins/swift.txt"));
static DART_PRELUDE: Prelude =
    Prelude::new("dart", include_str!("preludes/dart.txt"), include_str!("builtins/dart.txt"));

pub(super) static CSHARP: ClassBased = ClassBased {
    dialect: &Dialect { capitalises_properties: true, capitalises_functions: true, ..OVERLOADING },
    prelude: &CSHARP_PRELUDE,
    modules: &packages::Packages,
    calls_without_parentheses: false,
};

static KOTLIN: ClassBased = ClassBased {
    dialect: &OVERLOADING,
    prelude: &KOTLIN_PRELUDE,
    modules: &packages::Packages,
    calls_without_parentheses: false,
};

static SCALA: ClassBased = ClassBased {
    dialect: &OVERLOADING,
    prelude: &SCALA_PRELUDE,
    modules: &packages::Packages,
    calls_without_parentheses: true,
};

pub(super) static SWIFT: ClassBased = ClassBased {
    dialect: &Dialect { constructor: "init", has_extensions: true, typing: Typing::Inferred, ..OVERLOADING },
    prelude: &SWIFT_PRELUDE,
    modules: &swift::Targets,
    calls_without_parentheses: false,
};

pub(super) static DART: ClassBased = ClassBased {
    dialect: &Dialect { has_true_overloads: false, typing: Typing::Inferred, ..OVERLOADING },
    prelude: &DART_PRELUDE,
    modules: &dart::Libraries,
    calls_without_parentheses: false,
};

/// The rules for a file of Java's family that is not in Java.
pub(super) fn beside_java(outline: &Outline) -> Option<&'static dyn Rules> {
    match outline.setting(keys::LANGUAGE)? {
        "kotlin" => Some(&KOTLIN),
        "scala" => Some(&SCALA),
        _ => None,
    }
}

impl Rules for ClassBased {
    fn dialect(&self) -> &'static Dialect {
        self.dialect
    }

    fn prelude(&self) -> &'static Prelude {
        self.prelude
    }

    fn list(&self, path: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
        self.modules.list(path, outline, add);
        extensions::list(outline, add);
    }

    fn package_of<'o>(&self, _: &'o str, outline: &'o Outline) -> Option<&'o str> {
        self.modules.package_of(outline)
    }

    fn module<'a>(&self, engine: &mut Engine<'a>, file: FileId, specifier: &'a str) -> Type {
        self.modules.module(engine, file, specifier)
    }

    fn package_folder(&self, engine: &mut Engine, package: &str) -> Option<String> {
        self.modules.package_folder(engine, package)
    }

    fn package_member<'a>(&self, engine: &mut Engine<'a>, package: &str, name: &'a str, space: Space) -> Found {
        // A package may go on in a library, or in generated code.
        self.modules.package_member(engine, package, name, space).or_else(|| Found::Undeclared(engine.assumed(name)))
    }

    fn top_level<'a>(&self, engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
        engine.declared_inside(file.root(), name, space).or_else(|| match file {
            FileId::PRELUDE => Found::Missing,
            _ => self
                .modules
                .in_other_files(engine, file, name, space)
                .or_else(|| pages::in_sight(engine, file, name, space)),
        })
    }

    fn scoped<'a>(&self, engine: &mut Engine<'a>, scope: DefRef, name: &'a str, space: Space) -> Found {
        let mut found = engine.in_scope(scope, name, space);
        if let Found::Declared(hits) = &mut found
            && hits.iter().any(|hit| extensions::is_extension(engine, hit.def))
        {
            match std::ptr::eq(self, &CSHARP) {
                true => extensions::pass_receiver(engine, hits),
                false => extensions::imply_receiver(engine, scope, hits),
            }
        }
        members::preferred(engine, found, space)
    }

    fn written_member<'a>(
        &self,
        engine: &mut Engine<'a>,
        file: FileId,
        receiver: Type,
        name: &'a str,
        space: Space,
    ) -> Found {
        members::written(self, engine, file, receiver, name, space)
    }

    fn other_parts(&self, engine: &mut Engine, class: DefRef) -> Vec<DefRef> {
        pages::other_part(engine, class).map_or_else(|| packages::other_parts(engine, class), |part| vec![part])
    }

    fn kind_of_use(&self, engine: &Engine, written: ReferenceKind, target: DefRef) -> ReferenceKind {
        let def = engine.def(target);
        let is_interface = def.flags.has(Flags::INTERFACE);
        match (written, def.kind) {
            (ReferenceKind::Value, DefKind::Class | DefKind::Alias) => ReferenceKind::Type,
            (ReferenceKind::Implements, DefKind::Class) if !is_interface => ReferenceKind::Extends,
            (ReferenceKind::Value, DefKind::Function)
                if self.calls_without_parentheses && engine.accepts(target.into(), Arguments::NONE) =>
            {
                ReferenceKind::Call
            }
            _ => written,
        }
    }

    /// Each prelude says what its sequences hold with a member of this name.
    fn element(&self, engine: &mut Engine, sequence: Type) -> Type {
        engine.member_type(sequence, "__element")
    }

    fn choose(&self, engine: &mut Engine, functions: &[Hit], arguments: Arguments) -> Option<Hit> {
        match self.dialect.has_true_overloads {
            true => overloads::choose(engine, functions, arguments),
            false => functions.first().copied(),
        }
    }
}
