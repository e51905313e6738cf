use crate::fixture::check;

#[test]
fn names_are_found_through_packages_and_imports() {
    check(
        "
//- src/shop/Cart.java
package shop;
public class Cart {
    public static Cart empty() { return null; }
    public static class Line { public int price() { return 0; } }
}
//- src/shop/Till.java
package shop;
public class Till { static int round(int n) { Cart.empty(); } }
//                                                 ^^^^^ src/shop/Cart.java:Cart.empty
//- src/util/Optional.java
package util;
public class Optional { public static void empty() {} }
//- src/other/Cart.java
package other;
public class Cart { public static void empty() {} }
//- src/app/App.java
package app;
import java.io.*;
import util.*;
//     ^^^^ imports src/util
import shop.Cart.Line;
//               ^^^^ src/shop/Cart.java:Cart.Line
import static shop.Cart.empty;
//            ^^^^ imports src/shop/Cart.java
import static shop.Till.*;
class App {
    void run(Line line) {
        line.price();
//           ^^^^^ src/shop/Cart.java:Cart.Line.price
        empty();
//      ^^^^^ src/shop/Cart.java:Cart.empty
        round(1);
//      ^^^^^ src/shop/Till.java:Till.round
        other.Cart.empty();
//                 ^^^^^ src/other/Cart.java:Cart.empty
        Optional.empty();
//               ^^^^^ src/util/Optional.java:Optional.empty
    }
}
",
    );
}

#[test]
fn library_types_never_bind_to_a_namesake() {
    check(
        "
//- app/List.java
package app;
class List { Object get(int i) { return null; } }
//- app/App.java
package app;
import java.util.List;
import org.vendor.Widget;
class App extends Widget {
    void paint(int times) {}
    void run(List<App> apps, Widget widget, java.util.Map<String, App[]> byName) {
        apps.get(0).paint(1);
//           ^^^ external
//                  ^^^^^ App.paint
        byName.get(null)[0].paint(1);
//                          ^^^^^ App.paint
        widget.paint(1);
//             ^^^^^ external
        paint();
//      ^^^^^ unresolved
        widget.parent().paint(1);
//                      ^^^^^ unresolved
    }
}
",
    );
}

#[test]
fn overloads_are_chosen_by_arity_and_then_by_type() {
    check(
        r#"
//- Log.java
class Base { void put(CharSequence text) {} }
class Log extends Base {
    void put(int n) { put((long) n); }
//                    ^^^ Log.put#2
    void put(long n) {}
    void put(Object any) {}
    void put(Base base) {}
    void put(String format, Object... rest) {}
    void put(int[] numbers) {}
    void run(char letter, Integer boxed, double ratio, long big) {
        put(letter);
//      ^^^ Log.put#1
        put(letter * big);
//      ^^^ Log.put#2
        put(boxed);
//      ^^^ Log.put#3
        put(ratio);
//      ^^^ Log.put#3
        put(this);
//      ^^^ Log.put#4
        put("n" + big);
//      ^^^ Base.put
        put("", 1, 2);
//      ^^^ Log.put#5
        put(new int[2]);
//      ^^^ Log.put#6
        put(unknown.field);
//      ^^^ Log.put#1 inferred
    }
}
"#,
    );
}

#[test]
fn a_lambda_chooses_an_overload_by_its_shape() {
    check(
        "
//- Pool.java
import java.util.function.*;
class Pool {
    void submit(Runnable task) {}
    void submit(Supplier<Pool> task) {}
    void submit(Consumer<String> task) {}
    void submit(Predicate<Pool> task) {}
    void run() {
        submit(() -> run());
//      ^^^^^^ Pool.submit#1 inferred
        submit(() -> this);
//      ^^^^^^ Pool.submit#2 inferred
        submit(text -> { run(); });
//      ^^^^^^ Pool.submit#3 inferred
        submit((Pool pool) -> true);
//      ^^^^^^ Pool.submit#4
    }
}
",
    );
}

#[test]
fn instantiation_reaches_a_constructor() {
    check(
        "
//- Shapes.java
class Shape {
    Shape() { this(1); }
//            ^^^^ Shape.Shape#2
    Shape(int sides) {}
}
class Square extends Shape {
//                   ^^^^^ extends Shape
    Square() { super(4); }
//             ^^^^^ Shape.Shape#2
}
class Plain {}
record Point(int x, Shape shape) { Point() { this(0, null); } }
enum Size {
    SMALL(1);
//  ^^^^^ Size.Size
    Size(int n) {}
    Shape outline(Size other) {
        new Shape();
//          ^^^^^ Shape.Shape#1
        new Plain();
//          ^^^^^ Plain
        new Point(1, null).shape();
//          ^^^^^ Point
//                         ^^^^^ Point.shape
        switch (other) { case SMALL: values()[0].outline(this); }
//                            ^^^^^ Size.SMALL
//                                               ^^^^^^^ Size.outline
    }
}
",
    );
}

#[test]
fn nested_and_anonymous_classes_see_their_own_members_first() {
    check(
        "
//- Task.java
abstract class Task {
    private void log() {}
    void stop() {}
    abstract void send();
}
//- Mailer.java
class Mailer {
    Task task;
    void log() {}
    void stop() {}
    void send() {
        this.task.send();
//                ^^^^ Task.java:Task.send
        new Task() {
//          ^^^^ Task.java:Task
            void send() {
//               ^^^^ overrides Task.java:Task.send
                stop();
//              ^^^^ Task.java:Task.stop
                log();
//              ^^^ Mailer.log
                Mailer.this.stop();
//                          ^^^^ Mailer.stop
                super.stop();
//                    ^^^^ Task.java:Task.stop
            }
        };
    }
}
",
    );
}

#[test]
fn generics_and_lambdas_carry_types() {
    check(
        "
//- Box.java
import java.util.*;
import java.util.stream.Collectors;
interface Visitor<T> { void visit(T item); }
class Item { Tag tag() { return null; } }
class Tag { void print() {} }
class Box<T extends Item> {
    T item;
    static <U> U first(List<U> all) { return null; }
    void accept(Visitor<T> visitor) { item.tag(); }
//                                         ^^^ Item.tag
    void run(List<Item> items, Box<Item> box, Object any) {
        first(items).tag();
//                   ^^^ Item.tag
        box.accept(each -> each.tag());
//                              ^^^ Item.tag inferred
        items.stream().map(Item::tag).collect(Collectors.toList()).get(0).print();
//                               ^^^ Item.tag
//                                                                        ^^^^^ Tag.print
        for (var each : items) each.tag();
//                                  ^^^ Item.tag inferred
        if (any instanceof Tag tag) tag.print();
//                                      ^^^^^ Tag.print
    }
}
",
    );
}

#[test]
fn calls_through_an_interface_reach_its_method() {
    check(
        "
//- Store.java
@interface Cached { int seconds(); }
interface Store<K> { void save(K key); void save(int id); }
class Disk implements Store<String> {
//                    ^^^^^ implements Store
    @Cached(seconds = 1)
//   ^^^^^^ Cached
//          ^^^^^^^ Cached.seconds
    public void save(int id) {}
//              ^^^^ overrides Store.save#2
    public void save(String key) { Store<String> store = this; store.save(key); }
//              ^^^^ overrides Store.save#1
//                                                                   ^^^^ Store.save#1
}
class Egg extends Hen { void lay() { cluck(); } }
//                                   ^^^^^ unresolved
class Hen extends Egg {}
",
    );
}
