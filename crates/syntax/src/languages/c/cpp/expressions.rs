//! The dispatch on every node, and expressions.

use snapdex_model::Visibility;
use snapdex_model::facts::{Expr, ExprId, Space};

use super::Walker;
use super::names::last_part;
use super::vocabulary::*;
use crate::builder::Exprs;
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Visit<'t> for Walker<'_, 't> {
    /// Gives the value of an expression, or the type that a type names.
    fn visit(&mut self, node: Node<'t>) -> ExprId {
        self.c.catch_up(node.start());
        let value = match node.kind() {
            IDENTIFIER | TEMPLATE_FUNCTION => self.name(None, node, Space::VALUE),
            TYPE_IDENTIFIER | TEMPLATE_TYPE | NAMESPACE_IDENTIFIER => self.name(None, node, Space::TYPE),
            QUALIFIED if last_part(node).kind() == TYPE_IDENTIFIER => self.name(None, node, Space::TYPE),
            QUALIFIED => self.name(None, node, Space::VALUE),
            FIELD_EXPRESSION => self.field(node),
            CALL => self.call(node),
            NEW => Some(self.new_object(node)),
            PRIMITIVE_TYPE | SIZED_TYPE => Some(self.primitive(node)),
            TYPE_DESCRIPTOR | PARAMETER | OPTIONAL_PARAMETER | VARIADIC_PARAMETER => Some(self.typed_name(node).1),
            CLASS | STRUCT | UNION | ENUM => self.class(node, None),
            PARENTHESIZED | DEPENDENT_TYPE => Some(self.visit_children(node)),
            UPDATE => self.unary(node),
            UNARY => self.unary(node).and(None),
            BINARY | ASSIGNMENT => self.binary(node),
            CONDITIONAL => node.children().map(|part| self.visit(part)).collect::<Exprs>().get(1).copied(),
            THIS => Some(self.pointer_value(self.place.this)),
            LAMBDA => Some(self.lambda(node)),
            POINTER | SUBSCRIPT | DECLTYPE | CAST | PACK => Some(self.operation(node)),
            COMPOUND_LITERAL => {
                let (ty, arguments) = (self.visit_optional(node.first()), self.arguments(node.field(field::VALUE)));
                Some(self.c.b.instantiate(ty, &arguments))
            }
            NULL | NUMBER | STRING | CONCATENATION | TRUE | FALSE => Some(self.literal(node)),
            _ => self.statement(node).and(None),
        };
        value.unwrap_or_default()
    }
}

