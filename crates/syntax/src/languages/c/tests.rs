use snapdex_model::{ParseStatus, ReferenceKind};

use super::C;
use crate::{Extraction, Extractor, Limits};

fn extract(text: &str) -> Extraction {
    Extractor::new().extract(&C, text, &Limits::default())
}

/// Asserts that the text parses, and has these symbols, each written `kind name`.
#[track_caller]
fn assert_symbols(text: &str, expected: &str) {
    let facts = extract(text);
    let symbols: Vec<_> =
        facts.symbols.iter().map(|symbol| format!("{} {}", symbol.kind, symbol.qualified_name())).collect();
    assert_eq!((symbols.join(", ").as_str(), facts.status), (expected, ParseStatus::Parsed), "{text}");
}

fn calls(text: &str) -> Vec<&str> {
    let sites = extract(text).body.sites.into_iter().filter(|site| site.kind == ReferenceKind::Call);
    sites.filter_map(|site| text[site.offset as usize..].split('(').next()).collect()
}

#[test]
fn declarations_of_every_kind_are_symbols() {
    assert_symbols(
        "#ifndef GUARD_H\n#define GUARD_H\n#define LIMIT 4\n#define MAX(a, b) a\n#endif",
        "constant LIMIT, macro MAX",
    );
    assert_symbols("typedef struct { int x, *y; } point;", "struct point, field point.x, field point.y");
    assert_symbols("typedef struct tag { char c : 1; } name;", "struct tag, field tag.c, type name");
    assert_symbols("enum color { RED, GREEN = 2 };", "enum color, variant RED, variant GREEN");
    assert_symbols("typedef void (*handler)(int); void (*hook)(void);", "type handler, variable hook");
    assert_symbols("void (*signal(int n, void (*f)(int)))(int) { int local; }", "function signal");
    assert_symbols("static const int table[] = { 1, 2 }; const char *text;", "constant table, variable text");
}

#[test]
fn macros_around_a_name_are_not_the_name() {
    for text in [
        "API int CALL f OF((int a));",
        "local unsigned long FAR *f(char FAR *p) {}",
        "static int __init __printf(1, 2) f(const char __user *p, ...) __releases(p->lock) {}",
        "PUBLIC(json *) f(const json *item);",
        "LIB_API int (f) (state *L);",
        "__attribute__((noreturn)) static inline my_type f(void) __attribute__((cold));",
        "REGISTER(a)\nREGISTER(b)\nint f(void) {}\nstatic DEFINE_LOCK(lock);\n__END_DECLS",
        "#ifdef __cplusplus\nextern \"C\" {\n#endif\nint f(void);\n#ifdef __cplusplus\n}\n#endif",
        "SYSCALL_DEFINE2(f, int, fd, char __user *, name) {}",
        "int f(a, b) int a; char *b; { return a; }",
        "f(a) long a; {}",
        "UNUSED(static struct s *f(int a)) {}",
        "#ifndef __ASSEMBLER__\nint f(void);\n#else\n.macro g a, b\n.endm\n#endif",
        "#ifdef WIDE\nint f(long a) {\n#else\nint f(int a) {\n#endif\n return a; }",
    ] {
        assert_symbols(text, "function f");
    }
    assert_symbols("struct EXPORT s { HEAD\n int x __aligned(8); BITS(y, 2); } __packed;", "struct s, field s.x");
    assert_symbols("static u32 count __read_mostly = 1;", "variable count");
}

#[test]
fn a_symbol_has_its_header_its_comment_and_its_complexity() {
    let text = "/** Adds. */\nAPI static int\nadd(int a)\n{\n  return a && b ? 1 : 0;\n}\nint n; // Counts.\nTEST(sums, zero) {}";
    let [add, count, test] = &extract(text).symbols[..] else { panic!("three symbols are expected") };
    assert_eq!((add.signature.of(text), add.doc.of(text)), ("API static int\nadd(int a)", "/** Adds. */"));
    assert_eq!((add.line, add.start_line, add.end_line, add.complexity), (3, 2, 6, 3));
    assert_eq!(add.visibility, snapdex_model::Visibility::Private);
    assert_eq!(count.doc.of(text), "// Counts.");
    assert!(test.is_test && test.name == "zero");
}

