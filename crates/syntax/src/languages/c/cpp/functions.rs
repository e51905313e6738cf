//! Functions, methods and lambdas.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind, Visibility};

use super::Walker;
use super::declarators::Declarator;
use super::names::last_part;
use super::vocabulary::*;
use crate::builder::Reach;
use crate::languages::c::lexer::{Class, Lexer, macro_likeness};
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    /// A definition or a prototype.
    pub(super) fn function(&mut self, node: Node<'t>, declarator: &Declarator<'t>) -> Option<()> {
        let ((whole, template), outer) = (self.whole(node), self.place);
        let (path, head, parameters) = (declarator.name?, declarator.function?, declarator.parameters()?);
        let (last, result, owner) = (last_part(path), node.field(field::TYPE), self.c.b.owner());
        let mut name = Span { start: last.start(), end: last.end().min(parameters.start()) };
        name.end = name.start + self.c.b.text(name).trim_end().len() as u32;
        let id = self.spelling(name);
        if result.is_none()
            && path.kind() == IDENTIFIER
            && id != self.c.b.def(owner).name
            && macro_likeness(self.c.b.text(name)) > 0
        {
            return self.macro_function(node, whole, name, parameters.span());
        }
        let is_in_namespace = self.is_in_namespace();
        let (depth, qualifier) = self.enter_qualifiers(path);
        self.place.this = qualifier.unwrap_or(outer.this);
        let owner = self.c.b.owner();
        let kind = match is_in_namespace && qualifier.is_none() {
            true => SymbolKind::Function,
            false if result.is_none() && id == self.c.b.def(owner).name => SymbolKind::Constructor,
            false => SymbolKind::Method,
        };
        let specifiers = Span { start: node.start(), end: path.start() };
        let is_static = self.says(specifiers, "static");
        let is_internal = kind == SymbolKind::Function && (is_static || outer.visibility == Visibility::Private);
        let has_body = node.field(field::BODY).is_some() || node.has(DEFAULTED) || self.is_try(node);
        let space = if kind == SymbolKind::Constructor { Space::METHOD } else { Space::VALUE };
        let def = self.c.b.declare(DefKind::Function, id, space, Reach::Hoisted(0));
        let flags = self.flags()
            | Flags::CONSTRUCTOR.when(kind == SymbolKind::Constructor)
            | Flags::DECLARATION.when(!has_body)
            | Flags::PRIVATE.when(is_internal)
            | Flags::INTERFACE.when(head.has(VIRTUAL_SPECIFIER) || self.says(specifiers, "virtual"));
        self.c.b.def(def).flags |= flags;
        let is_pure = self.c.b.text(node).trim_end_matches(';').ends_with('0');
        if kind == SymbolKind::Method && !is_static && (has_body || is_pure) {
            self.c.b.may_override(def, name.start);
        }
        let (signature, doc) = (self.c.b.header(whole.start, head.end()), self.c.doc(whole));
        let symbol = self.c.b.symbol(def, kind, whole, name);
        (symbol.signature, symbol.doc) = (signature, doc);
        symbol.parameters = Span { start: parameters.start(), end: if has_body { head.end() } else { whole.end } };
        symbol.visibility = if is_internal { Visibility::Private } else { outer.visibility };

        self.c.b.enter(def);
        self.template_parameters(template);
        let specified = self.visit_optional(result.or(last.field(field::TYPE)));
        self.c.b.def(def).ty = self.declared_type(specified, declarator);
        self.function_head(def, head);
        let signature = self.signature(head);
        self.place.is_const = signature.ends_with(" const");
        let signature = self.c.b.intern(signature);
        self.c.b.declare_in_header(DefKind::Variable, signature);
        node.children().filter(|part| part.start() >= head.end()).for_each(|part| _ = self.visit(part));
        self.c.b.leave();
        self.operator_result(def);
        self.leave(depth);
        self.place = outer;
        Some(())
    }

    /// Whether its body is a `try` block, which a constructor does not have in the usual field.
    fn is_try(&self, node: Node<'t>) -> bool {
        node.kind() == FUNCTION && self.c.b.text(node).ends_with('}')
    }

    fn function_head(&mut self, def: DefId, head: Node<'t>) {
        self.parameters(head.field(field::PARAMETERS));
        if let Some(result) = head.child(TRAILING_RESULT) {
            self.c.b.def(def).ty = self.visit_optional(result.first());
        }
    }

    /// Gives the class a hidden field named after the operator, whose type is what applying it gives.
    fn operator_result(&mut self, operator: DefId) {
        let def = *self.c.b.def(operator);
        let is_member = self.c.b.def(def.parent).kind == DefKind::Class;
        let (name, mut ty) = match self.c.b.spelling(def.name) {
            "operator->" => ("->", def.ty),
            "operator[]" => ("[]", def.ty),
            "operator*" if is_member => ("*", def.ty),
            _ => return,
        };
        if name == "->" {
            ty = match self.c.b.expr(ty) {
                Expr::Apply(_, pointee) => self.c.b.exprs_in(pointee)[0],
                _ => {
                    let pointer = self.c.b.wrap(Expr::Instance, ty);
                    let pointee = self.c.b.unwrapped(pointer, "->");
                    self.c.b.wrap(Expr::TypeOf, pointee)
                }
            };
        }
        let name = self.c.b.intern(name);
        let result = self.c.b.declare_member(def.parent, DefKind::Variable, name);
        self.c.b.def(result).ty = ty;
    }

    /// A function whose header is a macro, as in `TEST_F(Suite, Name)`. The suite's class, if any, is its scope.
    fn macro_function(&mut self, node: Node<'t>, whole: Span, writer: Span, arguments: Span) -> Option<()> {
        let (called, body) = (self.c.value(writer), node.field(field::BODY)?);
        self.c.b.mark(called, ReferenceKind::Call);
        self.c.read_until = arguments.end;
        let is_test = self.c.b.text(writer).split('_').any(|word| word.ends_with("TEST") || word == "SCENARIO");
        let mut words =
            Lexer::within(self.c.source, arguments).filter(|token| matches!(token.class, Class::Name | Class::String));
        let (suite, name) = match (words.next(), words.next()) {
            (Some(suite), Some(name)) if is_test && suite.class == Class::Name => (Some(suite.span), name.span),
            (first, _) => (None, first.map_or(writer, |first| first.span)),
        };
        let outer = self.place;
        if let Some(suite) = suite {
            let id = self.c.b.name_of(suite);
            let (class, scope) = (self.c.b.lookup(id, Space::TYPE, suite.start), self.c.b.create(DefKind::Module, id));
            (self.c.b.def(scope).ty, self.place.this) = (class, class);
            self.c.b.def(scope).flags |= Flags::OPEN;
            self.c.b.enter(scope);
        }
        let id = self.c.b.intern(self.c.b.text(name).trim_matches('"'));
        let def = self.c.b.create(DefKind::Function, id);
        self.c.b.def(def).flags |= Flags::TEST.when(is_test);
        let (signature, doc) = (self.c.b.header(whole.start, arguments.end), self.c.b.comments_before(whole.start));
        let symbol = self.c.b.symbol(def, SymbolKind::Function, whole, name);
        (symbol.signature, symbol.doc, symbol.is_decorated) = (signature, doc, true);
        self.c.b.enter(def);
        self.visit(body);
        self.leave(1 + usize::from(suite.is_some()));
        self.place = outer;
        Some(())
    }

    pub(super) fn lambda(&mut self, node: Node<'t>) -> ExprId {
        let def = self.c.b.create(DefKind::Function, NameId::EMPTY);
        self.c.b.enter(def);
        for capture in node.first().into_iter().flat_map(Node::children).filter(|capture| capture.kind() == CAPTURE) {
            let value = self.visit_optional(capture.field(field::RIGHT));
            capture.first().map(|name| self.local(name, ExprId::UNKNOWN, value, capture.end()));
        }
        self.template_parameters(node.field(field::TEMPLATE_PARAMETERS));
        if let Some(head) = node.field(field::DECLARATOR) {
            self.function_head(def, head);
        }
        self.visit_optional(node.field(field::BODY));
        self.c.b.leave();
        self.c.b.add(Expr::Def(def))
    }

    /// Sets a field, or calls the constructor of a base, whose name is taken to start with a capital.
    pub(super) fn field_initializer(&mut self, node: Node<'t>) -> Option<()> {
        let (name, arguments) = (node.first()?, self.arguments(node.children().last()));
        if name.kind() != FIELD_IDENTIFIER || self.c.b.text(name).starts_with(char::is_uppercase) {
            let base = self.name(None, name, Space::VALUE | Space::TYPE)?;
            self.c.b.instantiate(base, &arguments);
        } else {
            let this = self.c.b.wrap(Expr::Instance, self.place.this);
            let field = self.name(Some(this), name, Space::VALUE)?;
            // One argument may only bind a reference.
            if arguments.len() != 1 {
                self.construct(field, &arguments, name.end());
            }
        }
        Some(())
    }

    /// A friend's prototype only mentions a function. Its definition belongs to the namespace.
    pub(super) fn friend(&mut self, node: Node<'t>) -> Option<()> {
        let (friend, visibility) = (node.first()?, std::mem::replace(&mut self.place.visibility, Visibility::Public));
        match friend.kind() {
            FUNCTION => {
                self.c.b.enter(self.place.namespace);
                self.visit(friend);
                self.c.b.leave();
            }
            DECLARATION => _ = self.typed_name(friend),
            _ => _ = self.name(None, friend, Space::TYPE),
        }
        self.place.visibility = visibility;
        Some(())
    }
}
