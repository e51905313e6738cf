use crate::fixture::check;

#[test]
fn wrappers_pass_values_through() {
    check(
        r#"
//- /lib.rs
use std::sync::{Arc, Mutex};
use anyhow::Result;
#[derive(Clone, Default)]
struct Job { next: Option<Box<Job>> }
impl Job { fn run(&self) {} async fn load() -> Result<Self> { todo!() } }
struct Handle(Job);
impl std::ops::Deref for Handle { type Target = Job; fn deref(&self) -> &Job { &self.0 } }
async fn main(shared: Arc<Mutex<Job>>, handle: Handle, make: Box<dyn Fn() -> Job>) {
    Job::load().await?.next.as_ref().unwrap().run();
//                                            ^ Job.run
    shared.clone().lock().unwrap().run();
//                                 ^ Job.run
    handle.run(); handle.0.run(); make().run();
//         ^ Job.run
//                         ^ Job.run
//                                       ^ Job.run
    Job::default().clone().run();
//       ^ external
//                         ^ Job.run
    Some(Arc::new(handle)).map(|inner| inner.run());
//                                           ^ Job.run inferred
}
"#,
    );
}

#[test]
fn collections_and_iterators_keep_their_items() {
    check(
        r#"
//- /lib.rs
use std::collections::HashMap;
struct Job;
impl Job { fn run(&self) {} fn parts(&self) -> Parts { Parts } }
struct Parts;
impl Iterator for Parts { type Item = Job; fn next(&mut self) -> Option<Self::Item> { None } }
fn main(jobs: &[Job], by_name: HashMap<String, Vec<Job>>) {
    for (_, job) in jobs.iter().enumerate() { job.run() }
//                                                ^ Job.run inferred
    for (_, list) in &by_name { list[0].run() }
//                                      ^ Job.run inferred
    jobs.iter().flat_map(Job::parts).last().unwrap().run();
//                                                   ^ Job.run
    let all: Vec<_> = by_name.values().flatten().collect();
    all[1..][0].run();
//              ^ Job.run
    let mut later = Vec::new();
    later.push(jobs[0].parts());
    later[0].next().unwrap().run();
//           ^ Parts.next inferred
//                           ^ Job.run inferred
}
"#,
    );
}

#[test]
fn patterns_bind_the_types_of_variants() {
    check(
        r#"
//- /lib.rs
struct Job;
impl Job { fn run(&self) {} }
enum Event { Start(u8, Job), Stop { job: Job } }
enum Maybe<T> { Just(T), Nothing }
impl<T> Maybe<T> { fn get(self) -> T { todo!() } }
fn main(event: Event, maybe: Maybe<Job>, result: Result<(u8, Job), Job>, job: Job) {
    match event {
        Event::Start(_, job) => job.run(),
//                                  ^ Job.run inferred
        Event::Stop { job: other } => other.run(),
//                                          ^ Job.run inferred
    }
    if let Maybe::Just(inner) = maybe { inner.run() }
//                                            ^ Job.run inferred
    let Ok((_, second)) = result else { return };
    second.run();
//         ^ Job.run inferred
    Maybe::Just(job).get().run();
//                         ^ Job.run
}
"#,
    );
}

#[test]
fn a_concrete_type_reaches_its_impl_and_a_generic_one_the_trait() {
    check(
        r#"
//- /lib.rs
trait Store { type Key: Key; fn save(&self); fn key(&self) -> Self::Key; fn flush(&self) { self.save() } }
//                                                                                              ^ Store.save
trait Key { fn show(&self); }
struct Disk { inner: Box<dyn Store> }
impl Store for Disk {
//   ^ implements Store
    fn save(&self) { self.inner.save() }
//     ^ overrides Store.save
//                              ^ Store.save
}
impl<S: Store> Store for &S { fn save(&self) { (**self).save() } }
trait Twice { fn twice(&self) {} }
impl<S: Store> Twice for S {}
fn main<S>(disk: Disk, generic: S, opaque: impl Store + Send) where S: Store {
    disk.save(); disk.flush(); disk.twice(); <Disk as Store>::save(&disk);
//       ^ Disk.save
//                    ^ Store.flush
//                                  ^ Twice.twice inferred
//                                                            ^ Disk.save
    generic.key().show(); opaque.save();
//                ^ Key.show
//                               ^ Store.save
}
"#,
    );
}

