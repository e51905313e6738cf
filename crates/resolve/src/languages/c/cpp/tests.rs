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

#[test]
fn constructors_run_for_declarations_and_emplace() {
    check(
        r#"
//- spot.h
struct Spot {
  Spot() {}
  Spot(int x, int y) {}
};
//- use.cpp
#include "spot.h"
extern Spot far;
//            ^ none
void place(std::vector<Spot> all, std::map<int, Spot> named) {
  Spot home;
//        ^ spot.h:Spot.Spot#1
  all.emplace_back(1, 2);
//                ^ spot.h:Spot.Spot#2
  named.try_emplace(0, 1, 2);
//                 ^ spot.h:Spot.Spot#2
}
"#,
    );
}

#[test]
fn operators_call_members_and_the_functions_beside_a_class() {
    check(
        "
//- money.cpp
namespace bank {
struct Money {
  Money operator+(const Money& other) const { return other; }
  int operator[](int coin) { return coin; }
  void operator()(int times) {}
};
struct Rate {};
std::ostream& operator<<(std::ostream& out, const Money& money) { return out; }
}
void run(bank::Money a, bank::Rate rate, int n) {
  a + a;
//  ^ bank.Money.operator+
  a[n];
// ^ bank.Money.operator[]
  a(n);
// ^ bank.Money.operator()
  std::cout << a;
//          ^ bank.operator<<
  std::cout << rate;
//          ^ none
}
",
    );
}

#[test]
fn cuda_is_read_as_cpp() {
    check(
        "
//- scale.cu
__host__ __device__ float twice(float x) { return x; }
__global__ void __launch_bounds__(64) scale(float* all) { __shared__ float one; twice(one); }
//                                                                              ^^^^^ twice
int blocks() { return 1; }
void run(float* all) { scale<<<blocks(), 64>>>(all); }
//                     ^^^^^ scale
//                             ^^^^^^ blocks
",
    );
}

#[test]
fn const_and_temporaries_choose_an_overload() {
    check(
        "
//- list.cpp
struct List {
  int first() const { return 1; }
  int first() { return 2; }
  void add(const List& other) {}
  void add(List&& other) {}
  int peek() const { return first(); }
//                          ^^^^^ List.first#1
};
void run(List open, const List& shut) {
  open.first(); shut.first(); open.add(shut); open.add(List());
//     ^^^^^ List.first#2
//                   ^^^^^ List.first#1
//                                 ^^^ List.add#1
//                                                 ^^^ List.add#2
}
",
    );
}
