//! The dispatch on every node: expressions, types and statements.

use snapdex_model::facts::{Expr, ExprId, Space};

use super::super::parameters::Parameter;
use super::super::{CALLEE, VALUE, Walker, all, inside};
use super::declarations::declare;
use super::patterns;
use super::types::{is_type, type_in};
use super::vocabulary::*;
use crate::tree::Node;

pub(super) fn visit<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, space: Space) -> Option<ExprId> {
    let last = || node.children().last();
    Some(match node.kind() {
        IDENTIFIER | USER_TYPE if w.b.text(node) == "Self" => {
            let class = w.classes.last()?.def;
            let this = w.b.add(Expr::This(class));
            if space == Space::TYPE { this } else { w.b.add(Expr::Static(this)) }
        }
        IDENTIFIER if w.b.text(node) == "self" => w.this,
        IDENTIFIER => w.name(node, space),
        SELF => w.this,
        SUPER => w.superclass_value()?,
        NAVIGATION => {
            let (object, name) = (w.value(node.first()), last()?.children_and_tokens().next()?);
            match (w.b.text(name), w.b.text(name).parse()) {
                ("self", _) => object,
                (_, Ok(position)) => w.part(object, position),
                (text, _) => w.member(object, name, space_of(text, space)),
            }
        }
        PREFIX if w.b.text(node).starts_with('.') => implied(w, last()?, space)?,
        PREFIX if !w.b.text(node).starts_with(['-', '!', '&']) && space != CALLEE => {
            w.value(last());
            return None;
        }
        PREFIX | TRY | AWAIT => w.visit(last(), space),
        POSTFIX => w.visit(node.first(), space),
        CALL | CONSTRUCTION => call(w, node)?,
        ARGUMENT => {
            let value = w.value(node.fields(field::VALUE).next());
            w.argument(node.field(field::NAME), value)
        }
        USER_TYPE => {
            let names = || all(node, TYPE_IDENTIFIER);
            let is_meta = names().last().is_some_and(|name| w.b.text(name) == "Type") && names().count() > 1;
            let generic = w.path(names().take(names().count() - usize::from(is_meta)), Space::TYPE, Space::TYPE);
            let ty = w.applied(generic, all(node, TYPE_ARGUMENTS).last());
            if is_meta { w.b.add(Expr::Static(ty)) } else { ty }
        }
        OPTIONAL_TYPE | OPAQUE | EXISTENTIAL | TUPLE_ITEM => w.ty(type_in(node)),
        METATYPE => {
            let ty = w.ty(type_in(node));
            w.b.wrap(Expr::Static, ty)
        }
        ARRAY_TYPE | DICTIONARY_TYPE => {
            let arguments = w.types(node.children().filter(is_type));
            w.b.builtin(if node.kind() == ARRAY_TYPE { "Array" } else { "Dictionary" }, &arguments)
        }
        COMPOSITION => w.all_of(node.children()),
        TUPLE_TYPE => w.tuple(node.children(), Space::TYPE),
        TUPLE => w.tuple(node.fields(field::VALUE), space),
        FUNCTION_TYPE => w.function_type(
            None,
            inside(node.child(TUPLE_TYPE).filter(|list| list.start() == node.start())).map(Some),
            last(),
        ),
        LAMBDA => lambda(w, node),
        AS => w.cast(node.first(), last()),
        TERNARY => w.conditional(node.first(), node.children().skip(1)),
        _ if is_binary(node) => w.binary(node.first()?, last()?),
        IF | WHILE => w.scoped(|w| patterns::conditional(w, node)),
        SWITCH => patterns::switch(w, node),
        STATEMENTS => w.block(node),
        GETTER => w.value(node.child(STATEMENTS)),
        ARRAY => w.collection(node.children(), "Array"),
        STRING | MULTILINE_STRING => w.literal(node, "String"),
        INTEGER => w.literal(node, "Int"),
        REAL => w.literal(node, "Double"),
        BOOLEAN => w.literal(node, "Bool"),
        NIL => w.b.add(Expr::Null),
        _ => return statement(w, node, space),
    })
}

fn statement<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, space: Space) -> Option<ExprId> {
    match node.kind() {
        IMPORT | CLASS | PROTOCOL | TYPE_ALIAS | ASSOCIATED_TYPE | ENUM_ENTRY | PROPERTY | PROTOCOL_PROPERTY
        | FUNCTION | PROTOCOL_FUNCTION | INIT | DEINIT | SUBSCRIPT | MACRO => declare(w, node)?,
        GUARD => _ = patterns::conditional(w, node),
        TRANSFER => {
            let value = w.sequence(node.children());
            if w.b.text(node).starts_with("return") {
                w.returns(value);
            }
        }
        ASSIGNMENT => w.assignment(node.first(), node.children().last()),
        FOR => {
            let (pattern, sequence) = (node.child(PATTERN)?, node.fields(field::COLLECTION).next()?);
            let body = node.children().filter(|part| part.start() >= sequence.end());
            w.for_each(Some(sequence), |w, element| patterns::bind(w, pattern, element, Some(sequence.end())), body);
        }
        CATCH | SETTER | WILL_SET | DID_SET => w.scoped(|w| {
            let (usual, given) = match node.kind() {
                CATCH => ("error", ExprId::UNKNOWN),
                DID_SET => ("oldValue", w.subject),
                _ => ("newValue", w.subject),
            };
            w.bind_from(
                node.child(IDENTIFIER).map_or(usual, |name| w.b.text(name)),
                node.start(),
                ExprId::UNKNOWN,
                given,
            );
            all(node, PATTERN).for_each(|pattern| patterns::bind(w, pattern, given, None));
            w.value(node.child(STATEMENTS));
        }),
        ATTRIBUTE => _ = w.sequence(node.children().filter(|part| part.kind() != IDENTIFIER)),
        DIRECTIVE | AVAILABILITY => {}
        _ => return Some(w.other(node, space)),
    }
    None
}

