//! The error of each step of a conversion.

/// Why the files are not a usable model.
pub(crate) type Problem = String;
