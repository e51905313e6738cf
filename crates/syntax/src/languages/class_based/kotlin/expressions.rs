//! The dispatch on every node: expressions, types and statements.

use snapdex_model::Span;
use snapdex_model::facts::{Expr, ExprId, Space};

use super::super::parameters::Parameter;
use super::super::{CALLEE, VALUE, Walker, all, inside};
use super::declarations::{bases, bind, declare, is_type, parameters, type_in};
use super::vocabulary::*;
use crate::tree::Node;

pub(super) fn visit<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, space: Space) -> Option<ExprId> {
    let last = || node.children().last();
    Some(match node.kind() {
        IDENTIFIER => match w.b.text(node) {
            "null" => w.b.add(Expr::Null),
            "true" | "false" => w.b.literal("boolean", &[]),
            _ => w.name(node, space),
        },
        NAVIGATION if w.b.text(node).ends_with("::class") => {
            let owner = w.value(node.first());
            let ty = w.b.builtin("KClass", &[owner]);
            w.b.add(Expr::Instance(ty))
        }
        NAVIGATION => {
            let object = w.value(node.first());
            w.member(object, node.children().nth(1)?, space)
        }
        CALL => call(w, node)?,
        INFIX => {
            let (object, name) = (w.value(node.first()), node.children().nth(1)?);
            let (callee, argument) = (w.member(object, name, CALLEE), w.value(last()));
            w.call(callee, &[argument])
        }
        ARGUMENT => {
            let value = w.value(last());
            w.argument(node.first().filter(|_| node.children().nth(1).is_some()), value)
        }
        SPREAD => {
            w.value(last());
            w.b.add(Expr::Spread)
        }
        INDEX => index(w, node, None)?,
        REFERENCE => reference(w, node)?,
        THIS => node.first().and_then(|label| w.outer_this(label)).unwrap_or(w.this),
        SUPER if type_in(node).is_some() => w.cast(None, type_in(node)),
        SUPER => w.superclass_value()?,
        USER_TYPE => {
            let generic = w.path(all(node, IDENTIFIER), Space::TYPE, Space::TYPE);
            w.applied(generic, all(node, TYPE_ARGUMENTS).last())
        }
        PROJECTION | NON_NULLABLE_TYPE => w.ty(type_in(node)),
        NULLABLE_TYPE => w.nullable(type_in(node)),
        FUNCTION_TYPE => {
            let list = node.child(PARAMETER_TYPES)?;
            let types = list.children().map(|part| if part.kind() == PARAMETER { type_in(part) } else { Some(part) });
            w.function_type(type_in(node).filter(|ty| ty.start() < list.start()), types, last())
        }
        LAMBDA => lambda(w, node),
        ANONYMOUS_FUNCTION => {
            w.plain_lambda(&parameters(w, node.child(PARAMETERS)?), |w| w.value(node.child(FUNCTION_BODY)))
        }
        OBJECT_LITERAL => {
            let bases = bases(w, node, false);
            w.anonymous_class(ExprId::UNKNOWN, &bases, node.child(CLASS_BODY))
        }
        AS => w.cast(node.field(field::LEFT), node.field(field::RIGHT)),
        IS => {
            let (tested, ty) = (node.field(field::LEFT)?, node.field(field::RIGHT)?);
            w.type_test(tested, ty, w.gap(tested, ty) == "!is")
        }
        BINARY | IN | RANGE => w.binary(node.first()?, last()?),
        UNARY => w.unary(node, last()?),
        IF => w.conditional(node.first(), node.children().skip(1)),
        WHEN => w.scoped(|w| when(w, node)),
        TRY => w.any_of(node.children()),
        BLOCK => w.block(node),
        ANNOTATED | LABELED | TRAILING_LAMBDA => w.sequence(node.children()),
        // `lazy { … }` and its like give the property the type of their `value`.
        DELEGATE => {
            let delegate = w.value(last());
            let unknown = ExprId::UNKNOWN;
            w.operate(Some("setValue"), &[delegate, unknown, unknown, unknown], node.start());
            let (given, held) = (
                w.operate(Some("getValue"), &[delegate, unknown, unknown], node.start()),
                w.b.unwrapped(delegate, "value"),
            );
            w.b.either(given, held)
        }
        GETTER | SETTER | CATCH => w.scoped(|w| {
            let (ty, given) = (w.ty(type_in(node)), if node.kind() == SETTER { w.subject } else { ExprId::UNKNOWN });
            w.bind(node.child(IDENTIFIER), ty, given);
            w.value(node.child(FUNCTION_BODY).or(node.child(BLOCK)))
        }),
        STRING | MULTILINE_STRING => w.literal(node, "String"),
        NUMBER => w.literal(node, if w.b.text(node).ends_with('L') { "long" } else { "int" }),
        FLOAT => w.literal(node, if w.b.text(node).ends_with(['f', 'F']) { "float" } else { "double" }),
        CHARACTER => w.literal(node, "char"),
        _ => return statement(w, node, space),
    })
}