fn is_binary(node: Node) -> bool {
    matches!(
        node.kind(),
        ADDITIVE
            | MULTIPLICATIVE
            | BITWISE
            | COALESCING
            | COMPARISON
            | EQUALITY
            | CONJUNCTION
            | DISJUNCTION
            | INFIX
            | RANGE
    )
}

fn space_of(member: &str, usual: Space) -> Space {
    if member == "init" { Space::CONSTRUCTOR } else { usual }
}

/// What follows a leading dot. The grammar may put that dot before a whole chain, as in `.(a.b())`.
fn implied<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, space: Space) -> Option<ExprId> {
    match node.kind() {
        NAVIGATION => {
            let object = implied(w, node.first()?, VALUE)?;
            Some(w.member(object, node.children().last()?.first()?, space))
        }
        CALL => {
            let callee = implied(w, node.first()?, CALLEE)?;
            apply(w, callee, node, node)
        }
        IDENTIFIER => Some(w.contextual_member(node, space_of(w.b.text(node), space))),
        _ => Some(w.visit(node, space)),
    }
}

/// The grammar may read `f(a) { … }` as a call of `f(a)`, and `a + f()` as a call of `a + f`.
fn call<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> Option<ExprId> {
    let starts =
        |call: Node<'t>, bracket| call.children().last().is_some_and(|suffix| w.b.text(suffix).starts_with(bracket));
    let is_open =
        |inner: &Node<'t>| matches!(inner.kind(), CALL | CONSTRUCTION) && starts(*inner, '(') && starts(node, '{');
    let head = node.first().filter(is_open).unwrap_or(node);
    let (is_subscript, mut callee, mut left) = (starts(node, '['), head.first()?, None);
    while is_binary(callee) || callee.kind() == TERNARY {
        let last = callee.children().last()?;
        left = Some(w.sequence(callee.children().filter(|part| part.start() < last.start())));
        callee = last;
    }
    let callee = w.visit(callee, if is_subscript { VALUE } else { CALLEE });
    let result = apply(w, callee, head, node)?;
    left.into_iter().for_each(|left| w.expect_like(result, left));
    Some(result)
}

/// A call or a subscript of `callee`, with the parentheses of `head` and the lambdas of `node`.
fn apply<'t>(w: &mut Walker<'_, 't>, callee: ExprId, head: Node<'t>, node: Node<'t>) -> Option<ExprId> {
    let suffix = node.children().last()?;
    if w.b.text(suffix).starts_with('[') {
        return Some(w.index(callee, "subscript", suffix.child(ARGUMENTS)));
    }
    let (mut arguments, mut label) = (w.arguments(head.children().last()?.child(ARGUMENTS)), None);
    for part in suffix.children() {
        match (part.kind(), label.take()) {
            (LAMBDA, None) => arguments.push(w.trailing(part)),
            (LAMBDA, label) => {
                let value = w.value(part);
                arguments.push(w.argument(label, value));
            }
            (IDENTIFIER, _) => label = Some(part),
            _ => {}
        }
    }
    Some(w.call(callee, &arguments))
}

fn lambda<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> ExprId {
    let signature = node.child(LAMBDA_TYPE);
    let captures: Vec<_> = inside(node.child(CAPTURES))
        .filter(|capture| capture.kind() == CAPTURE)
        .filter_map(|capture| Some((capture.child(IDENTIFIER)?, w.value(capture.fields(field::VALUE).next()?))))
        .collect();
    let header = |w: &mut Walker<'_, 't>| {
        match signature {
            Some(signature) => {
                for part in inside(signature.child(LAMBDA_PARAMETERS)) {
                    w.parameter(&Parameter::new(part, all(part, IDENTIFIER).last(), type_in(part)));
                }
                let function = w.b.owner();
                w.b.def(function).ty = w.ty(type_in(signature));
            }
            None => ["$0", "$1"].into_iter().for_each(|name| _ = w.optional_parameter(name)),
        }
        captures.into_iter().for_each(|(name, value)| w.bind(name, ExprId::UNKNOWN, value));
        ExprId::UNKNOWN
    };
    w.lambda(header, |w| w.value(node.child(STATEMENTS)))
}
