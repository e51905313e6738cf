//! What a name means in a namespace or a class.

use std::cmp::Reverse;

use smallvec::SmallVec;
use snapdex_model::facts::{DefId, DefKind, ExprId, Facts, Flags, Space};
use snapdex_model::{Outline, qualify};
use snapdex_syntax::source::is_test_path;

use crate::engine::{DefRef, Engine, FileId, Found, Hits, Shape, Trusted, Type};
use crate::languages::c::language::is_cpp;
use crate::languages::c::{includes, linkage};
use crate::languages::full_names::full_name;
use crate::paths;

/// Lists a file by the full names of its namespaces.
const NAMESPACE: &str = "namespace";

/// Lists a file by its namespaces, and a header by what it declares in each.
pub(in crate::languages::c) fn list(path: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
    let facts = Facts::of(outline);
    for (id, module) in facts.visible_defs().filter(|(id, def)| def.kind == DefKind::Module && *id != DefId::ROOT) {
        let name = full_name(facts, id);
        if module.ty == ExprId::UNKNOWN {
            add(NAMESPACE, &name);
        }
        if linkage::is_header(path) {
            let topic = topic(&name);
            facts.defs(module.members).for_each(|member| add(&topic, facts.name(facts.def(member).name)));
        }
    }
}

fn topic(namespace: &str) -> String {
    if namespace.is_empty() { linkage::NAME.to_owned() } else { format!("::{namespace}") }
}

/// C's tags are types in C++.
fn widened(space: Space) -> Space {
    space | Space::TAG.when(space.has(Space::TYPE))
}

pub(in crate::languages::c) fn in_scope<'a>(
    engine: &mut Engine<'a>,
    mut scope: DefRef,
    name: &'a str,
    space: Space,
) -> Found {
    let (file, space) = (scope.file, widened(space));
    if name == "std" {
        return Found::Undeclared(engine.standard(name));
    }
    while scope.id != DefId::ROOT && space != Space::MACRO {
        let def = engine.def(scope);
        let found = match def.kind {
            _ if !def.flags.has(Flags::OPEN) => Found::Missing,
            DefKind::Class => {
                let this = engine.this(scope);
                in_class(engine, file, this, name, space)
            }
            _ if def.ty != ExprId::UNKNOWN => in_qualifier(engine, scope, name, space),
            _ => in_namespace(engine, file, &engine.full_name(scope), name, space)
                .or_else(|| engine.globbed_inside(scope, name, space)),
        };
        if found != Found::Missing {
            return found;
        }
        let Some(outer) = engine.outer_scope(scope) else { return Found::Unknown };
        scope = outer;
    }
    let global = in_global_namespace(engine, file, name, space);
    global
        .or_else(|| engine.globbed_inside(file.root(), name, space))
        .or_else(|| engine.in_scope(file.root(), name, space))
}

/// The scope of a definition such as `Cart::total`.
fn in_qualifier<'a>(engine: &mut Engine<'a>, scope: DefRef, name: &'a str, space: Space) -> Found {
    let named = engine.value(scope.file, engine.def(scope).ty);
    match engine.shape(named) {
        Shape::Package(namespace) => in_namespace(engine, scope.file, &engine.package_name(namespace), name, space),
        Shape::Static(ty) => in_class(engine, scope.file, ty, name, space).or_else(|| match engine.shape(ty) {
            // A `using` may have brought the class here from another namespace.
            Shape::Instance(class, _) if engine.def(class).parent != DefId::ROOT => {
                in_namespace(engine, scope.file, &engine.full_name(engine.parent(class)), name, space)
            }
            _ => Found::Missing,
        }),
        _ => Found::Missing,
    }
}

fn in_class<'a>(engine: &mut Engine<'a>, file: FileId, ty: Type, name: &'a str, space: Space) -> Found {
    engine.inherited(ty, name, space).or_else(|| defined_outside(engine, file, ty, name, space))
}

