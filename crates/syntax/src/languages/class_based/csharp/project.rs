//! A project file, as far as it says which other projects its code sees.

use snapdex_model::facts::Family;

use crate::language::{Files, Language, Method};
use crate::manifest::{PROJECT, REFERENCE, Settings, Unreadable};
use crate::packages::nuget;
use crate::profile::languages as profiles;

pub(crate) static CSHARP_PROJECT: Language = Language {
    name: "msbuild",
    family: Family::CSharp,
    profile: &profiles::PLAIN,
    files: Files { extensions: &["csproj"], ..Files::NONE },
    method: Method::Manifest(read),
};

fn read(text: &str) -> Result<Settings, Unreadable> {
    let requires = nuget::project(text)?.requires.into_iter();
    let references = requires
        .filter_map(|other| Some((REFERENCE.into(), format!("{}/{}.csproj", other.folder?, other.package).into())));
    Ok([(PROJECT.into(), "".into())].into_iter().chain(references).collect())
}
