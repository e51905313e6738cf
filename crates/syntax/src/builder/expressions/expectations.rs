//! Gives closures and object literals their types from the places where they stand.

use snapdex_model::facts::{Def, DefId, DefKind, Expr, ExprId, Flags, Space};

use crate::builder::Builder;

impl Builder<'_> {
    /// The closure or object literal that an expression is.
    fn literal_def(&self, value: ExprId) -> Option<DefId> {
        match self.expr(value) {
            Expr::Keyword(_, value) => self.literal_def(value),
            Expr::Def(def) => matches!(self.defs[def.index()].kind, DefKind::Function | DefKind::Object).then_some(def),
            _ => None,
        }
    }

    /// Whether a value, or one of its alternatives, is a closure or an object literal.
    pub(in crate::builder) fn holds_literal(&self, value: ExprId) -> bool {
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
}
