//! Parameters, and the lambdas and function types that are little else.

use snapdex_model::Span;
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};

use super::Walker;
use crate::tree::Node;

#[derive(Clone, Copy)]
pub(super) struct Parameter<'t> {
    pub node: Node<'t>,
    /// Empty if it has none.
    pub name: Span,
    /// What callers name it, where that differs; empty if they cannot.
    pub label: Option<Span>,
    pub ty: Option<Node<'t>>,
    pub default: Option<Node<'t>>,
    pub flags: Flags,
    /// Whether `ty` is that of each of the arguments that it takes.
    pub is_repeated: bool,
    /// Whether it declares a field as well or, having no type, sets one.
    pub is_field: bool,
    /// Whether it is in a later list than the first, so that a call does not have to pass it.
    pub is_apart: bool,
}

impl<'t> Parameter<'t> {
    pub fn new(node: Node<'t>, name: Option<Node<'t>>, ty: Option<Node<'t>>) -> Self {
        let name = name.map(Node::span).unwrap_or_default();
        let (is_repeated, is_field, is_apart) = Default::default();
        Self { node, name, label: None, ty, default: None, flags: Flags::NONE, is_repeated, is_field, is_apart }
    }
}

impl<'t> Walker<'_, 't> {
    /// A function without a name. `header` declares its parameters, and gives what `this` may be inside it.
    pub(super) fn lambda(
        &mut self,
        header: impl FnOnce(&mut Self) -> ExprId,
        body: impl FnOnce(&mut Self) -> ExprId,
    ) -> ExprId {
        let (function, extended) =
            (self.b.create(DefKind::Function, NameId::EMPTY), std::mem::take(&mut self.extended));
        self.b.enter(function);
        let this = header(self);
        self.body_of(function, this, body);
        self.b.leave();
        self.extended = extended;
        self.b.add(Expr::Def(function))
    }

    /// A lambda that has these parameters and no receiver.
    pub(super) fn plain_lambda(
        &mut self,
        parameters: &[Parameter<'t>],
        body: impl FnOnce(&mut Self) -> ExprId,
    ) -> ExprId {
        let header = |walker: &mut Self| {
            walker.parameters(parameters);
            ExprId::UNKNOWN
        };
        self.lambda(header, body)
    }

    pub(super) fn function_type(
        &mut self,
        receiver: Option<Node<'t>>,
        parameters: impl IntoIterator<Item = Option<Node<'t>>>,
        result: Option<Node<'t>>,
    ) -> ExprId {
        let function = self.b.create(DefKind::Function, NameId::EMPTY);
        self.b.enter(function);
        if let Some(receiver) = receiver {
            let ty = self.ty(receiver);
            self.receiver_parameter(ty);
        }
        for parameter in parameters {
            let ty = self.ty(parameter);
            self.implied_parameter("", ty);
        }
        self.b.def(function).ty = self.ty(result);
        self.b.leave();
        self.b.add(Expr::Def(function))
    }

    /// Adds a parameter that is not written to the innermost function.
    pub(super) fn implied_parameter(&mut self, name: &'static str, ty: ExprId) -> DefId {
        let name = self.b.intern(name);
        let parameter = self.b.declare_in_header(DefKind::Parameter, name);
        self.b.def(parameter).ty = ty;
        parameter
    }

    /// Adds a parameter that a lambda may or may not have, and gives its value.
    pub(super) fn optional_parameter(&mut self, name: &'static str) -> ExprId {
        let parameter = self.implied_parameter(name, ExprId::UNKNOWN);
        self.b.def(parameter).flags |= Flags::OPTIONAL;
        self.b.add(Expr::Def(parameter))
    }

    /// Adds the parameter that receives the object of a call, and gives its value.
    pub(super) fn receiver_parameter(&mut self, ty: ExprId) -> ExprId {
        let parameter = self.implied_parameter("", ty);
        self.b.def(parameter).flags |= Flags::RECEIVER;
        self.b.add(Expr::Def(parameter))
    }

    pub(super) fn parameters(&mut self, parameters: &[Parameter<'t>]) {
        parameters.iter().for_each(|parameter| _ = self.parameter(parameter));
    }

    /// Adds a parameter to the innermost function, and gives its type.
    pub(super) fn parameter(&mut self, parameter: &Parameter<'t>) -> ExprId {
        self.modifiers(parameter.node, parameter.name);
        let (name, mut ty) = (self.b.name_of(parameter.name), self.ty(parameter.ty));
        if parameter.is_repeated {
            ty = self.b.builtin("Array", &[ty]);
        } else if parameter.is_field && parameter.ty.is_none() {
            let field = self.b.add(Expr::Member(self.this, name, Space::VALUE));
            ty = self.b.add(Expr::TypeOf(field));
        }
        let default = self.value(parameter.default);
        self.expect(default, ty);
        if parameter.label.is_some() || parameter.is_apart {
            self.b.narrow(name, ty, Span { start: 0, end: u32::MAX });
        }
        if !parameter.is_apart {
            let label = parameter.label.map_or(name, |label| self.b.name_of(label));
            let def = self.b.declare_in_header(DefKind::Parameter, label);
            let def = self.b.def(def);
            def.ty = ty;
            def.flags |= parameter.flags
                | Flags::OPTIONAL.when(parameter.default.is_some())
                | Flags::VARIADIC.when(parameter.is_repeated);
            // Neither a label nor a parameter that only sets a field is a local.
            def.space = Space::VALUE.when(parameter.label.is_none() && !(parameter.is_field && parameter.ty.is_none()));
        }
        ty
    }
}
