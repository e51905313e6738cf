use crate::fixture::check;

const ITEMS: &str = "
//- items.py
class Item:
    def send(self): ...
class Other:
    def send(self): ...
def send(): ...
";

fn check_with_items(app: &str) {
    check(&format!("{ITEMS}//- app.py\nfrom items import *\nfrom typing import *{app}"));
}

#[test]
fn a_fields_method_is_no_self_call() {
    check_with_items(
        "
class Relay:
    declared: Other
    def __init__(self, unknown):
        self.item = Item()
        self.unknown = unknown
    @property
    def current(self) -> Optional[Item]: ...
    def send(self):
        self.item.send()
#                 ^^^^ items.py:Item.send inferred
        self.declared.send()
#                     ^^^^ items.py:Other.send
        self.unknown.send()
#                    ^^^^ unresolved
        self.current.send()
#                    ^^^^ items.py:Item.send
        self.send()
#            ^^^^ Relay.send
",
    );
}

#[test]
fn chains_use_what_each_call_returns() {
    check_with_items(
        "
def declared() -> 'Item | None': ...
def inferred():
    return Other()
async def later() -> Item: ...
async def main(anything):
    declared().send()
#              ^^^^ items.py:Item.send
    inferred().send()
#              ^^^^ items.py:Other.send inferred
    (await later()).send()
#                   ^^^^ items.py:Item.send
    anything().send()
#              ^^^^ unresolved
",
    );
}

#[test]
fn collections_hand_on_their_elements() {
    check_with_items(
        "
Table = Dict[str, List[Item]]
def main(table: Table, pair: tuple[Item, Other], *rest: Other):
    for name, row in table.items():
        for position, item in enumerate(sorted(row, key=lambda each: each.send())):
#                                                                         ^^^^ items.py:Item.send inferred
            item.send()
#                ^^^^ items.py:Item.send inferred
    table['a'][0].send()
#                 ^^^^ items.py:Item.send
    _, second = pair
    second.send()
#          ^^^^ items.py:Other.send inferred
    [each for each in rest].pop().send()
#                                 ^^^^ items.py:Other.send inferred
",
    );
}

#[test]
fn type_variables_are_bound_by_receivers_and_arguments() {
    check_with_items(
        "
T = TypeVar('T')
Bounded = TypeVar('Bounded', bound=Other)
class Box(Generic[T]):
    def __init__(self, content: T):
        self.content = content
    def get(self) -> T: ...
class ItemBox(Box[Item]): ...
def make(kind: Type[T]) -> T: ...
def first[U](items: list[U]) -> U: ...
def main(box: ItemBox, bounded: Bounded):
    box.get().send()
#             ^^^^ items.py:Item.send
    Box(Other()).content.send()
#                        ^^^^ items.py:Other.send inferred
    make(Item).send()
#              ^^^^ items.py:Item.send
    first([Other()]).send()
#                    ^^^^ items.py:Other.send
    bounded.send()
#           ^^^^ items.py:Other.send
",
    );
}

#[test]
fn tests_and_casts_narrow_a_type() {
    check_with_items(
        "
def main(value, third):
    if isinstance(value, Item):
        value.send()
#             ^^^^ items.py:Item.send
    value.send()
#         ^^^^ unresolved
    cast(Other, value).send()
#                      ^^^^ items.py:Other.send
    assert isinstance(third, Other)
    third.send()
#         ^^^^ items.py:Other.send
",
    );
}

#[test]
fn with_and_except_bind_what_they_are_given() {
    check_with_items(
        "
from contextlib import contextmanager
class Session:
    def __enter__(self) -> Item: ...
class Failure(Exception):
    def send(self): ...
@contextmanager
def opened():
    yield Other()
def main():
    try:
        with Session() as item, opened() as other:
            item.send()
#                ^^^^ items.py:Item.send inferred
            other.send()
#                 ^^^^ items.py:Other.send inferred
    except Failure as failure:
        failure.send()
#               ^^^^ Failure.send
",
    );
}

#[test]
fn values_that_depend_on_themselves_end() {
    check_with_items(
        "
def ping():
    return pong()
def pong():
    return ping()
def nest(value):
    return [nest(value)]
ping().send()
#      ^^^^ unresolved
nest(1)[0].send()
#          ^^^^ unresolved
",
    );
}
