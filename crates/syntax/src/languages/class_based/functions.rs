//! Functions and constructors.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{Span, SymbolKind};

use super::Walker;
use super::parameters::Parameter;
use crate::builder::Reach;
use crate::tree::Node;

/// The member by which the rules call an instance, whatever its language names it.
pub(super) const CALL_MEMBER: &str = "()";

/// The parts of a function.
pub(super) struct Function<'t> {
    pub node: Node<'t>,
    pub name: Span,
    /// What it is, if not a plain function or method.
    pub kind: Option<SymbolKind>,
    pub flags: Flags,
    /// The node among whose children its type parameters are.
    pub generics: Node<'t>,
    /// The type that it extends, which is `this` inside it.
    pub receiver: Option<Node<'t>>,
    pub parameters: Vec<Parameter<'t>>,
    /// The lists that follow the first, each of which takes a call of its own.
    pub curried: Vec<Vec<Parameter<'t>>>,
    pub result: Option<Node<'t>>,
    /// What else sees the parameters, such as a call of another constructor.
    pub extras: Vec<Node<'t>>,
    pub body: Option<Node<'t>>,
}

impl<'t> Function<'t> {
    pub fn new(node: Node<'t>, name: impl Into<Span>, parameters: Vec<Parameter<'t>>, body: Option<Node<'t>>) -> Self {
        let (kind, flags, receiver, curried, result, extras) = Default::default();
        Self {
            node,
            name: name.into(),
            kind,
            flags,
            generics: node,
            receiver,
            parameters,
            curried,
            result,
            extras,
            body,
        }
    }

    /// The same as the constructor that a call of its class reaches.
    pub fn constructor(self) -> Self {
        Self { kind: Some(SymbolKind::Constructor), flags: self.flags | Flags::CONSTRUCTOR, ..self }
    }
}

