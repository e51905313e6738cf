//! What manifests and lock files say of a project and its packages, and which package a module comes from.
//!
//! Tools read these from the stored text when they are asked, so a snapshot holds nothing more for them.

mod compose;
mod ecosystem;
mod formats;
mod inherit;
mod manifest;
mod naming;
mod starts;
#[cfg(test)]
mod tests;

pub use compose::{Container, builds_image, containers, is_compose_file};
pub use ecosystem::Ecosystem;
pub use formats::Format;
pub(crate) use formats::{nuget, pypi};
pub use manifest::{Locked, Manifest, Need, Requirement};
pub use naming::{Fit, squashed};
pub use starts::starts;
