//! The ways in which a language's code can use a definition without writing its name as it stands.

mod alternatives;
mod compiled;
mod conventions;
mod dynamic;
mod managed;
mod others;
mod shared;

pub(super) use self::compiled::{C, GO, RUST};
pub use self::conventions::{Conventions, Definition, FileUse, OtherSpelling, Reach};
pub(super) use self::dynamic::{PAGE, PHP, PYTHON, RUBY, SCRIPT};
pub(super) use self::managed::{CSHARP, DART, JVM, SWIFT};
pub(super) use self::others::{BEAM, DATA, LITTLE_KNOWN, RUN_BY_PATH, SCHEMA};
