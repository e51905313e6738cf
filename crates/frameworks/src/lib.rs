//! What frameworks make of code. It knows no grammar and no storage.
//!
//! A framework is one file in `rules/`, and counts only where the project shows a sign of it. While a file is indexed,
//! a [`FileWirer`] reads its terms by those rules: the routes that it declares, and the keys that it provides and uses.
//! [`urls`] puts patterns into one notation, and matches requests against them. When a tool asks, the rules also say
//! which files a framework loads for their place, which of their definitions it looks for, and what its bases call.

#![deny(missing_docs)]

mod implied;
mod reading;
mod rules;
mod summary;
#[cfg(test)]
mod tests;
pub mod urls;

pub use self::implied::WithoutRoutes;
pub use self::reading::{FileWirer, project_sign};
use self::rules::{FRAMEWORKS, Framework, Signs};
pub use self::rules::{RpcRole, rpc_role};
pub use self::summary::{Summary, summaries};

/// What the rules ask of the repository that holds a file.
pub trait Project {
    /// Why it could not be read.
    type Error;

    /// Whether any code names this module, or something within it.
    fn imports(&self, module: &str) -> Result<bool, Self::Error>;

    /// The text of the file at `path`, if there is one.
    fn text(&self, path: &str) -> Result<Option<String>, Self::Error>;
}

/// What a file is to whatever loads it for its place, such as `a Django migration`.
pub fn file_role<P: Project>(project: &P, path: &str) -> Result<Option<&'static str>, P::Error> {
    first_in_use(project, path, |framework| {
        framework.places.iter().find(|place| !place.names_only && place.files.hold(path)).map(|place| &*place.role)
    })
}

/// As [`file_role`], if what loads the file also looks there for the definition with this qualified name.
pub fn definition_role<P: Project>(project: &P, path: &str, name: &str) -> Result<Option<&'static str>, P::Error> {
    first_in_use(project, path, |framework| {
        framework.places.iter().find(|place| place.files.hold(path) && place.names.hold(name)).map(|place| &*place.role)
    })
}

/// Whether the base class that is written so calls its heirs' methods of this name; `None` if it is not known.
pub fn base_calls<P: Project>(project: &P, path: &str, base: &str, method: &str) -> Result<Option<bool>, P::Error> {
    first_in_use(project, path, |framework| {
        framework.bases.iter().find(|known| known.written.hold(base)).map(|known| known.calls.hold(method))
    })
}

fn first_in_use<P: Project, T>(
    project: &P,
    path: &str,
    ask: impl Fn(&'static Framework) -> Option<T>,
) -> Result<Option<T>, P::Error> {
    for framework in FRAMEWORKS.iter() {
        if let Some(answer) = ask(framework)
            && framework.signs.as_ref().map_or(Ok(true), |signs| shows(project, path, signs))?
        {
            return Ok(Some(answer));
        }
    }
    Ok(None)
}

fn shows<P: Project>(project: &P, path: &str, signs: &Signs) -> Result<bool, P::Error> {
    for module in &signs.imports {
        if project.imports(module)? {
            return Ok(true);
        }
    }
    let folders = [""].into_iter().chain(path.match_indices('/').map(|(end, _)| &path[..=end]));
    for (folder, (name, wanted)) in folders.flat_map(|folder| signs.files.iter().map(move |file| (folder, file))) {
        if project.text(&format!("{folder}{name}"))?.is_some_and(|text| text.contains(wanted)) {
            return Ok(true);
        }
    }
    Ok(false)
}
