//! Calls that have no name where they stand.

use crate::fixture::check;

#[test]
fn pythons_syntax_runs_special_methods() {
    check(
        r#"
//- /money.py
class Money:
    def __add__(self, other) -> "Money": ...
    def __rmul__(self, factor): ...
    def __neg__(self): ...
    def __lt__(self, other): ...
    def __call__(self): ...
class Purse:
    def __getitem__(self, key) -> Money: ...
    def __setitem__(self, key, value): ...
    def __contains__(self, key): ...
    def __len__(self): ...
    def __iter__(self): ...
    def __enter__(self): ...
    def __exit__(self, *error): ...
//- /app.py
from money import Money, Purse
def spend(money: Money, purse: Purse, unknown):
    -(money + money) < 2 * money
#   ^ runs money.py:Money.__neg__, money.py:Money.__add__, money.py:Money.__rmul__
    money < money
#   ^ runs money.py:Money.__lt__
    money += money
#   ^ runs money.py:Money.__add__
    purse["a"] = purse["b"]
#   ^ runs money.py:Purse.__setitem__, money.py:Purse.__getitem__
    "a" in purse and len(purse)
#   ^ runs money.py:Purse.__contains__, money.py:Purse.__len__
    for each in purse: pass
#   ^ runs money.py:Purse.__iter__
    with purse: pass
#   ^ runs money.py:Purse.__enter__, money.py:Purse.__exit__
    money()
#   ^ runs money.py:Money.__call__
    unknown + 1, "a" + "b"
#   ^ runs nothing
"#,
    );
}

#[test]
fn assigning_to_a_property_runs_its_setter() {
    check(
        r#"
//- /cart.py
class Cart:
    @property
    def total(self): ...
    @total.setter
    def total(self, value): ...
def reset(cart: Cart):
    cart.total = 0
#   ^ runs Cart.total#2
    return cart.total
#               ^ Cart.total#1
"#,
    );
}

#[test]
fn calling_an_object_runs_its_call_operator() {
    check(
        r#"
//- /Fetch.swift
struct Fetch { func callAsFunction(_ id: Int) {} }
func load(fetch: Fetch) {
    fetch(1)
//  ^ runs Fetch.callAsFunction
}
//- /user.dart
class GetUser { void call(int id) {} }
void load(GetUser getUser) {
    getUser(1);
//  ^ runs GetUser.call
}
"#,
    );
}

#[test]
fn operators_and_indexing_run_methods() {
    check(
        r#"
//- /Sum.swift
struct Sum {
    static func + (left: Sum, right: Sum) -> Sum { left }
    subscript(index: Int) -> Int { index }
}
func add(sum: Sum) {
    let twice = sum + sum
//                  ^ Sum.+
    let first = sum[0]
//  ^ runs Sum.subscript
}
//- /sum.dart
class Sum {
  Sum operator *(int factor) => this;
  bool operator <(Sum other) => true;
  int operator [](int index) => index;
}
void add(Sum sum) {
  print([sum * 2, sum < sum, sum[0]]);
//           ^ Sum.*
//                    ^ Sum.<
//^ runs Sum.[]
}
//- /Sum.scala
class Sum { def +(other: Sum): Sum = this }
object Main { def add(sum: Sum) = sum + sum }
//                                    ^ Sum.+
//- /sum.php
<?php
class Sum implements ArrayAccess { function offsetGet($at) {} function offsetSet($at, $value) {} function __invoke() {} }
function add(Sum $sum) { $sum[0] = $sum[1]; $sum(); }
//       ^ runs Sum.offsetSet, Sum.offsetGet, Sum.__invoke
//- /sum.rb
class Sum
  attr_accessor :total
  def [](at) = at
  def -@ = self
  def add = self.total += (-self)[0]
#     ^ runs Sum.total, Sum.-@, Sum.[] inferred
end
"#,
    );
}
