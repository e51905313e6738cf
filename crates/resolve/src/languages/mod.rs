//! The rules of each family of languages.

mod c;
mod class_based;
mod full_names;
mod go;
mod java;
mod php;
mod plain;
mod python;
mod ruby;
mod rust;
mod typescript;

use snapdex_model::Outline;
use snapdex_model::facts::Family;

use crate::rules::Rules;

pub(crate) fn rules_of(outline: &Outline) -> Option<&'static dyn Rules> {
    match outline.family {
        Family::C => Some(&c::C),
        Family::Java => Some(class_based::beside_java(outline).unwrap_or(&java::Java)),
        Family::CSharp => Some(&class_based::CSHARP),
        Family::Swift => Some(&class_based::SWIFT),
        Family::Dart => Some(&class_based::DART),
        Family::Script => Some(&typescript::TypeScript),
        Family::Python => Some(&python::Python),
        Family::Php => Some(&php::Php),
        Family::Ruby => Some(&ruby::Ruby),
        Family::Go => Some(&go::Go),
        Family::Rust => Some(&rust::Rust),
        _ => plain::rules_of(outline.family),
    }
}
