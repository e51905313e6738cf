//! Types: annotations, the strings that defer them, aliases and type variables.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{Span, SymbolKind};

use super::Walker;
use super::vocabulary::*;
use crate::builder::{Exprs, Reach};
use crate::tree::Node;
use crate::visit::Visit;

/// The longest string that is read as a type, which also bounds how deep it nests.
const MAX_QUOTED_TYPE: usize = 400;

/// Whether a name is written as classes are, and not as constants or variables.
pub(super) fn is_type_name(name: &str) -> bool {
    name.trim_start_matches('_').starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

impl<'t> Walker<'_, 't> {
    pub(super) fn annotation_in(&mut self, node: Option<Node<'t>>) -> ExprId {
        node.map_or(ExprId::UNKNOWN, |node| self.annotation(node))
    }

    pub(super) fn annotation(&mut self, node: Node<'t>) -> ExprId {
        match node.kind() {
            TYPE | PARENTHESIZED => self.annotation_in(node.first()),
            IDENTIFIER => self.type_name(None, node.span()),
            ATTRIBUTE | MEMBER_TYPE => {
                let qualifier = self.annotation_in(node.first());
                self.type_name(Some(qualifier), node.children().last().unwrap_or(node).span())
            }
            SUBSCRIPT | GENERIC_TYPE => self.subscripted(node),
            UNION_TYPE | BINARY | LIST | TUPLE => {
                let parts: Exprs = node.children().map(|part| self.annotation(part)).collect();
                self.b.join(if matches!(node.kind(), LIST | TUPLE) { Expr::Tuple } else { Expr::Union }, &parts)
            }
            STRING => match super::parser::content(self.b.source(), node.span()) {
                Some(mut text) if text.range().len() <= MAX_QUOTED_TYPE => self.quoted_union(&mut text),
                _ => ExprId::UNKNOWN,
            },
            ELLIPSIS => self.b.add(Expr::Spread),
            _ => self.visit(node),
        }
    }

    fn type_name(&mut self, qualifier: Option<ExprId>, name: Span) -> ExprId {
        match (self.b.text(name), self.context.class, qualifier) {
            ("Any" | "Final", ..) => ExprId::UNKNOWN,
            ("None", ..) => self.b.add(Expr::Null),
            ("Self", Some(class), _) => self.b.add(Expr::This(class)),
            (.., Some(qualifier)) => self.b.member(qualifier, name, Space::TYPE),
            _ => self.b.name(name, Space::TYPE),
        }
    }

    fn subscripted(&mut self, node: Node<'t>) -> ExprId {
        let name = self.last_name(node);
        let generic = self.annotation_in(node.first());
        let list = if node.kind() == GENERIC_TYPE { node.children().nth(1) } else { Some(node) };
        let written = list.into_iter().flat_map(Node::children).skip(usize::from(node.kind() == SUBSCRIPT));
        let argument = |(position, argument): (usize, Node<'t>)| match name {
            "Literal" => self.visit(argument.first().filter(|_| argument.kind() == TYPE).unwrap_or(argument)),
            "Annotated" if position > 0 => self.visit(argument),
            _ => self.annotation(argument),
        };
        let arguments: Exprs = written.enumerate().map(argument).collect();
        self.special_form(name, generic, &arguments)
    }

    /// A generic type, or one of the forms that `typing` gives a meaning of its own.
    fn special_form(&mut self, name: &str, generic: ExprId, arguments: &[ExprId]) -> ExprId {
        match (name, arguments) {
            ("Optional" | "Union", _) => self.b.join(Expr::Union, arguments),
            ("ClassVar" | "Final" | "Annotated" | "Required" | "NotRequired" | "InitVar", &[ty, ..]) => ty,
            ("Literal", &[value, ..]) => self.b.wrap(Expr::TypeOf, value),
            ("Type" | "type", &[ty]) => self.b.wrap(Expr::Static, ty),
            ("Tuple" | "tuple", &[ty, more]) if self.b.expr(more) == Expr::Spread => self.b.builtin("tuple", &[ty]),
            ("Tuple" | "tuple", _) => self.b.join(Expr::Tuple, arguments),
            ("Callable", &[parameters, result]) => self.callable(parameters, result),
            _ => self.b.apply(generic, arguments),
        }
    }

    fn callable(&mut self, parameters: ExprId, result: ExprId) -> ExprId {
        let function = self.b.create(DefKind::Function, NameId::EMPTY);
        self.b.def(function).ty = result;
        self.b.enter(function);
        let (types, flags) = match self.b.expr(parameters) {
            Expr::Tuple(list) => (self.b.exprs_in(list), Flags::NONE),
            _ => (Exprs::from_slice(&[ExprId::UNKNOWN]), Flags::VARIADIC),
        };
        for ty in types {
            self.b.unnamed_parameter(ty, flags);
        }
        self.b.leave();
        self.b.add(Expr::Def(function))
    }

    /// Takes from the start of `rest` any space, and then the letters that `accepts`.
    fn take(&self, rest: &mut Span, accepts: impl Fn(usize, char) -> bool) -> Option<Span> {
        let text = self.b.text(*rest).trim_start();
        let start = rest.end - text.len() as u32;
        let length =
            text.char_indices().find(|&(index, letter)| !accepts(index, letter)).map_or(text.len(), |(at, _)| at);
        rest.start = start + length as u32;
        (length > 0).then_some(Span { start, end: rest.start })
    }

    fn take_mark(&self, rest: &mut Span, mark: char) -> bool {
        self.take(rest, |index, letter| index == 0 && letter == mark).is_some()
    }

    fn quoted_union(&mut self, rest: &mut Span) -> ExprId {
        match self.quoted_types(rest, '|').as_slice() {
            &[only] => only,
            parts => self.b.join(Expr::Union, parts),
        }
    }

    fn quoted_types(&mut self, rest: &mut Span, separator: char) -> Exprs {
        let mut types = Exprs::new();
        while types.is_empty() || self.take_mark(rest, separator) {
            types.push(if separator == '|' { self.quoted_type(rest) } else { self.quoted_union(rest) });
        }
        types
    }

    fn quoted_type(&mut self, rest: &mut Span) -> ExprId {
        if self.take(rest, |_, letter| letter == '.').is_some() {
            return self.b.add(Expr::Spread);
        }
        let (mut ty, mut name) = (None, "");
        while let Some(word) = self.take(rest, |_, letter| letter.is_alphanumeric() || letter == '_') {
            (ty, name) = (Some(self.type_name(ty, word)), self.b.text(word));
            if !self.take_mark(rest, '.') {
                break;
            }
        }
        if name == "Literal" || !self.take_mark(rest, '[') {
            return ty.unwrap_or_default();
        }
        let arguments = self.quoted_types(rest, ',');
        self.take_mark(rest, ']');
        match ty {
            Some(generic) => self.special_form(name, generic, &arguments),
            None => self.b.join(Expr::Tuple, &arguments),
        }
    }

    /// Reads an assignment as a type variable or an alias, if it is one.
    pub(super) fn type_definition(
        &mut self,
        statement: Node<'t>,
        name: Node<'t>,
        annotation: Option<Node<'t>>,
        right: Node<'t>,
    ) -> Option<()> {
        let is_variable = right.kind() == CALL && matches!(self.last_name(right), "TypeVar" | "ParamSpec");
        let is_alias = match annotation {
            Some(annotation) => self.last_name(annotation) == "TypeAlias",
            None => self.b.is_among_members() && is_type_name(self.b.text(name)) && self.is_type_form(right),
        };
        let (kind, ty) = match () {
            _ if is_variable => (DefKind::Generic, self.type_variable_bound(right)),
            _ if is_alias => (DefKind::Alias, self.annotation(right)),
            _ => return None,
        };
        let def = self.declare_type(kind, statement, name);
        self.b.def(def).ty = ty;
        Some(())
    }

    fn is_type_form(&self, node: Node<'t>) -> bool {
        let name = self.last_name(node);
        let is_type = is_type_name(name) || matches!(name, "dict" | "list" | "set" | "tuple" | "type" | "str" | "int");
        is_type && (node.kind() == SUBSCRIPT || (node.kind() == BINARY && node.has(PIPE)))
    }

    fn declare_type(&mut self, kind: DefKind, statement: Node<'t>, name: Node<'t>) -> DefId {
        let id = self.b.name_of(name);
        let def = self.b.declare(kind, id, Space::ALL, Reach::Hoisted(statement.end()));
        if self.b.is_among_members() {
            self.variable_symbol(def, SymbolKind::Type, statement.span(), name);
        }
        def
    }

    fn type_variable_bound(&mut self, call: Node<'t>) -> ExprId {
        let callee = self.visit_optional(call.field(field::FUNCTION));
        self.b.call(callee, &[]);
        let mut bound = ExprId::UNKNOWN;
        for argument in call.field(field::ARGUMENTS).into_iter().flat_map(Node::children).skip(1) {
            let ty = self.annotation(argument.field(field::VALUE).unwrap_or(argument));
            bound = self.b.either(bound, ty);
        }
        bound
    }

    pub(super) fn type_statement(&mut self, node: Node<'t>) -> Option<()> {
        let left = node.field(field::LEFT)?.first()?;
        let alias = self.declare_type(DefKind::Alias, node, left.first().unwrap_or(left));
        self.b.enter(alias);
        self.type_parameters(left.children().nth(1));
        self.b.def(alias).ty = self.annotation_in(node.field(field::RIGHT));
        self.b.leave();
        Some(())
    }

    pub(super) fn type_parameters(&mut self, list: Option<Node<'t>>) {
        self.each_type_parameter(list, |walker, name| walker.b.declare_in_header(DefKind::Generic, name));
    }

    /// A function's type parameters, which its annotations see before the function is entered.
    pub(super) fn local_type_parameters(&mut self, list: Option<Node<'t>>) {
        self.each_type_parameter(list, |walker, name| {
            walker.b.declare_local(DefKind::Generic, name, Space::TYPE, Reach::Hoisted(0))
        });
    }

    fn each_type_parameter(&mut self, list: Option<Node<'t>>, declare: impl Fn(&mut Self, NameId) -> DefId) {
        for parameter in list.into_iter().flat_map(Node::children) {
            let name = self.b.intern(self.last_name(parameter));
            let generic = declare(self, name);
            let bound = parameter.child(CONSTRAINED_TYPE).and_then(|constrained| constrained.children().nth(1));
            self.b.def(generic).ty = self.annotation_in(bound);
        }
    }
}
