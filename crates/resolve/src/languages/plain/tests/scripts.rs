//! Languages whose imports name files.

use crate::fixture::check;

#[test]
fn bash_follows_sourced_files_and_guesses_only_distinctive_names() {
    check(
        r#"
//- lib/log.sh
LEVEL=1
warn() { echo "$LEVEL"; }
#               ^ LEVEL
//- lib/other.sh
git() { :; }
make_archive() { :; }
//- bin/run
#!/usr/bin/env bash
. "$(dirname "$0")/../lib/log.sh"
#^ imports lib/log.sh
main() {
  local LEVEL=2
  warn "$LEVEL"
# ^ lib/log.sh:warn
#        ^ none
  git status
# ^ unresolved
  make_archive
# ^ lib/other.sh:make_archive inferred
  ls
# ^ external
}
"#,
    );
}

#[test]
fn julia_shares_names_among_included_files() {
    check(
        r#"
//- src/Shop.jl
module Shop
include("cart.jl")
#^ imports src/cart.jl
tax() = 1
run(x) = total(x, 2)
#        ^ src/cart.jl:total#2 inferred
end
//- src/cart.jl
struct Cart end
total(cart::Cart) = tax()
#           ^ Cart
#                   ^ src/Shop.jl:Shop.tax inferred
function total(cart, tax)
    tax(cart)
#   ^ external
end
//- test/runtests.jl
using Shop
Shop.run(Cart())
#    ^ src/Shop.jl:Shop.run
#        ^ src/cart.jl:Cart
"#,
    );
}

#[test]
fn lua_follows_required_tables() {
    check(
        r#"
//- lua/shop/cart.lua
local M = {}
local function round(x) return round(x) end
--                             ^ round
function M.total(x) return round(x) end
function M:pay() self:total() end
--                    ^ M.total inferred
return M
//- lua/shop/tax.lua
local function rate() end
return { rate = rate, zero = function() end }
//- app.lua
local cart = require("shop.cart")
-- ^ imports lua/shop/cart.lua
local rate = require("shop.tax").rate
local print = print
print(cart.total(rate(), round(), require("shop.tax").zero()))
--         ^ lua/shop/cart.lua:M.total
--               ^ lua/shop/tax.lua:rate
--                       ^ unresolved
--                                                    ^ lua/shop/tax.lua:zero
"#,
    );
}

#[test]
fn powershell_ignores_case() {
    check(
        r#"
//- Cart.psm1
function Get-Total { 1 }
class Cart {
  [int] Count() { return $this.Size() }
#                              ^ Cart.Size
  [int] Size() { return 1 }
}
//- run.ps1
. "$PSScriptRoot\Cart.psm1"
#^ imports Cart.psm1
Get-Total | get-total | Write-Host
#^ Cart.psm1:Get-Total
#           ^ Cart.psm1:Get-Total inferred
#                       ^ external
$cart = [Cart]::new()
$cart.Count()
#     ^ Cart.psm1:Cart.Count inferred
"#,
    );
}

#[test]
fn r_shares_names_among_files() {
    check(
        r#"
//- R/cart.R
total <- function(items) sum(items)
Cart <- R6Class("Cart", public = list(size = function() 1, pay = function() self$size()))
#                                                                                ^ Cart.size
//- R/app.R
run <- function(items) {
  total <- total(items)
  #        ^ R/cart.R:total inferred
  stats::total(total(1))
  #      ^ external
  #            ^ R/cart.R:total inferred
}
//- script.R
source("R/app.R")
#^ imports R/app.R
run(1)
#^ R/app.R:run
"#,
    );
}

#[test]
fn zig_follows_imports_and_declared_types() {
    check(
        r#"
//- src/cart.zig
pub const Cart = struct {
    tax: Tax,
    const Self = @This();
    pub fn init() !Self { return .{}; }
    pub fn total(self: *Self) u8 { return self.tax.rate(); }
    //                                             ^ Tax.rate
};
const Tax = struct { fn rate(_: Tax) u8 { return 1; } };
//- src/main.zig
const std = @import("std");
const Cart = @import("cart.zig").Cart;
//^ imports src/cart.zig
fn main() !void {
    var cart = try Cart.init();
    //                  ^ src/cart.zig:Cart.init
    std.debug.print(cart.total());
    //        ^ external
    //                   ^ src/cart.zig:Cart.total inferred
}
"#,
    );
}

#[test]
fn vim_keeps_script_functions_apart() {
    check(
        r#"
//- autoload/shop.vim
function! s:Round(x) abort
endfunction
function! shop#Total() abort
  return s:Round(1) + len([])
  "        ^ Round
endfunction
command! -nargs=0 Total call shop#Total()
//- plugin/app.vim
call shop#Total() | call s:Round(1)
"    ^ autoload/shop.vim:shop#Total
"                          ^ unresolved
Total
"^ autoload/shop.vim:Total
"#,
    );
}

#[test]
fn names_do_not_bind_across_languages() {
    check("//- a.lua\nfunction make_total() end\n//- b.sh\nmake_total\n#^ unresolved\n");
}
