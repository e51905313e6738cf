//! The outlines of the languages that are marked, and of embedded code.

use snapdex_model::ParseStatus;

use crate::tests::{assert_prefixes_are_read, outline};
use crate::{Extractor, Language, Limits, detect};

#[track_caller]
fn check(path: &str, text: &str, expected: &[&str]) {
    let language = detect(path, text).unwrap();
    let facts = Extractor::new().extract(language, text, &Limits::default());
    assert_eq!(
        (outline(&facts.symbols), facts.status),
        (expected.iter().map(|line| line.to_string()).collect(), ParseStatus::Parsed)
    );
    assert_prefixes_are_read(language, text);
    assert_prefixes_are_read(language, &text.replace('a', "é"));
}

#[test]
fn every_query_compiles_and_every_language_reads_an_empty_file() {
    for language in Language::all() {
        assert_eq!(Extractor::new().extract(language, "", &Limits::default()).symbols, [], "{language:?}");
    }
}

#[test]
fn clauses_are_one_symbol_with_what_precedes_them() {
    let text = "defmodule A.B do\n  @doc \"Sums.\"\n  def sum([]), do: 0\n  def sum(x), do: x\n  defp sum(x, y), do: x\n  test \"adds\" do\n  end\nend\n";
    check(
        "a.ex",
        text,
        &[
            "public module A.B 1-8",
            "public function A.B.sum 2-4",
            "private function A.B.sum 5-5",
            "public function A.B.test adds 6-7 test",
        ],
    );
    let facts = Extractor::new().extract(Language::named("elixir").unwrap(), text, &Limits::default());
    assert_eq!(facts.symbols[1].doc.of(text), "@doc \"Sums.\"");
    check(
        "a.erl",
        "-module(a).\n-export([f/1]).\n-spec f(a) -> a.\nf(1) -> a;\nf(_) -> b.\ng() -> a.\n",
        &["public module a 1-1", "public function f 3-5", "private function g 6-6"],
    );
    check(
        "A.hs",
        "f :: Int\nf 0 = 1\nf n = g\n  where g x = n\n",
        &["public function f 1-4", "private function f.g 4-4"],
    );
}

#[test]
fn local_variables_are_no_symbols() {
    check(
        "a.lua",
        "local M = {}\nfunction M:add(a)\n  local b = a\nend\n",
        &["private variable M 1-1", "public method M.add 2-4"],
    );
    check(
        "a.ml",
        "let size =\n  let a = 1 in a\nlet add a = a\n",
        &["public variable size 1-2", "public function add 3-3"],
    );
    check(
        "a.zig",
        "pub const A = struct {\n  fn add() void { const a = 1; }\n};\n",
        &["public struct A 1-3", "private method A.add 2-2"],
    );
    check(
        "a.sh",
        "NAME=a\nNAME=b\nmain() {\n  local a\n}\n",
        &["public variable NAME 1-1", "public function main 3-5"],
    );
    check(
        "a.fs",
        "module A\nlet add a =\n    let b = a\n    b\n",
        &["public module A 1-4", "public function A.add 2-4"],
    );
    check(
        "a.clj",
        "(ns a.b)\n(defn- add [a]\n  (let [b a] b))\n",
        &["public module a.b 1-1", "private function add 2-3"],
    );
    check("a.jl", "\"Adds.\"\nfunction add(a)\n  b = a\nend\n", &["public function add 1-4"]);
    check("a.R", "add <- function(a) {\n  b <- a\n}\n", &["public function add 1-3"]);
    check("a.ps1", "function global:Get-Data {\n  $a = 1\n}\n", &["public function Get-Data 1-3"]);
}

