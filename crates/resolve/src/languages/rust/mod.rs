//! Rust: a tree of modules for each crate.

mod crates;
mod macros;
mod methods;
mod modules;
#[cfg(test)]
mod tests;
mod traits;

use snapdex_model::Outline;
use snapdex_model::facts::{DefKind, ExprId, Flags, Space};

use crate::dialect::{Dialect, Typing};
use crate::engine::{Arguments, DefRef, Engine, FileId, Found, Hit, Origin, Rules, Type};
use crate::prelude::Prelude;

static PRELUDE: Prelude = Prelude::new("rust", include_str!("prelude.rs.txt"), include_str!("builtins.txt"));

pub(super) struct Rust;

impl Rules for Rust {
    fn dialect(&self) -> &'static Dialect {
        &Dialect {
            constructor: "__new",
            call_member: "__call",
            wrapped_member: "Target",
            tuple_class: "tuple",
            root_class: "__Any",
            has_extensions: true,
            paths_reach_private: true,
            typing: Typing::Inferred,
            has_nominal_types: true,
            ..Dialect::PLAIN
        }
    }

    fn sees_extensions(&self, engine: &mut Engine, user: FileId, definer: FileId) -> bool {
        crates::can_see(engine, user, definer)
    }

    fn prelude(&self) -> &'static Prelude {
        &PRELUDE
    }

    fn list(&self, path: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
        crates::list(outline, add);
        macros::list(outline, add);
        modules::list(path, outline, add);
        traits::list(outline, add);
    }

    fn module<'a>(&self, engine: &mut Engine<'a>, file: FileId, specifier: &'a str) -> Type {
        if let Some(name) = specifier.strip_prefix("::") {
            let found = outside_modules(engine, file, name, Space::TYPE);
            return if found == Found::Missing { engine.assumed(name) } else { engine.type_of(&found) };
        }
        let module = match specifier.split('/').next() {
            Some("crate") => Some(modules::crate_root(engine, file).root()),
            Some("super") => specifier.split('/').try_fold(file.root(), |module, _| modules::parent(engine, module)),
            _ => modules::declared_file(engine, file, specifier).map(FileId::root),
        };
        module.map(|module| engine.type_of_hit(module.into())).unwrap_or_default()
    }

    fn is_package(&self, engine: &mut Engine, file: FileId, module: &str) -> bool {
        crates::manifest_of(engine, file).and_then(|manifest| crates::package_named(engine, manifest, module)).is_some()
    }

    fn implied_member<'a>(&self, engine: &mut Engine<'a>, module: DefRef, name: &'a str, space: Space) -> Found {
        macros::find(engine, module.file, name, space)
    }

    fn unbound<'a>(&self, engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
        if space == Space::MACRO {
            return macros::find(engine, file, name, space);
        }
        let is_variable = !space.has(Space::TYPE) && name != "drop";
        // A function that is not found may have been generated, or be in a file that is included as text.
        if is_variable && name.starts_with(char::is_lowercase) {
            return outside_modules(engine, file, name, space).or_else(|| Found::Unknown);
        }
        let is_type = name.starts_with(char::is_uppercase) || file == FileId::PRELUDE;
        (if is_type { engine.in_prelude(name, space) } else { Found::Missing })
            .or_else(|| outside_modules(engine, file, name, space))
            .or_else(|| macros::find(engine, file, name, space))
            .or_else(|| engine.in_prelude(name, Space::TYPE))
            .or_else(|| match file == FileId::PRELUDE || PRELUDE.has_name(name) {
                true => Found::Undeclared(engine.standard(name)),
                false => Found::Missing,
            })
    }

    /// The `Result` of a crate that nothing accounts for is as a rule like the standard one, but may be the project's.
    fn member<'a>(&self, engine: &mut Engine<'a>, receiver: Type, name: &'a str, space: Space) -> Found {
        let found = engine.typed_member(receiver, name, space);
        let is_assumed = matches!(found, Found::Undeclared(ty) if engine.origin(ty) == Some(Origin::Assumed));
        match is_assumed.then(|| engine.in_prelude(name, space)) {
            Some(namesake @ Found::Declared(_)) => Found::Assumed(engine.type_of(&namesake)),
            _ => methods::of_pinned(engine, receiver, found, name),
        }
    }

    fn written_member<'a>(
        &self,
        engine: &mut Engine<'a>,
        file: FileId,
        receiver: Type,
        name: &'a str,
        space: Space,
    ) -> Found {
        let found = engine.member(receiver, name, space);
        match space {
            Space::METHOD if file == FileId::HOME => methods::in_scope(engine, found),
            // That of a member which the syntax implies.
            Space::ALL => methods::of_operator(engine, found),
            _ => found,
        }
    }

    fn choose(&self, engine: &mut Engine, functions: &[Hit], arguments: Arguments) -> Option<Hit> {
        traits::choose(engine, functions, arguments)
    }

    fn is_fallback(&self, engine: &mut Engine, item: DefRef) -> bool {
        engine.def(item).flags.has(Flags::FALLBACK) || macros::leaves_out(engine, item)
    }

    fn is_within_bounds(&self, engine: &mut Engine, extension: DefRef, ty: Type, name: &str) -> bool {
        traits::is_within_bounds(engine, extension, ty, name)
    }

    fn sees_private(&self, engine: &mut Engine, scope: DefRef, module: DefRef) -> bool {
        modules::is_inside(engine, scope, module)
    }

    fn dispatch<'a>(
        &self,
        engine: &mut Engine<'a>,
        found: Found,
        receiver: ExprId,
        name: &'a str,
        arguments: Option<Arguments>,
    ) -> Found {
        traits::dispatch(engine, found, receiver, name, arguments)
    }

    fn element(&self, _: &mut Engine, _: Type) -> Type {
        Type::UNKNOWN
    }
}

/// A crate, or else what the root of this crate declares: `extern crate` items count everywhere, and the first
/// edition's paths start there.
fn outside_modules<'a>(engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
    if file == FileId::PRELUDE {
        return Found::Missing;
    }
    let may_be_crate = space.has(Space::TYPE) && !name.starts_with(char::is_uppercase);
    if let Some(named) = may_be_crate.then(|| crates::named(engine, file, name)).flatten() {
        return Found::Undeclared(named);
    }
    let is_first_edition = crates::is_first_edition(engine, file);
    if !may_be_crate && !is_first_edition {
        return Found::Missing;
    }
    let root = modules::crate_root(engine, file).root();
    let is_module = engine.members_named(root, name).any(|item| engine.def(item).kind == DefKind::Module);
    if is_module && !is_first_edition { Found::Missing } else { engine.declared_inside(root, name, space) }
}
