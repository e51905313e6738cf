//! Parameters, and the types that they take from outside their function.

use snapdex_model::ReferenceKind;
use snapdex_model::facts::{DefId, Expr, ExprId, Flags, NameId, Space};

use super::Walker;
use super::vocabulary::*;
use crate::builder::Exprs;
use crate::tree::Node;
use crate::visit::Visit;

/// A parameter, read in the scope around its function.
pub(super) struct Parameter {
    pub name: NameId,
    offset: u32,
    pub flags: Flags,
    pub ty: ExprId,
    pub default: ExprId,
}

impl Parameter {
    fn is_required(&self) -> bool {
        !self.flags.has(Flags::RECEIVER | Flags::VARIADIC | Flags::OPTIONAL)
    }
}

impl<'t> Walker<'_, 't> {
    pub(super) fn parameters(&mut self, function: Node<'t>) -> Vec<Parameter> {
        let mut parameters = Vec::new();
        let mut by_name = Flags::NONE;
        for node in function.field(field::PARAMETERS).into_iter().flat_map(Node::children) {
            match node.kind() {
                KEYWORD_SEPARATOR => by_name = Flags::KEYWORD,
                POSITIONAL_SEPARATOR => {}
                _ => {
                    let parameter = self.parameter(node, by_name);
                    by_name |= Flags::KEYWORD.when(parameter.flags.has(Flags::VARIADIC));
                    parameters.push(parameter);
                }
            }
        }
        parameters
    }

    fn parameter(&mut self, node: Node<'t>, by_name: Flags) -> Parameter {
        let is_splat = |node: &Node| matches!(node.kind(), LIST_SPLAT_PATTERN | DICTIONARY_SPLAT_PATTERN);
        let splat = Some(node).filter(is_splat).or(node.first().filter(is_splat));
        let ty = self.annotation_in(node.field(field::TYPE));
        let (flags, ty) = match splat.map(Node::kind) {
            Some(LIST_SPLAT_PATTERN) => (Flags::VARIADIC, self.b.builtin("tuple", &[ty])),
            Some(_) => {
                let arguments = Exprs::from_slice(&[self.b.builtin("str", &[]), ty]);
                (Flags::VARIADIC | Flags::KEYWORD, self.b.builtin("dict", &arguments))
            }
            None => (by_name | Flags::OPTIONAL.when(node.field(field::VALUE).is_some()), ty),
        };
        let name = self.b.name_of(splat.unwrap_or(node).first().unwrap_or(node));
        Parameter { name, offset: node.start(), flags, ty, default: self.visit_optional(node.field(field::VALUE)) }
    }

    pub(super) fn make_receiver(&mut self, parameter: &mut Parameter, class: DefId, takes_class: bool) {
        parameter.flags |= Flags::RECEIVER;
        if parameter.ty == ExprId::UNKNOWN {
            let this = self.b.add(Expr::This(class));
            parameter.ty = if takes_class { self.b.add(Expr::Static(this)) } else { this };
        }
    }

    /// pytest passes each parameter the result of the fixture of its name.
    pub(super) fn inject_fixtures(&mut self, function: DefId, parameters: &mut [Parameter]) {
        // A fixture that asks for its own name overrides one further out.
        let own_name = self.b.def(function).name;
        for parameter in parameters.iter_mut().filter(|each| each.is_required() && each.name != own_name) {
            let fixture = self.b.add(Expr::Name(parameter.name, DefId::ROOT, Space::INJECTED));
            self.b.site(fixture, ReferenceKind::Value, parameter.offset);
            let result = self.b.join(|none| Expr::Call(fixture, none), &[]);
            parameter.default = self.b.unwrapped(result, "__yielded");
        }
    }

    /// A method's bare parameters have the types of those of the method that it overrides.
    pub(super) fn inherit_types(&mut self, method: DefId, class: DefId, parameters: &mut [Parameter]) {
        let mut overridden = None;
        let passed = parameters.iter_mut().filter(|parameter| !parameter.flags.has(Flags::RECEIVER));
        for (position, parameter) in (0..).zip(passed.take_while(|parameter| parameter.is_required())) {
            if parameter.ty == ExprId::UNKNOWN {
                let overridden = *overridden.get_or_insert_with(|| {
                    let (base, name) = (self.b.add(Expr::Super(class)), self.b.def(method).name);
                    let member = self.b.add(Expr::Member(base, name, Space::VALUE));
                    self.b.add(Expr::TypeOf(member))
                });
                parameter.ty = self.b.add(Expr::ParameterOf(overridden, position));
            }
        }
    }
}
