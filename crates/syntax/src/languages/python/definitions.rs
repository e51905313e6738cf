//! Functions and classes.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind, Visibility};

use super::parameters::Parameter;
use super::vocabulary::*;
use super::{Context, Walker};
use crate::builder::Reach;
use crate::tree::Node;
use crate::visit::Visit;

/// What a definition's decorators say about it.
#[derive(Default)]
struct Decorators {
    flags: Flags,
    is_class_method: bool,
    /// It is a property's setter or deleter, which the name does not lead to.
    is_accessor: bool,
    is_setter: bool,
}

pub(super) fn visibility(name: &str) -> Visibility {
    let is_special = name.starts_with("__") && name.ends_with("__");
    if name.starts_with('_') && !is_special { Visibility::Private } else { Visibility::Public }
}

impl<'t> Walker<'_, 't> {
    pub(super) fn definition(&mut self, whole: Node<'t>) -> Option<()> {
        let node = whole.field(field::DEFINITION).unwrap_or(whole);
        let (name, body) = (node.field(field::NAME)?, node.field(field::BODY)?);
        let decorators = self.decorators(whole);
        let (id, def_kind) =
            (self.b.name_of(name), if node.kind() == CLASS { DefKind::Class } else { DefKind::Function });
        let is_local = !self.b.is_among_members();
        let def = match decorators.is_accessor {
            true => self.b.create(def_kind, id),
            false => self.b.declare(def_kind, id, Space::ALL, Reach::Hoisted(node.end())),
        };
        self.b.def(def).flags |= decorators.flags;
        let kind = match def_kind {
            DefKind::Class => self.class(def, node, body),
            _ => self.function(def, node, name, &decorators),
        };
        let header_end = node.children().take_while(|part| part.start() < body.start()).last()?.end();
        let signature = self.b.header(node.start(), header_end);
        let visibility = if is_local { Visibility::Private } else { visibility(self.b.text(name)) };
        let doc = docstring(body).unwrap_or_else(|| self.b.comments_before(whole.start()));
        let setter = (decorators.is_setter && !is_local).then(|| {
            let (class, name) = (self.b.owner(), self.b.intern(format!("{}=", self.b.text(name))));
            self.b.declare_member(class, DefKind::Function, name)
        });
        // The grammar takes the comments that follow a block to be part of it.
        let symbol = self.b.symbol(def, kind, self.b.without_last_comments(whole), name);
        symbol.twin = setter;
        (symbol.signature, symbol.doc, symbol.visibility) = (signature, doc, visibility);
        symbol.parameters = node.field(field::PARAMETERS).map(Node::span).unwrap_or_default();
        symbol.is_decorated = whole.kind() == DECORATED;
        Some(())
    }

    fn decorators(&mut self, whole: Node<'t>) -> Decorators {
        let mut found = Decorators::default();
        for applied in whole.children().filter(|child| child.kind() == DECORATOR).filter_map(Node::first) {
            let expr = self.visit(applied);
            self.b.mark(expr, ReferenceKind::Call);
            match self.last_name(applied) {
                "staticmethod" => found.flags |= Flags::STATIC,
                "fixture" => found.flags |= Flags::INJECTED,
                "classmethod" => found.is_class_method = true,
                "overload" | "abstractmethod" => found.flags |= Flags::DECLARATION,
                name @ ("setter" | "deleter") => (found.is_accessor, found.is_setter) = (true, name == "setter"),
                name => found.flags |= Flags::PROPERTY.when(name.ends_with("property")),
            }
        }
        found
    }

    fn class(&mut self, class: DefId, node: Node<'t>, body: Node<'t>) -> SymbolKind {
        self.b.enter(class);
        self.type_parameters(node.field(field::TYPE_PARAMETERS));
        let name = self.last_name(node);
        let mut is_test = name.strip_prefix("Test").is_some_and(|rest| !rest.starts_with(char::is_lowercase));
        let mut kind = SymbolKind::Class;
        let (mut generics, mut has_bases) = (Vec::new(), false);
        for base in node.field(field::SUPERCLASSES).into_iter().flat_map(Node::children) {
            if base.kind() == KEYWORD_ARGUMENT {
                self.visit(base);
                continue;
            }
            let (name, ty) = (self.last_name(base), self.annotation(base));
            is_test |= name.ends_with("TestCase");
            match name {
                "Protocol" => kind = SymbolKind::Interface,
                _ if ["Enum", "Flag"].iter().any(|ending| name.ends_with(ending)) => kind = SymbolKind::Enum,
                _ => {}
            }
            let lists_generics = matches!(name, "Generic" | "Protocol");
            if base.kind() == SUBSCRIPT && (lists_generics || generics.is_empty()) {
                generics = self.type_variables(base, lists_generics);
            }
            if !lists_generics && !matches!(name, "object" | "ABC") {
                self.b.inherit(ty, ReferenceKind::Extends);
                has_bases = true;
            }
        }
        if node.field(field::TYPE_PARAMETERS).is_none() {
            self.adopt_type_variables(&generics);
        }
        self.b.def(class).flags |= Flags::TEST.when(is_test) | Flags::INTERFACE.when(kind == SymbolKind::Interface);
        self.b.run_statements();
        let context =
            Context { class: Some(class), has_bases, is_enum: kind == SymbolKind::Enum, ..Context::default() };
        let outer = std::mem::replace(&mut self.context, context);
        self.visit(body);
        self.context = outer;
        self.b.leave();
        kind
    }

    /// The arguments of a base that are type variables, or are named like them.
    fn type_variables(&self, base: Node<'t>, are_all: bool) -> Vec<Node<'t>> {
        let is_short = |name: &str| name.trim_start_matches('_').split('_').next().is_some_and(|stem| stem.len() <= 2);
        let names = base.fields(field::SUBSCRIPT).filter(|argument| argument.kind() == IDENTIFIER);
        names.filter(|&name| are_all || is_short(self.b.text(name)) || self.b.text(name).ends_with('T')).collect()
    }

    fn adopt_type_variables(&mut self, variables: &[Node<'t>]) {
        for &variable in variables {
            let name = self.b.name_of(variable);
            let value = self.b.lookup(name, Space::TYPE, variable.start());
            let generic = self.b.declare_in_header(DefKind::Generic, NameId::EMPTY);
            self.b.def(generic).value = value;
        }
    }

    fn function(&mut self, function: DefId, node: Node<'t>, name: Node<'t>, decorators: &Decorators) -> SymbolKind {
        let text = self.b.text(name);
        let class = self.context.class.filter(|_| self.b.is_among_members());
        let is_test = self.b.owner() == DefId::ROOT && (text == "test" || text.starts_with("test_"));
        let is_constructor = class.is_some() && text == "__init__";
        self.b.def(function).flags |= Flags::TEST.when(is_test) | Flags::CONSTRUCTOR.when(is_constructor);
        if class.is_some() && self.context.has_bases && !is_constructor && !decorators.is_accessor {
            self.b.may_override(function, name.start());
        }

        let generics = node.field(field::TYPE_PARAMETERS);
        if generics.is_some() {
            self.b.enter_block();
            self.local_type_parameters(generics);
        }
        let mut parameters = self.parameters(node);
        self.b.def(function).ty = self.annotation_in(node.field(field::RETURN_TYPE));
        let mut receiver = self.context.receiver;
        if let Some((class, first)) = class.zip(parameters.first_mut())
            && !decorators.flags.has(Flags::STATIC)
            && !first.flags.has(Flags::VARIADIC)
        {
            let takes_class = decorators.is_class_method || matches!(text, "__new__" | "__init_subclass__");
            self.b.def(function).flags |= Flags::STATIC.when(takes_class);
            self.make_receiver(first, class, takes_class);
            receiver = node.field(field::PARAMETERS).and_then(Node::first).map_or("", |first| self.last_name(first));
        }
        if decorators.flags.has(Flags::INJECTED) || (text.starts_with("test") && self.b.is_among_members()) {
            self.inject_fixtures(function, &mut parameters);
        } else if let Some(class) = class.filter(|_| self.context.has_bases && !text.ends_with("__")) {
            self.inherit_types(function, class, &mut parameters);
        }
        self.function_body(function, &parameters, receiver, node);
        if generics.is_some() {
            self.b.leave();
        }
        match class {
            Some(_) if is_constructor => SymbolKind::Constructor,
            Some(_) => SymbolKind::Method,
            None => SymbolKind::Function,
        }
    }

    pub(super) fn lambda(&mut self, node: Node<'t>) -> ExprId {
        let parameters = self.parameters(node);
        let function = self.b.create(DefKind::Function, NameId::EMPTY);
        self.function_body(function, &parameters, self.context.receiver, node);
        self.b.add(Expr::Def(function))
    }

    fn function_body(&mut self, function: DefId, parameters: &[Parameter], receiver: &'t str, node: Node<'t>) {
        self.b.enter(function);
        for parameter in parameters {
            let id = self.b.declare_in_header(DefKind::Parameter, parameter.name);
            let def = self.b.def(id);
            (def.ty, def.value, def.space) = (parameter.ty, parameter.default, Space::ALL);
            def.flags |= parameter.flags;
        }
        let context = Context { class: self.context.class, receiver, ..Context::default() };
        let outer = std::mem::replace(&mut self.context, context);
        let value = self.visit_optional(node.field(field::BODY));
        self.b.returns(value);
        if let Some(yielded) = std::mem::replace(&mut self.context, outer).yielded {
            let iterator = if node.has(ASYNC) { "AsyncIterator" } else { "Iterator" };
            self.b.def(function).value = self.b.literal(iterator, &[yielded]);
        }
        self.b.leave();
    }

    /// The name that matters in a path, a subscript, a call, a definition or a parameter.
    pub(super) fn last_name(&self, mut node: Node<'t>) -> &'t str {
        loop {
            let inner = match node.kind() {
                IDENTIFIER => return self.b.text(node),
                ATTRIBUTE | MEMBER_TYPE => node.children().last(),
                _ => node.first(),
            };
            let Some(inner) = inner else { return "" };
            node = inner;
        }
    }
}

fn docstring(body: Node) -> Option<Span> {
    let statement = body.first().filter(|first| first.kind() == EXPRESSION_STATEMENT)?;
    statement.first().filter(|first| first.kind() == STRING).map(Node::span)
}
