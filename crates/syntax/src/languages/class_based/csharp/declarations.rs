//! Namespaces, types and their members.

use snapdex_model::facts::{DefKind, Flags, Space, class_based as keys};
use snapdex_model::{ReferenceKind, Span, SymbolKind};

use super::super::classes::{Base, Class};
use super::super::functions::Function;
use super::super::operators::method_of;
use super::super::parameters::Parameter;
use super::super::variables::Variable;
use super::super::{Walker, all, inside};
use super::vocabulary::*;
use crate::builder::Reach;
use crate::tree::Node;

pub(super) fn is_declaration(node: Node) -> bool {
    let is_type = matches!(node.kind(), CLASS | STRUCT | RECORD | INTERFACE | ENUM | UNION | DELEGATE | EXTENSION);
    let is_function =
        matches!(node.kind(), METHOD | LOCAL_FUNCTION | CONSTRUCTOR | DESTRUCTOR | OPERATOR | CONVERSION | INDEXER);
    let is_variable = matches!(node.kind(), FIELD | EVENT_FIELD | VARIABLES | PROPERTY | EVENT | ENUM_MEMBER);
    is_type || is_function || is_variable || matches!(node.kind(), USING | NAMESPACE | FILE_NAMESPACE)
}

pub(super) fn declare<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> Option<()> {
    let name = node.field(field::NAME);
    match node.kind() {
        USING => using(w, node)?,
        NAMESPACE | FILE_NAMESPACE => {
            let outer = w.packages.current.clone();
            w.b.text(name?).split('.').for_each(|part| w.enter_package(part.trim()));
            w.sequence(node.children().filter(|part| part.role() != field::NAME));
            w.packages.current = outer;
        }
        CLASS | STRUCT | RECORD | INTERFACE | ENUM | UNION => class(w, node, name?),
        DELEGATE => {
            let types = parameters(w, node.field(field::PARAMETERS)).into_iter().map(|parameter| parameter.ty);
            let alias = w.alias(node, name?, |w| w.function_type(None, types, node.field(field::TYPE)));
            w.b.def(alias).space = space_of(node);
        }
        EXTENSION => extension(w, node)?,
        ENUM_MEMBER => {
            w.variant(node, node.span(), name?);
            w.value(node.field(field::VALUE));
        }
        FIELD | EVENT_FIELD => variables(w, node, node.child(VARIABLES)?),
        VARIABLES if w.b.is_among_members() => {
            // A statement at the top level declares locals all the same.
            let ty = w.ty(node.field(field::TYPE));
            for declarator in all(node, DECLARATOR) {
                let value = w.sequence(declarator.children_and_tokens().skip(1));
                w.bind(declarator.field(field::NAME), ty, value);
            }
        }
        VARIABLES => variables(w, node, node),
        PROPERTY | EVENT => w.variables(node, name, |w, name| {
            let (computed, initial): (Vec<_>, Vec<_>) =
                node.fields(field::VALUE).partition(|value| value.kind() == ARROW);
            let variable = Variable::new(name, node.end(), w.ty(node.field(field::TYPE)), w.sequence(initial));
            Some(Variable { accessors: node.field(field::ACCESSORS).into_iter().chain(computed).collect(), ..variable })
        }),
        _ => function(w, node)?,
    }
    Some(())
}

fn using<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> Option<()> {
    w.b.import_statement(node);
    let (path, alias) = (node.children().last()?, node.field(field::NAME));
    let keywords = w.b.text(Span { start: node.start(), end: node.first()?.start() });
    let (written, is_global) = (w.b.text(path).trim_start_matches("global::"), keywords.starts_with("global"));
    let target = if alias.is_some() || keywords.contains("static") { w.ty(path) } else { w.b.module(written) };
    w.note_import(written.into(), target, node);
    if is_global {
        w.note(keys::GLOBAL_IMPORTS, "");
    }
    match alias {
        Some(alias) if path.kind() == IDENTIFIER || !written.ends_with(['>', ']', ')']) => {
            w.import_as(alias, target, Flags::PRIVATE.when(!is_global));
        }
        Some(alias) => {
            let name = w.b.name_of(alias);
            let def = w.b.declare(DefKind::Alias, name, Space::TYPE, Reach::Hoisted(0));
            w.b.def(def).ty = target;
            w.b.def(def).flags |= Flags::PRIVATE;
        }
        None => w.b.glob(target, Flags::PRIVATE.when(!is_global)),
    }
    Some(())
}

/// `Task` and `Task<T>` are two types.
fn space_of(declaration: Node) -> Space {
    if declaration.has(TYPE_PARAMETERS) { Space::GENERIC } else { Space::TYPE }
}

