//! Types, and type parameters.

use snapdex_model::facts::{DefKind, ExprId, Space};

use super::Walker;
use super::vocabulary::*;
use crate::builder::Exprs;
use crate::tree::Node;
use crate::visit::Visit;

const PRIMITIVES: [&str; 9] = ["int", "void", "boolean", "long", "double", "byte", "char", "float", "short"];

impl<'t> Walker<'_, 't> {
    pub(super) fn ty(&mut self, node: Node<'t>) -> Option<ExprId> {
        match node.kind() {
            TYPE_IDENTIFIER if self.b.text(node) == "var" => None,
            TYPE_IDENTIFIER => Some(self.b.name(node, Space::TYPE)),
            SCOPED_TYPE => self.type_name(node).or_else(|| {
                let outer = self.visit(node.first()?);
                Some(self.b.member(outer, node.children().last()?, Space::TYPE))
            }),
            GENERIC_TYPE => {
                let generic = self.visit(node.first()?);
                Some(self.with_type_arguments(generic, node.child(TYPE_ARGUMENTS)))
            }
            ARRAY_TYPE => {
                let element = self.visit(node.field(field::ELEMENT)?);
                Some(self.with_dimensions(element, node))
            }
            // A wildcard stands for its bound, be that an upper or a lower one.
            ANNOTATED_TYPE | WILDCARD => {
                let parts = node.children().filter(|part| part.kind() != SUPER);
                parts.fold(None, |_, part| Some(self.visit(part)))
            }
            _ => {
                let name = PRIMITIVES.into_iter().find(|&name| name == self.b.text(node))?;
                Some(self.b.builtin(name, &[]))
            }
        }
    }

    pub(super) fn with_type_arguments(&mut self, generic: ExprId, list: Option<Node<'t>>) -> ExprId {
        let arguments: Exprs = list.into_iter().flat_map(Node::children).map(|argument| self.visit(argument)).collect();
        self.b.apply(generic, &arguments)
    }

    /// An array type for each pair of brackets in `node`'s dimensions.
    pub(super) fn with_dimensions(&mut self, mut ty: ExprId, node: Node<'t>) -> ExprId {
        for dimensions in node.fields(field::DIMENSIONS) {
            let count = if dimensions.kind() == DIMENSIONS { self.b.text(dimensions).matches('[').count() } else { 1 };
            ty = (0..count).fold(ty, |element, _| self.array_of(element));
            self.visit_children(dimensions);
        }
        ty
    }

    pub(super) fn array_of(&mut self, element: ExprId) -> ExprId {
        self.b.builtin("$Array", &[element])
    }

    /// All of the types, or the only one.
    pub(super) fn all_of(&mut self, types: impl Iterator<Item = Node<'t>>) -> ExprId {
        let types: Exprs = types.map(|ty| self.visit(ty)).collect();
        self.b.all_of(&types)
    }

    /// Adds the type parameters of a declaration to the header of the innermost one.
    pub(super) fn type_parameters(&mut self, declaration: Node<'t>) {
        for parameter in declaration.field(field::TYPE_PARAMETERS).into_iter().flat_map(Node::children) {
            let Some(name) = parameter.child(TYPE_IDENTIFIER) else { continue };
            let name = self.b.name_of(name);
            let generic = self.b.declare_in_header(DefKind::Generic, name);
            self.b.def(generic).ty = self.all_of(parameter.child(TYPE_BOUND).into_iter().flat_map(Node::children));
        }
    }
}