impl<'t> Walker<'_, 't> {
    pub(super) fn function(&mut self, function: Function<'t>) {
        self.declared_function(function);
    }

    pub(super) fn declared_function(&mut self, function: Function<'t>) -> DefId {
        let (def, kind) = self.declare_function(&function);
        let extended = std::mem::take(&mut self.extended);
        self.b.enter(def);
        (self.syntax.generics)(self, function.generics);
        let is_static = self.b.def(def).flags.has(Flags::STATIC);
        let receiver = function.receiver.map_or(if is_static { ExprId::UNKNOWN } else { extended }, |ty| self.ty(ty));
        if receiver != ExprId::UNKNOWN {
            self.receiver_parameter(receiver);
        }
        self.parameters(&function.parameters);
        if function.parameters.iter().any(|parameter| parameter.flags.has(Flags::RECEIVER)) {
            self.b.def(def).flags = self.b.def(def).flags.without(Flags::STATIC);
        }
        let mut innermost = def;
        for list in &function.curried {
            let next = self.b.create(DefKind::Function, NameId::EMPTY);
            self.b.def(innermost).ty = self.b.add(Expr::Def(next));
            self.b.enter(next);
            self.parameters(list);
            innermost = next;
        }
        self.b.def(innermost).ty = match self.classes.last() {
            Some(class) if kind == SymbolKind::Constructor => class.ty,
            _ => self.ty(function.result),
        };
        let is_this = function.receiver.is_some() || self.classes.last().is_some_and(|class| class.is_extended_this);
        let this = self.b.wrap(Expr::Instance, if is_this { receiver } else { ExprId::UNKNOWN });
        self.body_of(innermost, this, |walker| {
            walker.sequence(function.extras);
            walker.value(function.body)
        });
        (0..=function.curried.len()).for_each(|_| self.b.leave());
        self.extended = extended;
        def
    }

    fn declare_function(&mut self, function: &Function<'t>) -> (DefId, SymbolKind) {
        let (mut modifiers, written) = (self.modifiers(function.node, function.name), self.b.text(function.name));
        modifiers.flags |= Flags::STATIC.when(modifiers.has("class"));
        let class = self.classes.last().map(|class| class.def).filter(|&class| self.b.owner() == class);
        let (name, space) = match class {
            _ if !function.flags.has(Flags::CONSTRUCTOR) => {
                let is_property = function.flags.has(Flags::PROPERTY);
                (self.b.intern(written), if is_property { Space::VALUE } else { self.syntax.functions })
            }
            Some(class) if written != "init" => (self.b.def(class).name, Space::CONSTRUCTOR),
            _ => (self.b.intern(written), Space::CONSTRUCTOR),
        };
        let is_method = class.is_some() && self.b.is_among_members();
        let kind = function.kind.unwrap_or(if is_method { SymbolKind::Method } else { SymbolKind::Function });
        let def = self.b.declare(DefKind::Function, name, space, Reach::Hoisted(0));
        let is_bodiless = function.body.is_none() && function.extras.is_empty() && kind != SymbolKind::Constructor;
        // No call reaches a static constructor.
        let flags = function.flags.without(Flags::CONSTRUCTOR.when(modifiers.flags.has(Flags::STATIC)));
        self.b.def(def).flags |= flags | Flags::DECLARATION.when(is_bodiless);
        self.symbol(def, kind, [function.node.span(), function.name], function.body, modifiers);
        if is_method && kind != SymbolKind::Constructor && !modifiers.flags.has(Flags::STATIC) {
            self.b.may_override(def, function.name.start);
        }
        if is_method && written == self.syntax.call_method {
            self.second_name(self.b.owner(), CALL_MEMBER, def);
        }
        (def, kind)
    }

    /// Visits functions that extend a type, whose value they all know as `name` within `span`.
    pub(super) fn extending(
        &mut self,
        name: Option<Node<'t>>,
        ty: Option<Node<'t>>,
        span: Span,
        functions: impl Iterator<Item = Node<'t>>,
    ) {
        let (name, ty) = (name.map_or(NameId::EMPTY, |name| self.b.name_of(name)), self.ty(ty));
        self.b.narrow(name, ty, span);
        let outer = std::mem::replace(&mut self.extended, ty);
        self.sequence(functions);
        self.extended = outer;
    }

    /// Declares type parameters that several functions within `span` share.
    pub(super) fn local_generics(&mut self, names: impl Iterator<Item = Node<'t>>, span: Span) {
        for name in names {
            let name = self.b.name_of(name);
            self.b.declare_local(DefKind::Generic, name, Space::TYPE, Reach::Within(span));
        }
    }

    /// Gives `owner` a member that leads to `function`.
    pub(super) fn second_name(&mut self, owner: DefId, name: &'static str, function: DefId) {
        let name = self.b.intern(name);
        let alias = self.b.declare_member(owner, DefKind::Import, name);
        self.b.def(alias).value = self.b.add(Expr::Def(function));
    }

    /// Visits the body of a function that has been entered. The members of `this`, if known, need no qualifier in it.
    pub(super) fn body_of(&mut self, function: DefId, this: ExprId, visit: impl FnOnce(&mut Self) -> ExprId) {
        let outer = self.this;
        if this != ExprId::UNKNOWN {
            let scope = self.b.create(DefKind::Extension, NameId::EMPTY);
            self.b.def(scope).ty = self.b.add(Expr::TypeOf(this));
            self.b.def(scope).flags |= Flags::OPEN;
            self.b.enter(scope);
            let is_lambda = self.b.def(function).name == NameId::EMPTY;
            self.this =
                if is_lambda && outer != ExprId::UNKNOWN { self.b.join(Expr::Union, &[this, outer]) } else { this };
        }
        self.functions.push(function);
        let value = self.scoped(visit);
        self.returns(value);
        self.functions.pop();
        if this != ExprId::UNKNOWN {
            self.b.leave();
        }
        self.this = outer;
    }

    /// Notes a value that the innermost function returns.
    pub(super) fn returns(&mut self, value: ExprId) {
        if let Some(&function) = self.functions.last() {
            let def = *self.b.def(function);
            self.expect(value, def.ty);
            self.b.def(function).value = self.b.either(def.value, value);
        }
    }
}
