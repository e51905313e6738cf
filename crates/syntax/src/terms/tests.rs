use std::sync::Mutex;

use snapdex_model::facts::Family;
use snapdex_model::wiring::{Additions, Code, Form, Term, Wirer};

use crate::{Extractor, Limits, detect};

struct Printer(Mutex<String>);

impl Wirer for Printer {
    fn reads(&self, _: Family) -> bool {
        true
    }

    fn wire(&self, code: &Code) -> Additions {
        *self.0.lock().unwrap() = list(&code.terms);
        Additions::default()
    }
}

fn list(terms: &[Term]) -> String {
    terms.iter().map(show).filter(|shown| shown != "{}").collect::<Vec<_>>().join(", ")
}

fn show(term: &Term) -> String {
    match &term.form {
        Form::Name(name) => name.trim_start_matches('$').to_owned(),
        Form::Text(text) => format!("'{text}'"),
        Form::Joined(parts) => parts.iter().map(show).collect::<Vec<_>>().join("+"),
        Form::Member(parts) => format!("{}.{}", show(&parts[0]), show(&parts[1])),
        Form::Call(callee, arguments) => format!("{}({})", show(callee), list(arguments)),
        Form::Pair(parts) => format!("{}: {}", parts[0].word(), show(&parts[1])),
        Form::Assign(parts) => format!("{} = {}", show(&parts[0]), show(&parts[1])),
        Form::Definition(it) => {
            let decorators: String = it.decorators.iter().map(|decorator| format!("@{} ", show(decorator))).collect();
            format!("{decorators}{} {{{}}}", it.name, list(&it.body))
        }
        Form::List(terms) | Form::Block(terms) => format!("{{{}}}", list(terms)),
        other => format!("{other:?}"),
    }
}

#[track_caller]
fn check(path: &str, text: &str, expected: &str) {
    let printer = Printer(Mutex::default());
    Extractor::new().extract_wired(detect(path, text).unwrap(), text, &Limits::default(), Some(&printer));
    let shown = printer.0.into_inner().unwrap();
    assert!(shown.contains(expected), "{path}: {shown}");
}

#[test]
fn a_call_with_an_interpolated_string_reads_alike_in_each_language() {
    for (path, text) in [
        ("a.py", "r = app.get(f'/a/{id}/b', h)\n"),
        ("a.ts", "const r: R = await app.get<R>(`/a/${id}/b`, h);\n"),
        ("a.rb", "r = app.get \"/a/#{id}/b\", h\n"),
        ("a.php", "<?php $r = $app->get(\"/a/{$id}/b\", $h);\n"),
        ("a.cs", "var r = app.get($\"/a/{id}/b\", h);\n"),
        ("a.kt", "val r = app.get(\"/a/${id}/b\", h)\n"),
        ("a.java", "class A { R r = app.get(\"/a/\" + id + \"/b\", h); }\n"),
        ("a.go", "package a\nfunc f() { r := app.get(\"/a/\" + id + `/b`, h) }\n"),
        ("a.rs", "fn f() { let mut r: R = app.get(r#\"/a/\"# + id + \"/b\", &h); }\n"),
    ] {
        check(path, text, "r = app.get('/a/'+id+'/b', h)");
    }
}

#[test]
fn decorators_go_to_their_definitions_wherever_the_grammar_puts_them() {
    for (path, text) in [
        ("a.py", "class A:\n    @Get('/a')\n    def f(self): pass\n"),
        ("a.ts", "export class A { @Get('/a') f() {} }\n"),
        ("a.php", "<?php class A { #[Get('/a')] public function f() {} }\n"),
        ("a.cs", "class A { [Get(\"/a\")] public void f() {} }\n"),
        ("a.kt", "class A {\n    @Get(\"/a\")\n    fun f() {}\n}\n"),
        ("a.java", "class A { @Get(\"/a\") public void f() {} }\n"),
        ("a.rs", "#[Get(\"/a\")]\nfn f() {}\n"),
    ] {
        check(path, text, "@Get('/a') f {}");
    }
}
