//! Languages with named modules.

use crate::fixture::check;

#[test]
fn clojure_follows_aliases_and_referred_names() {
    check(
        "
//- src/shop/cart.clj
(ns shop.cart)
(defn total [items] items)
(defn- secret [] 1)
(defprotocol Priced (price [this]))
//- src/shop/app.clj
(ns shop.app
  (:require [shop.cart :as cart :refer [price]]))
; ^ imports src/shop/cart.clj
(defn run [helper]
  (let [main (main 1)]
;             ^ main
    (main (cart/total (price (helper)))))
;    ^ external
;               ^ src/shop/cart.clj:total
;                      ^ src/shop/cart.clj:Priced.price
;                             ^ external
  (cart/secret))
;       ^ unresolved
(defn helper [])
(defn main [x])
",
    );
}

#[test]
fn elixir_follows_aliases_and_counts_arguments() {
    check(
        r"
//- lib/cart.ex
defmodule Shop.Cart do
  def total([]), do: 0
  def total([_ | rest]), do: total(rest)
  #                          ^ Shop.Cart.total#1
  def total(items, tax), do: inspect(items)
  #                          ^ external
  def inspect(a, b, c \\ 1), do: __MODULE__.total(a, b)
  #                                         ^ Shop.Cart.total#2
end
//- lib/shop.ex
defmodule Shop do
  alias Shop.Cart
  #^ imports lib/cart.ex
  import Shop.Cart
  def run(items) do
    items |> Cart.total(1)
    #             ^ lib/cart.ex:Shop.Cart.total#2
    Shop.Cart.total(items) + total(items) + Enum.sum(items)
    #         ^ lib/cart.ex:Shop.Cart.total#1
    #                        ^ lib/cart.ex:Shop.Cart.total#1
    #                                            ^ external
  end
end
",
    );
}

#[test]
fn erlang_finds_modules_headers_and_arities() {
    check(
        r#"
//- include/shop.hrl
-define(TAX, 2).
-record(item, {price}).
//- src/cart.erl
-module(cart).
-export([total/1, total/2]).
total([]) -> 0;
total(Items) -> total(Items, 1).
%               ^ total#2
total(_, _) -> length(1).
%              ^ external
length(_, _) -> 0.
//- src/app.erl
-module(app).
-include("shop.hrl").
%^ imports include/shop.hrl
run(M) -> cart:total(#item{}, ?TAX), M:total(1), lists:sum([]).
%              ^ src/cart.erl:total#2
%                     ^ include/shop.hrl:item
%                              ^ include/shop.hrl:TAX
%                                      ^ unresolved
%                                                      ^ external
"#,
    );
}

#[test]
fn fsharp_opens_namespaces_and_binds_in_order() {
    check(
        "
//- Cart.fs
namespace Shop.Core
type Cart() =
    member this.Total(tax) = this.Count(tax)
//                                ^ Shop.Core.Cart.Count
    member this.Count(x) = 1
module Prices =
    let round x = round x
//                ^ external
    let rec sum x = sum x
//                  ^ Shop.Core.Prices.sum
//- App.fs
module Shop.App
open Shop.Core
let run (cart: Cart) =
    cart.Total(1) |> Prices.round
//       ^ Cart.fs:Shop.Core.Cart.Total
//                          ^ Cart.fs:Shop.Core.Prices.round
",
    );
}

#[test]
fn groovy_follows_packages_types_and_bases() {
    check(
        r#"
//- src/shop/Base.groovy
package shop
abstract class Base {
  def log(message) { println "at ${message}" }
  def total() { 0 }
}
//- src/shop/Cart.groovy
package shop
class Cart extends Base {
//                 ^ extends src/shop/Base.groovy:shop.Base
  def total() { log 'x' }
//    ^ overrides src/shop/Base.groovy:shop.Base.total
//              ^ src/shop/Base.groovy:shop.Base.log
}
//- build.gradle
import shop.Cart
//^ imports src/shop/Cart.groovy
def pay(Cart cart, other) {
  cart.total() + other.total()
//     ^ src/shop/Cart.groovy:shop.Cart.total
//                     ^ unresolved
  def made = new Cart()
  made.log(1)
//     ^ src/shop/Base.groovy:shop.Base.log inferred
}
"#,
    );
}

#[test]
fn haskell_follows_import_lists_qualifiers_and_reexports() {
    check(
        "
//- src/Shop/Cart.hs
module Shop.Cart (total, Cart(..)) where
data Cart = Empty | Cart { size :: Int }
total :: Cart -> Int
--       ^ Cart
total Empty = hidden 1
--            ^ hidden
total hidden = hidden 1
--             ^ external
hidden x = x
//- src/Shop.hs
module Shop (total) where
import Shop.Cart
//- app/Main.hs
module Main where
import Shop (total)
-- ^ imports src/Shop.hs
import qualified Shop.Cart as C
main = total (C.size C.Empty) + size 1
--     ^ src/Shop/Cart.hs:total
--              ^ src/Shop/Cart.hs:Cart.size
--                     ^ src/Shop/Cart.hs:Cart.Empty
--                              ^ unresolved
",
    );
}

#[test]
fn ocaml_names_modules_by_file_and_binds_in_order() {
    check(
        "
//- lib/cart.ml
type t = Empty | Full of int
let compare a b = compare a b
(*                ^ external *)
let rec total x = total x
(*                ^ total *)
module Tax = struct let rate x = compare x 1 end
(*                               ^ compare *)
//- lib/cart.mli
val total : int -> int
//- bin/main.ml
open Cart
(* ^ imports lib/cart.ml *)
module T = Cart.Tax
let run f = T.rate (total Empty) |> f
(*            ^ lib/cart.ml:Tax.rate *)
(*                  ^ lib/cart.ml:total *)
(*                        ^ lib/cart.ml:t.Empty *)
(*                                  ^ external *)
",
    );
}
