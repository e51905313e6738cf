//! Patterns, and the variables that they declare.

use snapdex_model::facts::{Expr, ExprId, Space};

use super::super::{VALUE, Walker};
use super::vocabulary::*;
use crate::tree::Node;

/// The standard extractors whose every part is an element of the subject.
const OF_ELEMENTS: [&str; 6] = ["Some", "Success", "List", "Seq", "Array", "Vector"];

/// A name, its declared type and its value.
pub(super) type Binding<'t> = (Node<'t>, ExprId, ExprId);

/// Declares the variables of a pattern that `value` is matched against.
pub(super) fn bind<'t>(w: &mut Walker<'_, 't>, pattern: Node<'t>, value: ExprId) {
    let mut bindings = Vec::new();
    read(w, pattern, value, &mut bindings);
    bindings.into_iter().for_each(|(name, ty, value)| w.bind(name, ty, value));
}

/// Visits a pattern that `value` is matched against, and adds its variables to `bindings`.
pub(super) fn read<'t>(w: &mut Walker<'_, 't>, pattern: Node<'t>, value: ExprId, bindings: &mut Vec<Binding<'t>>) {
    match pattern.kind() {
        IDENTIFIER if !w.b.text(pattern).starts_with(|first: char| first.is_uppercase() || first == '`') => {
            bindings.push((pattern, ExprId::UNKNOWN, value));
        }
        IDENTIFIER | STABLE | INTERPOLATED => _ = w.value(pattern),
        TYPED_PATTERN => {
            let ty = w.ty(pattern.field(field::TYPE));
            bindings.extend(pattern.first().filter(|name| name.kind() == IDENTIFIER).map(|name| (name, ty, value)));
        }
        CAPTURE_PATTERN => {
            let inner = pattern.field(field::PATTERN);
            let value = match inner {
                Some(inner) if inner.kind() == CLASS_PATTERN => extractor(w, inner, value, bindings),
                _ => {
                    inner.into_iter().for_each(|inner| read(w, inner, value, bindings));
                    value
                }
            };
            bindings.extend(pattern.field(field::NAME).map(|name| (name, ExprId::UNKNOWN, value)));
        }
        CLASS_PATTERN => _ = extractor(w, pattern, value, bindings),
        TUPLE_PATTERN => {
            for (position, inner) in pattern.children().enumerate() {
                let part = w.part(value, position);
                read(w, inner, part, bindings);
            }
        }
        INFIX_PATTERN => {
            let is_list =
                pattern.field(field::OPERATOR).is_some_and(|operator| matches!(w.b.text(operator), "::" | "+:"));
            let rest = if is_list { value } else { ExprId::UNKNOWN };
            for (side, value) in [(field::LEFT, w.part(rest, 0)), (field::RIGHT, rest)] {
                pattern.field(side).into_iter().for_each(|inner| read(w, inner, value, bindings));
            }
        }
        _ => pattern.children().for_each(|inner| read(w, inner, ExprId::UNKNOWN, bindings)),
    }
}

/// Reads `Name(a, b)` as the pattern of a case class, and gives an instance of that class.
fn extractor<'t>(w: &mut Walker<'_, 't>, pattern: Node<'t>, value: ExprId, bindings: &mut Vec<Binding<'t>>) -> ExprId {
    let Some(name) = pattern.field(field::TYPE) else { return value };
    let (builder, is_standard) = (w.visit(name, VALUE), OF_ELEMENTS.contains(&w.b.text(name)));
    for (position, inner) in pattern.fields(field::PATTERN).enumerate() {
        let part = if is_standard { w.part(value, 0) } else { w.payload(builder, position) };
        read(w, inner, part, bindings);
    }
    let class = match w.b.expr(builder) {
        _ if is_standard => return value,
        Expr::Name(id, ..) => w.b.lookup(id, Space::TYPE, name.start()),
        Expr::Member(object, id, _) => w.b.add(Expr::Member(object, id, Space::TYPE)),
        _ => return value,
    };
    w.b.add(Expr::Instance(class))
}
