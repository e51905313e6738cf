//! Attributes, which stand before their item as its siblings.

use snapdex_model::facts::{Flags, Space};
use snapdex_model::{ReferenceKind, Span};

use super::Walker;
use super::vocabulary::*;
use crate::tree::Node;

/// The traits whose derived methods give values that can be followed further.
const DERIVABLE: [&str; 2] = ["Clone", "Default"];

/// What an item's attributes say about it.
#[derive(Clone, Copy, Default)]
pub(super) struct Attributes {
    /// Where the first one starts.
    pub start: Option<u32>,
    pub flags: Flags,
    /// Whether one of them may do more than advise the compiler.
    pub is_decorated: bool,
    /// Whether a macro can be used from other crates.
    pub is_exported: bool,
    /// The file that a module is in.
    pub path: Option<Span>,
    /// The macro that a function implements: its name, or an empty span if that is the function's.
    pub procedural_macro: Option<Span>,
    derives: [bool; DERIVABLE.len()],
}

impl Attributes {
    pub fn inheriting(flags: Flags) -> Self {
        Self { flags, ..Self::default() }
    }

    pub fn derived(self) -> impl Iterator<Item = &'static str> {
        DERIVABLE.into_iter().zip(self.derives).filter_map(|(name, is_derived)| is_derived.then_some(name))
    }
}

impl Walker<'_, '_> {
    pub(super) fn attribute(&mut self, item: Node, found: &mut Attributes) -> Option<()> {
        found.start.get_or_insert(item.start());
        let attribute = item.first()?;
        let (path, arguments) = (attribute.first()?, attribute.field(field::ARGUMENTS));
        match self.last_name(path) {
            "allow" | "cfg_attr" | "cold" | "deny" | "deprecated" | "doc" | "expect" | "feature" | "forbid"
            | "ignore" | "inline" | "macro_use" | "must_use" | "non_exhaustive" | "repr" | "should_panic" | "skip"
            | "track_caller" | "warn" => {}
            "macro_export" => found.is_exported = true,
            "cfg" => found.flags |= self.condition(arguments?),
            "path" => found.path = Some(attribute.field(field::VALUE)?.span()),
            "derive" => self.derive(arguments?, found),
            "proc_macro" | "proc_macro_attribute" | "proc_macro_derive" => {
                found.procedural_macro = Some(arguments.and_then(Node::first).map(Node::span).unwrap_or_default());
                found.is_decorated = true;
            }
            name => {
                let is_test = name.ends_with("_test")
                    || matches!(name, "test" | "rstest" | "proptest" | "gtest" | "bench" | "quickcheck" | "test_case");
                found.flags |= Flags::TEST.when(is_test);
                found.is_decorated = true;
                if !is_test {
                    let applied = self.path(path, Space::MACRO);
                    self.b.mark(applied, ReferenceKind::Call);
                }
                self.attribute_arguments(arguments.filter(|_| self.expansion.is_none())?);
            }
        }
        Some(())
    }

    fn derive(&mut self, list: Node, found: &mut Attributes) {
        for name in list.children() {
            let text = self.b.text(name);
            if let Some(position) = DERIVABLE.iter().position(|&known| known == text) {
                found.derives[position] = true;
            } else if text.starts_with(char::is_uppercase)
                && !matches!(text, "Copy" | "Debug" | "Eq" | "Hash" | "Ord" | "PartialEq" | "PartialOrd")
            {
                let applied = self.b.name(name, Space::MACRO);
                self.b.mark(applied, ReferenceKind::Call);
            }
        }
    }

    pub(super) fn condition(&self, arguments: Node) -> Flags {
        let Some((predicate, nested)) = self.predicates(arguments).next() else { return Flags::NONE };
        let is_test = match (predicate, nested) {
            ("all", Some(parts)) => self.predicates(parts).any(|(part, _)| part == "test"),
            _ => predicate == "test",
        };
        Flags::TEST.when(is_test) | Flags::FALLBACK.when(!self.holds(predicate, nested))
    }

    /// The predicates in a `cfg` list, each with its value or its own list.
    fn predicates<'n>(&self, list: Node<'n>) -> impl Iterator<Item = (&str, Option<Node<'n>>)> {
        let mut parts = list.children().peekable();
        std::iter::from_fn(move || Some((self.b.text(parts.next()?), parts.next_if(|part| part.kind() != IDENTIFIER))))
    }

    /// Whether a predicate holds in the usual build: a debug build for 64-bit Linux with every feature. That is
    /// fixed, so that an index does not depend on the machine that made it.
    fn holds(&self, predicate: &str, argument: Option<Node>) -> bool {
        let Some(argument) = argument else { return matches!(predicate, "unix" | "debug_assertions") };
        let mut outcomes = self.predicates(argument).map(|(part, nested)| self.holds(part, nested));
        let value = self.b.text(argument).trim_matches('"');
        match predicate {
            "all" => outcomes.all(|holds| holds),
            "any" => outcomes.any(|holds| holds),
            "not" => !outcomes.any(|holds| holds),
            "feature" | "target_has_atomic" => true,
            _ => matches!(value, "linux" | "unix" | "x86_64" | "gnu" | "64" | "little" | "unwind" | "unknown"),
        }
    }
}
