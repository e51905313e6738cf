//! Finds the methods that a method overrides.

use snapdex_model::facts::{DefKind, Flags, Space};

use super::ancestry::Holder;
use super::{DefRef, Engine, Fit, Hit, Hits, Shape, Type};

impl Engine<'_> {
    /// The methods that a method overrides or implements: the nearest through each direct supertype.
    pub fn overridden(&mut self, method: DefRef) -> Vec<DefRef> {
        let (owner, name) = (self.parent(method), self.name_of(method));
        let this = self.this(owner);
        let ty = self.concrete(this);
        let mut overridden = Vec::new();
        let mut bases = self.bases(Holder { def: owner, ty });
        if self.def(owner).kind == DefKind::Class {
            for def in self.rules.other_parts(self, owner) {
                bases.extend(self.bases(Holder { def, ty }));
            }
        }
        bases.extend(self.implicit_supertypes(ty));
        for base in bases {
            self.allow_another_edge();
            let found = self.inherited(base, name, self.def(method).space.without(Space::TYPE));
            let mut hits: Hits = found.hits().into();
            hits.retain(|hit| hit.def != method && !self.def(hit.def).flags.has(Flags::ASSIGNED));
            let target = match self.dialect.has_true_overloads {
                true => self.same_signature(method, &hits),
                false => (!hits.is_empty()).then(|| self.mentioned(&hits)),
            };
            if let Some(target) = target.filter(|target| !overridden.contains(target)) {
                overridden.push(target);
            }
        }
        overridden
    }

    fn same_signature(&mut self, method: DefRef, inherited: &[Hit]) -> Option<DefRef> {
        let own = self.parameters(method.into());
        let mut is_same = |hit: &Hit| {
            let (theirs, bindings) = (self.parameters(*hit), self.items(hit.bindings));
            let is_same_type = |(&own, &their): (&DefRef, &DefRef)| {
                if self.def(own).flags.has(Flags::KEYWORD) && self.name_of(own) != self.name_of(their) {
                    return false;
                }
                let (own, their) = (self.argument_type(own), self.argument_type(their));
                let their = self.substitute(their, &bindings);
                match (self.shape(own), self.shape(their)) {
                    (Shape::Instance(left, _), Shape::Instance(right, _)) => left == right,
                    (Shape::External { name: left, .. }, Shape::External { name: right, .. }) => left == right,
                    (_, Shape::Generic(_)) => true,
                    _ => own == Type::UNKNOWN || self.fit(own, their) >= Fit::SUBTYPE,
                }
            };
            own.len() == theirs.len() && std::iter::zip(&own, &theirs).all(is_same_type)
        };
        inherited.iter().find(|hit| is_same(hit)).map(|hit| hit.def)
    }
}
