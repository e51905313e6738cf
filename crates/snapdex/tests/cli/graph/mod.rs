//! The `graph` tool.

mod answers;
mod callers;
mod indirect;
mod languages;
mod reach;
mod structure;
