//! The definitions of macros, and what other files can know of their results.

use snapdex_model::SymbolKind;
use snapdex_model::facts::{DefKind, Expr, Flags, NameId, Space};

use super::Walker;
use super::attributes::Attributes;
use super::expansion::{Piece, Rule};
use super::vocabulary::*;
use crate::tree::Node;

/// What a macro gives of its first argument.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Passing {
    Whole,
    /// What is inside, or else it leaves, as `?` does.
    Content,
}

impl Walker<'_, '_> {
    pub(super) fn macro_definition(&mut self, node: Node, attributes: Attributes) -> Option<()> {
        if self.expansion.is_some() {
            return None;
        }
        let definition = self.item(node, DefKind::Function, SymbolKind::Macro, Space::MACRO, attributes)?;
        let rules = self.rules_of(node);
        self.b.enter(definition);
        for body in node.children().filter_map(|rule| rule.field(field::RIGHT)) {
            let value = self.group(body).last().copied().unwrap_or_default();
            self.b.returns(value);
            let is_left_out = rules.len() == 1 && self.added_condition(body).has(Flags::FALLBACK);
            self.b.def(definition).flags |= Flags::OPTIONAL.when(is_left_out);
        }
        if let Some(passing) = rules.iter().find_map(passing) {
            let generic = self.b.declare_in_header(DefKind::Generic, NameId::EMPTY);
            let result = self.b.add(Expr::Def(generic));
            self.b.def(definition).ty = result;
            let taken = if passing == Passing::Whole { result } else { self.b.builtin("IntoIterator", &[result]) };
            self.b.unnamed_parameter(taken, Flags::NONE);
        }
        self.b.leave();
        self.note_rules(self.last_name(node), rules);
        Some(())
    }

    /// What the `cfg` says that a body such as `$(#[cfg(unix)] $item)*` puts before each item.
    fn added_condition(&self, body: Node) -> Flags {
        let parts = body.child(TOKEN_REPETITION).unwrap_or(body).children();
        let is_attribute = |part: &Node| self.b.text(*part).starts_with('[');
        if parts.clone().filter(|part| !is_attribute(part)).map(Node::kind).ne([METAVARIABLE]) {
            return Flags::NONE;
        }
        let conditions = parts.filter(|part| part.first().is_some_and(|name| self.b.text(name) == "cfg"));
        conditions.filter_map(|part| part.child(TOKEN_TREE)).fold(Flags::NONE, |all, list| all | self.condition(list))
    }
}

fn passing((pattern, body): &Rule) -> Option<Passing> {
    let [dollar, variable, ..] = &pattern.inside[..] else { return None };
    let mut block = body;
    while let [inner] | [Piece { text: "unsafe" | "loop", .. }, inner] = &block.inside[..]
        && inner.opener() == Some('{')
    {
        block = inner;
    }
    let last = block.inside.rsplit(|piece| piece.text == ";").next().filter(|_| dollar.text == "$")?;
    let words: Vec<_> = last.iter().map(|piece| if piece.text == variable.text { "" } else { piece.text }).collect();
    let opens = |piece: &Piece| piece.holds(&["Ok", "Some", "Ready"]);
    match words[..] {
        ["$", ""] => Some(Passing::Whole),
        ["$", "", "?"] | ["$", "", ".", "unwrap" | "expect" | "unwrap_or_else", _] => Some(Passing::Content),
        ["match", "$", "", ..] | ["if", "let", _, _, "=", "$", "", ..] => {
            last.iter().any(opens).then_some(Passing::Content)
        }
        _ => None,
    }
}
