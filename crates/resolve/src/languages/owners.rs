//! Whether a package that no file declares is another's, in the languages whose packages are named after domains.
//!
//! An import there can't be redirected, and the names of artifacts don't tell those of their packages. So the evidence
//! is the declarations: the project has nothing under `org.slf4j`.

use crate::engine::{Engine, Origin, Type};

/// Lists a file by the domain that its package is under.
const OWNER: &str = "owner";

/// The `com.acme` of `com.acme.shop`.
fn owner(package: &str) -> Option<&str> {
    let (top, rest) = package.split_once('.')?;
    let is_domain = top.len() == 2 || matches!(top, "app" | "com" | "dev" | "edu" | "gov" | "info" | "net" | "org");
    is_domain.then(|| &package[..top.len() + 1 + rest.find('.').unwrap_or(rest.len())])
}

pub(super) fn list(package: &str, add: &mut dyn FnMut(&str, &str)) {
    owner(package).into_iter().for_each(|owner| add(OWNER, owner));
}

/// A package that no file declares.
pub(super) fn undeclared<'a>(engine: &mut Engine<'a>, package: &'a str) -> Type {
    match owner(package) {
        Some(owner) if !engine.is_listed(OWNER, owner) => engine.outside(package, Origin::Dependency),
        _ => engine.builtin_or_assumed(package, package.split('.').next().unwrap_or(package)),
    }
}
