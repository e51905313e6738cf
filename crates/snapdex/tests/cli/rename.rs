//! `preflight rename`.

use std::fs;

use expect_test::expect;

use crate::support::{Project, SHOP};

/// Has git apply the patch.
fn rename(project: &Project, symbol: &str, name: &str) -> String {
    let patch = project.stdout(&["preflight", "rename", symbol, "--new-name", name, "--format", "patch"]);
    fs::write(project.beside("rename.patch"), &patch).unwrap();
    project.git(&["apply", "../rename.patch"]);
    patch
}

#[test]
fn a_method_is_renamed_with_its_overrides_and_the_rest_is_listed() {
    let other = "//- /shop/late.py\ndef pay(thing):\n    # charge once\n    thing.charge(1)\n    getattr(thing, 'charge')\n    return dict(charge=1)\n";
    let project = Project::indexed(&format!("{SHOP}{other}"));
    expect![[r#"
        $ preflight rename CardGateway.charge --new-name bill
        caution: rename CardGateway.charge to bill  shop/payment.py:10
          caution: check 3 uncertain lines
          ready: the patch renames 2 definitions, at 3 places in 2 files
        uncertain (3)
          shop/late.py:3  pay [candidate]  thing.charge(1)
          shop/late.py:4  pay [string]  getattr(thing, 'charge')
          shop/late.py:5  pay [key]  return dict(charge=1)
        files patched (2)
        --- a/shop/cart.py
        +++ b/shop/cart.py
        @@ -11,3 +11,3 @@
             def checkout(self, gateway: Gateway):
        -        return gateway.charge(self.total())
        +        return gateway.bill(self.total())

        --- a/shop/payment.py
        +++ b/shop/payment.py
        @@ -4,3 +4,3 @@
         class Gateway:
        -    def charge(self, cents):
        +    def bill(self, cents):
                 raise NotImplementedError
        @@ -9,3 +9,3 @@
         class CardGateway(Gateway):
        -    def charge(self, cents):
        +    def bill(self, cents):
                 """Takes the money. It may be declined."""
        in comments and docs (1)
          shop/late.py:2  pay [comment]  # charge once
        note: It is public, and uses from outside the index are not seen.
        note: The format `patch` gives the whole patch alone.
    "#]]
    .assert_eq(&project.transcript(&["preflight rename CardGateway.charge --new-name bill"]).replace("\n \n", "\n\n"));
    rename(&project, "Cart", "Basket");
    assert_eq!(project.json(&["search", r"\bCart\b", "--mode", "regex"])["results"].as_array().unwrap().len(), 0);
}

#[test]
fn shorthands_are_written_out_and_aliases_stay() {
    let project = Project::indexed(
        "//- /Cargo.toml\n[package]\nname = \"m\"\n//- /src/lib.rs\nstruct P { size: u8 }\n\
        fn new(size: u8) -> P { P { size } }\nfn all(size: u8) -> Vec<P> { vec![P { size }] }\n\
        fn get(p: P) -> u8 { let P { ref size } = p; *size + p.size }\n\
        trait T { type Item; }\nimpl T for P { type Item = u8; }\nimpl Iterator for P { type Item = u8; }\n\
        //- /a.ts\nconst { floor } = Math;\nfloor(1);\nexport function make() {}\nexport class Box {\n  constructor(public depth: number) { log(depth); }\n\
        \x20 twice() { const { depth } = this; return depth + this.depth; }\n}\n\
        //- /b.ts\nimport { make, make as build } from './a';\nexport const api = { make };\nbuild(make());\n",
    );
    for (symbol, name) in
        [("P.size", "len"), ("T.Item", "Part"), ("a.ts:make", "create"), ("floor", "down"), ("Box.depth", "height")]
    {
        rename(&project, symbol, name);
    }
    expect![[r#"
        struct P { len: u8 }
        fn new(size: u8) -> P { P { len: size } }
        fn all(size: u8) -> Vec<P> { vec![P { len: size }] }
        fn get(p: P) -> u8 { let P { len: ref size } = p; *size + p.len }
        trait T { type Part; }
        impl T for P { type Part = u8; }
        impl Iterator for P { type Item = u8; }
        const { floor: down } = Math;
        down(1);
        export function create() {}
        export class Box {
          constructor(public height: number) { log(height); }
          twice() { const { height: depth } = this; return depth + this.height; }
        }
        import { create, create as build } from './a';
        export const api = { make: create };
        build(create());
    "#]]
    .assert_eq(&["src/lib.rs", "a.ts", "b.ts"].map(|path| project.read(path)).concat());
}

#[test]
fn go_types_follow_their_interfaces_and_embedded_fields() {
    let project = Project::indexed(
        "//- /go.mod\nmodule m\n//- /a.go\npackage m\ntype Runner interface{ Run() }\ntype Base struct{}\nfunc (Base) Run() {}\n\
        type Job struct{ Base }\nfunc f(r Runner) { r.Run(); j := Job{Base: Base{}}; j.Base.Run() }\n",
    );
    project.write("b.go", "package m\ntype byName []string\nfunc (byName) Less() {}\nvar sorted = byName{}\n");
    let outside = project.stdout(&["preflight", "rename", "Less", "--new-name", "Before"]);
    assert!(
        outside.contains("may satisfy an interface") && outside.contains("b.go:4  sorted [uses its type]"),
        "{outside}"
    );
    rename(&project, "Base.Run", "Start");
    rename(&project, "a.go:3", "Core");
    expect![[r#"
        package m
        type Runner interface{ Start() }
        type Core struct{}
        func (Core) Start() {}
        type Job struct{ Core }
        func f(r Runner) { r.Start(); j := Job{Core: Core{}}; j.Core.Start() }
    "#]]
    .assert_eq(&project.read("a.go"));
}

#[test]
fn encodings_line_ends_and_secrets_survive_the_patch() {
    let secret = format!("ghp_{}", "aB3dE6gH9".repeat(4));
    let files = |name: &str| {
        let source = format!("from lib import {name}\r\n# Größe der Übersicht, déjà vu\r\n{name}()");
        [
            ("lib.py", format!("def {name}(): pass\n").into_bytes()),
            ("crlf ü.py", source.clone().into_bytes()),
            ("bom.py", format!("\u{feff}{source}\r\n").into_bytes()),
            ("latin.py", source.chars().map(|character| character as u8).collect()),
            ("wide one.py", format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
            (
                "secret.py",
                format!(
                    "from lib import {name}\n{name}('{secret}')\n{}",
                    format_args!("'''{}'''", "pad\n".repeat(20_000))
                )
                .into_bytes(),
            ),
        ]
    };
    let project = Project::new("");
    files("total").iter().for_each(|(path, bytes)| project.write(path, bytes));
    project.commit("Ada", "Start");
    project.stdout(&["index", "--model", "none"]);
    project.stdout(&["index", "--model", "none", "--out", "../snapshot"]);
    let patch = rename(&project, "total", "amount");
    assert!(patch.contains("+from lib import amount\r\n") && !patch.contains(&secret[4..12]), "{patch}");
    for (path, bytes) in files("amount") {
        assert!(fs::read(project.root().join(path)).unwrap() == bytes, "{path}");
    }
    expect![[r#"
        $ preflight rename total --new-name amount --snapshot ../snapshot
        blocked: rename total to amount  lib.py:1
          blocked: secret.py has masked secrets or line ends that the snapshot lacks, so its patch needs a worktree
        note: It is public, and uses from outside the index are not seen.
        exit 1
    "#]]
    .assert_eq(&project.transcript(&["preflight rename total --new-name amount --snapshot ../snapshot"]));
}

#[test]
fn collisions_and_impossible_names_block_it() {
    let rust = "//- /a.rs\nstruct S;\nimpl std::fmt::Display for S { fn fmt(&self) {} }\n";
    let project = Project::indexed(&format!("{SHOP}{rust}"));
    expect![[r#"
        $ preflight rename Cart.total --new-name checkout
        blocked: rename Cart.total to checkout  shop/cart.py:8
          blocked: checkout is taken in a scope that the rename touches
          caution: check 1 uncertain line
        collisions (1)
          shop/cart.py:11  Cart.checkout [method]  def checkout(self, gateway: Gateway):
        uncertain (1)
          shop/cart.py:16  Invoice.total [namesake]  def total(self):
        note: It is public, and uses from outside the index are not seen.
        exit 1

        $ preflight rename Cart --new-name CardGateway
        blocked: rename Cart to CardGateway  shop/cart.py:4
          blocked: CardGateway is taken in a scope that the rename touches
        collisions (1)
          shop/cli.py:2  [import]  from shop.payment import CardGateway
        note: It is public, and uses from outside the index are not seen.
        exit 1

        $ preflight rename Cart.total --new-name checkout --format patch
        error: checkout is taken in a scope that the rename touches; check 1 uncertain line. There is no patch; the text format shows the places.
        exit 2

        $ preflight rename Cart.__init__ --new-name start
        blocked: rename Cart.__init__ to start  shop/cart.py:5
          blocked: the language names a constructor. Rename its type instead
        exit 1

        $ preflight rename S.fmt --new-name show
        blocked: rename S.fmt to show  a.rs:2
          blocked: S.fmt overrides or implements something outside the index
          caution: check 1 uncertain line
        uncertain (1)
          a.rs:2  [same name]  impl std::fmt::Display for S { fn fmt(&self) {} }
        note: It is public, and uses from outside the index are not seen.
        exit 1

        $ preflight rename rounded --new-name class
        error: argument `new_name`: `class` is a reserved word. Give another.
        exit 2

        $ preflight rename rounded --new-name a.b
        error: argument `new_name`: `a.b` is not an identifier. Give the bare name, without its type or module.
        exit 2

        $ preflight rename rounded
        error: argument `new_name`: this action needs it, and it is missing or empty.
        exit 2
    "#]]
    .assert_eq(&project.transcript(&[
        "preflight rename Cart.total --new-name checkout",
        "preflight rename Cart --new-name CardGateway",
        "preflight rename Cart.total --new-name checkout --format patch",
        "preflight rename Cart.__init__ --new-name start",
        "preflight rename S.fmt --new-name show",
        "preflight rename rounded --new-name class",
        "preflight rename rounded --new-name a.b",
        "preflight rename rounded",
    ]));
}

#[test]
fn each_language_writes_names_in_its_own_way() {
    let project = Project::indexed(
        "//- /a.rb\nclass Basket\n  def full?; end\n  def owner=(it); end\n  def add\n    self.owner = 1 if full?\n  end\nend\n\
        //- /a.cs\nclass CachedAttribute : System.Attribute { }\n[Cached] class A { }\n[CachedAttribute] class B { }\n\
        //- /a.rs\nfn kind() {}\nfn größe() { kind() }\n\
        //- /a.php\n<?php\nclass Till { private $sum; function get() { return $this->sum; } }\n\
        //- /m.py\ndef parse(): ...\n//- /a.py\nimport m\nparse = m.parse\nparse()\n",
    );
    for (symbol, name) in [
        ("Basket.full?", "too_full?"),
        ("Basket.owner=", "holder="),
        ("CachedAttribute", "MemoAttribute"),
        ("kind", "r#type"),
        ("größe", "大小"),
        ("Till.sum", "total"),
        ("m.py:parse", "read"),
    ] {
        rename(&project, symbol, name);
    }
    expect![[r##"
        class Basket
          def too_full?; end
          def holder=(it); end
          def add
            self.holder = 1 if too_full?
          end
        end
        class MemoAttribute : System.Attribute { }
        [Memo] class A { }
        [MemoAttribute] class B { }
        fn r#type() {}
        fn 大小() { r#type() }
        <?php
        class Till { private $total; function get() { return $this->total; } }
        import m
        parse = m.read
        parse()
    "##]]
    .assert_eq(&["a.rb", "a.cs", "a.rs", "a.php", "a.py"].map(|path| project.read(path)).concat());
}

#[test]
fn a_result_that_would_not_read_the_same_is_never_ready() {
    let project = Project::indexed(
        "//- /a.h\nint size(void);\n//- /a.cpp\n#include \"a.h\"\nint twice() { return 2 * size(); }\n\
        //- /a.tsx\nfunction Card() {}\nexport const page = <Card />;\n\
        //- /a.ts\ntype Id = 1;\nexport let id: Id[] | Id;\n\
        //- /a.py\nimport numpy as np\ndef load(): ...\nload()\n//- /b.py\nfrom a import *\nload()\n\
        //- /go.mod\nmodule m\n//- /a/a.go\npackage a\nfunc Run() {}\n//- /b.go\npackage m\nimport \"m/a\"\nfunc f() { a.Run() }\n",
    );
    for (symbol, name, verdict, reason) in [
        ("size", "class", "blocked", "class is a reserved word in a.cpp"),
        ("Id", "keyof", "blocked", "it adds a syntax error at a.ts:2"),
        ("Run", "run", "blocked", "b.go uses it"),
        ("load", "_load", "blocked", "b.py uses it"),
        ("Card", "card", "caution", "[reads otherwise once patched]"),
        ("load", "np", "caution", "[may hide the new name]"),
    ] {
        let answer = project.run(&["preflight", "rename", symbol, "--new-name", name]).stdout;
        assert!(answer.starts_with(verdict) && answer.contains(reason), "{answer}");
    }
    assert!(project.error(&["preflight", "rename", "twice", "--new-name", "template"]).contains("reserved word"));
}

#[test]
fn standard_error_says_what_a_patch_leaves() {
    let project = Project::indexed("//- /a.py\ndef total(): ...\ndef tax(): ...\ngetattr(shop, 'total')\n");
    let run = |symbol| project.run(&["preflight", "rename", symbol, "--new-name", "amount", "--format", "patch"]);
    let (left, whole) = (run("total"), run("tax"));
    assert!(left.stdout.contains("+def amount") && left.stderr.starts_with("caution: rename total"), "{left:#?}");
    assert!(left.stderr.contains("a.py:3  [string]") && !left.stderr.contains("+def"), "{left:#?}");
    assert_eq!((whole.code, &*whole.stderr), (0, ""));
}

#[test]
fn what_depends_on_a_name_without_spelling_it_is_listed() {
    let project = Project::indexed(
        "//- /nodes.py\nclass Tuple: ...\nclass Leaf: ...\n//- /walk.py\nimport nodes\nclass Visitor:\n\
        \x20 def visit(self, node): getattr(self, f'visit_{type(node).__name__}')(node)\n\
        \x20 def visit_Tuple(self, node): ...\n  def make_leaf(self): ...\n  visit_List = visit_Tuple\n\
        //- /a.php\n<?php\nfunction sendMail() {}\nSendMail();\n\
        //- /a.rb\nclass Cart\n  def owner; end\n  def owner=(it); end\nend\ndef give(thing) = (thing.owner = 1)\n",
    );
    let answer = |symbol, name| project.stdout(&["preflight", "rename", symbol, "--new-name", name]);
    for (symbol, name, listed) in [
        ("Tuple", "Pair", "walk.py:4  Visitor.visit_Tuple [counterpart]"),
        ("sendMail", "post", "a.php:3  [other spelling]"),
        ("Cart.owner=", "holder=", "a.rb:2  Cart.owner [counterpart]"),
        ("Cart.owner=", "holder=", "a.rb:5  give [other spelling]"),
    ] {
        let answer = answer(symbol, name);
        assert!(answer.starts_with("caution") && answer.contains(listed), "{answer}");
    }
    assert!(answer("Leaf", "Tip").starts_with("ready"));
    assert!(answer("Visitor.visit_List", "on_list").starts_with("caution"));
}
