//! Types from use.

use snapdex_model::{ReferenceKind, Target};

use crate::changed_lookups;
use crate::fixture::{Project, check};

const SHAPES: &str = r#"
//- /shapes.py
class Shape:
    def area(self): ...
class Square(Shape):
    def area(self): ...
class Circle(Shape):
    def area(self): ...
class Field:
    def area(self): ...
"#;

#[test]
fn a_parameter_has_the_type_of_what_is_passed_where_that_agrees() {
    check(&format!(
        r#"{SHAPES}
//- /measure.py
def one(a):
    a.area()
#     ^ shapes.py:Square.area inferred
def related(b):
    b.area()
#     ^ shapes.py:Shape.area inferred
def unrelated(c):
    c.area()
#     ^ unresolved
def forward(count, d):
    forward(count - 1, d)
    last(e=d)
def last(e):
    e.area()
#     ^ shapes.py:Field.area inferred
//- /app.py
from measure import *
from shapes import *
one(Square())
related(Square()), related(Circle())
unrelated(Square()), unrelated(Field())
forward(3, Field())
//- /tests/test_measure.py
from measure import one
from shapes import Field
one(Field())
"#
    ));
}

#[test]
fn a_field_has_the_type_of_what_is_stored_in_it() {
    check(&format!(
        r#"{SHAPES}
//- /plan.py
class Plan:
    def __init__(self, first):
        self.first, self.last, self.rest = first, None, []
    def keep(self, other):
        self.rest.append(other)
    def measure(self):
        self.first.area()
#                  ^ shapes.py:Square.area inferred
        self.last.area()
#                 ^ shapes.py:Circle.area inferred
        [each.area() for each in self.rest]
#             ^ shapes.py:Field.area inferred
//- /app.py
from plan import Plan
from shapes import *
plan = Plan(Square())
plan.last = Circle()
plan.keep(Field())
"#
    ));
}

#[test]
fn the_members_that_a_value_is_asked_for_single_out_its_class() {
    check(
        r#"
//- /things.py
class Door:
    def shut(self): ...
    def bolt(self): ...
    def get(self): ...
class Book:
    def shut(self): ...
    def skim(self): ...
//- /app.py
import requests
def leave(a, b, c, book, d, e):
    a.shut(), a.bolt()
#     ^ things.py:Door.shut inferred
    b.shut()
#     ^ unresolved
    c.bolt(), c.raise_for_status(requests.codes)
#     ^ unresolved
    book.shut()
#        ^ things.py:Book.shut inferred
    d.get()
#     ^ unresolved
    e.skim()
#     ^ unresolved
//- /plain.rb
class Book; def skim; end; end
def read(e) = e.skim
#               ^ Book.skim inferred
//- /framed.rb
def show(e) = render(e.skim)
#                      ^ unresolved
"#,
    );
}

#[test]
fn ruby_blocks_and_mixins_take_their_types_from_use() {
    check(
        r#"
//- /lib/items.rb
class Apple; def price; end; end
class Pear; def price; end; end
module Taxed
  def gross = rate
#             ^ Basket.rate inferred
end
class Rental; def rate; end; end
class Basket
  include Taxed
  attr_accessor :gift
  def initialize; @items = []; @named = {}; end
  def rate; end
  def <<(item) = @items << item
  def []=(key, item); @named[key] = item; end
  def each(&block) = @items.each(&block)
  def sample; yield Pear.new; end
  def total
    @named.each { |_, one| one.price }
#                              ^ Pear.price inferred
    gift.price
#        ^ Pear.price inferred
  end
end
//- /lib/app.rb
basket = Basket.new
basket << Apple.new
# ^ runs lib/items.rb:Basket.<< inferred
basket[:a] = Pear.new
# ^ runs lib/items.rb:Basket.[]= inferred
basket.gift = Pear.new
basket.each { |one| one.price }
#                       ^ lib/items.rb:Apple.price inferred
basket.sample { |one| one.price }
#                         ^ lib/items.rb:Pear.price inferred
"#,
    );
}

#[test]
fn ruby_reads_its_standard_idioms() {
    check(
        r#"
//- /lib/mail.rb
class Letter; def seal; end; end
class Parcel; def seal; end; end
class Office
  include Singleton
  extend Forwardable
  def_delegators :@letter, :seal
  if RUBY_VERSION < "2.0"
    def open; end
  else
    def open; end
  end
end
module Mail
  def self.new = Letter.new
end
def post(thing)
  Mail.new.seal
# ^ Mail.new
#          ^ Letter.seal inferred
  Office.instance.open
#                 ^ Office.open#2
  Office.instance.seal
#                 ^ Office.seal
  case thing
  when Parcel then thing.seal
#                        ^ Parcel.seal
  end
end
"#,
    );
}

#[test]
fn javascript_and_php_presume_types_and_typescript_does_not() {
    check(
        r#"
//- /a.js
export class Cat { feed() {} }
export class Dog { feed() {} }
export function tend(pet) { pet.feed(); }
//                              ^ Dog.feed inferred
export function visit(callback) { callback(new Cat()); }
//- /b.js
import { Dog, tend, visit } from "./a.js";
tend(new Dog());
visit((one) => one.feed());
//                 ^ a.js:Cat.feed inferred
//- /c.ts
import { Dog } from "./a.js";
function typed(pet: any) { pet.feed(); }
//                             ^ unresolved
typed(new Dog());
//- /d.php
<?php
class Fish { function feed() {} }
class Bird { function feed() {} }
function tend($pet) { $pet->feed(); }
//                          ^ Bird.feed inferred
tend(new Bird());
"#,
    );
}

#[test]
fn a_presumed_call_stays_a_candidate_for_its_namesakes() {
    let project =
        Project::parse(&format!("{SHAPES}//- /a.py\nfrom shapes import *\ndef one(a): a.area()\none(Field())"));
    let edges = project.resolve().remove(0).references;
    let of_area = Vec::from_iter(edges.iter().filter(|site| site.name == "area"));
    assert_eq!(Vec::from_iter(of_area.iter().map(|site| site.kind)), [ReferenceKind::Presumes, ReferenceKind::Call]);
    assert_eq!(of_area[0].target, Target::Unresolved);
}

#[test]
fn an_edit_disturbs_only_the_files_that_presume_from_it() {
    let project = |body: &str| {
        Project::parse(&format!(
            "{SHAPES}//- /app.py\nfrom measure import *\nfrom shapes import *\ndef run():\n    {body}\n\
            //- /measure.py\ndef one(a, note): a.area()\n//- /other.py\nfrom app import run\ndef two(b): b.area()"
        ))
    };
    let before = project("one(Square(), 'old')");
    let disturbed = |body| {
        let changed = changed_lookups("app.py", before.outline_at("app.py"), project(body).outline_at("app.py"));
        let edges = before.resolve().into_iter().skip(1);
        Vec::from_iter(edges.map(|edges| edges.lookups.iter().any(|key| changed.contains(key))))
    };
    assert_eq!(disturbed("one(Square(), 'new'); print(Circle())"), [false, false, false]);
    assert_eq!(disturbed("one(Circle(), 'old')"), [true, false, false]);
}
