//! Small projects whose files each have several versions, chosen so that an edit changes other files' edges.

use std::fs;

use super::Project;

/// Paths, each with its versions. The first is the one to start with, and an empty one means no file.
pub type Family = &'static [(&'static str, &'static [&'static str])];

pub const FAMILIES: [Family; 8] = [PYTHON, TYPESCRIPT, RUST, GO, JAVA, C, WIRING, RUBY];

/// Makes one random edit, and says what it was.
pub fn apply(project: &Project, files: Family, random: &mut fastrand::Rng) -> String {
    let (path, texts) = files[random.usize(..files.len())];
    let (location, text) = (project.root().join(path), texts[random.usize(..texts.len())]);
    match random.u8(..12) {
        0 if location.exists() => {
            let (folder, name) = path.rsplit_once('/').unwrap_or((".", path));
            fs::rename(location, project.root().join(format!("{folder}/moved_{name}"))).unwrap();
            format!("move {path}")
        }
        1 => {
            project.write(path, format!("\n\n{text}"));
            format!("{path}, two lines down: {text}")
        }
        2 => {
            project.write(path, &text[..text.len() * 2 / 3]);
            format!("{path}, in mid-edit: {text}")
        }
        3 => {
            project.write(path, b"\0\x01\x02\0");
            format!("{path} becomes binary")
        }
        choice if choice == 4 || text.is_empty() => format!("delete {path}: {:?}", fs::remove_file(location)),
        _ => {
            project.write(path, text);
            format!("{path}: {text}")
        }
    }
}

const PYTHON: Family = &[
    (
        "src/shop/models.py",
        &[
            "class Base:\n    def save(self): pass\nclass Cart(Base):\n    def total(self): return 1\nclass Order:\n    def total(self): return 2\n",
            "class Base:\n    def save(self): pass\nclass Cart(Base):\n    def total(self): return self.save()\n    def save(self): pass\nclass Order(Cart): pass\n",
            "class Base:\n    def store(self): pass\nclass Cart:\n    def amount(self, tax): return 1\nclass Order(Base):\n    def total(self): return 2\n",
        ],
    ),
    (
        "src/shop/factory.py",
        &[
            "from .models import Cart, Order\ndef make() -> Cart: ...\n",
            "from .models import Cart, Order\ndef make() -> Order: ...\n",
            "from .models import *\ndef make(kind):\n    return Cart()\n",
        ],
    ),
    (
        "src/shop/__init__.py",
        &["from .factory import make\n", "from .models import Order as make\n", "from .factory import *\n"],
    ),
    ("shop.py", &["", "def make(): pass\n"]),
    ("src/shop/models/__init__.py", &["", "class Cart:\n    def total(self): pass\n"]),
    (
        "app.py",
        &["from shop import make\ndef run(thing):\n    make().total()\n    make().save()\n    thing.amount(1)\n"],
    ),
    (
        "src/shop/special.py",
        &["from shop.models import Cart\nclass Special(Cart):\n    def save(self): super().save()\n"],
    ),
    ("tests/test_app.py", &["import shop.factory\nimport app\ndef test_run():\n    app.run(shop.factory.make())\n"]),
];

/// No type is declared, so an edit to a call changes the edges of the file that it calls.
const RUBY: Family = &[
    (
        "lib/goods.rb",
        &[
            "class Good\n  def price; end\nend\nclass Apple < Good\n  def price; end\nend\nclass Pear < Good\n  def price; end\n  def peel; end\nend\n",
            "class Apple\n  def price; end\n  def peel; end\nend\nclass Pear\n  def price; end\nend\n",
        ],
    ),
    (
        "lib/basket.rb",
        &[
            "class Basket\n  attr_accessor :gift\n  def initialize(first)\n    @all = [first]\n  end\n  def add(one)\n    one.price\n    @all << one\n  end\n  def each(&block) = @all.each(&block)\n  def wrap = gift.price\nend\n",
            "class Basket\n  include Taxed\n  def add(other, one = nil) = one.price\n  def each = yield(Pear.new)\n  def rate; end\n  def after(hook) = hook.call\nend\n",
        ],
    ),
    (
        "lib/shop.rb",
        &[
            "def fill(one) = Basket.new(one).add(one)\n",
            "def fill(one) = Basket.new(Pear.new).add(1, one)\n",
            "def fill(one)\n  basket = Basket.new(one)\n  basket.gift = one\n  basket.after(method(:fill))\nend\n",
        ],
    ),
    ("lib/main.rb", &["fill(Apple.new)\n", "fill(Pear.new)\n", "fill(Apple.new)\nfill(Pear.new)\n"]),
    ("lib/taxed.rb", &["module Taxed\n  def gross = rate\nend\nclass Rental\n  def rate; end\nend\n"]),
    (
        "lib/report.rb",
        &["def show(thing)\n  thing.price + thing.peel\n  Basket.new(1).each { |one| one.price }\nend\n"],
    ),
];

