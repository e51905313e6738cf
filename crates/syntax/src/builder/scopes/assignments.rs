//! Assignments, which give a variable its values and may declare a field.

use snapdex_model::facts::{DefId, DefKind, ExprId, Flags};
use snapdex_model::{Span, SymbolKind, Visibility};

use crate::builder::Builder;

/// An assignment to a field of the receiver, which declares the field if nothing else does.
pub(crate) struct Assignment {
    pub class: DefId,
    /// The whole left side.
    pub target: Span,
    pub name: Span,
    pub visibility: Visibility,
    pub ty: ExprId,
    pub value: ExprId,
}

impl Builder<'_> {
    /// Gives a variable a declared type if it has none, and one more value that it may hold.
    pub fn assign(&mut self, variable: DefId, ty: ExprId, value: ExprId) {
        let def = *self.def(variable);
        self.keep_in_variable(variable, value);
        if def.kind == DefKind::Variable && def.ty == ExprId::UNKNOWN {
            self.def(variable).ty = ty;
            self.def(variable).value = self.either(def.value, value);
        }
    }

    pub fn assign_field(&mut self, assignment: Assignment) {
        self.scopes.assignments.push(assignment);
    }

    pub(in crate::builder) fn declare_assigned_fields(&mut self) {
        for assignment in std::mem::take(&mut self.scopes.assignments) {
            let name = self.name_of(assignment.name);
            let field = self.member_named(assignment.class, name).unwrap_or_else(|| {
                let field = self.declare_member(assignment.class, DefKind::Variable, name);
                self.def(field).flags |= Flags::ASSIGNED.when(assignment.ty == ExprId::UNKNOWN);
                self.symbol(field, SymbolKind::Field, assignment.target, assignment.name).visibility =
                    assignment.visibility;
                field
            });
            self.assign(field, assignment.ty, assignment.value);
        }
    }
}
