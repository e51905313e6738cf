//! Builds expressions, and the sites where their names are written.

use snapdex_model::facts::{Def, DefId, DefKind, Expr, ExprId, Flags, ListId, Site, Space};
use snapdex_model::{ReferenceKind, Span};

use super::{Builder, Exprs};

/// How many of a variable's values, or of a function's results, are kept to infer its type from.
const MAX_ALTERNATIVES: usize = 4;

impl Builder<'_> {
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

    /// Notes that the name in `expr` is written at `offset`.
    pub fn site(&mut self, expr: ExprId, kind: ReferenceKind, offset: u32) -> ExprId {
        self.site_of[expr.index()] = Some(self.sites.len() as u32);
        self.sites.push(Site { expr, kind, offset, line: 0, from: None });
        expr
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
        self.site(expr, plain_use(space), span.start)
    }

    /// A use of a member: as a type if `space` is [`Space::TYPE`], else as a value.
    pub fn member(&mut self, object: ExprId, name: impl Into<Span>, space: Space) -> ExprId {
        let span = name.into();
        if span.is_empty() {
            return ExprId::UNKNOWN;
        }
        let name = self.name_of(span);
        let expr = self.add(Expr::Member(object, name, space));
        self.site(expr, plain_use(space), span.start)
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
        for (position, &argument) in (0..).zip(arguments) {
            if self.holds_literal(argument) {
                let expected = self.add(Expr::Expected(call, position));
                self.expect(argument, expected);
            }
        }
        call
    }

    /// The closure or object literal that an expression is.
    fn literal_def(&self, value: ExprId) -> Option<DefId> {
        match self.expr(value) {
            Expr::Keyword(_, value) => self.literal_def(value),
            Expr::Def(def) => matches!(self.defs[def.index()].kind, DefKind::Function | DefKind::Object).then_some(def),
            _ => None,
        }
    }

    /// Whether a value, or one of its alternatives, is a closure or an object literal.
    fn holds_literal(&self, value: ExprId) -> bool {
        match self.expr(value) {
            Expr::Union(list) => self.items(list).iter().any(|&part| self.holds_literal(ExprId(part))),
            _ => self.literal_def(value).is_some(),
        }
    }

    /// If `value` is a call, says that it should give a `ty`, which may tell the types of the closures passed to it.
    pub fn expect_result(&mut self, value: ExprId, ty: ExprId) {
        if let call @ (Expr::Call(_, arguments) | Expr::New(_, arguments)) = self.expr(value)
            && ty != ExprId::UNKNOWN
            && self.items(arguments).iter().any(|&argument| self.holds_literal(ExprId(argument)))
        {
            self.exprs[value.index()] = Expr::Returning(self.add(call), ty);
        }
    }

    /// Says that `value` stands where a `ty` is expected, which gives a closure's parameters their types.
    pub fn expect(&mut self, value: ExprId, ty: ExprId) {
        if let Some(literal) = self.literal_def(value) {
            self.expect_of(literal, ty);
        } else if let Expr::Union(alternatives) = self.expr(value) {
            self.exprs_in(alternatives).into_iter().for_each(|alternative| self.expect(alternative, ty));
        }
    }

    /// Like [`Self::expect`], for a function or an object literal.
    pub fn expect_of(&mut self, literal: DefId, ty: ExprId) {
        if ty == ExprId::UNKNOWN {
            return;
        }
        let Def { ty: result, value: returned, .. } = self.defs[literal.index()];
        if let Some(inner) = self.literal_def(returned).filter(|&inner| inner > literal && result == ExprId::UNKNOWN) {
            let (function, spread) = (self.add(Expr::Instance(ty)), self.add(Expr::Spread));
            let call = self.join(|arguments| Expr::Call(function, arguments), &[spread]);
            let expected = self.add(Expr::TypeOf(call));
            self.expect_of(inner, expected);
        }
        let mut position = 0;
        for index in 0..self.parts[literal.index()].len() {
            let id = self.parts[literal.index()][index];
            let part = self.defs[id.index()];
            if part.flags.has(Flags::RECEIVER) {
                if part.ty == ExprId::UNKNOWN {
                    self.def(id).ty = self.add(Expr::ParameterOf(ty, Expr::RECEIVER));
                }
            } else if part.kind == DefKind::Parameter {
                if part.ty == ExprId::UNKNOWN && !part.flags.has(Flags::VARIADIC) {
                    self.def(id).ty = self.add(Expr::ParameterOf(ty, position));
                }
                position += 1;
            } else if let Some(inner) = (part.kind == DefKind::Function).then_some(id).or(self.literal_def(part.value))
                && inner > literal
                && part.flags.has(Flags::MEMBER)
            {
                let object = self.add(Expr::Instance(ty));
                let member = self.add(Expr::Member(object, part.name, Space::VALUE));
                let expected = self.add(Expr::TypeOf(member));
                self.expect_of(inner, expected);
            }
        }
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

fn plain_use(space: Space) -> ReferenceKind {
    if space == Space::TYPE { ReferenceKind::Type } else { ReferenceKind::Value }
}
