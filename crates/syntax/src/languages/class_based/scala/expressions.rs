//! The dispatch on every node: expressions and types.

use snapdex_model::facts::{Expr, ExprId, Flags, Space};

use super::super::parameters::Parameter;
use super::super::{CALLEE, Walker, all, inside};
use super::declarations::{bases, declare, parameters};
use super::patterns;
use super::vocabulary::*;
use crate::builder::Exprs;
use crate::tree::Node;

/// The operators that are nearly always those of numbers and truth values, and so make no call.
const BUILT_IN_OPERATORS: [&str; 13] = ["==", "!=", "&&", "||", "<", ">", "<=", ">=", "+", "-", "*", "/", "%"];

pub(super) fn visit<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, space: Space) -> Option<ExprId> {
    let (part, last) = (|field| node.fields(field).next(), || node.children().last());
    Some(match node.kind() {
        IDENTIFIER | OPERATOR | TYPE_IDENTIFIER => match w.b.text(node) {
            "this" => w.this,
            "super" => w.superclass_value()?,
            _ => w.name(node, space),
        },
        FIELD | STABLE | STABLE_TYPE | POSTFIX => {
            let (object, name) = (node.first()?, last()?);
            match w.b.text(name) {
                "this" => w.outer_this(object)?,
                _ => {
                    let object = w.value(object);
                    w.member(object, name, space)
                }
            }
        }
        PROJECTED_TYPE => {
            let outer = w.ty(node.first());
            w.member(outer, last()?, Space::TYPE)
        }
        GENERIC_TYPE | GENERIC_FUNCTION => generic(w, node, space)?,
        SINGLETON_TYPE => {
            let value = w.value(node.first());
            w.b.wrap(Expr::TypeOf, value)
        }
        ANNOTATED_TYPE => w.ty(node.first()),
        COMPOUND_TYPE => w.all_of(node.children()),
        FUNCTION_TYPE => {
            w.function_type(None, inside(part(field::PARAMETER_TYPES)).map(Some), part(field::RETURN_TYPE))
        }
        TUPLE | TUPLE_TYPE => w.tuple(node.children(), space),
        CALL if w.b.text(node.first()?) == "this" => w.delegate(node.start(), part(field::ARGUMENTS)?)?,
        CALL => {
            let callee = w.visit(part(field::FUNCTION), CALLEE);
            let arguments = arguments(w, part(field::ARGUMENTS)?);
            w.call(callee, &arguments)
        }
        INFIX => infix(w, part(field::LEFT)?, part(field::OPERATOR)?, part(field::RIGHT)?),
        INSTANCE => instance(w, node),
        VARARG => {
            w.value(node.first());
            w.b.add(Expr::Spread)
        }
        WILDCARD if space != Space::TYPE => {
            let name = w.b.intern("_");
            let parameter = w.b.declared(name, Space::VALUE, node.start())?;
            w.b.add(Expr::Def(parameter))
        }
        LAMBDA => lambda(w, node, part(field::PARAMETERS)),
        COLON_ARGUMENT => match part(field::LAMBDA_START) {
            Some(list) => lambda(w, node, Some(list)),
            None => w.value(last()),
        },
        CASE_BLOCK | INDENTED_CASES => {
            let subject = std::cell::Cell::new(ExprId::UNKNOWN);
            let header = |w: &mut Walker<'_, 't>| {
                subject.set(w.optional_parameter(""));
                ExprId::UNKNOWN
            };
            w.lambda(header, |w| cases(w, subject.get(), Some(node)))
        }
        MATCH => {
            let subject = w.value(part(field::VALUE));
            cases(w, subject, part(field::BODY))
        }
        CASE | CATCH => w.scoped(|w| {
            part(field::PATTERN).into_iter().for_each(|pattern| patterns::bind(w, pattern, w.subject));
            w.sequence(node.children().filter(|part| part.role() != field::PATTERN))
        }),
        ASCRIPTION => w.cast(node.first(), part(field::TYPE)),
        IF => w.conditional(part(field::CONDITION), node.children().filter(|part| part.role() != field::CONDITION)),
        TRY => {
            w.sequence(node.children().skip(1));
            w.value(node.first())
        }
        BLOCK | INDENTED_BLOCK => w.block(node),
        STRING => w.literal(node, "String"),
        INTERPOLATED => w.literal(last()?, "String"),
        INTEGER => w.literal(node, if w.b.text(node).ends_with(['l', 'L']) { "long" } else { "int" }),
        FLOAT => w.literal(node, "double"),
        CHARACTER => w.literal(node, "char"),
        BOOLEAN => w.literal(node, "boolean"),
        NULL => w.b.add(Expr::Null),
        _ => return statement(w, node, space),
    })
}

