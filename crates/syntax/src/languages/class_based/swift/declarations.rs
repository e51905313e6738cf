//! Imports, types, extensions, functions and properties.

use snapdex_model::facts::{DefKind, ExprId, Flags, Space, class_based as keys};
use snapdex_model::{ReferenceKind, Span, SymbolKind};

use super::super::classes::{Base, Class};
use super::super::functions::Function;
use super::super::parameters::Parameter;
use super::super::variables::Variable;
use super::super::{Walker, all, inside};
use super::patterns;
use super::types::{is_type, type_in};
use super::vocabulary::*;
use crate::tree::Node;

pub(super) fn declare<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> Option<()> {
    match node.kind() {
        IMPORT => {
            let path = node.children().last()?;
            let module = w.b.text(path.first().unwrap_or(path));
            w.note(keys::IMPORTED_MODULE, module);
            if w.b.text(node).starts_with("@_exported") {
                w.note(keys::EXPORTED_MODULE, module);
            }
            let target = w.b.module(module);
            w.b.import_statement(node);
            w.note_import(w.b.text(path).into(), target, path);
        }
        CLASS | PROTOCOL => class(w, node)?,
        TYPE_ALIAS | ASSOCIATED_TYPE => _ = w.alias(node, node.child(TYPE_IDENTIFIER)?, |w| w.ty(type_in(node))),
        ENUM_ENTRY => cases(w, node),
        PROPERTY | PROTOCOL_PROPERTY => properties(w, node),
        _ => function(w, node)?,
    }
    Some(())
}

fn class<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> Option<()> {
    let (name, body) = (node.field(field::NAME)?, node.field(field::BODY));
    let modifiers = w.peek_modifiers(node, name.span());
    let kind = match node.kind() {
        PROTOCOL => SymbolKind::Interface,
        _ if modifiers.has("enum") => SymbolKind::Enum,
        _ if modifiers.has("struct") => SymbolKind::Struct,
        _ => SymbolKind::Class,
    };
    // The rules tell a superclass in the project from a protocol. One from outside has a prefix such as `NS` or `UI`.
    let base = |(position, ty): (usize, Node<'t>)| {
        let is_prefixed = w.b.text(ty).bytes().take(3).all(|letter| letter.is_ascii_uppercase());
        let extends = node.kind() == PROTOCOL || (position == 0 && is_prefixed && modifiers.has("class"));
        Base { ty, kind: if extends { ReferenceKind::Extends } else { ReferenceKind::Implements }, arguments: None }
    };
    let bases: Vec<_> = all(node, INHERITANCE).filter_map(Node::first).enumerate().map(base).collect();
    if modifiers.has("extension") {
        w.extension(node, name, &bases, body);
    } else {
        let implied_base = (kind == SymbolKind::Enum).then_some("RawRepresentable");
        w.class(Class { bases, implied_base, ..Class::new(node, name, kind, body) });
    }
    Some(())
}

/// A case with a payload is a function that makes its enum.
fn cases<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) {
    let (mut parts, mut start) = (node.children().peekable(), Some(node.start()));
    while let Some(name) = parts.find(|part| part.role() == field::NAME) {
        let (payload, raw) =
            (parts.next_if(|next| next.kind() == PAYLOAD), parts.next_if(|next| next.role() == field::RAW_VALUE));
        let whole = Span { start: start.take().unwrap_or(name.start()), end: raw.or(payload).unwrap_or(name).end() };
        let (Some(case), Some(payload)) = (w.variant(node, whole, name), payload) else { continue };
        (w.b.def(case).kind, w.b.def(case).space) = (DefKind::Function, Space::VALUE | Space::METHOD);
        w.b.enter(case);
        let mut label = None;
        for part in payload.children() {
            if is_type(&part) {
                w.parameter(&Parameter { flags: Flags::OPTIONAL, ..Parameter::new(part, label.take(), Some(part)) });
            } else if part.kind() == IDENTIFIER {
                label = Some(part);
            }
        }
        w.b.leave();
    }
}

