//! The member that several classes agree on, be they a value's possible classes or the heirs of its class.

use smallvec::SmallVec;
use snapdex_model::facts::{DefKind, Space, flows};

use crate::engine::{DefRef, Engine, FileId, Hit, Hits, Shape, Type, Types};

impl<'a> Engine<'a> {
    /// The member that all of some types mean. Those that lack it are not the receiver here.
    pub(super) fn agreed_member(&mut self, types: &[Type], name: &'a str, space: Space) -> Option<Hit> {
        let mut hits = Hits::new();
        for &ty in types {
            match self.own_member(ty, name, space) {
                Some(hit) => hits.push(hit),
                None if self.own_class(ty).is_none() && self.rules.prelude().is_common_member(name) => return None,
                None => {}
            }
        }
        self.agreed(&hits)
    }

    /// The one declaration among some members, or else the nearest that they all are or override.
    pub(super) fn agreed(&mut self, hits: &[Hit]) -> Option<Hit> {
        let (&first, rest) = hits.split_first()?;
        let mut shared = None::<SmallVec<[DefRef; 4]>>;
        for other in rest.iter().filter(|other| other.def != first.def) {
            let (theirs, shared) = (self.lineage(other.def), shared.get_or_insert_with(|| self.lineage(first.def)));
            shared.retain(|def| theirs.contains(def));
        }
        shared.map_or(Some(first), |shared| Some(Hit { def: *shared.first()?, ..first }))
    }

    /// A member, and then the project's members that it overrides.
    pub(super) fn lineage(&mut self, member: DefRef) -> SmallVec<[DefRef; 4]> {
        let (name, space, this) = (self.name_of(member), self.def(member).space, self.this(self.parent(member)));
        let (class, mut lineage) = (self.concrete(this), SmallVec::from_slice(&[member]));
        for holder in self.ancestry(class).holders.iter().filter(|holder| holder.def.file != FileId::PRELUDE) {
            let mut namesakes = self.members_named(holder.def, name);
            lineage.extend(namesakes.find(|&other| other != member && self.def(other).space.has(space)));
        }
        lineage
    }

    /// A member that a class lacks and its heirs agree on, as when a mixin calls its host.
    pub(super) fn member_of_heirs(&mut self, object: Type, name: &'a str, space: Space) -> Option<Hit> {
        let class = self.own_class(object).filter(|&class| self.def(class).kind == DefKind::Class)?;
        if !self.may_be_method(name) || self.flows(flows::HEIRS, self.name_of(class), class.file).is_empty() {
            return None;
        }
        let mut heirs = self.declarers(name).unwrap_or_default();
        heirs.retain(|&mut heir| self.inherits(heir, class));
        if heirs.is_empty() {
            heirs = self.heirs(class);
        }
        let is_static = matches!(self.shape(object), Shape::Static(_));
        let heirs: Types = heirs.into_iter().map(|heir| self.on_side(heir, is_static)).collect();
        self.agreed_member(&heirs, name, space)
    }

    pub(super) fn on_side(&mut self, ty: Type, is_static: bool) -> Type {
        let instance = self.without_static(ty);
        if is_static { self.static_of(instance) } else { instance }
    }

    pub(super) fn inherits(&mut self, heir: Type, class: DefRef) -> bool {
        self.seen_as(self.without_static(heir), class).is_some()
    }

    /// Some of the classes that name this one as a base.
    pub(super) fn heirs(&mut self, class: DefRef) -> Types {
        let mut heirs = self.classes_in_flows(flows::HEIRS, self.name_of(class), class.file);
        heirs.retain(|&mut heir| self.inherits(heir, class));
        heirs
    }
}
