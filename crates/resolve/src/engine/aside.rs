//! Answers that many files want, worked out once by an engine of their own.
//!
//! That engine sees only outlines, so its answer is the same whichever file asks first. Its types are kept in a form
//! that any other engine can take up.

use std::sync::LazyLock;

use snapdex_model::{Body, LookupKey};

use super::budget::Budget;
use super::{DefRef, Engine, FileId, Hit, Shape, Trusted, Type, TypeList, Types};
use crate::shared::{KeptDef, KeptShape, KeptType};

/// The most parts, at all depths, that are kept of one type. The rest are unknown.
const MAX_KEPT_PARTS: u32 = 128;

impl<'a> Engine<'a> {
    /// Does `work` with `file` as its home, and gives the questions that it asked too.
    pub(super) fn aside<T: Default>(
        &self,
        file: FileId,
        budget: Budget,
        work: impl FnOnce(&mut Self) -> T,
    ) -> (T, Vec<LookupKey>) {
        static NO_BODY: LazyLock<Body> = LazyLock::new(Body::default);
        let Some(files) = self.files.seen_from(file, &NO_BODY) else { return Default::default() };
        let mut engine = Self { budget, ..Self::over(self.rules, files, 0) };
        engine.start_site();
        (work(&mut engine), engine.into_lookups())
    }

    pub(super) fn keep_def(&self, def: DefRef) -> KeptDef {
        (self.files.number(def.file), def.id)
    }

    pub(super) fn take_def(&mut self, (number, id): KeptDef) -> DefRef {
        DefRef { file: number.map_or(FileId::PRELUDE, |number| self.files.meet(number)), id }
    }

    pub(super) fn keep(&self, ty: Type) -> KeptType {
        self.keep_within(ty, &mut { MAX_KEPT_PARTS })
    }

    fn keep_within(&self, ty: Type, room: &mut u32) -> KeptType {
        *room = room.saturating_sub(1);
        let (def, items) = (|def| self.keep_def(def), |list: TypeList| self.items(list));
        let one = |part| Types::from_slice(&[part]);
        let (shape, parts) = match self.shape(if *room > 0 { ty } else { Type::UNKNOWN }) {
            Shape::Unknown => (KeptShape::Unknown, Types::new()),
            Shape::Foreign => (KeptShape::Foreign, Types::new()),
            Shape::Null => (KeptShape::Null, Types::new()),
            Shape::External { name, origin, held } => (KeptShape::External(name.into(), origin), one(held)),
            Shape::Instance(class, arguments) => (KeptShape::Instance(def(class)), items(arguments)),
            Shape::Static(inner) => (KeptShape::Static, one(inner)),
            Shape::Module(module) => (KeptShape::Module(def(module)), Types::new()),
            Shape::Package(number) => (KeptShape::Package(self.package_name(number)), Types::new()),
            Shape::Function(hit) => {
                (KeptShape::Function(def(hit.def)), one(hit.receiver).into_iter().chain(items(hit.bindings)).collect())
            }
            Shape::Generic(parameter) => (KeptShape::Generic(def(parameter)), Types::new()),
            Shape::This(class) => (KeptShape::This(def(class)), Types::new()),
            Shape::Super(class) => (KeptShape::Super(def(class)), Types::new()),
            Shape::Projection(owner, member) => (KeptShape::Projection(def(member)), one(owner)),
            Shape::Tuple(list) => (KeptShape::Tuple, items(list)),
            Shape::Union(list) => (KeptShape::Union, items(list)),
            Shape::Intersection(list) => (KeptShape::Intersection, items(list)),
        };
        KeptType {
            shape,
            trust: ty.trust(),
            parts: parts.into_iter().map(|part| self.keep_within(part, room)).collect(),
        }
    }

    pub(super) fn take(&mut self, kept: &'a KeptType) -> Type {
        let parts: Types = kept.parts.iter().map(|part| self.take(part)).collect();
        let (&first, rest) = parts.split_first().unwrap_or((&Type::UNKNOWN, &[]));
        let shape = match kept.shape {
            KeptShape::Unknown => return Type::UNKNOWN.with_trust(kept.trust),
            KeptShape::Foreign => return Type::FOREIGN.with_trust(kept.trust),
            KeptShape::Null => return Type::NULL.with_trust(kept.trust),
            KeptShape::Package(ref name) => return self.package(name).with_trust(kept.trust),
            KeptShape::Union => return self.union(&parts).with_trust(kept.trust),
            KeptShape::Intersection => return self.intersection(&parts).with_trust(kept.trust),
            KeptShape::External(ref name, origin) => Shape::External { name, origin, held: first },
            KeptShape::Instance(class) => Shape::Instance(self.take_def(class), self.list(&parts)),
            KeptShape::Static => Shape::Static(first),
            KeptShape::Module(module) => Shape::Module(self.take_def(module)),
            KeptShape::Function(def) => {
                Shape::Function(Hit { def: self.take_def(def), bindings: self.list(rest), receiver: first })
            }
            KeptShape::Generic(parameter) => Shape::Generic(self.take_def(parameter)),
            KeptShape::This(class) => Shape::This(self.take_def(class)),
            KeptShape::Super(class) => Shape::Super(self.take_def(class)),
            KeptShape::Projection(member) => Shape::Projection(first, self.take_def(member)),
            KeptShape::Tuple => Shape::Tuple(self.list(&parts)),
        };
        self.intern(shape).with_trust(kept.trust)
    }
}
