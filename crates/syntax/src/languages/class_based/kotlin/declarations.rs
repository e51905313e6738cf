//! Packages, classes, functions and properties.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, Space, class_based as keys};
use snapdex_model::{ReferenceKind, Span, SymbolKind};

use super::super::classes::{Base, Class};
use super::super::functions::{CALL_MEMBER, Function};
use super::super::parameters::Parameter;
use super::super::variables::Variable;
use super::super::{CALLEE, VALUE, Walker, all, inside};
use super::vocabulary::*;
use crate::tree::Node;

pub(super) fn is_type(node: &Node) -> bool {
    matches!(node.kind(), USER_TYPE | NULLABLE_TYPE | NON_NULLABLE_TYPE | FUNCTION_TYPE | PARENTHESIZED_TYPE)
}

pub(super) fn type_in(node: Node) -> Option<Node> {
    node.children().find(is_type)
}

pub(super) fn declare<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> Option<()> {
    match node.kind() {
        PACKAGE => {
            let name = w.dotted(&inside(node.first()).collect::<Vec<_>>());
            w.note(keys::PACKAGE, &name);
        }
        IMPORT => {
            w.b.import_statement(node);
            let names: Vec<_> = inside(node.first()).collect();
            if w.b.text(node).trim_end_matches([';', ' ', '\n']).ends_with('*') {
                w.import_all(&names);
            } else {
                let target = w.imported(&names, false);
                w.import_as(node.child(IDENTIFIER).or(names.last().copied())?, target, Flags::PRIVATE);
            }
        }
        CLASS => class(w, node)?,
        OBJECT | COMPANION => object(w, node)?,
        ENUM_ENTRY => {
            let (name, ty) = (node.child(IDENTIFIER)?, w.classes.last()?.ty);
            let variant = w.variant(node, node.span(), name)?;
            if let Some(list) = node.child(ARGUMENTS) {
                w.construct_as(name.span(), ty, Some(list));
            }
            // Entered, so that the methods in its body are qualified by its name.
            w.b.enter(variant);
            w.anonymous_class(ty, &[], node.child(CLASS_BODY));
            w.b.leave();
        }
        TYPE_ALIAS => _ = w.alias(node, node.child(IDENTIFIER)?, |w| w.ty(type_in(node))),
        FUNCTION => {
            let (name, list) = (node.field(field::NAME)?, node.child(PARAMETERS)?);
            let mut function = Function::new(node, name, parameters(w, list), node.child(FUNCTION_BODY));
            function.receiver = type_in(node).filter(|ty| ty.start() < list.start());
            function.result = node.children().filter(is_type).find(|ty| ty.start() > list.start());
            w.function(function);
        }
        CONSTRUCTOR => {
            let (name, list) = (node.child(CONSTRUCTOR_KEYWORD)?, node.child(PARAMETERS)?);
            let mut function = Function::new(node, name, parameters(w, list), node.child(BLOCK)).constructor();
            function.extras.extend(node.child(DELEGATION_CALL));
            w.function(function);
        }
        _ => property(w, node)?,
    }
    Some(())
}

fn body_of(class: Node) -> Option<Node> {
    class.child(CLASS_BODY).or(class.child(ENUM_BODY))
}

/// The bases of a class. Only a class is written with arguments, and only `Extends` if `is_interface`.
pub(super) fn bases<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, is_interface: bool) -> Vec<Base<'t>> {
    let mut bases = Vec::new();
    for written in inside(node.child(BASES)).filter_map(|specifier| specifier.children().last()) {
        let arguments = written.child(ARGUMENTS).filter(|_| written.kind() == INVOCATION);
        let kind = if is_interface || arguments.is_some() { ReferenceKind::Extends } else { ReferenceKind::Implements };
        if written.kind() == EXPLICIT_DELEGATION {
            w.sequence(written.children().skip(1));
        }
        let ty = if is_type(&written) { Some(written) } else { type_in(written) };
        // The parser was given a comma in the place of this `by`.
        if let Some(path) = ty
            .filter(|_| w.b.text(Span { start: 0, end: written.start() }).split_whitespace().next_back() == Some("by"))
        {
            let delegate = w.path(all(path, IDENTIFIER), VALUE, if arguments.is_some() { CALLEE } else { VALUE });
            if arguments.is_some() {
                let arguments = w.arguments(arguments);
                w.call(delegate, &arguments);
            }
            continue;
        }
        bases.extend(ty.map(|ty| Base { ty, kind, arguments }));
    }
    bases
}

