//! The rules of each family of languages.

mod python;
mod typescript;

use snapdex_model::facts::Family;

use crate::rules::Rules;

pub(crate) fn rules_of(family: Family) -> Option<&'static dyn Rules> {
    match family {
        Family::Script => Some(&typescript::TypeScript),
        Family::Python => Some(&python::Python),
        _ => None,
    }
}
