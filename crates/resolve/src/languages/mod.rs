//! The rules of each family of languages.

mod c;
mod go;
mod java;
mod python;
mod rust;
mod typescript;

use snapdex_model::facts::Family;

use crate::rules::Rules;

pub(crate) fn rules_of(family: Family) -> Option<&'static dyn Rules> {
    match family {
        Family::C => Some(&c::C),
        Family::Java => Some(&java::Java),
        Family::Script => Some(&typescript::TypeScript),
        Family::Python => Some(&python::Python),
        Family::Go => Some(&go::Go),
        Family::Rust => Some(&rust::Rust),
        _ => None,
    }
}
