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
",
    );
}
