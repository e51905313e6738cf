//! The dispatch on every node: expressions, types, statements and patterns.

use snapdex_model::facts::{Expr, ExprId, NameId, Space};
use snapdex_model::{ReferenceKind, Span};

use super::super::{CALLEE, VALUE, Walker, all, inside};
use super::declarations::{declare, is_declaration, parameters};
use super::vocabulary::*;
use crate::tree::Node;

/// The name that an indexer is declared with.
const INDEXER_NAME: &str = "this";

pub(super) fn visit<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, space: Space) -> Option<ExprId> {
    let part = |field| node.field(field);
    Some(match node.kind() {
        IDENTIFIER | GENERIC_NAME => named(w, None, node, space)?,
        PREDEFINED if space == Space::TYPE => w.name(node, space),
        PREDEFINED => {
            let ty = w.name(node, Space::TYPE);
            w.b.add(Expr::Static(ty))
        }
        QUALIFIED | MEMBER_ACCESS => {
            let object =
                w.visit(node.children_and_tokens().next(), if node.kind() == QUALIFIED { Space::TYPE } else { VALUE });
            let member = named(w, Some(object), part(field::NAME)?, space)?;
            if is_content(w, node) { value_of(w, object) } else { member }
        }
        ALIAS_QUALIFIED => {
            let root = w.b.module("");
            named(w, Some(root), part(field::NAME)?, space)?
        }
        THIS => w.this,
        BASE => w.superclass_value()?,
        INVOCATION => {
            let callee = w.visit(part(field::FUNCTION), CALLEE);
            let arguments = w.arguments(part(field::ARGUMENTS));
            w.call(callee, &arguments)
        }
        ARGUMENT | ATTRIBUTE_ARGUMENT => {
            let value = w.value(node.children_and_tokens().last());
            w.argument(part(field::NAME), value)
        }
        CONDITIONAL_ACCESS => {
            let object = w.value(part(field::CONDITION));
            w.with_subject(object, |w| w.value(node.children().last()))
        }
        MEMBER_BINDING => named(w, Some(w.subject), part(field::NAME)?, space)?,
        ELEMENT_BINDING => w.index(w.subject, INDEXER_NAME, Some(node)),
        ELEMENT_ACCESS => {
            let collection = w.value(part(field::EXPRESSION));
            w.index(collection, INDEXER_NAME, part(field::SUBSCRIPT))
        }
        CREATION | IMPLICIT_CREATION => creation(w, node),
        ARRAY_CREATION => {
            w.value(node.child(INITIALIZER));
            w.cast(None, part(field::TYPE))
        }
        IMPLICIT_ARRAY => w.collection(inside(node.first()), "Array"),
        ARRAY_TYPE => {
            w.sequence(node.children().skip(1));
            let element = w.ty(part(field::TYPE));
            w.b.builtin("Array", &[element])
        }
        NULLABLE => w.nullable(node.first()),
        TUPLE | TUPLE_TYPE => w.tuple(node.children(), space),
        TUPLE_ELEMENT => w.ty(part(field::TYPE)),
        LAMBDA | ANONYMOUS_METHOD => {
            let list = node.children().find(|list| matches!(list.kind(), PARAMETER_LIST | IMPLICIT_PARAMETER));
            w.plain_lambda(&parameters(w, list), |w| w.value(node.children_and_tokens().last()))
        }
        CAST | DEFAULT => w.cast(part(field::VALUE), part(field::TYPE)),
        AS => w.cast(part(field::LEFT), part(field::RIGHT)),
        IS => w.type_test(part(field::LEFT)?, part(field::RIGHT)?, false),
        TYPE_OF => {
            w.ty(part(field::TYPE));
            w.b.literal("Type", &[])
        }
        AWAIT => {
            let task = w.other(node, VALUE);
            w.b.unwrapped(task, "Result")
        }
        BINARY => w.binary(part(field::LEFT)?, part(field::RIGHT)?),
        // After its operand, `!` only says that the value is not null.
        POSTFIX if w.b.text(node).ends_with('!') => w.other(node, space),
        PREFIX | POSTFIX => w.unary(node, node.children_and_tokens().next()?),
        CONDITIONAL => {
            w.value(part(field::CONDITION));
            w.any_of(node.children_and_tokens().skip(1))
        }
        WITH => {
            let original = w.value(node.children_and_tokens().next());
            initializers(w, original, node.children_and_tokens().skip(1))
        }
        STRING | VERBATIM_STRING | RAW_STRING | INTERPOLATED => w.literal(node, "String"),
        INTEGER | REAL => w.literal(node, number_type(w.b.text(node), node.kind() == REAL)),
        CHARACTER => w.literal(node, "Char"),
        BOOLEAN => w.literal(node, "Boolean"),
        NULL => w.b.add(Expr::Null),
        SWITCH | SWITCH_EXPRESSION | IS_PATTERN => {
            let subject = w.value(node.children_and_tokens().next());
            w.with_subject(subject, |w| w.any_of(node.children_and_tokens().skip(1)))
        }
        SWITCH_ARM => w.block(node),
        ACCESSOR => w.scoped(|w| {
            let is_getter = w.b.text(w.between(node.start(), part(field::BODY)?.start())).ends_with("get");
            if !is_getter {
                w.bind_from("value", node.start(), ExprId::UNKNOWN, w.subject);
            }
            Some(w.value(part(field::BODY)))
        })?,
        _ if is_declaration(node) => declare(w, node).and(None)?,
        _ => return statement(w, node, space),
    })
}

