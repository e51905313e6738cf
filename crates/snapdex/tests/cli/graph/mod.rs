//! The `graph` tool.

mod answers;
mod callers;
mod languages;
mod reach;
mod structure;
