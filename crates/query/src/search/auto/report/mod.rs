//! A long query, read as the document that it is: a bug report, a task's description, a log or a piece of code.
//!
//! [`Report`] tells its parts apart. [`Keywords`] weighs all their words and scores the whole index by them, and
//! [`Clues`] holds what the report says by name.

mod clues;
mod keywords;
mod parts;

pub(super) use self::clues::Clues;
pub(super) use self::keywords::Keywords;
pub(super) use self::parts::Report;
