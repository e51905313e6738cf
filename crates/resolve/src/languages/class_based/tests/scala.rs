use crate::fixture::check;

#[test]
fn imports_packages_and_companions() {
    check(
        r#"
//- Cart.scala
package shop
package core
case class Cart(size: Int) { def total: Int = 0; def add(n: Int)(m: Int): Cart = this }
object Cart { def apply(name: String): Cart = null; def empty = Cart(0) }
//                                                              ^^^^ Cart#1
//- package.scala
package object shop { def round(cents: Int) = cents }
//- Main.scala
package shop
import core.{Cart => Basket}
import java.util.Timer
class Main {
  Basket("x").add(1)(2).total
//            ^^^ Cart.scala:Cart.add
//                      ^^^^^ Cart.scala:Cart.total
  Basket("x")
//^^^^^^ Cart.scala:Cart.apply
  round(1)
//^^^^^ package.scala:round
  new Timer()
//    ^^^^^ external
  def local = { import Basket._; empty }
//                               ^^^^^ Cart.scala:Cart.empty
}
//- Timer.scala
package shop
class Timer
"#,
    );
}

#[test]
fn types_flow_through_lambdas_patterns_and_implicits() {
    check(
        r#"
//- Main.scala
trait A { def name = "a" }
trait B extends A { override def name = "b" }
//                               ^^^^ overrides A.name
class Item extends A with B { def price(tax: Int) = 0 }
case class Line(item: Item)
class Till(val line: Line) {
  def pay = { import line._; import item._; price(1) }
//                                          ^^^^^ Item.price
}
object Main {
  implicit class Rich(item: Item) { def isFree = true }
  def run(items: List[Item], thing: Any) = {
    items.map(_.price(1))
//              ^^^^^ Item.price inferred
    items.foreach { item => item price 2 }
//                               ^^^^^ Item.price inferred
    for (item <- items) item.name
//                           ^^^^ B.name inferred
    thing match { case Line(item) => item.price(3) }
//                                        ^^^^^ Item.price inferred
    items.head.isFree
//             ^^^^^^ Main.Rich.isFree
  }
}
"#,
    );
}
