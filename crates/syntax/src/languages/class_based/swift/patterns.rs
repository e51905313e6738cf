//! Patterns, and the conditions that bind names.

use snapdex_model::Span;
use snapdex_model::facts::{Expr, ExprId};

use super::super::{VALUE, Walker, all};
use super::types::{is_type, type_in};
use super::vocabulary::*;
use crate::tree::Node;

/// Visits a pattern that `value` is matched against. With `declares`, its bare names are locals from that offset on.
pub(super) fn bind<'t>(w: &mut Walker<'_, 't>, pattern: Node<'t>, value: ExprId, declares: Option<u32>) {
    bind_parts(w, pattern.start(), &pattern.children().collect::<Vec<_>>(), value, declares);
}

/// The same for the parts of a pattern that starts at `start`, which the grammar does not always group.
fn bind_parts<'t>(
    w: &mut Walker<'_, 't>,
    start: u32,
    parts: &[Node<'t>],
    mut value: ExprId,
    mut declares: Option<u32>,
) {
    let (mut case, mut position, mut before) = (None, 0, start);
    if let Some(&ty) = parts.last().filter(|last| is_type(last)) {
        value = w.cast(None, Some(ty));
    }
    let is_tuple = parts.iter().filter(|part| part.kind() == PATTERN).count() > 1;
    for (index, &part) in parts.iter().enumerate() {
        let follows_dot = w.b.text(Span { start: before, end: part.start() }).ends_with('.');
        let is_label = parts.get(index + 1).is_some_and(|&next| w.gap(part, next) == ":");
        before = part.end();
        match (part.kind(), declares) {
            (BINDING, _) => declares = declares.or(parts.last().map(|last| last.end())),
            (IDENTIFIER, _) if follows_dot => {
                let owner = w.b.wrap(Expr::TypeOf, value);
                let owner = w.b.wrap(Expr::Static, owner);
                case = Some(w.member(case.unwrap_or(owner), part, VALUE));
            }
            (IDENTIFIER, _) if is_label => {}
            (IDENTIFIER, Some(start)) => w.bind_from(w.b.text(part), start, ExprId::UNKNOWN, value),
            (PATTERN, _) => {
                let inner = match case {
                    Some(case) => w.payload(case, position),
                    None if is_tuple => w.part(value, position),
                    None => value,
                };
                bind(w, part, inner, declares);
                position += 1;
            }
            (USER_TYPE, _) if index + 1 < parts.len() => case = Some(w.ty(part)),
            _ if is_type(&part) => {}
            _ => {
                let compared = w.value(part);
                w.expect_like(compared, value);
            }
        }
    }
}

/// Visits an `if`, a `guard` or a `while`, whose conditions the grammar lists part by part, and gives either branch.
pub(super) fn conditional<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> ExprId {
    let (mut clause, mut branches) = (Vec::new(), Vec::new());
    let (mut parts, mut start) = (node.children().peekable(), node.start());
    while let Some(part) = parts.next() {
        let before = w.b.text(Span { start, end: part.start() });
        if part.kind() == STATEMENTS || (part.kind() == IF && clause.is_empty()) {
            branches.push(part);
            continue;
        }
        let is_case = before.contains("case");
        clause.push(part);
        let mut equals = None;
        while let Some(next) = parts.next_if(|&next| continues(w, &clause, next, is_case && equals.is_none())) {
            equals = equals.or((w.gap(clause[clause.len() - 1], next).ends_with('=')).then_some(clause.len()));
            clause.push(next);
        }
        let (pattern, source) = clause.split_at(equals.unwrap_or(clause.len()));
        let end = clause[clause.len() - 1].end();
        if is_case {
            let value = w.sequence(source.iter().copied());
            bind_parts(w, start, pattern, value, None);
        } else if let Some(&name) = pattern.get(1).filter(|_| part.kind() == BINDING) {
            optional_binding(w, name, pattern, source, end);
        } else {
            w.sequence(clause.iter().copied());
        }
        start = end;
        clause.clear();
    }
    w.any_of(branches)
}

/// Whether `next` belongs to the same condition as `clause`.
fn continues<'t>(w: &Walker<'_, 't>, clause: &[Node<'t>], next: Node<'t>, is_in_pattern: bool) -> bool {
    let gap = clause.last().map_or("", |&last| w.gap(last, next));
    !matches!(next.kind(), STATEMENTS | IF) && (is_in_pattern || !gap.contains([',', '{']))
}

/// `let name: Type = value`, or `let name` for the same name outside.
fn optional_binding<'t>(w: &mut Walker<'_, 't>, name: Node<'t>, pattern: &[Node<'t>], source: &[Node<'t>], end: u32) {
    let ty = w.ty(pattern.iter().find(|part| part.kind() == TYPE_ANNOTATION).copied().and_then(type_in));
    let value = w.value(*source.first().unwrap_or(&name));
    match name.kind() {
        IDENTIFIER => w.bind_from(w.b.text(name), end, ty, value),
        _ => bind_parts(w, name.start(), &pattern[1..], value, Some(end)),
    }
}

pub(super) fn switch<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> ExprId {
    let subject = w.value(node.first());
    all(node, SWITCH_ENTRY).fold(ExprId::UNKNOWN, |others, entry| {
        let value = w.scoped(|w| {
            all(entry, SWITCH_PATTERN).flat_map(Node::children).for_each(|pattern| bind(w, pattern, subject, None));
            w.sequence(entry.children().filter(|part| part.kind() != SWITCH_PATTERN))
        });
        w.b.either(others, value)
    })
}
