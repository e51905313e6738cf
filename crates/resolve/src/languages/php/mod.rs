//! PHP: namespaces, which are found by their declarations and not by an autoloader's settings.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use snapdex_model::Outline;
use snapdex_model::facts::{DefId, Facts, Space};
use snapdex_syntax::source::is_test_path;

use crate::dialect::{Dialect, Typing};
use crate::engine::{Engine, FileId, Found, Origin, Rules, Shape, Trusted, Type};
use crate::paths;
use crate::prelude::Prelude;

const NAMESPACE: &str = "namespace";
/// Lists a file by the first name of each of its namespaces.
const VENDOR: &str = "vendor name";

static PRELUDE: Prelude = Prelude::new("php", include_str!("prelude.php.txt"), include_str!("builtins.txt"))
    .with_members(include_str!("members.txt"));

pub(super) struct Php;

impl Rules for Php {
    fn dialect(&self) -> &'static Dialect {
        &Dialect { constructor: "__construct", call_member: "__invoke", typing: Typing::Forwarding, ..Dialect::PLAIN }
    }

    fn prelude(&self) -> &'static Prelude {
        &PRELUDE
    }

    /// Lists a file under each of its namespaces, by the names that it declares.
    fn list(&self, _: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
        let facts = Facts::of(outline);
        for namespace in namespaces(outline) {
            add(VENDOR, vendor(namespace));
            facts.defs(facts.def(DefId::ROOT).members).for_each(|def| add(namespace, facts.name(facts.def(def).name)));
        }
    }

    fn module<'a>(&self, engine: &mut Engine<'a>, file: FileId, specifier: &'a str) -> Type {
        let Some(path) = specifier.strip_prefix("./") else { return engine.package(specifier) };
        let beside = engine.file_beside(file, path);
        beside.or_else(|| engine.file_at(path)).map_or(Type::UNKNOWN, |included| engine.module_of(included))
    }

    fn package_member<'a>(&self, engine: &mut Engine<'a>, namespace: &str, name: &'a str, space: Space) -> Found {
        declared_in(engine, namespace, name, space).or_else(|| {
            // The names of Composer's packages don't tell their namespaces, so the evidence is what the project declares.
            Found::Undeclared(match vendor(namespace) {
                "" => engine.builtin_or_assumed(name, name),
                own if engine.is_listed(VENDOR, own) || engine.is_provided(own) => engine.assumed(name),
                _ => engine.outside(name, Origin::Forwarding),
            })
        })
    }

    /// Functions and constants fall back on the global namespace, and classes do not.
    fn top_level<'a>(&self, engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
        let own = engine.head(file).into_iter().flat_map(namespaces);
        let found = own.fold(Found::Missing, |found, namespace| {
            match namespace {
                "" => found.or_else(|| engine.in_prelude(name, space)),
                _ => found,
            }
            .or_else(|| engine.declared_inside(file.root(), name, space))
            .or_else(|| declared_in(engine, namespace, name, space))
        });
        if space == Space::TYPE { found } else { found.or_else(|| declared_in(engine, "", name, space)) }
    }

    fn unbound<'a>(&self, _: &mut Engine<'a>, _: FileId, _: &'a str, _: Space) -> Found {
        Found::Missing
    }

    /// The last type argument of a collection is that of its values.
    fn element(&self, engine: &mut Engine, sequence: Type) -> Type {
        let Shape::Instance(_, arguments) = engine.shape(sequence) else { return Type::UNKNOWN };
        engine.items(arguments).last().copied().unwrap_or_default()
    }
}

fn vendor(namespace: &str) -> &str {
    namespace.split('\\').next().unwrap_or(namespace)
}

/// The namespaces that a file declares; the global one if there are none.
fn namespaces(outline: &Outline) -> impl Iterator<Item = &str> {
    outline.settings_named(NAMESPACE).chain(outline.setting(NAMESPACE).is_none().then_some(""))
}

/// What is built in comes before a polyfill. Of several declarations, the nearest outside tests is meant.
fn declared_in(engine: &mut Engine, namespace: &str, name: &str, space: Space) -> Found {
    let built_in = if namespace.is_empty() { engine.in_prelude(name, space) } else { Found::Missing };
    built_in.or_else(|| {
        let (home, mut files) = (engine.path(FileId::HOME), engine.listed(namespace, name, FileId::HOME));
        files.sort_by_key(|&file| {
            let path = engine.path(file);
            (file != FileId::HOME, is_test_path(path), Reverse(paths::shared_depth(home, path)))
        });
        let mut found = files.into_iter().map(|file| engine.declared_inside(file.root(), name, space));
        let first = found.find(|found| *found != Found::Missing);
        let has_rival = found.any(|found| found != Found::Missing);
        first.unwrap_or_default().inferred_if(has_rival)
    })
}
