//! The interfaces that a type implements, which Go leaves unsaid.
//!
//! An interface is listed under its longest method names, which few others are likely to have. A type follows only
//! the lists that its own names lead to, and goes on to a second or third name only where a list is long.

use rustc_hash::FxHashSet;
use snapdex_model::Outline;
use snapdex_model::facts::{DefId, DefKind, Expr, Facts, Flags, Space};

use crate::engine::{DefRef, Engine, FileId, Shape, Type, Types};
use crate::paths;

/// Lists a file by the first of the [`keys`] of each of its interfaces, by the first two, and so on.
const STARTS: &str = "interface";
/// Lists a file by all the keys of each.
const WHOLE: &str = "whole interface";
const MAX_KEYS: usize = 3;
/// A list of more files than this is narrowed by another key.
const CROWD: usize = 32;
/// The methods of the standard library's most embedded types.
const COMMON: [&str; 10] = ["Close", "Error", "Flush", "Header", "Lock", "Read", "Seek", "String", "Unlock", "Write"];

pub(super) fn list(outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
    let facts = Facts::of(outline);
    for keys in interfaces(facts).map(|interface| keys(facts, interface)).filter(|keys| !keys.is_empty()) {
        (1..=keys.len()).for_each(|count| add(STARTS, &keys[..count].join(" ")));
        add(WHOLE, &keys.join(" "));
    }
}

fn interfaces(facts: Facts) -> impl Iterator<Item = DefId> {
    facts.defs(facts.def(DefId::ROOT).members).filter(move |&id| facts.def(id).flags.has(Flags::INTERFACE))
}

fn sort_longest_first(names: &mut Vec<&str>) {
    names.sort_unstable_by(|left, right| (right.len(), right).cmp(&(left.len(), left)));
    names.dedup();
}

/// Names that every implementation leads to: those of its longest methods, or else that of an interface that it embeds.
fn keys<'a>(facts: Facts<'a>, interface: DefId) -> Vec<&'a str> {
    let mut keys: Vec<_> = facts.defs(facts.def(interface).members).map(|id| facts.name(facts.def(id).name)).collect();
    sort_longest_first(&mut keys);
    keys.truncate(MAX_KEYS);
    if keys.is_empty() {
        keys.extend(facts.header(interface, DefKind::Base).find_map(|base| match facts.expr(facts.def(base).ty) {
            Expr::Name(name, ..) | Expr::Member(_, name, _) => Some(facts.name(name)),
            _ => None,
        }));
    }
    keys
}

/// Adds the files with an interface whose keys are those in `start`, and then none or some of `rest`.
fn gather(engine: &mut Engine, start: &str, rest: &[&str], files: &mut Vec<FileId>) {
    if engine.count_listed(STARTS, start) <= CROWD {
        return files.extend(engine.all_listed(STARTS, start));
    }
    files.extend(engine.all_listed(WHOLE, start));
    if start.split(' ').count() < MAX_KEYS {
        for (position, next) in rest.iter().enumerate() {
            gather(engine, &format!("{start} {next}"), &rest[position + 1..], files);
        }
    }
}

/// Methods that an interface embeds from outside the project are not known, and so not checked.
pub(super) fn implemented_by(engine: &mut Engine, ty: Type) -> Types {
    let mut pending: Vec<_> = methods(engine, ty).into_iter().map(|method| engine.name_of(method)).collect();
    sort_longest_first(&mut pending);
    let mut names = pending.clone();
    if !engine.ancestry(ty).opaque.is_empty() {
        names.extend(COMMON);
        sort_longest_first(&mut names);
    }
    let (mut implemented, mut known) = (Vec::new(), FxHashSet::from_iter(pending.iter().copied()));
    while let Some(first) = pending.pop() {
        let (mut files, mut seen) = (Vec::new(), FxHashSet::default());
        let rest = names.iter().position(|&name| name == first).map_or(&[][..], |position| &names[position + 1..]);
        gather(engine, first, rest, &mut files);
        for file in files.into_iter().filter(|&file| seen.insert(file)) {
            engine.read_whole(file);
            let facts = engine.facts(file);
            for id in interfaces(facts).filter(|&id| keys(facts, id).first() == Some(&first)) {
                let def = DefRef { file, id };
                let interface = engine.instance(def, &[]);
                engine.allow_another_edge();
                if methods(engine, interface).into_iter().all(|method| has_method(engine, ty, method)) {
                    implemented.push((engine.path(file), engine.name_of(def), interface));
                    pending.extend(Some(engine.name_of(def)).filter(|&name| known.insert(name)));
                }
            }
        }
    }
    implemented.sort_unstable_by_key(|&(path, name, _)| (path, name));
    implemented.into_iter().map(|(.., interface)| interface).collect()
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
        return !engine.ancestry(ty).opaque.is_empty() && COMMON.contains(&name);
    };
    let is_same_package = paths::folder(engine.path(own.file)) == paths::folder(engine.path(wanted.file));
    engine.def(own).kind == DefKind::Function
        && (is_same_package || name.starts_with(char::is_uppercase))
        && is_same_signature(engine, own, wanted)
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
