//! Chooses among overloads as the compiler does: the most specific of those that apply in the earliest phase.

use snapdex_model::facts::Flags;

use super::conversions::{Verdict, converts, is_subtype, promoted};
use crate::engine::{Arguments, Engine, FileId, Hit, Shape, Trusted, Type, Types};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Subtyping,
    Boxing,
    VariableArity,
}

struct Candidate {
    function: Hit,
    /// The type that each argument is passed as.
    expected: Types,
    /// How many arguments are not known to fit.
    doubts: usize,
}

pub(super) fn choose(engine: &mut Engine, functions: &[Hit], arguments: Arguments) -> Option<Hit> {
    let written = engine.facts(arguments.file).exprs(arguments.list);
    let is_callable = |function: &Hit| {
        let is_hidden = engine.def(function.def).flags.has(Flags::PRIVATE) && function.def.file != arguments.file;
        !is_hidden && takes(engine, *function, written.len())
    };
    let callable: Vec<Hit> = functions.iter().copied().filter(is_callable).collect();
    if callable.len() <= 1 {
        return callable.first().copied().or_else(|| inherited_from_library(engine, *functions.first()?));
    }
    let value = |argument| {
        let ty = engine.value(arguments.file, argument);
        promoted(engine, ty)
    };
    let actual: Types = written.map(value).collect();
    let phases = [Phase::Subtyping, Phase::Boxing, Phase::VariableArity];
    let (chosen, is_sure) =
        phases.into_iter().find_map(|phase| best(engine, &callable, &actual, phase)).unwrap_or((callable[0], false));
    Some(chosen.inferred_if(!is_sure))
}

fn is_variadic(engine: &Engine, function: Hit) -> bool {
    engine.parameters(function).last().is_some_and(|&last| engine.def(last).flags.has(Flags::VARIADIC))
}

fn takes(engine: &Engine, function: Hit, arguments: usize) -> bool {
    let parameters = engine.parameters(function).len();
    parameters == arguments || (is_variadic(engine, function) && arguments + 1 >= parameters)
}

/// Stands for the overload that is meant where none in sight can be: one of a library, or a generated one.
fn inherited_from_library(engine: &Engine, namesake: Hit) -> Option<Hit> {
    let is_constructor = engine.def(namesake.def).flags.has(Flags::CONSTRUCTOR);
    (!is_constructor).then(|| FileId::PRELUDE.root().into())
}

/// The best function of a phase, and whether no other could be meant.
fn best(engine: &mut Engine, functions: &[Hit], actual: &[Type], phase: Phase) -> Option<(Hit, bool)> {
    let candidates: Vec<_> =
        functions.iter().filter_map(|&function| applied(engine, function, actual, phase)).collect();
    let fewest = candidates.iter().map(|candidate| candidate.doubts).min()?;
    let likeliest = candidates.iter().filter(|candidate| candidate.doubts == fewest);
    let best = likeliest.reduce(|best, other| if supersedes(engine, other, best) { other } else { best })?;
    let is_sure = candidates.iter().all(|other| other.expected == best.expected || other.doubts == 0);
    Some((best.function, is_sure))
}

fn applied(engine: &mut Engine, function: Hit, actual: &[Type], phase: Phase) -> Option<Candidate> {
    let parameters = engine.parameters(function);
    let is_spread = phase == Phase::VariableArity;
    let is_in_phase = if is_spread { is_variadic(engine, function) } else { parameters.len() == actual.len() };
    if !is_in_phase {
        return None;
    }
    let bindings = engine.items(function.bindings);
    let mut candidate = Candidate { function, expected: Types::new(), doubts: 0 };
    for position in 0..actual.len().max(parameters.len()) {
        let parameter = *parameters.get(position).or(parameters.last())?;
        let declared = if is_spread { engine.argument_type(parameter) } else { engine.declared_type(parameter) };
        let expected = engine.substitute(declared, &bindings);
        candidate.expected.push(expected);
        let Some(&actual) = actual.get(position) else { continue };
        let verdict = match engine.shape(expected) {
            // The caller's own type parameter is not free, so nothing but a type parameter is one.
            Shape::Generic(_)
                if bindings.chunks_exact(2).any(|pair| pair == [declared, expected]) && actual.is_known() =>
            {
                matches!(engine.shape(actual), Shape::Generic(_)).into()
            }
            _ if phase == Phase::Subtyping => is_subtype(engine, actual, expected),
            _ => converts(engine, actual, expected),
        };
        candidate.doubts += usize::from(Some(verdict).filter(|&verdict| verdict != Verdict::No)? == Verdict::Maybe);
    }
    Some(candidate)
}

/// Whether `later`, which the search for members finds after `earlier`, is chosen over it.
fn supersedes(engine: &mut Engine, later: &Candidate, earlier: &Candidate) -> bool {
    if !is_as_specific(engine, later, earlier) {
        return false;
    }
    if !is_as_specific(engine, earlier, later) {
        return true;
    }
    // The earlier overrides the later, unless it is abstract and their types are unrelated.
    let (own, other) = (engine.parent(earlier.function.def), engine.parent(later.function.def));
    let instance = engine.instance(own, &[]);
    engine.def(earlier.function.def).flags.has(Flags::DECLARATION)
        && engine.def(own).flags.has(Flags::INTERFACE)
        && engine.seen_as(instance, other).is_none()
        && has_as_specific_result(engine, later.function, earlier.function)
}

fn has_as_specific_result(engine: &mut Engine, left: Hit, right: Hit) -> bool {
    let [left, right] = [left, right].map(|function| {
        let (result, bindings) = (engine.declared_type(function.def), engine.items(function.bindings));
        engine.substitute(result, &bindings)
    });
    is_subtype(engine, left, right) == Verdict::Yes
}

fn is_as_specific(engine: &mut Engine, left: &Candidate, right: &Candidate) -> bool {
    std::iter::zip(&left.expected, &right.expected)
        .all(|(&left, &right)| is_subtype(engine, left, right) == Verdict::Yes)
}
