use crate::fixture::check;

#[test]
fn a_trait_gives_methods_only_where_it_is_imported() {
    check(
        "
//- src/lib.rs
mod other;
mod user;
pub trait Poke { fn poke(&self); }
impl Poke for std::task::Waker {
    fn poke(&self) { self.poke() }
//                        ^^^^ unresolved
}
//- src/other.rs
fn run(waker: std::task::Waker) { waker.poke() }
//                                      ^^^^ unresolved
//- src/user.rs
fn run(waker: std::task::Waker) { use crate::Poke as _; waker.poke() }
//                                                            ^^^^ src/lib.rs:Waker.poke
",
    );
}

#[test]
fn a_pinned_value_takes_the_call_before_the_pin_does() {
    check(
        "
//- src/lib.rs
use std::{ops::DerefMut, pin::Pin};
trait Read { fn read(self: Pin<&mut Self>); }
impl<P: DerefMut> Read for Pin<P> where P::Target: Read {
    fn read(self: Pin<&mut Self>) { self.get_mut().as_mut().read() }
//                                                          ^^^^ Read.read
}
struct File;
impl Read for File { fn read(self: Pin<&mut Self>) {} }
fn run(file: &mut File) { Pin::new(file).read() }
//                                       ^^^^ File.read
",
    );
}

#[test]
fn values_pass_through_a_dependencys_collections_and_wrappers() {
    check(
        r#"
//- Cargo.toml
[package]
name = "shop"
[dependencies]
store = "1"
//- src/lib.rs
struct Cart;
impl Cart { fn pay(&self) {} fn len(&self) {} }
fn run(carts: store::Arena<Cart>, one: store::Shared<Cart>) {
    carts[0].pay(); one.pay(); carts.len();
//           ^^^ Cart.pay inferred
//                      ^^^ Cart.pay inferred
//                                   ^^^ external
    for cart in carts.iter() { cart.pay() }
//                                  ^^^ Cart.pay inferred
}
"#,
    );
}

#[test]
fn operators_call_the_impl_for_their_operands() {
    check(
        "
//- src/lib.rs
#[derive(PartialEq)]
struct Point;
struct Gap;
impl Gap { fn span(&self) {} fn add(&self, other: Gap) {} }
impl std::ops::Sub<Gap> for Point { fn sub(self, other: Gap) -> Point { self } }
impl std::ops::Sub for Point { fn sub(self, other: Point) -> Gap { Gap } }
impl PartialEq<Gap> for Point { fn eq(&self, other: &Gap) -> bool { true } }
fn run(start: Point, end: Point, gap: Gap) {
    (end - start).span();
//       ^ Point.sub#2
//                ^^^^ Gap.span
    end == gap;
//      ^^ Point.eq
    end == start;
//      ^^ none
    gap + gap;
//      ^ none
}
",
    );
}

#[test]
fn a_function_may_have_the_name_of_its_module() {
    check(
        "
//- src/lib.rs
mod time { mod pause { pub fn pause() {} } pub use pause::pause; }
fn run() { use crate::time::pause; pause() }
//                                 ^^^^^ time.pause.pause
",
    );
}
