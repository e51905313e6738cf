//! Infers what type parameters stand for, by matching a declared type against an actual one.

use snapdex_model::facts::{DefKind, Expr, ExprId};

use super::generics::{Bindings, MAX_BINDINGS, bound_to};
use super::{Engine, FileId, Hit, Shape, Type, TypeList};

impl Engine<'_> {
    /// Binds the type parameters in `pattern` that are still free, so that it matches `actual`.
    pub fn infer(&mut self, pattern: Type, actual: Type, bindings: &mut Bindings) {
        if self.is_open(pattern) && (actual.is_known() || actual == Type::FOREIGN) {
            self.nested(|engine| engine.infer_open(pattern, actual, bindings));
        }
    }

    fn infer_each(&mut self, patterns: TypeList, actual: TypeList, bindings: &mut Bindings) {
        for (pattern, actual) in std::iter::zip(self.items(patterns), self.items(actual)) {
            self.infer(pattern, actual, bindings);
        }
    }

    fn infer_open(&mut self, pattern: Type, actual: Type, bindings: &mut Bindings) {
        match (self.shape(pattern), self.shape(actual)) {
            (Shape::Generic(def), _) if bound_to(bindings, pattern).is_none() => {
                bindings.extend([pattern, actual]);
                // A bound such as "a function that gives `U`" says what `U` is.
                let bound = self.spelled(def.file, self.def(def).ty);
                self.infer(bound, actual, bindings);
            }
            (Shape::Static(pattern), Shape::Static(actual)) => self.infer(pattern, actual, bindings),
            (Shape::Instance(..), Shape::Static(actual)) if self.construct_signature(pattern).is_known() => {
                let made = self.instance_of(pattern);
                self.infer(made, actual, bindings);
            }
            (Shape::Tuple(patterns), Shape::Tuple(actual)) => self.infer_each(patterns, actual, bindings),
            (Shape::Instance(class, patterns), _) => {
                if let Some((arguments, _)) = self.seen_as(actual, class) {
                    self.infer_each(patterns, arguments, bindings);
                } else if let (Shape::Function(_), Some(&method)) =
                    (self.shape(actual), self.signatures(pattern).first())
                {
                    self.infer_from_function(method, actual, bindings);
                } else {
                    self.infer_from_object(pattern, actual, bindings);
                }
            }
            (Shape::Union(parts) | Shape::Intersection(parts), _) => {
                // A bare type parameter matches anything, so it comes last.
                let mut parts = self.items(parts);
                parts.sort_by_key(|&part| matches!(self.shape(part), Shape::Generic(_)));
                parts.into_iter().for_each(|part| self.infer(part, actual, bindings));
            }
            (Shape::Function(function), _) => self.infer_from_function(function, actual, bindings),
            _ => {}
        }
    }

    /// An object has no name for its type, so it is matched member by member.
    fn infer_from_object(&mut self, pattern: Type, actual: Type, bindings: &mut Bindings) {
        let Shape::Instance(object, _) = self.shape(actual) else { return };
        let (facts, def) = (self.facts(object.file), self.def(object));
        for member in facts.defs(def.members).take(MAX_BINDINGS).filter(|_| def.kind == DefKind::Object) {
            let name = self.name_of(object.with(member));
            let expected = self.member_type(pattern, name);
            // A method's result would be asked for while its parameters are, and so stay unknown.
            if self.is_open(expected) && self.parameters(object.with(member).into()).is_empty() {
                let given = self.member_type(actual, name);
                self.infer(expected, given, bindings);
            }
        }
    }

    fn infer_from_function(&mut self, pattern: Hit, actual: Type, bindings: &mut Bindings) {
        let expected = self.open_result(pattern);
        if !self.is_open(expected) {
            return;
        }
        let result = match (self.shape(actual), self.signatures(actual).first()) {
            (Shape::Static(class), _) => class,
            (_, Some(&function)) => self.open_result(function),
            _ => return,
        };
        self.infer(expected, result, bindings);
    }

    /// What a function gives, whatever its arguments.
    fn open_result(&mut self, function: Hit) -> Type {
        let result = self.declared_type(function.def);
        self.substitute(result, &self.items(function.bindings))
    }

    /// Whether an argument is a closure or an object literal, which takes its types from the call.
    pub(super) fn is_literal(&self, file: FileId, argument: ExprId) -> bool {
        let facts = self.facts(file);
        let value = match facts.expr(argument) {
            Expr::Keyword(_, value) => facts.expr(value),
            other => other,
        };
        let is_one =
            |value| matches!(value, Expr::Def(id) if matches!(facts.def(id).kind, DefKind::Function | DefKind::Object));
        match value {
            Expr::Union(alternatives) => facts.exprs(alternatives).any(|alternative| is_one(facts.expr(alternative))),
            _ => is_one(value),
        }
    }
}