impl<'t> Walker<'_, 't> {
    fn statement(&mut self, node: Node<'t>) -> Option<()> {
        match node.kind() {
            FUNCTION | DECLARATION | FIELD_DECLARATION | TYPEDEF => self.declaration(node),
            ALIAS | CONCEPT => self.alias(node)?,
            NAMESPACE => self.namespace(node),
            NAMESPACE_ALIAS => self.namespace_alias(node)?,
            USING => self.using(node)?,
            FRIEND => self.friend(node)?,
            FIELD_INITIALIZER => self.field_initializer(node)?,
            TEMPLATE => {
                self.template = Some((self.whole(node).0.start, node.field(field::PARAMETERS)?));
                self.visit_optional(node.children().skip(1).last());
                self.template = None;
            }
            ACCESS => {
                self.place.visibility = match self.c.b.text(node) {
                    "private" => Visibility::Private,
                    "protected" => Visibility::Protected,
                    _ => Visibility::Public,
                };
            }
            RETURN => {
                let value = self.visit_optional(node.first());
                self.c.b.returns(value);
            }
            BLOCK | FOR | IF | WHILE | RANGE_FOR | CATCH => self.block(node),
            _ => _ = self.visit_children(node),
        }
        Some(())
    }

    fn block(&mut self, node: Node<'t>) {
        self.c.b.enter_block();
        match (node.kind(), node.field(field::PARAMETERS).and_then(Node::first)) {
            (RANGE_FOR, _) => self.range_for(node),
            (CATCH, Some(parameter)) => {
                if let (Some(name), ty) = self.typed_name(parameter) {
                    self.local(name, ty, ExprId::UNKNOWN, name.end());
                }
                self.visit_optional(node.field(field::BODY));
            }
            _ => _ = self.visit_children(node),
        }
        self.c.catch_up(node.end());
        self.c.b.leave();
    }

    /// Some pointer to a type.
    fn pointer_value(&mut self, pointee: ExprId) -> ExprId {
        let ty = self.pointer_to(pointee);
        self.c.b.add(Expr::Instance(ty))
    }

    fn literal(&mut self, node: Node<'t>) -> ExprId {
        let text = self.c.b.text(node);
        let name = match node.kind() {
            NULL => return self.c.b.add(Expr::Null),
            STRING | CONCATENATION => {
                self.visit_children(node);
                let letter = self.c.b.builtin("char", &[]);
                return self.pointer_value(letter);
            }
            TRUE | FALSE => "bool",
            _ if text.ends_with('\'') => "char",
            _ if text.contains('.') && text.ends_with('f') => "float",
            _ if text.contains('.') => "double",
            _ if text.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit()) => "int",
            // It stands in for what the parser cannot read.
            _ => return ExprId::UNKNOWN,
        };
        self.c.b.literal(name, &[])
    }

    fn operation(&mut self, node: Node<'t>) -> ExprId {
        let operand =
            if node.kind() == POINTER { self.unary(node).unwrap_or_default() } else { self.visit_children(node) };
        if let Some(collection) = node.first().filter(|_| node.kind() == SUBSCRIPT) {
            self.operate("[]", collection.end(), &[(collection, operand), (node, ExprId::UNKNOWN)]);
        }
        match node.kind() {
            CAST => self.c.b.wrap(Expr::Instance, operand),
            DECLTYPE => self.c.b.wrap(Expr::TypeOf, operand),
            SUBSCRIPT => self.c.b.unwrapped(operand, "[]"),
            PACK => self.c.b.add(Expr::Spread),
            _ if self.c.b.text(node).starts_with('*') => self.c.b.unwrapped(operand, "*"),
            _ => {
                let ty = self.c.b.wrap(Expr::TypeOf, operand);
                self.pointer_value(ty)
            }
        }
    }

    fn field(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (object, name) = (self.visit(node.first()?), node.field(field::FIELD)?);
        if let Some(arrow) = node.child(ARROW) {
            self.operate("->", arrow.start(), &[(node, object)]);
        }
        let object = if node.has(ARROW) { self.c.b.unwrapped(object, "->") } else { object };
        self.name(Some(object).filter(|_| name.kind() != QUALIFIED), name, Space::VALUE)
    }

    pub(super) fn arguments(&mut self, list: Option<Node<'t>>) -> Exprs {
        list.into_iter().flat_map(Node::children).map(|argument| self.visit(argument)).collect()
    }

    fn call(&mut self, node: Node<'t>) -> Option<ExprId> {
        let function = node.first()?;
        let name = self.c.b.text(last_part(function));
        if matches!(name, "static_cast" | "dynamic_cast" | "const_cast" | "reinterpret_cast") {
            let ty = self.template_arguments(function).first().copied();
            self.arguments(node.field(field::ARGUMENTS));
            return Some(self.c.b.wrap(Expr::Instance, ty?));
        }
        let (callee, arguments) = (self.visit(function), self.arguments(node.field(field::ARGUMENTS)));
        self.mark_constness(callee, function);
        match (name, self.c.b.expr(callee)) {
            ("make_unique" | "make_shared", Expr::Apply(_, types)) => {
                self.c.b.instantiate(self.c.b.exprs_in(types)[0], &arguments);
            }
            _ if function.kind() == PRIMITIVE_TYPE => return Some(self.c.b.add(Expr::Instance(callee))),
            (_, Expr::Member(container, ..)) if function.kind() == FIELD_EXPRESSION => {
                let method = function.field(field::FIELD).map_or("", |method| self.c.b.text(method));
                self.emplace(container, method, &arguments, function.end());
            }
            _ if matches!(function.kind(), CALL | COMPOUND_LITERAL | PARENTHESIZED | SUBSCRIPT) => {
                self.run(callee, || "operator()".to_owned(), &arguments, function.end());
            }
            _ => {}
        }
        Some(self.c.b.call(callee, &arguments))
    }

    fn new_object(&mut self, node: Node<'t>) -> ExprId {
        self.visit_optional(node.field(field::PLACEMENT));
        let (ty, arguments) =
            (self.visit_optional(node.field(field::TYPE)), self.arguments(node.field(field::ARGUMENTS)));
        match node.field(field::DECLARATOR) {
            Some(size) => _ = self.visit(size),
            None => _ = self.c.b.instantiate(ty, &arguments),
        }
        self.pointer_value(ty)
    }
}
