//! Marks a syntax tree by a tree-sitter query.
//!
//! Where several patterns mark one span or declare one name, the first decides, and the others add what a
//! declaration lacks. A pattern with `@name` and no role only adds.

use std::collections::hash_map::Entry;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use snapdex_model::{Span, SymbolKind};
use tree_sitter::{Node, QueryCursor, QueryCursorOptions, QueryMatch, StreamingIterator};
use tree_sitter_language::LanguageFn;

use super::compile::{Capture, Compiled, FIELDS};
use super::{Arity, Mark, Marks, Role, span_in};
use crate::prepared::Prepared;

/// The most matches that may be under way at once.
const MAX_OPEN_MATCHES: u32 = 4_096;

/// A grammar and a query for it, compiled on first use so that a language costs nothing where it is absent.
pub(crate) struct Queries {
    language: LanguageFn,
    source: &'static str,
    compiled: OnceLock<Compiled>,
}

/// The marks of the matches so far, each with the number of its pattern.
#[derive(Default)]
struct Found {
    marks: Marks,
    made: Vec<(usize, Mark)>,
    additions: Vec<Mark>,
    more: FxHashMap<Span, usize>,
    /// Parameters that may be left out, each with whether it takes any number of arguments.
    optional: Vec<(u32, bool)>,
}

impl Queries {
    pub const fn new(language: LanguageFn, source: &'static str) -> Self {
        Self { language, source, compiled: OnceLock::new() }
    }

    pub fn language(&self) -> &tree_sitter::Language {
        &self.compiled().language
    }

    fn compiled(&self) -> &Compiled {
        self.compiled.get_or_init(|| {
            Compiled::new(self.language.into(), self.source).expect("the tests compile every language's query")
        })
    }

    /// The marks of a tree that was parsed from `text`, or from what was `prepared` of it. `None` if `proceed` broke.
    pub fn mark(
        &self,
        root: Node,
        text: &str,
        prepared: Option<&Prepared>,
        mut proceed: impl FnMut() -> ControlFlow<()>,
    ) -> Option<Marks> {
        let (compiled, mut found, mut is_given_up) = (self.compiled(), Found::default(), false);
        let parsed = prepared.map_or(text, |prepared| &prepared.text);
        let place = |span: Span| prepared.map_or(span, |prepared| prepared.original(span));
        let mut on_progress = |_: &_| {
            let verdict = proceed();
            is_given_up |= verdict.is_break();
            verdict
        };
        let mut cursor = QueryCursor::new();
        cursor.set_match_limit(MAX_OPEN_MATCHES);
        let options = QueryCursorOptions::new().progress_callback(&mut on_progress);
        let mut matches = cursor.matches_with_options(&compiled.query, root, parsed.as_bytes(), options);
        while let Some(matched) = matches.next() {
            found.add(compiled, matched, text, place);
        }
        drop(matches);
        found.marks.errors = errors(root).into_iter().map(|span| place(span).start).collect();
        (!is_given_up).then(|| found.finish())
    }
}

impl Found {
    fn add(&mut self, compiled: &Compiled, matched: &QueryMatch, text: &str, place: impl Fn(Span) -> Span) {
        let pattern = &compiled.patterns[matched.pattern_index];
        let (mut shared, mut roles) = (pattern.template, smallvec::SmallVec::<[(Role, SymbolKind, Span); 2]>::new());
        let counted = |count| Some(Arity { count, ..Arity::default() });
        for capture in matched.captures() {
            let span = place(capture.node.byte_range().into());
            match compiled.captures[capture.index as usize] {
                // A role that is captured twice reaches from the first node to the last.
                Capture::Role(role, kind) => match roles.iter_mut().find(|known| known.0 == role) {
                    Some(known) => known.2.end = known.2.end.max(span.end),
                    None => roles.push((role, kind, span)),
                },
                Capture::Field(field) => *field(&mut shared) = span,
                Capture::Name => shared.name = span,
                Capture::Arguments => shared.arity = counted(count_items(capture.node)),
                Capture::Parameters => (shared.parameters, shared.arity) = (span, counted(count_items(capture.node))),
                Capture::Arity => shared.arity = span.of(text).parse::<u8>().ok().and_then(|n| counted(n.into())),
                Capture::Bindings => self.add_bindings(capture.node, text, &place),
                Capture::More => *self.more.entry(span).or_default() += 1,
                Capture::Optional => self.optional.push((span.start, false)),
                Capture::Variadic => self.optional.push((span.start, true)),
                Capture::Comment => self.marks.comments.push(span),
                Capture::Statement => self.marks.import_statements.push(span),
                Capture::String => self.marks.strings.push(span),
                Capture::Branch => self.marks.branches.push(span.start),
                Capture::Unused => {}
            }
        }
        if roles.is_empty() && !shared.name.is_empty() {
            self.additions.push(Mark { name: bare(text, shared.name, &pattern.after), ..shared });
        }
        for (role, kind, whole) in roles.into_iter().filter(|role| !role.2.is_empty()) {
            let name = if shared.name.is_empty() && role != Role::Container { whole } else { shared.name };
            // In `@reference @object @call`, the object is the call's.
            let object =
                if role == Role::Reference && shared.object == whole { Span::default() } else { shared.object };
            let mark = Mark { role, kind, whole, object, name: bare(text, name, &pattern.after), ..shared };
            self.made.push((matched.pattern_index, mark));
        }
    }

