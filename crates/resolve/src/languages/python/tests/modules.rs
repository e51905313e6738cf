use crate::fixture::check;

#[test]
fn renamed_imports_lead_to_the_definition() {
    check(
        "
//- shop/__init__.py
from .billing import total as grand_total
from . import billing
//- shop/billing.py
def total(): ...
//- app.py
import shop.billing as books
#      ^^^^ imports shop/billing.py
import shop
from shop import grand_total as amount
#                ^^^^^^^^^^^ shop/billing.py:total
amount()
#^^^^^ shop/billing.py:total
books.total()
#     ^^^^^ shop/billing.py:total
shop.billing.total()
#            ^^^^^ shop/billing.py:total
again = amount
again()
#^^^^ shop/billing.py:total
#^^^^ reads again
",
    );
}

#[test]
fn stars_are_followed_through_packages_and_cycles() {
    check(
        "
//- lib/__init__.py
from .shapes import *
//- lib/shapes.py
from lib import *
from os.path import *
from .round import *
//- lib/round.py
from .shapes import *
def area(): ...
//- app.py
from lib import *
import lib
area()
#^^^ lib/round.py:area
lib.area()
#   ^^^^ lib/round.py:area
lib.absent()
#   ^^^^^^ unresolved
",
    );
}

#[test]
fn imports_that_only_lead_to_each_other_are_unresolved() {
    check(
        "
//- a.py
from b import ghost
ghost()
#^^^^ unresolved
//- b.py
from a import ghost
",
    );
}

#[test]
fn relative_imports_count_their_dots() {
    check(
        "
//- pkg/__init__.py
//- pkg/util.py
def helper(): ...
//- pkg/deep/__init__.py
//- pkg/deep/util.py
def helper(): ...
//- pkg/deep/user.py
from ..util import helper as outer
from . import util
#      ^^^^^^ imports pkg/deep/__init__.py, pkg/deep/util.py
from .gone import lost
outer()
#^^^^ pkg/util.py:helper
util.helper()
#    ^^^^^^ pkg/deep/util.py:helper
lost()
#^^^ unresolved
",
    );
}

#[test]
fn each_service_imports_from_its_own_folder_and_src() {
    check(
        "
//- billing/src/core/__init__.py
def start(): ...
//- billing/tests/test_start.py
from core import start
from shared import log
start()
#^^^^ billing/src/core/__init__.py:start
log()
#^^ libs/shared/__init__.py:log
//- libs/shared/__init__.py
def log(): ...
//- mail/core/__init__.py
def start(): ...
//- mail/main.py
from core import start
start()
#^^^^ mail/core/__init__.py:start
",
    );
}

#[test]
fn the_manifest_names_further_roots() {
    check(
        "
//- pyproject.toml
[tool.pytest.ini_options]
pythonpath = ['tools/python']
//- tools/python/report.py
def build(): ...
//- tests/test_report.py
import report
report.build()
#      ^^^^^ tools/python/report.py:build
",
    );
}

#[test]
fn a_package_needs_no_init() {
    check(
        "
//- company/billing/tax.py
def rate(): ...
//- app.py
from company.billing import tax
tax.rate()
#   ^^^^ company/billing/tax.py:rate
",
    );
}

#[test]
fn a_module_inside_a_package_does_not_hide_an_external_one() {
    check(
        "
//- pkg/__init__.py
//- pkg/json.py
import json
#      ^^^^ imports external
def dumps():
    json.dumps()
#        ^^^^^ external
//- scripts/requests.py
def get(): ...
//- app.py
from requests import get
get()
#^^ unresolved
",
    );
}

#[test]
fn a_fallback_does_not_hide_the_import() {
    check(
        "
//- fast.py
def parse(): ...
//- app.py
try:
    from fast import parse
    import yaml
except ImportError:
    parse = yaml = None
def main():
    parse()
#   ^^^^^ fast.py:parse
    yaml.load()
#        ^^^^ external
",
    );
}