const TYPESCRIPT: Family = &[
    (
        "tsconfig.json",
        &[
            r#"{"compilerOptions": {"baseUrl": ".", "paths": {"@lib/*": ["one/*"]}}}"#,
            r#"{"compilerOptions": {"baseUrl": ".", "paths": {"@lib/*": ["two/*"]}}} // the other"#,
            r#"{"extends": "./tsconfig.base.json"}"#,
        ],
    ),
    ("tsconfig.base.json", &["", r#"{"compilerOptions": {"paths": {"@lib/*": ["./two/*", "./one/*"]}}}"#]),
    (
        "one/cart.ts",
        &[
            "export class Cart { total() { return 1 } }\nexport class Order { total() { return 2 } }\nexport function make(): Cart { return new Cart() }\n",
            "export class Cart { total() { return 1 } }\nexport class Order { total() { return 2 } }\nexport function make(): Order { return new Order() }\n",
            "export class Cart { amount(tax: number) { return tax } }\nexport const make = () => new Cart()\n",
        ],
    ),
    ("two/cart.ts", &["export function make() { return { total() {} } }\n", "export * from '../one/cart'\n"]),
    (
        "one/index.ts",
        &[
            "export * from './cart'\n",
            "export { make } from '../two/cart.js'\n",
            "export { Cart as make } from './cart'\n",
        ],
    ),
    ("one.ts", &["", "export function make() {}\n"]),
    ("one/package.json", &["", r#"{"name": "one", "main": "cart.ts"}"#]),
    ("app.ts", &["import { make } from '@lib/cart'\nexport function run() { make().total() }\n"]),
    ("main.ts", &["import * as one from './one'\nimport { make } from 'one'\none.make().total()\nmake().amount(1)\n"]),
];

const RUST: Family = &[
    ("Cargo.toml", &["[workspace]\nmembers = ['app', 'core']\n"]),
    (
        "core/Cargo.toml",
        &[
            "[package]\nname = 'shop-core'\n",
            "[package]\nname = 'other'\n",
            "[package]\nname = 'x'\n[lib]\nname = 'shop_core'\n",
        ],
    ),
    (
        "app/Cargo.toml",
        &[
            "[package]\nname = 'app'\n[dependencies]\nshop-core = { path = '../core' }\n",
            "[package]\nname = 'app'\n[dependencies]\nshop-core = { package = 'other', path = '../core' }\n",
        ],
    ),
    (
        "core/src/lib.rs",
        &["mod cart;\nmod extra;\npub use cart::*;\n", "mod cart;\nmod extra;\npub use extra::build as make;\n"],
    ),
    (
        "core/src/cart.rs",
        &[
            "pub struct Cart;\npub struct Order;\nimpl Cart { pub fn total(&self) {} }\npub fn make() -> Cart { Cart }\n",
            "pub struct Cart;\npub struct Order;\nimpl Cart { pub fn total(&self) {} }\npub fn make() -> Order { Order }\n",
            "pub struct Cart;\npub struct Order;\nimpl Cart { pub fn amount(&self, tax: u8) {} }\npub fn make() -> Box<Cart> { todo!() }\n",
        ],
    ),
    (
        "core/src/extra.rs",
        &[
            "use crate::cart::Order;\nimpl Order { pub fn total(&self) {} }\npub fn build() -> Order { Order }\n",
            "use super::cart::*;\npub trait Sum { fn total(&self) {} }\nimpl Sum for Order {}\npub fn build() -> Cart { make() }\n",
        ],
    ),
    ("core/src/cart/mod.rs", &["", "pub fn make() {}\n"]),
    ("app/src/main.rs", &["use shop_core::make;\nfn main() { make().total(); make().amount(1); }\n"]),
];

const GO: Family = &[
    ("go.mod", &["module example.com/shop\n", "module example.com/other\n"]),
    (
        "cart/cart.go",
        &[
            "package cart\ntype Cart struct{}\ntype Order struct{}\nfunc (c *Cart) Total() int { return 1 }\nfunc Make() *Cart { return nil }\n",
            "package cart\ntype Cart struct{}\ntype Order struct{ Cart }\nfunc (c *Cart) Total() int { return 1 }\nfunc Make() Order { return Order{} }\n",
            "package cart\ntype Cart struct{}\ntype Order struct{}\nfunc Make() Summer { return nil }\n",
        ],
    ),
    ("cart/order.go", &["", "package cart\nfunc (o Order) Total() int { return Make().Total() }\n"]),
    (
        "cart/sum.go",
        &[
            "package cart\ntype Summer interface { Total() int }\n",
            "package cart\ntype Summer interface { Amount() int }\n",
        ],
    ),
    ("main.go", &["package main\nimport \"example.com/shop/cart\"\nfunc main() { cart.Make().Total(); help() }\n"]),
    ("help.go", &["", "package main\nfunc help() {}\n"]),
];

const JAVA: Family = &[
    (
        "shop/Cart.java",
        &[
            "package shop;\npublic class Cart extends Base { public int total() { return 1; } public static Cart make() { return new Cart(); } }\n",
            "package shop;\npublic class Cart extends Base { public int total(int tax) { return 1; } public static Base make() { return new Cart(); } }\n",
        ],
    ),
    (
        "shop/Base.java",
        &[
            "package shop;\npublic class Base { public void save() {} }\n",
            "package shop;\npublic class Base { public int total() { return 0; } }\n",
        ],
    ),
    ("app/Cart.java", &["", "package app;\nclass Cart { static Cart make() { return null; } void save() {} }\n"]),
    (
        "app/Main.java",
        &["package app;\nimport shop.*;\nclass Main { void run() { Cart.make().total(); Cart.make().save(); } }\n"],
    ),
];

const C: Family = &[
    (
        "include/cart.h",
        &[
            "int total(void);\n",
            "#define total() amount(0)\nint amount(int tax);\n",
            "static inline int total(void) { return 0; }\n",
        ],
    ),
    (
        "src/cart.c",
        &[
            "int total(void) { return 1; }\n",
            "static int total(void) { return 1; }\nint amount(int tax) { return total(); }\n",
        ],
    ),
    ("other/cart.c", &["", "int total(void) { return 2; }\n"]),
    ("include/ops.h", &["struct ops { int (*sum)(void); };\n", "struct ops { int size; int (*sum)(void); };\n"]),
    ("src/ops.c", &["#include \"cart.h\"\n#include \"ops.h\"\nstruct ops one = { .sum = total }, two = { total };\n"]),
    ("src/cart.h", &["", "int amount(int tax);\n"]),
    ("src/main.c", &["#include \"cart.h\"\nint main(void) { return total() + amount(1); }\n"]),
];

const WIRING: Family = &[
    (
        "api/main.py",
        &[
            "from fastapi import FastAPI\nfrom api import routers, config\napp = FastAPI()\napp.include_router(routers.router, prefix=config.PREFIX)\n",
            "from fastapi import FastAPI\ndef make():\n    from api.other import router\n    FastAPI().include_router(router, prefix='/api')\n",
        ],
    ),
    ("api/config.py", &["PREFIX = '/api'\n", "PREFIX = '/v2'\n", "PREFIX = compute()\n"]),
    ("api/routers.py", &["from api.cart import router\n", "from api.other import router\n"]),
    (
        "api/cart.py",
        &[
            "from fastapi import APIRouter\nrouter = APIRouter(prefix='/cart')\n@router.get('/{id}')\ndef read(): TillStub().Charge()\n",
            "from fastapi import APIRouter\nrouter = APIRouter(prefix='/cart')\n@router.get('/mine', name='read')\ndef mine(): ...\n",
            "router = object()\n@router.get('/{id}')\ndef read(): ...\n",
        ],
    ),
    ("api/other.py", &["from fastapi import APIRouter\nrouter = APIRouter()\n", "from api.cart import router\n"]),
    ("api/more.py", &["from api.routers import router\n@router.get('/cart/mine')\ndef more(): url_for('read')\n"]),
    ("web/cart.ts", &["export const load = () => [fetch('/api/cart/7'), fetch('/v2/cart/mine')]\n"]),
    ("till.proto", &["service Till { rpc Charge(A) returns (A); }\n", "service Bank { rpc Charge(A) returns (A); }\n"]),
    ("Till.cs", &["class Server : Till.TillBase { public override void Charge() {} }\n"]),
];
