use crate::fixture::check;

#[test]
fn a_module_is_seen_where_it_is_imported() {
    check(
        "
//- Sources/Shop/Cart.swift
public struct Cart { public func total() -> Int { 0 } }
//- Sources/Shop/Tax.swift
extension Cart {
  init(size: Int) {}
  func taxed() -> Int { total() }
//                      ^^^^^ Sources/Shop/Cart.swift:Cart.total
}
private func hidden() {}
//- Sources/App/main.swift
import Shop
//     ^^^^ imports Sources/Shop
func run() {
  Cart(size: 1).taxed()
//^^^^ Sources/Shop/Tax.swift:Cart.init
//              ^^^^^ Sources/Shop/Tax.swift:Cart.taxed
  Cart()
//^^^^ Sources/Shop/Cart.swift:Cart
  hidden()
//^^^^^^ unresolved
}
//- Tests/Mocks/Mock.swift
func mock() {}
//- Tests/Checks.swift
func check() { mock() }
//             ^^^^ Tests/Mocks/Mock.swift:mock
//- Sources/Other/Far.swift
func far() { Cart(); mock() }
//           ^^^^ unresolved
//                   ^^^^ unresolved
",
    );
}

#[test]
fn labels_choose_overloads_and_context_gives_types() {
    check(
        "
//- Main.swift
protocol Priced { func price() -> Int }
extension Priced { func isFree() -> Bool { true } }
class Base { func move(to: Int) {}; func move(by: Int) {} }
enum Event { case sold(Item), closed }
extension Array { func append(unique: Int) {} }
class Item: Base, Priced {
//          ^^^^ extends Base
//                ^^^^^^ implements Priced
  func price() -> Int { 0 }
//     ^^^^^ overrides Priced.price
  override func move(by: Int) { super.move(by: 1); move(to: 2) }
//              ^^^^ overrides Base.move#2
//                                    ^^^^ Base.move#2
//                                                 ^^^^ Base.move#1
  func send(_ event: Event, then: (Item) -> Void) {}
  func run(items: [Item], event: Event) {
    send(.closed) { $0.isFree() }
//        ^^^^^^ Event.closed
//                     ^^^^^^ Priced.isFree inferred
    let sent = send(.closed) { item in item.price() }
//             ^^^^ Item.send
//                                          ^^^^^ Item.price inferred
    guard let first = items.first else { return }
    let sum = 1 + first.price()
//                      ^^^^^ Item.price inferred
    if case .sold(let item) = event { item.price() }
//                                         ^^^^^ Item.price inferred
    switch event { case let .sold(item): item.price() }
//                           ^^^^ Event.sold
//                                            ^^^^^ Item.price inferred
    items.append(contentsOf: items)
//        ^^^^^^ external
  }
}
",
    );
}
