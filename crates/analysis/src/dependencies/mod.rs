//! The packages that the code depends on, and where it uses them.
//!
//! A snapshot holds each use of an outside name under its module. [`Manifests`] reads what the project says of its
//! packages, [`Packages`] joins the two, and [`Dependency`] answers for a name that a request writes.

mod kin;
mod manifests;
mod packages;
mod search;
mod wanted;

pub use self::manifests::{ManifestFile, Manifests};
pub use self::packages::{Package, Packages};
pub use self::search::Dependency;