fn statement<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, space: Space) -> Option<ExprId> {
    let part = |field| node.field(field);
    match node.kind() {
        RETURN => {
            let value = w.other(node, VALUE);
            w.returns(value);
        }
        BLOCK | FOR | CATCH | USING_STATEMENT => _ = w.block(node),
        THROW => _ = w.other(node, VALUE),
        LABELED => _ = w.sequence(node.children().skip(1)),
        ASSIGNMENT => match part(field::LEFT)? {
            left if left.kind() == DECLARATION_EXPRESSION => {
                let value = w.value(part(field::RIGHT));
                designate(w, left, value);
            }
            left => w.assignment(Some(left), part(field::RIGHT)),
        },
        FOR_EACH => {
            let (ty, left) = (w.ty(part(field::TYPE)), part(field::LEFT)?);
            let bind = |w: &mut Walker<'_, 't>, element| match left.kind() {
                IDENTIFIER => w.bind(left, ty, element),
                _ => _ = designate(w, left, element),
            };
            w.for_each(part(field::RIGHT), bind, part(field::BODY));
        }
        QUERY => _ = w.block(node),
        FROM | LET => {
            let value = w.value(node.children().last());
            let (ty, value) = (w.ty(part(field::TYPE)), if node.kind() == FROM { w.part(value, 0) } else { value });
            w.bind(part(field::NAME), ty, value);
        }
        // `out var name` has the type of the parameter that it is passed to.
        DECLARATION_EXPRESSION => {
            let ty = w.contextual_type(NameId::EMPTY);
            let value = w.b.add(Expr::Instance(ty));
            w.derived(ty, value);
            return Some(designate(w, node, value));
        }
        CATCH_DECLARATION | DECLARATION_PATTERN | RECURSIVE_PATTERN | VAR_PATTERN => _ = designate(w, node, w.subject),
        SUBPATTERN => {
            let name = node.first().filter(|name| name.kind() == IDENTIFIER && name.end() < node.end());
            let member = name.map_or(ExprId::UNKNOWN, |name| w.member(w.subject, name, Space::VALUE));
            w.with_subject(member, |w| w.value(node.children().last()));
        }
        ANONYMOUS_OBJECT => {
            let is_name =
                |name: &Node| w.b.text(Span { start: name.end(), end: node.end() }).trim_start().starts_with('=');
            let values: Vec<_> = node.children().filter(|part| !is_name(part)).collect();
            w.sequence(values);
        }
        CONSTRUCTOR_INITIALIZER => {
            return w.delegate(node.children_and_tokens().next()?.start(), node.child(ARGUMENTS)?);
        }
        ATTRIBUTE => attribute(w, node)?,
        _ => return Some(w.other(node, space)),
    }
    None
}

fn number_type(literal: &str, is_real: bool) -> &'static str {
    let has = |suffix: char| literal.chars().rev().take(2).any(|letter| letter.eq_ignore_ascii_case(&suffix));
    match (is_real, has('u'), has('l')) {
        (true, ..) if has('f') => "Single",
        (true, ..) if has('m') => "Decimal",
        (true, ..) => "Double",
        (_, true, true) => "UInt64",
        (_, true, false) => "UInt32",
        (_, false, true) => "Int64",
        (_, false, false) => "Int32",
    }
}

