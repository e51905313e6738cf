//! Whether a method is called on a constant, which chooses between `f()` and `f() const`.

use snapdex_model::Span;
use snapdex_model::facts::{DefId, Expr, ExprId, Flags, Space};

use super::Walker;
use super::vocabulary::*;
use crate::tree::Node;

/// Nothing of C++ is declared in this space alone, so it can tell the rules that the object is constant.
const ON_CONSTANT: Space = Space::SINGLETON;

impl<'t> Walker<'_, 't> {
    /// Notes a variable whose declaration says `const` before its name.
    pub(super) fn note_constant(&mut self, variable: DefId, declaration: Node<'t>) {
        let end = declaration.field(field::DECLARATOR).map_or(declaration.end(), Node::start);
        let specifiers = self.c.b.text(Span { start: declaration.start(), end }).trim_end();
        if specifiers.starts_with("const ") || specifiers.ends_with(" const") {
            self.constants.insert(variable);
        }
    }

    pub(super) fn mark_constness(&mut self, callee: ExprId, function: Node<'t>) {
        let marked = match self.c.b.expr(callee) {
            Expr::Name(name, scope, space) if self.place.is_const => Expr::Name(name, scope, space | ON_CONSTANT),
            Expr::Member(object, name, space) if self.is_of_constant(function) => {
                Expr::Member(object, name, space | ON_CONSTANT)
            }
            _ => return,
        };
        self.c.b.replace(callee, marked);
    }

    /// Whether it is a member of something constant. A constant's own pointers do not pass that on.
    fn is_of_constant(&mut self, member: Node<'t>) -> bool {
        let Some(object) = member.first().filter(|_| member.kind() == FIELD_EXPRESSION) else { return false };
        match object.kind() {
            THIS => self.place.is_const,
            IDENTIFIER => {
                let name = self.c.b.name_of(object);
                let variable = self.c.b.declared(name, Space::VALUE, object.start());
                let is_local = variable.is_some_and(|variable| !self.c.b.def(variable).flags.has(Flags::MEMBER));
                variable.is_some_and(|variable| self.constants.contains(&variable))
                    || (self.place.is_const && !is_local && !member.has(ARROW))
            }
            _ => !member.has(ARROW) && self.is_of_constant(object),
        }
    }
}
