//! Chooses among overloads: by the number of arguments, and then by their types.

use snapdex_model::facts::{DefKind, Flags};

use super::{Arguments, DefRef, Engine, FileId, Hit, Hits, Shape, Type, TypeList};

/// How well an argument suits a parameter. More is better.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fit(pub u32);

impl Fit {
    pub const NONE: Self = Self(0);
    /// The parameter's type is external, and nothing relates the argument's to it.
    const UNRELATED_EXTERNAL: Self = Self(1);
    /// The class fits, and its first type argument does not.
    const WRONG_TYPE_ARGUMENT: Self = Self(2);
    /// What is known speaks against it, but does not rule it out.
    const UNLIKELY: Self = Self(5);
    /// One of the types is not known well enough to tell.
    pub const POSSIBLE: Self = Self(10);
    /// The parameter takes anything.
    pub const ANY: Self = Self(20);
    /// The argument's type is a subtype, with the distance taken off.
    pub const SUBTYPE: Self = Self(90);
    pub const EXACT: Self = Self(100);

    fn of_subtype(distance: usize) -> Self {
        if distance == 0 { Self::EXACT } else { Self(Self::SUBTYPE.0 - distance.min(50) as u32) }
    }
}

impl Engine<'_> {
    /// The function that a call with these arguments reaches.
    pub fn choose(&mut self, functions: &[Hit], arguments: Arguments) -> Option<Hit> {
        let rules = self.rules;
        rules.choose(self, functions, arguments)
    }

    /// The first signature that fits, or else the function that fits best.
    pub fn best_fitting(&mut self, functions: &[Hit], arguments: Arguments) -> Option<Hit> {
        if functions.len() <= 1 {
            return functions.first().copied();
        }
        let is_signature = |hit: &Hit| self.def(hit.def).flags.has(Flags::DECLARATION);
        let hides_body =
            !self.dialect.has_true_overloads && functions.iter().filter(|hit| is_signature(hit)).count() > 1;
        let visible = functions.iter().copied().filter(|hit| !hides_body || is_signature(hit));
        let by_count: Hits = visible.filter(|&function| self.accepts(function, arguments)).collect();
        if by_count.len() <= 1 {
            return by_count.first().or(functions.first()).copied();
        }
        let mut best = None;
        for &function in &by_count {
            let Some(score) = self.score(function, arguments) else { continue };
            if hides_body {
                return Some(function);
            }
            if best.is_none_or(|(_, best)| score > best) {
                best = Some((function, score));
            }
        }
        Some(best.map_or(by_count[0], |(function, _)| function))
    }

    /// The sum of the arguments' fits, and whether the number of parameters is fixed; `None` if one cannot fit.
    fn score(&mut self, function: Hit, arguments: Arguments) -> Option<(u32, bool)> {
        let (bindings, mut total) = (self.items(function.bindings), 0);
        for (argument, parameter) in self.pair(function, arguments).pairs {
            let Some(parameter) = parameter else { continue };
            let (actual, expected) = (self.value(arguments.file, argument), self.argument_type(parameter));
            let expected = self.substitute(expected, &bindings);
            let fit = self.fit(actual, expected);
            total += Some(fit).filter(|&fit| fit != Fit::NONE)?.0;
        }
        let is_fixed = self.parameters(function).iter().all(|&each| !self.def(each).flags.has(Flags::VARIADIC));
        Some((total, is_fixed))
    }

    /// How well a value of type `actual` suits a parameter of type `expected`.
    pub fn fit(&mut self, actual: Type, expected: Type) -> Fit {
        if actual == expected && actual.is_known() {
            return Fit::EXACT;
        }
        self.nested(|engine| Some(engine.fit_by_shape(actual, expected))).unwrap_or(Fit::POSSIBLE)
    }

    fn fit_by_shape(&mut self, actual: Type, expected: Type) -> Fit {
        if !actual.is_known() || !expected.is_known() {
            return Fit::POSSIBLE;
        }
        if self.class_name(expected).is_some_and(|name| !name.is_empty() && name == self.dialect.root_class) {
            return Fit::ANY;
        }
        match (self.shape(actual), self.shape(expected)) {
            (_, Shape::Union(parts)) => self.best_fit(parts, |engine, part| engine.fit(actual, part)),
            (Shape::Union(parts) | Shape::Intersection(parts), _) => {
                self.best_fit(parts, |engine, part| engine.fit(part, expected))
            }
            (_, Shape::Generic(_) | Shape::This(_) | Shape::Projection(..)) => match self.concrete(expected) {
                bound if bound.is_known() => self.fit(actual, bound).min(Fit::SUBTYPE),
                _ => Fit::ANY,
            },
            (Shape::Generic(_) | Shape::This(_) | Shape::Projection(..), _) => {
                let bound = self.concrete(actual);
                self.fit(bound, expected)
            }
            (Shape::Function(function), _) => self.fit_of_function(function, expected),
            (Shape::Static(_), Shape::Function(_) | Shape::Static(_)) | (Shape::Tuple(_), Shape::Tuple(_)) => Fit::ANY,
            (_, Shape::Function(_)) if self.signatures(actual).is_empty() => self.fit_if_opaque(actual),
            (_, Shape::Instance(class, _)) => match self.seen_as(actual, class) {
                Some((arguments, distance)) => self.fit_of_arguments(arguments, expected, Fit::of_subtype(distance)),
                None if self.is_structural(class) && self.names_its_interfaces(actual) => Fit::UNRELATED_EXTERNAL,
                None if self.is_structural(class) => Fit::POSSIBLE,
                None if class.file == FileId::PRELUDE => self.fit_if_opaque(actual),
                None => Fit::NONE,
            },
            (Shape::Instance(..) | Shape::External { .. }, Shape::External { name, .. }) => {
                let opaque = self.ancestry(actual).opaque;
                match opaque.iter().any(|&supertype| self.class_name(supertype) == Some(name)) {
                    true => Fit::SUBTYPE,
                    false => self.fit_if_opaque(actual).max(Fit::UNRELATED_EXTERNAL),
                }
            }
            _ => Fit::POSSIBLE,
        }
    }

    fn best_fit(&mut self, parts: TypeList, mut fit: impl FnMut(&mut Self, Type) -> Fit) -> Fit {
        self.items(parts).into_iter().map(|part| fit(self, part)).max().unwrap_or_default()
    }

    /// Tells apart overloads that differ only in a type argument, such as arrays of two element types.
    fn fit_of_arguments(&mut self, arguments: TypeList, expected: Type, fit: Fit) -> Fit {
        let Some(&first) = self.slice(arguments).first() else { return fit };
        match self.fit(first, self.type_argument(expected, 0)) {
            Fit::NONE => Fit::WRONG_TYPE_ARGUMENT,
            inner => Fit(fit.0 - (Fit::EXACT.0 - inner.0.min(Fit::EXACT.0)) / 10),
        }
    }

    fn fit_of_function(&mut self, function: Hit, expected: Type) -> Fit {
        let Some(&signature) = self.signatures(expected).first() else {
            return match self.shape(expected) {
                Shape::External { .. } => Fit::POSSIBLE,
                Shape::Instance(class, _) if self.def(class).flags.has(Flags::INTERFACE) => Fit::UNLIKELY,
                _ => Fit::NONE,
            };
        };
        match self.parameters(function).len() == self.parameters(signature).len() {
            true => Fit::SUBTYPE,
            false => Fit::UNLIKELY,
        }
    }

    /// Whether a value may be of this type without naming it.
    fn is_structural(&self, class: DefRef) -> bool {
        let def = self.def(class);
        def.kind == DefKind::Object || def.flags.has(Flags::INTERFACE)
    }

    fn names_its_interfaces(&mut self, actual: Type) -> bool {
        self.dialect.has_nominal_types
            && self.dialect.has_true_overloads
            && !self.ancestry(actual).opaque.contains(&Type::UNKNOWN)
    }

    /// A type with unknown supertypes may fit anything external.
    fn fit_if_opaque(&mut self, actual: Type) -> Fit {
        if self.ancestry(actual).opaque.is_empty() { Fit::NONE } else { Fit::UNLIKELY }
    }
}
