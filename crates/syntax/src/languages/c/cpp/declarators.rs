//! What a declarator says, and the parameters of functions and templates.

use smallvec::SmallVec;
use snapdex_model::Span;
use snapdex_model::facts::{DefKind, ExprId, Flags, NameId, Space};

use super::Walker;
use super::vocabulary::*;
use crate::builder::Reach;
use crate::languages::c::lexer::{Class, Lexer};
use crate::tree::Node;
use crate::visit::Visit;

#[derive(Default)]
pub(super) struct Declarator<'t> {
    pub name: Option<Node<'t>>,
    /// The part with the parameters, if it declares a function.
    pub function: Option<Node<'t>>,
    pub value: Option<Node<'t>>,
    pointers: usize,
    points_to_function: bool,
    /// The sizes of arrays, and the parameters of the functions that it points to.
    rest: SmallVec<[Node<'t>; 2]>,
}

impl<'t> Declarator<'t> {
    pub fn read(outermost: Option<Node<'t>>) -> Self {
        let (mut found, mut next) = (Self::default(), outermost);
        while let Some(node) = next {
            next = node.field(field::DECLARATOR);
            match node.kind() {
                IDENTIFIER | FIELD_IDENTIFIER | TYPE_IDENTIFIER | PRIMITIVE_TYPE | QUALIFIED | DESTRUCTOR
                | OPERATOR | TEMPLATE_FUNCTION | TEMPLATE_METHOD | CONVERSION | BINDINGS => {
                    found.name = Some(node).filter(|name| !name.span().is_empty());
                    next = Some(super::names::last_part(node)).filter(|last| last.kind() == CONVERSION);
                    next = next.and_then(|conversion| conversion.field(field::DECLARATOR));
                }
                INIT_DECLARATOR => found.value = node.field(field::VALUE),
                FUNCTION_DECLARATOR | ABSTRACT_FUNCTION_DECLARATOR => found.function = Some(node),
                POINTER_DECLARATOR | ABSTRACT_POINTER_DECLARATOR | ARRAY_DECLARATOR | ABSTRACT_ARRAY_DECLARATOR => {
                    found.pointers += 1;
                    found.points_to_function |= found.function.is_some();
                    let parameters = found.function.take().and_then(|function| function.field(field::PARAMETERS));
                    found.rest.extend(parameters.into_iter().chain(node.field(field::SIZE)));
                }
                _ => next = node.first(),
            }
        }
        found
    }

    pub fn is_plain(&self) -> bool {
        self.pointers == 0
    }

    pub fn parameters(&self) -> Option<Node<'t>> {
        self.function?.field(field::PARAMETERS)
    }
}

impl<'t> Walker<'_, 't> {
    /// The type of what a declarator declares, or of its result.
    pub(super) fn declared_type(&mut self, specified: ExprId, declarator: &Declarator<'t>) -> ExprId {
        declarator.rest.iter().for_each(|&part| _ = self.visit(part));
        match specified == ExprId::UNKNOWN || declarator.points_to_function {
            true => ExprId::UNKNOWN,
            false => (0..declarator.pointers).fold(specified, |ty, _| self.pointer_to(ty)),
        }
    }

    /// The name, if any, and the type of a parameter or of anything that is written like one.
    pub(super) fn typed_name(&mut self, node: Node<'t>) -> (Option<Node<'t>>, ExprId) {
        let (specified, declarator) =
            (self.visit_optional(node.field(field::TYPE)), Declarator::read(node.field(field::DECLARATOR)));
        self.visit_optional(declarator.parameters());
        (declarator.name, self.declared_type(specified, &declarator))
    }

    pub(super) fn parameters(&mut self, list: Option<Node<'t>>) {
        for node in list.into_iter().flat_map(Node::children_and_tokens).filter(|&node| node.kind() != AND) {
            if self.c.b.text(node) == "void" {
                continue;
            }
            let (name, ty) = self.typed_name(node);
            self.visit_optional(node.field(field::DEFAULT));
            let name = name.map_or(NameId::EMPTY, |name| self.c.b.name_of(name));
            let parameter = self.c.b.declare_in_header(DefKind::Parameter, name);
            self.note_constant(parameter, node);
            let is_variadic = matches!(node.kind(), VARIADIC_PARAMETER | ELLIPSIS);
            self.c.b.def(parameter).ty = if is_variadic { ExprId::UNKNOWN } else { ty };
            self.c.b.def(parameter).flags |=
                Flags::VARIADIC.when(is_variadic) | Flags::OPTIONAL.when(node.kind() == OPTIONAL_PARAMETER);
        }
    }

    /// The types of a function's parameters, less their qualifiers, so that a prototype and its definition agree.
    pub(super) fn signature(&self, function: Node<'t>) -> String {
        let (mut signature, source) = (String::new(), self.c.source);
        let Some(list) = function.field(field::PARAMETERS) else { return signature };
        for parameter in list.children().filter(|&parameter| self.c.b.text(parameter) != "void") {
            let name = Declarator::read(parameter.field(field::DECLARATOR)).name.map(Node::span);
            let tokens = Lexer::within(source, parameter.span()).without_comments();
            for token in tokens.take_while(|token| token.class != Class::Mark(b'=')) {
                let is_qualifier =
                    source[token.span.end as usize..].starts_with("::") || token.class == Class::Mark(b':');
                if !is_qualifier && Some(token.span) != name && !matches!(token.class, Class::Modifier | Class::Record)
                {
                    signature.push_str(token.span.of(source));
                }
            }
            signature.push(',');
        }
        let is_const = self.says(Span { start: list.end(), end: function.end() }, "const");
        signature + if is_const { ") const" } else { ")" }
    }

    /// Whether a word stands in a span. The tree lacks some keywords.
    pub(super) fn says(&self, span: Span, word: &str) -> bool {
        let mut tokens = Lexer::within(self.c.source, span).take_while(|token| token.class != Class::Mark(b'{'));
        tokens.any(|token| self.c.b.text(token.span) == word)
    }

    /// Adds the parameters of a template to the header of the innermost declaration.
    pub(super) fn template_parameters(&mut self, list: Option<Node<'t>>) {
        for node in list.into_iter().flat_map(Node::children) {
            let (name, is_value) = match node.kind() {
                PARAMETER | OPTIONAL_PARAMETER | VARIADIC_PARAMETER => (self.typed_name(node).0, true),
                _ if node.field(field::PARAMETERS).is_some() => (node.children().last().and_then(Node::first), false),
                _ => {
                    (node.field(field::NAME).or(node.first().filter(|name| name.role() != field::DEFAULT_TYPE)), false)
                }
            };
            let name = name.map_or(NameId::EMPTY, |name| self.c.b.name_of(name));
            let generic = self.c.b.declare_in_header(DefKind::Generic, name);
            self.c.b.def(generic).space = Space::TYPE | Space::VALUE;
            if is_value && name != NameId::EMPTY {
                self.c.b.declare_local(DefKind::Variable, name, Space::VALUE, Reach::Hoisted(0));
            }
            self.visit_optional(node.field(field::DEFAULT).or(node.field(field::DEFAULT_TYPE)));
        }
    }
}
