//! Types and type parameters.

use snapdex_model::facts::{DefKind, Expr, ExprId, Flags, NameId, Space};

use super::Walker;
use super::vocabulary::*;
use crate::builder::{Exprs, Reach};
use crate::tree::Node;
use crate::visit::Visit;

/// The associated type that the description of a standard trait takes as its last type argument.
pub(super) fn associated_argument(standard_trait: &str) -> Option<&'static str> {
    match standard_trait {
        "Iterator" | "IntoIterator" | "DoubleEndedIterator" | "ExactSizeIterator" | "Stream" => Some("Item"),
        "Future" | "IntoFuture" => Some("Output"),
        "Deref" | "DerefMut" => Some("Target"),
        _ => None,
    }
}

impl<'t> Walker<'_, 't> {
    pub(super) fn type_in(&mut self, node: Option<Node>) -> ExprId {
        node.map_or(ExprId::UNKNOWN, |node| self.ty(node))
    }

    pub(super) fn ty(&mut self, node: Node) -> ExprId {
        match node.kind() {
            TYPE_IDENTIFIER if self.b.text(node) == "_" => ExprId::UNKNOWN,
            TYPE_IDENTIFIER | IDENTIFIER | SCOPED_TYPE_IDENTIFIER | SCOPED_IDENTIFIER => self.path(node, Space::TYPE),
            PRIMITIVE_TYPE | INTEGER | BOOLEAN => {
                let name = self.b.name_of(node);
                self.b.add(Expr::Builtin(name))
            }
            GENERIC_TYPE | GENERIC_TYPE_WITH_TURBOFISH => {
                let generic = self.type_in(node.field(field::TYPE));
                let arguments = self.type_arguments(node, self.last_name(node));
                self.b.apply(generic, &arguments)
            }
            REFERENCE_TYPE | HIGHER_RANKED_BOUND => self.type_in(node.field(field::TYPE)),
            POINTER_TYPE => {
                let pointee = self.type_in(node.field(field::TYPE));
                self.b.builtin("pointer", &[pointee])
            }
            ABSTRACT_TYPE | DYNAMIC_TYPE => self.type_in(node.field(field::TRAIT)),
            BRACKETED_TYPE => self.type_in(node.first()),
            QUALIFIED_TYPE | BOUNDED_TYPE | TRAIT_BOUNDS => {
                let bounds = node.children().map(|bound| self.ty(bound)).collect();
                self.all_of(bounds)
            }
            TUPLE_TYPE => match &node.children().map(|part| self.ty(part)).collect::<Exprs>()[..] {
                &[only] if !self.b.text(node).ends_with(",)") => only,
                parts => self.b.join(Expr::Tuple, parts),
            },
            ARRAY_TYPE => {
                self.visit_optional(node.field(field::LENGTH));
                let element = self.type_in(node.field(field::ELEMENT));
                self.b.builtin("slice", &[element])
            }
            FUNCTION_TYPE => self.function_type(node),
            MACRO_INVOCATION | BLOCK => {
                self.visit(node);
                ExprId::UNKNOWN
            }
            _ => ExprId::UNKNOWN,
        }
    }

    /// The arguments that `node` gives to the type or trait named `generic`.
    pub(super) fn type_arguments(&mut self, node: Node, generic: &str) -> Exprs {
        let mut arguments = Exprs::new();
        for argument in node.field(field::TYPE_ARGUMENTS).into_iter().flat_map(Node::children) {
            match argument.kind() {
                LIFETIME => {}
                TYPE_BINDING => {
                    let ty = self.type_in(argument.field(field::TYPE));
                    arguments.extend(associated_argument(generic).map(|_| ty));
                }
                _ => arguments.push(self.ty(argument)),
            }
        }
        arguments
    }

    fn all_of(&mut self, mut types: Exprs) -> ExprId {
        types.retain(|ty| *ty != ExprId::UNKNOWN);
        self.b.all_of(&types)
    }

    fn function_type(&mut self, node: Node) -> ExprId {
        let function = self.b.create(DefKind::Function, NameId::EMPTY);
        self.b.enter(function);
        for written in node.field(field::PARAMETERS).into_iter().flat_map(Node::children) {
            let ty = self.type_in(if written.kind() == PARAMETER { written.field(field::TYPE) } else { Some(written) });
            self.b.unnamed_parameter(ty, Flags::NONE);
        }
        self.b.def(function).ty = self.type_in(node.field(field::RETURN_TYPE));
        self.b.leave();
        self.b.add(Expr::Def(function))
    }

    /// Declares an item's type parameters, with the bounds of its `where` clause.
    pub(super) fn type_parameters(&mut self, item: Node) {
        for parameter in item.field(field::TYPE_PARAMETERS).into_iter().flat_map(Node::children) {
            let name = parameter.field(field::NAME).map_or("", |name| self.b.text(name));
            if matches!(parameter.kind(), TYPE_PARAMETER | CONST_PARAMETER) {
                let id = self.b.intern(name);
                let generic = self.b.declare_in_header(DefKind::Generic, id);
                self.generics.push((name, generic));
                self.bound(name, parameter.field(field::BOUNDS));
                // A parameter that is given no argument is read as its bound, and so as its default.
                let parts =
                    Exprs::from_slice(&[self.type_in(parameter.field(field::DEFAULT_TYPE)), self.b.def(generic).ty]);
                self.b.def(generic).ty = self.all_of(parts);
                if parameter.kind() == CONST_PARAMETER {
                    self.b.declare_local(DefKind::Variable, id, Space::VALUE, Reach::Hoisted(0));
                }
            }
        }
        for predicate in item.child(WHERE).into_iter().flat_map(Node::children) {
            let subject = predicate.field(field::LEFT);
            self.type_in(subject);
            self.bound(subject.map_or("", |subject| self.b.text(subject)), predicate.field(field::BOUNDS));
        }
    }

    fn bound(&mut self, subject: &str, bounds: Option<Node>) {
        let (bounds, pointer) = (self.type_in(bounds), subject.strip_suffix("::Target"));
        if let Some(&(_, generic)) = self.generics.iter().rfind(|(name, _)| *name == pointer.unwrap_or(subject)) {
            let earlier = self.b.def(generic).ty;
            let both =
                if pointer.is_some() { [self.b.builtin("Deref", &[bounds]), earlier] } else { [earlier, bounds] };
            let both = Exprs::from_slice(&both);
            self.b.def(generic).ty = self.all_of(both);
        }
    }

    /// The name under which an `impl` block is found. One for `&T` only forwards, so it is found under none.
    pub(super) fn extended_name(&self, block: Node, target: Node) -> &'t str {
        let name = self.last_name(target);
        let mut parameters = block.field(field::TYPE_PARAMETERS).into_iter().flat_map(Node::children);
        let mut referent = target;
        while let Some(inner) = referent.field(field::TYPE).filter(|_| referent.kind() == REFERENCE_TYPE) {
            referent = inner;
        }
        match referent.kind() {
            ARRAY_TYPE => "slice",
            TUPLE_TYPE => "tuple",
            POINTER_TYPE => "pointer",
            BOUNDED_TYPE => self.last_name(referent.first().unwrap_or(referent)),
            FUNCTION_TYPE => "fn",
            _ if !parameters.any(|parameter| self.last_name(parameter) == name) => name,
            _ if target.kind() == TYPE_IDENTIFIER => "*",
            _ => "&",
        }
    }

    /// The type that `written` gives to a collection of `item`s, with `_` filled in as in `Vec<_>`.
    pub(super) fn collected_type(&mut self, written: Node, item: ExprId) -> ExprId {
        let arguments = written.field(field::TYPE_ARGUMENTS).filter(|_| has_gaps(self.b.text(written)));
        let Some(arguments) = arguments.filter(|list| list.children().all(|part| part.kind() != LIFETIME)) else {
            return if self.b.text(written) == "_" { self.b.wrap(Expr::TypeOf, item) } else { self.ty(written) };
        };
        let (name, generic) = (self.last_name(written), self.type_in(written.field(field::TYPE)));
        let mut filled = Exprs::new();
        for (position, argument) in (0..).zip(arguments.children()) {
            let part = match name {
                "Result" | "Option" if position == 0 => self.b.implied_member(item, "__ok"),
                _ if name.ends_with("Map") => self.b.part(item, position),
                _ if position == 0 => item,
                _ => ExprId::UNKNOWN,
            };
            filled.push(self.collected_type(argument, part));
        }
        self.b.apply(generic, &filled)
    }
}

/// Whether a type leaves a part of itself to be inferred.
pub(super) fn has_gaps(written: &str) -> bool {
    written.split(|letter: char| !letter.is_alphanumeric() && !matches!(letter, '_' | '\'')).any(|word| word == "_")
}
