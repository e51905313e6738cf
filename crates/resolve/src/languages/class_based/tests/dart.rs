use crate::fixture::check;

#[test]
fn libraries_are_found_by_path_and_package() {
    check(
        "
//- shop/pubspec.yaml
name: shop
//- shop/lib/shop.dart
export 'src/cart.dart' show Cart, round;
//- shop/lib/src/cart.dart
part 'tax.dart';
class Cart { int total() => _rate(); }
//                          ^^^^^ shop/lib/src/tax.dart:_rate
class Secret {}
int round() => 0;
//- shop/lib/src/tax.dart
part of 'cart.dart';
int _rate() => round();
//             ^^^^^ shop/lib/src/cart.dart:round
//- app/main.dart
import 'package:shop/shop.dart' hide round;
//      ^^^^^^^ imports shop/lib/shop.dart
import 'package:shop/shop.dart' as shop;
void main() {
  Cart().total();
//       ^^^^^ shop/lib/src/cart.dart:Cart.total
  shop.round();
//     ^^^^^ shop/lib/src/cart.dart:round
  round();
//^^^^^ unresolved
  Secret();
//^^^^^^ unresolved
}
",
    );
}

#[test]
fn constructors_mixins_and_extensions() {
    check(
        "
//- main.dart
class Base { Base.named(); void save() {} }
mixin Logged { void save() {} }
class Item extends Base with Logged {
  Item() : super.named();
//               ^^^^^ Base.named
  factory Item.free() => Item();
//                       ^^^^ Item.Item
  int price() => 0;
}
extension Cheap on Item { bool isCheap() => price() < 9; }
//                                          ^^^^^ Item.price
Future<Item> load() async => Item.free();
//                                ^^^^ Item.free
void run(List<Item> items, Object thing) async {
  (await load()).isCheap();
//               ^^^^^^^ Cheap.isCheap
  Item()..save()..price();
//        ^^^^ Logged.save
//                ^^^^^ Item.price
  items.map((item) => item.price());
//                         ^^^^^ Item.price inferred
  for (final item in items) item.price();
//                               ^^^^^ Item.price inferred
  if (thing is Item) thing.price();
//                         ^^^^^ Item.price
}
",
    );
}
