use crate::fixture::check;

#[test]
fn a_files_own_macros_declare_what_their_arguments_name() {
    check(
        r#"
//- src/lib.rs
pub struct Shelf;
impl Shelf { fn dust(&self) {} }
macro_rules! places {
    ($owner:ident: $($(#[$note:meta])* $name:ident => $ty:ty),* $(,)?) => {
        pub struct $owner;
        impl $owner {
            pub fn new() -> Self { $owner }
            $($(#[$note])* pub fn $name(&self) -> $ty { panic!("{}", '}') })*
        }
    };
}
places!(Store: top => Shelf, #[inline] rest => Result<Shelf, ()>,);
fn tidy() {
    Store::new().top().dust();
//  ^^^^^ Store
//         ^^^ unresolved
//               ^^^ Store.top
//                     ^^^^ Shelf.dust
    Store.rest().unwrap().dust();
//                        ^^^^ Shelf.dust
}
"#,
    );
}

#[test]
fn items_that_are_given_to_a_macro_see_what_it_puts_beside_them() {
    check(
        "
//- src/lib.rs
pub struct Shelf;
impl Shelf { fn dust(&self) {} }
macro_rules! with_shelf { ($($rest:tt)*) => { mod wooden { $($rest)* fn shelf() -> Shelf { Shelf } } } }
macro_rules! checked { ($value:expr) => {{ check(); $value }} }
macro_rules! sure { ($value:expr) => { match $value { Ok(inner) => inner, _ => return } } }
with_shelf! {
    fn tidy(found: Result<Shelf, ()>) {
        shelf().dust(); checked!(Shelf).dust(); sure!(found).dust();
//              ^^^^ Shelf.dust
//                                      ^^^^ Shelf.dust
//                                                           ^^^^ Shelf.dust
    }
}
",
    );
}

#[test]
fn a_cfg_that_a_macro_adds_chooses_among_namesakes() {
    check(
        "
//- src/macros.rs
macro_rules! on_windows { ($($item:item)*) => { $(#[cfg(windows)] $item)* } }
macro_rules! elsewhere { ($($item:item)*) => { $(#[cfg(not(windows))] $item)* } }
//- src/lib.rs
mod macros;
on_windows! { fn open() {} }
elsewhere! { fn open() {} }
cfg_if! { if #[cfg(windows)] { fn shut() {} } else if #[cfg(unix)] { fn shut() {} } else { fn shut() {} } }
fn run() { open(); shut(); }
//         ^^^^ open#2
//                 ^^^^ shut#2
",
    );
}

#[test]
fn a_macro_that_grows_without_bound_is_left_unexpanded() {
    let copies = format!("$({})*", "const $name: u8 = 0; ".repeat(500));
    let names = "LONG_NAME ".repeat(500);
    check(&format!(
        "//- src/lib.rs\nmacro_rules! many {{ ($($name:ident)*) => {{ {copies} }} }}\nmany!({names});\nfn run() {{ run() }}\n//         ^^^ run"
    ));
}

#[test]
fn an_argument_that_names_a_variable_is_not_expanded_again() {
    check(
        "
//- src/lib.rs
macro_rules! once { ($a:tt) => { const A: u8 = $a; } }
once!(($a));
fn run() { run() }
//         ^^^ run
",
    );
}