#[test]
fn scanners_find_the_ends_of_definitions() {
    check(
        "Makefile",
        "A := a \\\n  b\n.PHONY: all\nall: $(A)\n\techo a: b\n\ndefine F\na: b\nendef\n",
        &["public variable A 1-2", "public function all 4-5", "public macro F 7-9"],
    );
    check(
        "a.vim",
        "function! s:Add(a)\n  let a = 'a' . \"a\"\nendfunction\nlua << EOF\nfunction a()\nEOF\nlet g:name = [\n  \\ 1]\n",
        &["private function Add 1-3", "public variable name 7-8"],
    );
    check(
        "a.scss",
        "@use 'a' as b;\n$gap: 1;\n.a,\n.b {\n  .c { content: '}' }\n}\n@mixin card($a) {\n  #{$a}: 1 }\n",
        &["public variable $gap 2-2", "public section .a 3-6", "public macro card 7-8"],
    );
    check(
        "Containerfile",
        "FROM a AS base\nRUN <<EOF\nFROM b\nEOF\n\nFROM base AS app\nENV A=a\n",
        &["public section base 1-4", "public section app 6-7", "private variable A 7-7"],
    );
    check(
        "a.groovy",
        "import a.B as C\nclass A extends C {\n  private String name = /a{/\n  def 'adds up'() {\n    def a = new A().add(1)\n  }\n}\n",
        &["public class A 2-7", "private field A.name 3-3", "public function A.adds up 4-6 test"],
    );
}

#[test]
fn embedded_code_keeps_the_lines_of_its_file() {
    check(
        "a.vue",
        "<template>é</template>\n<script lang=\"ts\">\nexport function add(a: A) {}\n</script>\n",
        &["public function add 3-3"],
    );
    let cells = r#"{"cells": [
 {"cell_type": "markdown", "source": ["def prose(): ..."]},
 {"cell_type": "code", "source": ["%%bash\n", "def shell(): ..."]},
 {"cell_type": "code", "source": [
  "%matplotlib inline\n",
  "def add(a):\n",
  "    !ls\n",
  "    return \"\u00e9\\n\""
 ]},
 {"cell_type": "code", "source": "class Cart: ...\n"}
]}"#;
    check("a.ipynb", cells, &["public function add 6-8", "public class Cart 10-10"]);
    let kernel = r#""metadata": {"kernelspec": {"language": "R"}}"#;
    let image = format!("\"image\": \"{}\"", "A".repeat(60_000));
    let text = format!(
        "{{{kernel}, {image},\n\"cells\": [{{\"cell_type\": \"code\", \"source\": \"add <- function() 1\"}}]}}"
    );
    let facts = Extractor::new().extract(detect("a.ipynb", &text).unwrap(), &text, &Limits::default());
    assert_eq!(outline(&facts.symbols), ["public function add 2-2"]);
}

#[test]
fn deep_nesting_is_cut_or_given_up() {
    for (path, open, close) in [("a.lua", "f(\n", ")\n"), ("a.groovy", "f {\n", "}\n"), ("a.clj", "(f\n", ")\n")] {
        let text = open.repeat(2_000) + &close.repeat(2_000);
        let limits = Limits { nesting: 500, ..Limits::default() };
        let status = Extractor::new().extract(detect(path, "").unwrap(), &text, &limits).status;
        assert!(matches!(status, ParseStatus::TooDeep | ParseStatus::TooCostly), "{path}: {status:?}");
    }
}

#[test]
fn files_are_known_by_name_shebang_and_linguists_names() {
    let name = |path, text| detect(path, text).map(|language| language.name);
    assert_eq!(
        [name("Makefile", ""), name("Makefile.am", ""), name("Makefile.py", "")],
        [Some("make"), Some("make"), Some("python")]
    );
    assert_eq!([name("a/app.Dockerfile", ""), name("Dockerfile.dockerignore", "")], [Some("dockerfile"), None]);
    assert_eq!([name("run", "#!/bin/sh -e\n"), name("run", "#!/usr/bin/lua5.4\n")], [Some("bash"), Some("lua")]);
    let marked = |name| Language::marked(name, "a.inc", "").map(|language| language.name);
    assert_eq!(
        ["Shell", "F#", "Vim-Script", "PHP", "COBOL"].map(marked),
        [Some("bash"), Some("fsharp"), Some("vim"), Some("php"), None]
    );
}
