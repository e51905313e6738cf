//! Visits marks in order, as a walker visits nodes, and without recursion.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_model::Span;
use snapdex_model::facts::{DefId, ExprId};

use super::{Arity, Mark, Role};
use crate::builder::Builder;

/// A mark that has been entered and not left.
#[derive(Clone, Copy)]
pub(super) struct Frame<'m> {
    pub mark: &'m Mark,
    pub def: Option<DefId>,
    /// How many of the builder's scopes it opened.
    pub scopes: usize,
    /// The innermost of [`Role::Ignored`], [`Role::Pattern`] and [`Role::Types`] that applies inside it.
    pub region: Option<Role>,
}

/// What leads up to a definition, such as its attributes.
pub(super) struct Preamble {
    pub span: Span,
    pub doc: Span,
}

/// A symbol that later clauses may still lengthen.
pub(super) struct Defined {
    pub def: DefId,
    pub mark: Mark,
    /// Where it starts with its preamble.
    pub start: u32,
    pub is_private: bool,
}

pub(super) struct Visitor<'b, 't> {
    pub b: &'b mut Builder<'t>,
    /// What each span that has been left evaluates to.
    pub exprs: FxHashMap<Span, ExprId>,
    /// Where names are declared, and so not used.
    pub declared: FxHashSet<u32>,
    /// The names of members, which are not looked up in scopes.
    pub members: FxHashSet<Span>,
    /// What is called, or has a member taken.
    pub objects: FxHashSet<Span>,
    pub exports: FxHashSet<&'t str>,
    pub arities: FxHashMap<&'t str, Vec<Arity>>,
    pub defined: Vec<Defined>,
    /// The position in `defined` of each owner's latest definition.
    pub latest: FxHashMap<DefId, usize>,
    /// The preambles since the last definition, as one.
    pub preamble: Option<Preamble>,
}

/// Tells the builder what the marks say, and whether any was left out for lying deeper than `max_depth`.
pub(crate) fn build(builder: &mut Builder, marks: &mut [Mark], max_depth: usize) -> bool {
    marks.sort_by_key(|mark| (mark.whole.start, Reverse(mark.whole.end), mark.role, mark.name.start));
    let (mut visitor, mut open, mut is_cut) = (Visitor::new(builder, marks), Vec::<Frame>::new(), false);
    for mark in &*marks {
        while let Some(frame) = open.pop_if(|frame| !encloses(frame.mark, mark)) {
            visitor.leave(frame);
        }
        match open.len() < max_depth {
            true => open.push(visitor.enter(mark, open.last())),
            false => is_cut = true,
        }
    }
    open.into_iter().rev().for_each(|frame| visitor.leave(frame));
    visitor.finish(marks);
    is_cut
}

/// Names that one statement defines together are siblings.
fn encloses(outer: &Mark, inner: &Mark) -> bool {
    let are_siblings = outer.whole == inner.whole && outer.role == inner.role && outer.role == Role::Definition;
    inner.whole.start < outer.whole.end && !are_siblings
}

impl<'b, 't> Visitor<'b, 't> {
    fn new(b: &'b mut Builder<'t>, marks: &[Mark]) -> Self {
        b.has_overloads = marks.iter().any(|mark| mark.role == Role::Call && mark.arity.is_some());
        let mut visitor = Self {
            b,
            exprs: FxHashMap::default(),
            declared: FxHashSet::default(),
            members: FxHashSet::default(),
            objects: FxHashSet::default(),
            exports: FxHashSet::default(),
            arities: FxHashMap::default(),
            defined: Vec::new(),
            latest: FxHashMap::default(),
            preamble: None,
        };
        marks.iter().for_each(|mark| visitor.survey(mark));
        visitor
    }

    fn survey(&mut self, mark: &Mark) {
        let name = self.b.text(mark.name);
        match mark.role {
            Role::Definition | Role::Local => {
                self.declared.insert(mark.name.start);
                if let Some(arity) = mark.arity.filter(|_| mark.kind.is_callable()) {
                    let known = self.arities.entry(name).or_default();
                    known.extend((!known.contains(&arity)).then_some(arity));
                }
            }
            // An alias may take its name from the path that it stands for.
            Role::Alias if !mark.value.contains(mark.name.start) => _ = self.declared.insert(mark.name.start),
            Role::Export => _ = self.exports.insert(name),
            Role::Call => _ = self.objects.insert(mark.object),
            Role::Reference if !mark.object.is_empty() => {
                self.members.insert(mark.name);
                self.objects.insert(mark.object);
            }
            _ => {}
        }
    }

    fn enter<'m>(&mut self, mark: &'m Mark, outer: Option<&Frame>) -> Frame<'m> {
        let region = outer.and_then(|outer| outer.region);
        let mut frame = Frame { mark, def: None, scopes: 0, region };
        match mark.role {
            _ if region == Some(Role::Ignored) && mark.role == Role::Definition => {}
            Role::Definition => self.define(&mut frame),
            // It is the body of the type that is being defined.
            Role::Container if outer.is_some_and(|it| it.mark.kind.is_type() && it.mark.value == mark.whole) => {}
            Role::Container => self.contain(&mut frame),
            Role::Scope => {
                self.b.enter_block();
                frame.scopes = 1;
            }
            Role::Ignored | Role::Pattern | Role::Types if region != Some(Role::Ignored) => {
                frame.region = Some(mark.role);
            }
            _ => {}
        }
        frame
    }

    fn leave(&mut self, frame: Frame) {
        (0..frame.scopes).for_each(|_| self.b.leave());
        let mark = frame.mark;
        match (mark.role, frame.def) {
            (Role::Definition, Some(def)) => self.complete(def, mark),
            (Role::Preamble, _) => self.note_preamble(mark),
            (Role::Local, _) => self.local(mark),
            (Role::Alias, _) => self.alias(mark),
            _ => {
                if let Some(expr) = self.evaluate(frame) {
                    self.exprs.insert(mark.whole, expr);
                }
            }
        }
    }

    fn note_preamble(&mut self, mark: &Mark) {
        self.preamble = Some(match self.preamble_before(mark.whole.start) {
            Some(Preamble { span, doc }) => Preamble {
                span: Span { end: mark.whole.end, ..span },
                doc: if doc.is_empty() { mark.doc } else { doc },
            },
            None => Preamble { span: mark.whole, doc: mark.doc },
        });
    }

    /// The preambles that only space and comments keep from `offset`.
    pub fn preamble_before(&mut self, offset: u32) -> Option<Preamble> {
        let comments = self.b.comments_before(offset);
        let end = if comments.is_empty() { offset } else { comments.start };
        let preamble = self.preamble.take()?;
        self.b.text(Span { start: preamble.span.end, end }).trim_start().is_empty().then_some(preamble)
    }

    pub fn expr_at(&self, span: Span) -> ExprId {
        self.exprs.get(&span).copied().unwrap_or(ExprId::UNKNOWN)
    }
}
