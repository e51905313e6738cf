//! Builds expressions, and the sites where their names are written.

mod expectations;

use std::borrow::Cow;

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, ListId, Site, Space};
use snapdex_model::{ReferenceKind, Span};

use super::{Builder, Exprs};

/// How many of a variable's values, or of a function's results, are kept to infer its type from.
const MAX_ALTERNATIVES: usize = 4;

impl<'t> Builder<'t> {
    pub fn add(&mut self, expr: Expr) -> ExprId {
        self.exprs.push(expr);
        self.site_of.push(None);
        ExprId(self.exprs.len() as u32 - 1)
    }

    pub fn expr(&self, expr: ExprId) -> Expr {
        self.exprs[expr.index()]
    }

    /// Changes what an expression is, wherever it is used.
    pub fn replace(&mut self, old: ExprId, new: Expr) -> ExprId {
        self.exprs[old.index()] = new;
        old
    }

    pub fn list(&mut self, exprs: &[ExprId]) -> ListId {
        self.push_list(exprs.iter().map(|expr| expr.0))
    }

    pub fn exprs_in(&self, list: ListId) -> Exprs {
        self.items(list).iter().map(|&number| ExprId(number)).collect()
    }

    /// Wraps an expression, as in `wrap(Expr::Instance, ty)`. What is unknown stays so.
    pub fn wrap(&mut self, wrapper: impl FnOnce(ExprId) -> Expr, inner: ExprId) -> ExprId {
        if inner == ExprId::UNKNOWN { inner } else { self.add(wrapper(inner)) }
    }

    /// Joins expressions, as in `join(Expr::Tuple, &parts)`.
    pub fn join(&mut self, joiner: impl FnOnce(ListId) -> Expr, parts: &[ExprId]) -> ExprId {
        let list = self.list(parts);
        self.add(joiner(list))
    }

    /// All of the types, or the only one.
    pub fn all_of(&mut self, types: &[ExprId]) -> ExprId {
        match *types {
            [] => ExprId::UNKNOWN,
            [only] => only,
            _ => self.join(Expr::Intersection, types),
        }
    }

    /// The part of a tuple at a position, or an element of any other sequence.
    pub fn part(&mut self, whole: ExprId, position: u32) -> ExprId {
        self.wrap(|whole| Expr::Part(whole, position), whole)
    }

    /// The class of a value, itself as a value.
    pub fn class_of(&mut self, value: ExprId) -> ExprId {
        [Expr::TypeOf, Expr::Static, Expr::Instance].into_iter().fold(value, |inner, wrapper| self.wrap(wrapper, inner))
    }

    /// The module that the language's rules find for a specifier.
    pub fn module(&mut self, specifier: impl Into<Cow<'t, str>>) -> ExprId {
        let specifier = self.intern(specifier);
        self.add(Expr::Module(specifier))
    }

    /// Notes that the name in `expr` is written at `offset`.
    pub fn site(&mut self, expr: ExprId, kind: ReferenceKind, offset: u32) -> ExprId {
        if self.is_quiet {
            return expr;
        }
        self.site_of[expr.index()] = Some(self.sites.len() as u32);
        self.sites.push(Site { expr, kind, offset, line: 0, from: None });
        expr
    }

    /// Like [`Self::site`], for a plain use: as a type if `space` is [`Space::TYPE`], else as a value.
    pub fn mention(&mut self, expr: ExprId, space: Space, offset: u32) -> ExprId {
        self.site(expr, if space == Space::TYPE { ReferenceKind::Type } else { ReferenceKind::Value }, offset)
    }

    pub(super) fn site_behind(&mut self, mut expr: ExprId) -> Option<&mut Site> {
        while let Expr::Apply(generic, _) = self.expr(expr) {
            expr = generic;
        }
        self.sites.get_mut(self.site_of[expr.index()]? as usize)
    }

    /// Changes how the name in `expr` is used, as when it turns out to be a base class.
    pub fn mark(&mut self, expr: ExprId, kind: ReferenceKind) {
        if let Some(site) = self.site_behind(expr) {
            site.kind = kind;
        }
    }

    /// A use of a name: as a type if `space` is [`Space::TYPE`], else as a value.
    pub fn name(&mut self, name: impl Into<Span>, space: Space) -> ExprId {
        let span = name.into();
        if span.is_empty() {
            return ExprId::UNKNOWN;
        }
        let name = self.name_of(span);
        let expr = self.lookup(name, space, span.start);
        self.mention(expr, space, span.start)
    }

    /// A use of a member: as a type if `space` is [`Space::TYPE`], else as a value.
    pub fn member(&mut self, object: ExprId, name: impl Into<Span>, space: Space) -> ExprId {
        let span = name.into();
        if span.is_empty() {
            return ExprId::UNKNOWN;
        }
        let name = self.name_of(span);
        let expr = self.add(Expr::Member(object, name, space));
        self.mention(expr, space, span.start)
    }

