use crate::fixture::check;

#[test]
fn modules_are_found_from_above_and_below() {
    check(
        r#"
//- /src/lib.rs
mod store;
//  ^ imports src/store.rs
#[path = "odd/place.rs"]
mod moved;
mod inline { pub mod deep; fn sibling() {} }
fn private() { store::disk::write(); moved::run(); }
//                          ^ src/store/disk/mod.rs:write
//                                          ^ src/odd/place.rs:run
//- /src/store.rs
pub mod disk;
fn flush() {}
//- /src/store/disk/mod.rs
pub fn write() { super::flush(); super::super::private(); crate::private(); }
//                      ^ src/store.rs:flush
//                                             ^ src/lib.rs:private
//                                                               ^ src/lib.rs:private
//- /src/odd/place.rs
pub fn run() { super::private() }
//                    ^ src/lib.rs:private
//- /src/inline/deep.rs
fn run() { super::sibling() }
//                ^ src/lib.rs:inline.sibling
"#,
    );
}

#[test]
fn renames_and_globs_lead_to_the_definition() {
    check(
        r#"
//- /src/lib.rs
mod parse;
mod hidden { fn shared() {} }
mod open { pub fn shared() {} pub use super::*; }
pub use self::parse::parse;
pub use parse::{self as syntax, Token::{self, *}, lex as scan};
//                                                ^ src/parse.rs:lex
use {hidden::*, open::*};
fn run() {
    parse(); scan(); syntax::lex(); shared(); Word(1); missing();
//  ^ src/parse.rs:parse
//           ^ src/parse.rs:lex
//                           ^ src/parse.rs:lex
//                                  ^ open.shared
//                                            ^ src/parse.rs:Token.Word
//                                                     ^ unresolved
}
mod tests {
    use super::*;
    fn check() { run(); shared(); { use crate::parse::*; lex() } }
//               ^ run
//                      ^ open.shared
//                                                       ^ src/parse.rs:lex
}
//- /src/parse.rs
use crate::*;
use crate::open::shared as format;
fn inner() { run(); crate::parse(); format!("") }
//           ^ src/lib.rs:run
//                         ^ parse
//                                  ^ external
pub enum Token { Word(u8) }
pub fn parse() {}
pub fn lex() {}
"#,
    );
}

#[test]
fn crates_are_named_as_the_manifests_say() {
    check(
        r#"
//- /Cargo.toml
[workspace.dependencies]
shop-core = { path = "core" }
//- /core/Cargo.toml
[package]
name = "shop-core"
[lib]
path = "core.rs"
//- /core/core.rs
pub fn total() {}
#[macro_export]
macro_rules! price { () => { $crate::total() } }
//                                   ^ total
//- /tax/Cargo.toml
[package]
name = "shop-tax"
//- /tax/src/lib.rs
pub fn rate() {}
//- /app/Cargo.toml
[package]
name = "shop-app"
[dependencies]
shop-core.workspace = true
duty = { package = "shop-tax", path = "../tax" }
log = "0.4"
//- /app/src/lib.rs
use log::total;
//  ^ imports external
pub fn run() { shop_core::total(); ::duty::rate(); shop_core::price!(); total(); }
//                        ^ core/core.rs:total
//                                         ^ tax/src/lib.rs:rate
//                                                            ^ core/core.rs:price
//                                                                      ^ external
//- /app/tests/cli.rs
use shop_app::*;
fn main() { run() }
//          ^ app/src/lib.rs:run
"#,
    );
}

#[test]
fn the_usual_build_decides_among_conditional_namesakes() {
    check(
        r#"
//- /lib.rs
#[cfg(windows)]
fn open() {}
#[cfg(not(any(windows, target_arch = "wasm32")))]
fn open() {}
struct File;
#[cfg(not(unix))]
impl File { fn sync(&self) {} }
#[cfg(unix)]
impl File { fn sync(&self) {} }
fn run() { open(); File.sync(); }
//         ^ open#2
//                      ^ File.sync#2
"#,
    );
}

#[test]
fn macros_hide_neither_calls_nor_items() {
    check(
        r#"
//- /src/macros.rs
macro_rules! when_enabled { ($($item:item)*) => { $($item)* } }
//- /src/lib.rs
#[macro_use]
mod macros;
const LIMIT: u8 = 1;
when_enabled! {
// ^ src/macros.rs:when_enabled
    pub struct Job { id: u8 }
    impl Job { fn new() -> Self { todo!() } fn is_done(&self) -> bool { true } }
}
flags! { pub struct Mode: u8 { const READ = 1; } }
impl Mode { fn check(self) {} }
fn run(jobs: Vec<Job>, mode: Mode) {
    assert!(!Job::new().is_done() && jobs[0].is_done(), "{LIMIT}", id = mode.check());
//  ^ external
//                ^ Job.new
//                      ^ Job.is_done
//                                           ^ Job.is_done
//                                                        ^ LIMIT
//                                                                           ^ Mode.check
    assert_eq!(jobs.iter().filter(|run| run.is_done()).count(), vec![Job::new()][0].id);
//                                      ^ none
//                                          ^ Job.is_done inferred
//                                                                                  ^ Job.id
    matches!(jobs.first(), Some(job) if job.is_done());
//                                          ^ Job.is_done inferred
    case!(|job: &Job| job.is_done(), <Job as Fresh>::run());
//                        ^ Job.is_done inferred
//                                                   ^ external
    quote!(run());
//         ^ none
}
"#,
    );
}

#[test]
fn uses_that_are_not_calls() {
    check(
        r#"
//- /lib.rs
fn fallback() {}
struct Settings {
    #[serde(default = "fallback")]
//                     ^ fallback
    size: u8,
}
const MAX: u8 = 9;
fn run(settings: Settings) {
    spawn(fallback);
//        ^ fallback
    let Settings { size } = settings;
//                 ^ Settings.size
    match size { MAX => {} fallback => fallback() }
//               ^ MAX
//                                     ^ external
}
"#,
    );
}

#[test]
fn only_the_first_editions_imports_start_at_the_root() {
    check(
        r#"
//- /old/Cargo.toml
[package]
name = "old"
//- /old/src/lib.rs
pub struct Read;
mod inner { use Read; fn run(_: Read) {} }
//                              ^ Read
//- /new/Cargo.toml
[package]
name = "new"
edition.workspace = true
//- /new/src/lib.rs
pub struct Read;
mod inner { use std::io::*; fn run(_: impl Read) {} }
//                                         ^ unresolved
"#,
    );
}

#[test]
fn a_function_that_a_macro_of_the_file_names_is_a_symbol() {
    check(
        r#"
//- /lib.rs
macro_rules! setter { ($name:ident, $ty:ty) => { pub fn $name(self, value: $ty) -> Self { self } } }
struct Builder;
impl Builder {
    setter!(width, u8);
    setter!(height, u8);
}
fn main(builder: Builder) { builder.width(1).height(2); }
//                                  ^ Builder.width
//                                           ^ Builder.height
"#,
    );
}
