//! The dispatch on every node, and expressions.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Space};
use snapdex_model::{ReferenceKind, Span};

use super::Walker;
use super::names::is_type_name;
use super::vocabulary::*;
use crate::builder::Exprs;
use crate::tree::Node;
use crate::visit::Visit;

/// Every class has these, so a bare call of one never reaches a class around it.
const OBJECT_METHODS: [&str; 4] = ["toString", "hashCode", "clone", "getClass"];

impl<'t> Visit<'t> for Walker<'_, 't> {
    /// Gives the value of an expression, or the type that a type names.
    fn visit(&mut self, node: Node<'t>) -> ExprId {
        let value = match node.kind() {
            IDENTIFIER => Some(self.b.name(node, Space::VALUE)),
            INVOCATION => self.invocation(node),
            FIELD_ACCESS => self.field_access(node, Space::VALUE),
            CREATION => self.creation(node),
            METHOD_REFERENCE => self.method_reference(node),
            LAMBDA => Some(self.lambda(node)),
            THIS => self.class().map(|class| self.b.add(Expr::This(class))),
            SUPER => self.class().map(|class| self.b.add(Expr::Super(class))),
            TYPE_IDENTIFIER | SCOPED_TYPE | GENERIC_TYPE | ARRAY_TYPE | ANNOTATED_TYPE | WILDCARD | INTEGRAL_TYPE
            | FLOATING_TYPE | BOOLEAN_TYPE | VOID_TYPE => self.ty(node),
            ANNOTATION | MARKER_ANNOTATION => self.annotation(node),
            PARENTHESIZED | UPDATE | UNARY => Some(self.visit_optional(node.first())),
            BINARY => self.binary(node),
            ASSIGNMENT => self.assignment(node),
            TERNARY => Some(self.ternary(node)),
            CAST => Some(self.cast(node)),
            INSTANCEOF => Some(self.instance_test(node)),
            ARRAY_ACCESS => {
                let array = self.visit_optional(node.first());
                self.visit_optional(node.children().nth(1));
                Some(self.b.part(array, 0))
            }
            ARRAY_CREATION => {
                let element = self.visit_optional(node.field(field::TYPE));
                let ty = self.with_dimensions(element, node);
                self.visit_optional(node.field(field::VALUE));
                Some(self.b.wrap(Expr::Instance, ty))
            }
            CLASS_LITERAL => {
                let named = self.visit_optional(node.first());
                let ty = self.b.builtin("Class", &[named]);
                Some(self.b.add(Expr::Instance(ty)))
            }
            NULL => Some(self.b.add(Expr::Null)),
            _ => match self.literal_type(node) {
                Some(ty) => Some(self.b.literal(ty, &[])),
                None => self.statement(node).and(None),
            },
        };
        value.unwrap_or_default()
    }
}

