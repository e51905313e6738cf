//! What is only assumed to be external is a candidate, and what is known to be is not.

use crate::fixture::check;

#[test]
fn a_script_import_is_external_only_if_the_platform_or_a_manifest_accounts_for_it() {
    check(
        r#"
//- package.json
{"dependencies": {"lodash": "4", "@acme/ui": "1", "near": "file:../near"}, "devDependencies": {"@types/qs": "6"}}
//- ui/package.json
{"name": "@acme/ui", "main": "generated.js"}
//- src/lib/parts/Table.ts
export default function Grid() {}
//- src/app.ts
import { post as send } from '$lib/mail';
//       ^ unresolved
import Rows from '$lib/parts/Table';
//     ^ unresolved Grid
import Gone from '@utils/gone';
import * as tools from 'tools';
import { map } from 'lodash/fp';
//       ^ external
import { parse } from 'qs';
//       ^ external
import { join } from 'node:path';
//       ^ external
import { Button } from '@acme/ui';
//       ^ unresolved
import { far } from 'near';
//       ^ unresolved
  send(); Rows(); Gone(); tools.cart.total();
//^ unresolved post
//        ^ unresolved Grid
//                ^ unresolved
//                                   ^ unresolved
  useCart(); window.track(); JSON.parse(''); window.fetch('');
//^ unresolved
//                  ^ unresolved
//                                ^ external
//                                                  ^ external
"#,
    );
}

#[test]
fn a_python_import_may_be_on_a_path_that_is_set_at_run_time() {
    check(
        r#"
//- pyproject.toml
[project]
name = "shop-core"
dependencies = ["Celery[redis]>=5"]
//- requirements.txt
redis==5.0 # a comment
//- tools/celery.py
//- tools/redis.py
//- tools/mail.py
def post(): ...
//- app/main.py
from mail import post as send
#                ^ unresolved
from shop_core import total
#                     ^ unresolved
from celery import shared_task
#                  ^ external
from redis import Redis
#                 ^ external
from yaml import load
#                ^ external
def run():
    send(), injected(), print()
#   ^ unresolved post
#           ^ unresolved
#                       ^ external
"#,
    );
}

#[test]
fn an_outside_object_or_base_may_forward_to_the_project() {
    check(
        r#"
//- views.py
import os, requests
from django.conf import settings
from django.db import models
from threading import Thread
def run():
    settings.BASKET_LIMIT, models.CharField()
#            ^ unresolved
#                                 ^ external
    requests.get(), os.path.join()
#            ^ external
#                           ^ external
    run.delay()
#       ^ unresolved
class Worker(Thread):
    def run(self): self.work()
#                       ^ unresolved
//- Texter.php
<?php
namespace App;
use Illuminate\Support\Facades\Facade;
//                             ^ external
use App\Gone\Mailer;
//           ^ unresolved
class Texter extends Facade {}
  Texter::sendCode(); \Aliased::run(); strtolower('A');
//        ^ unresolved
//                              ^ unresolved
//                                     ^ external
//- user.rb
class Numeric
  def dozens; end
end
class User < ActiveRecord::Base
  def greet
    nickname; puts; 3.dozens; JSON.parse
#   ^ unresolved
#             ^ external
#                     ^ unresolved
#                                  ^ external
  end
end
"#,
    );
}

#[test]
fn a_using_from_a_project_file_leaves_candidates() {
    check(
        r#"
//- Core/Cart.cs
namespace Shop.Core;
public class Cart { public int Total() => 0; }
public static class Texts { public static string ToSlug(this string text) => text; }
//- Web/Page.cs
namespace Web;
class Page {
  void Show(Cart cart, ILogger log, string title) {
//          ^ unresolved
    cart.Total(); log.Total(); title.ToSlug(); Console.WriteLine();
//                                   ^ unresolved
//                                                     ^ external
    cart.Total();
//       ^ unresolved
    log.Total();
//      ^ external
  }
}
"#,
    );
}

#[test]
fn a_package_under_the_projects_own_domain_is_not_anothers() {
    check(
        r#"
//- Pricing.groovy
package com.acme.rules
class Pricing { static int total() { 1 } }
//- App.java
package com.acme.shop;
import com.acme.rules.Pricing;
//                    ^ unresolved
import org.slf4j.Logger;
//               ^ external
class App {
  void pay(int amount) {}
  void run(Logger log) { Pricing.total(); log.info(); System.exit(1); }
//                               ^ unresolved
//                                            ^ external
//                                                           ^ external
  void changed() { pay(1, 2); }
//                 ^ unresolved
}
"#,
    );
}

#[test]
fn go_mod_accounts_for_imports_and_a_generic_dependency_may_give_back_the_projects_values() {
    check(
        r#"
//- go.mod
module example.com/shop
require (
    github.com/samber/lo v1.0.0 // indirect
)
//- main.go
package main
import ("example.com/shop/gone"; "github.com/samber/lo"; "other.org/tax"; "strings")
type Cart struct{}
func main() {
    gone.Load().Total()
//       ^ unresolved
//              ^ unresolved
    lo.Must(Cart{}).Total()
//     ^ external
//                  ^ unresolved
    tax.Rate(); strings.NewReader("").Len()
//      ^ unresolved
//                                    ^ external
}
"#,
    );
}

#[test]
fn a_crate_is_external_if_cargo_says_so() {
    check(
        r#"
//- Cargo.toml
[package]
name = "shop"
edition = "2021"
[dependencies]
log = "0.4"
money = { workspace = true }
//- src/lib.rs
fn run() {
    log::flush(); money::round(); other::load();
//       ^ external
//                       ^ unresolved
//                                       ^ unresolved
    println!(); elsewhere!();
//  ^ external
//              ^ unresolved
}
"#,
    );
}

#[test]
fn plain_languages_know_their_standard_names() {
    check(
        r#"
//- app.lua
local json = require("vendored.json")
  print(json.encode(from_host()))
--^ external
--           ^ unresolved
--                  ^ unresolved
//- app.ex
defmodule App do
  def run(items), do: Enum.count(injected(items))
#                          ^ external
#                                ^ unresolved
end
"#,
    );
}

#[test]
fn a_fixture_may_come_from_a_plugin() {
    check(
        r#"
//- plugins/db.py
import pytest
@pytest.fixture
def database(): ...
//- test_cart.py
def test_total(database, tmp_path): ...
#              ^ unresolved
#                        ^ none
"#,
    );
}

#[test]
fn an_inferred_builtin_does_not_hide_a_method_that_it_lacks() {
    check(
        r#"
//- app.py
def run(given):
    cart = given or []
    cart.apply_coupon(), cart.append(1)
#        ^ unresolved
#                             ^ external
"#,
    );
}
