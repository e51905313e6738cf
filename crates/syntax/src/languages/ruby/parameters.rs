//! The parameters of methods and blocks, and what is passed to them.

use snapdex_model::Span;
use snapdex_model::facts::{DefKind, Expr, ExprId, Flags, Space, flows};

use super::Walker;
use super::vocabulary::*;
use crate::builder::Exprs;
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    /// Declares the parameters of the method that has been entered, and gives them as arguments.
    pub(super) fn parameters(&mut self, list: Option<Node<'t>>, doc: Span) -> Exprs {
        let mut arguments = Exprs::new();
        for parameter in list.into_iter().flat_map(Node::children) {
            let name = parameter.field(field::NAME).or((parameter.kind() == IDENTIFIER).then_some(parameter));
            let default = parameter.field(field::VALUE);
            let flags = match (parameter.kind(), name) {
                (BLOCK_PARAMETER, Some(name)) => {
                    self.bind(name.span(), ExprId::UNKNOWN, ExprId::UNKNOWN, name.start());
                    self.place.block = self.local(name).unwrap_or_default();
                    continue;
                }
                (NESTED_PARAMETERS, _) => {
                    self.block_parameters(Some(parameter), &[]);
                    Flags::NONE
                }
                (HASH_SPLAT_PARAMETER, _) => Flags::VARIADIC | Flags::KEYWORD,
                (SPLAT_PARAMETER, _) | (_, None) => Flags::VARIADIC,
                (kind, _) => Flags::KEYWORD.when(kind == KEYWORD_PARAMETER) | Flags::OPTIONAL.when(default.is_some()),
            };
            let text = name.map_or("", |name| self.b.text(name));
            let ty = if name.is_some() { self.documented(doc, "@param", text) } else { ExprId::UNKNOWN };
            let (id, value) = (self.b.intern(text), self.visit_optional(default));
            let def = self.b.declare_in_header(DefKind::Parameter, id);
            (self.b.def(def).ty, self.b.def(def).value) = (ty, value);
            self.b.def(def).flags |= flags;
            let argument = self.b.add(if flags.has(Flags::VARIADIC) { Expr::Spread } else { Expr::Def(def) });
            arguments.push(if parameter.kind() == KEYWORD_PARAMETER {
                self.b.add(Expr::Keyword(id, argument))
            } else {
                argument
            });
        }
        arguments
    }

    /// Declares a block's parameters, which are locals that are `given` these values.
    pub(super) fn block_parameters(&mut self, list: Option<Node<'t>>, given: &[ExprId]) {
        for (position, parameter) in list.into_iter().flat_map(Node::children).enumerate() {
            let given =
                given.get(position).copied().filter(|_| parameter.kind() != SPLAT_PARAMETER).unwrap_or_default();
            if parameter.kind() == NESTED_PARAMETERS {
                let parts = self.parts(given, parameter.children().count());
                self.block_parameters(Some(parameter), &parts);
            } else if let Some(name) =
                parameter.field(field::NAME).or((parameter.kind() == IDENTIFIER).then_some(parameter))
            {
                let default = self.visit_optional(parameter.field(field::VALUE));
                let value = self.b.either(given, default);
                self.bind(name.span(), ExprId::UNKNOWN, value, name.end());
            }
        }
    }

    /// The first parts of a tuple.
    pub(super) fn parts(&mut self, whole: ExprId, count: usize) -> Exprs {
        (0..count as u32).map(|position| self.b.part(whole, position)).collect()
    }

    pub(super) fn argument(&mut self, node: Node<'t>) -> ExprId {
        match (node.kind(), node.field(field::KEY)) {
            (PAIR, Some(key)) if key.kind() == HASH_KEY => {
                let (name, value) = (self.b.name_of(key), self.visit(node));
                self.b.add(Expr::Keyword(name, value))
            }
            (SPLAT | HASH_SPLAT | PAIR, _) => {
                self.visit(node);
                self.b.add(Expr::Spread)
            }
            _ => self.visit(node),
        }
    }

    /// Notes that the method passes these values to its block.
    pub(super) fn yields(&mut self, values: &[ExprId]) {
        let Some(method) = self.place.method.filter(|_| values.iter().any(|&value| value != ExprId::UNKNOWN)) else {
            return;
        };
        let (name, tuple) = (self.b.intern(flows::YIELDED), self.b.join(Expr::Tuple, values));
        let all =
            self.b.member_named(method, name).unwrap_or_else(|| self.b.declare_member(method, DefKind::Variable, name));
        self.b.def(all).space = Space::VALUE;
        let earlier = self.b.def(all).value;
        self.b.def(all).value = self.b.either(earlier, tuple);
    }
}