    fn add_bindings(&mut self, list: Node, text: &str, place: impl Fn(Span) -> Span) {
        let items = Vec::from_iter(list.named_children(&mut list.walk()).filter(|item| item.kind() != "comment"));
        for pair in items.chunks_exact(2) {
            let (name, value) = (place(pair[0].byte_range().into()), place(pair[1].byte_range().into()));
            match name.of(text).starts_with(['[', '{', '^']) {
                true => _ = self.marks.add(Role::Pattern, name),
                false => self.marks.add(Role::Local, Span { end: value.end, ..name }).name = name,
            }
        }
    }

    fn finish(mut self) -> Marks {
        self.made.sort_by_key(|&(pattern, _)| pattern);
        self.optional.sort_unstable();
        let (all, mut positions) = (&mut self.marks.all, FxHashMap::<_, usize>::default());
        for (_, mark) in self.made {
            let key = match mark.role {
                Role::Definition | Role::Local | Role::Alias => (Role::Definition, mark.name),
                role => (role, mark.whole),
            };
            match positions.entry(key) {
                Entry::Occupied(known) if key.0 == Role::Definition => absorb(&mut all[*known.get()], &mark),
                Entry::Occupied(_) => {}
                Entry::Vacant(vacant) => {
                    vacant.insert(all.len());
                    all.push(mark);
                }
            }
        }
        for addition in self.additions {
            if let Some(&position) = positions.get(&(Role::Definition, addition.name)) {
                absorb(&mut all[position], &addition);
            }
        }
        for mark in all {
            let Some(arity) = &mut mark.arity else { continue };
            arity.count += self.more.get(&mark.whole).filter(|_| mark.role == Role::Call).unwrap_or(&0);
            let later = &self.optional[self.optional.partition_point(|each| each.0 < mark.parameters.start)..];
            for &(_, is_variadic) in later.iter().take_while(|each| each.0 < mark.parameters.end) {
                arity.optional = arity.count.min(arity.optional + 1);
                arity.is_variadic |= is_variadic;
            }
        }
        self.marks
    }
}

/// Gives a mark what it lacks and `other` has.
fn absorb(mark: &mut Mark, other: &Mark) {
    let mut other = *other;
    for (_, field) in FIELDS {
        if field(mark).is_empty() {
            *field(mark) = *field(&mut other);
        }
    }
    if !other.parameters.is_empty() {
        (mark.parameters, mark.arity) = (other.parameters, other.arity);
    }
    mark.receiver = mark.receiver.max(other.receiver);
    mark.traits |= other.traits;
}

/// A name without the quotes or parentheses around it, and a qualifier without its dot.
fn bare(text: &str, name: Span, after: &[char]) -> Span {
    let Some(written) = text.get(name.range()) else { return name };
    let written = written.rsplit(after).next().unwrap_or(written).trim();
    let written = written.strip_suffix('.').filter(|rest| rest.ends_with(char::is_alphanumeric)).unwrap_or(written);
    let mut pairs = [('"', '"'), ('\'', '\''), ('`', '`'), ('(', ')')].into_iter();
    let inner = pairs.find_map(|(open, close)| written.strip_prefix(open)?.strip_suffix(close));
    span_in(text, inner.map_or(written, str::trim))
}

/// Those after a semicolon are passed by name.
fn count_items(list: Node) -> usize {
    let mut cursor = list.walk();
    let items = list.children(&mut cursor).take_while(|item| item.kind() != ";");
    items.filter(|item| item.is_named() && !item.is_extra()).count()
}

fn errors(root: Node) -> Vec<Span> {
    let (mut errors, mut pending) = (Vec::new(), vec![root]);
    while let Some(node) = pending.pop() {
        if node.is_error() || node.is_missing() {
            errors.push(node.byte_range().into());
        }
        pending.extend(node.children(&mut node.walk()).filter(Node::has_error));
    }
    errors
}
