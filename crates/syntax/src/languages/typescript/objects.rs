//! Object literals.

use snapdex_model::ReferenceKind;
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId};

use super::vocabulary::*;
use super::{Context, Statement, Walker};
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    /// A value that is stored under `name`, which qualifies its methods if it is an object literal.
    pub(super) fn named_value(&mut self, node: Node<'t>, name: NameId) -> ExprId {
        match node.kind() {
            OBJECT => self.object(node, name),
            AS | SATISFIES | TYPE_ASSERTION => self.cast(node, name).unwrap_or_default(),
            _ => self.visit(node),
        }
    }

    pub(super) fn object(&mut self, node: Node<'t>, name: NameId) -> ExprId {
        let object = self.b.create(DefKind::Object, name);
        self.add_properties(object, node);
        self.b.add(Expr::Def(object))
    }

    /// Makes the properties of a literal members of `owner`.
    pub(super) fn add_properties(&mut self, owner: DefId, literal: Node<'t>) {
        self.b.enter(owner);
        for node in literal.children() {
            match node.kind() {
                PAIR => _ = self.property(node, Statement::plain(node)),
                METHOD => {
                    let context = self.inside_object();
                    self.within(context, |walker| walker.method(node, Statement::plain(node)));
                }
                SHORTHAND => {
                    let (name, value) = (self.b.name_of(node), self.visit(node));
                    let property = self.b.declare_member(owner, DefKind::Variable, name);
                    self.b.def(property).value = value;
                }
                SPREAD => {
                    let source = self.visit_optional(node.first());
                    let ty = self.b.wrap(Expr::TypeOf, source);
                    self.b.inherit(ty, ReferenceKind::Extends);
                }
                _ => _ = self.visit(node),
            }
        }
        self.b.leave();
    }

    /// Says that `value` is declared to be a `ty`. An object literal thereby implements that type.
    pub(super) fn expect(&mut self, value: ExprId, ty: ExprId) {
        self.b.expect(value, ty);
        self.b.expect_result(value, ty);
        if let Expr::Def(object) = self.b.expr(value)
            && self.b.def(object).kind == DefKind::Object
            && ty != ExprId::UNKNOWN
        {
            self.b.enter(object);
            self.b.silent_base(ty, Flags::INTERFACE);
            self.b.leave();
        }
    }

    /// The context of the methods of the literal that has been entered.
    pub(super) fn inside_object(&mut self) -> Context {
        self.inside_holder(self.b.owner())
    }

    /// The context of a function that is a member of an object or of a prototype.
    pub(super) fn inside_holder(&mut self, holder: DefId) -> Context {
        match self.b.def(holder).kind {
            DefKind::Class | DefKind::Extension => self.inside(holder),
            _ => Context { this: self.b.add(Expr::Def(holder)), class: None, instance: None, ..self.context },
        }
    }
}