#[test]
fn statements_that_need_the_preprocessor_parse() {
    let text = "void f(void) {
        each(p, a()) b(\"%\" PRI \"\", va_arg(ap, char *), (__force u32)c());
        if (d()
#ifdef X
            && e()
#else
            || g()
#endif
        ) do STEP(16 KB, (code const FAR *)p) while (0);
        switch (n) { case 1 ... 4: break; }
        asm_goto(\"\" : [out] \"=r\"(n) : : \"cc\" : fail, fault);
        asm volatile(\"\" : \"=r\"(h()));
    }";
    assert_symbols(text, "function f");
    assert_eq!(calls(text), ["each", "a", "b", "va_arg", "c", "d", "e", "g", "STEP", "asm_goto", "h"]);
}

#[test]
fn a_syntax_error_is_reported_and_costs_nothing_else() {
    let text = "void f(void) {\n  a(1 +* );\n  n = = b();\n}\nvoid g(void) { c(); }";
    let facts = extract(text);
    assert!(facts.status == ParseStatus::Partial && facts.error_lines.contains(&3));
    assert_eq!(facts.symbols.iter().map(|symbol| symbol.name.as_str()).collect::<Vec<_>>(), ["f", "g"]);
    assert_eq!(calls(text), ["a", "b", "c"]);
}

#[test]
fn any_sequence_of_tokens_gives_spans_within_the_text() {
    let tokens: Vec<_> =
        "( ) ( ) { } [ ] ; , * = : . \" ' /* // \\ \n \n# \n#if \n#else \n#endif \n#define \n#include 0 é a b \
        API __x int struct enum typedef extern \"C\" static asm typeof __attribute__ for else"
            .split(' ')
            .collect();
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..3000 {
        let words: Vec<_> = (0..random.usize(..24)).map(|_| tokens[random.usize(..tokens.len())]).collect();
        let text = words.join(" ");
        for symbol in extract(&text).symbols {
            assert!(text[symbol.name_offset as usize..].starts_with(symbol.name.as_str()), "{text:?}");
            assert!(symbol.span.end as usize <= text.len(), "{text:?}");
        }
    }
}

#[test]
fn deep_nesting_is_read() {
    let text = format!("void f(void) {}g();{}", "{".repeat(3000), "}".repeat(3000));
    assert_eq!(calls(&text), ["g"]);
    let text = format!("{}int x;{}", "struct s {".repeat(1000), "} m;".repeat(1000));
    assert!(extract(&text).symbols.iter().any(|symbol| symbol.name == "x"));
}

#[test]
fn plain_statements_give_what_the_parser_would() {
    // Each statement is written plainly, and with a cast, which leaves it to the parser.
    let statements = [
        "a->b[i].c = f(x, y.z)->next + @1;",
        "if (a && !b || @1) return g(NULL, LEVEL \"text\"); else if (c) goto out; else x++;",
        "for (i = 0; i < n; i++) { sum += p[i] ? q : @1; continue; }",
        "do x >>= @1; while (x != true);",
        "switch (k) { case A: case B: h(@1); break; default: ; }",
        "switch (@k) { case A: h(); }",
        "out: while (p->next) p = step(p, sizeof(*p), @1);",
        "{ int x = 1; use(x, @1); } use(x);",
        "for (int i = 0; i < n; i++) use(i, @1);",
    ];
    for statement in statements {
        let [plain, parsed] = ["     ", "(int)"].map(|cast| {
            let facts = extract(&format!("void run(struct s *p) {{ {} }}", statement.replace('@', cast)));
            assert_eq!(facts.status, ParseStatus::Parsed, "{statement}");
            let sites: Vec<_> = facts.body.sites.iter().map(|site| (site.offset, site.kind)).collect();
            (facts.symbols[0].complexity, sites)
        });
        assert_eq!(plain, parsed, "{statement}");
    }
}

#[test]
fn errors_among_plain_statements_are_found() {
    for statement in ["a = = b;", "a = ;", "a ? b;", "do a++; b++;", "a->;", "for (a; b) c();"] {
        let facts = extract(&format!("void run(void) {{ first();\n{statement}\nlast(); }}"));
        assert_eq!(facts.status, ParseStatus::Partial, "{statement}");
    }
    assert_symbols("struct id ids[] = { { .data = (void *) FIRST } };", "variable ids");
    assert_symbols("void f(void) { struct s a = {{}}, b = {{{}}, {}}; do {} while ((int)a); }", "function f");
}
