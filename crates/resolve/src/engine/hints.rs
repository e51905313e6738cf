//! Functions as values, and names that are put together. Each side gets a reference, which walks join.

use snapdex_model::facts::{DefKind, Expr, ExprId, Flags, Site, Space};
use snapdex_model::{FileEdges, Reference, ReferenceKind, Target};

use super::edges::reference;
use super::{DefRef, Engine, FileId, Found, Trust};

const HOME: FileId = FileId::HOME;
const INFERRED: Trust = Trust::INFERRED;

impl Engine<'_> {
    /// The slot and the value of a site that stores something.
    fn store_parts(&self, site: &Site) -> Option<(ExprId, ExprId)> {
        let Expr::Tuple(pair) = self.facts(HOME).expr(site.expr) else { return None };
        let mut pair = self.facts(HOME).exprs(pair);
        pair.next().zip(pair.next())
    }

    /// Whether what a site stores is a function of the project, or a parameter that may be given one.
    pub(super) fn stores_function(&mut self, site: &Site) -> bool {
        let found = self.store_parts(site).map(|(_, value)| self.found(HOME, value)).unwrap_or_default();
        found.hits().first().is_some_and(|hit| self.is_function_value(hit.def) || self.is_parameter(hit.def))
    }

    fn is_function_value(&self, function: DefRef) -> bool {
        let def = self.def(function);
        let is_function = def.kind == DefKind::Function && !def.flags.has(Flags::PROPERTY);
        is_function && def.is_symbol() && function.file != FileId::PRELUDE
    }

    fn is_parameter(&self, def: DefRef) -> bool {
        self.def(def).kind == DefKind::Parameter
    }

    pub(super) fn add_store(&mut self, site: &Site, edges: &mut FileEdges) -> Option<()> {
        let slot = self.slot(self.store_parts(site)?.0)?;
        let is_parameter = self.is_parameter(slot);
        let mut holder = if is_parameter { self.parent(slot) } else { slot };
        // A constructor may be the function that stands for its class.
        if is_parameter && !self.def(holder).is_symbol() && self.def(holder).flags.has(Flags::CONSTRUCTOR) {
            holder = self.parent(holder);
        }
        let holder = self.rules.definition(self, holder).def;
        let target @ Target::Symbol(_) = self.target(holder) else { return None };
        edges.references.push(reference(site, self.name_of(slot), !is_parameter, (target, INFERRED)));
        Some(())
    }

    /// The field, variable or parameter that an expression names.
    fn slot(&mut self, named: ExprId) -> Option<DefRef> {
        let facts = self.facts(HOME);
        let parameters = |engine: &mut Self, callee| {
            let callee = engine.value(HOME, callee);
            let function = engine.signatures(callee).first().copied();
            function.map(|function| engine.parameters(function)).unwrap_or_default()
        };
        match facts.expr(named) {
            Expr::ParameterOf(callee, position) => parameters(self, callee).get(position as usize).copied(),
            Expr::Keyword(name, callee) => {
                let parameter =
                    parameters(self, callee).into_iter().find(|&each| self.name_of(each) == facts.name(name));
                // A class without a constructor may take its fields by name.
                parameter.or_else(|| {
                    let class = self.value(HOME, callee);
                    let field = self.own_class(class).map(|_| self.member(class, facts.name(name), Space::VALUE));
                    self.variable_in(&field?)
                })
            }
            _ => {
                let named = self.first_declared(named);
                let found = self.found(HOME, named);
                self.variable_in(&found)
            }
        }
    }

    fn variable_in(&self, found: &Found) -> Option<DefRef> {
        found.hits().first().map(|hit| hit.def).filter(|&def| self.def(def).kind == DefKind::Variable)
    }

    /// A call of a value that comes from `source`: a function, or a slot that holds some.
    pub(super) fn add_indirect_call(&mut self, site: &Site, source: ExprId, edges: &mut FileEdges) -> Option<()> {
        let found = self.found(HOME, source);
        let def = self.mentioned(Some(found.hits()).filter(|hits| !hits.is_empty())?);
        if !self.is_function_value(def) {
            let value = self.type_of(&found);
            let is_slot = self.is_parameter(def) || self.def(def).kind == DefKind::Variable;
            // An object of the project's is called through its methods.
            if !is_slot || self.own_class(value).is_some_and(|class| self.def(class).kind == DefKind::Class) {
                return None;
            }
        }
        let target =
            Some(self.target(def)).filter(|target| matches!(target, Target::Symbol(_)) || self.is_parameter(def))?;
        let call = reference(site, self.name_of(def), false, (target, INFERRED));
        let mut here = edges.references.iter().rev().take_while(|other| other.offset >= call.offset);
        let is_same = |other: &Reference| {
            other.kind == ReferenceKind::Call
                && other.target == call.target
                && (other.target != Target::External || other.name == call.name)
        };
        if !here.any(is_same) {
            edges.references.push(call);
        }
        Some(())
    }

    /// One hint is found by the prefix, and the other names the class.
    pub(super) fn add_composed(&mut self, site: &Site, edges: &mut FileEdges) -> Option<()> {
        let facts = self.facts(HOME);
        let Expr::Implied(member) = facts.expr(site.expr) else { return None };
        let Expr::Member(object, prefix, _) = facts.expr(member) else { return None };
        let (object, pattern) = (self.value(HOME, object), format!("{}*", facts.name(prefix)));
        let class @ Target::Symbol(_) = self.target(self.own_class(object)?) else { return None };
        edges
            .references
            .extend([Target::External, class].map(|target| reference(site, &pattern, true, (target, INFERRED))));
        Some(())
    }
}
