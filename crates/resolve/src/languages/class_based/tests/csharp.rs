use crate::fixture::check;

#[test]
fn names_are_found_by_namespace_and_using() {
    check(
        "
//- Core/Cart.cs
namespace Shop.Core { public class Cart { public class Line {} } public class Timer {} }
namespace Shop { public static class Money { public static int Round(int cents) => cents; } }
//- Tax/Rate.cs
namespace Tax;
public class Rate {} public class Rate<T> {} public class AuditAttribute {}
//- App/Usings.cs
global using Tax;
//- App/Till.cs
using Shop.Core;
//    ^^^^ imports Core
using Timer = System.Threading.Timer;
using static Shop.Money;
namespace App;
 [Audit]
//^^^^^ Tax/Rate.cs:AuditAttribute
class Till {
  Cart.Line line; Rate flat; Rate<int> steps;
//     ^^^^ Core/Cart.cs:Cart.Line
//                ^^^^ Tax/Rate.cs:Rate#1
//                           ^^^^ Tax/Rate.cs:Rate#2
  void Run() { Round(1); new Timer(); Shop.Money.Round(2); }
//             ^^^^^ Core/Cart.cs:Money.Round
//                           ^^^^^ external
//                                               ^^^^^ Core/Cart.cs:Money.Round
}
//- Other/Far.cs
class Far { void Run() { new Cart(); new Rate(); } }
//                           ^^^^ unresolved
//                                       ^^^^ unresolved
",
    );
}

#[test]
fn partial_classes_constructors_and_overloads() {
    check(
        r#"
//- A.cs
class Base { public Base(int id) {} public virtual void Save() {} }
interface IPriced { int Price(); }
partial class Cart : Base {
//                   ^^^^ extends Base
  public Cart() : this(1) { Add(1); Add("x"); Add(1, 2); }
//                ^^^^ B.cs:Cart.Cart
//                          ^^^ B.cs:Cart.Add#1
//                                  ^^^ B.cs:Cart.Add#2
//                                            ^^^ B.cs:Cart.Add#3
  public int Price() => 0;
//           ^^^^^ overrides IPriced.Price
}
//- B.cs
partial class Cart : IPriced {
//                   ^^^^^^^ implements A.cs:IPriced
  public Cart(int id) : base(id) {}
//                      ^^^^ A.cs:Base.Base
  void Add(int count) {} void Add(string name) {} void Add(int a, int b, int c = 0) {}
  public override void Save() { base.Save(); Cart other = new(2); }
//                     ^^^^ overrides A.cs:Base.Save
//                                   ^^^^ A.cs:Base.Save
//                                                        ^^^ Cart.Cart
}
"#,
    );
}

#[test]
fn types_flow_through_chains_and_extensions() {
    check(
        r#"
//- Shop.cs
namespace Shop;
record Item(string Name) { public int Price() => 0; }
static class Extras { public static Item Cheapest(this IEnumerable<Item> items) => null; }
//- App.cs
using Shop;
class App {
  List<Item> Items { get; }
  Dictionary<string, Item> Named;
  Task<Item> Load() => null;
  async void Run(object thing, Widget widget) {
    Items?.Cheapest().Price();
//         ^^^^^^^^ Shop.cs:Extras.Cheapest
//                    ^^^^^ Shop.cs:Item.Price
    (await Load()).Price();
//                 ^^^^^ Shop.cs:Item.Price
    Items.Where(item => item.Price() > 0);
//                           ^^^^^ Shop.cs:Item.Price inferred
    foreach (var item in Items) item.Price();
//                                   ^^^^^ Shop.cs:Item.Price inferred
    if (thing is Item found) found.Price();
//                                 ^^^^^ Shop.cs:Item.Price
    if (Named.TryGetValue("a", out var named)) named.Price();
//                                                   ^^^^^ Shop.cs:Item.Price inferred
    widget.Price(); widget.Cheapest();
//         ^^^^^ external
//                         ^^^^^^^^ unresolved
  }
}
"#,
    );
}
