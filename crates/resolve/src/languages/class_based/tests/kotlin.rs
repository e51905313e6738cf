use crate::fixture::check;

#[test]
fn names_are_found_by_package_and_import() {
    check(
        "
//- shop/Cart.kt
package shop
class Cart(val size: Int = 0) {
  companion object {
    fun empty() = Cart()
//                ^^^^ Cart
  }
  fun total() = 0
}
fun round(cents: Int) = cents
fun Cart.isBig() = total() > 9
//                 ^^^^^ Cart.total
fun String.shout() = this
//- app/Main.kt
package app
import shop.Cart as Basket
//          ^^^^ imports shop/Cart.kt
import shop.isBig
import kotlin.math.round
fun main(name: String) {
  Basket.empty().total()
//       ^^^^^ shop/Cart.kt:Cart.Companion.empty
//               ^^^^^ shop/Cart.kt:Cart.total inferred
  Basket(size = 2).isBig()
//                 ^^^^^ shop/Cart.kt:isBig
  round(1.5)
//^^^^^ external
  name.shout()
//     ^^^^^ unresolved
}
",
    );
}

#[test]
fn lambdas_take_their_types_from_the_call() {
    check(
        r#"
//- Main.kt
class Item {
  fun price() = 0
}
class Order {
  fun add(item: Item) {}
}
@Target(AnnotationTarget.CLASS)
annotation class Audited
fun Item.toText() = ""
fun Order.toText() = ""
 @Audited
//^^^^^^^ Audited
fun show(dynamic: Library) = dynamic.value.toText()
//                                         ^^^^^^ unresolved
fun order(id: Int = 0, build: Order.() -> Unit) {}
fun run(items: List<Item>, thing: Any) {
  order { add(Item()) }
//^^^^^ order
//        ^^^ Order.add inferred
  items.filter { it.price() > 0 }.first().let { one -> one.price() }
//                  ^^^^^ Item.price inferred
//                                                         ^^^^^ Item.price inferred
  Order().apply { add(Item()) }
//                ^^^ Order.add inferred
//                    ^^^^ Item
  for (item in items) item.price()
//                         ^^^^^ Item.price inferred
  if (thing is Item) thing.price()
//                         ^^^^^ Item.price
}
"#,
    );
}

#[test]
fn kotlin_and_java_see_each_other() {
    check(
        "
//- Base.java
package shop;
public class Base {
  public void save(int id) {}
  public Base getParent() { return null; }
  void use(Cart cart) { cart.total(); }
//                           ^^^^^ Cart.kt:Cart.total
}
//- Cart.kt
package shop
class Cart : Base() {
  fun total() = 0
  override fun save(id: Int) {
//             ^^^^ overrides Base.java:Base.save
    super.save(id)
//        ^^^^ Base.java:Base.save
    this.parent.save(1)
//              ^^^^ Base.java:Base.save
  }
}
//- Other.cs
class Other { void Run() { new Cart(); } }
//                             ^^^^ unresolved
",
    );
}

#[test]
fn forms_that_the_grammar_misreads_keep_their_class() {
    check(
        r#"
//- Deck.kt
interface Pile
@Marked
internal open class Card<T>
  @Inject /* a /* nested */ comment */
  internal constructor(val id: Int) : Base(shuffled()) {
//                                         ^^^^^^^^ Card.Companion.shuffled
  var open = "${ "}" }"
    @Marked set(value) { field = value }
  fun flip(data: Int) { val in1 = suspend { 1 }
    open = when (data) { 1 if data > 0 -> $$"$a"; else -> "" }
    set(1, 2)
//  ^^^ Card.set
  }
  fun set(a: Int, b: Int) {}
  companion object { fun shuffled() = 1 } // the last
}
class Deck(pile: Pile) : Pile by wrapped(pile) {
//                               ^^^^^^^ wrapped
  val size get() = 1
  fun deal() { Card<Int>(1).flip(size) }
//                          ^^^^ Card.flip
//                               ^^^^ Deck.size
}
enum class Suit { RED { override fun rank() = 1 }, BLACK { override fun rank() = 2 }; abstract fun rank(): Int }
fun wrapped(pile: Pile) = pile
"#,
    );
}

#[test]
fn operators_call_their_functions() {
    check(
        "
//- Bag.kt
class Bag {
  operator fun invoke(count: Int) {}
  operator fun get(key: Int) = 1
  operator fun set(key: Int, value: Int) {}
  operator fun contains(item: Int) = true
}
operator fun Bag.plus(other: Bag): Bag = this
fun run(bag: Bag) {
  bag(1)
//   ^ Bag.invoke
  bag[1]
//   ^ Bag.get
  bag[1] = 2
//   ^ Bag.set
  val found = 1 in bag
//              ^ Bag.contains
  val both = bag + bag
//               ^ plus
}
",
    );
}

#[test]
fn an_extension_without_a_receiver_takes_the_innermost_this() {
    check(
        "
//- Order.kt
import outside.remember
class Order
class Builder {
  fun sized(size: Int) = apply { check() }
  fun check() { describe() }
//              ^^^^^^^^ describe#2
  fun build() = Order()
}
fun Order.describe() {}
fun Builder.describe() {}
fun run() {
  Builder().sized(1).build()
//                   ^^^^^ Builder.build inferred
  remember { Builder() }.build()
//                       ^^^^^ Builder.build inferred
}
",
    );
}
