//! The dispatch on every node: expressions, types, statements and patterns.

use snapdex_model::facts::{Expr, ExprId, Space};

use super::super::operators::{AS_WRITTEN, method_of};
use super::super::{CALLEE, VALUE, Walker, all, inside};
use super::declarations::{declare, parameters};
use super::directives::directive;
use super::vocabulary::*;
use crate::tree::Node;

pub(super) fn visit<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, space: Space) -> Option<ExprId> {
    let (first, last) = (|| node.children_and_tokens().next(), || node.children_and_tokens().last());
    Some(match node.kind() {
        INTERPOLATED_NAME if w.b.text(node) == "this" => w.this,
        IDENTIFIER | INTERPOLATED_NAME => w.name(node, space),
        THIS => w.this,
        SUPER => w.superclass_value()?,
        MEMBER | NULL_AWARE_MEMBER | CASCADE_MEMBER | CASCADE_NULL_AWARE | ASSIGNABLE
            if node.field(field::PROPERTY).is_some() =>
        {
            let object = w.value(node.field(field::OBJECT));
            w.member(object, node.field(field::PROPERTY)?, space)
        }
        CALL | CASCADE_CALL => {
            let callee = match (node.field(field::FUNCTION), node.field(field::PROPERTY)) {
                (None, Some(name)) => w.member(w.subject, name, CALLEE),
                (callee, _) => w.visit(callee, CALLEE),
            };
            call(w, callee, node)
        }
        NEW | CONST_OBJECT | CONSTRUCTOR_CALL | REDIRECTING_FACTORY => construction(w, node),
        SHORTHAND => {
            let member = w.contextual_member(node.child(IDENTIFIER)?, CALLEE);
            if node.has(ARGUMENTS) { call(w, member, node) } else { member }
        }
        INSTANTIATION => {
            let generic = w.visit(first(), space);
            w.applied(generic, node.child(TYPE_ARGUMENTS))
        }
        NAMED_ARGUMENT => {
            let value = w.value(last());
            w.argument(node.child(LABEL)?.first(), value)
        }
        CASCADE => {
            let object = w.value(first());
            w.with_subject(object, |w| w.sequence(node.children_and_tokens().skip(1)));
            object
        }
        CASCADE_SELECTOR if !w.b.text(node).starts_with('[') => w.member(w.subject, node.first()?, space),
        INDEX | NULL_AWARE_INDEX => {
            let (collection, index) = (w.value(first()), w.value(last()));
            w.operate(Some("[]"), &[collection, index], first()?.end())
        }
        TYPE if node.has(TYPE_IDENTIFIER) => {
            let generic = w.path(all(node, TYPE_IDENTIFIER), Space::TYPE, Space::TYPE);
            w.applied(generic, node.child(TYPE_ARGUMENTS))
        }
        QUALIFIED | CONSTANT_PATTERN
            if node.children().all(|part| matches!(part.kind(), IDENTIFIER | TYPE_IDENTIFIER)) =>
        {
            w.path(node.children(), VALUE, VALUE)
        }
        FUNCTION_TYPE => {
            let type_of = |part: Node<'t>| part.child(TYPED_IDENTIFIER).unwrap_or(part).child(TYPE);
            w.function_type(None, inside(node.child(PARAMETER_TYPES)).map(type_of), node.child(TYPE))
        }
        RECORD | RECORD_TYPE => w.tuple(node.children().filter(|part| part.kind() != LABEL), space),
        RECORD_TYPE_FIELD | TYPED_IDENTIFIER => w.ty(node.child(TYPE)),
        LAMBDA => w.plain_lambda(&parameters(w, node.child(PARAMETERS)?), |w| w.value(node.field(field::BODY))),
        CAST => w.cast(first(), last()?.child(TYPE)),
        TYPE_TEST => w.type_test(first()?, last()?.child(TYPE)?, w.b.text(last()?).starts_with("is!")),
        AWAIT => {
            let future = w.value(last());
            w.b.unwrapped(future, "$awaited")
        }
        IF_NULL => w.any_of(node.children_and_tokens()),
        ADDITIVE | MULTIPLICATIVE | EQUALITY | RELATIONAL | SHIFT | BITWISE_AND | BITWISE_OR | BITWISE_XOR => {
            let value = operations(w, node)?;
            if matches!(node.kind(), EQUALITY | RELATIONAL) { w.b.literal("bool", &[]) } else { value }
        }
        CONDITIONAL => w.conditional(first(), node.children_and_tokens().skip(1)),
        SWITCH | SWITCH_EXPRESSION => {
            let subject = w.value(first());
            w.with_subject(subject, |w| w.any_of(node.children().skip(1)))
        }
        BLOCK | SWITCH_ARM | SWITCH_CASE => w.block(node),
        LIST => match node.child(TYPE_ARGUMENTS) {
            Some(list) => {
                w.sequence(node.children().skip(1));
                let element = w.ty(list.first());
                let ty = w.b.builtin("List", &[element]);
                w.b.add(Expr::Instance(ty))
            }
            None => w.collection(node.children(), "List"),
        },
        STRING => w.literal(node, "String"),
        INTEGER => w.literal(node, "int"),
        DOUBLE => w.literal(node, "double"),
        TRUE | FALSE => w.literal(node, "bool"),
        NULL => w.b.add(Expr::Null),
        _ => return statement(w, node, space),
    })
}

