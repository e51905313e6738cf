//! Functions, variables, fields and typedefs.

use snapdex_model::facts::{DefId, DefKind, ExprId, Flags, Space};
use snapdex_model::{Span, SymbolKind, Visibility};

use super::Walker;
use super::handlers::{Initialised, points_to_function};
use super::lexer::{Class, Lexer, macro_likeness};
use super::types::Typedef;
use super::vocabulary::*;
use crate::builder::Reach;
use crate::tree::Node;
use crate::visit::Visit;

/// What a declarator says.
#[derive(Default)]
struct Declarator<'t> {
    name: Option<Node<'t>>,
    /// Its own, if it declares a function.
    parameters: Option<Node<'t>>,
    is_pointer: bool,
    value: Option<Node<'t>>,
}

/// What the words before a declarator say.
#[derive(Clone, Copy, Default)]
struct Specifiers {
    is_static: bool,
    is_extern: bool,
    is_const: bool,
    /// Whether an attribute has it run though nothing calls it.
    is_decorated: bool,
}

impl<'t> Walker<'_, 't> {
    /// The comment above a definition, else the one after it on its line.
    pub(super) fn doc(&self, whole: Span) -> Span {
        let above = self.b.comments_before(whole.start);
        if above.is_empty() { self.b.comment_after(whole.end) } else { above }
    }

    /// Reads the text, since macros that stand for `static` are not in the tree.
    fn specifiers(&self, span: Span) -> Specifiers {
        let mut found = Specifiers::default();
        for token in Lexer::within(self.source, span).take_while(|token| token.class != Class::Mark(b'{')) {
            match self.b.text(token.span) {
                "static" => found.is_static = true,
                "extern" => found.is_extern = true,
                "const" | "constexpr" => found.is_const = true,
                "constructor" | "destructor" => found.is_decorated = true,
                word if token.class == Class::Name => {
                    let says_static = word == "STATIC" || word.ends_with("_STATIC") || word.starts_with("STATIC_");
                    found.is_static |= says_static || self.preprocessor.static_macros.contains(&word);
                }
                _ => {}
            }
        }
        found
    }

    /// Visits the sizes and the parameters in a declarator, but for the parameters of what it declares.
    fn declarator(&mut self, outermost: Option<Node<'t>>) -> Declarator<'t> {
        let mut found = Declarator::default();
        let mut next = outermost;
        while let Some(node) = next {
            next = node.field(field::DECLARATOR);
            match node.kind() {
                IDENTIFIER | FIELD_IDENTIFIER | TYPE_IDENTIFIER | PRIMITIVE_TYPE => found.name = Some(node),
                INIT_DECLARATOR => found.value = node.field(field::VALUE),
                PARENTHESIZED_DECLARATOR => next = node.children().last(),
                FUNCTION_DECLARATOR | ABSTRACT_FUNCTION_DECLARATOR => {
                    self.parameter_types(std::mem::replace(&mut found.parameters, node.field(field::PARAMETERS)));
                }
                kind => {
                    found.is_pointer |= kind == POINTER_DECLARATOR;
                    self.parameter_types(found.parameters.take());
                    if matches!(kind, ARRAY_DECLARATOR | ABSTRACT_ARRAY_DECLARATOR) {
                        self.visit_optional(node.field(field::SIZE));
                    }
                }
            }
        }
        found.name = found.name.filter(|name| !name.span().is_empty());
        found
    }

    fn parameter_types(&mut self, list: Option<Node<'t>>) {
        if let Some(list) = list {
            self.visit_children(list);
        }
    }

    /// The name and the type of a parameter.
    pub(super) fn parameter(&mut self, node: Node<'t>) -> Option<(Node<'t>, ExprId)> {
        let ty = self.visit_optional(node.field(field::TYPE));
        let declarator = self.declarator(node.field(field::DECLARATOR));
        self.parameter_types(declarator.parameters);
        Some((declarator.name?, ty))
    }

    fn declare_variable(&mut self, name: Node<'t>, ty: ExprId) -> DefId {
        let id = self.b.name_of(name);
        let variable = self.b.declare(DefKind::Variable, id, Space::VALUE, Reach::From(name.start()));
        self.b.def(variable).ty = ty;
        variable
    }

    pub(super) fn function(&mut self, node: Node<'t>) -> Option<()> {
        let whole = Span { start: self.start_with_prefix(node.start()), end: node.end() };
        let (result, head, body) = (node.field(field::TYPE)?, node.field(field::DECLARATOR)?, node.field(field::BODY)?);
        let ty = self.visit(result);
        let Declarator { name: Some(name), parameters: Some(parameters), .. } = self.declarator(Some(head)) else {
            self.visit(body);
            return None;
        };
        let specifiers = self.specifiers(Span { start: whole.start, end: name.start() });
        // The type was put in for the parser's sake where it starts with the name.
        let is_written_by_macro = result.start() == name.start() && macro_likeness(self.b.text(name)) > 0;
        let (function, name) = match is_written_by_macro {
            true => self.macro_function(name, parameters),
            false => {
                let (id, flags) = (self.b.name_of(name), Flags::PRIVATE.when(specifiers.is_static));
                (self.declare_global(DefKind::Function, id, Space::VALUE, flags), name.span())
            }
        };
        self.b.def(function).ty = ty;
        let (signature, doc) = (self.b.header(whole.start, head.end()), self.b.comments_before(whole.start));
        let symbol = self.b.symbol(function, SymbolKind::Function, whole, name);
        (symbol.signature, symbol.doc, symbol.parameters) = (signature, doc, parameters.span());
        symbol.is_decorated = specifiers.is_decorated || is_written_by_macro;
        symbol.visibility = specifiers.visibility();

        self.b.enter(function);
        // Only a function that takes another has to tell its callers which parameter is which.
        let is_listed = parameters.children().any(|parameter| points_to_function(self.b.text(parameter)));
        for parameter in parameters.children() {
            let is_bare = parameter.kind() == IDENTIFIER;
            if let Some((name, ty)) =
                if is_bare { Some((parameter, ExprId::UNKNOWN)) } else { self.parameter(parameter) }
            {
                match is_listed {
                    true => {
                        let id = self.b.name_of(name);
                        let def = self.b.declare_in_header(DefKind::Parameter, id);
                        self.b.def(def).ty = ty;
                    }
                    false => _ = self.declare_variable(name, ty),
                }
            }
        }
        node.children().filter(|child| child.kind() == DECLARATION).for_each(|old_style| self.declaration(old_style));
        self.visit(body);
        self.b.leave();
        Some(())
    }

    /// A function whose header is a macro, as in `TEST(suite, name)`. It is listed under an argument of the macro,
    /// but that name does not lead to it, since the real one is not known.
    fn macro_function(&mut self, writer: Node<'t>, arguments: Node<'t>) -> (DefId, Span) {
        let is_test = self.b.text(writer).split('_').any(|word| word.ends_with("TEST"));
        let mut names = Lexer::within(self.source, arguments.span()).filter(|token| token.class == Class::Name);
        let name = if is_test { names.take(2).last() } else { names.next() }.map_or(writer.span(), |token| token.span);
        self.visit(writer);
        let id = self.b.name_of(name);
        let function = self.b.create(DefKind::Function, id);
        self.b.def(function).flags |= Flags::TEST.when(is_test);
        self.read_until = arguments.end();
        (function, name)
    }

    pub(super) fn declaration(&mut self, node: Node<'t>) {
        let whole = Span { start: self.start_with_prefix(node.start()), end: node.end() };
        let Some(specifier) = node.field(field::TYPE) else {
            self.visit_children(node);
            return;
        };
        let has_body = matches!(specifier.kind(), STRUCT | UNION | ENUM) && specifier.field(field::BODY).is_some();
        let (first, tag) = (node.field(field::DECLARATOR), specifier.field(field::NAME));
        if has_body && first.is_none() && tag.is_none() && specifier.kind() != ENUM {
            // The fields of a member with no name are those of the struct around it.
            self.visit_optional(specifier.field(field::BODY));
            return;
        }
        let own_name = first.filter(|first| {
            has_body && first.kind() == TYPE_IDENTIFIER && tag.is_none_or(|tag| self.b.text(tag) == self.b.text(*first))
        });
        let ty = match node.kind() {
            TYPEDEF if has_body => self.tagged_type(specifier, Some(Typedef { whole, name: own_name.map(Node::span) })),
            _ => self.visit(specifier),
        };
        let specifiers = self.specifiers(Span { start: whole.start, end: first.map_or(whole.end, Node::start) });
        for child in node.children().filter(|child| child.role() != field::TYPE) {
            match child.role() {
                field::DECLARATOR if own_name.is_some_and(|name| name.start() == child.start()) => {}
                field::DECLARATOR => _ = self.declared(node, whole, child, ty, specifiers),
                _ if matches!(child.kind(), STORAGE_CLASS | QUALIFIER) => {}
                _ => _ = self.visit(child),
            }
        }
    }

    fn declared(
        &mut self,
        node: Node<'t>,
        whole: Span,
        part: Node<'t>,
        ty: ExprId,
        specifiers: Specifiers,
    ) -> Option<()> {
        let declarator = self.declarator(Some(part));
        self.parameter_types(declarator.parameters);
        let (name, is_function) = (declarator.name?, declarator.parameters.is_some());
        let is_local = self.is_in_function();
        let id = self.b.name_of(name);
        let (def, kind) = match node.kind() {
            TYPEDEF => {
                (self.declare_outside_types(DefKind::Alias, name.span(), Space::TYPE | Space::VALUE), SymbolKind::Type)
            }
            FIELD_DECLARATION => (self.declare_variable(name, ty), SymbolKind::Field),
            _ if is_local && (is_function || specifiers.is_extern) => {
                self.b.name(name, Space::VALUE);
                return None;
            }
            _ if is_local => (self.declare_variable(name, ty), SymbolKind::Variable),
            _ => {
                let is_declaration = is_function || (specifiers.is_extern && declarator.value.is_none());
                let flags = Flags::PRIVATE.when(specifiers.is_static) | Flags::DECLARATION.when(is_declaration);
                let (def_kind, kind) = match is_function {
                    true => (DefKind::Function, SymbolKind::Function),
                    false if specifiers.is_const && !declarator.is_pointer => (DefKind::Variable, SymbolKind::Constant),
                    false => (DefKind::Variable, SymbolKind::Variable),
                };
                (self.declare_global(def_kind, id, Space::VALUE, flags), kind)
            }
        };
        self.b.def(def).ty = ty;
        if kind == SymbolKind::Field {
            self.number_field(def, node.span());
        }
        if let Some(value) = declarator.value {
            self.catch_up(part.start());
            self.initialised = Initialised { variable: def, declaration: Span { start: part.start(), end: whole.end } };
            self.initialise(value, ty);
        }
        if !is_local {
            let stands_alone = node.fields(field::DECLARATOR).nth(1).is_none()
                && node.field(field::TYPE).is_none_or(|specifier| specifier.field(field::BODY).is_none());
            let span = if stands_alone { whole } else { part.span() };
            let is_table = declarator.value.filter(|value| value.kind() == INITIALIZER_LIST);
            let signature = self.b.header(span.start, is_table.map_or(span.end, Node::start));
            let doc = self.doc(whole);
            let symbol = self.b.symbol(def, kind, span, name);
            (symbol.doc, symbol.visibility) = (doc, specifiers.visibility());
            if is_function || is_table.is_some() {
                symbol.signature = signature;
            }
            // Tells a prototype from its definition, whichever comes first.
            symbol.parameters = if is_function { Span { start: name.end(), end: span.end } } else { Span::default() };
        }
        Some(())
    }
}

impl Specifiers {
    fn visibility(self) -> Visibility {
        if self.is_static { Visibility::Private } else { Visibility::Public }
    }
}