    /// A member that the syntax implies and the text does not name.
    pub fn implied_member(&mut self, object: ExprId, name: &'static str) -> ExprId {
        let name = self.intern(name);
        self.wrap(|object| Expr::Member(object, name, Space::ALL), object)
    }

    /// A call of a method that the syntax implies, such as an operator's.
    pub fn implied_call(&mut self, object: ExprId, method: &'static str, arguments: &[ExprId]) -> ExprId {
        let callee = self.implied_member(object, method);
        let arguments = self.list(arguments);
        self.wrap(|callee| Expr::Call(callee, arguments), callee)
    }

    /// Notes that an [implied call](Self::implied_call) or member runs at `offset`, where no name should start.
    pub fn runs(&mut self, implied: ExprId, offset: u32) -> ExprId {
        let site = self.wrap(Expr::Implied, implied);
        if site != ExprId::UNKNOWN {
            self.site(site, ReferenceKind::Call, offset);
        }
        implied
    }

    /// The member `name` of a value that has one, else the value itself.
    pub fn unwrapped(&mut self, value: ExprId, name: &'static str) -> ExprId {
        let name = self.intern(name);
        self.wrap(|value| Expr::Unwrap(value, name), value)
    }

    /// A built-in type with these type arguments.
    pub fn builtin(&mut self, name: &'static str, arguments: &[ExprId]) -> ExprId {
        let name = self.intern(name);
        let ty = self.add(Expr::Builtin(name));
        self.apply(ty, arguments)
    }

    /// A value of a built-in type whose type arguments are the types of `samples`.
    pub fn literal(&mut self, name: &'static str, samples: &[ExprId]) -> ExprId {
        let arguments: Exprs = samples.iter().map(|&sample| self.wrap(Expr::TypeOf, sample)).collect();
        let ty = self.builtin(name, &arguments);
        self.add(Expr::Instance(ty))
    }

    /// A generic type or function with its type arguments, if there are any.
    pub fn apply(&mut self, generic: ExprId, arguments: &[ExprId]) -> ExprId {
        if arguments.is_empty() { generic } else { self.join(|list| Expr::Apply(generic, list), arguments) }
    }

    pub fn call(&mut self, callee: ExprId, arguments: &[ExprId]) -> ExprId {
        self.invoke(Expr::Call, callee, arguments)
    }

    pub fn instantiate(&mut self, class: ExprId, arguments: &[ExprId]) -> ExprId {
        self.invoke(Expr::New, class, arguments)
    }

    fn invoke(&mut self, form: fn(ExprId, ListId) -> Expr, callee: ExprId, arguments: &[ExprId]) -> ExprId {
        let call = self.join(|list| form(callee, list), arguments);
        let has_overloads = self.has_overloads;
        if let Some(site) = self.site_behind(callee) {
            site.kind = ReferenceKind::Call;
            site.expr = if has_overloads { call } else { site.expr };
        }
        self.calls_value(callee, None);
        for (position, &argument) in (0..).zip(arguments) {
            self.pass(callee, position, argument);
            if self.holds_literal(argument) {
                let expected = self.add(Expr::Expected(call, position));
                self.expect(argument, expected);
            }
        }
        call
    }

    /// One of two values. Null and what is unknown give way, and only the first few alternatives are kept.
    pub fn either(&mut self, first: ExprId, second: ExprId) -> ExprId {
        match (self.expr(first), self.expr(second)) {
            (_, Expr::Unknown) => first,
            (Expr::Unknown | Expr::Null, _) => second,
            (_, Expr::Null) => first,
            (Expr::Union(list), _) if self.items(list).len() >= MAX_ALTERNATIVES => first,
            (Expr::Union(list), _) => {
                let mut alternatives = self.exprs_in(list);
                alternatives.push(second);
                self.join(Expr::Union, &alternatives)
            }
            _ => self.join(Expr::Union, &[first, second]),
        }
    }

    /// Notes a value that the innermost function returns.
    pub fn returns(&mut self, value: ExprId) {
        let function = self.owner();
        let def = *self.def(function);
        if def.kind == DefKind::Function {
            self.expect(value, def.ty);
            self.def(function).value = self.either(def.value, value);
        }
    }

    /// Asks for the edges from a method, whose name is at `offset`, to those that it overrides; or from a class to
    /// the interfaces that it implements without naming them.
    pub fn may_override(&mut self, method: DefId, offset: u32) {
        let expr = self.add(Expr::Def(method));
        self.site(expr, ReferenceKind::Overrides, offset);
    }
}
