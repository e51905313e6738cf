use snapdex_model::ParseStatus;

use super::super::PYTHON;
use super::super::vocabulary::VOCABULARY;
use crate::grammar::Grammar;
use crate::{Extraction, Extractor, Limits};

const EVERYDAY: &str = r#"
from __future__ import annotations
from .a.b import c
from ... import (g as h, i,)
from j import *
import d.e as f, k
__all__ = ["Cart", 'total']
type Rows[T] = list[T]

@register(kind=1)
@a.b
class Cart[T: base.Item](base.Model, metaclass=abc.ABCMeta):
	"""Doc with "quotes" and a \
	continuation."""
	items: t.List["m.Item"] = rb"\"" b'' # trailing
	prices: dict[str, Price] | None
	async def total(self, a, /, tax=a.b, *rest: int, b: Cart | None = None, **more) -> "int":
		# Before.
		global seen, größe
		self.sum = x = (self.a.b(1.5, .5, 1.e3, 0xFF, 1_0j, *x, **y, k=x.y)  # inside
		    . next.one + f"{self.name!r:>{width}} {d["k"]} {{}} {n=}" "" '' + "a".join(x.y for x in y.z) if not"b"else \
		  p.q[r.s:t.u, ::2])
		for self.i, (j, *k) in u.v, w: w.x(); continue
		else: pass
		async with a.b() as c.d, e: lambda q=r.s, *z: q.t
		with (open(a) as b, open(c) as d,): [b, d] = await b.read(), -c ** 2 | ~e
		with (a if b else c): pass
		try: del a[1], b.c
		except (A, B) as error: raise C(error) from error
		except D: assert isinstance(a, Cart) and a.total() or a is not None, "why"
		finally: n += yield from {k: v async for k, v in m if k not in n}
		while (z := a.b) < 1 <= c: return {n.o: p.q == r.s, **k}, {1, *s}, [x for x in y], ()
		if a: ...
		elif b: yield
		# After.
"#;

fn parses(text: &str) -> bool {
    super::parse(text, &Grammar::new(tree_sitter_python::LANGUAGE.into(), &VOCABULARY)).is_some()
}

/// With this parser first, and with the grammar alone.
fn both(text: &str) -> [Extraction; 2] {
    [Extractor::new(), Extractor::without_shortcuts()].map(|mut it| it.extract(&PYTHON, text, &Limits::default()))
}

#[test]
fn everyday_code_has_the_facts_that_the_grammar_gives() {
    for text in [EVERYDAY, EVERYDAY.trim_end(), "", "x", "\x0c\nif a:\n  b\n\n  # c\n"] {
        let [own, plain] = both(text);
        assert!(parses(text), "{text}");
        assert_eq!(own, plain, "{text}");
    }
}

#[test]
fn errors_and_rare_statements_are_left_to_the_grammar() {
    let broken =
        ["f(a.b=1)", "def a.b(): pass", "(a.b := 1)", "x = 'open", "x = 'a' 1", "import a.b(", "f() = 1", "f'{a'"];
    let deep = format!("x = {}1{}", "(".repeat(500), ")".repeat(500));
    for text in broken.into_iter().chain(["match a:\n case B(c): c.d()", "print a", &deep]) {
        let [own, plain] = both(text);
        assert!(!parses(text), "{text}");
        assert_eq!(own, plain, "{text}");
        assert_eq!(own.status == ParseStatus::Partial, broken.contains(&text), "{text}");
    }
}

#[test]
fn damage_that_the_grammar_finds_is_never_hidden() {
    let (mut random, mut accepted, mut hidden) = (fastrand::Rng::with_seed(1), 0, Vec::new());
    for _ in 0..1_500 {
        let start = EVERYDAY.floor_char_boundary(random.usize(..EVERYDAY.len()));
        let end = EVERYDAY.ceil_char_boundary(start + random.usize(..4));
        let put = random.choice(["", "", ",", "(", ")", ":", "*", "=", "\"", "{", "\\", "é", " if "]).unwrap();
        let text = [&EVERYDAY[..start], put, &EVERYDAY[end..]].concat();
        if parses(&text) {
            accepted += 1;
            let around = &text[text.floor_char_boundary(start.saturating_sub(20))..text.ceil_char_boundary(start + 20)];
            hidden.extend((both(&text)[1].status != ParseStatus::Parsed).then(|| around.to_owned()));
        }
    }
    assert!(accepted > 100 && hidden.is_empty(), "{accepted} {hidden:#?}");
}