fn statement<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, space: Space) -> Option<ExprId> {
    match node.kind() {
        PACKAGE | PACKAGE_OBJECT | IMPORT | EXPORT | CLASS | TRAIT | OBJECT | ENUM | FULL_ENUM_CASE
        | SIMPLE_ENUM_CASE | GIVEN | TYPE_DEFINITION | EXTENSION | FUNCTION | FUNCTION_DECLARATION | VAL | VAR
        | VAL_DECLARATION | VAR_DECLARATION => declare(w, node)?,
        RETURN => {
            let value = w.value(node.first());
            w.returns(value);
        }
        THROW => _ = w.value(node.first()),
        ASSIGNMENT => w.assignment(node.field(field::LEFT), node.field(field::RIGHT)),
        FOR => _ = w.block(node),
        ENUMERATOR => {
            let mut parts = node.children().filter(|part| part.kind() != GUARD);
            if let (Some(pattern), Some(source)) = (parts.next(), parts.next()) {
                let (value, mut bindings) = (w.value(source), Vec::new());
                let value = if w.gap(pattern, source) == "=" { value } else { w.part(value, 0) };
                patterns::read(w, pattern, value, &mut bindings);
                bindings.into_iter().for_each(|(name, ty, value)| w.bind_from(w.b.text(name), source.end(), ty, value));
            }
            w.sequence(all(node, GUARD));
        }
        SELF_TYPE => {
            w.bind(node.child(IDENTIFIER), ExprId::UNKNOWN, w.this);
            let required = w.ty(node.children().nth(1));
            if required != ExprId::UNKNOWN {
                w.b.silent_base(required, Flags::INTERFACE);
            }
        }
        ANNOTATION => {
            w.ty(node.first());
            node.children().skip(1).for_each(|list| _ = arguments(w, list));
        }
        END_MARKER => {}
        _ => return Some(w.other(node, space)),
    }
    None
}

fn generic<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, space: Space) -> Option<ExprId> {
    let (head, list) = (node.first()?, node.field(field::TYPE_ARGUMENTS));
    if head.field(field::FIELD).is_some_and(|name| w.b.text(name) == "asInstanceOf") {
        return Some(w.cast(head.first(), list?.first()));
    }
    let generic = w.visit(head, space);
    Some(w.applied(generic, list))
}

fn cases<'t>(w: &mut Walker<'_, 't>, subject: ExprId, list: Option<Node<'t>>) -> ExprId {
    w.with_subject(subject, |w| w.any_of(inside(list)))
}

fn lambda<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, list: Option<Node<'t>>) -> ExprId {
    let parameters = match list {
        Some(list) if list.kind() == BINDINGS => parameters(list),
        _ => Vec::from_iter(list.map(|only| Parameter::new(only, list.filter(|_| only.kind() == IDENTIFIER), None))),
    };
    let body = node.children().filter(|part| ![field::PARAMETERS, field::LAMBDA_START].contains(&part.role()));
    w.plain_lambda(&parameters, |w| w.sequence(body))
}

/// The arguments in parentheses, or the one that stands without them.
pub(super) fn arguments<'t>(w: &mut Walker<'_, 't>, list: Node<'t>) -> Exprs {
    if !matches!(list.kind(), ARGUMENTS | TUPLE) {
        return Exprs::from_slice(&[argument(w, list)]);
    }
    let read = |node: Node<'t>| match (node.kind(), node.field(field::LEFT), node.field(field::RIGHT)) {
        (ASSIGNMENT, Some(name), Some(value)) if name.kind() == IDENTIFIER => {
            let value = argument(w, value);
            w.argument(Some(name), value)
        }
        _ => argument(w, node),
    };
    list.children().map(read).collect()
}

/// An argument, which is a lambda if it starts with a placeholder, as `_.total + 1` does.
fn argument<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> ExprId {
    let leftmost =
        |inner: &Node<'t>| inner.first().filter(|_| matches!(inner.kind(), FIELD | CALL | INFIX | GENERIC_FUNCTION));
    if !std::iter::successors(leftmost(&node), leftmost).any(|inner| inner.kind() == WILDCARD) {
        return w.value(node);
    }
    let header = |w: &mut Walker<'_, 't>| {
        w.optional_parameter("_");
        ExprId::UNKNOWN
    };
    w.lambda(header, |w| w.value(node))
}

fn infix<'t>(w: &mut Walker<'_, 't>, left: Node<'t>, operator: Node<'t>, right: Node<'t>) -> ExprId {
    let name = w.b.text(operator);
    if BUILT_IN_OPERATORS.contains(&name) {
        return w.binary(left, right);
    }
    let (object, operand) = if name.ends_with(':') { (right, left) } else { (left, right) };
    let object = w.value(object);
    let callee = w.member(object, operator, CALLEE);
    let arguments = if name.ends_with(char::is_alphanumeric) {
        arguments(w, operand)
    } else {
        Exprs::from_slice(&[w.value(operand)])
    };
    w.call(callee, &arguments)
}

fn instance<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> ExprId {
    let (bases, body) = (bases(node.children()), node.child(TEMPLATE));
    w.sequence(all(node, ARGUMENTS).skip(1));
    match bases[..] {
        [only] if body.is_none() => {
            let class = w.ty(only.ty);
            w.instantiate(class, only.arguments)
        }
        _ => w.anonymous_class(ExprId::UNKNOWN, &bases, body),
    }
}
