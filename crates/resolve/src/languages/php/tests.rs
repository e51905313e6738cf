use crate::fixture::check;

#[test]
fn names_go_through_namespaces_and_imports() {
    check(
        r"
//- src/Cart.php
<?php
namespace Shop\Model;
class Cart { function __construct() {} static function empty() {} }
function total() {}
//- src/helpers.php
<?php
function helper() {}
function str_contains() {}
class Logger {}
//- src/App.php
<?php
namespace Shop;
use Shop\Model\{Cart as Basket};
//              ^^^^ imports src/Cart.php
use function Shop\Model\total;
use Psr\Log\Logger;
//          ^^^^^^ imports external
require __DIR__ . '/helpers.php';
//      ^^^^^^^ imports src/helpers.php
$a = new Basket();
//       ^^^^^^ src/Cart.php:Cart.__construct
$a = Model\Cart::empty();
//               ^^^^^ src/Cart.php:Cart.empty
$a = total() + helper() + str_contains();
//   ^^^^^ src/Cart.php:total
//             ^^^^^^ src/helpers.php:helper
//                        ^^^^^^^^^^^^ external
$a = new Logger();
//       ^^^^^^ external
",
    );
}

#[test]
fn members_come_from_the_class_then_its_traits_then_its_parent() {
    check(
        r"
//- shop.php
<?php
interface Priced { function price(); }
trait Counts { function count() {} }
class Base { function count() {} function save(): static {} }
class Cart extends Base implements Priced {
    use Counts { count as size; }
    function price() {
//           ^^^^^ overrides Priced.price
        $this->count(); parent::count(); $this->size();
//             ^^^^^ Counts.count
//                              ^^^^^ Base.count
//                                              ^^^^ Counts.count
        static::save()->price();
//                      ^^^^^ Cart.price
        (new self)->price();
//                  ^^^^^ Cart.price
    }
}
",
    );
}

#[test]
fn receivers_have_declared_documented_and_tested_types() {
    check(
        r"
//- shop.php
<?php
class Item { function price() {} }
/** @template T */
class Box { /** @return T */
    function other() {}
    /** @return T */
    function get() {}
}
class Cart {
    /** @var Item[] */
    private array $items;
    private $last;
    function __construct(private ?Item $first, Item $last) { $this->last = $last; }
    /** @param Box<Item> $box */
    function total($box, $any) {
        $this->first?->price(); $this->last->price();
//                     ^^^^^ Item.price
//                                           ^^^^^ Item.price inferred
        foreach ($this->items as $key => $item) $item->price();
//                                                     ^^^^^ Item.price inferred
        $box->get()->price();
//                   ^^^^^ Item.price
        if ($any instanceof Item) { $any->price(); }
//                                        ^^^^^ Item.price
        $any->price();
//            ^^^^^ Item.price inferred
    }
}
",
    );
}