pub(super) fn generics<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) {
    for parameter in inside(node.child(TYPE_PARAMETERS)) {
        parameter.child(TYPE_IDENTIFIER).into_iter().for_each(|name| w.generic(name, type_in(parameter)));
    }
    for constraint in inside(node.child(CONSTRAINTS)).filter_map(Node::first) {
        constraint.first().into_iter().for_each(|name| w.constrain(name, constraint.children().filter(is_type).last()));
    }
}

/// The grammar puts a parameter's default after it, in the declaration itself.
fn parameters<'t>(w: &Walker<'_, 't>, node: Node<'t>) -> Vec<Parameter<'t>> {
    let mut parameters = Vec::<Parameter>::new();
    let is_operator = matches!(node.kind(), FUNCTION | PROTOCOL_FUNCTION) && node.child(IDENTIFIER).is_none();
    let names_are_labels = node.kind() != SUBSCRIPT && !is_operator;
    for part in node.children() {
        if part.kind() == PARAMETER {
            let mut parameter = Parameter::new(part, all(part, IDENTIFIER).last(), type_in(part));
            let label = part.field(field::EXTERNAL_NAME).or(part.child(IDENTIFIER).filter(|_| names_are_labels));
            let label = label.filter(|&label| w.b.text(label) != "_");
            parameter.label = Some(label.map(Node::span).unwrap_or_default());
            parameter.is_repeated = w.b.text(part).ends_with("...");
            parameter.flags = Flags::KEYWORD.when(label.is_some() && !parameter.is_repeated);
            parameters.push(parameter);
        } else if let Some(last) = parameters.last_mut().filter(|_| part.role() == field::DEFAULT) {
            last.default = Some(part);
        }
    }
    parameters
}

fn function<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> Option<()> {
    let keyword = node
        .children_and_tokens()
        .find(|part| matches!(part.kind(), FUNC | INIT_KEYWORD | DEINIT_KEYWORD | SUBSCRIPT_KEYWORD));
    let name = match (keyword, node.child(IDENTIFIER).filter(|name| name.role() != field::DEFAULT)) {
        (Some(keyword), _) if keyword.kind() != FUNC => keyword.span(),
        (_, Some(name)) => name.span(),
        (keyword, None) => {
            let rest = w.between(keyword?.end(), node.end());
            let length = w.b.text(rest).find(|letter: char| letter.is_whitespace() || letter == '(')?;
            Span { end: rest.start + length as u32, ..rest }
        }
    };
    let mut function = Function::new(node, name, parameters(w, node), node.field(field::BODY).or(node.child(COMPUTED)));
    function.result = type_in(node);
    function.kind = (node.kind() == MACRO).then_some(SymbolKind::Macro);
    w.function(if node.kind() == INIT { function.constructor() } else { function });
    Some(())
}

/// The grammar lists the parts of `let a: A = 1, b = 2` side by side.
fn properties<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) {
    let mut groups: Vec<Vec<Node>> = Vec::new();
    for part in node.children() {
        match groups.last_mut() {
            _ if part.kind() == PATTERN => groups.push(vec![part]),
            Some(group) => group.push(part),
            None => {}
        }
    }
    w.variables(node, groups, |w, group| {
        let (parts, end) = (group.iter().copied(), group.last()?.end());
        let ty = w.ty(parts.clone().find(|part| part.kind() == TYPE_ANNOTATION).and_then(type_in));
        let value = w.value(parts.clone().find(|part| part.role() == field::VALUE));
        let Some(name) = group[0].child(IDENTIFIER) else {
            patterns::bind(w, group[0], if ty == ExprId::UNKNOWN { value } else { ExprId::UNKNOWN }, Some(end));
            return None;
        };
        let accessors = parts.filter(|part| matches!(part.kind(), COMPUTED | OBSERVERS)).collect();
        Some(Variable { accessors, ..Variable::new(name, end, ty, value) })
    });
}
