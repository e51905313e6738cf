//! Imports, exports, and the parts of a library.

use snapdex_model::ReferenceKind;
use snapdex_model::facts::{Flags, Space, class_based as keys};

use super::super::{Walker, all};
use super::vocabulary::*;
use crate::tree::Node;

pub(super) fn directive<'t>(w: &mut Walker<'_, 't>, node: Node<'t>) -> Option<()> {
    let written = node.field(field::URI).or(node.children().last())?;
    // Of a conditional import, the default is taken.
    let text = w.b.text(written).split(['"', '\'']).nth(1).unwrap_or(w.b.text(written));
    if node.kind() == LIBRARY {
        w.note(keys::NAME, text);
        return Some(());
    }
    w.b.import_statement(node);
    let module = w.b.module(text);
    w.note_import(text.into(), module, written);
    let flags = match node.kind() {
        IMPORT => Flags::PRIVATE,
        EXPORT => Flags::EXPORT_ONLY,
        // A library and its parts see each other's private names and imports.
        PART => Flags::OPEN,
        _ => Flags::OPEN | Flags::PRIVATE,
    };
    let (shown, hidden): (Vec<_>, Vec<_>) = all(node, COMBINATOR).partition(|&list| w.b.text(list).starts_with("show"));
    let prefix = node.field(field::ALIAS);
    for name in shown.iter().copied().flat_map(Node::children) {
        let target = w.member(module, name, Space::ALL);
        w.b.mark(target, ReferenceKind::Import);
        if prefix.is_none() {
            w.import_as(name, target, flags);
        }
    }
    if let Some(prefix) = prefix {
        w.import_as(prefix, module, flags);
    } else if shown.is_empty() {
        w.b.glob(module, flags | Flags::FALLBACK.when(!hidden.is_empty()));
        for name in hidden.into_iter().flat_map(Node::children).filter(|_| node.kind() == IMPORT) {
            w.note(keys::HIDDEN, &format!("{} {text}", w.b.text(name)));
        }
    }
    Some(())
}
