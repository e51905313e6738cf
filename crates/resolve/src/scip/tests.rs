//! Each test writes an index by hand, with one of the quirks that real indexers have.

use std::collections::BTreeMap;

use expect_test::{Expect, expect};
use protobuf::Message;
use scip::types::occurrence::Typed_range;
use scip::types::{self, PositionEncoding, Relationship, SingleLineRange, SymbolInformation};
use snapdex_model::{Confidence, FileEdges, Reference, ReferenceKind, SymbolKey, Target};
use snapdex_syntax::{Extraction, Extractor, Limits, detect};

use super::{Graph, Index, ReadError};

const LIBRARY: &str = "class Cart:\n    def total(self): ...\nclass Order(Cart):\n    def total(self): ...\n";
const TOTAL: &str = "tool pip shop 1.0 lib/Cart#total().";

/// Each occurrence is a line, its columns, its symbol, and whether it is a definition.
fn document(path: &str, occurrences: &[(i32, i32, i32, &str, bool)]) -> types::Document {
    let occurrence = |&(line, start, end, symbol, is_definition): &(_, _, _, &str, bool)| types::Occurrence {
        range: vec![line, start, end],
        symbol: symbol.to_owned(),
        symbol_roles: is_definition.into(),
        ..Default::default()
    };
    let occurrences = occurrences.iter().map(occurrence).collect();
    types::Document { relative_path: path.to_owned(), occurrences, ..Default::default() }
}

fn library() -> types::Document {
    document("lib.py", &[(1, 8, 13, TOTAL, true)])
}

fn encode(documents: Vec<types::Document>) -> Vec<u8> {
    let metadata = types::Metadata { project_root: "file:///ci/work/shop".into(), ..Default::default() };
    types::Index { metadata: Some(metadata).into(), documents, ..Default::default() }.write_to_bytes().unwrap()
}

/// Upgrades files in which no call is resolved, and lists their edges and annotations.
fn upgraded(files: &[(&str, &str)], bytes: &[u8]) -> Result<String, ReadError> {
    let mut index = Index::default();
    let file = index.read(&mut &bytes[..])?;
    index.add(file, "");
    let extract =
        |&(path, text): &(&str, &str)| Extractor::new().extract(detect(path, text).unwrap(), text, &Limits::default());
    let extractions: Vec<Extraction> = files.iter().map(extract).collect();
    let (mut placed, mut names, mut lines) = (BTreeMap::new(), BTreeMap::new(), String::new());
    for (&(path, text), extraction) in files.iter().zip(&extractions) {
        match index.place(path, text, &extraction.symbols) {
            Some(document) => drop(placed.insert(path.to_owned(), document)),
            None if index.covers(path) => lines += &format!("{path} is stale\n"),
            None => {}
        }
        let name = |symbol: &snapdex_model::Symbol| {
            (SymbolKey::new(path, symbol.local_key), format!("{path}:{}", symbol.line))
        };
        names.extend(extraction.symbols.iter().map(name));
    }
    let graph = Graph::new(&index, &placed);
    for (&(path, text), extraction) in files.iter().zip(&extractions) {
        let calls =
            extraction.body.sites.iter().filter(|site| site.kind == ReferenceKind::Call).map(|site| Reference {
                name: text[site.offset as usize..].split('(').next().unwrap().into(),
                offset: site.offset,
                line: site.line,
                kind: site.kind,
                is_member: text[..site.offset as usize].ends_with('.'),
                from: site.from,
                target: Target::Unresolved,
                via: None,
                confidence: Confidence::Candidate,
            });
        let mut edges = FileEdges { references: calls.collect(), ..FileEdges::default() };
        graph.upgrade(path, &mut edges);
        for Reference { line, name, kind, target, confidence, .. } in &edges.references {
            let target = if let Target::Symbol(key) = target { names[key].clone() } else { format!("{target:?}") };
            lines += &format!("{path}:{line} {kind} {name} -> {target} ({confidence})\n");
        }
        for note in edges.annotations.iter().filter(|note| !note.text.is_empty()) {
            lines += &format!("{path}:{} {}: {}\n", note.line, note.kind, note.text);
        }
    }
    Ok(lines)
}