fn statement<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, space: Space) -> Option<ExprId> {
    match node.kind() {
        PACKAGE | IMPORT | CLASS | OBJECT | COMPANION | ENUM_ENTRY | TYPE_ALIAS | FUNCTION | CONSTRUCTOR | PROPERTY => {
            declare(w, node)?
        }
        RETURN => {
            let value = w.value(node.children().find(|part| part.role() != field::LABEL));
            w.returns(value);
        }
        THROW => _ = w.value(node.first()),
        ASSIGNMENT => match (node.field(field::LEFT)?, node.field(field::RIGHT)?) {
            (left, right) if left.kind() == INDEX && w.gap(left, right) == "=" => _ = index(w, left, Some(right)),
            (left, right) => w.assignment(Some(left), Some(right)),
        },
        FOR => {
            let mut parts = node.children().filter(|part| !matches!(part.kind(), ANNOTATION | LABEL));
            let variable = parts.next()?;
            w.for_each(parts.next(), |w, element| bind(w, variable, element), parts);
        }
        DELEGATION_CALL => {
            let list = node.child(ARGUMENTS)?;
            return w.delegate(node.start(), list);
        }
        _ => return Some(w.other(node, space)),
    }
    None
}

/// `collection[keys]`, which is read, or else is set to `value`.
fn index<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, value: Option<Node<'t>>) -> Option<ExprId> {
    let operands: Vec<_> = node.children().chain(value).map(|part| w.value(part)).collect();
    Some(w.operate(Some(if value.is_some() { "set" } else { "get" }), &operands, node.first()?.end()))
}

/// The grammar reads `f(a) { … }` as a call of `f(a)`.
fn call<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> Option<ExprId> {
    let is_open = |inner: &Node| inner.kind() == CALL && !inner.has(TRAILING_LAMBDA) && !node.has(ARGUMENTS);
    let head = node.first().filter(is_open).unwrap_or(node);
    let callee = callee(w, head.first()?);
    let callee = w.applied(callee, head.child(TYPE_ARGUMENTS));
    let mut arguments = w.arguments(head.child(ARGUMENTS));
    arguments.extend(node.child(TRAILING_LAMBDA).map(|lambda| w.trailing(lambda)));
    let call = w.call(callee, &arguments);
    if let Some(result) = head.first().filter(|result| matches!(result.kind(), CALL | INDEX | THIS)) {
        let invoked = w.b.implied_call(callee, "invoke", &arguments);
        w.b.runs(invoked, result.end());
    }
    Some(call)
}

/// The grammar may read `a + f<T>()` as a call of `a + f`.
fn callee<'t>(w: &mut Walker<'_, 't>, mut node: Node<'t>) -> ExprId {
    while let (BINARY | UNARY, Some(last)) = (node.kind(), node.children().last()) {
        w.sequence(node.children().filter(|part| part.start() < last.start()));
        node = last;
    }
    w.visit(node, CALLEE)
}

/// `Type::name`, `value::name`, `::name` or `Type::class`.
fn reference<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> Option<ExprId> {
    let owner = node.children().find(is_type).map(|ty| match ty.kind() {
        USER_TYPE => w.path(all(ty, IDENTIFIER), VALUE, VALUE),
        _ => w.ty(ty),
    });
    Some(match (owner, node.child(IDENTIFIER)) {
        (Some(owner), Some(name)) => w.member(owner, name, CALLEE),
        (None, Some(name)) => w.name(name, CALLEE),
        (owner, None) => {
            let ty = w.b.builtin("KClass", &[owner?]);
            w.b.add(Expr::Instance(ty))
        }
    })
}

/// Only the type that is expected of a lambda tells whether it has a receiver, or an `it` of its own.
fn lambda<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> ExprId {
    let list = node.child(LAMBDA_PARAMETERS);
    let outer = w.b.intern("it");
    let outer = w.b.declared(outer, Space::VALUE, node.start()).map(|outer| w.b.add(Expr::Def(outer)));
    let header = |w: &mut Walker<'_, 't>| {
        let this = w.receiver_parameter(ExprId::UNKNOWN);
        for variable in inside(list) {
            if variable.kind() == VARIABLE {
                w.parameter(&Parameter::new(variable, variable.child(IDENTIFIER), type_in(variable)));
            } else {
                let whole = w.implied_parameter("", ExprId::UNKNOWN);
                let whole = w.b.add(Expr::Def(whole));
                bind(w, variable, whole);
            }
        }
        if list.is_none() {
            let own = w.optional_parameter("");
            let value = w.b.either(own, outer.unwrap_or_default());
            w.bind_from("it", node.start(), ExprId::UNKNOWN, value);
        }
        this
    };
    w.lambda(header, |w| w.sequence(node.children().filter(|part| part.kind() != LAMBDA_PARAMETERS)))
}

fn when<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> ExprId {
    let subject = node.child(WHEN_SUBJECT);
    let (written, variable) = (inside(subject).last(), subject.and_then(|subject| subject.child(VARIABLE)));
    let value = w.value(written);
    variable.into_iter().for_each(|variable| bind(w, variable, value));
    let name = variable.and_then(|variable| variable.child(IDENTIFIER)).or(written);
    all(node, WHEN_ENTRY).fold(ExprId::UNKNOWN, |others, entry| {
        let mut conditions = entry.fields(field::CONDITION);
        let body = entry.children().filter(|part| part.role() != field::CONDITION);
        let value = match (conditions.next(), conditions.next(), name) {
            (Some(test), None, Some(name)) if test.kind() == TYPE_TEST && w.b.text(test).starts_with("is") => {
                let ty = w.ty(test.first());
                w.narrow(name.span(), ty, Span { start: test.end(), end: entry.end() });
                w.sequence(body)
            }
            (only, None, _) => w.conditional(only, body),
            _ => w.sequence(entry.children()),
        };
        w.b.either(others, value)
    })
}