fn statement<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, space: Space) -> Option<ExprId> {
    let last = node.children_and_tokens().last();
    match node.kind() {
        CLASS | MIXIN | ENUM | EXTENSION | EXTENSION_TYPE | ENUM_ENTRY | TYPE_ALIAS | MEMBER_DECLARATION
        | VARIABLES | LOCAL | FUNCTION | LOCAL_FUNCTION | GETTER | SETTER | EXTERNAL_FUNCTION | EXTERNAL_GETTER
        | EXTERNAL_SETTER => declare(w, node)?,
        IMPORT | EXPORT | PART | PART_OF | LIBRARY => directive(w, node)?,
        RETURN => {
            let value = w.value(last);
            w.returns(value);
        }
        THROW => _ = w.value(last),
        ASSIGNMENT => w.assignment(node.first(), last),
        IF => {
            // What lies between the condition and the first branch is the pattern of an `if-case`.
            let (condition, rest) = (node.children_and_tokens().next()?, node.children().skip(1));
            if rest.clone().next().is_some_and(|next| w.gap(condition, next).starts_with("case")) {
                let subject = w.value(condition);
                w.scoped(|w| w.with_subject(subject, |w| w.sequence(rest)));
            } else {
                w.conditional(Some(condition), rest);
            }
        }
        FOR | FOR_ELEMENT if node.field(field::VALUE).is_some() => {
            let bind = |w: &mut Walker<'_, 't>, element| {
                let ty = w.ty(node.child(TYPE));
                w.bind(node.field(field::NAME), ty, element);
                w.with_subject(element, |w| w.value(node.child(RECORD_PATTERN).or(node.child(OBJECT_PATTERN))));
            };
            w.for_each(node.field(field::VALUE), bind, node.field(field::BODY));
        }
        FOR | FOR_ELEMENT => _ = w.block(node),
        TRY => w.scoped(|w| {
            let mut caught = ExprId::UNKNOWN;
            for part in node.children() {
                match part.kind() {
                    TYPE => caught = w.ty(part),
                    CATCH => {
                        part.children().for_each(|name| w.bind(name, std::mem::take(&mut caught), ExprId::UNKNOWN))
                    }
                    _ => (_, caught) = (w.value(part), ExprId::UNKNOWN),
                }
            }
        }),
        PATTERN_VARIABLES => {
            let value = w.value(last);
            w.with_subject(value, |w| w.value(node.first()));
        }
        VARIABLE_PATTERN => {
            let ty = w.ty(node.child(TYPE));
            w.bind(node.field(field::NAME), ty, w.subject);
        }
        RECORD_PATTERN | OBJECT_PATTERN => fields_pattern(w, node),
        FIELD_INITIALIZER => {
            let (field, value) = (w.member(w.this, node.field(field::NAME)?, Space::VALUE), w.value(last));
            w.expect_like(value, field);
        }
        INITIALIZER | REDIRECTION if node.has(ARGUMENTS) => {
            let (keyword, class) = (node.children_and_tokens().next()?, *w.classes.last()?);
            let Some(name) = node.child(IDENTIFIER) else { return w.delegate(keyword.start(), last?) };
            let ty = w.b.wrap(Expr::Static, if keyword.kind() == THIS { class.ty } else { class.superclass });
            let constructor = w.member(ty, name, CALLEE);
            call(w, constructor, node);
        }
        LABEL => {}
        _ => return Some(w.other(node, space)),
    }
    None
}

/// Operands with operators between them, each of which is taken to keep the type of the first.
fn operations<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> Option<ExprId> {
    let mut operands = node.children_and_tokens();
    let mut end = operands.clone().next()?.end();
    let first = w.value(operands.next());
    for operand in operands {
        // The grammar has a node for some operators.
        if method_of(AS_WRITTEN, w.b.text(operand)).is_none() {
            let (operator, value) = (w.between(end, operand.start()), w.value(operand));
            w.expect_like(value, first);
            w.operate(method_of(AS_WRITTEN, w.b.text(operator)), &[first, value], operator.start);
            end = operand.end();
        }
    }
    Some(first)
}

fn call<'t>(w: &mut Walker<'_, 't>, callee: ExprId, node: Node<'t>) -> ExprId {
    let (callee, arguments) = (w.applied(callee, node.child(TYPE_ARGUMENTS)), w.arguments(node.child(ARGUMENTS)));
    w.call(callee, &arguments)
}

/// In `new a.b()`, only what `a` is tells a library's class from a class's named constructor.
fn construction<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> ExprId {
    let (ty, named) = (node.child(TYPE).unwrap_or(node), node.fields(field::CONSTRUCTOR).next());
    let class = w.path(all(ty, TYPE_IDENTIFIER), VALUE, if named.is_some() { VALUE } else { CALLEE });
    let class = w.applied(class, ty.child(TYPE_ARGUMENTS));
    let callee = named.map_or(class, |name| w.member(class, name, CALLEE));
    let arguments = w.arguments(node.child(ARGUMENTS));
    w.call(callee, &arguments)
}

/// `(a, b)` or `Point(x: var a, :var y)`.
fn fields_pattern<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) {
    let ty = w.path(all(node, TYPE_IDENTIFIER), Space::TYPE, Space::TYPE);
    let whole = if ty == ExprId::UNKNOWN { w.subject } else { w.b.add(Expr::Instance(ty)) };
    let (mut label, mut position) = (None, 0..);
    for part in node.children().filter(|part| part.kind() != TYPE_IDENTIFIER) {
        if part.kind() == LABEL {
            label = part.first();
            continue;
        }
        let value = match label.take().or(part.field(field::NAME).filter(|_| node.kind() == OBJECT_PATTERN)) {
            Some(name) => w.member(whole, name, Space::VALUE),
            None => w.part(whole, position.next().unwrap_or_default()),
        };
        w.with_subject(value, |w| w.value(part));
    }
}
