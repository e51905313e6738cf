//! Calls that reach a function through a value, by a name that is put together, or by a type that is presumed.

use expect_test::expect;

use crate::support::Project;

#[test]
fn a_call_through_a_field_reaches_each_function_stored_there() {
    let project = Project::indexed(
        "//- /ops.h
struct ops { int (*write)(int); int (*read)(int); };
void on_read(struct ops *o, int (*reader)(int));
//- /core.c
#include \"ops.h\"
int put(const struct ops *o) { return o->write(1); }
int get(const struct ops *o) { return o->read(1); }
void on_read(struct ops *o, int (*reader)(int)) { o->read = reader; }
//- /disk.c
#include \"ops.h\"
static int disk_write(int n) { return n; }
static int disk_read(int n) { return n; }
struct ops disk = { .write = disk_write };
void start(void) { on_read(&disk, disk_read); }
",
    );
    expect![[r#"
        $ graph callers disk_write
        disk_write  disk.c:2
        1 caller, 1 indirect
        core.c
          2  put  int put(const struct ops *o) { return o->write(1); }  [via ops.write, inferred]
        note: Its name is used without a call in 1 place.
        next: snapdex graph references disk_write

        $ graph callers disk_read
        disk_read  disk.c:3
        1 caller, 1 indirect
        core.c
          3  get  int get(const struct ops *o) { return o->read(1); }  [via ops.read, inferred]
        note: Its name is used without a call in 1 place.
        next: snapdex graph references disk_read

        $ graph implementations ops.write
        ops.write  ops.h:1
        1 implementation
        disk.c
          2  static int disk_write(int n) { return n; }  [inferred]
    "#]]
    .assert_eq(&project.transcript(&[
        "graph callers disk_write",
        "graph callers disk_read",
        "graph implementations ops.write",
    ]));
}

#[test]
fn handlers_callbacks_and_prefixes_have_callers() {
    let project = Project::indexed(
        "//- /app.py
def on_open(): ...
def on_idle(): ...
HANDLERS = {'open': on_open}
def handle(kind):
    HANDLERS[kind]()
def twice(work):
    work()
twice(on_idle)
class Visitor:
    def visit(self, kind):
        name = 'visit_' + kind
        getattr(self, name)()
class Printer(Visitor):
    def visit_text(self): ...
class Guest:
    def visit_museum(self): ...
",
    );
    expect![[r#"
        $ graph callers on_open
        on_open  app.py:1
        1 caller, 1 indirect
        app.py
          5  handle  HANDLERS[kind]()  [via HANDLERS, inferred]
        note: Its name is used without a call in 1 place.
        next: snapdex graph references on_open

        $ graph callers on_idle
        on_idle  app.py:2
        1 caller, 1 indirect
        app.py
          7  twice  work()  [via twice, inferred]
        note: Its name is used without a call in 1 place.
        next: snapdex graph references on_idle

        $ graph callers visit_text
        Printer.visit_text  app.py:14
        1 caller, 1 indirect
        app.py
          12  Visitor.visit  getattr(self, name)()  [via Visitor, inferred]
        next: snapdex graph tests visit_text

        $ graph callers visit_museum
        Guest.visit_museum  app.py:16
        no resolved callers
        note: Names like `visit_…` are put together at app.py:11.
        note: Uses by reflection, or from outside the index, are not seen.
        next: snapdex graph references visit_museum
    "#]]
    .assert_eq(&project.transcript(&[
        "graph callers on_open",
        "graph callers on_idle",
        "graph callers visit_text",
        "graph callers visit_museum",
    ]));
}

#[test]
fn a_presumed_caller_is_still_a_candidate_for_a_namesake() {
    let project = Project::indexed(
        "//- /pets.py
class Cat:
    def feed(self): ...
class Dog:
    def feed(self): ...
def tend(pet):
    pet.feed()
tend(Cat())
",
    );
    expect![[r#"
        $ graph callers Cat.feed
        Cat.feed  pets.py:2
        1 caller
        pets.py
          6  tend  pet.feed()  [inferred]
        next: snapdex graph tests Cat.feed

        $ graph callers Dog.feed
        Dog.feed  pets.py:4
        no resolved callers
        1 candidate: unresolved uses of the same name; likeliest first
        pets.py
          6  tend  pet.feed()
        note: Candidates may mean 1 other definition of `feed` outside tests.
        next: snapdex graph tests Dog.feed
    "#]]
    .assert_eq(&project.transcript(&["graph callers Cat.feed", "graph callers Dog.feed"]));
}
