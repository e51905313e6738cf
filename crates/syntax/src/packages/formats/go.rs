//! `go.mod`, whose versions are the ones that are built.

use super::reading::Read;
use crate::languages::go::manifest::read_directives;
use crate::packages::{Manifest, Need, Requirement};

pub(super) fn module(text: &str) -> Read {
    let (mut module, mut replaced, lines) =
        (Manifest::project(None, Vec::new()), Vec::new(), Vec::from_iter(text.lines()));
    read_directives(text, |number, words| match *words {
        ["module", path] => module.name = Some(path.to_owned()),
        ["require", path, version] => {
            let need = if lines[number - 1].contains("// indirect") { Need::Indirect } else { Need::Runtime };
            module.requires.push(Requirement::new(path, version, need, number as u32));
        }
        ["replace", path, .., "=>", other, version] => replaced.push(Requirement {
            alias: Some(path.to_owned()),
            ..Requirement::new(other, version, Need::Runtime, number as u32)
        }),
        ["replace", path, .., "=>", folder] => {
            replaced.push(Requirement::new(path, "", Need::Runtime, number as u32).in_folder(Some(folder)))
        }
        _ => {}
    })?;
    for required in &mut module.requires {
        if let Some(other) = replaced.iter().find(|other| other.name_in_code() == required.package) {
            *required = Requirement { need: required.need, ..other.clone() };
        }
    }
    Ok(module)
}
