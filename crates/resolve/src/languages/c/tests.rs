use crate::fixture::check;

#[test]
fn a_prototype_leads_to_the_definition() {
    check(
        r#"
//- include/shop/cart.h
int total(int count);
int in_assembly(void);
extern int rate;
//- src/cart.c
#include <shop/cart.h>
//        ^^^^ imports include/shop/cart.h
int rate = 3;
int total(int count) { return count * rate; }
//                                    ^^^^ rate
//- src/main.c
#include "shop/cart.h"
//        ^^^^ imports include/shop/cart.h
#include <stdio.h>
//        ^^^^^ imports external
int later(void);
int main(void) {
    total(rate);
//  ^^^^^ src/cart.c:total
//        ^^^^ src/cart.c:rate
    in_assembly();
//  ^^^^^^^^^^^ include/shop/cart.h:in_assembly
    later();
//  ^^^^^ later#2
}
int later(void) { return 0; }
"#,
    );
}

#[test]
fn static_functions_and_macros_stay_in_their_file() {
    check(
        r#"
//- a.c
#define local static
#define LIMIT 3
static void helper(void) {}
local void hidden(void) {}
void a(void) { helper(); }
//             ^^^^^^ helper
//- b.c
void b(void) {
    helper();
//  ^^^^^^ unresolved
    hidden(LIMIT);
//  ^^^^^^ unresolved
//         ^^^^^ unresolved
    a();
//  ^ a.c:a inferred
}
//- unity.c
#include "a.c"
void c(void) { helper(); }
//             ^^^^^^ a.c:helper
"#,
    );
}

#[test]
fn the_c_library_binds_to_a_namesake_only_through_its_header() {
    check(
        r#"
//- compat/string.h
char *strdup(const char *text);
//- compat/strdup.c
char *strdup(const char *text) { return 0; }
//- plain.c
#include <string.h>
//        ^^^^^^ imports external
void plain(void) { strdup(""); }
//                 ^^^^^^ external
//- own.c
#include "compat/string.h"
void own(void) { strdup(""); }
//               ^^^^^^ compat/strdup.c:strdup
"#,
    );
}

#[test]
fn several_definitions_are_told_apart_by_includes_and_paths() {
    check(
        r#"
//- one/util.h
static inline int clamp(int n) { return n; }
//- two/util.h
#include "cycle.h"
static inline int clamp(int n) { return n; }
//- two/cycle.h
#include "util.h"
//- port.h
void flush(void);
void send_mail(void);
//- arm/port.c
void flush(void) {}
//- x86/port.c
void flush(void) {}
//- x86/port_win32.c
void flush(void) {}
//- tests/fake.c
void send_mail(void) {}
//- x86/boot.c
#include "../port.h"
void boot(void) { flush(); }
//                ^^^^^ x86/port.c:flush
//- main.c
#include "port.h"
#include "two/cycle.h"
int main(void) {
    clamp(1);
//  ^^^^^ two/util.h:clamp
    flush();
//  ^^^^^ unresolved
    send_mail();
//  ^^^^^^^^^ port.h:send_mail
}
"#,
    );
}

#[test]
fn conditional_definitions_are_chosen_by_branch() {
    check(
        r#"
//- api.h
#ifdef PREFIXED
#define pack my_pack
#endif
int pack(void);
//- api.c
#include "api.h"
#ifdef _WIN32
static void pause_briefly(void) {}
void a(void) { pause_briefly(); }
//             ^^^^^^^^^^^^^ pause_briefly#1
#else
static void pause_briefly(void) {}
#endif
#if 0
int pack(void) { it's not C }
#endif
int pack(void) { pause_briefly(); }
//               ^^^^^^^^^^^^^ pause_briefly#2
//- main.c
#include "api.h"
int main(void) { return pack(); }
//                      ^^^^ api.c:pack
"#,
    );
}

#[test]
fn fields_are_found_through_typedefs_pointers_and_results() {
    check(
        r#"
//- file.h
typedef struct file file;
struct ops { int (*read)(file *); };
struct file { const struct ops *ops; union { int fd; void *data; }; struct { int line; } at; };
typedef struct { file *files[4]; } table, *table_ptr;
table_ptr current(void);
//- file.c
#include "file.h"
static int read(file *f) {
    f->ops->read(f);
//          ^^^^ file.h:ops.read
    current()->files[0]->fd;
//                       ^^ file.h:file.fd
    return ((struct file *)f->data)->at.line;
//                                      ^^^^ file.h:file.line
}
static const struct ops plain = { .read = read };
//                  ^^^ file.h:ops
//                                 ^^^^ file.h:ops.read
//                                        ^^^^ read
void each(int (*read)(file *)) { read(0); }
//                               ^^^^ external
"#,
    );
}

#[test]
fn names_inside_macros_are_uses() {
    check(
        r#"
//- list.c
struct node { struct node *next; };
void fail(void) {}
void start(void) {}
#define CHECK(start) do { if (!start()) fail(); } while (0)
//                             ^^^^^ none
//                                      ^^^^ fail
#define for_each(n, head) for (n = head; n; n = n->next)
void walk(struct node *head, struct node *n) {
    for_each(n, head->next) {
//  ^^^^^^^^ for_each
//                    ^^^^ node.next
        CHECK(container_of(n, struct node, next));
//      ^^^^^ CHECK
//                                   ^^^^ node
//                                         ^^^^ node.next
    }
}
module_init(start)
//          ^^^^^ start
"#,
    );
}

#[test]
fn a_header_that_the_build_includes_is_found_by_its_place() {
    check(
        "
//- include/config.h
#define ENABLED(option) option
typedef struct point *handle;
struct point { int x; };
//- arch/arm/include/config.h
#define ENABLED(option) 0
//- arch/x86/boot.c
int boot(void *p) {
    ENABLED(1);
//  ^^^^^^^ include/config.h:ENABLED inferred
    return ((handle)(p))->x;
//                        ^ include/config.h:point.x
}
",
    );
}

#[test]
fn a_name_that_hundreds_of_files_define_leads_to_the_nearest() {
    let driver = |number| format!("//- drivers/d{number:03}/probe.c\nvoid probe(void) {{}}\n");
    let drivers: String = (0..150).map(driver).collect();
    let user = "//- drivers/d120/main.c\nvoid run(void) { probe(); }\n//               ^ drivers/d120/probe.c:probe inferred\n";
    check(&(drivers + user));
}
