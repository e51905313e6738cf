//! `composer.json`, as far as it says which namespaces are the project's.

use snapdex_model::facts::Family;

use crate::language::{Files, Language, Method};
use crate::manifest::{self, PROVIDES, Settings, Unreadable};
use crate::profile::languages as profiles;

pub(crate) static COMPOSER: Language = Language {
    name: "json",
    family: Family::Php,
    profile: &profiles::JSON,
    files: Files { names: &["composer.json"], ..Files::NONE },
    method: Method::Manifest(read),
};

/// Gives the first name of each namespace that is loaded from the project.
fn read(text: &str) -> Result<Settings, Unreadable> {
    const LOADERS: [&str; 2] = ["autoload", "autoload-dev"];
    let manifest = manifest::json(text, &LOADERS)?;
    let tables = LOADERS.iter().flat_map(|loader| ["psr-4", "psr-0"].map(|standard| &manifest[loader][standard]));
    let namespaces = tables.filter_map(|table| table.as_object()).flat_map(|table| table.keys());
    Ok(namespaces.filter_map(|namespace| Some((PROVIDES.into(), namespace.split('\\').next()?.into()))).collect())
}
