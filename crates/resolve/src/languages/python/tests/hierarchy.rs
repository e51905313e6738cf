use crate::fixture::check;

#[test]
fn a_call_through_a_base_leads_to_the_base_and_overrides_lead_on() {
    check(
        "
//- base.py
class Shape:
    def area(self): ...
    def describe(self): ...
//- app.py
from base import Shape
class Square(Shape):
#            ^^^^^ extends base.py:Shape
    def area(self):
#       ^^^^ overrides base.py:Shape.area
        self.describe()
#            ^^^^^^^^ base.py:Shape.describe
        return super().area()
#                      ^^^^ base.py:Shape.area
    def corners(self): ...
#       ^^^^^^^ none
def measure(shape: Shape):
    shape.area()
#         ^^^^ base.py:Shape.area
",
    );
}

#[test]
fn a_diamond_is_searched_in_resolution_order() {
    check(
        "
//- app.py
class Top:
    def run(self): ...
class Left(Top): ...
class Right(Top):
    def run(self): ...
class Bottom(Left, Right): ...
Bottom().run()
#        ^^^ Right.run
",
    );
}

#[test]
fn self_and_cls_stand_for_the_subclass() {
    check(
        "
//- app.py
class Base:
    @classmethod
    def create(cls):
        return cls()
    def chained(self):
        return self
    def run(self): ...
class Child(Base):
    def run(self): ...
Child.create().chained().run()
#                        ^^^ Child.run inferred
",
    );
}

#[test]
fn what_an_external_base_may_have_is_a_candidate() {
    check(
        "
//- app.py
from unittest import TestCase
class Mixin:
    def helper(self):
        self.hook()
#            ^^^^ unresolved
class Checks(TestCase, Mixin):
    def test_it(self):
        self.fail()
#            ^^^^ unresolved
        self.helper()
#            ^^^^^^ Mixin.helper
",
    );
}

#[test]
fn inheritance_cycles_end() {
    check(
        "
//- a.py
from b import B
class A(B):
    def own(self):
        self.theirs()
#            ^^^^^^ b.py:B.theirs
        self.absent()
#            ^^^^^^ unresolved
//- b.py
from a import A
class B(A):
    def theirs(self): ...
",
    );
}

#[test]
fn an_override_takes_its_parameters_types_from_the_base() {
    check(
        "
//- app.py
class Stream:
    def close(self): ...
class Server:
    def handle(self, address: str, stream: Stream): ...
class Echo(Server):
    def handle(self, address, stream):
        stream.close()
#              ^^^^^ Stream.close inferred
",
    );
}
