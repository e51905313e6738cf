//! Types in a form that outlives the engine that found them.

use snapdex_model::Name;
use snapdex_model::facts::DefId;

use crate::FileNumber;
use crate::engine::{Origin, Trust};

/// A declaration of a file, or else of the prelude.
pub(crate) type KeptDef = (Option<FileNumber>, DefId);

#[derive(Default)]
pub(crate) struct KeptType {
    pub shape: KeptShape,
    pub trust: Trust,
    /// The types that its shape holds, in order.
    pub parts: Box<[KeptType]>,
}

/// A [`Shape`](crate::engine::Shape) without the types in it.
#[derive(Default)]
pub(crate) enum KeptShape {
    #[default]
    Unknown,
    Foreign,
    Null,
    External(Name, Origin),
    Instance(KeptDef),
    Static,
    Module(KeptDef),
    Package(Name),
    Function(KeptDef),
    Generic(KeptDef),
    This(KeptDef),
    Super(KeptDef),
    Projection(KeptDef),
    Tuple,
    Union,
    Intersection,
}
