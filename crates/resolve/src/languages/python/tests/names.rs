use crate::fixture::check;

#[test]
fn locals_shadow_the_module() {
    check(
        "
//- app.py
def run(): ...
def by_parameter(run):
    run()
#   ^^^ external
def by_nesting():
    def run(): ...
    run()
#   ^^^ by_nesting.run
def by_comprehension(jobs):
    [run() for run in jobs]
#    ^^^ external
    run()
#   ^^^ run
def by_global():
    global run
    run = run()
#         ^^^ run
",
    );
}

#[test]
fn methods_do_not_see_their_class_body() {
    check(
        "
//- app.py
def size(): ...
class Box:
    def size(self):
        return size()
#              ^^^^ size
    length = size
#            ^^^^ Box.size
",
    );
}

#[test]
fn built_ins_never_bind_to_a_namesake() {
    check(
        "
//- cache.py
class Cache:
    def get(self, key): ...
    def is_dir(self): ...
def open(): ...
//- app.py
from pathlib import Path
def main(known: dict, path: Path):
    known.get(1)
#         ^^^ external
    {}.get(1)
#      ^^^ external
    open('file')
#   ^^^^ external
    path.is_dir()
#        ^^^^^^ external
    Path('.').is_dir()
#             ^^^^^^ unresolved
",
    );
}

#[test]
fn uses_that_are_not_plain_calls() {
    check(
        "
//- app.py
__all__ = ['handler']
#           ^^^^^^^ handler
def traced(function): ...
class Plain: ...
class Job:
    def __init__(self): ...
@traced
#^^^^^^ traced
def handler(job: 'list[Job]'):
#                      ^^^ Job
    register(handler)
#            ^^^^^^^ handler
    return f'{Job()} {Plain()}'
#             ^^^ Job.__init__
#                     ^^^^^ Plain
",
    );
}

#[test]
fn production_code_is_never_guessed_to_call_a_mock() {
    check(
        "
//- mail.py
class Mailer:
    def send_digest(self): ...
    def close(self): ...
//- tests/test_mail.py
class FakeMailer:
    def send_digest(self): ...
    def sent_count(self): ...
def test_fake(mailer):
    mailer.send_digest()
#          ^^^^^^^^^^^ unresolved
//- app.py
def notify(mailer):
    mailer.send_digest()
#          ^^^^^^^^^^^ mail.py:Mailer.send_digest inferred
    mailer.sent_count()
#          ^^^^^^^^^^ unresolved
    mailer.close()
#          ^^^^^ mail.py:Mailer.close inferred
",
    );
}

#[test]
fn a_tests_local_class_stays_in_that_test() {
    check(
        "
//- web.py
class App: ...
//- test_web.py
from web import App
def test_subclass():
    class App: ...
    App()
#   ^^^ test_subclass.App
def test_plain():
    App()
#   ^^^ web.py:App
",
    );
}

#[test]
fn overloads_give_the_type_and_the_body_gets_the_call() {
    check(
        "
//- app.py
from typing import overload
class One:
    def show(self): ...
class Two:
    def show(self): ...
@overload
def pick(key: int) -> One: ...
@overload
def pick(key: str) -> Two: ...
@overload
def pick(key: int, other: int) -> Two: ...
def pick(key, other=None): ...
pick(1).show()
#^^^ pick#4
#       ^^^^ One.show
pick('a').show()
#         ^^^^ Two.show
pick(1, other=2).show()
#                ^^^^ Two.show
",
    );
}

#[test]
fn a_tests_parameters_are_the_closest_fixtures() {
    check(
        "
//- conftest.py
import pytest
class App:
    def client(self): return Client()
class Client:
    def get(self): ...
@pytest.fixture
def app(): return App()
@pytest.fixture(scope='module')
def client(app):
    yield app.client()
def helper(): ...
//- tests/conftest.py
import pytest
@pytest.fixture
def app(): ...
//- tests/test_home.py
def test_home(app, client, helper):
#             ^^^ tests/conftest.py:app
#                  ^^^^^^ conftest.py:client
#                          ^^^^^^ none
    client.get()
#          ^^^ conftest.py:Client.get inferred
",
    );
}
