//! What counts as a change, and as a test.

use super::{committed_and_indexed, gist};

/// Makes each file's edit, and checks the kinds of change that it is given. A case is a path, a text, what to replace,
/// with what, and those kinds.
fn check(cases: &[[&str; 5]]) {
    let project = committed_and_indexed(&String::from_iter(
        cases.iter().map(|[path, text, ..]| format!("//- /{path}\n{text}\n")),
    ));
    cases.iter().for_each(|[path, _, old, new, _]| project.edit(path, old, new));
    let answer = project.json(&["review"]);
    let seen = cases.iter().map(|&[path, ..]| {
        let rows =
            answer["results"].as_array().unwrap().iter().filter(|row| row["role"] == "change" && row["path"] == path);
        format!("{path}: {}", Vec::from_iter(rows.map(|row| row["change"].as_str().unwrap())).join(" "))
    });
    assert_eq!(Vec::from_iter(seen), Vec::from_iter(cases.iter().map(|[path, .., kinds]| format!("{path}: {kinds}"))));
}

#[test]
fn indentation_is_code_where_the_language_reads_it() {
    let notebook = r#"{"cells":[{"cell_type":"code","source":["def f(a):\n","    if a:\n","        g()\n","        h()\n"]}],
        "metadata":{"kernelspec":{"language":"python"}}}"#;
    check(&[
        ["a.py", "def f(a):\n    if a:\n        g()\n        h()", "        h", "    h", "body"],
        ["a.ipynb", notebook, "        h", "    h", "body"],
        ["a.scala", "def f(a: Boolean) =\n  if a then\n    g()\n    h()", "    h", "  h", "body"],
        ["a.hs", "f a = do\n  when a $ do\n    g\n    h", "    h", "  h", "body"],
        ["a.fs", "module A\nlet f a =\n    if a then\n        g ()\n        h ()", "        h", "    h", "body"],
        ["Makefile", "all:\n\tg\n\th", "\th", "\t\th", "body"],
        ["a.yaml", "a:\n  b: 1\n  c: 2", "  c", "c", "unknown"],
        ["a.rb", "def f\n  <<~TEXT\n    a\n    b\n  TEXT\nend", "    b", "      b", "body"],
        ["a.sh", "f() {\n  cat <<EOF\na:\n  b\nEOF\n}", "  b", "b", "body"],
        ["a.go", "package a\nfunc f() {\n\tg()\n}", "\tg", "    g", "comments"],
        ["b.py", "def f(a):\n    return g(a,  1)", ",  ", ", ", "comments"],
    ]);
}

#[test]
fn only_an_import_is_an_import() {
    check(&[
        ["a.py", "import os", "os", "os\nimporter.drop_all()", "top_level"],
        ["b.py", "import os", "os", "os\nimport db; db.drop_all()", "top_level"],
        ["c.py", "from m import a", "a", "a as b", "top_level"],
        ["d.py", "from m import a\nfrom n import b", "a\nfrom n import b", "b, c\nfrom n import a", "top_level"],
        ["e.py", "from m import b  # the old one", "b  # the old one", "(\n    a,\n    b,\n)\nimport os", "imports"],
        ["a.js", "const a = require('a');", ";", ";\nrequire('db').dropAll();", "top_level"],
        ["b.js", "const a = require('a');", ";", ";\nconst { b } = require('b');", "imports"],
        ["a.ts", "import { a } from 'a';", "{ a }", "{\n  a,\n  b,\n}", "imports"],
        ["a.go", "package a\nimport \"a\"", "\"a\"", "(\n\t\"a\"\n\t\"b\"\n)", "imports"],
        ["a.rs", "use a::b;", "b;", "{b, c};", "imports"],
        ["A.java", "import a.B;", ";", ";\nimport static a.C.d;", "imports"],
        ["a.cs", "using A;", ";", ";\nusing B;", "imports"],
        ["a.kt", "import a.B", "B", "B\nimport a.C", "imports"],
        ["a.c", "#include <a.h>", ">", ">\n#include \"b.h\"", "imports"],
        ["a.php", "<?php\nuse A\\B;", ";", ";\nuse A\\C;", "imports"],
        ["a.rb", "require 'a'", "'a'", "'a'\nrequire 'b'", "imports"],
        ["a.hs", "import A", "A", "A\nimport qualified B as C", "imports"],
        ["a.jl", "using A", "A", "A\nusing B: c", "imports"],
        ["a.erl", "-module(a).", ".", ".\n-include(\"b.hrl\").", "imports"],
        ["a.sh", "source a.sh", "a.sh", "a.sh\nsource b.sh && rm -r data", "top_level"],
    ]);
}

#[test]
fn a_decorator_that_goes_or_changes_alters_the_signature() {
    check(&[
        ["a.py", "@route('/a')\n@login_required\ndef f(): ...", "@login_required\n", "", "signature"],
        ["b.py", "@route('/a')\ndef f(): ...", "/a", "/ab", "signature"],
        ["c.py", "class C:\n    def f(self): ...", "    def", "    @property\n    def", "signature"],
        ["d.py", "@route('/a')\ndef f(): ...", "def", "@cache\ndef", "body"],
        ["A.java", "class A {\n  @Transactional\n  void f() {}\n}", "  @Transactional\n", "", "signature"],
        ["a.cs", "class A {\n  [Authorize]\n  void F() {}\n}", "  [Authorize]\n", "", "signature"],
        ["a.kt", "class A {\n  @Inject lateinit var b: B\n}", "@Inject ", "", "signature"],
        ["a.ts", "class A {\n  @Get()\n  f() {}\n}", "  @Get()\n", "", "signature"],
        ["b.ts", "@Injectable()\nexport class A {}", "@Injectable()\n", "", "signature"],
        ["c.ts", "class A {\n  @Input() b = 1;\n}", "@Input() ", "", "signature"],
        ["a.rs", "#[derive(Clone, Debug)]\nstruct A;", ", Debug", "", "signature"],
        ["b.rs", "#[get(\"/\")]\nfn f() {}", "#[get(\"/\")]\n", "", "signature"],
        ["a.php", "<?php\nclass A {\n  #[Route('/')]\n  function f() {}\n}", "  #[Route('/')]\n", "", "signature"],
        ["a.swift", "class A {\n  @objc func f() {}\n}", "@objc ", "", "signature"],
    ]);
}

#[test]
fn product_code_with_test_in_its_name_is_reviewed_as_product_code() {
    let project = committed_and_indexed(
        "//- /Models/LabTest.cs\npublic class LabTest { public int Price() { return 1; } }\n\
        //- /Till.cs\npublic class Till { public int Sum(LabTest test) { return test.Price(); } }\n\
        //- /mail.py\ndef send(): ...\n@router.post('/test')\ndef test_mail():\n    send()\n",
    );
    project.edit("Models/LabTest.cs", "Price()", "Price(int count)");
    let review = gist(&project.json(&["review"]));
    assert!(!review.starts_with("low") && review.contains("caller Till.cs"), "{review}");
    assert_eq!(project.json(&["graph", "tests", "send"])["results"].as_array().unwrap().len(), 0);
}
