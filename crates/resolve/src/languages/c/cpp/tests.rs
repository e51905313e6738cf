use crate::fixture::check;

#[test]
fn a_prototype_leads_to_the_definition_of_its_overload() {
    check(
        r#"
//- include/cart.h
namespace shop {
class SHOP_API Cart {
 public:
  explicit Cart(int size);
  void add(int count, bool gift = false);
  void add(const char* name);
  void clear();
};
int total(const Cart& cart);
}
//- src/cart.cc
#include "cart.h"
using namespace shop;
Cart::Cart(int size) {}
void Cart::add(const char* text) { add(1); }
//                                 ^^^ Cart.add#2
void Cart::add(int count, bool gift) {}
namespace shop { int total(const Cart&) { return 0; } }
//- src/main.cc
#include "cart.h"
int main() {
  shop::Cart cart(3);
//      ^^^^ src/cart.cc:Cart.Cart
  cart.add("tea"); cart.add(2); cart.clear();
//     ^^^ src/cart.cc:Cart.add#1
//                      ^^^ src/cart.cc:Cart.add#2
//                                   ^^^^^ include/cart.h:shop.Cart.clear
  return shop::total(cart);
//             ^^^^^ src/cart.cc:shop.total
}
"#,
    );
}

#[test]
fn receivers_are_followed_through_pointers_and_containers() {
    check(
        r#"
//- shop.cc
struct Item { void reset(); Item* next(); };
template <class T> struct Ref { T* operator->(); };
struct Cart {
  struct Impl;
  Impl* impl_;
  std::map<int, std::unique_ptr<Item>> items_;
  void clear(Ref<Item> first, std::vector<Item*>& all);
};
struct Cart::Impl { void reset(); };
void Cart::clear(Ref<Item> first, std::vector<Item*>& all) {
  items_[0]->reset(); items_[0].reset(); impl_->reset();
//           ^^^^^ Item.reset
//                              ^^^^^ external
//                                              ^^^^^ Cart.Impl.reset
  first->next()->reset();
//               ^^^^^ Item.reset
  for (auto* item : all) item->reset();
//                             ^^^^^ Item.reset inferred
  for (auto& [key, item] : this->items_) item->reset();
//                                             ^^^^^ Item.reset inferred
  std::make_shared<Item>()->reset();
//                          ^^^^^ Item.reset
}
"#,
    );
}

#[test]
fn of_two_classes_of_one_name_the_included_one_is_meant() {
    check(
        r#"
//- port/example.h
namespace port { struct Mutex { void lock(); }; }
//- port/threads.h
namespace port { struct Mutex { void lock(); }; }
//- port/port.h
#if defined(USE_THREADS)
#include "threads.h"
#endif
//- main.cc
#include "port/port.h"
void run(port::Mutex& mutex) { mutex.lock(); }
//                                   ^^^^ port/threads.h:port.Mutex.lock
"#,
    );
}

#[test]
fn only_virtual_methods_are_overridden() {
    check(
        r#"
//- shop.cc
struct Base { virtual int price() = 0; void save(); void load(); };
struct Item : Base { int price() override; void save() {} };
//            ^^^^ extends Base
//                                              ^^^^ none
int Item::price() { load(); Base::save(); }
//        ^^^^^ overrides Base.price
//                  ^^^^ Base.load
//                                ^^^^ Base.save
"#,
    );
}

#[test]
fn namespaces_keep_namesakes_apart_and_c_is_shared() {
    check(
        r#"
//- clock.h
struct clock { int ticks; };
int tick(struct clock *clock);
//- clock.c
#include "clock.h"
int tick(struct clock *clock) { return 0; }
//- other.cc
namespace a { namespace { void hidden() {} } }
//- names.hpp
namespace a { void sort(); namespace b { void run(); enum Mode { Fast }; } }
//- main.cc
#include "clock.h"
#include "names.hpp"
namespace ab = a::b;
namespace a {
void f(clock* own) {
  sort(); std::sort(); ab::run(); hidden(); tick(own);
//^^^^ names.hpp:a.sort
//             ^^^^ external
//                         ^^^ names.hpp:a.b.run
//                                ^^^^^^ unresolved
//                                          ^^^^ clock.c:tick
  own->ticks = b::Fast;
//     ^^^^^ clock.h:clock.ticks
//                ^^^^ names.hpp:a.b.Mode.Fast
}
}
"#,
    );
}
