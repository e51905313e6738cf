//! Packages, imports, classes, objects, functions and values.

use snapdex_model::facts::{DefId, DefKind, ExprId, Flags, Space};
use snapdex_model::{ReferenceKind, SymbolKind};

use super::super::classes::{Base, Class};
use super::super::functions::Function;
use super::super::parameters::Parameter;
use super::super::variables::Variable;
use super::super::{Walker, all, inside};
use super::patterns;
use super::vocabulary::*;
use crate::tree::Node;

pub(super) fn declare<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> Option<()> {
    let (name, body) = (node.field(field::NAME), node.field(field::BODY));
    match node.kind() {
        PACKAGE | PACKAGE_OBJECT => {
            let (outer, name) = (w.packages.current.clone(), w.b.text(name?).replace(['`', ' '], ""));
            w.enter_package(&name);
            if body.is_some() || node.kind() == PACKAGE_OBJECT {
                w.sequence(inside(body));
                w.packages.current = outer;
            }
        }
        IMPORT | EXPORT => import(w, node),
        CLASS | TRAIT | OBJECT | ENUM | FULL_ENUM_CASE => class(w, node, name?),
        SIMPLE_ENUM_CASE => _ = w.variant(node, node.span(), name?),
        GIVEN => given(w, node),
        TYPE_DEFINITION => {
            let bound = node.child(UPPER_BOUND).and_then(Node::first);
            w.alias(node, name?, |w| w.ty(node.fields(field::TYPE).next().or(bound)));
        }
        EXTENSION => {
            let receiver = node.child(PARAMETERS)?.first()?;
            w.local_generics(
                inside(node.child(TYPE_PARAMETERS)).filter(|name| name.role() == field::NAME),
                node.span(),
            );
            w.extending(
                receiver.field(field::NAME),
                receiver.fields(field::TYPE).next(),
                node.span(),
                node.fields(field::BODY),
            );
        }
        FUNCTION | FUNCTION_DECLARATION => function(w, node, name?),
        _ => values(w, node),
    }
    Some(())
}

/// The grammar lists the parts of `import a.b.C, d.{E, F}` side by side.
fn import<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) {
    w.b.import_statement(node);
    let (mut path, mut parts) = (Vec::new(), node.children().peekable());
    let flags = Flags::PRIVATE.when(node.kind() == IMPORT);
    while let Some(part) = parts.next() {
        if part.role() == field::PATH && parts.peek().is_some_and(|&next| w.gap(part, next) == ".") {
            path.extend(Some(part).filter(|&name| w.b.text(name) != "_root_"));
            continue;
        }
        let selectors: Vec<_> = if part.kind() == SELECTORS { part.children().collect() } else { vec![part] };
        for selector in selectors {
            let (name, alias) = match selector.kind() {
                IDENTIFIER | OPERATOR => (Some(selector), Some(selector)),
                ARROW_RENAMED | AS_RENAMED => (selector.field(field::NAME), selector.field(field::ALIAS)),
                WILDCARD_IMPORT => {
                    w.import_all(&path);
                    continue;
                }
                _ => continue,
            };
            if let (Some(name), Some(alias)) = (name, alias.filter(|alias| alias.kind() != WILDCARD)) {
                let target = w.imported(&[&path[..], &[name]].concat(), false);
                w.import_as(alias, target, flags);
            }
        }
        path.clear();
    }
}

/// The bases among `parts`, the last first, as that is the order in which they are searched.
pub(super) fn bases<'t>(parts: impl Iterator<Item = Node<'t>>) -> Vec<Base<'t>> {
    let is_list = |part: &Node| matches!(part.kind(), COMPOUND_TYPE | APPLIED_CONSTRUCTOR);
    let flatten = |part| inside(Some(part).filter(is_list)).chain(Some(part).filter(|part| !is_list(part)));
    let mut bases = Vec::<Base>::new();
    for part in parts.flat_map(flatten).flat_map(flatten) {
        match (part.kind(), bases.last_mut()) {
            (ARGUMENTS, Some(last)) => last.arguments = last.arguments.or(Some(part)),
            (TYPE_IDENTIFIER | STABLE_TYPE | GENERIC_TYPE | PROJECTED_TYPE | ANNOTATED_TYPE | FUNCTION_TYPE, _) => {
                bases.push(Base { ty: part, kind: ReferenceKind::Extends, arguments: None });
            }
            _ => {}
        }
    }
    bases.reverse();
    bases
}

