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

#[test]
fn every_branch_of_a_condition_is_read_if_it_can_follow_the_others() {
    check(
        "
//- Log.cs
class Log {
#if NEW
    void Newer() { }
#elif OLD
    void Older() { }
#else
    void Oldest() { Older(); }
//                  ^^^^^ Log.Older
#endif
#if NEW
    void Write(int a) {
#else
    void Write(long a) { Newer();
//                       ^^^^^ unresolved
#endif
        Oldest();
//      ^^^^^^ Log.Oldest
    }
}
",
    );
}

#[test]
fn overloads_are_told_apart_by_names_type_arguments_and_interfaces() {
    check(
        "
//- Shop.cs
interface IOpen { void Open(); }
class Shop : IOpen {
    void IOpen.Open() => Open();
//                       ^^^^ Shop.Open#2
    void Open() { }
    void Sell(int count) { }
    void Sell(int count, int price, int tax) { }
    T Load<T>(string name) { }
    object Load(string name) { }
    void Run(string name) {
        Sell(count: 1, price: 2, 3); Load(name); Load<Shop>(name);
//      ^^^^ Shop.Sell#2
//                                   ^^^^ Shop.Load#2
//                                               ^^^^ Shop.Load#1
    }
}
",
    );
}

#[test]
fn operators_and_indexers_are_calls() {
    check(
        "
//- Money.cs
class Money {
    public static Money operator +(Money a, Money b) => a;
    public static Money operator*(int a, Money b) => b;
    public static Money operator -(Money a) => a;
    public int this[int coin] => 0;
    void Run(Money a, int n) {
        _ = a + a;
//            ^ Money.operator +
        _ = n * a;
//            ^ Money.operator*
        _ = -a;
//          ^ Money.operator -
        _ = a[n];
//           ^ Money.this
        a += a;
//        ^ Money.operator +
        _ = n + n;
//            ^ none
    }
}
",
    );
}

#[test]
fn overloads_are_told_apart_by_null_arrays_and_conversions() {
    check(
        "
//- Log.cs
class Text { public static implicit operator Text(string plain) => null; }
class Page { }
class Log {
    void Put(int n) { }
    void Put(int? n) { }
    void All(object one) { }
    void All(params object[] many) { }
    void Show(Page page) { }
    void Try(Action run) { }
    void Try<T>(Func<T> run) { }
    void Both() { Try(() => { Both(); }); Try(() => 1); Try(() => Both()); }
//                ^^^ Log.Try#1
//                                        ^^^ Log.Try#2
//                                                      ^^^ Log.Try#1
    void Show(Text text) { }
    void Run(int? maybe, object[] many) {
        Put(maybe); Put(maybe.Value); All(many); All(1); Show(\"a\");
//      ^^^ Log.Put#2
//                  ^^^ Log.Put#1
//                                    ^^^ Log.All#2
//                                               ^^^ Log.All#1
//                                                       ^^^^ Log.Show#2
    }
}
",
    );
}

#[test]
fn an_outside_generic_gives_the_type_that_it_is_given() {
    check(
        "
//- Shop.cs
class Cart { public void Pay() { } }
class Shop {
    void Run(IServiceProvider services, DbSet<Cart> carts) {
        services.GetService<Cart>().Pay(); carts.First().Pay();
//                                  ^^^ Cart.Pay inferred
//                                                       ^^^ Cart.Pay inferred
    }
}
",
    );
}