fn class<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, name: Node<'t>) {
    let kind = match node.kind() {
        STRUCT | UNION => SymbolKind::Struct,
        INTERFACE => SymbolKind::Interface,
        ENUM => SymbolKind::Enum,
        _ => SymbolKind::Class,
    };
    let mut class = Class::new(node, name, kind, node.field(field::BODY));
    class.space = space_of(node);
    class.implied_base = (node.kind() == ENUM).then_some("Enum");
    class.primary = node.child(PARAMETER_LIST).map(|list| {
        let is_field = node.kind() == RECORD;
        parameters(w, Some(list)).into_iter().map(|parameter| Parameter { is_field, ..parameter }).collect()
    });
    for part in inside(node.child(BASES)).filter(|_| node.kind() != ENUM) {
        if let (ARGUMENTS, Some(base)) = (part.kind(), class.bases.last_mut()) {
            base.arguments = Some(part);
            continue;
        }
        let ty = part.field(field::TYPE).filter(|_| part.kind() == BASE_CALL).unwrap_or(part);
        let rest = w.b.text(w.last_name(ty)).strip_prefix('I');
        let is_class = class.bases.is_empty() && !rest.is_some_and(|rest| rest.starts_with(char::is_uppercase));
        let kind =
            if is_class || node.kind() == INTERFACE { ReferenceKind::Extends } else { ReferenceKind::Implements };
        class.bases.push(Base { ty, kind, arguments: part.child(ARGUMENTS) });
    }
    if all(node, MODIFIER).any(|modifier| w.b.text(modifier) == "partial") {
        w.note(keys::PARTIAL, w.b.text(name));
    }
    w.class(class);
}

fn extension<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> Option<()> {
    let receiver = node.child(RECEIVER)?;
    w.local_generics(inside(node.child(TYPE_PARAMETERS)).filter_map(|each| each.field(field::NAME)), node.span());
    w.extending(
        receiver.field(field::NAME),
        receiver.field(field::TYPE),
        node.span(),
        inside(node.child(EXTENSION_BODY)),
    );
    Some(())
}

pub(super) fn generics<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) {
    inside(node.child(TYPE_PARAMETERS))
        .filter_map(|each| each.field(field::NAME))
        .for_each(|name| w.generic(name, None));
    for clause in all(node, CONSTRAINTS) {
        if let Some(name) = clause.first() {
            w.constrain(name, clause.children().filter_map(|constraint| constraint.field(field::TYPE)));
        }
    }
}

pub(super) fn parameters<'t>(w: &Walker<'_, 't>, list: Option<Node<'t>>) -> Vec<Parameter<'t>> {
    let Some(list) = list else { return Vec::new() };
    if list.kind() == IMPLICIT_PARAMETER {
        return vec![Parameter::new(list, Some(list), None)];
    }
    let read = |node: Node<'t>| {
        let mut parameter = Parameter::new(node, node.field(field::NAME), node.field(field::TYPE));
        parameter.default = node.children().last().filter(|last| last.start() >= parameter.name.end);
        parameter.flags = Flags::RECEIVER.when(all(node, MODIFIER).any(|modifier| w.b.text(modifier) == "this"));
        parameter
    };
    // The grammar puts the parts of a `params` parameter in the list itself.
    let rest = list.field(field::NAME).map(|name| Parameter::new(name, Some(name), list.field(field::TYPE)));
    all(list, PARAMETER).map(read).chain(rest.map(|rest| Parameter { flags: Flags::VARIADIC, ..rest })).collect()
}

fn function<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> Option<()> {
    let list = node.field(field::PARAMETERS)?;
    let name = match node.kind() {
        OPERATOR | CONVERSION => w.between(node.child(OPERATOR_KEYWORD)?.start(), list.start()),
        INDEXER => node.child(THIS)?.span(),
        DESTRUCTOR => {
            let name = node.field(field::NAME)?.span();
            let tilde = w.b.text(Span { start: node.start(), end: name.start }).ends_with('~');
            Span { start: name.start - u32::from(tilde), ..name }
        }
        _ => node.field(field::NAME)?.span(),
    };
    let body = [field::BODY, field::ACCESSORS, field::VALUE].into_iter().find_map(|part| node.field(part));
    let mut function = Function::new(node, name, parameters(w, Some(list)), body);
    function.result = node.field(field::RETURNS).or(node.field(field::TYPE));
    function.extras.extend(node.child(CONSTRUCTOR_INITIALIZER));
    w.ty(node.child(EXPLICIT_INTERFACE));
    let def = w.declared_function(if node.kind() == CONSTRUCTOR { function.constructor() } else { function });
    if node.kind() == CONVERSION && w.peek_modifiers(node, name).has("implicit") {
        w.second_name(w.b.owner(), "implicit", def);
    } else if node.kind() == OPERATOR {
        let operator =
            method_of(super::super::operators::AS_WRITTEN, w.b.text(name).trim_start_matches("operator").trim())?;
        w.second_name(w.b.owner(), operator, def);
    }
    Some(())
}

fn variables<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, list: Node<'t>) {
    let ty = w.ty(list.field(field::TYPE));
    w.variables(node, all(list, DECLARATOR), |w, declarator| {
        let value = w.sequence(declarator.children_and_tokens().skip(1));
        Some(Variable::new(declarator.field(field::NAME)?, declarator.end(), ty, value))
    });
}
