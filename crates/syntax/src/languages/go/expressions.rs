//! The dispatch on every node, and expressions.

use snapdex_model::facts::{Expr, ExprId, Space};

use super::Walker;
use super::vocabulary::*;
use crate::builder::Exprs;
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Visit<'t> for Walker<'_, 't> {
    fn visit(&mut self, node: Node<'t>) -> ExprId {
        let value = match node.kind() {
            IDENTIFIER => (self.b.text(node) != "_").then(|| self.b.name(node, Space::VALUE)),
            SELECTOR => self.selector(node),
            CALL => self.call(node),
            INTERPRETED_STRING | RAW_STRING => Some(self.b.literal("string", &[])),
            NIL => Some(self.b.add(Expr::Null)),
            COMPOSITE_LITERAL => self.composite_literal(node),
            FUNCTION_LITERAL => Some(self.anonymous_function(node)),
            PARENTHESIZED => Some(self.visit_optional(node.first())),
            UNARY => {
                let operand = self.visit_optional(node.first());
                Some(if node.has(ARROW) { self.b.implied_member(operand, "__first") } else { operand })
            }
            BINARY => self.binary(node),
            INDEX => self.index(node),
            SLICE => {
                node.children().skip(1).for_each(|bound| _ = self.visit(bound));
                Some(self.visit_optional(node.first()))
            }
            TYPE_ASSERTION | TYPE_CONVERSION => self.conversion(node),
            VARIADIC_ARGUMENT => {
                self.visit_children(node);
                Some(self.b.add(Expr::Spread))
            }
            TYPE_IDENTIFIER | QUALIFIED_TYPE | GENERIC_TYPE | TYPE_INSTANTIATION | POINTER_TYPE | SLICE_TYPE
            | ARRAY_TYPE | MAP_TYPE | CHANNEL_TYPE | FUNCTION_TYPE | STRUCT_TYPE | INTERFACE_TYPE => {
                Some(self.ty(node))
            }
            _ => {
                self.statement(node);
                None
            }
        };
        value.unwrap_or_default()
    }
}

impl<'t> Walker<'_, 't> {
    fn selector(&mut self, node: Node<'t>) -> Option<ExprId> {
        let operand = node.field(field::OPERAND)?;
        let is_package = operand.kind() == IDENTIFIER && self.packages.contains(self.b.text(operand));
        let object = if is_package { self.predeclared(operand) } else { self.visit(operand) };
        Some(self.b.member(object, node.field(field::FIELD)?, Space::VALUE))
    }

    fn call(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (function, list) = (node.field(field::FUNCTION)?, node.field(field::ARGUMENTS)?);
        let name = self.b.text(function);
        if matches!(name, "new" | "make") {
            list.children().skip(1).for_each(|size| _ = self.visit(size));
            let ty = self.type_in(list.first());
            return Some(self.b.wrap(Expr::Instance, ty));
        }
        let callee = self.callee(function)?;
        let generics = self.types(node.field(field::TYPE_ARGUMENTS).into_iter().flat_map(Node::children));
        let callee = self.b.apply(callee, &generics);
        let arguments: Exprs = list.children().map(|argument| self.visit(argument)).collect();
        let call = self.b.call(callee, &arguments);
        let (&list, added) = match arguments.split_first() {
            Some(parts) if name == "append" => parts,
            _ => return Some(call),
        };
        added.iter().for_each(|&item| self.b.add_element(list, item));
        Some(list)
    }

    /// Only their spelling tells `generic[T]` from `table[key]`.
    fn callee(&mut self, node: Node<'t>) -> Option<ExprId> {
        if !matches!(node.kind(), INDEX | GENERIC_TYPE) {
            return Some(self.visit(node));
        }
        let (qualifier, _) = self.b.text(node.first()?).split_once('.').unwrap_or_default();
        let inside = self.b.text(node.children().nth(1)?);
        let inside = if node.kind() == INDEX { inside } else { inside.get(1..)?.trim_end_matches(']') };
        let is_type = inside.contains(',')
            || inside.starts_with(['*', '['])
            || inside.rsplit('.').next()?.starts_with(char::is_uppercase)
            || self.b.text(node).starts_with(char::is_uppercase)
            || !qualifier.is_empty()
            || inside.starts_with("map[")
            || ["any", "bool", "byte", "error", "float", "int", "interface{}", "rune", "string", "uint", "uintptr"]
                .contains(&inside.trim_end_matches(|last: char| last.is_ascii_digit()));
        let is_function = qualifier.is_empty() || self.packages.contains(qualifier);
        if is_type && is_function { Some(self.ty(node)) } else { self.index(node) }
    }

    /// The parser also takes `generic[T](x)`, `*generic[T](x)` and `table[key](x)` for conversions.
    fn conversion(&mut self, node: Node<'t>) -> Option<ExprId> {
        let operand = self.visit_optional(node.field(field::OPERAND));
        let ty = node.field(field::TYPE)?;
        let applied = if ty.kind() == POINTER_TYPE { ty.first()? } else { ty };
        if node.kind() == TYPE_CONVERSION && applied.kind() == GENERIC_TYPE {
            let callee = self.callee(applied)?;
            return Some(self.b.call(callee, &[operand]));
        }
        let ty = self.ty(ty);
        Some(self.b.wrap(Expr::Instance, ty))
    }

    fn binary(&mut self, node: Node<'t>) -> Option<ExprId> {
        let left = self.visit(node.field(field::LEFT)?);
        let right = self.visit(node.field(field::RIGHT)?);
        Some(if left == ExprId::UNKNOWN { right } else { left })
    }

    fn index(&mut self, node: Node<'t>) -> Option<ExprId> {
        let container = self.visit(node.first()?);
        node.children().skip(1).for_each(|key| _ = self.visit(key));
        Some(self.b.unwrapped(container, "__second"))
    }

    fn composite_literal(&mut self, node: Node<'t>) -> Option<ExprId> {
        let written = node.field(field::TYPE)?;
        let ty = self.ty(written);
        let value = self.b.wrap(Expr::Instance, ty);
        self.literal_value(node.field(field::BODY)?, value, Some(written));
        Some(value)
    }

    /// The elements of `whole`, whose type is `written` if the literal spells it out.
    fn literal_value(&mut self, body: Node<'t>, whole: ExprId, written: Option<Node<'t>>) {
        let inner = written.and_then(|ty| ty.field(field::ELEMENT).or(ty.field(field::VALUE)));
        for element in body.children() {
            let is_keyed = element.kind() == KEYED_ELEMENT;
            let mut slot = None;
            match element.field(field::KEY).and_then(Node::first) {
                Some(key) if key.kind() == IDENTIFIER && inner.is_none() => {
                    slot = Some(self.b.member(whole, key, Space::VALUE))
                }
                Some(key) => _ = self.element(key, whole, "__first", None),
                None => {}
            }
            let value = if is_keyed { element.field(field::VALUE) } else { Some(element) };
            if let Some(value) = value.and_then(Node::first) {
                let value = self.element(value, whole, "__second", inner);
                match slot {
                    Some(field) => self.b.store(field, value),
                    None => _ = self.b.holding(whole, &[value]),
                }
            }
        }
    }

    fn element(&mut self, node: Node<'t>, whole: ExprId, part: &'static str, written: Option<Node<'t>>) -> ExprId {
        if node.kind() == LITERAL_VALUE {
            let part = self.b.implied_member(whole, part);
            self.literal_value(node, part, written);
            ExprId::UNKNOWN
        } else {
            self.visit(node)
        }
    }
}
