//! The command that runs a file's tests, for each language that has several runners or several ways to select tests.

pub(super) mod dotnet;
pub(super) mod go;
pub(super) mod php;
pub(super) mod python;
pub(super) mod ruby;
pub(super) mod rust;
pub(super) mod script;
#[cfg(test)]
mod tests;
