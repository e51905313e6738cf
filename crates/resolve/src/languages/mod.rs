//! The rules of each family of languages.

mod c;
mod full_names;
mod go;
mod java;
mod php;
mod python;
mod ruby;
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
        Family::Php => Some(&php::Php),
        Family::Ruby => Some(&ruby::Ruby),
        Family::Go => Some(&go::Go),
        Family::Rust => Some(&rust::Rust),
        _ => None,
    }
}
