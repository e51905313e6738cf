//! The functions that run for a value of some class, though they are not looked up as its members.

use snapdex_model::facts::Space;

use super::scopes;
use crate::engine::{Engine, FileId, Found, Shape, Type};

/// The constructors of a value, or the operators beside its class, by the names that the walker gives them.
pub(in crate::languages::c) fn member<'a>(engine: &mut Engine<'a>, object: Type, name: &'a str) -> Option<Found> {
    if name == "(constructors)" {
        return Some(Found::among(engine.constructors(object)));
    }
    let (operator, object) = (name.strip_prefix("::")?, engine.concrete(object));
    Some(match engine.shape(object) {
        Shape::Instance(class, _) if class.file != FileId::PRELUDE => {
            let mut namespace = engine.full_name(class).to_string();
            let mut found = Found::Missing;
            while found == Found::Missing && !namespace.is_empty() {
                namespace.truncate(namespace.rfind('.').unwrap_or(0));
                found = scopes::in_namespace(engine, FileId::HOME, &namespace, operator, Space::VALUE);
            }
            found
        }
        _ => Found::Missing,
    })
}
