//! The interfaces that a type implements, which Go leaves unsaid.

use snapdex_model::Outline;
use snapdex_model::facts::{DefId, DefKind, Expr, Facts, Flags, Space};

use crate::engine::{DefRef, Engine, FileId, Shape, Type, Types};
use crate::paths;

/// Lists a file by the [`key`] of each of its interfaces.
const INTERFACE: &str = "interface";
/// The most names under which one type's interfaces are looked for.
const MAX_KEYS: usize = 512;

pub(super) fn list(outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
    interfaces(Facts::of(outline)).for_each(|(_, key)| add(INTERFACE, key));
}

fn interfaces<'a>(facts: Facts<'a>) -> impl Iterator<Item = (DefId, &'a str)> {
    let members = facts.defs(facts.def(DefId::ROOT).members);
    members
        .filter(move |&id| facts.def(id).flags.has(Flags::INTERFACE))
        .filter_map(move |id| Some((id, key(facts, id)?)))
}

/// A name that every implementation leads to: that of its longest method, which few others are likely to have,
/// or else that of an interface that it embeds.
fn key<'a>(facts: Facts<'a>, interface: DefId) -> Option<&'a str> {
    let methods = facts.defs(facts.def(interface).members).map(|method| facts.name(facts.def(method).name));
    methods.max_by_key(|name| name.len()).or_else(|| {
        facts.header(interface, DefKind::Base).find_map(|base| match facts.expr(facts.def(base).ty) {
            Expr::Name(name, ..) | Expr::Member(_, name, _) => Some(facts.name(name)),
            _ => None,
        })
    })
}

/// Methods that an interface embeds from outside the project are not known, and so not checked.
pub(super) fn implemented_by(engine: &mut Engine, ty: Type) -> Types {
    let mut keys: Vec<_> = methods(engine, ty).into_iter().map(|method| engine.name_of(method)).collect();
    keys.sort_unstable();
    keys.dedup();
    let mut implemented = Types::new();
    for position in 0..MAX_KEYS {
        let Some(&wanted) = keys.get(position) else { break };
        for file in engine.listed(INTERFACE, wanted, FileId::HOME) {
            engine.read_whole(file);
            for (id, _) in interfaces(engine.facts(file)).filter(|&(_, key)| key == wanted) {
                let (def, interface) = (DefRef { file, id }, engine.instance(DefRef { file, id }, &[]));
                if methods(engine, interface).into_iter().all(|method| has_method(engine, ty, method)) {
                    implemented.push(interface);
                    keys.extend(Some(engine.name_of(def)).filter(|name| !keys.contains(name)));
                }
            }
        }
    }
    implemented
}

fn methods(engine: &mut Engine, ty: Type) -> Vec<DefRef> {
    let mut methods = Vec::new();
    for holder in engine.ancestry(ty).holders.iter() {
        engine.read_whole(holder.def.file);
        let members = engine.facts(holder.def.file).defs(engine.def(holder.def).members).map(|id| holder.def.with(id));
        methods.extend(members.filter(|&member| engine.def(member).kind == DefKind::Function));
    }
    methods
}

fn has_method(engine: &mut Engine, ty: Type, wanted: DefRef) -> bool {
    let name = engine.name_of(wanted);
    let found = engine.member(ty, name, Space::ALL);
    let Some(own) = found.hits().first().map(|hit| hit.def) else {
        // An embedded type from outside may have it.
        return !engine.ancestry(ty).opaque.is_empty() && name.starts_with(char::is_uppercase) && is_common(name);
    };
    let is_same_package = paths::folder(engine.path(own.file)) == paths::folder(engine.path(wanted.file));
    engine.def(own).kind == DefKind::Function
        && (is_same_package || name.starts_with(char::is_uppercase))
        && is_same_signature(engine, own, wanted)
}

/// Whether the standard library's most embedded types have a method of this name.
fn is_common(name: &str) -> bool {
    matches!(name, "Close" | "Error" | "Flush" | "Header" | "Lock" | "Read" | "Seek" | "String" | "Unlock" | "Write")
}

fn is_same_signature(engine: &mut Engine, left: DefRef, right: DefRef) -> bool {
    let [left, right] = [left, right].map(|function| {
        let parts = engine.parameters(function.into()).into_iter().chain([function]);
        parts.map(|part| engine.spelled(part.file, engine.def(part).ty)).collect::<Types>()
    });
    are_same(engine, &left, &right)
}

fn are_same(engine: &mut Engine, left: &[Type], right: &[Type]) -> bool {
    left.len() == right.len()
        && std::iter::zip(left, right).all(|(&left, &right)| engine.nested(|engine| is_same(engine, left, right)))
}

fn is_same(engine: &mut Engine, left: Type, right: Type) -> bool {
    match (engine.shape(left), engine.shape(right)) {
        _ if left == right => true,
        (Shape::Generic(_), _) | (_, Shape::Generic(_)) => true,
        (Shape::Function(left), Shape::Function(right)) => is_same_signature(engine, left.def, right.def),
        (Shape::Tuple(left), Shape::Tuple(right)) => are_same(engine, &engine.items(left), &engine.items(right)),
        (Shape::Instance(class, left), Shape::Instance(other, right)) => {
            (class == other || (engine.name_of(class).is_empty() && engine.name_of(other).is_empty()))
                && are_same(engine, &engine.items(left), &engine.items(right))
        }
        _ => false,
    }
}