impl<'t> Walker<'_, 't> {
    fn literal_type(&self, node: Node<'t>) -> Option<&'static str> {
        let ends_with = |suffixes: [char; 2]| self.b.text(node).ends_with(suffixes);
        Some(match node.kind() {
            STRING => "String",
            CHARACTER => "char",
            TRUE | FALSE => "boolean",
            DECIMAL_INTEGER | HEX_INTEGER | OCTAL_INTEGER | BINARY_INTEGER if ends_with(['l', 'L']) => "long",
            DECIMAL_INTEGER | HEX_INTEGER | OCTAL_INTEGER | BINARY_INTEGER => "int",
            DECIMAL_FLOAT | HEX_FLOAT if ends_with(['f', 'F']) => "float",
            DECIMAL_FLOAT | HEX_FLOAT => "double",
            _ => return None,
        })
    }

    /// What stands before a dot, which is a value or a type.
    fn qualifier(&mut self, node: Node<'t>) -> ExprId {
        let either = Space::VALUE | Space::TYPE;
        let (expr, name) = match node.kind() {
            IDENTIFIER => (self.b.name(node, either), Some(node)),
            FIELD_ACCESS => match self.qualified_type(node) {
                Some(ty) => return ty,
                None => (self.field_access(node, either).unwrap_or_default(), node.field(field::FIELD)),
            },
            _ => return self.visit(node),
        };
        if name.is_some_and(|name| is_type_name(self.b.text(name))) {
            self.b.mark(expr, ReferenceKind::Type);
        }
        expr
    }

    /// The object of a field access or of a call, as in `a.b`, `Outer.super.b` and `Interface.super.b`.
    fn object(&mut self, node: Node<'t>) -> Option<ExprId> {
        let object = node.field(field::OBJECT)?;
        if !node.children().skip(1).any(|part| part.kind() == SUPER) {
            return Some(self.qualifier(object));
        }
        let ty = self.as_type(object);
        Some(match self.enclosing(object) {
            Some(class) => self.b.add(Expr::Super(class)),
            None => self.b.wrap(Expr::Instance, ty),
        })
    }

    /// The class around this place that has the name of a type.
    fn enclosing(&mut self, ty: Node<'t>) -> Option<DefId> {
        let name = self.b.name_of(ty.field(field::FIELD).unwrap_or(ty));
        self.classes.iter().rev().map(|class| class.def).find(|&class| self.b.def(class).name == name)
    }

    fn field_access(&mut self, node: Node<'t>, space: Space) -> Option<ExprId> {
        let name = node.field(field::FIELD)?;
        if name.kind() == THIS {
            let outer = node.field(field::OBJECT)?;
            self.as_type(outer);
            return self.enclosing(outer).map(|class| self.b.add(Expr::This(class)));
        }
        let object = self.object(node)?;
        Some(self.b.member(object, name, space))
    }

    fn arguments(&mut self, list: Option<Node<'t>>) -> Exprs {
        list.into_iter().flat_map(Node::children).map(|argument| self.visit(argument)).collect()
    }

    fn invocation(&mut self, node: Node<'t>) -> Option<ExprId> {
        let name = node.field(field::NAME)?;
        let method = match (self.object(node), self.class()) {
            (Some(object), _) => self.b.member(object, name, Space::METHOD),
            (None, Some(class))
                if OBJECT_METHODS.contains(&self.b.text(name)) && node.field(field::ARGUMENTS)?.first().is_none() =>
            {
                let this = self.b.add(Expr::This(class));
                self.b.member(this, name, Space::METHOD)
            }
            (None, _) => self.b.name(name, Space::METHOD),
        };
        let method = self.with_type_arguments(method, node.field(field::TYPE_ARGUMENTS));
        let arguments = self.arguments(node.field(field::ARGUMENTS));
        Some(self.b.call(method, &arguments))
    }

    fn creation(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (written, keyword) = (node.field(field::TYPE)?, node.child(NEW)?);
        let ty = match node.first().filter(|outer| outer.start() < keyword.start()) {
            Some(outer) => {
                let outer = self.visit(outer);
                let inner = self.b.member(outer, written.first().unwrap_or(written), Space::TYPE);
                self.with_type_arguments(inner, written.child(TYPE_ARGUMENTS))
            }
            None => self.visit(written),
        };
        let arguments = self.arguments(node.field(field::ARGUMENTS));
        let instance = self.b.instantiate(ty, &arguments);
        Some(node.child(CLASS_BODY).map_or(instance, |body| self.anonymous_class(ty, body)))
    }

    /// `this(…)` or `super(…)`.
    pub(super) fn constructor_call(&mut self, node: Node<'t>) -> Option<()> {
        let (keyword, class) = (node.field(field::CONSTRUCTOR)?, *self.classes.last()?);
        self.visit_optional(node.field(field::OBJECT));
        let ty = if keyword.kind() == THIS { self.b.add(Expr::Def(class.def)) } else { class.superclass };
        let ty = if ty == ExprId::UNKNOWN { self.b.builtin("Object", &[]) } else { ty };
        self.construct_as(keyword, ty, node.field(field::ARGUMENTS)?);
        Some(())
    }

    /// A call of a constructor of `ty` that is written with another word than the name of the class.
    pub(super) fn construct_as(&mut self, word: Node<'t>, ty: ExprId, list: Node<'t>) {
        let name = self.b.name_of(word);
        let alias = self.b.create(DefKind::Import, name);
        self.b.def(alias).value = if let Expr::Apply(generic, _) = self.b.expr(ty) { generic } else { ty };
        let class = self.b.add(Expr::Def(alias));
        self.b.site(class, ReferenceKind::Call, word.start());
        let arguments = self.arguments(Some(list));
        self.b.instantiate(class, &arguments);
    }

    fn method_reference(&mut self, node: Node<'t>) -> Option<ExprId> {
        let owner = self.qualifier(node.first()?);
        if node.has(NEW) {
            return Some(owner);
        }
        Some(self.b.member(owner, node.children().skip(1).last()?, Space::METHOD))
    }

    /// Arithmetic has either type of its operands, and the rules work out which.
    fn binary(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (left, right) = (node.field(field::LEFT)?, node.field(field::RIGHT)?);
        let (first, second) = (self.visit(left), self.visit(right));
        Some(match self.b.text(Span { start: left.end(), end: right.start() }).trim() {
            "+" if self.is_string(first) => first,
            "+" if self.is_string(second) => second,
            "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" => self.b.either(first, second),
            "<<" | ">>" | ">>>" => first,
            _ => self.b.literal("boolean", &[]),
        })
    }

    fn is_string(&self, value: ExprId) -> bool {
        let Expr::Instance(ty) = self.b.expr(value) else { return false };
        matches!(self.b.expr(ty), Expr::Builtin(name) if self.b.spelling(name) == "String")
    }

    fn assignment(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (target, written) = (self.visit(node.field(field::LEFT)?), node.field(field::RIGHT)?);
        let value = self.visit(written);
        if written.kind() == LAMBDA {
            let ty = self.b.wrap(Expr::TypeOf, target);
            self.b.expect(value, ty);
        }
        Some(target)
    }

    fn ternary(&mut self, node: Node<'t>) -> ExprId {
        let parts = [field::CONDITION, field::CONSEQUENCE, field::ALTERNATIVE];
        let [_, first, second] = parts.map(|part| self.visit_optional(node.field(part)));
        self.b.either(first, second)
    }

    fn cast(&mut self, node: Node<'t>) -> ExprId {
        let ty = self.all_of(node.fields(field::TYPE));
        let value = self.visit_optional(node.field(field::VALUE));
        self.b.expect(value, ty);
        self.b.wrap(Expr::Instance, ty)
    }

    /// The variable of a pattern stays in scope to the end of the block, since flow is not followed.
    fn instance_test(&mut self, node: Node<'t>) -> ExprId {
        let parts = [field::LEFT, field::RIGHT, field::PATTERN];
        let [_, ty, _] = parts.map(|part| self.visit_optional(node.field(part)));
        if let Some(name) = node.field(field::NAME) {
            self.declare_variable(name, ty, ExprId::UNKNOWN);
        }
        self.b.literal("boolean", &[])
    }
}