/// Whether it is `name.Value`, of a variable that is declared as `int?` or its like.
fn is_content<'t>(w: &mut Walker<'_, 't>, access: Node<'t>) -> bool {
    let Some(name) = w.b.text(access).strip_suffix(".Value") else { return false };
    let name = w.b.intern(name);
    let ty = w.b.declared(name, Space::VALUE, access.start()).map(|variable| w.b.def(variable).ty).unwrap_or_default();
    matches!(w.b.expr(ty), Expr::Union(inner) if matches!(w.b.expr(w.b.exprs_in(inner)[0]), Expr::Builtin(_)))
}

fn value_of(w: &mut Walker, nullable: ExprId) -> ExprId {
    let ty = w.b.wrap(Expr::TypeOf, nullable);
    w.b.wrap(Expr::Instance, ty)
}

/// A name, bare or as a member, with its type arguments.
fn named<'t>(w: &mut Walker<'_, 't>, object: Option<ExprId>, node: Node<'t>, space: Space) -> Option<ExprId> {
    let (name, space) = match node.kind() {
        GENERIC_NAME => (node.first()?, Space::GENERIC | Space::METHOD.when(space != Space::TYPE)),
        _ => (node, if space == CALLEE { space.without(Space::TYPE) } else { space }),
    };
    let generic = match object {
        Some(object) => w.member(object, name, space),
        None => w.name(name, space),
    };
    let applied = w.applied(generic, node.child(TYPE_ARGUMENTS));
    // A lambda that is passed as an `Expression<F>` has the types of `F`.
    Some(match w.b.expr(applied) {
        Expr::Apply(_, function) if w.b.text(name) == "Expression" => w.b.exprs_in(function)[0],
        _ => applied,
    })
}

fn creation<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> ExprId {
    let instance = match node.field(field::TYPE) {
        Some(ty) => {
            let class = w.ty(ty);
            w.instantiate(class, node.child(ARGUMENTS))
        }
        None => {
            w.construct_as(Span { start: node.start(), end: node.start() + 3 }, ExprId::UNKNOWN, node.child(ARGUMENTS))
        }
    };
    initializers(w, instance, inside(node.child(INITIALIZER)))
}

/// Visits the `Name = value` pairs and the elements that set up `instance`, and gives it.
fn initializers<'t>(w: &mut Walker<'_, 't>, instance: ExprId, items: impl Iterator<Item = Node<'t>>) -> ExprId {
    for item in items {
        let mut parts = item.children_and_tokens();
        match (parts.next(), parts.next()) {
            (Some(name), Some(value)) if name.kind() == IDENTIFIER && w.gap(name, value) == "=" => {
                let (member, value) = (w.member(instance, name, Space::VALUE), w.value(value));
                w.expect_like(value, member);
            }
            _ => _ = w.value(item),
        }
    }
    instance
}

/// Declares what `Type name`, `var (a, b)` or `Type { … } name` names, and gives its value.
fn designate<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, value: ExprId) -> ExprId {
    let ty = w.ty(node.field(field::TYPE));
    let value = if ty == ExprId::UNKNOWN { value } else { w.b.add(Expr::Instance(ty)) };
    w.bind(node.field(field::NAME), ty, value);
    for (position, name) in inside(node.child(DESIGNATIONS)).enumerate() {
        let part = w.part(value, position);
        w.bind(name, ExprId::UNKNOWN, part);
    }
    let clauses = node
        .children()
        .filter(|part| part.kind() != DESIGNATIONS && ![field::TYPE, field::NAME].contains(&part.role()));
    w.with_subject(value, |w| w.sequence(clauses));
    value
}

/// `[Route]` means `RouteAttribute` if there is one.
fn attribute<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> Option<()> {
    let name = node.field(field::NAME)?;
    if name.kind() == IDENTIFIER {
        let spellings = [format!("{}Attribute", w.b.text(name)), w.b.text(name).to_owned()];
        let readings = spellings.map(|spelling| {
            let id = w.b.intern(spelling);
            w.b.lookup(id, Space::TYPE, name.start())
        });
        let either = w.b.join(Expr::Union, &readings);
        w.b.site(either, ReferenceKind::Type, name.start());
    } else {
        w.ty(name);
    }
    for list in node.children().skip(1) {
        w.sequence(all(list, ATTRIBUTE_ARGUMENT));
    }
    Some(())
}
