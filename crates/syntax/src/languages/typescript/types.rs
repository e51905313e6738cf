//! Types, aliases and type parameters.

use snapdex_model::SymbolKind;
use snapdex_model::facts::script::{AWAITED, CONSTRUCT, INDEX};
use snapdex_model::facts::{DefKind, Expr, ExprId, NameId, Space};

use super::vocabulary::*;
use super::{Context, Statement, Walker, unquoted};
use crate::builder::{Exprs, Reach};
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    pub(super) fn type_in(&mut self, node: Option<Node<'t>>) -> ExprId {
        node.map_or(ExprId::UNKNOWN, |node| self.type_of(node))
    }

    pub(super) fn type_of(&mut self, node: Node<'t>) -> ExprId {
        match node.kind() {
            TYPE_IDENTIFIER | NESTED_TYPE_IDENTIFIER | MEMBER | CALL => self.qualified_name(node, Space::TYPE),
            PREDEFINED_TYPE => self.primitive(self.b.text(node)).unwrap_or_default(),
            GENERIC_TYPE => self.generic_type(node).unwrap_or_default(),
            ARRAY_TYPE => {
                let element = self.type_in(node.first());
                self.b.builtin("Array", &[element])
            }
            UNION_TYPE => self.combination(node, Expr::Union),
            INTERSECTION_TYPE => self.combination(node, Expr::Intersection),
            TUPLE_TYPE => {
                let parts: Exprs = node.children().map(|part| self.type_of(part)).collect();
                match parts.as_slice() {
                    &[rest] if node.has(REST_TYPE) => rest,
                    _ => self.b.join(Expr::Tuple, &parts),
                }
            }
            REQUIRED_PARAMETER | OPTIONAL_PARAMETER | TYPE_PREDICATE => self.type_in(node.field(field::TYPE)),
            FUNCTION_TYPE => {
                let function = self.b.create(DefKind::Function, NameId::EMPTY);
                self.function(function, node, self.context);
                self.b.add(Expr::Def(function))
            }
            OBJECT_TYPE | CONSTRUCTOR_TYPE => self.object_type(node),
            THIS_TYPE | THIS => self.context.class.map(|class| self.b.add(Expr::This(class))).unwrap_or_default(),
            TYPE_QUERY => {
                let value = self.visit_optional(node.first());
                self.b.wrap(Expr::TypeOf, value)
            }
            LITERAL_TYPE => {
                let value = self.visit_optional(node.first());
                if let Expr::Instance(ty) = self.b.expr(value) { ty } else { value }
            }
            LOOKUP_TYPE => self.lookup_type(node).unwrap_or_default(),
            CONDITIONAL_TYPE => self.conditional_type(node),
            INFER_TYPE => {
                let inferred = self.local_type(node.first());
                self.type_in(node.children().nth(1));
                inferred
            }
            KEY_OF | TEMPLATE_LITERAL_TYPE => {
                node.children().for_each(|part| _ = self.type_of(part));
                self.b.builtin("String", &[])
            }
            ASSERTS => {
                self.type_in(node.child(TYPE_PREDICATE));
                self.b.add(Expr::Null)
            }
            _ => node.children().fold(ExprId::UNKNOWN, |_, inner| self.type_of(inner)),
        }
    }

    /// The type that a keyword names.
    pub(super) fn primitive(&mut self, keyword: &str) -> Option<ExprId> {
        let class = match keyword {
            "string" => "String",
            "number" => "Number",
            "boolean" => "Boolean",
            "bigint" => "BigInt",
            "symbol" => "Symbol",
            "void" | "never" | "null" | "undefined" => return Some(self.b.add(Expr::Null)),
            "any" | "unknown" | "object" => return Some(ExprId::UNKNOWN),
            _ => return None,
        };
        Some(self.b.builtin(class, &[]))
    }

    /// A union or an intersection, which the grammar nests to the left.
    fn combination(&mut self, node: Node<'t>, join: fn(snapdex_model::facts::ListId) -> Expr) -> ExprId {
        let mut parts = Exprs::new();
        self.operands(node, &mut parts);
        match parts.as_slice() {
            [] => self.b.add(Expr::Null),
            &[only] => only,
            _ => self.b.join(join, &parts),
        }
    }

    /// Collects the operands, less null and with one of each run of literals.
    fn operands(&mut self, node: Node<'t>, parts: &mut Exprs) {
        for operand in node.children() {
            if operand.kind() == node.kind() {
                self.operands(operand, parts);
                continue;
            }
            let part = self.type_of(operand);
            let expr = self.b.expr(part);
            if expr != Expr::Null && parts.last().is_none_or(|&last| self.b.expr(last) != expr) {
                parts.push(part);
            }
        }
    }

    fn generic_type(&mut self, node: Node<'t>) -> Option<ExprId> {
        let name = node.first()?;
        let generic = self.type_of(name);
        let arguments = self.type_arguments(node);
        self.applied_type(self.b.text(name), generic, &arguments)
    }

    /// The type `generic`, which is written `name`, with its arguments.
    pub(super) fn applied_type(&mut self, name: &str, generic: ExprId, arguments: &[ExprId]) -> Option<ExprId> {
        let first = *arguments.first()?;
        let of_value = |walker: &mut Self, derive: fn(&mut Self, ExprId) -> ExprId| {
            let instance = walker.b.wrap(Expr::Instance, first);
            let derived = derive(walker, instance);
            walker.b.wrap(Expr::TypeOf, derived)
        };
        // The standard library's operators on types, of which only the members matter here.
        Some(match name {
            "Partial" | "Required" | "Readonly" | "NonNullable" | "Pick" | "Omit" | "Exclude" | "NoInfer" => first,
            "Extract" => self.b.join(Expr::Intersection, arguments),
            "Awaited" => of_value(self, |walker, promise| walker.b.unwrapped(promise, AWAITED)),
            "ReturnType" => of_value(self, |walker, function| {
                let spread = walker.b.add(Expr::Spread);
                walker.b.join(|list| Expr::Call(function, list), &[spread])
            }),
            "InstanceType" => of_value(self, |walker, class| walker.b.join(|none| Expr::New(class, none), &[])),
            _ => self.b.apply(generic, arguments),
        })
    }

    fn type_arguments(&mut self, node: Node<'t>) -> Exprs {
        let arguments = node.field(field::TYPE_ARGUMENTS).into_iter().flat_map(Node::children);
        arguments.map(|argument| self.type_of(argument)).collect()
    }

    /// Applies the type arguments that `node` has, if any.
    pub(super) fn with_type_arguments(&mut self, generic: ExprId, node: Node<'t>) -> ExprId {
        let arguments = self.type_arguments(node);
        self.b.apply(generic, &arguments)
    }

    fn object_type(&mut self, node: Node<'t>) -> ExprId {
        let object = self.b.create(DefKind::Object, NameId::EMPTY);
        self.b.enter(object);
        match node.kind() {
            CONSTRUCTOR_TYPE => self.signature(CONSTRUCT, node),
            _ => self.within(Context { is_in_argument: false, ..self.context }, |walker| walker.members(Some(node))),
        }
        self.b.leave();
        self.mapped_source(node).unwrap_or_else(|| self.b.add(Expr::Def(object)))
    }

    /// The `T` of `{ [K in keyof T]: T[K] }`, whose members such a type has.
    fn mapped_source(&mut self, object: Node<'t>) -> Option<ExprId> {
        let signature = object.child(INDEX_SIGNATURE)?;
        let keys = signature.child(MAPPED_TYPE_CLAUSE)?.child(KEY_OF)?;
        let source = keys.child(TYPE_IDENTIFIER)?;
        let looked_up = signature.field(field::TYPE)?.child(LOOKUP_TYPE)?.first()?;
        let name = (self.b.text(looked_up) == self.b.text(source)).then(|| self.b.name_of(source))?;
        Some(self.b.lookup(name, Space::TYPE, source.start()))
    }

    /// `T["name"]`, `T[0]` or `T[Key]`.
    fn lookup_type(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (ty, key) = (self.type_of(node.first()?), node.children().nth(1)?);
        let object = self.b.wrap(Expr::Instance, ty);
        let member = match (key.child(STRING), self.b.text(key).parse()) {
            (Some(name), _) => self.b.member(object, unquoted(name), Space::VALUE),
            (None, Ok(position)) => self.b.part(object, position),
            (None, Err(_)) => {
                self.type_of(key);
                self.b.implied_member(object, INDEX)
            }
        };
        Some(self.b.wrap(Expr::TypeOf, member))
    }

    /// Either branch, since the condition is not decided.
    fn conditional_type(&mut self, node: Node<'t>) -> ExprId {
        self.b.enter_block();
        self.type_in(node.field(field::LEFT));
        self.type_in(node.field(field::RIGHT));
        let consequence = self.type_in(node.field(field::CONSEQUENCE));
        self.b.leave();
        let alternative = self.type_in(node.field(field::ALTERNATIVE));
        self.b.either(consequence, alternative)
    }

    /// Declares the type that `infer` or a mapped type names, of which nothing is known.
    pub(super) fn local_type(&mut self, name: Option<Node<'t>>) -> ExprId {
        let name = self.b.name_of(name.map(Node::span).unwrap_or_default());
        let generic = self.b.declare_local(DefKind::Generic, name, Space::TYPE, Reach::Hoisted(0));
        self.b.add(Expr::Def(generic))
    }

    /// Declares the type parameters that `node` has, in the header of what has been entered.
    pub(super) fn type_parameters(&mut self, node: Node<'t>) {
        for parameter in node.field(field::TYPE_PARAMETERS).into_iter().flat_map(Node::children) {
            let name = self.b.name_of(parameter.first().unwrap_or(parameter));
            let generic = self.b.declare_in_header(DefKind::Generic, name);
            let (bound, default) =
                (self.type_in(parameter.field(field::CONSTRAINT)), self.type_in(parameter.field(field::VALUE)));
            self.b.def(generic).ty = if bound == ExprId::UNKNOWN { default } else { bound };
        }
    }

    pub(super) fn type_alias(&mut self, node: Node<'t>, statement: Statement) -> Option<()> {
        let name = node.field(field::NAME)?.span();
        let alias = self.declare(DefKind::Alias, name, Space::TYPE, statement);
        self.symbol(alias, SymbolKind::Type, statement, name);
        self.b.enter(alias);
        self.type_parameters(node);
        let context = Context { is_in_named_type: true, ..self.context };
        self.b.def(alias).ty = self.within(context, |walker| walker.type_in(node.field(field::VALUE)));
        self.b.leave();
        Some(())
    }
}
