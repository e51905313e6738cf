//! Classes, extensions, functions and variables.

use snapdex_model::facts::Flags;
use snapdex_model::{ReferenceKind, Span, SymbolKind};

use super::super::classes::{Base, Class};
use super::super::functions::Function;
use super::super::parameters::Parameter;
use super::super::variables::Variable;
use super::super::{Walker, all, inside};
use super::vocabulary::*;
use crate::tree::Node;

pub(super) fn declare<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> Option<()> {
    match node.kind() {
        CLASS | MIXIN | ENUM | EXTENSION | EXTENSION_TYPE => class(w, node),
        ENUM_ENTRY => {
            let (name, ty) = (node.field(field::NAME)?, w.classes.last()?.ty);
            w.variant(node, node.span(), name);
            if let Some(list) = node.child(ARGUMENTS) {
                w.construct_as(name.span(), ty, Some(list));
            }
        }
        TYPE_ALIAS => {
            w.alias(node, node.child(TYPE_IDENTIFIER)?, |w| match node.child(PARAMETERS) {
                Some(list) => {
                    w.function_type(None, parameters(w, list).into_iter().map(|each| each.ty), node.child(TYPE))
                }
                None => w.ty(node.child(TYPE)),
            });
        }
        MEMBER_DECLARATION => {
            let inner = node.children().last()?;
            let holder = inner.child(METHOD_SIGNATURE).unwrap_or(inner);
            function(w, node, holder, inner.child(FUNCTION_BODY)).unwrap_or_else(|| variables(w, node, inner));
        }
        VARIABLES | LOCAL => variables(w, node, node),
        _ => function(w, node, node, node.child(FUNCTION_BODY))?,
    }
    Some(())
}

fn class<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) {
    let head = node.child(MIXIN_CLASS).unwrap_or(node);
    let name = head.field(field::NAME).or(head.child(IDENTIFIER)).map(|name| name.first().unwrap_or(name).span());
    let kind = match node.kind() {
        MIXIN => SymbolKind::Trait,
        ENUM => SymbolKind::Enum,
        _ => SymbolKind::Class,
    };
    let name = name.unwrap_or(Span { start: node.start(), end: node.start() });
    let mut class = Class::new(node, name, kind, node.field(field::BODY));
    class.implied_base = (node.kind() == ENUM).then_some("Enum");
    (class.extended, class.is_extended_this) = (node.field(field::CLASS), node.kind() == EXTENSION);
    class.primary = node.child(REPRESENTATION).map(|wrapped| {
        vec![Parameter { is_field: true, ..Parameter::new(wrapped, wrapped.field(field::NAME), wrapped.child(TYPE)) }]
    });
    // The last mixin is searched first, and the superclass after them all.
    let supertypes = head.child(SUPERCLASS).or(head.child(MIXIN_APPLICATION)).unwrap_or(node);
    let mut extended: Vec<_> = all(supertypes, TYPE).filter(|_| node.kind() != EXTENSION).collect();
    extended.extend(inside(supertypes.child(MIXINS)));
    let implemented = inside(node.child(INTERFACES).or(supertypes.child(INTERFACES)));
    let base = |kind| move |ty| Base { ty, kind, arguments: None };
    class.bases.extend(extended.into_iter().rev().map(base(ReferenceKind::Extends)));
    class.bases.extend(implemented.map(base(ReferenceKind::Implements)));
    w.class(class);
}

pub(super) fn generics<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) {
    for parameter in inside(node.child(TYPE_PARAMETERS)) {
        parameter.field(field::NAME).into_iter().for_each(|name| w.generic(name, parameter.child(TYPE)));
    }
}

/// The grammar puts a default after its parameter, in the list itself.
pub(super) fn parameters<'t>(w: &Walker<'_, 't>, list: Node<'t>) -> Vec<Parameter<'t>> {
    let read = |node: Node<'t>| {
        let inner = node.child(FIELD_PARAMETER).or(node.child(SUPER_PARAMETER));
        let holder = inner.unwrap_or(node);
        let ty = holder.child(TYPE).filter(|_| !holder.has(PARAMETERS));
        Parameter { is_field: inner.is_some(), ..Parameter::new(node, holder.child(IDENTIFIER), ty) }
    };
    let mut parameters: Vec<_> = all(list, PARAMETER).map(read).collect();
    for optional in all(list, OPTIONAL_PARAMETERS) {
        let flags = Flags::OPTIONAL | Flags::KEYWORD.when(w.b.text(optional).starts_with('{'));
        for part in optional.children() {
            match parameters.last_mut() {
                _ if part.kind() == PARAMETER => parameters.push(Parameter { flags, ..read(part) }),
                Some(last) if part.role() == field::DEFAULT => last.default = Some(part),
                _ => {}
            }
        }
    }
    parameters
}

/// Declares the function whose signature is a child of `holder`, if one is.
fn function<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, holder: Node<'t>, body: Option<Node<'t>>) -> Option<()> {
    let is_constructor =
        |part: &Node| matches!(part.kind(), CONSTRUCTOR | CONSTANT_CONSTRUCTOR | FACTORY | REDIRECTING_FACTORY);
    let is_accessor = |part: &Node| matches!(part.kind(), GETTER_SIGNATURE | SETTER_SIGNATURE);
    let is_plain = |part: &Node| matches!(part.kind(), FUNCTION_SIGNATURE | OPERATOR_SIGNATURE);
    let signature = holder.children().find(|part| is_plain(part) || is_accessor(part) || is_constructor(part))?;
    let list = signature.child(PARAMETERS);
    let name = match signature.child(OPERATOR) {
        Some(keyword) => w.between(keyword.end(), list?.start()),
        None => signature.fields(field::NAME).last()?.span(),
    };
    let mut function = Function::new(node, name, list.map(|list| parameters(w, list)).unwrap_or_default(), body);
    (function.generics, function.flags) = (signature, Flags::PROPERTY.when(is_accessor(&signature)));
    function.extras.extend(holder.children().filter(|part| matches!(part.kind(), INITIALIZERS | REDIRECTION)));
    if !is_constructor(&signature) {
        function.result = signature.child(TYPE).filter(|_| signature.kind() != SETTER_SIGNATURE);
    } else if signature.fields(field::NAME).count() > 1 {
        (function.kind, function.flags) = (Some(SymbolKind::Constructor), Flags::STATIC);
    } else {
        function = function.constructor();
    }
    function.extras.extend(Some(signature).filter(|_| signature.kind() == REDIRECTING_FACTORY));
    w.function(function);
    Some(())
}

/// Declares the variables that `holder` lists.
fn variables<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, holder: Node<'t>) {
    let ty = w.ty(holder.child(TYPE));
    let list = holder.children().find(|part| matches!(part.kind(), CONSTANTS | INITIALIZED_LIST | IDENTIFIERS));
    let first = Some(holder).filter(|_| holder.kind() == LOCAL);
    w.variables(node, first.into_iter().chain(all(holder, INITIALIZED)).chain(inside(list)), |w, item| {
        let (name, written) = (item.field(field::NAME).unwrap_or(item), item.field(field::VALUE));
        let value = w.value(written);
        Some(Variable::new(name, written.unwrap_or(name).end(), ty, value))
    });
}
