//! The members that a template reads, where its variables have no types.
//!
//! A variable is taken to be of the class that it is named after. From there on, the server's own types are followed.

use heck::ToUpperCamelCase;
use snapdex_model::facts::{DefKind, Family, Flags, Space};
use snapdex_model::wiring::{Use, Wanted};
use snapdex_model::{Body, Confidence, FileEdges, Outline, Reference, ReferenceKind, Target, Wire};

use crate::engine::{Arguments, DefRef, Engine, FileId, Found, Type};
use crate::languages::rules_of;
use crate::{FileNumber, Resolver};

/// One name of a chain.
struct Step {
    /// The members that it may mean, in order. An element has none.
    members: Vec<String>,
    /// The class that it is named after.
    class: String,
}

fn steps(family: Family, chain: &str) -> Vec<Step> {
    let step = |name: &str| {
        let capital: String = name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect();
        let members = match family {
            _ if name.starts_with('[') => Vec::new(),
            Family::Java => vec![format!("get{capital}"), format!("is{capital}"), name.to_owned()],
            _ => vec![name.to_owned()],
        };
        Step { members, class: name.to_upper_camel_case() }
    };
    chain.split('.').map(step).collect()
}

pub(super) fn add_members(resolver: &Resolver, file: FileNumber, uses: &[Use], edges: &mut FileEdges) {
    let chain = |used: &Use| match &used.wanted {
        Wanted::Member(family, chain) => Some((*family, used.place, steps(*family, chain))),
        _ => None,
    };
    let chains = Vec::from_iter(uses.iter().filter_map(chain));
    let Some(&(family, ..)) = chains.first() else { return };
    let (outline, body) = (Outline { family, ..Outline::default() }, Body::default());
    let Some(rules) = rules_of(&outline) else { return };
    let mut engine = Engine::new(rules, resolver.definitions, &resolver.shared, file, &outline, &body);
    for (_, place, steps) in &chains {
        engine.start_site();
        if let Some(def) = last_member(&mut engine, steps)
            && let target @ Target::Symbol(_) = engine.target(def)
        {
            edges.references.push(Reference {
                name: engine.name_of(def).into(),
                offset: place.offset,
                line: place.line,
                kind: if is_called(&engine, def) { ReferenceKind::Call } else { ReferenceKind::Value },
                is_member: true,
                from: place.from,
                target,
                confidence: Confidence::Inferred,
                via: Some(Wire::Template),
            });
        }
    }
    edges.lookups.extend(engine.into_lookups());
}

fn is_called(engine: &Engine, def: DefRef) -> bool {
    engine.def(def).kind == DefKind::Function && !engine.def(def).flags.has(Flags::PROPERTY)
}

fn last_member<'a>(engine: &mut Engine<'a>, steps: &'a [Step]) -> Option<DefRef> {
    let (mut ty, mut member) = (Type::UNKNOWN, None);
    for (position, step) in steps.iter().enumerate() {
        let mut found = step.members.iter().map(|name| engine.member(ty, name, Space::VALUE | Space::METHOD));
        let found = found.find(|found| !found.hits().is_empty()).unwrap_or(Found::Unknown);
        member = found.hits().first().map(|hit| hit.def);
        // A name of several words that only one class has is likely that one's, whatever the variable is called.
        if let (true, 1.., [name]) = (ty == Type::UNKNOWN, position, &step.members[..])
            && let [only] = engine.rare_methods(name, 1)[..]
        {
            member = Some(only);
        }
        let value = engine.type_of(&found);
        ty = match member {
            _ if step.members.is_empty() => engine.part(ty, 0),
            Some(method) if is_called(engine, method) => engine.call(value, Arguments::NONE),
            _ => value,
        };
        if !ty.is_known() {
            let class = engine.class_called(FileId::HOME, &step.class).hits().first().map(|hit| hit.def);
            ty = class.map_or(Type::UNKNOWN, |class| engine.instance(class, &[]));
        }
    }
    member
}
