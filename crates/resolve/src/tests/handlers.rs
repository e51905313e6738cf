//! Functions as values.

use crate::fixture::check;

#[test]
fn c_stores_functions_in_fields_tables_and_parameters() {
    check(
        r#"
//- /ops.h
struct ops { const char *name; int (*write)(int); int (*read)(int); };
void each(int count, int (*visit)(int));
//- /each.c
#include "ops.h"
static struct ops last;
void each(int count, int (*visit)(int)) {
    last.read = visit;
//              ^ stored in read of ops.h:ops.read
    visit(count);
}
//- /disk.c
#include "ops.h"
static int put(int n) { return n; }
enum { limit };
const struct ops named = { .write = put };
//                                  ^ stored in write of ops.h:ops.write
const struct ops placed[] = { { 0 }, { "b", 0, put } };
//                                             ^ stored in read of ops.h:ops.read
int (*table[])(int) = { put, &put };
//                      ^ stored in table of table
void set(struct ops *o) {
    o->read = put;
//            ^ stored in read of ops.h:ops.read
    each(limit, put);
//       ^ stored in nothing
//              ^ stored in visit of each.c:each
    if (o->read == put) return;
//                 ^ stored in nothing
    int (*local)(int) = put;
    local(1);
//  ^ runs put inferred
}
"#,
    );
}

#[test]
fn python_keeps_handlers_in_dictionaries_and_lists() {
    check(
        r#"
//- /app.py
def on_open(): ...
def on_close(): ...
TABLE = {"open": on_open}
#                ^ stored in TABLE of TABLE
TABLE["close"] = on_close
#                ^ stored in TABLE of TABLE
class Bus:
    def __init__(self):
        self.listeners = []
    def listen(self, listener):
        self.listeners.append(listener)
#                             ^ stored in listeners of Bus.listeners
    def emit(self, kind):
        for each in self.listeners:
            each()
#           ^ runs Bus.listeners inferred
        handler = TABLE.get(kind)
        handler()
#       ^ runs TABLE inferred
        chosen = {1: on_open, 2: on_close}[kind]
        chosen()
#       ^ runs on_open inferred, on_close inferred
Bus().listen(listener=on_open)
#                     ^ stored in listener of Bus.listen
"#,
    );
}

#[test]
fn go_javascript_ruby_and_php_store_functions_too() {
    check(
        r#"
//- /a.go
package a
type Command struct { Run func() }
func build() {}
var root = Command{Run: build}
//                      ^ stored in Run of Command.Run
var byName = map[string]func(){"build": build}
//                                      ^ stored in byName of byName
func retry(times int, work func()) { retry(1, build) }
//                                            ^ stored in work of retry
//- /b.js
function save() {}
const actions = { save, load() {} };
//                ^ stored in actions of actions
//                      ^ stored in actions of actions
function act(name) {
  const action = actions[name];
  action();
//^ runs actions inferred
}
//- /c.rb
class Job
  def done; end
  def after(hook) = hook.call
  def run = after(method(:done))
#                         ^ stored in hook of Job.after
end
//- /d.php
<?php
class Job {
  function done() {}
  function after($hook) { $this->after([$this, 'done']); }
//                                              ^ stored in $hook of Job.after
}
"#,
    );
}
