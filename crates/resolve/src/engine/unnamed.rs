//! Calls whose function is not named where they stand: operators, special methods and callable objects.
//!
//! Nearly all of them are the language's own, so one becomes an edge only if it leads to a symbol.

use smallvec::SmallVec;
use snapdex_model::facts::{DefKind, Expr, Flags, Site};
use snapdex_model::{FileEdges, Target};

use super::edges::reference;
use super::{Arguments, Engine, FileId, Found, Hit, Shape, Trusted};
use crate::dialect::Typing;
use crate::keys::Question;

const HOME: FileId = FileId::HOME;

impl<'a> Engine<'a> {
    /// Says whether the site is one that the syntax implies. Of several methods, the first that is declared runs.
    pub(super) fn add_unnamed_call(&mut self, site: &Site, edges: &mut FileEdges) -> bool {
        let facts = self.facts(HOME);
        let Expr::Implied(implied) = facts.expr(site.expr) else { return false };
        if let Expr::Part(source, _) = facts.expr(implied) {
            self.add_indirect_call(site, source, edges);
            return true;
        }
        let call = self.call_parts(HOME, implied);
        let callee = call.map_or(implied, |(callee, _)| callee);
        let readings = match facts.expr(callee) {
            Expr::Union(readings) => facts.exprs(readings).collect(),
            _ => SmallVec::<[_; 2]>::from_slice(&[callee]),
        };
        for reading in readings {
            if matches!(facts.expr(reading), Expr::Member(_, name, _) if !self.may_be_method(facts.name(name))) {
                continue;
            }
            match self.found(HOME, reading) {
                Found::Declared(hits) => {
                    self.add_run(site, &hits, call.map(|(_, arguments)| arguments), edges);
                    break;
                }
                Found::Unknown if reading == callee => self.postponed.push((*site, None)),
                _ => {}
            }
        }
        true
    }

    /// Saves working out a receiver, where the project's methods are listed by name.
    pub(super) fn may_be_method(&mut self, name: &'a str) -> bool {
        self.dialect.typing < Typing::Inferred
            || self.files.count(Question::Method(name)) > 0
            || self.members_anywhere(HOME, name).next().is_some()
    }

    /// Calling a variable runs the call operator of the object that it holds.
    pub(super) fn add_call_operator(
        &mut self,
        site: &Site,
        callee: &Found,
        arguments: Option<Arguments>,
        edges: &mut FileEdges,
    ) {
        let Some(def) = callee.hits().first().map(|hit| self.def(hit.def)) else { return };
        let holds_value = matches!(def.kind, DefKind::Variable | DefKind::Parameter) || def.flags.has(Flags::PROPERTY);
        if !holds_value || self.dialect.call_member.is_empty() {
            return;
        }
        let value = self.type_of(callee);
        let object = self.concrete(value);
        if matches!(self.shape(object), Shape::Instance(..)) {
            let operators = self.signatures(object.weakened(value.trust()));
            self.add_run(site, &operators, arguments, edges);
        }
    }

    fn add_run(&mut self, site: &Site, functions: &[Hit], arguments: Option<Arguments>, edges: &mut FileEdges) {
        if functions.first().is_none_or(|first| self.def(first.def).kind != DefKind::Function) {
            return;
        }
        let called = self.called(functions, arguments);
        let defined = self.rules.definition(self, called.def).weakened(called.trust());
        if let end @ (Target::Symbol(_), _) = self.end(defined) {
            edges.references.push(reference(site, self.name_of(called.def), true, end));
        }
    }
}