/// A nested class that is defined apart from the one around it, as in `class Cart::Impl {}`.
pub(in crate::languages::c) fn defined_outside<'a>(
    engine: &mut Engine<'a>,
    file: FileId,
    ty: Type,
    name: &'a str,
    space: Space,
) -> Found {
    let (Shape::Instance(class, _) | Shape::This(class)) = engine.shape(ty) else { return Found::Missing };
    match space.has(Space::TYPE) || name.starts_with(char::is_uppercase) {
        true => in_namespace(engine, file, &engine.full_name(class), name, Space::TAG),
        false => Found::Missing,
    }
}

/// Leaves macros, and what C declares, to C's rules.
fn in_global_namespace<'a>(engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
    let found = in_namespace(engine, file, "", name, space);
    let is_of_c =
        |engine: &mut Engine, def: DefRef| engine.def(def).space.has(Space::MACRO) || !is_cpp(engine, def.file);
    match found.hits().iter().any(|hit| hit.def.file != FileId::PRELUDE && is_of_c(engine, hit.def)) {
        true => linkage::find(engine, file, name, space),
        false => found,
    }
}

/// What `file` sees in a namespace: the overloads of all that it includes, or else one declaration.
pub(in crate::languages::c) fn in_namespace<'a>(
    engine: &mut Engine<'a>,
    file: FileId,
    namespace: &str,
    name: &'a str,
    space: Space,
) -> Found {
    let (home, mut files) = (engine.path(FileId::HOME), engine.listed(&topic(namespace), name, FileId::HOME));
    files.retain(|other| linkage::is_header(engine.path(*other)) && ![file, FileId::HOME].contains(other));
    let is_shared = !files.is_empty();
    files.insert(0, file);
    files.extend((file != FileId::HOME).then_some(FileId::HOME));
    let mut offers: SmallVec<[_; 2]> =
        files.into_iter().map(|file| (file, engine.declared_under(file, namespace, name, space))).collect();
    offers.retain(|(_, found)| *found != Found::Missing);
    let is_doubtful = |other: FileId| {
        let path = engine.path(other);
        other != file && (namespace.is_empty() || (is_test_path(path) && !is_test_path(home)))
    };
    if is_shared && (offers.len() > 1 || offers.iter().any(|offer| is_doubtful(offer.0))) {
        let included = includes::included(engine);
        let is_seen = |other: FileId| other == file || included.contains(&other);
        if offers.iter().any(|offer| is_seen(offer.0)) || !includes::are_cut(engine) {
            offers.retain(|offer| is_seen(offer.0));
            offers.sort_by_key(|offer| (offer.0 != file, included.iter().position(|&other| other == offer.0)));
        } else if offers.len() > 1 {
            offers.sort_by_key(|offer| Reverse(paths::shared_depth(home, engine.path(offer.0))));
            offers = offers.into_iter().map(|(file, found)| (file, found.inferred())).collect();
        }
    }
    let mut hits: Hits = offers.iter().flat_map(|(_, found)| found.hits()).copied().collect();
    // In `typedef struct Cart Cart`, the name is the class's.
    hits.sort_by_key(|hit| match engine.def(hit.def) {
        def if def.kind == DefKind::Function => (false, false, false),
        def => (true, def.kind == DefKind::Alias, def.flags.has(Flags::DECLARATION | Flags::FALLBACK)),
    });
    let functions = hits.iter().take_while(|hit| engine.def(hit.def).kind == DefKind::Function).count();
    hits.truncate(functions.max(1));
    Found::among(hits).or_else(|| offers.pop().map(|(_, found)| found).unwrap_or_default()).or_else(|| {
        let inner = qualify(namespace, name);
        let is_namespace = space.has(Space::TYPE) && engine.is_listed(NAMESPACE, &inner);
        if is_namespace { Found::Undeclared(engine.package(&inner)) } else { Found::Missing }
    })
}