fn class<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, name: Node<'t>) {
    let kind = match node.kind() {
        TRAIT => SymbolKind::Trait,
        ENUM => SymbolKind::Enum,
        FULL_ENUM_CASE => SymbolKind::Variant,
        _ => SymbolKind::Class,
    };
    let modifiers = w.peek_modifiers(node, name.span());
    let is_case = modifiers.has("case") || node.kind() == FULL_ENUM_CASE;
    let mut class = Class::new(node, name, kind, node.field(field::BODY));
    class.bases = bases(inside(node.field(field::EXTEND)));
    class.implied_base = is_case.then_some("Record");
    let mut primary = Vec::new();
    for (position, list) in node.fields(field::CLASS_PARAMETERS).enumerate() {
        let is_apart = position > 0 || is_implicit(w, list);
        primary.extend(parameters(list).into_iter().map(|parameter| {
            let modifiers = w.peek_modifiers(parameter.node, parameter.name);
            let is_field = (is_case && !is_apart) || modifiers.has("val") || modifiers.has("var");
            Parameter { is_field, is_apart, ..parameter }
        }));
    }
    class.extended = primary.first().filter(|_| modifiers.has("implicit")).and_then(|wrapped| wrapped.ty);
    match node.kind() {
        OBJECT => (class.declares, class.space) = (DefKind::Object, Space::VALUE),
        TRAIT if primary.is_empty() => {}
        _ => class.primary = Some(primary),
    }
    let def = w.class(class);
    w.objects.extend((node.kind() == OBJECT).then_some(def));
    share_with_package(w, def);
}

/// What is private at the top level is so to its package, not to its file.
fn share_with_package(w: &mut Walker, def: DefId) {
    let def = w.b.def(def);
    def.flags = def.flags.without(Flags::PRIVATE.when(def.parent == DefId::ROOT));
}

fn given<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) {
    let (name, body) = (node.field(field::NAME), node.field(field::BODY));
    let has_members = body.is_some_and(|body| matches!(body.kind(), TEMPLATE | WITH_TEMPLATE));
    let bases = bases(node.fields(field::RETURN_TYPE));
    match name {
        Some(name) if has_members => {
            let class = Class::new(node, name, SymbolKind::Class, body);
            w.class(Class { declares: DefKind::Object, space: Space::VALUE, bases, ..class });
        }
        Some(name) => function(w, node, name),
        None => w.scoped(|w| {
            all(node, PARAMETERS)
                .flat_map(parameters)
                .for_each(|each| _ = w.parameter(&Parameter { is_apart: true, ..each }));
            match has_members {
                true => w.anonymous_class(ExprId::UNKNOWN, &bases, body),
                false => w.cast(body, node.fields(field::RETURN_TYPE).next()),
            };
        }),
    }
}

pub(super) fn generics<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) {
    let mut last = None;
    let parts = all(node, TYPE_PARAMETERS).flat_map(Node::children).flat_map(|part| {
        // A variance wraps a parameter and its bounds; other parameters stand beside theirs.
        let is_wrapper = part.field(field::NAME).is_some() && part.fields(field::TYPE).next().is_none();
        inside(is_wrapper.then_some(part)).chain((!is_wrapper).then_some(part))
    });
    for part in parts {
        match (part.kind(), last) {
            _ if part.role() == field::NAME => w.generic(*last.insert(part), None),
            (UPPER_BOUND, Some(name)) => w.constrain(name, part.first()),
            _ => _ = w.types(part.fields(field::TYPE)),
        }
    }
}

fn is_implicit(w: &Walker, list: Node) -> bool {
    let first_word = w.b.text(list).trim_start().trim_start_matches('(').split_whitespace().next();
    matches!(first_word, Some("implicit" | "using"))
}

pub(super) fn parameters(list: Node) -> Vec<Parameter> {
    let named = list.children().filter(|node| node.role() != field::TYPE);
    let parameters = named.map(|node| {
        let ty = node.fields(field::TYPE).next();
        let is_repeated = ty.is_some_and(|ty| ty.kind() == REPEATED_TYPE);
        Parameter {
            is_repeated,
            default: node.field(field::DEFAULT),
            ..Parameter::new(node, node.field(field::NAME), ty)
        }
    });
    parameters.collect()
}

fn function<'t>(w: &mut Walker<'_, 't>, node: Node<'t>, name: Node<'t>) {
    let (implicit, mut lists): (Vec<_>, Vec<_>) = all(node, PARAMETERS).partition(|&list| is_implicit(w, list));
    let first = (!lists.is_empty()).then(|| lists.remove(0));
    let mut function = Function::new(node, name, first.map(parameters).unwrap_or_default(), node.field(field::BODY));
    function
        .parameters
        .extend(implicit.into_iter().flat_map(parameters).map(|each| Parameter { is_apart: true, ..each }));
    function.curried = lists.into_iter().map(parameters).collect();
    function.flags = Flags::PROPERTY.when(first.is_none());
    function.result = node.fields(field::RETURN_TYPE).next();
    w.function(if w.b.text(name) == "this" { function.constructor() } else { function });
}

fn values<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) {
    let (ty, value) = (w.ty(node.fields(field::TYPE).next()), w.value(node.field(field::VALUE)));
    let mut names: Vec<_> = node.fields(field::NAME).map(|name| (name, ty, value)).collect();
    match node.field(field::PATTERN) {
        Some(name) if matches!(name.kind(), IDENTIFIER | OPERATOR) => names.push((name, ty, value)),
        Some(list) if list.kind() == IDENTIFIERS => names.extend(list.children().map(|name| (name, ty, value))),
        Some(pattern) => patterns::read(w, pattern, value, &mut names),
        None => {}
    }
    w.variables(node, names, |_, (name, ty, value)| Some(Variable::new(name, node.end(), ty, value)));
}
