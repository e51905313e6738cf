//! C++: namespaces, classes and overloads, on top of C's includes and macros.

pub(super) mod definitions;
pub(super) mod implied;
pub(super) mod overloads;
pub(super) mod scopes;
#[cfg(test)]
mod tests;