#[test]
fn impls_are_told_apart_by_their_arguments() {
    check(
        r#"
//- /lib.rs
struct Open;
struct Shut;
struct Door<S>(S);
impl Door<Open> { fn push(&self) {} }
impl Door<Shut> { fn push(&self) {} }
struct Error;
impl From<Open> for Error { fn from(open: Open) -> Self { Error } }
impl From<Shut> for Error { fn from(shut: Shut) -> Self { Error } }
fn main(door: Door<Shut>) { door.push(); Error::from(door.0); }
//                               ^ Door.push#2
//                                              ^ Error.from#2
"#,
    );
}

#[test]
fn built_ins_never_bind_to_a_namesake() {
    check(
        r#"
//- /lib.rs
mod own { pub struct Vec; impl Vec { pub fn new() {} } pub mod fmt { pub fn format() {} } }
struct Stack { items: Vec<u8>, len: usize }
impl Stack {
    fn len(&self) -> usize { self.items.len() + self.len }
//                                      ^ external
//                                                   ^ Stack.len#1
    fn swap_ends(&self) { Vec::new(); std::fmt::format(); self.len(); }
//                             ^ external
//                                              ^ external
//                                                             ^ Stack.len#2
}
#[cfg(test)]
impl Stack { fn only_mocked(&self) {} }
fn main() { generated().only_mocked(); generated().len(); generated().swap_ends(); }
//                      ^ unresolved
//                                                 ^ unresolved
//                                                                    ^ Stack.swap_ends inferred
"#,
    );
}

#[test]
fn a_traits_function_reaches_the_impl_that_the_types_choose() {
    check(
        r#"
//- /lib.rs
use std::fmt::{self, Debug, Display};
trait Store { fn save(&self); }
struct Disk;
impl Store for Disk { fn save(&self) {} }
impl Default for Disk { fn default() -> Self { Disk } }
impl Debug for Disk { fn fmt(&self, f: &mut fmt::Formatter) {} }
impl Display for Disk { fn fmt(&self, f: &mut fmt::Formatter) {} }
struct Shelf { disk: Disk }
impl Display for Shelf { fn fmt(&self, f: &mut fmt::Formatter) { self.disk.fmt(f); Debug::fmt(&self.disk, f) } }
//                                                                         ^ Disk.fmt#2
//                                                                                        ^ Disk.fmt#1
fn main(disk: Disk, any: &dyn Store) {
    Store::save(&disk); Store::save(any);
//         ^ Disk.save
//                             ^ Store.save
    Shelf { disk: Default::default() };
//                         ^ Disk.default
}
"#,
    );
}

#[test]
fn aliases_defaults_and_macros_give_types() {
    check(
        r#"
//- /lib.rs
struct Job<T = Plain>(T);
struct Plain;
impl Plain { fn run(&self) {} }
type Simple = Job<Plain>;
impl Simple { fn start(&self) {} }
macro_rules! check { ($e:expr) => { match $e { Ok(value) => value, Err(_) => return } } }
macro_rules! plain { () => { $crate::Plain } }
thread_local!(static CURRENT: Plain = Plain);
fn main(job: Job, loaded: Result<Plain, ()>) {
    job.0.run(); job.start(); check!(loaded).run(); plain!().run();
//        ^ Plain.run
//                   ^ Simple.start
//                                           ^ Plain.run
//                                                           ^ Plain.run inferred
    CURRENT.with(|current| current.run());
//                                 ^ Plain.run inferred
}
"#,
    );
}

#[test]
fn an_impl_applies_only_where_its_types_and_bounds_fit() {
    check(
        r#"
//- /lib.rs
struct Name;
impl From<Name> for String { fn from(name: Name) -> Self { todo!() } }
trait Parser { fn map(self) {} }
impl<F: Fn(&str)> Parser for F {}
trait Fields { fn field_if(&mut self); }
impl Fields for std::fmt::DebugStruct { fn field_if(&mut self) {} }
struct Lanes<const N: usize>;
impl Lanes<1> { fn scan(&self) {} }
impl Lanes<2> { fn scan(&self) {} }
fn main(name: Name, lanes: *const Lanes<2>, flat: std::iter::Flatten, f: &mut std::fmt::Formatter) {
    String::from("text"); String::from(name); flat.map(); (|text| ()).map();
//          ^ external
//                                ^ String.from
//                                                 ^ external
//                                                                    ^ Parser.map inferred
    f.debug_struct("").field_if(); (*lanes).scan();
//                     ^ DebugStruct.field_if inferred
//                                          ^ Lanes.scan#2
}
"#,
    );
}

#[test]
fn a_trait_that_a_macro_may_implement_leaves_a_candidate() {
    check(
        r#"
//- /lib.rs
trait Store { fn save(&self) {} }
#[derive(Clone, Store)]
struct Disk;
fn main(disk: Disk) { disk.save(); disk.type_id(); }
//                         ^ unresolved
//                                      ^ external
"#,
    );
}