#[track_caller]
fn check(app: &str, documents: Vec<types::Document>, expected: Expect) {
    expected.assert_eq(&upgraded(&[("lib.py", LIBRARY), ("app.py", app)], &encode(documents)).unwrap());
}

#[test]
fn columns_count_any_unit_whether_or_not_it_is_stated() {
    let stated = [PositionEncoding::UTF8CodeUnitOffsetFromLineStart, PositionEncoding::UnspecifiedPositionEncoding];
    for (start, encoding) in [12, 9, 8].into_iter().flat_map(|start| stated.map(|encoding| (start, encoding))) {
        let mut app = document("app.py", &[(0, start, start + 5, TOTAL, false)]);
        app.position_encoding = encoding.into();
        check(
            "'é🛒'; c.total()\n",
            vec![library(), app],
            expect![[r#"
            app.py:1 call total -> lib.py:2 (compiler)
        "#]],
        );
    }
}

#[test]
fn a_typed_range_comes_before_the_old_array() {
    let mut app = document("app.py", &[(7, 0, 1, TOTAL, false)]);
    let range = SingleLineRange { line: 0, start_character: 2, end_character: 7, ..Default::default() };
    app.occurrences[0].typed_range = Some(Typed_range::SingleLineRange(range));
    check(
        "c.total()\n",
        vec![library(), app],
        expect![[r#"
        app.py:1 call total -> lib.py:2 (compiler)
    "#]],
    );
}

#[test]
fn a_moved_line_is_stale_and_an_edited_name_is_not_believed() {
    let app = || document("app.py", &[(0, 2, 7, TOTAL, false)]);
    check(
        "\nc.total()\n",
        vec![library(), app()],
        expect![[r#"
        app.py is stale
        app.py:2 call total -> Unresolved (candidate)
    "#]],
    );
    check(
        "c.count()\n",
        vec![library(), app()],
        expect![[r#"
        app.py:1 call count -> Unresolved (candidate)
    "#]],
    );
}

#[test]
fn a_definition_that_the_compiler_made_up_is_no_sign_of_an_edit() {
    let is_stale = |path: &str, text: &str, word: &str, names: &[&str]| {
        let start = text.rfind(word).unwrap() as i32;
        let symbols = Vec::from_iter(names.iter().map(|name| format!("tool . . . {name}")));
        let occurrences = symbols.iter().map(|symbol| (0, start, start + word.len() as i32, symbol.as_str(), true));
        let bytes = encode(vec![document(path, &Vec::from_iter(occurrences))]);
        upgraded(&[(path, text)], &bytes).unwrap().contains("is stale")
    };
    assert!(!is_stale("a.kt", "val size = 1", "size", &["size.", "getSize()."]));
    assert!(!is_stale("a.kt", "data class Cart(val n: Int)", "Cart", &["Cart#", "Cart#copy()."]));
    assert!(!is_stale("a.kt", "class A { companion object }", "companion", &["A#Companion#"]));
    assert!(!is_stale("a.rb", "setup do end", "setup", &["A#initialize()."]));
    assert!(!is_stale("a.c", "struct { int x; } point;", "struct", &["$anonymous_type_0#"]));
    assert!(!is_stale("a.cs", "class Resource { ~Resource() {} }", "Resource", &["Resource#Finalize()."]));
    assert!(is_stale("a.kt", "val area = 1", "area", &["size.", "getSize()."]));
}

#[test]
fn repeated_and_untidy_documents_merge_and_sites_without_an_occurrence_stay() {
    let newer = "tool pip shop 2.0 lib/Cart#total().";
    let documents = vec![
        library(),
        document("./x/../app.py", &[(0, 2, 7, newer, false), (1, 2, 7, "not a symbol", false)]),
        document(
            "app.py",
            &[
                (2, 2, 7, "tool pip other 1 Thing#total().", false),
                (3, 2, 7, "tool pip shop 1.0 numpy/total().", false),
            ],
        ),
        document("app.py", &[(4, 6, 11, TOTAL, false)]),
        document("../app.py", &[(1, 2, 7, TOTAL, false)]),
    ];
    check(
        "a.total()\nb.total()\nc.total()\nd.total()\ne = f.total\n",
        documents,
        expect![[r#"
        app.py:1 call total -> lib.py:2 (compiler)
        app.py:2 call total -> Unresolved (candidate)
        app.py:3 call total -> External (compiler)
        app.py:4 call total -> Unresolved (candidate)
        app.py:5 value total -> lib.py:2 (compiler)
    "#]],
    );
}

#[test]
fn a_local_symbol_belongs_to_its_document() {
    let library = document("lib.py", &[(1, 8, 13, "local 1", true)]);
    let app = document("app.py", &[(0, 4, 9, "local 1", true), (1, 0, 5, "local 1", false)]);
    check(
        "def total(): ...\ntotal()\n",
        vec![library, app],
        expect![[r#"
        app.py:2 call total -> app.py:1 (compiler)
    "#]],
    );
}

#[test]
fn a_symbol_defined_twice_leads_to_the_nearer_one_and_to_the_overload_with_a_body() {
    let symbol = "tool pip shop 1 run().";
    let own = document("app.py", &[(1, 4, 7, symbol, true), (3, 0, 3, symbol, false)]);
    let files =
        [("a.py", "def run(): ...\n"), ("app.py", "@overload\ndef run(a: int): ...\ndef run(a): pass\nrun()\n")];
    let edges = upgraded(&files, &encode(vec![document("a.py", &[(0, 4, 7, symbol, true)]), own])).unwrap();
    assert!(edges.contains("app.py:4 call run -> app.py:3 (compiler)"), "{edges}");
}

#[test]
fn implementations_docs_and_diagnostics_are_kept() {
    let own = "tool pip shop 1.0 lib/Order#total().";
    let mut library = document("lib.py", &[(1, 8, 13, TOTAL, true), (3, 8, 13, own, true)]);
    library.symbols.push(SymbolInformation {
        symbol: own.into(),
        documentation: vec!["```python\ndef total(self)\n```".into(), "Adds the prices.".into()],
        relationships: vec![Relationship { symbol: TOTAL.into(), is_implementation: true, ..Default::default() }],
        ..Default::default()
    });
    library.occurrences[0].diagnostics.push(types::Diagnostic { message: "no body".into(), ..Default::default() });
    check(
        "",
        vec![library],
        expect![[r#"
        lib.py:4 overrides total -> lib.py:2 (compiler)
        lib.py:4 doc: Adds the prices.
        lib.py:2 warning: no body
    "#]],
    );
}

#[test]
fn truncated_foreign_and_empty_files_are_told_apart() {
    let whole = encode(vec![library(), library()]);
    assert!(matches!(upgraded(&[], &whole[..whole.len() - 3]), Err(ReadError::Damaged { documents: 1, .. })));
    assert!(matches!(upgraded(&[], &encode(Vec::new())), Err(ReadError::Empty)));
    for foreign in [&b""[..], b"{\"documents\": []}", b"\x7fELF\x02\x01", b"\nsome text\n"] {
        assert!(matches!(upgraded(&[], foreign), Err(ReadError::Foreign)), "{foreign:?}");
    }
}

#[test]
fn garbled_indexes_never_panic() {
    let app = document(
        "app.py",
        &[(0, 9, 14, TOTAL, false), (0, 1, 2, "local 1", true), (1, 0, 0, "tool pip shop 1 `a b`/[T](x)", true)],
    );
    let (whole, mut random, mut read) = (encode(vec![library(), app]), fastrand::Rng::with_seed(1), 0);
    for _ in 0..2000 {
        let mut bytes = whole.clone();
        (0..random.usize(1..4)).for_each(|_| bytes[random.usize(..whole.len())] = random.u8(..));
        read += usize::from(upgraded(&[("lib.py", LIBRARY), ("app.py", "'é🛒'; c.total()\n")], &bytes).is_ok());
    }
    assert!(read > 100, "{read}");
}