fn class<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> Option<()> {
    let name = node.field(field::NAME)?;
    let modifiers = w.peek_modifiers(node, name.span());
    let (kind, implied_base) = match () {
        _ if modifiers.has("interface") => (SymbolKind::Interface, None),
        _ if modifiers.has("enum") => (SymbolKind::Enum, Some("Enum")),
        _ => (SymbolKind::Class, modifiers.has("data").then_some("Record")),
    };
    let read = |node: Node<'t>| {
        let mut parameter = Parameter::new(node, node.child(IDENTIFIER), type_in(node));
        let modifiers = w.peek_modifiers(node, parameter.name);
        parameter.default = node.children().skip_while(|part| !is_type(part)).nth(1);
        (parameter.is_field, parameter.is_repeated) =
            (modifiers.has("val") || modifiers.has("var"), modifiers.has("vararg"));
        parameter
    };
    let primary =
        node.child(PRIMARY_CONSTRUCTOR).map(|primary| inside(primary.child(CLASS_PARAMETERS)).map(read).collect());
    let bases = bases(w, node, kind == SymbolKind::Interface);
    let def = w.class(Class { primary, bases, implied_base, ..Class::new(node, name, kind, body_of(node)) });
    if modifiers.has("fun") {
        let method = inside(body_of(node)).find(|member| member.kind() == FUNCTION && !member.has(FUNCTION_BODY))?;
        let name = w.b.name_of(method.field(field::NAME)?);
        w.second_name(def, CALL_MEMBER, w.b.member_named(def, name)?);
    }
    Some(())
}

/// An object is a class whose name stands for its one instance.
fn object<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> Option<()> {
    let name = node.field(field::NAME);
    let mut class = Class::new(node, name.or(node.child(COMPANION_KEYWORD))?, SymbolKind::Class, body_of(node));
    (class.space, class.bases) = (VALUE, bases(w, node, false));
    class.implied_name = name.is_none().then_some("Companion");
    let def = w.class(class);
    let ty = w.b.add(Expr::Def(def));
    if node.kind() == COMPANION && w.b.owner() != DefId::ROOT {
        // The class around it offers its members.
        w.b.silent_base(ty, Flags::INTERFACE);
    } else {
        let name = w.b.intern("INSTANCE");
        let for_java = w.b.declare_member(def, DefKind::Import, name);
        w.b.def(for_java).value = ty;
        w.b.def(for_java).space = Space::VALUE;
    }
    Some(())
}

pub(super) fn generics<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) {
    for parameter in inside(node.child(TYPE_PARAMETERS)) {
        parameter.child(IDENTIFIER).into_iter().for_each(|name| w.generic(name, type_in(parameter)));
    }
    for constraint in inside(node.child(CONSTRAINTS)) {
        constraint.child(IDENTIFIER).into_iter().for_each(|name| w.constrain(name, type_in(constraint)));
    }
}

/// The grammar puts a parameter's modifiers before it and its default after it, in the list itself.
pub(super) fn parameters<'t>(w: &Walker<'_, 't>, list: Node<'t>) -> Vec<Parameter<'t>> {
    let (mut parameters, mut is_repeated) = (Vec::<Parameter>::new(), false);
    for part in list.children() {
        match (part.kind(), parameters.last_mut()) {
            (PARAMETER_MODIFIERS, _) => is_repeated = w.b.text(part).contains("vararg"),
            (PARAMETER, _) => parameters.push(Parameter {
                is_repeated: std::mem::take(&mut is_repeated),
                ..Parameter::new(part, part.child(IDENTIFIER), type_in(part))
            }),
            (_, Some(last)) => last.default = Some(part),
            _ => {}
        }
    }
    parameters
}

fn property<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> Option<()> {
    let mut rest = node.children().skip_while(|part| !matches!(part.kind(), VARIABLE | DESTRUCTURING));
    let variable = rest.next()?;
    let (mut accessors, values): (Vec<_>, Vec<_>) =
        rest.filter(|part| part.kind() != CONSTRAINTS).partition(|part| matches!(part.kind(), GETTER | SETTER));
    accessors.sort_by_key(|accessor| accessor.kind() == SETTER);
    if variable.kind() == DESTRUCTURING {
        let value = w.sequence(values);
        bind(w, variable, value);
    } else if let Some(receiver) = type_in(node) {
        let mut getter = Function::new(node, variable.child(IDENTIFIER)?, Vec::new(), accessors.first().copied());
        (getter.kind, getter.flags) = (Some(SymbolKind::Field), Flags::PROPERTY);
        (getter.receiver, getter.result) = (Some(receiver), type_in(variable));
        getter.extras = values.into_iter().chain(accessors.into_iter().skip(1)).collect();
        w.function(getter);
    } else {
        w.variables(node, [(values, accessors)], |w, (values, accessors)| {
            let (ty, value) = (w.ty(type_in(variable)), w.sequence(values));
            Some(Variable { accessors, ..Variable::new(variable.child(IDENTIFIER)?, node.end(), ty, value) })
        });
    }
    Some(())
}

/// Declares the local, or the locals, that take `value`.
pub(super) fn bind<'t>(w: &mut Walker<'_, 't>, variable: Node<'t>, value: ExprId) {
    const COMPONENTS: [&str; 3] = ["component1", "component2", "component3"];
    if variable.kind() != DESTRUCTURING {
        let ty = w.ty(type_in(variable));
        return w.bind(variable.child(IDENTIFIER), ty, value);
    }
    for (position, part) in all(variable, VARIABLE).enumerate() {
        let component = COMPONENTS.get(position).map(|&method| w.operate(Some(method), &[value], part.end()));
        bind(w, part, component.unwrap_or_default());
    }
}
