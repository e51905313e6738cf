//! Tells C++ from C.

use snapdex_model::Outline;

use crate::engine::{Engine, FileId};

/// A file says so in its first setting.
pub(super) fn is_cpp_outline(outline: &Outline) -> bool {
    outline.settings.first().is_some_and(|(key, _)| key == "language")
}

pub(super) fn is_cpp(engine: &mut Engine, file: FileId) -> bool {
    file != FileId::PRELUDE && engine.head(file).is_some_and(is_cpp_outline)
}
